"""Where each cell's bit lies, and the check that this fits the model.

A set of cells is three words, one for each band of three rows. In a word a row takes ten
bits: nine cells, then a spare one that catches carries, so one sum serves all three rows.
A board is such a set for each digit: word `3 * (digit - 1) + band`.
"""

from functools import cache
from itertools import product

from ...model import Game, Move
from ...model.deduction import Cell, cells, groups, rivals

STRIDE = 10
BOARD_WORDS = 27

ROW = 0b111_111_111
COLUMN = 1 | 1 << STRIDE | 1 << 2 * STRIDE
BAND = ROW * COLUMN
SPARES = COLUMN << 9
BOX = 0b111 * COLUMN
# The first cell of each triad: the three cells that a row shares with a box.
TRIADS = 0b001_001_001 * COLUMN


def _cells_of(word: int, bands: range) -> frozenset[Cell]:
    places = [divmod(bit, STRIDE) for bit in range(32) if word >> bit & 1]
    return frozenset((3 * band + row, col) for band in bands for row, col in places)


def _groups() -> set[frozenset[Cell]]:
    """The rows, boxes and columns that the masks above pick out."""
    found = {_cells_of(COLUMN << col, range(3)) for col in range(9)}
    for band, third in product(range(3), repeat=2):
        for word in (ROW << STRIDE * third, BOX << 3 * third):
            found.add(_cells_of(word, range(band, band + 1)))
    return found


@cache
def require_fit(game: Game) -> None:
    """Refuse a game whose groups or clashes are not the ones built into the masks."""
    assumed = _groups()
    if set(map(frozenset, groups(game))) != assumed:
        raise ValueError("the bitboard layout does not have this game's groups")
    digits = range(1, 10)
    for index, cell in enumerate(cells(game)):
        move = Move(*cell, digits[index % 9])
        near = {Move(*other, move.digit) for group in assumed if cell in group for other in group}
        if rivals(game, move) != near ^ {Move(*cell, digit) for digit in digits}:
            raise ValueError("the bitboard layout does not have this game's clashes")
