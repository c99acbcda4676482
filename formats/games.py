"""GAME names, such as `latin:5`, `sudoku:box=3x2+king` or bare `sudoku`."""

import re
from dataclasses import dataclass
from itertools import combinations
from math import isqrt

from ..model import Game, latin, rectangle, sudoku
from ..support.errors import InputError, suggestion

KINDS = ("latin", "rectangle", "sudoku")
VARIANTS = ("diagonal", "king", "knight")
VARIANT_MIXES = [mix for count in range(4) for mix in combinations(VARIANTS, count)]
_NUMBER = r"([0-9]{1,9})"
_FORMS = "latin:5, latin:rows=3,cols=4,digits=3, sudoku:9 or sudoku:box=3x2"


@dataclass(frozen=True)
class Family:
    """Every board of one kind, under the same variants."""

    kind: str
    variants: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "+".join((self.kind, *self.variants))


def parse_boards(text: str) -> Game | Family:
    """One game, or a family when the name has no size."""
    head, *named = "".join(text.lower().split()).split("+")
    kind, colon, shape = head.partition(":")
    if kind not in KINDS:
        raise InputError(f"unknown game {text!r}: write {_FORMS}.{suggestion(kind, KINDS)}")
    for name in named:
        if name not in VARIANTS:
            hint = suggestion(name, VARIANTS)
            raise InputError(f"unknown variant {name!r}: there are {', '.join(VARIANTS)}.{hint}")
    variants = tuple(name for name in VARIANTS if name in named)
    try:
        if colon:
            return _one_game(kind, shape, dict.fromkeys(variants, True))
        if kind == "rectangle" and "diagonal" in variants:
            raise ValueError("only a square grid has long diagonals")
    except ValueError as error:
        raise InputError(f"bad game {text!r}: {error}") from error
    return Family(kind, variants)


def parse_game(text: str) -> Game:
    boards = parse_boards(text)
    if isinstance(boards, Family):
        raise InputError(f"{text!r} means every size, and one board is needed: write {_FORMS}")
    return boards


def as_game(game: str | Game) -> Game:
    return parse_game(game) if isinstance(game, str) else game


def _one_game(kind: str, shape: str, variants: dict[str, bool]) -> Game:
    if re.fullmatch(_NUMBER, shape) and kind != "rectangle":
        size = int(shape)
        return latin(size, **variants) if kind == "latin" else sudoku(*squarest(size), **variants)
    if kind == "sudoku":
        if box := re.fullmatch(f"box={_NUMBER}[x×]{_NUMBER}", shape):
            return sudoku(int(box[1]), int(box[2]), **variants)
    else:
        parts = [re.fullmatch(f"(rows|cols|digits)={_NUMBER}", part) for part in shape.split(",")]
        sides = {part[1]: int(part[2]) for part in parts if part}
        if len(parts) == len(sides) == 3:
            return rectangle(sides["rows"], sides["cols"], sides["digits"], **variants)
    raise ValueError(f"write {_FORMS}, with whole numbers of at most nine digits")


def squarest(size: int) -> tuple[int, int]:
    """The box shape nearest a square, and no taller than wide."""
    if size < 1:
        raise ValueError("a Sudoku board has size 1 or more")
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


def variants_of(game: Game) -> tuple[str, ...]:
    return tuple(name for name in VARIANTS if getattr(game, name))


def family_of(game: Game) -> Family:
    """The narrowest family that has this board."""
    square = game.rows == game.cols == game.digits
    return Family("sudoku" if game.box else "latin" if square else "rectangle", variants_of(game))


def game_name(game: Game) -> str:
    """The shortest name that `parse_game` reads back as this game, house rules aside."""
    if game.box:
        usual = game.box == squarest(game.size)
        name = f"sudoku:{game.size}" if usual else f"sudoku:box={game.box_rows}x{game.box_cols}"
    elif game.rows == game.cols == game.digits:
        name = f"latin:{game.size}"
    else:
        name = f"latin:rows={game.rows},cols={game.cols},digits={game.digits}"
    return "+".join((name, *variants_of(game)))


def game_json(game: Game) -> dict[str, object]:
    box_rows, box_cols = game.box or (None, None)
    return {
        "name": game_name(game),
        "size": game.rows if game.rows == game.cols == game.digits else None,
        "rows": game.rows,
        "cols": game.cols,
        "digits": game.digits,
        "box_rows": box_rows,
        "box_cols": box_cols,
        "variants": list(variants_of(game)),
    }
