"""Counting Sudoku grids by band classes, for grids of two or three bands.

A box's *split* is the partition of the digits into its columns, and a band's *profile* is the
splits of its boxes. Bands meet only in the columns, so they fit together exactly when their splits
do, stack by stack. The count is therefore a sum, over profiles that fit, of the product of the
numbers of bands with those profiles.

Renaming the digits, reordering the boxes and reordering a box's columns change no term. So the
columns of a split are kept in no order, a profile's first split is renamed to split 0, and the top
band is taken once for each class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from itertools import combinations, product
from math import factorial

import numpy as np
from numpy.typing import NDArray

from ...model import Game, sudoku
from ..grids import require_textbook_rules
from ..symmetry import least_in_orbits

Split = tuple[tuple[int, ...], ...]
Indices = NDArray[np.intp]
Counts = NDArray[np.uint16]

# Box shapes as (rows, columns). A grid has as many bands as a box has columns.
SHAPES = ((2, 2), (2, 3), (3, 2), (4, 2), (3, 3))


@dataclass(frozen=True)
class BandClass:
    """How many top bands are in the class, and in how many ways each extends to a grid."""

    bands: int
    completions: int


def band_classes(game: Game) -> list[BandClass]:
    """The classes of the top band, for plain Sudoku with a box shape in `SHAPES`."""
    require_textbook_rules(game)
    height, width = game.box_rows, game.box_cols
    splits = Splits(height, width)
    least = _least_in_class(splits)
    leaders = np.flatnonzero(least.ravel() == np.arange(least.size))
    profiles = np.column_stack(np.unravel_index(leaders, least.shape))
    fillings = np.zeros(least.size, dtype=np.uint16)
    fillings[leaders] = [_unordered_bands(splits.digits[[0, *rest]]) for rest in profiles]
    completions = _completions(splits, fillings[least], profiles)
    row_orders = factorial(height)
    per_profile = len(splits.digits) * factorial(width) ** height * row_orders
    sizes = np.bincount(least.ravel())
    return [
        BandClass(
            int(sizes[at]) * int(fillings[at]) * per_profile, ways * row_orders ** (width - 1)
        )
        for at, ways in zip(leaders, completions, strict=True)
    ]


def count_by_bands(game: Game) -> int:
    return sum(each.bands * each.completions for each in band_classes(upright(game)))


def upright(game: Game) -> Game:
    """The game, or its transpose if that has few enough bands. Both have as many grids."""
    if game.box in SHAPES:
        return game
    require_textbook_rules(game)
    return sudoku(game.box_cols, game.box_rows)


class Splits:
    """Every split, numbered. Digits count from 0 here, and split 0 has them in order."""

    def __init__(self, height: int, width: int) -> None:
        self.height, self.width, self.size = height, width, height * width
        self.digits = np.array(list(_partitions(range(self.size), height)))
        self._numbers = np.zeros(1 << 2 * self.size, dtype=np.int16)
        self._numbers[self._keys(self.digits)] = np.arange(len(self.digits))
        # Row p: what each split becomes under a renaming that takes split p to split 0.
        self.seen_from = self.renamed(self.digits.reshape(-1, self.size).argsort(axis=1))

    def numbers(self, digits: Indices) -> Indices:
        return self._numbers[self._keys(digits)].astype(np.intp)

    def renamed(self, names: Indices) -> Indices:
        """For each renaming of the digits, what each split becomes."""
        return self.numbers(names[:, self.digits])

    def _keys(self, digits: Indices) -> Indices:
        # With at most three columns, the least and the greatest determine the split.
        columns = (1 << digits).sum(axis=-1)
        keys: Indices = columns.min(axis=-1) << self.size | columns.max(axis=-1)
        return keys


def _partitions(digits: Sequence[int], height: int) -> Iterator[Split]:
    if not digits:
        yield ()
        return
    for others in combinations(digits[1:], height - 1):
        for rest in _partitions([d for d in digits[1:] if d not in others], height):
            yield ((digits[0], *others), *rest)


def _least_in_class(splits: Splits) -> Indices:
    """For each profile, the number of the least one in its class. Axes are boxes 2, 3, ..."""
    shape = (len(splits.digits),) * (splits.height - 1)
    numbers = np.arange(np.prod(shape)).reshape(shape)
    second, *later = np.indices(shape, sparse=True)
    moves = [numbers[np.ix_(*[image] * len(shape))] for image in splits.renamed(_keeping(splits))]
    # Rotating the later boxes, and swapping the first two, generate every order of the boxes.
    moves.append(np.moveaxis(numbers, 0, -1))
    first = np.zeros_like(second)
    moves.append(numbers[tuple(splits.seen_from[second, box] for box in (first, *later))])
    return least_in_orbits(moves)


def _keeping(splits: Splits) -> Indices:
    """Generators of the renamings that keep split 0."""
    columns = splits.digits[0]
    first_columns = np.roll(columns[0], 1), np.r_[1, 0, columns[0, 2:]]
    names = [np.roll(columns, 1, axis=0), columns[::-1]]
    names += [np.vstack((first, columns[1:])) for first in first_columns]
    return np.reshape(names, (len(names), -1))


def _unordered_bands(profile: Indices) -> int:
    """The bands with these columns, whose rows are in the order of their first digits."""
    height, width = profile.shape[:2]
    # A row picks one entry from each column of each box. Sets of digits and of entries are bits.
    picks = np.array(list(product(range(height), repeat=width))) + height * np.arange(width)
    digits = (1 << profile.reshape(height, -1)[:, picks]).sum(axis=-1).astype(np.int16)
    whole = reduce(np.bitwise_or.outer, digits) == (1 << height * width) - 1
    chosen = np.unravel_index(np.flatnonzero(whole), whole.shape)
    entries = (1 << picks).sum(axis=-1)
    rows = np.sum([entries[pick] << box * height * width for box, pick in enumerate(chosen)], 0)
    used = np.zeros(1, dtype=np.intp)
    # What the other rows leave is always a last row.
    for first in range(height - 1):
        offered = rows[rows >> first & 1 == 1]
        used = (used[:, None] | offered)[used[:, None] & offered == 0]
    return len(used)


def _stackings(splits: Splits) -> Indices:
    """Every way to go on below split 0, as the split of each lower box.

    With two lower boxes, swapping them exchanges the two halves of the list.
    """
    top = [set(column) for column in splits.digits[0].tolist()]
    if splits.width == 2:
        return np.zeros((1, 1), dtype=np.intp)
    everything = set(range(splits.size))
    found = []
    for left in map(set, combinations(sorted(everything - top[0]), splits.height)):
        for middle in map(set, combinations(sorted(everything - top[1] - left), splits.height)):
            second = [left, middle, everything - left - middle]
            if not second[2] & top[2]:
                third = [everything - a - b for a, b in zip(top, second, strict=True)]
                found.append([list(map(sorted, second)), list(map(sorted, third))])
    found.sort(key=lambda lower: lower[0] > lower[1])
    return splits.numbers(np.array(found))


def _completions(splits: Splits, fillings: Counts, profiles: Indices) -> list[int]:
    """For each profile of the top band, the ways to add the other bands, rows unordered."""
    below = _stackings(splits)
    # Swapping the lower bands pairs the grids off, so half of the first stack's ways will do.
    first_stack = below[: len(below) // factorial(splits.width - 1)]
    # That stack is alike in every class, so the renaming of its lower boxes is done just once.
    tables = [_renamed_tables(fillings, splits.seen_from[band]) for band in first_stack.T]
    totals = []
    for profile in profiles:
        stacks = splits.seen_from[profile].argsort(axis=1)[:, below]
        terms = [
            table.take(np.ravel_multi_index(np.ix_(*stacks[..., band]), fillings.shape), axis=0)
            for band, table in enumerate(tables)
        ]
        total = reduce(partial(np.multiply, dtype=np.uint32), terms).sum(dtype=np.int64)
        totals.append(int(total) * factorial(splits.width - 1))
    return totals


def _renamed_tables(fillings: Counts, renamings: Indices) -> Counts:
    """A row for each profile, and in it the number of bands under each renaming."""
    tables = np.empty((len(renamings), fillings.size), dtype=fillings.dtype)
    for table, images in zip(tables, renamings, strict=True):
        moved = fillings
        for axis in range(fillings.ndim):
            moved = moved.take(images, axis=axis)
        table[:] = moved.ravel()
    return np.ascontiguousarray(tables.T)
