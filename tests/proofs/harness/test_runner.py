import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from sudokuvs.proofs.harness import runner
from sudokuvs.proofs.harness.catalogue import (
    Fault,
    Method,
    Source,
    Topic,
    claim_named,
    claims_in,
    on,
    select,
)
from sudokuvs.proofs.harness.runner import run_claims, run_within

CLAIM = "lsvs2.three-cases"


def slow():
    end = time.monotonic() + 20
    while time.monotonic() < end:
        pass


@pytest.mark.parametrize("way", ["alarm", "no alarm", "thread"])
def test_a_claim_has_a_time_limit(way, monkeypatch):
    if way == "no alarm":
        monkeypatch.delattr(signal, "SIGALRM", raising=False)
    claim, threads = claim_named(CLAIM), set(threading.enumerate())

    def run():
        return run_within(0.1, replace(claim, check=slow)), run_within(60, claim)

    with ThreadPoolExecutor(1) as pool:
        late, timely = pool.submit(run).result() if way == "thread" else run()
    assert (late.verdict, late.summary) == ("undecided", "no answer within 0.1 s")
    assert timely.verdict == "proved"
    assert set(threading.enumerate()) <= threads


def test_a_worker_that_does_not_answer_is_killed_and_replaced(monkeypatch):
    monkeypatch.setattr(runner, "SECONDS_OF_GRACE", -runner.SECONDS_ALLOWED)
    monkeypatch.setattr(runner, "wait", lambda *_, **__: None)
    results = run_claims(select(["lsvs2.*"]) * 2, 1)
    assert next(results).outcome.summary == "no answer within 600 s"
    monkeypatch.undo()
    assert [result.as_expected for result in results][1:] == [True, True]


def test_sampling_leaves_no_litter(sudokuvs, tmp_path, monkeypatch):
    monkeypatch.delenv("HYPOTHESIS_STORAGE_DIRECTORY", raising=False)
    assert sudokuvs("verify", "playouts.tracer").returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_a_docstring_is_the_sentence_even_where_python_drops_it():
    env = {"PYTHONOPTIMIZE": "2"}
    script = "from sudokuvs.proofs.claims.small.boards import *;"
    script += "from sudokuvs.proofs.harness.catalogue import claim_named;"
    script += f"print(three_cases.__doc__, claim_named({CLAIM!r}).statement)"
    printed = subprocess.check_output(
        [sys.executable, "-c", script], env=os.environ | env, text=True
    )
    assert printed == f"None {claim_named(CLAIM).statement}\n"
    assert "no move is left. In the others" in printed


def test_a_claim_needs_a_sentence_and_comes_before_its_fault():
    ours = claims_in(Topic.SMALL, Source.PROJECT, Method.WITNESS, scope=on("latin:2"))
    with pytest.raises(ValueError, match="needs a sentence"):
        ours("unspoken")(slow)
    with pytest.raises(ValueError, match="first decorator"):
        Fault("here", "gap", "None.")(claim_named(CLAIM).check)
