"""The value of a term in a concrete situation, computed without a solver."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import not_
from typing import Any

from .terms import MEANING, Term


@dataclass(frozen=True)
class Example:
    """Values for variables, meanings for unknown functions, and what quantifiers range over."""

    values: Mapping[Term, int] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., int]] = field(default_factory=dict)
    universe: Sequence[Sequence[int]] = ()


def evaluate(root: Term, example: Example) -> Any:
    def of_an_unknown(term: Term) -> Any:
        if term.op == "call":
            return example.functions[term.value](*map(value, term.args))
        if term.op != "forall":
            return example.values[term]
        *bound, body = term.args
        points = (dict(zip(bound, point, strict=True)) for point in example.universe)
        scopes = ({**example.values, **point} for point in points)
        return all(evaluate(body, replace(example, values=scope)) for scope in scopes)

    value = Values(lambda it: it.op in ("var", "bound", "call", "forall"), of_an_unknown)
    return value(root)


@dataclass
class Values:
    """Those of terms, given those of the opaque ones. No argument is computed unless needed."""

    is_opaque: Callable[[Term], bool]
    of_opaque: Callable[[Term], Any]
    known: dict[Term, Any] = field(default_factory=dict)

    def __call__(self, root: Term) -> Any:
        # An unrolled loop is too deep for recursion.
        stack = [iter((root,))] if root not in self.known else []
        while stack:
            if (term := next(stack[-1], None)) is None:
                stack.pop()
            elif term not in self.known:
                stack.append(self._computing(term))
        return self.known[root]

    def _computing(self, term: Term) -> Iterator[Term]:
        """It yields each term whose value it is about to read."""
        known, op, args = self.known, term.op, term.args
        if op == "const" or self.is_opaque(term):
            known[term] = term.value if op == "const" else self.of_opaque(term)
        elif op == "ite":
            yield args[0]
            yield (arm := args[1 if known[args[0]] else 2])
            known[term] = known[arm]
        elif op in ("and", "or"):
            for arg in args:
                yield arg
                if bool(known[arg]) == (op == "or"):
                    break
            known[term] = bool(known[arg])
        else:
            yield from args
            known[term] = (not_ if op == "not" else MEANING[op])(*map(known.get, args))
