"""The questions that can be asked of a partisan position."""

from __future__ import annotations

from collections.abc import Iterator

from ....model import PLAYERS, Move
from ....support.time_limit import GaveUp
from ...bits import bit_count
from ...graph import ConflictGraph
from ..solver import Search
from ..transpositions import Transpositions
from .checker import OUTCOMES
from .engine import Engine, PlainEngine, Turn, options
from .layout import MOST_EACH


def starter_wins(outcome: str, player: str) -> bool:
    return OUTCOMES[outcome][PLAYERS.index(player)]


class PartisanSolver(Search[Engine]):
    """For a graph that has `sides`."""

    @property
    def sides(self) -> tuple[int, int]:
        left, right = self.graph.sides
        return left & self.graph.allowed, right & self.graph.allowed

    def turn(self, player: str) -> Turn:
        at = PLAYERS.index(player)
        return Turn(at, self.sides[at], self.sides[1 - at])

    def mover_wins(self, player: str) -> bool:
        return self._wins(self.turn(player))

    def outcome(self) -> str:
        """L or R if that player wins whoever starts, N if the first wins, P if the second does."""
        return "PLRN"[self.mover_wins("left") + 2 * self.mover_wins("right")]

    def best_move(self, player: str) -> Move | None:
        """One winning move, if there is any. Under misère play a player can win without one."""
        if not self.mover_wins(player):
            return None
        known = self.engine.known_move(self.turn(player))
        return next(self.winning_moves(player), None) if known is None else self.graph.moves[known]

    def winning_moves(self, player: str) -> Iterator[Move]:
        for move, left in options(self.graph, self.turn(player)):
            if not self._wins(left):
                yield self.graph.moves[move]

    def _admit(self, graph: ConflictGraph) -> None:
        if max(map(bit_count, graph.sides)) > MOST_EACH:
            raise GaveUp(f"the search takes at most {MOST_EACH} legal moves for each player")
        super()._admit(graph)

    def _compiled_engine(self, jobs: int, table: Transpositions) -> Engine:
        from .compiled import CompiledEngine, load_kernel

        load_kernel(self.sides)
        return CompiledEngine(self.graph, self.sides, self.misere, jobs, table, self._watch)

    def _plain_engine(self, steps: int) -> Engine:
        return PlainEngine(self.graph, self.misere, self.deadline, steps)

    def _wins(self, turn: Turn) -> bool:
        return self.with_engine(lambda: self.engine.wins(turn))
