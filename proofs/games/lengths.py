"""The counting arguments of Lean's library, and what they ask of the rules."""

from collections.abc import Callable

from ...model import Game
from ..compiler.loader import as_number
from ..logic.terms import all_of, any_of, eq
from .moves import A, B
from .obligations import IN_GRID
from .principles import Library, Principle
from .search import Obligation
from .theories import Theory
from .unknowns import CLASH, COL_COUNT, DIGIT_COUNT, ON_BOARD, ROW_COUNT, Definition, Unknown

LENGTH = Unknown("length", 0, "Int")
rows, cols, digits = ROW_COUNT(), COL_COUNT(), DIGIT_COUNT()

SIDES = Obligation("no side is negative", (), (), all_of(rows >= 0, cols >= 0, digits >= 0))
_ROW, _COL, _DIGIT = map(eq, A, B)
LATIN_RULES = (
    Obligation("a move is on the board just when in range", (A,), (), eq(ON_BOARD(A), IN_GRID)),
    Obligation(
        "moves clash just when two coordinates agree",
        (A, B),
        (ON_BOARD(A), ON_BOARD(B)),
        eq(CLASH(A, B), any_of(_ROW & _COL, _ROW & _DIGIT, _COL & _DIGIT)),
    ),
)
SQUARE = Obligation("the three sides are equal", (), (), eq(cols, rows) & eq(digits, rows))
_ORDERS = (rows, cols, digits), (rows, digits, cols), (cols, digits, rows)
_FACES_A_LONG_SIDE = Obligation(
    "the length is the face opposite a long side",
    (),
    (),
    any_of(*((a + b <= c + 1) & eq(LENGTH(), a * b) for a, b, c in _ORDERS)),
)

LENGTHS = Library(
    "lean.lengths", ("Counting", "Lengths", "Constructions", "SmallBoards", "Conjecture")
)

FIXED_LENGTH = Principle(
    LENGTHS,
    "Lengths.long_side",
    "all finished games have one length, whose parity decides",
    (*LATIN_RULES, SIDES, _FACES_A_LONG_SIDE),
    "(∀ played, {game}.Finished played → played.length = {length}) ∧"
    " {game}.WonBy (2 - {length} % 2) ∧"
    " ∀ x y, {length} = x * y → ({game}.IWin .mine [] ↔ x % 2 = 1 ∧ y % 2 = 1)",
    (LENGTH,),
)
NO_LONE_GAP = Principle(
    LENGTHS,
    "Lengths.no_lone_gap",
    "no game ends with exactly one empty cell",
    (*LATIN_RULES, SIDES, SQUARE),
    "∀ played, {game}.Finished played → played.length + 1 ≠ {rows} * {rows}",
    (ROW_COUNT,),
)
HALF_FULL = Principle(
    LENGTHS,
    "Lengths.half_full",
    "a finished game fills at least half of the cells",
    (*LATIN_RULES, SIDES, SQUARE),
    "∀ played, {game}.Finished played → {rows} * {rows} ≤ 2 * played.length",
    (ROW_COUNT,),
)


def length_definition(length: Callable[[Game], int], theory: Theory) -> Definition:
    return Definition.of(LENGTH, theory.boards.compiled.call(length, as_number), length)
