"""What the kernels need of the processor: raw memory, and 64 colours side by side.

Memory is a pointer to 64-bit words, and a place in it is an offset. A colour has 16 bits.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import types

from ..compiling import INT
from ..instructions import Vector, instruction, spread

Memory: TypeAlias = Any
Colours: TypeAlias = Any

# The words that one vector of colours takes, and the words that `column` reads.
BLOCK = 16

_MEMORY, _COLOURS = types.CPointer(types.int64), Vector(16, 64)
_WORD, _COLOUR, _VECTOR = ir.IntType(64), ir.IntType(16), _COLOURS.layout


def _place(builder: Any, memory: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(memory, [at]), kind.as_pointer())


@instruction(_MEMORY(INT))
def memory_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _WORD.as_pointer())


@instruction(INT(_MEMORY, INT))
def read_shared(builder: Any, memory: Any, at: Any) -> Any:
    """A word that other threads may be writing."""
    return builder.load_atomic(builder.gep(memory, [at]), "monotonic", 8)


@instruction(types.void(_MEMORY, INT, INT))
def write_shared(builder: Any, memory: Any, at: Any, word: Any) -> None:
    builder.store_atomic(word, builder.gep(memory, [at]), "monotonic", 8)


@instruction(INT(INT, INT))
def high_product(builder: Any, a: Any, b: Any) -> Any:
    """The upper word of the unsigned product."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide(64)), _WORD)


@instruction(INT(_MEMORY, INT, INT))
def column(builder: Any, memory: Any, at: Any, bit: Any) -> Any:
    """Which of the BLOCK words from `at` have this bit."""
    kind = ir.VectorType(_WORD, BLOCK)
    words = builder.load(_place(builder, memory, at, kind), align=8)
    masked = builder.and_(words, spread(builder, builder.shl(_WORD(1), bit), kind))
    flags = builder.icmp_unsigned("!=", masked, kind(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(BLOCK)), _WORD)


@instruction(INT(_MEMORY, INT, INT))
def colour(builder: Any, memory: Any, at: Any, index: Any) -> Any:
    place = builder.gep(_place(builder, memory, at, _COLOUR), [index])
    return builder.zext(builder.load(place), _WORD)


@instruction(_COLOURS(_MEMORY, INT))
def load(builder: Any, memory: Any, at: Any) -> Any:
    return builder.load(_place(builder, memory, at, _VECTOR), align=8)


@instruction(types.void(_MEMORY, INT, _COLOURS))
def store(builder: Any, memory: Any, at: Any, colours: Any) -> None:
    builder.store(colours, _place(builder, memory, at, _VECTOR), align=8)


@instruction(_COLOURS(INT))
def all_of(builder: Any, value: Any) -> Any:
    return spread(builder, value, _VECTOR)


@instruction(_COLOURS(_COLOURS, INT, INT))
def added(builder: Any, colours: Any, where: Any, value: Any) -> Any:
    """With `value` added to the colours in the set `where`."""
    flags = builder.bitcast(where, ir.VectorType(ir.IntType(1), 64))
    return builder.select(flags, builder.add(colours, spread(builder, value, _VECTOR)), colours)


@instruction(_COLOURS(_COLOURS, _COLOURS))
def blended(builder: Any, a: Any, b: Any) -> Any:
    """A scrambled mixture of the two."""
    for factor, shift, term in ((0x2F6B, 7, b), (0x5AD3, 9, _VECTOR([0x3C6F] * 64))):
        a = builder.mul(builder.add(a, term), _VECTOR([factor] * 64))
        a = builder.xor(a, builder.lshr(a, _VECTOR([shift] * 64)))
    return a


@instruction(INT(_COLOURS, INT))
def below(builder: Any, colours: Any, value: Any) -> Any:
    """The set of colours that are less than the value."""
    return builder.bitcast(
        builder.icmp_unsigned("<", colours, spread(builder, value, _VECTOR)), _WORD
    )


@instruction(INT(_COLOURS, INT))
def equal(builder: Any, colours: Any, value: Any) -> Any:
    return builder.bitcast(
        builder.icmp_unsigned("==", colours, spread(builder, value, _VECTOR)), _WORD
    )
