"""Where the compiler is, under which conditions, and on which paths the code raises."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn

from .sources import Source, Unsupported
from .terms import FALSE, TRUE, Term, all_of

MOST_STEPS = 1_000_000


class Failure(NamedTuple):
    """Python raises `error` if the condition holds, unless an earlier failure's does.

    An error that is an instance is the compiler's own: it has no rule for what Python does there.
    """

    condition: Term
    error: type[BaseException] | Exception


class Raised(Exception):
    """The code raises on every path that gets here, and the failures are noted."""


@dataclass(eq=False)
class Progress:
    """The state of one run of a compiler."""

    compiler: Any
    # How many `any` and `all` over named tables are open.
    binders: int = 0
    constants: dict[object, Any] = field(default_factory=dict)
    path: list[Term] = field(default_factory=list)
    # The length of the path where the latest hook was called.
    entered: int = 0
    failures: list[Failure] = field(default_factory=list)
    place: tuple[Source, ast.expr | ast.stmt] | str = ""
    steps: int = 0


PROGRESS: ContextVar[Progress] = ContextVar("progress")


def inline(function: Any, /, *values: Any, **named: Any) -> Any:
    """Compile a call."""
    return PROGRESS.get().compiler.call(function, *values, **named)


def unsupported(reason: str) -> Unsupported:
    """`{}` in the reason stands for the code that is being compiled."""
    if isinstance(place := PROGRESS.get().place, str):
        return Unsupported(f"{place}: " * bool(place) + reason.replace("{}", "this function"))
    source, node = place
    text = ast.unparse(node).partition("\n")[0]
    code = f"`{text}`" if len(text) <= 60 else f"`{text[:57]}...`"
    return Unsupported(f"{source.place(node.lineno)}: {reason.replace('{}', code)}")


def refuse(reason: str) -> NoReturn:
    raise unsupported(reason)


def count_step() -> None:
    (progress := PROGRESS.get()).steps += 1
    if progress.steps > MOST_STEPS:
        refuse(f"this takes more than {MOST_STEPS:,} steps to compile. Write a formula or a table")


def fail_if(condition: Term, error: type[BaseException] | Exception) -> None:
    if condition is not FALSE:
        progress = PROGRESS.get()
        progress.failures.append(Failure(all_of(*progress.path, condition), error))
    if condition is TRUE:
        raise Raised


def fail(error: type[BaseException] | Exception) -> NoReturn:
    fail_if(TRUE, error)
    raise AssertionError


@contextmanager
def assuming(condition: Term) -> Iterator[None]:
    """Code that runs only under the condition. If it raises, the other paths go on."""
    (path := PROGRESS.get().path).append(condition)
    try:
        with suppress(Raised):
            yield
    finally:
        path.pop()
