"""`sudokuvs table`."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..options import (
    jobs_option,
    json_option,
    memory_option,
    misere_option,
    rules_option,
    scheduler_option,
    time_limit_option,
)
from ..status import Status, note, worst

if TYPE_CHECKING:
    from ...api.tables import ValueTable

MOST_REASONS_SHOWN = 10


@click.command("table")
@click.argument("name", metavar="FAMILY")
@click.argument("ranges", metavar="LETTER=RANGE...", nargs=-1)
@rules_option
@misere_option
@click.option("--winner", is_flag=True, help="Find the winners only, which spares the nimbers.")
@click.option(
    "--proof",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write a certificate for each board into this folder, for `check`.",
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "csv", "markdown", "latex", "bfile"], case_sensitive=False),
    help="How to write the table. [default: text]",
)
@time_limit_option("Leave a board undecided after this long.", default=60.0)
@click.option("--no-cache", is_flag=True, help="Neither read nor write the cache.")
@jobs_option
@memory_option
@scheduler_option
@json_option
def command(
    name: str,
    ranges: tuple[str, ...],
    rules: Path | None,
    misere: bool,
    winner: bool,
    proof: Path | None,
    form: str | None,
    time_limit: float,
    no_cache: bool,
    jobs: int | None,
    memory: str | None,
    scheduler: str | None,
    as_json: bool,
) -> Status:
    """Tabulate winners, nimbers or outcomes over a range of boards.

    FAMILY has letters for sizes, and each takes its values: grid:n+king n=1..7. Two letters make
    a two-way table: latin:rows=3,cols=m,digits=k m=1..5 k=2,4. graph:FILE, or graph:- for stdin,
    gives a row for each graph. The letters of a game file are its parameters.
    """
    from ...api.graph_tables import Graphs, gives_graphs
    from ...api.tables import table_of
    from ...api.values import resources_of
    from ...formats.ranges import parse_ranges
    from ...support.arguments import seconds
    from ...support.progress import progress_notes
    from ..graph_table import GraphPrinter
    from ..playing.display import showing_progress

    if as_json and form:
        raise click.UsageError("give --json or --format, not both")
    resources = resources_of(jobs, memory, not no_cache, scheduler)
    if gives_graphs(name):
        if form == "bfile":
            raise click.UsageError("a b-file holds a sequence, so it needs a family with a letter")
        graphs = Graphs(name, parse_ranges(ranges), rules, misere, winner, proof)
        with closing(GraphPrinter(graphs, None if as_json else form or "text")) as printer:
            notes = progress_notes("table", every_seconds=10)
            graphs.tabulate(printer.show, seconds(time_limit), resources, notes)
        return printer.status
    unfinished: list[ValueTable] = []
    try:
        with showing_progress("table") as progress:
            found = table_of(
                name,
                parse_ranges(ranges),
                rules=rules,
                misere=misere,
                winner=winner,
                proof=proof,
                seconds=seconds(time_limit),
                resources=resources,
                progress=progress,
                interrupted=unfinished.append,
                bfile=form == "bfile",
            )
    finally:
        for partial in unfinished:
            _show(partial, form, as_json)
    return _show(found, form, as_json)


def _show(found: "ValueTable", form: str | None, as_json: bool) -> Status:
    from ...api.tables import shortfall
    from ...formats.ranges import values_text
    from ..terminal import print_json

    lacks = (shortfall(row, values_text(row.values), found.partisan) for row in found.rows)
    undecided = list(filter(None, lacks))
    status = worst(undecided=bool(undecided))
    note(status)
    if as_json:
        print_json(asdict(found))
        return status
    click.echo(found.render(form or "text"), nl=False)
    if form not in (None, "text"):
        for remark in found.notes:
            click.echo(remark, err=True)
    for lack in undecided[:MOST_REASONS_SHOWN]:
        click.echo(lack, err=True)
    if more := undecided[MOST_REASONS_SHOWN:]:
        click.echo(f"So are {len(more):,} more. --json gives each one's reason.", err=True)
    return status
