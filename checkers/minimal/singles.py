"""Faster than the general solver, by about 4 times: taboo and totem moves, with no log of them.

A cell's candidates are bits, and a cell with one candidate is filled.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ...model.deduction import Kind, groups
from ..bits import lowest_bit
from ..compiling import kernel, piece
from ..graph import cell_graph
from .plain import Cells
from .unavoidable import have_one_completion

Ints = NDArray[np.int64]


@cache
def peers_of(game: Game) -> Ints:
    """For each cell, the others that may not hold its digit."""
    others = cell_graph(game).matrix ^ np.eye(game.size**2, dtype=np.bool_)
    return np.array(list(map(np.flatnonzero, others)))


def are_solvable(game: Game, grid: Cells, kind: Kind, clue_sets: Ints) -> NDArray[np.bool_]:
    """Which sets of the grid's cells are puzzles of the kind. They are bit masks, up to 6×6."""
    if kind is Kind.PICK:
        return have_one_completion(game, grid, clue_sets)
    used = np.array(groups(game))[: 0 if kind is Kind.TABOO else None] @ (game.cols, 1)
    return _are_filled(peers_of(game), used, 1 << np.array(grid) - 1, clue_sets)


@piece
def place(peers: Ints, candidates: Ints, pending: Ints, cell: int, bits: int) -> bool:
    """Add a clue and make every taboo move. False when a cell is left with no candidate."""
    if candidates[cell] & ~bits == 0:
        return True
    candidates[cell] = bits
    pending[0], waiting = cell, 1
    while waiting:
        waiting -= 1
        taboo = candidates[pending[waiting]]
        for peer in peers[pending[waiting]]:
            if candidates[peer] & taboo:
                left = candidates[peer] ^ taboo
                if left == 0:
                    return False
                candidates[peer] = left
                if left & (left - 1) == 0:
                    pending[waiting] = peer
                    waiting += 1
    return True


@kernel
def _are_filled(peers: Ints, groups: Ints, grid: Ints, clue_sets: Ints) -> NDArray[np.bool_]:
    filled, least = np.empty(len(clue_sets), np.bool_), grid.sum()
    candidates, pending = np.empty(len(peers), np.int64), np.empty(len(peers), np.int64)
    for at, clues in enumerate(clue_sets):
        candidates[:] = (1 << groups.shape[1]) - 1
        while clues:
            place(peers, candidates, pending, lowest_bit(clues), grid[lowest_bit(clues)])
            clues &= clues - 1
        # Candidates only dwindle, and always include the grid's digits.
        before, left = -1, candidates.sum()
        while before != left != least:
            for group in groups:
                once = twice = 0
                for cell in group:
                    once, twice = once | candidates[cell], twice | once & candidates[cell]
                for cell in group:
                    if candidates[cell] & ~twice:
                        place(peers, candidates, pending, cell, candidates[cell] & ~twice)
            before, left = left, candidates.sum()
        filled[at] = left == least
    return filled
