"""Depth-first search, with a different puzzle in each lane.

One sweep advances every lane. Those that then need a guess, a step back or a new puzzle
are served one by one, so no lane waits for a harder neighbour.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bits import lowest_bit
from ..compiling import lean_kernel
from ..grids import Grids
from .lane import DEEPEST, SAVED_WORDS, backtrack, guess, read_clues, write_grid
from .lanes import ALL_LANES, WIDTH, Words, vectors
from .layout import BOARD_WORDS, STATE_WORDS
from .propagation import full_lanes, sweep

Verdicts = NDArray[np.int8]

UNDECIDED = -1


class Workspace(NamedTuple):
    """The memory of a search. `stack` and the rows of `notes` have an entry for each lane."""

    state: Words
    placed: Words
    stack: Words
    notes: NDArray[np.int64]


def workspace() -> Workspace:
    stack = np.empty((WIDTH, DEEPEST, SAVED_WORDS), np.uint32)
    notes = np.zeros((3, WIDTH), np.int64)
    return Workspace(vectors(STATE_WORDS), vectors(BOARD_WORDS), stack, notes)


@lean_kernel
def search(
    puzzles: Grids, budget: int, counts: Verdicts, solutions: Grids, work: Workspace
) -> None:
    """Fill in the zeroed `counts`, and `solutions` too unless it has no rows."""
    state, placed, stack, notes = work
    puzzle, depth, guesses = notes[0], notes[1], notes[2]
    started = busy = 0
    while busy or started < len(puzzles):
        while busy != ALL_LANES and started < len(puzzles):
            lane = lowest_bit(~busy)
            read_clues(state, lane, puzzles, started)
            puzzle[lane], depth[lane], guesses[lane] = started, 0, 0
            busy, started = busy | 1 << lane, started + 1
        failed, stalled = sweep(state, placed)
        solved = stalled & ~failed & full_lanes(state)
        # Guess where a lane is stuck. Then count each completion, and undo the last guess.
        waiting = busy & stalled & ~failed & ~solved
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & waiting - 1
            guess(state, lane, stack, depth[lane])
            depth[lane], guesses[lane] = depth[lane] + 1, guesses[lane] + 1
            if guesses[lane] > budget:
                counts[puzzle[lane]], busy = UNDECIDED, busy ^ 1 << lane
        waiting = busy & (failed | solved)
        while waiting:
            lane, waiting = lowest_bit(waiting), waiting & waiting - 1
            if solved >> lane & 1:
                counts[puzzle[lane]] += 1
                if counts[puzzle[lane]] == 2:
                    depth[lane] = 0
                elif len(solutions):
                    write_grid(state, lane, solutions, puzzle[lane])
            if depth[lane]:
                depth[lane] -= 1
                backtrack(state, lane, stack, depth[lane])
            else:
                busy ^= 1 << lane
