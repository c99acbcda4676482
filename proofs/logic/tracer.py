"""Turn a Python function into terms by running it on symbols, once along each path.

This is sound only for code that `allowlist` accepts.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from .terms import FALSE, TRUE, Operand, Term, binary, eq, ite, lift

MOST_PATHS = 20_000
LONGEST_PATH = 300
LARGEST_INDEX = 64
MOST_BITS = 1024


class TooComplex(Exception):
    """The function has more branches than the tracer follows."""


@dataclass(frozen=True)
class Traced:
    """What a function returns wherever `raises` is false. No values: it always raises."""

    values: tuple[Term, ...]
    raises: Term


@dataclass
class _Path:
    forced: Sequence[bool]
    taken: dict[Term, bool] = field(default_factory=dict)

    def decide(self, condition: Term) -> bool:
        if condition.op == "const":
            return bool(condition.value)
        if condition.op == "not":
            return not self.decide(~condition)
        if condition not in self.taken:
            depth = len(self.taken)
            if depth == LONGEST_PATH:
                raise TooComplex(f"more than {LONGEST_PATH} branches in a row")
            self.taken[condition] = self.forced[depth] if depth < len(self.forced) else True
        return self.taken[condition]


_path: ContextVar[_Path] = ContextVar("path")


def trace(run: Callable[[], Sequence[Operand]]) -> Traced:
    paths = 0

    def explore(forced: list[bool]) -> Traced:
        nonlocal paths
        paths += 1
        if paths > MOST_PATHS:
            raise TooComplex(f"more than {MOST_PATHS:,} paths")
        path = _Path(forced)
        token = _path.set(path)
        try:
            result = Traced(tuple(map(lift, run())), FALSE)
        except TooComplex:
            raise
        except Exception:
            result = Traced((), TRUE)
        finally:
            _path.reset(token)
        conditions, choices = list(path.taken), list(path.taken.values())
        for depth in reversed(range(len(forced), len(choices))):
            result = _merge(conditions[depth], result, explore([*choices[:depth], False]))
        return result

    return explore([])


def as_one_branch(condition: Callable[[], object]) -> bool:
    """`bool(condition())`. Under a trace, its inner paths do not multiply the caller's."""
    if _path.get(None) is None:
        return bool(condition())
    traced = trace(lambda: [truth(condition())])
    if Symbol(traced.raises):
        raise ValueError("the condition raises")
    return bool(Symbol(traced.values[0]))


def _merge(condition: Term, then: Traced, otherwise: Traced) -> Traced:
    pairs = zip(then.values or otherwise.values, otherwise.values or then.values, strict=True)
    values = tuple(ite(condition, a, b) for a, b in pairs)
    return Traced(values, ite(condition, then.raises, otherwise.raises))


def term_of(value: object) -> Term:
    """The term for a symbol, an int or a bool."""
    if isinstance(value, Symbol):
        return value.term
    if isinstance(value, int):
        if value.bit_length() > MOST_BITS:
            raise TooComplex(f"a number of more than {MOST_BITS:,} bits")
        return lift(value)
    raise TypeError(f"expected a number, not {type(value).__name__}")


def truth(value: object) -> Term:
    term = term_of(value)
    return term if term.sort == "Bool" else ~eq(term, 0)


def _number(value: object) -> Term:
    term = term_of(value)
    return ite(term, 1, 0) if term.sort == "Bool" else term


def _operator(build: Callable[[Term, Term], Term], *, swap: bool = False) -> Any:
    def method(self: Symbol, other: object) -> Any:
        if not isinstance(other, Symbol | int):
            return NotImplemented
        a, b = _number(self), _number(other)
        return Symbol(build(b, a) if swap else build(a, b))

    return method


def _both_ways(build: Callable[[Term, Term], Term]) -> tuple[Any, Any]:
    return _operator(build), _operator(build, swap=True)


def _divisor(term: Term) -> Term:
    if Symbol(eq(term, 0)):
        raise ZeroDivisionError
    return term


def _logical(build: Callable[[Term, Term], Term]) -> Any:
    def method(self: Symbol, other: object) -> Symbol:
        a, b = self.term, term_of(other)
        if "Int" in (a.sort, b.sort):
            raise TooComplex("&, | and ^ work on conditions only, not on the bits of numbers")
        return Symbol(build(a, b))

    return method


class Symbol:
    """Stands in for an int or a bool. Asking for its truth splits the path."""

    def __init__(self, term: Term) -> None:
        self.term = term

    def __bool__(self) -> bool:
        return _path.get().decide(truth(self))

    def __index__(self) -> int:
        """Split on the value, so that it can index a tuple. Larger values count as a raise."""
        for value in range(-LARGEST_INDEX, LARGEST_INDEX + 1):
            if self == value:
                return value
        raise IndexError

    __add__, __radd__ = _both_ways(lambda a, b: a + b)
    __sub__, __rsub__ = _both_ways(lambda a, b: a - b)
    __mul__, __rmul__ = _both_ways(lambda a, b: a * b)
    __floordiv__, __rfloordiv__ = _both_ways(lambda a, b: a // _divisor(b))
    __mod__, __rmod__ = _both_ways(lambda a, b: a % _divisor(b))
    __lt__, __gt__ = _both_ways(lambda a, b: a < b)
    __le__, __ge__ = _both_ways(lambda a, b: a <= b)
    __eq__ = _operator(eq)
    __ne__ = _operator(lambda a, b: ~eq(a, b))
    __hash__ = None  # type: ignore[assignment]
    __and__ = __rand__ = _logical(lambda a, b: a & b)
    __or__ = __ror__ = _logical(lambda a, b: a | b)
    __xor__ = __rxor__ = _logical(lambda a, b: ~eq(a, b))

    def __divmod__(self, other: object) -> tuple[Any, Any]:
        return self // other, self % other

    def __rdivmod__(self, other: object) -> tuple[Any, Any]:
        return other // self, other % self

    def __pow__(self, exponent: int) -> Symbol:
        power = lift(1)
        for _ in range(exponent):
            power = binary("*", power, _number(self))
        return Symbol(power)

    def __neg__(self) -> Symbol:
        return Symbol(-_number(self))

    def __pos__(self) -> Symbol:
        return Symbol(_number(self))

    def __abs__(self) -> Symbol:
        return Symbol(abs(_number(self)))
