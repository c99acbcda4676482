"""Stale means changed: in both directions."""

import ast
import sys
from functools import partial
from textwrap import dedent
from types import SimpleNamespace

import pytest

from sudokuvs.proofs.harness import fingerprint
from sudokuvs.proofs.harness.fingerprint import Linker, code_fingerprint
from sudokuvs.proofs.harness.normal_form import normal_form

SAME = {
    "layout": ("def f(a): return (a+1)", 'def f(a):\n  """Doc."""\n  return a + 1  # Note.'),
    "local": ("def f():\n x = 1\n return x", "def f():\n y: int = 1\n return y"),
    "parameter": ("def f(a, b): return a - b", "def f(b: int, a) -> int: return b - a"),
    "loops": ("f = [x for x in x if x]", "f = [y for y in x if y]"),
    "lambda": ("f = lambda a: a.b", "f = lambda c: c.b"),
    "inner": (
        "def f(a):\n def g():\n  nonlocal a\n  a += 1\n return g",
        "def f(b):\n def h():\n  nonlocal b\n  b += 1\n return h",
    ),
    "handler": (
        "def f():\n try: g()\n except E as e: return e",
        "def f():\n try: g()\n except E as error: return error",
    ),
    "error": ("def f(a): raise E('too big')", "def f(a): raise E(f'{a} is ' + 'large')"),
    "check": ("require(a, 'no a')", "require(a, 'a fails')"),
}
DIFFERENT = {
    "operands": ("def f(a, b): return a - b", "def f(a, b): return b - a"),
    "shadowing": ("def f():\n x = 1\n return y", "def f():\n y = 1\n return y"),
    "keywords": ("def f(a, b): return a\nf(a=1, b=2)", "def f(b, a): return b\nf(a=1, b=2)"),
    "spread": ("def f(a, b): return a\nf(**d)", "def f(b, a): return b\nf(**d)"),
    "keyword only": ("def f(*, a, b): return a", "def f(*, b, a): return b"),
    "default": ("def f(a=1): return a", "def f(a=True): return a"),
    "global": ("def f():\n global a\n a = 1", "def f():\n global b\n b = 1"),
    "field": ("class A:\n x: int\n y: int", "class A:\n y: int\n x: int"),
    "class scope": (
        "class A:\n x = 1\n def f(s): return x",
        "class A:\n y = 1\n def f(s): return y",
    ),
    "locals": ("def f(a): return locals()", "def f(b): return locals()"),
    "error type": ("raise E('a b')", "raise F('a b')"),
    "error tag": ("raise E('left')", "raise E('right')"),
    "error data": ("raise E('a b', x)", "raise E('a b', y)"),
    "summary": ("def f(): return 'a b'", "def f(): return 'a c'"),
    "expected value": ("expect(x, 'a b', 'the x')", "expect(x, 'a c', 'the x')"),
}


@pytest.mark.parametrize("case", [*SAME, *DIFFERENT])
def test_normal_form(case):
    first, second = (normal_form(ast.parse(text)) for text in (SAME | DIFFERENT)[case])
    assert (first == second) == (case in SAME)


@pytest.fixture
def link(tmp_path, monkeypatch):
    """The linked text of `pkg.main.f`, in a package of the given files."""
    monkeypatch.setattr(fingerprint, "PACKAGE", "pkg")
    monkeypatch.setattr(fingerprint, "source_files", lambda: sorted(tmp_path.glob("*.*")))
    monkeypatch.setitem(sys.modules, "pkg", SimpleNamespace(__path__=[str(tmp_path)]))

    def text(main, **others):
        for name, source in {"__init__": "", "a/__init__": "", "main": main, **others}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / f"{name}.py").write_text(dedent(source))
        return Linker([("pkg.main", "f")]).text()

    return text


PLAIN_IMPORTS = [
    "from .a.b import g\ndef f(): return g()",
    "from pkg.a.b import g as h\ndef f(): return h()",
    "from .a import b\ndef f(): return b.g()",
    "from . import a\ndef f(): return a.b.g()",
    "import pkg.a.b\ndef f(): return pkg.a.b.g()",
    "import pkg.a.b as z\ndef f(): return z.g()",
    "def f():\n import pkg.a.b as z\n return z.g()",
    "def f():\n from .a.b import g\n return g()",
]
OTHER_IMPORTS = [
    "from .a.b import *\ndef f(): return g()",
    "def f():\n from . import a\n return a.b.g()",
    "try:\n from .a.b import g\nexcept ImportError:\n g = None\ndef f(): return g()",
    "if x:\n import pkg.a.b\ndef f(): return pkg.a.b.g()",
    "def f():\n from .a.b import g\n g = g or 1\n return g()",
    "from .a import b\ndef f(): return getattr(b, 'g')()",
    "import importlib\ndef f(): return importlib.import_module('pkg.a.b').g()",
    "from importlib import import_module as m\ndef f(): return m('.a.b', __package__).g()",
    "class f:\n from .a.b import g",
    "def f():\n global g\n from .a.b import g\n return g()",
]


@pytest.mark.parametrize("main", PLAIN_IMPORTS + OTHER_IMPORTS)
def test_every_form_of_import_is_followed(link, main):
    assert len({link(main, **{"a/b": f"def g(): return {n}"}) for n in (1, 2)}) == 2


def test_neither_the_form_of_import_nor_the_module_nor_its_other_code_counts(link):
    texts = {
        link(main, **{"a/b": f"def g(): return 1\ndef unused(): return {n}"})
        for n, main in enumerate([*PLAIN_IMPORTS, "def g(): return 1\ndef f(): return g()"])
    }
    assert len(texts) == 1


@pytest.mark.parametrize(
    "main",
    [
        "from itertools import {} as g\ndef f(): return g",
        "def f():\n from itertools import {} as g\n return g",
        "import {} as g\ndef f(): return g.x",
        "from {} import *\ndef f(): return g",
        "def g(): pass\nfrom itertools import {} as g\ndef f(): return g",
        "T = []\nT.append({})\ndef f(): return T",
        "T = [0]\nfor i in [0]: T[i] = {}\ndef f(): return T",
        "if x:\n def combinations(): 1\n def permutations(): 2\ndef f(): return {}",
        "@claim('id', 'Text.', stated_by=[{}])\ndef f() -> Outcome: pass",
        "import math\nmath.pi = {}\ndef f(): return math.pi",
        "def g(): pass\n@overload(g)\ndef _(): return {}\ndef f(): return g()",
        "@claim('id', 'Text.')\n@{}\ndef f() -> Outcome: pass",
    ],
)
def test_what_a_name_is_bound_to_counts(link, main):
    assert link(main.format("combinations")) != link(main.format("permutations"))


@pytest.mark.parametrize(
    "main",
    [
        "@claim('id', '{}')\ndef f() -> Outcome: pass",
        "@claim('id', scope=on(where='{0}'))\n@Fault('{0}')\ndef f() -> Outcome: '{0}'",
    ],
)
def test_a_claims_wording_does_not_count(link, main):
    assert link(main.format("Old.")) == link(main.format("New."))


@pytest.mark.parametrize(
    ("file", "named"), [("known.json", "known.json"), ("run.py", "run.py"), ("Sums.lean", "Sums")]
)
def test_a_file_that_is_named_counts(link, tmp_path, file, named):
    texts = set()
    for data in "12":
        (tmp_path / file).write_text(f"print({data})")
        texts.add(link(f"def f(): return use({named!r})"))
    assert len(texts) == 2


def test_a_claim_does_not_change_what_its_theorems_name(link):
    main = "def f(): pass\n@claim('id', 'Text.', stated_by=[f])\ndef g() -> Outcome: return {}"
    assert link(main.format(1)) == link(main.format(2))


def made_with(value):
    return lambda: value


def test_the_values_that_a_function_was_made_with_count():
    made = made_with(1), made_with(2), partial(made_with, 1), partial(made_with, 2)
    assert len(set(map(code_fingerprint, made))) == 4
