"""Progress through a stream whose length is not known."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 5.0
_REDRAW_SECONDS = 0.25


@contextmanager
def progress(tally: Counter[str], *, wanted: bool) -> Iterator[None]:
    """Report the tally from another thread, so that one slow puzzle is not silence."""
    started, done = time.monotonic(), threading.Event()

    def so_far() -> str:
        return (
            f"solve: {sum(list(tally.values())):,} answered in {time.monotonic() - started:.0f} s"
        )

    def notes() -> None:
        while not done.wait(_QUIET_SECONDS):
            print(so_far(), file=sys.stderr, flush=True)

    def spinner() -> None:
        if done.wait(2 * _REDRAW_SECONDS):
            return
        from rich.live import Live

        from ..terminal import err

        with Live(so_far(), console=err, transient=True, redirect_stdout=False) as line:
            while not done.wait(_REDRAW_SECONDS):
                line.update(so_far())

    # A line that redraws itself would be torn by answers on the same screen.
    alone = sys.stderr.isatty() and not sys.stdout.isatty()
    reporter = threading.Thread(target=spinner if alone else notes, daemon=True)
    if wanted:
        reporter.start()
    try:
        yield
    finally:
        done.set()
        if wanted:
            reporter.join()
