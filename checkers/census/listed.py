"""Canonical forms under a group that is small enough to list: the greatest key of any image."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..compiling import kernel
from .bits import ZERO
from .keys import decode, list_legal
from .symmetry import Permutations
from .tables import Counts, Keys, MoveTables


@kernel
def _expand(
    digits: int, weights: Keys, masks: Keys, keys: Keys, every_move: bool
) -> tuple[Keys, Counts, Counts]:
    moves, symmetries = weights.shape
    children = np.empty(len(keys) * moves, np.uint64)
    options, fixing = np.empty(len(keys), np.int64), np.empty(len(keys), np.int64)
    placed, legal = np.empty(moves, np.int64), np.empty(moves, np.int64)
    images = np.empty(symmetries, np.uint64)
    found = 0
    for parent in range(len(keys)):
        key = keys[parent]
        size = decode(key, digits, placed)
        for symmetry in range(symmetries):
            images[symmetry] = ZERO
        for at in range(size):
            move = placed[at]
            for symmetry in range(symmetries):
                images[symmetry] += weights[move, symmetry]
        fixed = 0
        for symmetry in range(symmetries):
            fixed += images[symmetry] == key
        fixing[parent], options[parent] = fixed, list_legal(masks, placed, size, legal)
        for at in range(options[parent]):
            move = legal[at]
            # A greatest image stays greatest without its lowest move, so that move comes last.
            if not every_move and size and move > placed[0]:
                break
            greatest = ZERO
            for symmetry in range(symmetries):
                greatest = max(greatest, images[symmetry] + weights[move, symmetry])
            if every_move or greatest == key + weights[move, 0]:
                children[found] = greatest
                found += 1
    return children[:found], options, fixing


@dataclass(frozen=True, eq=False)
class Listed:
    """The classifier for any rules. `weights[move, symmetry]` is the key of the move's image."""

    digits: int
    weights: Keys
    masks: Keys

    @staticmethod
    def of(tables: MoveTables, group: Permutations) -> Listed:
        """The group must start with the identity."""
        digits = tables.shape[2]
        places = (divmod(move, digits) for move in range(len(tables.moves)))
        keys = np.array([(digit + 1) * (digits + 1) ** cell for cell, digit in places], np.uint64)
        return Listed(digits, np.ascontiguousarray(keys[group.T]), tables.masks())

    @property
    def symmetries(self) -> int:
        return int(self.weights.shape[1])

    @property
    def batch(self) -> int:
        return 2**22 // (self.symmetries + 128)

    def classify(self, positions: Counts) -> Keys:
        greatest = [self.weights[moves].sum(axis=0).max() for moves in positions]
        return np.array(greatest, np.uint64)

    def expand(self, keys: Keys, every_move: bool) -> tuple[Keys, Counts, Counts]:
        return _expand(self.digits, self.weights, self.masks, keys, every_move)
