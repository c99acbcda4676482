"""House rules about which nothing is known."""

from functools import partial
from typing import Any

from ...model import Game
from ..compiler.loader import as_move
from ..logic.symbols import StandIn, parts
from ..logic.terms import Term, call

house_allows = partial(call, "house_allows", "Bool")
house_clash = partial(call, "house_clash", "Bool")


class _AnyHouseRules(StandIn):
    def allowed(self, game: Game, move: Any) -> Term:
        return house_allows(*parts(as_move(move)))

    def clash(self, game: Game, a: Any, b: Any) -> Term:
        return house_clash(*parts(as_move(a)), *parts(as_move(b)))


ANY_HOUSE_RULES: Any = _AnyHouseRules()
