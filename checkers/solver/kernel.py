"""The one way into the compiled code. A second would compile all of it again."""

from ..bits import bit_count, lowest_bit
from ..compiling import INT, kernel, spliced
from .labelling import label
from .layout import (
    COPY,
    DEPTH,
    FIND_OPTION,
    KEY,
    LEARN,
    MOST_MOVES,
    PAIRED,
    PEEK,
    QUESTION,
    ROOT,
    SOLVE,
    UNWIND,
)
from .machine import Memory, memory_at
from .options import insert
from .pairing import has_mirror
from .search import ask
from .table import copy_entries, record


@spliced
def _find_option(own: Memory, words: int, stack: int, target: int) -> int:
    """A move that is already known to leave the target, and leaves the fewest moves; or -1."""
    listed = 0
    for word in range(words):
        bits = own[QUESTION + word]
        while bits:
            move, left = 64 * word + lowest_bit(bits), 0
            bits &= bits - 1
            for each in range(words):
                left += bit_count(own[QUESTION + each] & ~own[ROOT + move * words + each])
            insert(own, stack, listed, left * MOST_MOVES + move)
            listed += 1
    for at in range(listed):
        move = own[stack + at] % MOST_MOVES
        for word in range(words):
            own[stack + listed + word] = own[QUESTION + word] & ~own[ROOT + move * words + word]
        if ask(own, INT(ROOT), words, stack + listed, target, INT(PEEK)) == target:
            return int(move)
    return -1


@kernel
def run(address: int, job: int, words: int, stack: int, a: int, b: int) -> int:
    """Do a job on the set at QUESTION, in the memory at this address.

    SOLVE asks for nimber `a` in manner `b`. FIND_OPTION seeks a move to nimber `a`. LABEL leaves
    KEY and ORDER, and if `a` is set, IMAGE and whether it is a mirror in PAIRED. LEARN records
    nimber `a`. COPY takes over `b` words of the table at address `a`.
    """
    own, root = memory_at(address), INT(ROOT)
    own[DEPTH], own[UNWIND] = 0, MOST_MOVES
    for word in range(words):
        own[stack + word] = own[QUESTION + word]
    if job == SOLVE:
        return ask(own, root, words, stack, a, b)
    if job == FIND_OPTION:
        return _find_option(own, words, stack, a)
    if job == COPY:
        copy_entries(own, memory_at(a), b)
        return 0
    size = label(own, root, words, stack, stack + words)
    if job == LEARN:
        record(own, own[KEY], own[KEY + 1], 1 << a, size)
    elif own[PAIRED]:
        own[PAIRED] = a and has_mirror(own, root, words, stack, size, stack + words)
    return size
