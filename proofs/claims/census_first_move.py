"""On an odd board the opening does not matter, unless variants are in force."""

from functools import cache, partial

from ... import model
from ...checkers.games.enumeration import game_graph
from ...formats.exhibits import Boards, board
from ...formats.games import Family, parse_game
from ...formats.positions import move_name
from ...model import Position
from ..catalogue import Method, Source, Topic, claim, on
from ..games.first_move import any_move_to_any_other
from ..games.theorems import Theory
from ..logic.kernel import Lemma, conclude
from ..outcomes import Outcome, Verdict, expect, proved, refuted
from .census_rectangles import rectangle_theorem, rectangle_theory
from .noble import parity_theorem, theory

SYMMETRY = "a symmetry of the rules carries a winning strategy to a winning strategy"

ours = partial(claim, topic=Topic.CENSUS, source=Source.PROJECT, method=Method.Z3)


def every_first_move_wins(boards: Theory, noble_wins: Lemma) -> Lemma:
    name = f"{boards.boards.name}: on an odd board every first move wins"
    return conclude(name, SYMMETRY, [noble_wins, *any_move_to_any_other(boards)])


@ours(
    "census.first-move.latin",
    "Every first move wins on an odd Latin board, and on a rectangle whose rows, columns and "
    "digits are all odd in number.",
    scope=on("latin", "rectangle", where="all sides odd"),
)
def latin_first_move() -> Outcome:
    squares = Family("latin")
    return proved(
        "Swapping two rows, two columns and two digits carries any move to Noble's opening.",
        lemmas=[
            every_first_move_wins(theory(squares), parity_theorem(squares)),
            every_first_move_wins(rectangle_theory(), rectangle_theorem()),
        ],
    )


@ours(
    "census.first-move.sudoku",
    "Every first move wins on an odd Sudoku board, whatever the shape of its boxes.",
    scope=on("sudoku", where="n odd"),
)
def sudoku_first_move() -> Outcome:
    family = Family("sudoku")
    return proved(
        "Swap two bands, and two rows within every band; do the same to the columns; swap two "
        "digits. This keeps the boxes, and carries any move to Noble's opening.",
        lemmas=[every_first_move_wins(theory(family), parity_theorem(family))],
    )


@ours(
    "census.first-move.variants",
    "Every first move wins on an odd board under variants too.",
    scope=on("latin:3+king+knight"),
    method=Method.ENUMERATION,
    expected=Verdict.REFUTED,
)
def variant_first_move() -> Outcome:
    game = parse_game("latin:3+king+knight")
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
