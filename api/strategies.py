"""Proving a strategy file."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ..formats.games import parse_boards
from ..model import Game, Move
from ..proofs.catalogue import Scope


@dataclass(frozen=True)
class StrategyResult:
    """The answer of `sudokuvs prove --json`. `game`, `moves` and `reason` describe a refutation."""

    verdict: str
    scope: Scope
    winner: int | str | None
    summary: str
    notes: tuple[str, ...]
    strategy: str | None
    game: Game | None
    moves: tuple[Move, ...]
    reason: str | None


def prove(file: str | PathLike[str], game: str | Game = "latin") -> StrategyResult:
    """Prove or refute the file's strategy, or search for one if it has rules only."""
    from ..proofs.strategies.discovery import judge_file

    found = judge_file(Path(file), parse_boards(game) if isinstance(game, str) else game)
    return StrategyResult(
        str(found.verdict),
        found.scope,
        found.winner,
        found.summary,
        found.notes,
        found.strategy,
        found.game,
        found.moves,
        found.reason,
    )
