"""Prove that a mutant behaves as the model does, on every board."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import NamedTuple

from ...model import deduction
from ..deduction.definitions import A_BOARD, BOXES_EXIST, COLS, DEFINITIONS, DIGITS, FLAGS, ROWS
from ..deduction.groups import covered_boards
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, NotProved, prove
from ..logic.second_solver import cvc5_answer
from ..logic.solver import Undecided
from ..logic.terms import Term, all_of, eq
from .behaviour import CONSTRUCTORS, OBSERVED, is_a_game, observed
from .copies import Loader
from .mutants import Mutant, defined_by, parsed

_SIDES = {ROWS: 2, COLS: 3, DIGITS: 4, **A_BOARD.values}
_A_GAME = Example({**_SIDES, **dict.fromkeys(FLAGS.values(), False)}, {"whole": lambda _: True})


class Equivalence(NamedTuple):
    """How it was shown, in words, and any lemmas that show it."""

    shown: str
    lemmas: list[Lemma]


@dataclass(frozen=True)
class _Original:
    """A public function of the unchanged model, and the (file, function) pairs that it runs."""

    name: str
    hypotheses: tuple[Term, ...]
    result: Term
    runs: set[tuple[str, str]]


def prove_equivalent(mutant: Mutant, load: Loader) -> Equivalence:
    """Raises NotProved."""
    if mutant.place.isupper() or mutant.file in ("trios.py", "colouring.py"):
        return _same_constants(mutant, load)
    if mutant.file != "deduction.py":
        return _by_solvers(_same_rules(mutant, load))
    if mutant.place.partition(".")[0] == "groups":
        return _same_groups(load)
    return _by_solvers(_same_deductions(mutant, load))


def _by_solvers(lemmas: list[Lemma]) -> Equivalence:
    for lemma in lemmas:
        answer = cvc5_answer(lemma.smtlib or "")
        if answer == "sat":
            raise NotProved(f"cvc5 disagrees with z3 on “{lemma.name}”")
        if answer == "unknown":
            raise Undecided(f"cvc5 gave up on “{lemma.name}”")
    return Equivalence("z3 and cvc5 prove that " + "; ".join(each.name for each in lemmas), lemmas)


def _same_constants(mutant: Mutant, load: Loader) -> Equivalence:
    name = "model." + mutant.file.removesuffix(".py")
    modules = import_module(f"...{name}", __package__), load(name)
    for old, new in zip(parsed(mutant.file).body, ast.parse(mutant.source).body, strict=True):
        if ast.dump(old) != ast.dump(new):
            constant = defined_by(old) if isinstance(old, ast.Assign) else None
            if not constant or len({repr(getattr(each, constant)) for each in modules}) > 1:
                raise NotProved(f"{defined_by(old)} is not what it was")
    return Equivalence("each constant has the value that it had, and no function is changed", [])


def _same_groups(load: Loader) -> Equivalence:
    mutated = load("proofs.deduction.groups")
    if not mutated.refuses_at_the_gate():
        raise NotProved("`groups` takes other boards than it did")
    pairs = list(zip(_original_groups(), mutated.covered_boards(), strict=True))
    if any(groups != mutated.deduction.groups(game) for groups, game in pairs):
        raise NotProved("`groups` is not what it was")
    return Equivalence(f"`groups` is unchanged on all {len(pairs)} boards that it takes", [])


@cache
def _original_groups() -> list[object]:
    return list(map(deduction.groups, covered_boards()))


def _same_deductions(mutant: Mutant, load: Loader) -> list[Lemma]:
    """The changed function is compared whole, so its callers need no second look."""
    changed = "confined" if mutant.place == "Demand.none" else mutant.place
    if changed and changed not in DEFINITIONS:
        raise NotProved(f"{mutant.place} is not compiled")
    mutated, lemmas = load("proofs.deduction.definitions").DEFINITIONS, []
    for function in [changed] if changed else DEFINITIONS:
        cases = zip(DEFINITIONS[function]().cases, mutated[function]().cases, strict=True)
        goal = all_of(*(eq(old, new) for (old, _), (new, _) in cases))
        lemmas.append(_unchanged(function, mutant, [BOXES_EXIST], goal))
    return lemmas


def _same_rules(mutant: Mutant, load: Loader) -> list[Lemma]:
    """A lemma for each public function that runs the changed code."""
    affected = [
        original
        for original in _originals()
        if any(file == mutant.file and mutant.place in (name, "") for file, name in original.runs)
    ]
    if not affected:
        raise NotProved(f"no compiled function runs {mutant.place}")
    mutated = load("proofs.mutation.behaviour").observed
    return [
        _unchanged(it.name, mutant, it.hypotheses, eq(it.result, mutated(it.name)[0]))
        for it in affected
    ]


def _unchanged(function: str, mutant: Mutant, given: Sequence[Term], goal: Term) -> Lemma:
    name = f"{function} is unchanged by “{mutant.change}”"
    return prove(name, given, goal, example=_A_GAME, abstract=True)


@cache
def _originals() -> list[_Original]:
    valid = (is_a_game(),)
    return [_Original(it, () if it in CONSTRUCTORS else valid, *observed(it)) for it in OBSERVED]
