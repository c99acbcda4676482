"""Sudoku grids up to symmetry, by canonical forms.

A symmetry reorders the bands, the stacks, the rows within a band and the columns within a stack,
transposes if the boxes are square, and renames the digits. The canonical form of a grid is its
least image, read row by row.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ...support.errors import InputError
from .tables import neighbours, templates

LARGEST = 6


@dataclass(frozen=True)
class GridClass:
    """The canonical form, as its digits row by row, and the number of grids that share it."""

    grid: tuple[int, ...]
    size: int


def grid_classes(game: Game) -> list[GridClass]:
    """Every class, in order of canonical form."""
    symmetries = cell_symmetries(game)
    unseen = dict.fromkeys(sorted(map(bytes, normal_grids(game))))
    classes = []
    while unseen:
        least = next(iter(unseen))
        images = set(map(bytes, renamed(game, np.frombuffer(least, np.uint8)[symmetries])))
        for image in images:
            del unseen[image]
        classes.append(GridClass(tuple(least), len(images) * factorial(game.size)))
    return classes


def canonical_form(game: Game, grid: tuple[int, ...]) -> tuple[int, ...]:
    images = np.array(grid, dtype=np.uint8)[cell_symmetries(game)]
    return tuple(min(map(bytes, renamed(game, images))))


def renamed(game: Game, grids: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Each grid with its digits renamed so that the first row reads 1, 2, 3 and so on."""
    names = grids[:, : game.size].argsort(axis=1).astype(np.uint8) + np.uint8(1)
    return np.take_along_axis(names, grids - 1, axis=1)


@cache
def normal_grids(game: Game) -> NDArray[np.uint8]:
    """Every grid whose first row reads 1, 2, 3 and so on: one template for each digit."""
    _require_small(game)
    cells = templates(game)
    masks = (np.int64(1) << cells).sum(axis=1)
    filled = np.zeros(1, dtype=np.int64)
    grids = np.zeros((1, game.size**2), dtype=np.uint8)
    for first in range(game.size):
        offered = np.flatnonzero(cells[:, 0] == first)
        kept, which = np.nonzero(filled[:, None] & masks[offered] == 0)
        filled, grids = filled[kept] | masks[offered[which]], grids[kept]
        np.put_along_axis(grids, cells[offered[which]], first + 1, axis=1)
    grids.flags.writeable = False
    return grids


@cache
def cell_symmetries(game: Game) -> NDArray[np.intp]:
    """The geometric group, one permutation a row, identity first. `grid[row]` is an image."""
    _require_small(game)
    rows = line_orders(game.box_cols, game.box_rows)
    cols = line_orders(game.box_rows, game.box_cols)
    moved = (rows[:, None, :, None] * game.size + cols[None, :, None, :]).reshape(
        -1, game.size, game.size
    )
    if game.box_rows == game.box_cols > 1:
        moved = np.concatenate((moved, moved.transpose(0, 2, 1)))
    group = moved.reshape(len(moved), -1)
    require_symmetries(game, group)
    group.flags.writeable = False
    return group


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
    plain = replace(game, diagonal=False, king=False, knight=False, rules=None) == game
    return (
        plain
        and game.box is not None
        and game.size <= LARGEST
        and (min(game.box) > 1 or game.size == 1)
    )


def _require_small(game: Game) -> None:
    if not has_classes(game):
        raise InputError("grids are classified for plain Sudoku with boxes 2×2, 2×3 or 3×2")
