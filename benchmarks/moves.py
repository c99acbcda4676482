"""What share of a list of 9×9 games each further move solves: python benchmarks/moves.py FILE

FILE has one game a line, and may have # comments. Every row also has taboo and totem moves.
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sudokuvs.checkers.deduction.solver import guided
from sudokuvs.formats.positions import parse_moves
from sudokuvs.model import Move, sudoku
from sudokuvs.support.errors import InputError
from sudokuvs.support.progress import progress_notes
from sudokuvs.support.workers import executor

GAME = sudoku(3, 3)
BATCH = 500
# The moves, and the largest subset. On 9×9, one of five or more leaves a smaller of the other sort.
ROWS: dict[str, tuple[set[str], int]] = {
    "taboo and totem moves alone": (set(), 0),
    "locked candidates": ({"locked"}, 0),
    "naked subsets, up to 4": ({"naked"}, 4),
    "hidden subsets, up to 4": ({"hidden"}, 4),
    "naked and hidden subsets": ({"naked", "hidden"}, 4),
    "locked candidates and pairs": ({"locked", "naked", "hidden"}, 2),
    "locked candidates, pairs and triples": ({"locked", "naked", "hidden"}, 3),
    "all further moves": ({"locked", "naked", "hidden"}, 4),
}


def rows_that_solve(clues: list[Move]) -> list[str]:
    solved: list[str] = []
    for name, (rules, largest) in ROWS.items():
        implied = any(ROWS[row][0] <= rules and ROWS[row][1] <= largest for row in solved)
        if implied or guided(GAME, clues, rules, largest):
            solved.append(name)
    return solved


def tally(games: list[list[Move]]) -> Counter[str]:
    return Counter(name for clues in games for name in rows_that_solve(clues))


def games_in(content: bytes) -> Iterator[list[Move]]:
    for number, line in enumerate(content.decode("utf-8-sig", "replace").splitlines(), 1):
        if text := line.partition("#")[0].strip():
            try:
                yield parse_moves(GAME, text)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from error


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    try:
        content = arguments.file.read_bytes()
        games = list(games_in(content))
    except (OSError, InputError) as error:
        parser.error(str(error))
    if not games:
        parser.error(f"{arguments.file} holds no game")
    starts = range(0, len(games), BATCH)
    counts, note = Counter[str](), progress_notes("moves")
    with executor(arguments.jobs) as pool:
        tallies = pool.map(tally, (games[start : start + BATCH] for start in starts))
        for start, found in zip(starts, tallies, strict=True):
            counts += found
            note(f"{start:,} of {len(games):,}")
    print(f"{len(games):,} games, SHA-256 {hashlib.sha256(content).hexdigest()}\n")
    print("| moves | solved | share | added | share added |\n|---|--:|--:|--:|--:|")
    for name in ROWS:
        solved, added = counts[name], counts[name] - counts[next(iter(ROWS))]
        shares = solved / len(games), added / len(games)
        print(f"| {name} | {solved:,} | {shares[0]:.2%} | {added:,} | {shares[1]:.2%} |")


if __name__ == "__main__":
    main()
