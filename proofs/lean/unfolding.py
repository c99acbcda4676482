"""The tactic that proves a compiled definition equal to its unfolding."""

import re

from .checking import written

# Those of Lean's own rules that the unfolding uses too.
_CORE = """
    Move.when_eq Move.same Move.default_eq
    ↓if_eq ↓decide_eq pick count letters Bool.and_eq_true Bool.or_eq_true Bool.false_eq_true
    gt_iff_lt ge_iff_le Int.zero_sub true_and and_true false_and and_false true_or or_true
    false_or or_false and_assoc or_assoc not_true_eq_false not_false_eq_true
    Classical.not_not List.contains_cons
    List.contains_nil List.any_cons List.any_nil List.all_cons List.all_nil List.lookup_nil
    List.map_cons List.map_nil List.cons.injEq Prod.mk.injEq Move.mk.injEq reduceCtorEq
    Option.isSome_some Option.isSome_none Option.getD_some Option.getD_none Int.neg_neg
    Int.fdiv_zero Int.fmod_zero
    Int.reduceAdd Int.reduceSub Int.reduceMul Int.reduceDiv Int.reduceMod Int.reduceNeg Int.reduceLT
    Int.reduceLE Int.reduceEq String.reduceEq String.reduceToList String.reduceSingleton
"""


def unfolding(statement: str, *further: str) -> str:
    """For the definitions in the namespace `Python` of this text, and some further ones."""
    python = "".join(re.findall(r"(?ms)^namespace Python$.*?^end Python$", statement))
    defined = [f"Python.{name}" for name in re.findall(r"(?m)^def (\S+)", python)]
    ours = "".join(re.findall(r"(?ms)^namespace Unfold$.*?^end Unfold$", written("Unfolding")))
    rules = [f"Unfold.{name}" for name in re.findall(r"(?m)^theorem (\S+)", ours)]
    names = ", ".join((*further, "board", *defined, *rules, *_CORE.split()))
    return f"(simp (maxSteps := 10000000) only [{names}] <;> first | rfl | grind [when])"
