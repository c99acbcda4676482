"""Load a strategy or rules file. Each statement is checked before it is run."""

from __future__ import annotations
import __future__

import ast
import inspect
import io
import tokenize
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any, NoReturn

from ... import model
from ...checkers.games.strategies import Strategy
from ...model import Game, Move, strategy
from ...support.errors import InputError
from ..games.tracing import move_terms
from ..logic.allowlist import SOURCE, Refused, check_expression, check_function
from ..logic.guard import Guarded, failure_in
from ..logic.tracer import as_one_branch, truth

LARGEST_FILE = 200_000
_MOVE = "a move: three whole numbers (row, col, digit)"

# Each function that a file may define: its arguments, what it returns, and a check of that.
HOOKS: dict[str, tuple[tuple[str, ...], str, Callable[[object], object]]] = {
    "applies": (("game",), "True or False", truth),
    "opening": (("game",), f"None or {_MOVE}", lambda value: value is None or move_terms(value)),
    "reply": (("game", "move"), _MOVE, move_terms),
    "allowed": (("game", "move"), "True or False", truth),
    "clash": (("game", "a", "b"), "True or False", truth),
}
IMPORTABLE: dict[str, dict[str, object]] = {
    model.__name__: {"Game": Game, "Move": Move},
    strategy.__name__: {name: getattr(strategy, name) for name in ("opening", "reply", "partner")},
}
_SKIPPED_BLOCKS = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


@dataclass(frozen=True)
class StrategyFile:
    """A file's name and text. It pickles as those two, and loads again where it arrives."""

    name: str
    source: str

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.source)

    @staticmethod
    def read(path: Path) -> StrategyFile:
        file = StrategyFile(str(path), _read_source(path))
        if not file.hooks:
            raise InputError(f"{path}: the file defines none of {', '.join(HOOKS)}")
        return file

    @cached_property
    def tree(self) -> ast.Module:
        try:
            compile(self.source, self.name, "exec", dont_inherit=True)
            return ast.parse(self.source, self.name)
        except SyntaxError as error:
            raise Refused(f"{self.name}:{error.lineno or 1}: syntax error: {error.msg}") from error
        except (ValueError, RecursionError, MemoryError) as error:
            raise Refused(f"{self.name}:1: Python cannot read this file: {error}") from error

    @cached_property
    def hooks(self) -> dict[str, Guarded]:
        names: dict[str, Any] = {SOURCE: self.source}
        try:
            for statement in self.tree.body:
                self._run(statement, names)
            for value in list(names.values()):
                if isinstance(value, FunctionType):
                    check_function(value)
        except RecursionError as error:
            raise Refused(f"{self.name}:1: the code is nested too deeply to check") from error
        for name in self.unused():
            near = get_close_matches(name.lower(), HOOKS, n=1, cutoff=0.6)
            if near and callable(names.get(name)):
                place = f"{self.name}:{self.line_of(name)}"
                raise Refused(f"{place}: `{name}` is never called. Did you mean `{near[0]}`?")
        return {name: self._hook(name, names[name]) for name in HOOKS if name in names}

    def unused(self) -> list[str]:
        """The names that the file binds at the top level and that nothing reads."""
        nodes = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        used = {node.id for node in nodes if isinstance(node.ctx, ast.Load)}
        bound = (name for statement in self.tree.body for name in _bound(statement))
        return [name for name in bound if name not in {*used, *HOOKS, "annotations"}]

    def line_of(self, name: str) -> int:
        """Where the name was last bound at the top level."""
        return [each.lineno for each in self.tree.body if name in _bound(each)][-1]

    @property
    def rules(self) -> HouseRules | None:
        return HouseRules(self) if self.hooks.keys() & {"allowed", "clash"} else None

    @property
    def player(self) -> Strategy:
        parts = {name: self.hooks[name] for name in ("applies", "opening") if name in self.hooks}
        return Strategy(self.hooks["reply"], **parts)

    def _refuse(self, node: ast.stmt, reason: str) -> NoReturn:
        raise Refused(f"{self.name}:{node.lineno}: {reason}")

    def _hook(self, name: str, function: object) -> Guarded:
        arguments, returns, validate = HOOKS[name]
        try:
            if not isinstance(function, FunctionType):
                raise TypeError
            inspect.signature(function).bind(*arguments)
        except TypeError as error:
            wanted = f"def {name}({', '.join(arguments)}):"
            raise Refused(f"{self.name}:{self.line_of(name)}: write `{wanted}`") from error
        return Guarded(function, returns, validate)

    def _run(self, statement: ast.stmt, names: dict[str, Any]) -> None:
        if any(name.startswith("__") for name in _bound(statement)):
            self._refuse(statement, "names that start with two underscores are reserved")
        match statement:
            case ast.Expr(value=ast.Constant()) | ast.Pass() | ast.AnnAssign(value=None):
                return
            case (
                ast.ImportFrom(module="__future__" | "typing")
                | ast.Import(names=[ast.alias("typing")])
            ):
                return
            case ast.If(test=test, orelse=[]) if ast.unparse(test) in _SKIPPED_BLOCKS:
                return
            case ast.ImportFrom(module=str(module), level=0) if all(
                alias.name in IMPORTABLE.get(module, ()) for alias in statement.names
            ):
                names.update(
                    {a.asname or a.name: IMPORTABLE[module][a.name] for a in statement.names}
                )
                return
            case ast.Import() | ast.ImportFrom():
                allowed = "; ".join(f"{', '.join(n)} from {m}" for m, n in IMPORTABLE.items())
                self._refuse(
                    statement, f"imports could bring in randomness or state. Allowed: {allowed}"
                )
            case ast.FunctionDef(decorator_list=[], args=args):
                evaluated = [*args.defaults, *filter(None, args.kw_defaults)]
            case ast.Assign(targets=[ast.Name()], value=ast.Name()):
                evaluated = []
            case ast.Assign(targets=targets, value=value):
                evaluated = [value, *(t for t in targets if not _is_plain_target(t))]
            case ast.AnnAssign(target=ast.Name(), value=ast.expr() as value):
                evaluated = [value]
            case _:
                self._refuse(
                    statement, "only constants and undecorated functions may stand at the top level"
                )
        for expression in evaluated:
            check_expression(expression, self.name, names)
        flags = __future__.annotations.compiler_flag
        try:
            exec(compile(ast.Module([statement], []), self.name, "exec", flags, True), names)
        except Exception as error:
            raise failure_in(self.name, error) from error


def _is_plain_target(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_plain_target, node.elts))
    return isinstance(node, ast.Name)


def _bound(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef):
        return [statement.name]
    if isinstance(statement, ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    parts = ast.walk(statement) if isinstance(statement, ast.Assign | ast.AnnAssign) else ()
    return [
        node.id for node in parts if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    ]


def _read_source(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path}: a strategy file may have at most {LARGEST_FILE:,} bytes")
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else None
    try:
        encoding = encoding or tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        text = data.decode(encoding)
    except (SyntaxError, UnicodeError) as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class HouseRules:
    """A file's `allowed` and `clash`, as the model's `Rules`."""

    file: StrategyFile

    @property
    def source(self) -> str:
        return self.file.source

    def allowed(self, game: Game, move: Move) -> bool:
        hook = self.file.hooks.get("allowed")
        return hook is None or as_one_branch(lambda: hook(game, move))

    def clash(self, game: Game, a: Move, b: Move) -> bool:
        hook = self.file.hooks.get("clash")
        return hook is not None and as_one_branch(lambda: hook(game, a, b))


def load_rules(path: Path) -> HouseRules:
    rules = StrategyFile.read(path).rules
    if rules is None:
        raise InputError(f"{path}: a rules file defines `allowed` or `clash`, and this has neither")
    return rules
