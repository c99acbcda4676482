"""Latin squares, by way of the reduced ones: those whose first row and column are in order."""

from functools import cache, partial
from itertools import permutations
from math import factorial

import numpy as np

from ...model import Game
from ..grids import GridClass, Grids, classes_of, grids_from, renamed, templates


def count_by_reduced_squares(game: Game) -> int:
    return len(reduced_squares(game)) * _per_reduced(game)


def main_classes(game: Game) -> tuple[GridClass, ...]:
    """The classes under reordering rows, columns and digits, and exchanging their three roles."""
    return classes_of(reduced_squares(game), partial(_reduced_images, game), _per_reduced(game))


@cache
def reduced_squares(game: Game) -> Grids:
    cells, size = templates(game), game.size
    return grids_from(
        game, [cells[(cells[:, 0] == at) & (cells[:, at] == at * size)] for at in range(size)]
    )


def _per_reduced(game: Game) -> int:
    # Exactly one order of the columns, and then one of the later rows, makes a square reduced.
    return factorial(game.size) * factorial(game.size - 1)


def _reduced_images(game: Game, grid: Grids) -> Grids:
    """Roles, a first row and an order of the columns leave one way to reduce a square."""
    size = game.size
    triples = (*np.divmod(np.arange(size * size), size), grid - 1)
    conjugates = np.zeros((6, size, size), dtype=np.uint8)
    for conjugate, (row, col, digit) in zip(conjugates, permutations(triples), strict=True):
        conjugate[row, col] = digit + 1
    rolled = np.concatenate([np.roll(conjugates, first, axis=1) for first in range(size)])
    moved = rolled[:, :, list(permutations(range(size)))].swapaxes(1, 2)
    squares = renamed(game, moved.reshape(-1, size * size)).reshape(-1, size, size)
    in_order = squares[np.arange(len(squares))[:, None], squares[:, :, 0].argsort(axis=1)]
    return in_order.reshape(-1, size * size)
