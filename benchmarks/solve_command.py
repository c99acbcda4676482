"""Time the whole `solve` command: python benchmarks/solve_command.py LIST [--peer COMMAND]

LIST holds one 9×9 puzzle a line. The peer, such as "qqwing --solve --count-solutions", is given
the same puzzles on stdin. Each figure is the best of several runs.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from timing import SUDOKUVS, measure

SOLVE = [*SUDOKUVS, "solve"]


def report(
    name: str, runs: int, command: list[str], stdin: bytes = b"", env: dict[str, str] | None = None
) -> float:
    cost = min(measure(command, stdin, env) for _ in range(runs))
    print(f"{name:32} {cost}", flush=True)
    return cost.wall


def main() -> None:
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
        bare, longer = "".join(f"{line}\n" for line in puzzles).encode(), Path(folder, "longer")
        with longer.open("wb") as file:
            file.writelines([bare] * 10)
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
