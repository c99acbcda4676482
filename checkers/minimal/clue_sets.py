"""Faster than the general solver, by about 4 times: which sets of a grid's cells are solvable.

Sets are bit masks, which suits boards up to 6×6.
With the grid known, a move needs no candidates. It can be made once each rival in its demand is
ruled out, and the cells that rule a rival out are a fixed set.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model import Game, Move
from ...model.deduction import Kind, demands, rivals
from ..boards import moves_in
from ..compiling import kernel
from .hitting import Masks
from .plain import Cells
from .unavoidable import have_one_completion


def are_solvable(game: Game, grid: Cells, kind: Kind, clue_sets: Masks) -> NDArray[np.bool_]:
    if kind is Kind.PICK:
        return have_one_completion(game, grid, clue_sets)
    return _fill_the_board(_conditions(game, grid, kind), clue_sets)


def puzzle_of(grid: Cells, clue_set: int) -> Cells:
    return tuple(digit if clue_set >> at & 1 else 0 for at, digit in enumerate(grid))


@lru_cache(maxsize=256)
def _conditions(game: Game, grid: Cells, kind: Kind) -> Masks:
    """By cell, by demand that its move meets, and by rival there: the cells that rule it out."""
    index = {move: at for at, move in enumerate(moves_in(game, grid))}
    against: dict[Move, int] = {}
    for move, at in index.items():
        for rival in rivals(game, move):
            against[rival] = against.get(rival, 0) | 1 << at
    by_cell: list[list[list[int]]] = [[] for _ in grid]
    for demand in demands(game, kind):
        (move,) = demand & index.keys()
        by_cell[index[move]].append([against[rival] for rival in demand - {move}])
    return np.array(by_cell, dtype=np.int64)


@kernel
def _fill_the_board(conditions: Masks, clue_sets: Masks) -> NDArray[np.bool_]:
    cells, ways, needs = conditions.shape
    filled = np.empty(len(clue_sets), dtype=np.bool_)
    for at in range(len(clue_sets)):
        known, before = clue_sets[at], -1
        while known != before:
            before = known
            for cell in range(cells):
                for way in range(0 if known >> cell & 1 else ways):
                    met = 0
                    for need in range(needs):
                        met += conditions[cell, way, need] & known != 0
                    if met == needs:
                        known |= 1 << cell
                        break
        filled[at] = known == (1 << cells) - 1
    return filled
