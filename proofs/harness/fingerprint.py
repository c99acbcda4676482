"""Fingerprints of code, which change when its meaning may have changed.

The definitions that a function can reach are read from the source, and numbered as they are met.
A name stands for what it is bound to, so it does not matter which module holds what.
"""

import ast
import hashlib
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache, partial
from importlib.util import resolve_name
from pathlib import Path
from types import FunctionType

from ...support.files import PACKAGE_ROOT
from ...support.sources import source_files
from . import normal_form as forms
from .normal_form import Form, Part, Reference

PACKAGE = __name__.partition(".")[0]
EVERYTHING = "*"

# A module, and one of its top-level names or EVERYTHING.
Name = tuple[str, str]


def digest(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:32]


def model_fingerprint() -> str:
    files = sorted((PACKAGE_ROOT / "model").glob("*.py"))
    return digest(f"{it.name}:{forms.normal_form(ast.parse(it.read_bytes()))}" for it in files)


def code_fingerprint(*functions: Callable[..., object], opaque: Collection[Name] = ()) -> str:
    """A fingerprint of the functions and of all in this package that they reach.

    An `opaque` definition is named, and not entered.
    """
    pieces = list(_pieces(functions, set()))
    roots = [piece for piece in pieces if isinstance(piece, tuple)]
    return digest([Linker(roots, opaque).text(), *(p for p in pieces if isinstance(p, str))])


def _pieces(value: object, seen: set[int]) -> Iterator[Name | str]:
    """Where a callable is defined, and the values that it was made with."""
    if isinstance(value, partial):
        yield from _pieces((value.func, value.args, value.keywords), seen)
    elif isinstance(value, tuple | list):
        yield str(len(value))
        yield from (piece for each in value for piece in _pieces(each, seen))
    elif isinstance(value, int | float | str | None):
        yield ascii(value)
    elif hasattr(value, "__wrapped__"):
        # `wraps` has given the wrapper another's name. What it was made with is read as source.
        if isinstance(value, FunctionType) and value.__globals__["__name__"].startswith(PACKAGE):
            yield value.__globals__["__name__"], value.__code__.co_qualname.partition(".")[0]
        yield from _pieces(value.__wrapped__, seen)
    elif isinstance(value, FunctionType) and id(value) not in seen:
        seen.add(id(value))
        yield value.__module__, value.__qualname__.partition(".")[0]
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        yield from _pieces((cells, value.__defaults__), seen)
    elif is_dataclass(value):
        yield from _pieces([getattr(value, each.name, None) for each in fields(value)], seen)
    elif isinstance(value, dict):
        yield from _pieces(list(value.items()), seen)
    elif isinstance(value, set | frozenset | range):
        yield from _pieces(sorted(value, key=repr), seen)


class Linker:
    def __init__(self, roots: list[Name], opaque: Collection[Name] = ()) -> None:
        self.roots, self.opaque = roots, opaque
        self.met: list[Name] = []
        self.code: list[Form] = []
        self.file = cache(self._file)
        self.entries = cache(lambda module: _entries(Path(self.file(module) or "").read_bytes()))
        self.data = [(path.name, path) for path in source_files() if path.suffix != ".py"]

    def text(self) -> str:
        parts: list[Part] = []
        for module, name in self.roots:
            if not self.file(module):
                raise LookupError(f"there is no source for {module}")
            parts.append(self._meaning(module, (name,) if name in self.entries(module) else ()))
        for module, name in self.met:
            parts += [f"\n{name}:", *self._definition(module, name)]
        return forms.as_text(parts, self.code)

    def _file(self, module: str) -> Path | None:
        top, *parts = module.split(".")
        if top != PACKAGE:
            # A claim may be written outside the package.
            source = module in dict(self.roots) and getattr(sys.modules[module], "__file__", None)
            return Path(source) if source else None
        paths = (Path(root, *parts) for root in sys.modules[PACKAGE].__path__)
        options = (file for path in paths for file in (path / "__init__.py", Path(f"{path}.py")))
        return next((file for file in options if file.is_file()), None)

    def _followed(self, owner: str, reference: Reference) -> str:
        is_package = str(self.file(owner)).endswith("__init__.py")
        module = resolve_name(reference.module, owner if is_package else owner.rpartition(".")[0])
        return self._meaning(module or owner, reference.path)

    def _meaning(self, module: str, path: tuple[str, ...]) -> str:
        """What `module.path` stands for: a numbered definition, or something outside."""
        if not self.file(module):
            return ".".join((module, *path))
        word, rest = path[0] if path else EVERYTHING, path[1:]
        # `from . import x` in a package's own file means the submodule, as no entry at all does.
        inner, entries = f"{module}.{word}", self._bound_to(module, word)
        if path and self.file(inner) and set(entries) <= {Reference(".", (word,))}:
            return self._meaning(inner, rest)
        if path and (not entries or (module, word) in self.opaque):
            return ".".join(path)
        origins = [each for each in entries if path and isinstance(each, Reference)]
        found = [self._followed(module, it.further(rest)) for it in origins]
        if len(entries) == len(found) == 1:
            return found[0]
        if (module, word) not in self.met:
            self.met.append((module, word))
        return ".".join((f"#{self.met.index((module, word))}", *rest, *found))

    def _bound_to(self, module: str, word: str) -> list[ast.stmt | Reference]:
        entries = self.entries(module)
        return [*entries.get(EVERYTHING, ()), *entries.get(word, ())]

    def _definition(self, module: str, word: str) -> Iterator[Part]:
        if word == EVERYTHING:
            names = sorted(self.entries(module).keys() - {EVERYTHING})
            yield from (f"{name}={self._meaning(module, (name,))}" for name in names)
        for statement in self._bound_to(module, word):
            if isinstance(statement, ast.stmt):
                self.code.append(form := _form(statement))
                parts = [
                    self._followed(module, part) if isinstance(part, Reference) else part
                    for part in form.parts
                ]
                yield from parts
                imports = "importlib.import_module" in parts or "__import__" in parts
                for text in form.strings:
                    yield from self._named_by(text, module, imports)

    def _named_by(self, text: str, module: str, imports: bool) -> Iterator[str]:
        """The script, the module or the other files that a string may name."""
        if re.fullmatch(r"\w+\.py", text):
            yield self._followed(module, Reference("." + text.removesuffix(".py")))
        elif imports and re.fullmatch(r"\.*\w+(\.\w+)*", text):
            with suppress(ImportError):
                yield self._followed(module, Reference(text))
        names = (name := text.rpartition("/")[2], f"{name}.lean")
        for name, path in self.data:
            if name in names:
                yield hashlib.sha256(path.read_bytes()).hexdigest()


# The claims share most of their code.
_form = lru_cache(maxsize=8192)(Form)


@lru_cache(maxsize=1024)
def _entries(source: bytes) -> dict[str, list[ast.stmt | Reference]]:
    """For each top-level name of a module, what binds it or may change it, in order."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            _drop_the_claim(node)
    imports = ast.Import, ast.ImportFrom
    own = forms.bound_in([each for each in tree.body if not isinstance(each, imports)])
    entries: dict[str, list[ast.stmt | Reference]] = defaultdict(list)
    for statement in tree.body:
        for node in forms.in_scope([statement]):
            for name, origin in forms.bindings(node) if isinstance(node, imports) else ():
                entries[name].append(statement if name == EVERYTHING else origin)
        names = set(forms.bound_in([statement]))
        match statement:
            case ast.Import() | ast.ImportFrom():
                continue
            case ast.FunctionDef(decorator_list=decorators):
                # As in `@overload(f)` and `@f.register`.
                names |= forms.names_in(*decorators).intersection(own)
            case ast.ClassDef() | ast.Assign(targets=[ast.Name()]) | ast.AnnAssign(ast.Name()):
                pass
            case _:
                # It is run for its effect, which may be on anything that it mentions.
                names |= forms.names_in(statement)
        for name in names:
            entries[name].append(statement)
    return dict(entries)


def _drop_the_claim(function: ast.FunctionDef) -> None:
    """But for its theorems, what a claim's decorators say has no bearing on the result."""
    match function:
        case ast.FunctionDef(
            args=ast.arguments(args=[]),
            returns=ast.Name(id="Outcome"),
            decorator_list=[ast.Call(args=[_, *sentence], keywords=given), *others],
        ) if sentence or ast.get_docstring(function):
            notes = "Fault(", "Answer("
            function.decorator_list = [it for it in others if not ast.unparse(it).startswith(notes)]
            # A default is read outside the function too, but is not taken to change what it names.
            function.args.defaults = [it.value for it in given if it.arg in ("stated_by", None)]
