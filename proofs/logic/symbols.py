"""The compiler, run on stand-ins for what is to stay unknown."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, field
from operator import is_
from typing import Any, NamedTuple, TypeVar

from ..compiler.paths import refuse
from ..compiler.syntax import Compiled, Compiler
from ..compiler.values import kind_of, packed
from .terms import FALSE, Term
from .unfolding import raising, unfolded

T = TypeVar("T")


def term_of(value: Any) -> Term:
    """The first-order term for a number or a truth value of the compiler's."""
    return unfolded(packed(value))  # type: ignore[no-any-return]


def parts(value: Any) -> list[Term]:
    """Those of a number, or of a tuple of numbers."""
    numbers = value if isinstance(value, tuple) else (value,)
    if not all(kind_of(it) is int for it in numbers):
        refuse("{} is neither a number nor a tuple of numbers")
    return list(map(term_of, numbers))


def with_fields(like: T, **fields: object) -> T:
    """A copy that skips validation, which needs numbers."""
    made = copy(like)
    vars(made).update(fields)
    return made


class StandIn:
    """An object whose methods are run, and not compiled. Its `rules` are for built-in functions."""

    _rules: Mapping[Any, Callable[..., Any]] = {}

    def __init__(self, rules: Mapping[Any, Callable[..., Any]] | None = None) -> None:
        self._rules = rules or {}


@dataclass(frozen=True, eq=False)
class Primitive:
    """A function that is run, and not compiled."""

    run: Callable[..., Any]


class Condition(NamedTuple):
    """`holds` means nothing where the code raises."""

    holds: Term
    raises: Term


@dataclass(eq=False)
class Interpreter(Compiler):
    """It calls the `stand_ins` in place of the functions that they stand for."""

    inline: bool = True
    stand_ins: Mapping[Any, Callable[..., Any]] = field(default_factory=dict)

    def call(self, callee: Any, /, *values: Any, **named: Any) -> Any:
        if isinstance(callee, Primitive):
            return callee.run(*values, **named)
        for original, stand_in in self.stand_ins.items():
            if callee is original:
                return stand_in(*values, **named)
        return super().call(callee, *values, **named)

    def attribute(self, value: Any, name: str) -> Any:
        if not isinstance(value, StandIn):
            return super().attribute(value, name)
        if name.startswith("_") or not hasattr(value, name):
            refuse("{} is not known of this value")
        found = getattr(value, name)
        return Primitive(found) if callable(found) else found

    def apply(self, function: Any, /, *values: Any, **named: Any) -> Any:
        if values and isinstance(values[0], StandIn) and function in values[0]._rules:
            return values[0]._rules[function](*values[1:], **named)
        if any(isinstance(value, StandIn) for value in values) and function not in (bool, is_):
            refuse("{} is not known of this value")
        return super().apply(function, *values, **named)

    def running(self, run: Callable[[], Any]) -> Compiled:
        return self.compiled(Primitive(run))

    def condition(self, run: Callable[[], Any]) -> Condition:
        """The truth of what `run` gives."""
        value, failures = self.running(lambda: self.apply(bool, run()))
        return Condition(FALSE if value is None else term_of(value), raising(failures))
