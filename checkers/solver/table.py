"""What is known of components, shared by all threads without a lock.

An entry is two words. The second holds 27 bits of the key, 5 for the effort spent, and a bit for
each nimber that is still possible, the top one for all from ANY up.
The first is the rest of the key, XORed with the second, so an entry that two threads tore matches
nothing. A full bucket gives up its cheapest entry.
"""

from ..bits import lowest_bit
from ..compiling import helper, piece
from .layout import ADDED, ANY, BUCKET_WORDS, BUCKETS, OTHER, TABLE, TOO_LARGE, UNKNOWN
from .machine import Memory, high_product, memory_at, prefetch, read_shared, write_shared

EVERY_NIMBER = (1 << 32) - 1
_EFFORT, _KEY = 32, 37


@piece
def verdict(possible: int, target: int) -> int:
    """The answer, if these possible nimbers give one."""
    if not possible & possible - 1 and not possible >> ANY:
        return lowest_bit(possible)
    if possible == 1 << ANY and target == ANY:
        return TOO_LARGE
    return UNKNOWN if target == ANY or possible >> target & 1 else OTHER


@piece
def _bucket(own: Memory, first: int) -> int:
    return int(BUCKET_WORDS * high_product(first, own[BUCKETS]))


@piece
def expect(own: Memory, first: int) -> None:
    """Start fetching what `recall` will read."""
    prefetch(memory_at(own[TABLE]), _bucket(own, first))


@piece
def recall(own: Memory, first: int, second: int) -> int:
    """The nimbers that the component with this key may have."""
    table, bucket, possible = memory_at(own[TABLE]), _bucket(own, first), EVERY_NIMBER
    for at in range(0, BUCKET_WORDS, 2):
        entry = read_shared(table, bucket + at + 1)
        differ = read_shared(table, bucket + at) ^ entry ^ first | (entry ^ second) >> _KEY
        possible &= entry | -(differ != 0)
    return possible


@helper
def record(own: Memory, first: int, second: int, possible: int, nodes: int) -> None:
    effort = 0
    while nodes >> effort + 1:
        effort += 1
    table, bucket = memory_at(own[TABLE]), _bucket(own, first)
    place, least = bucket, 32
    for at in range(bucket, bucket + BUCKET_WORDS, 2):
        entry = read_shared(table, at + 1)
        spent = entry >> _EFFORT & 31 if entry else -1
        if read_shared(table, at) ^ entry == first and (entry ^ second) >> _KEY == 0:
            place, least, possible, effort = at, 0, possible & entry, max(effort, spent)
            break
        if spent < least:
            place, least = at, spent
    own[ADDED] += least < 0
    entry = second >> _KEY << _KEY | min(effort, 31) << _EFFORT | possible
    write_shared(table, place, first ^ entry)
    write_shared(table, place + 1, entry)


@helper
def copy_entries(own: Memory, old: Memory, words: int) -> None:
    """Move a stretch of an outgrown table into this one."""
    for at in range(0, words, 2):
        entry = old[at + 1]
        if entry:
            record(own, old[at] ^ entry, entry, entry & EVERY_NIMBER, 1 << (entry >> _EFFORT & 31))
