"""Seeded samples of minimal puzzles: erase the clues in a random order, sparing those needed.

A clue that is needed stays needed as others go, so one pass leaves a minimal puzzle. The sample
is not uniform: small puzzles come up more often than their share.
"""

import random

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ...model.deduction import Kind
from .plain import Cells, is_solvable
from .singles import are_solvable

MASK_BITS = 63


def sample_minimal(game: Game, grid: Cells, kind: Kind, draws: int, seed: int) -> list[Cells]:
    """One minimal puzzle for each draw. More draws from a seed extend the same list."""
    dice = random.Random(seed)
    orders = np.array([[dice.random() for _ in grid] for _ in range(draws)]).argsort(axis=1)
    puzzles = np.tile(np.array(grid, dtype=np.uint8), (draws, 1))
    for cells in orders.T:
        trials = puzzles * (np.arange(len(grid)) != cells[:, None])
        spare = _are_solvable(game, grid, kind, trials)
        puzzles[spare] = trials[spare]
    return list(map(tuple, puzzles.tolist()))


def _are_solvable(
    game: Game, grid: Cells, kind: Kind, puzzles: NDArray[np.uint8]
) -> NDArray[np.bool_]:
    if len(grid) <= MASK_BITS:
        return are_solvable(game, grid, kind, (puzzles > 0) @ (1 << np.arange(len(grid))))
    from ..bitboard import solve_batch

    counts, kinds, _ = solve_batch(puzzles)
    verdicts: NDArray[np.bool_] = (kinds > 0) & (kinds <= list(Kind).index(kind) + 1)
    for undecided in np.flatnonzero(counts < 0):
        verdicts[undecided] = is_solvable(game, tuple(puzzles[undecided].tolist()), kind)
    return verdicts
