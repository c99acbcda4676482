"""The value of positions: all of a small game's, or one on any board."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ..checkers.census.results import Census, Layer
from ..checkers.games.analysis import Analysis, Analyst
from ..formats.games import as_game
from ..formats.positions import parse_position
from ..model import Game, Position
from ..support.progress import silent

__all__ = ["Analysis", "Census", "Layer", "analyse", "census"]


def census(
    game: str | Game,
    *,
    rules: str | PathLike[str] | None = None,
    cache: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], None] = silent,
) -> Census:
    """Count and value every position. A board that is out of reach raises InputError."""
    from ..checkers.census.classes import Classes

    classes = Classes.of(game_with_rules(game, rules))

    from ..checkers.census.solve import solve
    from ..checkers.census.store import Store

    store = Store.of(classes.tables) if cache else None
    return solve(classes, store, jobs=jobs, scheduler=scheduler, progress=progress).census


def analyse(
    game: str | Game,
    position: str | None = None,
    *,
    misere: bool = False,
    rules: str | PathLike[str] | None = None,
    time_limit: float | None = None,
) -> Analysis:
    """Who wins from a POSITION, or from the empty board, and by which moves."""
    board = game_with_rules(game, rules)
    start = Position() if position is None else parse_position(board, position)
    return Analyst(board, misere=misere).analyse(start, time_limit)


def game_with_rules(game: str | Game, rules: str | PathLike[str] | None) -> Game:
    board = as_game(game)
    if rules is None:
        return board
    from ..proofs.strategies.files import load_rules

    return replace(board, rules=load_rules(Path(rules)))
