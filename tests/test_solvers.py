"""The rechecks can fail."""

import pytest

from sudokuvs.proofs.catalogue import claim_named
from sudokuvs.proofs.claims import solvers
from sudokuvs.proofs.runner import run_claim

QUESTION = "(set-logic QF_LIA)(declare-fun x () Int)(assert (< 0 x {}))(check-sat)"


@pytest.mark.parametrize("id", ["solvers.cvc5", "solvers.seeds"])
def test_a_false_obligation_fails_the_run(monkeypatch, id):
    claim = claim_named(id)
    monkeypatch.setattr(solvers, "obligations", lambda: {QUESTION.format(1): "true"})
    assert run_claim(claim).verdict == claim.expected
    monkeypatch.setattr(solvers, "obligations", lambda: {QUESTION.format(2): "false"})
    assert run_claim(claim).verdict == "refuted"


def test_export(sudokuvs, tmp_path):
    sudokuvs("verify", "noble.box-lemma", "--export", "smt")
    texts = [file.read_text() for file in (tmp_path / "smt").glob("*.smt2")]
    assert len(texts) == 4
    assert all(text.endswith("(check-sat)\n") for text in texts)
