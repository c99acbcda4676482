"""The claims notice when the model is wrong."""

from dataclasses import replace
from functools import partial

from ....support.progress import counted
from ...harness.catalogue import Method, Source, Topic, claim, claim_named, on
from ...harness.fingerprint import code_fingerprint, digest
from ...harness.normal_form import normal_form
from ...harness.outcomes import Outcome, proved, require
from ...harness.runner import run_within
from ...logic.solver import Undecided
from ...mutation.mutants import FILES, parsed, select_mutants
from ...mutation.trials import KILLERS, run_campaign, trial_table

FEWEST_MUTANTS = 100


def mutation_inputs() -> str:
    killers = [claim_named(id).check for claims in KILLERS.values() for _, id in claims]
    code = code_fingerprint(no_mutant_survives, run_within, *killers)
    return digest([code, *(normal_form(parsed(file)) for file in FILES)])


@claim(
    "mutation.model",
    topic=Topic.TRUST,
    source=Source.PROJECT,
    method=Method.ENUMERATION,
    scope=on("latin", "rectangle", "sudoku", where="mutants with one change"),
    deep=True,
    inputs=mutation_inputs,
)
def no_mutant_survives() -> Outcome:
    """No mechanical change to the rules, the strategy, the deductions or the trios goes unnoticed:
    each mutant changes a claim's verdict, crashes, or is proved equivalent."""
    mutants = select_mutants()
    require(len(mutants) >= FEWEST_MUTANTS, f"only {len(mutants)} mutants were made")
    watch = partial(counted, "mutation.model", total=len(mutants), noun="mutants")
    found = run_campaign(mutants, watch=watch)
    failures = trial_table("Against expectation", found.failures)
    require(not found.failures, "A mutant survived, or an unchanged copy did not.", failures)
    if found.undecided:
        raise Undecided(f"{found.undecided[0].change}: {found.undecided[0].detail}")
    outcome = proved(
        f"Of {len(mutants)} mutants, {found.count('killed')} are killed by a claim, "
        f"{found.count('crashed')} crash, and {found.count('equivalent')} are proved equivalent, "
        "by both solvers or by comparing every value. An unchanged copy of each file stays alive.",
        found.summary_table(),
        trial_table("Every mutant", found.mutants),
    )
    return replace(outcome, steps=tuple(step for each in found.mutants for step in each.steps))
