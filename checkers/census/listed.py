"""Canonical forms under a group that is small enough to list: the greatest key of any image."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..compiling import ZERO, kernel
from ..symmetry import Permutations
from .classifier import Classifier, Forms
from .reach import CLASS_COST
from .tables import Counts, Keys, MoveTables


@dataclass(frozen=True, eq=False)
class Listed(Classifier):
    """The classifier for any rules. `weights[move, symmetry]` is the key of the move's image."""

    weights: Keys

    @staticmethod
    def of(tables: MoveTables, group: Permutations) -> Listed:
        """The group must start with the identity."""
        keys = tables.move_keys()
        batch = 2**22 // (len(group) + max(CLASS_COST, len(keys)))
        return Listed(keys, tables.masks(), len(group), batch, np.ascontiguousarray(keys[group.T]))

    def forms(self, placed: Counts, options: Counts, legal: Counts, every_move: bool) -> Forms:
        return _forms(self.weights, placed, options, legal, every_move)


@kernel
def _forms(weights: Keys, placed: Counts, options: Counts, legal: Counts, every: bool) -> Forms:
    keys, fixing = np.empty(len(placed), np.uint64), np.empty(len(placed), np.int64)
    children, images = np.empty(len(legal), np.uint64), np.empty(weights.shape[1], np.uint64)
    found = end = 0
    for parent in range(len(placed)):
        images[:] = key = ZERO
        for move in placed[parent]:
            for symmetry in range(len(images)):
                images[symmetry] += weights[move, symmetry]
        fixed = 0
        for symmetry in range(len(images)):
            key, fixed = max(key, images[symmetry]), fixed + (images[symmetry] == images[0])
        keys[parent], fixing[parent], end = key, fixed, end + options[parent]
        for move in legal[end - options[parent] : end]:
            # A greatest image stays greatest without its lowest move, so that move comes last.
            if not every and key and move > placed[parent, -1]:
                break
            greatest = ZERO
            for symmetry in range(len(images)):
                greatest = max(greatest, images[symmetry] + weights[move, symmetry])
            children[found] = greatest
            found += every or greatest == key + weights[move, 0]
    return keys, fixing, children[:found]
