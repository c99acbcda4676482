"""A position as one exact number: its cells are the places of a numeral in base digits + 1."""

import numpy as np

from ..compiling import helper
from .bits import ONE, lowest_bit
from .tables import Counts, Keys


@helper
def decode(key: np.uint64, digits: int, placed: Counts) -> int:
    """Write the key's moves into `placed`, lowest first, and count them."""
    base = np.uint64(digits + 1)
    count = cell = 0
    while key:
        digit = np.int64(key % base)
        key //= base
        if digit:
            placed[count] = cell * digits + digit - 1
            count += 1
        cell += 1
    return count


@helper
def list_legal(masks: Keys, placed: Counts, size: int, legal: Counts) -> int:
    """Write the legal moves into `legal`, lowest first, and count them."""
    count = 0
    for word in range(masks.shape[1]):
        bits = masks[-1, word]
        for at in range(size):
            bits &= masks[placed[at], word]
        while bits:
            legal[count] = 64 * word + lowest_bit(bits)
            bits &= bits - ONE
            count += 1
    return count
