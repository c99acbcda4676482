"""The slow claims that certify searched values, and the boards that those values are about."""

import ast
from dataclasses import replace

from ...formats.games import parse_game
from ...formats.positions import parse_position
from ...model import Game, Position
from ...support.files import PACKAGE_ROOT
from ..harness.catalogue import Value
from ..harness.normal_form import normal_form
from ..strategies.files import load_rules

SMALL_BOARDS, LARGER_BOARDS = "lean.values", "certified.larger-boards"
OTHER_GAMES, COMPILED = "certified.other-games", "certified.compiled"
EXAMPLES = PACKAGE_ROOT / "examples"


def question(value: Value) -> tuple[Game, Position]:
    game = parse_game(value.game)
    if value.rules:
        game = replace(game, rules=load_rules(EXAMPLES / value.rules))
    return game, parse_position(game, value.position) if value.position else Position()


def rules_of(values: list[Value]) -> list[str]:
    """Their rules files without layout or comments, for a fingerprint."""
    files = sorted({value.rules for value in values if value.rules})
    return [normal_form(ast.parse((EXAMPLES / file).read_bytes())) for file in files]
