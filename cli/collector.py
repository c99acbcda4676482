"""Garbage collection for commands that load numba."""

import atexit
import gc


def collect_rarely() -> None:
    """Searching numba's objects, as they load and again at exit, takes a third of a short run."""
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
