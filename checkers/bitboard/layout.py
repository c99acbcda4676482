"""Where each cell's bit lies.

A set of cells is three words, one for each band of three rows. In a word a row takes ten
bits: nine cells, then a spare one that catches carries, so one sum serves all three rows.
A board is such a set for each digit: word `3 * (digit - 1) + band`.
"""

STRIDE = 10
BOARD_WORDS = 27

ROW = 0b111_111_111
COLUMN = 1 | 1 << STRIDE | 1 << 2 * STRIDE
BAND = ROW * COLUMN
SPARES = COLUMN << 9
BOX = 0b111 * COLUMN
# The first cell of each triad: the three cells that a row shares with a box.
TRIADS = 0b001_001_001 * COLUMN

# After the candidates come three words each of: the cells with two candidates or more,
# and those with exactly two.
OPEN = BOARD_WORDS
PAIRS = OPEN + 3
STATE_WORDS = PAIRS + 3
