"""Depth-first search, with a different puzzle in each lane."""

import numpy as np
from numpy.typing import NDArray

from .compiling import kernel, piece
from .grids import Grids, Verdicts, read_clues, write_grid
from .lanes import WIDTH, Words, first_bit, load, zero_lanes
from .layout import BAND, BOARD_WORDS
from .propagation import OPEN, PAIRS, sweep

UNDECIDED = -1
PUZZLE, DEPTH, GUESSES = range(3)


@piece
def _start(puzzles: Grids, index: int, state: Words, lane: int) -> None:
    read_clues(puzzles, index, state, lane)
    for band in range(3):
        blanks = BAND
        for word in range(band, BOARD_WORDS, 3):
            blanks &= ~state[word, lane]
        for word in range(band, BOARD_WORDS, 3):
            state[word, lane] |= blanks
        state[OPEN + band, lane] = blanks


@piece
def _guess(state: Words, lane: int, stack: Words, depth: int) -> None:
    word = PAIRS
    while word < PAIRS + 3 and not state[word, lane]:
        word += 1
    if word == PAIRS + 3:
        word = OPEN
        while not state[word, lane]:
            word += 1
    band = word % 3
    cell = 1 << first_bit(state[word, lane])
    for word in range(PAIRS):
        stack[lane, depth, word] = state[word, lane]
    holders = 0
    for digit in range(9):
        holders |= (state[3 * digit + band, lane] & cell != 0) << digit
        state[3 * digit + band, lane] &= ~cell
    word = 3 * first_bit(holders) + band
    state[word, lane] |= cell
    state[OPEN + band, lane] &= ~cell
    stack[lane, depth, word] &= ~cell
    stack[lane, depth, OPEN + band] &= ~(cell & state[PAIRS + band, lane])


@kernel
def search(
    puzzles: Grids,
    budget: int,
    counts: Verdicts,
    solutions: Grids,
    state: Words,
    placed: Words,
    stack: Words,
    jobs: NDArray[np.int64],
) -> None:
    started = busy = 0
    idle = (1 << WIDTH) - 1
    while True:
        while idle and started < len(puzzles):
            lane = first_bit(idle)
            idle &= idle - 1
            busy |= 1 << lane
            _start(puzzles, started, state, lane)
            jobs[PUZZLE, lane] = started
            jobs[DEPTH, lane] = jobs[GUESSES, lane] = 0
            started += 1
        if not busy:
            return
        failed, stalled = sweep(state, placed)
        failed &= busy
        stalled &= busy & ~failed
        full = zero_lanes(load(state, OPEN) | load(state, OPEN + 1) | load(state, OPEN + 2))
        solved = stalled & full
        stalled &= ~full
        failed |= solved
        while solved:
            lane = first_bit(solved)
            solved &= solved - 1
            index = jobs[PUZZLE, lane]
            counts[index] += 1
            if counts[index] == 2:
                jobs[DEPTH, lane] = 0
            elif len(solutions):
                write_grid(state, lane, solutions, index)
        while stalled:
            lane = first_bit(stalled)
            stalled &= stalled - 1
            if jobs[GUESSES, lane] == budget:
                counts[jobs[PUZZLE, lane]] = UNDECIDED
                jobs[DEPTH, lane] = 0
                failed |= 1 << lane
            else:
                _guess(state, lane, stack, jobs[DEPTH, lane])
                jobs[DEPTH, lane] += 1
                jobs[GUESSES, lane] += 1
        while failed:
            lane = first_bit(failed)
            failed &= failed - 1
            if jobs[DEPTH, lane]:
                depth = jobs[DEPTH, lane] = jobs[DEPTH, lane] - 1
                for word in range(PAIRS):
                    state[word, lane] = stack[lane, depth, word]
            else:
                idle |= 1 << lane
                busy &= ~idle
