"""The least size of a game of each kind: exact on 4×4 and 6×6, bounded on 9×9."""

from ....checkers.minimal import plain
from ....checkers.minimal.records import CITED_LOWER_BOUND, TABOO_18, smallest_known
from ....formats.exhibits import Boards, table
from ....model import sudoku
from ....model.deduction import Kind
from ....support.progress import counted, progress_notes
from ...harness.catalogue import Answer, Method, Source, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, require
from .meaning import checked_minimal, drawn, minimal_claim

ROUNDS_AT_17 = 100


def least_claim(kind: Kind, games_of_eight: int, on_nine: int) -> None:
    @minimal_claim(
        f"minimal.least-size.{kind}",
        f"The least size of a {kind}-solvable game is 4 on 4×4, 8 on 6×6, "
        f"and at most {on_nine} on 9×9.",
        scope=on("sudoku:4", "sudoku:6", "sudoku:9"),
    )
    @Answer(f"Given N, what is the least size of a {kind}-solvable game?", "bounded")
    def check() -> Outcome:
        from ....checkers.minimal.least import least_on_board

        rows: list[tuple[object, ...]] = []
        shown = []
        for game, pinned in ((sudoku(2, 2), (4, 25_728)), (sudoku(2, 3), (8, games_of_eight))):
            size, puzzles, witness = least_on_board(game, kind)
            expect((size, puzzles), pinned, "least games")
            rows.append((f"{game.size}×{game.size}", size, puzzles))
            shown.append(checked_minimal(game, witness, kind))
        nine, record = sudoku(3, 3), smallest_known(kind)
        require(plain.is_solvable(nine, record, kind), f"the 9×9 puzzle is not {kind}-solvable")
        clues = expect(plain.size_of(record), on_nine, "clues")
        rows.append(("9×9", f"at most {clues}", "not known"))
        origin = (
            "was found by this project's search"
            if kind is Kind.TABOO
            else "is from the list of Gordon Royle and later contributors"
        )
        return proved(
            "On 4×4 and 6×6, every set of cells up to that size that meets a grid's small "
            f"unavoidable sets was tested, in every class of grid. The 9×9 game {origin}. "
            f"The cited lower bound there is {CITED_LOWER_BOUND}, and larger boards stay open. "
            "The smallest minimal game is a least one, so both readings give these sizes.",
            table("Least sizes", ("board", "clues", "games of that size"), rows),
            Boards("Checked in the plain model", (*shown, drawn(nine, record))),
        )


least_claim(Kind.TABOO, 246_343_680, 18)
least_claim(Kind.TOTEM, 1_227_985_920, 17)
least_claim(Kind.PICK, 1_310_100_480, 17)


@minimal_claim("minimal.no-seven-clues", scope=on("sudoku:6"), deep=True)
def no_seven_clues() -> Outcome:
    """No 6×6 puzzle of 7 clues or fewer has exactly one completion: a second proof,
    in plain Python."""
    from ....checkers.grids import grid_classes
    from ....checkers.minimal.unavoidable import unavoidable_sets

    game = sudoku(2, 3)
    classes = grid_classes(game)
    grids = expect(sum(each.size for each in classes), 28_200_960, "grids")
    checked = 0
    for each in counted("minimal.no-seven-clues", classes, len(classes), "classes"):
        grid = plain.position_of(game, each.grid)
        sets = []
        for mask in unavoidable_sets(game, each.grid).tolist():
            rest = plain.puzzle_of(each.grid, ~mask)
            others = plain.completions(game, plain.position_of(game, rest))
            require(any(other != grid for other in others), f"{rest} has one completion")
            sets.append(frozenset(at for at, digit in enumerate(rest) if not digit))
        require(not plain.can_meet_all(sets, 7), f"7 cells meet every set listed for {each.grid}")
        checked += len(sets)
    return proved(
        f"The {len(classes)} classes cover all {grids:,} grids. A kernel proposed {checked:,} "
        "unavoidable sets, and the plain model confirmed each: erasing it admits another "
        "completion. In no class do 7 cells meet them all."
    )


@minimal_claim(
    "minimal.no-sixteen-clues",
    scope=on("sudoku:9"),
    method=Method.LITERATURE,
    expected=Verdict.CITED,
)
def no_sixteen_clues() -> Outcome:
    """No 9×9 puzzle of 16 clues or fewer has exactly one completion."""
    return Outcome(
        Verdict.CITED,
        "McGuire, Tugemann and Civario showed this by exhaustive search (OEIS A198297). It is "
        "not proved again here. With the checked games, it makes the least size exactly 17 for "
        "the totem and pick kinds, and 17 or 18 for the taboo kind.",
    )


@minimal_claim(
    "minimal.search-18", scope=on("sudoku:9"), source=Source.PROJECT, method=Method.WITNESS
)
def search_18() -> Outcome:
    """The project's seeded search finds a taboo-solvable 9×9 game of 18 clues."""
    from ....checkers.minimal.annealing import search_taboo

    game = sudoku(3, 3)
    record = plain.cells_from(TABOO_18)
    expect(search_taboo(game, 18, seed=0, rounds=1).puzzle, record, "the game found")
    shown = checked_minimal(game, record, Kind.TABOO)
    return proved(
        "Simulated annealing over sets of clues, scored by the candidates that taboo moves "
        "leave, finds it in its first round. The plain model confirms it, and that no clue is "
        "spare. To repeat: `sudokuvs minimal sudoku:9 --kind taboo --search 18`.",
        Boards("Solved by naked singles alone", (shown,)),
    )


@minimal_claim(
    "minimal.taboo-17",
    scope=on("sudoku:9", sample=True),
    method=Method.SAMPLING,
    expected=Verdict.OPEN,
    deep=True,
)
def taboo_17() -> Outcome:
    """Some 9×9 game of 17 clues is taboo-solvable."""
    from ....checkers.minimal.annealing import search_taboo

    game = sudoku(3, 3)
    attempt = search_taboo(game, 17, 0, ROUNDS_AT_17, progress_notes("minimal.taboo-17"))
    if attempt.puzzle:
        shown = checked_minimal(game, attempt.puzzle, Kind.TABOO)
        return proved("The search found one.", Boards("The game", (shown,)))
    return Outcome(
        Verdict.OPEN,
        f"The search that finds 18 clues found none with 17, in {attempt.rounds} rounds from "
        f"seed 0; its best puzzle left {attempt.least_cost} candidates too many. That proves "
        "nothing. None of the 49,158 known 17-clue games is taboo-solvable: the list is not part "
        "of this project, and `sudokuvs solve` on it shows the kinds. So if that list is "
        "complete, the least size of a taboo-solvable 9×9 game is exactly 18.",
    )
