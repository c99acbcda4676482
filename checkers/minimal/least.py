"""The games of least size, on boards up to 6×6.

A game of any kind has one completion, so it meets every unavoidable set. Each set of cells that
meets the small ones is therefore listed and tested, one size after another.
"""

import numpy as np

from ...model import Game
from ...model.deduction import Kind
from ..counting.classes import grid_classes
from .clue_sets import are_games, puzzle_of
from .hitting import Masks, hitting_sets
from .plain import Cells
from .unavoidable import unavoidable_sets

# No 6×6 grid needs more. Stopping here makes a broken model fail, where it would run for days.
SIZES = range(1, 11)
_TOO_LARGE = f"no game of up to {SIZES[-1]} clues was found"


def games_of_size(game: Game, grid: Cells, kind: Kind, size: int) -> Masks:
    batches = hitting_sets(unavoidable_sets(game, grid), len(grid), size)
    return np.sort(np.concatenate([sets[are_games(game, grid, kind, sets)] for sets in batches]))


def least_games(game: Game, grid: Cells, kind: Kind) -> tuple[int, Masks]:
    """The least size of a game of the kind with this completion, and every game of that size."""
    for size in SIZES:
        if len(games := games_of_size(game, grid, kind, size)):
            return size, games
    raise RuntimeError(_TOO_LARGE)


def least_on_board(game: Game, kind: Kind) -> tuple[int, int, Cells]:
    """The least size over all grids, the number of games of that size, and one of them."""
    classes = grid_classes(game)
    for size in SIZES:
        found = [(each, games_of_size(game, each.grid, kind, size)) for each in classes]
        if examples := [puzzle_of(each.grid, games[0]) for each, games in found if len(games)]:
            return size, sum(each.size * len(games) for each, games in found), examples[0]
    raise RuntimeError(_TOO_LARGE)
