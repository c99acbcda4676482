"""Verdicts and certificates for puzzles of size 1 to 25, in plain Python."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from ...model import Game, Move, on_board
from ...model.deduction import Kind, rules_out, unsupported
from ...support.errors import InputError
from .checker import Certificate, Deduction
from .packed import Layout, layout_of
from .search import ERROR, Attempt, OutOfTime, Search, Step

Verdict = Literal["unique", "multiple", "none", "undecided"]
_VERDICTS: tuple[Verdict, ...] = ("none", "unique", "multiple")


@dataclass(frozen=True)
class Solved:
    """`kind` is the weakest that solves a unique puzzle. Solutions are in reading order."""

    verdict: Verdict
    kind: Kind | None = None
    solutions: tuple[tuple[Move, ...], ...] = ()
    clash: tuple[Move, Move] | None = None


def solve(game: Game, clues: Sequence[Move], *, seconds: float | None = None) -> Solved:
    deadline = _deadline(seconds)
    clues = _checked(game, clues)
    if clash := _first_clash(game, clues):
        return Solved("none", clash=clash)
    layout = layout_of(game)
    search = Search(layout, layout.start(clues), deadline)
    try:
        search.decide(inf, keep_proof=False)
    except OutOfTime:
        return Solved("undecided")
    solutions = _solutions(search, clues)
    return Solved(_VERDICTS[len(solutions)], _kind(search), solutions)


def certify(
    game: Game, clues: Sequence[Move], *, seconds: float | None = None, further_moves: bool = False
) -> Certificate | None:
    """A proof of the verdict, or None when time runs out.

    `further_moves` prefers locked candidates and subsets to pick moves. Without it they appear
    only where attempts alone make no headway.
    """
    deadline = _deadline(seconds)
    clues = _checked(game, clues)
    if len({clue[:2] for clue in clues}) < len(clues):
        raise InputError("a certificate cannot hold two clues in one cell")
    if clash := _first_clash(game, clues):
        cells, digits = tuple((m.row, m.col) for m in clash), tuple(m.digit for m in clash)
        return Certificate(game, clues, "none", (), (Deduction("clash", cells, digits),))
    layout = layout_of(game)
    search = Search(layout, layout.start(clues), deadline, further_moves=further_moves)
    try:
        steps = search.decide(inf, keep_proof=True)
        if len(search.completions) == 1:
            steps = search.prove(search.completions[0])
    except OutOfTime:
        return None
    solutions = _solutions(search, clues)
    deductions = tuple(_deductions(layout, steps))
    return Certificate(game, clues, _VERDICTS[len(solutions)], solutions, deductions)


def _deadline(seconds: float | None) -> float:
    return inf if seconds is None else time.monotonic() + seconds


def _checked(game: Game, clues: Sequence[Move]) -> tuple[Move, ...]:
    if reason := unsupported(game):
        raise InputError(reason)
    moves = tuple(sorted({Move(*clue) for clue in clues}))
    for move in moves:
        if not on_board(game, move):
            raise InputError(f"the clue {tuple(move)} is off the board")
    return moves


def _first_clash(game: Game, clues: Sequence[Move]) -> tuple[Move, Move] | None:
    by_digit: dict[int, list[Move]] = {}
    for at, clue in enumerate(clues):
        earlier = by_digit.setdefault(clue.digit, [])
        # The clues are sorted, so a second one in the same cell comes next.
        for other in (*earlier, clues[at - 1]):
            if rules_out(game, other, clue):
                return min(other, clue), max(other, clue)
        earlier.append(clue)
    return None


def _solutions(search: Search, clues: Sequence[Move]) -> tuple[tuple[Move, ...], ...]:
    filled = ([*clues, *map(search.layout.move, found)] for found in search.completions)
    return tuple(tuple(sorted(moves)) for moves in filled)


def _kind(search: Search) -> Kind | None:
    if len(search.completions) != 1:
        return None
    if search.attempts:
        return Kind.PICK
    demands = (step[0] for _, _, step in search.log if isinstance(step, tuple))
    return Kind.TABOO if all(demand < search.layout.area for demand in demands) else Kind.TOTEM


def _deductions(layout: Layout, steps: Sequence[Step]) -> Iterator[Deduction]:
    """The tree in preorder. A cell that an attempt has narrowed is filled by a pick move."""
    pivots = set()
    for step in steps:
        if isinstance(step, Deduction):
            yield step
        elif isinstance(step, Attempt):
            row, col, digit = layout.move(step.move)
            pivots.add((row, col))
            yield Deduction("attempt", ((row, col),), (digit,))
            yield from _deductions(layout, step.refutation)
        else:
            demand, move = step
            row, col, digit = layout.move(layout.moves[demand][0] if move == ERROR else move)
            cells = ((row, col),)
            group = ((demand - layout.area) // layout.size,)
            if demand >= layout.area and move == ERROR:
                yield Deduction("totem-error", (), (digit,), group)
            elif demand >= layout.area:
                yield Deduction("totem", cells, (digit,), group)
            elif move == ERROR:
                yield Deduction("taboo-error", cells)
            else:
                yield Deduction("pick" if (row, col) in pivots else "taboo", cells, (digit,))
