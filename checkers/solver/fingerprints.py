"""Keys for 16 parts of one graph at once, each in a lane of a vector.

This is a quick form of `labelling`. Twins are merged, colours are refined for a few rounds, and
moves that still tie keep their order. So a symmetric part may get several keys. As there, the key
is a fingerprint of the whole renumbered graph, and never of the colours.
"""

from ..bits import lowest_bit
from ..compiling import piece
from .labelling import FACTORS, scrambled
from .lanes import LANE_WORDS, Lanes, everywhere, exceeds, lanes_at, put, same
from .layout import (
    ALIAS,
    CLASHES,
    COST,
    EDGES,
    LISTED,
    MOVES,
    NAME,
    NEIGHBOURS,
    PLANES,
    SCRATCH,
    SIZE,
    TIES,
    VERTEX_WORDS,
    VERTICES,
)
from .machine import Memory, colour, set_colour
from .table import expect

# In a larger graph the moves keep their order, which still matches parts that are shifted.
REFINED_MOVES = 256
_ROUNDS = 5
# A move's vectors. The first is -1 in the lanes whose part has the move, and 0 elsewhere.
_PRESENT, _NOW, _NEXT, _RANK, _SPARE = range(0, VERTEX_WORDS, LANE_WORDS)


def list_words(size: int, clashes: int) -> tuple[int, int]:
    """The room for `list_neighbours` on any subgraph: first for NEIGHBOURS, then for EDGES."""
    words, refined = -(-size // 64), min(clashes, REFINED_MOVES**2) // 2
    return 5 * (clashes // 4 + min(clashes, size * words)), (2 + REFINED_MOVES // 64) * refined


@piece
def _vertex(move: int) -> int:
    return VERTICES + VERTEX_WORDS * move


@piece
def _mixed(lanes: Lanes) -> Lanes:
    """Scrambled, one to one, and 0 stays 0."""
    lanes *= 0x2F6B
    lanes = (lanes ^ lanes >> 7) * 0x5AD3
    return lanes ^ lanes >> 9


@piece
def list_neighbours(own: Memory, graph: int, words: int, size: int) -> None:
    """Each entry of NEIGHBOURS is a move and four neighbours, so that loops over it never branch.

    Each of EDGES is two moves that clash, and the moves that tell them apart.
    """
    at, edge = own[NEIGHBOURS], own[EDGES]
    for move in range(size):
        for word in range(words):
            bits = own[graph + move * words + word] & ~((word == move >> 6) << (move & 63))
            while bits:
                own[at] = _vertex(move)
                for slot in range(1, 5):
                    own[at + slot] = _vertex(64 * word + lowest_bit(bits) if bits else -1)
                    bits &= bits - 1
                at += 5
    for move in range(size if size <= REFINED_MOVES else 0):
        for word in range(move >> 6, words):
            bits = own[graph + move * words + word] & (
                -2 << (move & 63) if word == move >> 6 else -1
            )
            while bits:
                later = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                own[edge], own[edge + 1] = _vertex(move), _vertex(later)
                for each in range(words):
                    row, other = graph + move * words + each, graph + later * words + each
                    own[edge + 2 + each] = own[row] ^ own[other]
                edge += 2 + words
    own[LISTED] = at << 32 | edge


@piece
def _add_neighbours(own: Memory, source: int, total: int) -> None:
    for at in range(own[NEIGHBOURS], own[LISTED] >> 32, 5):
        move = own[at] + total
        first = lanes_at(own, own[at + 1] + source) + lanes_at(own, own[at + 2] + source)
        second = lanes_at(own, own[at + 3] + source) + lanes_at(own, own[at + 4] + source)
        put(own, move, first + second + lanes_at(own, move))


@piece
def _drop_twins(own: Memory, words: int, planes: int) -> None:
    """The first of each set of twins stays."""
    zero = everywhere(0)
    for at in range(own[EDGES], own[LISTED] & (1 << 32) - 1, 2 + words):
        apart, later = ~lanes_at(own, own[at]), own[at + 1]
        for plane in range(planes):
            apart |= lanes_at(own, PLANES + LANE_WORDS * plane) & colour(own, at + 2, plane)
        put(own, later, lanes_at(own, later) & ~same(apart, zero))


@piece
def _degrees(own: Memory, size: int) -> tuple[Lanes, Lanes]:
    """Colour each move by its degree. Returns the sum of the degrees, and how many are 1."""
    clashes = leaves = everywhere(0)
    _add_neighbours(own, _PRESENT, _NEXT)
    for at in range(VERTICES, _vertex(size), VERTEX_WORDS):
        degree = 0 - lanes_at(own, at + _NEXT) & lanes_at(own, at)
        clashes += degree
        leaves -= same(degree, everywhere(1))
        put(own, at + _NEXT, _mixed(degree + 1))
    return clashes, leaves


@piece
def _refine(own: Memory, size: int) -> None:
    """The colours are in _NEXT, before and after."""
    for _ in range(_ROUNDS):
        for at in range(VERTICES, _vertex(size), VERTEX_WORDS):
            colours = lanes_at(own, at + _NEXT) * 0x2F6B
            colours = (colours ^ colours >> 7) & lanes_at(own, at)
            put(own, at + _NOW, colours)
            put(own, at + _NEXT, colours * 0x9E37 + 77)
        _add_neighbours(own, _NOW, _NEXT)


@piece
def _rank(own: Memory, size: int) -> Lanes:
    """Sort by colour, with the absent moves last. Returns how many tie with an earlier one."""
    ties = everywhere(0)
    for move in range(size):
        at = _vertex(move)
        present = lanes_at(own, at)
        mine = (lanes_at(own, at + _NEXT) >> 1 | 0x8000) & present
        rank, tied = everywhere(move), everywhere(0)
        for other in range(VERTICES, at, VERTEX_WORDS):
            theirs = lanes_at(own, other + _NOW)
            after = exceeds(theirs, mine)
            put(own, other + _RANK, lanes_at(own, other + _RANK) - after)
            rank += after
            tied |= same(theirs, mine)
        put(own, at + _NOW, mine)
        put(own, at + _RANK, rank)
        ties -= tied & present
    return ties


@piece
def _hash(own: Memory, size: int, out: int) -> None:
    """Six vectors: sums, over the moves, of functions of a move's rank and its neighbours'."""
    for at in range(VERTICES, _vertex(size), VERTEX_WORDS):
        rank, present = lanes_at(own, at + _RANK), lanes_at(own, at)
        first = _mixed(rank + 77) & present
        second = (first * 0x9E37 ^ first >> 5) + rank & present
        put(own, at + _NOW, first)
        put(own, at + _RANK, second)
        put(own, at + _NEXT, second)
        put(own, at + _SPARE, first)
    _add_neighbours(own, _NOW, _NEXT)
    _add_neighbours(own, _RANK, _SPARE)
    a = b = c = d = e = f = everywhere(0)
    for at in range(VERTICES, _vertex(size), VERTEX_WORDS):
        present, name = lanes_at(own, at), lanes_at(own, at + _NOW)
        x = _mixed(lanes_at(own, at + _NEXT)) & present
        y = _mixed(lanes_at(own, at + _SPARE) + x) & present
        z = _mixed(name ^ x ^ y)
        u, v = _mixed(x + z), _mixed(y - z)
        a, b, c, d, e, f = a + x, b + y, c + z, d + u, e + v, f + _mixed(u ^ v)
    for index, total in enumerate((a, b, c, d, e, f)):
        put(own, out + LANE_WORDS * index, total)


@piece
def _joined(own: Memory, at: int, lane: int) -> int:
    """A lane of three vectors, as one number."""
    middle, high = colour(own, at + LANE_WORDS, lane), colour(own, at + 2 * LANE_WORDS, lane)
    return int(colour(own, at, lane) | middle << 16 | high << 32)


@piece
def fingerprint(own: Memory, words: int, size: int, first: int, count: int) -> None:
    """Fill in so many parts of the graph listed last, all but POSSIBLE. Their twins are dropped."""
    stride, planes = MOVES + words, size + 15 >> 4
    for plane in range(4 * words):
        for lane in range(count):
            bits = colour(own, first + stride * lane + MOVES, plane)
            set_colour(own, PLANES + LANE_WORDS * plane, lane, bits)
    zero = everywhere(0)
    for move in range(size):
        bits = lanes_at(own, PLANES + LANE_WORDS * (move >> 4)) & 1 << (move & 15)
        put(own, _vertex(move), ~same(bits, zero))
    # With a constant count, the loop over planes is unrolled.
    if planes <= 2:
        _drop_twins(own, words, 2)
    else:
        _drop_twins(own, words, 4 * words)
    sizes = kept = zero
    for move in range(size):
        at = _vertex(move)
        kept = (kept if move & 15 else zero) | lanes_at(own, at) & 1 << (move & 15)
        put(own, PLANES + LANE_WORDS * (move >> 4), kept)
        put(own, at + _NEXT, zero)
        put(own, at + _RANK, sizes)
        sizes -= lanes_at(own, at)
    clashes, leaves, ties = zero, zero, sizes
    if size <= REFINED_MOVES:
        clashes, leaves = _degrees(own, size)
        _refine(own, size)
        ties = _rank(own, size)
    _hash(own, size, SCRATCH)
    counts = SCRATCH + 6 * LANE_WORDS
    for index, total in enumerate((sizes, clashes, ties, leaves)):
        put(own, counts + LANE_WORDS * index, total)
    for lane in range(count):
        part, moves = first + stride * lane, colour(own, counts, lane)
        low = _joined(own, SCRATCH, lane) | moves << 48
        name = scrambled(low + FACTORS[1], FACTORS[0])
        check = scrambled(_joined(own, SCRATCH + 3 * LANE_WORDS, lane) + name, FACTORS[1])
        own[part + NAME], own[part + NAME + 1], own[part + ALIAS] = name ^ check << 37, check, 0
        expect(own, own[part + NAME])
        own[part + SIZE], own[part + CLASHES] = moves, colour(own, counts + LANE_WORDS, lane)
        own[part + TIES] = colour(own, counts + 2 * LANE_WORDS, lane)
        ends = colour(own, counts + 3 * LANE_WORDS, lane)
        own[part + COST] = 16 * moves + 5 * own[part + CLASHES] // 4 + 12 * ends
        for plane in range(4 * words):
            set_colour(own, part + MOVES, plane, colour(own, PLANES + LANE_WORDS * plane, lane))
