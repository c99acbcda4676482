"""The census: list the classes layer by layer, then value them from the last layer back.

The way back tries every legal move, and so checks the way out. Each child must have been
listed, and the moves out of a layer must number the same as the moves into the next.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, wait
from dataclasses import asdict, dataclass
from itertools import count, islice

import numpy as np

from ...model import Position
from ...support.progress import Progress, silent
from ...support.workers import core_count, executor, failures_explained
from .classes import Classes
from .classifier import Classifier, Expansion
from .results import Census, Inconsistent, Layer
from .store import Store
from .tables import Bytes, Keys
from .values import MISERE_LOSS, NIMBER, Successors

CLUSTER_BACKLOG = 64


@dataclass(frozen=True, eq=False)
class Solved:
    """One layer: its sorted keys, their values, the totals, and the key of a finished game."""

    keys: Keys
    values: Bytes
    totals: Layer
    finished: int | None


@dataclass(frozen=True, eq=False)
class Solution:
    """The value of every position of a game."""

    classes: Classes
    layers: tuple[Solved, ...]

    @property
    def census(self) -> Census:
        by_size = tuple(layer.totals for layer in self.layers)
        return Census(
            positions=sum(layer.positions for layer in by_size),
            classes=sum(layer.classes for layer in by_size),
            symmetries=self.classes.classifier.symmetries,
            nimber=int(self.layers[0].values[0] & NIMBER),
            winner=2 if by_size[0].losing else 1,
            misere_winner=2 if by_size[0].misere_losing else 1,
            by_size=by_size,
            by_lines=self.classes.tables.shape is not None,
        )

    def values(self, positions: Sequence[Position]) -> list[tuple[int, bool]]:
        """For legal positions of one size: the nimber, and whether the mover wins misère play."""
        if not positions:
            return []
        layer, keys = self.layers[len(positions[0])], self.classes.keys(positions)
        places = np.searchsorted(layer.keys, keys)
        if (layer.keys.take(places, mode="clip") != keys).any():
            raise Inconsistent("a position is missing from the census")
        return [
            (value & NIMBER, not value & MISERE_LOSS) for value in layer.values[places].tolist()
        ]

    def finished_games(self) -> list[Position]:
        """One for each size that a finished game can have."""
        keys = (layer.finished for layer in self.layers)
        return [self.classes.representative(key) for key in keys if key is not None]

    def last_with_nimber(self, nimber: int) -> Position:
        """One of the fullest positions that have this nimber."""
        layer = [each for each in self.layers if any(each.totals.by_nimber[nimber:][:1])][-1]
        return self.classes.representative(int(layer.keys[layer.values & NIMBER == nimber][0]))


def solve(
    classes: Classes,
    store: Store | None = None,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Solution:
    """Layers that the store holds are not worked out again. By default there is no store."""
    backlog = CLUSTER_BACKLOG if scheduler else 4 * (jobs or core_count())
    with executor(jobs, scheduler, threads=True) as pool:
        run = _Run(classes.classifier, store or Store(), pool, backlog, progress)
        with failures_explained(scheduler, "census resumes at the last cached layer", Inconsistent):
            return Solution(classes, run.value_layers(run.list_layers()))


def _distinct(keys: Keys) -> Keys:
    keys.sort()
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _expanded(classifier: Classifier, keys: Keys, every_move: bool) -> Expansion:
    children, options, fixing = classifier.expand(keys, every_move)
    return children if every_move else _distinct(children), options, fixing


@dataclass(frozen=True)
class _Run:
    classifier: Classifier
    store: Store
    pool: Executor
    backlog: int
    progress: Progress

    def list_layers(self) -> list[Keys]:
        layers = [np.zeros(1, np.uint64)]
        for size in count(1):
            name = f"{size:02}.keys"
            if stored := self.store.read(name, np.uint64):
                keys = stored[0]
            else:
                found = self._spread(layers[-1], False, f"listing size {size}")
                keys = _distinct(np.concatenate([children for children, _, _ in found]))
                self.store.write(name, keys)
            if not len(keys):
                break
            layers.append(keys)
        return layers

    def value_layers(self, layers: list[Keys]) -> tuple[Solved, ...]:
        nothing = Layer(len(layers), 0, 0, 0, 0, 0, ())
        solved = [Solved(np.empty(0, np.uint64), np.empty(0, np.uint8), nothing, None)]
        for size, keys in reversed(list(enumerate(layers))):
            name = f"{size:02}.values"
            if stored := self.store.read(name, np.uint8):
                values, (totals, finished) = stored
                totals["by_nimber"] = tuple(totals["by_nimber"])
                layer = Solved(keys, values, Layer(**totals), finished)
            else:
                layer = self._value_layer(size, keys, solved[-1])
                self.store.write(name, layer.values, (asdict(layer.totals), layer.finished))
            solved.append(layer)
        return tuple(reversed(solved[1:]))

    def _value_layer(self, size: int, keys: Keys, after: Solved) -> Solved:
        successors = Successors(after.keys, after.values)
        values, ended = [], []
        by_value: Counter[int] = Counter()
        moves = maximal = 0
        for children, options, fixing in self._spread(keys, True, f"valuing size {size}"):
            values.append(successors.evaluate(children, options))
            ended.append(options == 0)
            for fixed in set(fixing[fixing > 1].tolist()) | {1}:
                orbit, alike = self.classifier.symmetries // fixed, fixing == fixed
                moves += orbit * int(options[alike].sum())
                maximal += orbit * int(ended[-1][alike].sum())
                tally = enumerate(np.bincount(values[-1][alike]).tolist())
                by_value.update({value: orbit * classes for value, classes in tally if classes})
        if moves != (size + 1) * after.totals.positions:
            raise Inconsistent(f"the moves out of size {size} and into the next differ in number")
        nimbers = range(max(value & NIMBER for value in by_value) + 1)
        by_nimber = tuple(by_value[nimber] + by_value[nimber | MISERE_LOSS] for nimber in nimbers)
        misere_losing = sum(by_value[nimber | MISERE_LOSS] for nimber in nimbers)
        totals = Layer(
            size, by_value.total(), len(keys), maximal, by_nimber[0], misere_losing, by_nimber
        )
        finished = int(keys[np.concatenate(ended).argmax()]) if maximal else None
        return Solved(keys, np.concatenate(values), totals, finished)

    def _spread(self, keys: Keys, every_move: bool, task: str) -> Iterator[Expansion]:
        """Results in order, with few enough batches under way to bound the memory."""
        starts = range(0, len(keys), self.classifier.batch)
        batches = (keys[at : at + starts.step] for at in starts)
        waiting = (self.pool.submit(_expanded, self.classifier, b, every_move) for b in batches)
        running = deque(islice(waiting, self.backlog))
        for done in starts:
            note = f"{task}, {done:,} of {len(keys):,} classes"
            self.progress(note)
            while not running[0].done() and not wait([running[0]], timeout=0.2).done:
                self.progress(note)
            running.extend(islice(waiting, 1))
            yield running.popleft().result()
