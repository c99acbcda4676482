"""`sudokuvs analyse`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..options import json_option, misere_option, rules_option, time_limit_option
from ..status import Status, worst

if TYPE_CHECKING:
    from ...checkers.games.analysis import Analysis
    from ...model import Game, Position

_BY = {"theorem": "by the mirror theorem", "census": "by the census", "search": "by search"}


@click.command("analyse")
@click.argument("name", metavar="GAME")
@click.argument("cells", metavar="[POSITION]", required=False)
@misere_option
@rules_option
@time_limit_option("Say undecided after this long. [default: none on census boards, else 10]")
@json_option
def command(
    name: str,
    cells: str | None,
    misere: bool,
    rules: Path | None,
    time_limit: float | None,
    as_json: bool,
) -> Status:
    """Say who wins a position, and by which moves.

    POSITION is the cells row by row, such as 12../..../..3./.... and is empty by default.
    """
    from ...api.values import game_with_rules
    from ...checkers.games.analysis import Analyst
    from ...formats.games import game_json
    from ...formats.positions import parse_position
    from ...model import Position
    from ..playing.display import census_progress
    from ..terminal import print_json

    game = game_with_rules(name, rules)
    position = Position() if cells is None else parse_position(game, cells)
    with census_progress() as progress:
        found = Analyst(game, misere=misere).analyse(position, time_limit, progress)
    mover = len(position) % 2 + 1
    if as_json:
        print_json({"game": game_json(game), "misere": misere, "mover": mover, **asdict(found)})
    else:
        _show_moves(game, position, found)
        _show_verdict(mover, misere, found)
    return worst(undecided=found.mover_wins is None)


def _show_moves(game: Game, position: Position, found: Analysis) -> None:
    from ...formats.exhibits import LARGEST_DRAWN
    from ..playing.display import board_with_moves, move_list
    from ..terminal import drawing, say

    moves = found.winning_moves or ((found.best_move,) if found.best_move else ())
    if game.rows * game.cols > 0 and max(game.rows, game.cols, game.digits) <= LARGEST_DRAWN:
        say(drawing(board_with_moves(game, position, moves), coordinates=True))
    if len(moves) == game.rows * game.cols * game.digits > 0:
        say(f"Every move wins ({len(moves):,}).")
    elif found.winning_moves:
        say(f"Winning moves ({len(moves):,}): {move_list(moves)}")
    elif moves:
        say(f"One winning move, perhaps of many: {move_list(moves)}")


def _show_verdict(mover: int, misere: bool, found: Analysis) -> None:
    from ...checkers.games.analysis import MOST_MOVES_SEARCHED
    from ..terminal import say

    if found.method is None:
        say("Undecided: no theorem applies, and the work could not be finished in time.")
        say(f"Search takes seconds for 50 legal moves, and tries at most {MOST_MOVES_SEARCHED:,}.")
        return
    outcome = ("wins" if found.mover_wins else "loses") + (" under misère play" if misere else "")
    say(f"Player {mover} is to move and {outcome}, {_BY[found.method]}.")
    if not misere:
        say(f"Nimber: {'not 0' if found.nimber is None else found.nimber}.")
