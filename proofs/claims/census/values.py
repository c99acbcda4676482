"""What the value of every position shows. Each census here is made afresh, with no cache."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from .... import model
from ....checkers.graph import ConflictGraph
from ....checkers.solver import Solver
from ....checkers.solver.certificates import certified_winner
from ....formats.exhibits import Board, Boards, Table, board, table
from ....formats.games import parse_game
from ....support.progress import progress_notes
from ...harness.catalogue import Method, Source, Topic, Value, claims_in, on
from ...harness.outcomes import Outcome, expect, proved
from ..searched import COMPILED, LARGER_BOARDS, SMALL_BOARDS
from ..small.boards import winner_of

if TYPE_CHECKING:
    from ....checkers.census.solve import Solution

SMALL = ("latin:0", "latin:1", "latin:2", "latin:3", "latin:4", "sudoku:4")
WITH_GROUPS = ("latin:2", "latin:3", "latin:4", "latin:5", "sudoku:4")

small = partial(Value, kernel=SMALL_BOARDS, compiled=COMPILED)
EMPTY = [small(name, nimber=it) for name, it in zip(SMALL, (0, 1, 0, 1, 0, 0), strict=True)]
MISERE = [small(name, it, misere=True) for name, it in zip(SMALL, (1, 2, 1, 2, 1, 1), strict=True)]
HIGHEST = [
    small("latin:4", nimber=5, position="1..3/43../.132/2.1."),
    small("sudoku:4", nimber=7, position="..2./.4.3/.2../..34"),
]
LATIN5 = [
    small("latin:5", nimber=1, kernel=LARGER_BOARDS),
    small("latin:5", nimber=13, position="5.1../154../...4./4.321/.....", kernel=None),
    small("latin:5", 2, misere=True, kernel=None),
]

ours = claims_in(Topic.CENSUS, Source.PROJECT, Method.ENUMERATION, scope=on(*SMALL))


@cache
def solved(name: str) -> Solution:
    from ....checkers.census.classes import Classes
    from ....checkers.census.solve import solve

    return solve(Classes.of(parse_game(name)), progress=progress_notes(name, every_seconds=10))


def either(numbers: list[int]) -> str:
    *most, last = map(str, numbers)
    return f"{', '.join(most)} or {last}"


def finished_games(name: str) -> dict[int, Board]:
    """One of each size, seen to be finished in the plain model."""
    game, ends = parse_game(name), {}
    for end in solved(name).finished_games():
        winner = winner_of(game, end)
        ends[len(end)] = board(game, end, f"{len(end)}: Player {winner}", show_dead=True)
    return ends


def finished_table(caption: str, names: tuple[str, ...]) -> Table:
    layers = ((name, layer) for name in names for layer in solved(name).census.by_size)
    rows = ((name, layer.size, layer.maximal) for name, layer in layers if layer.maximal)
    return table(caption, ("game", "cells filled", "finished positions"), rows)


def witnesses(name: str, ends: Mapping[int, Board]) -> Boards:
    return Boards(f"{name}: a finished game of each size, and its winner", tuple(ends.values()))


def highest_nimber(name: str) -> Board:
    """The census's value is confirmed by the search."""
    game, nimber = parse_game(name), solved(name).census.nimbers[-1]
    position = solved(name).last_with_nimber(nimber)
    searched = Solver(ConflictGraph.of(game, model.legal_moves(game, position)), jobs=1).nimber()
    expect(searched, nimber, f"the searched nimber of a position of {name}")
    return board(game, position, f"{name}: {nimber}", show_dead=True)


def certify_winner(name: str, winner: int, *, misere: bool = False) -> None:
    """The census's winner must be that of a certificate, made and checked here and now."""
    checked = certified_winner(parse_game(name), misere, jobs=1)
    expect(1 if checked.mover_wins else 2, winner, f"the certified winner of {name}")


@ours("census.counts", values=EMPTY)
def counts() -> Outcome:
    """LSVS(4) has 127,545,137 positions in 2,148 main classes,
    and 4×4 Sudoku VS has 61,556,225 in 20,993 classes. Player 2 wins both."""
    found = {name: solved(name).census for name in SMALL}
    rows = [(name, c.positions, c.classes, c.winner) for name, c in found.items()]
    pinned = [(1, 1, 2), (2, 2, 1), (35, 6, 2), (11_776, 39, 1)]
    pinned += (127_545_137, 2_148, 2), (61_556_225, 20_993, 2)
    expect([row[1:] for row in rows], pinned, "positions, classes and winners")
    return proved(
        "Each class counts as many positions as its orbit has. LSVS(3) and LSVS(4) agree with "
        "OEIS A027681 and A027682, and every winner agrees with Noble's theorem. "
        f"The winners, but not the counts, also go to Lean's checkers, as in {SMALL_BOARDS}.",
        table("Every position", ("game", "positions", "classes", "winner"), rows),
    )


@ours("census.groups", method=Method.SYMPY, scope=on(*WITH_GROUPS))
def groups() -> Outcome:
    """The symmetries that the census uses form groups, of the orders by which it counts orbits."""
    from sympy.combinatorics import Permutation, PermutationGroup

    from ....checkers.census.classes import Classes
    from ....checkers.census.tables import axes_of, shape_of
    from ....checkers.symmetry import candidates, generators, kept_by

    rows = []
    for name in WITH_GROUPS:
        classes = Classes.of(game := parse_game(name))
        graph, axes = classes.tables.graph, axes_of(shape_of(game))
        boxed = game.box is not None
        members = kept_by(graph, candidates(axes)) if boxed else generators(axes)
        group = PermutationGroup(Permutation(len(graph.moves) - 1))
        for member in (Permutation(each.tolist()) for each in members):
            if not group.contains(member):
                group = PermutationGroup(*group.generators, member)
        rows.append((name, expect(int(group.order()), classes.classifier.symmetries, name)))
    expect([order for _, order in rows], [48, 1_296, 82_944, 10_368_000, 3_072], "the orders")
    return proved(
        "sympy finds the order of each group from its action on the moves. For LSVS(n) it is "
        "6·(n!)³; for Sudoku, 128 symmetries of the grid times 24 of the digits.",
        table("Symmetries of the rules", ("game", "order"), rows),
    )


@ours("census.finished-sizes")
def finished_sizes() -> Outcome:
    """A finished game of LSVS(4) has 8, 10, 12, 13, 14 or 16 cells,
    and one of 4×4 Sudoku VS has 8 to 14, or 16. Of these boards,
    only on LSVS(0) to LSVS(3) does the winner not depend on the play."""
    ends = {name: finished_games(name) for name in SMALL}
    pinned = [[0], [1], [2, 4], [5, 7, 9], [8, 10, 12, 13, 14, 16], [*range(8, 15), 16]]
    expect([list(sizes) for sizes in ends.values()], pinned, "the sizes of finished games")
    fixed = [name for name, sizes in ends.items() if len({size % 2 for size in sizes}) == 1]
    expect(fixed, list(SMALL[:4]), "the boards where every game has the same winner")
    return proved(
        "The last player to move wins, so the winner is fixed just when all the sizes have one "
        "parity. On LSVS(4), Player 1 wins only the games that stop at 13 cells.",
        finished_table("Finished games, up to size 4", SMALL),
        *(witnesses(name, ends[name]) for name in SMALL[1:]),
    )


@ours("census.misere", also=(Method.CERTIFICATE,), values=MISERE, values_say_all=True)
def misere() -> Outcome:
    """Under misère play, where whoever cannot move wins, Player 1 wins LSVS(0), LSVS(2),
    LSVS(4) and 4×4 Sudoku VS, and Player 2 wins LSVS(1) and LSVS(3)."""
    found = {name: solved(name).census for name in SMALL}
    rows = [(name, each.winner, each.misere_winner) for name, each in found.items()]
    pinned = [(3 - (it.winner or 0), it.winner) for it in MISERE]
    expect([row[1:] for row in rows], pinned, "the winners")
    for name, each in found.items():
        certify_winner(name, each.misere_winner, misere=True)
    return proved(
        "On each of these boards, reversing the aim reverses the winner. Each misère winner also "
        "has a certificate.",
        table("Who wins", ("game", "normal play", "misère play"), rows),
    )


@ours("census.nimbers", values=[*EMPTY, *HIGHEST])
def nimbers() -> Outcome:
    """The nimbers that occur are 0 and 1 on LSVS(1) to LSVS(3), 0 to 5 on LSVS(4),
    and 0 to 7 on 4×4 Sudoku VS."""
    found = {name: solved(name).census for name in SMALL}
    rows = [(name, each.nimber, each.nimbers[-1]) for name, each in found.items()]
    pinned = [(0, 0), (1, 1), (0, 1), (1, 1), (0, 5), (0, 7)]
    expect([row[1:] for row in rows], pinned, "the first nimber and the highest")
    return proved(
        "A position of nimber v has options of every lower nimber, so none is skipped. "
        f"Lean's checkers get the empty boards, and positions of nimber 5 and 7, as in "
        f"{SMALL_BOARDS}. That no higher nimber occurs rests on the census alone.",
        table("Nimbers", ("game", "empty board", "highest"), rows),
        Boards("Positions of the highest nimber", tuple(map(highest_nimber, SMALL[4:]))),
    )


@ours("census.latin5", scope=on("latin:5"), also=(Method.CERTIFICATE,), deep=True, values=LATIN5)
def latin5() -> Outcome:
    """LSVS(5) has 64,170,718,937,006 positions in 6,258,655 main classes. Player 1 wins it,
    and Player 2 wins under misère play. A finished game has 13, 15, 17 to 23, or 25 cells.
    The nimbers that occur are 0 to 13."""
    name = "latin:5"
    found, ends = solved(name).census, finished_games(name)
    expect((found.positions, found.classes), (64_170_718_937_006, 6_258_655), "the totals")
    expect([layer.classes for layer in found.by_size[1:6]], [1, 2, 5, 18, 59], "the first layers")
    expect(found.by_size[-1].positions, 161_280, "the number of Latin squares")
    expect(list(ends), [13, 15, *range(17, 24), 25], "the sizes of finished games")
    expect((found.nimber, found.misere_winner), (1, 2), "the nimber and the misère winner")
    certify_winner(name, found.misere_winner, misere=True)
    highest = expect(found.nimbers[-1], 13, "the highest nimber")
    mixed = next(x.size for x in found.by_size if 0 < x.losing < x.positions)
    expect(mixed, 9, "the first size with both won and lost positions")
    rows = [(x.size, x.positions, x.classes, x.losing, len(x.by_nimber) - 1) for x in found.by_size]
    header = "cells", "positions", "classes", "mover loses", "top nimber"
    return proved(
        f"The empty board has nimber {found.nimber}, and nimbers 0 to {highest} occur. A game "
        f"can stop at {either(list(ends))} cells, so its winner depends on the play. "
        f"Yet no mistake is possible before move {mixed}. "
        "The misère winner has a certificate too. The nimber of the empty board goes to Lean's "
        f"kernel, in {LARGER_BOARDS}; the misère winner, and a position of nimber {highest}, go to "
        f"{COMPILED}. The rest is the census's alone.",
        table("Every position of LSVS(5)", header, rows),
        finished_table("Finished games of LSVS(5)", (name,)),
        witnesses(name, ends),
        Boards("A position of the highest nimber", (highest_nimber(name),)),
    )
