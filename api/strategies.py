"""Proving a strategy file."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..proofs.strategies.judgement import Judgement


def prove(file: str | PathLike[str], game: str = "latin") -> Judgement:
    """Prove or refute the file's strategy, or search for one if it has rules only."""
    from ..formats.games import parse_boards
    from ..proofs.strategies.discovery import prove_or_discover
    from ..proofs.strategies.files import StrategyFile

    boards = parse_boards(game)
    return prove_or_discover(StrategyFile.read(Path(file)), boards)
