"""The model's `legal` and `play` are the library's, on positions of any length."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from ... import model
from ...model import Game, Move, Position
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, prove
from ..logic.terms import Term, all_of, eq, implies, same
from .moves import BOARD, A, B, applied, every_move, some_move
from .obligations import SYMMETRIC
from .positions import ANY_POSITION, asking, legal, play, playing
from .unknowns import CLASH, ON_BOARD

P = ANY_POSITION


def example(game: Game, position: Position, a: Sequence[int], b: Sequence[int]) -> Example:
    """The model's own rules and a real position, with these moves for A and B."""
    functions = {
        "placed": lambda *move: move in position.moves,
        "on_board": lambda *move: model.on_board(game, Move(*move)),
        "clash": lambda *two: model.clash(game, Move(*two[:3]), Move(*two[3:])),
    }
    return Example(BOARD.given((*a, *b)), functions, list(position))


def _lemma(name: str, hypotheses: Sequence[Term], *goals: Term) -> Lemma:
    placed = model.replay(game := model.latin(3), [(1, 1, 3), (0, 0, 1)])
    everywhere = model.legal_moves(game, Position())
    next_two = replace(example(game, placed, (2, 2, 2), (0, 1, 2)), universe=everywhere)
    return prove(name, hypotheses, all_of(*goals), example=next_two)


@cache
def legal_and_play() -> list[Lemma]:
    no_clash = ~some_move(lambda move: P.holds(move) & CLASH(A, move))
    refusal = playing(P, A, B).raises
    return [
        _lemma(
            "a move is legal exactly when it is on the board and clashes with nothing placed",
            [],
            ~asking(P, A).raises,
            eq(legal(P, A), ON_BOARD(A) & no_clash),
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
    body = implies(all_of(*SYMMETRIC.hypotheses), SYMMETRIC.goal)
    symmetric = every_move(lambda a: every_move(lambda b: applied(body, a, b)))
    return _lemma(
        "two legal moves can be played in either order",
        [symmetric, legal(P, A), legal(play(P, A), B)],
        legal(P, B),
        legal(play(P, B), A),
    )
