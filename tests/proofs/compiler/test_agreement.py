"""CPython, the evaluator, z3 and Lean give the same values and the same exceptions.

SUDOKUVS_PROGRAMS sets the number of random programs, and SUDOKUVS_SEED their seed.
"""

import os
import warnings
from collections import Counter
from random import Random

import pytest

from sudokuvs.model import Move, grid
from sudokuvs.proofs.compiler import lean, loader, operations
from sudokuvs.proofs.compiler.sources import Source, Unsupported
from sudokuvs.proofs.compiler.statement import Boards, front, prelude
from sudokuvs.proofs.games.moves import A, B
from sudokuvs.proofs.lean.checking import CONCLUSION, Rejected, written
from sudokuvs.proofs.lean.moves import rewriting_rules
from sudokuvs.proofs.lean.printing import Printer, move_fields
from sudokuvs.proofs.lean.unfolding import unfolding
from sudokuvs.proofs.logic import smtlib
from sudokuvs.proofs.logic.evaluation import Example, evaluate
from sudokuvs.proofs.logic.solver import Query
from sudokuvs.proofs.logic.terms import any_of, eq, ite, lift, same, var
from sudokuvs.proofs.logic.unfolding import RULES, conditions, raising, unfolded

PROGRAMS, SEED = int(os.getenv("SUDOKUVS_PROGRAMS", "150")), int(os.getenv("SUDOKUVS_SEED", "0"))
BOARDS = Boards(grid(0, 0), ("n", "n", 2))


class Program:
    def __init__(self, source):
        self.source = source
        with warnings.catch_warnings(action="ignore"):
            function = loader.run(Source("mine.py", source))["clash"]
            self.call = BOARDS.on_moves(function, self.as_number, 2)
        self.value, failures = unfolded(self.call.value), self.call.failures
        self.errors = [*zip((it.error for it in failures), conditions(failures), strict=True)]
        random = Random(source)
        self.points = []
        for _ in range(16):
            n, a, b = random.randint(0, 3), *(self.some_move(random) for _ in "ab")
            try:
                answer = int(function(grid(n, n, 2), a, b) + 0)
            except Exception as error:
                answer = type(error)
            self.points.append((n, a, b, answer))

    @staticmethod
    def as_number(value):
        return operations.apply(operations.operator.add, value, 0)

    @staticmethod
    def some_move(random):
        return Move(*(random.choice((0, 1, 2, random.randint(-4, 5))) for _ in range(3)))

    def evaluated(self, n, a, b):
        given = Example(dict(zip((var("n"), *A, *B), (n, *a, *b), strict=True)))
        errors = (error for error, when in self.errors if evaluate(when, given))
        return next(errors, None) or evaluate(self.value, given)

    def z3_disagrees(self):
        value, raises = unfolded(self.call.value), raising(self.call.failures)
        wrong = (
            same((var("n"), *A, *B), (n, *a, *b))
            & (raises | ~eq(value, answer) if type(answer) is int else ~raises)
            for n, a, b, answer in self.points
        )
        return Query(smtlib.script([any_of(*wrong)])).satisfiable()

    def in_lean(self, number):
        """The kernel confirms CPython's values and exceptions, and the unfolding."""
        kinds, error = {int: 0}, lift(0)
        for when, kind in reversed(self.call.failures):
            error = ite(when, kinds.setdefault(kind, len(kinds)), error)
        text = BOARDS.definitions({"value": (2, self.call.value), "error": (2, error)})
        tests = []
        for n, a, b, answer in self.points[:6]:
            at = "{} ⟨{}, {}, {}⟩ ⟨{}, {}, {}⟩".format(n, *a, *b)
            tests.append(f"error {at} == {0 if type(answer) is int else kinds[answer]}")
            tests += [f"value {at} == {answer}"] * (type(answer) is int)
        points = ", ".join(tests)
        flat, term = Printer(move_fields(), {}), unfolded(self.call.value)
        lets = "".join(f"    {it}\n" for it in flat.shared(term))
        return (
            f"namespace Program{number}\n{text}"
            f"theorem agrees{number} : [{points}].all id := by decide +kernel\n"
            "section\nattribute [local instance 2000] Classical.propDecidable\n"
            f"noncomputable def flat (n : Int) (a b : Move) : Int :=\n{lets}    {flat(term)}\nend\n"
            f"theorem unfolds{number} : ∀ n a b, value n a b = flat n a b := by\n"
            f"  rintro n ⟨_, _, _⟩ ⟨_, _, _⟩\n  {unfolding(text, 'value', 'flat')}\n"
            f"end Program{number}\n"
        )


def compared(sources):
    """The programs that compile. On each, the evaluator and z3 agree with CPython."""
    found, answers = [], Counter()
    for source in sources:
        try:
            program = Program(source)
        except Unsupported:
            continue
        for *point, answer in program.points:
            assert program.evaluated(*point) == answer, (source.rpartition("def ")[2], point)
            answers[int if type(answer) is int else answer] += 1
        assert not program.z3_disagrees(), source.rpartition("def ")[2]
        found.append(program)
    return found, answers


def lean_text(programs):
    texts = "\n".join(program.in_lean(number) for number, program in enumerate(programs))
    start = front("Programs", "") + prelude("", used=False)
    ending = "def Statement := True\ntheorem proof : Statement := trivial\n"
    return "\n".join(
        (start, written("Unfolding"), rewriting_rules(Move._fields), texts, ending, CONCLUSION)
    )


def test_the_evaluator_and_z3_agree_with_cpython(programs):
    sources = programs(PROGRAMS, SEED)
    found, answers = compared(sources)
    print(f"{len(found)} of {len(sources)} programs compiled; answers: {dict(answers)}")
    assert len(found) > 0.97 * len(sources)
    errors = IndexError, KeyError, ZeroDivisionError, ValueError, TypeError, UnboundLocalError
    assert {int, AssertionError, *errors} <= set(answers)


def test_lean_agrees_with_cpython(programs, checked_in_lean):
    sources = programs(PROGRAMS // 10, SEED)
    stride = 4 if PROGRAMS < 1000 else 1
    found, _ = compared(sources[SEED % stride :: stride])
    for start in range(0, len(found), 100):
        checked_in_lean(lean_text(found[start : start + 100]))


def test_a_fault_in_the_front_end_shows(monkeypatch, program):
    monkeypatch.setitem(operations.RULES, max, operations.RULES[min])
    with pytest.raises(AssertionError):
        compared([program("return max(a.row, b.row)")])


def test_a_fault_in_the_evaluator_shows(monkeypatch, program):
    monkeypatch.setitem(RULES, "index", lambda items, at, real=RULES["index"]: real(items, abs(at)))
    with pytest.raises(AssertionError):
        compared([program("return FLAT[-1 - a.row % 4]")])


def test_a_fault_in_the_solvers_printer_shows(monkeypatch, program):
    monkeypatch.setattr(smtlib, "_division", lambda term, a, b: f"(div {a} {b})")
    with pytest.raises(AssertionError):
        compared([program("return (2 * a.row + 1) // (-2 - abs(b.row))")])


def test_a_wrong_exception_shows_in_lean(monkeypatch, program, checked_in_lean):
    monkeypatch.setitem(lean.INFIX, "<", ("≤", 50))
    found, _ = compared([program("assert a.row < a.row + a.col % 2", "return 1")])
    with pytest.raises(Rejected) as rejection:
        checked_in_lean(lean_text(found))
    assert "agrees0" in rejection.value.failures


def test_a_fault_in_leans_printer_shows(monkeypatch, program, checked_in_lean):
    monkeypatch.setitem(lean._FORMS, "//", "{0} / {1}")
    found, _ = compared([program("return (2 * a.row + 1) // (-2 - 2 * abs(b.row))")])
    with pytest.raises(Rejected) as rejection:
        checked_in_lean(lean_text(found))
    assert "agrees0" in rejection.value.failures
