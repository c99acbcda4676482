"""The headline theorems again, end to end, in Lean's kernel."""

from ..catalogue import Method, Source, Topic, claim, on
from ..lean.checking import Rejected, Unavailable, checked_axioms, find_lean, whole_text
from ..outcomes import Outcome, Verdict, proved


@claim(
    "lean.noble",
    "Noble's strategy wins, and Player N has a winning strategy if and only if N ≡ n (mod 2), "
    "with “has a winning strategy” defined by induction.",
    topic=Topic.TRUST,
    source=Source.CLONTZ,
    method=Method.LEAN,
    scope=on("latin", "sudoku", where="with any variants"),
    deep=True,
    inputs=whole_text,
)
def noble_in_lean() -> Outcome:
    try:
        axioms = checked_axioms(find_lean(), whole_text())
    except Unavailable as reason:
        return Outcome(Verdict.SKIPPED, str(reason))
    except Rejected as rejection:
        return Outcome(Verdict.ERROR, str(rejection))
    return proved(
        "Lean checks `proofs/lean/Statement.lean` on definitions generated from the traced model, "
        f"termination and induction included. Axioms used: {', '.join(axioms) or 'none'}."
    )
