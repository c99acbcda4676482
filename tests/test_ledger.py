"""A recorded result counts only while the code that it depends on is unchanged."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from sudokuvs.proofs.catalogue import claim_named
from sudokuvs.proofs.ledger import Ledger, fingerprint
from sudokuvs.proofs.outcomes import Outcome, Verdict
from sudokuvs.proofs.runner import Result, run_claim
from sudokuvs.support.errors import InputError

CLAIM = "lsvs2.three-cases"
VERSION_1 = """{"version": 1, "claims": {"a.b": {"fingerprint": "00", "verdict": "proved",
"summary": "Fine.", "exhibits": [
{"kind": "table", "caption": "c", "header": ["h"], "rows": [["1"]]},
{"kind": "replay", "caption": "r", "steps": [{"text": "t", "board": null}]},
{"kind": "boards", "caption": "b", "boards": [{"rows": 1, "cols": 1, "box": [1, 1],
"cells": ["1"], "marks": ["focus"], "label": "l"}]}]}}}"""


def test_round_trip_and_staleness(tmp_path):
    claim, path = claim_named(CLAIM), tmp_path / "ledger.json"
    outcome = run_claim(claim)
    Ledger(path).record(Result(claim, outcome))
    assert Ledger(path).lookup(claim) == Result(claim, outcome, recorded=True)
    stale = Ledger(path).lookup(replace(claim, inputs=lambda: "other"))
    assert (stale.outcome.verdict, stale.recorded) == ("undecided", False)
    assert f"verify --deep {CLAIM}" in stale.outcome.summary


def test_a_skip_keeps_the_record_and_a_failure_withdraws_it(tmp_path):
    claim, ledger = claim_named(CLAIM), Ledger(tmp_path / "ledger.json")
    kept = []
    for verdict in (Verdict.PROVED, Verdict.SKIPPED, Verdict.REFUTED):
        ledger.record(Result(claim, Outcome(verdict, "")))
        kept.append(Ledger(ledger.path).lookup(claim).recorded)
    assert kept == [True, True, False]


def test_version_1_opens(tmp_path):
    (tmp_path / "ledger.json").write_text(VERSION_1)
    _, outcome = Ledger(tmp_path / "ledger.json").records["a.b"]
    assert [exhibit.caption for exhibit in outcome.exhibits] == ["c", "r", "b"]
    assert outcome.exhibits[2].boards[0].box == (1, 1)


@pytest.mark.parametrize(("text", "message"), [("{", "damaged"), ('{"version": 9}', "upgrade")])
def test_unreadable_ledger(tmp_path, text, message):
    (tmp_path / "ledger.json").write_text(text)
    with pytest.raises(InputError, match=message):
        Ledger(tmp_path / "ledger.json")


@pytest.mark.parametrize(
    ("file", "old", "new", "changes"),
    [
        ("model/game.py", "a.row == b.row or", "(a.row  ==  b.row)  or", False),
        ("model/game.py", "Whether two moves", "Says if two moves", False),
        ("model/strategy.py", "digits + 1", "digits + 2", False),
        ("proofs/claims/small_boards.py", "not maximal", "not full", False),
        ("model/game.py", "a.row == b.row or", "a.row != b.row or", True),
        ("checkers/games/enumeration.py", "60_000", "60_001", True),
    ],
)
def test_fingerprint_follows_the_claims_own_code(edited, tmp_path, file, old, new, changes):
    script = (
        "from sudokuvs.proofs import catalogue, ledger;"
        f"print(ledger.fingerprint(catalogue.claim_named({CLAIM!r})))"
    )
    env = {**os.environ, **edited(file, old, new)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, cwd=tmp_path)
    assert (printed.decode().strip() != fingerprint(claim_named(CLAIM))) == changes


def test_only_a_deep_run_writes_it(sudokuvs, edited, tmp_path):
    env = edited(
        "proofs/claims/small_boards.py", 'scope=on("latin:2"),', 'scope=on("latin:2"), deep=True,'
    )
    ledger = tmp_path / "edited/sudokuvs/proofs/ledger.json"
    ledger.unlink(missing_ok=True)
    assert "add --deep" in sudokuvs("verify", CLAIM, env=env).stderr
    assert sudokuvs("verify", "lsvs2", env=env).returncode == 0
    assert not ledger.exists()
    assert "1 claim: 1 proved" in sudokuvs("verify", "--stale", "lsvs2", env=env).stdout
    assert list(json.loads(ledger.read_text())["claims"]) == [CLAIM]
    assert "nothing to do" in sudokuvs("verify", "--stale", "lsvs2", env=env).stdout
