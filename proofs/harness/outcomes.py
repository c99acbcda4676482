"""What checking a claim yields."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar

from ...formats.exhibits import Exhibit

if TYPE_CHECKING:
    from ..logic.kernel import Lemma

T = TypeVar("T")
OPEN_QUESTION = "undecided"


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    TESTED = "tested"
    CITED = "cited"
    OPEN = "open"
    UNDECIDED = "undecided"
    SKIPPED = "skipped"
    ERROR = "error"


@dataclass(frozen=True)
class ProofStep:
    """A record of one lemma: its SMT-LIB, or its theorem in Lean's library."""

    name: str
    rests_on: tuple[str, ...]
    smtlib: str | None
    library: str | None = None


@dataclass(frozen=True)
class Outcome:
    """The summary and exhibits go into the report, so they hold nothing that varies by run.

    `crashed` marks an error that kept the check from being made, as against a check that failed.
    """

    verdict: Verdict
    summary: str
    exhibits: tuple[Exhibit, ...] = ()
    steps: tuple[ProofStep, ...] = ()
    crashed: bool = False


class Mismatch(Exception):
    """A check inside a claim failed. This is never taken for an expected refutation."""

    def __init__(self, message: str, *exhibits: Exhibit) -> None:
        super().__init__(message)
        self.exhibits = exhibits


def require(found: T | None, failure: str, *exhibits: Exhibit) -> T:
    """Hand back what was found, which must be neither None, false nor empty."""
    if not found:
        raise Mismatch(failure, *exhibits)
    return found


def expect(found: T, expected: object, what: str) -> T:
    """Compare a computed value with a pinned one, and hand back the computed value."""
    require(found == expected, f"{what}: found {found}, expected {expected}")
    return found


def steps_of(lemmas: Iterable[Lemma]) -> tuple[ProofStep, ...]:
    from ..logic.kernel import ancestry

    steps = (
        ProofStep(each.name, tuple(p.name for p in each.rests_on), each.smtlib, each.library)
        for each in ancestry(lemmas)
    )
    return tuple(dict.fromkeys(steps))


def open_question(smtlib: str) -> tuple[ProofStep, ...]:
    """What a solver gave up on, if there is a text to keep."""
    return (ProofStep(OPEN_QUESTION, (), smtlib),) if smtlib else ()


def proved(summary: str, *exhibits: Exhibit, lemmas: Iterable[Lemma] = ()) -> Outcome:
    return Outcome(Verdict.PROVED, summary, exhibits, steps_of(lemmas))


def refuted(summary: str, *exhibits: Exhibit) -> Outcome:
    return Outcome(Verdict.REFUTED, summary, exhibits)


def tested(summary: str, *exhibits: Exhibit) -> Outcome:
    return Outcome(Verdict.TESTED, summary, exhibits)
