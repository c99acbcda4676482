"""From the obligations to "has a winning strategy", proved once for all games.

The rules and the strategy are unknown functions here; `legal` and `play` are the model's.
"""

from collections.abc import Sequence
from functools import cache, partial

from ... import model
from ...checkers.games.strategies import noble, sample_match
from ...model import Move
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, conclude, prove
from ..logic.terms import TRUE, Term, all_of, call, eq, implies, ite, same, var
from .boards import COLS, ROWS
from .induction import INDUCTION, determinacy_step, replier_wins_step
from .obligations import in_grid, mirror_symmetry, two_moves, well_formed
from .positions import (
    ANY_POSITION,
    ANY_RULES,
    EMPTY,
    SymbolicPosition,
    every_move,
    legal,
    play,
    some_move,
    trace_legal,
    trace_play,
)
from .search import Obligation
from .tracing import A, B, TermMove, TracedStrategy, applied

OPENS, OPENING = var("opens", "Bool"), TermMove.named("opening")
_REPLY = TermMove(*(call(f"reply_{field}", "Int", *A) for field in Move._fields))
ANY_STRATEGY = TracedStrategy(TRUE, OPENS, OPENING, _REPLY, {})
START = SymbolicPosition(lambda move: ite(OPENS, play(EMPTY, OPENING).holds(move), False))

P, reply = ANY_POSITION, ANY_STRATEGY.reply


def safe(position: SymbolicPosition) -> Term:
    """The invariant: the opening is in place, and every legal move has a legal reply."""
    return implies(OPENS, position.holds(OPENING)) & every_move(
        lambda move: implies(legal(position, move), legal(play(position, move), reply(move)))
    )


def mirrored(position: SymbolicPosition) -> Term:
    """The opening is in place, and the position is its own image."""
    return all_of(
        implies(OPENS, position.holds(OPENING)),
        on_the_board(position),
        every_move(lambda move: implies(position.holds(move), position.holds(reply(move)))),
    )


def on_the_board(position: SymbolicPosition) -> Term:
    return every_move(lambda move: implies(position.holds(move), ANY_RULES.on_board(move)))


def assumed(obligation: Obligation) -> Term:
    """The obligation as a hypothesis, for all moves."""
    body = implies(all_of(*obligation.hypotheses), obligation.goal)
    if len(obligation.moves) == 2:
        return every_move(lambda a: every_move(lambda b: applied(body, a, b)))
    return every_move(partial(applied, body)) if obligation.moves else body


@cache
def _example() -> Example:
    """A real game of LSVS(3), stopped after one exchange. A and B are the next two moves."""
    game, player = model.latin(3), noble()
    opening, *exchange, a, b = sample_match(game, player, 2).moves
    placed = model.replay(game, [opening, *exchange])

    def reply_part(field: int, *move: int) -> int:
        return player.answer(game, Move(*move))[field]

    return Example(
        {
            ROWS: 3,
            COLS: 3,
            OPENS: True,
            **OPENING.bound_to(opening),
            **A.bound_to(a),
            **B.bound_to(b),
        },
        {
            "placed": lambda *move: move in placed.moves,
            "on_board": lambda *move: model.on_board(game, Move(*move)),
            "clash": lambda *two: model.clash(game, Move(*two[:3]), Move(*two[3:])),
            **{part.value: partial(reply_part, field) for field, part in enumerate(_REPLY)},
        },
        model.legal_moves(game, model.Position()),
    )


def _lemma(name: str, hypotheses: Sequence[Term], *goals: Term) -> Lemma:
    return prove(name, hypotheses, all_of(*goals), example=_example())


@cache
def legal_and_play() -> list[Lemma]:
    """The traced functions against the textbook's words."""
    no_clash = ~some_move(lambda move: P.holds(move) & ANY_RULES.clash(A, move))
    refusal = trace_play(P, A, B).raises
    return [
        _lemma(
            "a move is legal exactly when it is on the board and clashes with nothing placed",
            [],
            ~trace_legal(P, A).raises,
            eq(legal(P, A), ANY_RULES.on_board(A) & no_clash),
        ),
        _lemma("play refuses exactly the illegal moves", [], eq(refusal, ~legal(P, A))),
        _lemma(
            "play adds the move and changes nothing else",
            [legal(P, A)],
            eq(play(P, A).holds(B), P.holds(B) | same(A, B)),
        ),
    ]


@cache
def order_is_free() -> Lemma:
    symmetric, _, _ = well_formed(ANY_RULES, ROWS, COLS)
    return _lemma(
        "two legal moves can be played in either order",
        [assumed(symmetric), legal(P, A), legal(play(P, A), B)],
        legal(P, B),
        legal(play(P, B), A),
    )


@cache
def invariant() -> list[Lemma]:
    opening, first, second = map(assumed, two_moves(ANY_RULES, ANY_STRATEGY))
    opening_is_legal = implies(OPENS, legal(EMPTY, OPENING))
    after = play(play(P, A), reply(A))
    return [
        _lemma("the invariant holds at the start", [opening, first], opening_is_legal, safe(START)),
        _lemma("an exchange keeps the invariant", [second, safe(P), legal(P, A)], safe(after)),
    ]


@cache
def mirrored_is_safe() -> Lemma:
    _, first, _ = two_moves(ANY_RULES, ANY_STRATEGY)
    undoes, keeps, _ = mirror_symmetry(ANY_RULES, ANY_STRATEGY)
    hypotheses = [*map(assumed, (first, undoes, keeps)), mirrored(P)]
    return _lemma(
        "a position that is its own mirror image meets the invariant", hypotheses, safe(P)
    )


@cache
def play_ends() -> Lemma:
    def filled(position: SymbolicPosition, cell: TermMove) -> Term:
        return some_move(lambda move: position.holds(move) & same(move[:2], cell[:2]))

    _, one_cell, bounded = well_formed(ANY_RULES, ROWS, COLS)
    after = play(P, A)
    step = _lemma(
        "a legal move fills an empty cell of the grid, and empties none",
        [assumed(one_cell), assumed(bounded), on_the_board(P), legal(P, A)],
        in_grid(A, ROWS, COLS),
        ~filled(P, A),
        after.holds(A),
        implies(P.holds(B), after.holds(B)),
        on_the_board(after),
    )
    return conclude("every game ends", INDUCTION, [*legal_and_play(), step])


@cache
def determinacy() -> Lemma:
    name = "exactly one player has a winning strategy"
    return conclude(name, INDUCTION, [play_ends(), determinacy_step()])


@cache
def replier_wins() -> Lemma:
    name = "a strategy that meets the three obligations wins"
    return conclude(name, INDUCTION, [play_ends(), *invariant(), replier_wins_step()])
