"""Every z3 obligation again: by a second solver, and under other seeds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial

from ....support.progress import counted
from ...games.theorems import Theorem
from ...harness.catalogue import Claim, Method, Source, Topic, catalogue, claim_named, claims_in, on
from ...harness.fingerprint import code_fingerprint
from ...harness.outcomes import Outcome, Verdict, proved, require, tested
from ...logic.second_solver import cvc5_answer
from ...logic.solver import RESOURCE_LIMIT, Query, Undecided
from .lean import text_of

SEEDS = 10
EVERY = on("latin", "rectangle", "sudoku", where="every z3 obligation")

recheck = claims_in(Topic.TRUST, Source.PROJECT, Method.CVC5, scope=EVERY, deep=True)


def z3_claims() -> list[Claim]:
    return [each for each in catalogue() if each.method is Method.Z3]


@cache
def obligations() -> dict[str, str]:
    """The name of each obligation, by its SMT-LIB text."""
    steps = [step for each in z3_claims() for step in each.check().steps]
    require(steps, "there are no obligations")
    return {step.smtlib: step.name for step in steps if step.smtlib}


def each_obligation(id: str) -> Iterator[tuple[str, str]]:
    return counted(id, obligations().items(), len(obligations()), "obligations")


def _prover(theorem: Theorem) -> object:
    return Theorem(theorem.principle, theorem.theory).lemma


def with_the_z3_claims(id: str) -> str:
    """The code of the claims and of the prover, and what their theorems say today."""
    checks = (each.check for each in (claim_named(id), *z3_claims()))
    stated = (text_of(record, proofs=False) for record in ("lean.noble", "lean.theorems"))
    return "".join((code_fingerprint(*checks, _prover), *stated))


@recheck("solvers.cvc5", inputs=partial(with_the_z3_claims, "solvers.cvc5"))
def second_solver() -> Outcome:
    """cvc5 proves every obligation that z3 proved, from the same SMT-LIB text."""
    for smtlib, name in each_obligation("solvers.cvc5"):
        answer = cvc5_answer(smtlib)
        require(answer != "sat", f"cvc5 disagrees with z3 on “{name}”")
        if answer == "unknown":
            raise Undecided(f"cvc5 gave up on “{name}”", smtlib)
    return proved(f"All {len(obligations())} obligations, with cvc5 checking each of its proofs.")


@recheck(
    "solvers.seeds",
    "No proof depends on a lucky seed: z3 proves every obligation within its resource budget "
    f"under {SEEDS} seeds.",
    method=Method.SAMPLING,
    scope=replace(EVERY, coverage="sample"),
    expected=Verdict.TESTED,
    inputs=partial(with_the_z3_claims, "solvers.seeds"),
)
def seed_sweep() -> Outcome:
    for smtlib, name in each_obligation("solvers.seeds"):
        for seed in range(1, SEEDS + 1):
            require(not Query(smtlib, seed).satisfiable(), f"“{name}” fails under seed {seed}")
    return tested(
        f"{len(obligations())} obligations, each within {RESOURCE_LIMIT:,} resource units."
    )
