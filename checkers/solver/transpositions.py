"""The transposition table, apart from any one graph."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

MEMORY = 1 << 30


@dataclass(eq=False)
class Transpositions:
    """What searches have learnt, within `memory` bytes for it and one search's stacks.

    Its keys are fingerprints of renumbered graphs, so it serves any number of graphs, in turn or
    at once, but only under one `play`. The first search to need `entries` makes them.
    """

    memory: int = MEMORY
    play: Hashable = None
    entries: Any = None
    filled: int = 0
    lock: Lock = field(default_factory=Lock)

    def serve(self, play: Hashable) -> None:
        if self.play not in (None, play):
            raise ValueError("a transposition table serves one kind of play")
        self.play = play
