"""Run a user's file, which may be any Python, and check what its hooks return."""

from __future__ import annotations

import ast
import inspect
import reprlib
import sys
import traceback
import typing
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import partial
from importlib.util import decode_source
from keyword import iskeyword
from numbers import Integral
from operator import lt
from pathlib import Path
from secrets import token_hex
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ... import model
from ...model import AnyGame, Game, Move, move_type
from ...support.errors import InputError
from ...support.interrupts import is_users
from ...support.text import one_line
from .operations import apply
from .paths import PROGRESS, fail, fail_if, refuse, unsupported
from .sources import LAZY_ANNOTATIONS, SOURCE, Source
from .syntax import Finished
from .values import alternatives, among, kind_of, on_each, packed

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
# A hook's first answers are kept. Each later one is followed by a kept question, ever more rarely.
ANSWERS_KEPT, REPEATS_AT_FIRST = 4096, 64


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
    except (Exception, SystemExit) as error:
        raise InputError(f"{_place(error, source.place(1))}: {_words(error)}") from error
    finally:
        sys.path.remove(folder)
        del sys.modules[module.__name__]
    return names


def _place(error: BaseException, otherwise: str) -> str:
    """The last line of the traceback that is the user's, and not a library's."""
    users = [it for it in traceback.walk_tb(error.__traceback__) if is_users(it[0])]
    return f"{one_line(users[-1][0].f_code.co_filename)}:{users[-1][1]}" if users else otherwise


def _words(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


class Result(NamedTuple):
    """What a hook must return. `check` takes a real value and `finish` a compiled one."""

    words: str
    check: Callable[[AnyGame, Any], Any]
    finish: Callable[[Any], Any]


def _real_condition(game: AnyGame, value: Any) -> bool:
    is_numpy = getattr(value, "shape", None) == () and value.dtype.kind == "b"
    if not is_numpy and not isinstance(value, Integral):
        raise TypeError
    return bool(value)


def _real_move(game: AnyGame, value: Any) -> Move:
    whole = (type(part) is not bool and isinstance(part, Integral) for part in value)
    if not isinstance(value, tuple) or not all(whole):
        raise TypeError
    return move_type(tuple(game.coordinates))._make(map(int, value))


def as_condition(value: Any) -> Any:
    return among(alternatives(value), lambda it: apply(bool, _of_kind(int, it)))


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
        fail_if(packed(apply(lt, _of_kind(range, span).step, 0)), unsupported(reason))
        return span

    def ranges(it: Any) -> Any:
        if type(it) is not dict or not it or not all(map(is_field, it)):
            refuse("`coordinates` must return a dict with a name for each range")
        return {name: on_each(rising, span) for name, span in it.items()}

    return on_each(ranges, value)


def is_field(name: object) -> bool:
    return type(name) is str and name.isidentifier() and not iskeyword(name) and name[0] != "_"


def optional(finish: Callable[[Any], Any], value: Any) -> Any:
    return among(alternatives(value), lambda it: None if it is None else finish(it))


def _of_kind(kind: type, value: Any) -> Any:
    return value if kind_of(value) is kind else fail(TypeError)


as_opening = partial(optional, as_move)
_MOVE = Result("a move: a tuple of whole numbers ({})", _real_move, as_move)
RESULTS = {
    **dict.fromkeys(
        ("applies", *EVERY_RULE_HOOK), Result("True or False", _real_condition, as_condition)
    ),
    "opening": Result(
        f"None or {_MOVE.words}",
        lambda game, it: None if it is None else _real_move(game, it),
        as_opening,
    ),
    "reply": _MOVE,
}


@dataclass(frozen=True, eq=False)
class Hook(Finished):
    """A user's function. Whatever goes wrong in it is an InputError that names its line."""

    name: str
    _kept: list[tuple[tuple[Any, ...], Any]] = field(default_factory=list)
    _asked: list[int] = field(default_factory=lambda: [0])

    def __call__(self, *arguments: Any) -> Any:
        answer, kept = self._answer(arguments), self._kept
        asked = self._asked[0] = self._asked[0] + 1
        if asked <= ANSWERS_KEPT:
            kept.append((arguments, answer))
        elif asked % 16:
            return answer
        for turn in range(max(REPEATS_AT_FIRST // asked, 1)):
            question, first = kept[(asked * asked // 16 + turn) * 7919 % len(kept)]
            if (second := self._answer(question)) != first:
                raise InputError(
                    f"{self.place()}: {self._asking(question)} gave {first} and then {second}. "
                    "A function must always answer one question in the same way"
                )
        return answer

    def _answer(self, arguments: tuple[Any, ...]) -> Any:
        try:
            value = self.function(*arguments)
        except (Exception, SystemExit) as error:
            place = _place(error, self.place())
            raise InputError(
                f"{place}: {self._asking(arguments)} raised {_words(error)}"
            ) from error
        if type(value) is bool and self.finish is as_condition:
            return value
        try:
            return RESULTS[self.name].check(arguments[0], value)
        except TypeError as error:
            problem = f"{self._asking(arguments)} returned {reprlib.repr(value)}"
            place = self.place(self._return_line(arguments))
            wanted = RESULTS[self.name].words.format(", ".join(arguments[0].coordinates))
            raise InputError(f"{place}: {problem}, not {wanted}") from error

    @property
    def _code(self) -> tuple[CodeType, dict[str, Any]] | None:
        inner = inspect.unwrap(getattr(self.function, "func", self.function))
        return (inner.__code__, inner.__globals__) if hasattr(inner, "__code__") else None

    def place(self, line: int | None = None) -> str:
        if not self._code:
            return f"`{self.name}`"
        return Source.of(*self._code).place(line or self._code[0].co_firstlineno)

    def _asking(self, arguments: tuple[Any, ...]) -> str:
        game, *moves = arguments
        board = (
            game.name
            if game.custom
            else f"a {game.rows}×{game.cols} board with {game.digits} digits"
        )
        given = (repr(it if isinstance(it, str) else tuple(it)) for it in moves)
        return f"on {board}, {self.name}({', '.join(('game', *given))})"

    def _return_line(self, arguments: tuple[Any, ...]) -> int | None:
        lines, previous = list[int | None]([None]), sys.getprofile()

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and self._code and frame.f_code is self._code[0]:
                lines[0] = frame.f_lineno

        sys.setprofile(note)
        try:
            self.function(*arguments)
        finally:
            sys.setprofile(previous)
        return lines[0]


def takes_player(name: str, function: Any, *, always: bool = False) -> bool:
    """Whether it is an `opening` or a `reply` whose next parameter is `player`."""
    try:
        last = [*inspect.signature(function).parameters.values()][len(ARGUMENTS[name])]
    except (TypeError, ValueError, LookupError):
        return False
    fits = last.name == "player" and last.kind in (last.POSITIONAL_ONLY, last.POSITIONAL_OR_KEYWORD)
    return fits and name in ("opening", "reply") and (last.default is last.empty or not always)


def hooks_in(names: Mapping[str, Any], place: Callable[[str], str]) -> dict[str, Hook]:
    """The model's own `clash` may be imported to be called. That is no house rule."""
    hooks = {}
    for name, wanted in ARGUMENTS.items():
        if (function := names.get(name, model.clash)) is not model.clash:
            given = *wanted, *["player"] * takes_player(name, function)
            try:
                inspect.signature(None if inspect.isbuiltin(function) else function).bind(*given)  # type: ignore[arg-type]
            except (TypeError, ValueError) as error:
                more = name in RULE_HOOKS and "missing" in str(error)
                note = " A rule on three moves, or on a whole position, is not supported." * more
                head = f"def {name}({', '.join(wanted)}):"
                raise InputError(f"{place(name)}: write `{head}`{'.' * more}{note}") from error
            hooks[name] = Hook(function, RESULTS[name].finish, name)
    return hooks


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
