"""The compiled partisan search, as an engine."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...bits import bit_count, members
from ...graph import ConflictGraph
from ...instructions import aligned_zeros
from .. import layout as shared
from ..running import Runner, Words
from ..transpositions import Transpositions
from . import layout
from .engine import Form, Turn
from .search import run


def _words(sides: tuple[int, int]) -> int:
    """A power of two, so that the kernel is compiled for few widths."""
    return 1 << (max(1, *map(bit_count, sides)) - 1 >> 6).bit_length()


def load_kernel(sides: tuple[int, int]) -> None:
    """Compile it for sets of these sizes, or read it from the cache, by a job that does nothing."""
    own = aligned_zeros(shared.ROOT)
    run(own.ctypes.data, shared.COPY, (0,) * _words(sides), 0, 0)


def _root(graph: ConflictGraph, names: Words) -> Words:
    """All from ROOT to the stack."""
    head = np.zeros(layout.TABLES, np.int64)
    head[layout.NAMES : layout.NAMES + len(names)] = names
    head[layout.WORTH :] = (1 << 16) // np.arange(2, 2 + layout.TABLES - layout.WORTH)
    # The name -1 reads a row and a column that clash with nothing.
    clashes = np.pad(graph.matrix, (0, 1))[np.ix_(names, names)]
    rows = np.packbits(clashes, axis=1, bitorder="little").view("<i8").astype(np.int64)
    (left_left, left_right), (right_left, right_right) = (
        np.hsplit(half, 2) for half in np.vsplit(rows, 2)
    )
    room = np.zeros_like(left_left)
    tables = left_left, left_right, room, right_right, right_left, room, rows
    return np.concatenate([head[shared.ROOT :], *(table.ravel() for table in tables)])


class CompiledEngine(Runner):
    """`sides` has all of Left's moves, and all of Right's."""

    def __init__(
        self,
        graph: ConflictGraph,
        sides: tuple[int, int],
        misere: bool,
        jobs: int,
        table: Transpositions,
        watch: Callable[[Runner], None],
    ) -> None:
        self._words = (0,) * _words(sides)
        self._room = room = 64 * len(self._words)
        self._names = [name for s in sides for name in (*members(s), *[-1] * room)[:room]]
        # Each level holds a queue, and the last also a labelled graph.
        stack = (room + 1) * (2 * room + 2) + 4 * room * (len(self._words) + 1)
        super().__init__(_root(graph, np.array(self._names)), stack, misere, jobs, table, watch)

    def wins(self, turn: Turn) -> bool:
        self._pose(turn.theirs, layout.THEIRS)
        return self._answer(turn.mine, turn.player) == layout.WON

    def known_move(self, turn: Turn) -> int | None:
        move = self._on(turn, shared.FIND_OPTION)
        return None if move == layout.NO_MOVE else self._names[turn.player * self._room + move]

    def form(self, turn: Turn) -> Form:
        size, own = self._on(turn, shared.LABEL), self._own
        sides: tuple[list[int], list[int]] = [], []
        for vertex in own[shared.ORDER : shared.ORDER + size].tolist():
            sides[vertex // self._room ^ turn.player].append(self._names[vertex])
        return Form(own[shared.KEY : shared.KEY + 2].tobytes(), *sides)

    def mirror(self, turn: Turn) -> dict[int, int] | None:
        self._on(turn, shared.LABEL, 1)
        if not self._own[shared.PAIRED]:
            return None
        names, images, start = self._names, self._own[shared.IMAGE :], turn.player * self._room
        return {move: names[images[names.index(move, start)]] for move in members(turn.mine)}

    def learn(self, turn: Turn, spare: int) -> None:
        self._on(turn, shared.LEARN, spare)
        self._make_room()

    def _on(self, turn: Turn, job: int, b: int = 0) -> int:
        self._pose(turn.theirs, layout.THEIRS)
        return self._run(job, turn.mine, turn.player, b)

    def _call(self, address: int, job: int, a: int, b: int) -> int:
        return run(address, job, self._words, a, b)
