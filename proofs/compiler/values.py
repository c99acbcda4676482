"""What a Python expression may stand for while it is compiled, and how branches are merged.

A value is a Python object that is known, a Term, a tuple, list or dict of values, or an instance
of a class below.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum
from functools import reduce
from operator import or_
from types import MethodType
from typing import Any

from ...model import Move, move_type
from .paths import PROGRESS, Raised, assuming, fail, fail_if, refuse, unsupported
from .sources import Unsupported
from .terms import BOOL, FALSE, TRUE, Constant, Term, Type, any_of, eq, ite, known, lift, make
from .value_sets import likely_values, value_set

MOST_BITS = 1024
LONGEST_PRODUCT = 4
LONGEST_TABLE = 4096
SEQUENCES = tuple, list
VIEWS: tuple[type, ...] = type({}.keys()), type({}.values()), type({}.items())

# Values, each with the condition under which it is the one meant. Just one of those holds.
Alternatives = Sequence[tuple[Term, Any]]
# The items that a loop gets, each with the condition under which it gets that one.
Turns = Iterator[tuple[Term, Any]]


@dataclass(frozen=True, eq=False)
class Cases:
    """One of several values that have no type in common."""

    alternatives: Alternatives


@dataclass(frozen=True, eq=False)
class Members:
    """A set that the code builds. The order in which Python would list it is not known."""

    items: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Span:
    """A range with an unknown end or step."""

    start: Any
    stop: Any
    step: Any


@dataclass(eq=False)
class Stream:
    """An iterator."""

    turns: Turns
    used: bool = False
    binders: int = field(default_factory=lambda: PROGRESS.get().binders)


# What may hold an unknown.
COMPOUND = *SEQUENCES, *VIEWS, dict, Term, Cases, Members, Span, Stream, MethodType, slice
COMPARABLE = int, str, tuple, list, set, dict, range, type(None)
_KINDS = {Members: set, frozenset: set, Span: range, bool: int, **dict.fromkeys(VIEWS, Stream)}


class NoType(Exception):
    """No one term can stand for the value."""


def among(alternatives: Alternatives, compute: Callable[[Any], Any]) -> Any:
    """`compute`, on whichever is meant."""
    results = []
    for condition, value in alternatives:
        if condition is not FALSE:
            with assuming(condition):
                results.append((condition, compute(value)))
    if not results:
        raise Raised
    *others, (_, result) = results
    for condition, value in reversed(others):
        result = choose(condition, value, result)
    return result


def on_each(compute: Callable[..., Any], *values: Any) -> Any:
    """`compute(*values)`, where any of them may be Cases."""
    at = next((at for at, value in enumerate(values) if isinstance(value, Cases)), None)
    if at is None:
        return compute(*values)
    before, after = values[:at], values[at + 1 :]
    return among(values[at].alternatives, lambda it: on_each(compute, *before, it, *after))


def branch(test: Term, then: Callable[[], Any], otherwise: Callable[[], Any]) -> Any:
    return among([(test, then), (~test, otherwise)], lambda compute: compute())


def by_cases(number: Term, numbers: Iterable[int], compute: Callable[[int], Any]) -> Any:
    """`compute`, on an unknown that is one of these numbers."""
    return among([(eq(number, each), each) for each in numbers], compute)


def by_value(number: Term, compute: Callable[[int], Any], reason: str) -> Any:
    """`compute`, on a number that is one of a few. The reason is for one that is not."""

    def case(value: int) -> Any:
        try:
            return compute(value)
        except Unsupported as error:
            # No game may get to this value.
            fail(error)

    numbers, is_complete = likely_values(number, reason)
    if is_complete and not numbers[1:]:
        return compute(numbers[0])
    if not is_complete:
        fail_if(~any_of(*(eq(number, each) for each in numbers)), unsupported(reason))
    return by_cases(number, numbers, case)


def is_move(kind: Any) -> bool:
    is_ours = kind.__module__ == Move.__module__ and issubclass(kind, tuple)
    return is_ours and kind is move_type(kind._fields)


def class_of(value: Any) -> type:
    """A move counts as a tuple."""
    return tuple if is_move(type(value)) else type(value)


def kind_of(value: Any) -> type:
    """Its class, where classes whose members can be equal count as one."""
    kind = value.type.kind if isinstance(value, Term) else type(value)
    return tuple if is_move(kind) else _KINDS.get(kind, kind)


def is_sequence(value: Any) -> bool:
    return class_of(value) in SEQUENCES


def alternatives(value: Any) -> Alternatives:
    return value.alternatives if isinstance(value, Cases) else [(TRUE, value)]


def choose(test: Term, then: Any, otherwise: Any) -> Any:
    """`then if test else otherwise`."""
    if then is otherwise or test.op == "const":
        return otherwise if test is FALSE else then
    left, right = ({_shape(it[1]): it for it in alternatives(side)} for side in (then, otherwise))
    merged = []
    for shape in left | right:
        (p, a), (q, b) = left.get(shape, (FALSE, None)), right.get(shape, (FALSE, None))
        value = a if q is FALSE or a is b else b if p is FALSE else _merged(test, a, b)
        merged.append((ite(test, p, q), value))
    return Cases(merged) if merged[1:] else merged[0][1]


def _shape(value: Any) -> object:
    if isinstance(value, Term) or type(value) in (int, bool, str):
        return packed(value).type.shape
    return (type(value), len(value)) if is_sequence(value) else id(value)


def _merged(test: Term, a: Any, b: Any) -> Any:
    with suppress(NoType):
        both = packed(a), packed(b)
        is_table = is_sequence(a) and both[0].sort == "List"
        if both[0].type.shape == both[1].type.shape and not is_table:
            return unpacked(ite(test, *both))
    return rebuilt(type(a), [choose(test, x, y) for x, y in zip(a, b, strict=True)])


def rebuilt(kind: type, items: Sequence[Any]) -> Any:
    return kind(*items) if is_move(kind) else kind(items)


def is_constant(value: Any) -> bool:
    kind = class_of(value)
    if kind in (*SEQUENCES, set, frozenset, dict):
        return all(map(is_constant, value.items() if kind is dict else value))
    return value is None or kind in (int, bool, str, range) or isinstance(value, Enum)


def plain(value: Any) -> Any:
    """The value, with what is known in place of its spelling."""
    if isinstance(value, Term) and not value.type.fields and known(value) is not None:
        return known(value)
    if type(value) is dict:
        return {key: plain(each) for key, each in value.items()}
    return rebuilt(type(value), list(map(plain, value))) if is_sequence(value) else value


def packed(value: Any) -> Term:
    """One term for the value. Raises NoType."""
    if isinstance(value, Term):
        return value
    if type(value) is int and value.bit_length() > MOST_BITS:
        refuse(f"{{}} has a number of more than {MOST_BITS:,} bits")
    if type(value) in (int, bool, str):
        return lift(value)
    if isinstance(value, Cases):
        return _option(value.alternatives)
    is_short = is_sequence(value) and 2 <= len(value) <= LONGEST_PRODUCT
    if not is_short and not is_move(type(value)):
        return table(value)
    parts = list(map(packed, value))
    if is_move(type(value)) and any(part.sort != "Int" for part in parts):
        raise NoType
    whole = parts[0].args[0] if parts[0].op == "part" else None
    if whole is not None and whole.type.kind is type(value) and parts == parts_of(whole):
        return whole
    types, fields = tuple(part.type for part in parts), getattr(value, "_fields", ())
    return make("product", Type("Product", type(value), types, fields), *parts)


def _option(both: Alternatives) -> Term:
    if len(both) != 2 or all(value is not None for _, value in both):
        raise NoType
    (present,) = (packed(value) for _, value in both if value is not None)
    option = Type("Option", type(None), (present.type,))
    some, none = make("some", option, present), make("none", option)
    return ite(both[0][0], *((none, some) if both[0][1] is None else (some, none)))


def table(value: Any) -> Term:
    """A constant tuple, list, set or dict, as a list of items of one type. Raises NoType."""
    kind = type(value)
    is_short = kind in (*SEQUENCES, set, frozenset, dict) and len(value) <= LONGEST_TABLE
    if not is_short or not is_constant(value):
        raise NoType
    items: Any = sorted(value, key=repr) if kind in (set, frozenset) else value
    for pack in (packed,) if kind is dict else (packed, table):
        with suppress(NoType):
            entries = list(map(pack, items.items() if kind is dict else items))
            if len({entry.type.shape for entry in entries}) == 1:
                item = reduce(or_, (entry.type for entry in entries))
                # A table that can be changed may since have been, and stands for itself alone.
                spelt = repr(value)
                values = (Constant(value, (spelt, id(value) * ("[" in spelt or "{" in spelt))),)
                return make("list", Type("List", kind, (item,), values=values), *entries)
    raise NoType


def parts_of(product: Term) -> list[Term]:
    return [make("part", part, product, value=at) for at, part in enumerate(product.type.parts)]


def unpacked(term: Term) -> Any:
    """The value that a term stands for."""
    if term.sort == "Product" and issubclass(term.type.kind, SEQUENCES):
        parts = term.args if term.op == "product" else parts_of(term)
        return rebuilt(term.type.kind, list(map(unpacked, parts)))
    if term.sort == "Option":
        present, value = make("isSome", BOOL, term), make("get", term.type.parts[0], term)
        return Cases([(present, unpacked(value)), (~present, None)])
    return term.value if term.op == "const" else term


def possibilities(value: Any) -> Cases | None:
    """The constants that an unknown can be, if they are few."""
    if isinstance(value, Span):
        ends = [possibilities(it) or it for it in (value.start, value.stop, value.step)]
        if any(isinstance(it, Term) for it in ends):
            return None
        return Cases(alternatives(on_each(_range, *ends)))
    if not isinstance(value, Term) or value.sort in ("Product", "Option"):
        return None
    if value.sort == "Bool":
        return Cases([(value, True), (~value, False)])
    if value.sort == "Int":
        numbers, is_complete = value_set(value)
        return Cases([(eq(value, it), it) for it in numbers]) if is_complete else None
    values = list({repr(each.value): each.value for each in value.type.values}.values())
    tests = {make("=", BOOL, value, _as(value.type, it)): it for it in values if values[1:]}
    if 0 < len(tests) < len(values):
        refuse("{} is one of two equal sets, which Python lists in different orders. Use tuples")
    return Cases(list(tests.items()) or [(TRUE, values[0])])


def _range(start: int, stop: int, step: int) -> range:
    return range(start, stop, step) if step else fail(ValueError)


def _as(wanted: Type, value: Any) -> Term:
    if wanted.sort in ("Int", "Bool", "String"):
        return lift(value)
    items = value.items() if wanted.kind is dict else value
    items = sorted(items, key=repr) if wanted.kind in (set, frozenset) else list(items)
    types = wanted.parts * len(items) if wanted.sort == "List" else wanted.parts
    return make(wanted.sort.lower(), wanted, *map(_as, types, items))
