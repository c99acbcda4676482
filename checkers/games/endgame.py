"""Exact search of a position that has few legal moves left."""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from ...model import Game, Move, clash
from ..census.tables import Keys, bit_sets
from ..deadline import Deadline, GaveUp
from .endgame_kernel import DEPTH, EFFORT, ENTRIES, MOVES, NO, TABLE_FULL, TOO_LARGE, YES, advance

FIRST_TABLE_ROWS = 1 << 12
MOST_TABLE_BYTES = 400_000_000
EFFORT_BETWEEN_CHECKS = 50_000


class Endgame:
    """The game that is left when `moves` are the legal ones. Any answer may raise GaveUp."""

    def __init__(self, game: Game, moves: Sequence[Move], misere: bool, deadline: Deadline) -> None:
        self._moves, self._misere, self._deadline = moves, misere, deadline
        clashes = np.eye(len(moves), dtype=np.bool_)
        for at, move in enumerate(moves):
            deadline.check()
            clashes[at, :at] = [clash(game, move, earlier) for earlier in moves[:at]]
        self._clashes = bit_sets(clashes | clashes.T)
        self._all = bit_sets(np.ones((1, len(moves)), np.bool_))[0]
        self._table = np.zeros((FIRST_TABLE_ROWS, len(self._all) + 1), np.uint64)
        self._stack = np.empty((len(moves), len(self._all)), np.uint64)
        self._frames = np.empty((len(moves), MOVES + len(moves)), np.int64)
        self._state = np.zeros(EFFORT + 1, np.int64)
        # Compiling must not use up the time, or an easy question would go undecided on first use.
        with deadline.paused():
            self._advance(self._all, 0, effort=0)

    def winning_moves(self) -> Iterator[Move]:
        """Those that leave least are tried first, as they are the quickest to settle."""
        options = zip(self._moves, self._all & ~self._clashes, strict=True)
        for move, left in sorted(
            options, key=lambda option: int(np.bitwise_count(option[1]).sum())
        ):
            if self._has_nimber(left, 0):
                yield move

    def nimber(self) -> int:
        return next(nimber for nimber in count() if self._has_nimber(self._all, nimber))

    def _has_nimber(self, moves: Keys, nimber: int) -> bool:
        self._state[DEPTH] = 0
        while True:
            self._deadline.check()
            answer = self._advance(moves, nimber, EFFORT_BETWEEN_CHECKS)
            if answer in (YES, NO):
                return answer == YES
            if answer == TOO_LARGE:
                raise GaveUp
            if answer == TABLE_FULL:
                self._renew_table()

    def _advance(self, moves: Keys, nimber: int, effort: int) -> int:
        self._state[EFFORT] = effort
        work = self._table, self._stack, self._frames, self._state
        return advance(self._clashes, moves, nimber, self._misere, *work)

    def _renew_table(self) -> None:
        """Forgetting is safe, and costs little next to filling a table that much larger."""
        rows, width = self._table.shape
        growth = next((by for by in (8, 4, 2) if by * self._table.nbytes <= MOST_TABLE_BYTES), 1)
        self._table = np.zeros((rows * growth, width), np.uint64)
        self._state[ENTRIES] = 0
