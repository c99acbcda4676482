"""Claims that pin the rules. A weaker rule set could keep Noble's theorem true."""

from functools import partial
from itertools import product

from ... import model
from ...checkers.games.enumeration import game_graph, playthrough_count
from ...formats.exhibits import Boards, board, table
from ...formats.games import VARIANT_MIXES, Family, game_name, parse_game
from ...formats.positions import cell_name, move_name
from ...model import Game, Move, Position, latin, rectangle, sudoku
from ..catalogue import Method, Source, Topic, claim, on
from ..games import chain, specification
from ..games.boards import SymbolicBoards
from ..games.search import Counterexample, prove_on
from ..games.tracing import A, B, TracedRules
from ..logic.evaluation import Example, evaluate
from ..logic.kernel import Lemma
from ..outcomes import Mismatch, Outcome, expect, proved, require

rule = partial(claim, topic=Topic.RULES, source=Source.PROJECT, method=Method.Z3)


def situation(boards: SymbolicBoards, game: Game, a: Move, b: Move) -> Example:
    values = {**boards.values(game), **A.bound_to(a), **B.bound_to(b)}
    return Example({**values, **specification.block_values(game, values)})


def equals_specification(family: Family, sample: Game) -> list[Lemma]:
    boards = SymbolicBoards.of(family)
    obligations = specification.equality(boards.game, TracedRules.of(boards.game))
    try:
        return prove_on(
            boards, obligations, [situation(boards, sample, Move(0, 0, 1), Move(1, 2, 1))]
        )
    except Counterexample as found:
        game, moves = found.game, found.moves
        example = situation(boards, game, moves[0], moves[-1])
        if len(moves) == 1:
            function, wanted = "on_board", evaluate(specification.is_entry(game, A), example)
        else:
            function, wanted = "clash", evaluate(specification.conflict(game), example)
        if bool(getattr(model, function)(game, *moves)) == wanted:
            raise
        shown = " and ".join(map(move_name, moves))
        message = f"On {game_name(game)}, {function} should be {wanted} for {shown}, and is not."
        raise Mismatch(message) from found


def specification_claim(kind: str, sample: Game) -> None:
    families = [
        Family(kind, mix) for mix in VARIANT_MIXES if kind != "rectangle" or "diagonal" not in mix
    ]

    @rule(
        f"rules.specification.{kind}",
        f"On every {kind} board, under any variants, the model's two predicates "
        "equal an independent textbook statement of the rules.",
        scope=on(*map(str, families)),
    )
    def check() -> Outcome:
        lemmas = [lemma for family in families for lemma in equals_specification(family, sample)]
        return proved("`on_board` and `clash` agree with it, and never raise.", lemmas=lemmas)


specification_claim("latin", latin(3))
specification_claim("rectangle", rectangle(2, 3, 4))
specification_claim("sudoku", sudoku(2, 3))


@rule(
    "rules.legal-and-play",
    "A move is legal exactly when it is on the board and clashes with nothing placed. "
    "`play` adds a legal move, refuses any other, and the order of moves does not matter.",
    scope=on("latin", "rectangle", "sudoku", where="positions of any length"),
)
def legal_and_play() -> Outcome:
    summary = "The model's own `legal` and `play` are traced, with the position an unknown set."
    return proved(summary, lemmas=[*chain.legal_and_play(), chain.order_is_free()])


@rule(
    "rules.dead-ends-allowed",
    "A move is legal even when it leaves a grid that cannot be completed.",
    scope=on("sudoku:9"),
    source=Source.CLONTZ,
    method=Method.WITNESS,
)
def dead_ends_allowed() -> Outcome:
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


@rule(
    "rules.position-counts",
    "LSVS(0) to LSVS(3) have 1, 2, 35 and 11,776 positions (OEIS A027681 gives the last).",
    scope=on(*POSITION_COUNTS),
    method=Method.ENUMERATION,
)
def position_counts() -> Outcome:
    rows = []
    for name, pinned in POSITION_COUNTS.items():
        game = parse_game(name)
        count = expect(len(game_graph(game)), pinned, f"positions of {name}")
        rows.append((name, count, playthrough_count(game)))
    counted = table("Positions and playthroughs", ("game", "positions", "playthroughs"), rows)
    return proved("Counted with the plain `legal` and `play`.", counted)


@rule(
    "rules.boards-and-winner",
    "Each named board has the sides, boxes and moves that its name says; `legal_moves` lists "
    "exactly the legal moves; and `winner` names the last player to move, once nobody can.",
    scope=on("latin:2", "latin:rows=2,cols=3,digits=4", "sudoku:6", "sudoku:box=3x2"),
    method=Method.ENUMERATION,
)
def boards_and_winner() -> Outcome:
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
