"""The nonlinear facts about boxes, each in a tiny lemma of its own.

Game obligations are then linear: they forget what `//` and `*` mean, and take instances
of these lemmas instead.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement

from ..logic.evaluation import Example
from ..logic.kernel import Instance, Lemma, prove
from ..logic.smtlib import nonlinear
from ..logic.terms import Term, all_of, eq, implies, subterms, var
from .boards import BOX_COLS, BOX_ROWS, SIZE

P, Q, X, Y, K, U, V = map(var, "pqxykuv")
_EXAMPLE = Example({P: 3, Q: 5, X: 4, Y: 10, K: 0, U: 1, V: 3})


def box_identity() -> tuple[Term, Term]:
    """The two sides of the ring identity behind the box lemma."""
    return P * (U + V - Q + 1), P * U + P * V - P * Q + P


@cache
def only_multiple() -> Lemma:
    name = "the only multiple of p strictly between -p and p is 0"
    return prove(name, [P >= 1, -P < P * K, P * K < P], eq(K, 0), example=_EXAMPLE)


@cache
def remainder() -> Lemma:
    return prove("0 <= x % p < p", [P >= 1], (X % P >= 0) & (X % P < P), example=_EXAMPLE)


@cache
def box_mirror() -> Lemma:
    """The box lemma: the mirror image of band i is band q-1-i."""
    ring = prove("the ring identity of the box lemma", [], eq(*box_identity()), example=_EXAMPLE)
    using = [
        ring.at({U: X // P, V: Y // P}),
        only_multiple().at({K: X // P + Y // P - Q + 1}),
        *(remainder().at({X: dividend}) for dividend in (X, Y)),
    ]
    return prove(
        "box lemma: if x + y = pq - 1 then x//p + y//p = q - 1",
        [P >= 1, eq(X + Y, P * Q - 1)],
        eq(X // P + Y // P, Q - 1),
        example=_EXAMPLE,
        using=using,
        abstract=True,
    )


@cache
def band() -> Lemma:
    ring = prove("p(u - v) = pu - pv", [], eq(P * (U - V), P * U - P * V), example=_EXAMPLE)
    return prove(
        "if pu <= x < pu + p then x//p = u",
        [P >= 1, P * U <= X, X < P * U + P],
        eq(X // P, U),
        example=_EXAMPLE,
        using=[ring.at({V: X // P}), only_multiple().at({K: U - X // P}), remainder().at({})],
        abstract=True,
    )


@cache
def small_quotient() -> Lemma:
    """Enough to reason about `(row + shift) % size`."""
    cases = (
        implies((k * P <= X) & ((k + 1) * P > X), eq(X // P, k) & eq(P * (X // P), k * P))
        for k in (-1, 0, 1, 2)
    )
    return prove("x//p for -p <= x < 3p", [P >= 1], all_of(*cases), example=_EXAMPLE)


@cache
def commutes() -> Lemma:
    return prove("pq = qp", [], eq(P * Q, Q * P), example=_EXAMPLE)


@cache
def odd_product() -> Lemma:
    r, s = X, Y
    expanded = 2 * (2 * (U * V) + U * s + V * r) + r * s
    ring = prove(
        "(2u + x)(2v + y), expanded", [], eq((2 * U + r) * (2 * V + s), expanded), example=_EXAMPLE
    )
    return prove(
        "pq is odd exactly when p and q are",
        [],
        eq(eq((P * Q) % 2, 1), eq(P % 2, 1) & eq(Q % 2, 1)),
        example=_EXAMPLE,
        using=[ring.at({U: P // 2, V: Q // 2, X: r, Y: s}) for r in (0, 1) for s in (0, 1)],
        abstract=True,
    )


def hints(formulas: Sequence[Term]) -> Iterator[Instance]:
    """The instances that bear on the quotients in these formulas."""
    terms = list(subterms(*formulas))
    quotients = [term for term in terms if term.op == "//" and nonlinear(term)]
    present = set(terms)
    for quotient in quotients:
        x, p = quotient.args
        if p * quotient in present:
            yield remainder().at({X: x, P: p})
        if p * quotient in present or p is SIZE:
            yield small_quotient().at({X: x, P: p})
    if BOX_ROWS * BOX_COLS not in present:
        return
    yield commutes().at({P: BOX_ROWS, Q: BOX_COLS})
    if not present.isdisjoint((BOX_ROWS % 2, BOX_COLS % 2)):
        yield odd_product().at({P: BOX_ROWS, Q: BOX_COLS})
    for p, q in ((BOX_ROWS, BOX_COLS), (BOX_COLS, BOX_ROWS)):
        dividends = [term.args[0] for term in quotients if term.args[1] is p]
        for x, y in combinations_with_replacement(dividends, 2):
            yield box_mirror().at({X: x, Y: y, P: p, Q: q})
