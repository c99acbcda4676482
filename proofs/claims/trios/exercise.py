"""Knuth's exercise: its statements, and its solution."""

from collections.abc import Callable, Iterator
from itertools import combinations, islice, permutations, product
from math import factorial

from ....checkers.graph import cell_graph
from ....formats.exhibits import Boards, table
from ....formats.trios import grid_board, named_trios, parse_grid, trio_name, trio_table
from ....model import Move
from ....model.game import same_box
from ....model.trios import CLASSES, GAME, HORIZONTAL, VERTICAL, T, is_sudoku, solves_exercise
from ...harness.catalogue import Answer, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved, require
from ...logic.solver import Query

knuth = claims_in(Topic.TRIOS, Source.KNUTH, Method.ENUMERATION, scope=on("sudoku:9"))

GRID_29A = "793412685415638297286579314562183749174956832938724561859261473647395128321847956"
SOLUTIONS = 80_621_568


@knuth("trios.at-most-27")
def at_most_27() -> Outcome:
    """A Sudoku grid has at most 27 horizontal trios and 27 vertical trios."""
    from ....checkers.trios.solutions import solution_classes

    cells = [Move(row, col, 1) for row in range(9) for col in range(9)]
    attaining = solution_classes()[0].grid
    for name, lines, axis in (("horizontal", HORIZONTAL, 0), ("vertical", VERTICAL, 1)):
        by_model = {
            tuple(at for at, b in enumerate(cells) if a[axis] == b[axis] and same_box(GAME, a, b))
            for a in cells
        }
        expect(sorted(lines), sorted(by_model), f"the {name} lines of the boxes")
        expect((len(lines), set(map(len, lines))), (27, {3}), f"{name} lines, and their lengths")
        expect(len(named_trios(attaining, lines)), 27, f"{name} trios of a solution")
    return proved(
        "The boxes have 27 rows and 27 columns in all, and each holds one trio. "
        "The solutions of the exercise attain both bounds."
    )


def built(digit: Callable[[int, int], int]) -> tuple[int, ...]:
    grid = tuple(digit(row, col) + 1 for row in range(9) for col in range(9))
    require(is_sudoku(grid), "the grid built is not a Sudoku grid")
    return grid


def with_trios(summary: str, grid: tuple[int, ...], caption: str) -> Outcome:
    listed = trio_table(named_trios(grid, HORIZONTAL), named_trios(grid, VERTICAL))
    return proved(summary, Boards(caption, (grid_board(grid),)), listed)


@knuth("trios.example-28a", method=Method.WITNESS)
def example_28a() -> Outcome:
    """As for (28a): some grid has the nine horizontal trios 123, 234,
    …, 912 and the three vertical trios 147, 258, 369."""
    grid = built(lambda row, col: (3 * row + row // 3 + col) % 9)
    runs = {trio_name(frozenset((first + k) % 9 + 1 for k in range(3))) for first in range(9)}
    expect(set(named_trios(grid, HORIZONTAL)), runs, "horizontal trios")
    expect(list(named_trios(grid, VERTICAL)), ["147", "258", "369"], "vertical trios")
    summary = "Each row of this grid is a rotation of the first. It is built here, not quoted."
    return with_trios(summary, grid, "A grid with the trios of (28a)")


@knuth("trios.example-28b", method=Method.WITNESS)
def example_28b() -> Outcome:
    """As for (28b): some grid has just three horizontal trios and three vertical trios."""
    grid = built(lambda row, col: (row + col // 3) % 3 * 3 + (col + row // 3) % 3)
    for lines in (HORIZONTAL, VERTICAL):
        expect(len(named_trios(grid, lines)), 3, "trios in one direction")
    summary = (
        "Each box is the first with its rows and columns rotated. It is built here, not quoted."
    )
    return with_trios(summary, grid, "A grid with the trio counts of (28b)")


@knuth("trios.example-29a", method=Method.WITNESS)
def example_29a() -> Outcome:
    """The solution to (29a) has 26 horizontal trios and 23 vertical trios;
    368 occurs once horizontally and twice vertically."""
    grid = parse_grid(GRID_29A)
    found = [named_trios(grid, lines) for lines in (HORIZONTAL, VERTICAL)]
    expect([len(each) for each in found], [26, 23], "different trios")
    expect([each.get("368") for each in found], [1, 2], "occurrences of 368")
    return with_trios("The figures are as Knuth gives them.", grid, "The solution to (29a)")


@knuth(
    "trios.solutions",
    f"Exactly {SOLUTIONS:,} Sudoku grids have T as their set of horizontal trios and as their set "
    "of vertical trios, where T is the 27 trios with one digit each from 123, 456 and 789. "
    "They are all one grid up to symmetry, and it has 54 automorphisms.",
)
@Answer("Which Sudoku grids have horizontal trios and vertical trios both equal to T?", "answered")
def solutions() -> Outcome:
    from ....checkers.trios.normal import grids_per_normal
    from ....checkers.trios.solutions import solution_classes

    expect(len(T), 27, "trios in T")
    classes = solution_classes()
    total = expect(sum(each.size for each in classes), SOLUTIONS, "solutions")
    expect([each.automorphisms for each in classes], [54], "automorphisms of each class")
    normal = sum(len(each.normal) for each in classes)
    drawn = (grid_board(each.grid, f"{each.automorphisms} automorphisms") for each in classes)
    return proved(
        f"Exact cover, box by box, finds {normal} solutions in normal form, and the model accepts "
        f"each. Each stands for {grids_per_normal():,} solutions (trios.normal-form), which makes "
        f"{total:,}. `sudokuvs trios --all` prints them.",
        Boards("The solution, up to symmetry", tuple(drawn)),
    )


@knuth("trios.normal-form", source=Source.PROJECT)
def normal_form() -> Outcome:
    """Every grid whose trios lie in T comes from exactly one grid in normal form,
    by exactly one of 2,592 × 5,184 symmetries, and these keep the exercise's condition."""
    import numpy as np

    from ....checkers.symmetry import cell_axes, generators, keeps
    from ....checkers.trios import normal

    swaps = np.unique([cells for cells, _ in normal.box_moves()], axis=0)
    used = np.concatenate((normal.line_moves(), swaps, generators(cell_axes(GAME))), dtype=np.int16)
    require(keeps(cell_graph(GAME), used), "a symmetry does not keep the model's clashes")
    lines = {frozenset(map(frozenset, each)) for each in (HORIZONTAL, VERTICAL)}
    for move in used.tolist():
        images = {frozenset(frozenset(move[at] for at in line) for line in each) for each in lines}
        require(images == lines, "a symmetry mixes up the rows and columns of the boxes")
    for names in normal.renamings().tolist():
        require({frozenset(names[d] for d in trio) for trio in T} == T, "a renaming changes T")

    box = normal.BOXES[0]
    start = np.zeros(81, dtype=np.uint8)
    start[box] = normal.FIRST_BOX
    reached = [tuple(names[start[cells[box]]].tolist()) for cells, names in normal.box_moves()]
    require(sorted(reached) == sorted(normal.box_fillings()), "the first box is not reached once")
    require((normal.line_moves()[:, box] == box).all(), "a reordering moves the first box")
    orders = normal.outer_orders()
    edges = np.array([(0, 0, 0, *digits) for digits in permutations(range(6))])[:, orders]
    ascending = np.all([edges[..., a] < edges[..., b] for a, b in normal.ASCENDING], axis=0)
    expect(set(ascending.sum(axis=1).tolist()), {1}, "orders that sort a first row or column")
    expect((len(reached), len(normal.line_moves())), (2592, 5184), "symmetries of each kind")
    return proved(
        f"A box can be filled from T in {len(reached):,} ways, and one listed symmetry takes a "
        "fixed filling to each. With that box fixed, exactly one of "
        f"{len(orders)} orders of the other columns sorts the first row, and likewise for the rows."
    )


def z3_normal_solutions() -> Iterator[tuple[int, ...]]:
    import z3

    from ....checkers.trios.formula import DIGITS, normal_solutions_formula, variable

    query = Query(normal_solutions_formula())
    holds = {at: z3.Bool(variable(*at), query.context) for at in product(range(81), DIGITS)}
    while query.satisfiable():
        found = query.solver.model()
        placed = [at for at, term in holds.items() if z3.is_true(found[term])]
        query.solver.add(z3.Or([z3.Not(holds[at]) for at in placed]))
        yield tuple(digit for _, digit in placed)


@knuth("trios.solutions-by-z3", source=Source.PROJECT)
def solutions_by_z3() -> Outcome:
    """z3, working cell by cell, finds just the solutions in normal form that exact cover finds."""
    from ....checkers.trios.solutions import solution_classes

    by_cover = sorted(grid for each in solution_classes() for grid in each.normal)
    by_z3 = sorted(islice(z3_normal_solutions(), len(by_cover) + 1))
    require(all(map(solves_exercise, by_z3)), "the model rejects a grid that z3 found")
    require(by_z3 == by_cover, "z3 and exact cover find different grids")
    return proved(
        f"z3 finds {len(by_z3)} grids, and with those excluded the formula is unsatisfiable.",
        Boards("The solutions in normal form", tuple(map(grid_board, by_z3))),
    )


@knuth("trios.orbit-stabiliser", source=Source.PROJECT, method=Method.SYMPY)
def orbit_stabiliser() -> Outcome:
    """The number of solutions is the order of the exercise's symmetry group,
    divided by the number of automorphisms of a solution."""
    from ....checkers.counting.burnside import geometric_group
    from ....checkers.trios.normal import renamings
    from ....checkers.trios.solutions import isomorphisms, solution_classes

    # Two digits share a class just when no trio holds both. So to keep T is to keep the classes.
    apart = {pair for pair in combinations(range(1, 10), 2) if not any({*pair} <= t for t in T)}
    expect(apart, {pair for own in CLASSES for pair in combinations(own, 2)}, "pairs in no trio")
    keeping = {tuple(names[1:]) for names in renamings().tolist()}
    expect(len(keeping), factorial(3) ** 4, "renamings that keep the classes")
    geometric = int(geometric_group(GAME).order())
    order = geometric * len(keeping)
    rows = []
    for number, each in enumerate(solution_classes(), 1):
        for grid in each.normal:
            names = list(map(tuple, isomorphisms(each.grid, grid).tolist()))
            require(keeping.issuperset(names), "a symmetry between solutions splits a class")
            expect(len(names) * each.size, order, "automorphisms times solutions")
        rows.append((number, each.automorphisms, order // each.automorphisms, each.size))
    require(rows, "there are no solutions")
    return proved(
        f"sympy gives {geometric:,} symmetries of the cells, and {len(keeping):,} renamings keep "
        f"T: a group of order {order:,}. The automorphisms come from a search that does not use "
        "the normal form.",
        table(
            "Two sizes for each class",
            ("class", "automorphisms", "group order ÷ automorphisms", "from normal forms"),
            rows,
        ),
    )
