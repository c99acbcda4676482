"""The value of a position: from a theorem, from the census, or by search."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import inf
from typing import TYPE_CHECKING, Literal

from ...model import Game, Move, Position, legal, legal_moves, play
from ...support.progress import Progress, silent
from ..deadline import Deadline, GaveUp
from . import mirror

if TYPE_CHECKING:
    from ..census.classes import Classes
    from ..census.solve import Solution

SEARCH_SECONDS = 10.0
# Once a theorem has named the winner, search can add only details.
DETAIL_SECONDS = 2.0
MOST_MOVES_SEARCHED = 1000
MOST_MOVES_IN_PLAY = 120
MOST_MOVES_LISTED = 100_000
# So few moves are searched in a moment, and no census need be made or read.
FEW_MOVES, FEW_MISERE_MOVES = 44, 28


@dataclass(frozen=True)
class Analysis:
    """What is not known is None, and so is the nimber under misère play.

    `winning_moves` is all of them, in order. `best_move` is one, and may be known without the rest.
    """

    mover_wins: bool | None = None
    nimber: int | None = None
    winning_moves: tuple[Move, ...] | None = None
    best_move: Move | None = None
    method: Literal["theorem", "census", "search"] | None = None


def _complete(
    winning: list[Move], nimber: int | None, method: Literal["theorem", "census", "search"]
) -> Analysis:
    moves = tuple(sorted(winning))
    return Analysis(bool(moves), nimber, moves, moves[0] if moves else None, method)


class Analyst:
    """Answers for the legal positions of one game. It makes the census at most once."""

    def __init__(self, game: Game, *, misere: bool = False) -> None:
        self.game, self.misere = game, misere
        self._solution: Solution | None = None

    def analyse(
        self, position: Position, seconds: float | None = None, progress: Progress = silent
    ) -> Analysis:
        """With no `seconds`, a census board takes as long as it needs."""
        known = self._from_theorems(position)
        if known.winning_moves is not None:
            return known
        if seconds is None:
            seconds = inf if self._classes else DETAIL_SECONDS if known.method else SEARCH_SECONDS
        # Each finding says more than the one before.
        findings = self._findings(position, Deadline(seconds), MOST_MOVES_SEARCHED, progress)
        with suppress(GaveUp):
            for found in findings:
                known = found
        return known

    def advise(self, position: Position, seconds: float, progress: Progress = silent) -> Analysis:
        """Enough to choose a move. On a census board it is exact, however long that takes."""
        known = self._from_theorems(position)
        if known.method:
            return known
        deadline = Deadline(inf if self._classes else seconds)
        with suppress(GaveUp):
            return next(self._findings(position, deadline, MOST_MOVES_IN_PLAY, progress), known)
        return known

    def _findings(
        self, position: Position, deadline: Deadline, most_moves: int, progress: Progress
    ) -> Iterator[Analysis]:
        moves = list(islice(self._legal_moves(position, deadline), most_moves + 1))
        few = FEW_MISERE_MOVES if self.misere else FEW_MOVES
        if not moves:
            yield Analysis(self.misere, None if self.misere else 0, (), None, "search")
        elif self._classes and (self._solution or len(moves) > few):
            yield self._from_census(self._solve(self._classes, deadline, progress), position)
        elif len(moves) <= most_moves:
            yield from self._from_search(moves, deadline)

    def _from_theorems(self, position: Position) -> Analysis:
        game = self.game
        if self.misere:
            return Analysis()
        if mirror.is_lost(game, position):
            return _complete([], 0, "theorem")
        move = mirror.restoring_move(game, position)
        if move is None:
            return Analysis()
        if position.moves or not mirror.every_first_move_wins(game):
            return Analysis(True, None, None, move, "theorem")
        listable = game.rows * game.cols * game.digits <= MOST_MOVES_LISTED
        # Every option has nimber 0.
        return Analysis(
            True, 1, tuple(legal_moves(game, position)) if listable else None, move, "theorem"
        )

    def _legal_moves(self, position: Position, deadline: Deadline) -> Iterator[Move]:
        """Lazily, since the board may be vast."""
        game, filled = self.game, {move[:2] for move in position.moves}
        for cell in range(game.rows * game.cols if game.digits else 0):
            row, col = divmod(cell, game.cols)
            for digit in range(1, 0 if (row, col) in filled else game.digits + 1):
                deadline.check()
                if legal(game, position, Move(row, col, digit)):
                    yield Move(row, col, digit)

    @cached_property
    def _classes(self) -> Classes | None:
        from ..census.classes import Classes
        from ..census.reach import OutOfReach

        try:
            return Classes.of(self.game)
        except OutOfReach:
            return None

    def _solve(self, classes: Classes, deadline: Deadline, progress: Progress) -> Solution:
        from ..census.solve import solve
        from ..census.store import Store

        def watch(note: str) -> None:
            deadline.check()
            progress(note)

        self._solution = self._solution or solve(classes, Store.of(classes.tables), progress=watch)
        return self._solution

    def _from_census(self, solution: Solution, position: Position) -> Analysis:
        moves = legal_moves(self.game, position)
        values = solution.values([play(self.game, position, move) for move in moves])
        lost = [not misere_won if self.misere else not nimber for nimber, misere_won in values]
        winning = [move for move, loses in zip(moves, lost, strict=True) if loses]
        ((nimber, _),) = solution.values([position])
        return _complete(winning, None if self.misere else nimber, "census")

    def _from_search(self, moves: list[Move], deadline: Deadline) -> Iterator[Analysis]:
        with deadline.paused():
            from .endgame import Endgame

        endgame = Endgame(self.game, moves, self.misere, deadline)
        winning: list[Move] = []
        for move in endgame.winning_moves():
            winning.append(move)
            yield Analysis(True, None, None, move, "search")
        yield _complete(winning, None if self.misere or winning else 0, "search")
        if winning and not self.misere:
            yield _complete(winning, endgame.nimber(), "search")
