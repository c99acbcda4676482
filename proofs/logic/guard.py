"""Run a user's function so that whatever goes wrong names its file and line."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any

from ...support.errors import InputError
from .tracer import TooComplex


def _place(file: str, error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    line = next((frame.lineno for frame in reversed(frames) if frame.filename == file), 1)
    return f"{file}:{line}"


def failure_in(file: str, error: Exception, during: str = "") -> InputError:
    return InputError(f"{_place(file, error)}: {during}{type(error).__name__}: {error}")


@dataclass(frozen=True)
class Guarded:
    """`function`, with its result checked by `validate`, which raises TypeError on a bad one."""

    function: Any
    returns: str
    validate: Callable[[object], object]

    def __call__(self, *arguments: Any) -> Any:
        file = self.function.__code__.co_filename
        try:
            value = self.function(*arguments)
        except TooComplex as error:
            raise TooComplex(f"{_place(file, error)}: {error}") from error
        except Exception as error:
            raise failure_in(file, error, f"{self._call_text(arguments)} raised ") from error
        try:
            self.validate(value)
        except TypeError as error:
            place = f"{file}:{self._return_line(arguments)}"
            problem = f"{self._call_text(arguments)} returned {value!r}"
            raise InputError(f"{place}: {problem}, not {self.returns}") from error
        return value

    def _call_text(self, arguments: tuple[Any, ...]) -> str:
        game, *moves = arguments
        board = f"on a {game.rows}×{game.cols} board with {game.digits} digits"
        shown = "".join(f", {tuple(move)}" for move in moves)
        return f"{board}, {self.function.__name__}(game{shown})"

    def _return_line(self, arguments: tuple[Any, ...]) -> int:
        lines = []

        def note(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code is self.function.__code__:
                lines.append(frame.f_lineno)

        previous = sys.getprofile()
        sys.setprofile(note)
        try:
            self.function(*arguments)
        finally:
            sys.setprofile(previous)
        return lines[-1]
