"""An independent check on the other counts, and the only one for variants: plain backtracking."""

from math import perm

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ..bits import lowest_bit
from ..compiling import lean_kernel
from ..graph import cell_graph


def count_directly(game: Game) -> int:
    """Up to 63 cells. Digits are interchangeable, so the first row is taken in order."""
    table = cell_graph(game).matrix
    if not table.size:
        return 1
    if game.digits and not table[: game.cols, : game.cols].all():
        raise ValueError("the model lets a digit repeat in the first row")
    if game.digits < game.cols:
        return 0
    held = np.array([(at < game.cols) << at for at in range(game.digits)], np.int64)
    sees = np.array(cell_graph(game).clashes, np.int64)
    return perm(game.digits, game.cols) * _completions(sees, held, game.cols)


@lean_kernel
def _completions(sees: NDArray[np.int64], held: NDArray[np.int64], cell: int) -> int:
    """The ways to fill this cell and the later ones, given the cells that hold each digit."""
    if cell == len(sees):
        return 1
    free = count = 0
    for digit in range(len(held)):
        free |= (held[digit] & sees[cell] == 0) << digit
    while free:
        digit, free = lowest_bit(free), free & free - 1
        held[digit] ^= 1 << cell
        count += _completions(sees, held, cell + 1)
        held[digit] ^= 1 << cell
    return count
