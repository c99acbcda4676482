"""The value of a position: from a theorem, from the census, or by search."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from math import inf
from typing import TYPE_CHECKING, Literal

from ...model import Game, Move, Position, legal, legal_moves, play
from ...support.progress import Progress, silent
from . import mirror
from .deadline import Deadline, GaveUp

if TYPE_CHECKING:
    from ..census.classes import Classes
    from ..census.solve import Solution

SEARCH_SECONDS = 10.0
# Once a theorem has named the winner, search can add only details.
DETAIL_SECONDS = 2.0
MOST_MOVES_SEARCHED = 1000
MOST_MOVES_LISTED = 100_000
# So few moves are searched in a moment, and no census need be made or read.
FEW_MOVES = 30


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

    def __init__(self, game: Game, *, misere: bool = False, progress: Progress = silent) -> None:
        self.game, self.misere, self._progress = game, misere, progress
        self._solution: Solution | None = None

    def analyse(self, position: Position, seconds: float | None = None) -> Analysis:
        """With no `seconds`, a census takes as long as it needs and a search SEARCH_SECONDS."""
        known = self._from_theorems(position)
        if known.winning_moves is not None:
            return known
        usual = DETAIL_SECONDS if known.method else SEARCH_SECONDS
        limits = (inf, usual) if seconds is None else (seconds, seconds)
        return self._work_out(position, known, *map(Deadline, limits), MOST_MOVES_SEARCHED, True)

    def advise(self, position: Position, seconds: float, most_moves: int) -> Analysis:
        """Stop at the first winning move. The limits bind the search alone."""
        known = self._from_theorems(position)
        if known.method:
            return known
        return self._work_out(position, known, Deadline(inf), Deadline(seconds), most_moves, False)

    def _work_out(
        self,
        position: Position,
        known: Analysis,
        overall: Deadline,
        searching: Deadline,
        most_moves: int,
        in_full: bool,
    ) -> Analysis:
        with suppress(GaveUp):
            listing = overall if self._classes else searching
            moves = list(islice(self._legal_moves(position, listing), most_moves + 1))
            if not moves:
                return Analysis(self.misere, None if self.misere else 0, (), None, "search")
            if self._classes and (self._solution or len(moves) > FEW_MOVES):
                return self._from_census(self._classes, position, overall)
            if len(moves) <= most_moves:
                return self._from_search(moves, known, listing, in_full)
        return known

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

    def _from_census(self, classes: Classes, position: Position, deadline: Deadline) -> Analysis:
        from ..census.solve import solve
        from ..census.store import Store

        def progress(note: str) -> None:
            deadline.check()
            self._progress(note)

        if self._solution is None:
            self._solution = solve(classes, Store.of(classes.tables), progress=progress)
        moves = legal_moves(self.game, position)
        values = self._solution.values([play(self.game, position, move) for move in moves])
        lost = [not misere_won if self.misere else not nimber for nimber, misere_won in values]
        winning = [move for move, loses in zip(moves, lost, strict=True) if loses]
        nimbers = {nimber for nimber, _ in values}
        least_absent = next(nimber for nimber in count() if nimber not in nimbers)
        return _complete(winning, None if self.misere else least_absent, "census")

    def _from_search(
        self, moves: list[Move], known: Analysis, deadline: Deadline, in_full: bool
    ) -> Analysis:
        from .endgame import Endgame

        endgame = Endgame(self.game, moves, self.misere, deadline)
        winning: list[Move] = []
        with suppress(GaveUp):
            for move in endgame.winning_moves():
                winning.append(move)
                if not known.method:
                    known = Analysis(True, None, None, move, "search")
                if not in_full:
                    return known
            known = _complete(winning, None, "search")
            if not self.misere:
                known = replace(known, nimber=endgame.nimber() if winning else 0)
        return known
