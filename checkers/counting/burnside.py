"""Classes of Sudoku grids by Burnside's lemma, with a group that sympy builds from generators."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from sympy.combinatorics import Permutation, PermutationGroup

from ...model import Game
from .classes import generators, normal_grids


@dataclass(frozen=True)
class Conjugates:
    """A conjugacy class of cell symmetries, and the grids that each fixes up to renaming.

    Grids that differ by a renaming count as one.
    """

    size: int
    fixed: int


def geometric_group(game: Game) -> PermutationGroup:
    return PermutationGroup([Permutation(move) for move in generators(game).tolist()])


def conjugacy_classes(game: Game) -> Iterator[Conjugates]:
    for members in geometric_group(game).conjugacy_classes():
        yield Conjugates(len(members), _fixed(game, np.array(next(iter(members)).array_form)))


def orbit_count(game: Game, classes: list[Conjugates]) -> Fraction:
    """The mean number of fixed grids. It is a whole number if nothing has gone wrong."""
    fixed = sum(each.size * each.fixed for each in classes)
    return Fraction(fixed, int(geometric_group(game).order()))


def _fixed(game: Game, move: NDArray[np.intp]) -> int:
    grids = normal_grids(game)
    # The first row reads 1, 2, 3, ..., so its image is the only renaming that could match.
    for cell in range(game.size, len(move)):
        renaming_gives = grids[np.arange(len(grids)), move[grids[:, cell] - 1]]
        grids = grids[renaming_gives == grids[:, move[cell]]]
    return len(grids)
