"""The text and the syntax tree of a function that is running."""

from __future__ import annotations
import __future__

import ast
import linecache
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType
from typing import Any
from weakref import WeakKeyDictionary

from ...support.errors import InputError
from ...support.text import one_line

# The global that holds the `Source` of a file that the loader ran.
SOURCE = "__source__"
LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
Function = ast.FunctionDef | ast.Lambda
# Where each product and quotient was written, for messages.
ORIGINS: WeakKeyDictionary[object, tuple[Source, ast.expr]] = WeakKeyDictionary()


class Unsupported(InputError):
    """Python for which the compiler has no rule. The message starts with the file and line."""


@dataclass(frozen=True)
class Source:
    name: str
    text: str

    @staticmethod
    def of(code: CodeType, names: Mapping[str, Any]) -> Source:
        """That of some code, given its globals."""
        if isinstance(loaded := names.get(SOURCE), Source) and loaded.name == code.co_filename:
            return loaded
        lines = linecache.getlines(code.co_filename, dict(names))
        return Source(one_line(code.co_filename), "".join(lines))

    def place(self, line: int) -> str:
        return f"{self.name}:{line}"

    def definition(self, code: CodeType) -> Function:
        """The `def` or `lambda` that made the code. It is shared, so copy it before changing it."""
        place, name = self.place(code.co_firstlineno), code.co_name
        if not self.text:
            raise Unsupported(
                f"{place}: the source of `{name}` cannot be found, as when it is typed at Python's "
                "own prompt or made by `exec`. Define it in a file or in a notebook's cell"
            )
        if found := _definition(self.text, code):
            return found
        raise Unsupported(
            f"{place}: this is not the source of the `{name}` that is loaded. "
            "If the file was edited since, import it again"
        )


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """The code, and all that is defined inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@lru_cache(maxsize=512)
def _definition(text: str, code: CodeType) -> Function | None:
    """The innermost function at the code's place, provided that the text compiles to the code."""
    line, flags = code.co_firstlineno, code.co_flags & LAZY_ANNOTATIONS
    statements = _statements(text)
    for top in (it for it in statements if _first_line(it) <= line <= (it.end_lineno or line)):
        # A notebook compiles each statement alone, which can give other instructions.
        if any(code in _codes(it, flags) for it in (statements, (top,))):
            for node in reversed(list(ast.walk(top))):
                if isinstance(node, Function) and _first_line(node) == line and _fits(node, code):
                    return node
    return None


def _first_line(node: ast.stmt | ast.expr) -> int:
    return min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))


def _fits(node: Any, code: CodeType) -> bool:
    """Several lambdas may share a line."""
    if not isinstance(node, ast.Lambda) or code.co_name != "<lambda>":
        return getattr(node, "name", None) == code.co_name
    body: Any = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if d]
    return bool(spans) and all(start <= first and last <= end for first, last in spans)


@lru_cache(maxsize=32)
def _statements(text: str) -> tuple[ast.stmt, ...]:
    try:
        return tuple(ast.parse(text).body)
    except SyntaxError:
        return ()


@lru_cache(maxsize=64)
def _codes(statements: tuple[ast.stmt, ...], flags: int) -> set[CodeType]:
    try:
        return set(codes_in(compile(ast.Module(list(statements), []), "", "exec", flags, True)))
    except SyntaxError:
        return set()
