"""All that proofs know of products and quotients of unknowns. The kinds of fact are the bounds on a
remainder, ring identities, that a product of non-negatives is non-negative, that a multiple of the
divisor comes out of a quotient, and that a factor may be replaced by its value.

Obligations forget what `*`, `//` and `%` mean, and take instances of these instead.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..compiler.lean import INFIX
from .kernel import Instance, Lemma, prove
from .polynomials import Ring, written
from .terms import MEANING, Term, all_of, any_of, eq, implies, node, put, var

X, D, K, R = map(var, "xdkr")
DIVISION = all_of(
    implies(D > 0, (X % D >= 0) & (X % D < D)),
    implies(D < 0, (D < X % D) & (X % D <= 0)),
    implies(eq(D, 0), eq(X // D, 0)),
    eq(X, D * (X // D) + X % D),
)
CARRY = any_of(~eq(X, D * K + R), eq(D, 0), eq(X // D, K + R // D) & eq(X % D, R % D))


@dataclass(frozen=True, eq=False)
class Fact:
    """`shape`, with `terms` for its `variables`. A sign has two `factors`, then their product."""

    shape: Term
    variables: tuple[Term, ...]
    terms: tuple[Term, ...]
    factors: tuple[Term, ...] = ()

    @property
    def formula(self) -> Term:
        return put(self.shape, dict(zip(self.variables, self.terms, strict=True)))

    def proved(self) -> Instance:
        lemma = _lemma(self.shape, self.factors)
        return lemma.at(dict(zip(self.variables, self.terms, strict=True)))


def division(dividend: Term, divisor: Term) -> Fact:
    return Fact(DIVISION, (X, D), (dividend, divisor))


def multiple(product: Term, place: int, number: int) -> Fact:
    """If the factor in that place is this number, the product is linear."""
    factor, other = (X, D) if place == 0 else (D, X)
    return Fact(implies(eq(factor, number), eq(X * D, number * other)), (X, D), product.args)


def carry(dividend: Term, divisor: Term, times: Term, rest: Term) -> Fact:
    return Fact(CARRY, (X, D, K, R), (dividend, divisor, times, rest))


def product_in(term: Term) -> Term:
    """A product itself, or else the `d * (x // d)` of a division's fact."""
    return term if term.op == "*" else put(D * (X // D), dict(zip((X, D), term.args, strict=True)))


def identity(left: Term, right: Term, atoms: Sequence[Term]) -> Fact:
    names = _names(atoms)
    return Fact(put(eq(left, right), names), tuple(names.values()), tuple(atoms))


def sign(left: Term, right: Term, expanded: Term, ring: Ring) -> Fact:
    """If both factors are non-negative, so is their product, multiplied out."""
    atoms = ring.atoms(left + right)
    names = _names(atoms)
    left, right, expanded = (put(term, names) for term in (left, right, expanded))
    # Not `&`, which would merge the factors of a square.
    shape = implies(node("and", left >= 0, right >= 0), expanded >= 0)
    return Fact(shape, tuple(names.values()), tuple(atoms), (left, right, expanded))


def _names(atoms: Sequence[Term]) -> dict[Term, Term]:
    return {atom: var(f"x{place}") for place, atom in enumerate(atoms)}


def python_text(term: Term, binding: int = 0) -> str:
    """For the name of a lemma."""
    if term.op == "or" and term.args[0].op == "not":
        return f"if {python_text(~term.args[0])}, then {python_text(term.args[1])}"
    if term.op not in MEANING:
        return "(…)" if term.args else str(term.value)
    own, (left, right) = INFIX[term.op][1], term.args
    text = f"{python_text(left, own)} {term.op} {python_text(right, own + 1)}"
    return f"({text})" if own < binding else text


@cache
def _lemma(shape: Term, factors: tuple[Term, ...] = ()) -> Lemma:
    if shape is DIVISION:
        return prove("the bounds on a remainder", [], shape, example=None)
    if shape is CARRY:
        return _carry()
    if not factors:
        return prove(python_text(shape), [], shape, example=None)
    left, right, expanded = factors
    ring = _lemma(eq(left * right, expanded))
    using = [_product_sign().at({X: left, D: right}), ring.at({})]
    name = "if {} >= 0 and {} >= 0, then {} >= 0".format(*map(python_text, factors))
    return prove(name, [], shape, example=None, using=using, abstract=True)


def _carry() -> Lemma:
    """The two quotients differ by k, or else their remainders would be a whole divisor apart."""
    ring, gap = Ring(), X // D - K - R // D
    facts = [division(X, D), division(R, D)]
    # So that monomials are written with d first.
    ring.of(D)
    for left, right in itertools.product((D, -D), (gap, -gap, gap - 1, -gap - 1)):
        facts.append(sign(left, right, written(ring.of(left * right)), ring))
    name = "a multiple of the divisor comes out of a quotient"
    return prove(name, [], CARRY, example=None, using=[it.proved() for it in facts], abstract=True)


@cache
def _product_sign() -> Lemma:
    name = "a product of non-negatives is non-negative"
    return prove(name, [X >= 0, D >= 0], X * D >= 0, example=None)
