"""model/trios.py says what the exercise says, by a second statement in rows and columns."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product

from ....model import sudoku, trios
from ...harness.catalogue import Method, Source
from ...harness.outcomes import Outcome, expect, proved
from .exercise import knuth

Grid = tuple[int, ...]

SOLUTION = "147258369683491572925736814359167248472583691816924735268349157591672483734815926"
# Its vertical trios are all of T, and its horizontal trios are 18 of them.
ONE_WAY = "147258369683491572925736814359167248472583691816924735294375186538619427761842953"
CELLS = list(product(range(9), repeat=2))


def lines_of_boxes() -> Iterator[list[tuple[int, ...]]]:
    """The rows of the boxes, then their columns."""
    yield [tuple(9 * row + col + k for k in range(3)) for row, col in CELLS if col in (0, 3, 6)]
    yield [tuple(9 * (row + k) + col for k in range(3)) for row, col in CELLS if row in (0, 3, 6)]


def is_complete(grid: Grid) -> bool:
    placed = list(zip(CELLS, grid, strict=False))
    homes = (lambda r, _: r, lambda _, c: c, lambda r, c: r // 3 * 3 + c // 3)
    wanted = set(product(range(9), range(1, 10)))
    return all({(home(*cell), digit) for cell, digit in placed} == wanted for home in homes)


def specimens() -> Iterator[Grid]:
    """Grids that meet each mix of the conditions, and each of them transposed."""
    solution, one_way = (tuple(map(int, text)) for text in (SOLUTION, ONE_WAY))
    mixed_up = tuple({3: 4, 4: 3}.get(digit, digit) for digit in solution)
    # With two boxes exchanged, the trios stay and the columns break.
    exchanged = tuple(solution[9 * r + ((c + 3) % 6 if r < 3 and c < 6 else c)] for r, c in CELLS)
    across = tuple((3 * col + col // 3 + row) % 9 + 1 for row, col in CELLS)
    for grid in (solution, one_way, mixed_up, exchanged, across):
        yield from (grid, tuple(grid[9 * col + row] for row, col in CELLS))


@knuth("trios.definitions", source=Source.PROJECT, method=Method.WITNESS)
def definitions() -> Outcome:
    """The model's T, and its rows and columns of boxes, are those of the exercise. On grids
    that meet or just miss each condition, its tests agree with a second statement of them."""
    expect(trios.GAME, sudoku(3, 3), "the board")
    expect(trios.CLASSES, tuple((k, k + 1, k + 2) for k in (1, 4, 7)), "the classes")
    expect([list(trios.HORIZONTAL), list(trios.VERTICAL)], list(lines_of_boxes()), "the lines")
    threes = combinations(range(1, 10), 3)
    t = {frozenset(trio) for trio in threes if len({(digit - 1) // 3 for digit in trio}) == 3}
    expect(trios.T, t, "T")
    mixes = set()
    for number, grid in enumerate(grids := list(specimens()), 1):
        found = [Counter(frozenset(grid[at] for at in x) for x in xs) for xs in lines_of_boxes()]
        listed = [trios.trios(grid, lines) for lines in lines_of_boxes()]
        expect(listed, found, f"the trios of grid {number}")
        whole, within = ([test(set(each)) for each in found] for test in (t.__eq__, t.issuperset))
        valid = is_complete(grid)
        said = trios.is_sudoku(grid), trios.solves_exercise(grid), trios.stays_within_t(grid)
        expect(said, (valid, valid and all(whole), valid and all(within)), f"grid {number}")
        expect(trios.is_sudoku(grid[:-1]), False, f"grid {number}, less a cell")
        mixes.add((valid, *whole, *within))
    expect(len(mixes), 7, "mixes of the conditions")
    return proved(f"The {len(grids)} grids meet {len(mixes)} different mixes of the conditions.")
