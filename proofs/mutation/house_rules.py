"""House rules about which nothing is known."""

from typing import Any

from ...model import Game, Move
from ..games.tracing import move_terms
from ..logic.terms import Term, call
from ..logic.tracer import Symbol


def house_allows(*parts: Term) -> Term:
    return call("house_allows", "Bool", *parts)


def house_clash(*parts: Term) -> Term:
    return call("house_clash", "Bool", *parts)


class _AnyHouseRules:
    def allowed(self, game: Game, move: Move) -> Any:
        return Symbol(house_allows(*move_terms(move)))

    def clash(self, game: Game, a: Move, b: Move) -> Any:
        return Symbol(house_clash(*move_terms(a), *move_terms(b)))


ANY_HOUSE_RULES = _AnyHouseRules()
