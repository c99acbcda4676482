"""Options of the commands that value positions."""

from collections.abc import Callable
from typing import Any

import click

from .options import FILE

rules_option = click.option(
    "--rules", type=FILE, help="House rules: a Python file that defines `allowed` or `clash`."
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
