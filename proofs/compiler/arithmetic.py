"""The rules for Python's arithmetic. Each raises NoType if an operand is not a number."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from .paths import MOST_STEPS, fail, fail_if, refuse, unsupported
from .terms import ZERO, Term, eq, ite, known, lift, operate
from .value_sets import value_set
from .values import (
    MOST_BITS,
    SEQUENCES,
    NoType,
    by_cases,
    by_value,
    class_of,
    is_sequence,
    kind_of,
    packed,
)

MOST_REPEATS, MOST_KNOWN_BITS = 64, 65_536
_QUICK = (
    *(operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod, operator.rshift),
    *(operator.and_, operator.or_, operator.xor, operator.eq, operator.gt, bool),
)


def is_plain(function: Any, values: Sequence[Any]) -> bool:
    """Whether it is an operation on known numbers that is quick. They need not fit in a term."""
    if not all(type(it) is int and it.bit_length() <= MOST_KNOWN_BITS for it in values):
        return False
    if function in (operator.pow, operator.lshift):
        return bool(0 <= values[1] <= MOST_KNOWN_BITS // (values[0].bit_length() or 1))
    return function in _QUICK


def number(value: Any) -> Term:
    if kind_of(value) is not int:
        raise NoType
    return ite(whole, 1, 0) if (whole := packed(value)).sort == "Bool" else whole


def same_truth(p: Term, q: Term) -> Term:
    return ite(p, q, ~q) if p.op == "const" else ite(q, p, ~p) if q.op == "const" else eq(p, q)


def add(a: Any, b: Any) -> Any:
    if kind_of(a) is kind_of(b) and is_sequence(a) and is_sequence(b):
        _require_room(len(a) + len(b))
        return a + b
    return number(b) if number(a) is ZERO else number(a) + number(b)


def subtract(a: Any, b: Any) -> Term:
    return number(a) if number(b) is ZERO else number(a) - number(b)


def multiply(a: Any, b: Any) -> Any:
    for items, times in (a, b), (b, a):
        if class_of(items) in (*SEQUENCES, str):
            return _repeated(items, times)
    return number(a) * number(b)


def _repeated(items: Any, times: Any) -> Any:
    if (count := known(term := number(times))) is not None:
        _require_room(len(items) * count)
        return items * count
    counts, is_complete = value_set(term)
    if not is_complete or counts[MOST_REPEATS + 1 :]:
        reason = f"{{}} cannot be compiled for more than {MOST_REPEATS} repeats. Use a formula"
        fail_if(term > MOST_REPEATS, unsupported(reason))
        term, counts = operate("max", term, 0), list(range(MOST_REPEATS + 1))
    return by_cases(term, counts, partial(_repeated, items))


def _require_room(length: int) -> None:
    if length > MOST_STEPS // 10:
        refuse(f"{{}} has more than {MOST_STEPS // 10:,} items")


def divide(op: str, a: Any, b: Any) -> Term:
    if op == "%" and type(a) is str:
        refuse("`%` on a string formats it, which cannot be compiled. Compare the numbers")
    x, y = number(a), number(b)
    fail_if(eq(y, 0), ZeroDivisionError)
    return operate(op, x, y)


def _by_exponent(value: Any, compute: Callable[[int], Any], base: Any = 2) -> Any:
    def checked(exponent: int) -> Any:
        if exponent * ((known(number(base)) or 2) ** 2).bit_length() > 4 * MOST_BITS:
            refuse(f"{{}} could have more than {MOST_BITS:,} bits")
        return compute(exponent)

    reason = "a power or a shift by an unknown number has no formula. Use a table"
    return by_value(number(value), checked, reason)


def power(a: Any, b: Any) -> Any:
    def raised(exponent: int) -> Term:
        if exponent < 0:
            refuse("a negative exponent makes a float. Use `//`")
        return reduce(operator.mul, [number(a)] * exponent or [lift(1)])

    if known(number(a)) == -1 and known(number(b)) is None:
        reason = "{} is a float where the exponent is negative. Take its `abs`, or use `% 2`"
        fail_if(number(b) < 0, unsupported(reason))
        return 1 - 2 * (number(b) % 2)
    return _by_exponent(b, raised, a)


def shift(op: str, a: Any, b: Any) -> Any:
    x = number(a)
    return _by_exponent(b, lambda it: fail(ValueError) if it < 0 else operate(op, x, packed(2**it)))


def bits(op: str, a: Any, b: Any) -> Any:
    x, y, p, q = number(a), number(b), packed(a), packed(b)
    if p.sort == q.sort == "Bool":
        return {"&": p & q, "|": p | q, "^": ~same_truth(p, q)}[op]
    if known(y) is None:
        y, x = (x, y) if known(x) is not None else sorted((y, x), key=_how_unknown)

    def masked(mask: int) -> Term:
        common = _masked(x, mask)
        return {"&": common, "|": x + y - common, "^": x + y - 2 * common}[op]

    reason = (
        "&, | and ^ have no formula on the bits of numbers that are both unknown. "
        "Make one of them a constant, or write it with `//` and `%`"
    )
    return by_value(y, masked, reason)


def _how_unknown(it: Term) -> tuple[bool, bool, int]:
    numbers, is_complete = value_set(it)
    return not is_complete, not numbers, len(numbers)


def _masked(x: Term, mask: int) -> Term:
    """`x & mask`, as a sum over the mask's runs of ones."""
    if mask <= 0:
        return x - _masked(x, ~mask) if mask else ZERO
    lowest = mask & -mask
    above = (mask + lowest) & ~mask
    run = subtract(x % above, x % lowest if lowest > 1 else 0)
    return add(_masked(x, mask - above + lowest), run)  # type: ignore[no-any-return]
