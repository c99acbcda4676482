"""The canonical form under every permutation of rows, columns and digits, and of their roles.

Each row, column and digit is a point, coloured by what surrounds it. Sorting by colour orders
the roles, the rows and the columns. Where colours tie, each tied point is put first in turn
and the colours are refined again. The key is the least over all the orders so reached, with
digits renamed in order of appearance.

The key spells out a member of the class, and a symmetry carries the whole search along. So
keys are equal exactly within a class, and the orders that give the least key count the
symmetries that fix the position. Colours that collide by chance only add orders to try.
"""

import numpy as np
from numba import njit

from ..compiling import ONE, ZERO, helper, mix, piece
from .reach import LONGEST_SIDE
from .tables import Bytes, Counts, Keys, Shape

# Line i of an axis is the point axis * LONGEST_SIDE + i. `work` has a column for each point, and
# these rows. From LEVELS on, each level of the search has a row of colours and one of ranks.
DEGREE, SEEN, ROLE, WEIGHT, POWER, STRIDE, LEVELS = range(7)
NO_TIE = np.uint64(LONGEST_SIDE)
# A colour's top byte is the point's rank so far, so refining never undoes an order.
TOP, HASH = np.uint64(56), np.uint64(2**56 - 1)

# A key, and how many orders of the lines give it.
Least = tuple[np.uint64, int]


def workspace(shape: Shape) -> Keys:
    """With the place values of columns and of rows filled in."""
    rows, cols, digits = shape
    work = np.zeros((LEVELS + 2 * (2 * LONGEST_SIDE + 1), 3 * LONGEST_SIDE), np.uint64)
    work[POWER, :cols] = [(digits + 1) ** rank for rank in range(cols)]
    work[STRIDE, :rows] = [(digits + 1) ** (rank * cols) for rank in range(rows)]
    return work


@njit(inline="always")
def _points(shape: Shape, axis: int) -> range:
    start = np.uint64(axis * LONGEST_SIDE)
    return range(start, start + np.uint64(shape[axis]))


@helper
def _refine(shape: Shape, triples: Bytes, work: Keys, colours: Keys) -> None:
    for _ in range(2):
        for at in range(len(triples)):
            x, y, z = triples[at, 0], triples[at, 1], triples[at, 2]
            seen = mix(colours[x] + colours[y] + colours[z])
            for point in (x, y, z):
                work[SEEN, point] += seen
        for axis in range(3):
            for point in _points(shape, axis):
                colours[point] ^= work[SEEN, point] >> np.uint64(8)
                work[SEEN, point] = ZERO


@piece
def _rank(shape: Shape, axis: int, work: Keys, colours: Keys, ranks: Keys) -> np.uint64:
    """Rank the axis's points by colour. Returns the least rank that two filled lines share."""
    tie = NO_TIE
    for point in _points(shape, axis):
        rank, alike = ZERO, 0
        for other in _points(shape, axis):
            rank += np.uint64(colours[other] < colours[point])
            alike += colours[other] == colours[point]
        ranks[point] = rank
        if (alike > 1) & (work[DEGREE, point] > ZERO):
            tie = min(tie, rank)
    return tie


@piece
def _key(shape: Shape, axes: Shape, triples: Bytes, work: Keys, ranks: Keys) -> np.uint64:
    rows, cols, digits = axes
    for digit in _points(shape, digits):
        work[WEIGHT, digit] = ZERO
    for at in range(len(triples)):
        row, col = ranks[triples[at, rows]], ranks[triples[at, cols]]
        work[WEIGHT, triples[at, digits]] += work[STRIDE, row] * work[POWER, col]
    key = ZERO
    for digit in _points(shape, digits):
        # The top cell gets the name 1, which is what fits 25 cells into 64 bits.
        name = ONE
        for other in _points(shape, digits):
            name += np.uint64(work[WEIGHT, other] > work[WEIGHT, digit])
        key += name * work[WEIGHT, digit]
    return key


@piece
def _lesser(a: Least, b: Least) -> Least:
    return min(a[0], b[0]), a[1] * int(a[0] <= b[0]) + b[1] * int(b[0] <= a[0])


@helper
def _least_key(shape: Shape, axes: Shape, triples: Bytes, work: Keys, levels: Keys) -> Least:
    """With the roles in this order."""
    colours, ranks = levels[0], levels[1]
    row_tie = _rank(shape, axes[0], work, colours, ranks)
    col_tie = _rank(shape, axes[1], work, colours, ranks)
    if min(row_tie, col_tie) == NO_TIE:
        return _key(shape, axes, triples, work, ranks), 1
    tied_axis, tie = (axes[0], row_tie) if row_tie < NO_TIE else (axes[1], col_tie)
    least = ~ZERO, 0
    for first in _points(shape, tied_axis):
        if ranks[first] == tie:
            for axis in axes:
                for point in _points(shape, axis):
                    rank = ZERO if axis == axes[2] else ranks[point]
                    rank += np.uint64((axis == tied_axis) & (rank == tie) & (point != first))
                    levels[2, point] = rank << TOP | colours[point] & HASH
            _refine(shape, triples, work, levels[2])
            least = _lesser(least, _least_key(shape, axes, triples, work, levels[2:]))
    return least


@helper
def canonical(shape: Shape, roles: Counts, triples: Bytes, work: Keys) -> Least:
    """The key, and the symmetries that fix the position, those of empty lines aside.

    `triples` holds each move's three points, and the DEGREE row counts each point's moves.
    """
    colours = work[LEVELS]
    for axis in range(3):
        role = ZERO
        for point in _points(shape, axis):
            colours[point] = mix(work[DEGREE, point])
            role += colours[point]
        for point in _points(shape, axis):
            # Empty lines sort last, where their order does not matter.
            colours[point] = (colours[point] + mix(role)) & HASH if work[DEGREE, point] else ~ZERO
    _refine(shape, triples, work, colours)
    for axis in range(3):
        work[ROLE, axis] = ZERO
        for point in _points(shape, axis):
            work[ROLE, axis] += colours[point]
    first, least = (~ZERO, ~ZERO), (~ZERO, 0)
    for order in roles:
        if (work[ROLE, order[0]], work[ROLE, order[1]]) < first:
            first = work[ROLE, order[0]], work[ROLE, order[1]]
    for order in roles:
        if (work[ROLE, order[0]], work[ROLE, order[1]]) == first:
            axes = order[0], order[1], order[2]
            least = _lesser(least, _least_key(shape, axes, triples, work, work[LEVELS:]))
    return least


@helper
def empty_line_orders(shape: Shape, work: Keys) -> int:
    orders = 1
    for axis in range(3):
        empty = 0
        for point in _points(shape, axis):
            if not work[DEGREE, point]:
                empty += 1
                orders *= empty
    return orders
