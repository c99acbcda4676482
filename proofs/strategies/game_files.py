"""A game file: one whose `coordinates` says what a move is."""

from __future__ import annotations

import inspect
import reprlib
from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property
from typing import NoReturn

from ...formats.game_files import CustomFamily
from ...model import CustomGame
from ...support import arguments
from ...support.errors import InputError
from ...support.text import one_line
from ..compiler import loader
from .files import HouseRules, StrategyFile, load_rules, load_strategy
from .hooks import raised

LARGEST_COORDINATE = 10**18
_RESERVED = (*(each.name for each in fields(CustomGame)), "custom")
_EXAMPLE = '{"ring": range(2), "at": range(n)}'


class GameFile(StrategyFile):
    def _defines_a_game(self, hooks: object) -> bool:
        if not callable(self.names.get("coordinates")):
            raise InputError(
                f"{self.name}: a game file defines the function `coordinates`, and this does not. "
                "House rules go with a board, as in grid:8 --rules FILE"
            )
        return True

    @cached_property
    def rules(self) -> GameRules:
        return self.base.rules if isinstance(self.base, GameFile) else GameRules(self)

    @cached_property
    def parameters(self) -> dict[str, int | None]:
        """Those of `coordinates`, in order, each with its default or None."""
        try:
            listed = inspect.signature(self.hooks["coordinates"].function).parameters.values()
        except ValueError:
            self._refuse("must be a function that is written in Python")
        for each in listed:
            if each.kind not in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY):
                self._refuse("must name each parameter, as in `def coordinates(n, k):`")
            if each.name == "game":
                self._refuse("takes the game's parameters, as in `def coordinates(n, k):`")
            if each.name in _RESERVED or each.name.startswith("_"):
                self._refuse(f"cannot have a parameter called {each.name}. Give it another name")
            default = 0 if each.default is each.empty else each.default
            if type(default) is not int or default < 0:
                self._refuse(f"gives {each.name} a default that is not a whole number from 0")
        return {it.name: None if it.default is it.empty else it.default for it in listed}

    def coordinates(self, values: Mapping[str, int]) -> dict[str, range]:
        """What the hook returns, checked, with each range rising."""
        call = f"coordinates({', '.join(f'{name}={value}' for name, value in values.items())})"
        hook = self.hooks["coordinates"]
        try:
            found = hook.function(**values)
        except (Exception, SystemExit) as error:
            raise InputError(raised(error, hook.place(), call)) from error
        if fault := _fault_in(found):
            raise InputError(f"{hook.place()}: {call} {fault}")
        return {name: span if span.step > 0 else span[::-1] for name, span in found.items()}

    def _refuse(self, fault: str) -> NoReturn:
        raise InputError(f"{self.place_of('coordinates')}: `coordinates` {fault}")


class GameRules(HouseRules):
    file: GameFile

    def member(self, parameters: Mapping[str, int]) -> CustomGame:
        """The game that the file defines for just these parameters."""
        if parameters.keys() != self.file.parameters.keys():
            own, given = (", ".join(it)[:80] or "none" for it in (self.file.parameters, parameters))
            fault = f"the parameters of {self.file.name} are {own}, and not {given}"
            raise InputError(one_line(fault))
        return CustomFamily(self.file).member(parameters)


def _fault_in(found: object) -> str | None:
    if not isinstance(found, dict) or not found:
        return f"returned {reprlib.repr(found)}, not a dict of ranges such as {_EXAMPLE}"
    for name, span in found.items():
        if not loader.is_field(name):
            return f"has the key {reprlib.repr(name)}, which cannot follow `move.` in Python"
        if type(span) is not range:
            return (
                f"gives {reprlib.repr(span)} for {name}, not a range. Number the values, "
                "and leave out any that do not exist by `allowed`"
            )
        if max(abs(span.start), abs(span.stop), abs(span.step)) > LARGEST_COORDINATE:
            return f"gives {name} a range that goes past the limit of 10^18"
    return None


def load_game_file(source: object) -> GameFile:
    """From a path, or from a file that has been read as a strategy."""
    if isinstance(source, GameFile):
        return source
    if isinstance(source, StrategyFile):
        file = GameFile(source.name, source.source)
        vars(file)["names"] = source.names
        return file
    path = arguments.path(source, "a game file")
    return GameFile(str(path), loader.read(path))


def load_any_rules(source: object) -> HouseRules:
    """A game file's rules, or else a board's house rules."""
    file = load_strategy(source)
    is_a_game = callable(file.names.get("coordinates"))
    return load_game_file(file).rules if is_a_game else load_rules(file)
