"""The circulated answer's class sudokus, whose fillings are an independent check on `cover`.

Each box is a Latin square on the classes 0, 1, 2. The symmetries are the geometric ones and the
renamings of the classes. A pattern is *tidy* when its first row and first column read 012012012.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from ...model import latin
from ...model.trios import CLASSES, GAME
from ..grids import Grids, grids_from, templates
from ..symmetry import orbits
from .normal import BOXES, LINE_ORDERS, Grid, reorderings

Pattern = tuple[int, ...]

# One renaming of the classes, one order of rows 2 and 3, and one order of the lines in each other
# band and stack make a pattern tidy.
PATTERNS_PER_TIDY = 6 * 2 * 6**4
RENAMINGS_WITHIN_CLASSES = 6**3


@dataclass(frozen=True)
class PatternClass:
    """The least tidy pattern of a class, and the number of patterns in the class."""

    pattern: Pattern
    size: int


def pattern_of(grid: Grid) -> Pattern:
    return tuple(next(k for k, own in enumerate(CLASSES) if digit in own) for digit in grid)


@cache
def latin_squares() -> Grids:
    """The Latin squares on 0, 1, 2, in order."""
    return np.unique(grids_from(latin(3), [templates(latin(3))] * 3) - 1, axis=0)


@cache
def pattern_classes() -> tuple[PatternClass, ...]:
    squares = latin_squares()
    fits = np.ones((9, len(squares)), dtype=np.bool_)
    fits[:3] &= (squares[:, :3] == range(3)).all(axis=1)
    fits[::3] &= (squares[:, ::3] == range(3)).all(axis=1)
    choices = map(np.flatnonzero, fits)
    codes = reduce(lambda a, b: np.add.outer(a * len(squares), b), choices).ravel()
    found = orbits(codes, lambda code: _tidy_images(_decoded(code)))
    return tuple(PatternClass(_decoded(least), size * PATTERNS_PER_TIDY) for least, size in found)


@cache
def fillable_classes() -> dict[PatternClass, list[Grid]]:
    """The classes whose patterns can be filled, with the `fillings` of each least pattern."""
    return {each: found for each in pattern_classes() if (found := list(fillings(each.pattern)))}


def family_size(wanted: Callable[[Grid], bool] = bool) -> int:
    """The fillings of all class sudokus, or those with a property that symmetries keep."""
    shares = (each.size * sum(map(wanted, grids)) for each, grids in fillable_classes().items())
    return sum(shares) * RENAMINGS_WITHIN_CLASSES


def canonical_pattern(pattern: Pattern) -> Pattern:
    return _decoded(_tidy_images(pattern).min())


def placements(pattern: Pattern) -> list[list[frozenset[int]]]:
    """For each class, the ways to place one digit nine times on its cells."""
    cells = _templates_by_row()
    met = np.array(pattern, dtype=np.uint8).take(cells)
    pure = np.flatnonzero((met == met[0]).all(axis=0))
    return [list(map(frozenset, cells.T[pure[met[0, pure] == k]].tolist())) for k in range(3)]


def fillings(pattern: Pattern) -> Iterator[Grid]:
    """The grids with this pattern, one for each set that differ by renamings within classes."""
    shares = [
        [three for three in combinations(own, 3) if len(frozenset().union(*three)) == 27]
        for own in placements(pattern)
    ]
    for chosen in product(*shares):
        digit_at = {
            cell: digit
            for digits, three in zip(CLASSES, chosen, strict=True)
            for digit, cells in zip(digits, three, strict=True)
            for cell in cells
        }
        yield tuple(digit_at[cell] for cell in range(81))


@cache
def _templates_by_row() -> NDArray[np.intp]:
    return np.ascontiguousarray(templates(GAME).T, dtype=np.intp)


@cache
def _framings() -> NDArray[np.intp]:
    """The geometric symmetries that tidying does not undo."""
    inner = LINE_ORDERS.reshape(-1, 3, 3) % 3
    cols = LINE_ORDERS[(inner[:, 1:] == range(3)).all(axis=(1, 2))]
    moved = reorderings(cols[cols[:, 1] < cols[:, 2]], cols)
    return np.concatenate((moved, moved % 9 * 9 + moved // 9))


def _tidy_images(pattern: Pattern) -> NDArray[np.intp]:
    """The code of every tidy pattern in the class, with repeats."""
    images = np.array(pattern, dtype=np.uint8).take(_framings())
    each = np.arange(len(images))[:, None]
    names = images[:, 0, :3].argsort(axis=1)
    blocks = np.arange(9) // 3 * 3
    rows, cols = (
        (names[each, edge] + blocks).argsort(axis=1) for edge in (images[:, :, 0], images[:, 0])
    )
    # Three cells at the corner of a Latin square of order 3 tell which it is.
    corners = BOXES[:, [0, 1, 3]].ravel()
    seen = names[each, images[each, rows[:, corners // 9], cols[:, corners % 9]]]
    squares = latin_squares()
    numbers = np.zeros((3, 3, 3), dtype=np.intp)
    numbers[tuple(squares.T[[0, 1, 3]])] = range(len(squares))
    boxes = numbers[seen[:, 0::3], seen[:, 1::3], seen[:, 2::3]]
    return np.asarray(np.ravel_multi_index(tuple(boxes.T), (len(squares),) * 9))


def _decoded(code: int) -> Pattern:
    squares = latin_squares()
    pattern = np.zeros(81, dtype=np.uint8)
    pattern[BOXES] = squares[list(np.unravel_index(code, (len(squares),) * 9))]
    return tuple(pattern.tolist())
