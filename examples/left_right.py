"""A mirror that fails: a move and its reflection share a row, so the digit must change."""


def applies(game):
    return game.size % 2 == 0


def reply(game, move):
    return move.row, game.size - 1 - move.col, move.digit
