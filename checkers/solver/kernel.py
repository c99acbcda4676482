"""The one way into the compiled code. A second would compile all of it again."""

from ..bits import bit_count
from ..compiling import INT, kernel
from .forms import write_forms
from .labelling import label
from .layout import (
    ALLOWED,
    COPY,
    DEPTH,
    FIND_OPTION,
    INSIST,
    KEY,
    LABEL,
    LEARN,
    MISERE,
    MOST_MOVES,
    MOVES,
    NAME,
    OTHER,
    OUTLOOK,
    PAIRED,
    PEEK,
    PROBE,
    QUESTION,
    REPLY,
    ROOT,
    SPLIT,
    TOP,
    UNKNOWN,
    UNWIND,
)
from .machine import Memory, memory_at
from .options import END, FIRST, LARGEST, LONE, UNSOLVED, option_at
from .pairing import has_mirror
from .probing import AT_ONCE, to_probe
from .search import settle
from .sets import member_at, note_spans, write_graph
from .survey import identify_options, is_sparse, survey
from .table import EVERY_NIMBER, copy_entries, record

# The steps of a PEEK, which runs on the main thread.
_INSTANT = 40_000


@kernel
def run(address: int, job: int, words: int, stack: int, a: int, b: int) -> int:
    """Do a job on the set at QUESTION, in the memory at this address.

    SOLVE asks for nimber `a`, and FIND_OPTION for a move that is known to leave it, in manner `b`.
    LABEL leaves ORDER, IMAGE, and whether that is a mirror in PAIRED. SPLIT writes the forms of the
    components after the set, in a graph of `a` moves. LEARN records nimber `a` of a component,
    under both of its keys. COPY takes over `b` words of the table at address `a`.
    PROBE gives the outlook for nimber `a`, or 0 in a dense graph.
    """
    own: Memory = memory_at(address)
    root, question, size = INT(ROOT), INT(QUESTION), INT(0)
    own[DEPTH], own[UNWIND] = 0, MOST_MOVES
    own[ALLOWED] = _INSTANT if b == PEEK and job != LEARN else 1 << 62
    if job == COPY:
        copy_entries(own, memory_at(a), b)
        return 0
    for word in range(words):
        own[stack + word] = own[question + word]
        size += bit_count(own[question + word])
    if job == SPLIT:
        note_spans(own, root, words, a if words > 1 else 0)
        return write_forms(own, root, words, stack, stack + words)
    if job in (LABEL, LEARN):
        kept = label(own, root, words, stack, stack + words)
        if job == LABEL:
            own[PAIRED] = own[PAIRED] and has_mirror(own, root, words, stack, kept, stack + words)
            return kept
        record(own, own[KEY], own[KEY + 1], 1 << a, kept)
    if not size:
        return OTHER if job == FIND_OPTION else int(own[MISERE])
    inner, whole = INT(size + 63 >> 6), job != FIND_OPTION
    write_graph(own, root, words, question, size, stack)
    possible = survey(own, stack, inner, size, INT(EVERY_NIMBER), a, whole)
    if possible > 0 and own[REPLY] < 0:
        possible = identify_options(own, stack, inner, size, possible, a, whole)
    if possible < 0:
        return possible
    if job == FIND_OPTION:
        return member_at(own, question, own[REPLY]) if own[REPLY] >= 0 else OTHER
    option = option_at(stack, inner, size, INT(0))
    if job == LEARN:
        part = own[option + FIRST]
        if own[option + END] == part + MOVES + inner and not own[option + LONE]:
            record(own, own[part + NAME], own[part + NAME + 1], 1 << a, size)
        return 0
    if job == PROBE and own[option + UNSOLVED] and not to_probe(own, own[option + LARGEST]):
        return AT_ONCE if is_sparse(own, own[option + LARGEST]) else 0
    manner = INT(PEEK if job == PROBE else INSIST)
    found = settle(own, stack, inner, INT(0), option, a, manner, own[TOP])
    return found if job != PROBE else own[OUTLOOK] if found == UNKNOWN else AT_ONCE
