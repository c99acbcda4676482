"""Work on a set of moves: splitting it into components, and taking its graph apart."""

from ..bits import bit_count, lowest_bit
from ..compiling import INT, helper, piece
from .layout import BAND, MEMBERS, MISERE, SPANS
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


@piece
def next_move(own: Memory, moves: int, words: int, start: int, flip: int) -> int:
    """The first from `start` in the set, or with a `flip` of -1 outside it. Else 64 * `words`."""
    mask = -1 << (start & 63)
    for word in range(start >> 6, words):
        bits, mask = (own[moves + word] ^ flip) & mask, -1
        if bits:
            return int(64 * word + lowest_bit(bits))
    return 64 * words


@helper
def note_spans(own: Memory, rows: int, words: int, size: int) -> None:
    """Set BAND, and for each move note the words in which its row has bits.

    Above those is the next move that clashes with no earlier one.
    """
    own[BAND], loose = 0, size
    for move in range(size - 1, -1, -1):
        row, end = rows + move * words, words
        first = min(next_move(own, row, words, INT(0), INT(0)), move)
        while end > move + 64 >> 6 and not own[row + end - 1]:
            end -= 1
        own[SPANS + move] = loose << 16 | first >> 6 << 8 | end
        own[BAND], loose = max(own[BAND], move - first), move if first == move else loose


@piece
def _between(word: int, start: int, end: int) -> int:
    """That word of the set of these moves."""
    low, high = min(max(start - 64 * word, 0), 64), min(max(end - 64 * word, 0), 64)
    return (-1 << low if low < 64 else 0) & ~(-1 << high if high < 64 else 0)


@helper
def _take_wide_component(own: Memory, rows: int, words: int, moves: int, part: int) -> int:
    """The moves that are reached are visited in order, and MEMBERS holds those that wait."""
    total = streak = 0
    for word in range(words):
        own[part + word], own[MEMBERS + word] = own[moves + word], 0
        total += bit_count(own[moves + word])
        own[moves + word] &= own[MISERE] - 1
    if own[MISERE] or not total:
        return total
    move = next_move(own, moves, words, INT(0), INT(0))
    own[moves + (move >> 6)] ^= 1 << (move & 63)
    left = total - 1
    while left and move < 64 * words:
        span, after = own[SPANS + move], move + 1
        own[MEMBERS + (move >> 6)] &= ~(1 << (move & 63))
        for word in range(span >> 8 & 255, span & 255):
            reached = own[rows + move * words + word] & own[moves + word]
            own[moves + word] ^= reached
            own[MEMBERS + word] |= reached
            left -= bit_count(reached)
        if streak >= own[BAND]:
            # Up to the next gap each move clashes with one of the BAND before it, and so belongs.
            gap = min(next_move(own, part, words, after, INT(-1)), span >> 16)
            for word in range(after >> 6, gap + 63 >> 6 if gap > after + own[BAND] else 0):
                run = _between(word, after, gap)
                left -= bit_count(own[moves + word] & run)
                own[moves + word] &= ~run
                last = _between(word, gap - own[BAND], gap)
                own[MEMBERS + word] = own[MEMBERS + word] & ~run | last
        move = next_move(own, MEMBERS, words, span >> 2 & 255 << 6, INT(0))
        streak = streak + 1 if move == after else 0
    for word in range(words):
        own[part + word] ^= own[moves + word]
    return total - left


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
