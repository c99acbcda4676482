"""What the solver and the prover ask of a search. Sets of moves are bit sets of one graph.

Under misère play only "nimber 0" may be asked about, and it stands for a loss.
"""

from collections.abc import Hashable
from typing import NamedTuple, Protocol

from ..bits import bit_count, members
from ..graph import ConflictGraph


def options(graph: ConflictGraph, moves: int) -> list[tuple[int, int]]:
    """Each move with what it leaves. Those that leave least, and are quickest to settle, lead."""
    found = [(move, moves & ~graph.clashes[move]) for move in members(moves)]
    return sorted(found, key=lambda option: bit_count(option[1]))


class Form(NamedTuple):
    """Two components with one key are equal, and their moves correspond in `order`.

    That has one of each set of twins, and `places` gives every move's place in it. Both have a
    character for each number, so that a map can be made by `str.translate`.
    """

    key: Hashable
    component: int
    order: str
    places: str


class Engine(Protocol):
    @property
    def nodes(self) -> int: ...

    def nimber(self, moves: int) -> int: ...

    def has_nimber(self, moves: int, nimber: int) -> bool: ...

    def known_option(self, moves: int, nimber: int) -> int | None:
        """A move that is seen, with no search, to leave this nimber."""

    def outlook(self, moves: int, nimber: int) -> int:
        """Lower for an option that should be tried sooner. It is for sets of up to LONG moves."""

    def forms(self, moves: int) -> list[Form]:
        """Of the components, in order of their first moves. Misère play keeps the set whole."""

    def mirror(self, component: int) -> dict[int, int] | None:
        """A mirror of the moves of its form, if one is found."""

    def learn(self, component: int, nimber: int) -> None: ...
