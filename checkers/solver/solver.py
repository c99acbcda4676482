"""The questions that can be asked of a position, given the graph of its legal moves."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Generic, Protocol, TypeVar

from ...model import Move
from ...support.progress import Notice, Progress, silent
from ...support.time_limit import Deadline, GaveUp
from ...support.workers import Cluster, core_count
from ..graph import ConflictGraph
from .engine import Engine
from .layout import MOST_MOVES
from .plain import Outgrown, PlainEngine
from .roots import Roots
from .settled import Settled
from .transpositions import MEMORY as MEMORY
from .transpositions import Transpositions
from .watching import Watch


class _Counted(Protocol):
    @property
    def nodes(self) -> int: ...


T = TypeVar("T")
E = TypeVar("E", bound=_Counted)

# Plain Python goes first on so few moves, for a fraction of the time that numba takes to load.
PLAIN_MOVES, PLAIN_STEPS = 48, 12_000


class Search(ABC, Generic[E]):
    """Any answer may raise GaveUp, which says why. All share one table.

    `memory` is a number of bytes, or a table that other searches share.
    `progress` is called on the caller's thread, and may raise to stop the search.
    Only an impartial search resumes from what is `settled`, and spreads over a `cluster`.
    """

    engine: E

    def __init__(
        self,
        graph: ConflictGraph,
        misere: bool = False,
        deadline: Deadline | None = None,
        jobs: int | None = None,
        memory: int | Transpositions = MEMORY,
        progress: Progress = silent,
        *,
        settled: Settled | None = None,
        cluster: Cluster | None = None,
    ) -> None:
        self._admit(graph)
        self.graph, self.misere, self.deadline = graph, misere, deadline or Deadline(None)
        self.jobs, self.settled, self.cluster = jobs, settled or Settled(), cluster
        self.table, self._watch = _table(memory), Watch(self.deadline, progress)
        steps = PLAIN_STEPS if len(graph.moves) <= PLAIN_MOVES else 0
        self.engine = self._plain_engine(steps)
        if self.settled.resumed:
            progress(Notice("resumed a search that an earlier run saved"))

    @property
    def nodes(self) -> int:
        return self.engine.nodes

    def with_engine(self, work: Callable[[], T]) -> T:
        """Do the work, and again with the compiled engine if it outgrows the plain one."""
        self.deadline.check()
        try:
            return work()
        except Outgrown:
            self.engine = self.compiled_engine(self.jobs or core_count(), self.table)
        return work()

    def compiled_engine(self, jobs: int, memory: int | Transpositions) -> E:
        # Compiling must not use up the time, or an easy question would go undecided at first.
        with self.deadline.paused():
            return self._compiled_engine(jobs, _table(memory))

    def _admit(self, graph: ConflictGraph) -> None:
        if len(graph.moves) > MOST_MOVES:
            raise GaveUp(f"the search takes at most {MOST_MOVES:,} legal moves")

    @abstractmethod
    def _compiled_engine(self, jobs: int, table: Transpositions) -> E: ...

    @abstractmethod
    def _plain_engine(self, steps: int) -> E: ...


def _table(memory: int | Transpositions) -> Transpositions:
    return Transpositions(memory) if isinstance(memory, int) else memory


class Solver(Search[Engine]):
    """For impartial play."""

    def mover_wins(self) -> bool:
        return not self._at_the_root(Roots.is_lost)

    def nimber(self) -> int:
        if self.misere:
            raise ValueError("misère play has no nimbers")
        return self._at_the_root(Roots.nimber)

    def best_move(self) -> Move | None:
        """One winning move, if there is any."""
        if not self.mover_wins():
            return None
        known = self.engine.known_option(self.graph.allowed, 0)
        return next(self.winning_moves(False), None) if known is None else self.graph.moves[known]

    def winning_moves(self, every: bool = True) -> Iterator[Move]:
        found = self._at_the_root(lambda roots: roots.winning_moves(every))
        return (self.graph.moves[move] for move in found)

    def _at_the_root(self, ask: Callable[[Roots], T]) -> T:
        return self.with_engine(lambda: ask(Roots(self, self._watch)))

    def _compiled_engine(self, jobs: int, table: Transpositions) -> Engine:
        from .compiled import CompiledEngine, load_kernel

        load_kernel()
        return CompiledEngine(self.graph, self.misere, jobs, table, self._watch)

    def _plain_engine(self, steps: int) -> PlainEngine:
        if self.graph.sides:
            raise ValueError("a partisan game needs the partisan solver")
        return PlainEngine(self.graph, self.misere, self.deadline, steps)
