"""Terms without quantifiers, evaluated on whole numpy arrays at once.

A number that might not fit in 64 bits raises OverflowError.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import and_, or_
from typing import Any, NamedTuple

import numpy as np

from .terms import MEANING, Term, subterms


class Numbers(NamedTuple):
    """Whole numbers or truth values. None is further from 0 than `bound`."""

    values: Any
    bound: int = 1

    @staticmethod
    def of(values: Any) -> "Numbers":
        bound = max(-int(np.min(values)), int(np.max(values)))
        return Numbers(np.asarray(values, _narrowest(bound)), bound)


_LOGICAL: dict[str, Callable[..., Any]] = {
    **{op: MEANING[op] for op in ("<", "<=", "=")},
    "not": np.logical_not,
    "and": lambda *parts: reduce(and_, parts),
    "or": lambda *parts: reduce(or_, parts),
    "ite": lambda test, a, b: test & a | ~test & b,
}
# Each operation, and a bound on its result. These formulas are faster than numpy's `%` and `where`.
_ARITHMETIC: dict[str, tuple[Callable[..., Any], Callable[..., int]]] = {
    "+": (np.add, lambda a, b: a.bound + b.bound),
    "-": (np.subtract, lambda a, b: a.bound + b.bound),
    "*": (np.multiply, lambda a, b: a.bound * b.bound),
    "//": (np.floor_divide, lambda a, _: a.bound),
    "%": (lambda a, b: a - a // b * b, lambda a, b: max(b.bound, a.bound * (0 in b.values))),
    "ite": (lambda test, a, b: b + test * (a - b), lambda _, a, b: max(a.bound, b.bound)),
}


def holds(conditions: Sequence[Term], variables: Mapping[Term, Numbers]) -> list[Any]:
    """An array of truth values for each, which broadcasts as the variables' arrays do."""
    found = dict(variables)
    with np.errstate(divide="ignore"):
        for term in (it for it in subterms(*conditions) if it.op != "var"):
            found[term] = _computed(term, [found[arg] for arg in term.args])
    return [found[each].values for each in conditions]


def _computed(term: Term, args: list[Numbers]) -> Numbers:
    if term.op == "const":
        return Numbers(np.bool_(term.value)) if term.sort == "Bool" else Numbers.of(term.value)
    if term.sort == "Bool":
        return Numbers(_LOGICAL[term.op](*(it.values for it in args)))
    compute, bound = _ARITHMETIC[term.op]
    # No step on the way is further from 0 than the result, or than all the arguments together.
    kind = _narrowest(max(largest := bound(*args), sum(it.bound for it in args)))
    return Numbers(np.asarray(compute(*(np.asarray(it.values, kind) for it in args))), largest)


def _narrowest(bound: int) -> Any:
    for kind in np.int16, np.int32, np.int64:
        if bound <= np.iinfo(kind).max:
            return kind
    raise OverflowError
