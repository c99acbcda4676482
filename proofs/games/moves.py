"""Moves whose coordinates are terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from ...model import Move
from ..logic.symbols import term_of
from ..logic.terms import Term, exists, forall, substitute, var

T = TypeVar("T")
Parts = tuple[Term, ...]


class TermMove(NamedTuple):
    """A move on a board."""

    row: Term
    col: Term
    digit: Term

    @staticmethod
    def named(name: str) -> TermMove:
        return TermMove(*BOARD.named(name))

    @staticmethod
    def of(value: Any) -> TermMove:
        """From the compiler's value for a move."""
        return TermMove(*map(term_of, value))

    def symbols(self) -> Any:
        return Move._make(self)

    def bound_to(self, move: Sequence[int]) -> dict[Term, int]:
        return dict(zip(self, move, strict=True))


@dataclass(frozen=True)
class Shape:
    """The names of a move's coordinates. Their bounds are the unknowns LOWEST and LIMIT."""

    names: tuple[str, ...]

    def named(self, name: str) -> Parts:
        return tuple(var(f"{name}_{each}") for each in self.names)

    @cached_property
    def moves(self) -> tuple[Parts, Parts]:
        """The two that definitions speak of."""
        return self.named("a"), self.named("b")

    def given(self, parts: Iterable[T]) -> dict[Term, T]:
        """Values for those two, from the coordinates of up to two moves."""
        return dict(zip(chain(*self.moves), parts, strict=False))

    def split(self, parts: Sequence[T]) -> list[Sequence[T]]:
        """Into moves."""
        return [parts[at : at + len(self.names)] for at in range(0, len(parts), len(self.names))]


BOARD = Shape(Move._fields)
A, B = TermMove.named("a"), TermMove.named("b")


def applied(term: Term, *moves: TermMove) -> Term:
    """The term with these moves in place of A and B."""
    return substitute(term, BOARD.given(chain(*moves)))


def every_move(body: Callable[[TermMove], Term]) -> Term:
    return forall(3, lambda *parts: body(TermMove(*parts)))


def some_move(body: Callable[[TermMove], Term]) -> Term:
    return exists(3, lambda *parts: body(TermMove(*parts)))
