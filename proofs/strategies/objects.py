"""The hooks of a module, class or object, and the functions that running hooks can reach."""

import ast
import inspect
import reprlib
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from ... import model
from ...support.errors import InputError
from ...support.text import one_line
from ..compiler.loader import ARGUMENTS, MAY_PLAY, RULE_HOOKS
from ..compiler.sources import codes_in
from .bindings import Bindings, near_hook, never_called

Function = FunctionType | MethodType


def hooks_of(holder: Any) -> tuple[str, dict[str, Any]]:
    """Its name in messages, and its hooks."""
    kind = "module" if isinstance(holder, ModuleType) else "class"
    is_named = isinstance(holder, ModuleType | type)
    name = f"the {kind} {holder.__name__}" if is_named else f"the {type(holder).__name__} object"
    holder = _instance(holder, name := one_line(name))
    found = {it: getattr(holder, it) for it in (*ARGUMENTS, "may_play") if hasattr(holder, it)}
    hooks = {it: value for it, value in found.items() if not is_the_models(value)}
    _refuse_near_misses(holder, name, hooks)
    if not hooks:
        raise InputError(
            "expected the path of a file, or a module or object that has any of "
            f"{', '.join(ARGUMENTS)}, not {reprlib.repr(holder)}"
            + (". Pass it as SimpleNamespace(reply=...)" if isinstance(holder, Function) else "")
        )
    _refuse_lost_hooks(holder)
    return name, hooks


def is_the_models(value: object) -> bool:
    """Its own rules may be imported to be called. That makes them no hooks."""
    return value is model.clash or value is model.may_play


def can_be_may_play(function: Any) -> bool:
    try:
        return bool(inspect.signature(function).bind(*MAY_PLAY))
    except (TypeError, ValueError):
        return False


def reaches(hooks: Iterable[Any], function: Any) -> bool:
    plain = getattr(function, "__func__", function)
    return any(getattr(it, "__func__", it) is plain for it in _reached(hooks))


def _instance(holder: Any, name: str) -> Any:
    """A class whose hooks take `self` stands for an instance of it."""
    members = [getattr(holder, hook) for hook in ARGUMENTS if hasattr(holder, hook)]
    members = members or [getattr(holder, "may_play", None)]
    codes = (member.__code__ for member in members if isinstance(member, FunctionType))
    if not isinstance(holder, type) or all(code.co_varnames[:1] != ("self",) for code in codes):
        return holder
    try:
        return holder()
    except TypeError as error:
        raise InputError(f"{name} needs arguments: pass an instance of it") from error


def _refuse_near_misses(holder: object, name: str, hooks: Mapping[str, Any]) -> None:
    """A function that is named almost as a hook, and that no hook names."""
    for member in dir(holder):
        hook = None if member.startswith("__") else near_hook(member)
        value = getattr(holder, member, None) if hook else None
        if not hook or not isinstance(value, Function) or reaches(hooks.values(), value):
            continue
        fits = len(inspect.signature(value).parameters) == len(ARGUMENTS[hook])
        is_imported = isinstance(holder, ModuleType) and not _is_the_users(value)
        if (fits or (hook in RULE_HOOKS and hook not in hooks)) and not is_imported:
            raise InputError(f"{name}: {never_called(member, hook)}")


def _refuse_lost_hooks(holder: object) -> None:
    """A hook that its module or class body defines twice. A notebook does that on purpose."""
    home = holder if isinstance(holder, ModuleType | type) else type(holder)
    if home is sys.modules.get("__main__"):
        return
    try:
        lines, start = inspect.getsourcelines(home)
        tree = ast.parse(textwrap.dedent("".join(lines)))
    except (OSError, TypeError, SyntaxError):
        return
    ast.increment_lineno(tree, max(start - 1, 0))
    body = tree.body if isinstance(home, ModuleType) else getattr(tree.body[0], "body", [])
    if fault := Bindings(body).lost_hook():
        raise InputError(f"{one_line(inspect.getfile(home))}:{fault[0]}: {fault[1]}")


def _is_the_users(function: Function) -> bool:
    package = str(function.__module__).partition(".")[0]
    return package not in (*sys.stdlib_module_names, model.__name__.partition(".")[0])


def _reached(functions: Iterable[Any]) -> Iterator[Any]:
    """All that the functions name, directly or through tables, objects and other functions."""
    pending: list[tuple[Any, frozenset[str]]] = [(it, frozenset()) for it in functions]
    seen: dict[object, Any] = {}
    while pending:
        value, words = pending.pop()
        key = id(value), () if isinstance(value, FunctionType) else words
        if key in seen or isinstance(value, int | str):
            continue
        seen[key] = value
        yield value
        inner: list[Any] = []
        function = value.__func__ if isinstance(value, MethodType) else value
        if isinstance(function, FunctionType):
            if _is_the_users(function):
                codes = codes_in(function.__code__)
                words = frozenset(word for code in codes for word in code.co_names)
                inner += (function.__globals__.get(word) for word in words)
                inner += (*(function.__defaults__ or ()), function.__kwdefaults__)
            inner.append(getattr(value, "__self__", None))
            for cell in function.__closure__ or ():
                with suppress(ValueError):
                    inner.append(cell.cell_contents)
        elif isinstance(value, partial):
            inner += value.func, value.args, value.keywords
        elif isinstance(value, dict | tuple | list | set | frozenset):
            items = value.values() if isinstance(value, dict) else value
            inner += filter(callable, items)
        else:
            for word in (*words, "__wrapped__", "__call__", "__init__", "fget"):
                member = inspect.getattr_static(value, word, None)
                member = getattr(member, "__func__", member)
                inner.append(MethodType(member, value) if type(member) is FunctionType else member)
        pending += ((it, words) for it in inner)
