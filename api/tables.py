"""The values of a family's boards, over a range of sizes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from ..checkers.games import Finding, Method
from ..formats.analyses import rules_sentence
from ..formats.captions import described
from ..formats.exhibits import Table
from ..formats.game_files import names_a_file
from ..formats.games import AnyFamily, game_name, parse_played, rules_in_force
from ..formats.ranges import Values, members, values_text
from ..formats.sequences import as_bfile, bfile_letter, period_notes
from ..formats.tables import FORMATS, NOT_ZERO, UNKNOWN
from ..model import is_partisan
from ..support import arguments
from ..support.errors import InputError
from ..support.progress import silent
from ..support.time_limit import OutOfTime, limit_each_call
from .games import any_games
from .values import (
    UNREAD_RULES,
    house_notes,
    house_rules,
    loaded,
    refuse_house_rules,
    resources_of,
)

if TYPE_CHECKING:
    from ..checkers.values.analyst import Resources

BOARD_SECONDS = 60.0
INTERRUPTED = "the work was interrupted"


@dataclass(frozen=True)
class TableRow:
    """One board. What is not known is None, and `reason` then says why.

    The nimber is None too under misère play, and when only winners were asked for. `proof` is the
    file of its certificate. `why_no_proof` says why there is none, or why it lacks the nimber.
    Only a partisan game has an `outcome`, and its `winner` is for Left moving first.
    """

    values: dict[str, int]
    game: str
    winner: int | None
    nimber: int | None
    method: Method | None
    theorem: str | None
    reason: str | None
    proof: str | None = None
    why_no_proof: str | None = None
    outcome: str | None = None


@dataclass(frozen=True)
class ValueTable:
    """`nimbers` says whether they were sought. `str` gives the table as text, with the notes.

    `notes` are signs that the house rules make another game than the one meant, and a period
    that the values were seen to have. A `partisan` table shows outcomes.
    """

    family: str
    rules: tuple[str, ...]
    misere: bool
    nimbers: bool
    rows: tuple[TableRow, ...]
    notes: tuple[str, ...] = ()
    partisan: bool = False

    def render(self, format: str = "text") -> str:
        """As `text`, `csv`, `markdown`, `latex` or `bfile`."""
        if not isinstance(format, str) or format not in (*FORMATS, "bfile"):
            raise arguments.wrong("format", f"one of {', '.join(FORMATS)}, bfile", format)
        if format == "bfile":
            _refuse_outcomes_in_a_bfile(self.partisan)
            return as_bfile(self._exhibit().caption, *self._sequence)
        notes = self.notes if format == "text" else ()
        return FORMATS[format](self._exhibit()) + "".join(f"\n{note}\n" for note in notes)

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from ..report.notebook import notebook_html

        return notebook_html(self.notes, [self._exhibit()])

    @property
    def _subject(self) -> str:
        return f"{'misère ' * self.misere}{self._columns[-1]}s".capitalize()

    @property
    def _columns(self) -> tuple[str, ...]:
        """The last is the value that the table is of."""
        if self.partisan:
            return ("outcome",)
        return ("winner", "nimber") if self.nimbers else ("winner",)

    @property
    def _sequence(self) -> tuple[list[dict[str, int]], list[object]]:
        values = [getattr(row, self._columns[-1]) for row in self.rows]
        return [row.values for row in self.rows], values

    def _with_its_period(self) -> ValueTable:
        if all(row.method == "theorem" for row in self.rows):
            return self
        seen = period_notes(self._subject.lower(), *self._sequence)
        return replace(self, notes=(*self.notes, *seen))

    def _exhibit(self) -> Table:
        letters, family = tuple(self.rows[0].values), self.family
        family = family if names_a_file(family) else described(parse_played(family))
        caption = f"{self._subject} of {family}. {rules_sentence(self.rules)}"
        if len(letters) != 2:
            columns = *self._columns, "method"
            lines = (
                (*map(str, row.values.values()), *(table_cell(row, name) for name in columns))
                for row in self.rows
            )
            return Table(caption, (*letters, *columns), tuple(lines))
        down, across = letters
        ways: dict[int, dict[int, str]] = {}
        for row in self.rows:
            cell = table_cell(row, self._columns[-1])
            ways.setdefault(row.values[down], {})[row.values[across]] = cell
        header = f"{down}\\{across}", *map(str, next(iter(ways.values())))
        return Table(caption, header, tuple((str(at), *ways[at].values()) for at in ways))


def _refuse_outcomes_in_a_bfile(partisan: bool) -> None:
    if partisan:
        raise InputError("a b-file holds numbers, and the outcomes of a partisan game are letters")


def table_cell(row: TableRow, column: str) -> str:
    if (value := getattr(row, column)) is not None:
        return str(value)
    return NOT_ZERO if row.winner and column == "nimber" else UNKNOWN


def shortfall(row: TableRow, name: str, partisan: bool = False) -> str | None:
    """What is lacking in the row, and why."""
    if reason := row.reason:
        what = "The nimber is undecided" if row.winner and not partisan else "Undecided"
        what += " and there is no certificate" * bool(row.why_no_proof and not row.proof)
    elif reason := row.why_no_proof:
        what = "Only the winner is certified" if row.proof else "There is no certificate"
    if reason in (None, INTERRUPTED):
        return None
    return f"{what} for {name}: {str(reason).removesuffix('.')}."


def table_row(
    values: dict[str, int],
    game: str,
    found: Finding,
    nimbers: bool,
    proof: str | None = None,
    why_no_proof: str | None = None,
) -> TableRow:
    winner = None if found.mover_wins is None else 2 - found.mover_wins
    nimber = found.nimber if nimbers else None
    how = found.method, found.theorem, found.reason
    return TableRow(values, game, winner, nimber, *how, proof, why_no_proof, found.outcome)


def table(
    family: str | PathLike[str] | Iterable[object],
    /,
    *,
    rules: object = None,
    misere: bool = False,
    winner: bool = False,
    proof: str | PathLike[str] | None = None,
    time_limit: float | None = BOARD_SECONDS,
    cache: bool = True,
    jobs: int | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], None] = silent,
    **letters: Values,
) -> ValueTable:
    """The value of each board, as in `table("grid:n+king", n=range(1, 7))`.

    A letter takes a number, several, or a RANGE such as "1..12". `winner` spares the nimbers.
    The time limit is for each board. `graph:FILE`, or networkx graphs, give a row for each graph.
    `proof` is a folder, which gets a certificate for each board. `memory` bounds the table that
    the searches share, in bytes or as in "8G".
    """
    return table_of(
        family,
        letters,
        rules=rules,
        misere=arguments.flag(misere, "misere"),
        winner=arguments.flag(winner, "winner"),
        proof=None if proof is None else arguments.path(proof, "proof"),
        seconds=arguments.seconds(time_limit),
        resources=resources_of(jobs, memory, cache, scheduler),
        progress=progress,
    )


def table_of(
    name: object,
    ranges: Mapping[str, Values],
    *,
    rules: object,
    misere: bool,
    winner: bool,
    proof: Path | None,
    seconds: float | None,
    resources: Resources,
    progress: Callable[[str], None],
    interrupted: Callable[[ValueTable], object] = lambda _: None,
    bfile: bool = False,
) -> ValueTable:
    """The letters come apart from the options, so that a user's letter cannot pass for one.

    On Ctrl-C, `interrupted` is given the table as far as it goes. With `bfile`, ranges that a
    b-file cannot hold are refused before any work.
    """
    from ..checkers.values.analyst import Wanted
    from ..checkers.values.sweep import sweep
    from .graph_tables import Graphs, gives_graphs
    from .table_proofs import ProofFolder

    arguments.function(progress, "progress")
    if gives_graphs(name):
        graphs, rows = Graphs(name, ranges, rules, misere, winner, proof), list[TableRow]()
        graphs.tabulate(rows.append, seconds, resources, progress)
        faults = (
            f"Graph {row.values['graph']} is refused: {row.reason}" for row in rows if not row.game
        )
        return replace(graphs.table(rows), notes=tuple(faults))
    text = arguments.text(fspath(name) if isinstance(name, PathLike) else name, "family")
    family = loaded(text, seconds, lambda: any_games(text))
    if not isinstance(family, AnyFamily):
        if family.custom:
            raise InputError(f"{text!r} is one game: a table needs a parameter that has no value")
        raise InputError(f"{text!r} is one board: put a letter for a size, as in grid:n n=1..8")
    refuse_house_rules(family, rules)
    boards, nimbers = loaded(text, seconds, lambda: members(family, ranges)), not (winner or misere)
    if bfile:
        bfile_letter([values for values, _ in boards])
    findings = [Finding(reason=INTERRUPTED)] * len(boards)
    folder = ProofFolder(proof, str(family), rules, misere, winner) if proof else None

    def proof_of(at: int, found: Finding) -> tuple[str | None, ...]:
        return folder.take(at, found.reason or INTERRUPTED) if folder else ()

    def so_far(house: object, notes: tuple[str, ...] = ()) -> ValueTable:
        rows = (
            table_row(values, game_name(game), found, nimbers, *proof_of(at, found))
            for at, ((values, game), found) in enumerate(zip(boards, findings, strict=True))
        )
        in_force = tuple(rules_in_force(family, house))
        sought = nimbers and not partisan
        return ValueTable(str(family), in_force, misere, sought, tuple(rows), notes, partisan)

    partisan = False
    try:
        house = None if rules is None else limit_each_call(seconds, lambda: house_rules(rules))
    except OutOfTime as stop:
        findings = [Finding(reason=str(stop))] * len(boards)
        return so_far(UNREAD_RULES)
    games = [
        (values_text(values), replace(game, rules=house) if house else game)
        for values, game in boards
    ]
    partisan = is_partisan(games[0][1])
    _refuse_outcomes_in_a_bfile(bfile and partisan)
    try:
        sweep(
            games,
            Wanted.NIMBER if nimbers else Wanted.WINNER,
            misere,
            findings,
            seconds=seconds,
            resources=resources,
            progress=progress,
            certified=folder.write if folder else None,
        )
        return so_far(house, house_notes([game for _, game in games], seconds))._with_its_period()
    except KeyboardInterrupt:
        interrupted(so_far(house))
        raise
