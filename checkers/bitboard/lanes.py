"""A numba type for one 32-bit word of each of several puzzles, side by side.

The operators & | ^ + - << >> ~ act lane by lane, and an integer stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.core.datamodel.registry import default_manager
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from ..instructions import Vector, aligned_zeros, instruction, spread

# Wider than any register, so that the CPU has independent instructions to overlap.
WIDTH = 32
ALL_LANES = (1 << WIDTH) - 1

Lanes: TypeAlias = Any
Words: TypeAlias = NDArray[np.uint32]

_LANES, _WORDS = Vector(32, WIDTH), types.uint32[:, ::1]
_VECTOR = _LANES.layout


def vectors(count: int) -> Words:
    """Zeroed room for `load` and `store`."""
    return aligned_zeros(count * WIDTH // 2).view(np.uint32).reshape(count, WIDTH)


def _define(function: Callable[..., Any], name: str) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        operands = (x if kind == _LANES else spread(builder, x, _VECTOR) for x, kind in pairs)
        return getattr(builder, name)(*operands)

    type_callable(function)(lambda context: lambda a, b: _LANES if _LANES in (a, b) else None)
    for operands in ((_LANES, _LANES), (_LANES, types.Integer), (types.Integer, _LANES)):
        lower_builtin(function, *operands)(emit)


for _name in ("and_", "or_", "xor", "add", "sub"):
    _define(getattr(operator, _name), _name)
_define(operator.ior, "or_")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
type_callable(operator.invert)(lambda context: lambda a: _LANES if a == _LANES else None)
lower_builtin(operator.invert, _LANES)(lambda context, builder, _, args: builder.not_(args[0]))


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
