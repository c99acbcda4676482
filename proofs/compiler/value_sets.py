"""Value-set analysis: the few values that a number can have, as far as its spelling shows.

Each arm of a choice counts, whatever its condition, so a set may be too large but never too small.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import NamedTuple

from .paths import PROGRESS, refuse
from .terms import MEANING, Term, known

MOST_VALUES = 4096
# A linear form: each unknown with its coefficient. That of None is the constant.
Sum = frozenset[tuple[object, int]]
# The way from a term to a number inside it: the place in a product, or None for any item.
Path = tuple[int | None, ...]


class ValueSet(NamedTuple):
    """Unless it `is_complete`, the term can be something unknown too."""

    numbers: list[int]
    is_complete: bool


def value_set(term: Term) -> ValueSet:
    found = list(map(_number, _Call({}).sums(term)))
    numbers = sorted(it for it in found if it is not None)
    return ValueSet(numbers, len(found) == len(numbers) > 0)


def likely_values(term: Term, reason: str) -> ValueSet:
    """For a rule that needs the number's value. Where the set is wrong, it must note a failure."""
    found = value_set(term)
    # A helper that is written out in place may show more.
    if not found.numbers or not (found.is_complete or PROGRESS.get().compiler.is_last_resort):
        refuse(reason)
    return found


@dataclass(eq=False)
class _Call:
    """The body of a definition, whose parameters stand for terms of its caller."""

    given: dict[Term, tuple[_Call, Term]]
    _found: dict[tuple[Term, Path], set[Sum]] = field(default_factory=dict)

    def sums(self, it: Term, path: Path = ()) -> set[Sum]:
        """The number at that path is equal to one of these."""
        if (it, path) not in self._found:
            try:
                self._found[it, path] = set(self._sums(it, path))
            except OverflowError:
                self._found[it, path] = {_one(self, it, path)}
        return self._found[it, path]

    def _of_each(self, terms: Iterable[Term], path: Path) -> Iterator[Sum]:
        return (it for each in terms for it in self.sums(each, path))

    def _sums(self, it: Term, path: Path) -> Iterable[Sum]:
        if it.sort == "Int" and known(it) is not None:
            return [_constant(known(it))]
        match it.op, path:
            case "var", _ if it in self.given:
                return _Call.sums(*self.given[it], path)
            case "apply", _:
                pairs = zip(it.value.parameters, it.args, strict=True)
                return _Call({name: (self, arg) for name, arg in pairs}).sums(it.value.body, path)
            case (("let" | "ite"), _):
                return self._of_each(it.args[it.op == "ite" :], path)
            case (("part" | "get" | "index"), _):
                return self.sums(it.args[0], (it.value, *path))
            case "lookup", (None, *rest):
                return self.sums(it.args[0], (None, 1, *rest))
            case "product", (int(place), *rest):
                return self.sums(it.args[place], tuple(rest))
            case (("list" | "some" | "none"), (None, *rest)):
                return self._of_each(it.args, tuple(rest))
            case (("+" | "-"), _):
                return self._added(it)
            case op, _ if op in MEANING:
                operands = _choices(*map(self.sums, it.args))
                return (each for sums in operands for each in _operated(op, sums))
        return [_one(self, it, path)]

    def _added(self, it: Term) -> set[Sum]:
        """What cancels is not looked into, since both copies would make the same choices."""
        found = {_constant(0)}
        for part, times in _summands(it).items():
            if times:
                found = {_plus(a, b, times) for a, b in _choices(found, self.sums(part))}
        return found


def _choices(*sets: set[Sum]) -> Iterator[tuple[Sum, ...]]:
    if prod(map(len, sets)) > MOST_VALUES:
        raise OverflowError
    return product(*sets)


def _summands(it: Term) -> Counter[Term]:
    if it.op not in ("+", "-", "let"):
        return Counter({it: 1})
    total, *others = map(_summands, it.args)
    for other in others:
        (total.update if it.op == "+" else total.subtract)(other)
    return total


def _operated(op: str, sums: tuple[Sum, ...]) -> Iterable[Sum]:
    numbers = list(map(_number, sums))
    if None not in numbers:
        return [_constant(MEANING[op](*numbers))]
    if op == "%" and (modulus := numbers[1]) and abs(modulus) <= MOST_VALUES:
        return (_constant(it % modulus) for it in range(abs(modulus)))
    return sums if op in ("min", "max") else [_one(op, *sums)]


def _plus(a: Sum, b: Sum, times: int) -> Sum:
    total = Counter(dict(a))
    total.update({unknown: times * coefficient for unknown, coefficient in b})
    return frozenset(it for it in total.items() if it[1])


def _one(*unknown: object) -> Sum:
    return frozenset({(unknown, 1)})


def _constant(number: int) -> Sum:
    return frozenset({(None, number)} if number else ())


def _number(it: Sum) -> int | None:
    return None if dict(it).keys() - {None} else dict(it).get(None, 0)
