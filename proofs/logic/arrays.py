"""Compiled expressions, evaluated on whole numpy arrays at once.

A number that might not fit in 64 bits raises OverflowError. Strings, and lists whose length varies,
raise NotImplementedError. A product or a list is a tuple, and an option is a pair of whether it is
present and its value, which is the default if it is not.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add, mul
from typing import Any

import numpy as np

from ..compiler.expressions import BOOL, MEANING, Evaluator, Expression, Type, make


@dataclass(frozen=True, eq=False)
class Numbers:
    """Whole numbers or truth values. None is further from 0 than `bound`."""

    values: Any
    bound: int = 1

    @staticmethod
    def of(values: Any) -> Numbers:
        bound = max(-int(np.min(values)), int(np.max(values)))
        return Numbers(np.asarray(values, _narrowest(bound)), bound)


def holds(conditions: Sequence[Expression], variables: Mapping[Expression, Any]) -> list[Any]:
    """An array of truth values for each, which broadcasts as the variables' arrays do."""
    together = make("product", Type("Product", tuple, (BOOL,) * len(conditions)), *conditions)
    return [each.values for each in Evaluator(_MEANING)(together, variables)]


def _narrowest(bound: int) -> Any:
    for kind in np.int16, np.int32, np.int64:
        if bound < 1 << 8 * kind().itemsize - 1:
            return kind
    raise OverflowError


def _arithmetic(function: Callable[..., Any], bound: Callable[..., int]) -> Callable[..., Numbers]:
    def apply(_: object, *operands: Numbers) -> Numbers:
        bounds = [each.bound for each in operands]
        kind = _narrowest(max(bound(*bounds), *bounds))
        return Numbers(function(*(np.asarray(it.values, kind) for it in operands)), bound(*bounds))

    return apply


def _test(function: Callable[..., Any]) -> Callable[..., Numbers]:
    return lambda _, *operands: Numbers(function(*(each.values for each in operands)))


def _quotient(a: Any, b: Any) -> Any:
    with np.errstate(divide="ignore"):
        return a // b


def _remainder(_: object, a: Numbers, b: Numbers) -> Numbers:
    """numpy divides by one number far faster than it takes a remainder."""
    found = _arithmetic(lambda a, b: a - _quotient(a, b) * b, add)(_, a, b)
    return Numbers(found.values, b.bound if np.all(b.values) else found.bound)


def _pairs(a: tuple[Any, ...], b: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    if len(a) != len(b):
        raise NotImplementedError
    return zip(a, b, strict=True)


def _joined(function: Any, conditions: Iterable[Numbers]) -> Numbers:
    # The identity is used only if need be, since numpy is slow to join an array with one value.
    values = (each.values for each in conditions)
    return Numbers(reduce(function, values, next(values, np.bool_(function.identity))))


_all, _any = partial(_joined, np.logical_and), partial(_joined, np.logical_or)


def _equal(a: Any, b: Any) -> Numbers:
    if isinstance(a, tuple):
        return _all(_equal(*pair) for pair in _pairs(a, b))
    return Numbers(np.equal(a.values, b.values))


def _chosen(condition: Numbers, a: Any, b: Any) -> Any:
    if isinstance(a, tuple):
        return tuple(_chosen(condition, *pair) for pair in _pairs(a, b))
    return Numbers(np.where(condition.values, a.values, b.values), max(a.bound, b.bound))


def _looked_up(pairs: Iterable[tuple[Any, Any]], key: Any, otherwise: Any) -> Any:
    return reduce(lambda found, it: _chosen(_equal(it[0], key), it[1], found), pairs, otherwise)


def _literal(value: object) -> Numbers:
    if not isinstance(value, int):
        raise NotImplementedError
    kind = np.bool_ if isinstance(value, bool) else _narrowest(abs(value))
    return Numbers(kind(value), abs(value))


def _default(of: Type) -> Any:
    if of.form in ("Product", "List"):
        return tuple(map(_default, of.parts)) if of.form == "Product" else ()
    if of.form == "Option":
        return _literal(False), _default(of.parts[0])
    return _literal({"Int": 0, "Bool": False}.get(of.form))


def _unknown(*_: object) -> None:
    raise NotImplementedError


_MEANING: dict[str, Callable[..., Any]] = dict.fromkeys(MEANING, _unknown) | {
    "+": _arithmetic(np.add, add),
    "-": _arithmetic(np.subtract, add),
    "*": _arithmetic(np.multiply, mul),
    "//": _arithmetic(_quotient, lambda a, _: a),
    "%": _remainder,
    "negative": _arithmetic(np.negative, int),
    "abs": _arithmetic(np.abs, int),
    "min": _arithmetic(np.minimum, max),
    "max": _arithmetic(np.maximum, max),
    "<": _test(np.less),
    "<=": _test(np.less_equal),
    ">": _test(np.greater),
    ">=": _test(np.greater_equal),
    "==": lambda _, a, b: _equal(a, b),
    "not": _test(np.logical_not),
    "and": lambda _, *parts: _all(parts),
    "or": lambda _, *parts: _any(parts),
    "if": lambda _, condition, a, b: _chosen(condition, a, b),
    "product": MEANING["product"],
    "list": MEANING["list"],
    "index": lambda _, items, at: _looked_up(
        zip(map(_literal, range(len(items))), items, strict=True),
        _remainder(_, at, _literal(len(items))),
        items[0],
    ),
    "contains": lambda _, items, item: _any(_equal(each, item) for each in items),
    "lookup": lambda result, pairs, key: _looked_up(
        ((each, (_literal(True), value)) for each, value in pairs), key, _default(result)
    ),
    "none": _default,
    "some": lambda _, a: (_literal(True), a),
    "isSome": lambda _, a: a[0],
    "get": lambda _, a: a[1],
    "literal": lambda _, value: _literal(value),
    "exists": lambda _, items, test: _any(map(test, items)),
    "forall": lambda _, items, test: _all(map(test, items)),
}
