"""The compiled search for nimbers, as an engine."""

from __future__ import annotations

from collections.abc import Callable
from itertools import accumulate
from struct import Struct

import numpy as np

from ...support.time_limit import GaveUp
from ..bits import as_words, bit_count
from ..graph import ConflictGraph
from ..instructions import aligned_zeros
from . import layout
from .endgames import ENDGAME_WORDS, masks
from .engine import Form
from .fingerprints import list_words
from .kernel import run
from .running import Runner
from .transpositions import Transpositions

# The share of pairs that clash, up to which no endgame is played out.
_SPARSE = 0.13
# A thread's stack takes at most this part of the memory.
_STACK_SHARE = 4
_HEADING = Struct("<16sqq")


def load_kernel() -> None:
    """Compile it, or read it from the cache, by a job that does nothing."""
    own = aligned_zeros(layout.ROOT)
    run(own.ctypes.data, layout.COPY, 0, 0, 0, 0)


class CompiledEngine(Runner):
    def __init__(
        self,
        graph: ConflictGraph,
        misere: bool,
        jobs: int,
        table: Transpositions,
        watch: Callable[[Runner], None],
    ) -> None:
        size, clashes = len(graph.moves), sum(map(bit_count, graph.clashes))
        rows = as_words(graph.clashes, size).view(np.int64)
        self._size, self._words = size, (words := rows.shape[1])
        # Play on a dense graph is short, and its components seldom recur, so a table gains less.
        few = min(int(800 * (clashes / max(size, 1) ** 2 - _SPARSE)), 64)
        neighbours = layout.ROOT + rows.size
        _, edges, endgames = accumulate(list_words(size, clashes), initial=neighbours)
        self._stack = endgames + ENDGAME_WORDS * (few > 0)
        # Each level has a graph and some parts for each move. A level loses at least one move.
        levels = 3 * size * size * (words + layout.MOVES)
        least = 2 * layout.node_words(words, size)
        end = self._stack + least + min(levels, table.memory // _STACK_SHARE // 8)
        super().__init__(rows.ravel(), end - neighbours, misere, jobs, table, watch)
        for own in self._threads:
            own[layout.NEIGHBOURS], own[layout.EDGES], own[layout.CEILING] = neighbours, edges, end
            own[layout.FEW], own[layout.ENDGAMES] = few, endgames
            own[layout.MASKS] = masks().ctypes.data if few > 0 else 0

    def nimber(self, moves: int) -> int:
        return self._solve(moves, layout.ANY)

    def has_nimber(self, moves: int, nimber: int) -> bool:
        return self._solve(moves, nimber) == nimber

    def known_option(self, moves: int, nimber: int) -> int | None:
        move = self._solve(moves, nimber, layout.FIND_OPTION)
        return None if move < 0 else move

    def outlook(self, moves: int, nimber: int) -> int:
        return self._run(layout.PROBE, moves, nimber, layout.INSIST)

    def forms(self, moves: int) -> list[Form]:
        end, width = self._run(layout.SPLIT, moves, self._size), 8 * self._words
        text, at, found = self._own[self._stack + self._words : end].tobytes(), 0, []
        while at < len(text):
            key, kept, size = _HEADING.unpack_from(text, at)
            at += _HEADING.size + width
            part = int.from_bytes(text[at - width : at], "little")
            lists = text[at : at + 2 * (kept + size)].decode("utf-16-le")
            found.append(Form(key, part, lists[:kept], lists[kept:]))
            at += 8 * (size // 2 + 1)
        return found

    def mirror(self, component: int) -> dict[int, int] | None:
        size, own = self._run(layout.LABEL, component), self._own
        if not own[layout.PAIRED]:
            return None
        moves = own[layout.ORDER : layout.ORDER + size].tolist()
        return {move: int(own[layout.IMAGE + move]) for move in moves}

    def learn(self, component: int, nimber: int) -> None:
        self._run(layout.LEARN, component, nimber)
        self._make_room()

    def _call(self, address: int, job: int, a: int, b: int) -> int:
        return run(address, job, self._words, self._stack, a, b)

    def _solve(self, moves: int, target: int, job: int = layout.SOLVE) -> int:
        answer = self._answer(moves, target, job)
        if answer == layout.NO_ROOM:
            raise GaveUp("the search goes too deep for the memory allowed")
        if answer == layout.TOO_LARGE:
            raise GaveUp(f"a component has a nimber of {layout.ANY} or more")
        return answer
