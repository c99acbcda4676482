"""Solutions of a game that follow a chosen list of pivots, written as certificates."""

from collections.abc import Iterator, Sequence
from itertools import product

from ...model import Game, Move, Position, play
from ...model.deduction import (
    Cell,
    Demand,
    candidates,
    cell_demand,
    cells,
    group_demand,
    groups,
)
from ..deduction.checker import Certificate, Deduction


def solution_by(game: Game, clues: Position, pivots: Sequence[Cell]) -> Certificate:
    """Make every taboo and totem move, pick at the next pivot, and so on. No pick is nested."""
    steps: list[Deduction] = []
    position = _deduce(game, clues, steps)
    for pivot in pivots:
        if position is None:
            break
        position = _deduce(game, _pick(game, position, pivot, steps), steps)
    if position is None:
        raise ValueError("the puzzle has no completion")
    return Certificate(game, tuple(clues), "unique", (tuple(position),), tuple(steps))


def _pick(game: Game, position: Position, pivot: Cell, steps: list[Deduction]) -> Position:
    options = (cell_demand(game, pivot) & candidates(game, position)) - position.moves
    standing = []
    for move in sorted(options):
        attempt = [Deduction("attempt", (pivot,), (move.digit,))]
        if _deduce(game, play(game, position, move), attempt) is None:
            steps += attempt
        else:
            standing.append(move)
    if len(standing) != 1:
        raise ValueError(f"the pivot {pivot} keeps {len(standing)} candidates, and a pick needs 1")
    steps.append(Deduction("pick", (pivot,), (standing[0].digit,)))
    return play(game, position, standing[0])


def _deduce(game: Game, position: Position, steps: list[Deduction]) -> Position | None:
    """Record taboo and totem moves until none is left. None when they end in an error."""
    every = list(_demands(game))
    while True:
        left = candidates(game, position)
        unmet = [(left & d, why) for d, why in every if d.isdisjoint(position.moves)]
        if not unmet:
            return position
        options, error = min(unmet, key=lambda each: len(each[0]))
        if len(options) > 1:
            return position
        if not options:
            steps.append(error)
            return None
        (move,) = options
        steps.append(_forced(move, error.groups))
        position = play(game, position, move)


def _demands(game: Game) -> Iterator[tuple[Demand, Deduction]]:
    """Each demand, with the error of its having no candidate."""
    for cell in cells(game):
        yield cell_demand(game, cell), Deduction("taboo-error", (cell,))
    for (number, group), digit in product(enumerate(groups(game)), range(1, game.digits + 1)):
        yield group_demand(group, digit), Deduction("totem-error", (), (digit,), (number,))


def _forced(move: Move, within: tuple[int, ...]) -> Deduction:
    return Deduction("totem" if within else "taboo", ((move.row, move.col),), (move.digit,), within)
