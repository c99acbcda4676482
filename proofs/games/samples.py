"""CPython's own answers to a seeded sample of questions, to hold the definitions against.

A wrong translation may show only past some constant of the code, so the boards and the moves are
chosen around each one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ... import model
from ...checkers.games.strategies import is_theirs
from ...formats.games import game_name
from ...model import AnyGame, Move, move_type, on_board
from ..compiler.loader import EVERY_RULE_HOOK
from ..compiler.sources import SOURCE
from ..logic.evaluation import Example, evaluate
from ..logic.solver import Undecided
from ..logic.terms import Term
from .theories import Theory
from .unknowns import APPLIES, CLASH, MAY_PLAY, ON_BOARD, OPENS, REPLY, WINNER, Unknown

MOST_CONSTANTS, MOVES_TRIED, KEPT_OF_EACH_KIND = 10, 48, 3


class Sample(NamedTuple):
    unknown: Unknown
    board: dict[Term, int]
    moves: tuple[Move, ...]
    answer: Any


def constants_of(theory: Theory) -> list[int]:
    """Those of the definitions, and those of the user's text in case the compiler lost one."""
    found = {abs(term.value) for term in theory.terms if term.op == "const" and term.sort == "Int"}
    rules, player = theory.boards.game.rules, theory.player
    hooks = (getattr(rules, name, None) for name in EVERY_RULE_HOOK)
    for hook in (*vars(player).values(), *hooks):
        source = getattr(getattr(hook, "function", None), "__globals__", {}).get(SOURCE)
        found.update(map(int, re.findall(r"\b[0-9]{1,18}\b", source.text if source else "")))
    larger = sorted(number for number in found if number > 2)[::-1]
    return [2, *larger[:: len(larger) // MOST_CONSTANTS + 1][::-1]]


def samples(theory: Theory, constants: Sequence[int] = ()) -> list[Sample]:
    """Only what a game can ask, so an exception here is the user's to see."""
    random, boards, found = Random(0), theory.boards, list[Sample]()
    points: dict[tuple[int, ...], int] = {}
    for constant in constants or constants_of(theory):
        for step in range(-1, 4):
            side = constant + step
            others = (random.choice((side, side, 2, 3, 4)) for _ in boards.letters[1:])
            sides = random.sample([side, *others], len(boards.letters))
            flags = [random.random() < 0.5 for _ in boards.flags]
            points.setdefault((*sides, *flags) if boards.letters else (*flags, constant), constant)
    for values, constant in points.items():
        board = dict(zip(boards.unknowns, values, strict=False))
        if game := boards.existing(board):
            answers = _answers(theory, game, constant, random)
            found += (Sample(unknown, board, moves, answer) for unknown, moves, answer in answers)
    return found


def _answers(
    theory: Theory, game: AnyGame, constant: int, random: Random
) -> Iterator[tuple[Unknown, tuple[Move, ...], Any]]:
    kind, spans = move_type(theory.shape.names), list(game.coordinates.values())

    def part(span: range) -> int:
        low, count = span.start, span.stop - span.start
        near = 0, 1, count // 2, count - 2, count - 1, constant - 1, constant, constant + 1
        inside = [low + it for it in near if 0 <= it < count]
        is_inside = inside and random.random() < 0.95
        return random.choice(inside if is_inside else (low - 1, low + count))

    def beside(move: Move) -> Move:
        steps = 0, 0, 0, 1, -1, 1, -1, 2, -2, constant, -constant, constant + 1, 1 - constant
        # A digit has no neighbours.
        near = (at + random.choice(steps) for at in (move if game.custom else move[:2]))
        return kind._make(near if game.custom else (*near, part(spans[2])))

    yield APPLIES, (), (applies := bool(theory.player.applies(game)))
    if not applies:
        return
    first = theory.player.first_moves(game)
    yield OPENS, (), bool(first)
    yield WINNER, (), theory.winner(game) if theory.winner else 2 - len(first)
    tried = dict.fromkeys(kind._make(map(part, spans)) for _ in range(MOVES_TRIED))
    bare = replace(game, rules=None)
    for move in _some_of_each(tried, lambda it: (on_board(game, it), on_board(bare, it))):
        yield ON_BOARD, (move,), bool(on_board(game, move))
    moves = [move for move in tried if on_board(game, move)]
    for side, unknown in MAY_PLAY.items() if model.is_partisan(game) else ():
        for move in _some_of_each(moves, partial(model.may_play, game, side)):
            yield unknown, (move,), bool(model.may_play(game, side, move))
    pairs = ((a, b) for a in moves for b in (beside(a), random.choice(moves)))
    apart = ((a, b) for a, b in pairs if on_board(game, b))
    for pair in _some_of_each(apart, lambda it: (model.clash(game, *it), it[0][:-1] == it[1][:-1])):
        yield CLASH, pair, bool(model.clash(game, *pair))
    if all(on_board(game, move) for move in first):
        legal = (it for it in moves if model.legal(game, model.Position(frozenset(first)), it))
        theirs = filter(partial(is_theirs, game, theory.player.side), legal)
        for move in islice(theirs, 2 * KEPT_OF_EACH_KIND):
            yield REPLY, (move,), theory.player.answer(game, move)


def _some_of_each(questions: Any, kind_of: Any) -> list[Any]:
    """So that rare answers are among them."""
    kinds: dict[object, list[Any]] = {}
    for question in questions:
        kinds.setdefault(kind_of(question), []).append(question)
    return [question for kind in kinds.values() for question in kind[:KEPT_OF_EACH_KIND]]


def require_agreement(theory: Theory, asked: Sequence[Sample]) -> None:
    """The terms that the solvers are given have CPython's values."""
    for unknown, board, moves, answer in asked:
        parts = (part for move in moves for part in move)
        example = Example({**board, **theory.shape.given(parts)})
        found = tuple(evaluate(value, example) for value in theory.definition_of(unknown).values)
        if found != (answer if unknown.result == "Move" else (answer,)):
            game = game_name(theory.boards.member(board))
            raise Undecided(
                f"an attribute changes, or the compiler is at fault: on {game}, Python's "
                f"`{unknown.name}` of {[tuple(move) for move in moves]} is {answer}, and the "
                "compiled one's is not"
            )
