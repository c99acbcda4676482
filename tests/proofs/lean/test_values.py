"""The kernel accepts a searched value, and no other. Lean's absence or death loses nothing."""

import json
import re

import pytest

from sudokuvs import api
from sudokuvs.api.values import game_with_rules
from sudokuvs.checkers.games.strategies import Strategy, noble
from sudokuvs.model import Position, grid, latin, replay
from sudokuvs.proofs.compiler.statement import PROOF_FOLLOWS, rules_on_one_board
from sudokuvs.proofs.lean.certificates import documents
from sudokuvs.proofs.lean.checking import CONCLUSION, run_lean

KINGS = grid(1, 3, king=True)


def rejected(lean, values):
    """Which of the values Lean rejects, from 0. They share a file, as the library is most of it."""
    text = documents.document("A test.", values)
    messages = map(json.loads, run_lean([lean, "--json", "--stdin"], text).stdout.splitlines())
    lines = (it["pos"]["line"] for it in messages if it["severity"] == "error")
    before = ("\n".join(text.split("\n")[:line]) for line in lines)
    return {int(re.findall(r"namespace Board(\d+)", it)[-1]) - 1 for it in before}


def by_strategy(game, player, winner):
    proof = documents.strategy_value(game, player).proof
    statement = f"{rules_on_one_board(game)}\ndef Statement : Prop := game.WonBy {winner}\n"
    return documents.Value(winner, None, statement, proof)


def test_true_values_pass_and_each_false_one_fails(lean, root, monkeypatch):
    # So little that some lemmas are taken step by step.
    monkeypatch.setattr(documents, "WORK_AT_ONCE", 10)
    after_two = replay(latin(3), [(0, 0, 1), (1, 1, 2)])
    cram = game_with_rules("grid:rows=2,cols=3,digits=2", root / "examples/cram.py")
    true = [
        documents.searched_value(KINGS, Position()),
        documents.searched_value(grid(1, 5, king=True), Position(), winner=True),
        documents.searched_value(latin(3), after_two),
        documents.searched_value(latin(3), after_two, True),
        documents.searched_value(latin(1), replay(latin(1), [(0, 0, 1)]), True),
        documents.searched_value(grid(0, 0), Position()),
        documents.searched_value(cram, Position()),
        by_strategy(latin(3), noble(), 1),
        by_strategy(latin(2), noble(), 2),
    ]
    kings, _, _, misere, *_ = true
    assert (kings.winner, kings.nimber, true[1].nimber, true[4].winner) == (1, 2, None, 2)
    assert "bySteps" in kings.proof
    changes = [
        (kings, "WonFrom position 1", "WonFrom position 2"),
        (kings, "HasNimber position 2", "HasNimber position 1"),
        (kings, "== 1", "== 2"),
        (kings, "cols := 3", "cols := 4"),
        (kings, "  []", "  [⟨0, 0, 1⟩, ⟨0, 2, 1⟩]"),
        (misere, "MisereWonFrom", "WonFrom"),
    ]
    # The second reply is legal at once, but clashes with an earlier exchange.
    late = Strategy(lambda game, move: (0, (move.col + 3) % 6, 1))
    false = [by_strategy(latin(2), noble(), 1), by_strategy(grid(1, 6, king=True), late, 2)]
    for value, old, new in changes:
        assert old in value.statement
        false.append(value._replace(statement=value.statement.replace(old, new)))
    assert rejected(lean, [*true, *false]) == set(range(len(true), len(true) + len(false)))


def test_the_command_writes_a_file_that_lean_checks(lean, sudokuvs, root, tmp_path):
    asked = "analyse", "grid:5", "1" + "." * 24, "--rules", root / "examples/queens.py", "--json"
    done = sudokuvs(*asked, "--lean", "queens.lean", "--proof", "queens.proof")
    found, text = json.loads(done.stdout), (tmp_path / "queens.lean").read_text()
    assert (done.returncode, found["lean"], found["proof"]) == (0, "checked", "queens.proof")
    trusted = text.partition(PROOF_FOLLOWS)[0]
    winner = found["mover"] if found["mover_wins"] else 3 - found["mover"]
    assert f"WonFrom position {winner} ∧ game.HasNimber position {found['nimber']}" in trusted
    assert "across" in trusted
    assert text.endswith(CONCLUSION)


@pytest.mark.parametrize(
    ("script", "status", "cause"),
    [
        (None, "not run", "not on PATH"),
        ("kill -9 $$", "failed", "ended by a signal"),
        ("exec /bin/sleep 20", "failed", "no answer from Lean"),
    ],
)
def test_trouble_with_lean_loses_nothing(tmp_path, monkeypatch, script, status, cause):
    if script:
        (tmp_path / "lean").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "lean").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    files = {"lean": tmp_path / "a.lean", "proof": tmp_path / "a.proof"}
    found = api.analyse(KINGS, time_limit=2 if "sleep" in str(script) else None, **files)
    assert (found.nimber, found.lean, files["lean"].exists()) == (2, status, True)
    assert cause in found.notes[-1]
    assert next(api.check(files["proof"])).nimber == 2


@pytest.mark.parametrize("proof", [False, True])
def test_past_the_limit_the_other_way_is_named(tmp_path, monkeypatch, proof):
    monkeypatch.setattr(documents, "LIMITS", documents.LIMITS._replace(bytes=20))
    out, certificate = tmp_path / "a.lean", tmp_path / "a.proof" if proof else None
    found = api.analyse(latin(3), misere=True, lean=out, proof=certificate)
    assert (found.lean, out.exists(), bool(found.proof)) == ("not run", False, proof)
    assert found.mover_wins == api.analyse(latin(3), misere=True).mover_wins
    assert re.search("at most 20 bytes.*--proof.*check --verified", found.why_no_lean)


def test_no_file_overwrites_another(tmp_path):
    with pytest.raises(api.InputError, match="overwrite the certificate"):
        api.analyse(KINGS, lean=tmp_path / "a", proof=tmp_path / "a")
    with pytest.raises(api.InputError, match="overwrite the rules"):
        api.analyse(KINGS, lean=tmp_path / "a", rules=tmp_path / "a")
