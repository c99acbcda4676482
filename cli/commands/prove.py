"""`sudokuvs prove`."""

from pathlib import Path

import click
from click.core import ParameterSource

from ..options import FILE, export_option, json_option, time_limit_option
from ..status import Status, worst


@click.command("prove")
@click.argument("file", type=FILE)
@click.option(
    "--game",
    default="latin",
    show_default="a game file's own family, or else latin",
    help="One game, or a family.",
)
@click.option(
    "--side",
    type=click.Choice(["left", "right", "both"]),
    default="left",
    help="In a partisan game, whom the strategy plays for. Left by default.",
)
@time_limit_option("Answer undecided after this long.", default=120)
@click.option("--html", type=FILE, help="Also write the answer as a web page.")
@click.option("--lean", type=FILE, help="Also write the theorem for Lean, and check it there.")
@export_option
@json_option
def command(
    file: Path,
    game: str,
    side: str,
    time_limit: float,
    html: Path | None,
    lean: Path | None,
    export: Path | None,
    as_json: bool,
) -> Status:
    """Prove a strategy for every size, or show a game that beats it.

    FILE is Python, and is run as code. It defines reply(game, move), and perhaps opening,
    applies, allowed, clash, may_play and coordinates. With rules and no reply, a strategy is
    searched for. So it is for a graph, such as graph6:TEXT, in place of FILE.
    """
    from ...api.strategies import file_and_games
    from ...api.values import keep_apart
    from ...proofs.harness.outcomes import Verdict
    from ...proofs.strategies.proving import prove_file
    from ...report.obligations import export_obligations
    from ...report.strategy_page import how_to_recheck, strategy_page
    from ...support.arguments import seconds
    from ...support.errors import InputError
    from ...support.files import write_text
    from ...support.text import without_folders
    from ..results import keep_question
    from ..terminal import print_json, say, show

    for option, path in (("--html", html), ("--lean", lean)):
        if path and path.resolve() == file.resolve():
            raise InputError(f"{option} would overwrite {file}")
    if html and lean and html.resolve() == lean.resolve():
        raise InputError(f"--html and --lean both name {html}")
    for read in game, str(file):
        keep_apart(read, None, {"page": html, "Lean file": lean})
    given = click.get_current_context().get_parameter_source("game") is not ParameterSource.DEFAULT
    source, boards = file_and_games(file, game if given else None)
    judgement, loaded = prove_file(
        source, boards, seconds(time_limit), lean, in_worker=True, side=side
    )
    judgement = judgement.in_labels()
    lines = judgement.sentences()
    if as_json:
        print_json(judgement.json())
    elif judgement.strategy:
        # Comments, so that the whole output can be saved as a strategy file.
        comments = "".join(f"# {line}\n" for line in (*lines, how_to_recheck(judgement)))
        print(comments, judgement.strategy, sep="\n", end="")
    else:
        for line in lines:
            say(line)
        for replay in judgement.replay():
            show(replay)
    keep_question(judgement.steps)
    if html:
        lines = without_folders(lines, (file, lean))
        write_text(html, strategy_page(file.name, lines, judgement, loaded))
    if export:
        export_obligations(export, judgement.steps)
    verdict = judgement.verdict
    unsettled = verdict == Verdict.UNDECIDED or judgement.lean == "failed"
    return worst(unexpected=verdict == Verdict.REFUTED, undecided=unsettled)
