"""Numbering a component's vertices by their surroundings, so that equal components look equal.

Twins, which rule out the same moves, are merged. Colours are then refined until they are stable,
and where some still tie, one vertex is singled out and refinement goes on. Tied vertices are
nearly always symmetric, so this finds the symmetries of any rules, and matches components up to
isomorphism. Where they are not, one component gets two forms, which costs time alone: the key is
a fingerprint of the whole renumbered graph, and never of the colours.
"""

from ..bits import bit_count, lowest_bit
from ..compiling import INT, helper, piece
from .layout import (
    COLOUR,
    EARLIER,
    KEY,
    KINDS,
    MEMBERS,
    ORDER,
    PAIRED,
    RANKS,
    SCRATCH,
    SEEN,
    STABLE,
)
from .machine import (
    BLOCK,
    Memory,
    added,
    all_of,
    below,
    blended,
    colour,
    column,
    equal,
    high_product,
    load,
    store,
)

FACTORS = 0x2D358DCCAA6C78A5, 0x4B33A62ED433D4A3
# Among more colours than this some collide in most rounds, so two rounds are read together.
_SELDOM_COLLIDE = 128
# In wider rows most words may be empty, and are skipped.
_NARROW = 4
_EVEN_PLACES = 0x5555555555555555


@piece
def scrambled(word: int, factor: int) -> int:
    return int(word * factor ^ high_product(word, factor))


@piece
def mark_of(vertex: int) -> int:
    """A colour of its own, near enough."""
    return scrambled(vertex + 77, FACTORS[0]) >> 24


@piece
def _list_members(own: Memory, words: int, moves: int) -> int:
    listed = 0
    for word in range(words):
        bits = own[moves + word]
        while bits:
            vertex = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            own[MEMBERS + listed] = vertex
            listed += 1
    return listed


@piece
def are_twins(own: Memory, rows: int, words: int, moves: int, a: int, b: int) -> bool:
    differ = 0
    for word in range(words):
        differ |= (own[rows + a * words + word] ^ own[rows + b * words + word]) & own[moves + word]
    return differ == 0


@piece
def _merge_twins(own: Memory, rows: int, words: int, moves: int) -> int:
    """Keep one of each set of twins, list those kept in MEMBERS, and count them."""
    listed = _list_members(own, words, moves)
    for word in range(words):
        seen = all_of(0)
        for at in range(listed):
            vertex = own[MEMBERS + at]
            seen = added(seen, own[rows + vertex * words + word], mark_of(vertex))
        store(own, SEEN + BLOCK * word, seen)
    size = 0
    for at in range(listed):
        vertex, twinned = own[MEMBERS + at], 0
        for word in range(words):
            alike = equal(load(own, SEEN + BLOCK * word), colour(own, SEEN, vertex))
            alike &= own[moves + word] & ~((word == vertex >> 6) << (vertex & 63))
            while alike:
                twinned |= are_twins(own, rows, words, moves, vertex, 64 * word + lowest_bit(alike))
                alike &= alike - 1
        if twinned:
            own[moves + (vertex >> 6)] ^= 1 << (vertex & 63)
        else:
            own[MEMBERS + size] = vertex
            size += 1
    return size


@piece
def _refine(own: Memory, rows: int, words: int, size: int) -> None:
    for word in range(words):
        seen = load(own, COLOUR + BLOCK * word)
        for at in range(size):
            vertex = own[MEMBERS + at]
            if words <= _NARROW or own[rows + vertex * words + word]:
                seen = added(seen, own[rows + vertex * words + word], colour(own, COLOUR, vertex))
        store(own, SEEN + BLOCK * word, seen)
    for word in range(words):
        at = BLOCK * word
        if words > 1:
            store(own, EARLIER + at, load(own, COLOUR + at))
        store(own, COLOUR + at, blended(load(own, COLOUR + at), load(own, SEEN + at)))


@piece
def _rank(own: Memory, words: int, moves: int, size: int) -> tuple[int, int, int]:
    """Sort into ORDER. Returns the colours used, the least tied rank, and if a class is odd."""
    for word in range(words):
        own[RANKS + word] = 0
    for at in range(size):
        vertex, rank = own[MEMBERS + at], 0
        for word in range(words):
            colours, own_colour = load(own, COLOUR + BLOCK * word), colour(own, COLOUR, vertex)
            less = below(colours, own_colour)
            if words > 1 and size > _SELDOM_COLLIDE:
                earlier = below(load(own, EARLIER + BLOCK * word), colour(own, EARLIER, vertex))
                less |= equal(colours, own_colour) & earlier
            rank += bit_count(less & own[moves + word])
        own[ORDER + rank] = vertex
        own[RANKS + (rank >> 6 if words > 1 else 0)] |= 1 << (rank & 63)
    used, tied, odd = 0, size, size & 1
    for word in range(words):
        ranks = own[RANKS + word]
        used += bit_count(ranks)
        odd |= ranks & ~_EVEN_PLACES
        if ~ranks:
            tied = min(tied, 64 * word + lowest_bit(~ranks) - 1)
    return used, tied, odd


@piece
def _order(own: Memory, rows: int, words: int, moves: int, size: int) -> None:
    """Starting from the colours in COLOUR."""
    rounds, due, before, singled = 0, 3, 0, 0
    own[PAIRED], own[KINDS] = 0, size
    while True:
        _refine(own, rows, words, size)
        rounds += 1
        if rounds < due:
            continue
        # A long strip takes many rounds, and sorting costs more than a round does.
        due = rounds + 1 + rounds // 16
        used, tied, odd = _rank(own, words, moves, size)
        if used == size:
            return
        if used <= before:
            if not singled:
                own[PAIRED], own[KINDS] = not odd, used
                for word in range(words):
                    store(own, STABLE + BLOCK * word, load(own, COLOUR + BLOCK * word))
            singled += 1
            if singled > size:
                # Colours have collided again and again. Any order is sound.
                for at in range(size):
                    own[ORDER + at] = own[MEMBERS + at]
                return
            vertex = own[ORDER + tied]
            at = COLOUR + BLOCK * (vertex >> 6)
            store(own, at, added(load(own, at), 1 << (vertex & 63), 0x4F1B))
            rounds, due, used = 0, 1, used + 1
        before = max(before, used)


@piece
def _renumber(own: Memory, rows: int, words: int, size: int, graph: int) -> None:
    """Write the graph in the new order, and its fingerprint."""
    new_words = size + 63 >> 6 if words > 1 else 1
    room = size + BLOCK - 1 & -BLOCK
    for word in range(words):
        for rank in range(size):
            own[SCRATCH + word * room + rank] = own[rows + own[ORDER + rank] * words + word]
    first, second = size + FACTORS[1], size + FACTORS[0]
    for rank in range(size):
        vertex = own[ORDER + rank]
        source = SCRATCH + (vertex >> 6 if words > 1 else 0) * room
        for word in range(new_words):
            row, width, at = 0, min(64, size - 64 * word), 0
            while at < width:
                row |= column(own, source + 64 * word + at, vertex & 63) << at
                at += BLOCK
            row &= (2 << width - 1) - 1
            own[graph + rank * new_words + word] = row
            first = scrambled(first ^ row, FACTORS[0])
            second = scrambled(second + row, FACTORS[1])
    own[KEY], own[KEY + 1] = scrambled(first, FACTORS[1]), scrambled(second, FACTORS[0])


@piece
def _label(own: Memory, rows: int, words: int, moves: int, graph: int) -> int:
    size = _merge_twins(own, rows, words, moves)
    for word in range(words):
        store(own, COLOUR + BLOCK * word, all_of(1))
    _order(own, rows, words, moves, size)
    _renumber(own, rows, words, size, graph)
    return size


@piece
def label_marked(own: Memory, rows: int, words: int, moves: int, marked: int, graph: int) -> int:
    """As `label`, but twins stay, and the key also tells which moves are in the set at `marked`."""
    size = _list_members(own, words, moves)
    for word in range(words):
        store(own, COLOUR + BLOCK * word, added(all_of(1), own[marked + word], 0x6A09))
    _order(own, rows, words, moves, size)
    _renumber(own, rows, words, size, graph)
    for start in range(0, size, 64):
        marks = 0
        for rank in range(start, min(start + 64, size)):
            vertex = own[ORDER + rank]
            marks = marks << 1 | own[marked + (vertex >> 6)] >> (vertex & 63) & 1
        own[KEY] = scrambled(own[KEY] ^ marks, FACTORS[0])
        own[KEY + 1] = scrambled(own[KEY + 1] + marks, FACTORS[1])
    return size


@helper
def label(own: Memory, rows: int, words: int, moves: int, graph: int) -> int:
    """Drop twins from `moves`, write their renumbered graph at `graph`, and return its size."""
    if words == 1:
        # The compiler makes a copy with no loops over words.
        return _label(own, rows, INT(1), moves, graph)
    return _label(own, rows, words, moves, graph)
