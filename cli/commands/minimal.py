"""`sudokuvs minimal`."""

import click

from ..options import json_option
from ..status import Status, worst


@click.command("minimal")
@click.argument("game")
@click.argument("grid", required=False)
@click.option(
    "--kind",
    required=True,
    type=click.Choice(["taboo", "totem", "pick"], case_sensitive=False),
    help="Solvable by naked singles; by hidden singles too; or just with one completion.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many of GRID's games to print. [default: all on 4×4, otherwise 10]",
)
@click.option("--search", type=int, metavar="CLUES", help="Look for a game of at most CLUES clues.")
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    default=50,
    metavar="N",
    help="When a search gives up. A round takes under a second. [default: 50]",
)
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=0,
    metavar="N",
    help="For a sample or a search. [default: 0]",
)
@json_option
def command(
    game: str,
    grid: str | None,
    kind: str,
    count: int | None,
    search: int | None,
    rounds: int,
    seed: int,
    as_json: bool,
) -> Status:
    """Find minimal puzzles: those from which no clue can be erased.

    GAME is sudoku:4, sudoku:6, sudoku:box=3x2 or sudoku:9. Alone, it gets a census (4×4), the
    least size (6×6), or bounds on it (9×9).

    With a complete GRID, its minimal games are printed one a line, ready for `sudokuvs solve -`:
    all of them (4×4), those of least size (6×6), or a seeded sample (9×9).
    """
    from ...api.minimal import minimal_games
    from ...support.progress import progress_notes
    from .. import minimal_output as output
    from ..terminal import print_json

    found = minimal_games(
        game,
        kind,
        grid,
        count=count,
        seed=seed,
        search=search,
        rounds=rounds,
        progress=progress_notes("search"),
    )
    if as_json:
        print_json(output.as_json(found, seed))
    elif grid is None and search is None:
        output.describe_board(found)
    else:
        output.list_puzzles(found, seed)
    return worst(undecided=not found.puzzles)
