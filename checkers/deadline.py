"""A time limit for work that looks at the clock now and then."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic


class GaveUp(Exception):
    """The work was left unfinished, so its question is undecided."""


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._end = inf if seconds is None else monotonic() + seconds

    def left(self) -> float:
        return max(self._end - monotonic(), 0.0)

    def check(self) -> None:
        if monotonic() >= self._end:
            raise GaveUp

    @contextmanager
    def paused(self) -> Iterator[None]:
        started = monotonic()
        yield
        self._end += monotonic() - started
