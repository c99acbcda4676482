"""A game's moves, numbered so that a position is one exact number: its key.

The moves fall into groups, such as those of a cell, of which a position holds at most one each.
Each group is one place of a numeral, and a move's own key grows with its number.
"""

from __future__ import annotations

from dataclasses import dataclass
from hashlib import sha256
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...model import Game, Move
from ..bits import as_words, members, set_of
from ..graph import ConflictGraph
from ..symmetry import Axis
from .results import Inconsistent

Keys = NDArray[np.uint64]
Counts = NDArray[np.int64]
Bytes = NDArray[np.uint8]
Shape = tuple[int, int, int]


def shape_of(game: Game) -> Shape:
    """The sides, shortest first, which makes keys small. A board with no move has no sides."""
    a, b, c = sorted((game.rows, game.cols, game.digits))
    return (a, b, c) if a else (0, 0, 0)


def axes_of(shape: Shape) -> list[Axis]:
    return [Axis(side) for side in shape]


@dataclass(frozen=True, eq=False)
class MoveTables:
    """`groups` gives the size of each. `shape` is what the moves are numbered along, if any."""

    graph: ConflictGraph
    groups: tuple[int, ...]
    shape: Shape | None = None

    @staticmethod
    def by_lines(game: Game) -> MoveTables:
        """A group for each line along the longest side. The kernels call that side the digits."""
        axes = range(game.rows), range(game.cols), range(1, game.digits + 1)
        ranked = sorted(range(3), key=lambda axis: len(axes[axis]))
        triples = product(*(axes[axis] for axis in ranked)) if all(axes) else ()
        moves = (Move(*(each[ranked.index(axis)] for axis in range(3))) for each in triples)
        graph, shape = ConflictGraph.of(game, moves), shape_of(game)
        for at in members(graph.allowed):
            line = (1 << shape[2]) - 1 << at - at % shape[2]
            if line & graph.allowed & ~graph.clashes[at]:
                raise Inconsistent(f"keys hold one move a line, yet {graph.moves[at]} allows more")
        return MoveTables(graph, (shape[2],) * (shape[0] * shape[1]), shape)

    @staticmethod
    def by_cliques(graph: ConflictGraph) -> MoveTables:
        """For any rules. Each group takes in turn every move that clashes with all it has."""
        groups: list[list[int]] = []
        left = graph.allowed
        while fits := left:
            groups.append([])
            while fits:
                move = max(members(fits), key=lambda m: (graph.clashes[m] & fits).bit_count())
                groups[-1].append(move)
                fits &= graph.clashes[move] ^ 1 << move
            left ^= set_of(groups[-1])
        order = [move for group in groups for move in group]
        return MoveTables(graph.subgraph(order), tuple(map(len, groups)))

    @property
    def digest(self) -> str:
        """Equal for two games only if their positions and values are."""
        matrix = self.graph.matrix
        layout = repr(self.shape or self.groups).encode()
        return sha256(layout + matrix.diagonal().tobytes() + matrix.tobytes()).hexdigest()[:32]

    def move_keys(self) -> Keys:
        """One that no key can hold is given the largest word."""
        keys, place = [], 1
        for size in self.groups:
            keys += [min(place * (at + 1), 2**64 - 1) for at in range(size)]
            place *= size + 1
        return np.array(keys, np.uint64)

    def masks(self) -> Keys:
        """As bit sets: the moves that each move leaves legal, then those legal at the start."""
        left = (self.graph.allowed & ~ruled_out for ruled_out in (*self.graph.clashes, 0))
        return as_words(left, len(self.graph.moves))
