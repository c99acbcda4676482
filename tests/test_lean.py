"""Lean accepts the model as it is, rejects a wrong one, and cannot be talked round."""

import json
import sys

import pytest

from sudokuvs.formats.games import Family
from sudokuvs.proofs.catalogue import claim_named
from sudokuvs.proofs.games.boards import SymbolicBoards
from sudokuvs.proofs.games.tracing import TracedRules
from sudokuvs.proofs.lean import checking
from sudokuvs.proofs.lean.checking import CONCLUSION, Rejected, Unavailable, checked_axioms
from sudokuvs.proofs.lean.factoring import factored
from sudokuvs.proofs.lean.printing import expression
from sudokuvs.proofs.logic.evaluation import Example, evaluate
from sudokuvs.proofs.logic.kernel import prove
from sudokuvs.proofs.logic.terms import eq, var
from sudokuvs.proofs.runner import run_claim
from sudokuvs.support.errors import InputError


@pytest.fixture(scope="module")
def lean():
    try:
        return checking.find_lean()
    except Unavailable as reason:
        pytest.skip(str(reason))


def verified(sudokuvs, env):
    done = sudokuvs("verify", "--deep", "--json", "-j", 1, "lean.noble", env=env)
    (claim,) = json.loads(done.stdout)["claims"]
    return done.returncode, claim["verdict"], claim["summary"]


def test_the_model_passes(lean):
    outcome = run_claim(claim_named("lean.noble"))
    assert outcome.verdict == "proved", outcome.summary
    assert "Classical.choice, Quot.sound, propext" in outcome.summary


def test_a_harmless_refactor_passes(lean, sudokuvs, edited):
    edited("model/game.py", "0 <= move.row < game.rows", "-1 < move.row <= game.rows - 1")
    edited("model/game.py", "a.row == b.row or a.col == b.col", "b.col == a.col or a.row == b.row")
    edited("model/game.py", "abs(a.row - b.row)", "abs(b.row - a.row)")
    edited("model/strategy.py", "game.rows - 1 - move.row", "-(move.row + 1 - game.rows)")
    edited("model/strategy.py", "game.rows // 2", "(game.rows - 1) // 2")
    env = edited(
        "model/position.py",
        "return on_board(game, move) and ",
        "if not on_board(game, move):\n        return False\n    return ",
    )
    assert verified(sudokuvs, env)[:2] == (0, "proved")


def test_each_fault_breaks_its_lemma(lean, sudokuvs, edited):
    """Lean carries on after an error, so one run shows all three."""
    edited("model/strategy.py", "if digit == game.digits:", "if digit in (game.digits, 1001):")
    edited("model/position.py", "on_board(game, move) and ", "")
    env = edited("model/game.py", "if game.box and same_box(game, a, b)", "if False")
    status, verdict, summary = verified(sudokuvs, env)
    assert (status, verdict) == (1, "error")
    for lemma in ("reply_digits", "legal_iff", "clash_iff"):
        assert lemma in summary.partition(":")[0]


@pytest.mark.parametrize(
    ("proof", "complaint"),
    [
        ("theorem noble : Statement := sorry", "sorryAx"),
        ("axiom given : Statement\ntheorem noble : Statement := given", "rests on given"),
        ("theorem noble : Statement := by unfold Statement; native_decide", "rests on"),
        ("theorem noble : True := trivial", "mismatch"),
        ("def Statement := True\ntheorem noble : Statement := trivial", "already been declared"),
        ("#exit", "not printed"),
    ],
)
def test_only_a_proof_of_the_statement_counts(lean, proof, complaint):
    with pytest.raises(Rejected, match=complaint):
        checked_axioms(lean, f"def Statement := 2 + 2 = 4\n{proof}\n{CONCLUSION}")


def test_division_means_what_it_does_in_python(lean):
    x, y = var("x"), var("y")
    facts = []
    for a, b in ((7, 2), (-7, 2), (7, -2), (-7, -2)):
        for term in (x // y, x % y, x // b, x % b, abs(x)):
            text = expression(term, {x: f"({a} : Int)", y: f"({b} : Int)"}, {})
            facts.append(f"{text} = {evaluate(term, Example({x: a, y: b}))}")
    statement = f"def Statement := {' ∧ '.join(facts)}"
    proof = "theorem noble : Statement := by unfold Statement; and_intros <;> decide"
    text = "\n".join((checking.written("Vocabulary"), statement, proof, CONCLUSION))
    assert "sorryAx" not in checked_axioms(lean, text)


@pytest.mark.parametrize("cheat", ["set_option debug.skipKernelTC true", 'notation "x" => True'])
def test_the_proof_may_not_change_the_rules_of_lean(monkeypatch, cheat):
    monkeypatch.setattr(checking, "written", lambda name: cheat)
    with pytest.raises(InputError, match="may not use"):
        checking.whole_text()


def test_factoring_keeps_the_meaning():
    game = SymbolicBoards.of(Family("sudoku", ("diagonal", "king", "knight"))).game
    rules = TracedRules.of(game)
    for term in (rules.on_board.term, rules.clash.term):
        assert factored(term) is not term
        prove("factoring", [], eq(factored(term), term), example=None, abstract=True)


def test_the_text_needs_no_lean_and_holds_the_statement(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    claim = claim_named("lean.noble")
    assert claim.inputs() == claim.inputs()
    assert checking.written("Statement") in claim.inputs()
    outcome = run_claim(claim)
    assert (outcome.verdict, outcome.summary) == ("skipped", "`lean` is not on PATH")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
@pytest.mark.parametrize(
    ("version", "verdict"),
    [
        ("Lean (version 4.9.0)", "skipped"),
        ("lean 1.0", "skipped"),
        ("Lean (version 9.0.0)", "error"),
    ],
)
def test_an_old_or_silent_lean_proves_nothing(monkeypatch, tmp_path, version, verdict):
    (tmp_path / "lean").write_text(f"#!/bin/sh\necho '{version}'\n")
    (tmp_path / "lean").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run_claim(claim_named("lean.noble")).verdict == verdict
