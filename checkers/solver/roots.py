"""The top of a long impartial search, driven from Python.

The engine gets a moment for each question. If that is not enough, the question is split into one
for each move, up to symmetry. Those can be counted, saved, and sent to a cluster.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import reduce
from operator import xor
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ...support.progress import Notice
from ...support.time_limit import GaveUp, OutOfTime
from ..bits import bit_count
from .engine import options
from .layout import ANY, LONG
from .spreading import spread
from .watching import Slow, Watch

if TYPE_CHECKING:
    from .solver import Solver

T = TypeVar("T")

# The moment is longer on a graph of over 1,000 moves, whose options take long to list.
MOMENT_SECONDS = 0.5
# A search that visits fewer, as on a long strip, spends its time on look-ups. Splitting it would
# repeat those for each nimber.
NODES_A_MOVE = 10
# So few options say little of the progress, so they are split in their turn, down to this depth.
FEW_OPTIONS, DEEPEST = 3, 4


class Option(NamedTuple):
    """Moves that leave equal games, and what the first of them leaves."""

    left: int
    moves: list[int]


@dataclass
class _Level:
    total: int
    done: int = 0


class Roots:
    """Under misère play only nimber 0 may be asked about, and it stands for a loss."""

    def __init__(self, solver: Solver, watch: Watch) -> None:
        self._solver, self._graph, self._watch = solver, solver.graph, watch
        self._settled = solver.settled
        self._options: dict[int, list[Option]] = {}
        self._levels: list[_Level] = []
        self._question = self._stopped_at = ""

    def is_lost(self) -> bool:
        with self._asking("who wins?"):
            return self._has_nimber(self._graph.allowed, 0)

    def nimber(self) -> int:
        with self._asking("what is the nimber?"):
            return self._nimber(self._graph.allowed)

    def winning_moves(self, every: bool) -> list[int]:
        """Without `every`, it may stop at one."""
        whole, engine = self._graph.allowed, self._solver.engine

        def plainly() -> list[int]:
            found = []
            for move, left in options(self._graph, whole):
                self._watch.look()
                if engine.has_nimber(left, 0):
                    found.append(move)
                    if not every:
                        break
            return found

        with self._asking("which moves win?"):
            if not self._settled.is_long and (found := self._briefly(plainly)) is not None:
                return found
            self._settled.is_long, found = True, []
            for part in reversed(self._parts(whole)):
                rest = self._nimber(whole ^ part) if whole != part else 0
                self._question = "which moves win?"
                found += self._moves_to(part, rest, every)
                if found and not every:
                    break
            return found

    def _nimber(self, moves: int) -> int:
        settled, engine = self._settled, self._solver.engine
        if not settled.is_long and (it := self._briefly(lambda: engine.nimber(moves))) is not None:
            settled.add(moves, it, True)
            return it
        if (parts := self._unmatched_parts(moves)) != [moves]:
            return reduce(xor, map(self._nimber, parts), 0)
        for nimber in range(ANY):
            if not self._levels:
                whose = "the nimber" if moves == self._graph.allowed else "a component's nimber"
                self._question = f"is {whose} {nimber}?"
            if self._has_nimber(moves, nimber):
                return nimber
        raise GaveUp(f"a component has a nimber of {ANY} or more")

    def _has_nimber(self, moves: int, nimber: int) -> bool:
        settled, engine = self._settled, self._solver.engine
        if (answer := settled.answer(moves, nimber)) is not None:
            return answer
        if not moves:
            return engine.has_nimber(moves, nimber)
        if not settled.is_open(moves, nimber):
            answer = self._briefly(lambda: engine.has_nimber(moves, nimber))
        if answer is None:
            settled.open(moves, nimber)
            answer = self._split(moves, nimber)
        settled.add(moves, nimber, answer)
        return answer

    def _split(self, moves: int, nimber: int) -> bool:
        *smaller, largest = self._unmatched_parts(moves) or [0]
        if largest != moves:
            question, wanted = self._question, reduce(xor, map(self._nimber, smaller), nimber)
            self._question = question
            return self._has_nimber(largest, wanted)
        if self._moves_to(moves, nimber, every=False):
            return False
        if any(self._has_nimber(moves, less) for less in range(nimber)):
            return False
        self._solver.engine.learn(moves, nimber)
        return True

    def _moves_to(self, component: int, nimber: int, every: bool) -> list[int]:
        """The moves that leave the nimber."""
        listed, found = self._options_of(component), list[int]()
        self._levels.append(level := _Level(len(listed)))
        try:
            with closing(self._answers(component, listed, nimber)) as answers:
                for option, answer in answers:
                    self._settled.add(option.left, nimber, answer)
                    level.done += 1
                    found += option.moves * answer
                    if found and not every:
                        break
                    self._watch.nodes = self._solver.nodes
                    self._watch.look()
        except OutOfTime:
            self._stopped_at = self._stopped_at or self._stage()
            raise
        finally:
            self._levels.pop()
        return found

    def _answers(
        self, component: int, listed: list[Option], nimber: int
    ) -> Generator[tuple[Option, bool], None, None]:
        """Whether each option has the nimber, starting with what is known."""
        waiting, solver = [], self._solver
        for option in listed:
            if (answer := self._settled.answer(option.left, nimber)) is None:
                waiting.append(option)
            else:
                yield option, answer
        self._sort(waiting, component, nimber)
        # A cluster takes the first option together, as the others are often not needed.
        together = len(listed) if len(listed) <= FEW_OPTIONS else bool(solver.cluster)
        while waiting and together and len(self._levels) < DEEPEST:
            option, together = waiting.pop(0), together - 1
            yield option, self._has_nimber(option.left, nimber)
        if solver.cluster:
            yield from spread(solver, solver.cluster, self._watch, waiting, nimber)
            return
        while waiting:
            option = waiting.pop(0)
            yield option, solver.engine.has_nimber(option.left, nimber)
            if bit_count(component) <= LONG:
                self._sort(waiting, component, nimber)

    def _sort(self, waiting: list[Option], component: int, nimber: int) -> None:
        """By what the table holds now."""
        engine = self._solver.engine
        if bit_count(component) <= LONG:
            waiting.sort(key=lambda option: engine.outlook(option.left, nimber))
        known = engine.known_option(component, nimber)
        waiting.sort(key=lambda option: known not in option.moves)

    def _options_of(self, component: int) -> list[Option]:
        """The likeliest and cheapest first: those that leave fewest moves, up to symmetry."""
        if component not in self._options:
            alike: dict[Hashable, Option] = {}
            sizes: dict[int, int] = {}
            for move, left in options(self._graph, component):
                self._watch.look()
                parts = self._unmatched(left)
                alike.setdefault(frozenset(parts), Option(left, [])).moves.append(move)
                sizes[left] = max(map(bit_count, parts.values()), default=0)
            # The fewer images a move has, the more symmetries it keeps.
            ordered = sorted(alike.values(), key=lambda it: len(it.moves) * sizes[it.left])
            self._options[component] = ordered
        return self._options[component]

    def _parts(self, moves: int) -> list[int]:
        """The largest comes last."""
        if self._solver.misere and moves:
            return [moves]
        return sorted(self._graph.components(moves), key=bit_count)

    def _unmatched(self, moves: int) -> dict[Hashable, int]:
        """The parts, by their keys, once equal ones have cancelled in pairs."""
        parts: dict[Hashable, int] = {}
        for form in sorted(self._solver.engine.forms(moves), key=lambda it: len(it.places)):
            if not parts.pop(form.key, None):
                parts[form.key] = form.component
        return parts

    def _unmatched_parts(self, moves: int) -> list[int]:
        return [*self._unmatched(moves).values()]

    def _briefly(self, work: Callable[[], T]) -> T | None:
        """None if it takes more than a moment. The table keeps what it learnt."""
        size = len(self._graph.moves)
        seconds = MOMENT_SECONDS * max(1, size / 1000) ** 2
        self._watch.allow(seconds, self._solver.nodes + NODES_A_MOVE * size)
        try:
            return work()
        except Slow:
            return None
        finally:
            self._watch.allow(None)

    @contextmanager
    def _asking(self, question: str) -> Iterator[None]:
        self._question, self._watch.stage = question, self._stage
        try:
            yield
        except OutOfTime:
            if self._stopped_at and self._settled.keep:
                self._watch.progress(Notice(f"{self._stopped_at}a new run resumes from there"))
            raise
        finally:
            self._watch.stage = str
            self._settled.save(at_once=True)

    def _stage(self) -> str:
        self._settled.save()
        counts = [f"{level.done:,} of {level.total:,}" for level in self._levels]
        words = ["resumed; " * self._settled.resumed, self._question, " "]
        if counts:
            words += counts[0], " root moves settled"
            words += *(f", then {it} replies" for it in counts[1:]), "; "
        return "".join(words)
