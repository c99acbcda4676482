"""How the cost of finding the winner grows with the number of positions.

    python benchmarks/reach.py GAME [POSITION] [--misere] [--games N] [--seconds S]

It plays random games from the position, and solves each backwards, on one thread, until a position
takes longer than S. A power law is fitted to the positions searched, against the estimated number
that can be reached, and is extended to the start.
"""

import argparse
import time
from collections.abc import Iterator
from math import log10
from random import Random
from statistics import linear_regression

from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.sizes import estimated_positions
from sudokuvs.checkers.solver import Solver
from sudokuvs.checkers.solver.compiled import load_kernel
from sudokuvs.formats.games import parse_game
from sudokuvs.formats.positions import parse_position
from sudokuvs.model import Game, Position, legal_moves, play
from sudokuvs.support.time_limit import Deadline, GaveUp

# Smaller searches may be made in plain Python, which visits more positions.
FEWEST_MOVES = 49


def backwards(game: Game, position: Position, chance: Random) -> Iterator[ConflictGraph]:
    if moves := legal_moves(game, position):
        yield from backwards(game, play(game, position, chance.choice(moves)), chance)
        yield ConflictGraph.of(game, moves)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("game", type=parse_game)
    parser.add_argument("position", nargs="?")
    parser.add_argument("--misere", action="store_true")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=10)
    asked = parser.parse_args()
    game = asked.game
    start = parse_position(game, asked.position) if asked.position else Position()
    load_kernel()
    points = []
    for seed in range(asked.games):
        for graph in backwards(game, start, Random(seed)):
            if len(graph.moves) < FEWEST_MOVES:
                continue
            solver = Solver(graph, asked.misere, Deadline(asked.seconds), jobs=1)
            started, name = time.process_time(), f"game {seed}, {len(graph.moves)} legal moves"
            try:
                solver.mover_wins()
            except GaveUp:
                print(f"{name}: undecided", flush=True)
                break
            seconds = time.process_time() - started
            print(f"{name}: {solver.nodes:,} positions in {seconds:.2f} s", flush=True)
            points.append((log10(estimated_positions(graph)), log10(solver.nodes)))
    if len(points) > 1:
        power, offset = linear_regression(*zip(*points, strict=True))
        whole = log10(estimated_positions(ConflictGraph.of(game, legal_moves(game, start))))
        print(f"The search grows as the power {power:.2f} of the positions, of which the start has")
        print(
            f"10^{whole:.1f}. So it would search 10^{offset + power * whole:.1f}, but for symmetry."
        )


if __name__ == "__main__":
    main()
