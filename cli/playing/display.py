"""Progress, as `census`, `analyse`, `table` and `play` show it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click
from rich.text import Text

from ...checkers.census import Inconsistent
from ...support.progress import Notice, Progress, progress_notes
from ..status import Status
from ..terminal import err


@contextmanager
def showing_progress(subject: str) -> Iterator[Progress]:
    """A status line on a terminal, which appears with the first note; elsewhere, rare notes."""
    status = err.status("")
    # Dask logs a traceback for a lost scheduler, which the commands report in one line.
    logging.getLogger("distributed.client").disabled = True

    def show(note: str) -> None:
        if isinstance(note, Notice):
            err.print(Text(f"{subject}: {note}"))
        else:
            status.update(Text(f"{subject}: {note}"))
            status.start()

    try:
        yield show if err.is_terminal else progress_notes(subject, every_seconds=10)
    except Inconsistent as error:
        click.echo(f"Error: the census failed a check on itself: {error}", err=True)
        raise click.exceptions.Exit(Status.UNEXPECTED) from error
    finally:
        status.stop()
