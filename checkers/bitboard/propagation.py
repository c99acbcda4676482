"""Striking out candidates, on the boards of all lanes at once and with no branch."""

from ..compiling import piece
from .lanes import Lanes, Words, everywhere, least, load, store, zero_lanes
from .layout import BAND, BOARD_WORDS, BOX, COLUMN, OPEN, PAIRS, ROW, SPARES, STRIDE, TRIADS

Bands = tuple[Lanes, Lanes, Lanes]


@piece
def rows_marked(spares: Lanes) -> Lanes:
    """All cells of the rows whose spare bit is set."""
    marks = spares & SPARES
    return marks - (marks >> 9)


@piece
def alone_in_row(cells: Lanes) -> Lanes:
    """Those of `cells` that have a row to themselves. No row may be empty."""
    return cells & ~rows_marked((cells & cells - COLUMN) + BAND)


@piece
def met(cells: Lanes, step: int, firsts: int) -> Lanes:
    """Of the lines of three cells `step` apart, the first cell of each that holds one of these."""
    return (cells | cells >> step | cells >> 2 * step) & firsts


@piece
def whole(cells: Lanes, step: int, firsts: int) -> Lanes:
    """Of the same lines, every cell of those whose first is one of these."""
    cells = cells & firsts
    return (cells << 3) - cells if step == 1 else cells | cells << step | cells << 2 * step


@piece
def _next_row(bits: Lanes) -> Lanes:
    """Each bit replaced by the one a row below, cyclically. Junk lands in the top two bits."""
    return bits >> STRIDE | bits << 2 * STRIDE


@piece
def _next_column(bits: Lanes, step: int, last: int) -> Lanes:
    """Each bit replaced by the one `step` along, in cycles of three that end at `last`."""
    return bits >> step & (BAND & ~last) | bits << 2 * step & last


@piece
def _matchable(matrices: Lanes, step: int, last: int) -> Lanes:
    """Of three interleaved 3×3 matrices, the entries whose minor holds a permutation.

    Junk from the inner `_next_row` meets zeros in the `&`, so the outer one never reads it.
    """
    second = _next_column(matrices, step, last)
    third = _next_column(second, step, last)
    return _next_row(second & _next_row(third) | third & _next_row(second))


@piece
def _match(bands: Bands, step: int, firsts: int, gap: int, across: int, last: int) -> Bands:
    """Keep the triads that some pairing of lines with boxes uses. `gap` interleaves the bands."""
    top, middle, bottom = bands
    triads = met(top, step, firsts) | met(middle, step, firsts) << gap
    kept = _matchable(triads | met(bottom, step, firsts) << 2 * gap, across, last)
    return (
        top & whole(kept, step, firsts),
        middle & whole(kept >> gap, step, firsts),
        bottom & whole(kept >> 2 * gap, step, firsts),
    )


@piece
def _place_naked(cells: Lanes, open_cells: Lanes) -> Lanes:
    """Where the digit is a cell's only candidate, strike it from the rest of the row.

    Of two such cells in a row the second is struck too, which leaves it empty.
    """
    naked = cells & ~open_cells
    borrowed = (naked | SPARES) - COLUMN
    return cells & ~rows_marked(borrowed) | naked & ~borrowed


@piece
def tally(state: Words, placed: Words) -> tuple[int, int]:
    """Clear the cells where a digit is `placed` of the other digits, and count candidates.

    Returns the lanes where a cell or a digit has none, and those that have settled no cell.
    """
    failed, change = 0, everywhere(0)
    for band in range(3):
        once = twice = thrice = taken = everywhere(0)
        smallest = everywhere(BAND)
        for word in range(band, BOARD_WORDS, 3):
            taken |= load(placed, word)
        for word in range(band, BOARD_WORDS, 3):
            cells = load(state, word) & ~taken | load(placed, word)
            store(state, word, cells)
            smallest = least(smallest, cells)
            thrice |= twice & cells
            twice |= once & cells
            once |= cells
        change |= load(state, OPEN + band) ^ twice
        store(state, OPEN + band, twice)
        store(state, PAIRS + band, twice & ~thrice)
        failed |= zero_lanes(smallest) | ~zero_lanes(once ^ BAND)
    return failed, zero_lanes(change)


@piece
def sweep(state: Words, placed: Words) -> tuple[int, int]:
    """Apply each rule once, and `tally`.

    A digit with one place in a box or a column is left with one in that row too, so only
    rows are looked at. `placed` is scratch room for these places.
    """
    taken0 = taken1 = taken2 = everywhere(0)
    for word in range(0, BOARD_WORDS, 3):
        top = _place_naked(load(state, word) & ~taken0, load(state, OPEN))
        middle = _place_naked(load(state, word + 1) & ~taken1, load(state, OPEN + 1))
        bottom = _place_naked(load(state, word + 2) & ~taken2, load(state, OPEN + 2))
        # In a band a digit pairs rows with boxes, and in a stack it pairs columns with boxes.
        by_rows = _match((top, middle, bottom), 1, TRIADS, 1, 3, BOX << 6)
        top, middle, bottom = _match(by_rows, STRIDE, ROW, STRIDE, 1, TRIADS << 2)
        store(state, word, top)
        store(state, word + 1, middle)
        store(state, word + 2, bottom)
        top, middle, bottom = alone_in_row(top), alone_in_row(middle), alone_in_row(bottom)
        store(placed, word, top)
        store(placed, word + 1, middle)
        store(placed, word + 2, bottom)
        taken0 |= top
        taken1 |= middle
        taken2 |= bottom
    return tally(state, placed)


@piece
def full_lanes(state: Words) -> int:
    """The lanes with no open cell.

    A whole sweep that such a lane survives has struck out nothing, so its grid is legal.
    """
    lanes: int = zero_lanes(load(state, OPEN) | load(state, OPEN + 1) | load(state, OPEN + 2))
    return lanes
