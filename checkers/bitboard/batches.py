"""The Python face of the kernels: it checks the input and allocates their memory."""

import numpy as np

from ...model import sudoku
from .grids import Grids, Verdicts
from .kinds import grade
from .lanes import vectors
from .layout import BOARD_WORDS, require_fit
from .search import search, workspace

# No puzzle in the 17-clue or the hardest list needs a tenth of this. Some sparse ones do.
GUESS_BUDGET = 20_000


def count_batch(puzzles: Grids, budget: int = GUESS_BUDGET) -> Verdicts:
    """For each row of 81 cells, 0 for a blank: how many completions it has, up to 2.

    The count is -1 where `budget` guesses did not settle it.
    """
    return _count(_checked(puzzles), budget, np.zeros((0, 81), np.uint8))


def solve_batch(puzzles: Grids, budget: int = GUESS_BUDGET) -> tuple[Verdicts, Verdicts, Grids]:
    """The counts of `count_batch`, with each puzzle's kind and a completion.

    The kind is 1 for taboo, 2 for totem and 3 for pick, or 0 unless the count is 1.
    The completion is all zeros unless the count is 1 or 2.
    """
    puzzles = _checked(puzzles)
    solutions = np.zeros(puzzles.shape, np.uint8)
    counts = _count(puzzles, budget, solutions)
    solutions[counts < 1] = 0
    unique = counts == 1
    grades = np.zeros(np.count_nonzero(unique), np.int8)
    grade(puzzles[unique], grades, vectors(BOARD_WORDS), vectors(BOARD_WORDS))
    kinds = np.zeros_like(counts)
    kinds[unique] = grades
    return counts, kinds, solutions


def _checked(puzzles: Grids) -> Grids:
    """The kernels check no bounds, and would be compiled again for each sort of array."""
    if puzzles.dtype != np.uint8 or puzzles.shape[1:] != (81,):
        raise ValueError(f"puzzles must be uint8 (N, 81), not {puzzles.dtype} {puzzles.shape}")
    if puzzles.max(initial=0) > 9:
        raise ValueError("a cell holds a digit from 1 to 9, or 0 for a blank")
    view = np.ascontiguousarray(puzzles).view()
    view.flags.writeable = False
    return view


def _count(puzzles: Grids, budget: int, solutions: Grids) -> Verdicts:
    require_fit(sudoku(3, 3))
    counts = np.zeros(len(puzzles), np.int8)
    search(puzzles, budget, counts, solutions, workspace())
    return counts
