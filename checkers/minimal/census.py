"""Every puzzle on the 4×4 board: all 65,536 sets of cells, in one grid of each class."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ...model.deduction import Kind
from ..grids import cell_symmetries, grid_classes, normal_grids, renamed
from .hitting import Masks
from .plain import Cells
from .singles import are_solvable

BySize = dict[int, int]


class Census(NamedTuple):
    """Counts by number of clues. A class is an orbit under the symmetries of the board."""

    puzzles: BySize
    minimal: BySize
    classes: BySize
    minimal_classes: BySize


def puzzles_in(game: Game, grid: Cells, kind: Kind) -> tuple[Masks, Masks]:
    """The puzzles of the kind with this completion, and those among them that are minimal."""
    is_solvable = are_solvable(game, grid, kind, np.arange(1 << len(grid)))
    return np.flatnonzero(is_solvable), np.flatnonzero(_minimal(is_solvable, len(grid)))


def grid_census(game: Game, grid: Cells, kind: Kind) -> Census:
    puzzles, minimal = puzzles_in(game, grid, kind)
    classes = (_one_per_class(game, grid, clue_sets) for clue_sets in (puzzles, minimal))
    return Census(by_size(puzzles), by_size(minimal), *map(by_size, classes))


def board_census(game: Game, kind: Kind) -> Census:
    """Each has one completion, so the classes of grids share out the puzzles and their classes."""
    parts = [(each.size, grid_census(game, each.grid, kind)) for each in grid_classes(game)]
    totals: list[Counter[int]] = [Counter() for _ in Census._fields]
    for grids, part in parts:
        for total, counts, weight in zip(totals, part, (grids, grids, 1, 1), strict=True):
            total.update({size: weight * count for size, count in counts.items()})
    return Census(*(dict(sorted(total.items())) for total in totals))


def census_by_comparison(game: Game) -> tuple[BySize, BySize]:
    """An independent check on the counts, with no symmetry and no solving: grid against grid."""
    names = np.array(list(permutations(range(1, game.size + 1))))
    grids = names[:, normal_grids(game) - 1].reshape(-1, game.size**2)
    count, cells = grids.shape
    shared = np.zeros((1 << cells, count), dtype=np.bool_)
    for at, grid in enumerate(grids):
        shared[(np.delete(grids, at, axis=0) == grid) @ (1 << np.arange(cells)), at] = True
    for cell in range(cells):
        without, with_cell = _split(shared, cell)
        without |= with_cell
    puzzles, minimal = (table.sum(axis=1) for table in (~shared, _minimal(~shared, cells)))
    return by_size(np.arange(1 << cells), puzzles), by_size(np.arange(1 << cells), minimal)


def by_size(clue_sets: Masks, weights: Masks | None = None) -> BySize:
    counts = np.bincount(np.bitwise_count(clue_sets), weights)
    return {size: int(count) for size, count in enumerate(counts) if count}


def _split(table: NDArray[np.bool_], cell: int) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Views of a table indexed by clue set: the sets without the cell, and the same with it."""
    pairs = table.reshape(len(table) >> cell + 1, 2, -1)
    return pairs[:, 0], pairs[:, 1]


def _minimal(is_solvable: NDArray[np.bool_], cells: int) -> NDArray[np.bool_]:
    minimal = is_solvable.copy()
    for cell in range(cells):
        _, with_cell = _split(minimal, cell)
        with_cell &= ~_split(is_solvable, cell)[0]
    return minimal


def _one_per_class(game: Game, grid: Cells, clue_sets: Masks) -> Masks:
    """Two puzzles of one grid are alike only through an automorphism of that grid."""
    symmetries = cell_symmetries(game)
    images = renamed(game, np.array(grid, dtype=np.uint8)[symmetries])
    automorphisms = symmetries[(images == images[0]).all(axis=1)]
    least = clue_sets
    for each in automorphisms.tolist():
        image = sum((clue_sets >> old & 1) << new for new, old in enumerate(each))
        least = np.minimum(least, image)
    return np.unique(least)
