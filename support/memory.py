"""How much more memory this process can take before the system would kill it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

# For each version of Linux's control groups: the controller's name, its folder, and its limit.
_CONTROLLERS = {"": ("", "memory.max"), "memory": ("memory", "memory.limit_in_bytes")}


def free_bytes(root: Path = Path("/")) -> int:
    import psutil

    held = psutil.Process().memory_info().rss
    return int(min([psutil.virtual_memory().available, *(most - held for most in _limits(root))]))


def _limits(root: Path) -> Iterator[int]:
    """Those of a container or a batch job, which psutil does not see."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controller, name = line.split(":", 2)
            if controller in _CONTROLLERS:
                (folder, limit), group = _CONTROLLERS[controller], PurePosixPath(name.lstrip("/"))
                for each in (group, *group.parents):
                    with suppress(OSError, ValueError):
                        yield int((root / "sys/fs/cgroup" / folder / each / limit).read_text())
