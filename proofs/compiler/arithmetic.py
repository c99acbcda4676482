"""The rules for Python's arithmetic. Each raises NoType if an operand is not a number."""

from collections import Counter
from functools import partial, reduce
from math import inf
from operator import mul
from typing import Any

from .paths import MOST_STEPS, fail, fail_if, refuse, unsupported
from .terms import ZERO, Term, eq, ite, known, lift, operate
from .values import MOST_BITS, SEQUENCES, NoType, by_cases, class_of, is_sequence, kind_of, packed

MOST_REPEATS = 64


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
    if (most := _upper_bound(term)) > MOST_REPEATS:
        reason = f"{{}} cannot be compiled for more than {MOST_REPEATS} repeats. Use a formula"
        fail_if(term > (most := MOST_REPEATS), unsupported(reason))
    counts = range(max(int(most), 0) + 1)
    return by_cases(operate("max", term, 0), counts, partial(_repeated, items))


def _upper_bound(it: Term) -> float:
    """One that its spelling shows."""
    if known(it) is not None:
        return int(known(it))
    if it.op == "%" and known(it.args[1]):
        return int(known(it.args[1])) - 1
    rule: Any = {"ite": max, "max": max, "min": min, "+": sum, "let": sum}.get(it.op)
    return rule(_upper_bound(arg) for arg in it.args if arg.sort == "Int") if rule else inf


def _require_room(length: int) -> None:
    if length > MOST_STEPS // 10:
        refuse(f"{{}} has more than {MOST_STEPS // 10:,} items")


def divide(op: str, a: Any, b: Any) -> Term:
    if op == "%" and type(a) is str:
        refuse("`%` on a string formats it, which cannot be compiled. Compare the numbers")
    x, y = number(a), number(b)
    fail_if(eq(y, 0), ZeroDivisionError)
    return operate(op, x, y)


def _exponent(value: Any, base: Any = 2) -> int:
    exponent: int | None = known(number(value))
    if exponent is None:
        refuse("a power or a shift by an unknown number has no formula. Use a table")
    if exponent * ((known(number(base)) or 2) ** 2).bit_length() > 4 * MOST_BITS:
        refuse(f"{{}} could have more than {MOST_BITS:,} bits")
    return exponent


def power(a: Any, b: Any) -> Any:
    if known(number(a)) == -1 and known(number(b)) is None:
        reason = "{} is a float where the exponent is negative. Take its `abs`, or use `% 2`"
        fail_if(number(b) < 0, unsupported(reason))
        return 1 - 2 * (number(b) % 2)
    if (exponent := _exponent(b, a)) < 0:
        refuse("a negative exponent makes a float. Use `//`")
    return reduce(mul, [number(a)] * exponent or [lift(1)])


def shift(op: str, a: Any, b: Any) -> Term:
    x, places = number(a), _exponent(b)
    return fail(ValueError) if places < 0 else operate(op, x, packed(2**places))


def bits(op: str, a: Any, b: Any) -> Term:
    x, y, p, q = number(a), number(b), packed(a), packed(b)
    if p.sort == q.sort == "Bool":
        return {"&": p & q, "|": p | q, "^": ~same_truth(p, q)}[op]
    x, y = (x, y) if known(y) is not None else (y, x)
    if known(y) is None:
        refuse(
            "&, | and ^ have no formula on the bits of numbers that are both unknown. "
            "Make one of them a constant, or write it with `//` and `%`"
        )
    common = _masked(x, known(y))
    return {"&": common, "|": x + y - common, "^": x + y - 2 * common}[op]


def _masked(x: Term, mask: int) -> Term:
    """`x & mask`, as a sum over the mask's runs of ones."""
    if mask <= 0:
        return x - _masked(x, ~mask) if mask else ZERO
    lowest = mask & -mask
    above = (mask + lowest) & ~mask
    run = subtract(x % above, x % lowest if lowest > 1 else 0)
    return add(_masked(x, mask - above + lowest), run)  # type: ignore[no-any-return]


def known_sum(it: Term) -> int | None:
    """Its value, if all that is unknown in it cancels."""
    coefficients = _linear(it)
    constant = coefficients.pop(None, 0)
    return None if any(coefficients.values()) else constant


def _linear(it: Term) -> Counter[Term | None]:
    if known(it) is not None:
        return Counter({None: known(it)})
    if it.op not in ("+", "-", "let"):
        return Counter({it: 1})
    total, *others = map(_linear, it.args)
    for other in others:
        (total.update if it.op == "+" else total.subtract)(other)
    return total
