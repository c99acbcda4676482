"""What the kernels of the census and of the endgame search have in common."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

F = TypeVar("F", bound=Callable[..., Any])

ZERO, ONE = np.uint64(0), np.uint64(1)


def _compiled(function: F, **options: Any) -> F:
    return cast(F, njit(error_model="numpy", **options)(function))


def kernel(function: F) -> F:
    return _compiled(function, cache=True, nogil=True)


def helper(function: F) -> F:
    """For what only kernels call. It allocates nothing, so it need count no references."""
    return _compiled(function, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True)


@helper
def lowest_bit(bits: np.uint64) -> int:
    return np.int64(trailing_zeros(bits)).item()  # type: ignore[call-arg]


@helper
def mix(value: np.uint64) -> np.uint64:
    """Scramble a number. It only ever steers a search, so a collision costs time alone."""
    value = (value + np.uint64(0x632BE59BD9B4E019)) * np.uint64(0x9E3779B97F4A7C15)
    value ^= value >> np.uint64(32)
    return value * np.uint64(0xD6E8FEB86659FD93)
