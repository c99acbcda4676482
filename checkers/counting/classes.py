"""Sudoku grids up to symmetry, by canonical forms.

A symmetry reorders the bands, the stacks, the rows within a band and the columns within a stack,
transposes if the boxes are square, and renames the digits. The canonical form of a grid is its
least image, read row by row.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ...support.errors import InputError
from ..boards import is_plain
from .tables import Grids, grids_from, neighbours, templates

SHAPES = ((2, 2), (2, 3), (3, 2))


@dataclass(frozen=True)
class GridClass:
    """The canonical form, as its digits row by row, and the number of grids that share it."""

    grid: tuple[int, ...]
    size: int


def grid_classes(game: Game) -> list[GridClass]:
    """Every class, in order of canonical form."""
    symmetries = cell_symmetries(game)
    found = orbits(normal_grids(game), lambda grid: renamed(game, grid[symmetries]))
    return [GridClass(least, count * factorial(game.size)) for least, count in found]


def orbits(grids: Grids, images: Callable[[Grids], Grids]) -> Iterator[tuple[tuple[int, ...], int]]:
    """The least grid of each orbit, and its size. An image that is not listed is an error."""
    unseen = dict.fromkeys(sorted(map(bytes, grids)))
    while unseen:
        least = next(iter(unseen))
        orbit = {least, *map(bytes, images(np.frombuffer(least, np.uint8)))}
        for image in orbit:
            del unseen[image]
        yield tuple(least), len(orbit)


def renamed(game: Game, grids: Grids) -> Grids:
    """Each grid with its digits renamed so that the first row reads 1, 2, 3 and so on."""
    names = grids[:, : game.size].argsort(axis=1).astype(np.uint8) + np.uint8(1)
    return np.take_along_axis(names, grids - 1, axis=1)


@cache
def normal_grids(game: Game) -> Grids:
    """Every grid whose first row reads 1, 2, 3 and so on."""
    _require_small(game)
    cells = templates(game)
    return grids_from(game, [cells[cells[:, 0] == first] for first in range(game.size)])


@cache
def cell_symmetries(game: Game) -> NDArray[np.intp]:
    """The geometric group, one permutation a row, identity first. `grid[row]` is an image."""
    _require_small(game)
    rows = line_orders(game.box_cols, game.box_rows)
    cols = line_orders(game.box_rows, game.box_cols)
    moved = (rows[:, None, :, None] * game.size + cols[None, :, None, :]).reshape(
        -1, game.size, game.size
    )
    if game.box_rows == game.box_cols:
        moved = np.concatenate((moved, moved.transpose(0, 2, 1)))
    group = moved.reshape(len(moved), -1)
    require_symmetries(game, group)
    group.flags.writeable = False
    return group


def generators(game: Game) -> NDArray[np.intp]:
    """Cell permutations that generate the geometric group, for boxes of any size from 2×2."""
    cells = np.arange(game.size**2).reshape(game.size, game.size)
    moves = [cells.T] if game.box_rows == game.box_cols else []
    for axis, block in enumerate((game.box_rows, game.box_cols)):
        # Single lines within the first block, then whole blocks: a swap and a rotation of each.
        for step, span in ((1, block), (block, game.size)):
            for length in sorted({2 * step, span}):
                order = np.r_[step:length, :step, length : game.size]
                moves.append(cells[:, order] if axis else cells[order])
    found = np.reshape(moves, (len(moves), -1))
    require_symmetries(game, found)
    return found


def line_orders(blocks: int, lines: int) -> NDArray[np.intp]:
    """Every order of `blocks * lines` lines that keeps each block together, identity first."""
    return np.array(
        [
            [block * lines + line for block, own in zip(outer, inner, strict=True) for line in own]
            for outer in permutations(range(blocks))
            for inner in product(permutations(range(lines)), repeat=blocks)
        ]
    )


def require_symmetries(game: Game, moves: NDArray[np.intp]) -> None:
    """Raise unless each permutation of the cells preserves the model's `clash`."""
    table = neighbours(game)
    if not (table[moves[:, :, None], moves[:, None, :]] == table).all():
        raise ValueError("a supposed symmetry does not preserve the model's clashes")


def has_classes(game: Game) -> bool:
    """Whether this module can classify the game's grids."""
    return is_plain(game) and game.box in SHAPES


def _require_small(game: Game) -> None:
    if not has_classes(game):
        raise InputError("grids are classified for plain Sudoku with boxes 2×2, 2×3 or 3×2")
