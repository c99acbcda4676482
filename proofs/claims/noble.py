"""Noble's theorem, for boards of every size."""

from collections.abc import Callable
from functools import cache, partial

from ... import model
from ...checkers.games.strategies import Match, everywhere, noble
from ...formats.exhibits import Boards, Replay, board, game_replay
from ...formats.games import VARIANT_MIXES, Family
from ...formats.positions import move_name
from ...model import Game, latin, sudoku
from ..catalogue import Fault, Method, Source, Topic, claim, on
from ..games import arithmetic, chain
from ..games.boards import SIZE, SymbolicBoards
from ..games.obligations import legal_after, mirror_symmetry
from ..games.search import Obligation
from ..games.theorems import INSTANCE, Theory
from ..games.tracing import A, B
from ..logic.kernel import Lemma, conclude
from ..logic.terms import eq, same
from ..outcomes import Outcome, Verdict, expect, proved, refuted, require

from_clontz = partial(claim, topic=Topic.NOBLE, source=Source.CLONTZ, method=Method.Z3)
ours = partial(claim, topic=Topic.NOBLE, source=Source.PROJECT, method=Method.Z3)
ANY_GAME = on("latin", "rectangle", "sudoku", where="with any variants")


def odd(game: Game) -> bool:
    return game.size % 2 == 1


def even(game: Game) -> bool:
    return game.size % 2 == 0


@cache
def theory(family: Family, applies: Callable[[Game], bool] = everywhere) -> Theory:
    variants = dict.fromkeys(family.variants, True)
    if family.kind == "latin":
        samples = latin(4, **variants), latin(5, **variants)
    else:
        samples = sudoku(2, 3, **variants), sudoku(3, 3, **variants)
    return Theory(SymbolicBoards.of(family), noble(applies), tuple(filter(applies, samples)))


def parity_theorem(family: Family) -> Lemma:
    mirror = theory(family)
    name = f"{family}: Player N has a winning strategy iff N ≡ n (mod 2)"
    return mirror.wins(name, first_player_when=eq(SIZE % 2, 1))


def example_game(game: Game, *attack: tuple[int, int, int]) -> Replay:
    match = Match(game, noble())
    for move in attack:
        match.exchange(model.Move(*move))
    return game_replay(game, match.moves, "The mirror strategy")


@from_clontz(
    "noble.latin.theorem",
    "Player N has a winning strategy for LSVS(n) if and only if N ≡ n (mod 2).",
    scope=on("latin"),
)
def latin_theorem() -> Outcome:
    return proved(
        "Noble's strategy wins for Player 1 when n is odd and for Player 2 when n is even, "
        "and the other player then has no winning strategy.",
        lemmas=[parity_theorem(Family("latin"))],
    )


@from_clontz(
    "noble.sudoku.theorem",
    "For boxes of any shape p×q, Player N has a winning strategy for Sudoku VS "
    "if and only if N ≡ pq (mod 2).",
    scope=on("sudoku"),
)
def sudoku_theorem() -> Outcome:
    return proved(
        "The half turn carries boxes to boxes, so the same strategy wins.",
        lemmas=[parity_theorem(Family("sudoku"))],
    )


@from_clontz(
    "noble.sudoku.nine",
    "Player 1 has a winning strategy for Sudoku VS on the 9×9 board.",
    scope=on("sudoku:9"),
)
def nine_by_nine() -> Outcome:
    game = sudoku(3, 3)
    general = parity_theorem(Family("sudoku"))
    (opening,) = noble().first_moves(game)
    return proved(
        f"This is the case p = q = 3. Player 1 opens with {move_name(opening)}.",
        example_game(game, (1, 1, 2), (0, 5, 9), (2, 7, 4), (3, 0, 6)),
        lemmas=[conclude("Player 1 wins 9×9 Sudoku VS", "the case p = q = 3", [general])],
    )


@from_clontz(
    "noble.latin.odd",
    "On LSVS(n) with n odd, Noble's opening and all his replies are legal.",
    scope=on("latin", where="n odd"),
)
def latin_odd() -> Outcome:
    lemmas = [*theory(Family("latin"), odd).always_legal, *chain.invariant()]
    summary = "The opening, the first reply and the second are legal, and no game needs more."
    return proved(summary, example_game(latin(5), (0, 1, 1), (1, 4, 5)), lemmas=lemmas)


@from_clontz(
    "noble.latin.even",
    "On LSVS(n) with n even, Noble plays second and all his replies are legal.",
    scope=on("latin", where="n even"),
    fault=Fault("Noble, even case", "typo", "The player who responds is Player 2, not Player 1."),
)
def latin_even() -> Outcome:
    mirror = theory(Family("latin"), even)
    second = Obligation(
        "Noble plays second", (), (mirror.strategy.applies,), ~mirror.strategy.opens
    )
    lemmas = [*mirror.always_legal, *mirror.prove([second]), *chain.invariant()]
    summary = "No cell is its own image and no digit its own partner, so no opening is needed."
    return proved(summary, example_game(latin(4), (0, 1, 1), (1, 3, 2)), lemmas=lemmas)


@from_clontz(
    "noble.latin.no-opening",
    "On an odd board the mirror reply is legal whenever every earlier move was mirrored, "
    "with or without the opening.",
    scope=on("latin:3"),
    method=Method.WITNESS,
    expected=Verdict.REFUTED,
    fault=Fault(
        "Noble, odd case",
        "gap",
        "The argument treats each of Player 1's moves as a response. The opening is not one, "
        "and it is what keeps the highest digit out of the middle row and column.",
    ),
)
def opening_is_needed() -> Outcome:
    game, mirror = latin(3), noble()
    for move in model.legal_moves(game, model.Position()):
        answer = mirror.answer(game, move)
        if not model.legal(game, model.replay(game, [move]), answer):
            summary = f"With the centre empty, {move_name(move)} is legal and its image is not."
            return refuted(summary, game_replay(game, [move, answer], "Mirroring with no opening"))
    return proved("Every first move has a legal image.")


@from_clontz(
    "noble.latin.mirror-cell",
    "The cell of Noble's reply is always empty.",
    scope=on("latin"),
    fault=Fault("Noble, odd case", "gap", "It is never shown that the mirror cell is empty."),
)
def mirror_cell_is_empty() -> Outcome:
    mirror = theory(Family("latin"))
    rules, strategy = mirror.rules, mirror.strategy
    may = partial(legal_after, rules, strategy)
    cell = strategy.reply(B)[:2]
    apart = ~same(cell, B[:2]) & ~(strategy.opens & same(cell, strategy.opening[:2]))
    unused = ~same(cell, A[:2]) & ~same(cell, strategy.reply(A)[:2])
    obligations = [
        Obligation("a reply avoids the cells of the move and the opening", (B,), (may(B),), apart),
        Obligation(
            "a reply avoids the cells of an earlier exchange",
            (A, B),
            (may(A), may(B, A, strategy.reply(A))),
            unused,
        ),
    ]
    summary = "Filled cells come in mirror pairs, and the opening takes the only cell left over."
    return proved(summary, lemmas=mirror.prove(obligations))


@from_clontz(
    "noble.sudoku.legal",
    "For every box shape, Noble's opening and all his replies are legal in Sudoku VS.",
    scope=on("sudoku"),
)
def sudoku_legal() -> Outcome:
    both = [lemma for half in (odd, even) for lemma in theory(Family("sudoku"), half).always_legal]
    summary = "The sides p and q are unknowns; the box lemma supplies all that is needed of them."
    return proved(summary, lemmas=[*both, *chain.invariant()])


@from_clontz(
    "noble.sudoku.centre-box",
    "The Latin-square argument carries over unchanged: on the 9×9 Sudoku board, a move outside "
    "the middle row and column never clashes with its own image.",
    scope=on("sudoku:9"),
    method=Method.WITNESS,
    expected=Verdict.REFUTED,
    fault=Fault(
        "Sudoku VS",
        "gap",
        "The Sudoku case is left to similar arguments, but the centre box needs its own: it is "
        "its own image, and only the opening keeps the highest digit out of it.",
    ),
)
def centre_box() -> Outcome:
    game, mirror = sudoku(3, 3), noble()
    (opening,) = mirror.first_moves(game)
    risky = [
        move
        for move in model.legal_moves(game, model.Position())
        if move.row != opening.row
        and move.col != opening.col
        and model.clash(game, move, mirror.answer(game, move))
    ]
    require(risky, "no move outside the middle lines clashes with its image")
    still_legal = [move for move in risky if not model.clash(game, move, opening)]
    expect(still_legal, [], "moves of this kind that the opening leaves legal")
    pair = [risky[0], mirror.answer(game, risky[0])]
    drawn = board(game, pair, marks={(move.row, move.col): "clash" for move in pair})
    return refuted(
        f"{len(risky)} such moves clash with their images. The opening rules out every one.",
        Boards("A move and its image in the centre box", (drawn,)),
    )


def variant_claim(name: str, mixes: list[tuple[str, ...]], rule: str) -> None:
    families = [Family(kind, mix) for mix in mixes for kind in ("latin", "sudoku")]

    @ours(
        f"noble.variant.{name}",
        f"Noble's strategy stays legal, and the same player wins, {rule}.",
        scope=on(*map(str, families)),
    )
    def check() -> Outcome:
        summary = "The whole theorem holds for Latin boards of every size and every box shape."
        return proved(summary, lemmas=map(parity_theorem, families))


variant_claim("diagonal", [("diagonal",)], "when no digit may repeat on a long diagonal")
variant_claim("king", [("king",)], "when equal digits may not be a king's move apart")
variant_claim("knight", [("knight",)], "when equal digits may not be a knight's move apart")
variant_claim(
    "combined", [mix for mix in VARIANT_MIXES if len(mix) > 1], "under two or three variants"
)


@ours(
    "noble.mirrored-positions",
    "The player to move loses any position that is its own mirror image, "
    "provided that on an odd board it holds Noble's opening.",
    scope=on(*(str(Family(kind, mix)) for kind in ("latin", "sudoku") for mix in VARIANT_MIXES)),
)
def mirrored_positions() -> Outcome:
    lemmas = []
    for family in (Family(kind, mix) for kind in ("latin", "sudoku") for mix in VARIANT_MIXES):
        mirror = theory(family)
        own = [*mirror.always_legal, *mirror.prove(mirror_symmetry(mirror.rules, mirror.strategy))]
        general = [chain.mirrored_is_safe(), chain.replier_wins(), *mirror.sound_rules]
        lemmas.append(conclude(f"{family}: mirrored positions are lost", INSTANCE, own + general))
    summary = "The mirror is an involution that preserves clashes, so the invariant holds there."
    return proved(summary, lemmas=lemmas)


@ours(
    "chain.invariant",
    "If a strategy's opening, first reply and second reply are always legal, all its replies are.",
    scope=ANY_GAME,
)
def two_move_lemma() -> Outcome:
    return proved(
        "The invariant is that the opening is in place and every legal move has a legal reply. "
        "It holds at the start and survives each exchange, on positions of any length.",
        lemmas=[*chain.legal_and_play(), *chain.invariant()],
    )


@ours("chain.termination", "Every game ends.", scope=ANY_GAME)
def termination() -> Outcome:
    return proved("Each move fills an empty cell of a finite grid.", lemmas=[chain.play_ends()])


@from_clontz("chain.determinacy", "Exactly one player has a winning strategy.", scope=ANY_GAME)
def determinacy() -> Outcome:
    summary = "This gives the “only if” of Noble's theorem. z3 proves the induction step."
    return proved(summary, lemmas=[chain.determinacy()])


@from_clontz("chain.replier-wins", "A player who always has a legal reply wins.", scope=ANY_GAME)
def replier_wins() -> Outcome:
    summary = "The game ends, and not on the replier's turn. z3 proves the induction step."
    return proved(summary, lemmas=[chain.replier_wins()])


@ours(
    "noble.box-lemma",
    "If x + y = pq − 1 then ⌊x/p⌋ + ⌊y/p⌋ = q − 1: the mirror carries bands to bands.",
    scope=on("sudoku"),
)
def box_lemma() -> Outcome:
    summary = "It follows from a ring identity, and from 0 being the only small multiple of p."
    return proved(summary, lemmas=[arithmetic.box_mirror()])
