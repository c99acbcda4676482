"""Noble's theorem, for boards of every size."""

from functools import cache

from .... import model
from ....checkers.games.strategies import Match, noble
from ....checkers.games.theorems import MIRROR
from ....formats.exhibits import Boards, Replay, board, game_replay
from ....formats.games import VARIANT_MIXES, Family
from ....formats.positions import move_name
from ....model import Game, latin, sudoku
from ...games.boards import BOX_COLS, BOX_ROWS, SymbolicBoards
from ...games.moves import A, B
from ...games.obligations import STATED_WINNER, reply
from ...games.principles import (
    OWN_IMAGE_IS_LOST,
    REPLIES_ARE_LEGAL,
    REPLY_CELL_IS_EMPTY,
    STRATEGY_WINS,
    Principle,
)
from ...games.search import Obligation
from ...games.theorems import Facts, Theorem
from ...games.theories import Theory
from ...games.unknowns import CLASH, ON_BOARD
from ...harness.catalogue import Fault, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted, require
from ...logic.terms import eq, same, var

from_clontz = claims_in(Topic.NOBLE, Source.CLONTZ, Method.Z3)
ours = claims_in(Topic.NOBLE, Source.PROJECT, Method.Z3)


def odd(game: Game) -> bool:
    return game.size % 2 == 1


def even(game: Game) -> bool:
    return game.size % 2 == 0


def by_parity(game: Game) -> int:
    return 1 if game.size % 2 == 1 else 2


def _theory(kind: str, *samples: Game) -> Theory:
    boards = SymbolicBoards.of(Family(kind), any_variants=True)
    return Theory(boards, MIRROR.strategy, samples, winner=by_parity)


THEORIES = {
    "latin": _theory("latin", latin(4), latin(5, diagonal=True, king=True, knight=True)),
    "sudoku": _theory("sudoku", sudoku(2, 3, diagonal=True, king=True, knight=True), sudoku(3, 3)),
}
WHO_OPENS = Facts("the strategy opens just when Player 1 is to win", lambda _: [STATED_WINNER])
NOBLE_WINS = WHO_OPENS, REPLIES_ARE_LEGAL, STRATEGY_WINS


@cache
def under_any_variants(principle: Principle | Facts, kind: str) -> Theorem:
    return Theorem(principle, THEORIES[kind])


def case(principle: Principle | Facts, kind: str, variants: tuple[str, ...] = ()) -> Theorem:
    return under_any_variants(principle, kind).on(Family(kind, variants))


def example_game(game: Game, *attack: tuple[int, int, int]) -> Replay:
    match = Match(game, noble())
    for move in attack:
        match.exchange(model.Move(*move))
    return game_replay(game, match.moves, "The mirror strategy")


@from_clontz("noble.latin.theorem", stated_by=[case(STRATEGY_WINS, "latin")])
def latin_theorem() -> Outcome:
    """Player N has a winning strategy for LSVS(n) if and only if N ≡ n (mod 2)."""
    return proved(
        "Noble's strategy wins for Player 1 when n is odd and for Player 2 when n is even, "
        "and the other player then has no winning strategy."
    )


@from_clontz("noble.sudoku.theorem", stated_by=[case(STRATEGY_WINS, "sudoku")])
def sudoku_theorem() -> Outcome:
    """For boxes of any shape p×q, Player N has a winning strategy for Sudoku VS if and only
    if N ≡ pq (mod 2)."""
    return proved("The half turn carries boxes to boxes, so the same strategy wins.")


@from_clontz("noble.sudoku.nine", stated_by=[case(STRATEGY_WINS, "sudoku").on(sudoku(3, 3))])
def nine_by_nine() -> Outcome:
    """Player 1 has a winning strategy for Sudoku VS on the 9×9 board."""
    game = sudoku(3, 3)
    expect(by_parity(game), 1, "the winner")
    (first,) = noble().first_moves(game)
    return proved(
        f"This is the case p = q = 3. Player 1 opens with {move_name(first)}.",
        example_game(game, (1, 1, 2), (0, 5, 9), (2, 7, 4), (3, 0, 6)),
    )


@from_clontz("noble.latin.odd", stated_by=[case(REPLIES_ARE_LEGAL, "latin").where(odd, "n odd")])
def latin_odd() -> Outcome:
    """On LSVS(n) with n odd, Noble's opening and all his replies are legal."""
    summary = "The opening, the first reply and the second are legal, and no game needs more."
    return proved(summary, example_game(latin(5), (0, 1, 1), (1, 4, 5)))


@from_clontz(
    "noble.latin.even", stated_by=[case(it, "latin").where(even, "n even") for it in NOBLE_WINS]
)
@Fault("Noble, even case", "typo", "The player who responds is Player 2, not Player 1.")
def latin_even() -> Outcome:
    """On LSVS(n) with n even, Noble plays second and all his replies are legal."""
    summary = "No cell is its own image and no digit its own partner, so no opening is needed."
    return proved(summary, example_game(latin(4), (0, 1, 1), (1, 3, 2)))


@from_clontz(
    "noble.latin.no-opening", scope=on("latin:3"), method=Method.WITNESS, expected=Verdict.REFUTED
)
@Fault(
    "Noble, odd case",
    "gap",
    "The argument treats each of Player 1's moves as a response. The opening is not one, "
    "and it is what keeps the highest digit out of the middle row and column.",
)
def opening_is_needed() -> Outcome:
    """On an odd board the mirror reply is legal whenever every earlier move was mirrored,
    with or without the opening."""
    game, mirror = latin(3), noble()
    for move in model.legal_moves(game, model.Position()):
        answer = mirror.answer(game, move)
        if not model.legal(game, model.replay(game, [move]), answer):
            summary = f"With the centre empty, {move_name(move)} is legal and its image is not."
            return refuted(summary, game_replay(game, [move, answer], "Mirroring with no opening"))
    return proved("Every first move has a legal image.")


@from_clontz("noble.latin.mirror-cell", stated_by=[case(REPLY_CELL_IS_EMPTY, "latin")])
@Fault("Noble, odd case", "gap", "It is never shown that the mirror cell is empty.")
def mirror_cell_is_empty() -> Outcome:
    """The cell of Noble's reply is always empty."""
    summary = "Every reply is legal, however long the game, and two moves in one cell clash."
    return proved(summary)


@from_clontz("noble.sudoku.legal", stated_by=[case(REPLIES_ARE_LEGAL, "sudoku")])
def sudoku_legal() -> Outcome:
    """For every box shape, Noble's opening and all his replies are legal in Sudoku VS."""
    return proved("The sides p and q are unknowns, and the half turn carries bands to bands.")


@from_clontz(
    "noble.sudoku.centre-box", scope=on("sudoku:9"), method=Method.WITNESS, expected=Verdict.REFUTED
)
@Fault(
    "Sudoku VS",
    "gap",
    "The Sudoku case is left to similar arguments, but the centre box needs its own: it is "
    "its own image, and only the opening keeps the highest digit out of it.",
)
def centre_box() -> Outcome:
    """The Latin-square argument carries over unchanged: on the 9×9 Sudoku board,
    a move outside the middle row and column never clashes with its own image."""
    game, mirror = sudoku(3, 3), noble()
    (centre,) = mirror.first_moves(game)
    risky = [
        move
        for move in model.legal_moves(game, model.Position())
        if move.row != centre.row
        and move.col != centre.col
        and model.clash(game, move, mirror.answer(game, move))
    ]
    require(risky, "no move outside the middle lines clashes with its image")
    still_legal = [move for move in risky if not model.clash(game, move, centre)]
    expect(still_legal, [], "moves of this kind that the opening leaves legal")
    pair = [risky[0], mirror.answer(game, risky[0])]
    drawn = board(game, pair, marks={(move.row, move.col): "clash" for move in pair})
    return refuted(
        f"{len(risky)} such moves clash with their images. The opening rules out every one.",
        Boards("A move and its image in the centre box", (drawn,)),
    )


def variant_claim(name: str, mixes: list[tuple[str, ...]], rule: str) -> None:
    @ours(
        f"noble.variant.{name}",
        f"Noble's strategy stays legal, and the same player wins, {rule}.",
        stated_by=[case(it, kind, mix) for it in NOBLE_WINS for mix in mixes for kind in THEORIES],
    )
    def check() -> Outcome:
        summary = "The whole theorem holds for Latin boards of every size and every box shape."
        return proved(summary)


variant_claim("diagonal", [("diagonal",)], "when no digit may repeat on a long diagonal")
variant_claim("king", [("king",)], "when equal digits may not be a king's move apart")
variant_claim("knight", [("knight",)], "when equal digits may not be a knight's move apart")
variant_claim(
    "combined", [mix for mix in VARIANT_MIXES if len(mix) > 1], "under two or three variants"
)


def _is_a_symmetry(theory: Theory) -> list[Obligation]:
    both = ON_BOARD(A), ON_BOARD(B)
    undoes = ON_BOARD(reply(A)) & same(reply(reply(A)), A)
    keeps = CLASH(reply(A), reply(B))
    return [
        Obligation("the mirror is an involution", (A,), both[:1], undoes),
        Obligation("the mirror preserves clashes", (A, B), (*both, CLASH(A, B)), keeps),
    ]


IS_A_SYMMETRY = Facts("the mirror is an involution that preserves clashes", _is_a_symmetry)


@ours(
    MIRROR.claim,
    stated_by=[
        case(it, kind, mix)
        for it in (OWN_IMAGE_IS_LOST, IS_A_SYMMETRY)
        for kind in MIRROR.kinds
        for mix in VARIANT_MIXES
    ],
)
def mirrored_positions() -> Outcome:
    """The player to move loses any position that is its own mirror image,
    provided that on an odd board it holds Noble's opening."""
    return proved(
        "Such a position is the opening and whole exchanges, so the invariant holds there. "
        "The mirror is also an involution that preserves clashes."
    )


def _bands_to_bands(theory: Theory) -> list[Obligation]:
    x, y, p, q = var("x"), var("y"), BOX_ROWS, BOX_COLS
    mirrored = eq(x + y, p * q - 1)
    return [Obligation("the box lemma", (), (mirrored,), eq(x // p + y // p, q - 1))]


@ours(
    "noble.box-lemma",
    stated_by=[case(Facts("the mirror carries bands to bands", _bands_to_bands), "sudoku")],
)
def box_lemma() -> Outcome:
    """If x + y = pq − 1 then ⌊x/p⌋ + ⌊y/p⌋ = q − 1: the mirror carries bands to bands."""
    return proved("It follows from a ring identity, and from 0 being the only small multiple of p.")
