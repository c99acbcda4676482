"""The circulated answer to Knuth's exercise, step by step.

It calls 123, 456 and 789 the classes A, B and C, and a grid's array of classes its pattern.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations, permutations, product

from ....formats.exhibits import Boards, table
from ....formats.trios import grid_board, named_trios, pattern_board, trio_table
from ....model import Move, Position, clash, legal, play
from ....model.deduction import groups
from ....model.trios import CLASSES, GAME, HORIZONTAL, VERTICAL, T, solves_exercise, stays_within_t
from ...harness.catalogue import Fault, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted, require
from .exercise import SOLUTIONS

answer = claims_in(Topic.TRIOS, Source.TRIO_ANSWER, Method.ENUMERATION, scope=on("sudoku:9"))

FAMILY = 104_015_259_648


def is_class_sudoku(pattern: Sequence[int]) -> bool:
    return all({pattern[at] for at in line} == {0, 1, 2} for line in HORIZONTAL + VERTICAL)


@answer("trios.answer.three-classes")
def three_classes() -> Outcome:
    """A trio belongs to T just when its digits come from the three different classes A = 123,
    B = 456 and C = 789. So every trio of a solution has one digit of each class."""
    sets = list(map(frozenset, combinations(range(1, 10), 3)))
    stated = {1, 2, 3}, {4, 5, 6}, {7, 8, 9}
    mixed = {trio for trio in sets if all(trio & own for own in stated)}
    require(mixed == T, "T is not the trios that meet every class")
    return proved(f"Of the {len(sets)} sets of three digits, those {len(mixed)} are T.")


@answer("trios.answer.same-condition", method=Method.WITNESS, expected=Verdict.REFUTED)
@Fault(
    "Restating the exercise",
    "false step",
    "The exercise asks that the trios in each direction be all of T, each once. "
    "The answer asks only that each trio belong to T.",
)
def same_condition() -> Outcome:
    """The exercise's condition is exactly that every trio has one digit of each class."""
    grid = tuple(
        (row + col) % 3 * 3 + (row + row // 3 + col // 3) % 3 + 1
        for row in range(9)
        for col in range(9)
    )
    require(stays_within_t(grid), "the witness is not in the answer's family")
    require(not solves_exercise(grid), "the witness solves the exercise")
    across, down = named_trios(grid, HORIZONTAL), named_trios(grid, VERTICAL)
    return refuted(
        f"Every trio of this grid belongs to T, but it has only {len(across)} of the 27 "
        f"horizontally and {len(down)} vertically.",
        Boards("In the answer's family, and not a solution", (grid_board(grid),)),
        trio_table(across, down),
    )


@answer("trios.answer.class-sudoku")
def class_sudoku() -> Outcome:
    """A class sudoku has a Latin square on A, B, C in each box, and three of each class in each row
    and column. A box is such a square just when each of its rows and columns holds A, B and C,
    and then every row, column and box holds three of each class."""
    from ....checkers.trios.patterns import latin_squares

    by_lines = [
        sum(rows, ())
        for rows in product(permutations(range(3)), repeat=3)
        if all(len(set(column)) == 3 for column in zip(*rows, strict=True))
    ]
    expect(by_lines, list(map(tuple, latin_squares().tolist())), "the Latin squares of order 3")
    for group in groups(GAME):
        cells = sorted(row * 9 + col for row, col in group)
        parts = (
            [line for line in lines if {*line} <= {*cells}] for lines in (HORIZONTAL, VERTICAL)
        )
        require(cells in (sorted(sum(part, ())) for part in parts), f"{group} is not three lines")
    return proved(
        "Each row, column and box is made of three disjoint rows or columns of boxes. "
        "So the conditions on rows and columns add nothing, each box is any of "
        f"{len(by_lines)} squares, and there are {len(by_lines) ** 9:,} class sudokus."
    )


@answer("trios.answer.pattern")
def pattern_of_solution() -> Outcome:
    """Replacing each digit of a solution by its class gives a class sudoku."""
    from ....checkers.trios.normal import box_fillings
    from ....checkers.trios.patterns import latin_squares, pattern_of

    found = Counter(map(pattern_of, box_fillings()))
    expect(set(found), set(map(tuple, latin_squares().tolist())), "the patterns of a box")
    expect(set(found.values()), {216}, "fillings of each pattern")
    return proved(
        f"All {found.total():,} boxes whose trios lie in T give Latin squares on the classes. "
        "trios.answer.class-sudoku supplies the rows and columns."
    )


def placements_in_model(cells: Sequence[int]) -> list[Position]:
    """The ways to put a 1 in every row, on these cells alone."""
    found = [Position()]
    for row in range(9):
        moves = [Move(row, at % 9, 1) for at in cells if at // 9 == row]
        found = [play(GAME, p, move) for p in found for move in moves if legal(GAME, p, move)]
    return found


@answer("trios.answer.always-fillable", expected=Verdict.REFUTED)
@Fault(
    "The converse",
    "false step",
    "It fills the cells of each class without showing that they can be filled. "
    "For most class sudokus they cannot.",
)
def always_fillable() -> Outcome:
    """Every class sudoku can be filled with digits to give a Sudoku grid."""
    from ....checkers.trios.patterns import fillable_classes, pattern_classes, placements

    classes = pattern_classes()
    total = expect(sum(each.size for each in classes), 12**9, "class sudokus")
    fillable = expect(sum(each.size for each in fillable_classes()), 28_475_712, "fillable ones")
    witness = next(each.pattern for each in classes if not placements(each.pattern)[0])
    require(is_class_sudoku(witness), "the witness is not a class sudoku")
    cells = [at for at, k in enumerate(witness) if k == 0]
    require(not placements_in_model(cells), "the model can place nine 1s on the witness")
    return refuted(
        "In this class sudoku not even the 1s can be placed: no nine cells marked A lie in "
        f"different rows, columns and boxes. Only {fillable:,} of the {total:,} class sudokus can "
        f"be filled, or {fillable / total:.2%}.",
        Boards("A class sudoku that cannot be filled", (pattern_board(witness),)),
    )


@answer("trios.answer.independent-fillings")
def independent_fillings() -> Outcome:
    """If the cells of each class of a class sudoku are filled with that class's digits, with no
    digit twice in a row, column or box, the result is a Sudoku grid whose trios belong to T."""
    from ....checkers.trios.patterns import fillable_classes, pattern_of

    moves = [list(map(Move._make, product(range(9), range(9), own))) for own in CLASSES]
    pairs = (pair for own, other in combinations(moves, 2) for pair in product(own, other))
    require(all(a[:2] == b[:2] for a, b in pairs if clash(GAME, a, b)), "two classes interfere")
    for each, grids in fillable_classes().items():
        require(stays_within_t(grids[0]), "the model rejects a filling")
        expect(pattern_of(grids[0]), each.pattern, "the pattern of a filling")
    return proved(
        "Digits of different classes in different cells never clash, so the three fillings are "
        "independent. Each line of a box holds one digit of each class, which is a trio of T."
    )


@answer("trios.answer.complete")
def complete() -> Outcome:
    """Every grid whose trios belong to T, and so every solution, arises in exactly one way from a
    class sudoku and a filling of each of its classes. These are all the degrees of freedom."""
    from ....checkers.trios.cover import normal_grids
    from ....checkers.trios.normal import grids_per_normal
    from ....checkers.trios.patterns import family_size

    by_cover = len(normal_grids(each_trio_once=False)) * grids_per_normal()
    total = expect(family_size(), by_cover, "class sudokus with fillings, against grids")
    expect(total, FAMILY, "grids whose trios belong to T")
    return proved(
        "A grid can be read back from its pattern and fillings, and they from it. Counting class "
        f"sudokus with fillings gives {total:,}, and so does counting the grids by exact cover."
    )


@answer("trios.answer.conclusion", expected=Verdict.REFUTED)
def conclusion() -> Outcome:
    """The solutions of the exercise are all the fillings of all the class sudokus."""
    from ....checkers.trios.patterns import family_size

    family = expect(family_size(), FAMILY, "fillings")
    solving = expect(family_size(solves_exercise), SOLUTIONS, "fillings that solve the exercise")
    return refuted(
        f"There are {family:,} fillings, and only {solving:,} solve the exercise: about one in "
        f"{round(family / solving):,}. This is a third count, made without the normal form."
    )


@answer("trios.answer.many-patterns")
def many_patterns() -> Outcome:
    """The pattern is not unique up to symmetry, if each trio need only belong to T.
    So no one array is a normal form for the answer's family."""
    from ....checkers.trios.patterns import fillable_classes, pattern_classes

    everything, fillable = pattern_classes(), fillable_classes()
    expect((len(everything), len(fillable)), (493, 18), "classes of patterns, and fillable ones")
    shown = [grids[0] for grids in fillable.values()][:2]
    require(all(map(stays_within_t, shown)), "the model rejects a witness")
    readings = (("class sudokus", everything), ("patterns of grids with trios in T", fillable))
    return proved(
        f"The grids whose trios belong to T have {len(fillable)} patterns up to symmetry, and "
        f"the class sudokus, fillable or not, have {len(everything)}. Symmetries here may rename "
        "the classes; without that there could only be more.",
        Boards("Two grids whose patterns no symmetry relates", tuple(map(grid_board, shown))),
        table(
            "Patterns",
            ("reading", "patterns", "up to symmetry"),
            ((name, sum(each.size for each in found), len(found)) for name, found in readings),
        ),
    )


@answer("trios.answer.many-solution-patterns", expected=Verdict.REFUTED)
@Fault(
    "On uniqueness",
    "false step",
    "It rejects an earlier attempt for holding that the pattern is unique up to symmetry. "
    "For the exercise as set, the pattern is unique. This follows from the first misreading.",
)
def many_solution_patterns() -> Outcome:
    """The pattern is not unique up to symmetry, among the solutions of Knuth's exercise."""
    from ....checkers.trios.patterns import canonical_pattern, fillable_classes, pattern_of
    from ....checkers.trios.solutions import solution_classes

    found = [each for each, grids in fillable_classes().items() if any(map(solves_exercise, grids))]
    by_cover = {canonical_pattern(pattern_of(each.grid)) for each in solution_classes()}
    expect({each.pattern for each in found}, by_cover, "the patterns of solutions")
    cyclic = tuple((row + col) % 3 for row in range(9) for col in range(9))
    expect(by_cover, {canonical_pattern(cyclic)}, "the patterns of solutions")
    within_boxes = [[at // 3 * 3 + p[at % 3] for at in range(9)] for p in permutations(range(3))]
    moved = {
        tuple(cyclic[row * 9 + col] for row in rows for col in cols)
        for rows, cols in product(within_boxes, repeat=2)
    }
    renamed = {tuple(names[k] for k in cyclic) for names in permutations(range(3))}
    require(renamed <= moved, "some renaming of the classes is not a reordering of lines")
    return refuted(
        f"The solutions have {found[0].size:,} patterns, and each is this one with its rows and "
        "columns reordered. So the pattern is unique whether or not classes may be renamed. The "
        "earlier attempt's own array is not in the text, and cannot be checked.",
        Boards("The pattern of every solution, up to symmetry", (pattern_board(cyclic),)),
    )
