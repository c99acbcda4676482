"""A family of games as one game whose sides or parameters are unknowns."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product, takewhile
from math import isqrt
from operator import attrgetter
from pathlib import PurePath
from typing import Any, Literal

from ...formats.game_files import CustomFamily
from ...formats.games import VARIANTS, AnyFamily, Family, boards_name
from ...model import AnyGame, Game, Rules, latin
from ...support.errors import InputError
from ..compiler.loader import as_move
from ..compiler.statement import Boards, Call, ranges_of
from ..compiler.values import on_each
from ..logic.evaluation import Example, evaluate
from ..logic.solver import Undecided
from ..logic.symbols import with_fields
from ..logic.terms import TRUE, Term, all_of, eq, implies, lift, var
from ..logic.unfolding import unfolded
from .moves import Shape

SIZE, BOX_ROWS, BOX_COLS = var("n"), var("p"), var("q")
ROWS, COLS, DIGITS = var("rows"), var("cols"), var("digits")
FLAGS = {name: var(name, "Bool") for name in VARIANTS}
LARGEST_FACTORED = 10**12
MOST_LISTED = 10_000


@dataclass(frozen=True, eq=False)
class SymbolicBoards:
    """`game` has terms for its sides, and stands for every board that meets `domain`."""

    boards: AnyGame | AnyFamily
    compiled: Boards
    game: Any
    domain: Term = TRUE

    @staticmethod
    def of(
        boards: AnyGame | AnyFamily, rules: Rules | None = None, *, any_variants: bool = False
    ) -> SymbolicBoards:
        """The `rules` are for a board. Any other game has its own."""
        if isinstance(boards, AnyGame):
            game = boards if boards.custom else replace(boards, rules=rules)
            return SymbolicBoards(boards, Boards.just(game), game)
        if isinstance(boards, CustomFamily):
            file: Any = boards.file
            given = dict.fromkeys(file.parameters) | dict(boards.given)
            compiled = Boards.of_a_file(file.hooks["coordinates"], boards.rules, given)
            domain = all_of(*(unfolded(it) >= 0 for it in compiled.variables))
            return SymbolicBoards(boards, compiled, compiled.like, domain)
        boxed, family = boards.kind == "sudoku", _with_boxes(boards)
        sides = [var(side) if isinstance(side, str) else lift(side) for side in family.sides]
        rows, cols, digits = [sides[0] * sides[1]] * 3 if boxed else sides
        free = {it: FLAGS[it] for it in VARIANTS if any_variants and it not in boards.variants}
        fixed = latin(0, **dict.fromkeys(boards.variants, True))
        like = replace(fixed, rules=rules, lines=boards.kind != "grid")
        box = tuple(sides) if boxed else None
        game = with_fields(like, rows=rows, cols=cols, digits=digits, box=box, **free)
        square = implies(lift(game.diagonal), eq(rows, cols))
        domain = all_of(*(var(letter) >= int(boxed) for letter in family.letters), square)
        return SymbolicBoards(boards, Boards(like, family.sides, tuple(free)), game, domain)

    def ends(self, end: Literal["start", "stop"]) -> Call:
        """That end of each coordinate's range, as a move."""

        def of(ranges: dict[str, Any]) -> Any:
            return as_move(tuple(on_each(attrgetter(end), it) for it in ranges.values()))

        return self.compiled.call(ranges_of, partial(on_each, of))

    @cached_property
    def unknowns(self) -> tuple[Term, ...]:
        return tuple(map(unfolded, self.compiled.variables))

    @property
    def letters(self) -> tuple[Term, ...]:
        return tuple(it for it in self.unknowns if it.sort == "Int")

    @property
    def flags(self) -> tuple[Term, ...]:
        """The variants that may be on or off."""
        return self.unknowns[len(self.letters) :]

    @property
    def name(self) -> str:
        """With no folder, since it is written into proofs."""
        return PurePath(boards_name(self.boards)).name + " with any variants" * bool(self.flags)

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.compiled.coordinates)

    @property
    def kind(self) -> str | None:
        """None for one game."""
        return None if isinstance(self.boards, AnyGame) else getattr(self.boards, "kind", "file")

    @property
    def size(self) -> Term:
        """What orders the boards: the side of a Sudoku, and otherwise the sum of the letters."""
        if self.letters and self.kind != "sudoku":
            return sum(self.letters[1:], self.letters[0])
        return lift(0 if self.game.custom else self.game.rows)

    @property
    def size_name(self) -> str:
        letters = " + ".join(it.value.removeprefix("game.") for it in self.letters)
        return "size" if self.kind in ("latin", "sudoku") else letters

    def member(self, values: Mapping[Term, int]) -> Any:
        """The real game with these values of the unknowns. A variant that has none is off."""
        if isinstance(family := self.boards, AnyGame):
            return self.game
        if isinstance(family, Family):
            chosen = (flag.value for flag in self.flags if values.get(flag))
            family = replace(_with_boxes(family), variants=(*family.variants, *chosen))
        letters = zip(family.letters, self.letters, strict=True)
        game = family.member({name: values[letter] for name, letter in letters})
        return game if game.custom else replace(game, rules=self.game.rules)

    def existing(self, values: Mapping[Term, int]) -> AnyGame | None:
        """None outside the domain, or if `coordinates` raises. By a guard, no strategy applies."""
        with suppress(InputError):
            return self.member(values) if self._meets(self.domain, values) else None
        return None

    def at(self, points: Iterable[Iterable[int]]) -> list[AnyGame]:
        """The games that exist for these values of the letters."""
        games = (self.existing(dict(zip(self.letters, it, strict=True))) for it in points)
        return list(filter(None, games))

    def of_size(self, size: int) -> list[dict[Term, int]]:
        """The letters' values on the boards of one size. Squarer boxes come first."""
        free = max(len(self.letters) - 1, 0)
        if size > LARGEST_FACTORED or (self.kind != "sudoku" and size**free > MOST_LISTED):
            raise Undecided(f"the boards of size {size} are too many to list")
        if self.kind == "sudoku":
            wide = [(p, size // p) for p in range(isqrt(size), 0, -1) if size % p == 0]
            shapes = (shape for p, q in wide for shape in ((p, q), (q, p)))
            boxes = (dict(zip(map(lift, self.game.box), it, strict=True)) for it in shapes)
            numbers = (tuple(box[letter] for letter in self.letters) for box in boxes)
        else:
            numbers = ((*it, size - sum(it)) for it in product(range(size + 1), repeat=free))
        points = (dict(zip(self.letters, it, strict=False)) for it in dict.fromkeys(numbers))
        return [it for it in points if self._meets(self.domain & eq(self.size, size), it)]

    def members_of_size(self, size: int) -> list[AnyGame]:
        return list(filter(None, map(self.existing, self.of_size(size))))

    def up_to(self, largest: int) -> list[AnyGame]:
        """The real games with no side or parameter over `largest`, smallest first."""
        sizes = range(largest * max(len(self.letters), 1) + 1)
        listed = takewhile(lambda size: size ** (len(self.letters) - 1) <= MOST_LISTED, sizes[1:])
        games = (game for size in (0, *listed) for game in self.members_of_size(size))
        return [game for game in games if max(_sides(game), default=0) <= largest]

    def _meets(self, condition: Term, values: Mapping[Term, int]) -> bool:
        return bool(evaluate(condition, Example({**dict.fromkeys(self.flags, False), **values})))

    def values(self, game: Game) -> dict[Term, Term] | None:
        """What to put for the unknowns to get that game, whose own sides may be terms."""
        values: dict[Term, Term] = {}
        fits = all(
            theirs is (values.setdefault(ours, theirs) if ours.op == "var" else ours)
            for ours, theirs in zip(_fields(self.game), _fields(game), strict=False)
        )
        return values if fits else None


def _with_boxes(family: Family) -> Family:
    """A Sudoku's size stands for boxes of any shape."""
    return family if family.sides[1:] else replace(family, sides=(BOX_ROWS.value, BOX_COLS.value))


def _fields(game: Game) -> list[Term]:
    variants = (getattr(game, name) for name in VARIANTS)
    return list(map(lift, (bool(game.box), game.lines, *(game.box or _sides(game)), *variants)))


def _sides(game: AnyGame) -> Iterable[int]:
    return game.parameters.values() if game.custom else (game.rows, game.cols, game.digits)
