"""What a name from outside a function stands for: a constant, or an attribute of an object."""

import inspect
from contextlib import suppress
from types import FunctionType, MemberDescriptorType, MethodType
from typing import Any, NamedTuple

from ...model import Move
from .operations import RULES
from .paths import PROGRESS, Failure, fail, inline, refuse, unsupported
from .sources import Unsupported
from .terms import FALSE, Definition, Term, known, make
from .values import (
    COMPARABLE,
    COMPOUND,
    Cases,
    NoType,
    is_constant,
    is_move,
    kind_of,
    packed,
    parts_of,
    table,
    unpacked,
)

_PLAIN_DESCRIPTORS = FunctionType, staticmethod, classmethod, MemberDescriptorType
_MISSING = object()


class Assumed(Unsupported):
    """A failure that never arises, for callers who can do without the compiler, and for a note."""


class Computed(NamedTuple):
    """An attribute of the game that is a function of its parameters, which it takes by name."""

    function: Any


def to_name(value: Any) -> Term | None:
    """A constant is a table, unless it is a pair of numbers or a move."""
    is_pair = type(value) is tuple and list(map(type, value)) == [int, int]
    for pack in () if type(value) is bool else (packed,) if is_pair else (table, packed):
        with suppress(NoType):
            return pack(value)
    return None


def constant(name: str, value: Any) -> Any:
    """The value, as a definition if it can be one."""
    progress = PROGRESS.get()
    if (key := (name, id(value))) not in progress.constants:
        named = value
        is_named = is_constant(value) and not progress.compiler.inline
        if is_named and (whole := to_name(value)) is not None:
            named = unpacked(make("apply", whole.type, value=Definition(name, (), whole)))
        # The value is kept, so that no other object gets its `id`.
        progress.constants[key] = named, value
    return progress.constants[key][0]


def attribute(value: Any, name: str) -> Any:
    holder, kind = value, type(value) if is_move(type(value)) else kind_of(value)
    if is_move(kind) and name in value._fields:
        return getattr(value, name)
    if is_move(kind) or kind in COMPARABLE:
        if not hasattr(kind, name):
            fail(AttributeError)
        method = getattr(Move if is_move(kind) else kind, name)
        if not any(method is rule for rule in RULES):
            names = sorted({it.__name__ for it in RULES if "." in it.__qualname__})
            refuse(f"{{}} may keep state, or cannot be compiled. These can: {', '.join(names)}")
        return MethodType(method, value)
    if isinstance(value, Term):
        if name in value.type.fields:
            return unpacked(parts_of(value)[value.type.fields.index(name)])
        holder = known(value)
    is_built_in = isinstance(holder, type) and holder.__module__ == "builtins"
    if is_built_in or name.startswith("__") or type(holder) in COMPOUND:
        refuse(f"{{}} cannot be compiled for this {kind.__name__}. Use numbers and tuples")
    parts = value, *getattr(holder, "__dict__", {}).values()
    if any(isinstance(it, Term | Cases) for it in parts):
        return _of_an_unknown(value, holder, name)
    return constant(name, _present_value(holder, name))


def _present_value(holder: Any, name: str) -> Any:
    """Nothing in the holder is unknown, so the attribute is a constant however Python finds it."""
    try:
        found, again = getattr(holder, name), getattr(holder, name)
    except AttributeError:
        refuse("{} is not defined")
    except Exception as error:
        fail(type(error))
    if found is not again and not ((is_constant(found) or callable(found)) and found == again):
        refuse("{} is something else each time that it is read. Make it a plain attribute")
    stored = inspect.getattr_static(holder, name, _MISSING)
    if stored is not found and type(stored) not in _PLAIN_DESCRIPTORS:
        words = unsupported("{} is computed, and is assumed to keep its present value").args
        PROGRESS.get().failures.append(Failure(FALSE, Assumed(*words)))
    return found


def _of_an_unknown(value: Any, holder: Any, name: str) -> Any:
    """The holder has the attributes that are not unknown, and none of its code may be run."""
    found: Any = inspect.getattr_static(holder, name, _MISSING)
    if found is _MISSING:
        refuse("{} is not defined")
    is_of_the_class = found is getattr(type(holder), name, None)
    if type(found) is property and is_of_the_class:
        return inline(found.fget, value)
    if type(found) is FunctionType and is_of_the_class:
        return MethodType(found, value)
    if isinstance(found, Computed):
        parameters = zip(value.type.fields, map(unpacked, parts_of(value)), strict=True)
        return inline(found.function, **dict(parameters))
    if hasattr(type(found), "__get__") and name not in vars(holder):
        refuse("{} is computed by a decorator or a library. Make it a plain attribute")
    return constant(name, found)
