"""The records of every FILE given to `solve`, as one stream."""

import os
import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from queue import Empty, Queue

from ...formats.puzzles.files import STDIN, is_file, read_file, read_text
from ...formats.puzzles.records import Reading, Record

MOST_DRAWN = 3

_PAUSE_SECONDS = 0.2
_READ_AHEAD = 4096


class Input:
    """Iterating yields the records, and None wherever a pipe falls silent."""

    def __init__(self, sources: Sequence[str], reading: Reading) -> None:
        self._sources = [(source, is_file(source)) for source in sources]
        self._reading = reading
        self.files = [source for source, named in self._sources if named]
        self.is_typed = STDIN in self.files and os.isatty(0)
        self.has_many_sources = len(sources) > 1
        self.is_short = False

    def __iter__(self) -> Iterator[Record | None]:
        records = self._records()
        head = []
        for record in islice(records, MOST_DRAWN + 1):
            head.append(record)
            if record is None:
                break
        self.is_short = len(head) <= MOST_DRAWN or head[-1] is None
        return chain(head, records)

    def _records(self) -> Iterator[Record | None]:
        for source, named in self._sources:
            if not named:
                yield from read_text(source, self._reading)
            elif source != STDIN and Path(source).is_file():
                yield from read_file(source, self._reading)
            else:
                yield from _with_pauses(read_file(source, self._reading))


def _with_pauses(records: Iterable[Record]) -> Iterator[Record | None]:
    """Read on another thread, so that a slow writer has its answers without filling a batch."""
    queue: Queue[Record | Exception | None] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for record in records:
                queue.put(record)
            queue.put(None)
        except Exception as error:
            queue.put(error)

    threading.Thread(target=read, daemon=True).start()
    item = queue.get()
    while item is not None:
        if isinstance(item, Exception):
            raise item
        yield item
        try:
            item = queue.get(timeout=_PAUSE_SECONDS)
        except Empty:
            yield None
            item = queue.get()
