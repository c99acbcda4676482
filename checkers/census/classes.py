"""The symmetry classes of one game's positions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...model import Game, Move, Position, replay
from .reach import OutOfReach, reaches_with_all_symmetries, reaches_with_any_rules
from .symmetry import candidates, fully_symmetric, kept_by
from .tables import Counts, Keys, MoveTables


class Classifier(Protocol):
    @property
    def symmetries(self) -> int:
        """The order of the group."""

    @property
    def batch(self) -> int:
        """How many keys make a short call to `expand`."""

    def classify(self, positions: Counts) -> Keys:
        """The key of each row of move numbers. Keys are equal exactly within a class."""

    def expand(self, keys: Keys, every_move: bool) -> tuple[Keys, Counts, Counts]:
        """The children's keys; then for each parent, its legal moves and the symmetries fixing it.

        Without `every_move` only the children are meaningful, and just enough moves are tried
        for a whole layer to reach every class of the next.
        """


@dataclass(frozen=True, eq=False)
class Classes:
    game: Game
    tables: MoveTables
    classifier: Classifier

    @staticmethod
    def of(game: Game) -> Classes:
        """Raises OutOfReach, before any long work and before numba is loaded."""
        any_rules = reaches_with_any_rules(game)
        if not any_rules and not reaches_with_all_symmetries(game):
            raise OutOfReach(game)
        tables = MoveTables.of(game)
        if tables.moves and fully_symmetric(tables):
            from .refined import Refined

            return Classes(game, tables, Refined.of(tables))
        if not any_rules:
            raise OutOfReach(game)
        from .listed import Listed

        return Classes(game, tables, Listed.of(tables, kept_by(tables, candidates(tables.shape))))

    def keys(self, positions: Sequence[Position]) -> Keys:
        """The keys of one or more positions of the same size."""
        numbers = [[self.tables.number[move] for move in position] for position in positions]
        return self.classifier.classify(np.array(numbers, np.int64))

    def representative(self, key: int) -> Position:
        """A member of the class, replayed in the plain model."""
        digits = self.tables.shape[2]
        moves: list[Move] = []
        for cell in range(self.tables.shape[0] * self.tables.shape[1]):
            key, digit = divmod(key, digits + 1)
            if digit:
                moves.append(self.tables.moves[cell * digits + digit - 1])
        return replay(self.game, moves)
