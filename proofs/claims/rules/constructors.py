"""The constructors of games, and the bare `grid` board, pinned in the plain model."""

from collections.abc import Callable
from dataclasses import fields
from itertools import product
from typing import Any

from .... import model
from ....model import Game, Move
from ....model.game import VARIANTS
from ...harness.catalogue import on
from ...harness.outcomes import Outcome, expect, proved, require
from .counts import in_plain_model

SIDES = (1, 2, 4)


def is_refused(make: Callable[..., object], *sides: Any, **named: Any) -> bool:
    try:
        make(*sides, **named)
    except ValueError:
        return True
    return False


def require_fields(game: Game, sides: tuple[int, ...], **changed: object) -> None:
    wanted = dict(zip(("rows", "cols", "digits"), sides, strict=True))
    usual = {"box": None, "rules": None, "lines": True, **dict.fromkeys(VARIANTS, False)}
    found = {field.name: getattr(game, field.name) for field in fields(game)}
    expect(found, {**wanted, **usual, **changed}, "the fields of a game")


@in_plain_model(
    "rules.constructors",
    scope=on("latin", "rectangle", "sudoku", "grid", where="sides of 1, 2 or 4"),
)
def constructors() -> Outcome:
    """`latin`, `rectangle`, `sudoku` and `grid` make the board and the variant asked for,
    from whole numbers only. A grid has no boxes, a square one has a size,
    and its only rule is one digit a cell."""
    shapes = list(product(SIDES, repeat=3))
    for (rows, cols, digits), variant in product(shapes, ({}, *({v: True} for v in VARIANTS))):
        require_fields(model.latin(rows, **variant), (rows,) * 3, **variant)
        boxed = model.sudoku(rows, cols, **variant)
        require_fields(boxed, (rows * cols,) * 3, box=(rows, cols), **variant)
        if rows == cols or "diagonal" not in variant:
            sides = rows, cols, digits
            require_fields(model.rectangle(*sides, **variant), sides, **variant)
            require_fields(model.grid(*sides, **variant), sides, lines=False, **variant)
            require_fields(model.grid(rows, cols), (rows, cols, 1), lines=False)
    for rows, cols, digits in shapes:
        game = model.grid(rows, cols, digits)
        expect(getattr(game, "size", None), rows if rows == cols else None, f"the size of {game}")
        moves = list(map(Move._make, product(range(rows), range(cols), range(1, digits + 1))))
        for a, b in product(moves, repeat=2):
            if model.clash(game, a, b) != (a[:2] == b[:2]):
                require(False, f"{a} and {b} clash wrongly on {game}")
    require(is_refused(Game, 4, 4, 4, box=(2, 2), lines=False), "a grid can have boxes")
    for at in range(5):
        *lengths, box_rows, box_cols = (
            float(side) if place == at else side for place, side in enumerate((4, 4, 4, 2, 2))
        )
        require(is_refused(Game, *lengths, box=(box_rows, box_cols)), "a side can be a float")
    return proved(f"Checked on {len(shapes)} shapes, plain and under each variant.")
