"""Which boards the census takes on, judged from their shape before any work is done."""

from math import exp, factorial, lgamma, log, log10

from ...model import Game
from ...support.errors import InputError
from .symmetry import candidate_count, role_swaps
from .tables import Shape, shape_of

LONGEST_SIDE = 16
# With every symmetry: the orders of rows and columns that a tie can cost, and the classes.
MOST_ORDERS = 100_000
MOST_CLASSES = 20_000_000
# With fewer: the candidates to sift, and the positions, as no symmetry at all may be left.
MOST_CANDIDATES = 250_000
MOST_POSITIONS = 200_000_000


class OutOfReach(InputError):
    def __init__(self, game: Game) -> None:
        positions = log_positions(game)
        shape = shape_of(game)
        symmetries = (sum(lgamma(side + 1) for side in shape) + log(len(role_swaps(shape)))) / log(
            10
        )
        if game.diagonal or game.king or game.knight or game.rules:
            size = " before variants and house rules, which leave few symmetries"
        elif positions - symmetries > log10(MOST_CLASSES):
            size = f", in some {_power(positions - symmetries)} classes"
        else:
            size = ", and its sides are too long for the canonical form"
        super().__init__(
            f"the board is out of reach: it has an estimated {_power(positions)} positions"
            f"{size}. The census covers Latin boards up to size 5, small rectangles, "
            "and Sudoku, variants and house rules up to size 4"
        )


def _power(exponent: float) -> str:
    return f"10^{round(exponent)}" if exponent < 1000 else f"10^({exponent:.1e})"


def log_positions(game: Game) -> float:
    """Roughly log10 of the number of positions, variants and house rules aside.

    It takes the three Latin conditions on a random set of moves to be independent.
    """
    a, b, c = shape = shape_of(game)
    moves = a * b * c
    if not moves:
        return 0.0
    # Boxes add this many clashes for each one that rows add.
    boxes = (game.box_rows - 1) * (game.box_cols - 1) / max(c - 1, 1) if game.box else 0

    def log_choose(n: int, k: int) -> float:
        return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)

    def log_count(size: int) -> float:
        sets = log_choose(moves, size)
        chances = (log_choose(moves // side, size) + size * log(side) - sets for side in shape)
        return sets + sum(chances) * (1 + boxes / 3)

    step = a * b // 200 + 1
    counts = [log_count(size) for size in range(0, a * b + 1, step)]
    peak = max(counts)
    return (peak + log(step * sum(exp(count - peak) for count in counts))) / log(10)


def _key_fits(shape: Shape, largest_top_digit: int) -> bool:
    a, b, c = shape
    return bool((largest_top_digit + 1) * (c + 1) ** (a * b - 1) <= 2**64)


def reaches_with_all_symmetries(game: Game) -> bool:
    a, b, c = shape = shape_of(game)
    return (
        c <= LONGEST_SIDE
        and _key_fits(shape, 1)
        and factorial(a) * factorial(b) <= MOST_ORDERS
        and log_positions(game) <= log10(MOST_CLASSES * candidate_count(shape))
    )


def reaches_with_any_rules(game: Game) -> bool:
    shape = shape_of(game)
    return (
        shape[2] <= LONGEST_SIDE
        and _key_fits(shape, shape[2])
        and candidate_count(shape) <= MOST_CANDIDATES
        and log_positions(game) <= log10(MOST_POSITIONS)
    )
