"""What "minimal" means, and every game on the 4×4 board."""

from ....checkers.boards import moves_in
from ....checkers.minimal.plain import Cells, is_minimal, puzzle_of, size_of
from ....formats.exhibits import Board, Boards, board, table
from ....model import Game, sudoku
from ....model.deduction import Kind
from ...harness.catalogue import Fault, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted, require

minimal_claim = claims_in(Topic.MINIMAL, Source.DOUILLET, Method.ENUMERATION)


def drawn(game: Game, puzzle: Cells, label: str = "") -> Board:
    return board(game, moves_in(game, puzzle), label or f"{size_of(puzzle)} clues")


def checked_minimal(game: Game, puzzle: Cells, kind: Kind, label: str = "") -> Board:
    """A drawing of the puzzle, once the plain model agrees that it is a minimal game."""
    shown = drawn(game, puzzle, label)
    failure = f"this is not a minimal {kind}-solvable game"
    require(is_minimal(game, puzzle, kind), failure, Boards("The puzzle", (shown,)))
    return shown


@minimal_claim(
    "minimal.two-readings", scope=on("sudoku:4"), method=Method.WITNESS, expected=Verdict.REFUTED
)
@Fault(
    "Slide 7",
    "false step",
    "Having the least size and having no clue to spare are given as one definition. The "
    "first implies the second, but not the other way round, already on 4×4.",
)
def two_readings() -> Outcome:
    """A game from which no clue can be erased, without its leaving its kind,
    has the least size of that kind."""
    from ....checkers.minimal.census import puzzles_in

    game, grid = sudoku(2, 2), (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
    minimal = puzzles_in(game, grid, Kind.TABOO)[1].tolist()
    by_size = {clues.bit_count(): puzzle_of(grid, clues) for clues in minimal}
    sizes = expect(sorted(by_size), [4, 5, 6], "sizes of minimal games")
    for kind in Kind:
        shown = tuple(checked_minimal(game, by_size[size], kind) for size in sizes)
    return refuted(
        "One grid has games of 4, 5 and 6 clues with none to spare, for each kind. From here on "
        "a game is called minimal when it has no clue to spare, and least when no game of its "
        "kind is smaller. The questions are answered for both.",
        Boards("Three minimal games with the same completion", shown),
    )


@minimal_claim("minimal.census", scope=on("sudoku:4"))
def census() -> Outcome:
    """The 4×4 board has 85,632 minimal games, in 36 classes. Every game there is taboo-solvable,
    so the three kinds have the same games and the same minimal games."""
    from ....checkers.minimal.census import board_census

    found = board_census(sudoku(2, 2), Kind.PICK)
    for kind in (Kind.TABOO, Kind.TOTEM):
        expect(board_census(sudoku(2, 2), kind), found, f"the {kind}-solvable games")
    expect(found.minimal, {4: 25_728, 5: 58_368, 6: 1_536}, "minimal games")
    expect(found.minimal_classes, {4: 13, 5: 22, 6: 1}, "classes of minimal games")
    classes = expect(sum(found.classes.values()), 4_710, "classes of games")
    columns = found.puzzles, found.classes, found.minimal, found.minimal_classes
    rows = [(size, *(counts.get(size, 0) for counts in columns)) for size in found.puzzles]
    totals = ("all", *(sum(counts.values()) for counts in columns))
    header = "clues", "games", "classes", "minimal games", "classes"
    return proved(
        "All 65,536 sets of cells were tested, for each kind, in one grid of each class. "
        f"The games fall into {classes:,} classes under the board's symmetries and renaming "
        "of digits.",
        table("The 4×4 games, by size", header, [*rows, totals]),
    )


@minimal_claim("minimal.disputed-total", scope=on("sudoku:4"), source=Source.PROJECT)
def disputed_total() -> Outcome:
    """The 4×4 board has 13,579,680 games, as Sourendu Gupta reports,
    and not the 13,581,312 of Sudopedia."""
    from ....checkers.minimal.census import board_census, census_by_comparison

    solved = board_census(sudoku(2, 2), Kind.PICK)
    puzzles, minimal = census_by_comparison(sudoku(2, 2))
    expect((puzzles, minimal), (solved.puzzles, solved.minimal), "games and minimal games, by size")
    total = expect(sum(puzzles.values()), 13_579_680, "games")
    return proved(
        f"Two methods give {total:,}, and agree at every size. One solves each puzzle, in one "
        "grid of each class. The other uses no solver and no symmetry: it compares each grid "
        f"with every other. The total includes the {puzzles[16]} complete grids."
    )
