"""The front end: a rule for each kind of statement and expression. Any other kind is refused.

It runs the syntax tree on values that may be unknown. Both arms of an `if` are run and their
results merged, loops are unrolled, and a call becomes a definition where its values have types.
"""

import ast
import builtins
import inspect
import operator
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType, MethodType
from typing import Any, NamedTuple

from ...model import Move
from . import library
from .frames import EXITS, RESULT, UNBOUND, Frame
from .names import attribute
from .operations import OPERATORS, RULES, apply, require_hashable, turns, under
from .paths import PROGRESS, Failure, Progress, Raised, count_step, fail, fail_if, refuse
from .sources import ORIGINS, Source, Unsupported
from .terms import BOOL, FALSE, TRUE, Definition, Term, all_of, known, make, variable
from .values import (
    COMPOUND,
    LONGEST_TABLE,
    Alternatives,
    Cases,
    NoType,
    Stream,
    Turns,
    alternatives,
    among,
    branch,
    is_constant,
    is_sequence,
    kind_of,
    on_each,
    packed,
    plain,
    possibilities,
    rebuilt,
    unpacked,
)

DEEPEST = 20_000
_STATE = "keeps state, and a function may depend on its arguments only"
_ADVICE: dict[type, str] = {
    ast.While: "a `while` loop might never end. Write `for` over a tuple or a range",
    ast.Div: "`/` makes a float. Use `//`",
    ast.MatMult: "`@` does not apply to numbers. Use `*`",
    ast.Constant: "{} is not a whole number, a string, True, False or None",
    ast.Match: "`match` cannot be compiled. Use `if`",
    ast.Try: "`try` cannot be compiled. Test the condition with `if`",
    ast.With: "`with` cannot be compiled. Assign the value with `=`",
    ast.JoinedStr: "an f-string cannot be compiled. Compare the numbers themselves",
    ast.FunctionDef: "a `def` inside a function cannot be compiled. Move it to the top level",
    ast.Import: "an import inside a function cannot be compiled. Move it to the top level",
    ast.ImportFrom: "an import inside a function cannot be compiled. Move it to the top level",
    **dict.fromkeys((ast.Global, ast.Nonlocal, ast.Delete), f"{{}} {_STATE}"),
    **dict.fromkeys((ast.Attribute, ast.Subscript), f"assigning to {{}} {_STATE}"),
}
Finish = Callable[[Any], Any]


class Closure(NamedTuple):
    node: ast.Lambda
    frame: Frame


@dataclass(frozen=True, eq=False)
class Finished:
    """A function, with a rule that checks and converts its result."""

    function: Any
    finish: Finish

    def place(self) -> str:
        """What to blame, if its own source cannot be."""
        return ""


class Compiled(NamedTuple):
    """`value` is None if the call always raises."""

    value: Any
    failures: Sequence[Failure]


def compiled(function: Any, *values: Any, move: type[Move] = Move) -> Compiled:
    """A call. If its helpers cannot be compiled one by one, they are written out in place."""
    with suppress(Unsupported):
        return Compiler(move=move).compiled(function, *values)
    return Compiler(inline=True, move=move, is_last_resort=True).compiled(function, *values)


@dataclass(eq=False)
class Compiler:
    # Whether functions, constants and locals are written out in place, and get no names.
    inline: bool = False
    # The class of the game's moves.
    move: type[Move] = Move
    # Whether a refusal in a branch is noted as a failure, which a game may never get to.
    is_last_resort: bool = False
    _made: dict[object, Any] = field(default_factory=dict)
    _running: list[FunctionType] = field(default_factory=list)

    def compiled(self, function: Any, *values: Any) -> Compiled:
        progress, limit = Progress(self), sys.getrecursionlimit()
        token = PROGRESS.set(progress)
        sys.setrecursionlimit(max(limit, DEEPEST))
        try:
            return Compiled(self.call(function, *values), progress.failures)
        except Raised:
            return Compiled(None, progress.failures)
        except RecursionError:
            refuse("the code is nested too deeply to compile")
        finally:
            sys.setrecursionlimit(limit)
            PROGRESS.reset(token)

    # Calls

    def call(self, callee: Any, /, *values: Any, **named: Any) -> Any:
        finish: Finish | None = None
        if isinstance(callee, Cases):
            return on_each(lambda it: self.call(it, *values, **named), callee)
        if isinstance(callee, Finished):
            progress = PROGRESS.get()
            progress.place, progress.entered = callee.place() or progress.place, len(progress.path)
            callee, finish = callee.function, callee.finish
            if isinstance(callee, Finished):
                return finish(self.call(callee, *values, **named))
        while isinstance(callee, MethodType):
            callee, values = callee.__func__, (callee.__self__, *values)
        if any(callee is rule for rule in RULES):
            result = self.apply(callee, *values, **named)
        elif isinstance(callee, Closure) and not named:
            result = self._lambda(callee, values)
        elif callee is hasattr and values[1:] == ("may_play",) and type(values[0]) not in COMPOUND:
            # How the model tells that rules are partisan.
            result = hasattr(*values)
        elif callee is Move:
            result = Move(**_bound(Move, values, named))
        elif isinstance(callee, FunctionType) and not _is_from_the_standard_library(callee):
            return self._function(callee, _bound(callee, values, named), finish)
        elif hasattr(callee, "__wrapped__"):
            refuse("{} goes through a decorator, which cannot be compiled. Leave the decorator out")
        else:
            names = sorted(it.__name__ for it in RULES if it in vars(builtins).values())
            refuse(f"{{}} cannot be compiled. Your own functions can, and {', '.join(names)}")
        return finish(result) if finish else result

    def apply(self, function: Any, /, *values: Any, **named: Any) -> Any:
        return apply(function, *values, **named)

    def attribute(self, value: Any, name: str) -> Any:
        return attribute(value, name)

    def spread(self, value: Any) -> Any:
        """What `*value` stands for."""
        return self.apply(tuple, value)

    def _lambda(self, closure: Closure, values: Sequence[Any]) -> Any:
        names = [each.arg for each in closure.node.args.args]
        if len(names) != len(values):
            fail(TypeError)
        frame = Frame(closure.frame.source, dict(zip(names, values, strict=True)), closure.frame)
        return self.value(closure.node.body, frame)

    def _function(self, function: FunctionType, given: dict[str, Any], finish: Any) -> Any:
        """A call of its definition, which is made for these types. Or else its body, in place."""
        if self.inline or function.__globals__ is vars(library) or is_constant(plain(given)):
            return self.body(function, given, finish)
        arguments, fixed = {}, []
        for name, value in given.items():
            try:
                arguments[name] = packed(value)
            except NoType:
                if not is_constant(value) and isinstance(value, COMPOUND):
                    return self.body(function, given, finish)
                fixed.append(value)
        types = tuple((name, it.type) for name, it in arguments.items())
        key = function, finish, types, *map(id, fixed)
        if key not in self._made:
            # The fixed values are kept, so that no other object gets their `id`.
            self._made[key] = self._defined(function, given, arguments, finish), fixed
        if not (made := self._made[key][0]):
            return self.body(function, given, finish)
        definition, failures = made
        for test, error in failures:
            fail_if(make("apply", BOOL, *arguments.values(), value=test), error)
        body = definition.body
        if body in (TRUE, FALSE):
            return body.value
        return unpacked(make("apply", body.type, *arguments.values(), value=definition))

    def _defined(
        self, function: FunctionType, given: dict[str, Any], arguments: dict[str, Any], finish: Any
    ) -> tuple[Definition, list[tuple[Definition, Any]]] | None:
        variables = {name: variable(name, it.type) for name, it in arguments.items()}
        define = partial(Definition, function.__name__, tuple(variables.values()))
        given = given | {name: unpacked(it) for name, it in variables.items()}
        progress = PROGRESS.get()
        outer = progress.path, progress.failures, progress.binders
        progress.path, progress.failures, progress.binders = [], [], 0
        try:
            body = packed(self.body(function, given, finish))
            failures = [(define(each.condition), each.error) for each in progress.failures]
            return define(body, function.__module__ or ""), failures
        except (NoType, Raised, Unsupported):
            return None
        finally:
            progress.path, progress.failures, progress.binders = outer

    def body(self, function: FunctionType, given: dict[str, Any], finish: Finish | None) -> Any:
        code, in_library = function.__code__, function.__globals__ is vars(library)
        source = Source.of(code, function.__globals__)
        node = source.definition(code)
        if code.co_flags & inspect.CO_GENERATOR:
            refuse(f"`{code.co_name}` uses `yield`, which keeps state. Return a tuple")
        if function in self._running and not in_library:
            refuse(f"`{code.co_name}` calls itself, and recursion might never end")
        names = dict.fromkeys(code.co_varnames + code.co_cellvars, UNBOUND) | given
        frame = Frame(None if in_library else source, names | dict.fromkeys(EXITS, FALSE), function)
        last = ast.copy_location(ast.Return(node.body if type(node) is ast.Lambda else None), node)
        self._running.append(function)
        try:
            self.block([*(node.body if isinstance(node.body, list) else []), last], frame)
        finally:
            frame.over = True
            self._running.pop()
        return finish(frame.names[RESULT]) if finish else frame.names[RESULT]

    # Statements

    def block(self, statements: Sequence[ast.stmt], frame: Frame) -> None:
        frame.sequence((partial(self.statement, it, frame) for it in statements), EXITS)

    def statement(self, node: ast.stmt, frame: Frame) -> None:
        depth, frame.depth = frame.depth, len(PROGRESS.get().path)
        try:
            _at(node, frame, self.run)
        finally:
            frame.depth = depth

    def run(self, node: ast.stmt, frame: Frame) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.Expr(value):
                self.value(value, frame)
            case ast.Return(value):
                result = self.value(value, frame) if value else None
                frame.names |= {RESULT: result, "return": TRUE}
            case ast.Break() | ast.Continue():
                frame.names[type(node).__name__.lower()] = TRUE
            case ast.Assign(targets, value):
                result = self.value(value, frame)
                for target in targets:
                    self.assign(target, result, frame)
            case ast.AnnAssign(target, value=ast.expr() as value):
                self.assign(target, self.value(value, frame), frame)
            case ast.AugAssign(target, op, value):
                old = self.value(target, frame)
                if any(kind_of(it) in (list, set, dict) for _, it in alternatives(old)):
                    refuse(f"{{}} changes a table, which {_STATE}. Write `x = x + ...`")
                self.assign(target, self.apply(_operator(op), old, self.value(value, frame)), frame)
            case ast.If(test, then, otherwise):
                arms = (partial(self.block, arm, frame) for arm in (then, otherwise))
                frame.either(self.test(test, frame), *arms)
            case ast.For():
                self._loop(node, frame)
            case ast.Assert(test):
                fail_if(~self.test(test, frame), AssertionError)
            case ast.Raise(ast.Call(ast.Name() as kind) | (ast.Name() as kind)):
                error = self.value(kind, frame)
                fail(error if isinstance(error, type) else TypeError)
            case _:
                _refuse_kind(node)

    def _loop(self, node: ast.For, frame: Frame) -> None:
        def turn(item: Any) -> None:
            self.assign(node.target, item, frame, named=False)
            self.block(node.body, frame)
            frame.names["continue"] = FALSE

        def otherwise() -> None:
            frame.names["return"] = FALSE
            self.block(node.orelse, frame)

        items = turns(self.value(node.iter, frame))
        steps = (partial(frame.either, it, partial(turn, item), int) for it, item in items)
        frame.loops += 1
        try:
            frame.sequence(steps, EXITS[:2])
        finally:
            frame.loops -= 1
        ended = ~(frame.names["return"] | frame.names["break"])
        frame.names["break"] = FALSE
        if node.orelse:
            frame.either(ended, otherwise, int)

    def assign(self, target: ast.expr, value: Any, frame: Frame, *, named: bool = True) -> None:
        if isinstance(target, ast.Name):
            frame.write(target.id, frame.named(target.id, value) if named else value)
            return
        if not isinstance(target, ast.Tuple | ast.List):
            _at(target, frame, lambda *_: _refuse_kind(target))
            return
        stars = [at for at, it in enumerate(target.elts) if isinstance(it, ast.Starred)]

        def fitted(items: Any) -> Any:
            spare = len(items) - len(target.elts) + len(stars)
            if spare < 0 or (spare and not stars):
                fail(ValueError)
            for at in stars:
                items = (*items[:at], list(items[at : at + spare]), *items[at + spare :])
            return items

        parts = on_each(fitted, self.apply(tuple, value))
        for each, part in zip(target.elts, parts, strict=True):
            self.assign(each.value if type(each) is ast.Starred else each, part, frame, named=named)

    # Expressions

    def test(self, node: ast.expr, frame: Frame) -> Term:
        return packed(_at(node, frame, self._truth))

    def _truth(self, node: ast.expr, frame: Frame) -> Any:
        if isinstance(node, ast.BoolOp):
            return self._junction(node, lambda it: unpacked(self.test(it, frame)))
        return self.apply(bool, self.value(node, frame))

    def _junction(self, node: ast.BoolOp, compute: Callable[[Any], Any], at: int = 0) -> Any:
        def decided(first: Any) -> Any:
            truth, is_or = packed(self.apply(bool, first)), isinstance(node.op, ast.Or)
            settled, rest = is_or if truth is first else first, partial(self._junction, node)
            arms = (lambda: settled), partial(rest, compute, at + 1)
            return branch(truth, *(arms if is_or else arms[::-1]))

        first = compute(node.values[at])
        return on_each(decided, first) if node.values[at + 1 :] else first

    def value(self, node: ast.expr, frame: Frame) -> Any:
        result = _at(node, frame, self.evaluate)
        for each in result if type(result) is tuple and type(node) is ast.Call else (result,):
            if frame.source and isinstance(each, Term) and each.op in ("*", "//", "%"):
                ORIGINS[each] = frame.source, node
        return result

    def evaluate(self, node: ast.expr, frame: Frame) -> Any:
        value = partial(self.value, frame=frame)
        match node:
            case ast.Constant(constant) if is_constant(constant):
                return constant
            case ast.Name(name):
                return frame.read(name)
            case ast.Attribute(holder, name):
                return on_each(partial(self.attribute, name=name), value(holder))
            case ast.UnaryOp(ast.Not(), operand):
                return unpacked(~self.test(operand, frame))
            case ast.UnaryOp(op, operand):
                return self.apply(_operator(op), value(operand))
            case ast.BinOp(left, op, right):
                return self.apply(_operator(op), value(left), value(right))
            case ast.BoolOp():
                return self._junction(node, value)
            case ast.Compare(left, ops, others):
                return self._compared(value(left), ops, others, frame)
            case ast.IfExp(test, then, otherwise):
                return branch(self.test(test, frame), lambda: value(then), lambda: value(otherwise))
            case ast.Subscript(items, key):
                return self.apply(operator.getitem, value(items), value(key))
            case ast.Slice(lower, upper, step):
                return slice(*(it and value(it) for it in (lower, upper, step)))
            case ast.Tuple(items):
                return self.items(items, frame)
            case ast.List(items) | ast.Set(items):
                return self.apply(list if type(node) is ast.List else set, self.items(items, frame))
            case ast.Dict(keys, values):
                found: Any = {}
                for label, item in zip(keys, values, strict=True):
                    more = _dict([(value(label), value(item))]) if label else value(item)
                    found = self.apply(operator.or_, found, more)
                return found
            case ast.GeneratorExp(made, clauses):
                return self.generator(made, clauses, frame)
            case ast.ListComp(made, clauses) | ast.SetComp(made, clauses):
                kind = list if isinstance(node, ast.ListComp) else set
                return self.apply(kind, self.generator(made, clauses, frame))
            case ast.DictComp(key, made, clauses):
                pair = ast.copy_location(ast.Tuple([key, made], ast.Load()), node)
                pairs = self.apply(tuple, self.generator(pair, clauses, frame))
                return on_each(_dict, pairs)
            case ast.Lambda(ast.arguments([], _, None, [], _, None, [])) if not _assigns(node):
                return Closure(node, frame)
            case ast.NamedExpr(ast.Name(name), assigned):
                result = value(assigned)
                while isinstance(frame.outer, Frame):
                    frame = frame.outer
                result, reached = frame.named(name, result), PROGRESS.get().path[frame.depth :]
                frame.write(name, result, all_of(*reached))
                return result
            case ast.Call():
                return self._call(node, frame)
        return _refuse_kind(node)

    def _compared(self, left: Any, ops: list[ast.cmpop], others: list[Any], frame: Frame) -> Any:
        right, op = self.value(others[0], frame), ops[0]
        operands = (right, left) if isinstance(op, ast.In | ast.NotIn) else (left, right)
        holds = packed(self.apply(_operator(op), *operands))
        holds = ~holds if isinstance(op, ast.NotIn | ast.IsNot) else holds
        if not ops[1:]:
            return unpacked(holds)
        return branch(holds, partial(self._compared, right, ops[1:], others[1:], frame), bool)

    def items(self, nodes: Sequence[ast.expr], frame: Frame) -> Any:
        found: Any = ()
        for node in nodes:
            if isinstance(node, ast.Starred):
                found = apply(operator.add, found, self.spread(self.value(node.value, frame)))
            else:
                found = apply(operator.add, found, (self.value(node, frame),))
        return found

    def _call(self, node: ast.Call, frame: Frame) -> Any:
        callee = self.value(node.func, frame)
        if (callee is any or callee is all) and not self.inline:
            with suppress(NoType):
                return self._quantified(callee.__name__, node, frame)
        values, named = self.items(node.args, frame), dict[Any, Any]()
        for keyword in node.keywords:
            value = self.value(keyword.value, frame)
            more = {keyword.arg: value} if keyword.arg else plain(value)
            if type(more) is not dict or not all(type(it) is str for it in more.keys() - named):
                refuse("{} cannot be compiled. Name each argument")
            named |= fail(TypeError) if more.keys() & named else more
        return on_each(lambda each: self.call(callee, *each, **named), values)

    def _quantified(self, op: str, node: ast.Call, frame: Frame) -> Any:
        """`any` or `all` over a table that has a name, which it keeps. Raises NoType."""
        match node:
            case ast.Call(
                args=[ast.GeneratorExp(test, [ast.comprehension(target, ast.Name() as name, [])])],
                keywords=[],
            ) if not _assigns(test):
                items = self.value(name, frame)
            case _:
                raise NoType
        if not isinstance(items, Term) or items.sort != "List" or not known(items):
            raise NoType
        item, names = items.type.parts[0], getattr(target, "elts", [target])
        types = [item] if isinstance(target, ast.Name) else item.parts * (item.sort == "Product")
        distinct = {it.id for it in names if isinstance(it, ast.Name)}
        if kind_of(items) is dict or not len(distinct) == len(names) == len(types) > 0:
            raise NoType
        progress = PROGRESS.get()
        progress.binders += 1
        # The depth tells each variable from others of its name.
        pairs = zip(names, types, strict=True)
        bound = [variable(f"{it.id} {progress.binders}", of) for it, of in pairs]
        inner = Frame(frame.source, {it.value.split()[0]: unpacked(it) for it in bound}, frame)
        failures = progress.failures
        earlier = len(failures)
        try:
            with suppress(Unsupported, Raised):
                holds = self.test(test, inner)
                if len(failures) == earlier:
                    pattern = bound[0] if types == [item] else make("product", item, *bound)
                    return make(op, BOOL, items, pattern, holds)
        finally:
            progress.binders -= 1
        del failures[earlier:]
        raise NoType

    def generator(self, made: ast.expr, clauses: list[ast.comprehension], outer: Frame) -> Any:
        targets = (it for each in clauses for it in ast.walk(each.target) if type(it) is ast.Name)
        frame = Frame(outer.source, {it.id: UNBOUND for it in targets}, outer)

        def loop(at: int, items: Turns) -> Turns:
            for there, item in items:
                yield from under(there, partial(turn, at, item))
            frame.over = at == 0

        def turn(at: int, item: Any) -> Turns:
            self.assign(clauses[at].target, item, frame, named=False)
            return kept(at, clauses[at].ifs)

        def kept(at: int, tests: list[ast.expr]) -> Turns:
            if tests:
                return under(self.test(tests[0], frame), partial(kept, at, tests[1:]))
            if clauses[at + 1 :]:
                return loop(at + 1, turns(self.value(clauses[at + 1].iter, frame)))
            return iter([(TRUE, self.value(made, frame))])

        return Stream(loop(0, turns(self.value(clauses[0].iter, outer))))


def _at(node: Any, frame: Frame, rule: Callable[[Any, Frame], Any]) -> Any:
    """Apply a rule, with the node as the place to blame."""
    progress = PROGRESS.get()
    outer, depth = progress.place, len(progress.path)
    progress.place = (frame.source, node) if frame.source else outer
    try:
        count_step()
        return rule(node, frame)
    except Unsupported as error:
        is_in_a_branch = all_of(*progress.path[progress.entered : depth]) is not TRUE
        if not (is_in_a_branch and progress.compiler.is_last_resort):
            raise
        del progress.path[depth:]
        fail(error)
    finally:
        progress.place = outer


def _refuse_kind(node: ast.AST) -> Any:
    refuse(_ADVICE.get(type(node), "{} cannot be compiled. Write it with `if`, `for` and `=`"))


def _operator(op: ast.AST) -> Any:
    return OPERATORS[type(op)][0] if type(op) in OPERATORS else _refuse_kind(op)


def _assigns(node: ast.expr) -> bool:
    return any(isinstance(it, ast.NamedExpr) for it in ast.walk(node))


def _bound(function: Any, values: Sequence[Any], named: dict[str, Any]) -> dict[str, Any]:
    try:
        arguments = inspect.signature(function, follow_wrapped=False).bind(*values, **named)
    except TypeError:
        fail(TypeError)
    arguments.apply_defaults()
    return dict(arguments.arguments)


def _dict(pairs: Sequence[tuple[Any, Any]]) -> Any:
    keys = [key for key, _ in pairs]
    require_hashable(plain(tuple(keys)))
    values = [value for _, value in pairs]
    return among(_constants(keys), lambda it: dict(zip(it, values, strict=True)))


def _constants(key: Any) -> Alternatives:
    """Those that a key, or a list of keys, can be."""
    if is_constant(plain(key)):
        return [(TRUE, plain(key))]
    if isinstance(key, Cases):
        return [(p & q, it) for p, each in key.alternatives for q, it in _constants(each)]
    if is_sequence(key):
        found: Alternatives = [(TRUE, ())]
        for part in map(_constants, key):
            found = [(p & q, (*sofar, it)) for p, sofar in found for q, it in part]
            if len(found) > LONGEST_TABLE:
                break
        else:
            return [(when, rebuilt(type(key), parts)) for when, parts in found]
    if cases := possibilities(key):
        return cases.alternatives
    refuse("the keys of a dict cannot be unknown numbers. Use `if`, or a tuple")


def _is_from_the_standard_library(function: FunctionType) -> bool:
    return (function.__module__ or "").partition(".")[0] in sys.stdlib_module_names
