"""What each rule set and each strategy owes. `chain` turns these into a winning strategy.

A reply depends on the last move only, and deleting moves keeps a game legal. So a strategy
that ever fails, fails within `opening, a, reply(a), b, reply(b)`.
"""

from ..logic.terms import FALSE, Operand, Term, all_of, eq, implies, same
from .search import Obligation
from .tracing import A, B, TermMove, TracedRules, TracedStrategy


def legal_after(
    rules: TracedRules, strategy: TracedStrategy, move: TermMove, *earlier: TermMove
) -> Term:
    """The move is legal after the opening, if there is one, and the earlier moves."""
    return all_of(
        rules.on_board(move),
        implies(strategy.opens, ~rules.clash(move, strategy.opening)),
        *(~rules.clash(move, placed) for placed in earlier),
    )


def two_moves(rules: TracedRules, strategy: TracedStrategy) -> tuple[Obligation, ...]:
    def may(move: TermMove, *earlier: TermMove) -> Term:
        return legal_after(rules, strategy, move, *earlier)

    opening = implies(strategy.opens, rules.on_board(strategy.opening))
    exchange = A, strategy.reply(A)
    first = strategy.applies, may(A)
    second = *first, may(B, *exchange)
    return (
        Obligation("the opening is legal", (), (strategy.applies,), opening),
        Obligation("the first reply is legal", (A,), first, may(strategy.reply(A), A)),
        Obligation(
            "the second reply is legal", (A, B), second, may(strategy.reply(B), *exchange, B)
        ),
    )


def never_raises(rules: TracedRules, strategy: TracedStrategy) -> list[Obligation]:
    """No function raises, or returns the wrong type, on arguments that a game can give it."""
    applies, raises = strategy.applies, strategy.raises
    both = applies, rules.on_board(A), rules.on_board(B)
    may_a = applies, legal_after(rules, strategy, A)
    calls: list[tuple[str, tuple[TermMove, ...], tuple[Term, ...], Term]] = [
        ("applies", (), (), raises["applies"]),
        ("opening", (), (applies,), raises["opening"]),
        ("on_board", (A,), (applies,), rules.on_board.raises),
        ("clash", (A, B), both, rules.clash.raises),
        ("reply", (A,), may_a, raises["reply"]),
    ]
    return [
        Obligation(f"{name} raises no error", moves, hypotheses, ~fails)
        for name, moves, hypotheses, fails in calls
        if fails is not FALSE
    ]


def well_formed(rules: TracedRules, rows: Operand, cols: Operand) -> tuple[Obligation, ...]:
    """Positions are sets, and play ends."""
    both = rules.on_board(A), rules.on_board(B)
    symmetric = eq(rules.clash(A, B), rules.clash(B, A))
    one_cell = implies(same(A[:2], B[:2]), rules.clash(A, B))
    return (
        Obligation("clash is symmetric", (A, B), both, symmetric),
        Obligation("moves in one cell clash", (A, B), both, one_cell),
        Obligation("moves stay in the grid", (A,), both[:1], in_grid(A, rows, cols)),
    )


def in_grid(move: TermMove, rows: Operand, cols: Operand) -> Term:
    return all_of(move.row >= 0, move.row < rows, move.col >= 0, move.col < cols)


def mirror_symmetry(rules: TracedRules, strategy: TracedStrategy) -> tuple[Obligation, ...]:
    """The reply is a symmetry of the game that undoes itself and fixes the opening."""
    reply, given = strategy.reply, (strategy.applies, rules.on_board(A))
    undoes = rules.on_board(reply(A)) & same(reply(reply(A)), A)
    keeps = eq(rules.clash(reply(A), B), rules.clash(A, reply(B)))
    fixes = implies(strategy.opens, same(reply(strategy.opening), strategy.opening))
    return (
        Obligation("the mirror is an involution", (A,), given, undoes),
        Obligation("the mirror preserves clashes", (A, B), (*given, rules.on_board(B)), keeps),
        Obligation("the mirror fixes the opening", (), given[:1], fixes),
    )
