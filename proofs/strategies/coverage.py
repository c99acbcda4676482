"""Cover as many boards as can be with a few strategies, each under a simple condition."""

from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from itertools import product
from operator import and_
from typing import NamedTuple

from ...checkers.bits import set_of
from ...formats.game_files import CustomFamily
from ...formats.games import AnyFamily
from ...model import AnyGame
from .mirrors import Candidate, compiled

MOST_PIECES, MOST_SIDES = 32, 4
# What a condition may say of one side, simplest first.
_TESTS = (
    *("{0} % 2 == 1", "{0} % 2 == 0", "{0} == 2", "{0} == 1", "{0} >= 1", "{0} >= 2", "{0} >= 3"),
    *("{0} % 2 == 0 and {0} >= 2", "{0} % 2 == 1 and {0} >= 3", "{0} % 2 == 0 and {0} >= 4"),
)
_LATER_TESTS = tuple(f"{{0}} % 2 == {least % 2} and {{0}} >= {least}" for least in range(5, 9))


class Piece(NamedTuple):
    """A strategy for the boards that meet the condition, and that of no earlier piece."""

    condition: str
    strategy: Candidate


def sides_of(boards: AnyGame | AnyFamily) -> list[str]:
    """An expression for each side that varies."""
    if isinstance(boards, AnyGame):
        return []
    if isinstance(boards, CustomFamily):
        return [f"game.{letter}" for letter in boards.letters]
    if boards.kind == "sudoku":
        return ["game.size", "game.box_rows", "game.box_cols"]
    square = boards.kind == "latin" or (boards.kind == "grid" and len(set(boards.sides[:2])) == 1)
    names = "game.size" if square else "game.rows", "game.cols", "game.digits"
    return [names[boards.sides.index(letter)] for letter in boards.letters]


def only(game: AnyGame, sides: Sequence[str]) -> str:
    """The condition that picks out one board."""
    return " and ".join(f"{side} == {compiled(side)(game)()}" for side in sides) or "True"


def meets(condition: str, game: AnyGame) -> bool:
    return bool(compiled(condition)(game)())


def cover(
    games: Sequence[AnyGame],
    wins: Mapping[Candidate, int],
    sides: Sequence[str],
    far: Sequence[AnyGame],
) -> list[Piece]:
    """Greedily. `wins` has sets of the games. A condition may stop short of a `far` board."""
    conditions = _conditions(games, sides, far)
    chosen: list[tuple[int, Piece]] = []
    left = (1 << len(games)) - 1
    while left and len(chosen) < MOST_PIECES:
        # The same reply for as long as it helps, which makes for a shorter file.
        reply = chosen[-1][1].strategy.reply if chosen else None
        same = {candidate: won for candidate, won in wins.items() if candidate.reply == reply}
        if not (best := _best(conditions, same, left) or _best(conditions, wins, left)):
            break
        chosen.append(best)
        left &= ~best[0]
    for each in chosen[::-1]:
        others = [other for other in chosen if other is not each]
        if _won(others, wins) == _won(chosen, wins):
            chosen = others
    return [piece for _, piece in chosen]


def _best(
    conditions: Mapping[int, str], wins: Mapping[Candidate, int], left: int
) -> tuple[int, Piece] | None:
    """The piece that wins the most games of those left, and all the games that it applies to."""
    simplest: dict[int, Candidate] = {}
    for candidate, won in wins.items():
        simplest.setdefault(won & left, candidate)
    gains: dict[int, int] = {}
    for met in conditions:
        gains.setdefault(met & left, met)
    options = (
        (gains[gain], Piece(conditions[gains[gain]], candidate))
        for gain in sorted(filter(None, gains), key=int.bit_count, reverse=True)
        for won, candidate in simplest.items()
        if gain & won == gain
    )
    return next(options, None)


def _won(chosen: Sequence[tuple[int, Piece]], wins: Mapping[Candidate, int]) -> int:
    """The games that the pieces win in turn."""
    covered = won = 0
    for met, piece in chosen:
        won |= met & ~covered & wins[piece.strategy]
        covered |= met
    return won


def _conditions(
    games: Sequence[AnyGame], sides: Sequence[str], far: Sequence[AnyGame]
) -> dict[int, str]:
    """The simplest condition for each set of the games that one picks out."""

    def choices(tests: Iterable[str]) -> list[tuple[int, str]]:
        """No test, and then each, with the games that pass it."""
        return [
            (set_of(at for at, game in enumerate(games) if not test or meets(test, game)), test)
            for test in ("", *tests)
        ]

    said = _TESTS + _LATER_TESTS * (len(sides) == 1)
    factors = [choices(test.format(side) for test in said) for side in sides[:MOST_SIDES]]
    extra = [f"{side} < {compiled(side)(game)()}" for game in dict.fromkeys(far) for side in sides]
    if {"game.rows", "game.cols"} <= set(sides):
        extra.insert(0, "game.rows == game.cols")
    extra.insert(0, f"0 in ({', '.join(sides)})" if sides[1:] else f"{sides[0]} == 0")
    found = (
        (met, " and ".join(test for _, test in parts if test) or "True")
        for parts in product(*factors, choices(extra))
        if (met := reduce(and_, (each for each, _ in parts)))
    )
    conditions: dict[int, str] = {}
    for met, tests in sorted(found, key=lambda it: (" < " in it[1], it[1].count("game."))):
        conditions.setdefault(met, tests)
    return conditions
