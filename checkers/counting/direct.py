"""An independent check on the other counts, and the only one for variants: plain backtracking."""

from math import perm

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ..compiling import lean_kernel
from ..graph import cell_graph


def count_directly(game: Game) -> int:
    """The digits are interchangeable, so only grids whose first row is in order are visited."""
    table = cell_graph(game).matrix
    if not table.size:
        return 1
    if game.digits and not table[: game.cols, : game.cols].all():
        raise ValueError("the model lets a digit repeat in the first row")
    if game.digits < game.cols:
        return 0
    placed = np.zeros(len(table), np.uint8)
    placed[: game.cols] = 1 << np.arange(game.cols)
    ways = _completions(table.astype(np.uint8), placed, game.cols, 2**game.digits - 1)
    return perm(game.digits, game.cols) * ways


@lean_kernel
def _completions(sees: NDArray[np.uint8], placed: NDArray[np.uint8], cell: int, every: int) -> int:
    """The ways to fill this cell and the later ones. Digits are bits."""
    if cell == len(placed):
        return 1
    free, count = every, 0
    for other in range(cell):
        free &= ~(placed[other] * sees[cell, other])
    while free:
        placed[cell] = free & -free
        free &= free - 1
        count += _completions(sees, placed, cell + 1, every)
    return count
