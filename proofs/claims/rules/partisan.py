"""Who may make a move, and the rules of Col and Snort, pinned in the plain model."""

from dataclasses import dataclass, replace
from itertools import product

from .... import model
from ....model import AnyGame, Move, Position
from ....model.colouring import Colouring, GraphColouring, colouring_of, house_rules_of
from ....model.kayles import Kayles
from ...harness.catalogue import on
from ...harness.outcomes import Outcome, expect, proved, require
from .counts import in_plain_model

ROWS, COLS = 3, 4
OWNERS = {1: ["left"], 2: ["right"], 3: ["left", "right"], 4: []}


@dataclass(frozen=True)
class Idle:
    def allowed(self, game: AnyGame, move: Move) -> bool:
        return True

    def clash(self, game: AnyGame, a: Move, b: Move) -> bool:
        return False


class ByDigit(Idle):
    def may_play(self, game: AnyGame, player: str, move: Move) -> bool:
        return player in OWNERS[move.digit]


def require_sides() -> None:
    expect(model.PLAYERS, (model.LEFT, model.RIGHT), "the players")
    expect(model.PLAYERS, ("left", "right"), "their names")
    for rules in None, Idle(), ByDigit():
        game, partisan = replace(model.grid(1, 2, 4), rules=rules), isinstance(rules, ByDigit)
        expect(model.is_partisan(game), partisan, "whether the game is partisan")
        expect((house_rules_of(game), colouring_of(game)), (rules, None), "its own rules")
        for player in model.PLAYERS:
            wanted = [(0, 1, it) for it in OWNERS if not partisan or player in OWNERS[it]]
            found = model.moves_of(game, model.replay(game, [(0, 0, 1)]), player)
            expect(found, wanted, f"the moves of {player}")


def require_colouring(name: str) -> None:
    """On a grid, and on the graph of its cells, which are numbered row by row."""
    cells = range(ROWS * COLS)
    across = [(at, at + 1) for at in cells if (at + 1) % COLS]
    edges = (*across, *((at, at + COLS) for at in cells[:-COLS]))
    board = replace(model.grid(ROWS, COLS, 2), rules=Colouring(name=name))
    graph = GraphColouring(tuple(cells), edges, name=name).game(name)
    for game in board, graph:
        expect((house_rules_of(game), colouring_of(game)), (None, name), "its own rules")
        moves = model.legal_moves(game, Position())
        expect(len(moves), 2 * len(cells), "the number of moves")
        placed = dict(zip(moves, product(cells, (1, 2)), strict=True))
        for (a, (x, one)), (b, (y, other)) in product(placed.items(), repeat=2):
            barred = one == other if name == "col" else one != other
            wanted = x == y or ((min(x, y), max(x, y)) in edges and barred)
            expect(model.clash(game, a, b), wanted, f"whether {a} and {b} clash")
        for player, own in ("left", moves[::2]), ("right", moves[1::2]):
            expect(model.moves_of(game, Position(), player), own, f"the moves of {player}")
    expect(graph.coordinates, {"vertex": cells, "colour": range(1, 3)}, "a graph's coordinates")
    require(Colouring(name=name).description.startswith(name.title()), "the game is misnamed")
    expect(len({board, graph}), 2, "the number of games")


@in_plain_model(
    "rules.partisan",
    scope=on("grid:rows=1,cols=2,digits=4", where="and Col and Snort on a 3×4 grid and its graph"),
)
def partisan_games() -> Outcome:
    """A player may make the legal moves that `may_play` gives them,
    and all of them if the rules have no such method. In Col, neighbours never have the same colour,
    and in Snort never different ones."""
    require_sides()
    for name in "col", "snort":
        require_colouring(name)
    expect(house_rules_of(Kayles((), ()).game("a graph")), None, "a graph's house rules")
    return proved("Compared move by move and pair by pair.")
