"""Work on one lane's board: reading it, writing it, splitting it in two and coming back."""

from ..bits import lowest_bit
from ..compiling import piece
from ..grids import Grids
from .lanes import Words
from .layout import BAND, OPEN, PAIRS, STRIDE

# A guess settles a cell, so no more than this many are ever pending.
DEEPEST = 81
SAVED_WORDS = PAIRS


@piece
def read_clues(state: Words, lane: int, puzzles: Grids, index: int) -> None:
    for band in range(3):
        clues = 0
        for cell in range(27):
            clues |= (puzzles[index, 27 * band + cell] != 0) << cell + cell // 9
        for word in range(band, PAIRS, 3):
            state[word, lane] = BAND & ~clues
        while clues:
            bit = lowest_bit(clues)
            clues &= clues - 1
            state[3 * puzzles[index, 27 * band + bit - bit // STRIDE] - 3 + band, lane] |= 1 << bit


@piece
def write_grid(state: Words, lane: int, grids: Grids, index: int) -> None:
    """Write out a board that has each digit once in each row."""
    for digit in range(9):
        for band in range(3):
            for row in range(3):
                col = lowest_bit(state[3 * digit + band, lane] >> STRIDE * row)
                grids[index, 27 * band + 9 * row + col] = digit + 1


@piece
def _pivot(state: Words, lane: int) -> tuple[int, int]:
    """The band and bit of the first cell with two candidates, or else the first open cell."""
    word = PAIRS
    while word < PAIRS + 3 and not state[word, lane]:
        word += 1
    if word == PAIRS + 3:
        word = OPEN
        while not state[word, lane]:
            word += 1
    return word % 3, 1 << lowest_bit(state[word, lane])


@piece
def guess(state: Words, lane: int, stack: Words, depth: int) -> None:
    """Give the pivot its lowest candidate, and save the board that lacks that candidate."""
    band, cell = _pivot(state, lane)
    for word in range(SAVED_WORDS):
        stack[lane, depth, word] = state[word, lane]
    digits = 0
    for digit in range(9):
        digits |= (state[3 * digit + band, lane] & cell != 0) << digit
        state[3 * digit + band, lane] &= ~cell
    word = 3 * lowest_bit(digits) + band
    state[word, lane] |= cell
    state[OPEN + band, lane] &= ~cell
    stack[lane, depth, word] &= ~cell
    stack[lane, depth, OPEN + band] &= ~(cell & state[PAIRS + band, lane])


@piece
def backtrack(state: Words, lane: int, stack: Words, depth: int) -> None:
    for word in range(SAVED_WORDS):
        state[word, lane] = stack[lane, depth, word]
