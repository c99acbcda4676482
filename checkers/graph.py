"""The conflict graph, read off the model: moves are its vertices, and clashes its edges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from ..model import (
    PLAYERS,
    AnyGame,
    Game,
    Move,
    Position,
    clash,
    is_partisan,
    legal_moves,
    may_play,
    on_board,
)
from ..support.time_limit import Deadline
from .bits import as_flags, members, set_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class ConflictGraph:
    """Moves are numbered in the order given, and a set of them is a bit set.

    `clashes[i]` is what move i rules out, itself included. A move that is not on the board keeps
    its number, and clashes with nothing, not even itself. Only a partisan game has `sides`,
    which are the moves of Left and of Right.
    """

    moves: tuple[Move, ...]
    clashes: tuple[int, ...]
    sides: tuple[int, ...] = ()

    @staticmethod
    def of(
        game: AnyGame, moves: Iterable[Move] | None = None, deadline: Deadline | None = None
    ) -> ConflictGraph:
        """The graph on these moves; by default, on those that can open the game."""
        listed = tuple(legal_moves(game, Position()) if moves is None else moves)
        allowed = [(at, move) for at, move in enumerate(listed) if on_board(game, move)]
        clashes = [0] * len(listed)
        for count, (at, move) in enumerate(allowed):
            if deadline:
                deadline.check()
            clashes[at] = 1 << at
            for other, earlier in allowed[:count]:
                if clash(game, move, earlier):
                    clashes[at] |= 1 << other
                    clashes[other] |= 1 << at
        return ConflictGraph(listed, tuple(clashes), sides_of(game, allowed))

    @cached_property
    def number(self) -> dict[Move, int]:
        return {move: number for number, move in enumerate(self.moves)}

    @cached_property
    def allowed(self) -> int:
        """The moves that are on the board."""
        return set_of(move for move, ruled_out in enumerate(self.clashes) if ruled_out)

    @cached_property
    def matrix(self) -> NDArray[np.bool_]:
        """`clashes` as a read-only table, whose diagonal is `allowed`."""
        table = as_flags(self.clashes, len(self.moves))
        table.flags.writeable = False
        return table

    @cached_property
    def digest(self) -> str:
        """Equal for two graphs only if they have the same edges and sides, number by number."""
        text = ",".join(map(hex, self.clashes)) + "".join(f";{side:x}" for side in self.sides)
        return sha256(text.encode()).hexdigest()[:32]

    def subgraph(self, kept: Sequence[int]) -> ConflictGraph:
        """The graph on these moves alone, numbered in this order."""
        place, within = {move: at for at, move in enumerate(kept)}, set_of(kept)

        def renumbered(moves: int) -> int:
            return set_of(place[move] for move in members(moves & within))

        return ConflictGraph(
            tuple(self.moves[move] for move in kept),
            tuple(renumbered(self.clashes[move]) for move in kept),
            tuple(map(renumbered, self.sides)),
        )

    def components(self, moves: int) -> Iterator[int]:
        """The parts of a set of moves between which nothing clashes."""
        while moves:
            before, frontier = moves, moves & -moves
            moves ^= frontier
            while frontier and moves:
                move = frontier.bit_length() - 1
                reached = self.clashes[move] & moves
                moves ^= reached
                frontier ^= reached | 1 << move
            yield before ^ moves


def sides_of(game: AnyGame, numbered: Sequence[tuple[int, Move]]) -> tuple[int, ...]:
    players = PLAYERS if is_partisan(game) else ()
    return tuple(set_of(at for at, move in numbered if may_play(game, it, move)) for it in players)


@cache
def cell_graph(game: Game) -> ConflictGraph:
    """The graph of the digit 1, so of the cells, row by row, where digits are interchangeable."""
    cells = (Move(row, col, 1) for row in range(game.rows) for col in range(game.cols))
    return ConflictGraph.of(game, cells)
