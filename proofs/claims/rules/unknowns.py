"""House rules and the mirror, pinned on boards that Noble's theorem does not speak of."""

from functools import partial

from .... import model
from ....checkers.games.strategies import noble
from ....formats.games import Family
from ....model import rectangle
from ...games.boards import COLS, DIGITS, ROWS, SymbolicBoards
from ...games.moves import A, B
from ...games.obligations import OPENING_IS_LEGAL, opening, reply
from ...games.search import Obligation
from ...games.theorems import Facts, Theorem
from ...games.theories import Theory
from ...games.unknowns import ON_BOARD, OPENS, REPLY
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, proved
from ...logic.kernel import prove
from ...logic.symbols import Condition, Interpreter
from ...logic.terms import all_of, eq, ite, same
from ...mutation.house_rules import ANY_HOUSE_RULES, house_allows, house_clash

rule = claims_in(Topic.RULES, Source.PROJECT, Method.Z3)


def _rules(boards: SymbolicBoards) -> list[Condition]:
    run, game = Interpreter(), boards.compiled.board
    calls = (model.on_board, game, A.symbols()), (model.clash, game, A.symbols(), B.symbols())
    return [run.condition(partial(run.call, *each)) for each in calls]


@rule(
    "rules.house-rules",
    scope=on("latin", "rectangle", "sudoku", "grid", where="with any house rules"),
)
def house_rules() -> Outcome:
    """House rules only add to the rules of a game: a move must also be allowed,
    and two moves also clash when the house says so in either order."""
    lemmas = []
    for family in (Family("rectangle"), Family("sudoku"), Family("grid", sides=("m", "n", "k"))):
        boards = (
            SymbolicBoards.of(family, it, any_variants=True) for it in (None, ANY_HOUSE_RULES)
        )
        (on_board, clash), (house_on_board, with_house) = map(_rules, boards)
        further = house_clash(*A, *B) | house_clash(*B, *A)
        goal = all_of(
            eq(house_on_board.raises, on_board.raises),
            eq(with_house.raises, clash.raises),
            eq(house_on_board.holds, on_board.holds & house_allows(*A)),
            clash.raises | eq(with_house.holds, clash.holds | further),
        )
        name = f"{family}: house rules add to the rules"
        lemmas.append(prove(name, [], goal, example=None, abstract=True))
    return proved("The house's two predicates are unknown functions.", lemmas=lemmas)


def _half_turn(theory: Theory) -> list[Obligation]:
    paired = 2 * (DIGITS // 2)
    sums = [x + y for x, y in zip(A, reply(A), strict=True)]
    turned = same(sums, [ROWS - 1, COLS - 1, ite(A.digit <= paired, paired + 1, 2 * DIGITS)])
    fixed = eq(same(reply(A), A), OPENS() & same(A, opening))
    given, raises = (ON_BOARD(A),), theory.definitions[REPLY].raises
    return [
        Obligation("the reply is the half turn", (A,), given, ~raises & turned),
        Obligation("only the opening is its own reply", (A,), given, fixed),
        OPENING_IS_LEGAL,
    ]


HALF_TURN = Facts("Noble's strategy is the half turn", _half_turn)
ANY_RECTANGLE = Theory(SymbolicBoards.of(Family("rectangle")), noble(), (rectangle(3, 5, 7),))


@rule("rules.mirror", stated_by=[Theorem(HALF_TURN, ANY_RECTANGLE)])
def mirror() -> Outcome:
    """On every rectangle, Noble's reply is the half turn,
    with the digits paired off from the outside in and an odd one out at the top.
    He opens with the move that is its own reply, if there is one, and otherwise plays second."""
    return proved("This fixes both functions of the strategy, also where the three sides differ.")
