"""Which folder may import which, and that the wheel will hold them all."""

import ast
import sys
import tomllib
from importlib.util import resolve_name

import pytest

BELOW = {
    "model": [],
    "support": [],
    "formats": ["model", "support"],
    "checkers": ["model", "support"],
    "proofs": ["model", "support", "formats", "checkers"],
    "report": ["model", "support", "formats", "checkers", "proofs"],
    "api": ["model", "support", "formats", "checkers", "proofs", "report"],
    "cli": ["model", "support", "formats", "checkers", "proofs", "report", "api"],
}


def imports(root, file):
    package = ".".join(("sudokuvs", *file.relative_to(root).parent.parts))
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", BELOW)
def test_imports_point_downwards(root, folder):
    for file in (root / folder).rglob("*.py"):
        for name in imports(root, file):
            top, _, rest = name.partition(".")
            if top == "sudokuvs":
                assert rest.split(".")[0] in (folder, *BELOW[folder]), f"{file} imports {name}"
            elif folder == "model":
                assert top in sys.stdlib_module_names, f"{file} imports {name}"


def test_every_package_is_listed(root):
    listed = tomllib.loads((root / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {file.parent for top in BELOW for file in (root / top).rglob("*.py")}
    found = {".".join(("sudokuvs", *folder.relative_to(root).parts)) for folder in folders}
    assert found <= set(listed)
