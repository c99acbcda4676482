"""Which option of a large sparse part to search first, judged by a survey of its own options.

The weights were fitted on Cram boards with random holes. They bear on the time alone.
"""

from math import exp, log

from ..bits import bit_count
from ..compiling import helper, piece
from .layout import LONG, MOVE_BITS, MOVES, POSSIBLE, SIZE
from .machine import Memory
from .options import END, FIRST, SUM, UNSOLVED, option_at
from .survey import is_sparse

# The outlook of an option that needs next to no search.
AT_ONCE = -1 << 40
_WORTH_PROBING = 42


@piece
def to_probe(own: Memory, part: int) -> int:
    """How many options to survey before one is chosen. The larger the part, the more it pays."""
    size = own[part + SIZE]
    worth = _WORTH_PROBING <= size <= LONG and is_sparse(own, part)
    return min(12 + 5 * (size - _WORTH_PROBING) // 2, 64) if worth else 0


@piece
def _effort(own: Memory, queue: int, count: int) -> float:
    """Of a sorted queue. The dearest options, the cheapest, and their number all count."""
    least, most = own[queue] >> MOVE_BITS, own[queue + count - 1] >> MOVE_BITS
    dear = cheap = 0.0
    for at in range(count):
        cost = own[queue + at] >> MOVE_BITS
        dear += exp((cost - most) / 76)
        cheap += exp((least - cost) / 42)
    spread = 0.4 * (most + 76 * log(dear)) + 0.2 * (least - 42 * log(cheap))
    return float(spread + 200 * log(count) + 3 * count)


@piece
def _split_off(own: Memory, words: int, size: int, option: int) -> float:
    """From 0 for a move that leaves the part nearly whole, towards 1 for one that halves it."""
    largest = 0
    for part in range(own[option + FIRST], own[option + END], MOVES + words):
        largest = max(largest, own[part + SIZE])
    gain = max(size - largest - 8, 0)
    return gain / (gain + 10)


@helper
def outlook(own: Memory, part: int, graph: int, words: int, hopeful: int, target: int) -> int:
    """Low if the surveyed part is likely to have the target, and cheap to decide.

    The options of a part tend to differ from it in the lowest bit of their nimbers, so those that
    are known to differ so from the target are a good sign. Moves that split it keep a proof small.
    """
    size, splits, signs = own[part + SIZE], 0.0, 0
    for move in range(size):
        option = option_at(graph, words, size, move)
        splits += _split_off(own, words, size, option)
        signs += not own[option + UNSOLVED] and own[option + SUM] == target ^ 1
    unseen = bit_count(own[part + POSSIBLE] & (1 << target) - 1)
    doubt = 42 * unseen + 15 * target - 25 * signs - 220 * log(1 + signs)
    return int(_effort(own, graph + size * words, hopeful) + doubt - 100 * log(1 + splits))
