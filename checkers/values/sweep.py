"""The values of many empty boards, whose searches share a transposition table.

Theorems and the cache answer on the spot. The other boards go to the workers: on a cluster many at
once, and here one after another, each on every thread, since the last board outweighs the rest.
Once a cluster has idle threads, the boards that are left are spread over it, one after another.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from threading import Event
from time import monotonic

from ...model import AnyGame, Position, is_partisan
from ...support.errors import InputError
from ...support.progress import Notice, Progress, silent
from ...support.time_limit import Deadline, GaveUp
from ...support.workers import Cluster, cluster_at, executor, failures_explained, stop_if_abandoned
from ..census import Inconsistent
from ..games import Finding, by_theorem
from ..graph import ConflictGraph
from ..solver import Certified, Transpositions, certify
from .analyst import Analyst, Resources, Wanted, stopped
from .store import ValueStore

CLUSTER_BACKLOG = 256
# A board that one worker finishes so soon is not worth spreading.
EASY_SECONDS = 2.0
_RERUN = "table resumes with the boards that are left"
_Answer = tuple[Finding, Certified | str | None]


@dataclass
class _Board:
    """A task. It has a `graph` if more is to be found of its value."""

    at: int
    name: str
    analyst: Analyst
    graph: ConflictGraph | None
    known: Finding
    seconds: float | None
    sent: float = field(default_factory=monotonic)


def sweep(
    games: Iterable[tuple[str, AnyGame]],
    wanted: Wanted,
    misere: bool,
    found: list[Finding] | dict[int, Finding],
    *,
    seconds: float | None,
    resources: Resources,
    progress: Progress = silent,
    few_moves: int = -1,
    finished: Callable[[int], object] = lambda _: None,
    certified: Callable[[int, str, Certified | str], object] | None = None,
) -> None:
    """Fill in `found` for each named game, within `seconds` each.

    So the caller keeps what was finished if the work is interrupted. `finished` is told the place
    of each finding that is final. A game of `few_moves` is not worth a worker, or a cached file.
    `certified` is given each game's place and name, and its certificate or why it has none.
    """
    running: dict[Future[_Answer], _Board] = {}
    abandoned, note, notices, scheduler = Event(), "", list[str](), resources.scheduler
    store = ValueStore.cached(misere) if resources.cache else ValueStore(misere)
    resources = replace(resources, jobs=resources.jobs or (1 if scheduler else None))
    # A certificate needs all the memory for a table of its own.
    table = None if certified else Transpositions(resources.memory)

    def hear(latest: str) -> None:
        """On the worker's thread, which only an exception of its own can stop."""
        nonlocal note
        note = f", {latest}"
        if isinstance(latest, Notice):
            notices.append(note)
        if abandoned.is_set():
            raise GaveUp

    def followed() -> _Board:
        """The board that `hear` is told of, if there is one. Otherwise the oldest."""
        return max(running.values(), key=lambda board: bool(board.analyst.cluster))

    def collect(leaving: int, spreading: bool = False) -> None:
        nonlocal note
        while True:
            full = len(running) > leaving
            ended = wait(running, 0.1 if full else 0, FIRST_COMPLETED).done
            while notices:
                progress(Notice(followed().name + notices.pop(0)))
            for done in ended:
                board, note = running.pop(done), ""
                with failures_explained(scheduler, _RERUN, Inconsistent, InputError):
                    found[board.at], made = done.result()
                if board.graph:
                    store.write(board.graph, found[board.at])
                if certified and made:
                    certified(board.at, board.name, made)
                finished(board.at)
            if len(running) <= leaving:
                return
            if cluster and spreading and not followed().analyst.cluster:
                with failures_explained(scheduler, _RERUN):
                    if board_to_spread := _taken_back(running, cluster):
                        task = board_to_spread, wanted, hear, False
                        running[here.submit(_work_out, *task)] = board_to_spread
            progress(followed().name + note)

    with cluster_at(scheduler) as cluster, executor(1, threads=True) as here:
        pool = cluster.client.get_executor(pure=False) if cluster else here
        try:
            for at, (name, game) in enumerate(games):
                progress(name)
                analyst, deadline = Analyst(game, misere, resources, table=table), Deadline(seconds)
                found[at], graph = _on_the_spot(analyst, wanted, store, deadline, few_moves)
                if graph or certified:
                    left = None if seconds is None else deadline.left()
                    board = _Board(at, name, analyst, graph, found[at], left)
                    task = board, wanted, stop_if_abandoned if cluster else hear, bool(certified)
                    with failures_explained(scheduler, _RERUN):
                        running[pool.submit(_work_out, *task)] = board
                else:
                    finished(at)
                if running:
                    # Those who wait for a slow board, in order, are bounded too.
                    far_behind = at - next(iter(running.values())).at >= 64 * CLUSTER_BACKLOG
                    collect(leaving=CLUSTER_BACKLOG if cluster and not far_behind else 0)
            collect(leaving=0, spreading=not certified)
        finally:
            abandoned.set()


def _taken_back(running: dict[Future[_Answer], _Board], cluster: Cluster) -> _Board | None:
    """A board to spread over the idle threads. It must have half of its time left."""
    for task, board in running.items() if len(running) < cluster.threads() else ():
        spent = monotonic() - board.sent
        left = None if board.seconds is None else board.seconds - spent
        worth_it = spent > EASY_SECONDS and (left is None or left > spent)
        if worth_it and not is_partisan(board.analyst.game) and task.cancel():
            del running[task]
            return replace(board, analyst=replace(board.analyst, cluster=cluster), seconds=left)
    return None


def _on_the_spot(
    analyst: Analyst, wanted: Wanted, store: ValueStore, deadline: Deadline, few_moves: int
) -> tuple[Finding, ConflictGraph | None]:
    """What is known, and the graph if more is to be found."""
    known = by_theorem(analyst.game, Position(), analyst.misere, listing=False)
    if analyst.suffices(known, wanted):
        return known, None
    try:
        graph = analyst.graph(Position(), deadline)
    except GaveUp as stop:
        return stopped(known, stop), None
    if len(graph.moves) <= few_moves:
        return analyst.work_out(Position(), graph, known, wanted, deadline), None
    known = store.read(graph) or known
    return known, None if analyst.suffices(known, wanted) else graph


def _work_out(board: _Board, wanted: Wanted, progress: Progress, certifying: bool) -> _Answer:
    """The clock starts here, since a board may have waited for its worker."""
    analyst, graph, known, deadline = (
        board.analyst,
        board.graph,
        board.known,
        Deadline(board.seconds),
    )
    if graph:
        known = analyst.work_out(Position(), graph, known, wanted, deadline, progress)
    if not certifying:
        return known, None
    if known.mover_wins is None or (is_partisan(analyst.game) and not known.outcome):
        return known, known.reason
    try:
        question = analyst.game, Position(), analyst.misere, deadline
        room = analyst.resources.jobs, analyst.resources.memory
        made = certify(*question, *room, progress=progress, winner=wanted is Wanted.WINNER)
    except GaveUp as stop:
        return known, str(stop)
    agrees = (made.mover_wins, made.outcome) == (known.mover_wins, known.outcome)
    if not agrees or len({made.nimber, known.nimber} - {None}) > 1:
        return known, "a new search gives another value than the row's: try again with --no-cache"
    return known, made
