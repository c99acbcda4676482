"""Noble's strategy fails under the non-consecutive rule: it may put n - 1 beside its opening n."""

from sudokuvs.model.strategy import opening, reply  # noqa: F401


def clash(game, a, b):
    side_by_side = abs(a.row - b.row) + abs(a.col - b.col) == 1
    return side_by_side and abs(a.digit - b.digit) == 1
