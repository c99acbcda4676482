"""The `sudokuvs` command. Each module in `commands/` holds one subcommand of its name."""

import atexit
import gc
import importlib
import os
import pkgutil
import sys
import threading
from typing import NoReturn

import click

from ..support.errors import InputError, suggestion
from . import commands
from .status import Status


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(f"No such command {args[0]!r}.{suggestion(args[0], names)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            # The reader has all that it wants. click would call this a failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return Status.OK
        return status


def _show_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        solvers = ", ".join(f"{name} {version(name)}" for name in ("z3-solver", "cvc5", "sympy"))
        click.echo(f"sudokuvs {version('sudokuvs')} ({solvers})")
        ctx.exit()


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the versions of sudokuvs and its solvers.",
)
def cli() -> None:
    """Machine-checked mathematics of Sudoku and Latin-square games.

    Exit status: 0 all is well; 1 a check came out against expectation; 2 bad usage or input;
    3 undecided; 130 interrupted.
    """


def main() -> NoReturn:
    # Searching numba's objects for cycles, as they load and at exit, takes a third of a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = cli.main(prog_name="sudokuvs", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        status = Status.BAD_INPUT
    except (InputError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        status = Status.BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        click.echo("Interrupted.", err=True)
        status = Status.INTERRUPTED
        # A normal exit would wait for any thread that is still inside a kernel.
        if any(thread.name.startswith("ThreadPoolExecutor") for thread in threading.enumerate()):
            sys.stdout.flush()
            os._exit(status)
    sys.exit(int(status or Status.OK))
