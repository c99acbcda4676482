"""A class's value from those of its options. One byte holds the nimber and the misère outcome."""

import numpy as np

from ..bits import lowest_bit
from ..compiling import ONE, ZERO, helper, kernel, mix
from .results import Inconsistent
from .tables import Bytes, Counts, Keys

NIMBER = 0x3F
MISERE_LOSS = 0x40
VACANT = 0xFF


@helper
def _slot(key: np.uint64, slots: int) -> np.uint64:
    return ((mix(key) >> np.uint64(32)) * np.uint64(slots)) >> np.uint64(32)


@kernel
def _insert(keys: Keys, values: Bytes, slot_keys: Keys, slot_values: Bytes, slots: int) -> None:
    for at in range(len(keys)):
        slot = _slot(keys[at], slots)
        while slot_values[slot] != VACANT:
            slot = (slot + ONE) % np.uint64(slots)
        slot_keys[slot], slot_values[slot] = keys[at], values[at]


@kernel
def _evaluate(slot_keys: Keys, slot_values: Bytes, children: Keys, options: Counts) -> Bytes:
    slots = len(slot_keys)
    values = np.empty(len(options), np.uint8)
    child = 0
    for parent in range(len(options)):
        nimbers, outcomes = ZERO, 0
        for _ in range(options[parent]):
            slot = _slot(children[child], slots)
            while slot_keys[slot] != children[child]:
                if slot_values[slot] == VACANT:
                    raise Inconsistent("a class that a move leads to was never listed")
                slot = (slot + ONE) % np.uint64(slots)
            nimbers |= ONE << np.uint64(slot_values[slot] & NIMBER)
            outcomes |= slot_values[slot]
            child += 1
        # Under misère play, a player with no move has won.
        lost = options[parent] > 0 and not outcomes & MISERE_LOSS
        values[parent] = lowest_bit(~nimbers) | (MISERE_LOSS if lost else 0)
    return values


class Successors:
    """The values of one layer in a hash table, from which the layer before it gets its own."""

    def __init__(self, keys: Keys, values: Bytes) -> None:
        slots = 2 * len(keys) + 1
        # No option has the key 0, which is the empty board's.
        self._keys = np.zeros(slots, np.uint64)
        self._values = np.full(slots, VACANT, np.uint8)
        _insert(keys, values, self._keys, self._values, slots)

    def evaluate(self, children: Keys, options: Counts) -> Bytes:
        return _evaluate(self._keys, self._values, children, options)
