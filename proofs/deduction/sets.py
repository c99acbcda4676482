"""Collections of unknown size, and the compiler's rules for them, for model/deduction.py.

A collection is written as in mathematics, {value | guard}, or is a union of such. Order and repeats
are not known, so code that slices, indexes or loops over one is refused.
"""

from __future__ import annotations

import ast
import itertools
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from types import FunctionType, MethodType, SimpleNamespace
from typing import Any, NamedTuple

from ...model import Move
from ..compiler import values
from ..compiler.frames import UNBOUND, Frame
from ..compiler.operations import turns
from ..compiler.paths import PROGRESS, assuming, inline, refuse
from ..compiler.sources import Source
from ..compiler.values import Cases, Span, Stream, alternatives, branch, choose, is_sequence
from ..logic import terms
from ..logic.smtlib import script
from ..logic.symbols import Interpreter, Primitive, StandIn, parts, term_of
from ..logic.terms import FALSE, TRUE, Term, any_of, call, eq, ite, placeholders, substitute, var

_CACHED = type(lru_cache(abs))


class Member(NamedTuple):
    """`value` is a member, for any values of the variables that meet the guard."""

    variables: Sequence[Term]
    guard: Term
    value: Any


@dataclass(eq=False)
class Collection(StandIn):
    """`kind` is list, set, a class of the model's, or Iterator for one that can be read once."""

    _members: Any
    _kind: type = list
    _length: Term | None = None

    def difference(self, *others: Any) -> Collection:
        gone = made(set, flattened(others))
        return _subset(self, lambda each: ~holds(gone, each))


@dataclass(frozen=True, eq=False)
class Spread(StandIn):
    """`*items`, in a tuple or among arguments."""

    _items: Collection


def members(items: Any) -> Iterator[Member]:
    """With variables that no other reading has."""
    if isinstance(items, Cases):
        for when, each in items.alternatives:
            yield from (it._replace(guard=when & it.guard) for it in members(each))
    elif type(items) in values.SEQUENCES:
        for item in items:
            plain = (Member((), *it) for it in alternatives(item))
            yield from members(item._items) if isinstance(item, Spread) else plain
    elif isinstance(items, Span | range) and items.step == 1:
        (x,), (low, high) = placeholders(1), parts((items.start, items.stop))
        yield Member([x], (low <= x) & (x < high), x)
    elif not isinstance(items, Collection):
        refuse("{} is not a collection whose members are known")
    elif items._kind is Iterator:
        yield from turns(items._members)  # type: ignore[misc]
    else:
        for it in items._members:
            names = dict(zip(it.variables, placeholders(len(it.variables)), strict=True))
            yield _renamed(it, names)


def _renamed(value: Any, names: Mapping[Term, Term]) -> Any:
    if isinstance(value, Term):
        return substitute(value, names)
    if isinstance(value, Member) or is_sequence(value):
        renamed = [_renamed(it, names) for it in value]
        return getattr(value, "_make", type(value))(renamed)
    if isinstance(value, Collection | SimpleNamespace):
        return type(value)(**{name: _renamed(it, names) for name, it in vars(value).items()})
    is_fixed = isinstance(value, type) or values.is_constant(value)
    return value if is_fixed else refuse("{} has a member that is not known")


def flattened(items: Any, make: Any = lambda it: it, *, is_one_each: bool = False) -> Collection:
    """`(y for x in items for y in make(x))`. As in Python, it is worked out when it is read."""

    def found() -> Any:
        for variables, guard, value in members(items):
            inner, progress = [], PROGRESS.get()
            progress.binders += len(variables)
            with assuming(guard):
                inner = list(members(make(value)))
            progress.binders -= len(variables)
            yield from (Member([*variables, *x], guard & test, it) for x, test, it in inner)

    length = getattr(items, "_length", None) if is_one_each else None
    return Collection(Stream(found()), Iterator, length)


def mapped(function: Any, items: Any) -> Collection:
    return flattened(items, lambda it: (inline(function, it),), is_one_each=True)


def _product(*factors: Any) -> Any:
    lists = [made(list, it) for it in factors]

    def completions(*chosen: Any) -> Any:
        rest = lists[len(chosen) :]
        return flattened(rest[0], partial(completions, *chosen)) if rest else [chosen]

    return completions()


def made(kind: type, items: Any = ()) -> Collection:
    return Collection(list(members(items)), kind)


def _subset(items: Any, keep: Callable[[Any], Term] = lambda _: TRUE) -> Collection:
    if getattr(items, "_kind", list) in (list, Iterator):
        refuse("{} needs a set")
    return made(set, flattened(items, lambda it: choose(keep(it), (it,), ())))


def unknown(name: str, *index: Term, kind: type = set, length: Term | None = None) -> Collection:
    """A set of moves about which nothing is known."""
    move = placeholders(3)
    return Collection([Member(move, call(name, "Bool", *index, *move), Move(*move))], kind, length)  # type: ignore[arg-type]


def sequence(length: Term, item: Callable[[Term], Any]) -> Collection:
    (index,) = members(Span(0, length, 1))
    return Collection([index._replace(value=item(index.value))], list, length)


def there_are(variables: Sequence[Term], body: Term) -> Term:
    """`exists`, less each variable whose value the body spells out."""
    unsolved = []
    for variable in variables:
        if (value := next(_solutions(variable, body), None)) is None:
            unsolved.append(variable)
        else:
            body = substitute(body, {variable: value})
    return ~terms.for_all_values(unsolved, ~body)


def _solutions(variable: Term, fact: Term) -> Iterator[Term]:
    for part in fact.args if fact.op == "and" else ():
        yield from _solutions(variable, part)
    for this, other in (fact.args, fact.args[::-1]) if fact.op == "=" else ():
        if this is variable and variable not in terms.subterms(other):
            yield other


def some(items: Any, test: Callable[[Any], Term]) -> Term:
    return any_of(*(there_are(x, guard & test(it)) for x, guard, it in members(items)))


def holds(items: Any, member: Any) -> Term:
    def is_it(other: Any) -> Term:
        wanted, found = parts(member), parts(other)
        return terms.same(found, wanted) if len(found) == len(wanted) else FALSE

    return some(items, is_it)


def size(items: Collection) -> Term:
    """`len`. Of a set of moves, all that is known is that it depends on the members alone."""
    if items._length is not None and items._kind is not Iterator:
        return items._length
    move = [var(f"any_{name}") for name in Move._fields]
    return _determined_by("size", holds(_subset(items), tuple(move)), *move)


def total(items: Collection) -> Term:
    """`sum`, of which all that is known is that it depends on the summands alone."""
    index, summand = var("index"), var("summand")
    match list(members(items)):
        case [Member([x], guard, value)] if items._length is not None:
            graph = substitute(guard & eq(*parts(value), summand), {x: index})  # type: ignore[call-arg]
            return _determined_by("total", graph, index, summand)
    refuse("only a sum over a whole given sequence is known")


def _determined_by(name: str, description: Term, *bound: Term) -> Term:
    free = [it for it in terms.subterms(description) if it.op == "var" and it not in bound]
    digest = sha256(script([term_of(description)]).encode()).hexdigest()[:8]
    return call(f"{name}_{digest}", "Int", *free)


def _is_true(value: Any) -> Term:
    return term_of(inline(bool, value))


# For a call that has a collection among its arguments.
_RULES: dict[Any, Callable[..., Any]] = {
    **dict.fromkeys((list, tuple, sorted), partial(made, list)),
    all: lambda items: ~some(items, lambda it: ~_is_true(it)),
    any: lambda items: some(items, _is_true),
    bool: lambda items: items._kind is Iterator or some(items, lambda _: TRUE),
    len: size,
    sum: total,
    operator.is_: operator.is_,
    operator.contains: holds,
    operator.or_: lambda a, b: made(set, flattened((_subset(a), _subset(b)))),
    operator.and_: lambda a, b: _subset(a, partial(holds, _subset(b))),
    operator.sub: lambda a, b: _subset(a).difference(_subset(b)),
}
_FUNCTIONS: dict[Any, Callable[..., Any]] = {
    itertools.chain: lambda *collections: flattened(collections),
    itertools.product: _product,
    map: mapped,
}


def condition(run: Callable[[], Any], stand_ins: Mapping[Any, Any]) -> Term:
    """When `run` gives something true. Where it raises for some member, nothing is known."""
    found, raises = Sets(stand_ins=stand_ins).condition(run)
    variables = [it for it in terms.subterms(raises) if it.op == "var" and it.value[0] == "?"]
    return ite(there_are(variables, raises), var("raised", "Bool"), found)


class Sets(Interpreter):
    """A comprehension is a collection. A function's opening `while` loop is compiled for one turn,
    after which the stand-in for "again" is called."""

    def call(self, callee: Any, /, *given: Any, **named: Any) -> Any:
        if any(callee is original for original in self.stand_ins) or named:
            return super().call(callee, *given, **named)
        if isinstance(callee, type) and issubclass(callee, set | frozenset):
            return made(set if callee is frozenset else callee, *given)
        if isinstance(callee, type) and callee in _FUNCTIONS:
            return _FUNCTIONS[callee](*given)
        # A cache cannot change the results of code that keeps no state.
        return super().call(callee.__wrapped__ if type(callee) is _CACHED else callee, *given)

    def apply(self, function: Any, /, *given: Any, **named: Any) -> Any:
        if any(isinstance(value, Cases) for value in given):
            return values.on_each(partial(self.apply, function, **named), *given)
        if function is set and not named:
            return made(set, *given)
        if function in _RULES and not named and any(isinstance(it, Collection) for it in given):
            return _RULES[function](*given)
        return super().apply(function, *given, **named)

    def attribute(self, value: Any, name: str) -> Any:
        own = vars(value._kind).get(name) if isinstance(value, Collection) else None
        if isinstance(own, FunctionType):
            return MethodType(own, value)
        return super().attribute(value, name)

    def spread(self, value: Any) -> Any:
        return tuple(value) if is_sequence(value) else (Spread(made(list, value)),)

    def evaluate(self, node: ast.expr, frame: Frame) -> Any:
        match node:
            case ast.JoinedStr([ast.Constant(str(text)), *rest]) if text and all(
                isinstance(it, ast.Constant) or ast.unparse(it)[1:-1].isupper() for it in rest
            ):
                # Only its truth is ever asked.
                return text
            case ast.NamedExpr() if PROGRESS.get().binders:
                refuse("{} keeps state from one member to the next")
        found = super().evaluate(node, frame)
        is_spread = type(found) in values.SEQUENCES and Spread in map(type, found)
        return made(list, found) if is_spread else found

    def generator(self, element: ast.expr, clauses: list[ast.comprehension], outer: Frame) -> Any:
        (first, *rest), items = clauses, self.value(clauses[0].iter, outer)

        def make(member: Any) -> Any:
            own = {it.id: UNBOUND for it in ast.walk(first.target) if isinstance(it, ast.Name)}
            self.assign(first.target, member, frame := Frame(outer.source, own, outer))
            return kept(first.ifs, frame)

        def kept(tests: list[ast.expr], frame: Frame) -> Any:
            if tests:
                return branch(self.test(tests[0], frame), partial(kept, tests[1:], frame), tuple)
            return self.generator(element, rest, frame) if rest else (self.value(element, frame),)

        return flattened(items, make, is_one_each=not (rest or first.ifs))

    def run(self, node: ast.stmt, frame: Frame) -> None:
        if isinstance(node, ast.While) and not node.orelse and "again" in self.stand_ins:
            frame.names["again"] = Primitive(self.stand_ins["again"])
            node = _one_turn(node, frame.outer)
        super().run(node, frame)


def _one_turn(loop: ast.While, function: Any) -> ast.If:
    """Each turn is a call of the function, so it can read no local that another has left."""
    code = function.__code__
    definition: Any = Source.of(code, function.__globals__).definition(code)
    jumps = [it for it in ast.walk(loop) if isinstance(it, ast.Break | ast.Continue)]
    if jumps or loop is not definition.body[bool(ast.get_docstring(definition))]:
        refuse("a `while` loop must open its function, and have no `break` or `continue`")
    again = ast.parse(f"return again({', '.join(code.co_varnames[: code.co_argcount])})").body
    return ast.copy_location(ast.If(loop.test, [*loop.body, *again], []), loop)
