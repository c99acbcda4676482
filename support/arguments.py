"""Checks on what callers pass in. Each returns the value, or raises InputError naming it."""

import os
import reprlib
from contextlib import suppress
from math import inf
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from .errors import InputError

LEAST_MEMORY = 16 << 20


def wrong(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {reprlib.repr(value)}")


def of_type(value: object, kind: Any, name: str, wanted: str) -> Any:
    """`kind` is as for isinstance, and `wanted` says it in words: "a name or a Game"."""
    if not isinstance(value, kind):
        raise wrong(name, wanted, value)
    return value


def text(value: object, name: str) -> str:
    return str(of_type(value, str, name, "a string"))


def flag(value: object, name: str) -> bool:
    if not any(value is each for each in (True, False, None)) and not _is_zero_or_one(value):
        raise wrong(name, "True or False", value)
    return bool(value)


def whole(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if number >= least and (most is None or number <= most):
            return number
    span = f", {least} or more" if most is None else f" from {least} to {most}"
    raise wrong(name, f"a whole number{span}", value)


def seconds(value: object, name: str = "time_limit") -> float | None:
    """A time limit. None, and any time too long for a clock to wait, mean no limit."""
    if value is None:
        return None
    if not isinstance(value, Real) or isinstance(value, bool) or value < 0 or value != value:
        raise wrong(name, "a number of seconds, 0 or more", value)
    return float(value) if value < 10**9 else None


def worker_count(value: object) -> int | None:
    """The `jobs` argument. None means one worker a core."""
    return None if value is None else whole(value, "jobs", 1, 256)


def memory(value: object) -> int:
    """A number of bytes, or text such as "8G" or "512 MB". Each unit is 1,024 of the one before."""
    size = value
    if isinstance(value, str):
        from bitmath import parse_string

        with suppress(ValueError):
            size = parse_string(value.strip(), strict=False).bytes
    if not isinstance(size, Real) or not float(size) < inf:
        raise wrong("memory", "a size such as 8G or 512M", value)
    if size < LEAST_MEMORY:
        raise wrong("memory", f"at least {LEAST_MEMORY >> 20}M (a bare number counts bytes)", value)
    return int(float(size))


def path(value: object, name: str) -> Path:
    spelt = os.fsdecode(of_type(value, str | os.PathLike, name, "a path"))
    if "\0" in spelt:
        raise wrong(name, "a path", value)
    return Path(spelt)


def function(value: object, name: str) -> None:
    if not callable(value):
        raise wrong(name, "a function", value)


def _is_zero_or_one(value: object) -> bool:
    # numpy's truth values are neither bool nor Integral.
    numeric = isinstance(value, Integral) or type(value).__name__ in ("bool", "bool_")
    return numeric and value in (0, 1)
