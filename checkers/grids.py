"""Complete grids of small boards, and their classes. Cells are numbered row by row, from 0.

A symmetry reorders the bands, the stacks, the rows within a band and the columns within a stack,
transposes if the boxes are square, and renames the digits. The canonical form of a grid is its
least image, read row by row.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ..model import Game
from ..support.errors import InputError
from . import symmetry
from .bits import set_masks
from .boards import is_plain
from .graph import cell_graph

# A grid is a row of digits.
Grids = NDArray[np.uint8]

SHAPES = ((2, 2), (2, 3), (3, 2))


@dataclass(frozen=True)
class GridClass:
    """The canonical form, as its digits row by row, and the number of grids that share it."""

    grid: tuple[int, ...]
    size: int


@cache
def templates(game: Game) -> NDArray[np.uint8]:
    """Every way to place one digit in all the rows, as its cell in each. In increasing order."""
    # Under looser rules the lists that are built from these would exhaust the memory.
    require_textbook_rules(game)
    apart = ~cell_graph(game).matrix
    found = np.zeros((1, 0), dtype=np.uint8)
    for row in range(game.rows):
        cells = np.arange(row * game.cols, (row + 1) * game.cols, dtype=np.uint8)
        kept, col = np.nonzero(apart[:, cells][found].all(axis=1))
        found = np.column_stack((found[kept], cells[col]))
    found.flags.writeable = False
    return found


def grids_from(game: Game, offers: Iterable[NDArray[np.uint8]]) -> Grids:
    """Every grid made of one template from each offer, the first for digit 1. Up to 64 cells."""
    filled = np.zeros(1, dtype=np.int64)
    grids = np.zeros((1, game.size**2), dtype=np.uint8)
    for digit, offered in enumerate(offers, 1):
        masks = set_masks(offered)
        kept, which = np.nonzero(filled[:, None] & masks == 0)
        filled, grids = filled[kept] | masks[which], grids[kept]
        np.put_along_axis(grids, offered[which], digit, axis=1)
    grids.flags.writeable = False
    return grids


@cache
def require_textbook_rules(game: Game) -> None:
    """Raise unless the model's clashes are those of rows, columns and any boxes, and no more."""
    row, col = np.divmod(np.arange(game.rows * game.cols), game.cols)
    groups = [row, col]
    if game.box:
        groups.append(row // game.box_rows * game.cols + col // game.box_cols)
    shared = np.any([group[:, None] == group for group in groups], axis=0)
    if not np.array_equal(shared, cell_graph(game).matrix):
        raise ValueError("the model's clashes are not those of rows, columns and boxes")


@cache
def grid_classes(game: Game) -> tuple[GridClass, ...]:
    """Every class, in order of canonical form."""
    moves, renamings = cell_symmetries(game), factorial(game.size)
    return classes_of(normal_grids(game), lambda grid: renamed(game, grid[moves]), renamings)


def classes_of(grids: Grids, images: Callable[[Grids], Grids], each: int) -> tuple[GridClass, ...]:
    """The orbits of some complete grids, of which one stands for `each` grids."""

    def named(some: Grids) -> symmetry.Names:
        return np.ascontiguousarray(some).view(f"S{some.shape[1]}").ravel()

    found = symmetry.orbits(named(grids), lambda name: named(images(np.frombuffer(name, np.uint8))))
    return tuple(GridClass(tuple(least), size * each) for least, size in found)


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
def cell_symmetries(game: Game) -> symmetry.Permutations:
    """The geometric group, identity first."""
    _require_small(game)
    return symmetry.checked(cell_graph(game), symmetry.candidates(symmetry.cell_axes(game)))


def has_classes(game: Game) -> bool:
    """Whether this module can classify the game's grids."""
    return is_plain(game) and game.box in SHAPES


def _require_small(game: Game) -> None:
    if not has_classes(game):
        raise InputError("grids are classified for plain Sudoku with boxes 2×2, 2×3 or 3×2")
