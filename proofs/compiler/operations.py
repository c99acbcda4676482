"""A rule for each operator, built-in function and method that the compiler knows.

A rule gives the value and notes each way to raise, or else raises NoType. Then Python itself
computes it if nothing is unknown, and otherwise it is refused.
"""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from ...model import Move
from . import arithmetic, library
from .arithmetic import number, same_truth
from .paths import (
    MOST_STEPS,
    PROGRESS,
    assuming,
    count_step,
    fail,
    fail_if,
    inline,
    refuse,
    unsupported,
)
from .terms import BOOL, FALSE, TRUE, Term, Type, all_of, any_of, eq, known, lift, make, operate
from .value_sets import likely_values
from .values import (
    COMPARABLE,
    LONGEST_TABLE,
    SEQUENCES,
    VIEWS,
    Cases,
    Members,
    NoType,
    Span,
    Stream,
    Turns,
    alternatives,
    among,
    by_cases,
    by_value,
    choose,
    class_of,
    is_constant,
    is_sequence,
    kind_of,
    on_each,
    packed,
    plain,
    possibilities,
    rebuilt,
    table,
    unpacked,
)

# A loop over a longer table has the entries written out, and not the table's name.
MOST_NAMED = 16
_SIZED = *SEQUENCES, *VIEWS, dict


def apply(function: Any, /, *values: Any, **named: Any) -> Any:
    """`function(*values, **named)`, for a function in RULES."""
    if any(isinstance(value, Cases) for value in values):
        return on_each(partial(apply, function, **named), *values)
    count_step()
    if arithmetic.is_plain(function, values):
        return _by_python(function, values, named)
    try:
        with suppress(NoType):
            result = RULES[function](*values, **named)
            return unpacked(result) if isinstance(result, Term) else result
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        refuse("{} cannot be compiled with these arguments")
    for at, value in enumerate(values):
        if cases := possibilities(value):
            return apply(function, *values[:at], cases, *values[at + 1 :], **named)
    for name, value in named.items():
        if cases := possibilities(value):
            options = [(when, named | {name: it}) for when, it in cases.alternatives]
            return among(options, lambda it: apply(function, *values, **it))
    return _by_python(function, plain(values), plain(named))


def _by_python(function: Any, values: Any, named: Any) -> Any:
    """On examples of the unknowns, it shows only whether their types are an error in Python."""

    def example(value: Any) -> Any:
        if isinstance(value, Term) and value.sort in ("Int", "Bool"):
            return 1
        if isinstance(value, Term) and value.sort in ("String", "List"):
            return value.type.values[0].value
        return rebuilt(type(value), [*map(example, value)]) if is_sequence(value) else value

    if is_constant((example(values), named)):
        exact = is_constant(values)
        try:
            result = function(*example(values), **named)
        except Exception as error:
            if exact or type(error) is TypeError:
                fail(type(error))
        else:
            if exact and is_constant(result):
                return result
    names = (kind_of(value).__name__.replace("Stream", "iterator") for value in values)
    kinds = " and ".join(dict.fromkeys(names))
    refuse(f"{{}} cannot be compiled for this {kinds}. Write it with whole numbers and tuples")


def _no_rule(*_: Any, **__: Any) -> Any:
    raise NoType


def condition(function: Any, *values: Any) -> Term:
    return packed(apply(function, *values))


# Comparisons


def _truth(value: Any = False, /) -> Any:
    if kind_of(value) is int:
        return whole if (whole := packed(value)).sort == "Bool" else ~eq(whole, 0)
    if isinstance(value, Span):
        return _contains(value, value.start)
    if class_of(value) in _SIZED or is_constant(value):
        return bool(value)
    if isinstance(value, Term) and value.type.fields:
        return True
    if isinstance(value, Members | Stream) or {"__bool__", "__len__"} & set(dir(type(value))):
        raise NoType
    return True


def _equal(a: Any, b: Any) -> Term:
    if a is b and isinstance(a, Term):
        return TRUE
    if (kind := kind_of(a)) not in COMPARABLE or kind_of(b) not in COMPARABLE:
        raise NoType
    if kind is not kind_of(b) or (is_sequence(a) and is_sequence(b) and len(a) != len(b)):
        return FALSE
    if kind in (int, str):
        x, y = packed(a), packed(b)
        if x.sort != y.sort:
            return eq(number(a), number(b))
        return same_truth(x, y) if x.sort == "Bool" else eq(x, y)
    if is_sequence(a) and is_sequence(b):
        parts = [condition(operator.eq, x, y) for x, y in zip(a, b, strict=True)]
        with suppress(NoType):
            if all(part.op != "const" for part in parts):
                return make("=", BOOL, packed(a), _comparable(packed(b), packed(a).type))
        return all_of(*parts)
    if type(a) is type(b) is dict:
        return (
            all_of(*(condition(operator.eq, a[it], b[it]) for it in a))
            if a.keys() == b.keys()
            else FALSE
        )
    if Members in (type(a), type(b)) and Term not in (type(a), type(b)):
        pairs = ((x, item) for x, y in ((a, b), (b, a)) for item in _members(y))
        return all_of(*(condition(operator.contains, *pair) for pair in pairs))
    if Span in (type(a), type(b)) and not (possibilities(a) or possibilities(b)):
        refuse("ranges of unknown numbers cannot be compared. Compare their ends")
    raise NoType


def _comparable(term: Term, other: Type) -> Term:
    """The term, if Lean's `==` with one of the other type means what Python's does."""

    def is_simple(of: Type) -> bool:
        return of.sort not in ("Option", "List") and all(map(is_simple, of.parts))

    return term if is_simple(other) and term.type.shape == other.shape else _no_rule()


def _ordering(op: str, function: Any, a: Any, b: Any) -> Any:
    if kind_of(a) is kind_of(b) and is_sequence(a) and is_sequence(b):
        return inline(library.in_order, function, a, b)
    return operate(op, number(a), number(b))


def _is(a: Any, b: Any) -> bool:
    if a is not None and b is not None:
        refuse("`is` compares objects, and not values. Use `==`")
    return a is b


def _isinstance(value: Any, wanted: Any) -> bool:
    if kind_of(value) not in COMPARABLE or wanted not in (int, str, tuple, list):
        refuse("{} cannot be compiled. It can test for int, str, tuple or list")
    return kind_of(value) is wanted


# Tables


def require_hashable(value: Any) -> None:
    for _, each in alternatives(value):
        is_a_table = isinstance(each, Term) and each.sort == "List"
        if is_a_table or kind_of(each) not in (int, str, tuple, range, type(None)):
            refuse("{} needs a key that is a number, a string, None or a tuple of those")
        for part in each if is_sequence(each) else ():
            require_hashable(part)


def _members(items: Any) -> Any:
    if isinstance(items, Members):
        return items.items
    return sorted(items, key=repr) if kind_of(items) is set else items


def _listing(items: Any) -> Term:
    return items if isinstance(items, Term) else table(items)


def _contains(items: Any, item: Any) -> Any:
    kind = kind_of(items)
    if kind is range and kind_of(item) in COMPARABLE:
        ends = items.start, items.stop, items.step
        return kind_of(item) is int and inline(library.in_range, item, *ends)
    if kind in (set, dict, Stream):
        require_hashable(item)
    if kind is Stream:
        tests = ((there, apply(operator.eq, each, item)) for there, each in turns(items))
        return inline(library.any_true, Stream(tests))
    if kind not in (tuple, list, set, dict) or is_constant(plain((items, item))):
        raise NoType
    with suppress(NoType):
        if kind is dict:
            return make("isSome", BOOL, _lookup(items, item))
        listed = _listing(items)
        return make("contains", BOOL, listed, _comparable(packed(item), listed.type.parts[0]))
    members = _no_rule() if isinstance(items, Term) else _members(items)
    return any_of(*(condition(operator.eq, item, each) for each in members))


def _lookup(pairs: Any, key: Any) -> Term:
    keys, values = (listed := packed(pairs)).type.parts[0].parts
    option = Type("Option", type(None), (values,))
    return make("lookup", option, listed, _comparable(packed(key), keys))


def _item(items: Any, key: Any) -> Any:
    if (kind := kind_of(items)) is dict:
        return _entry(items, key)
    if isinstance(key, slice):
        return _slice(items, key)
    at = number(key) if kind in (*SEQUENCES, str, range) else _no_rule()
    if isinstance(items, Span) or (kind is range and known(at) is None):
        return apply(operator.getitem, _listed(tuple, items), key)
    if known(at) is not None and not isinstance(items, Term):
        return _in_python(operator.getitem, items, known(at))
    if known(at) is not None and known(items) is not None:
        raise NoType
    length = number(apply(len, items))
    fail_if(TRUE if known(length) == 0 else (at < -length) | (at >= length), IndexError)
    with suppress(NoType):
        listed = _letters(packed(items)) if kind is str else _listing(items)
        return make("index", listed.type.parts[0], listed, at)
    places = _no_rule() if isinstance(items, Term) else range(_short_length(items))
    return by_cases(at % length, places, items.__getitem__)


def _in_python(function: Any, *values: Any, **named: Any) -> Any:
    """One that only moves items about, so that Python can do it whatever they are."""
    try:
        return function(*values, **named)
    except (LookupError, TypeError, ValueError) as error:
        fail(type(error))


def _letters(text: Term) -> Term:
    words = [tuple(each.value) for each in text.type.values]
    return make("letters", reduce(operator.or_, (table(word).type for word in words)), text)


def _entry(pairs: Any, key: Any) -> Any:
    require_hashable(key)
    if not is_constant(plain(key)):
        fail_if(~condition(operator.contains, pairs, key), KeyError)
        with suppress(NoType):
            return make("get", (found := _lookup(pairs, key)).type.parts[0], found)
    if isinstance(pairs, Term):
        raise NoType
    if is_constant(plain(key)):
        return _in_python(operator.getitem, pairs, plain(key))
    return among([(condition(operator.eq, key, it), it) for it in pairs], pairs.get)


def _slice(items: Any, key: slice) -> Any:
    if class_of(items) not in (*SEQUENCES, str, range):
        raise NoType
    ends = key.start, key.stop, key.step
    return _at_places(lambda *it: _in_python(operator.getitem, items, slice(*it)), items, *ends)


def _on_text(method: Any, text: Any, /, *values: Any, **named: Any) -> Any:
    if type(text) is not str or named:
        raise NoType
    return _at_places(lambda *it: _by_python(method, (text, *it), {}), text, *values)


def _at_places(compute: Callable[..., Any], items: Any, *values: Any) -> Any:
    """`compute(*values)`, where each unknown is a place in the items."""

    def settled(*given: Any) -> Any:
        at = next((at for at, it in enumerate(given) if not is_constant(it)), None)
        if at is None:
            return compute(*given)
        # Beyond these, all places act alike.
        last = _short_length(items) + 1
        place = operate("max", operate("min", number(given[at]), last), -last)
        numbers = range(-last, last + 1)
        return by_cases(place, numbers, lambda it: settled(*given[:at], it, *given[at + 1 :]))

    return on_each(lambda *it: settled(*plain(it)), *values)


def _short_length(items: Any) -> int:
    if items[LONGEST_TABLE:]:
        refuse(f"{{}} looks into more than {LONGEST_TABLE:,} entries")
    return len(items)


def _length(items: Any, /) -> Any:
    if isinstance(items, Members):
        return inline(library.distinct, items.items)
    if isinstance(items, Span):
        return apply(len, _listed(tuple, items))
    return len(items) if class_of(items) in _SIZED else _no_rule()


def _range(*ends: Any) -> Span:
    if not 1 <= len(ends) <= 3 or is_constant(plain(ends)):
        raise NoType
    start, stop, step = map(number, ([0, *ends, 1] if len(ends) == 1 else [*ends, 1])[:3])
    fail_if(eq(step, 0), ValueError)
    return Span(*map(unpacked, (start, stop, step)))


def _replace(move: Any, /, **fields: Any) -> Any:
    return move._replace(**fields) if set(fields) <= set(move._fields) else fail(ValueError)


# Loops


def turns(items: Any) -> Turns:
    if isinstance(items, Stream):
        if items.used or items.binders < PROGRESS.get().binders:
            refuse("an iterator is read a second time here. Make it a tuple first")
        items.used = True
        return items.turns
    if isinstance(items, Span):
        return _counted(items)
    if isinstance(items, Term) and (entries := _by_name(items)):
        return _each(entries)
    if cases := possibilities(items):
        items = on_each(lambda it: tuple(each for _, each in turns(it)), cases)
    if isinstance(items, Cases):
        pairs = items.alternatives
        return (it for there, each in pairs for it in under(there, partial(turns, each)))
    if kind_of(items) in (int, type(None)):
        fail(TypeError)
    if isinstance(items, Members) or (kind_of(items) is set and not _has_one_order(items)):
        refuse("Python lists a set in no fixed order. Use a tuple")
    if class_of(items) not in (*_SIZED, set, frozenset, str, range):
        refuse(f"a loop over a {kind_of(items).__name__} cannot be compiled. Use a tuple")
    if type(items) is range and items[MOST_STEPS:]:
        refuse(f"this range takes more than {MOST_STEPS:,} steps. Write a formula in its place")
    return _each(items)


def _counted(span: Span) -> Turns:
    """As many turns as the range can have, each under the condition that it is not past the end."""
    reason = (
        "the length of this `range` is unknown, and a loop must have a bounded number of "
        "turns. Write a formula in its place, or a test such as `x in range(a, b)`"
    )
    if (step := known(number(span.step))) is None:
        return turns(by_value(number(span.step), partial(_range_by, span), reason))
    stop, before = number(span.stop), "<" if step > 0 else ">"
    lengths, is_complete = likely_values(stop - span.start, reason)
    least, most = (lengths[0], lengths[-1]) if step > 0 else (lengths[-1], lengths[0])
    if not is_complete:
        fail_if(operate(before, most, stop - span.start), unsupported(reason))

    def turn(offset: int) -> tuple[Term, Any]:
        item = apply(operator.add, span.start, offset) if offset else span.start
        is_certain = is_complete and offset in range(0, least, step)
        return TRUE if is_certain else operate(before, item, stop), item

    return map(turn, range(0, most, step))


def _range_by(span: Span, step: int) -> Any:
    return apply(range, span.start, span.stop, step)


def _by_name(items: Term) -> list[Any]:
    """The entries of a short constant, as `index JUMPS 0` and so on. Their values stay known."""
    body = items.value.body if items.op == "apply" and not items.args else items
    is_named = body is not items and body.op == "list" and items.type.kind in SEQUENCES
    entries = body.args if is_named and len(body.args) <= MOST_NAMED else ()
    return [unpacked(make("index", it.type, items, lift(n))) for n, it in enumerate(entries)]


def _each(items: Any) -> Turns:
    for item in items:
        count_step()
        yield TRUE, item


def _has_one_order(items: Any) -> bool:
    """A string's hash changes from run to run, and the order of a set with it."""
    return all(_has_one_order(it) if is_sequence(it) else kind_of(it) is int for it in items)


def under(guard: Term, start: Callable[[], Turns]) -> Turns:
    """Turns that are taken, and worked out, only where the guard holds."""
    inner = None
    while guard is not FALSE:
        turn = None
        with assuming(guard):
            inner = inner or start()
            turn = next(inner, None)
        if turn is None:
            return
        yield guard & turn[0], turn[1]


def _listed(kind: Callable[[list[Any]], Any], items: Any = (), /) -> Any:
    """`kind`, on a list of the items. Their number may depend on the unknowns."""
    found: Any = []
    for there, item in turns(items):
        if there is TRUE and not isinstance(found, Cases):
            found.append(item)
        else:
            found = choose(there, apply(operator.add, found, [item]), found)
    return on_each(kind, found)


def _on_the_list(function: Any, items: Any, /, *values: Any, **named: Any) -> Any:
    return _listed(lambda each: inline(function, each, *values, **named), items)


def _rearranged(function: Any, *values: Any, **named: Any) -> Stream:
    def run(is_strict: bool, *lists: Any) -> Any:
        if len(lists) < len(values):
            return _listed(partial(run, is_strict, *lists), values[len(lists)])
        return _in_python(lambda: tuple(function(*lists, **dict.fromkeys(named, is_strict))))

    if function is reversed and any(kind_of(it) is set or type(it) is Stream for it in values):
        fail(TypeError)
    strict = condition(bool, named.get("strict", False))
    return Stream(turns(among([(strict, True), (~strict, False)], run)))


def _extreme(op: str, beats: Any, *values: Any, key: Any = None, **default: Any) -> Any:
    if not values or set(default) - {"default"} or (default and values[1:]):
        fail(TypeError)

    def of(items: list[Any]) -> Any:
        if not items:
            return default["default"] if default else fail(ValueError)
        if key is None and all(kind_of(it) is int and packed(it).sort == "Int" for it in items):
            return unpacked(reduce(partial(operate, op), map(packed, items)))
        return inline(library.best, beats, items, key)

    return _listed(of, values if values[1:] else values[0])


def _set(items: Any = (), /) -> Any:
    def of(members: list[Any]) -> Members:
        require_hashable(tuple(members))
        return Members(tuple(members))

    return items if isinstance(items, Members) else _listed(of, items)


def _union(a: Any, b: Any) -> Any:
    return a | b if type(a) is type(b) is dict else arithmetic.bits("|", a, b)


def _view(method: Any, pairs: Any, /) -> Any:
    return method(pairs) if type(pairs) is dict else _no_rule()


def _searching(function: Any, items: Any, *values: Any) -> Any:
    is_too_many = kind_of(items) is range and len(values) != 1
    return fail(TypeError) if is_too_many else inline(function, items, *values)


# For each operator: the function that Python computes, and its rule.
OPERATORS: dict[type[ast.AST], tuple[Any, Callable[..., Any]]] = {
    ast.Add: (operator.add, arithmetic.add),
    ast.Sub: (operator.sub, arithmetic.subtract),
    ast.Mult: (operator.mul, arithmetic.multiply),
    ast.FloorDiv: (operator.floordiv, partial(arithmetic.divide, "//")),
    ast.Mod: (operator.mod, partial(arithmetic.divide, "%")),
    ast.Pow: (operator.pow, arithmetic.power),
    ast.LShift: (operator.lshift, partial(arithmetic.shift, "*")),
    ast.RShift: (operator.rshift, partial(arithmetic.shift, "//")),
    ast.BitAnd: (operator.and_, partial(arithmetic.bits, "&")),
    ast.BitOr: (operator.or_, _union),
    ast.BitXor: (operator.xor, partial(arithmetic.bits, "^")),
    ast.UAdd: (operator.pos, number),
    ast.USub: (operator.neg, lambda a: -number(a)),
    ast.Invert: (operator.invert, lambda a: -1 - number(a)),
    ast.Eq: (operator.eq, _equal),
    ast.NotEq: (operator.ne, lambda a, b: ~condition(operator.eq, a, b)),
    ast.Lt: (operator.lt, partial(_ordering, "<", operator.lt)),
    ast.LtE: (operator.le, partial(_ordering, "<=", operator.le)),
    ast.Gt: (operator.gt, partial(_ordering, ">", operator.gt)),
    ast.GtE: (operator.ge, partial(_ordering, ">=", operator.ge)),
    **dict.fromkeys((ast.Is, ast.IsNot), (operator.is_, _is)),
    **dict.fromkeys((ast.In, ast.NotIn), (operator.contains, _contains)),
}
RULES: dict[Any, Callable[..., Any]] = {
    **dict(OPERATORS.values()),
    operator.getitem: _item,
    abs: lambda a, /: operate("abs", number(a)),
    all: partial(inline, library.all_true),
    any: partial(inline, library.any_true),
    bool: _truth,
    divmod: lambda a, b, /: (apply(operator.floordiv, a, b), apply(operator.mod, a, b)),
    enumerate: partial(_on_the_list, library.numbered),
    int: lambda *values, **named: _no_rule() if named or len(values) != 1 else number(*values),
    isinstance: _isinstance,
    len: _length,
    list: partial(_listed, list),
    max: partial(_extreme, "max", operator.gt),
    min: partial(_extreme, "min", operator.lt),
    range: _range,
    reversed: partial(_rearranged, reversed),
    set: _set,
    sorted: partial(_on_the_list, library.ordered),
    sum: partial(inline, library.total),
    tuple: partial(_listed, tuple),
    zip: partial(_rearranged, zip),
    Move._replace: _replace,
    dict.get: partial(inline, library.get),
    **{view: partial(_view, view) for view in (dict.keys, dict.values, dict.items)},
    **{kind.count: partial(_searching, library.count) for kind in (tuple, list, range)},
    **{kind.index: partial(_searching, library.index) for kind in (tuple, list, range)},
    **{method: partial(_on_text, method) for method in (str.count, str.index, str.split)},
    **dict.fromkeys((str.splitlines, str.strip), _no_rule),
}
