"""The typed terms that Python is compiled to, and that the solvers' formulas are made of.

Every term is pure and has a value. `//` and `%` floor, as in Python. The constructors fold
constants, and do no other reasoning.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

MEANING: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    # Division by zero is a failure to the compiler, so these values are never relied on.
    "//": lambda a, b: a // b if b else 0,
    "%": lambda a, b: a % b if b else a,
    "abs": abs,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
DIVISIONS, ORDERS = ("//", "%"), ("<", "<=", ">", ">=")


@dataclass(frozen=True)
class Constant:
    """Any Python value, made hashable by its spelling."""

    value: Any = field(compare=False)
    spelling: object


class Type(NamedTuple):
    """`sort` is Int, Bool, String, Product, Option or List, and `kind` is the class in Python.

    A product with `fields` is a structure. `values` are all that a term can be: a string or a
    list has them always, and a number has one where it is known.
    """

    sort: str
    kind: type
    parts: tuple[Type, ...] = ()
    fields: tuple[str, ...] = ()
    values: tuple[Constant, ...] = ()

    @property
    def shape(self) -> tuple[object, ...]:
        return self.sort, self.kind, *(part.shape for part in self.parts)

    def __or__(self, other: Type) -> Type:
        """The type of what may be either. The two have one shape."""
        is_any = self.sort == "Int" and self.values != other.values
        values = () if is_any else tuple(dict.fromkeys((*self.values, *other.values)))
        return self._replace(parts=tuple(map(operator.or_, self.parts, other.parts)), values=values)


INT, BOOL = Type("Int", int), Type("Bool", bool)


def _both_ways(op: str) -> tuple[Callable[[Term, Operand], Term], Callable[[Term, Operand], Term]]:
    return (lambda a, b: operate(op, a, b)), (lambda a, b: operate(op, b, a))


@dataclass(frozen=True, eq=False)
class Term:
    """Equal terms are the same object. `op` is in MEANING, or is one of these.

    const, var, let       `value` is the constant, or the name
    not, and, or, ite     the connectives, and the choice between two terms
    apply                 the Definition `value`, on the arguments
    product, part         `value` numbers the part
    none, some, isSome, get                 on options
    list, index, contains, lookup, letters  on lists, where a dict is a list of pairs
    any, all              of a list, a pattern of variables for its items, and a condition
    call, forall, bound   unknown functions and quantifiers, which only `logic/` makes
    """

    op: str
    type: Type
    args: tuple[Term, ...]
    value: Any

    __add__, __radd__ = _both_ways("+")
    __sub__, __rsub__ = _both_ways("-")
    __mul__, __rmul__ = _both_ways("*")
    __floordiv__, __rfloordiv__ = _both_ways("//")
    __mod__, __rmod__ = _both_ways("%")
    __lt__, __gt__ = _both_ways("<")
    __le__, __ge__ = _both_ways("<=")

    @property
    def sort(self) -> str:
        return self.type.sort

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value")

    def __neg__(self) -> Term:
        return 0 - self

    def __abs__(self) -> Term:
        return ite(self < 0, -self, self)

    def __and__(self, other: Term) -> Term:
        return all_of(self, other)

    def __or__(self, other: Term) -> Term:
        return any_of(self, other)

    def __invert__(self) -> Term:
        if self.op == "const":
            return lift(not self.value)
        return self.args[0] if self.op == "not" else make("not", BOOL, self)


Operand = Term | int


@dataclass(frozen=True, eq=False)
class Definition:
    """A function or a constant. `module` tells it from another of the same name."""

    name: str
    parameters: tuple[Term, ...]
    body: Term
    module: str = ""


_made: WeakValueDictionary[object, Term] = WeakValueDictionary()


def make(op: str, type: Type, *args: Term, value: Any = None) -> Term:
    """With nothing folded."""
    if (term := _made.get(key := (op, type, args, value))) is None:
        term = _made[key] = Term(*key)
    return term


@lru_cache(maxsize=1024, typed=True)
def lift(value: Operand | str) -> Term:
    if isinstance(value, Term):
        return value
    of = Type("String", str) if isinstance(value, str) else INT
    of = BOOL if isinstance(value, bool) else of._replace(values=(Constant(value, value),))
    return make("const", of, value=value)


TRUE, FALSE, ZERO = lift(True), lift(False), lift(0)


def variable(name: str, of: Type = INT) -> Term:
    return make("var", of, value=name)


def known(term: Term) -> Any:
    """The value of a term that can have only one. Otherwise None."""
    values = term.type.values
    return values[0].value if len(values) == 1 else term.value if term.op == "const" else None


def operate(op: str, *operands: Operand) -> Term:
    """An operation of MEANING. A known number keeps its spelling, as in `REACH + 1`."""
    args = list(map(lift, operands))
    a, b, values = args[0], args[-1], list(map(known, args))
    # SMT-LIB and Lean divide as Python does by positive constants only.
    if op in DIVISIONS and values[1] is not None and values[1] <= 0:
        if op == "//":
            return -a // -b if values[1] else ZERO
        return -(-a % -b) if values[1] else a
    if None in values:
        of = BOOL if op in (*ORDERS, "=") else INT
        return TRUE if op == "=" and a is b else make(op, of, *args)
    value = lift(MEANING[op](*values))
    return value if value.type is BOOL or a.op == b.op == "const" else make(op, value.type, *args)


def eq(a: Operand, b: Operand) -> Term:
    return operate("=", a, b)


def _junction(op: str, parts: Sequence[Term]) -> Term:
    neutral = lift(op == "and")
    kept = [part for part in dict.fromkeys(parts) if part is not neutral]
    if ~neutral in kept:
        return ~neutral
    return make(op, BOOL, *kept) if kept[1:] else kept[0] if kept else neutral


def all_of(*parts: Term) -> Term:
    return _junction("and", parts)


def any_of(*parts: Term) -> Term:
    return _junction("or", parts)


def _flat(op: str, *parts: Term) -> Term:
    return _junction(op, [it for part in parts for it in (part.args if part.op == op else [part])])


def ite(test: Term, then: Operand, otherwise: Operand) -> Term:
    a, b = lift(then), lift(otherwise)
    if test.op == "const" or a is b:
        return b if test is FALSE else a
    if a is TRUE or a is test:
        return _flat("or", test, b)
    if b is FALSE or b is test:
        return _flat("and", test, a)
    if a is FALSE:
        # As `all` is written: it fails if any of its parts does.
        is_all = test.op == "or" and all(part.op == "not" for part in test.args)
        return _flat("and", *(~part for part in (test.args if is_all else [test])), b)
    return _flat("or", ~test, a) if b is TRUE else make("ite", a.type | b.type, test, a, b)


def subterms(*roots: Term, stop: Callable[[Term], bool] | None = None) -> Iterator[Term]:
    """Every distinct subterm, each after its arguments. It does not look inside a `stop`."""
    seen: set[Term] = set()
    stack = [(root, False) for root in reversed(roots)]
    while stack:
        term, expanded = stack.pop()
        if expanded:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            if term.args and not (stop and stop(term)):
                stack += [(arg, False) for arg in reversed(term.args)]
