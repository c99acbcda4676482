"""`sudokuvs play`."""

from pathlib import Path

import click

from ..options import misere_option, position_argument, rules_option, time_limit_option
from ..status import Status

MOST_MOVES = 100_000


@click.command("play")
@click.argument("name", metavar="GAME")
@position_argument
@click.option(
    "--first/--second", default=True, help="Whether you make the next move. [default: first]"
)
@click.option(
    "--side",
    type=click.Choice(["left", "right"], case_sensitive=False),
    default="left",
    help="In a partisan game, whom you play. [default: left]",
)
@misere_option
@rules_option
@time_limit_option("How long to search for a move or a hint, on a large board.", default=2.0)
@click.option("--seed", type=int, metavar="N", help="Fix the machine's choice when it sees no win.")
def command(
    name: str,
    cells: str | None,
    first: bool,
    side: str,
    misere: bool,
    rules: Path | None,
    time_limit: float,
    seed: int | None,
) -> Status:
    """Play against the machine.

    Type a move such as r1c2=3 (in a game file, 0,3), or hint, undo, help or quit.
    """
    from math import prod
    from random import Random

    from ...api.values import game_with_rules, resources_of
    from ...checkers.games.theorems import THEOREMS
    from ...checkers.values.analyst import Analyst
    from ...formats.graphs.games import GraphSource, names_a_graph
    from ...formats.positions import as_position
    from ...support.errors import InputError
    from ...support.time_limit import limit_each_call
    from ..playing.duel import Duel

    if names_a_graph(name) and GraphSource.of(name).file == "-":
        raise InputError("play reads your moves from standard input, so give the graph as a file")
    game = limit_each_call(time_limit, lambda: game_with_rules(name, rules))
    moves = prod(max(len(span), 1) for span in game.coordinates.values())
    if moves > MOST_MOVES and (game.custom or not any(it.covers(game) for it in THEOREMS)):
        sides = " × ".join(game.coordinates) if game.custom else "rows × columns × digits"
        raise InputError(
            f"{name} is too large to play: where no theorem applies, the limit is "
            f"{MOST_MOVES:,} for {sides}"
        )
    start = limit_each_call(time_limit, lambda: as_position(game, cells))
    analyst = Analyst(game, misere, resources_of())
    duel = Duel(analyst, start, first, time_limit, Random(seed), side=side)
    if game.rules:
        limit_each_call(time_limit, duel.run)
    else:
        duel.run()
    return Status.OK
