"""The quick reading of a conflict graph, against the model's own answers for each pair."""

from dataclasses import replace
from random import Random

import networkx as nx
import pytest

from sudokuvs.api import InputError, graph_game
from sudokuvs.api.values import game_with_rules, house_rules
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.model import Position, grid, latin, legal_moves, sudoku
from sudokuvs.proofs.games import conflicts
from sudokuvs.support.time_limit import Deadline

PLAINLY = ConflictGraph.of


@pytest.fixture
def quickly(monkeypatch):
    """For each game in turn, whether it was read the quick way. It must be read rightly."""
    slowly, reader = [], conflicts.GraphReader()
    monkeypatch.setattr(conflicts, "FEW_MOVES", 0)
    monkeypatch.setattr(conflicts, "PAIRS_AT_ONCE", 500)
    # The sample would hide a fault, by falling back on the model.
    monkeypatch.setattr(conflicts, "ROWS_SAMPLED", 0)
    monkeypatch.setattr(ConflictGraph, "of", lambda *it: slowly.append(1) or PLAINLY(*it))

    def read(game):
        moves, before = legal_moves(game, Position()), len(slowly)
        moves = sorted(Random(0).sample(moves, len(moves) * 7 // 8))
        assert reader(game, moves, Deadline(None)) == PLAINLY(game, moves)
        return len(slowly) == before

    return lambda *games: {*map(read, games)}


def boards(tmp_path, text):
    (file := tmp_path / "rules.py").write_text(text)
    sides = (3, 5, 2), (4, 7, 1), (2, 9, 3)
    rules = house_rules(file)
    games = [*(grid(*it) for it in sides), grid(4, 4, knight=True), latin(3)]
    return [replace(game, rules=rules) for game in games]


def test_boards_game_files_and_graphs(quickly, root):
    assert quickly(sudoku(2, 2, king=True), latin(4, diagonal=True, knight=True)) == {True}
    names = "petersen.py:n=7,k=2", "latin_cube.py:n=3", "domineering.py:m=3,n=4"
    first, *games = (game_with_rules(f"{root}/examples/{name}", None) for name in names)
    assert quickly(first, first.rules.member({"n": 9, "k": 4}), *games) == {True}
    graph = nx.gnm_random_graph(12, 20, seed=0)
    assert quickly(*(graph_game(graph, it) for it in (None, "edges", "col", "snort"))) == {True}


@pytest.mark.parametrize(
    "test",
    [
        "(a.col - b.col) % game.cols == 1",
        "(a.col - 4) // (b.row - 7) + a.col % (b.digit - 5) == -b.row",
        "a.col * 30_000 + 30_000 > b.col * 70_000 * a.digit and a.row * 10**12 % 7 == b.row",
        "max(a.row, b.col) - min(b.row, a.digit) == abs(a.col - 3) + (a.row < b.row)",
        "(a.row - b.row, a.col - b.col) in [(1, 2), (0, -3)]",
        "(2, 5, -1)[a.digit - 3] == b.col - a.col",
        "{1: 2, 3: 0}.get(a.digit) == {0: 2, 4: 0}.get(b.col)",
        "{1: (0, 1), 2: (1, 0)}.get(a.digit, (2, 2)) == (b.row - a.row, b.col - a.col)",
        "any(a.col + step == b.col for step in (2, 3)) and all(a.row != it for it in (0, 3))",
        "any(a.col * step == b.col for step in range(game.rows))",
    ],
)
def test_each_kind_of_expression(quickly, tmp_path, test):
    assert quickly(*boards(tmp_path, f"def clash(game, a, b):\n    return {test}\n")) == {True}


@pytest.mark.parametrize(
    "test",
    [
        "a.col + b.col == len(repr(game)) % 5",
        "a.col + b.col == hash(game) % 5",
        "a.col + b.col == copy.copy(game).cols",
        "a.col + b.col == vars(game)['cols']",
        "a.col * 10**18 * 30 + b.col == 3 * 10**19 + 2",
        "a.col + b.col == ASKED.setdefault(game.cols, game.rows)",
    ],
)
def test_what_is_not_understood_is_read_pair_by_pair(quickly, tmp_path, test):
    text = f"import copy\nASKED = {{}}\ndef clash(game, a, b):\n    return {test}\n"
    assert quickly(*boards(tmp_path, text)) == {False}


def test_state_that_another_hook_keeps_is_not_carried_over(quickly):
    class Remembering:
        def allowed(self, game, move):
            self.size = game.cols
            return True

        def clash(self, game, a, b):
            return a.col + b.col == self.size

    rules = Remembering()
    assert quickly(*(replace(grid(2, cols), rules=rules) for cols in (5, 7, 9))) == {True}


def test_a_rule_that_raises_on_one_pair_is_named(tmp_path):
    text = "def clash(game, a, b):\n    return 1 // (a.col * 100 + b.col - 7731) == 5\n"
    game = replace(boards(tmp_path, text)[0], rows=1, cols=100, digits=1)
    with pytest.raises(InputError, match="ZeroDivisionError"):
        conflicts.GraphReader()(game, legal_moves(game, Position()), Deadline(None))


def test_the_model_overrules_a_wrong_reading(monkeypatch):
    monkeypatch.setattr(conflicts, "_evaluated", lambda *_: [1 << at | 1 for at in range(125)])
    moves = legal_moves(latin(5), Position())
    assert conflicts.GraphReader()(latin(5), moves, Deadline(None)) == PLAINLY(latin(5))
