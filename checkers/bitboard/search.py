"""Depth-first search, with a different puzzle in each lane.

One sweep advances every lane. Those that then need a guess, a step back or a new puzzle
are served one by one, so no lane waits for a harder neighbour.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bits import lowest_bit
from ..compiling import lean_kernel, piece
from ..grids import Grids
from .lane import DEEPEST, SAVED_WORDS, backtrack, guess, read_clues, write_grid
from .lanes import ALL_LANES, WIDTH, Words, vectors
from .layout import BOARD_WORDS, STATE_WORDS
from .propagation import full_lanes, sweep

Verdicts = NDArray[np.int8]

UNDECIDED = -1


class Workspace(NamedTuple):
    """The memory of a search. The last four have an entry for each lane."""

    state: Words
    placed: Words
    stack: Words
    depth: NDArray[np.int64]
    puzzle: NDArray[np.int64]
    guesses: NDArray[np.int64]


def workspace() -> Workspace:
    stack = np.empty((WIDTH, DEEPEST, SAVED_WORDS), np.uint32)
    depth, puzzle, guesses = np.zeros((3, WIDTH), np.int64)
    return Workspace(vectors(STATE_WORDS), vectors(BOARD_WORDS), stack, depth, puzzle, guesses)


@piece
def _record(work: Workspace, lanes: int, counts: Verdicts, solutions: Grids) -> None:
    """Count the completion in each of these lanes. A second one ends the search."""
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        index = work.puzzle[lane]
        counts[index] += 1
        if counts[index] == 2:
            work.depth[lane] = 0
        elif len(solutions):
            write_grid(work.state, lane, solutions, index)


@piece
def _descend(work: Workspace, lanes: int, budget: int, counts: Verdicts) -> int:
    """Guess in each of these lanes. Returns those that gave up instead."""
    spent = 0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        if work.guesses[lane] < budget:
            guess(work.state, lane, work.stack, work.depth[lane])
            work.depth[lane] += 1
            work.guesses[lane] += 1
        else:
            counts[work.puzzle[lane]] = UNDECIDED
            work.depth[lane] = 0
            spent |= 1 << lane
    return spent


@piece
def _ascend(work: Workspace, lanes: int) -> int:
    """Undo the last guess in each of these lanes. Returns those that had none left."""
    finished = 0
    while lanes:
        lane = lowest_bit(lanes)
        lanes &= lanes - 1
        if work.depth[lane]:
            work.depth[lane] -= 1
            backtrack(work.state, lane, work.stack, work.depth[lane])
        else:
            finished |= 1 << lane
    return finished


@lean_kernel
def search(
    puzzles: Grids, budget: int, counts: Verdicts, solutions: Grids, work: Workspace
) -> None:
    """Fill in the zeroed `counts`, and `solutions` too unless it has no rows."""
    started = busy = 0
    while busy or started < len(puzzles):
        while busy != ALL_LANES and started < len(puzzles):
            lane = lowest_bit(~busy)
            work.puzzle[lane], work.guesses[lane] = started, 0
            read_clues(work.state, lane, puzzles, started)
            busy |= 1 << lane
            started += 1
        failed, stalled = sweep(work.state, work.placed)
        failed &= busy
        stalled &= busy & ~failed
        solved = stalled & full_lanes(work.state)
        _record(work, solved, counts, solutions)
        busy &= ~_descend(work, stalled & ~solved, budget, counts)
        busy &= ~_ascend(work, failed | solved)
