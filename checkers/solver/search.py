"""The compiled search, which asks whether a component has a given nimber.

One option of that nimber refutes it. An option is a sum of parts, and its nimber is the XOR of
theirs, so of the largest part the search asks only whether it has the nimber wanted. Misère play
has no such sums: there an option stays whole, 0 means a loss and 1 a win.
"""

from ..bits import lowest_bit
from ..compiling import INT, helper, piece, spliced
from .endgames import play_out
from .layout import (
    ALIAS,
    ANY,
    BUSY,
    CLASHES,
    DEPTH,
    FEW,
    INSIST,
    LONG,
    MISERE,
    MOST_MOVES,
    MOVE_BITS,
    MOVES,
    NAME,
    NO_ROOM,
    NODES,
    OPEN,
    OTHER,
    OUTLOOK,
    PEEK,
    POLITE,
    POSSIBLE,
    REFUTED,
    REPLIES,
    SHARED,
    SIZE,
    STOPPED,
    TOO_LARGE,
    TOP,
    UNKNOWN,
    UNWIND,
)
from .machine import Memory
from .options import (
    END,
    FIRST,
    LACKS,
    LARGEST,
    LONE,
    MASK,
    SUM,
    UNSOLVED,
    insert,
    may_have,
    option_at,
    queue_options,
)
from .probing import AT_ONCE, outlook, to_probe
from .sets import write_graph
from .sharing import claim, open_question, release
from .survey import (
    has_room,
    identify,
    identify_options,
    is_sparse,
    looks_symmetric,
    may_spend,
    survey,
)
from .table import recall, record, verdict

# Threads do not divide a component of fewer moves.
_WORTH_SHARING = 26
# Options are probed again once the search has taken so many times as long as that does.
_PROBES_GO_STALE = 6
_ALL_BUT_SIGN = (1 << 63) - 1

# Its graph, words and size, how many options of its queue may serve, and the end of its parts.
Node = tuple[int, int, int, int, int]


@piece
def _is_endgame(own: Memory, part: int) -> bool:
    """Whether it is small, with no symmetry, and so dense that play will be short."""
    size = own[part + SIZE]
    dense = size * size <= 5 * (size + own[part + CLASHES])
    return bool(size <= own[FEW] and dense and (size <= 16 or not looks_symmetric(own, part)))


@piece
def _pair_off(own: Memory, graph: int, words: int, size: int, part: int, sought: int) -> None:
    """The order of two moves does not matter, so an option answers each reply that refutes it."""
    replies = own[part + REFUTED]
    for word in range(words):
        bits = own[part + MOVES + word]
        while bits and replies:
            option = option_at(graph, words, size, 64 * word + lowest_bit(bits))
            own[option + LACKS] |= (replies & 1) << sought
            bits, replies = bits & bits - 1, replies >> 1 & _ALL_BUT_SIGN


@piece
def _recurs(own: Memory, part: int, size: int, split: bool) -> bool:
    """Whether a part of a graph of this size is worth solving, as other sums will hold it too."""
    return is_sparse(own, part) and (2 * own[part + SIZE] <= size or (split and size > LONG))


@spliced
def settle(
    own: Memory, graph: int, words: int, size: int, option: int, sought: int, manner: int, top: int
) -> int:
    """As `ask`, for an option of a graph of this size."""
    total, largest, end = own[option + LONE], own[option + LARGEST], own[option + END]
    split = end - own[option + FIRST] > MOVES + words
    for place in range(own[option + FIRST], end + (end > own[option + FIRST]), MOVES + words):
        if place == largest:
            continue
        part, target = largest if place == end else place, ANY
        exactly = sought == ANY or (manner != PEEK and _recurs(own, part, size, split))
        if place == end and not exactly:
            target = sought ^ total
        found = verdict(own[part + POSSIBLE], target)
        if found == UNKNOWN:
            found = ask(own, graph, words, part, target, manner, top)
            if found == OTHER and size:
                _pair_off(own, graph, words, size, part, sought)
        if found == TOO_LARGE and place == end and sought != ANY:
            # It may have been asked for more than is needed.
            found = OTHER if verdict(own[part + POSSIBLE], sought ^ total) == OTHER else found
        if found < 0:
            total = found
            break
        total ^= found
    return int(total)


@helper
def _examine(own: Memory, rows: int, words: int, part: int, target: int, graph: int) -> int:
    """Make the part's node, and learn what needs no search. The answer may be UNKNOWN."""
    size, inner = own[part + SIZE], own[part + SIZE] + 63 >> 6
    write_graph(own, rows, words, part + MOVES, size, graph)
    if _is_endgame(own, part):
        own[part + POSSIBLE] = play_out(own, graph, size, own[part + POSSIBLE], target)
        if verdict(own[part + POSSIBLE], target) != UNKNOWN:
            return verdict(own[part + POSSIBLE], target)
    found = survey(own, graph, inner, size, own[part + POSSIBLE], target, bool(0))
    if found > 0 and inner > 1 and not own[OPEN]:
        # With every option solved, the nimber is the least that none has.
        found &= -found
    # Labelling a long strip takes longer than solving the few options that it has left.
    labelling = size <= LONG or 4 * own[OPEN] > 3 * size
    if labelling and found > 0 and verdict(found, target) == UNKNOWN and looks_symmetric(own, part):
        identified = identify(own, rows, words, part, own[TOP])
        found = found & own[part + POSSIBLE] if identified else STOPPED
    if labelling and found > 0 and verdict(found, target) == UNKNOWN:
        found = identify_options(own, graph, inner, size, found, target, bool(0))
    if found < 0:
        return found
    own[part + POSSIBLE], own[part + REFUTED] = found, own[REPLIES]
    return verdict(found, target)


@spliced
def _seek(
    own: Memory, part: int, node: Node, sought: int, tries: int, target: int, shared: bool
) -> int:
    """Try so many options of the queue for this nimber. The answer is for the part's target."""
    graph, words, size, hopeful, top = node
    queue, answer, at, last, eldest = graph + size * words, INT(UNKNOWN), 0, 0, True
    probed, since = min(hopeful, to_probe(own, part)), own[NODES]
    how = PEEK if probed else POLITE if shared else INSIST
    while answer == UNKNOWN and own[part + POSSIBLE] >> sought & 1:
        if at == (probed if how == PEEK else tries):
            if how == INSIST:
                own[part + POSSIBLE] &= (2 << sought) - 1 if tries == hopeful else -1
                answer = verdict(own[part + POSSIBLE], target)
                break
            how, at, eldest = POLITE if how == PEEK and shared else INSIST, 0, True
            since = own[NODES]
            continue
        if how != PEEK and 0 < _PROBES_GO_STALE * probed < own[NODES] - since:
            how, at, probed = PEEK, 0, min(hopeful, at + to_probe(own, part))
        move = own[queue + at] & MASK
        option, found = option_at(graph, words, size, move), OTHER
        if how == PEEK and own[option + UNSOLVED] > 1:
            # Its parts are far smaller than the others', so it goes first.
            found, own[OUTLOOK] = UNKNOWN, AT_ONCE + (own[queue + at] >> MOVE_BITS)
        elif how == PEEK and own[own[option + LARGEST] + NAME] + own[option + SUM] == last:
            # It is a copy of the option probed last, and its place in the queue is the same.
            found = UNKNOWN
        elif may_have(own, option, sought):
            last = own[own[option + LARGEST] + NAME] + own[option + SUM]
            # All threads take the first option together, as the rest are often not needed.
            tone, found, eldest = INSIST if how == POLITE and eldest else how, STOPPED, False
            if may_spend(own, INT(1)):
                found = settle(own, graph, words, size, option, sought, tone, top)
        if found >= OTHER:
            own[option + LACKS] |= 1 << sought if found == OTHER else -1
        if 0 <= found < (1 if own[MISERE] else ANY):
            own[part + POSSIBLE] &= ~(1 << found)
            own[part + REFUTED] |= (found == target and move < 64) << (move & 63)
        if how == PEEK:
            own[OUTLOOK] = own[OUTLOOK] if found == UNKNOWN else AT_ONCE
            insert(own, queue, at, own[OUTLOOK] << MOVE_BITS | move)
        answer, at = found if found < BUSY else verdict(own[part + POSSIBLE], target), at + 1
    return int(answer)


@helper
def ask(own: Memory, rows: int, words: int, part: int, target: int, manner: int, graph: int) -> int:
    """The part's nimber, or OTHER if it is seen not to be the target. Then REFUTED may say why.

    Memory from `graph` is free. A PEEK only surveys the options, and if that leaves the answer
    UNKNOWN, it sets OUTLOOK. numba can cache no mutual recursion, so `_seek` is spliced in.
    """
    first, second, size = own[part + NAME], own[part + NAME + 1], own[part + SIZE]
    own[part + POSSIBLE] &= recall(own, first, second)
    answer, own[part + REFUTED] = verdict(own[part + POSSIBLE], target), 0
    if answer != UNKNOWN:
        return answer
    inner, depth, started = size + 63 >> 6, own[DEPTH], own[NODES]
    if not has_room(own, graph, inner, size):
        return NO_ROOM
    shared = bool(own[SHARED] and size >= _WORTH_SHARING and manner != PEEK)
    if shared and not claim(own, first, second, manner):
        return BUSY
    open_question(own, first, second, 0 if target == ANY else 1 << target)
    answer = _examine(own, rows, words, part, target, graph)
    top, count, hasty = own[TOP], own[OPEN], target != ANY
    while answer == UNKNOWN:
        # The likeliest options are tried for the target first. If none has it, the nimber is
        # probably the target or less, and the lesser ones must be ruled out in any case.
        least = lowest_bit(own[part + POSSIBLE])
        sought = target if hasty and own[part + POSSIBLE] >> target > 1 else least
        hopeful = queue_options(own, graph, inner, size, count, sought)
        if manner == PEEK and hopeful:
            own[OUTLOOK] = outlook(own, part, graph, inner, hopeful, sought)
            break
        tries, hasty = hopeful if sought == least else min(hopeful, 14 + hopeful // 8), False
        node = graph, inner, size, hopeful, top
        answer = _seek(own, part, node, sought, tries, target, shared)
        if answer == STOPPED and own[UNWIND] == depth:
            own[UNWIND] = MOST_MOVES
            own[part + POSSIBLE] &= recall(own, first, second)
            answer = verdict(own[part + POSSIBLE], target)
    own[DEPTH], own[UNWIND] = depth, MOST_MOVES if own[UNWIND] == depth else own[UNWIND]
    for name in range(part + NAME, part + (ALIAS if own[part + ALIAS] else NAME) + 1, ALIAS - NAME):
        record(own, own[name], own[name + 1], own[part + POSSIBLE], own[NODES] - started)
    if shared:
        release(own, second)
    return answer
