"""Sets of small numbers, held as the bits of an integer.

Importing this loads neither numpy nor numba. Kernels may call `lowest_bit` and `bit_count` on one
word, where each becomes a single instruction.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, SupportsInt

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def lowest_bit(bits: SupportsInt) -> int:
    """The least member of a set that is not empty."""
    return (int(bits) & -int(bits)).bit_length() - 1


def bit_count(bits: SupportsInt) -> int:
    return int(bits).bit_count()


def members(bits: int) -> Iterator[int]:
    while bits:
        low = bits & -bits
        yield low.bit_length() - 1
        bits ^= low


def union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)


def set_of(numbers: Iterable[int]) -> int:
    return union(1 << number for number in numbers)


def set_masks(numbers: NDArray[np.integer]) -> NDArray[np.int64]:
    """`set_of` each row of numbers below 64."""
    import numpy as np

    masks: NDArray[np.int64] = np.bitwise_or.reduce(np.int64(1) << numbers, axis=-1)
    return masks


def as_words(sets: Iterable[int], size: int) -> NDArray[np.uint64]:
    """For kernels: a row of 64-bit words, at least one, for each set of numbers below `size`."""
    import numpy as np

    words = max(1, -(-size // 64))
    packed = b"".join(bits.to_bytes(8 * words, "little") for bits in sets)
    return np.frombuffer(packed, "<u8").astype(np.uint64).reshape(-1, words)


def as_flags(sets: Iterable[int], size: int) -> NDArray[np.bool_]:
    """A row of `size` flags for each set."""
    import numpy as np

    packed = as_words(sets, size).astype("<u8").view(np.uint8)
    return np.unpackbits(packed, axis=1, count=size, bitorder="little").view(np.bool_)


def from_flags(rows: NDArray[np.bool_]) -> list[int]:
    import numpy as np

    packed = np.packbits(rows, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]
