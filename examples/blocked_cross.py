"""Block the middle row and column of an odd board, and Player 2 wins it."""


def applies(game):
    return game.size % 2 == 1


def allowed(game, move):
    return move.row != game.size // 2 and move.col != game.size // 2


def reply(game, move):
    return game.size - 1 - move.row, game.size - 1 - move.col, move.digit
