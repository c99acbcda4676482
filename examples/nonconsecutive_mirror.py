"""Under the non-consecutive rule, reverse the digits and open with the middle one."""


def clash(game, a, b):
    return abs(a.row - b.row) + abs(a.col - b.col) == abs(a.digit - b.digit) == 1


def opening(game):
    middle = game.size // 2
    return (middle, middle, middle + 1) if game.size % 2 == 1 else None


def reply(game, move):
    n = game.size
    return n - 1 - move.row, n - 1 - move.col, n + 1 - move.digit
