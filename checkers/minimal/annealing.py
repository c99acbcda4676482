"""A seeded search for taboo-solvable puzzles with few clues, by simulated annealing.

A state is a set of clues, with no grid fixed beforehand. Its cost is the number of candidates,
beyond one a cell, that are left when taboo moves run out; at cost 0 they have filled the board.
The search is untrusted: whatever it finds is checked in the plain model.
"""

import math
import random
from dataclasses import dataclass

import numpy as np

from ...model import Game
from ...support.progress import Progress, silent
from ..bits import bit_count
from ..compiling import kernel, piece
from .plain import Cells
from .singles import Ints, peers_of, place

# A round cools once. Temperatures are per cell of the board, and were tuned on 9×9.
TEMPERATURES = tuple(0.085 - 0.003 * stage for stage in range(10))
STEPS_PER_STAGE = 15_000
OFFERS_PER_STEP = 40
_ODDS = 1 << 31


@dataclass(frozen=True)
class Attempt:
    """The puzzle found, the rounds begun, and the least cost met."""

    puzzle: Cells | None
    rounds: int
    least_cost: int


def search_taboo(
    game: Game, clues: int, seed: int, rounds: int, progress: Progress = silent
) -> Attempt:
    """Look for a taboo-solvable puzzle of at most `clues` clues."""
    peers = peers_of(game)
    dice = np.array([random.Random(seed).getrandbits(63)])
    least = worst = len(peers) * (game.size - 1)
    for begun in range(1, rounds + 1):
        # A slot whose candidates are all the digits holds no clue yet.
        cells, digit_bits = np.zeros(clues, dtype=np.int64), np.full(clues, 2**game.size - 1)
        cost = worst
        for temperature in TEMPERATURES:
            chances = (math.exp(-rise / (temperature * len(peers))) for rise in range(worst + 1))
            odds = np.array([int(_ODDS * chance) for chance in chances])
            cost, met = _wander(peers, odds, game.size, dice, cells, digit_bits, cost)
            least = min(least, met)
            if cost == 0:
                slots = zip(cells.tolist(), digit_bits.tolist(), strict=True)
                given = {at: bits.bit_length() for at, bits in slots if bits.bit_count() == 1}
                return Attempt(tuple(given.get(at, 0) for at in range(len(peers))), begun, 0)
            progress(f"round {begun} of {rounds}, least cost {least}")
    return Attempt(None, rounds, least)


@piece
def _roll(dice: Ints, sides: int) -> int:
    """Knuth's 64-bit linear congruence: a seed means the same under any version of numba."""
    dice[0] = np.uint64(dice[0]) * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return ((dice[0] >> 33) & (_ODDS - 1)) * sides >> 31  # type: ignore[no-any-return]


@kernel
def _wander(
    peers: Ints, odds: Ints, digits: int, dice: Ints, cells: Ints, digit_bits: Ints, cost: int
) -> tuple[int, int]:
    """One stage: lift a clue, offer others in its place, repeat. The last and least costs."""
    board, least = len(peers), cost
    room = np.empty((3, board), np.int64)
    without, trial, pending = room[0], room[1], room[2]
    for _ in range(STEPS_PER_STAGE):
        lifted = _roll(dice, len(cells))
        without[:] = (1 << digits) - 1
        for slot in range(len(cells)):
            if slot != lifted:
                place(peers, without, pending, cells[slot], digit_bits[slot])
        for _ in range(OFFERS_PER_STEP):
            cell, bit = _roll(dice, board), 1 << _roll(dice, digits)
            if without[cell] & bit == 0 or without[cell] == bit:
                continue
            for at in range(board):
                trial[at] = without[at]
            if not place(peers, trial, pending, cell, bit):
                continue
            offered = 0
            for at in range(board):
                offered += bit_count(trial[at]) - 1
            if offered <= cost or _roll(dice, _ODDS) < odds[offered - cost]:
                cells[lifted], digit_bits[lifted] = cell, bit
                cost, least = offered, min(least, offered)
                if cost == 0:
                    return 0, 0
    return cost, least
