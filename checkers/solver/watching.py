"""Looking in on a search, to report on it and to stop it."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TYPE_CHECKING

from ...support.progress import Progress
from ...support.time_limit import Deadline

if TYPE_CHECKING:
    from .running import Runner

SECONDS_BETWEEN_NOTES = 0.02


class Slow(Exception):
    """The work has outlasted what `allow` gave it."""


class Watch:
    """A note begins with the `stage`. `elsewhere` counts the positions that a cluster searched."""

    def __init__(self, deadline: Deadline, progress: Progress) -> None:
        self._deadline, self.progress = deadline, progress
        self.stage: Callable[[], str] = str
        self.elsewhere, self.nodes, self._table = 0, 0, ""
        self._due = monotonic() + SECONDS_BETWEEN_NOTES
        self.allow(None)

    def allow(self, seconds: float | None, nodes: int = 0) -> None:
        """Work is slow once it passes both. Seconds count from the next look, after any loading."""
        self._allowed, self._first_look = (inf if seconds is None else seconds, nodes), 0.0

    def __call__(self, engine: Runner) -> None:
        self.nodes, self._table = engine.nodes, f", {engine.table_bytes >> 20:,} MB of table"
        self.look()

    def look(self, where: str = "") -> None:
        self._deadline.check()
        now = monotonic()
        if now >= self._due:
            self._due, where = now + SECONDS_BETWEEN_NOTES, where or self._table
            searched = f"{self.nodes + self.elsewhere:,} positions searched"
            self.progress(self.stage() + searched + where)
        self._first_look = self._first_look or now
        seconds, nodes = self._allowed
        if now - self._first_look >= seconds and self.nodes >= nodes:
            raise Slow
