"""Games with coordinates of their own, pinned in the plain model."""

import pickle
from dataclasses import dataclass, replace
from itertools import product

from .... import model
from ....model import CustomGame, Move, Position
from ...harness.catalogue import on
from ...harness.outcomes import Outcome, expect, proved, require
from .constructors import is_refused
from .counts import in_plain_model

SHAPES = (
    {"at": range(4)},
    {"ring": range(2), "at": range(-1, 4, 2)},
    {"row": range(1, 3), "col": range(2), "digit": range(2)},
    {"w": range(2), "x": range(1), "y": range(2, 4), "z": range(1, 2)},
    {"row": range(2), "none": range(0)},
)


@dataclass(frozen=True)
class Lopsided:
    """Its `clash` holds in one order only, and never of a move with itself."""

    def allowed(self, game: CustomGame, move: Move) -> bool:
        return sum(move) != game.parameters["n"]

    def clash(self, game: CustomGame, a: Move, b: Move) -> bool:
        return a[0] + 1 == b[0]


def require_rules(game: CustomGame) -> None:
    kind = model.move_type(tuple(game.coordinates))
    inside = set(product(*game.coordinates.values()))
    wanted = sorted(move for move in inside if not game.rules or sum(move) != 3)
    around = map(kind._make, product(range(-2, 5), repeat=len(game.coordinates)))
    expect([move for move in around if model.on_board(game, move)], wanted, "the moves that exist")
    moves = model.legal_moves(game, Position())
    expect(moves, wanted, "the first moves")
    for a, b in product(moves, repeat=2):
        beside = bool(game.rules) and abs(a[0] - b[0]) == 1
        expect(model.clash(game, a, b), a == b or beside, f"whether {a} and {b} clash")
    for move in moves:
        (placed,) = model.replay(game, [tuple(move)])
        copy = pickle.loads(pickle.dumps(move))
        for each in move, placed, copy:
            expect((type(each), each._fields, each), (kind, (*game.coordinates,), move), "a move")
        left = [other for other in moves if not model.clash(game, move, other)]
        expect(model.legal_moves(game, Position(frozenset([move]))), left, "the second moves")


@in_plain_model(
    "rules.custom-games",
    scope=on("grid:rows=2,cols=3,digits=4", where="and five custom games of 1 to 4 coordinates"),
)
def custom_games() -> Outcome:
    """In a game with coordinates of its own, a move exists when each coordinate is in its range and
    the rules allow it. Two moves clash when they are equal, or the rules say so in either order."""
    require(model.move_type(("row", "col", "digit")) is Move, "a board's moves have another type")
    spans = {"row": range(2), "col": range(3), "digit": range(1, 5)}
    expect([*model.grid(2, 3, 4).coordinates.items()], [*spans.items()], "a board's coordinates")
    for shape in SHAPES:
        game = CustomGame("a game", shape, {"n": 3, "k": 1})
        expect((vars(game)["n"], vars(game)["k"]), (3, 1), "the parameters, as attributes")
        expect(len({game, pickle.loads(pickle.dumps(game))}), 1, "the number of equal games")
        require_rules(game)
        require_rules(replace(game, rules=Lopsided()))
    expect(CustomGame("a game", spans).parameters, {}, "the parameters by default")
    require(
        is_refused(CustomGame, "a game", spans, {"n": 1, "rules": 0}), "a parameter hides the rules"
    )
    require(is_refused(model.on_board, CustomGame("", spans), (0, 0)), "a move can be too short")
    return proved(f"Compared move by move and pair by pair on {len(SHAPES)} shapes.")
