"""On an odd board the opening does not matter, unless variants are in force."""

from functools import cache

from .... import model
from ....checkers.games.enumeration import game_graph
from ....checkers.games.strategies import noble
from ....checkers.games.theorems import FIRST_MOVE, SUDOKU_FIRST_MOVE, AnyFirstMove
from ....formats.exhibits import Boards, board
from ....formats.games import Family, parse_game
from ....formats.positions import move_name
from ....model import Game, Position, rectangle, sudoku
from ...games.boards import SymbolicBoards
from ...games.first_move import swaps_with_the_opening
from ...games.principles import EVERY_FIRST_MOVE_WINS
from ...games.theorems import Theorem
from ...games.theories import Theory
from ...harness.catalogue import Method, Source, Topic, Value, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted
from ..searched import COMPILED, SMALL_BOARDS

VARIED = "latin:3+king+knight"
ours = claims_in(Topic.CENSUS, Source.PROJECT, Method.Z3)


def every_first_move_wins(stated: AnyFirstMove, words: str, sample: Game) -> Theorem:
    boards, player = SymbolicBoards.of(Family(stated.kinds[0])), noble(stated.applies)
    theory = Theory(boards, player, (sample,), words, defines=swaps_with_the_opening)
    return Theorem(EVERY_FIRST_MOVE_WINS, theory)


ON_RECTANGLES = every_first_move_wins(FIRST_MOVE, "all sides odd", rectangle(3, 5, 7))


@ours(FIRST_MOVE.claim, stated_by=[ON_RECTANGLES.on(Family("latin")), ON_RECTANGLES])
def latin_first_move() -> Outcome:
    """Every first move wins on an odd Latin board, and on a rectangle whose rows,
    columns and digits are all odd in number."""
    return proved(
        "Swapping two rows, two columns and two digits carries any move to Noble's opening."
    )


@ours(
    SUDOKU_FIRST_MOVE.claim,
    stated_by=[every_first_move_wins(SUDOKU_FIRST_MOVE, "n odd", sudoku(3, 3))],
)
def sudoku_first_move() -> Outcome:
    """Every first move wins on an odd Sudoku board, whatever the shape of its boxes."""
    return proved(
        "Swap two bands, and two rows within every band; do the same to the columns; swap two "
        "digits. This keeps the boxes, and carries any move to Noble's opening."
    )


@ours(
    "census.first-move.variants",
    scope=on(VARIED),
    method=Method.ENUMERATION,
    expected=Verdict.REFUTED,
    values=[Value(VARIED, 2, position="1../.../...", kernel=SMALL_BOARDS, compiled=COMPILED)],
    values_say_all=True,
)
def variant_first_move() -> Outcome:
    """Every first move wins on an odd board under variants too."""
    game = parse_game(VARIED)
    graph = game_graph(game)

    @cache
    def mover_wins(position: Position) -> bool:
        return not all(map(mover_wins, graph[position].values()))

    losing = [move for move, after in graph[Position()].items() if mover_wins(after)]
    if not losing:
        return proved("Every first move wins.")
    cells = expect({move[:2] for move in losing}, {(0, 0), (0, 2), (2, 0), (2, 2)}, "losing cells")
    options = graph[model.replay(game, losing[:1])]
    answer = next(move for move, after in options.items() if not mover_wins(after))
    marked = board(game, [losing[0], answer], marks={losing[0][:2]: "first", answer[:2]: "second"})
    return refuted(
        f"Of the {len(graph[Position()])} first moves, the {len(losing)} in the {len(cells)} "
        f"corners lose. After {move_name(losing[0])}, Player 2 wins by {move_name(answer)}.",
        Boards("A first move that loses, and its refutation", (marked,)),
    )
