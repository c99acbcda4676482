"""Symmetries, as permutations of move numbers. None is used until the rules are seen to keep it.

The candidates permute rows, columns and digits, and swap the roles of equally long sides.
"""

from collections.abc import Iterator
from itertools import permutations
from math import factorial, prod

import numpy as np
from numpy.typing import NDArray

from .tables import MoveTables, Shape

Permutations = NDArray[np.int16]


def role_swaps(shape: Shape) -> list[tuple[int, ...]]:
    """The orders of the axes that keep the shape. Swapping sides of length 1 would move nothing."""
    return [
        order
        for order in permutations(range(3))
        if all(old == new or shape[old] == shape[new] > 1 for new, old in enumerate(order))
    ]


def candidate_count(shape: Shape) -> int:
    return prod(map(factorial, shape)) * len(role_swaps(shape))


def _numbers(shape: Shape) -> Permutations:
    return np.arange(prod(shape), dtype=np.int16).reshape(shape)


def generators(shape: Shape) -> Iterator[Permutations]:
    """Swaps of neighbouring lines and of roles, which generate all the candidates."""
    numbers = _numbers(shape)
    for axis, side in enumerate(shape):
        for at in range(1, side):
            lines = [*range(at - 1), at, at - 1, *range(at + 1, side)]
            yield numbers.take(lines, axis).ravel()
    for order in role_swaps(shape):
        yield numbers.transpose(order).ravel()


def candidates(shape: Shape) -> Permutations:
    """Every candidate, one to a row."""
    group = np.stack([_numbers(shape).transpose(order) for order in role_swaps(shape)])
    for axis, side in enumerate(shape, 1):
        orders = permutations(range(side))
        group = np.concatenate([group.take(np.array(lines, np.intp), axis) for lines in orders])
    return group.reshape(len(group), prod(shape))


def kept_by(tables: MoveTables, maps: Permutations) -> Permutations:
    """The permutations that carry allowed moves to allowed moves, and clashes to clashes."""
    kept: Permutations = maps[(tables.allowed[maps] == tables.allowed).all(axis=1)]
    for move, clashes in enumerate(tables.clashes):
        kept = kept[tables.clashes[kept[:, move, None], kept[:, clashes]].all(axis=1)]
    return kept


def fully_symmetric(tables: MoveTables) -> bool:
    swaps = np.stack(list(generators(tables.shape)))
    return len(kept_by(tables, swaps)) == len(swaps)
