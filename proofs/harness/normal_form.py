"""Python statements with what cannot change a result left out.

That is layout, comments, docstrings, annotations, the names of locals, the wording of errors, and
the fields that Python's syntax tree gains from one version to the next.
"""

import ast
from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

# The helpers that raise, and which of their arguments is the message.
_MESSAGE_AT = {"require": 1, "_require": 1, "expect": 2}
_READS_LOCALS = {"locals", "eval", "exec"}
_IGNORED = {"type_comment", "type_params", "type_ignores", "ctx", "kind"}


class Reference(NamedTuple):
    """A module, and the attributes taken from it. It may be relative, or "" for this one."""

    module: str
    path: tuple[str, ...] = ()

    def further(self, attributes: tuple[str, ...]) -> "Reference":
        return Reference(self.module, self.path + attributes)


class Parameter(NamedTuple):
    """Its name counts only if some call could pass it by that name."""

    function: str
    name: str


Part = str | Reference | Parameter
# What a function's names stand for: a numbered local, an import, or a name of the module.
Locals = ChainMap[str, str | Reference]


class Form:
    """A piece of code as its parts, with the strings and the keywords that occur in it."""

    def __init__(self, tree: ast.AST) -> None:
        nodes = list(ast.walk(tree))
        wording = {each for node in nodes for each in _messages(node) if _is_sentence(each)}
        self.parts = list(_parts_of(tree, wording))
        constants = (node.value for node in nodes if isinstance(node, ast.Constant))
        self.strings = sorted({value for value in constants if isinstance(value, str)})
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        keys = (key for node in nodes if isinstance(node, ast.Dict) for key in node.keys)
        self.keywords = {each.arg for call in calls for each in call.keywords}
        self.keywords.update(str(key.value) for key in keys if isinstance(key, ast.Constant))
        spread = (call.func for call in calls if any(each.arg is None for each in call.keywords))
        self.called_with_any = {getattr(it, "id", getattr(it, "attr", "")) for it in spread}


def normal_form(tree: ast.AST) -> str:
    form = Form(tree)
    return as_text(form.parts, [form])


def as_text(parts: Iterable[Part], code: Sequence[Form]) -> str:
    """`code` holds every call that is to be reckoned with."""
    keywords = {each for form in code for each in form.keywords}
    spread = {each for form in code for each in form.called_with_any}
    return " ".join(
        str(part)
        for part in parts
        if not isinstance(part, Parameter) or part.name in keywords or part.function in spread
    )


def _parts_of(tree: ast.AST, wording: set[ast.expr]) -> Iterator[Part]:
    def write(node: object, local: Locals) -> Iterator[Part]:
        match node:
            case list():
                yield "["
                for each in node:
                    yield from write(each, local)
                yield "]"
            case ast.Expr(value=ast.Constant()) | ast.Pass():
                pass
            case ast.expr() if node in wording:
                yield "message"
            case ast.JoinedStr(values=pieces):
                # Some versions leave empty strings between the pieces.
                yield from write(["f", *(p for p in pieces if getattr(p, "value", 1) != "")], local)
            case ast.Name() | ast.Attribute() if path := _dotted(node):
                it, rest = local.get(path[0], Reference("", path[:1])), path[1:]
                yield ".".join((it, *rest)) if isinstance(it, str) else it.further(rest)
            case ast.Import() | ast.ImportFrom():
                for name, origin in bindings(node):
                    yield from (local.get(name, name), origin) if local.get(name) != origin else ()
            case ast.Nonlocal(names=names):
                yield from (f"nonlocal {local[name]}" for name in names)
            case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target, _, value):
                yield from write(["=", target, value], local)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                yield from function(node, local)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                # The first iterable lies outside the scope of the loop's variables.
                first, *later = node.generators
                yield from write([type(node).__name__, first.iter], local)
                inner = _scope_of([], bound_in([each.target for each in node.generators]), local)
                made = [node.key, node.value] if isinstance(node, ast.DictComp) else node.elt
                yield from write([first.target, first.ifs, first.is_async, later, made], inner)
            case ast.AST():
                yield from plainly(node, local)
            case _:
                yield ascii(node)

    def plainly(node: ast.AST, local: Locals) -> Iterator[Part]:
        yield f"{type(node).__name__}("
        if isinstance(node, ast.ClassDef):
            # Members are known by their names, and a class may make fields of its annotations.
            fields = (each for each in in_scope(node.body) if isinstance(each, ast.AnnAssign))
            yield ascii((bound_in(node.body), [ast.unparse(each.annotation) for each in fields]))
        for field, value in sorted(ast.iter_fields(node)):
            if field in ("name", "rest") and value and not isinstance(node, ast.ClassDef):
                yield local.get(value, value)
            elif field not in _IGNORED and value not in (None, []):
                yield f"{field}="
                yield from write(value, local)
        yield ")"

    def function(node: Function, local: Locals) -> Iterator[Part]:
        name, given = getattr(node, "name", ""), node.args
        outside = [getattr(node, "decorator_list", []), given.defaults, given.kw_defaults]
        yield local.get(name, name)
        yield from write([type(node).__name__, outside], local)
        groups = given.posonlyargs, given.args, [given.vararg], [given.kwarg], given.kwonlyargs
        names = [[each.arg for each in group if each] for group in groups]
        yield ascii((*map(len, names), names[-1]))
        for each in names[1]:
            yield from ("parameter", Parameter(name, each))
        body: Sequence[ast.AST] = node.body if isinstance(node.body, list) else [node.body]
        bound = [each for group in names for each in group] + bound_in(body)
        if _READS_LOCALS & names_in(node):
            yield ascii(bound)
        yield from write(body, _scope_of(body, bound, local))

    return write(tree, ChainMap())


def _scope_of(body: Sequence[ast.AST], bound: list[str], outer: Locals) -> Locals:
    known: dict[str, str | Reference] = {}
    for node in in_scope(body):
        match node:
            case ast.Import() | ast.ImportFrom():
                known.update(each for each in bindings(node) if bound.count(each[0]) == 1)
            case ast.Global(names=names) | ast.Nonlocal(names=names):
                source = {} if isinstance(node, ast.Global) else outer
                known.update({it: source.get(it, Reference("", (it,))) for it in names})
                bound = bound + names
    numbered = enumerate(name for name in dict.fromkeys(bound) if name not in known)
    return outer.new_child(known | {name: f"local {len(outer.maps)}/{at}" for at, name in numbered})


def bindings(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, Reference]]:
    """Each name that an import binds. A star stands for the whole module."""
    for alias in node.names:
        if isinstance(node, ast.ImportFrom):
            path = () if alias.name == "*" else (alias.name,)
            yield (
                alias.asname or alias.name,
                Reference("." * node.level + (node.module or ""), path),
            )
        else:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, Reference(alias.name if alias.asname else top)


def in_scope(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """The nodes and their descendants, short of the insides of functions and classes."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from in_scope([node.iter, *node.ifs])
        elif not isinstance(node, Function | ast.ClassDef):
            yield from in_scope(list(ast.iter_child_nodes(node)))


def bound_in(nodes: Sequence[ast.AST]) -> list[str]:
    found = []
    for node in in_scope(nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            found.append(node.id)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            found += [name for name, _ in bindings(node)]
        elif not isinstance(node, ast.alias):
            # As of a function, a class, a handler or a pattern.
            found += [it for field in ("name", "rest") if (it := getattr(node, field, None))]
    return found


def names_in(*nodes: ast.AST) -> set[str]:
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def _dotted(node: ast.expr) -> tuple[str, ...]:
    """The words of `a.b.c`, or none if it does not begin with a name."""
    if isinstance(node, ast.Attribute):
        return (*path, node.attr) if (path := _dotted(node.value)) else ()
    return (node.id,) if isinstance(node, ast.Name) else ()


def _is_sentence(node: ast.AST) -> bool:
    """Text with a space in it. A single word may be a tag that a handler reads."""
    match node:
        case ast.Constant(value=str(text)):
            return " " in text
        case ast.JoinedStr(values=parts):
            return any(map(_is_sentence, parts))
        case ast.BinOp(left=a, op=ast.Add(), right=b):
            return _is_sentence(a) or _is_sentence(b)
    return False


def _messages(node: ast.AST) -> list[ast.expr]:
    """The expressions that a raise or a check may use as its message."""
    match node:
        case ast.Raise(exc=ast.Call(args=arguments)):
            return arguments
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _MESSAGE_AT:
            return arguments[_MESSAGE_AT[name] :][:1]
    return []
