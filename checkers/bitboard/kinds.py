"""The weakest kind of move that solves a puzzle already known to be unique.

Such a puzzle meets no error, so all the moves that are available can be made at once.
"""

from ..compiling import lean_kernel, piece
from ..grids import Grids
from .lane import read_clues
from .lanes import ALL_LANES, WIDTH, Lanes, Words, everywhere, load, store
from .layout import BAND, BOARD_WORDS, OPEN, ROW, STRIDE, TRIADS
from .propagation import alone_in_row, full_lanes, met, rows_marked, tally, whole
from .search import Verdicts


@piece
def _crowded(cells: Lanes, step: int) -> Lanes:
    """Of the lines of three cells `step` apart, the first cell of each that holds two or more."""
    return cells & cells >> step | cells >> 2 * step & (cells | cells >> step)


@piece
def _strike(state: Words, digit: int) -> None:
    """Take the digit from the cells that see one where it is the only candidate."""
    columns = everywhere(0)
    for band in range(3):
        columns |= met(load(state, digit + band) & ~load(state, OPEN + band), STRIDE, ROW)
    for band in range(3):
        own = load(state, digit + band) & ~load(state, OPEN + band)
        boxes = whole(met(met(own, STRIDE, ROW), 1, TRIADS), 1, TRIADS)
        seen = rows_marked(own + BAND) | whole(columns | boxes, STRIDE, ROW)
        store(state, digit + band, load(state, digit + band) & ~seen | own)


@piece
def _find_lone_places(state: Words, digit: int, placed: Words) -> None:
    """Where the digit has one place in a row, a column or a box."""
    once = twice = everywhere(0)
    for word in range(digit, digit + 3):
        columns = met(load(state, word), STRIDE, ROW)
        twice |= once & columns | _crowded(load(state, word), STRIDE)
        once |= columns
    for word in range(digit, digit + 3):
        cells = load(state, word)
        firsts = _crowded(met(cells, STRIDE, ROW), 1) | met(_crowded(cells, STRIDE), 1, TRIADS)
        shared = whole(twice & whole(firsts, 1, TRIADS), STRIDE, ROW)
        store(placed, word, alone_in_row(cells) | cells & ~shared)


@lean_kernel
def grade(puzzles: Grids, kinds: Verdicts, state: Words, placed: Words) -> None:
    """Add 1 to `kinds` where taboo moves fall short, and 1 more where totem moves do too."""
    for first in range(0, len(puzzles), WIDTH):
        count = min(WIDTH, len(puzzles) - first)
        for lane in range(WIDTH):
            read_clues(state, lane, puzzles, first + min(lane, count - 1))
        for word in range(BOARD_WORDS):
            store(placed, word, everywhere(0))
        for totem in range(2):
            stalled = 0
            while stalled != ALL_LANES:
                for digit in range(0, BOARD_WORDS, 3):
                    _strike(state, digit)
                    if totem:
                        _find_lone_places(state, digit, placed)
                stalled = tally(state, placed)[1]
            unfilled = ~full_lanes(state)
            for lane in range(count):
                kinds[first + lane] += unfilled >> lane & 1
