"""Complete 9×9 grids and their trios, in and out."""

from collections.abc import Mapping, Sequence

from ..model.trios import CLASSES, GAME, trios
from ..support.errors import InputError
from .exhibits import Board, Mark, Table, table
from .positions import cell_name, cells_of, parse_position

CLASS_MARKS: tuple[Mark, ...] = ("a", "b", "c")


def parse_grid(text: str) -> tuple[int, ...]:
    digits = cells_of(GAME, parse_position(GAME, text))
    if 0 in digits:
        empty = cell_name(*divmod(digits.index(0), 9))
        raise InputError(f"{empty} is empty, and trios need a complete grid: `solve` finds it")
    return tuple(digits)


def trio_name(trio: frozenset[int]) -> str:
    return "".join(map(str, sorted(trio)))


def named_trios(grid: Sequence[int], lines: Sequence[Sequence[int]]) -> dict[str, int]:
    return dict(sorted((trio_name(trio), times) for trio, times in trios(grid, lines).items()))


def trio_table(horizontal: Mapping[str, int], vertical: Mapping[str, int]) -> Table:
    rows = (
        (name, len(found), " ".join(f"{trio}×{n}" if n > 1 else trio for trio, n in found.items()))
        for name, found in (("horizontal", horizontal), ("vertical", vertical))
    )
    return table("", ("direction", "different", "trios"), rows)


def grid_board(grid: Sequence[int], label: str = "") -> Board:
    """A grid with its cells marked by the class of their digits."""
    mark = {digit: mark for mark, own in zip(CLASS_MARKS, CLASSES, strict=True) for digit in own}
    return Board(9, 9, GAME.box, tuple(map(str, grid)), tuple(mark[d] for d in grid), label)


def pattern_board(pattern: Sequence[int], label: str = "") -> Board:
    """An array of the classes 0, 1 and 2, drawn as A, B and C."""
    marks = tuple(CLASS_MARKS[k] for k in pattern)
    return Board(9, 9, GAME.box, tuple(mark.upper() for mark in marks), marks, label)
