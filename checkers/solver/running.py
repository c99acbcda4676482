"""Running a compiled search: its memory, its threads, and the growth of its table."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, wait
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from ...support.memory import free_bytes
from ...support.time_limit import GaveUp
from ...support.workers import executor
from ..instructions import aligned_zeros
from . import layout
from .transpositions import Transpositions

Words = NDArray[np.int64]

SECONDS_BETWEEN_LOOKS = 0.05
# One thread searches alone for so long, since on an easy graph the others would only repeat it.
SECONDS_ALONE = 0.02
FIRST_BUCKETS = 1 << 15
GROWTH = 4
# Of the memory that is free, the table leaves some to other programs.
FREE_SHARE = 0.8
# The threads' stacks take at most this part of the memory allowed.
STACKS_SHARE = 7 / 8
_BUCKET_BYTES = 8 * layout.BUCKET_WORDS
# Ctrl-C waits for a call on the main thread, so each is kept short.
_WORDS_COPIED_AT_ONCE = 1 << 20


class Runner(ABC):
    """`watch` is called now and then during a search, and stops it by raising.

    The table and the threads' stacks stay within the table's `memory`, and within what the machine
    has free. The table grows to fit, keeping its entries, and once it can grow no more, each new
    entry replaces a cheap one. Other runners that use it meanwhile follow at their next look.
    """

    def __init__(
        self,
        root: Words,
        stack: int,
        misere: bool,
        jobs: int,
        table: Transpositions,
        watch: Callable[[Runner], None],
    ) -> None:
        """Each thread gets a copy of `root` at ROOT, and `stack` words above it."""
        table.serve((type(self), misere))
        self._table, self._watch, top = table, watch, layout.ROOT + len(root)
        self._signals = aligned_zeros(layout.BUSY_MARKS + layout.BUSY_SLOTS)
        jobs = max(1, min(jobs, int(table.memory * STACKS_SHARE) // (8 * (top + stack))))
        self._threads = [aligned_zeros(top + stack) for _ in range(jobs)]
        self._own = self._threads[0]
        self._views = [own.data.cast("B") for own in self._threads]
        self._address = self._own.ctypes.data
        for own in self._threads:
            own[layout.ROOT : top], own[layout.SHARED] = root, jobs > 1
            own[layout.SIGNALS], own[layout.MISERE] = self._signals.ctypes.data, misere
        held = self._signals.nbytes + jobs * self._own.nbytes
        self._spare, self._added, self._alone = table.memory - held, 0, SECONDS_ALONE
        with table.lock:
            if table.entries is None:
                if not (buckets := _next_buckets(0, self._spare)):
                    raise GaveUp(f"the search needs over {held:,} bytes of memory")
                table.entries = aligned_zeros(buckets * layout.BUCKET_WORDS)
        self._attach(table.entries)

    @property
    def nodes(self) -> int:
        return self._total(layout.NODES)

    @property
    def table_bytes(self) -> int:
        return self._entries.nbytes

    @abstractmethod
    def _call(self, address: int, job: int, a: int, b: int) -> int:
        """Have the kernel do a job in one thread's memory."""

    def _run(self, job: int, moves: int, a: int = 0, b: int = 0) -> int:
        """On the calling thread, so only for what is quick."""
        self._pose(moves)
        return self._call(self._address, job, a, b)

    def _pose(self, moves: int, at: int = layout.QUESTION) -> None:
        question = moves.to_bytes(8 * layout.MOST_WORDS, "little")
        for view in self._views:
            view[8 * at : 8 * (at + layout.MOST_WORDS)] = question

    def _answer(self, moves: int, target: int, job: int = layout.SOLVE) -> int:
        answer = self._run(job, moves, target, layout.PEEK)
        while answer in (layout.UNKNOWN, layout.STOPPED):
            self._make_room()
            answer = self._search(job, moves, target)
        return answer

    def _search(self, job: int, moves: int, target: int) -> int:
        """Until some thread has the answer, or the table should grow."""
        self._pose(moves)
        self._signals[layout.STOP] = 0

        def search(own: Words) -> int:
            # Holding the engine keeps its memory alive, even if the caller leaves in a hurry.
            return self._call(own.ctypes.data, job, target, layout.INSIST)

        with executor(len(self._threads), threads=True) as pool:
            try:
                searches, started = [pool.submit(search, self._own)], monotonic()
                if self._alone <= 0 or not wait(searches, self._alone).done:
                    searches += [pool.submit(search, own) for own in self._threads[1:]]
                self._alone -= monotonic() - started
                while not wait(searches, SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED).done:
                    self._watch(self)
                    if self._is_crowded() or self._entries is not self._table.entries:
                        break
            finally:
                self._signals[layout.STOP] = 1
                pool.shutdown()
        self._signals[layout.STOP] = 0
        self._count_entries()
        answers = [each.result() for each in searches]
        return next((each for each in answers if each != layout.STOPPED), layout.STOPPED)

    def _total(self, counter: int) -> int:
        return sum(int(own[counter]) for own in self._threads)

    def _count_entries(self) -> None:
        added = self._total(layout.ADDED)
        self._table.filled, self._added = self._table.filled + added - self._added, added

    def _is_crowded(self) -> bool:
        self._count_entries()
        buckets = len(self._table.entries) // layout.BUCKET_WORDS
        return self._table.filled > 2 * buckets and _next_buckets(buckets, self._spare) > 0

    def _attach(self, entries: Words) -> None:
        self._entries = entries
        for own in self._threads:
            own[layout.TABLE] = entries.ctypes.data
            own[layout.BUCKETS] = len(entries) // layout.BUCKET_WORDS

    def _make_room(self) -> None:
        with self._table.lock:
            if self._entries is not self._table.entries:
                self._attach(self._table.entries)
            if self._is_crowded():
                self._grow()

    def _grow(self) -> None:
        old = self._entries
        self._spare = min(self._spare, old.nbytes + int(FREE_SHARE * free_bytes()))
        if not (buckets := _next_buckets(len(old) // layout.BUCKET_WORDS, self._spare)):
            return
        try:
            self._table.entries = aligned_zeros(buckets * layout.BUCKET_WORDS)
        except MemoryError:
            self._spare = 0
            return
        self._attach(self._table.entries)
        self._table.filled = 0
        for start in range(0, len(old), _WORDS_COPIED_AT_ONCE):
            stretch = old[start : start + _WORDS_COPIED_AT_ONCE]
            self._run(layout.COPY, 0, stretch.ctypes.data, len(stretch))


def _next_buckets(buckets: int, spare: int) -> int:
    """The size of the table that follows, or 0. The two exist side by side for a moment."""
    room = spare // _BUCKET_BYTES
    larger = room * GROWTH // (GROWTH + 1)
    while larger // GROWTH >= max(2 * buckets, FIRST_BUCKETS):
        larger //= GROWTH
    larger = min(larger, room - buckets)
    return larger if larger >= 2 * buckets else 0
