"""The search in plain Python, for positions too small to be worth loading a compiler.

Its search uses no symmetry, no fingerprint and no thread.
"""

from itertools import count
from math import inf

from ...support.time_limit import Deadline
from ..bits import bit_count, members
from ..graph import ConflictGraph
from .engine import Form


class Outgrown(Exception):
    """The position needs more steps than were allowed."""


class PlainEngine:
    def __init__(
        self, graph: ConflictGraph, misere: bool, deadline: Deadline, steps: float = inf
    ) -> None:
        self._graph, self._misere, self._deadline = graph, misere, deadline
        self._answers: dict[tuple[int, int], bool] = {}
        self.steps, self.nodes = steps, 0

    def nimber(self, moves: int) -> int:
        return next(nimber for nimber in count() if self.has_nimber(moves, nimber))

    def has_nimber(self, moves: int, nimber: int) -> bool:
        if not moves:
            return not (nimber or self._misere)
        if (moves, nimber) not in self._answers:
            self.steps -= 1
            if self.steps < 0:
                raise Outgrown
            self._deadline.check()
            self._answers[moves, nimber] = self._search(moves, nimber)
        return self._answers[moves, nimber]

    def _search(self, moves: int, nimber: int) -> bool:
        parts = [moves] if self._misere else sorted(self._graph.components(moves), key=bit_count)
        if len(parts) > 1:
            for part in parts[:-1]:
                nimber ^= self.nimber(part)
            return self.has_nimber(parts[-1], nimber)
        self.nodes += 1
        options = {moves & ~self._graph.clashes[move] for move in members(moves)}
        return not (
            any(self.has_nimber(left, nimber) for left in sorted(options, key=int.bit_count))
            or any(self.has_nimber(moves, less) for less in range(nimber))
        )

    def known_option(self, moves: int, nimber: int) -> int | None:
        clashes, known = self._graph.clashes, self._answers
        return next((m for m in members(moves) if known.get((moves & ~clashes[m], nimber))), None)

    def outlook(self, moves: int, nimber: int) -> int:
        return 0

    def forms(self, moves: int) -> list[Form]:
        parts = [moves] if self._misere and moves else self._graph.components(moves)
        return list(map(self._form, parts))

    def _form(self, component: int) -> Form:
        rows = {move: self._graph.clashes[move] & component for move in members(component)}
        twins = {row: move for move, row in rows.items()}
        kept = sorted(twins.values())
        # Equal for components that match in the order of their moves, as shifted ones do.
        key = bytes(rows[a] >> b & 1 for a in kept for b in kept)
        places = (chr(kept.index(twins[row])) for row in rows.values())
        return Form(key, component, "".join(map(chr, kept)), "".join(places))

    def mirror(self, component: int) -> None:
        return None

    def learn(self, component: int, nimber: int) -> None:
        self._answers[component, nimber] = True
