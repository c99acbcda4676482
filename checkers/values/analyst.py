"""The value of a position, by the cheapest means.

A theorem costs nothing. Next comes a census that is already in the cache. None is made here: on
every board timed, a search answered at least five times sooner than the census was finished.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import islice

from ...model import LEFT, AnyGame, Move, Position, is_partisan, play
from ...support.progress import Progress, silent
from ...support.time_limit import Deadline, GaveUp
from ...support.workers import Cluster
from .. import census
from ..boards import open_moves
from ..games import Finding, by_theorem
from ..graph import ConflictGraph
from ..sizes import estimated_positions
from ..solver import (
    MEMORY,
    MOST_MOVES,
    PartisanSolver,
    Solver,
    Transpositions,
    along_its_length,
    starter_wins,
)
from .store import ValueStore

SEARCH_SECONDS = 10.0
# Once a theorem has named the winner, search can add only details.
DETAIL_SECONDS = 2.0
# In play, so large a game gets this share of the time: enough to see a mirror, or a simple sum.
HOPELESS_POSITIONS, GLANCE = 10**18, 0.1
# So few moves are searched in a moment, sooner than a census could be read.
FEW_MOVES = 48


class Wanted(IntEnum):
    """The winner, alone or with one winning move, or the nimber, or that and every winning move.

    In a partisan game, each but MOVE includes the outcome, and none the nimber.
    """

    WINNER, MOVE, NIMBER, EVERY_MOVE = range(4)


def stopped(known: Finding, stop: GaveUp) -> Finding:
    return replace(known, reason=str(stop))


@dataclass(frozen=True)
class Resources:
    """With `cache`, a long search is saved as it goes. `read` may be quicker than the default."""

    jobs: int | None = None
    memory: int = MEMORY
    cache: bool = False
    scheduler: str | None = None
    read: Callable[[AnyGame, Sequence[Move], Deadline], ConflictGraph] = ConflictGraph.of


@dataclass
class Analyst:
    """Answers for the legal positions of one game. It reads a census at most once.

    In a partisan game, `player` is to move. Without a `table`, each search has one of its own.
    """

    game: AnyGame
    misere: bool = False
    resources: Resources = field(default_factory=Resources)
    player: str = LEFT
    table: Transpositions | None = None
    cluster: Cluster | None = None
    _solution: census.Solution | None = None

    def analyse(
        self,
        position: Position,
        seconds: float | None = None,
        progress: Progress = silent,
        *,
        mover_wins: bool | None = None,
        nimber: int | None = None,
        outcome: str | None = None,
        wanted: Wanted = Wanted.EVERY_MOVE,
    ) -> Finding:
        """With no `seconds`, a board that the census reaches takes as long as it needs.

        `mover_wins`, `nimber` and `outcome` are the answers of an earlier search, if there was one.
        """
        known = by_theorem(self.game, position, self.misere)
        if outcome:
            wins = starter_wins(outcome, self.player)
            known = Finding(wins, None, None if wins else (), method="search", outcome=outcome)
        elif mover_wins is not None and known.method is None:
            known = Finding(True, method="search") if mover_wins else self._lost()
        if known.nimber is None:
            known = replace(known, nimber=nimber)
        if self.suffices(known, wanted):
            return known
        usual = DETAIL_SECONDS if known.method else SEARCH_SECONDS
        deadline = Deadline(usual if seconds is None else seconds)
        try:
            graph = self.graph(position, deadline)
        except GaveUp as stop:
            return stopped(known, stop)
        if seconds is None and len(graph.moves) > FEW_MOVES and census.reaches_by_shape(self.game):
            deadline = Deadline(None)
        return self.work_out(position, graph, known, wanted, deadline, progress)

    def advise(self, position: Position, seconds: float, progress: Progress = silent) -> Finding:
        """Enough to choose a move. On a census board it is exact, however long that takes."""
        known = by_theorem(self.game, position, self.misere, listing=False)
        if known.method:
            return known
        exact = census.reaches_by_shape(self.game)
        deadline = Deadline(None if exact else seconds)
        try:
            graph = self.graph(position, deadline)
        except GaveUp as stop:
            return stopped(known, stop)
        if not exact and estimated_positions(graph) > HOPELESS_POSITIONS:
            deadline = Deadline(seconds * GLANCE)
        return self.work_out(position, graph, known, Wanted.MOVE, deadline, progress)

    def suffices(self, known: Finding, wanted: Wanted) -> bool:
        value = known.outcome if (partisan := is_partisan(self.game)) else known.nimber
        needs_value = (
            wanted != Wanted.MOVE if partisan else wanted >= Wanted.NIMBER and not self.misere
        )
        return (
            known.mover_wins is not None
            and (wanted != Wanted.MOVE or not known.mover_wins or known.best_move is not None)
            and (value is not None or not needs_value)
            and (wanted < Wanted.EVERY_MOVE or known.winning_moves is not None)
        )

    def graph(self, position: Position, deadline: Deadline) -> ConflictGraph:
        """The game that is left. Raises GaveUp."""

        def read() -> ConflictGraph:
            moves = list(islice(open_moves(self.game, position, deadline), MOST_MOVES + 1))
            if len(moves) > MOST_MOVES:
                most = f"the {MOST_MOVES:,} that a search takes"
                raise GaveUp(f"there are more legal moves than {most}")
            return self.resources.read(self.game, moves, deadline)

        return deadline.enforce(read) if self.game.rules else read()

    def work_out(
        self,
        position: Position,
        graph: ConflictGraph,
        known: Finding,
        wanted: Wanted,
        deadline: Deadline,
        progress: Progress = silent,
    ) -> Finding:
        """Add to what is known, by census or search, until it suffices or the work must stop."""

        def watch(note: str) -> None:
            deadline.check()
            progress(note)

        if not graph.moves and not graph.sides:
            return Finding(self.misere, None if self.misere else 0, (), None, "search")
        try:
            if self._solution is None and len(graph.moves) > FEW_MOVES:
                self._solution = census.cached_solution(self.game, self.resources.jobs, watch)
            if self._solution:
                return self._by_census(self._solution, position, graph)
            memory = self.table or self.resources.memory
            search = self.misere, deadline, self.resources.jobs, memory, progress
            if graph.sides:
                findings = self._by_partisan_search(PartisanSolver(graph, *search), known, wanted)
            else:
                graph = along_its_length(graph)
                saved = self.resources.cache and ValueStore.cached(self.misere, "searches")
                settled = saved.settled(graph) if saved else None
                solver = Solver(graph, *search, settled=settled, cluster=self.cluster)
                findings = self._by_search(solver, known, wanted)
            for found in findings:
                known = found
                if self.suffices(known, wanted):
                    break
        except GaveUp as stop:
            return stopped(known, stop)
        return known

    def _lost(self) -> Finding:
        return Finding.of((), None if self.misere else 0, "search")

    def _by_census(
        self, solution: census.Solution, position: Position, graph: ConflictGraph
    ) -> Finding:
        values = solution.values([play(self.game, position, move) for move in graph.moves])
        lost = [not misere_won if self.misere else not nimber for nimber, misere_won in values]
        winning = [move for move, loses in zip(graph.moves, lost, strict=True) if loses]
        ((nimber, _),) = solution.values([position])
        return Finding.of(winning, None if self.misere else nimber, "census")

    def _by_search(self, solver: Solver, known: Finding, wanted: Wanted) -> Iterator[Finding]:
        """Each finding says more than the one before."""
        if known.best_move is None:
            if not solver.mover_wins():
                yield self._lost()
                return
            yield (known := Finding(True, known.nimber, method="search"))
            if wanted != Wanted.NIMBER:
                yield (known := replace(known, best_move=solver.best_move()))
        if known.nimber is None and not self.misere:
            yield (known := Finding(True, solver.nimber(), None, known.best_move, "search"))
        yield Finding.of(solver.winning_moves(), known.nimber, "search")

    def _by_partisan_search(
        self, solver: PartisanSolver, known: Finding, wanted: Wanted
    ) -> Iterator[Finding]:
        if known.mover_wins is None:
            wins = solver.mover_wins(self.player)
            yield (known := Finding(wins, None, None if wins else (), method="search"))
        if known.outcome is None and wanted != Wanted.MOVE:
            yield (known := replace(known, outcome=solver.outcome()))
        yield (known := replace(known, best_move=solver.best_move(self.player)))
        moves = tuple(sorted(solver.winning_moves(self.player)))
        yield replace(known, winning_moves=moves, best_move=moves[0] if moves else None)
