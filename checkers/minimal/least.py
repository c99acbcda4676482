"""The puzzles of least size, on boards up to 6×6.

A puzzle of any kind has one completion, so it meets every unavoidable set. Each set of cells that
meets the small ones is therefore listed and tested, one size after another.
"""

import numpy as np

from ...model import Game
from ...model.deduction import Kind
from ..grids import grid_classes
from .hitting import Masks, hitting_sets
from .plain import Cells, puzzle_of
from .singles import are_solvable
from .unavoidable import unavoidable_sets

# No 6×6 grid needs more. Stopping here makes a broken model fail, where it would run for days.
SIZES = range(1, 11)


def puzzles_of_size(game: Game, grid: Cells, kind: Kind, size: int) -> Masks:
    sets = hitting_sets(unavoidable_sets(game, grid), len(grid), size)
    return np.sort(sets[are_solvable(game, grid, kind, sets)])


def least_puzzles(game: Game, kind: Kind, *grids: Cells) -> tuple[int, list[Masks]]:
    """The least size of a puzzle of the kind in these grids, and each one's of that size."""
    for size in SIZES:
        if any(map(len, found := [puzzles_of_size(game, grid, kind, size) for grid in grids])):
            return size, found
    raise RuntimeError(f"no game of up to {SIZES[-1]} clues was found")


def least_on_board(game: Game, kind: Kind) -> tuple[int, int, Cells]:
    """The least size over all grids, the number of puzzles of that size, and one of them."""
    classes = grid_classes(game)
    size, found = least_puzzles(game, kind, *(each.grid for each in classes))
    pairs = list(zip(classes, found, strict=True))
    example = next(puzzle_of(each.grid, puzzles[0]) for each, puzzles in pairs if len(puzzles))
    return size, sum(each.size * len(puzzles) for each, puzzles in pairs), example
