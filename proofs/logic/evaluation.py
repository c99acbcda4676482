"""The value of a term in a concrete situation, computed without a solver."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from .terms import MEANING, Term


@dataclass(frozen=True)
class Example:
    """Values for variables, meanings for unknown functions, and what quantifiers range over."""

    values: Mapping[Term, int] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., int]] = field(default_factory=dict)
    universe: Sequence[Sequence[int]] = ()


def evaluate(root: Term, example: Example) -> Any:
    known: dict[Term, Any] = {}

    def value(term: Term) -> Any:
        if term not in known:
            known[term] = compute(term)
        return known[term]

    def compute(term: Term) -> Any:
        if term.op in ("var", "bound"):
            return example.values[term]
        if term.op == "forall":
            *bound, body = term.args
            points = (dict(zip(bound, point, strict=True)) for point in example.universe)
            scopes = ({**example.values, **point} for point in points)
            return all(evaluate(body, replace(example, values=scope)) for scope in scopes)
        if term.op == "call":
            return example.functions[term.value](*map(value, term.args))
        return operated(term, value)

    return value(root)


def operated(term: Term, value: Callable[[Term], Any]) -> Any:
    """The value of a constant or an operation, which asks for no argument that it does not need."""
    if term.op == "const":
        return term.value
    if term.op == "ite":
        # A loop, since a table is a long chain of these.
        while term.op == "ite":
            term = term.args[1 if value(term.args[0]) else 2]
        return value(term)
    args = map(value, term.args)
    if term.op in ("and", "or"):
        return all(args) if term.op == "and" else any(args)
    return not next(args) if term.op == "not" else MEANING[term.op](*args)
