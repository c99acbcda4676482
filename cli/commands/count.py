"""`sudokuvs count`."""

import click

from ..options import json_option
from ..status import Status


@click.command("count")
@click.argument("name", metavar="GAME")
@json_option
def command(name: str, as_json: bool) -> Status:
    """Count the complete grids of a game, exactly.

    GAME is any board with at most 6 rows, columns and digits, such as latin:6 or sudoku:6+knight,
    or else sudoku:8 or sudoku:9. Classes up to symmetry are counted for Sudoku and Latin squares
    of size at most 6, without variants.
    """
    from ...api.grids import count
    from ...formats.games import game_name, parse_game

    game = parse_game(name)
    found = count(game)
    if as_json:
        from ..terminal import print_json

        classes = None if found.classes is None else str(found.classes)
        counts = {"grids": str(found.grids), "classes": classes}
        print_json({"game": game_name(game), **counts, "method": found.method})
        return Status.OK
    grids = "grid" if found.grids == 1 else "grids"
    click.echo(f"{game_name(game)} has {found.grids:,} complete {grids} (by {found.method}).")
    if found.classes is None:
        click.echo("Classes up to symmetry are not computed for this board.")
    else:
        click.echo(f"{'Classes up to symmetry' if game.box else 'Main classes'}: {found.classes}.")
    return Status.OK
