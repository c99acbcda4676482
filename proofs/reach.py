"""Which top-level statements of this package a function can reach, read from the source."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

from ..support.files import PACKAGE_ROOT

PACKAGE = __name__.partition(".")[0]
EVERYTHING = "*"

Name = tuple[str, str]


@dataclass
class _Module:
    package: str
    statements: dict[str, list[ast.stmt]] = field(default_factory=lambda: defaultdict(list))
    imports: dict[str, set[Name]] = field(default_factory=lambda: defaultdict(set))


def reached(functions: Iterable[Name]) -> list[tuple[str, ast.stmt]]:
    """The statements, each with its module. A function is its module and its qualified name."""
    pending = [(module, name.partition(".")[0]) for module, name in functions]
    seen: set[Name] = set()
    found: dict[ast.stmt, tuple[str, str, int]] = {}
    while pending:
        name = owner, word = pending.pop()
        if name in seen or not _file(owner):
            continue
        seen.add(name)
        module = _read(owner)
        if word == EVERYTHING:
            pending += [(owner, other) for other in (*module.statements, *module.imports)]
        for statement in module.statements.get(word, ()):
            found[statement] = owner, min(_subjects(statement)), statement.lineno
            pending += _references(owner, module, statement)
        pending += module.imports.get(word, ())
        pending.append((f"{owner}.{word}", EVERYTHING))
    return [(found[statement][0], statement) for statement in sorted(found, key=found.__getitem__)]


@cache
def _file(module: str) -> Path | None:
    top, *parts = module.split(".")
    path = PACKAGE_ROOT.joinpath(*parts)
    options = path / "__init__.py", path.with_name(path.name + ".py")
    return next((file for file in options if top == PACKAGE and file.is_file()), None)


@cache
def _read(name: str) -> _Module:
    file = _file(name)
    assert file is not None
    module = _Module(name if file.name == "__init__.py" else name.rpartition(".")[0])
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.package)
            for alias in node.names:
                module.imports[alias.asname or alias.name].add((origin, alias.name))
        # A claim's decorator holds its wording, which has no bearing on its result.
        elif isinstance(node, ast.FunctionDef) and _is_claim(node):
            node.decorator_list = []
    for statement in tree.body:
        for subject in _subjects(statement):
            module.statements[subject].append(statement)
    return module


def _is_claim(node: ast.FunctionDef) -> bool:
    return node.returns is not None and ast.unparse(node.returns) == "Outcome"


def _subjects(statement: ast.stmt) -> set[str]:
    """The names that a statement defines, or else all those that it might change."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    stored = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    if stored and isinstance(statement, ast.Assign | ast.AnnAssign):
        return stored
    nested = (node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef))
    return {*(node.id for node in names), *nested}


def _references(owner: str, module: _Module, node: ast.AST) -> Iterator[Name]:
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        targets = [".".join(origin) for origin in module.imports.get(node.value.id, ())]
        if targets and all(map(_file, targets)):
            yield from ((target, node.attr) for target in targets)
            return
    if isinstance(node, ast.Name):
        yield owner, node.id
    for part, value in ast.iter_fields(node):
        if part not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _references(owner, module, child)
