"""The endgame search, as a machine that can be stopped and resumed.

A position is the bit set of its legal moves. It splits into components whose moves do not
clash with each other's, and its nimber is the XOR of theirs. For the largest component, the
search asks only whether the nimber is the value wanted. That allows cut-offs, since one option
of that nimber refutes it. The table keeps the nimbers refuted as bits, or -1 - nimber.

Misère play has no such sums. There the position stays whole, and "nimber 0" means a loss.
"""

import numpy as np

from ..census.bits import ONE, ZERO, lowest_bit, mix
from ..census.tables import Counts, Keys
from ..compiling import helper, kernel

NO, YES, PAUSED, TABLE_FULL, TOO_LARGE = range(5)
# A frame holds these, and then its component's moves in the order to try them.
TARGET, REFUTED, SOUGHT, TRIED, SIZE, MOVES = range(6)
DEPTH, ENTRIES, EFFORT = range(3)
# Scratch bit sets.
REST, PART, LARGEST, FRONTIER = range(4)
# No XOR of smaller nimbers reaches this, and each has a bit in a table entry.
ANY_NIMBER = 32


@helper
def _popcount(bits: np.uint64) -> int:
    count = 0
    while bits:
        bits &= bits - ONE
        count += 1
    return count


@helper
def _find(table: Keys, sets: Keys, row: int) -> int:
    """The table row that holds this set, or the vacant one where it belongs."""
    words, hashed = sets.shape[1], ZERO
    for word in range(words):
        hashed = mix(hashed + sets[row, word])
    slot = np.int64(hashed >> np.uint64(32)).item() & (len(table) - 1)
    while table[slot, words]:
        differ = ZERO
        for word in range(words):
            differ |= table[slot, word] ^ sets[row, word]
        if not differ:
            break
        slot = (slot + 1) & (len(table) - 1)
    return slot


@helper
def _take_component(clashes: Keys, sets: Keys, misere: bool) -> int:
    """Move one component from REST to PART, and return its size: 0 when none is left."""
    words, size, seeded = sets.shape[1], 0, False
    for word in range(words):
        rest = sets[REST, word]
        seed = rest if misere else ZERO if seeded else rest & (~rest + ONE)
        seeded |= seed != ZERO
        sets[PART, word] = sets[FRONTIER, word] = seed
        sets[REST, word] = rest ^ seed
    word = 0
    while word < words:
        bits = sets[FRONTIER, word]
        if not bits:
            word += 1
            continue
        move = 64 * word + lowest_bit(bits)
        sets[FRONTIER, word] = bits & (bits - ONE)
        left = ZERO
        for other in range(words):
            reached = clashes[move, other] & sets[REST, other]
            sets[REST, other] ^= reached
            sets[PART, other] |= reached
            sets[FRONTIER, other] |= reached
            left |= sets[REST, other]
        if not left:
            break
        word = 0
    for word in range(words):
        size += _popcount(sets[PART, word])
    return size


@helper
def _order_moves(clashes: Keys, stack: Keys, frames: Counts, depth: int) -> int:
    """List the frame's moves, those that rule out most first, and count them."""
    words, size = stack.shape[1], 0
    for word in range(words):
        bits = stack[depth, word]
        while bits:
            move = 64 * word + lowest_bit(bits)
            bits &= bits - ONE
            left = 0
            for other in range(words):
                left += _popcount(stack[depth, other] & ~clashes[move, other])
            entry, at = left * len(clashes) + move, MOVES + size
            while at > MOVES and frames[depth, at - 1] > entry:
                frames[depth, at] = frames[depth, at - 1]
                at -= 1
            frames[depth, at] = entry
            size += 1
    return size


@helper
def _probe(
    clashes: Keys, table: Keys, sets: Keys, wanted: int, misere: bool
) -> tuple[int, int, int]:
    """Whether REST has the wanted nimber; or PAUSED, with PART's target and table entry."""
    words, largest, more = sets.shape[1], 0, True
    while more:
        size = _take_component(clashes, sets, misere)
        more = size > 0
        if size > largest or not more:
            size, largest = largest, size
            for word in range(words):
                sets[PART, word], sets[LARGEST, word] = sets[LARGEST, word], sets[PART, word]
        if size == 0:
            if misere and not more:
                return NO, 0, 0
        elif size <= (1 if misere else 2):
            # Any move ends it, which loses under misère play.
            wanted ^= 0 if misere else 1
        else:
            known = np.int64(table[_find(table, sets, PART), words]).item()
            if known < 0:
                wanted ^= ~known
            elif not more and (known >> wanted & 1 or wanted > size):
                return NO, 0, 0
            else:
                return PAUSED, ANY_NIMBER if more else wanted, known
    return NO if wanted else YES, 0, 0


@helper
def _least_open(refuted: int) -> int:
    return lowest_bit(~np.uint64(refuted))


@helper
def _learn(frames: Counts, top: int, answer: int) -> int:
    """Take in whether an option has the nimber sought. Returns the table entry, or 0 to go on.

    The target is sought first. If no option has it, the nimber is the target or a lower value.
    """
    sought, target = frames[top, SOUGHT], frames[top, TARGET]
    if answer == YES:
        frames[top, REFUTED] |= 1 << sought
        if sought == target:
            return int(frames[top, REFUTED])
    else:
        frames[top, TRIED] += 1
        if frames[top, TRIED] < frames[top, SIZE]:
            return 0
    least = _least_open(frames[top, REFUTED])
    frames[top, SOUGHT], frames[top, TRIED] = least, 0
    return ~least if least in (sought, target) else 0


@kernel
def advance(
    clashes: Keys,
    root: Keys,
    nimber: int,
    misere: bool,
    table: Keys,
    stack: Keys,
    frames: Counts,
    state: Counts,
) -> int:
    """Work on whether `root` has this nimber, until state[EFFORT] or the table runs out."""
    words = len(root)
    sets = np.empty((FRONTIER + 1, words), np.uint64)
    while state[EFFORT] > 0:
        if 2 * state[ENTRIES] > len(table):
            return TABLE_FULL
        top, wanted, move = state[DEPTH] - 1, nimber, 0
        if top >= 0:
            wanted = frames[top, SOUGHT]
            move = frames[top, MOVES + frames[top, TRIED]] % len(clashes)
        for word in range(words):
            sets[REST, word] = root[word] if top < 0 else stack[top, word] & ~clashes[move, word]
        answer, target, known = _probe(clashes, table, sets, wanted, misere)
        state[EFFORT] -= words * words
        if answer == PAUSED:
            top += 1
            for word in range(words):
                stack[top, word] = sets[PART, word]
            frames[top, TARGET], frames[top, REFUTED], frames[top, TRIED] = target, known, 0
            least = _least_open(known)
            frames[top, SOUGHT] = least if target == ANY_NIMBER else target
            frames[top, SIZE] = _order_moves(clashes, stack, frames, top)
            state[DEPTH] = top + 1
            continue
        if top < 0:
            return answer
        entry = _learn(frames, top, answer)
        if entry == ~ANY_NIMBER:
            return TOO_LARGE
        if entry:
            slot = _find(table, stack, top)
            state[ENTRIES] += table[slot, words] == ZERO
            for word in range(words):
                table[slot, word] = stack[top, word]
            table[slot, words] = entry
            state[DEPTH] = top
    return PAUSED
