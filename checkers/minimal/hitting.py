"""Every set of cells of one size that meets each of some given sets. A set is a bit mask."""

import numpy as np
from numpy.typing import NDArray

from ..bits import bit_count
from ..compiling import lean_kernel

Masks = NDArray[np.int64]

USUAL_ROOM = 1 << 16


def hitting_sets(sets: Masks, cells: int, size: int) -> Masks:
    """Each such set of `size` cells, exactly once. The size is at least 1."""
    unmet, found = np.tile(sets, (size, 1)), np.empty(USUAL_ROOM, np.int64)
    while (count := _extend(unmet, len(sets), 0, (1 << cells) - 1, found, 0)) > len(found):
        found = np.empty(count, np.int64)
    return found[:count]


@lean_kernel
def _extend(unmet: Masks, left: int, chosen: int, allowed: int, found: Masks, count: int) -> int:
    """Choose one more cell for each row of `unmet`, whose first row lists the `left` unmet sets.

    The results are counted on from `count`, and written to `found` while it has room.
    """
    # The last cell must meet every set. Any other is taken from the set with fewest to offer.
    choices, last = allowed, len(unmet) == 1
    for at in range(left):
        if last:
            choices &= unmet[0, at]
        elif bit_count(unmet[0, at] & allowed) < bit_count(choices):
            choices = unmet[0, at] & allowed
    while choices:
        cell = choices & -choices
        # This branch covers every set with the cell, so the later ones go without it.
        choices, allowed, kept = choices ^ cell, allowed ^ cell, 0
        if last:
            found[min(count, len(found) - 1)] = chosen | cell
            count += 1
            continue
        for at in range(left):
            unmet[1, kept] = unmet[0, at]
            kept += unmet[0, at] & cell == 0
        count = _extend(unmet[1:], kept, chosen | cell, allowed, found, count)
    return count
