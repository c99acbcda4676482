"""The algebra behind the mirror, checked by sympy with no solver involved."""

from ....checkers.games.strategies import noble
from ....formats.games import Family
from ...games.boards import SymbolicBoards
from ...games.moves import TermMove
from ...games.theories import Theory
from ...games.unknowns import REPLY
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved
from ...logic.polynomials import Ring, written
from ...logic.terms import var

algebra = claims_in(Topic.NOBLE, Source.CLONTZ, Method.SYMPY)


def mirror_algebra(*, odd: bool) -> tuple[list[str], list[list[str]]]:
    from ...games.algebra import involution_report

    theory = Theory(SymbolicBoards.of(Family("latin")), noble())
    return involution_report(TermMove(*theory.definitions[REPLY].values), odd=odd)


@algebra("algebra.odd", scope=on("latin", where="n odd"))
def odd_maps() -> Outcome:
    """For n = 2k + 1 the row, column and digit maps are involutions. They fix only the middle row,
    the middle column and the digit n."""
    residues, fixed = mirror_algebra(odd=True)
    expect(residues, ["0"] * 3, "f(f(x)) - x for row, column and digit")
    row, col, digit = expect(fixed, [["k"], ["k"], ["2*k + 1"]], "fixed points")
    return proved(f"The model's maps fix row {row[0]}, column {col[0]} and digit {digit[0]}.")


@algebra("algebra.even", scope=on("latin", where="n even"))
def even_maps() -> Outcome:
    """For n = 2k the row, column and digit maps are involutions with no fixed point."""
    residues, fixed = mirror_algebra(odd=False)
    expect(residues, ["0"] * 3, "f(f(x)) - x for row, column and digit")
    expect(fixed, [[], [], []], "fixed points")
    return proved("Each equation f(x) = x has a half-integer as its only solution.")


@algebra("algebra.box-identity", scope=on("sudoku"), source=Source.PROJECT)
def ring_identity() -> Outcome:
    """p(u + v − q + 1) = pu + pv − pq + p, the ring identity behind the box lemma."""
    from ...games.algebra import expression

    p, q, u, v = map(var, "pquv")
    left = p * (u + v - q + 1)
    right = written(Ring().of(left))
    expect(
        expression(right - (p * u + p * v - p * q + p), {}).expand(), 0, "the right side's error"
    )
    difference = expect(expression(left - right, {}).expand(), 0, "left side minus right side")
    return proved(f"The difference, as the prover multiplies it out, expands to {difference}.")
