"""How much more memory this process can take before the system would kill it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from .workers import dask_worker

# Dask pauses a worker at four fifths of its limit, and then kills it.
_WORKERS_SHARE = 0.75
# For each version of Linux's control groups: the controller's name, its folder, and its limit.
_CONTROLLERS = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}


def free_bytes(root: Path = Path("/")) -> int:
    import psutil

    held = psutil.Process().memory_info().rss
    return int(min([psutil.virtual_memory().available, *(most - held for most in _limits(root))]))


def _limits(root: Path) -> Iterator[int]:
    """Those of a Dask worker, a container or a batch job, which psutil does not see."""
    if (worker := dask_worker()) and (most := worker.memory_manager.memory_limit):
        yield int(_WORKERS_SHARE * most)
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, name = line.split(":", 2)
            if controller in _CONTROLLERS:
                (folder, limit), group = _CONTROLLERS[controller], PurePosixPath(name.lstrip("/"))
                for each in (group, *group.parents):
                    with suppress(OSError, ValueError):
                        yield int((root / "sys/fs/cgroup" / folder / each / limit).read_text())
