"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON alone on stdout.")
jobs_option = click.option(
    "--jobs", "-j", type=click.IntRange(1, 256), metavar="N", help="Workers. [default: one a core]"
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Spread the work over this Dask cluster."
)
memory_option = click.option(
    "--memory", metavar="SIZE", help="Room for the search's table, such as 8G. [default: 1G]"
)
export_option = click.option(
    "--export", type=FOLDER, metavar="DIR", help="Write each obligation there as SMT-LIB."
)

rules_option = click.option(
    "--rules",
    type=FILE,
    help="House rules: a Python file that defines `allowed`, `clash` or `may_play`.",
)
misere_option = click.option("--misere", is_flag=True, help="Whoever cannot move wins.")


def _positive(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:
        raise click.BadParameter("give a number of seconds above 0")
    return seconds


def time_limit_option(help: str, default: float | None = None) -> Callable[[Any], Any]:
    return click.option(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        default=default,
        show_default=True,
        callback=_positive,
        help=help,
    )


# Unquoted, `r1c1=1 r2c2=2` comes as several words.
position_argument = click.argument(
    "cells",
    metavar="[POSITION]",
    nargs=-1,
    callback=lambda context, parameter, words: " ".join(words) if words else None,
)
