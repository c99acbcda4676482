"""Douillet's questions on pick moves, and on other strategies."""

from ....checkers.deduction.checker import check
from ....checkers.deduction.solver import guided
from ....checkers.minimal.plain import cells_from, position_of
from ....formats.exhibits import Board, Boards, Mark, board, table
from ....formats.positions import move_name
from ....model import Game, Move, Position, sudoku
from ....model.deduction import Cell, Kind, forced_moves
from ...harness.catalogue import Answer, Method, on
from ...harness.outcomes import Outcome, Verdict, expect, refuted, require
from .meaning import drawn, minimal_claim

# From a seeded sample of one grid's minimal games.
PUZZLE = "...45.....3..3..6.6.......4.....23.."
PIVOTS: tuple[list[Cell], ...] = ([(0, 0)], [(4, 4), (0, 0)])


def checked_picks(game: Game, clues: Position, pivots: list[Cell]) -> list[tuple[Position, Move]]:
    """Each pick move of a certified solution, with the position in which it is made."""
    found = guided(game, list(clues), pivots=pivots)
    check(certificate := require(found, f"picks at {pivots} do not fill the grid"))
    position, depth, picks = clues, 0, []
    for step in certificate.steps:
        depth += (step.rule == "attempt") - step.rule.endswith("error")
        if step.rule == "pick":
            require(depth == 0, "a pick move is nested")
            require(not forced_moves(game, position, Kind.TOTEM), "a pick move is made too soon")
            picks.append((position, step.move))
        if depth == 0 and step.rule in ("taboo", "totem", "pick"):
            position = position.with_move(step.move)
    return picks


def at_pick(game: Game, clues: Position, position: Position, pick: Move, label: str) -> Board:
    marks: dict[Cell, Mark] = {(m.row, m.col): "a" for m in position.moves - clues.moves}
    return board(game, [*position, pick], label, {**marks, (pick.row, pick.col): "focus"})


@minimal_claim(
    "minimal.pick-moves", scope=on("sudoku:6"), method=Method.WITNESS, expected=Verdict.REFUTED
)
@Answer("Do all solutions of a game use the same number of pick moves?", "answered")
def pick_moves() -> Outcome:
    """All solutions of a game use the same number of pick moves. A solution makes taboo
    and totem moves while there are any, then a pick move, and so on until the grid is full.
    Its count is the number of cells that it fills by a pick move."""
    game = sudoku(2, 3)
    clues = position_of(game, cells_from(PUZZLE))
    solutions = {
        name: checked_picks(game, clues, pivots) for name, pivots in zip("AB", PIVOTS, strict=True)
    }
    expect([len(picks) for picks in solutions.values()], [1, 2], "pick moves")
    shown = (
        at_pick(game, clues, position, pick, f"{name}: pick {number}")
        for name, picks in solutions.items()
        for number, (position, pick) in enumerate(picks, 1)
    )
    rows = [
        (name, len(picks), ", then ".join(move_name(pick) for _, pick in picks))
        for name, picks in solutions.items()
    ]
    return refuted(
        "No: this game has a solution with one pick move and another with two, and the "
        "certificate checker accepts both. Neither makes a pick inside an attempt, so counting "
        "nested picks too would change nothing. No smaller board with boxes of at least 2×2 has "
        "such a game, since no 4×4 game needs a pick move.",
        table("Two solutions", ("solution", "pick moves", "which"), rows),
        Boards(
            "The game, and the board at each pick move",
            (drawn(game, cells_from(PUZZLE), "the game"), *shown),
        ),
    )


@minimal_claim(
    "minimal.other-strategies", scope=on("sudoku"), method=Method.NONE, expected=Verdict.OPEN
)
@Answer("How can other strategies be obtained?", "open")
def other_strategies() -> Outcome:
    """There is a general way to obtain other solving strategies."""
    return Outcome(
        Verdict.OPEN,
        "The question has no precise form, and stays open. This project adds three things toward "
        "it. One rule, that k disjoint demands confined to k others use those up, yields locked "
        "candidates and naked and hidden subsets, and other choices of demands yield other "
        "moves. Certificates let any way of choosing pivots be tried without being trusted. And "
        "that choice is shown to matter: it changes the number of pick moves.",
    )
