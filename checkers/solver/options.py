"""The options of a node, and their queue: the likeliest and cheapest first."""

from ..bits import bit_count, lowest_bit
from ..compiling import helper, piece
from .layout import ANY, COST, MOST_MOVES, MOVE_BITS, MOVES, NAME, POSSIBLE, SIZE
from .machine import Memory

(
    FIRST,  # Where its parts begin and end.
    END,
    LONE,  # The value of what is too small to be a part.
    SUM,  # That, with the nimbers of the parts that were known when it was gathered.
    UNSOLVED,  # How many were not, and the largest of them.
    LARGEST,
    LACKS,  # Nimbers that it is known not to have, or whose search would add nothing.
    _OPTION_WORDS,
) = range(8)

# An entry of a queue is a cost, in sixteenths of a move, and then a move.
MASK = MOST_MOVES - 1


@piece
def _doubt(possible: int, nimber: int) -> int:
    """0 is seldom the answer. Nor is a nimber, in a part met before, while lesser ones remain."""
    lesser, low = bit_count(possible & (1 << nimber) - 1), bit_count(possible & 15)
    return 20 * (nimber == 0) + (40 * lesser + 12 * low - 20) * (possible & 63 != 63)


@piece
def option_at(graph: int, words: int, size: int, move: int) -> int:
    return graph + size * (words + 1) + _OPTION_WORDS * move


@piece
def insert(own: Memory, queue: int, at: int, entry: int) -> None:
    at += queue
    while at > queue and own[at - 1] > entry:
        own[at] = own[at - 1]
        at -= 1
    own[at] = entry


@piece
def gather(own: Memory, words: int, option: int) -> None:
    """Add up what is known of its parts. Equal parts cancel, as if each had nimber 0."""
    first, end, stride = own[option + FIRST], own[option + END], MOVES + words
    total, unsolved, largest, part = own[option + LONE], 0, first, first
    while part < end:
        other = part + stride
        while other < end and own[part + POSSIBLE] & own[part + POSSIBLE] - 1:
            equal = own[other + NAME] == own[part + NAME] and own[other + POSSIBLE] != 0b1
            if equal and own[other + NAME + 1] == own[part + NAME + 1]:
                own[part + POSSIBLE] = own[other + POSSIBLE] = 0b1
            other += stride
        possible = own[part + POSSIBLE]
        if possible & possible - 1 or possible >> ANY:
            largest = part if not unsolved or own[part + SIZE] > own[largest + SIZE] else largest
            unsolved += 1
        else:
            total ^= lowest_bit(possible)
        part += stride
    own[option + SUM], own[option + UNSOLVED], own[option + LARGEST] = total, unsolved, largest
    own[option + LACKS] |= -(unsolved == 0)


@piece
def may_have(own: Memory, option: int, nimber: int) -> bool:
    possible = own[own[option + LARGEST] + POSSIBLE] >> (nimber ^ own[option + SUM])
    return bool(~own[option + LACKS] >> nimber & (possible | (own[option + UNSOLVED] > 1)) & 1)


@helper
def queue_options(own: Memory, graph: int, words: int, size: int, count: int, sought: int) -> int:
    """Sort the open options, and return how many of them may have the nimber. Those lead."""
    queue, hopeful = graph + size * words, 0
    for at in range(count):
        move = own[queue + at] & MASK
        option = option_at(graph, words, size, move)
        if may_have(own, option, sought):
            part = own[option + LARGEST]
            cost = own[part + COST] + _doubt(own[part + POSSIBLE], sought ^ own[option + SUM])
            own[queue + at] = own[queue + hopeful]
            insert(own, queue, hopeful, cost << MOVE_BITS | move)
            hopeful += 1
    return hopeful
