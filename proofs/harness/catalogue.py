"""What a claim is. Writing a function under `@claim` in `proofs/claims/` adds one."""

from __future__ import annotations

import ast
import importlib
import inspect
import pkgutil
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from fnmatch import fnmatchcase
from functools import partial, wraps
from textwrap import dedent
from typing import TYPE_CHECKING, Any, Literal, Protocol

from ...support.errors import InputError, suggestion
from .outcomes import Outcome, Verdict, steps_of

if TYPE_CHECKING:
    from ..logic.kernel import Lemma


class Method(StrEnum):
    Z3 = "z3"
    CVC5 = "cvc5"
    LEAN = "Lean"
    LEAN_COMPILED = "a compiled checker that Lean has proved"
    SYMPY = "sympy"
    ENUMERATION = "complete enumeration"
    CERTIFICATE = "checked certificate"
    WITNESS = "checked witness"
    SAMPLING = "sampling"
    LITERATURE = "literature"
    NONE = "none"


class Source(StrEnum):
    CLONTZ = "Clontz, Sudoku VS"
    DOUILLET = "Douillet, Open Problems in Sudoku Game"
    KNUTH = "Knuth, TAOCP 7.2.2.1, exercise 57"
    TRIO_ANSWER = "a circulated answer to Knuth's exercise"
    PUBLISHED = "published tables of nimbers"
    PROJECT = "this project"


class Topic(StrEnum):
    """The chapters of the report, in order."""

    NOBLE = "Noble's theorem"
    RULES = "The rules"
    SMALL = "The smallest boards"
    CENSUS = "The games solved outright"
    OTHER = "Published nimbers"
    DEDUCTION = "Deduction"
    GRIDS = "Counting grids"
    MINIMAL = "Minimal puzzles"
    TRIOS = "Trios"
    TRUST = "Checks on the checkers"


@dataclass(frozen=True)
class Scope:
    """Which boards (GAME names, narrowed by `where`), and all their cases or a sample."""

    boards: tuple[str, ...]
    where: str | None = None
    coverage: Literal["all", "sample"] = "all"

    def __str__(self) -> str:
        every = (f"every game of {it}" if "." in it else f"every {it} board" for it in self.boards)
        names = ", ".join(
            it if ":" in it else whole for it, whole in zip(self.boards, every, strict=True)
        )
        parts = (names, self.where, "a sample" if self.coverage == "sample" else None)
        return "; ".join(filter(None, parts))

    def json(self) -> dict[str, object]:
        return {"boards": list(self.boards), "where": self.where, "coverage": self.coverage}


def on(*boards: str, where: str | None = None, sample: bool = False) -> Scope:
    return Scope(boards, where, "sample" if sample else "all")


class Statement(Protocol):
    """A theorem of `games/theorems.py`, as far as a claim needs to know it."""

    @property
    def scope(self) -> Scope: ...

    @property
    def lemma(self) -> Lemma: ...

    @property
    def most_general(self) -> object: ...


@dataclass(frozen=True)
class Value:
    """The winner, or else the nimber, of a position, which is the empty board unless given.

    `rules` is a file of examples/. `kernel` and `compiled` are the slow claims that certify it.
    """

    game: str
    winner: int | None = None
    _: KW_ONLY
    nimber: int | None = None
    misere: bool = False
    position: str = ""
    rules: str = ""
    kernel: str | None = None
    compiled: str | None = None

    def __str__(self) -> str:
        return " ".join(
            filter(None, (self.rules, self.game, self.position, "misère" * self.misere))
        )


Check = Callable[[], Outcome]


@dataclass(frozen=True)
class Fault:
    """A fault in a source, which the claim brings out or repairs. It decorates the check."""

    place: str
    kind: Literal["false step", "gap", "typo"]
    text: str

    def __call__(self, check: Check) -> Check:
        return _noted(check, fault=self)


@dataclass(frozen=True)
class Answer:
    """A source's question, and how far the claim settles it. It decorates the check."""

    question: str
    status: Literal["answered", "bounded", "open"]

    def __call__(self, check: Check) -> Check:
        return _noted(check, answers=self)


def _noted(check: Check, **fields: object) -> Check:
    if any(inspect.unwrap(each.check) is check for each in _claims.values()):
        raise ValueError(f"`{check.__name__}` must have its claim as the first decorator")
    vars(check).setdefault("fields", {}).update(fields)
    return check


def _unwritten() -> Outcome:
    raise TypeError("a claim gets its check by decorating a function")


@dataclass(frozen=True)
class Claim:
    """As the decorator of a function, it enters the catalogue with that function as its check."""

    id: str
    # If it is left out, the function's docstring gives it.
    statement: str = ""
    _: KW_ONLY
    topic: Topic
    source: Source
    method: Method
    # If it is left out, the theorems give it.
    scope: Scope = Scope(())
    expected: Verdict = Verdict.PROVED
    deep: bool = False
    fault: Fault | None = None
    answers: Answer | None = None
    # For the ledger: text that a slow claim's result depends on, in place of its own code.
    inputs: Callable[[], str] | None = None
    # What else the check runs, beside `method`.
    also: Sequence[Method] = ()
    # Theorems whose conclusions say the whole sentence, with no step left to the reader. Only then
    # can Lean count as a checker of the claim.
    stated_by: Sequence[Statement] = ()
    # What it found by search. The kernel counts as its checker only if they say the whole sentence.
    values: Sequence[Value] = ()
    values_say_all: bool = False
    # Of a claim that runs Lean: the theorems or principles that its text states.
    in_lean: Callable[[], Collection[object]] = tuple
    check: Check = _unwritten

    def __post_init__(self) -> None:
        id, stated_by = self.id, self.stated_by
        scope = self.scope if self.scope.boards else scope_of(stated_by)
        listed = {name: tuple(getattr(self, name)) for name in ("also", "stated_by", "values")}
        vars(self).update(listed, scope=scope)
        valued = {value.game for value in self.values}
        if self.values_say_all and (valued != set(scope.boards) or scope.where):
            raise ValueError(f"{id}: values say the whole sentence only on the whole scope")
        if Method.LEAN in self.also or (stated_by and scope != scope_of(stated_by)):
            raise ValueError(f"{id}: Lean counts only through `stated_by`, on the whole scope")
        unproved = Method.SAMPLING, Method.LITERATURE, Method.NONE
        if self.expected is Verdict.PROVED and (self.method in unproved or scope.coverage != "all"):
            raise ValueError(f"{id}: neither a sample nor a citation is a proof")

    def __call__(self, check: Check) -> Check:
        if (id := self.id) in _claims or not re.fullmatch(r"[a-z0-9]+([.-][a-z0-9]+)*", id):
            raise ValueError(f"the id {id!r} is taken, or is not lower-case words, dots and dashes")
        whole = _after_proving(self.theorems, check) if self.theorems else check
        statement, noted = self.statement or _docstring(check), vars(check).get("fields", {})
        _claims[id] = replace(self, statement=statement, check=whole, **noted)
        return check

    @property
    def theorems(self) -> Sequence[Statement]:
        """Those that z3 proves before the function runs."""
        return self.stated_by if self.method is Method.Z3 else ()

    def json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "statement": self.statement,
            "source": self.source,
            "method": self.method,
            "scope": self.scope.json(),
            "expected": self.expected,
            "deep": self.deep,
        }


claim = Claim
_claims: dict[str, Claim] = {}


def claims_in(topic: Topic, source: Source, method: Method, **shared: Any) -> partial[Claim]:
    """`claim`, with what a module's claims share. Each of them may still say otherwise."""
    return partial(claim, topic=topic, source=source, method=method, **shared)


def _docstring(check: Check) -> str:
    text = check.__doc__
    if text is None:
        # `python -OO` drops it from the function.
        (definition,) = ast.parse(dedent(inspect.getsource(check))).body
        text = ast.get_docstring(definition) if isinstance(definition, ast.FunctionDef) else None
    if not text:
        raise ValueError(f"the claim of `{check.__name__}` needs a sentence, such as a docstring")
    return " ".join(text.split())


def scope_of(theorems: Sequence[Statement]) -> Scope:
    (where,) = {theorem.scope.where for theorem in theorems}
    names = (name for theorem in theorems for name in theorem.scope.boards)
    return Scope(tuple(dict.fromkeys(names)), where)


def _after_proving(theorems: Sequence[Statement], check: Check) -> Check:
    @wraps(check)
    def run() -> Outcome:
        steps = steps_of([theorem.lemma for theorem in theorems])
        outcome = check()
        return replace(outcome, steps=tuple(dict.fromkeys((*steps, *outcome.steps))))

    return run


def catalogue() -> list[Claim]:
    """Every claim, in the order of the report."""
    # The claims are found by walking their folder, so the harness names none of them.
    claims = importlib.import_module("..claims", __package__)
    for module in pkgutil.walk_packages(claims.__path__, f"{claims.__name__}."):
        importlib.import_module(module.name)
    chapters = list(Topic)
    return sorted(_claims.values(), key=lambda c: (chapters.index(c.topic), c.check.__module__))


def claim_named(id: str) -> Claim:
    return _claims.get(id) or next(claim for claim in catalogue() if claim.id == id)


def select(patterns: Sequence[str] = (), *, deep: bool = False) -> list[Claim]:
    """The claims that match any pattern: a whole id, a glob, or else part of an id."""
    everything = catalogue()
    chosen = set() if patterns else {claim.id for claim in everything}
    for pattern in patterns:
        glob = pattern if pattern in _claims or re.search(r"[*?\[]", pattern) else f"*{pattern}*"
        matches = [claim for claim in everything if fnmatchcase(claim.id, glob.lower())]
        if not matches:
            stems = {id.rsplit(".", parts)[0] for id in _claims for parts in range(3)}
            hint = suggestion(pattern, sorted(stems)) or " `verify --list` shows them all."
            raise InputError(f"no claim matches {pattern!r}.{hint}")
        if not deep and all(claim.deep for claim in matches):
            raise InputError(f"{pattern!r} matches slow claims only: add --deep")
        chosen.update(claim.id for claim in matches)
    return [claim for claim in everything if claim.id in chosen and (deep or not claim.deep)]
