"""A puzzle in each row, when a header, --column or JSON keys say what the fields are."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...support.errors import InputError
from ..games import parse_game
from .lines import grids_in, read_line, rounded
from .records import Reading, Record, invalid, solvable
from .rows import delimiter_of, fields_of
from .symbols import plain

_PUZZLE = re.compile(r"(sudoku)?(puzzle|quiz|quizze|question|problem)s?(string|grid|text)?")
_PERHAPS_PUZZLE = re.compile(r"(sudoku|grid|board|given|clue|game|data|input)s?")
_SOLUTION = re.compile(r".*(solution|answer|solved)s?(string|grid|text)?")
_IDS = [
    re.compile(name) for name in (r"(puzzle|game|sudoku)?id", r"name|title", r"|no|nr|number|index")
]
_NUMBERED = re.compile(r"([a-z]*)\d+([a-z]?\d+)?")


@dataclass(frozen=True)
class Table:
    """Which columns hold what. With no puzzle column, each row is searched."""

    delimiter: str
    names: tuple[str, ...]
    puzzle: slice | None
    solution: slice | None = None
    label: int | None = None

    def read(self, number: int, line: str, reading: Reading) -> Record | None:
        fields = fields_of(line, self.delimiter) or []
        if not any(fields) or (len(line) < 999 and self._repeats_header(fields)):
            return None
        label = None
        if self.label is not None and self.label < len(fields):
            label = fields[self.label] or None
        if self.puzzle is None:
            record = read_line(number, line, reading) or invalid(number, "no puzzle in this row")
            return record._replace(id=label, comment=None) if self.label is not None else record
        cells = _cells(fields[self.puzzle])
        if not cells:
            return invalid(number, f"column {self.puzzle.start + 1} holds no puzzle", label)
        if isinstance(cells, str) and len(cells) < 30 and (problem := rounded(cells)):
            return invalid(number, problem, label)
        solution = _cells(fields[self.solution]) if self.solution else None
        return reading.record(number, cells, label, solution=solution)

    def _repeats_header(self, fields: Sequence[str]) -> bool:
        return (
            bool(self.names) and _name(fields[0]) == self.names[0] and _names(fields) == self.names
        )


def _cells(fields: Sequence[str]) -> Sequence[str]:
    if len(fields) != 1:
        return [plain(field) for field in fields]
    # A leading apostrophe, or ="...", is how a spreadsheet is told that digits are text.
    text = plain(fields[0]).strip("'=\"")
    if text.isalnum() or rounded(text):
        return text
    words = re.findall(r"[^\s,;|/\[\]]+", text)
    return words if len(words) > 15 and max(map(len, words)) <= 2 else "".join(words)


def _name(field: str) -> str:
    return re.sub(r"[\W_]", "", plain(field).lower())


def _names(fields: Sequence[str]) -> tuple[str, ...]:
    return tuple(map(_name, fields))


def _one(at: int | None) -> slice | None:
    return None if at is None else slice(at, at + 1)


def _first(pattern: re.Pattern[str], names: Sequence[str]) -> int | None:
    return next((at for at, name in enumerate(names) if pattern.fullmatch(name)), None)


def names_puzzles(line: str) -> bool:
    """Whether the line is the header of a table with one column."""
    return _PUZZLE.fullmatch(_name(line)) is not None


def is_cell_header(line: str, reading: Reading) -> bool:
    """Whether the line names a column for each cell, as 0,1,...,80 or r1c1,...,r9c9 does."""
    fields = fields_of(line) or []
    if len(fields) < 36:
        return False
    names = _names(fields)
    return len(set(names)) == len(names) and bool(_cell_runs(names, reading))


def _cell_runs(names: Sequence[str], reading: Reading) -> list[slice]:
    columns: dict[str, list[int]] = {}
    for at, name in enumerate(names):
        if numbered := _NUMBERED.fullmatch(name):
            columns.setdefault(numbered[1], []).append(at)
    runs = [run for run in columns.values() if run[-1] - run[0] + 1 == len(run) > 1]
    return [slice(run[0], run[-1] + 1) for run in runs if reading.holds(len(run))]


def table_under(header: str, first_row: str, reading: Reading) -> Table | None:
    """The table that a line of text heads, judging by the row below. None: it is no header."""
    delimiter = delimiter_of(header)
    if delimiter is None:
        return None
    names = _names(fields_of(header, delimiter) or [])
    fields = fields_of(first_row, delimiter) or []
    if len(fields) < 2 or len(fields) > len(names) + 1 or sum(map(bool, names)) < 2 < len(names):
        return None
    label = next(
        (
            at
            for name in _IDS
            if (at := _first(name, names[: -1 if not names[-1] else None])) is not None
        ),
        None,
    )
    if runs := _cell_runs(names, reading):
        return Table(delimiter, names, runs[0], runs[1] if len(runs) > 1 else None, label)
    holding = [at for at, field in enumerate(fields) if grids_in(plain(field), reading)]
    puzzle = _first(_PUZZLE, names)
    solution = _first(_SOLUTION, names)
    others = [at for at in holding if at not in (puzzle, solution)]
    if puzzle is None or (others and len("".join(fields[puzzle : puzzle + 1])) < 15):
        # A column called Puzzle may hold the puzzle's number.
        label = puzzle if label is None else label
        named = [at for at in others if at < len(names) and _PERHAPS_PUZZLE.fullmatch(names[at])]
        puzzle = named[0] if len(named) == 1 else others[0] if len(others) == 1 else None
    if reading.column:
        puzzle = _chosen(reading.column, names)
        if puzzle is None:
            return None
    if abs(len(fields) - len(names)) > 1 or (not holding and puzzle is None):
        return None
    return Table(
        delimiter, names, _one(puzzle), _one(solution if solution != puzzle else None), label
    )


def read_object(number: int, line: str, reading: Reading) -> Record | None:
    """A line of JSON with a `puzzle`, as `solve` and `check` print. None: it is something else."""
    try:
        data = json.loads(line.rstrip(", "))
        if not isinstance(data.get("puzzle"), str):
            return None
    except (ValueError, RecursionError):
        return None
    label = None if data.get("id") is None else str(data["id"])
    if isinstance(data.get("game"), str) and not reading.game:
        try:
            reading = replace(reading, game=solvable(parse_game(data["game"])))
        except InputError as error:
            return invalid(number, str(error), label)
    solution = _cells([data["solution"]]) if isinstance(data.get("solution"), str) else None
    return reading.record(number, _cells([data["puzzle"]]), label, solution=solution)


def _chosen(column: str, names: Sequence[str]) -> int | None:
    if column.isdecimal():
        return int(column) - 1
    return names.index(_name(column)) if _name(column) in names else None


def read_column(number: int, line: str, reading: Reading) -> Record:
    """A row with no header above it, from the field that --column counts to."""
    assert reading.column
    if not reading.column.isdecimal():
        return invalid(number, f"no header above this line has a column {reading.column!r}")
    delimiter = delimiter_of(line)
    if delimiter is None:
        delimiter, line = "\t", "\t".join(line.split())
    fields = fields_of(line, delimiter) or []
    start, count = int(reading.column) - 1, 1
    if start < len(fields) and len(fields[start]) <= 2:
        # A column for each cell: as many as make a puzzle.
        count = next((n for n in range(len(fields) - start, 1, -1) if reading.holds(n)), 1)
    table = Table(
        delimiter,
        (),
        slice(start, start + count),
        label=0 if start and len(fields[0]) < 36 else None,
    )
    return table.read(number, line, reading) or invalid(number, "no puzzle in this row")
