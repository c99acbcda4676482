"""What a user is told when a hook raises, returns the wrong thing, or changes its answer."""

import inspect
import reprlib
import sys
import traceback
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from ...support.errors import InputError
from ...support.interrupts import is_users
from ...support.text import one_line
from ..compiler.loader import ARGUMENTS, RULE_HOOKS, Hook, WrongResult
from ..compiler.sources import Source

# A hook's first answers are kept. Each later one is followed by a kept question, ever more rarely.
ANSWERS_KEPT, REPEATS_AT_FIRST = 4096, 64


def raised(error: BaseException, place: str, asking: str = "") -> str:
    """It names the last line of the traceback that is the user's, if there is one."""
    for frame, line in traceback.walk_tb(error.__traceback__):
        place = f"{one_line(frame.f_code.co_filename)}:{line}" if is_users(frame) else place
    return f"{place}: {asking and f'{asking} raised '}{type(error).__name__}: {error}"


@dataclass(frozen=True, eq=False)
class WatchedHook(Hook):
    """Whatever goes wrong in it is an InputError that names its line."""

    _kept: list[tuple[tuple[Any, ...], Any]] = field(default_factory=list)
    _asked: list[int] = field(default_factory=lambda: [0])

    def note(self, arguments: tuple[Any, ...], answer: Any) -> None:
        asked = self._asked[0] = self._asked[0] + 1
        if asked <= ANSWERS_KEPT:
            self._kept.append((arguments, answer))
        elif asked % 16:
            return
        for turn in range(max(REPEATS_AT_FIRST // asked, 1)):
            question, first = self._kept[(asked * asked // 16 + turn) * 7919 % len(self._kept)]
            if (second := self.answer(question)) != first:
                raise InputError(
                    f"{self.place()}: {self._asking(question)} gave {first} and then {second}. "
                    "A function must always answer one question in the same way"
                )

    def words(self, arguments: tuple[Any, ...], error: BaseException) -> str:
        if not isinstance(error, WrongResult):
            return raised(error, self.place(), self._asking(arguments))
        move = f"a move: a tuple of whole numbers ({', '.join(arguments[0].coordinates)})"
        wanted = {"opening": f"None or {move}", "reply": move}.get(self.name, "True or False")
        problem = f"{self._asking(arguments)} returned {reprlib.repr(error.args[0])}"
        return f"{self.place(self._return_line(arguments))}: {problem}, not {wanted}"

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


def require_parameters(name: str, function: Any, place: str) -> None:
    given = *ARGUMENTS[name], *["player"] * takes_player(name, function)
    try:
        inspect.signature(None if inspect.isbuiltin(function) else function).bind(*given)  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        more = name in RULE_HOOKS and "missing" in str(error)
        note = ". A rule on three moves, or on a whole position, is not supported." * more
        head = f"def {name}({', '.join(ARGUMENTS[name])}):"
        raise InputError(f"{place}: write `{head}`{note}") from error
