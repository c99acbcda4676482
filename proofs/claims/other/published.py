"""Published nimbers, and how far each table is checked here."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from ....checkers.graph import ConflictGraph
from ....checkers.solver import Solver
from ....formats.exhibits import table
from ...harness.catalogue import Method, Source, Topic, Value, claims_in, on
from ...harness.fingerprint import code_fingerprint, digest
from ...harness.outcomes import Outcome, Verdict, expect, proved
from ..searched import COMPILED, OTHER_GAMES, question, rules_of

CITED = "other.cited"
ours = claims_in(Topic.OTHER, Source.PUBLISHED, Method.ENUMERATION)
# By claim: the game's name, its rules in examples/, and its number of digits.
GAMES = {
    "other.queens": ("Queens", "queens.py", 1),
    "other.cram": ("Cram", "cram.py", 2),
    "other.kayles": ("Kayles", "kayles.py", 2),
    "other.lattice": ("Node Kayles on the lattice", "colouring.py", 1),
}


class Entry(NamedTuple):
    claim: str
    title: str
    source: str
    board: str
    value: Value


def series(
    id: str,
    source: str,
    rows: int | None,
    widths: Sequence[int],
    nimbers: str,
    reach: Sequence[int],
) -> list[Entry]:
    """`reach` is the greatest width for the kernel, for the compiled checker and for the search."""
    (title, rules, digits), (kernel, compiled, searched), entries = GAMES[id], reach, []
    for n, nimber in zip(widths, map(int, nimbers.split()), strict=True):
        value = Value(
            f"grid:rows={rows or n},cols={n},digits={digits}",
            nimber=nimber,
            rules=rules,
            kernel=OTHER_GAMES if n <= kernel else None,
            compiled=COMPILED if n <= compiled else None,
        )
        entries += [Entry(id if n <= searched else CITED, title, source, f"{rows or n}×{n}", value)]
    return entries


NOON, RUDD = "OEIS A344227 (Noon; Fan)", "tavisrudd/queens-nimbers (self-published)"
LEMOINE, BELING = "Lemoine and Viennot, as listed by MCGS", "beling/impartial-games"
KAYLES, LATTICE = "OEIS A002186", "OEIS A316632"
queens, cram, kayles, lattice = (partial(series, id) for id in GAMES)
SERIES = (
    queens(NOON, None, range(14), "0 1 1 2 1 3 1 2 3 1 0 1 0 1", (10, 12, 13)),
    queens(RUDD, None, range(14, 18), "0 1 0 2", (0, 0, 14)),
    cram(LEMOINE, 3, range(3, 21), "0 1 1 4 1 3 1 2 0 1 2 3 1 4 0 1 0 2", (6, 13, 14)),
    cram(BELING, 4, range(5, 14, 2), "2 3 1 1 3", (5, 9, 9)),
    cram(BELING, 5, range(5, 11), "0 2 1 1 1 2", (5, 7, 8)),
    cram(BELING, 6, [7], "5", (0, 0, 0)),
    cram(BELING, 7, [7], "1", (0, 0, 0)),
    kayles(
        KAYLES,
        1,
        range(28),
        "0 1 2 3 1 4 3 2 1 4 2 6 4 1 2 7 1 4 3 2 1 4 6 7 4 1 2 8",
        (6, 27, 27),
    ),
    lattice(LATTICE, 3, range(1, 17), "2 1 1 0 3 3 2 2 2 3 3 5 2 4 1 3", (5, 16, 16)),
)


def entries_of(id: str) -> list[Entry]:
    return [entry for each in SERIES for entry in each if entry.claim == id]


def boards_in(entries: Sequence[Entry]) -> str:
    """Of one series, whose steps are even."""
    boards = [entry.board for entry in entries]
    return ", ".join(boards if len(boards) < 5 else [*boards[:2], "…", boards[-1]])


def searched(id: str) -> Outcome:
    rows = []
    for _, title, source, board, value in entries_of(id):
        found = Solver(ConflictGraph.of(question(value)[0]), jobs=1).nimber()
        nimber = expect(found, value.nimber, f"the nimber of {title}, {board}")
        rows.append((board, nimber, source, value.kernel or value.compiled or "none"))
    return proved(
        f"The search finds each of them, under the rules in examples/{GAMES[id][1]}. The table "
        "names the claim in which Lean checks a board's certificate, if there is one.",
        table("Nimbers", ("board", "nimber", "published in", "certificate"), rows),
    )


@cache
def search_fingerprint() -> str:
    """`verify` asks for it once for each game."""
    return code_fingerprint(searched)


def published_claim(id: str) -> None:
    values = [entry.value for entry in entries_of(id)]
    parts = ([entry for entry in each if entry.claim == id] for each in SERIES)
    nimbers = "; ".join(
        f"{', '.join(str(entry.value.nimber) for entry in part)} on {boards_in(part)}"
        for part in filter(None, parts)
    )

    @ours(
        id,
        f"{GAMES[id][0]} has the published nimbers: {nimbers}.",
        scope=on("grid", where=f"the boards named, with the rules in examples/{GAMES[id][1]}"),
        deep=True,
        values=values,
        inputs=lambda: digest([*rules_of(values), search_fingerprint()]),
    )
    def check() -> Outcome:
        return searched(id)


for each in GAMES:
    published_claim(each)


@ours(
    CITED,
    method=Method.LITERATURE,
    scope=on("grid", where="the boards that are listed"),
    expected=Verdict.CITED,
)
def cited() -> Outcome:
    """Larger boards of queens and Cram have the nimbers that their sources give."""
    rows = ((it.title, it.board, it.value.nimber, it.source) for it in entries_of(CITED))
    listed = table("Published nimbers", ("game", "board", "nimber", "published in"), rows)
    return Outcome(Verdict.CITED, "No claim here checks them.", (listed,))
