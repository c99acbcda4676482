"""What the proved theorems say of a position on a board of any size, under normal play."""

from ...model import Game, Move, Position, legal
from ..boards import is_plain
from .strategies import noble


def _odd_sides(game: Game) -> int:
    return game.rows % 2 + game.cols % 2 + game.digits % 2


def mirror_applies(game: Game) -> bool:
    """The boards of the claims noble.mirrored-positions and rectangles.mirrored-positions."""
    if game.rows == game.cols == game.digits:
        return not game.rules
    return is_plain(game) and _odd_sides(game) != 2


def every_first_move_wins(game: Game) -> bool:
    """The boards of the claims first-move.latin and first-move.sudoku."""
    return is_plain(game) and _odd_sides(game) == 3


def _missing(game: Game, position: Position) -> set[Move]:
    """The moves that the position lacks, of Noble's opening and the images of its own."""
    mirror = noble()
    images = (mirror.answer(game, move) for move in position.moves)
    return {*mirror.first_moves(game), *images} - position.moves


def is_lost(game: Game, position: Position) -> bool:
    if len(position) == 1 and every_first_move_wins(game):
        return True
    return mirror_applies(game) and not _missing(game, position)


def restoring_move(game: Game, position: Position) -> Move | None:
    """The move, if there is one, that leaves a mirrored position, and so wins."""
    missing = _missing(game, position) if mirror_applies(game) else set()
    if len(missing) == 1 and legal(game, position, *missing):
        return missing.pop()
    return None
