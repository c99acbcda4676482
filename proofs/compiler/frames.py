"""The variables of a running function, and how the arms of a branch are merged."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from .names import constant, to_name
from .paths import PROGRESS, Raised, assuming, fail, refuse
from .sources import Source, codes_in
from .terms import FALSE, TRUE, Term, any_of, ite, make
from .values import choose, is_constant, on_each, plain, unpacked

# A frame keeps, beside its locals, whether each way out has been taken, and what was returned.
EXITS, RESULT = ("return", "break", "continue"), "return value"
UNBOUND = object()


@dataclass(eq=False)
class Frame:
    """The variables of a call or of a comprehension. A library function's has no `source`."""

    source: Source | None
    names: dict[str, Any]
    outer: Frame | FunctionType
    # The length of the path where the present statement began.
    depth: int = 0
    loops: int = 0
    over: bool = False

    def read(self, name: str) -> Any:
        if name.startswith("__") and name not in self._names_in_the_code():
            refuse("{} starts with two underscores, and its class renames it. Use just one")
        if name in self.names:
            if self.over:
                refuse("{} is read after its function or loop has ended. Pass it as an argument")
            return on_each(
                lambda it: fail(UnboundLocalError) if it is UNBOUND else it, self.names[name]
            )
        function: Any = self.outer
        if isinstance(function, Frame):
            return function.read(name)
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        with suppress(KeyError, ValueError):
            if name in cells:
                return constant(name, cells[name].cell_contents)
            names = function.__globals__ if name in function.__globals__ else function.__builtins__
            return constant(name, names[name])
        refuse("{} is not defined")

    def _names_in_the_code(self) -> set[str]:
        if isinstance(self.outer, Frame):
            return self.outer._names_in_the_code()
        codes = codes_in(self.outer.__code__)
        return {it for code in codes for it in code.co_names + code.co_varnames + code.co_freevars}

    def write(self, name: str, value: Any, where: Term = TRUE) -> None:
        if name not in self.names or self.over:
            refuse(f"assigning to `{name}`, which is no local variable here, keeps state")
        self.names[name] = choose(where, value, self.names[name])

    def named(self, name: str, value: Any) -> Any:
        """The value, as a `let` if it can be one."""
        if PROGRESS.get().compiler.inline or PROGRESS.get().binders or not self.source:
            return value
        if self.loops and is_constant(plain(value)):
            return plain(value)
        whole = to_name(value)
        return value if whole is None else unpacked(make("let", whole.type, whole, value=name))

    def sequence(self, steps: Iterable[Callable[[], None]], exits: Sequence[str]) -> None:
        """Each step runs where no step before it has taken one of these exits."""
        path, left = PROGRESS.get().path, []
        names = None
        with suppress(Raised):
            for step in steps:
                step()
                taken = [name for name in exits if self.names[name] is not FALSE]
                gone = any_of(*(self.names[name] for name in taken))
                if gone is TRUE:
                    break
                if taken:
                    left.append((gone, self.names | ({} if taken[1:] else {taken[0]: TRUE})))
                    self.names = self.names | dict.fromkeys(taken, FALSE)
                    path.append(~gone)
            names = self.names
        for gone, earlier in reversed(left):
            path.pop()
            names = earlier if names is None else self._merged(gone, earlier, names)
        if names is None:
            raise Raised
        self.names = names

    def either(self, test: Term, then: Callable[[], Any], otherwise: Callable[[], Any]) -> None:
        before, after = self.names, []
        for guard, run in (test, then), (~test, otherwise):
            if guard is not FALSE:
                self.names = dict(before)
                with assuming(guard):
                    run()
                    after.append(self.names)
        if not after:
            raise Raised
        self.names = self._merged(test, after[0], after[1]) if after[1:] else after[0]

    def _merged(self, test: Term, a: dict[str, Any], b: dict[str, Any]) -> Any:
        """The locals of a side that has returned no longer matter."""
        names = a | b
        for name in (name for name in a if name in b and a[name] is not b[name]):
            if name in (*EXITS, RESULT):
                names[name] = (choose if name == RESULT else ite)(test, a[name], b[name])
            elif TRUE in (a["return"], b["return"]):
                names[name] = b[name] if a["return"] is TRUE else a[name]
            else:
                names[name] = self.named(name, choose(test, a[name], b[name]))
        return names
