"""A symmetry of the plain rules that carries any move to any other, on boards of every size.

It swaps two rows, two columns and two digits. With boxes it swaps two bands, and two places
within every band, and does the same to the stacks.
"""

from collections.abc import Callable
from functools import cache, partial

from ... import model
from ..logic.evaluation import Example
from ..logic.kernel import Instance, Lemma, prove
from ..logic.terms import Term, all_of, eq, implies, ite, same, var
from .arithmetic import K, P, Q, U, V, X, Y, band, remainder
from .boards import BOX_COLS, BOX_ROWS
from .search import Obligation, prove_on
from .theorems import Theory
from .tracing import A, B, TermMove

SOURCE, TARGET = TermMove.named("source"), TermMove.named("target")
S, T = var("s"), var("t")
_EXAMPLE = Example({P: 3, Q: 5, X: 4, Y: 10, S: 2, T: 7, K: 2, U: 1, V: 3})
_lemma = partial(prove, example=_EXAMPLE, abstract=True)


def swap(x: Term, s: Term, t: Term) -> Term:
    return ite(eq(x, s), t, ite(eq(x, t), s, x))


def _new_band(p: Term, x: Term, s: Term, t: Term) -> Term:
    return swap(x // p, s // p, t // p)


def swap_in_bands(p: Term, x: Term, s: Term, t: Term) -> Term:
    return p * _new_band(p, x, s, t) + swap(x % p, s % p, t % p)


def _within(x: Term, stop: Term) -> Term:
    return (x >= 0) & (x < stop)


@cache
def _bands_are_ordered() -> Lemma:
    sign = prove("pk >= 0 if p and k are", [P >= 1, K >= 0], P * K >= 0, example=_EXAMPLE)
    expanded = eq(P * (V - U - 1), P * V - P * U - P)
    ring = prove("p(v - u - 1) = pv - pu - p", [], expanded, example=_EXAMPLE)
    using = [sign.at({K: V - U - 1}), ring.at({})]
    return _lemma("if u < v then pu + p <= pv", [P >= 1, U < V], P * U + P <= P * V, using=using)


@cache
def _band_in_range() -> Lemma:
    u, ordered = X // P, _bands_are_ordered()
    using = [ordered.at({U: low, V: high}) for low, high in ((-1, u), (u, 0), (u, Q), (Q, u))]
    return _lemma(
        "0 <= x < pq exactly when 0 <= x//p < q",
        [P >= 1],
        eq(_within(X, P * Q), _within(u, Q)),
        using=[remainder().at({}), *using],
    )


@cache
def _band_after_swap() -> Lemma:
    image, new_band = swap_in_bands(P, X, S, T), _new_band(P, X, S, T)
    return _lemma(
        "the band swap sends each line to the swapped band and the swapped place",
        [P >= 1],
        eq(image // P, new_band) & eq(image % P, swap(X % P, S % P, T % P)),
        using=[band().at({X: image, U: new_band}), *(remainder().at({X: x}) for x in (X, S, T))],
    )


@cache
def band_swap() -> Lemma:
    """All that the game obligations need to know of `swap_in_bands`."""

    def image(x: Term) -> Term:
        return swap_in_bands(P, x, S, T)

    in_range = all_of(*(_within(x, P * Q) for x in (X, S, T)))
    placed = [_band_after_swap().at({X: x}) for x in (X, Y)]
    ranges = [_band_in_range().at({X: x}) for x in (X, S, T, image(X))]
    parts = {
        "stays on the board": (implies(in_range, _within(image(X), P * Q)), [placed[0], *ranges]),
        "undoes itself": (eq(image(image(X)), X), placed[:1]),
        "keeps bands together": (eq(eq(image(X) // P, image(Y) // P), eq(X // P, Y // P)), placed),
        "sends s to t": (eq(image(S), T), []),
    }
    lemmas = [
        _lemma(f"the band swap {name}", [P >= 1], goal, using=using).at({})
        for name, (goal, using) in parts.items()
    ]
    everything = all_of(*(goal for goal, _ in parts.values()))
    return _lemma("the band swap is a symmetry of the lines", [P >= 1], everything, using=lemmas)


def _boxed_lines(axis: int, *pairs: tuple[TermMove, TermMove]) -> list[Instance]:
    p, q = (BOX_ROWS, BOX_COLS) if axis == 0 else (BOX_COLS, BOX_ROWS)
    fixed = {P: p, Q: q, S: SOURCE[axis], T: TARGET[axis]}
    return [band_swap().at({**fixed, X: a[axis], Y: b[axis]}) for a, b in pairs]


def any_move_to_any_other(theory: Theory) -> list[Lemma]:
    rules, boxed = theory.rules, theory.boards.kind == "sudoku"
    swaps: list[Callable[..., Term]] = [swap] * 3
    facts: tuple[Instance, ...] = ()
    if boxed:
        swaps[:2] = partial(swap_in_bands, BOX_ROWS), partial(swap_in_bands, BOX_COLS)
        facts = tuple(fact for axis in (0, 1) for fact in _boxed_lines(axis, (A, B), (B, A)))

    def image(move: TermMove) -> TermMove:
        parts = zip(swaps, move, SOURCE, TARGET, strict=True)
        return TermMove(*(each(*lines) for each, *lines in parts))

    moves = SOURCE, TARGET, A, B
    goals = {
        "the swap keeps moves on the board": rules.on_board(image(A)),
        "the swap undoes itself": same(image(image(A)), A),
        "the swap preserves clashes": eq(rules.clash(image(A), image(B)), rules.clash(A, B)),
        "the swap sends the one move to the other": same(image(SOURCE), TARGET),
    }
    given = tuple(map(rules.on_board, moves))
    obligations = [Obligation(name, moves, given, goal, facts) for name, goal in goals.items()]

    def example(game: model.Game) -> Example:
        real = zip(moves, model.legal_moves(game, model.Position())[::7], strict=False)
        bound = {part: value for move, it in real for part, value in move.bound_to(it).items()}
        return Example({**theory.boards.values(game), **bound})

    return prove_on(theory.boards, obligations, map(example, theory.samples))
