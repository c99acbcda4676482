"""The one seam for parallel work: threads, local processes, or a Dask cluster."""

import logging
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from .errors import InputError
from .time_limit import GaveUp

CONNECT_SECONDS = 5


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def executor(
    jobs: int | None = None, scheduler: str | None = None, *, threads: bool = False
) -> Iterator[Executor]:
    """Workers for the length of a block. Leaving it, as on Ctrl-C, abandons unfinished work.

    `threads` suits short calls to kernels that release the GIL. A `scheduler` outranks it.
    """
    if scheduler is not None:
        with _client(scheduler) as client:
            yield client.get_executor(pure=False)
    elif threads:
        pool = ThreadPoolExecutor(jobs or core_count())
        try:
            yield pool
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
    else:
        from loky import ProcessPoolExecutor

        # loky takes a worker that has loaded z3 and numba for one that leaks, and replaces it.
        warnings.filterwarnings("ignore", "A worker (was restarted|stopped)", module="loky")
        processes = ProcessPoolExecutor(
            jobs or core_count(), initializer=_serve_parent, initargs=(os.getpid(),)
        )
        try:
            yield processes
        finally:
            processes.shutdown(kill_workers=True)


@dataclass
class Cluster:
    """For work that needs more of Dask than an executor."""

    address: str
    client: Any
    _counted: tuple[float, int] = (-1.0, 0)

    def threads(self) -> int:
        """As of the last second, since workers come and go."""
        if time.monotonic() - self._counted[0] >= 1:
            self._counted = time.monotonic(), sum(self.client.nthreads().values())
        return self._counted[1]


@contextmanager
def cluster_at(scheduler: str | None) -> Iterator[Cluster | None]:
    if scheduler is None:
        yield None
    else:
        with _client(scheduler) as client:
            yield Cluster(scheduler, client)


def dask_worker() -> Any:
    """The one whose task this thread is running, or None."""
    with suppress(KeyError, ValueError):
        return sys.modules["distributed"].get_worker()
    return None


def stop_if_abandoned(note: str) -> None:
    """Progress for a task on a cluster. Dask lets a cancelled task run on, unless it looks."""
    if worker := dask_worker():
        task = worker.state.tasks.get(worker.get_current_task())
        if task is None or task.state == "cancelled":
            raise GaveUp("the task was cancelled")


@contextmanager
def failures_explained(scheduler: str | None, rerun: str, *own: type[Exception]) -> Iterator[None]:
    """On a cluster, an error that is none of the work's `own` is put down to the cluster."""
    try:
        yield
    except Exception as error:
        if scheduler is None or isinstance(error, own):
            raise
        cause = f"({error!r}). Its workers need this version of sudokuvs"
        closed = type(error).__name__ in ("ClosedClientError", "CommClosedError")
        if closed or isinstance(error, CancelledError):
            cause = "(the scheduler was lost, or cancelled the work)"
        raise InputError(
            f"the cluster at {scheduler} could not finish {cause}. A new {rerun}"
        ) from error


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError(
            '--scheduler needs Dask: install sudokuvs with its "dask" extra'
        ) from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from error
    # The client logs a traceback when it loses the scheduler. The work fails too, and says so.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        with client:
            yield client
    finally:
        log.disabled = was_disabled


def _serve_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
