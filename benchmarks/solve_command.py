"""Time the whole `solve` command: python benchmarks/solve_command.py LIST [--peer COMMAND]

LIST holds one 9×9 puzzle a line. The peer, such as "qqwing --solve --count-solutions", is given
the same puzzles on stdin. Each figure is the best of several runs.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLVE = [sys.executable, "-m", "sudokuvs", "solve"]


def run(command, stdin=os.devnull, env=None):
    """Wall seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    with Path(stdin).open("rb") as source:
        process = subprocess.Popen(
            command, stdin=source, stdout=subprocess.DEVNULL, env={**os.environ, **(env or {})}
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{shlex.join(command)} failed")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def report(name, runs, *args, **options):
    wall, cpu, memory = min(run(*args, **options) for _ in range(runs))
    print(f"{name:32} {wall:6.2f} s  {cpu:6.2f} s CPU  {memory:4.0f} MB", flush=True)
    return wall


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--peer", type=shlex.split)
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    puzzles = [
        line for line in args.list.read_text().splitlines() if len(line) == 81 and line[0] != "#"
    ]
    whole = [*SOLVE, str(args.list), "--json"]
    with tempfile.TemporaryDirectory() as folder:
        bare, longer = Path(folder, "bare"), Path(folder, "longer")
        bare.write_text("\n".join(puzzles) + "\n")
        with longer.open("w") as file:
            file.writelines([bare.read_text()] * 10)
        cold = {"NUMBA_CACHE_DIR": str(Path(folder, "cache"))}
        report("bare Python", args.runs, [sys.executable, "-c", "pass"])
        report("one puzzle, first use", 1, [*SOLVE, puzzles[0]], env=cold)
        report(f"{len(puzzles):,} puzzles, first use", 1, whole, env=cold)
        ours = report(f"{len(puzzles):,} puzzles", args.runs, whole, env=cold)
        report("the same, --jobs 1", args.runs, [*whole, "--jobs", "1"], env=cold)
        report("the same, from stdin", args.runs, [*SOLVE, "-", "--json"], bare, env=cold)
        report("ten times as many", 1, [*SOLVE, str(longer), "--json"], env=cold)
        if args.peer:
            peer = report(args.peer[0], 1, args.peer, bare)
            print(f"solve takes {ours / peer:.2f} of the peer's time")


if __name__ == "__main__":
    main()
