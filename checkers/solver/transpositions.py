"""The transposition table, apart from any one graph."""

from __future__ import annotations

import os
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from typing import Any

MEMORY = 1 << 30


@dataclass(eq=False)
class Transpositions:
    """What searches have learnt, within `memory` bytes for it and one search's stacks.

    Its keys are fingerprints of renumbered graphs, so it serves any number of graphs, in turn or
    at once, but only under one `play`. The first search to need `entries` makes them.
    Sent to a worker, it stands for that process's own table, which lasts until another is sent.
    """

    memory: int = MEMORY
    play: Hashable = None
    entries: Any = None
    filled: int = 0
    lock: Lock = field(default_factory=Lock)
    name: str = field(default_factory=lambda: os.urandom(8).hex())

    def __reduce__(self) -> tuple[Any, ...]:
        return _of_this_process, (self.name, self.memory)

    def serve(self, play: Hashable) -> None:
        if self.play not in (None, play):
            raise ValueError("a transposition table serves one kind of play")
        self.play = play


@lru_cache(maxsize=1)
def _of_this_process(name: str, memory: int) -> Transpositions:
    return Transpositions(memory, name=name)
