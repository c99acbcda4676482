"""The Python face of the kernels: it checks the input and allocates their memory."""

from functools import cache

import numpy as np

from ...model import Game, sudoku
from ...model.deduction import rivals
from ..boards import moves_in
from ..grids import Grids, require_textbook_rules
from .kinds import grade
from .search import Verdicts, search, workspace

# No puzzle in the 17-clue or the hardest list needs a tenth of this. Some sparse ones do.
GUESS_BUDGET = 20_000


def count_batch(
    puzzles: Grids, budget: int = GUESS_BUDGET, solutions: Grids | None = None
) -> Verdicts:
    """For each row of 81 cells, 0 for a blank: how many completions it has, up to 2.

    The count is -1 where `budget` guesses did not settle it.
    """
    # The kernels check no bounds, and would be compiled again for each sort of array.
    if puzzles.dtype != np.uint8 or puzzles.shape[1:] != (81,):
        raise ValueError(f"puzzles must be uint8 (N, 81), not {puzzles.dtype} {puzzles.shape}")
    if puzzles.max(initial=0) > 9:
        raise ValueError("a cell holds a digit from 1 to 9, or 0 for a blank")
    _require_fit(sudoku(3, 3))
    counts = np.zeros(len(puzzles), np.int8)
    written = np.zeros((0, 81), np.uint8) if solutions is None else solutions
    search(np.require(puzzles, None, ["C", "W"]), budget, counts, written, workspace())
    return counts


def solve_batch(puzzles: Grids, budget: int = GUESS_BUDGET) -> tuple[Verdicts, Verdicts, Grids]:
    """The counts of `count_batch`, with each puzzle's kind and a completion.

    The kind is 1 for taboo, 2 for totem and 3 for pick, or 0 unless the count is 1.
    The completion is all zeros unless the count is 1 or 2.
    """
    solutions = np.zeros(puzzles.shape, np.uint8)
    counts = count_batch(puzzles, budget, solutions)
    solutions[counts < 1] = 0
    unique = counts == 1
    kinds, grades = np.zeros_like(counts), counts[unique]
    grade(puzzles[unique], grades, *workspace()[:2])
    kinds[unique] = grades
    return counts, kinds, solutions


@cache
def _require_fit(game: Game) -> None:
    """The masks take a move of any digit to rule out 8 others in its cell, and 20 elsewhere."""
    require_textbook_rules(game)
    if any(len(rivals(game, move)) != 28 for move in moves_in(game, [*range(1, 10)] * 9)):
        raise ValueError("the model's clashes are not those of rows, columns and boxes")
