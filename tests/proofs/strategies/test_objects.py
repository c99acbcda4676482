"""Hooks that come as a module, a class or an object."""

import importlib.util
import itertools
import json
import linecache
import pickle
import random
import sys
from dataclasses import dataclass
from enum import Enum, IntEnum
from functools import cached_property
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from sudokuvs.api import analyse
from sudokuvs.formats.games import Family, parse_boards
from sudokuvs.model import Move, grid, latin, strategy
from sudokuvs.proofs.strategies.files import load_rules, load_strategy
from sudokuvs.proofs.strategies.proving import judge_file
from sudokuvs.support.errors import InputError

GAP = 2
CORNERS = [Move(0, 0, 1)]


def distance(a, b):
    return abs(a.col - b.col)


def near(game, a: Move, b: Move) -> bool:
    """Two columns apart."""
    apart: int = distance(a, b)
    return apart == GAP and a not in CORNERS


def with_gap(gap):
    return SimpleNamespace(clash=lambda game, a, b: distance(a, b) == gap and a != (0, 0, 1))


class Bare:
    def clash(game, a, b, gap=GAP):
        return distance(a, b) == gap and a != Move(0, 0, 1)


class Static:
    clash = staticmethod(near)


class OfTheClass:
    gap = 2

    @classmethod
    def clash(cls, game, a, b):
        gap = distance(a, b)
        return gap == cls.gap and a not in CORNERS


@dataclass
class Instance:
    gap: int = 2

    def clash(self, game, a, b):
        return self.clashes(a, b) and all(a[i] == a[i] * self.gap // 2 for i in range(3))

    def clashes(self, a, b):
        return distance(a, b) == self.gap and a != CORNERS[0]


class Inherited(Instance):
    pass


ONE_LINE = [lambda game, a, b: False, lambda game, a, b: near(game, a, b)]


@pytest.mark.parametrize(
    "holder",
    [
        *(SimpleNamespace(clash=near), SimpleNamespace(clash=ONE_LINE[1]), with_gap(2)),
        *(Bare, Static, Static(), OfTheClass, Instance(), Instance, Inherited()),
    ],
)
def test_rules_mean_what_the_object_means(holder):
    rules = pickle.loads(pickle.dumps(load_rules(holder)))
    moves = [Move(0, col, digit) for col in range(4) for digit in (1, 2)]
    found = [rules.clash(latin(4), a, b) for a in moves for b in moves]
    assert found == [near(latin(4), a, b) for a in moves for b in moves]
    assert rules.description.startswith("`clash` from the ")


class ByProperty:
    @property
    def value(self):
        return json.loads("2")


class Cached:
    value = cached_property(ByProperty.value.fget)


class Forwarding:
    def __getattr__(self, name):
        return getattr(Cached(), name)


class Settings(NamedTuple):
    value: int = 2


def __apart(a, b):
    __columns = distance(a, b)
    return __columns


def mirror_with(settings):
    """The narrowest strip on which it loses has one column more than the value."""
    return SimpleNamespace(
        clash=lambda game, a, b: __apart(a, b) == settings.value and a.row == b.row == 0,
        reply=lambda game, move: (1 - move.row, move.col, 1),
    )


@pytest.mark.parametrize(
    "settings",
    [
        ByProperty(),
        Cached(),
        Forwarding(),
        Settings(),
        Enum("Gap", "A B").B,
        IntEnum("Gap", "A B").B,
    ],
)
def test_an_attribute_has_its_present_value_however_it_is_found(settings):
    found = judge_file(mirror_with(settings), parse_boards("grid:rows=2,cols=n"))
    assert (found.verdict, found.game.cols) == ("refuted", 3)


def test_a_computed_attribute_gets_a_note_and_is_not_relied_on_by_a_search():
    notes = judge_file(mirror_with(ByProperty()), parse_boards("grid:rows=2,cols=n")).notes
    (note,) = (it for it in notes if "assumed" in it)
    assert note.startswith("test_objects.py:")
    assert "`settings.value` is computed" in note
    turns = itertools.count()
    late = type("Late", (), {"value": property(lambda self: next(turns) > 40)})()
    rules = SimpleNamespace(clash=lambda game, a, b: late.value and a.row == b.row)
    with pytest.raises(InputError, match="gave False and then True"):
        analyse("grid:10", rules=rules)


class Restless:
    turns = itertools.count()
    value = property(lambda self: next(self.turns))


class Renamed:
    def clash(self, game, a, b):
        return __apart(a, b) == 2


def imported(tmp_path, monkeypatch, source):
    (tmp_path / "mine.py").write_text(source)
    spec = importlib.util.spec_from_file_location("mine", tmp_path / "mine.py")
    module = importlib.util.module_from_spec(spec)
    monkeypatch.setitem(sys.modules, "mine", module)
    spec.loader.exec_module(module)
    return module


def test_module_is_taken_as_it_is_now(tmp_path, monkeypatch):
    module = imported(
        tmp_path,
        monkeypatch,
        "import os\nfrom sudokuvs.model import clash, replay, strategy\nSHIFT = 0\n"
        "def reply(game, move):\n    row, col, digit = strategy.reply(game, move)\n"
        "    return row, col + SHIFT, digit\n",
    )
    module.SHIFT = 5
    file = load_strategy(module)
    assert list(file.hooks) == ["reply"]
    assert file.player.answer(latin(2), Move(0, 0, 1)) == (1, 6, 2)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("def clash(game, a, b):\n    return False", r"mine\.py:3: `clash` is defined twice"),
        ("def allows(game, move):\n    return False", "Did you mean `allowed`"),
        ("def allows(move):\n    return False", "Did you mean `allowed`"),
        ("if __name__ == '__main__':\n    def allowed(game, move): pass", "is not run"),
    ],
)
def test_module_loses_no_hook(tmp_path, monkeypatch, more, message):
    module = imported(tmp_path, monkeypatch, "def clash(game, a, b):\n    return True\n" + more)
    with pytest.raises(InputError, match=message):
        load_strategy(module)


def test_module_edited_after_import(tmp_path, monkeypatch):
    module = imported(tmp_path, monkeypatch, "def clash(game, a, b):\n    return True\n")
    (tmp_path / "mine.py").write_text("def clash(game, a, b):\n    return False\n")
    assert load_rules(module).clash(latin(2), Move(0, 0, 1), Move(1, 1, 2))
    with pytest.raises(InputError, match="import it again"):
        judge_file(module, Family("latin"))


def test_notebook_cells_are_proved_and_name_their_own_lines(monkeypatch):
    names = {}

    def cell(name, text):
        monkeypatch.setitem(linecache.cache, name, (len(text), None, text.splitlines(True), name))
        exec(compile(text, name, "exec"), names)

    cell("<cell 1>", "# The mirror.\n\ndef turn(n, x):\n    return n - 1 - x\n")
    cell("<cell 2>", "def f(g, m):\n    return turn(g.rows, m.row), turn(g.cols, m.col), m.digit")
    holder = SimpleNamespace(reply=names["f"], applies=lambda game: game.size % 2 == 0)
    assert judge_file(holder, Family("latin")).winner == 2
    cell("<cell 3>", "\n\ndef turn(n, x):\n    # Oops.\n\n    return n // x\n")
    with pytest.raises(InputError, match=r"^<cell 3>:6: .*ZeroDivisionError"):
        judge_file(holder, Family("latin"))


def test_the_models_strategy_module():
    assert load_strategy(strategy).player.first_moves(latin(3)) == [(1, 1, 3)]


class Counting:
    def clash(self, game, a, b):
        self.calls = 1


@dataclass
class NeedsArguments:
    gap: int

    def clash(self, game, a, b):
        return False


def made_by_exec():
    names = {}
    exec("def clash(game, a, b):\n    return False", names)
    return SimpleNamespace(clash=names["clash"])


def forever(game, a, b):
    return forever(game, b, a)


@pytest.mark.parametrize(
    ("holder", "message"),
    [
        *((each, "expected the path of a file") for each in (4, None, b"x", {}, object(), sys)),
        (near, "SimpleNamespace"),
        (SimpleNamespace(clash=3), r"write `def clash\(game, a, b\):`"),
        (SimpleNamespace(clash=max), r"write `def clash"),
        (SimpleNamespace(clash=distance), r"test_objects\.py:\d+: write `def clash"),
        (SimpleNamespace(clashes=near), "Did you mean `clash`"),
        (SimpleNamespace(clashes=near, reply=strategy.reply), "Did you mean `clash`"),
        (SimpleNamespace(reply=strategy.reply), "this has neither"),
        (NeedsArguments, "pass an instance"),
    ],
)
def test_refused(holder, message):
    with pytest.raises(InputError, match=message):
        load_rules(holder)


@pytest.mark.parametrize(
    ("holder", "message"),
    [
        (made_by_exec(), "source of `clash` cannot be found"),
        (SimpleNamespace(clash=lambda game, a, b: random.choice((0, 1))), "`random.choice"),
        (SimpleNamespace(clash=forever), "recursion"),
        (Counting(), "keeps state"),
        (mirror_with(Restless()), "`settings.value` is something else each time"),
        (Renamed(), "its class renames it"),
    ],
)
def test_refused_on_a_family(holder, message):
    with pytest.raises(InputError, match=message):
        judge_file(holder, Family("latin"))


def test_a_strategy_found_for_an_object_is_a_whole_file(tmp_path):
    found = judge_file(Instance(), grid(2, 4))
    (tmp_path / "found.py").write_text(found.strategy)
    assert "gap = 2" in found.strategy
    assert judge_file(tmp_path / "found.py", grid(2, 4)).winner == found.winner == 2
