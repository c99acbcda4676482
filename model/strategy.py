"""Matt Noble's mirror strategy: answer each move with its image under a half turn.

This is also a strategy file: `sudokuvs prove model/strategy.py --game sudoku`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .game import Game, Move


def opening(game: Game) -> tuple[int, int, int] | None:
    """On an odd board, take the one move that is its own image. Otherwise play second."""
    if game.rows % 2 == 1 and game.cols % 2 == 1 and game.digits % 2 == 1:
        return game.rows // 2, game.cols // 2, game.digits
    return None


def reply(game: Game, move: Move) -> tuple[int, int, int]:
    return game.rows - 1 - move.row, game.cols - 1 - move.col, partner(game, move.digit)


def partner(game: Game, digit: int) -> int:
    """Pair the digits off. When their number is odd, the highest is its own partner."""
    if game.digits % 2 == 0:
        return game.digits + 1 - digit
    if digit == game.digits:
        return digit
    return game.digits - digit
