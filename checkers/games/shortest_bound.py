"""Whether a game can end within so many moves, by complete search, digit by digit.

The cells that hold one digit are a *spread*: no two of them see each other. In a finished game,
a cell that the spread does not see is filled, or the digit could go there. So each spread
*needs* some cells filled, its own among them. The search takes one spread for each digit,
smallest first and with no cell twice, and keeps the cells needed within the limit. If it gets
through the digits, no move is left outside those cells, and so the game ends within them.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...model import Game, Move
from ...support.progress import Progress, silent
from ..bits import as_words, bit_count, members
from ..compiling import ONE, ZERO, helper, kernel
from ..graph import ConflictGraph, cell_graph
from ..symmetry import cell_axes, generators, kept_by, least_in_orbits

# A set of cells is two words. A spread is four: its cells, then the cells that it needs.
Words = NDArray[np.uint64]
Numbers = NDArray[np.int64]

LARGEST = 9


class Verdict(NamedTuple):
    """After `opening` the game must end within the limit. None: no game ends so soon."""

    opening: list[Move] | None
    spreads: int
    cases: int


def ends_within(game: Game, limit: int, progress: Progress = silent) -> Verdict:
    peers = _peers(game)
    spreads, firsts = _by_orbit(game, _spreads(game), limit // game.digits)
    # `ends[k]` spreads have at most k cells.
    ends = np.searchsorted(_sizes(spreads), range(limit + 1), side="right")
    offered = np.empty((game.digits, len(spreads)), np.int32)
    chosen = np.empty(game.digits, np.int64)
    for done, first in enumerate(firsts):
        progress(f"{limit} moves: {done} of {len(firsts)} cases")
        if _search(peers, spreads, ends, first, offered, chosen):
            cells = (members(int(low) | int(high) << 64) for low, high in spreads[chosen, :2])
            moves = [
                Move(*divmod(at, game.cols), d) for d, own in enumerate(cells, 1) for at in own
            ]
            return Verdict(moves, len(spreads), done + 1)
    return Verdict(None, len(spreads), len(firsts))


@lru_cache(maxsize=1)
def _peers(game: Game) -> Words:
    """What each cell sees, once every pair of moves in the model is found to follow from that."""
    sides = game.rows, game.cols, game.digits
    if not (game.lines and min(sides) >= 1 and max(sides) <= LARGEST):
        raise ValueError(f"the search takes Latin and Sudoku boards with sides of 1 to {LARGEST}")
    cells = cell_graph(game).matrix
    one_digit, one_cell = np.eye(game.digits, dtype=bool), np.eye(len(cells), dtype=bool)
    alike = np.kron(cells, one_digit) | np.kron(one_cell, np.ones_like(one_digit))
    if not np.array_equal(ConflictGraph.of(game).matrix, alike):
        raise ValueError("the search needs rules that treat all digits alike")
    return as_words(cell_graph(game).clashes, 128)


def _spreads(game: Game) -> Words:
    """Every spread, smallest first. Among equals, those that need most come first, to fail soon."""
    peers = _peers(game)
    found = as_words([0, (1 << len(peers)) - 1], 128).reshape(1, 4)
    for cell, seen in zip(as_words((1 << at for at in range(len(peers))), 128), peers, strict=True):
        free = found[found[:, 2] & cell[0] | found[:, 3] & cell[1] != 0]
        free[:, 2:] &= ~seen
        found = np.concatenate((found, free | np.tile(cell, 2)))
    return found[np.lexsort((-_sizes(found[:, 2:]), _sizes(found)))]


def _sizes(sets: Words) -> Numbers:
    return np.bitwise_count(sets[:, 0]).astype(np.int64) + np.bitwise_count(sets[:, 1])


def _by_orbit(game: Game, spreads: Words, largest: int) -> tuple[Words, list[int]]:
    """Bring each orbit of small spreads together, and say where each starts.

    A symmetry takes the earliest spread of a game to the start of its orbit, and keeps the
    others from coming before it.
    """
    small = spreads[_sizes(spreads) <= largest]
    flags = np.unpackbits(small[:, :2].astype("<u8").view(np.uint8), axis=1, bitorder="little")
    # A spread has at most one cell a row, so its columns spell a number.
    row, col = np.divmod(np.arange(game.rows * game.cols), game.cols)
    weights = (col + 1) * (game.cols + 1) ** row
    maps = kept_by(cell_graph(game), generators(cell_axes(game)))
    keys, *moved = (flags[:, : len(weights)] @ weights[each] for each in maps)
    order = keys.argsort()
    if not np.diff(keys[order]).all():
        raise ValueError("the model lets a digit repeat in a row")
    least = least_in_orbits([order[keys[order].searchsorted(each)] for each in (keys, *moved)])
    spreads[: len(small)] = small[least.argsort(stable=True)]
    return spreads, np.unique(np.sort(least), return_index=True)[1].tolist()


@helper
def _count(low: np.uint64, high: np.uint64) -> int:
    return bit_count(low) + bit_count(high)


@helper
def _room_left(peers: Words, state: Words, limit: int, digits_left: int) -> int:
    """How many more cells may be filled, once those that cannot stay empty are needed too.

    An empty cell sees every digit. Those still to come go to cells that are needed and not yet
    taken, or else use up the room.
    """
    room, before = limit - _count(state[2], state[3]), limit + 1
    while 0 <= room < min(before, digits_left):
        before = room
        for cell in range(len(peers)):
            word, bit = 2 + (cell >> 6), ONE << np.uint64(cell & 63)
            low, high = state[2] & ~state[0], state[3] & ~state[1]
            seen = _count(peers[cell, 0] & low, peers[cell, 1] & high)
            if state[word] & bit == ZERO and seen + room < digits_left:
                state[word] |= bit
                room -= 1
                if room < 0:
                    break
    return room


@kernel
def _search(
    peers: Words,
    spreads: Words,
    ends: Numbers,
    first: int,
    offered: NDArray[np.int32],
    chosen: Numbers,
) -> bool:
    """Depth first, with `first` for the digit 1 and no earlier spread for any later digit."""
    digits, limit = len(chosen), len(ends) - 1
    # By depth: the cells taken and needed, and how far `spreads` has been sifted into `offered`.
    states = np.zeros((digits + 1, 4), np.uint64)
    sifted, tried, count = np.zeros((3, digits), np.int64)
    offered[0, 0], sifted[0], count[0] = first, first + 1, 1
    depth = 0
    while depth >= 0:
        at = tried[depth]
        if at == count[depth]:
            depth -= 1
            continue
        tried[depth] += 1
        chosen[depth] = spread = offered[depth, at]
        state, left = states[depth + 1], digits - depth - 1
        for word in range(4):
            state[word] = states[depth, word] | spreads[spread, word]
        if _room_left(peers, state, limit, left) < 0:
            continue
        if left == 0:
            return True
        # The next spread is the smallest of those left, so it has at most their mean size.
        reach = ends[(limit - _count(state[0], state[1])) // left]
        kept, listed = 0, count[depth] - at
        for index in range(listed + max(0, reach - sifted[depth])):
            other = offered[depth, at + index] if index < listed else sifted[depth] + index - listed
            shared = spreads[other, 0] & state[0] | spreads[other, 1] & state[1]
            needed = _count(spreads[other, 2] | state[2], spreads[other, 3] | state[3])
            if shared == ZERO and needed <= limit:
                offered[depth + 1, kept] = other
                kept += 1
        depth += 1
        sifted[depth], tried[depth], count[depth] = max(reach, sifted[depth - 1]), 0, kept
    return False
