"""Latin squares and Sudoku in which each player has digits of their own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ....checkers.games.strategies import Strategy
from ....checkers.solver.certificates import certify
from ....checkers.solver.partisan import checker, reading
from ....formats.exhibits import Table
from ....formats.games import Family, game_name
from ....model import LEFT, PLAYERS, Game, Move, Position, latin, strategy, sudoku
from ...games.boards import SymbolicBoards
from ...games.theorems import Theorem
from ...games.theories import Theory
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved
from ..noble.mirror import even, odd

own_digits = claims_in(Topic.CENSUS, Source.PROJECT, Method.Z3)


def any_move(game: Game, move: Move) -> bool:
    return True


def no_pair(game: Game, a: Move, b: Move) -> bool:
    return False


@dataclass(frozen=True)
class OwnDigits:
    may_play: Callable[[Game, str, Move], bool]
    allowed: Callable[[Game, Move], bool] = any_move
    clash: Callable[[Game, Move, Move], bool] = no_pair


def low_or_high(game: Game, player: str, move: Move) -> bool:
    """A middle digit counts as low."""
    return (2 * move.digit <= game.digits + 1) == (player == "left")


def odd_or_even(game: Game, player: str, move: Move) -> bool:
    return (move.digit % 2 == 1) == (player == "left")


def middle_digit(game: Game) -> tuple[int, int, int] | None:
    half = game.size // 2
    return (half, half, half + 1) if odd(game) else None


def reversed_digit(game: Game, move: Move) -> tuple[int, int, int]:
    return game.size - 1 - move.row, game.size - 1 - move.col, game.size + 1 - move.digit


# Left's digits, with the rules and a mirror that sends each of Right's digits to one of them.
SPLITS = {
    "low": (OwnDigits(low_or_high), Strategy(reversed_digit, middle_digit)),
    "odd": (OwnDigits(odd_or_even), Strategy(strategy.reply, strategy.opening)),
}
SAMPLES = {"latin": latin(4), "sudoku": sudoku(2, 3)}
OUTCOMES = {
    **dict(zip(map(latin, range(1, 7)), "LPLPLP", strict=True)),
    sudoku(2, 2): "P",
    sudoku(2, 3): "P",
}


def mirror_wins(split: str, kind: str, side: str) -> Theorem:
    """For Left on every board, and for Right on the even ones."""
    rules, mirror = SPLITS[split]
    player = replace(mirror, side=side, applies=mirror.applies if side == LEFT else even)
    condition = f"Left has the {split} digits" + ", n even" * (side != LEFT)
    boards = SymbolicBoards.of(Family(kind), rules)
    return Theorem.wins(Theory(boards, player, (SAMPLES[kind],), condition))


def split_claims(split: str, words: str) -> None:
    left, right = ([mirror_wins(split, kind, side) for kind in SAMPLES] for side in PLAYERS)
    mine = f"Left has the {split} digits"

    @own_digits(
        f"partisan.{split}.even-sizes",
        f"If {words}, the second player wins every Latin or Sudoku board of even size, whether "
        "that is Left or Right.",
        stated_by=[*(it.where(even, f"{mine}, n even") for it in left), *right],
    )
    def even_sizes() -> Outcome:
        return proved("The mirror answers a digit d with n + 1 − d, which is the other player's.")

    @own_digits(
        f"partisan.{split}.odd-sizes",
        f"If {words}, Left wins by moving first on every Latin or Sudoku board of odd size.",
        stated_by=[it.where(odd, f"{mine}, n odd") for it in left],
    )
    def odd_sizes() -> Outcome:
        return proved("Left puts the digit that has no partner in the centre, and then mirrors.")


split_claims("low", "Left has the digits up to ⌈n/2⌉ and Right the others")
split_claims("odd", "Left has the odd digits and Right the even ones")


def certified_outcome(game: Game) -> str:
    certificate = reading.read(certify(game, Position(), jobs=1).line.encode(), game.rules)
    expect((certificate.game, certificate.position), (game, Position()), "what is certified")
    checker.check(*reading.question_of(certificate))
    return certificate.proof.outcome


@own_digits(
    "partisan.small-boards",
    method=Method.CERTIFICATE,
    scope=on(*map(game_name, OUTCOMES), where="Left has the low digits, or the odd ones"),
    deep=True,
)
def small_boards() -> Outcome:
    """With the low digits against the high, and with the odd against the even, Left wins LSVS(n)
    for n = 1, 3 and 5 whoever starts. The second player wins it for n = 2, 4 and 6,
    and Sudoku with boxes of 2×2 and 2×3."""
    rows = []
    for game, wanted in OUTCOMES.items():
        found = [certified_outcome(replace(game, rules=rules)) for rules, _ in SPLITS.values()]
        expect(found, [wanted] * len(SPLITS), f"the outcomes of {game_name(game)}")
        rows.append((game_name(game), *found))
    table = Table("Outcomes, by Left's digits", ("board", *SPLITS), tuple(rows))
    return proved("Each outcome has a certificate, which was checked.", table)
