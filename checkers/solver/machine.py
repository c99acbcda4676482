"""What the kernels need of the processor: raw memory, and 64 colours side by side.

Memory is a pointer to 64-bit words, and a place in it is an offset. A colour has 16 bits, so
four of them fit in a word.
"""

from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.registry import cpu_target

from ..compiling import INT, piece
from ..instructions import Vector, instruction, spread

Memory: TypeAlias = Any
Colours: TypeAlias = Any

# The words that one vector of colours takes, and the words that `column` reads.
BLOCK = 16

MEMORY, _COLOURS = types.CPointer(types.int64), Vector(16, 64)
_WORD, _COLOUR, _VECTOR = ir.IntType(64), ir.IntType(16), _COLOURS.layout


def place(builder: Any, memory: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(memory, [at]), kind.as_pointer())


@instruction(MEMORY(INT))
def memory_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, _WORD.as_pointer())


@instruction(INT(MEMORY, INT))
def read_shared(builder: Any, memory: Any, at: Any) -> Any:
    """A word that other threads may be writing."""
    return builder.load_atomic(builder.gep(memory, [at]), "monotonic", 8)


@instruction(types.void(MEMORY, INT, INT))
def write_shared(builder: Any, memory: Any, at: Any, word: Any) -> None:
    builder.store_atomic(word, builder.gep(memory, [at]), "monotonic", 8)


def called(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call to one of LLVM's intrinsics."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


@instruction(types.void(MEMORY, INT))
def prefetch(builder: Any, memory: Any, at: Any) -> None:
    reading, keeping, data = map(ir.IntType(32), (0, 3, 1))
    address = place(builder, memory, at, ir.IntType(8))
    called(builder, "llvm.prefetch.p0", ir.VoidType(), address, reading, keeping, data)


@instruction(INT(INT, INT))
def _extracted_at_once(builder: Any, word: Any, mask: Any) -> Any:
    return called(builder, "llvm.x86.bmi.pext.64", _WORD, word, mask)


@piece
def _extracted_bit_by_bit(word: int, mask: int) -> int:
    bits = at = 0
    while mask:
        bits |= (word & mask & -mask != 0) << at
        mask, at = mask & mask - 1, at + 1
    return bits


# The bits of a word that a mask selects, moved together.
_FEATURES = cpu_target.target_context.codegen().magic_tuple()[2]
extracted = _extracted_at_once if "+bmi2" in _FEATURES else _extracted_bit_by_bit


@instruction(INT(INT, INT))
def high_product(builder: Any, a: Any, b: Any) -> Any:
    """The upper word of the unsigned product."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide(64)), _WORD)


@instruction(INT(MEMORY, INT, INT))
def column(builder: Any, memory: Any, at: Any, bit: Any) -> Any:
    """Which of the BLOCK words from `at` have this bit."""
    kind = ir.VectorType(_WORD, BLOCK)
    words = builder.load(place(builder, memory, at, kind), align=8)
    masked = builder.and_(words, spread(builder, builder.shl(_WORD(1), bit), kind))
    flags = builder.icmp_unsigned("!=", masked, kind(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(BLOCK)), _WORD)


@instruction(INT(MEMORY, INT, INT))
def colour(builder: Any, memory: Any, at: Any, index: Any) -> Any:
    address = builder.gep(place(builder, memory, at, _COLOUR), [index])
    return builder.zext(builder.load(address), _WORD)


@instruction(types.void(MEMORY, INT, INT, INT))
def set_colour(builder: Any, memory: Any, at: Any, index: Any, value: Any) -> None:
    address = builder.gep(place(builder, memory, at, _COLOUR), [index])
    builder.store(builder.trunc(value, _COLOUR), address)


@instruction(_COLOURS(MEMORY, INT))
def load(builder: Any, memory: Any, at: Any) -> Any:
    return builder.load(place(builder, memory, at, _VECTOR), align=8)


@instruction(types.void(MEMORY, INT, _COLOURS))
def store(builder: Any, memory: Any, at: Any, colours: Any) -> None:
    builder.store(colours, place(builder, memory, at, _VECTOR), align=8)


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


@instruction(INT(_COLOURS))
def least(builder: Any, colours: Any) -> Any:
    return builder.zext(called(builder, "llvm.vector.reduce.umin.v64i16", _COLOUR, colours), _WORD)
