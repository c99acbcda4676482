"""Compiled definitions, unfolded into one first-order term for the solvers.

Lean proves each unfolding by the lemmas of Unfolding.lean, so each rule here mirrors one there.
A product unfolds to a tuple, a string to itself, and an absent option to None.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from ..compiler.paths import Failure
from ..compiler.sources import ORIGINS
from ..compiler.terms import (
    DIVISIONS,
    FALSE,
    MEANING,
    ZERO,
    Term,
    Type,
    eq,
    lift,
    make,
    operate,
    subterms,
)
from .terms import any_of, node, var


@dataclass(frozen=True, eq=False)
class _Choice:
    """Between strings, lists or options, which no first-order term can stand for."""

    test: Term
    then: Any
    otherwise: Any


class _Some(NamedTuple):
    value: Any


class _List(tuple[Any, ...]):
    """Unlike a product, it is not chosen part by part."""


def _junction(op: str, *parts: Term) -> Term:
    neutral = lift(op == "and")
    kept = [part for part in parts if part is not neutral]
    if ~neutral in kept:
        return ~neutral
    if kept[1:] and kept[-1].op == op:
        kept[-1:] = kept[-1].args
    return node(op, *kept) if kept[1:] else kept[0] if kept else neutral


_and, _or = partial(_junction, "and"), partial(_junction, "or")


def _if(test: Term, a: Any, b: Any) -> Any:
    if test.op == "const" or a == b:
        return b if test is FALSE else a
    if type(a) is tuple:
        return tuple(map(partial(_if, test), a, b))
    if not isinstance(a, Term):
        return _Choice(test, a, b)
    if a.sort == "Bool" and a.op == "const":
        return _or(test, b) if a.value else _and(~test, b)
    if b.sort == "Bool" and b.op == "const":
        return _or(~test, a) if b.value else _and(test, a)
    return make("ite", a.type | b.type, test, a, b)


def _chain(cases: list[tuple[Term, Any]], last: Any) -> Any:
    for test, value in reversed(cases):
        last = _if(test, value, last)
    return last


def _on_each(rule: Callable[..., Any], first: Any, *others: Any) -> Any:
    """The rule, where its first argument may be a choice."""
    cases = []
    while isinstance(first, _Choice):
        cases.append((first.test, _on_each(rule, first.then, *others)))
        first = first.otherwise
    return _chain(cases, rule(first, *others))


def _equal(a: Any, b: Any) -> Any:
    if isinstance(b, _Choice):
        return _on_each(partial(_equal, a), b)
    if isinstance(a, _Choice):
        return _on_each(_equal, a, b)
    if isinstance(a, tuple) and len(a) == len(b):
        return _and(*map(_equal, a, b))
    if not isinstance(a, Term):
        return lift(a == b)
    cases = []
    # Solvers do better if two numbers that make the same choice are compared arm by arm.
    while a.sort == "Int" and a.op == b.op == "ite" and a.args[0] is b.args[0]:
        cases.append((a.args[0], _equal(a.args[1], b.args[1])))
        a, b = a.args[2], b.args[2]
    return _chain(cases, eq(a, b))


def _divided(op: str, a: Term, b: Term) -> Any:
    """A choice of divisors is made first, so that one among constants leaves the formula linear."""
    cases = []
    while b.op == "ite":
        cases.append((b.args[0], _divided(op, a, b.args[1])))
        b = b.args[2]
    return _chain(cases, operate(op, a, b))


def _index(items: _List, at: Term) -> Any:
    return _chain([(eq(at % len(items), n), it) for n, it in enumerate(items[:-1])], items[-1])


def _lookup(pairs: _List, key: Any) -> Any:
    return _chain([(_equal(key, each), _Some(value)) for each, value in pairs], None)


def _default(of: Type) -> Any:
    """Lean's `default`."""
    simple = {"Int": ZERO, "Bool": FALSE, "String": "", "List": _List(), "Option": None}
    return tuple(map(_default, of.parts)) if of.sort == "Product" else simple[of.sort]


RULES: dict[str, Callable[..., Any]] = {
    **{op: partial(operate, op) for op in MEANING},
    **{op: MEANING[op] for op in (">", ">=", "abs")},
    **{op: partial(_divided, op) for op in DIVISIONS},
    "min": lambda a, b: _if(a <= b, a, b),
    "max": lambda a, b: _if(a <= b, b, a),
    "=": _equal,
    "not": Term.__invert__,
    "and": _and,
    "or": _or,
    "ite": _if,
    "let": lambda value: value,
    "product": lambda *parts: parts,
    "list": lambda *items: _List(items),
    "index": partial(_on_each, _index),
    "contains": partial(_on_each, lambda items, x: _or(*(_equal(x, y) for y in items))),
    "letters": partial(_on_each, _List),
    "lookup": partial(_on_each, _lookup),
    "none": lambda: None,
    "some": _Some,
    "isSome": partial(_on_each, lambda option: lift(option is not None)),
}


def _unfolded(root: Term, given: dict[Term, Any], calls: dict[object, Any]) -> Any:
    def holds(pattern: Term, test: Term, item: Any) -> Any:
        pairs = zip(pattern.args, item, strict=True) if pattern.args else [(pattern, item)]
        return _unfolded(test, given | dict(pairs), calls)

    def computed(it: Term) -> Any:
        if it.op in ("any", "all"):
            join, tests = _or if it.op == "any" else _and, partial(holds, *it.args[1:])
            return _on_each(lambda x: join(*map(tests, x)), _unfolded(it.args[0], given, calls))
        args = tuple(found[arg] for arg in it.args)
        match it.op:
            case "const":
                return it.value if it.sort == "String" else it
            case "var":
                parts = tuple(var(f"{it.value}_{field}") for field in it.type.fields)
                return given[it] if it in given else parts or var(it.value, it.sort)
            case "part":
                return args[0][it.value]
            case "get":
                return _on_each(lambda x: _default(it.type) if x is None else x.value, *args)
            case "apply":
                if (key := (it.value, args)) not in calls:
                    passed = dict(zip(it.value.parameters, args, strict=True))
                    calls[key] = _unfolded(it.value.body, passed, calls)
                return calls[key]
            case "call" | "forall" | "bound":
                return make(it.op, it.type, *args, value=it.value)
        return RULES[it.op](*args)

    found: dict[Term, Any] = {}
    for each in subterms(root, stop=lambda it: it.op in ("any", "all")):
        found[each] = computed(each)
        if each in ORIGINS:
            ORIGINS[found[each]] = ORIGINS[each]
    return found[root]


def unfolded(term: Term) -> Any:
    """A move `a` has the variables a_row and so on."""
    return _unfolded(term, {}, {})


def conditions(failures: Iterable[Failure]) -> list[Term]:
    calls: dict[object, Any] = {}
    return [_unfolded(each.condition, {}, calls) for each in failures]


def raising(failures: Iterable[Failure]) -> Term:
    """Where Python raises."""
    return any_of(*conditions(failures))


class Origin(NamedTuple):
    file: str
    line: int
    text: str


def origin(term: Term) -> Origin | None:
    """Where a product or a quotient was written."""
    if term not in ORIGINS:
        return None
    source, written = ORIGINS[term]
    lines = (ast.get_source_segment(source.text, written) or "").splitlines()
    return Origin(source.name, written.lineno, " ".join(map(str.strip, lines)))
