"""Work on a set of moves: splitting it into components, and taking its graph apart."""

from ..bits import bit_count, lowest_bit
from ..compiling import helper, piece
from .layout import MEMBERS, MISERE, SPANS
from .machine import Memory, extracted


@piece
def take_component(own: Memory, rows: int, words: int, moves: int, part: int) -> int:
    """Move one component from `moves` to `part`, and return its size. Misère play takes all.

    A graph of several words needs `note_spans` first.
    """
    if words > 1:
        return _take_wide_component(own, rows, words, moves, part)
    before = own[moves]
    frontier = before if own[MISERE] else before & -before
    rest = before ^ frontier
    while frontier and rest:
        # Both ends at once, which the processor overlaps.
        reached = own[rows + lowest_bit(frontier)]
        frontier &= frontier - 1
        reached |= own[rows + (lowest_bit(frontier) & 63)] if frontier else 0
        frontier &= frontier - 1
        frontier |= reached & rest
        rest &= ~reached
    own[moves], own[part] = rest, before ^ rest
    return bit_count(before ^ rest)


@helper
def note_spans(own: Memory, rows: int, words: int, size: int) -> None:
    """The words in which each row has its bits. On a long strip they are few."""
    for move in range(size):
        start, end = 0, words
        while start < end and not own[rows + move * words + start]:
            start += 1
        while start < end and not own[rows + move * words + end - 1]:
            end -= 1
        own[SPANS + move] = start << 8 | end


@helper
def _take_wide_component(own: Memory, rows: int, words: int, moves: int, part: int) -> int:
    total = found = 0
    for word in range(words):
        rest = own[part + word] = own[moves + word]
        total += bit_count(rest)
        if own[MISERE]:
            own[moves + word], found = 0, total
        elif rest and not found:
            own[MEMBERS], own[moves + word], found = (
                64 * word + lowest_bit(rest),
                rest & rest - 1,
                1,
            )
    at = 0
    while at < found < total:
        move = own[MEMBERS + at]
        for word in range(own[SPANS + move] >> 8, own[SPANS + move] & 255):
            reached = own[rows + move * words + word] & own[moves + word]
            own[moves + word] ^= reached
            while reached:
                own[MEMBERS + found] = 64 * word + lowest_bit(reached)
                reached, found = reached & reached - 1, found + 1
        at += 1
    for word in range(words):
        own[part + word] ^= own[moves + word]
    return found


@helper
def write_graph(own: Memory, rows: int, words: int, moves: int, size: int, graph: int) -> None:
    """The graph on these moves alone, in their order."""
    new_words = size + 63 >> 6
    for word in range(words):
        bits = own[moves + word]
        while bits:
            row = rows + (64 * word + lowest_bit(bits)) * words
            bits &= bits - 1
            if words == 1:
                own[graph] = extracted(own[row], own[moves])
            else:
                _write_row(own, row, words, moves, graph)
            graph += new_words


@piece
def _write_row(own: Memory, row: int, words: int, moves: int, at: int) -> None:
    """It may clear the word after the row."""
    own[at] = filled = 0
    for word in range(words):
        mask = own[moves + word]
        bits = extracted(own[row + word], mask)
        own[at] |= bits << filled
        if filled + bit_count(mask) >= 64:
            at += 1
            own[at] = bits >> 64 - filled & (1 << filled) - 1 if filled else 0
        filled = filled + bit_count(mask) & 63


@piece
def member_at(own: Memory, moves: int, index: int) -> int:
    """The move that `write_graph` gave this number."""
    word = 0
    while index >= bit_count(own[moves + word]):
        index, word = index - bit_count(own[moves + word]), word + 1
    bits = own[moves + word]
    for _ in range(index):
        bits &= bits - 1
    return int(64 * word + lowest_bit(bits))
