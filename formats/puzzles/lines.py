"""A whole puzzle on one line, among ids, ratings, comments and perhaps its solution."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...model.deduction import LARGEST
from .records import USUAL_GAMES, Reading, Record, invalid
from .rows import cell_share, fields_of, is_cell
from .symbols import BLANKS, plain

_SEPARATORS = " \t,;|"
_WORD = re.compile(r"[^\s,;|:#=/\"'`()\[\]{}<>]+")
_ROUNDED = re.compile(r"(?<![\w.])\d(?:[.,]\d+)?E\+(?:[3-9]\d|\d{3})\b", re.IGNORECASE)
_ZERO_OR_BLANK = re.compile(f"[0{re.escape(BLANKS)}Xx?]")
_SHORTEST = 15

_LABEL, _GAP = r"([A-Za-z0-9][\w.-]{0,13})", r"(?:[,;\t]| +)"
_USUAL_NINE = re.compile(
    f"(?:{_LABEL}{_GAP})??([.1-9]{{81}}|[0-9]{{81}})(?:{_GAP}([1-9]{{81}}))?(?:{_GAP}{_LABEL})?"
)
_NINE_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))


class Found(NamedTuple):
    """Cells, and where they lie in their line."""

    cells: Sequence[str]
    start: int
    end: int


def read_usual_nine(number: int, line: str, reading: Reading) -> Record | None:
    """A short cut to what `read_line` gives, for the forms that long lists come in."""
    found = _USUAL_NINE.fullmatch(line)
    if not found:
        return None
    before, puzzle, solution, after = found.groups()
    return Record(
        number,
        reading.game or USUAL_GAMES[9],
        puzzle.encode().translate(_NINE_DIGITS),
        before or after,
        after if before else None,
        stated=solution.encode().translate(_NINE_DIGITS) if solution else None,
        file=reading.file,
    )


def read_line(number: int, line: str, reading: Reading) -> Record | None:
    """The line's puzzle, or None when it holds nothing as long as one."""
    found = grids_in(plain(line), reading)
    if not found:
        return invalid(number, problem) if (problem := rounded(line)) else None
    most = max(len(each.cells) for each in found)
    puzzles = [each for each in found if _has_blanks(each.cells, most)] or found[:1]
    if len(puzzles) > 1:
        counts = " and ".join(str(len(each.cells)) for each in puzzles[:3])
        problem = f"more than one puzzle on the line ({counts} cells); --column says which to read"
        return invalid(number, problem)
    solution = next((each for each in found if each is not puzzles[0]), None)
    if not _has_blanks(puzzles[0].cells, most) and (problem := rounded(line)):
        return invalid(number, problem)
    edges = sorted(edge for each in (puzzles[0], solution) if each for edge in each[1:])
    spans = zip([0, *edges[1::2]], [*edges[0::2], len(line)], strict=True)
    label, *rest = [text for a, b in spans for text in _labels(line[a:b])] or [""]
    cells = puzzles[0].cells
    if not isinstance(cells, str) and reading.holds(len(cells) - 1):
        problem = f"{reading.wrong_count(len(cells))}; if the first is an id, pass --column 2"
        return invalid(number, problem)
    return reading.record(
        number,
        cells,
        label or None,
        " ".join(rest) or None,
        solution=solution.cells if solution else None,
    )


def rounded(text: str) -> str | None:
    """The message for a puzzle that a spreadsheet took for a number."""
    if number := _ROUNDED.search(text):
        return (
            f"a spreadsheet has rounded the puzzle to {number[0]}: "
            "format the column as text, or write blanks as dots, and save it again"
        )
    return None


def grids_in(line: str, reading: Reading) -> list[Found]:
    """Everything on the line that is meant as a puzzle or a solution, of the right size or not."""
    words = [Found(word[0], *word.span()) for word in _WORD.finditer(line)]
    long = [word for word in words if _is_long(word.cells, reading)]
    only_short = all(len(word.cells) <= LARGEST + 2 for word in long)
    if only_short and len(words) > 2 and (pieced := _pieced(words, reading)):
        return pieced
    # Past 9×9 letters are digits. Short of it, a word with many is an id such as a hash.
    found = [word for word in long if len(word.cells) > 90 or cell_share(word.cells) > 0.85]
    found = found or [word for word in long if len(word.cells) > 72]
    if not found:
        return _scattered(line, words, reading)
    most = max(len(word.cells) for word in found)
    remark = line.find("#", found[0].end)
    return [
        word
        for word in found
        if not 0 <= remark < word.start
        and not (2 * len(word.cells) < most and word.cells.count(".") <= 1)
    ]


def _is_long(word: Sequence[str], reading: Reading) -> bool:
    if not _SHORTEST <= len(word) < 24 or reading.game:
        return len(word) >= _SHORTEST
    # About the length of a 4×4 puzzle, and of a time stamp or a serial number.
    return sum(map(word.count, "56789")) <= 2


def _pieced(words: Sequence[Found], reading: Reading) -> list[Found]:
    """A puzzle written as rows, bands or threes, with marks between them."""
    for width, group in groupby(words, lambda word: len(word.cells)):
        run = list(group)
        cells = "".join("".join(word.cells) for word in run)
        whole_rows = len(run) == width or width in (3, 27) or (width == 4 and len(run) == 64)
        if width > 2 and whole_rows and reading.holds(len(cells)) and _cell_like(cells):
            return [Found(cells, run[0].start, run[-1].end)]
    return []


def _cell_like(cells: Sequence[str]) -> bool:
    return len(cells) > 90 or cell_share(cells) > 0.85


def _scattered(line: str, words: Sequence[Found], reading: Reading) -> list[Found]:
    """A puzzle written cell by cell."""
    fields = fields_of(line)
    if fields and "" in fields and sum(map(is_cell, fields)) > LARGEST + 2:
        words, at = [], 0
        for field in fields:
            at = max(line.find(field, at), at)
            words.append(Found(field, at, at + len(field)))
            at += len(field)
    places = [at for at, word in enumerate(words) if is_cell("".join(word.cells))]
    if len(places) <= LARGEST + 2 or len(places) < 0.7 * len(words):
        return _ragged(words)
    run = list(words[places[0] : places[-1] + 1])
    if not reading.holds(len(run)):
        if not run[-1].cells and reading.holds(len(run) - 1):
            run.pop()
        elif reading.holds(len(run) - 1) and _is_id(run):
            run.pop(0)
    halves = [run[: len(run) // 2], run[len(run) // 2 :]]
    parts = halves if len(run) % 2 == 0 and reading.holds(len(run) // 2) else [run]
    return [Found(["".join(w.cells) for w in part], part[0].start, part[-1].end) for part in parts]


def _is_id(run: Sequence[Found]) -> bool:
    """Whether the first of the words cannot be a cell among the others."""
    first = "".join(run[0].cells)
    if first.isdecimal():
        return int(first) ** 2 > len(run)
    return first.isalpha() and not any("".join(word.cells).isalpha() for word in run[1:])


def _ragged(words: Sequence[Found]) -> list[Found]:
    """Pieces of uneven length, such as rows of which one is a cell short."""
    pieces = [word for word in words if cell_share(word.cells) > 0.7]
    cells = "".join("".join(word.cells) for word in pieces)
    if len(cells) <= LARGEST + 7 or len(pieces) < 0.7 * len(words):
        return []
    return [Found(cells, pieces[0].start, pieces[-1].end)]


def _has_blanks(cells: Sequence[str], most: int) -> bool:
    if not isinstance(cells, str):
        return any(not cell.strip(BLANKS + "0") for cell in cells)
    blanks = _ZERO_OR_BLANK.findall(cells)
    # In a full grid of 0-F or A-Y, the 0 or the X comes once a row.
    return bool(blanks) and not (most > 90 and len(blanks) ** 2 == most and blanks[0] in "0Xx")


def _labels(text: str) -> list[str]:
    """What stands beside a puzzle, without the marks that set it apart."""
    if len(text) < 2 and not text.isalnum():
        return []
    text, _, remark = text.partition(" #")
    fields = fields_of(text) if text[:1] in ',;\t|"' or text[-1:] in ',;\t|"' else None
    texts = (each.strip(_SEPARATORS + "\"'`:=#\ufeff") for each in [*(fields or [text]), remark])
    return [each.removeprefix("// ") for each in texts if each.strip("/()[]{}<>")]
