"""`sudokuvs trios`."""

import sys

import click

from ..options import json_option
from ..status import Status


@click.command("trios")
@click.argument("grid", required=False)
@click.option("--all", "stream", is_flag=True, help="Print every solution, one a line.")
@json_option
def command(grid: str | None, stream: bool, as_json: bool) -> Status:
    """List a grid's trios, or solve Knuth's exercise.

    A trio is the set of digits in one row or column of a box. GRID is a complete 9×9 grid. Without
    one, find the grids whose horizontal trios and vertical trios are both the 27 sets that take one
    digit each from 123, 456 and 789 (TAOCP 7.2.2.1, exercise 57).
    """
    if grid is not None and stream:
        raise click.UsageError("--all prints the exercise's solutions, so it takes no GRID")
    if grid is not None:
        _list_trios(grid, as_json)
    elif stream:
        _stream_solutions(as_json)
    else:
        _solve_exercise(as_json)
    return Status.OK


def _list_trios(grid: str, as_json: bool) -> None:
    from dataclasses import asdict

    from ...api.grids import trios
    from ...formats.trios import grid_board, parse_grid, trio_table
    from ..terminal import drawing, print_json, say, show

    found = trios(grid)
    if as_json:
        print_json(asdict(found))
        return
    say(drawing(grid_board(parse_grid(grid))))
    show(trio_table(found.horizontal, found.vertical))
    say(f"This grid {'solves' if found.solves_exercise else 'does not solve'} Knuth's exercise.")


def _solve_exercise(as_json: bool) -> None:
    from dataclasses import asdict

    from ...api.grids import trio_solutions
    from ...formats.trios import grid_board, parse_grid
    from ..terminal import drawing, print_json, say

    found = trio_solutions()
    if as_json:
        counts = {"solutions": str(found.solutions), "classes": str(found.classes)}
        print_json(asdict(found) | counts)
        return
    classes = "class" if found.classes == 1 else "classes"
    say(
        f"Knuth's exercise has {found.solutions:,} solutions, "
        f"in {found.classes} {classes} up to symmetry."
    )
    for grid, order in zip(found.representatives, found.automorphisms, strict=True):
        say(drawing(grid_board(parse_grid(grid), f"{order} automorphisms")))
        say(grid)
    say("`sudokuvs trios --all` prints every solution.")


def _stream_solutions(as_json: bool) -> None:
    from ...checkers.trios.solutions import solution_lines

    for block in solution_lines():
        if as_json:
            block = b"".join(b'{"grid": "%b"}\n' % line for line in block.split())
        sys.stdout.buffer.write(block)
