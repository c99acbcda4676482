"""The options of one position, as tasks on a Dask cluster. Dask reruns those of a lost worker."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from ...support.time_limit import GaveUp
from ...support.workers import Cluster, failures_explained, stop_if_abandoned
from ..graph import ConflictGraph
from .transpositions import Transpositions
from .watching import Watch

if TYPE_CHECKING:
    from .roots import Option
    from .solver import Solver

_SECONDS_BETWEEN_LOOKS = 0.05
_RERUN = "run resumes with the moves that are left"


def spread(
    solver: Solver, cluster: Cluster, watch: Watch, options: list[Option], nimber: int
) -> Generator[tuple[Option, bool], None, None]:
    """Whether each has the nimber, as the answers come in. Closing it cancels the rest.

    Only as many are sent as can run, so that they start in order.
    """
    waiting, running, done = deque(options), dict[Any, "Option"](), SimpleQueue[Any]()
    graph = ConflictGraph(solver.graph.moves, solver.graph.clashes)
    search = graph, solver.misere, solver.jobs or 1, solver.table
    try:
        while waiting or running:
            with failures_explained(cluster.address, _RERUN):
                threads = cluster.threads()
                while waiting and len(running) < threads:
                    option = waiting.popleft()
                    task = cluster.client.submit(_ask, *search, option.left, nimber, pure=False)
                    running[task] = option
                    task.add_done_callback(done.put)
            watch.look(f", on {threads:,} threads of the cluster")
            try:
                task = done.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except Empty:
                continue
            with failures_explained(cluster.address, _RERUN, GaveUp):
                answer, nodes = task.result()
            watch.elsewhere += nodes
            yield running.pop(task), answer
    finally:
        # A scheduler that is lost has cancelled them already.
        with suppress(Exception):
            cluster.client.cancel(list(running))


def _ask(
    graph: ConflictGraph, misere: bool, jobs: int, table: Transpositions, moves: int, nimber: int
) -> tuple[bool, int]:
    from .solver import Solver

    solver = Solver(graph, misere, None, jobs, table, stop_if_abandoned)
    return solver.with_engine(lambda: solver.engine.has_nimber(moves, nimber)), solver.nodes
