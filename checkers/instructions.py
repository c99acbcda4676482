"""Teaching numba what it lacks: vectors, and functions that are written in LLVM's own terms.

The vectors are LLVM's generic ones, which compile to whatever SIMD the CPU has.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba.core import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

_INDEX = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, bits: int, count: int) -> None:
        super().__init__(f"Vector{bits}x{count}")
        self.layout = ir.VectorType(ir.IntType(bits), count)


register_model(Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.layout))


def instruction(signature: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Turns a function that emits LLVM code into one that kernels call, without the builder."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def typer(typing: Any, *_: Any) -> Any:
            return signature, lambda context, builder, _, args: emit(builder, *args)

        # numba reads the parameters off the typer, and the first stands in for the builder.
        typer.__signature__ = inspect.signature(emit)  # type: ignore[attr-defined]
        return cast(Callable[..., Any], intrinsic(typer))

    return define


def spread(builder: Any, word: Any, layout: Any) -> Any:
    """Emit a vector that has the word's low bits in every place."""
    first = builder.insert_element(layout(None), builder.trunc(word, layout.element), _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, layout.count)(None))


def lanewise(kind: Vector) -> None:
    """Let & | ^ + - * << >> ~ act lane by lane. An integer stands for itself in every lane."""

    def define(function: Callable[..., Any], name: str) -> None:
        def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            pairs = zip(args, signature.args, strict=True)
            operands = (x if it == kind else spread(builder, x, kind.layout) for x, it in pairs)
            return getattr(builder, name)(*operands)

        type_callable(function)(lambda context: lambda a, b: kind if kind in (a, b) else None)
        for operands in ((kind, kind), (kind, types.Integer), (types.Integer, kind)):
            lower_builtin(function, *operands)(emit)

    for name in ("and_", "or_", "xor", "add", "sub", "mul"):
        define(getattr(operator, name), name)
        define(getattr(operator, "i" + name.rstrip("_")), name)
    define(operator.lshift, "shl")
    define(operator.rshift, "lshr")
    type_callable(operator.invert)(lambda context: lambda a: kind if a == kind else None)
    lower_builtin(operator.invert, kind)(lambda context, builder, _, args: builder.not_(args[0]))


def aligned_zeros(words: int) -> NDArray[np.int64]:
    """They start on a cache line. The system supplies a page only once it is touched."""
    room = np.zeros(words + 8, np.int64)
    start = -room.ctypes.data % 64 // 8
    return room[start : start + words]
