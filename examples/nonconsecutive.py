"""Cells that share a side never hold consecutive digits."""


def clash(game, a, b):
    side_by_side = abs(a.row - b.row) + abs(a.col - b.col) == 1
    return side_by_side and abs(a.digit - b.digit) == 1
