"""What the two canonical forms share: from a key to its moves, and to those left legal."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..bits import bit_count, lowest_bit
from ..compiling import ONE, kernel
from .tables import Counts, Keys

# For each position: its key, and the symmetries that fix it. Then the keys of all their children.
Forms = tuple[Keys, Counts, Keys]
# The children's keys. Then for each parent: how many it has, and the symmetries that fix it.
Expansion = tuple[Keys, Counts, Counts]


@dataclass(frozen=True, eq=False)
class Classifier(ABC):
    """`symmetries` is the order of the group, and `batch` keys make a short call to `expand`."""

    move_keys: Keys
    masks: Keys
    symmetries: int
    batch: int

    @abstractmethod
    def forms(self, placed: Counts, options: Counts, legal: Counts, every_move: bool) -> Forms:
        """Each row of `placed` is a position, and has the next `options` moves of `legal`."""

    def unpack(self, keys: Keys) -> tuple[Counts, Counts, Counts]:
        """Keys of one size as `forms` takes them. Placed moves descend, and legal ones ascend."""
        return _unpack(self.move_keys, self.masks, keys)

    def classify(self, positions: Counts) -> Keys:
        """The key of each row of move numbers. Keys are equal exactly within a class."""
        none = np.zeros(len(positions), np.int64)
        return self.forms(positions, none, none, True)[0]

    def expand(self, keys: Keys, every_move: bool) -> Expansion:
        """Without `every_move`, only the children: just enough for a layer to reach the next."""
        placed, options, legal = self.unpack(keys)
        _, fixing, children = self.forms(placed, options, legal, every_move)
        return children, options, fixing


@kernel
def _unpack(move_keys: Keys, masks: Keys, keys: Keys) -> tuple[Counts, Counts, Counts]:
    placed = np.empty(len(keys) * len(move_keys) + 1, np.int64)
    legal = np.empty_like(placed)
    options, end, found = np.zeros(len(keys), np.int64), 0, 0
    for parent, key in enumerate(keys):
        start = end
        for move in range(len(move_keys) - 1, -1, -1):
            held, placed[end] = key >= move_keys[move], move
            key -= move_keys[move] * np.uint64(held)
            end += held
        for word in range(masks.shape[1]):
            bits = masks[-1, word]
            for move in placed[start:end]:
                bits &= masks[move, word]
            options[parent] += bit_count(bits)
            while bits:
                legal[found] = 64 * word + lowest_bit(bits)
                bits &= bits - ONE
                found += 1
    return placed[:end].reshape(len(keys), end - start), options, legal[:found]
