"""The claims on deduction rest on the model's own code, at every size that they name."""

import ast
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from sudokuvs.model import Game, Position, deduction, legal_moves
from sudokuvs.proofs.deduction import definitions, groups, theory
from sudokuvs.proofs.games.moves import A, B
from sudokuvs.proofs.games.search import Counterexample
from sudokuvs.proofs.games.theorems import Theorem
from sudokuvs.proofs.harness.catalogue import Method, select
from sudokuvs.proofs.logic.evaluation import Example, evaluate
from sudokuvs.proofs.mutation.copies import mutated_package
from sudokuvs.proofs.mutation.mutants import Mutant, parsed

ALL_SIZES = [claim for claim in select(["deduction.*"]) if claim.method is Method.Z3]
DIGIT_CAP = (
    "for digit in range(1, game.digits + 1))",
    "for digit in range(1, min(game.digits, 9) + 1))",
)


@pytest.fixture
def outcomes(root):
    def run(old, new, *ids):
        text = (root / "model/deduction.py").read_text()
        assert old in text
        with mutated_package(Mutant("deduction.py", "", new, text.replace(old, new, 1))) as load:
            load("proofs.claims.deduction.soundness")
            load("proofs.claims.deduction.examples")
            claims = load("proofs.harness.catalogue")._claims
            return [load("proofs.harness.runner").run_within(120, claims[id]) for id in ids]

    return run


def test_every_function_is_compiled_or_run_on_every_board():
    functions = {n.name for n in parsed("deduction.py").body if isinstance(n, ast.FunctionDef)}
    assert functions == {*definitions.DEFINITIONS, "groups"}


def test_a_cap_on_digits_fails_every_claim(outcomes):
    found = outcomes(*DIGIT_CAP, *(claim.id for claim in ALL_SIZES))
    assert len(found) == 7
    assert all(each.verdict == "error" and "`cell_demand`" in each.summary for each in found)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("game.size <= LARGEST", "game.size <= 16", "`unsupported`"),
        ("if not game.lines:", "if False:", "`unsupported`"),
        ("range(game.cols))", "range(min(game.cols, 1000)))", "`cells`"),
        ("if game.box:", "if game.box and game.size < 10:", "groups of sudoku:box=1x10"),
        ("if game.diagonal:", "if game.diagonal and not game.king:", "no need of"),
        ("if c != cell and", "if c != cell and c[0] < 16 and", "`neighbours`"),
        ("if c != cell and", "if c != cell and not (game.king and game.box) and", "`neighbours`"),
        ("digit) for cell in group)", "digit) for cell in group if digit < 25)", "`group_demand`"),
        ("for cell in group)", "for cell in group[:16])", "is not known"),
        ("kind == Kind.TABOO else", "kind == Kind.TABOO or game.rows > 9 else", "`demands`"),
        ("other != placed and", "other != placed and other.digit < 17 and", "`rules_out`"),
        ("other in near if", "other in near if other.col < 24 and", "`rivals`"),
        ("for move in placed)", "for move in placed if move.row < 9)", "`candidates`"),
        ("for move in placed)", "for move in list(placed)[:81])", "is not known"),
        ("    every = ", "    _ = set(placed)\n    every = ", "a second time"),
        ("for move in placed)", "for _ in every for move in placed)", "a second time"),
        ("if c != cell and", "if (_ := c) != cell and", "keeps state"),
        (
            "lambda move: move in left",
            "lambda move: move.digit < 10 and move in left",
            "`confined`",
        ),
        (
            "not any(map(predicate, self))",
            "len(self) > 9 or not any(map(predicate, self))",
            "`confined`",
        ),
        (
            "return move in demand and",
            "return move.digit < 17 and move in demand and",
            "`is_forced`",
        ),
        (
            "confined(left, demand, ())",
            "len(demand) < 17 and confined(left, demand, ())",
            "`is_error`",
        ),
        (
            "disjoint and len(base) ==",
            "(disjoint or len(base) > 2) and len(base) ==",
            "`crowded_out`",
        ),
        ("len(base) == len(cover)", "len(base) == min(len(cover), 9)", "`crowded_out`"),
        ("sum(map(len, base))", "sum(set(map(len, base)))", "only a sum"),
        (
            "if is_forced(left, demand, m)",
            "if m.digit < 10 and is_forced(left, demand, m)",
            "`forced_moves`",
        ),
        ("return any(is_error", "return game.rows < 17 and any(is_error", "`has_error`"),
        ("if not moves:", "if not moves or game.digits > 9:", "`closure`"),
        ("if not moves:", "if not moves or len(position) > 81:", "`len(position)`"),
        ("while not has_error(game, position, kind):", "for _ in range(81):", "deduction.py:"),
        (
            "\n\ndef group_demand",
            "\ncell_demand = lambda g, c: frozenset()\ndef group_demand",
            "`cell_demand`",
        ),
    ],
)
def test_a_cap_in_any_function_is_caught(outcomes, old, new, words):
    (found,) = outcomes(old, new, "deduction.sound.totem")
    assert found.verdict in ("error", "refuted")
    assert words in found.summary


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [
        ("() if kind == Kind.TABOO else", "() if False else", "kinds-differ"),
        ("() if kind == Kind.TABOO else", "() if True else", "definitions"),
        ("return outer - inner", "return set()", "further-moves"),
        ("confined(left, demand, (move,))", "confined(left, demand, ())", "example"),
    ],
)
def test_a_wrong_model_fails_the_finite_claims(outcomes, old, new, claim):
    (found,) = outcomes(old, new, f"deduction.{claim}")
    assert found.verdict in ("error", "refuted")


def test_a_harmless_refactor_stays_proved(outcomes):
    old = "Demand(Move(*cell, digit) for digit in range(1, game.digits + 1))"
    new = "Demand([Move(cell[0], cell[1], below + 1) for below in range(game.digits)])"
    (found,) = outcomes(old, new, "deduction.sound.taboo")
    assert found.verdict == "proved", found.summary


@pytest.mark.parametrize("box", [None, (2, 3), (5, 5)])
def test_compiled_and_real_rivals_agree(box):
    random, size = Random(0), box[0] * box[1] if box else 7
    ((compiled, _),) = definitions.DEFINITIONS["rivals"]().cases
    seen = set()
    for diagonal, king, knight in product((False, True), repeat=3):
        game = Game(size, size, size, box=box, diagonal=diagonal, king=king, knight=knight)
        flags = {**vars(game), "boxed": bool(box), "house_rules": False}
        values = {term: flags[name] for name, term in definitions.FLAGS.items()}
        values |= dict.fromkeys((definitions.ROWS, definitions.COLS, definitions.DIGITS), size)
        values |= zip((definitions.BOX_ROWS, definitions.BOX_COLS), box or (1, 1), strict=True)
        moves = legal_moves(game, Position())
        move = random.choice(moves)
        for other in random.sample([each for each in moves if each.digit == move.digit], 30):
            at = Example({**values, **A.bound_to(move), **B.bound_to(other)})
            seen.add(real := other in deduction.rivals(game, move))
            assert evaluate(compiled, at) == real
    assert seen == {False, True}


def test_each_claim_is_a_step_of_the_library_on_latin_squares_and_on_sudoku():
    used = set()
    for claim in ALL_SIZES:
        steps = [step for step in claim.check().steps if not step.smtlib]
        assert [step.name.split()[0] for step in steps] == ["latin", "sudoku"]
        used.update(step.library for step in steps)
    assert used == {principle.theorem for principle in theory.DEDUCTION.principles}


@pytest.mark.parametrize(
    ("wrong", "name"),
    [
        (lambda size, number, place: (size, number, place + 1), "are in the grid"),
        (lambda size, number, place: (size, number, place // 2), "cells differ"),
        (lambda size, number, place: (1, place, place), "cells differ, and equal digits"),
    ],
    ids=["off the grid", "a cell twice", "a diagonal that is no rule"],
)
def test_what_is_no_group_fails_an_obligation(monkeypatch, wrong, name):
    monkeypatch.setattr(groups, "_sorts", lambda size, _, __, *at: [wrong(size, *at)])
    with pytest.raises(Counterexample, match=name):
        _ = Theorem(theory.DEMANDS_ARE_MET, replace(theory.THEORIES[0])).lemma
