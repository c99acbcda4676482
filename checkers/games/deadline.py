"""A time limit for work that looks at the clock now and then."""

from time import monotonic


class GaveUp(Exception):
    """The work was left unfinished, so its question is undecided."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    def check(self) -> None:
        if monotonic() >= self._end:
            raise GaveUp
