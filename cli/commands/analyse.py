"""`sudokuvs analyse`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..options import (
    FILE,
    jobs_option,
    json_option,
    memory_option,
    misere_option,
    position_argument,
    rules_option,
    scheduler_option,
    time_limit_option,
)
from ..status import Status, worst

if TYPE_CHECKING:
    from ...api.values import Analysis


@click.command("analyse")
@click.argument("name", metavar="GAME")
@position_argument
@misere_option
@rules_option
@click.option("--winner", is_flag=True, help="Find the winner only, which spares the nimber.")
@click.option(
    "--to-move",
    type=click.Choice(["left", "right"], case_sensitive=False),
    help="In a partisan game, whose winning moves to give. [default: left]",
)
@click.option(
    "--proof", type=FILE, metavar="OUT", help="Write a certificate of the value, for `check`."
)
@click.option(
    "--lean", type=FILE, metavar="OUT", help="Write the value as a theorem, and check it in Lean."
)
@click.option("--html", type=FILE, metavar="OUT", help="Also write the answer as a web page.")
@time_limit_option(
    "Say undecided after this long. [default: 10; none on census boards; 600 for --proof, --lean]"
)
@click.option("--no-cache", is_flag=True, help="Neither resume a long search nor save it.")
@jobs_option
@memory_option
@scheduler_option
@json_option
def command(
    name: str,
    cells: str | None,
    misere: bool,
    rules: Path | None,
    winner: bool,
    to_move: str | None,
    proof: Path | None,
    lean: Path | None,
    html: Path | None,
    time_limit: float | None,
    no_cache: bool,
    jobs: int | None,
    memory: str | None,
    scheduler: str | None,
    as_json: bool,
) -> Status:
    """Say who wins a position, and by which moves.

    POSITION is the cells row by row, such as 12../..../..3./.... and is empty by default. GAME
    may be a game file, such as petersen.py:n=7,k=2, and POSITION is then its moves: "0,3 1,5".
    Or GAME is a graph, graph6:TEXT or graph:FILE, and POSITION lists the vertices that are taken.
    """
    from ...api.values import account_of, analyse, drawing_of, keep_apart, question_of
    from ...formats.games import game_json
    from ...support.time_limit import OUT_OF_TIME
    from ..playing.display import showing_progress
    from ..terminal import drawing, print_json, say

    keep_apart(name, rules, {"certificate": proof, "Lean file": lean, "page": html})
    with showing_progress("analyse") as progress:
        found = analyse(
            name,
            cells,
            misere=misere,
            rules=rules,
            time_limit=time_limit,
            jobs=jobs,
            proof=proof,
            lean=lean,
            winner=winner,
            to_move=to_move,
            memory=memory,
            cache=not no_cache,
            scheduler=scheduler,
            progress=progress,
        )
    missing = found.why_no_proof or found.why_no_lean or found.lean == "failed"
    answer = found.outcome if found.to_move else found.mover_wins
    status = worst(undecided=answer is None or bool(missing))
    question = question_of(found)
    if as_json:
        asked = {"game": game_json(question.game), "misere": misere, "mover": question.mover}
        print_json({**asked, **asdict(found)})
    else:
        if drawn := drawing_of(question, found):
            say(drawing(drawn, coordinates=True))
        say("\n".join(account_of(question, found)))
    if html:
        _write_page(html, found, (proof, lean))
    if found.why_no_proof:
        click.echo(f"No certificate was written, as {found.why_no_proof}.", err=True)
    if found.why_no_lean:
        click.echo(f"No Lean file was written, as {found.why_no_lean}.", err=True)
    if status and not as_json and OUT_OF_TIME in f"{found.reason} {missing}":
        click.echo("--time-limit SECONDS gives it longer.", err=True)
    return status


def _write_page(path: Path, found: "Analysis", written: tuple[Path | None, ...]) -> None:
    from ...api.values import account_of, pictures_of, question_of
    from ...formats.games import game_name
    from ...report.viewer import viewer_page
    from ...support.files import write_text
    from ...support.text import without_folders

    question = question_of(found)
    lines = without_folders(account_of(question, found), written)
    pictures = pictures_of(question, found)
    if not pictures:
        lines.append("The position is not drawn: it is empty or too large, or its rules too slow.")
    write_text(path, viewer_page(f"A position on {game_name(question.game)[:60]}", lines, pictures))
