"""What each rule set and each strategy owes, stated once for all games.

Two exchanges are enough: the report gives the argument, and `Placement.replies_legal` proves it.
"""

from collections.abc import Iterable
from functools import partial

from ...checkers.games.strategies import opponent
from ..logic.terms import TRUE, Term, all_of, eq, implies, same
from .moves import BOARD, A, B, Parts, Shape, TermMove
from .search import Obligation
from .unknowns import (
    CLASH,
    IMAGE,
    LIMIT,
    LOWEST,
    MAY_PLAY,
    ON_BOARD,
    OPENING,
    OPENS,
    REPLY,
    SIDES,
    WINNER,
)


def legal_after(shape: Shape, move: Parts, *earlier: Parts) -> Term:
    """The move is legal after the opening, if there is one, and the earlier moves."""
    return all_of(
        ON_BOARD(move),
        implies(OPENS(), ~CLASH(move, OPENING.parts(shape))),
        *(~CLASH(move, placed) for placed in earlier),
    )


def sound_rules(shape: Shape) -> tuple[Obligation, ...]:
    """What makes it a placement game that ends."""
    a, b = shape.moves
    bounds = zip(LOWEST.parts(shape), a, LIMIT.parts(shape), strict=True)
    within = all_of(*(test for low, x, limit in bounds for test in (low <= x, x < limit)))
    both = ON_BOARD(a), ON_BOARD(b)
    return (
        Obligation("clash is symmetric", (a, b), (*both, CLASH(a, b)), CLASH(b, a)),
        Obligation("a move clashes with itself", (a,), (ON_BOARD(a),), CLASH(a, a)),
        Obligation("moves stay in bounds", (a,), (ON_BOARD(a),), within),
    )


def two_exchanges(shape: Shape, side: str | None = None) -> tuple[Obligation, ...]:
    """For a strategy that plays for that side. With none, the game is impartial."""
    (a, b), legal = shape.moves, partial(legal_after, shape)
    first, to_a, to_b = OPENING.parts(shape), REPLY.parts(shape, a), REPLY.parts(shape, b)

    def mine(move: Parts) -> Term:
        return MAY_PLAY[side](move) if side else TRUE

    def theirs(*moves: Parts) -> Iterable[Term]:
        return map(MAY_PLAY[opponent(side)], moves) if side else ()

    return (
        Obligation("the opening is legal", (), (), implies(OPENS(), ON_BOARD(first) & mine(first))),
        Obligation(
            "the first reply is legal", (a,), (legal(a), *theirs(a)), legal(to_a, a) & mine(to_a)
        ),
        # The rest of its legality is that of a first reply.
        Obligation(
            "the second reply is legal",
            (a, b),
            (legal(a), legal(b, a, to_a), *theirs(a, b)),
            ~CLASH(to_b, a) & ~CLASH(to_b, to_a),
        ),
    )


STATED_WINNER = Obligation(
    "the stated player is the one to reply",
    (),
    (),
    (OPENS() & eq(WINNER(), 1)) | (~OPENS() & eq(WINNER(), 2)),
)

# The rest are about boards.
S = TermMove.named("s")
reply, image, opening = REPLY.move, IMAGE.move, OPENING.move()
_BOTH = ON_BOARD(A), ON_BOARD(B)
rows, cols, digits = (side() for side in SIDES)
IN_GRID = all_of(
    A.row >= 0, A.row < rows, A.col >= 0, A.col < cols, A.digit >= 1, A.digit <= digits
)

SYMMETRIC = sound_rules(BOARD)[0]
SOUND_RULES = (
    SYMMETRIC,
    Obligation("moves in one cell clash", (A, B), (*_BOTH, same(A[:2], B[:2])), CLASH(A, B)),
    Obligation("moves stay in the grid", (A,), (ON_BOARD(A),), IN_GRID),
)
OPENING_IS_LEGAL, *TWO_REPLIES = TWO_EXCHANGES = two_exchanges(BOARD)

OPENING_TO_ANY_MOVE = (
    Obligation("the strategy moves first", (), (), OPENS()),
    Obligation(
        "the swap sends the opening to the move", (S,), (ON_BOARD(S),), same(image(S, opening), S)
    ),
    Obligation(
        "the swap undoes itself",
        (S, A),
        (ON_BOARD(S), ON_BOARD(A)),
        ON_BOARD(image(S, A)) & same(image(S, image(S, A)), A),
    ),
    Obligation(
        "the swap preserves clashes",
        (S, A, B),
        (ON_BOARD(S), *_BOTH, CLASH(image(S, A), image(S, B))),
        CLASH(A, B),
    ),
)
