"""Find the arithmetic facts that a formula needs, whatever its spelling.

Products and quotients start as opaque unknowns. While the formula has a model, take the one case
of it that the model satisfies, try facts on that case until it is impossible, and keep the few
that were needed. Nothing here is trusted: the kernel checks the outcome.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ...support.time_limit import seconds_left
from ..compiler.value_sets import value_set
from .arithmetic import Fact, carry, division, identity, multiple, product_in, sign
from .evaluation import Example, evaluate
from .linear import Linear
from .polynomials import Ring, combined, without, written
from .products import Pair, Products
from .solver import Undecided
from .terms import DIVISIONS, Term, implies, nonlinear, subterms

MOST_CASES = 300
MOST_ROUNDS = 60
MOST_RESTARTS = 20
MOST_VALUES_OF_A_FACTOR = 8
FIRST_BUDGET = 500_000


@dataclass(frozen=True)
class Refined:
    """If `refutes`, the facts leave no model. `model` really satisfies the formula."""

    facts: Sequence[Fact]
    refutes: bool
    model: dict[Term, int] | None = None


def refine(formula: Term) -> Refined:
    for found in refinements(formula):
        if found.refutes:
            break
    return found


def refinements(formula: Term) -> Iterator[Refined]:
    """With the factors that have few values taken case by case, and then not. Either may suit."""
    for given in dict.fromkeys((tuple(_cases_of_factors(formula)), ())):
        yield (found := _refine(formula, given))
        if found.model:
            return


def _cases_of_factors(formula: Term) -> Iterator[Fact]:
    for term in subterms(formula, stop=lambda it: it.op == "forall"):
        factors = term.args if term.op == "*" and nonlinear(term) else ()
        for place, (numbers, is_complete) in enumerate(map(value_set, factors)):
            if is_complete and len(numbers) <= MOST_VALUES_OF_A_FACTOR:
                yield from (multiple(term, place, it) for it in numbers)
                break


def _refine(formula: Term, given: Sequence[Fact]) -> Refined:
    search = _Search(formula)
    search.facts.update((fact.formula, fact) for fact in given)
    try:
        return Refined(search.run(), True)
    except _RealModel as found:
        return Refined(list(search.facts.values()), False, found.values)
    except Undecided:
        return Refined(list(search.facts.values()), False)


class _RealModel(Exception):
    def __init__(self, values: dict[Term, int]) -> None:
        self.values = values


class _Solver:
    """z3 now and then loses its way in the integers, and a fresh start is the cure."""

    def __init__(self, given: Sequence[Term], restarts: Iterator[int]) -> None:
        self.given, self.restarts = given, restarts
        self._start(0)

    def _start(self, seed: int) -> None:
        self.linear = Linear(seed=seed, resources=FIRST_BUDGET * (1 + seed))
        for formula in self.given:
            self.linear.add(formula)

    def value(self, term: Term) -> int:
        return self.linear.value(term)  # type: ignore[no-any-return]

    def needed(self, facts: list[Term]) -> list[Term] | None:
        """A few of the facts that leave no model, unless all of them together do leave one."""
        while True:
            try:
                core = self.linear.conflict(facts)
                break
            except Undecided:
                if seconds_left() <= 0 or (seed := next(self.restarts, None)) is None:
                    raise
                self._start(seed)
        with suppress(Undecided):
            while core and len(core) < 0.9 * len(facts):
                facts, core = core, self.linear.conflict(core)
        return core


class _Search:
    def __init__(self, formula: Term) -> None:
        self.formula, self.ring = formula, Ring()
        self.restarts = iter(range(1, MOST_RESTARTS))
        self.facts: dict[Term, Fact] = {}
        self.computable = not any(term.op in ("call", "forall") for term in subterms(formula))
        terms = list(subterms(formula, stop=lambda term: term.op == "forall"))
        self.unknowns = [term for term in terms if term.op == "var"]
        divisors = (t.args[1] for t in terms if t.op in DIVISIONS and nonlinear(t))
        self.sizes = set(subterms(*divisors))
        # For a division of a mixed-radix number, the simpler terms that stand in for it.
        self.carried: dict[Term, tuple[Term, ...]] = {}
        for term in filter(nonlinear, terms):
            self.facts.update((fact.formula, fact) for fact in self._meaning(term))

    def run(self) -> list[Fact]:
        solver = _Solver([self.formula], self.restarts)
        for _ in range(MOST_CASES):
            if (core := solver.needed(list(self.facts))) is not None:
                return [self.facts[formula] for formula in core]
            self._stop_if_real(solver)
            self._rule_out(*_case_of(self.formula, solver.value, self.carried))
        raise Undecided("too many cases")

    def _meaning(self, term: Term) -> Iterator[Fact]:
        if term.op in DIVISIONS:
            yield division(*term.args)
            yield from self._carry(term)
        whole = product_in(term)
        if (expanded := written(self.ring.of(whole))) is not whole:
            yield identity(whole, expanded, self.ring.atoms(whole))

    def _carry(self, term: Term) -> Iterator[Fact]:
        """`(row * n + col) // n` is `row + col // n`."""
        dividend, divisor = term.args
        if list(self.ring.of(divisor).values()) != [1]:
            return
        (radix,), whole = self.ring.of(divisor), self.ring.of(dividend)
        high = {rest: it for monomial, it in whole.items() if (rest := without(monomial, radix))}
        if not radix or self.sizes.issuperset(atom for monomial in high for atom in monomial):
            return
        low = written(combined([(1, whole), (-1, self.ring.times({radix: 1}, high))]))
        yield carry(dividend, divisor, written(high), low)
        simpler = low // divisor, low % divisor
        self.carried[term] = *simpler, written(high)
        for part in filter(nonlinear, (simpler[0], divisor * written(high))):
            yield from self._meaning(part)

    def _rule_out(self, literals: list[Term], terms: list[Term]) -> None:
        solver = _Solver([*literals, *self.facts], self.restarts)
        products = Products(terms, self.ring, solver.value)
        # Most are never needed, so they are made on demand.
        tried: dict[Term, Callable[[], Fact]] = {}
        for round_number in range(MOST_ROUNDS):
            if (core := solver.needed(list(tried))) is not None:
                self.facts.update((fact.formula, fact) for fact in (tried[it]() for it in core))
                return
            self._stop_if_real(solver)
            if not (broken := products.broken(round_number)):
                break
            tried.update(map(self._sign, broken))
        raise Undecided("no facts were found that rule out a case")

    def _sign(self, pair: Pair) -> tuple[Term, Callable[[], Fact]]:
        left, right, expanded = map(written, (*pair, self.ring.times(*pair)))
        make = partial(sign, left, right, expanded, self.ring)
        return implies((left >= 0) & (right >= 0), expanded >= 0), make

    def _stop_if_real(self, solver: _Solver) -> None:
        values = {unknown: solver.value(unknown) for unknown in self.unknowns}
        if self.computable and evaluate(self.formula, Example(values)):
            raise _RealModel(values)


def _case_of(
    formula: Term, value: Callable[[Term], int], stand_ins: Mapping[Term, Sequence[Term]]
) -> tuple[list[Term], list[Term]]:
    """Comparisons that hold in the model and imply the formula, and the terms that they rest on."""
    literals: list[Term] = []
    seen: dict[Term, None] = {}
    stack = [formula]
    while stack:
        if (term := stack.pop()) in seen:
            continue
        seen[term] = None
        args = term.args
        if term in stand_ins:
            stack += stand_ins[term]
        elif term.op == "ite":
            stack += args[0], args[1 if value(args[0]) else 2]
        elif term.op in ("and", "or") and bool(value(term)) == (term.op == "or"):
            stack.append(min((arg for arg in args if value(arg) == value(term)), key=_difficulty))
        elif term.op != "forall":
            stack += reversed(args)
        is_connective = term.op in ("not", "and", "or", "ite") or (
            term.op == "=" and args[0].sort == "Bool"
        )
        if term.sort == "Bool" and not is_connective:
            literals.append(term if value(term) else ~term)
    return literals, [term for term in seen if term not in stand_ins]


def _difficulty(term: Term) -> int:
    return sum(map(nonlinear, subterms(term)))
