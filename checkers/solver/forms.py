"""Splitting a set of moves and labelling each component, in one call from Python."""

from ..bits import lowest_bit
from ..compiling import helper, piece
from .labelling import are_twins, label
from .layout import IMAGE, KEY, ORDER
from .machine import Memory, set_colour
from .sets import take_component


@piece
def _kept_twin(own: Memory, rows: int, words: int, part: int, kept: int, move: int) -> int:
    for word in range(words):
        bits = own[rows + move * words + word] & own[kept + word]
        while bits:
            other = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            if are_twins(own, rows, words, part, move, other):
                return other
    return move


@helper
def write_forms(own: Memory, rows: int, words: int, moves: int, out: int) -> int:
    """Write a record for each component, and return their end. The set is used up.

    A record has the key, the number of moves without twins and with them, and the set. Then come,
    in 16 bits each, the moves kept in their new order, and every move's place in that order.
    """
    while True:
        part = out + 4
        size = take_component(own, rows, words, moves, part)
        if not size:
            return out
        lists = part + words
        top = lists + size // 2 + 1
        for word in range(words):
            own[top + word] = own[part + word]
        count = at = label(own, rows, words, top, top + words)
        own[out], own[out + 1], own[out + 2], own[out + 3] = own[KEY], own[KEY + 1], count, size
        for rank in range(count):
            set_colour(own, lists, rank, own[ORDER + rank])
            own[IMAGE + own[ORDER + rank]] = rank
        for word in range(words):
            bits = own[part + word]
            while bits:
                move = 64 * word + lowest_bit(bits)
                if not own[top + word] & bits & -bits:
                    move = _kept_twin(own, rows, words, part, top, move)
                set_colour(own, lists, at, own[IMAGE + move])
                bits, at = bits & bits - 1, at + 1
        out = top
