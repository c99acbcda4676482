"""Run a user's file, which may be any Python, and check what its hooks return."""

import ast
import sys
import typing
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from importlib.util import decode_source
from keyword import iskeyword
from numbers import Integral
from operator import lt
from pathlib import Path
from secrets import token_hex
from types import ModuleType
from typing import Any

from ... import model
from ...model import AnyGame, Game, Move, move_type
from ...support.errors import InputError
from ...support.text import one_line
from .operations import apply, condition
from .paths import PROGRESS, fail, fail_if, refuse, unsupported
from .sources import LAZY_ANNOTATIONS, SOURCE, Source
from .syntax import Finished
from .values import kind_of, on_each, packed

LARGEST_FILE = 200_000
ARGUMENTS = {
    "applies": ("game",),
    "opening": ("game",),
    "reply": ("game", "move"),
    "allowed": ("game", "move"),
    "clash": ("game", "a", "b"),
}
RULE_HOOKS = ("allowed", "clash")
# `may_play` is a hook only where it cannot be a helper, so it is not among the ARGUMENTS.
MAY_PLAY = ("game", "player", "move")
EVERY_RULE_HOOK = (*RULE_HOOKS, "may_play")


def read(path: Path) -> str:
    name = one_line(path)
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    if len(data) > LARGEST_FILE:
        raise InputError(f"{name}: a strategy file may have at most {LARGEST_FILE:,} bytes")
    try:
        is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
        return decode_source(data.decode("utf-16").encode() if is_wide else data)
    except (SyntaxError, UnicodeError, LookupError) as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise InputError(f"{name}:{line}: this is not UTF-8 text; save it as UTF-8") from error


def parsed(source: Source) -> ast.Module:
    try:
        compile(source.text, source.name, "exec", dont_inherit=True)
        return ast.parse(source.text, source.name)
    except SyntaxError as error:
        raise InputError(f"{source.place(error.lineno or 1)}: syntax error: {error.msg}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError(f"{source.place(1)}: Python cannot read this file: {error}") from error


def run(source: Source, earlier: Mapping[str, Any] | None = None, after: int = 0) -> dict[str, Any]:
    """The file's globals. Given those of its first lines, it runs only the lines `after` them."""
    module = ModuleType(f"rules_{token_hex(4)}")
    names = vars(module)
    # Whatever the file prints must stay out of the answer.
    names.update(typing=typing, TYPE_CHECKING=False, print=partial(print, file=sys.stderr))
    names.update(earlier or {"__file__": source.name}, **{SOURCE: source})
    body = [statement for statement in parsed(source).body if statement.lineno > after]
    code = compile(ast.Module(body, []), source.name, "exec", LAZY_ANNOTATIONS, True)
    sys.path.append(folder := str(Path(source.name).absolute().parent))
    sys.modules[module.__name__] = module
    try:
        with redirect_stdout(sys.stderr):
            exec(code, names)
    finally:
        sys.path.remove(folder)
        del sys.modules[module.__name__]
    return names


def as_condition(value: Any) -> Any:
    return on_each(lambda it: apply(bool, _of_kind(int, it)), value)


def as_number(value: Any) -> Any:
    def whole(it: Any) -> Any:
        return it if packed(_of_kind(int, it)).sort == "Int" else fail(TypeError)

    return on_each(whole, value)


def as_move(value: Any) -> Any:
    kind = PROGRESS.get().compiler.move

    def move(it: Any) -> Any:
        parts = apply(tuple, _of_kind(tuple, it))
        fits = on_each(lambda it: it if len(it) == len(kind._fields) else fail(TypeError), parts)
        return kind(*map(as_number, fits))

    return on_each(move, value)


def as_ranges(value: Any) -> Any:
    """What `coordinates` returns. A game turns a falling range round, and this does not."""

    def rising(span: Any) -> Any:
        reason = "a range in `coordinates` falls, which cannot be compiled. Write it rising"
        fail_if(condition(lt, _of_kind(range, span).step, 0), unsupported(reason))
        return span

    def ranges(it: Any) -> Any:
        if type(it) is not dict or not it or not all(map(is_field, it)):
            refuse("`coordinates` must return a dict with a name for each range")
        return {name: on_each(rising, span) for name, span in it.items()}

    return on_each(ranges, value)


def is_field(name: object) -> bool:
    return type(name) is str and name.isidentifier() and not iskeyword(name) and name[0] != "_"


def optional(finish: Callable[[Any], Any], value: Any) -> Any:
    return on_each(lambda it: None if it is None else finish(it), value)


def _of_kind(kind: type, value: Any) -> Any:
    return value if kind_of(value) is kind else fail(TypeError)


FINISHES: dict[str, Callable[[Any], Any]] = {
    "opening": partial(optional, as_move),
    "reply": as_move,
}


class WrongResult(Exception):
    """Its argument is what a hook returned."""


@dataclass(frozen=True, eq=False)
class Hook(Finished):
    """A user's function. What it really returns is checked as `finish` checks a compiled value."""

    name: str

    def __call__(self, *arguments: Any) -> Any:
        self.note(arguments, answer := self.answer(arguments))
        return answer

    def answer(self, arguments: tuple[Any, ...]) -> Any:
        try:
            return self._checked(arguments[0], self.function(*arguments))
        except (Exception, SystemExit) as error:
            raise InputError(self.words(arguments, error)) from error

    def _checked(self, game: AnyGame, value: Any) -> Any:
        if self.finish is as_condition:
            is_numpys = getattr(value, "shape", None) == () and value.dtype.kind == "b"
            if is_numpys or isinstance(value, int | Integral):
                return bool(value)
        elif value is None and self.name == "opening":
            return None
        elif isinstance(value, tuple) and len(value) == len(names := tuple(game.coordinates)):
            numbers = [int(it) for it in value if type(it) is not bool and isinstance(it, Integral)]
            if len(numbers) == len(names):
                return move_type(names)(*numbers)
        raise WrongResult(value)

    # A subclass supplies these two. They can stop a run, and cannot change an answer.

    def words(self, arguments: tuple[Any, ...], error: BaseException) -> str:
        raise NotImplementedError

    def note(self, arguments: tuple[Any, ...], answer: Any) -> None:
        raise NotImplementedError


def hooks_in(names: Mapping[str, Any], kind: type[Hook]) -> dict[str, Hook]:
    """The model's own `clash` may be imported to be called. That is no house rule."""
    found = (name for name in ARGUMENTS if names.get(name, model.clash) is not model.clash)
    return {name: kind(names[name], FINISHES.get(name, as_condition), name) for name in found}


def _always(game: Game, move: Move) -> bool:
    return True


def _never(game: Game, a: Move, b: Move) -> bool:
    return False


class HookRules:
    """`allowed`, `clash` and perhaps `may_play`, as the model's `Rules`."""

    def __init__(self, hooks: Mapping[str, Hook]) -> None:
        self.allowed: Any = hooks.get("allowed", _always)
        self.clash: Any = hooks.get("clash", _never)
        if "may_play" in hooks:
            self.may_play: Any = hooks["may_play"]
