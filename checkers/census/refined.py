"""The classes of a game whose rules keep every permutation of lines and of roles."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..compiling import helper, kernel
from .bits import ONE, ZERO
from .canonical import DEGREE, WORK_SHAPE, canonical, empty_line_orders, prepare
from .keys import decode, list_legal
from .reach import LONGEST_SIDE
from .symmetry import candidate_count, role_swaps
from .tables import Bytes, Counts, Keys, MoveTables, Shape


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
    triples, work = np.empty((moves + 1, 3), np.uint8), np.zeros(WORK_SHAPE, np.uint64)
    prepare(shape, work)
    found = 0
    for parent in range(len(keys)):
        size = decode(keys[parent], shape[2], placed)
        for point in range(WORK_SHAPE[1]):
            work[DEGREE, point] = ZERO
        for at in range(size):
            _put(points, placed[at], triples, at, work)
        if every_move:
            fixing[parent] = canonical(shape, roles, triples, size, work)[1]
            fixing[parent] *= empty_line_orders(shape, work)
        options[parent] = list_legal(masks, placed, size, legal)
        for at in range(options[parent]):
            _put(points, legal[at], triples, size, work)
            if every_move or _most_crowded(triples, size, work):
                children[found] = canonical(shape, roles, triples, size + 1, work)[0]
                found += 1
            for axis in range(3):
                work[DEGREE, triples[size, axis]] -= ONE
    return children[:found], options, fixing


@kernel
def _classify(shape: Shape, roles: Counts, points: Bytes, positions: Counts) -> Keys:
    count, size = positions.shape
    keys = np.empty(count, np.uint64)
    triples, work = np.empty((size, 3), np.uint8), np.zeros(WORK_SHAPE, np.uint64)
    prepare(shape, work)
    for position in range(count):
        for point in range(WORK_SHAPE[1]):
            work[DEGREE, point] = ZERO
        for at in range(size):
            _put(points, positions[position, at], triples, at, work)
        keys[position] = canonical(shape, roles, triples, size, work)[0]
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
