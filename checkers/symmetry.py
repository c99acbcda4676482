"""Symmetries of a board, as permutations of its points: its cells, or its moves.

Points are numbered as in an array with the given axes. A candidate reorders the blocks of each
axis and the lines within each block, and exchanges axes that are alike. It counts as a symmetry
only once the conflict graph is seen to keep it. Permutations come one to a row, and
`grid[permutation]` is an image.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, permutations, product
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..model import Game
from .graph import ConflictGraph

Permutations = NDArray[np.int16]
Colours = NDArray[np.int64]
# Numbers or strings of bytes, one for each thing that a group acts on.
Names = NDArray[Any]


class Axis(NamedTuple):
    """`blocks` blocks of `lines` lines each."""

    lines: int
    blocks: int = 1

    @property
    def length(self) -> int:
        return self.lines * self.blocks


def cell_axes(game: Game) -> tuple[Axis, Axis]:
    """Rows and columns, in bands and stacks if there are boxes."""
    if game.box:
        return Axis(game.box_rows, game.box_cols), Axis(game.box_cols, game.box_rows)
    return Axis(game.rows), Axis(game.cols)


def line_orders(axis: Axis) -> Permutations:
    """Every order of the lines that keeps each block together, identity first."""
    orders = [
        [block * axis.lines + line for block, own in zip(outer, inner, strict=True) for line in own]
        for outer in permutations(range(axis.blocks))
        for inner in product(permutations(range(axis.lines)), repeat=axis.blocks)
    ]
    return np.array(orders, np.int16)


def role_swaps(axes: Sequence[Axis]) -> list[tuple[int, ...]]:
    """The orders of the axes that keep the shape. Swapping single lines would move nothing."""
    return [
        order
        for order in permutations(range(len(axes)))
        if all(
            old == new or (axes[old] == axes[new] and axes[old].length > 1)
            for new, old in enumerate(order)
        )
    ]


def candidate_count(axes: Sequence[Axis]) -> int:
    orders = (factorial(axis.blocks) * factorial(axis.lines) ** axis.blocks for axis in axes)
    return prod(orders) * len(role_swaps(axes))


def candidates(axes: Sequence[Axis]) -> Permutations:
    """Every candidate, identity first."""
    points = _points(axes)
    group = np.stack([points.transpose(order) for order in role_swaps(axes)])
    for at, axis in enumerate(axes, 1):
        group = np.concatenate([group.take(order, at) for order in line_orders(axis)])
    return group.reshape(len(group), points.size)


def generators(axes: Sequence[Axis]) -> Permutations:
    """A few candidates that generate them all, identity first."""
    points = _points(axes)
    found = [points.transpose(order) for order in role_swaps(axes)]
    for at, axis in enumerate(axes):
        # Single lines within the first block, then whole blocks: a swap and a rotation of each.
        for step, span in ((1, axis.lines), (axis.lines, axis.length)):
            for length in sorted({2 * step, span}) if span > step else ():
                order = [*range(step, length), *range(step), *range(length, axis.length)]
                found.append(points.take(order, at))
    return np.stack(found).reshape(len(found), points.size)


def kept_by(graph: ConflictGraph, maps: Permutations) -> Permutations:
    """The permutations that carry allowed moves to allowed moves, and clashes to clashes."""
    for move, clashes in enumerate(graph.matrix):
        maps = maps[graph.matrix[maps[:, move, None], maps[:, clashes]].all(axis=1)]
    return maps


def keeps(graph: ConflictGraph, maps: Permutations) -> bool:
    return len(kept_by(graph, maps)) == len(maps)


def checked(graph: ConflictGraph, maps: Permutations) -> Permutations:
    """The same permutations, read-only. It is an error if one is no symmetry."""
    if not keeps(graph, maps):
        raise ValueError("a supposed symmetry does not preserve the model's clashes")
    maps.flags.writeable = False
    return maps


def automorphisms(graph: ConflictGraph, most: int) -> Permutations:
    """Every symmetry of any graph, identity first. Past `most`, a subgroup that fixes some moves.

    Moves are pinned one by one until colours tell all apart. The group is then rebuilt from the
    last pin backwards, with one symmetry for each place that a pinned move can go.
    """
    chain = [_refined(graph, graph.matrix.diagonal().astype(np.int64))]
    while tied := _tied(graph, chain[-1]):
        chain.append(_refined(graph, chain[-1], tied[0]))
    group = np.arange(len(graph.moves), dtype=np.int16)[None]
    for level in reversed(range(len(chain) - 1)):
        others = (_refined(graph, chain[level], move) for move in _tied(graph, chain[level]))
        found = [m for other in others for m in islice(_maps(graph, chain[level + 1 :], other), 1)]
        if len(found) * len(group) > most:
            break
        group = np.concatenate([each[group] for each in found])
    return group


def _refined(graph: ConflictGraph, colours: Colours, pinned: int | None = None) -> Colours:
    """Split the colours, numbered from 0, until moves of one colour have like surroundings."""
    colours = 2 * colours + (np.arange(len(colours)) == pinned)
    weights = np.random.default_rng(0).integers(2**40, size=(2, 2 * len(colours) + 2))
    while True:
        seen = weights[0, colours] + graph.matrix @ weights[1, colours]
        count, colours = len(set(colours.tolist())), np.unique(seen, return_inverse=True)[1]
        if len(set(colours.tolist())) <= count:
            return colours


def _tied(graph: ConflictGraph, colours: Colours) -> list[int]:
    """The allowed moves of the first colour that several share."""
    shared = np.flatnonzero(np.bincount(colours[graph.matrix.diagonal()]) > 1)
    return [int(move) for move in np.flatnonzero(colours == shared[0])] if len(shared) else []


def _maps(graph: ConflictGraph, chain: list[Colours], colours: Colours) -> Iterator[Permutations]:
    """The symmetries that carry the chain's first colouring to this one."""
    if not np.array_equal(np.bincount(chain[0]), np.bincount(colours)):
        return
    if len(chain) == 1:
        images = np.empty((1, len(colours)), np.int16)
        images[0, chain[0].argsort(stable=True)] = colours.argsort(stable=True)
        yield from kept_by(graph, images)
    for move in _tied(graph, colours) if len(chain) > 1 else ():
        yield from _maps(graph, chain[1:], _refined(graph, colours, move))


def least_in_orbits(moves: Sequence[NDArray[np.intp]]) -> NDArray[np.intp]:
    """Each number's least image, under the group that one or more permutations generate."""
    least = np.arange(moves[0].size).reshape(moves[0].shape)
    while True:
        before = least
        for move in moves:
            least = np.minimum(least, least.take(move))
        least = least.take(least)
        if np.array_equal(least, before):
            return least


def orbits(listed: Names, images: Callable[[Any], Names]) -> Iterator[tuple[Any, int]]:
    """The least name in each orbit, and its size. The orbits must partition what is listed."""
    listed, unseen = np.sort(listed), np.ones(len(listed), np.bool_)
    while unseen.any():
        least = listed[unseen.argmax()]
        orbit = np.unique(np.append(images(least), least))
        places = listed.searchsorted(orbit) % len(listed)
        if not (np.array_equal(listed[places], orbit) and unseen[places].all()):
            raise ValueError("the orbits do not partition what is listed")
        unseen[places] = False
        yield least, len(orbit)


def _points(axes: Sequence[Axis]) -> Permutations:
    shape = [axis.length for axis in axes]
    return np.arange(prod(shape), dtype=np.int16).reshape(shape)
