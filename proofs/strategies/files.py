"""A strategy or rules file, or an object that has the hooks, loaded so that no hook is ignored."""

from __future__ import annotations

import ast
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from pickle import loads
from typing import Any

from ...checkers.games.strategies import Strategy
from ...support import arguments
from ...support.errors import InputError
from ...support.text import one_line
from ..compiler import loader
from ..compiler.loader import ARGUMENTS, EVERY_RULE_HOOK, MAY_PLAY, Hook, HookRules
from ..compiler.sources import Source
from . import objects
from .bindings import Bindings, Fault
from .hooks import WatchedHook, raised, require_parameters, takes_player
from .transcripts import transcript


@dataclass(frozen=True, eq=False)
class StrategyFile:
    """A file's name and text. One that continues a `base` runs only the lines that it adds."""

    name: str
    source: str
    base: StrategyFile | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line(self.name))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self.source, self.base)

    @staticmethod
    def read(path: Path) -> StrategyFile:
        file = StrategyFile(str(path), loader.read(path))
        if not file.hooks:
            hooks = ", ".join(ARGUMENTS)
            raise InputError(f"{file.name}: the file defines none of {hooks}{file.aside}")
        return file

    @property
    def text(self) -> str:
        """What a found strategy is added to."""
        return self.source.rstrip() + "\n"

    @cached_property
    def bindings(self) -> Bindings:
        try:
            return Bindings(loader.parsed(Source(self.name, self.source)).body)
        except RecursionError as error:
            raise InputError(f"{self.name}:1: the code is nested too deeply") from error

    @cached_property
    def names(self) -> dict[str, Any]:
        if self.base:
            return self._run(self.base.names, self.base.text.count("\n"))
        self._refuse_any(self.bindings.lost_hook())
        names = self._run()
        self._refuse_any(self.bindings.near_miss())
        return names

    def _run(self, *earlier: Any) -> dict[str, Any]:
        loader.parsed(source := Source(self.name, self.source))
        try:
            return loader.run(source, *earlier)
        except (Exception, SystemExit) as error:
            raise InputError(raised(error, source.place(1))) from error

    @cached_property
    def hooks(self) -> dict[str, Hook]:
        hooks = loader.hooks_in(self.names, WatchedHook)
        for name, hook in hooks.items():
            require_parameters(name, hook.function, self.place_of(name))
        if self._has_may_play and not self.why_may_play_is_no_hook:
            hooks["may_play"] = WatchedHook(self.names["may_play"], loader.as_condition, "may_play")
        if self._defines_a_game(hooks):
            hooks["coordinates"] = WatchedHook(
                self.names["coordinates"], lambda it: it, "coordinates"
            )
        return hooks

    @property
    def _has_may_play(self) -> bool:
        return "may_play" in self.names and not objects.is_the_models(self.names["may_play"])

    @cached_property
    def why_may_play_is_no_hook(self) -> str | None:
        """None if it is one, or if there is no such function."""
        if self.base or not self._has_may_play:
            return self.base.why_may_play_is_no_hook if self.base else None
        others = [name for name in (*ARGUMENTS, "coordinates") if name in self.names]
        function, hooks = self.names["may_play"], map(self.names.get, others)
        if "may_play" in self.bindings.reach(others) or objects.reaches(hooks, function):
            return "another hook calls it"
        fits = objects.can_be_may_play(function)
        return None if fits else f"it cannot be called as `may_play({', '.join(MAY_PLAY)})`"

    @property
    def aside(self) -> str:
        """For a message that says that hooks are missing."""
        why = self.why_may_play_is_no_hook
        return f". Its `may_play` is no hook, since {why}" if why else ""

    def _defines_a_game(self, hooks: dict[str, Hook]) -> bool:
        """A `coordinates` that another hook calls is that hook's helper."""
        is_helper = "coordinates" in self.bindings.reach((*ARGUMENTS, *hooks))
        return bool(self.bindings.function("coordinates")) and not is_helper

    def line_of(self, name: str) -> int:
        """Where the name was last bound at the top level."""
        return max((each.line for each in self.bindings.of(name)), default=1)

    def place_of(self, name: str) -> str:
        return f"{self.name}:{self.line_of(name)}"

    @property
    def restriction(self) -> str | None:
        """The condition in `applies`, in the user's own words if it is one expression."""
        if "applies" not in self.hooks:
            return None
        with suppress(AttributeError, InputError):
            function = self.hooks["applies"].function
            code = function.__code__
            match Source.of(code, function.__globals__).definition(code).body:
                case (
                    [ast.Return(ast.expr() as test)]
                    | [ast.Expr(ast.Constant()), ast.Return(ast.expr() as test)]
                    | (ast.expr() as test)
                ) if not hasattr(function, "__wrapped__"):
                    words = ast.unparse(test)
                    return f"({words})" if isinstance(test, ast.BoolOp | ast.IfExp) else words
        return "applies(game)"

    @cached_property
    def rules(self) -> HouseRules | None:
        if self.base:
            return self.base.rules
        return HouseRules(self) if self.hooks.keys() & EVERY_RULE_HOOK else None

    def playing_for(self, side: str | None = None) -> Strategy:
        """In an impartial game there is no side."""
        for name, it in self.hooks.items():
            if not side and takes_player(name, it.function, always=True):
                why = f"`{name}` takes `player`, but the game has no `may_play`, and so no sides"
                raise InputError(f"{it.place()}: {why}{self.aside}")
        told = tuple(it for name, it in self.hooks.items() if takes_player(name, it.function))
        hooks = {it: self.hooks[it] for it in ("reply", "opening", "applies") if it in self.hooks}
        return Strategy(**hooks, side=side, told=told)

    player = property(playing_for)

    def _refuse_any(self, fault: Fault | None) -> None:
        if fault:
            raise InputError(f"{self.name}:{fault[0]}: {fault[1]}")


class LiveHooks(StrategyFile):
    """Those of a module, class or other object, which has no text of its own."""

    def __init__(self, name: str, hooks: dict[str, Any]) -> None:
        super().__init__(name, "")
        vars(self)["names"] = hooks

    def place_of(self, name: str) -> str:
        if not hasattr(hook := self.names[name], "__code__"):
            return self.name
        return Source.of(hook.__code__, hook.__globals__).place(hook.__code__.co_firstlineno)

    def __reduce__(self) -> tuple[Any, ...]:
        from cloudpickle import dumps

        return _unpickled, (self.name, dumps(self.names))

    @cached_property
    def text(self) -> str:
        return transcript(self.name, self.names)


def _unpickled(name: str, hooks: bytes) -> LiveHooks:
    return LiveHooks(name, loads(hooks))


class HouseRules(HookRules):
    def __init__(self, file: StrategyFile) -> None:
        super().__init__(file.hooks)
        self.file = file

    def __reduce__(self) -> tuple[Any, ...]:
        return load_rules, (self.file,)

    @property
    def description(self) -> str:
        named = [f"`{name}`" for name in EVERY_RULE_HOOK if name in self.file.hooks]
        hooks = " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:])))
        return f"{hooks or '`coordinates`'} from {Path(self.file.name).name}"


def load_strategy(source: object) -> StrategyFile:
    """From a path, or from a module, class or other object that has hooks."""
    if isinstance(source, StrategyFile | HouseRules):
        return source if isinstance(source, StrategyFile) else source.file
    if isinstance(source, str | PathLike):
        return StrategyFile.read(arguments.path(source, "a strategy or rules file"))
    return LiveHooks(*objects.hooks_of(source))


def load_rules(source: object) -> HouseRules:
    if isinstance(source, HouseRules):
        return source
    file = load_strategy(source)
    if file.rules is None:
        raise InputError(
            f"{file.name}: a rules file defines `allowed` or `clash`, and this has neither"
            + (file.aside or ", nor `may_play`")
        )
    return file.rules
