"""What `census`, `analyse` and `play` all show: progress, and winning moves on the board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

import click
from rich.text import Text

from ...checkers.census.results import Inconsistent
from ...formats.exhibits import Board, board
from ...formats.positions import cell_name, symbol
from ...model import Game, Move, Position
from ...support.progress import Progress, progress_notes
from ..status import Status
from ..terminal import err

MOST_DIGITS_IN_A_CELL = 4


@contextmanager
def census_progress() -> Iterator[Progress]:
    """A status line on a terminal, which appears with the first note; elsewhere, rare notes."""
    status = err.status("")

    def show(note: str) -> None:
        status.update(Text(f"census: {note}"))
        status.start()

    try:
        yield show if err.is_terminal else progress_notes("census", every_seconds=10)
    except Inconsistent as error:
        click.echo(f"Error: the census failed a check on itself: {error}", err=True)
        raise click.exceptions.Exit(Status.UNEXPECTED) from error
    finally:
        status.stop()


def _by_cell(moves: Sequence[Move]) -> dict[tuple[int, int], list[int]]:
    cells = groupby(sorted(moves), key=lambda move: (move.row, move.col))
    return {cell: [move.digit for move in group] for cell, group in cells}


def board_with_moves(game: Game, position: Position, moves: Sequence[Move]) -> Board:
    """The position, with the digits of the moves written in their cells, or * for many."""
    digits = _by_cell(moves)
    drawn = board(game, position, marks=dict.fromkeys(digits, "focus"), show_dead=True)
    cells = list(drawn.cells)
    for (row, col), winning in digits.items():
        few = len(winning) <= MOST_DIGITS_IN_A_CELL
        cells[row * game.cols + col] = "".join(map(symbol, winning)) if few else "*"
    return replace(drawn, cells=tuple(cells))


def move_list(moves: Sequence[Move]) -> str:
    """Such as `r1c1=2,3 r2c4=1`."""
    cells = _by_cell(moves).items()
    return " ".join(f"{cell_name(*cell)}={','.join(map(str, digits))}" for cell, digits in cells)
