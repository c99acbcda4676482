"""Douillet's first question: how many complete grids are there?"""

from ....formats.exhibits import Boards, board, table
from ....formats.positions import moves_of
from ....model import latin, replay, sudoku
from ...harness.catalogue import Answer, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved

grids = claims_in(Topic.GRIDS, Source.DOUILLET, Method.ENUMERATION)

# OEIS A107739 and A291187.
SUDOKU_GRIDS = {
    (2, 2): 288,
    (2, 3): 28_200_960,
    (2, 4): 29_136_487_207_403_520,
    (3, 3): 6_670_903_752_021_072_936_960,
}
# OEIS A109741 and A291188.
SUDOKU_CLASSES = {(2, 2): 2, (2, 3): 49}
LATIN_SQUARES = {1: 1, 2: 2, 3: 12, 4: 576, 5: 161_280, 6: 812_851_200}
MAIN_CLASSES = {1: 1, 2: 1, 3: 1, 4: 2, 5: 2, 6: 12}


def shape(box: tuple[int, int]) -> str:
    return f"{box[0]}×{box[1]}"


@grids(
    "grids.sudoku",
    "The numbers of Sudoku grids are "
    + "; ".join(f"{count:,} with boxes {shape(box)}" for box, count in SUDOKU_GRIDS.items())
    + ".",
    scope=on("sudoku:4", "sudoku:6", "sudoku:8", "sudoku:9"),
)
@Answer("How many complete grids are there of sizes 4, 6, 8 and 9?", "answered")
def sudoku_grids() -> Outcome:
    from ....checkers.counting.bands import band_classes, upright

    rows = []
    for box, published in SUDOKU_GRIDS.items():
        classes = band_classes(upright(sudoku(*box)))
        total = sum(each.bands * each.completions for each in classes)
        rows.append((shape(box), len(classes), expect(total, published, f"grids, {shape(box)}")))
    return proved(
        "Bands meet only through the sets of digits in their columns. The top bands are sorted "
        "into classes by those sets, and the completions of each class are counted. "
        "The totals agree with the published ones. Boxes 2×4 are counted transposed, as two bands.",
        table("Complete Sudoku grids", ("boxes", "band classes", "grids"), rows),
    )


@grids(
    "grids.sudoku-second-method",
    scope=on("sudoku:4", "sudoku:6", "sudoku:box=3x2"),
    source=Source.PROJECT,
)
def sudoku_second_method() -> Outcome:
    """For boxes 2×2, 2×3 and 3×2, listing the grids gives the same totals as the band classes."""
    from ....checkers.counting.bands import count_by_bands
    from ....checkers.counting.direct import count_directly

    rows = []
    for box in ((2, 2), (2, 3), (3, 2)):
        by_bands = count_by_bands(sudoku(*box))
        listed = expect(count_directly(sudoku(*box)), by_bands, f"grids, {shape(box)}")
        rows.append((shape(box), by_bands, listed))
    return proved(
        "Backtracking visits every grid whose first row is in order, using only the model's "
        "clashes. These shapes take the band method through both its cases: two bands, and three.",
        table("Two counts of the grids", ("boxes", "by band classes", "by backtracking"), rows),
    )


@grids(
    "grids.latin",
    "The numbers of Latin squares of orders 1 to 6 are "
    + "; ".join(f"{count:,}" for count in LATIN_SQUARES.values())
    + ".",
    scope=on(*(f"latin:{size}" for size in LATIN_SQUARES)),
)
def latin_squares() -> Outcome:
    from ....checkers.counting.direct import count_directly
    from ....checkers.counting.latin import count_by_reduced_squares, main_classes, reduced_squares

    rows = []
    for size, published in LATIN_SQUARES.items():
        game = latin(size)
        total = expect(count_by_reduced_squares(game), published, f"squares of order {size}")
        expect(count_directly(game), total, f"squares of order {size}, by backtracking")
        classes = expect(len(main_classes(game)), MAIN_CLASSES[size], f"classes of order {size}")
        rows.append((size, len(reduced_squares(game)), total, classes))
    return proved(
        "The reduced squares are built digit by digit, and backtracking cell by cell confirms "
        "each total. At a prime size the boxes are single lines, so these count its Sudoku grids.",
        table("Latin squares", ("order", "reduced", "squares", "main classes"), rows),
    )


@grids("grids.classes", scope=on("sudoku:4", "sudoku:6"))
def classes_by_canonical_form() -> Outcome:
    """Up to symmetry there are 2 Sudoku grids with boxes 2×2, and 49 with boxes 2×3."""
    from ....checkers.grids import cell_symmetries, grid_classes

    rows = []
    for box, published in SUDOKU_CLASSES.items():
        game = sudoku(*box)
        classes = grid_classes(game)
        expect(len(classes), published, f"classes, {shape(box)}")
        sizes = [each.size for each in classes]
        expect(sum(sizes), SUDOKU_GRIDS[box], f"grids in all classes, {shape(box)}")
        for each in classes:
            expect(len(replay(game, moves_of(game, each.grid))), game.size**2, "cells filled")
        rows.append((shape(box), len(cell_symmetries(game)), len(classes), min(sizes), max(sizes)))
    small = sudoku(2, 2)
    drawn = (board(small, moves_of(small, c.grid), f"{c.size} grids") for c in grid_classes(small))
    return proved(
        "Each grid is sent to its least image under every symmetry of the cells and every "
        "renaming of the digits. Each symmetry is checked against the model's clashes.",
        Boards("The two 4×4 grids", tuple(drawn)),
        table(
            "Classes by canonical form",
            ("boxes", "cell symmetries", "classes", "smallest class", "largest class"),
            rows,
        ),
    )


@grids("grids.burnside", scope=on("sudoku:4", "sudoku:6"), method=Method.SYMPY)
def classes_by_burnside() -> Outcome:
    """Burnside's lemma also gives 2 classes for boxes 2×2, and 49 for boxes 2×3."""
    from ....checkers.counting.burnside import conjugacy_classes, orbit_count
    from ....checkers.grids import cell_symmetries

    rows = []
    for box, published in SUDOKU_CLASSES.items():
        game = sudoku(*box)
        classes = list(conjugacy_classes(game))
        order = expect(
            sum(c.size for c in classes), len(cell_symmetries(game)), "the group's order"
        )
        orbits = expect(orbit_count(game, classes), published, f"classes, {shape(box)}")
        rows.append((shape(box), order, len(classes), sum(c.fixed > 0 for c in classes), orbits))
    return proved(
        "sympy builds the group of cell symmetries from generators, and finds its conjugacy "
        "classes. The grids that each fixes, up to renaming the digits, are counted and averaged.",
        table(
            "Classes by Burnside's lemma",
            ("boxes", "group order", "conjugacy classes", "those that fix a grid", "classes"),
            rows,
        ),
    )


@grids("grids.every-size", scope=on("sudoku"), method=Method.NONE, expected=Verdict.OPEN)
@Answer("How many complete grids are there of size N, for every N?", "open")
def every_size() -> Outcome:
    """There is a practical formula for the number of grids of every size."""
    return Outcome(
        Verdict.OPEN,
        "This project counts sizes 1 to 6, 8 and 9, and offers no formula. A general answer would "
        "also count the Latin squares of every prime order.",
    )
