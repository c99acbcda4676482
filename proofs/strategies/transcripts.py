"""The text of an object's hooks, to print with a strategy that is found.

The live functions are what is played and proved. Nothing rests on the text.
"""

import ast
import builtins
import reprlib
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import count
from types import FunctionType, MethodType
from typing import Any

from ...model import Move, strategy
from ..compiler.loader import ARGUMENTS
from ..compiler.sources import Source, Unsupported, codes_in
from ..compiler.values import is_constant

_IMPORTABLE = Move, strategy.opening, strategy.reply, strategy.partner
_MISSING = object()


def names_like(wanted: str) -> Iterator[str]:
    return (f"{wanted}_{number}" if number > 1 else wanted for number in count(1))


def transcript(name: str, hooks: dict[str, Any]) -> str:
    """A file with the hooks and all that they read, or else a comment that asks for them."""
    file = _File(hooks)
    try:
        for hook, value in hooks.items():
            file.write(hook, value)
    except Unsupported:
        return f"# Put your own {', '.join(hooks)}, from {name}, here.\n"
    return "\n\n\n".join(file.blocks) + "\n"


class _File:
    """Gives each function and constant a name, and writes it once."""

    def __init__(self, hooks: dict[str, Any]) -> None:
        self.values = dict.fromkeys(ARGUMENTS, _MISSING) | hooks
        self.blocks: list[str] = []

    def name_for(self, value: Any, wanted: str, taken: set[str]) -> str:
        for name in names_like(wanted):
            if name not in taken and not hasattr(builtins, name):
                if name not in self.values:
                    self.values[name] = value
                    self.write(name, value)
                held = self.values[name]
                if held is value or (isinstance(value, MethodType) and held == value):
                    break
        return name

    def write(self, name: str, value: Any) -> None:
        if any(value is each for each in _IMPORTABLE):
            alias = "" if value.__name__ == name else f" as {name}"
            self.blocks.append(f"from {value.__module__} import {value.__name__}{alias}")
        elif isinstance(value, FunctionType | MethodType):
            self.blocks.append(_Function(value, self).written(name))
        else:
            self.blocks.append(f"{name} = {ast.unparse(self.literal(value))}")

    def literal(self, value: Any) -> ast.expr:
        if "Move(" in repr(value):
            self.name_for(Move, "Move", set())
        with suppress(SyntaxError):
            if is_constant(value):
                return ast.parse(repr(value), mode="eval").body
        raise Unsupported(f"{reprlib.repr(value)} cannot be written out")


class _Function(ast.NodeTransformer):
    """One live function, with a name of the file for everything that it reads from outside."""

    def __init__(self, function: Any, file: _File) -> None:
        self.file, self.function = file, function
        codes = codes_in(function.__code__)
        self.own = {name for each in codes for name in each.co_varnames + each.co_cellvars}
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        self.outer = function.__globals__ | {name: cell.cell_contents for name, cell in cells}

    def written(self, name: str) -> str:
        function, code = self.function, self.function.__code__
        found = deepcopy(Source.of(code, function.__globals__).definition(code))
        args, named = found.args, function.__kwdefaults__ or {}
        if isinstance(function, MethodType) and (positional := args.posonlyargs or args.args):
            self.own.discard(this := positional.pop(0).arg)
            self.outer[this] = function.__self__
        for argument in (node for node in ast.walk(args) if isinstance(node, ast.arg)):
            argument.annotation = None
        args.defaults = list(map(self.file.literal, function.__defaults__ or ()))
        args.kw_defaults = [
            self.file.literal(named[it.arg]) if it.arg in named else None for it in args.kwonlyargs
        ]
        body = found.body if isinstance(found.body, list) else [ast.Return(found.body)]
        node: Any = ast.parse(f"def {name}(): pass").body[0]
        node.args, node.body = args, list(map(self.visit, body))
        return ast.unparse(ast.fix_missing_locations(node))

    def _meaning(self, node: ast.AST) -> Any:
        """The value of a name from outside the function, or of an attribute of such a holder."""
        if isinstance(node, ast.Name) and node.id not in self.own:
            return self.outer.get(node.id, _MISSING)
        if isinstance(node, ast.Attribute):
            holder = self._meaning(node.value)
            if holder is not _MISSING and not is_constant(holder):
                return getattr(holder, node.attr, _MISSING)
        return _MISSING

    def visit_Name(self, node: ast.Name | ast.Attribute) -> ast.AST:
        if (value := self._meaning(node)) is _MISSING or not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        wanted = node.id if isinstance(node, ast.Name) else node.attr
        return ast.Name(self.file.name_for(value, wanted, self.own), ast.Load())

    visit_Attribute = visit_Name

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.generic_visit(
            ast.Assign([node.target], node.value) if node.value else ast.Pass()
        )
