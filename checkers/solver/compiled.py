"""The compiled search for nimbers, as an engine."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ...support.time_limit import GaveUp
from ..bits import as_words, bit_count
from ..graph import ConflictGraph
from ..instructions import aligned_zeros
from . import layout
from .engine import Form, options
from .kernel import run
from .running import Runner
from .transpositions import Transpositions

# Ctrl-C waits for a call on the main thread, so each is kept short.
_MOVES_SCANNED_AT_ONCE = 200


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
        size = len(graph.moves)
        rows = as_words(graph.clashes, size).view(np.int64)
        self._graph, words = graph, rows.shape[1]
        self._words, self._stack = words, layout.ROOT + rows.size
        # At worst a level loses one move. It holds a graph, a queue, and sets for two calls.
        stack = sum(n * (-(-n // 64) + 1) + 8 * words for n in range(size + 2)) + size
        super().__init__(rows.ravel(), stack, misere, jobs, table, watch)
        # Play on a dense graph is short, and its components seldom recur, so a table gains less.
        density = sum(map(bit_count, graph.clashes)) / max(size, 1) ** 2
        for own in self._threads:
            own[layout.FEW] = min(max(85 * density, 8), 24)

    def nimber(self, moves: int) -> int:
        return self._solve(moves, layout.ANY)

    def has_nimber(self, moves: int, nimber: int) -> bool:
        return self._solve(moves, nimber) == nimber

    def known_option(self, moves: int, nimber: int) -> int | None:
        if bit_count(moves) <= _MOVES_SCANNED_AT_ONCE:
            move = self._run(layout.FIND_OPTION, moves, nimber)
            return None if move < 0 else move
        for move, left in options(self._graph, moves):
            self._watch(self)
            if self._run(layout.SOLVE, left, nimber, layout.PEEK) == nimber:
                return move
        return None

    def form(self, component: int) -> Form:
        size, own = self._run(layout.LABEL, component), self._own
        key = own[layout.KEY : layout.KEY + 2].tobytes()
        return Form(key, own[layout.ORDER : layout.ORDER + size].tolist())

    def mirror(self, component: int) -> dict[int, int] | None:
        size, own = self._run(layout.LABEL, component, 1), self._own
        if not own[layout.PAIRED]:
            return None
        moves = own[layout.ORDER : layout.ORDER + size].tolist()
        return {move: int(own[layout.IMAGE + move]) for move in moves}

    def learn(self, component: int, nimber: int) -> None:
        self._run(layout.LEARN, component, nimber)
        self._make_room()

    def _call(self, address: int, job: int, a: int, b: int) -> int:
        return run(address, job, self._words, self._stack, a, b)

    def _solve(self, moves: int, target: int) -> int:
        answer = self._answer(moves, target)
        if answer == layout.TOO_LARGE:
            raise GaveUp(f"a component has a nimber of {layout.ANY} or more")
        return answer
