"""What a command costs, from start to exit."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

SUDOKUVS = (sys.executable, "-m", "sudokuvs")


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: bytes

    def __str__(self) -> str:
        return f"{self.wall:6.2f} s  {self.cpu:6.2f} s CPU  {self.megabytes:4.0f} MB"


def measure(
    command: Sequence[str],
    stdin: bytes = b"",
    env: Mapping[str, str] | None = None,
    *,
    keep_output: bool = False,
) -> Cost:
    """Output is dropped unless wanted: a child's peak memory starts from this process's."""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
        source.write(stdin)
        source.seek(0)
        started = time.perf_counter()
        child = subprocess.Popen(
            command, stdin=source, stdout=sink, env={**os.environ, **(env or {})}
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - started
        if status:
            sys.exit(f"{shlex.join(command)} failed")
        sink.seek(0)
        output = sink.read() if keep_output else b""
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, output)
