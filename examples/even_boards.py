"""Player 2 wins every even board by turning each move half way round."""


def applies(game):
    return game.size % 2 == 0


def reply(game, move):
    n = game.size
    return n - 1 - move.row, n - 1 - move.col, n + 1 - move.digit
