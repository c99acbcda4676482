"""Bit tricks that the census and the endgame search share."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ..compiling import helper

ZERO, ONE = np.uint64(0), np.uint64(1)


@helper
def lowest_bit(bits: np.uint64) -> int:
    return np.int64(trailing_zeros(bits)).item()  # type: ignore[call-arg]


@helper
def mix(value: np.uint64) -> np.uint64:
    """Scramble a number. It only ever steers a search, so a collision costs time alone."""
    value = (value + np.uint64(0x632BE59BD9B4E019)) * np.uint64(0x9E3779B97F4A7C15)
    value ^= value >> np.uint64(32)
    return value * np.uint64(0xD6E8FEB86659FD93)
