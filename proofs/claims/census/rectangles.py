"""LSVS with any numbers of rows, columns and digits."""

from ....checkers.games.strategies import Beaten, noble, positions_faced, sample_match
from ....checkers.games.theorems import RECTANGLE_MIRROR, TWO_ROWS, all_odd
from ....formats.exhibits import game_replay
from ....formats.games import Family, game_name
from ....model import Game, rectangle
from ...games.boards import SymbolicBoards
from ...games.principles import OWN_IMAGE_IS_LOST, STRATEGY_WINS
from ...games.theorems import Theorem
from ...games.theories import Theory
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted

ours = claims_in(Topic.CENSUS, Source.PROJECT, Method.Z3)


def first_if_all_odd(game: Game) -> int:
    return 1 if all_odd(game) else 2


def second_player(game: Game) -> int:
    return 2


MIRRORED = Theory(
    SymbolicBoards.of(Family(RECTANGLE_MIRROR.kinds[0])),
    RECTANGLE_MIRROR.strategy,
    (rectangle(3, 5, 7), rectangle(4, 6, 3), rectangle(3, 4, 6)),
    "all sides odd, or at least two even",
    first_if_all_odd,
)
WITH_A_SIDE_OF_TWO = Theory(
    SymbolicBoards.of(Family(TWO_ROWS.kinds[0])),
    TWO_ROWS.strategy,
    (rectangle(2, 3, 3), rectangle(3, 2, 5), rectangle(5, 3, 2)),
    "one side is 2, and another at least 2",
    second_player,
)


@ours("census.rectangles.theorem", stated_by=[Theorem(STRATEGY_WINS, MIRRORED)])
def theorem() -> Outcome:
    """On a rectangle, Player 1 wins when the numbers of rows, columns and digits are all odd,
    and Player 2 wins when at least two of them are even."""
    return proved(
        "Noble's strategy wins. With two even sides, a move and its image differ in two of row, "
        "column and digit, so they cannot clash."
    )


@ours(RECTANGLE_MIRROR.claim, stated_by=[Theorem(OWN_IMAGE_IS_LOST, MIRRORED)])
def mirrored_positions() -> Outcome:
    """On those rectangles, the player to move loses any position that is its own mirror image,
    provided that it holds Noble's opening when all sides are odd."""
    return proved("This is how `analyse` settles such positions at any size.")


@ours(
    "census.rectangles.mirror-fails",
    scope=on("latin:rows=2,cols=3,digits=3"),
    method=Method.WITNESS,
    expected=Verdict.REFUTED,
)
def mirror_fails() -> Outcome:
    """The mirror strategy also works when exactly one side is even."""
    game = rectangle(2, 3, 3)
    try:
        positions_faced(game, noble())
    except Beaten as beaten:
        expect(beaten.moves, ((0, 1, 3), (1, 1, 3)), "the shortest failing game")
        return refuted(
            "A move in the middle of both odd sides clashes with its own image.",
            game_replay(game, beaten.moves, "The mirror fails"),
        )
    return proved(f"It beats every opponent on {game_name(game)}.")


@ours(
    TWO_ROWS.claim,
    stated_by=[Theorem(it, WITH_A_SIDE_OF_TWO) for it in (STRATEGY_WINS, OWN_IMAGE_IS_LOST)],
)
def two_rows() -> Outcome:
    """Player 2 wins a rectangle when one of its three sides is 2 and another is at least 2.
    The player to move loses any position that holds that strategy's reply to each of its moves."""
    shown = sample_match(rectangle(2, 5, 3), TWO_ROWS.strategy, 3)
    return proved(
        "With two rows, Player 2 fills the other cell of the column, and shifts the digit one "
        "step round a cycle: up in the lower row, down in the upper. Any side of 2 can stand "
        "for the rows.",
        game_replay(shown.game, shown.moves, "The two-row strategy"),
    )
