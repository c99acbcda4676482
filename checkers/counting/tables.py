"""The model's rules as tables. Cells are numbered row by row, from 0."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model import Game, Move, clash

# A grid is a row of digits.
Grids = NDArray[np.uint8]


@cache
def neighbours(game: Game) -> NDArray[np.bool_]:
    """Which pairs of different cells may not hold the same digit. House rules are not covered."""
    ones = [Move(row, col, 1) for row in range(game.rows) for col in range(game.cols)]
    table = np.array([a != b and clash(game, a, b) for a in ones for b in ones], dtype=np.bool_)
    table.flags.writeable = False
    return table.reshape(len(ones), len(ones))


@cache
def templates(game: Game) -> NDArray[np.uint8]:
    """Every way to place one digit in all the rows, as its cell in each. In increasing order."""
    # Under looser rules the lists that are built from these would exhaust the memory.
    require_textbook_rules(game)
    apart = ~neighbours(game)
    found = np.zeros((1, 0), dtype=np.uint8)
    for row in range(game.rows):
        cells = np.arange(row * game.cols, (row + 1) * game.cols, dtype=np.uint8)
        kept, col = np.nonzero(apart[:, cells][found].all(axis=1))
        found = np.column_stack((found[kept], cells[col]))
    found.flags.writeable = False
    return found


def grids_from(game: Game, offers: Iterable[NDArray[np.uint8]]) -> Grids:
    """Every grid made of one template from each offer, the first for digit 1. Up to 64 cells."""
    filled = np.zeros(1, dtype=np.int64)
    grids = np.zeros((1, game.size**2), dtype=np.uint8)
    for digit, offered in enumerate(offers, 1):
        masks = (np.int64(1) << offered).sum(axis=1)
        kept, which = np.nonzero(filled[:, None] & masks == 0)
        filled, grids = filled[kept] | masks[which], grids[kept]
        np.put_along_axis(grids, offered[which], digit, axis=1)
    grids.flags.writeable = False
    return grids


def require_textbook_rules(game: Game) -> None:
    """Raise unless the model's clashes are those of rows, columns and any boxes, and no more."""
    row, col = np.divmod(np.arange(game.rows * game.cols), game.cols)
    groups = [row, col]
    if game.box:
        groups.append(row // game.box_rows * game.cols + col // game.box_cols)
    shared = np.any([group[:, None] == group for group in groups], axis=0)
    np.fill_diagonal(shared, False)
    if not np.array_equal(shared, neighbours(game)):
        raise ValueError("the model's clashes are not those of rows, columns and boxes")
