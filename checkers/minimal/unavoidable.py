"""Faster than the general solver, by about 200 times: the other grids that keep a grid's clues.

The cells where two grids differ are an *unavoidable set*, in which a puzzle must have a clue.
A grid is one template for each digit, no two of them overlapping, so the search is through the
templates. Sets of cells are bit masks, which suits boards up to 6×6.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...model import Game
from ..bits import bit_count, set_masks
from ..compiling import INT, helper, kernel
from ..grids import templates
from .hitting import Masks
from .plain import Cells

# Larger sets prune less than they cost. Leaving sets out never changes a result.
LARGEST = 12
MOST = 20_000


@lru_cache(maxsize=64)
def unavoidable_sets(game: Game, grid: Cells) -> Masks:
    """Small unavoidable sets, smallest first, none inside another."""
    found = np.empty(MOST, np.int64)
    (count,) = _other_grids(*_masks(game, grid), np.zeros(1, np.int64), LARGEST, found)
    left = np.unique(found[:count])
    left = left[np.argsort(np.bitwise_count(left), kind="stable")]
    kept = []
    while len(left):
        kept.append(left[0])
        left = left[left & left[0] != left[0]]
    return np.array(kept, np.int64)


def have_one_completion(game: Game, grid: Cells, clue_sets: Masks) -> NDArray[np.bool_]:
    """For each set of the grid's cells, whether no other grid agrees with it there."""
    others = _other_grids(*_masks(game, grid), clue_sets, len(grid), np.empty(1, np.int64))
    return np.logical_not(others)


def _masks(game: Game, grid: Cells) -> tuple[Masks, Masks]:
    """Every template, and the grid's own for each digit."""
    return set_masks(templates(game)), set_masks(np.argsort(grid).reshape(game.size, -1))


@kernel
def _other_grids(every: Masks, own: Masks, clue_sets: Masks, largest: int, found: Masks) -> Masks:
    """How many keep each set of clues and change at most `largest` cells, up to `len(found)`."""
    counts, offers = np.empty_like(clue_sets), np.empty((len(own), len(every) + 1), np.int64)
    for at, clues in enumerate(clue_sets):
        for digit in range(len(own)):
            kept = 0
            for template in every:
                if (template ^ own[digit]) & clues == 0:
                    offers[digit, kept] = template
                    kept += 1
            offers[digit, kept] = 0
        counts[at] = _differences(offers, own, INT(0), INT(0), largest, found, INT(0))
    return counts


@helper
def _differences(
    offers: Masks, own: Masks, filled: int, changed: int, largest: int, found: Masks, count: int
) -> int:
    """Take a template from each row of `offers`, which ends at a 0, and note what has changed."""
    if not len(own):
        found[count] = changed
        return count + (changed != 0)
    for template in offers[0]:
        if not template or count == len(found):
            break
        more = changed | template ^ own[0]
        if not template & filled and bit_count(more) <= largest:
            taken = filled | template
            count = _differences(offers[1:], own[1:], taken, more, largest, found, count)
    return count
