"""The fast path: normal grids by exact cover. An option fills one box, and uses up some items."""

import numpy as np
from numpy.typing import NDArray

from ...model.trios import GAME, HORIZONTAL, VERTICAL, T
from ..bits import set_masks, set_of
from ..grids import Grids, require_textbook_rules
from .normal import ASCENDING_CELLS, BOXES, FIRST_BOX, Grid, box_fillings

# The boxes whose digits must ascend come first, since they have the fewest options.
ORDER = 0, 1, 2, 3, 6, 4, 5, 7, 8


def normal_grids(*, each_trio_once: bool) -> list[Grid]:
    """The normal grids whose trios lie in T; with `each_trio_once`, those that solve the exercise.

    Twenty-seven lines with different trios of T hold all of T.
    """
    require_textbook_rules(GAME)
    grids = np.zeros((1, 81), np.uint8)
    for box in ORDER:
        fillings = box_fillings() if box else [FIRST_BOX]
        options = np.zeros((len(fillings), 81), np.uint8)
        options[:, BOXES[box]] = fillings
        beside, trios = _items(options, box)
        trios *= each_trio_once
        used = zip(*_items(grids, box), strict=True)
        fits = [np.flatnonzero(beside & digits | trios & held == 0) for digits, held in used]
        grids = grids.repeat(list(map(len, fits)), axis=0) + options[np.concatenate(fits)]
        for a, b in ASCENDING_CELLS:
            grids = grids[(grids[:, a] < grids[:, b]) | (grids[:, b] == 0)]
    return sorted(map(tuple, grids.tolist()))


def _items(grids: Grids, box: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """As bit sets: the digits in each line through the box, and the trios in each direction."""
    squares = grids.reshape(-1, 9, 9)
    rows, cols = squares[:, box // 3 * 3 :][:, :3], squares.mT[:, box % 3 * 3 :][:, :3]
    digits = set_masks(np.concatenate((rows, cols), axis=1)) >> 1
    bit_of = np.zeros(1 << 10, np.int64)
    bit_of[list(map(set_of, T))] = 1 << np.arange(len(T))
    across, down = (bit_of[set_masks(grids[:, lines])].sum(1) for lines in (HORIZONTAL, VERTICAL))
    return (digits << 9 * np.arange(6)).sum(axis=1), across << len(T) | down
