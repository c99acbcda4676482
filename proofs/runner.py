"""Run claims, and turn whatever happens into a verdict."""

from __future__ import annotations

import signal
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..checkers.games.strategies import Beaten
from ..formats.exhibits import game_replay
from ..formats.games import game_name
from ..support.errors import InputError
from ..support.workers import core_count, executor
from .catalogue import Claim, Method, claim_named
from .games.search import Counterexample
from .logic.kernel import NotProved, Vacuous
from .logic.solver import Undecided
from .logic.tracer import TooComplex
from .outcomes import Mismatch, Outcome, Verdict, open_question

# Backstops against a broken model that makes a search endless.
SECONDS_ALLOWED = 600
DEEP_SECONDS_ALLOWED = 3 * 3600


@dataclass(frozen=True)
class Result:
    """`recorded` marks an outcome that was read from the ledger, not checked just now."""

    claim: Claim
    outcome: Outcome
    seconds: float = 0.0
    recorded: bool = False

    @property
    def as_expected(self) -> bool:
        return self.outcome.verdict is self.claim.expected

    @property
    def failed(self) -> bool:
        unsettled = (Verdict.UNDECIDED, Verdict.SKIPPED)
        return not self.as_expected and self.outcome.verdict not in unsettled

    def json(self) -> dict[str, object]:
        found = {"verdict": self.outcome.verdict, "summary": self.outcome.summary}
        return {**self.claim.json(), **found, "seconds": round(self.seconds, 3)}


class _OutOfTime(BaseException):
    """Not an Exception, so that the tracer does not take it for a raise in the model."""


def run_claim(claim: Claim) -> Outcome:
    # A failed side check must not pass for the refutation that a claim expects.
    broken = Verdict.ERROR if claim.expected is Verdict.REFUTED else Verdict.REFUTED
    try:
        outcome = claim.check()
    except Mismatch as error:
        return Outcome(broken, str(error), error.exhibits)
    except Beaten as beaten:
        replay = game_replay(beaten.game, beaten.moves, "The strategy moves illegally")
        summary = f"The strategy fails on {game_name(beaten.game)}. {replay.steps[-1].text}."
        return Outcome(broken, summary, (replay,))
    except Undecided as error:
        return Outcome(Verdict.UNDECIDED, str(error), steps=open_question(error.smtlib))
    except (Counterexample, NotProved, Vacuous) as error:
        return Outcome(Verdict.ERROR, str(error))
    except (TooComplex, InputError) as error:
        return _crash(str(error))
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}:{frame.lineno}"
        return _crash(f"{type(error).__name__} at {place}: {error}")
    if claim.method is Method.Z3 and outcome.verdict is Verdict.PROVED and not outcome.steps:
        return _crash("a z3 proof must hand over its lemmas")
    return outcome


def run_claims(claims: Sequence[Claim], jobs: int | None = None) -> Iterator[Result]:
    """Results as they arrive. Workers do the checking, so that Ctrl-C is felt at once."""
    with executor(min(jobs or core_count(), len(claims) or 1)) as pool:
        futures = {pool.submit(_timed, claim.id): claim for claim in claims}
        for future in as_completed(futures):
            try:
                yield Result(futures[future], *future.result())
            except BrokenExecutor:
                yield Result(futures[future], _crash("a worker process died"))


def run_within(seconds: int, claim: Claim) -> Outcome:
    try:
        with _alarm(seconds):
            return run_claim(claim)
    except _OutOfTime:
        return Outcome(Verdict.UNDECIDED, f"no answer within {seconds} s")


def _crash(message: str) -> Outcome:
    return Outcome(Verdict.ERROR, message, crashed=True)


def _timed(id: str) -> tuple[Outcome, float]:
    claim = claim_named(id)
    started = time.perf_counter()
    outcome = run_within(DEEP_SECONDS_ALLOWED if claim.deep else SECONDS_ALLOWED, claim)
    return outcome, time.perf_counter() - started


@contextmanager
def _alarm(seconds: int) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _OutOfTime

    if not hasattr(signal, "SIGALRM") or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
