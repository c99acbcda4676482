"""Fingerprints of code that ignore comments, docstrings, layout and the Python version."""

import ast
import hashlib
from collections.abc import Callable, Iterable

from ..support.files import PACKAGE_ROOT
from .reach import reached


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def normal_form(node: object) -> str:
    """The syntax tree as text. Empty fields are left out, since Python keeps adding some."""
    if isinstance(node, list):
        return "[" + ",".join(normal_form(item) for item in node if not _is_docstring(item)) + "]"
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        # Some versions leave empty strings between the parts.
        return "f" + normal_form([part for part in node.values if getattr(part, "value", 1) != ""])
    if isinstance(node, ast.AST):
        fields = ((name, value) for name, value in ast.iter_fields(node) if value not in (None, []))
        inner = ",".join(f"{name}={normal_form(value)}" for name, value in sorted(fields))
        return f"{type(node).__name__}({inner})"
    return ascii(node)


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def model_fingerprint() -> str:
    files = sorted((PACKAGE_ROOT / "model").glob("*.py"))
    return digest(f"{file.name}:{normal_form(ast.parse(file.read_bytes()))}" for file in files)


def code_fingerprint(*functions: Callable[..., object]) -> str:
    """A fingerprint of the functions and of every definition in this package that they reach."""
    found = reached((function.__module__, function.__qualname__) for function in functions)
    return digest(f"{module}:{normal_form(statement)}" for module, statement in found)
