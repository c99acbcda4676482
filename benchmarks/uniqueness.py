"""Time the 9×9 uniqueness check beside other solvers, in CPU time on one core.

    python benchmarks/uniqueness.py FILE... [--peer NAME=COMMAND]...

A FILE has a puzzle at the start of each line. A peer reads such lines on stdin, with `.`
for blanks, counts up to two solutions of each, and prints one line for each.
"""

import argparse
import math
import re
import shlex
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from timing import measure

from sudokuvs.checkers.bitboard import count_batch, solve_batch

ROUNDS = 5
PROBE_PUZZLES = 20
# Start-up is subtracted, so it must be small beside what is left.
STARTUP_SHARE = 0.1


def puzzles_in(path: Path) -> list[bytes]:
    found = re.findall(rb"^[.0-9]{81}(?![.0-9])", path.read_bytes(), re.MULTILINE)
    if not found:
        sys.exit(f"{path}: no line starts with 81 digits and dots")
    return [puzzle.replace(b"0", b".") + b"\n" for puzzle in found]


def parsed(text: bytes) -> NDArray[np.uint8]:
    cells = np.frombuffer(text.replace(b".", b"0"), np.uint8).reshape(-1, 82)
    return cells[:, :81] - np.uint8(ord("0"))


def own_seconds(function: Callable[[NDArray[np.uint8]], object], lines: list[bytes]) -> float:
    """Reading the text is timed, as it is for a peer. The kernel is already loaded."""
    text = b"".join(lines)
    started = time.process_time()
    function(parsed(text))
    return time.process_time() - started


def peer_seconds(command: list[str], lines: list[bytes]) -> float:
    cost = measure(command, b"".join(lines), keep_output=True)
    answers = len(cost.output.splitlines())
    if answers != len(lines):
        sys.exit(f"{shlex.join(command)} printed {answers} lines for {len(lines)} puzzles")
    return cost.cpu


def spread(lines: list[bytes], count: float) -> list[bytes]:
    return lines[:: math.ceil(len(lines) / max(count, 1))]


def compare(name: str, command: list[str], lines: list[bytes], seconds: float) -> None:
    """Alternate the two solvers on the same puzzles, and keep each one's best round."""
    startup = min(peer_seconds(command, []) for _ in range(ROUNDS))
    probe = spread(lines, PROBE_PUZZLES)
    each = max(peer_seconds(command, probe) - startup, 1e-9) / len(probe)
    sample = spread(lines, seconds / each)
    rounds = [
        (own_seconds(count_batch, sample), peer_seconds(command, sample) - startup)
        for _ in range(ROUNDS)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    if startup > STARTUP_SHARE * theirs:
        sys.exit(f"{name}: {theirs:.4f} s of work is lost in {startup:.4f} s of start-up")
    print(
        f"  {name}: {microseconds(theirs, sample)} on {len(sample):,} puzzles, "
        f"net of {startup * 1e3:.1f} ms of start-up; "
        f"sudokuvs takes {microseconds(ours, sample)}, {ours / theirs:.2g}× its time"
    )


def microseconds(seconds: float, lines: list[bytes]) -> str:
    return f"{seconds / len(lines) * 1e6:,.2f} µs"


def report(path: Path, peers: list[tuple[str, list[str]]], seconds: float) -> None:
    lines = puzzles_in(path)
    counts, _, _ = solve_batch(parsed(b"".join(lines)))
    if (counts < 0).any():
        sys.exit(f"{path}: the kernel leaves {(counts < 0).sum()} puzzles undecided")
    print(f"{path.name}: {len(lines):,} puzzles, {(counts == 1).sum():,} unique")
    for label, function in (("count", count_batch), ("with solution and kind", solve_batch)):
        best = min(own_seconds(function, lines) for _ in range(ROUNDS))
        print(f"  sudokuvs, {label}: {microseconds(best, lines)} a puzzle")
    for name, command in peers:
        compare(name, command, lines, seconds)


def peer(text: str) -> tuple[str, list[str]]:
    name, _, command = text.partition("=")
    if not command.strip():
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=COMMAND")
    return name, shlex.split(command)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--peer", metavar="NAME=COMMAND", action="append", default=[], type=peer)
    parser.add_argument(
        "--seconds",
        type=float,
        default=3,
        help="a peer that needs longer for a round gets an evenly spaced sample (default 3)",
    )
    options = parser.parse_args()
    try:
        for path in options.files:
            report(path, options.peer, options.seconds)
    except OSError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
