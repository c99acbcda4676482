"""A numba type for one 32-bit word of each of several puzzles, side by side.

It is LLVM's generic vector, which compiles to whatever SIMD the CPU has. The operators
& | ^ + - << >> ~ act lane by lane, and an integer operand stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from .compiling import primitive

# Wider than any register, so that the CPU has independent instructions to overlap.
WIDTH = 32
ALL_LANES = (1 << WIDTH) - 1
ALIGNMENT = 64

Lanes: TypeAlias = Any
Words: TypeAlias = NDArray[np.uint32]

_WORD = ir.IntType(32)
_VECTOR = ir.VectorType(_WORD, WIDTH)
_INSTRUCTIONS = {
    "and_": (operator.and_, operator.iand),
    "or_": (operator.or_, operator.ior),
    "xor": (operator.xor, operator.ixor),
    "add": (operator.add, operator.iadd),
    "sub": (operator.sub, operator.isub),
    "shl": (operator.lshift,),
    "lshr": (operator.rshift,),
}


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def vectors(count: int) -> Words:
    """Zeroed room for `load` and `store`, placed so that no vector straddles a cache line."""
    room = np.zeros(count * WIDTH + ALIGNMENT, np.uint32)
    start = -room.ctypes.data % ALIGNMENT // room.itemsize
    return room[start : start + count * WIDTH].reshape(count, WIDTH)


def _as_vector(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _LANES:
        return value
    word = context.cast(builder, value, kind, types.uint32)
    first = builder.insert_element(_VECTOR(None), word, _WORD(0))
    return builder.shuffle_vector(first, first, _VECTOR(None))


def _define_binary(function: Callable[..., Any], instruction: str) -> None:
    def result_type(a: Any, b: Any) -> Any:
        known = all(isinstance(kind, _LanesType | types.Integer) for kind in (a, b))
        return _LANES if known and _LANES in (a, b) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(args, signature.args, strict=True)
        return getattr(builder, instruction)(*(_as_vector(context, builder, *p) for p in pairs))

    type_callable(function)(lambda context: result_type)
    for operands in ((_LANES, _LANES), (_LANES, types.Integer), (types.Integer, _LANES)):
        lower_builtin(function, *operands)(emit)


for _instruction, _functions in _INSTRUCTIONS.items():
    for _function in _functions:
        _define_binary(_function, _instruction)

type_callable(operator.invert)(lambda context: lambda a: _LANES if a == _LANES else None)
lower_builtin(operator.invert, _LANES)(
    lambda context, builder, signature, args: builder.xor(args[0], _VECTOR([-1] * WIDTH))
)


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [args[1]])


@primitive
def load(typing: Any, array: Any, index: Any) -> Any:
    """Row `index` of an array from `vectors`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), align=4)

    return _LANES(array, types.intp), emit


@primitive
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(array, types.intp, _LANES), emit


@primitive
def everywhere(typing: Any, word: Any) -> Any:
    """The same word in every lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _as_vector(context, builder, args[0], types.int64)

    return _LANES(types.int64), emit


@primitive
def least(typing: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.icmp_unsigned("<", *args), *args)

    return _LANES(_LANES, _LANES), emit


@primitive
def zero_lanes(typing: Any, value: Any) -> Any:
    """The set of lanes that hold 0, as the bits of an integer."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = builder.icmp_unsigned("==", args[0], _VECTOR(None))
        return builder.zext(builder.bitcast(flags, ir.IntType(WIDTH)), ir.IntType(64))

    return types.int64(_LANES), emit


@primitive
def first_bit(typing: Any, bits: Any) -> Any:
    """The place of the lowest set bit of a non-zero integer."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return types.int64(types.int64), emit
