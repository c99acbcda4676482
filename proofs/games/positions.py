"""The model's `legal` and `play`, compiled for a position of unknown length.

`on_board` and `clash` stay unknown functions here, so what follows holds for every game.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ... import model
from ..compiler.loader import as_move
from ..compiler.paths import fail_if, refuse
from ..logic.symbols import Condition, Interpreter, Primitive, StandIn
from ..logic.terms import Term, call, implies, same
from .moves import TermMove, every_move, some_move
from .unknowns import CLASH, ON_BOARD, Unknown

# `legal` and `play` have no business reading the game, and can read nothing of this one.
_ANY_GAME = StandIn()


def _rule(unknown: Unknown, game: object, *moves: Any) -> Any:
    if game is not _ANY_GAME or len(moves) != unknown.arity:
        refuse("{} is not asked about the game and its moves")
    return unknown(*(TermMove.of(as_move(move)) for move in moves))


_RULES = {model.on_board: partial(_rule, ON_BOARD), model.clash: partial(_rule, CLASH)}


def _call(function: Any, *values: Any) -> Any:
    return Interpreter(stand_ins=_RULES).call(function, *values)


def _condition(function: Any, *values: Any) -> Condition:
    return Interpreter(stand_ins=_RULES).condition(partial(_call, function, *values))


@dataclass(frozen=True)
class SymbolicPosition(StandIn):
    """A set of moves, with the two primitives of `model.Position`."""

    holds: Callable[[TermMove], Term]

    def none(self, predicate: Any) -> Any:
        def at(move: TermMove) -> Condition:
            return _condition(predicate, move.symbols())

        raises = some_move(lambda move: self.holds(move) & at(move).raises)
        fail_if(raises, Exception)
        return every_move(lambda move: implies(self.holds(move), ~at(move).holds))

    def with_move(self, move: Any) -> SymbolicPosition:
        added = TermMove.of(as_move(move))
        return SymbolicPosition(lambda other: same(other, added) | self.holds(other))


ANY_POSITION = SymbolicPosition(lambda move: call("placed", "Bool", *move))


def asking(position: SymbolicPosition, move: TermMove) -> Condition:
    return _condition(model.legal, _ANY_GAME, position, move.symbols())


def playing(position: SymbolicPosition, move: TermMove, probe: TermMove) -> Condition:
    """Whether `probe` is in the position that `play` returns."""

    def holds() -> Any:
        after = _call(model.play, _ANY_GAME, position, move.symbols())
        if not isinstance(after, SymbolicPosition):
            refuse("`play` does not return one position")
        return after.holds(probe)

    return _condition(Primitive(holds))


def legal(position: SymbolicPosition, move: TermMove) -> Term:
    return asking(position, move).holds


def play(position: SymbolicPosition, move: TermMove) -> SymbolicPosition:
    """The position after a move, which must be legal."""
    return SymbolicPosition(lambda probe: playing(position, move, probe).holds)
