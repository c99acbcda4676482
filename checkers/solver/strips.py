"""Keys for the parts of a long strip, in a time that does not grow with their length.

In a strip, moves clash only if their numbers are close. A move's clashes with those before it then
fit a word, and a part is a sequence of such words. Its key is that sequence as a polynomial, at two
points modulo a prime. Away from a gap the words are the whole strip's, and are summed only once.
"""

from ..bits import bit_count, lowest_bit
from ..compiling import INT, helper, piece
from .fingerprints import REFINED_MOVES
from .labelling import FACTORS
from .layout import ALIAS, BAND, CLASHES, COST, MOVES, NAME, SIZE, TIES, VERTICES, WIDEST
from .machine import Memory, high_product
from .sets import next_move
from .table import expect

_PRIME = (1 << 61) - 1
_POINTS = FACTORS[0] % _PRIME, FACTORS[1] % _PRIME
# For each move: at both points, the polynomial of the moves before it and that power of the point;
# the edges among those moves; and its number in the part at hand.
_SUMS, _POWERS, _EDGES, _RANK, _FIELDS = 0, 2, 4, 5, 6


@piece
def is_strip(own: Memory, size: int) -> bool:
    """After `note_spans`."""
    return bool(size > REFINED_MOVES and own[BAND] <= WIDEST)


@piece
def _entry(move: int) -> int:
    return VERTICES + _FIELDS * move


@piece
def _times_plus(a: int, b: int, c: int) -> int:
    """`a` may be up to twice the prime."""
    low = a * b
    total = (low & _PRIME) + (low >> 61 & 7 | high_product(a, b) << 3)
    total = (total & _PRIME) + (total >> 61) + c
    total = (total & _PRIME) + (total >> 61)
    return int(0 if total == _PRIME else total)


@piece
def _looking_back(own: Memory, row: int, moves: int, move: int) -> int:
    """Bit d is set if the move clashes with the one that stands d places earlier in the set."""
    found = 0
    for word in range(max(move - own[BAND], 0) >> 6, (move >> 6) + 1):
        bits = own[row + word] & (own[moves + word] if moves else -1)
        while bits and 64 * word + lowest_bit(bits) <= move:
            other, bits = 64 * word + lowest_bit(bits), bits & bits - 1
            found |= 1 << own[_entry(move) + _RANK] - own[_entry(other) + _RANK]
    return found


@helper
def sum_strip(own: Memory, graph: int, words: int, size: int) -> None:
    for field in range(_RANK):
        own[_entry(0) + field] = _POWERS <= field < _EDGES
    for move in range(size):
        here, after = _entry(move), _entry(move + 1)
        own[here + _RANK] = move
        back = _looking_back(own, graph + move * words, INT(0), move)
        own[after + _EDGES] = own[here + _EDGES] + bit_count(back) - 1
        for at, point in enumerate(_POINTS):
            own[after + _SUMS + at] = _times_plus(own[here + _SUMS + at], point, back)
            own[after + _POWERS + at] = _times_plus(own[here + _POWERS + at], point, INT(0))


@helper
def name_stretch(own: Memory, graph: int, words: int, part: int) -> None:
    """As `fingerprint`, for one part of the strip that was summed last. Its twins stay."""
    moves, key = part + MOVES, part + NAME
    own[key] = own[key + 1] = own[part + ALIAS] = size = edges = 0
    start = next_move(own, moves, words, INT(0), INT(0))
    while start < 64 * words:
        end = next_move(own, moves, words, start, INT(-1))
        inner = min(start + own[BAND], end) if start else 0
        for move in range(start, inner):
            own[_entry(move) + _RANK] = size + move - start
            back = _looking_back(own, graph + move * words, moves, move)
            edges += bit_count(back) - 1
            for at, point in enumerate(_POINTS):
                own[key + at] = _times_plus(own[key + at], point, back)
        for at in range(len(_POINTS)):
            earlier = own[key + at] + _PRIME - own[_entry(inner) + _SUMS + at]
            power = own[_entry(end - inner) + _POWERS + at]
            own[key + at] = _times_plus(earlier, power, own[_entry(end) + _SUMS + at])
        for move in range(max(inner, end - own[BAND]), end):
            own[_entry(move) + _RANK] = size + move - start
        edges += own[_entry(end) + _EDGES] - own[_entry(inner) + _EDGES]
        size, start = size + end - start, next_move(own, moves, words, end, INT(0))
    own[key], own[key + 1] = own[key] * FACTORS[0], own[key + 1] * FACTORS[1]
    expect(own, own[key])
    own[part + SIZE], own[part + CLASHES], own[part + TIES] = size, 2 * edges, size
    own[part + COST] = 16 * size + 5 * edges // 2
