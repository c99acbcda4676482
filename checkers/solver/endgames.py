"""Playing out a few moves of a dense graph, where positions seldom recur and a table gains little.

A set of up to 16 moves is renumbered, and its clashes packed into a triangle of 120 bits. The
clashes among seven of them then make a number, under which each thread remembers the answer.
"""

from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from ..bits import as_words, bit_count, lowest_bit, set_of
from ..compiling import helper, piece
from .lanes import LANE_WORDS, everywhere, lanes_at, least_lane, put
from .layout import ALLOWED, ANY, ENDGAMES, MASKS, MISERE, SCRATCH, STEPS
from .machine import BLOCK, Memory, all_of, extracted, least, load, memory_at, set_colour, store

_PACKED, _REMEMBERED = 16, 7
# Where the graphs of each size begin, and the words that two bits for each graph take.
_STARTS = tuple(sum(1 << comb(less, 2) for less in range(size)) for size in range(_REMEMBERED + 2))
_HEAP_WORDS = _STARTS[-1] // 32 + 1
ENDGAME_WORDS = (_REMEMBERED + 1) * _HEAP_WORDS
_WON, _LOST = 1, 2
_NONE = 0xFFFF
# The packed graph's rows are at SCRATCH, followed by the two words of its triangle.
_TRIANGLE = SCRATCH + _PACKED


@cache
def masks() -> NDArray[np.uint64]:
    """For each low byte of a set, and then each high one: the pairs that it leaves possible.

    _STARTS follows.
    """
    pairs = [1 << a | 1 << b for b in range(_PACKED) for a in range(b)]
    sets = [byte | 0xFF00 for byte in range(256)] + [byte << 8 | 0xFF for byte in range(256)]
    kept = (set_of(at for at, pair in enumerate(pairs) if not pair & ~moves) for moves in sets)
    return np.concatenate([as_words(kept, len(pairs)).ravel(), np.array(_STARTS, np.uint64)])


@piece
def _pack(own: Memory, rows: int, moves: int) -> None:
    bits, low, high, at = moves, 0, 0, 0
    for move in range(bit_count(moves)):
        row = own[SCRATCH + move] = extracted(own[rows + lowest_bit(bits)], moves)
        row &= (1 << move) - 1
        bits &= bits - 1
        low |= row << (at & 63) if at < 64 else 0
        high |= row << 9 >> 73 - at if 9 < at < 64 else row << (at & 63) if at >= 64 else 0
        at += move
    own[_TRIANGLE], own[_TRIANGLE + 1] = low, high


@piece
def _number(table: Memory, low: int, high: int, moves: int) -> int:
    """Of the graph on a set of at most seven moves."""
    first, second = 2 * (moves & 255), 512 + 2 * (moves >> 8)
    mask, rest = table[first] & table[second], table[first + 1] & table[second + 1]
    clashes = extracted(low, mask) | extracted(high, rest) << bit_count(mask)
    return int(table[1024 + bit_count(moves)] + clashes)


@helper
def _is_lost_packed(own: Memory, moves: int, heap: int, top: int) -> bool:
    if not moves:
        return bool(heap == own[MISERE])
    own[STEPS] -= 1
    if own[STEPS] < 0:
        return True
    table, low, high = memory_at(own[MASKS]), own[_TRIANGLE], own[_TRIANGLE + 1]
    answers, bits, larger = own[ENDGAMES] + heap * _HEAP_WORDS, moves, 0
    put(own, top, everywhere(_NONE))
    while bits:
        move = lowest_bit(bits)
        bits &= bits - 1
        left = moves & ~own[SCRATCH + move]
        large = bit_count(left) > _REMEMBERED
        set_colour(own, top, move, bit_count(left) << 4 | move | large - 1)
        larger += large
        if heap > _REMEMBERED:
            continue
        # To spare a branch, a large option looks up a graph that is then ignored.
        number = _number(table, low, high, left & large - 1)
        answer = own[answers + (number >> 5)] >> 2 * (number & 31) & 3
        if (answer | -large) & _WON:
            continue
        if not answer:
            answer = _LOST if _is_lost_packed(own, left, heap, top + LANE_WORDS) else _WON
            own[answers + (number >> 5)] |= (answer if own[STEPS] >= 0 else 0) << 2 * (number & 31)
        if answer == _LOST:
            return False
    for _ in range(larger):
        move = least_lane(lanes_at(own, top)) & 15
        set_colour(own, top, move, _NONE)
        if _is_lost_packed(own, moves & ~own[SCRATCH + move], heap, top + LANE_WORDS):
            return False
    while heap:
        heap -= 1
        if _is_lost_packed(own, moves, heap, top):
            return False
    return True


@helper
def _is_lost(own: Memory, rows: int, moves: int, heap: int, top: int) -> bool:
    """Whether a word of moves is lost beside a nim heap, and so has that nimber.

    The answer means nothing once STEPS has run out.
    """
    size = bit_count(moves)
    if size <= _PACKED:
        _pack(own, rows, moves)
        return _is_lost_packed(own, (1 << size) - 1, heap, top)
    own[STEPS] -= 1
    if own[STEPS] < 0:
        return True
    store(own, top, all_of(_NONE))
    bits = moves
    while bits:
        move = lowest_bit(bits)
        bits &= bits - 1
        set_colour(own, top, move, bit_count(moves & ~own[rows + move]) << 6 | move)
    for _ in range(size):
        move = least(load(own, top)) & 63
        set_colour(own, top, move, _NONE)
        if _is_lost(own, rows, moves & ~own[rows + move], heap, top + BLOCK):
            return False
    while heap:
        heap -= 1
        if _is_lost(own, rows, moves, heap, top):
            return False
    return True


@helper
def play_out(own: Memory, graph: int, size: int, possible: int, target: int) -> int:
    """Narrow down the nimbers of a graph of one word, until they decide the target.

    It gives up after more steps than a dense graph should take.
    """
    steps, everything = 1 << 5 + size // 4, (2 << size - 1) - 1
    own[STEPS] = steps
    while possible & possible - 1 and (target == ANY or possible >> target & 1):
        nimber = lowest_bit(possible) if target == ANY else target
        lost = _is_lost(own, graph, everything, nimber, graph + size)
        if own[STEPS] < 0:
            break
        possible &= 1 << nimber if lost else ~(1 << nimber)
    own[ALLOWED] -= steps - own[STEPS]
    return possible
