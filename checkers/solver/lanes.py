"""A numba type for 16 bits of each of several sets, side by side."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import types

from ..compiling import INT
from ..instructions import Vector, instruction, lanewise, spread
from .machine import MEMORY, called, place

Lanes: TypeAlias = Any

WIDTH = 16
LANE_WORDS = WIDTH // 4

_LANES = Vector(16, WIDTH)
_VECTOR = _LANES.layout
lanewise(_LANES)


@instruction(_LANES(MEMORY, INT))
def lanes_at(builder: Any, memory: Any, at: Any) -> Any:
    return builder.load(place(builder, memory, at, _VECTOR), align=8)


@instruction(types.void(MEMORY, INT, _LANES))
def put(builder: Any, memory: Any, at: Any, lanes: Any) -> None:
    builder.store(lanes, place(builder, memory, at, _VECTOR), align=8)


@instruction(_LANES(INT))
def everywhere(builder: Any, value: Any) -> Any:
    return spread(builder, value, _VECTOR)


@instruction(_LANES(_LANES, _LANES))
def same(builder: Any, a: Any, b: Any) -> Any:
    """-1 where they are equal, and 0 elsewhere."""
    return builder.sext(builder.icmp_signed("==", a, b), _VECTOR)


@instruction(_LANES(_LANES, _LANES))
def exceeds(builder: Any, a: Any, b: Any) -> Any:
    """Likewise, as signed numbers."""
    return builder.sext(builder.icmp_signed(">", a, b), _VECTOR)


@instruction(INT(_LANES))
def least_lane(builder: Any, lanes: Any) -> Any:
    found = called(builder, f"llvm.vector.reduce.umin.v{WIDTH}i16", _VECTOR.element, lanes)
    return builder.zext(found, ir.IntType(64))
