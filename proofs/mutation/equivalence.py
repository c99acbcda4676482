"""Prove that a mutant behaves as the model does, on every board."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FrameType

from ...support.files import PACKAGE_ROOT
from ..games.boards import COLS, DIGITS, ROWS
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, NotProved, prove
from ..logic.second_solver import cvc5_answer
from ..logic.solver import Undecided
from ..logic.terms import Term, eq
from ..logic.tracer import Traced
from .behaviour import FLAGS, is_a_game, observations
from .copies import Loader
from .mutants import Mutant

_A_GAME = Example({ROWS: 2, COLS: 3, DIGITS: 4, **dict.fromkeys(FLAGS.values(), False)})


@dataclass(frozen=True)
class _Original:
    """A public function of the unchanged model, and the (file, function) pairs that it runs."""

    name: str
    hypotheses: tuple[Term, ...]
    traced: Traced
    runs: frozenset[tuple[str, str]]


def prove_equivalent(mutant: Mutant, load: Loader) -> list[Lemma]:
    """A lemma for each public function that runs the changed code. Raises NotProved."""
    affected = [
        original
        for original in _originals()
        if any(file == mutant.file and mutant.place in (name, "") for file, name in original.runs)
    ]
    if not affected:
        raise NotProved(f"no traced function runs {mutant.place}")
    mutated = load("proofs.mutation.behaviour").observations()
    lemmas = []
    for original in affected:
        old, new = original.traced, mutated[original.name][1]()
        name = f"{original.name} is unchanged by “{mutant.change}”"
        if not (old.values and new.values):
            raise NotProved(f"“{name}” cannot be traced")
        goal = ~old.raises & ~new.raises & eq(*old.values, *new.values)
        lemmas.append(prove(name, original.hypotheses, goal, example=_A_GAME, abstract=True))
        answer = cvc5_answer(lemmas[-1].smtlib or "")
        if answer == "sat":
            raise NotProved(f"cvc5 disagrees with z3 on “{name}”")
        if answer == "unknown":
            raise Undecided(f"cvc5 gave up on “{name}”")
    return lemmas


@cache
def _originals() -> list[_Original]:
    ran: set[tuple[str, str]] = set()

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            ran.add((frame.f_code.co_filename, frame.f_code.co_qualname))

    valid, found = is_a_game(), []
    for name, (given_a_game, observe) in observations().items():
        ran.clear()
        profiler = sys.getprofile()
        sys.setprofile(note)
        try:
            traced = observe()
        finally:
            sys.setprofile(profiler)
        paths = ((Path(file).resolve(), function) for file, function in ran)
        runs = frozenset((p.name, f) for p, f in paths if p.parent == PACKAGE_ROOT / "model")
        found.append(_Original(name, (valid,) if given_a_game else (), traced, runs))
    return found
