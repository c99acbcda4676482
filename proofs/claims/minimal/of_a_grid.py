"""Douillet's question on the minimal games of a given grid, for each kind."""

from collections import Counter

from ....checkers.minimal.plain import cells_from, puzzle_of, size_of
from ....formats.exhibits import Boards, Table, table
from ....model import sudoku
from ....model.deduction import Kind
from ...harness.catalogue import Answer, Fault, on
from ...harness.outcomes import Outcome, expect, proved
from .meaning import checked_minimal, minimal_claim

# The largest in a seeded sample of one grid's minimal games. Larger ones may well exist.
LARGE = {
    Kind.TABOO: "...4..45..3...1.6..4.2...1....56..41",
    Kind.TOTEM: "........613...1.646..21.314.2.......",
    Kind.PICK: "........613...1.646..21.314.2.......",
}
REPEATED_QUESTION = Fault(
    "Slide 13",
    "typo",
    "The question on a grid's minimal games repeats the one of slide 12, with “taboo”. "
    "Its neighbours suggest that “pick” is meant, and both are treated.",
)


def four_by_four(kind: Kind) -> Table:
    from ....checkers.grids import grid_classes
    from ....checkers.minimal.census import by_size, puzzles_in

    game = sudoku(2, 2)
    rows = []
    for each in grid_classes(game):
        counts = by_size(puzzles_in(game, each.grid, kind)[1])
        sizes = (counts.get(size, 0) for size in (4, 5, 6))
        rows.append((each.size, sum(counts.values()), *sizes))
    expect(rows, [(96, 284, 12, 256, 16), (192, 304, 128, 176, 0)], "minimal games of 4×4 grids")
    header = ("grids", "minimal games in each", "of 4 clues", "of 5", "of 6")
    return table("The two classes of 4×4 grid", header, rows)


def grid_claim(kind: Kind, classes_by_least: dict[int, int], fault: Fault | None = None) -> None:
    @minimal_claim(
        f"minimal.of-a-grid.{kind}",
        f"A 4×4 grid has 284 or 304 minimal {kind}-solvable games. The smallest in a 6×6 grid "
        "has 8, 9 or 10 clues, according to the grid.",
        scope=on("sudoku:4", "sudoku:6"),
        fault=fault,
    )
    @Answer(f"Given a grid, what can be said of its minimal {kind}-solvable games?", "bounded")
    def check() -> Outcome:
        from ....checkers.grids import grid_classes
        from ....checkers.minimal.least import least_puzzles

        game = sudoku(2, 3)
        solved = ((each, *least_puzzles(game, kind, each.grid)) for each in grid_classes(game))
        found = [(each, size, puzzles) for each, size, (puzzles,) in solved]
        expect(Counter(size for _, size, _ in found), classes_by_least, "classes by least size")
        rows, shown = [], []
        for least in sorted(classes_by_least):
            alike = [(each, puzzles) for each, size, puzzles in found if size == least]
            counts = [len(puzzles) for _, puzzles in alike]
            grids = sum(each.size for each, _ in alike)
            rows.append((least, len(alike), grids, f"{min(counts):,} to {max(counts):,}"))
            each, puzzles = alike[0]
            shown.append(checked_minimal(game, puzzle_of(each.grid, puzzles[0]), kind))
        large = cells_from(LARGE[kind])
        shown.append(checked_minimal(game, large, kind))
        header = ("least size", "classes", "grids", "games of that size in a grid")
        return proved(
            "On 4×4, every minimal game was found. On 6×6, every game of a grid's least size was, "
            f"in all {len(found)} classes; the larger minimal games reach at least "
            f"{size_of(large)} clues, and were not counted. On 9×9 they can only be sampled. "
            f"`sudokuvs minimal GAME --kind {kind} GRID` does each for any grid.",
            four_by_four(kind),
            table("The 6×6 grids, by the size of their smallest game", header, rows),
            Boards("The smallest games of three 6×6 grids, and a large minimal game", tuple(shown)),
        )


grid_claim(Kind.TABOO, {8: 22, 9: 24, 10: 3})
grid_claim(Kind.TOTEM, {8: 29, 9: 18, 10: 2})
grid_claim(Kind.PICK, {8: 29, 9: 18, 10: 2}, REPEATED_QUESTION)
