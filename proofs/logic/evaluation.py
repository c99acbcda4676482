"""The value of a term in a concrete situation, computed without a solver."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from .terms import MEANING, Term


@dataclass(frozen=True)
class Example:
    """Values for variables, meanings for unknown functions, and what quantifiers range over."""

    values: Mapping[Term, int] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., int]] = field(default_factory=dict)
    universe: Sequence[Sequence[int]] = ()


def evaluate(root: Term, example: Example) -> Any:
    def value(term: Term, known: dict[Term, Any], scope: Mapping[Term, int]) -> Any:
        if term not in known:
            known[term] = compute(term, known, scope)
        return known[term]

    def compute(term: Term, known: dict[Term, Any], scope: Mapping[Term, int]) -> Any:
        if term.op == "const":
            return term.value
        if term.op in ("var", "bound"):
            return scope[term]
        if term.op == "forall":
            *bound, body = term.args
            points = (dict(zip(bound, point, strict=True)) for point in example.universe)
            return all(value(body, {}, {**scope, **point}) for point in points)
        if term.op == "ite":
            return value(term.args[1 if value(term.args[0], known, scope) else 2], known, scope)
        args = (value(arg, known, scope) for arg in term.args)
        if term.op in ("and", "or"):
            return all(args) if term.op == "and" else any(args)
        if term.op == "not":
            return not next(args)
        return (example.functions[term.value] if term.op == "call" else MEANING[term.op])(*args)

    return value(root, {}, example.values)
