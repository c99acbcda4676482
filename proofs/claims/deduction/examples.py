"""Small games that tell the kinds of move apart. Each certificate goes through the checker."""

from collections import Counter

from ....checkers.deduction.certificates import certificate_line
from ....checkers.deduction.checker import Certificate, Rejected, check, read
from ....checkers.deduction.solver import guided, solve
from ....formats.exhibits import Board, Boards, board
from ....formats.explanations import explain
from ....formats.positions import parse_position
from ....model import Position, sudoku
from ....model.deduction import Kind, closure
from ...harness.catalogue import Answer, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Mismatch, Outcome, expect, proved, require

witness = claims_in(Topic.DEDUCTION, Source.DOUILLET, Method.WITNESS, scope=on("sudoku:6"))
GAME = sudoku(2, 3)
SECONDS = 20

OF_KIND = {
    Kind.TABOO: "....../...2.6/.2.43./.....1/.5..../24....",
    Kind.TOTEM: ".5..4./.6..../....../...2.1/....5./..23..",
    Kind.PICK: "2...../..5..4/...4../.....5/.6..21/..3...",
}
SOLVED_WITH = {
    "locked": ("locked candidates", ".3..../..5.../4.251./....4./.....5/.1..6."),
    "naked": ("naked pairs", "5..2.6/....../1..4../....5./.1..3./6....."),
    "hidden": ("hidden pairs", ".....6/2..4../....../..13.5/32.5../......"),
}
EXAMPLE = "463251/.25..6/3...25/25.6.3/5...62/6.25.4"


def checked(certificate: Certificate | None) -> Certificate:
    """A proof of uniqueness, as the checker reads and accepts it."""
    try:
        certificate = read(certificate_line(require(certificate, "the solver found no proof")))
        check(certificate)
    except Rejected as error:
        raise Mismatch(f"the checker rejects the proof: {error}") from error
    expect(certificate.verdict, "unique", "the verdict")
    return certificate


def solved(clues: Position) -> Certificate:
    return checked(solve(GAME, list(clues), seconds=SECONDS, proof=True).certificate)


def reached(clues: Position, kind: Kind) -> Position:
    return require(closure(GAME, clues, kind), f"{kind} moves lead a game to an error")


def stalled(clues: Position, kind: Kind, label: str) -> Board:
    """Where moves of the kind stop, with the digits that they add marked."""
    end = reached(clues, kind)
    require(len(end) < GAME.size**2, f"{kind} moves solve the game for “{label}”")
    return board(GAME, end, label, {(m.row, m.col): "first" for m in end.moves - clues.moves})


@witness("deduction.kinds-differ")
def kinds_differ() -> Outcome:
    """The three kinds differ: some game is taboo-solvable, some is totem-solvable
    but not taboo-solvable, and some is pick-solvable but not totem-solvable."""
    puzzles = {kind: parse_position(GAME, text) for kind, text in OF_KIND.items()}
    for clues in puzzles.values():
        solved(clues)
    for kind in (Kind.TABOO, Kind.TOTEM):
        expect(len(reached(puzzles[kind], kind)), GAME.size**2, f"cells filled by {kind} moves")
    drawn = tuple(board(GAME, clues, str(kind)) for kind, clues in puzzles.items())
    stops = (
        stalled(puzzles[Kind.TOTEM], Kind.TABOO, "taboo moves stop"),
        stalled(puzzles[Kind.PICK], Kind.TOTEM, "totem moves stop"),
    )
    return proved(
        "The order of moves is free, so one order that stops short shows that all do.",
        Boards("A game of each kind", drawn),
        Boards("The last two, as far as the kind below takes them", stops),
    )


@witness("deduction.further-moves")
@Answer("Are there other powerful deterministic moves?", "answered")
def further_moves() -> Outcome:
    """Locked candidates, naked subsets and hidden subsets each solve, with no attempt,
    a game that is not totem-solvable."""
    boards = []
    for rule, (name, text) in SOLVED_WITH.items():
        clues = parse_position(GAME, text)
        steps = checked(guided(GAME, list(clues), [rule], largest=2)).steps
        expect({step.rule for step in steps} - {"taboo", "totem"}, {rule}, "the other moves used")
        boards.append(stalled(clues, Kind.TOTEM, name))
    return proved(
        "Yes. These moves are well known to solvers, and `deduction.sound.further` proves them "
        "sound. The manual gives the share of the known 17-clue games that each one adds.",
        Boards("Taboo and totem moves stop here, and the move named goes on", tuple(boards)),
    )


@witness("deduction.example", source=Source.PROJECT)
def example() -> Outcome:
    """A whole proof, by taboo moves, totem moves and one pick move,
    that a game has one completion."""
    certificate = solved(parse_position(GAME, EXAMPLE))
    used = Counter(step.rule for step in certificate.steps)
    require(used["taboo"] and used["totem"] and used["pick"] == 1, f"the proof uses {dict(used)}")
    return proved(f"The checker accepts its {used.total()} steps.", explain(certificate))
