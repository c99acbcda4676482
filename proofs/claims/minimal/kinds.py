"""Minimal for one kind against minimal for another."""

from ....checkers.boards import moves_in
from ....checkers.minimal.plain import cells_from, is_solvable, size_of, spare_clue
from ....formats.exhibits import Board, Boards, board
from ....model import sudoku
from ....model.deduction import Kind
from ...harness.catalogue import Answer, Method, on
from ...harness.outcomes import Mismatch, Outcome, expect, proved, require
from .meaning import checked_minimal, minimal_claim

# The 6×6 games come from seeded samples of one grid's minimal games.
MINIMAL_FOR_ALL = "....3..2.14....."
MINIMAL_FOR_TOTEM_AND_PICK = "...4...5.....3.......21...4..5..2..."
NOT_MINIMAL_FOR_PICK = {
    Kind.TABOO: ".2.4.6......2.1.....5..3....2..6....",
    Kind.TOTEM: ".2.......1....15.46..2....4..5......",
}


@minimal_claim("minimal.also-for-pick", scope=on("sudoku:4", "sudoku:6"), method=Method.WITNESS)
@Answer(
    "Are there minimal taboo- or totem-solvable games that are also minimal pick-solvable?",
    "answered",
)
def also_for_pick() -> Outcome:
    """Some minimal taboo-solvable games, and some minimal totem-solvable ones,
    are also minimal pick-solvable."""
    for kind in Kind:
        small = checked_minimal(sudoku(2, 2), cells_from(MINIMAL_FOR_ALL), kind, "taboo-solvable")
    game, puzzle = sudoku(2, 3), cells_from(MINIMAL_FOR_TOTEM_AND_PICK)
    require(not is_solvable(game, puzzle, Kind.TABOO), "the 6×6 game needs no totem move")
    for kind in (Kind.TOTEM, Kind.PICK):
        larger = checked_minimal(game, puzzle, kind, "totem-solvable")
    expect([size_of(cells_from(MINIMAL_FOR_ALL)), size_of(puzzle)], [4, 8], "clues")
    return proved(
        "Yes, under both readings: these two have the least size on their boards, so they are "
        "least as well as minimal. The first is on the smallest board with boxes of at least "
        "2×2. The second needs a totem move, which no 4×4 game does.",
        Boards("Minimal pick-solvable games", (small, larger)),
    )


def with_spare_clue(kind: Kind) -> Board:
    game, puzzle = sudoku(2, 3), cells_from(NOT_MINIMAL_FOR_PICK[kind])
    checked_minimal(game, puzzle, kind)
    spare = spare_clue(game, puzzle, Kind.PICK)
    if spare is None:
        raise Mismatch(f"the {kind}-solvable game is minimal pick-solvable too")
    marked = divmod(spare, game.cols)
    return board(game, moves_in(game, puzzle), f"minimal for {kind}", {marked: "focus"})


@minimal_claim("minimal.not-for-pick", scope=on("sudoku:4", "sudoku:6"))
@Answer(
    "Are there minimal taboo- or totem-solvable games that are not minimal pick-solvable?",
    "answered",
)
def not_for_pick() -> Outcome:
    """Some minimal taboo-solvable games, and some minimal totem-solvable ones, are not minimal
    pick-solvable. Among boards with boxes of at least 2×2, the smallest with such games is 6×6."""
    from ....checkers.grids import grid_classes
    from ....checkers.minimal.census import puzzles_in

    small = sudoku(2, 2)
    for each in grid_classes(small):
        minimal = {puzzles_in(small, each.grid, kind)[1].tobytes() for kind in Kind}
        require(len(minimal) == 1, "the kinds differ on 4×4 already")
    return proved(
        "On 4×4 the kinds coincide. On 6×6 each game shown needs all its clues for its own kind, "
        "yet keeps one completion without the marked one. With least for minimal, the claims on "
        "least sizes settle it: there is no such game on 4×4 or 6×6, where the kinds share their "
        "least size, and on 9×9 there is one exactly if no 17-clue game is taboo-solvable.",
        Boards("The marked clue is spare", tuple(map(with_spare_clue, NOT_MINIMAL_FOR_PICK))),
    )
