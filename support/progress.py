"""Progress notes from slow work. They go to stderr, so they are safe beside --json."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str], None]


class Notice(str):
    """A note that is shown whenever it comes, and stays."""


def silent(note: str) -> None:
    """Discard a note."""


def progress_notes(subject: str, every_seconds: float = 5.0) -> Progress:
    """Print at most one note per interval, and none for work that ends within the first."""
    last = time.monotonic()

    def say(note: str) -> None:
        nonlocal last
        if isinstance(note, Notice) or time.monotonic() - last >= every_seconds:
            last = time.monotonic()
            print(f"{subject}: {note}", file=sys.stderr, flush=True)

    return say


def counted(subject: str, items: Iterable[T], total: int, noun: str) -> Iterator[T]:
    """The items, with notes on how many are done."""
    note = progress_notes(subject)
    for done, item in enumerate(items):
        note(f"{done} of {total} {noun}")
        yield item
