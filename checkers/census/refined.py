"""The classes of a game whose rules keep every permutation of lines and of roles."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..compiling import ONE, ZERO, kernel, piece
from ..symmetry import candidate_count, role_swaps
from .canonical import DEGREE, canonical, empty_line_orders, workspace
from .classifier import Classifier, Forms
from .reach import LONGEST_SIDE
from .tables import Bytes, Counts, Keys, MoveTables, Shape, axes_of

# The shape, the orders of the roles, each move's three points, and room to work.
Board = tuple[Shape, Counts, Bytes, Keys]

BATCH = 8192


@dataclass(frozen=True, eq=False)
class Refined(Classifier):
    shape: Shape

    @staticmethod
    def of(tables: MoveTables, shape: Shape) -> Refined:
        order = candidate_count(axes_of(shape))
        return Refined(tables.move_keys(), tables.masks(), order, BATCH, shape)

    def forms(self, placed: Counts, options: Counts, legal: Counts, every_move: bool) -> Forms:
        lines = np.indices(self.shape).reshape(3, -1).T + LONGEST_SIDE * np.arange(3)
        roles = np.array(role_swaps(axes_of(self.shape)), np.int64)
        board = self.shape, roles, lines.astype(np.uint8, order="C"), workspace(self.shape)
        return _forms(board, placed, options, legal, every_move)


@kernel
def _forms(board: Board, placed: Counts, options: Counts, legal: Counts, every: bool) -> Forms:
    shape, roles, points, work = board
    keys, fixing = np.empty(len(placed), np.uint64), np.empty(len(placed), np.int64)
    children, size = np.empty(len(legal), np.uint64), placed.shape[1]
    triples, found, end = np.empty((size + 1, 3), np.uint8), 0, 0
    for parent in range(len(placed)):
        work[DEGREE] = ZERO
        for at in range(size):
            _put(points, placed[parent, at], triples, at, work)
        if every:
            keys[parent], orders = canonical(shape, roles, triples[:size], work)
            fixing[parent] = orders * empty_line_orders(shape, work)
        end += options[parent]
        for move in legal[end - options[parent] : end]:
            _put(points, move, triples, size, work)
            if every or _most_crowded(triples, work):
                children[found] = canonical(shape, roles, triples, work)[0]
                found += 1
            for axis in range(3):
                work[DEGREE, points[move, axis]] -= ONE
    return keys, fixing, children[:found]


@piece
def _put(points: Bytes, move: int, triples: Bytes, at: int, work: Keys) -> None:
    for axis in range(3):
        triples[at, axis] = points[move, axis]
        work[DEGREE, points[move, axis]] += ONE


@piece
def _most_crowded(triples: Bytes, work: Keys) -> bool:
    """Whether no move has busier lines than the last. Every class has a move like that."""
    bar = ~ZERO
    for at in range(len(triples) - 1, -1, -1):
        crowd = ZERO
        for axis in range(3):
            degree = work[DEGREE, triples[at, axis]]
            crowd += degree * degree * degree
        if crowd > bar:
            return False
        bar = crowd if bar == ~ZERO else bar
    return True
