"""The Lean statement reads like the user's file, and is about the game that the file plays."""

import os
import subprocess
import sys

import pytest

from sudokuvs.api import InputError, prove
from sudokuvs.formats.games import parse_boards
from sudokuvs.model import Game
from sudokuvs.proofs.compiler import lean, operations
from sudokuvs.proofs.compiler.statement import PROOF_FOLLOWS, rules_on_one_board
from sudokuvs.proofs.lean.checking import Rejected
from sudokuvs.proofs.logic import smtlib
from sudokuvs.proofs.logic.terms import nonlinear
from sudokuvs.proofs.strategies import judgement
from sudokuvs.proofs.strategies.files import StrategyFile
from sudokuvs.proofs.strategies.proving import lean_text

STRIP = "grid:rows=2,cols=n"
OTHER_ROW = "def reply(game, m):\n    return 1 - m.row, m.col, 1\n"
KNIGHTS = """\
JUMPS = ((1, 2), (2, 1))
FAR = 40
COLOURS = {"white", "black"}

def apart(a, b):
    return abs(a.row - b.row), abs(a.col - b.col)

def colour(move):
    return "white" if move.col < FAR else "black"

def allowed(game, move):
    return colour(move) in COLOURS

def clash(game, a, b):
    end, fun = apart(a, b)
    return a.row == b.row and any((end + 1, fun) == jump for jump in JUMPS) and a.col != FAR

"""


def text_of(source, game=STRIP):
    return lean_text(StrategyFile("mine.py", source), parse_boards(game))


def statement_of(*arguments):
    return text_of(*arguments).partition(PROOF_FOLLOWS)[0]


def test_cram_reads_as_it_was_written(root):
    text = statement_of((root / "examples/cram.py").read_text(), "grid:rows=m,cols=n,digits=2")
    assert (
        "def far_end (move : Move) : Int × Int :=\n"
        "  if move.digit == 1 then (move.row, move.col + 1) else (move.row + 1, move.col)\n"
    ) in text
    assert "  let row : Int := (far_end move).1\n" in text
    assert "  far_end a == (b.row, b.col) || far_end a == far_end b\n" in text
    assert "def applies (game : Board) : Bool :=\n  game.rows > 0 && game.cols > 0 &&" in text
    assert max(map(len, text.splitlines())) <= 100
    assert text.count("\n") < 100


def test_constants_and_locals_keep_their_names(checked_in_lean):
    text = text_of(KNIGHTS + OTHER_ROW)
    assert "def JUMPS : List (Int × Int) :=\n  [(1, 2), (2, 1)]\n" in text
    assert "let end' : Int := (apart a b).1" in text
    assert "JUMPS.any (fun jump => (end' + 1, fun') == jump) && a.col != FAR\n" in text
    checked_in_lean(text)


def test_an_unrolled_loop_names_its_table():
    rule = "STEPS = (2, 5, 7)\ndef clash(game, a, b):\n    for step in STEPS:\n"
    rule += "        if a.row == b.row and a.col + step == b.col: return True\n    return False\n"
    assert "a.col + index STEPS 2 == b.col" in statement_of(rule + OTHER_ROW)


def test_the_same_input_gives_the_same_file_anywhere(tmp_path):
    texts = set()
    for seed in "12":
        (folder := tmp_path / seed).mkdir()
        (folder / "mine.py").write_text(KNIGHTS + OTHER_ROW)
        command = "-m", "sudokuvs", "prove", folder / "mine.py", "--game", STRIP, "--lean", "o.lean"
        env = {**os.environ, "PYTHONHASHSEED": seed, "PATH": str(folder)}
        subprocess.run([sys.executable, *command], cwd=folder, env=env, check=True)
        texts.add((folder / "o.lean").read_text())
    assert len(texts) == 1


@pytest.fixture
def judged(tmp_path):
    def run(source, game=STRIP, **more):
        (tmp_path / "mine.py").write_text(source)
        return prove(tmp_path / "mine.py", game, **more)

    return run


def test_a_value_of_an_unknown_type_is_not_taken_for_unequal(judged):
    hole = "A = {10: 1}\ndef allowed(game, m):\n"
    hole += "    return m.row or {m.col} != max(A.keys(), A.keys())\n"
    with pytest.raises(InputError, match=r"mine\.py:3: `max"):
        judged(hole + OTHER_ROW)
    assert judged(hole + OTHER_ROW, "grid:rows=2,cols=11").verdict == "refuted"


def test_an_error_far_out_is_found(judged):
    digit = '2 if m.col > 50 and sum((), ("a", "b")[m.col % 2]) == 3 else 1'
    with pytest.raises(InputError, match=r"mine\.py:2: on a 2×52 board .* TypeError"):
        judged(OTHER_ROW.replace(", 1\n", f", {digit}\n"))


def test_a_repeated_word_is_compared(judged):
    digit = '2 if ("a", "b")[m.col % 2] * 2 == "{}" else 1'
    results = (judged(OTHER_ROW.replace(", 1\n", f", {digit.format(it)}\n")) for it in ("c", "bb"))
    assert [each.verdict for each in results] == ["proved", "refuted"]


def test_the_compilers_own_limit_is_not_taken_for_the_users_error(judged):
    rule = "def clash(game, a, b):\n    return (-1) ** (a.col - b.col) == 5\n"
    with pytest.raises(InputError, match=r"mine\.py:2: .* is a float"):
        judged(rule + OTHER_ROW)


def test_a_tuple_is_repeated_as_often_as_the_boards_allow(judged):
    reply = OTHER_ROW.replace("1 - m.row", "1 - len((0,) * m.{})")
    assert judged(reply.format("row")).verdict == "proved"
    with pytest.raises(InputError, match=r"mine\.py:2: .* more than 64 repeats"):
        judged(OTHER_ROW.replace("m.col", "len((0,) * m.col)"))


SHIPS = """\
def length(move):
    return 2 if move.digit == 1 else 3

def allowed(game, move):
    return move.col + length(move) <= game.cols

def clash(game, a, b):
    return a.row == b.row and any(a.col + i == b.col for i in range(length(a)))

def reply(game, move):
    return 1 - move.row, move.col, move.digit
"""
TWO_DIGITS = "grid:rows=2,cols=n,digits=2"


def test_a_loop_may_have_one_of_a_few_lengths(checked_in_lean):
    text = text_of(SHIPS, TWO_DIGITS)
    assert "a.col + 0 == b.col || a.col + 1 == b.col || 2 < length a && a.col + 2 == b.col" in text
    checked_in_lean(text)


def test_the_last_turn_of_such_a_loop_counts(judged):
    """Only the top row has a long ship's third cell, and a short ship needs two cells there."""
    found = judged(SHIPS.replace("b.col for", "b.col and i * a.row < 2 for"), TWO_DIGITS)
    assert (found.verdict, found.game.cols) == ("refuted", 4)


def test_a_bound_that_the_spelling_only_suggests_is_proved(judged):
    rule = "def clash(game, a, b):\n    return a.row == b.row and b.col in [*range({})]\n"
    assert judged(rule.format("max(a.col - 1, 0), a.col + 2") + OTHER_ROW).verdict == "proved"
    with pytest.raises(InputError, match=r"mine\.py:2: the length of this `range` is unknown"):
        judged(rule.format("2 if a.col < 30 else a.col") + OTHER_ROW)


@pytest.mark.parametrize("code", ["return 1 << a.col", "return game.row", "SEEN.append(a)"])
def test_a_branch_that_has_no_rule_is_refused_if_a_game_gets_there(judged, code):
    rule = "SEEN = []\ndef clash(game, a, b):\n    if a.{} > 50:\n        {}\n"
    rule += "    return a.row == b.row\n"
    assert judged(rule.format("row", code) + OTHER_ROW).verdict == "proved"
    with pytest.raises(InputError, match=r"mine\.py:4: "):
        judged(rule.format("col", code) + OTHER_ROW)


def test_a_choice_of_divisors_leaves_the_formulas_linear(checked_in_lean):
    source = (
        "def block(x, side):\n    return x // side\n"
        "def clash(game, a, b):\n    side = 2 if a.digit == 1 else -3\n"
        "    return a.row == b.row and block(a.col, side) == block(b.col, side)\n"
    ) + SHIPS[SHIPS.index("def reply") :]
    theory = judgement.theory_of(StrategyFile("mine.py", source), parse_boards(TWO_DIGITS))
    assert not any(map(nonlinear, theory.terms))
    checked_in_lean(text_of(source, TWO_DIGITS))


def test_a_choice_of_factors_is_taken_case_by_case(judged):
    source = (
        "from sudokuvs.model.strategy import opening, reply\n"
        "def clash(game, a, b):\n"
        "    dr, dc = a.row - b.row, a.col - b.col\n"
        "    u, v = 1 if dr > 0 else -1, 1 if dc > 0 else -1\n"
        "    w = 2 if u * dr > v * dc else 1\n"
        "    return a.digit == b.digit and w * u * dr + (3 - w) * v * dc == 5"
        " and game.size % 2 == 0\n"
    )
    found = judged(source, "sudoku")
    assert found.verdict == "proved"
    assert any(step.name.startswith("if x = -1, then") for step in found.steps)


def test_a_string_may_look_like_a_comment(checked_in_lean):
    source = (
        "def mark(move):\n    return '/-' if move.row else ''\n"
        "def clash(game, a, b):\n    return mark(a) == mark(b) and abs(a.col - b.col) == 2\n"
    )
    checked_in_lean(text_of(source + OTHER_ROW))


def test_on_one_board_the_compilers_own_limit_gives_a_table():
    file = StrategyFile("mine.py", "def allowed(game, m):\n    return len('x' * m.col) != 66")
    assert "a table of Python's own answers" in rules_on_one_board(Game(1, 70, 1, rules=file.rules))


def test_no_file_is_written_on_guards_that_fail():
    with pytest.raises(InputError, match="ZeroDivisionError"):
        text_of("def clash(game, a, b):\n    return 0 // (a.col - 70) > 1\n" + OTHER_ROW)


def test_counting_in_a_range_gives_kings():
    source = (
        "def clash(game, a, b):\n    near = range(a.row - 1, a.row + 2).count(b.row)\n"
        "    return near == 1 and abs(a.col - b.col) <= 1\n"
        "def opening(game):\n    return 2, 2, 1\n"
        "def reply(game, move):\n    return 4 - move.row, 4 - move.col, 1\n"
    )
    assert "near == 1 && abs (a.col - b.col) ≤ 1" in statement_of(source, "grid:5")


def test_a_reversed_map_keeps_its_holes(checked_in_lean):
    source = (
        'MAP = ("#..#", "....", "....", "#..#")\n'
        "def allowed(game, move):\n    row = list(reversed(MAP[move.row]))\n"
        '    return row[move.col] == "."\n'
        "def reply(game, move):\n    return 3 - move.row, 3 - move.col, 1\n"
    )
    holes = " ∧ ".join(f"¬ game.onBoard ⟨{r}, {c}, 1⟩" for r in (0, 3) for c in (0, 3))
    seen = f"example : {holes} ∧ game.onBoard ⟨0, 1, 1⟩ := by dsimp only [game]; decide +kernel\n"
    checked_in_lean(text_of(source, "grid:4").replace(PROOF_FOLLOWS, PROOF_FOLLOWS + seen))


# Each of these faults shows only on boards of more than 70 columns.
FAR_OUT = "def clash(game, a, b):\n    return a.row == b.row and max(a.col, 70) == b.col + 1\n"


def test_lean_rejects_a_fault_in_the_front_end(monkeypatch, checked_in_lean):
    monkeypatch.setitem(operations.RULES, max, lambda a, b: b)
    with pytest.raises(Rejected) as rejection:
        checked_in_lean(text_of(FAR_OUT + OTHER_ROW))
    assert "clash.as_in_python" in rejection.value.failures


def test_a_fault_in_the_front_end_is_noticed_without_lean(monkeypatch, judged):
    monkeypatch.setitem(operations.RULES, max, lambda a, b: b)
    found = judged(FAR_OUT + OTHER_ROW)
    assert (found.verdict, "the compiler is at fault" in found.summary) == ("undecided", True)


def test_lean_rejects_a_fault_in_its_printer(monkeypatch, checked_in_lean):
    monkeypatch.setitem(lean._FORMS, "max", "{1}")
    with pytest.raises(Rejected) as rejection:
        checked_in_lean(text_of(FAR_OUT + OTHER_ROW))
    assert "clash.as_in_python" in rejection.value.failures


def test_a_fault_in_the_solvers_printer_gets_no_word_from_lean(monkeypatch, judged, tmp_path):
    real = smtlib._built_in
    monkeypatch.setattr(smtlib, "_built_in", lambda *it: real(*it).replace("(< 70", "(< 70 0"))
    monkeypatch.setattr(judgement, "_recheck", lambda steps: ())
    beaten = OTHER_ROW.replace(", 1\n", ", 2 if m.col > 70 else 1\n")
    found = judged(beaten, lean=tmp_path / "out.lean")
    assert (found.verdict, found.lean) == ("proved", "failed")
