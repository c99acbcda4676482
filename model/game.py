"""The rules. A game is two predicates: which moves exist, and which pairs of them clash."""

from __future__ import annotations

from collections import namedtuple
from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

# The optional rules. Each is a field of Game, and is spelled out in `sees`.
VARIANTS = {
    "diagonal": "no digit twice on a long diagonal",
    "king": "no equal digits a king's move apart",
    "knight": "no equal digits a knight's move apart",
}

# The two players of a partisan game. Either may be the first to move.
LEFT, RIGHT = PLAYERS = "left", "right"


class Move(NamedTuple):
    """A digit in a cell. Rows and columns count from 0, digits from 1."""

    row: int
    col: int
    digit: int


@cache
def move_type(names: tuple[str, ...]) -> type[Move]:
    """The class of the moves that have these coordinates."""
    if names == Move._fields:
        return Move
    members = {"__slots__": (), "__reduce__": lambda move: (_unpickled, (names, *move))}
    return type("Move", (namedtuple("Move", names),), members)


def _unpickled(names: tuple[str, ...], *values: int) -> Move:
    return move_type(names)(*values)


class Rules(Protocol):
    """House rules, added to those of a game.

    Those of a partisan game have a third method, `may_play(game, player, move)`.
    """

    def allowed(self, game: Any, move: Move) -> bool: ...

    def clash(self, game: Any, a: Move, b: Move) -> bool: ...


@dataclass(frozen=True)
class Game:
    """A board and the rules in force on it. `lines` is the rule on rows and columns."""

    rows: int
    cols: int
    digits: int
    _: KW_ONLY
    box: tuple[int, int] | None = None
    diagonal: bool = False
    king: bool = False
    knight: bool = False
    rules: Rules | None = None
    lines: bool = True
    custom: ClassVar[Literal[False]] = False

    def __post_init__(self) -> None:
        sides = self.rows, self.cols, self.digits, *(self.box or ())
        if not all(hasattr(side, "__index__") for side in sides):
            raise ValueError("rows, columns and digits are counted in whole numbers")
        if min(self.rows, self.cols, self.digits) < 0:
            raise ValueError("rows, columns and digits cannot be negative")
        if self.box and not (self.lines and self.rows == self.cols == self.digits):
            raise ValueError("only a Latin board with as many rows and columns as digits has boxes")
        if self.box and (min(self.box) < 1 or self.box_rows * self.box_cols != self.size):
            raise ValueError("a box has at least one row and column, and one cell per digit")
        if self.diagonal and self.rows != self.cols:
            raise ValueError("only a square grid has long diagonals")

    @property
    def coordinates(self) -> dict[str, range]:
        return {
            "row": range(self.rows),
            "col": range(self.cols),
            "digit": range(1, self.digits + 1),
        }

    @property
    def size(self) -> int:
        if self.rows == self.cols and (self.rows == self.digits or not self.lines):
            return self.rows
        raise AttributeError("only a square board has a size, and a Latin one needs as many digits")

    @property
    def box_rows(self) -> int:
        if self.box:
            return self.box[0]
        raise AttributeError("only a Sudoku game has box_rows")

    @property
    def box_cols(self) -> int:
        if self.box:
            return self.box[1]
        raise AttributeError("only a Sudoku game has box_cols")


@dataclass(frozen=True)
class CustomGame:
    """A game with coordinates of its own. Its one built-in rule is that a move clashes with itself.

    Its rules read each parameter as an attribute: `game.n`.
    """

    name: str
    coordinates: dict[str, range] = field(hash=False)
    parameters: dict[str, int] = field(default_factory=dict, hash=False)
    rules: Rules | None = None
    custom: ClassVar[Literal[True]] = True

    def __post_init__(self) -> None:
        if any(hasattr(self, name) for name in self.parameters):
            raise ValueError("a parameter cannot have the name of a field")
        vars(self).update(self.parameters)


AnyGame = Game | CustomGame


def rectangle(rows: int, cols: int, digits: int, **variants: bool) -> Game:
    """LSVS on a rectangle, under any of the VARIANTS."""
    return Game(rows, cols, digits, box=None, rules=None, **variants)


def latin(size: int, **variants: bool) -> Game:
    """LSVS(size)."""
    return rectangle(size, size, size, **variants)


def sudoku(box_rows: int, box_cols: int, **variants: bool) -> Game:
    """Sudoku VS with boxes of the given shape."""
    size = box_rows * box_cols
    return Game(size, size, size, box=(box_rows, box_cols), rules=None, **variants)


def grid(rows: int, cols: int, digits: int = 1, **variants: bool) -> Game:
    """A bare board for other placement games: its only rule is one digit a cell."""
    return Game(rows, cols, digits, box=None, rules=None, lines=False, **variants)


def on_board(game: AnyGame, move: Move) -> bool:
    """Whether the move could be played on the empty board."""
    if game.custom:
        return in_range(game, move) and (not game.rules or game.rules.allowed(game, move))
    return (
        0 <= move.row < game.rows
        and 0 <= move.col < game.cols
        and 1 <= move.digit <= game.digits
        and (not game.rules or game.rules.allowed(game, move))
    )


def is_partisan(game: AnyGame) -> bool:
    return hasattr(game.rules, "may_play")


def may_play(game: AnyGame, player: str, move: Move) -> bool:
    """Whether a move that is on the board is the player's. In an impartial game, all are."""
    rules: Any = game.rules
    return not is_partisan(game) or rules.may_play(game, player, move)


def in_range(game: CustomGame, move: Move) -> bool:
    return all(at in span for at, span in zip(move, game.coordinates.values(), strict=True))


def clash(game: AnyGame, a: Move, b: Move) -> bool:
    """Whether two moves cannot both stand."""
    if game.custom and a == b:
        return True
    if not game.custom and (same_cell(a, b) or (a.digit == b.digit and sees(game, a, b))):
        return True
    if game.rules:
        # Both orders, since a position does not remember which move came first.
        return game.rules.clash(game, a, b) or game.rules.clash(game, b, a)
    return False


def sees(game: Game, a: Move, b: Move) -> bool:
    """Whether the cells of two moves may not hold the same digit."""
    if game.lines and (a.row == b.row or a.col == b.col):
        return True
    if game.box and same_box(game, a, b):
        return True
    if game.diagonal and same_diagonal(game, a, b):
        return True
    if game.king and max(steps(a, b)) == 1:
        return True
    return game.knight and steps(a, b) in ((1, 2), (2, 1))


def same_cell(a: Move, b: Move) -> bool:
    return a.row == b.row and a.col == b.col


def same_box(game: Game, a: Move, b: Move) -> bool:
    same_band = a.row // game.box_rows == b.row // game.box_rows
    return same_band and a.col // game.box_cols == b.col // game.box_cols


def same_diagonal(game: Game, a: Move, b: Move) -> bool:
    falling = a.row == a.col and b.row == b.col
    return falling or a.row + a.col == b.row + b.col == game.rows - 1


def steps(a: Move, b: Move) -> tuple[int, int]:
    return abs(a.row - b.row), abs(a.col - b.col)
