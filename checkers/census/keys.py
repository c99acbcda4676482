"""A position as one exact number: its cells are the places of a numeral in base digits + 1."""

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from .tables import Counts, Keys

ZERO, ONE = np.uint64(0), np.uint64(1)

kernel = njit(cache=True, nogil=True, error_model="numpy")
# For functions that only kernels call. They allocate nothing, so they need count no references.
helper = njit(error_model="numpy", _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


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
            legal[count] = 64 * word + np.int64(trailing_zeros(bits))
            bits &= bits - ONE
            count += 1
    return count


@helper
def mix(value: np.uint64) -> np.uint64:
    """Scramble a number. It only ever steers a search, so a collision costs time alone."""
    value = (value + np.uint64(0x632BE59BD9B4E019)) * np.uint64(0x9E3779B97F4A7C15)
    value ^= value >> np.uint64(32)
    return value * np.uint64(0xD6E8FEB86659FD93)
