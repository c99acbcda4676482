"""A numba type for one 32-bit word of each of several puzzles, side by side."""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.datamodel.registry import default_manager
from numpy.typing import NDArray

from ..instructions import Vector, aligned_zeros, instruction, lanewise, spread

# Wider than any register, so that the CPU has independent instructions to overlap.
WIDTH = 32
ALL_LANES = (1 << WIDTH) - 1

Lanes: TypeAlias = Any
Words: TypeAlias = NDArray[np.uint32]

_LANES, _WORDS = Vector(32, WIDTH), types.uint32[:, ::1]
_VECTOR = _LANES.layout
lanewise(_LANES)


def vectors(count: int) -> Words:
    """Zeroed room for `load` and `store`."""
    return aligned_zeros(count * WIDTH // 2).view(np.uint32).reshape(count, WIDTH)


def _row(builder: Any, array: Any, index: Any) -> Any:
    data = builder.extract_value(array, default_manager[_WORDS].get_field_position("data"))
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


@instruction(_LANES(_WORDS, types.int64))
def load(builder: Any, array: Any, index: Any) -> Any:
    return builder.load(_row(builder, array, index), align=4)


@instruction(types.void(_WORDS, types.int64, _LANES))
def store(builder: Any, array: Any, index: Any, value: Any) -> None:
    builder.store(value, _row(builder, array, index), align=4)


@instruction(_LANES(types.int64))
def everywhere(builder: Any, word: Any) -> Any:
    return spread(builder, word, _VECTOR)


@instruction(_LANES(_LANES, _LANES))
def least(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_unsigned("<", a, b), a, b)


@instruction(types.int64(_LANES))
def zero_lanes(builder: Any, value: Any) -> Any:
    """The set of lanes that hold 0, as the bits of an integer."""
    flags = builder.icmp_unsigned("==", value, _VECTOR(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))
