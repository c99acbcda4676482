"""A family of boards as one game whose sides are unknowns."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from itertools import product
from math import isqrt

from ...formats.games import Family, game_name
from ...model import Game, Rules, latin, rectangle, sudoku
from ..logic.solver import Undecided
from ..logic.terms import TRUE, Term, all_of, eq, var
from ..logic.tracer import Symbol

SIZE, BOX_ROWS, BOX_COLS = var("n"), var("p"), var("q")
ROWS, COLS, DIGITS = var("rows"), var("cols"), var("digits")
LARGEST_FACTORED = 10**12


def symbolic_game(like: Game, **fields: object) -> Game:
    """A copy with symbols for some fields. It skips validation, which needs numbers."""
    game = copy(like)
    vars(game).update(fields)
    return game


@dataclass(frozen=True)
class SymbolicBoards:
    """`game` stands for every board that meets `domain`. `order` says which is smallest."""

    boards: Game | Family
    game: Game
    domain: Term
    order: tuple[Term, ...]

    @staticmethod
    def of(boards: Game | Family, rules: Rules | None = None) -> SymbolicBoards:
        if isinstance(boards, Game):
            return SymbolicBoards(boards, replace(boards, rules=rules), TRUE, ())
        blank = replace(latin(0, **dict.fromkeys(boards.variants, True)), rules=rules)
        if boards.kind == "rectangle":
            game = symbolic_game(blank, rows=Symbol(ROWS), cols=Symbol(COLS), digits=Symbol(DIGITS))
            domain = all_of(ROWS >= 0, COLS >= 0, DIGITS >= 0, eq(SIZE, ROWS + COLS + DIGITS))
            return SymbolicBoards(boards, game, domain, (SIZE, ROWS, COLS))
        game = symbolic_game(blank, rows=Symbol(SIZE), cols=Symbol(SIZE), digits=Symbol(SIZE))
        if boards.kind == "latin":
            return SymbolicBoards(boards, game, SIZE >= 0, (SIZE,))
        game = symbolic_game(game, box=(Symbol(BOX_ROWS), Symbol(BOX_COLS)))
        domain = all_of(BOX_ROWS >= 1, BOX_COLS >= 1, SIZE >= 1, eq(SIZE, BOX_ROWS * BOX_COLS))
        return SymbolicBoards(boards, game, domain, (SIZE,))

    @property
    def name(self) -> str:
        return game_name(self.boards) if isinstance(self.boards, Game) else str(self.boards)

    @property
    def kind(self) -> str | None:
        return self.boards.kind if isinstance(self.boards, Family) else None

    def members(self, values: Mapping[Term, int]) -> list[Game]:
        """The real boards that have these values of `order`, squarest boxes first."""
        if isinstance(self.boards, Game):
            return [self.game]
        size, variants = values[SIZE], dict.fromkeys(self.boards.variants, True)
        if self.kind == "rectangle":
            rows, cols = values[ROWS], values[COLS]
            games = [rectangle(rows, cols, size - rows - cols, **variants)]
        elif self.kind == "latin":
            games = [latin(size, **variants)]
        elif size > LARGEST_FACTORED:
            raise Undecided(f"the box shapes of size {size} are too many to list")
        else:
            wide = [(p, size // p) for p in range(isqrt(size), 0, -1) if size % p == 0]
            shapes = dict.fromkeys(shape for p, q in wide for shape in ((p, q), (q, p)))
            games = [sudoku(p, q, **variants) for p, q in shapes]
        return [replace(game, rules=self.game.rules) for game in games]

    def up_to(self, largest: int) -> list[Game]:
        """The real boards with no side over `largest`, smallest first."""
        if isinstance(self.boards, Game):
            return (
                [self.game]
                if max(self.game.rows, self.game.cols, self.game.digits) <= largest
                else []
            )
        keys = [{SIZE: size} for size in range(largest + 1)]
        if self.kind == "rectangle":
            shapes = sorted(product(range(largest + 1), repeat=3), key=sum)
            keys = [{SIZE: sum(shape), ROWS: shape[0], COLS: shape[1]} for shape in shapes]
        return [game for key in keys for game in self.members(key)]

    def values(self, game: Game) -> dict[Term, int]:
        """The unknowns' values on a real board."""
        size = game.rows + game.cols + game.digits if self.kind == "rectangle" else game.rows
        p, q = game.box or (1, 1)
        sides = {ROWS: game.rows, COLS: game.cols, DIGITS: game.digits}
        return {SIZE: size, BOX_ROWS: p, BOX_COLS: q, **sides}
