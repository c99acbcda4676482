"""Time each feature beside another release: python benchmarks/features.py --peer COMMAND [WORD...]

The peer is that release's `sudokuvs`. The two take turns, after a run each to compile the kernels,
and the least CPU time counts. With WORDs, only the tasks that hold one are run. `--puzzles LIST`
adds the tasks on a list of 9×9 puzzles.
"""

import argparse
import os
import shlex

from timing import SUDOKUVS, measure

GRID = "793412685415638297286579314562183749174956832938724561859261473647395128321847956"
HARD = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
TASKS = (
    "census sudoku:4 --no-cache -j1",
    "census latin:rows=4,cols=5,digits=5 --no-cache -j1",
    "census latin:4+king --no-cache -j1",
    "count latin:6",
    "count sudoku:6+diagonal",
    "count sudoku:9",
    "verify grids.* -j1",
    "verify trios.[a-ce-z]* -j1",
    "verify minimal.* -j1",
    "minimal sudoku:6 --kind pick",
    f"minimal sudoku:9 {GRID} --kind totem --count 2000",
    "minimal sudoku:9 --kind taboo --search 18",
    f"solve {HARD} --explain",
)
ON_A_LIST = ("solve {} --json -j1", "solve {} --minimal --json -j1")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("words", nargs="*")
    parser.add_argument("--peer", type=shlex.split, required=True)
    parser.add_argument("--puzzles", type=os.path.abspath)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    listed = [task.format(shlex.quote(options.puzzles)) for task in ON_A_LIST if options.puzzles]
    for task in (*TASKS, *listed):
        if not options.words or any(word in task for word in options.words):
            commands = [[*each, *shlex.split(task)] for each in (SUDOKUVS, options.peer)]
            rounds = [[measure(each).cpu for each in commands] for _ in range(1 + options.rounds)]
            ours, theirs = map(min, zip(*rounds[1:], strict=True))
            print(f"{ours:6.2f} s {theirs:6.2f} s {ours / theirs:5.2f}  {task[:60]}", flush=True)


if __name__ == "__main__":
    main()
