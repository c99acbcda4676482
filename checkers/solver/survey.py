"""Listing the options of a graph, and looking their parts up, before any is searched.

A node on the stack is a graph, a queue of its open options, a record for each option, and then
the options' parts.
"""

from ..bits import bit_count
from ..compiling import INT, helper, piece
from .fingerprints import fingerprint, list_neighbours
from .labelling import label
from .lanes import WIDTH
from .layout import (
    ALIAS,
    ALLOWED,
    ANY,
    CEILING,
    CLASHES,
    COLOUR,
    COST,
    DEPTH,
    KEY,
    KINDS,
    MISERE,
    MOVES,
    NAME,
    NO_ROOM,
    OPEN,
    PAIRED,
    POSSIBLE,
    REPLIES,
    REPLY,
    SIZE,
    STOPPED,
    TIES,
    TOP,
    UNKNOWN,
    node_words,
)
from .machine import Memory, below, colour, load, set_colour
from .options import END, FIRST, LACKS, LONE, MASK, SUM, UNSOLVED, gather, option_at
from .pairing import has_mirror
from .sets import note_spans, take_component
from .sharing import may_go_on
from .strips import is_strip, name_stretch, sum_strip
from .table import EVERY_NIMBER, recall, record, verdict

# A part that was met before has had some of its options searched.
_FAMILIAR = 120
_node_words = piece(node_words)


@piece
def may_spend(own: Memory, steps: int) -> bool:
    """Whether the question opened last is still wanted, and has time for so much more work."""
    own[ALLOWED] -= steps
    return bool(may_go_on(own, max(own[DEPTH] - 1, 0)) and own[ALLOWED] >= 0)


@piece
def has_room(own: Memory, top: int, words: int, size: int) -> bool:
    return bool(top + _node_words(words, size) < own[CEILING])


@piece
def _take_in(own: Memory, part: int, known: int) -> None:
    own[part + POSSIBLE] &= known
    own[part + COST] -= _FAMILIAR * (known != EVERY_NIMBER)


@piece
def _order_moves(own: Memory, graph: int, words: int, size: int, queue: int) -> None:
    """In a graph of one word, those that leave the fewest moves come first."""
    if words > 1:
        for move in range(size):
            own[queue + move] = move
        return
    for move in range(size):
        set_colour(own, COLOUR, move, 64 - bit_count(own[graph + move]) << 6 | move)
    keys, everything = load(own, COLOUR), (2 << size - 1) - 1
    for move in range(size):
        own[queue + bit_count(below(keys, colour(own, COLOUR, move)) & everything)] = move


@piece
def _list_parts(own: Memory, graph: int, words: int, size: int, move: int, top: int) -> int:
    """Of what the move leaves, or for -1 of the whole graph. Returns their end, or NO_ROOM."""
    option, rest = option_at(graph, words, size, max(move, 0)), option_at(graph, words, size, size)
    for word in range(words):
        everything = -1 if word < size >> 6 else (1 << (size & 63)) - 1
        own[rest + word] = everything & ~(own[graph + move * words + word] if move >= 0 else 0)
    own[option + FIRST], own[option + LONE], own[option + LACKS], left = top, 0, 0, 0
    for word in range(words):
        left += bit_count(own[rest + word])
    while left:
        moves = take_component(own, graph, words, rest, top + MOVES)
        left -= moves
        if moves <= 2 and not own[MISERE]:
            own[option + LONE] ^= 1
        elif has_room(own, top, words, size):
            top += MOVES + words
        else:
            return NO_ROOM
    # Under misère play, whoever has no move has won.
    own[option + LONE] |= own[MISERE] & (top == own[option + FIRST])
    own[option + END] = top
    return top


@piece
def _look_up(own: Memory, graph: int, words: int, size: int, first: int, count: int) -> None:
    if words > 1 and is_strip(own, size):
        for lane in range(count):
            name_stretch(own, graph, words, first + lane * (MOVES + words))
    else:
        fingerprint(own, words, size, first, count)
    for lane in range(count):
        part = first + lane * (MOVES + words)
        moves = own[part + SIZE]
        own[part + POSSIBLE] = 0b11 if own[MISERE] else (2 << min(moves, ANY)) - 1 - (moves == 1)
        _take_in(own, part, recall(own, own[part + NAME], own[part + NAME + 1]))


@piece
def _remaining(own: Memory, option: int, move: int, possible: int, target: int) -> int:
    """The nimbers that a solved option leaves possible. It may be the REPLY."""
    nimber = own[option + SUM]
    own[REPLY] = move if nimber == target and own[REPLY] < 0 else own[REPLY]
    own[REPLIES] |= ((nimber == target) & (move < 64)) << (move & 63)
    return int(possible & ~((nimber < (1 if own[MISERE] else ANY)) << nimber))


@piece
def _survey(
    own: Memory, graph: int, words: int, size: int, possible: int, target: int, whole: bool
) -> int:
    queue, stride, count = graph + size * words, MOVES + words, 1 if whole else size
    if words > 1:
        note_spans(own, graph, words, size)
    if words > 1 and is_strip(own, size):
        sum_strip(own, graph, words, size)
    else:
        list_neighbours(own, graph, words, size)
    _order_moves(own, graph, words, count, queue)
    top = looked = option_at(graph, words, size, size) + words
    listed = gathered = still_open = 0
    own[REPLY], own[REPLIES] = -1, 0
    # A large graph is surveyed to the end. On a long strip that gives the nimber itself.
    while gathered < count and (words > 1 or verdict(possible, target) == UNKNOWN):
        if not may_spend(own, size):
            return STOPPED
        while listed < count and top < looked + WIDTH * stride:
            top = _list_parts(own, graph, words, size, own[queue + listed] - whole, top)
            if top < 0:
                return top
            listed += 1
        lanes = min((top - looked) // stride, WIDTH)
        if lanes:
            _look_up(own, graph, words, size, looked, lanes)
            looked += lanes * stride
        while gathered < listed:
            move = own[queue + gathered]
            option = option_at(graph, words, size, move)
            if own[option + END] > looked:
                break
            gathered += 1
            gather(own, words, option)
            if own[option + UNSOLVED]:
                own[queue + still_open] = move
                still_open += 1
            else:
                possible = _remaining(own, option, move, possible, target)
    own[TOP], own[OPEN] = top, still_open
    return possible


@helper
def survey(
    own: Memory, graph: int, words: int, size: int, possible: int, target: int, whole: bool
) -> int:
    """The nimbers that the options leave possible, or STOPPED or NO_ROOM. It sets TOP and OPEN.

    It may end once the target is decided. With `whole`, the one option is to make no move.
    """
    if words == 1:
        # The compiler makes a copy with no loops over words.
        return _survey(own, graph, INT(1), size, possible, target, whole)
    return _survey(own, graph, words, size, possible, target, whole)


@piece
def is_sparse(own: Memory, part: int) -> bool:
    return bool(own[part + CLASHES] <= 5 * own[part + SIZE] + own[part + SIZE] // 2)


@piece
def looks_symmetric(own: Memory, part: int) -> bool:
    """In a sparse part a local symmetry makes few keys, so only one of the whole counts."""
    return bool((2 if is_sparse(own, part) else 12) * own[part + TIES] >= own[part + SIZE])


@helper
def identify(own: Memory, rows: int, words: int, part: int, top: int) -> bool:
    """Give the part its key by labelling, look that up, and seek a mirror. False if stopped."""
    if own[part + ALIAS]:
        return True
    if not may_spend(own, own[part + SIZE] * words * words):
        return False
    for word in range(words):
        own[top + word] = own[part + MOVES + word]
    size = label(own, rows, words, top, top + words)
    first, second = own[part + NAME], own[part + NAME + 1]
    own[part + ALIAS], own[part + ALIAS + 1] = first, second
    own[part + NAME], own[part + NAME + 1] = own[KEY], own[KEY + 1]
    own[part + COST] -= 2 * own[part + COST] * (size - own[KINDS]) // (3 * size)
    known = recall(own, own[KEY], own[KEY + 1])
    unseen = known == EVERY_NIMBER and not own[MISERE]
    if unseen and own[PAIRED] and has_mirror(own, rows, words, top, size, top + words):
        known = 0b1
    if own[part + POSSIBLE] & ~known:
        _take_in(own, part, known)
        record(own, first, second, own[part + POSSIBLE], size)
    return True


@piece
def _has_a_like(own: Memory, words: int, option: int, part: int) -> bool:
    for other in range(own[option + FIRST], own[option + END], MOVES + words):
        if other != part and own[other + SIZE] == own[part + SIZE]:
            return True
    return False


@helper
def identify_options(
    own: Memory, graph: int, words: int, size: int, possible: int, target: int, whole: bool
) -> int:
    """Go on from `survey`, by labelling the symmetric parts that may be known under other keys.

    Those are the parts that stand alone, and those that might cancel.
    """
    queue, last = graph + size * words, 0
    for at in range(own[OPEN]):
        move = own[queue + at] & MASK
        option, changed = option_at(graph, words, size, move), False
        for part in range(own[option + FIRST], own[option + END], MOVES + words):
            unsolved = own[part + POSSIBLE] & own[part + POSSIBLE] - 1
            if not (unsolved and looks_symmetric(own, part)):
                continue
            split = own[option + END] - own[option + FIRST] > MOVES + words
            alone = not (whole or own[option + UNSOLVED] > 1 or (split and is_sparse(own, part)))
            # A copy of the part labelled last will be found under the key that they share.
            if own[part + NAME] != last if alone else _has_a_like(own, words, option, part):
                last = own[part + NAME]
                if not identify(own, graph, words, part, own[TOP]):
                    return STOPPED
                changed = True
        if changed:
            gather(own, words, option)
        if not own[option + UNSOLVED]:
            possible = _remaining(own, option, move, possible, target)
            if verdict(possible, target) != UNKNOWN:
                break
    return possible
