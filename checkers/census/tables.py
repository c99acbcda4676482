"""A game's rules as arrays, read off the model."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from ...model import Game, Move, clash, on_board
from .results import Inconsistent

Keys = NDArray[np.uint64]
Counts = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Shape = tuple[int, int, int]


def shape_of(game: Game) -> Shape:
    """The sides, shortest first, which makes keys small. A board with no move has no sides."""
    a, b, c = sorted((game.rows, game.cols, game.digits))
    return (a, b, c) if a else (0, 0, 0)


def bit_sets(rows: Flags) -> Keys:
    """Each row packed into 64-bit words, of which there is at least one."""
    padded = np.pad(rows, ((0, 0), (0, -rows.shape[1] % 64 if rows.shape[1] else 64)))
    packed = np.packbits(padded, axis=1, bitorder="little")
    return np.ascontiguousarray(packed).view("<u8").astype(np.uint64)


@dataclass(frozen=True, eq=False)
class MoveTables:
    """Moves are numbered along `shape`, whose axes the kernels call rows, columns and digits."""

    shape: Shape
    moves: tuple[Move, ...]
    allowed: Flags
    clashes: Flags

    @staticmethod
    def of(game: Game) -> MoveTables:
        axes = range(game.rows), range(game.cols), range(1, game.digits + 1)
        ranked = sorted(range(3), key=lambda axis: len(axes[axis]))
        triples = product(*(axes[axis] for axis in ranked)) if all(axes) else ()
        moves = tuple(Move(*(each[ranked.index(axis)] for axis in range(3))) for each in triples)
        allowed = np.array([bool(on_board(game, move)) for move in moves], np.bool_)
        clashes = np.diag(allowed)
        for i, j in combinations(np.flatnonzero(allowed).tolist(), 2):
            a, b = moves[i], moves[j]
            if clash(game, a, b):
                clashes[i, j] = clashes[j, i] = True
            elif (a.row == b.row) + (a.col == b.col) + (a.digit == b.digit) == 2:
                raise Inconsistent(f"keys describe partial Latin squares, yet {a} allows {b}")
        return MoveTables(shape_of(game), moves, allowed, clashes)

    @cached_property
    def number(self) -> dict[Move, int]:
        return {move: number for number, move in enumerate(self.moves)}

    @cached_property
    def digest(self) -> str:
        """Equal for two games only if their positions and values are."""
        content = repr(self.shape).encode() + self.allowed.tobytes() + self.clashes.tobytes()
        return hashlib.sha256(content).hexdigest()[:32]

    def masks(self) -> Keys:
        """As bit sets: the moves that each move leaves legal, then those legal at the start."""
        return bit_sets(np.vstack([self.allowed & ~self.clashes, self.allowed]))
