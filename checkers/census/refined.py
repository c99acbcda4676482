"""Canonical forms under every permutation of rows, columns and digits, and of their roles.

Each row, column and digit is a point, coloured by what surrounds it. The key is the least
one over all orders of roles, rows and columns that sort the colours, with digits renamed in
order of appearance. A symmetry carries colours along, so equal keys mean equal classes.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numba import njit

from .compiled import ONE, ZERO, helper, kernel, mix
from .keys import decode, list_legal
from .reach import LONGEST_SIDE
from .symmetry import candidate_count, role_swaps
from .tables import Bytes, Counts, Keys, MoveTables, Shape

# Line i of an axis is the point axis * LONGEST_SIDE + i. These are the rows of the work array.
POINTS = 3 * LONGEST_SIDE
DEGREE, COLOUR, FRESH, ROLE, ORDER, WEIGHT = range(6)


@njit(inline="always")
def _points(shape: Shape, axis: int) -> range:
    start = np.uint64(axis * LONGEST_SIDE)
    return range(start, start + np.uint64(shape[axis]))


@helper
def _colour_by_degree(shape: Shape, work: Keys) -> None:
    for axis in range(3):
        role = ZERO
        for point in _points(shape, axis):
            work[FRESH, point] = mix(work[DEGREE, point])
            role += work[FRESH, point]
        role = mix(role)
        for point in _points(shape, axis):
            work[FRESH, point] += role
            work[COLOUR, point] = work[FRESH, point]


@helper
def _refine(shape: Shape, triples: Bytes, size: int, work: Keys) -> None:
    for at in range(size):
        x, y, z = triples[at, 0], triples[at, 1], triples[at, 2]
        seen = mix(work[COLOUR, x] + work[COLOUR, y] + work[COLOUR, z])
        work[FRESH, x] += seen
        work[FRESH, y] += seen
        work[FRESH, z] += seen
    for axis in range(3):
        role = ZERO
        for point in _points(shape, axis):
            colour = work[FRESH, point]
            work[COLOUR, point] = colour
            role += colour * colour
        work[ROLE, axis] = role


@helper
def _sort_points(shape: Shape, axis: int, work: Keys) -> bool:
    """List the axis's points by colour, then number. True if two share a colour."""
    tied = False
    for point in _points(shape, axis):
        place = np.uint64(axis * LONGEST_SIDE)
        colour = work[COLOUR, point]
        twins = 0
        for other in _points(shape, axis):
            place += np.uint64(work[COLOUR, other] < colour)
            twins += (work[COLOUR, other] == colour) & (other < point)
        work[ORDER, place + np.uint64(twins)] = point
        tied |= twins > 0
    return tied


@helper
def _next_order(shape: Shape, axis: int, work: Keys) -> bool:
    """Step through the orders of equally coloured points. False on coming back to the first."""
    start = axis * LONGEST_SIDE
    stop = start + shape[axis]
    while start < stop:
        last = start
        colour = work[COLOUR, work[ORDER, start]]
        while last + 1 < stop and work[COLOUR, work[ORDER, last + 1]] == colour:
            last += 1
        low = high = last
        while low > start and work[ORDER, low - 1] > work[ORDER, low]:
            low -= 1
        advanced = low > start
        if advanced:
            pivot = work[ORDER, low - 1]
            while work[ORDER, high] < pivot:
                high -= 1
            work[ORDER, low - 1], work[ORDER, high] = work[ORDER, high], pivot
        high = last
        while low < high:
            work[ORDER, low], work[ORDER, high] = work[ORDER, high], work[ORDER, low]
            low, high = low + 1, high - 1
        if advanced:
            return True
        start = last + 1
    return False


@helper
def _key(shape: Shape, axes: Shape, triples: Bytes, size: int, work: Keys) -> np.uint64:
    """The key with rows and columns in their present order."""
    rows, cols, digits = axes
    base, weight = np.uint64(shape[2] + 1), ONE
    for place in _points(shape, cols):
        work[WEIGHT, work[ORDER, place]] = weight
        weight *= base
    base, weight = weight, ONE
    for place in _points(shape, rows):
        work[WEIGHT, work[ORDER, place]] = weight
        weight *= base
    for digit in _points(shape, digits):
        work[WEIGHT, digit] = ZERO
    for at in range(size):
        cell = work[WEIGHT, triples[at, rows]] * work[WEIGHT, triples[at, cols]]
        work[WEIGHT, triples[at, digits]] += cell
    key = ZERO
    for digit in _points(shape, digits):
        # The top cell gets the name 1, which is what fits 25 cells into 64 bits.
        name = ONE
        for other in _points(shape, digits):
            name += np.uint64(work[WEIGHT, other] > work[WEIGHT, digit])
        key += name * work[WEIGHT, digit]
    return key


@helper
def _colour_and_sort(
    shape: Shape, roles: Counts, triples: Bytes, size: int, work: Keys
) -> tuple[int, bool]:
    """The first order of roles with the least colours, and whether any choice is left."""
    _colour_by_degree(shape, work)
    for last_try in (False, True):
        for _ in range(2):
            _refine(shape, triples, size, work)
        chosen, first, second = 0, work[ROLE, 0], work[ROLE, 1]
        for at in range(1, len(roles)):
            x, y = work[ROLE, roles[at, 0]], work[ROLE, roles[at, 1]]
            if (x < first) | ((x == first) & (y < second)):
                chosen, first, second = at, x, y
        x, y, z = work[ROLE, 0], work[ROLE, 1], work[ROLE, 2]
        tied = last_try | (x == y) | (y == z) | (x == z)
        # Digits are named by appearance, so they need sorting only if they may change roles.
        for place in range(3 if last_try else 2):
            tied |= _sort_points(shape, roles[chosen, place], work)
        if not tied:
            break
    return chosen, tied


@helper
def _canonical(
    shape: Shape, roles: Counts, triples: Bytes, size: int, work: Keys
) -> tuple[np.uint64, int]:
    """The key, and how many symmetries fix the position. Degrees must be up to date."""
    chosen, tied = _colour_and_sort(shape, roles, triples, size, work)
    first, second = work[ROLE, roles[chosen, 0]], work[ROLE, roles[chosen, 1]]
    least, fixing, digits = ~ZERO, 0, 2
    for at in range(chosen, len(roles) if tied else chosen + 1):
        axes = roles[at, 0], roles[at, 1], roles[at, 2]
        if (work[ROLE, axes[0]] != first) | (work[ROLE, axes[1]] != second):
            continue
        while True:
            key = _key(shape, axes, triples, size, work)
            if key < least:
                least, fixing, digits = key, 0, axes[2]
            fixing += key == least
            if not tied or not (
                _next_order(shape, axes[0], work) or _next_order(shape, axes[1], work)
            ):
                break
    unused = 0
    for digit in _points(shape, digits):
        unused += work[DEGREE, digit] == ZERO
        fixing *= unused if work[DEGREE, digit] == ZERO else 1
    return least, fixing


@helper
def _put(points: Bytes, move: int, triples: Bytes, at: int, work: Keys) -> None:
    for axis in range(3):
        triples[at, axis] = points[move, axis]
        work[DEGREE, points[move, axis]] += ONE


@helper
def _most_crowded(triples: Bytes, last: int, work: Keys) -> bool:
    """Whether no move has busier lines than the last. Every class has a move like that."""
    bar = ZERO
    for at in range(last, -1, -1):
        crowd = ZERO
        for axis in range(3):
            degree = work[DEGREE, triples[at, axis]]
            crowd += degree * degree * degree
        if at == last:
            bar = crowd
        elif crowd > bar:
            return False
    return True


@kernel
def _expand(
    shape: Shape, roles: Counts, points: Bytes, masks: Keys, keys: Keys, every_move: bool
) -> tuple[Keys, Counts, Counts]:
    moves = len(points)
    children = np.empty(len(keys) * moves, np.uint64)
    options, fixing = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    placed, legal = np.empty(moves, np.int64), np.empty(moves, np.int64)
    triples, work = np.empty((moves + 1, 3), np.uint8), np.empty((WEIGHT + 1, POINTS), np.uint64)
    found = 0
    for parent in range(len(keys)):
        size = decode(keys[parent], shape[2], placed)
        for point in range(POINTS):
            work[DEGREE, point] = ZERO
        for at in range(size):
            _put(points, placed[at], triples, at, work)
        if every_move:
            fixing[parent] = _canonical(shape, roles, triples, size, work)[1]
        options[parent] = list_legal(masks, placed, size, legal)
        for at in range(options[parent]):
            _put(points, legal[at], triples, size, work)
            if every_move or _most_crowded(triples, size, work):
                children[found] = _canonical(shape, roles, triples, size + 1, work)[0]
                found += 1
            for axis in range(3):
                work[DEGREE, triples[size, axis]] -= ONE
    return children[:found], options, fixing


@kernel
def _classify(shape: Shape, roles: Counts, points: Bytes, positions: Counts) -> Keys:
    count, size = positions.shape
    keys = np.empty(count, np.uint64)
    triples, work = np.empty((size, 3), np.uint8), np.empty((WEIGHT + 1, POINTS), np.uint64)
    for position in range(count):
        for point in range(POINTS):
            work[DEGREE, point] = ZERO
        for at in range(size):
            _put(points, positions[position, at], triples, at, work)
        keys[position] = _canonical(shape, roles, triples, size, work)[0]
    return keys


@dataclass(frozen=True, eq=False)
class Refined:
    """The classifier for rules that keep every candidate symmetry."""

    shape: Shape
    roles: Counts
    points: Bytes
    masks: Keys
    batch: int = 8192

    @staticmethod
    def of(tables: MoveTables) -> Refined:
        lines = np.indices(tables.shape).reshape(3, -1).T + LONGEST_SIDE * np.arange(3)
        roles = np.array(role_swaps(tables.shape), np.int64)
        return Refined(tables.shape, roles, lines.astype(np.uint8, order="C"), tables.masks())

    @property
    def symmetries(self) -> int:
        return candidate_count(self.shape)

    def classify(self, positions: Counts) -> Keys:
        return _classify(self.shape, self.roles, self.points, positions)

    def expand(self, keys: Keys, every_move: bool) -> tuple[Keys, Counts, Counts]:
        return _expand(self.shape, self.roles, self.points, self.masks, keys, every_move)
