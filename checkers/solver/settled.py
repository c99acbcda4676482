"""The answers at the top of a search, from which a later one can resume."""

from collections.abc import Callable
from hashlib import blake2b
from time import monotonic

# For a set of moves, and then a nimber, whether it has that nimber. None: it takes long to tell.
Answers = dict[str, dict[str, bool | None]]

SECONDS_BETWEEN_SAVES = 1.0


class Settled:
    """Of one graph. A search that never had to `open` a question is not worth saving."""

    def __init__(
        self, earlier: Answers | None = None, keep: Callable[[Answers], object] | None = None
    ) -> None:
        self._answers, self.keep = earlier or {}, keep
        self.resumed = self.is_long = bool(earlier)
        self._unsaved, self._due = False, 0.0

    def answer(self, moves: int, nimber: int) -> bool | None:
        known = self._answers.get(_name(moves), {})
        answer = known.get(str(nimber))
        return False if not answer and any(known.values()) else answer

    def is_open(self, moves: int, nimber: int) -> bool:
        return str(nimber) in self._answers.get(_name(moves), {})

    def open(self, moves: int, nimber: int) -> None:
        self.is_long = True
        self.add(moves, nimber, None)

    def add(self, moves: int, nimber: int, answer: bool | None) -> None:
        self._answers.setdefault(_name(moves), {})[str(nimber)] = answer
        self._unsaved = True

    def save(self, *, at_once: bool = False) -> None:
        if self.keep and self.is_long and self._unsaved and (at_once or monotonic() >= self._due):
            self.keep(self._answers)
            self._unsaved, self._due = False, monotonic() + SECONDS_BETWEEN_SAVES


def _name(moves: int) -> str:
    return blake2b(f"{moves:x}".encode(), digest_size=16).hexdigest()
