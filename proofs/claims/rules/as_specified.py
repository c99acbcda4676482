"""Claims that pin the rules. A weaker rule set could keep Noble's theorem true."""

from dataclasses import replace
from functools import cache
from itertools import product

from .... import model
from ....checkers.games.enumeration import game_graph, playthrough_count
from ....formats.exhibits import Boards, board, table
from ....formats.games import KINDS, VARIANT_MIXES, Family, game_name, parse_game
from ....formats.positions import cell_name, move_name
from ....model import Game, Move, Position, grid, latin, rectangle, sudoku
from ...games import play, specification
from ...games.boards import SymbolicBoards
from ...games.principles import Principle
from ...games.theorems import Facts, Theorem
from ...games.theories import Theory
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved, require

rule = claims_in(Topic.RULES, Source.PROJECT, Method.Z3)


def _rules_of(family: Family, *samples: Game) -> Theory:
    return Theory(SymbolicBoards.of(family, any_variants=True), samples=samples)


# Every board is one of these, under some variants.
RULES = {
    "rectangle": _rules_of(
        Family("rectangle"), rectangle(2, 3, 4), rectangle(3, 3, 2, diagonal=True)
    ),
    "sudoku": _rules_of(Family("sudoku"), sudoku(2, 3, king=True)),
    "grid": _rules_of(Family("grid", sides=("m", "n", "k")), grid(2, 3, 2, knight=True)),
}
AS_SPECIFIED = Facts("the rules are as specified", specification.equality)


@cache
def on_every_board(principle: Principle | Facts, kind: str) -> Theorem:
    if kind == "latin":
        return on_every_board(principle, "rectangle").on(Family(kind), any_variants=True)
    return Theorem(principle, RULES[kind])


def specification_claim(kind: str) -> None:
    general = on_every_board(AS_SPECIFIED, kind)
    family = general.theory.boards.boards
    assert isinstance(family, Family)

    @rule(
        f"rules.specification.{kind}",
        f"On every {kind} board, under any variants, the model's two predicates "
        "equal an independent textbook statement of the rules.",
        stated_by=[general.on(replace(family, variants=mix)) for mix in VARIANT_MIXES],
    )
    def check() -> Outcome:
        return proved("`on_board` and `clash` agree with it, and never raise.")


for each_kind in KINDS:
    specification_claim(each_kind)


@rule(
    "rules.legal-and-play",
    scope=on("latin", "rectangle", "sudoku", "grid", where="positions of any length"),
)
def legal_and_play() -> Outcome:
    """A move is legal exactly when it is on the board and clashes with nothing placed.
    `play` adds a legal move, refuses any other, and the order of moves does not matter."""
    summary = "The model's own `legal` and `play` are compiled, with the position an unknown set."
    return proved(summary, lemmas=[*play.legal_and_play(), play.order_is_free()])


@rule("rules.dead-ends-allowed", scope=on("sudoku:9"), source=Source.CLONTZ, method=Method.WITNESS)
def dead_ends_allowed() -> Outcome:
    """A move is legal even when it leaves a grid that cannot be completed."""
    game, last = sudoku(3, 3), Move(1, 8, 9)
    before = model.replay(game, [Move(0, col, col + 1) for col in range(8)])
    require(model.legal(game, before, last), f"{move_name(last)} is refused")
    after = model.play(game, before, last)
    fits = [
        [move for move in model.legal_moves(game, p) if move[:2] == (0, 8)] for p in (before, after)
    ]
    expect(fits, [[Move(0, 8, 9)], []], "the corner's moves before and after")
    drawn = board(game, after, marks={(1, 8): "focus"}, show_dead=True)
    return proved(
        f"{move_name(last)} is legal, and leaves no digit for {cell_name(0, 8)}.",
        Boards("A legal move that kills a cell (x)", (drawn,)),
    )


POSITION_COUNTS = {
    "latin:0": 1,
    "latin:1": 2,
    "latin:2": 35,
    "latin:3": 11_776,
    "latin:rows=2,cols=3,digits=2": 121,
    "latin:rows=3,cols=2,digits=3": 781,
}


@rule("rules.position-counts", scope=on(*POSITION_COUNTS), method=Method.ENUMERATION)
def position_counts() -> Outcome:
    """LSVS(0) to LSVS(3) have 1, 2, 35 and 11,776 positions (OEIS A027681 gives the last)."""
    rows = []
    for name, pinned in POSITION_COUNTS.items():
        game = parse_game(name)
        count = expect(len(game_graph(game)), pinned, f"positions of {name}")
        rows.append((name, count, playthrough_count(game)))
    counted = table("Positions and playthroughs", ("game", "positions", "playthroughs"), rows)
    return proved("Counted with the plain `legal` and `play`.", counted)


@rule(
    "rules.boards-and-winner",
    scope=on("latin:2", "latin:rows=2,cols=3,digits=4", "sudoku:6", "sudoku:box=3x2"),
    method=Method.ENUMERATION,
)
def boards_and_winner() -> Outcome:
    """Each named board has the sides, boxes and moves that its name says; `legal_moves` lists
    exactly the legal moves; and `winner` names the last player to move, once nobody can."""
    shapes = [
        (latin(2), Game(2, 2, 2)),
        (rectangle(2, 3, 4), Game(2, 3, 4)),
        (sudoku(2, 3), Game(6, 6, 6, box=(2, 3))),
        (sudoku(3, 2), Game(6, 6, 6, box=(3, 2))),
    ]
    for game, plain in shapes:
        expect(game, plain, "the board")
        expect((game.diagonal, game.king, game.knight), (False,) * 3, "variants by default")
        around = map(Move._make, product(range(-1, 8), repeat=3))
        listed = [move for move in around if model.legal(game, Position(), move)]
        expect(model.legal_moves(game, Position()), listed, f"first moves of {game_name(game)}")
        expect(len(listed), plain.rows * plain.cols * plain.digits, "the number of first moves")
    for game in (latin(1), latin(2), rectangle(2, 3, 2)):
        for position, options in game_graph(game).items():
            last_mover = (2, 1)[len(position.moves) % 2]
            expect(model.winner(game, position), None if options else last_mover, "the winner")
            expect(model.replay(game, position), position, "the position replayed")
    return proved("Compared move by move, and on every position of the smallest games.")
