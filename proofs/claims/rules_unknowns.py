"""House rules and the mirror, pinned on boards that Noble's theorem does not speak of."""

from functools import partial

from ... import model
from ...checkers.games.strategies import noble
from ...formats.games import Family
from ...formats.positions import move_name
from ...model import Move
from ..catalogue import Method, Source, Topic, claim, on
from ..games.boards import COLS, DIGITS, ROWS, SymbolicBoards
from ..games.search import Counterexample, Obligation, prove_on
from ..games.tracing import A, B, TracedRules, TracedStrategy, trace_predicate
from ..logic.evaluation import Example, evaluate
from ..logic.kernel import prove
from ..logic.terms import all_of, eq, implies, ite, same
from ..mutation.house_rules import ANY_HOUSE_RULES, house_allows, house_clash
from ..outcomes import Mismatch, Outcome, proved

rule = partial(claim, topic=Topic.RULES, source=Source.PROJECT, method=Method.Z3)


@rule(
    "rules.house-rules",
    "House rules only add to the rules of a game: a move must also be allowed, "
    "and two moves also clash when the house says so in either order.",
    scope=on("latin", "rectangle", "sudoku", where="with any house rules"),
)
def house_rules() -> Outcome:
    lemmas = []
    for family in map(Family, ("rectangle", "sudoku")):
        plain = TracedRules.of(SymbolicBoards.of(family).game)
        house = TracedRules.of(SymbolicBoards.of(family, ANY_HOUSE_RULES).game)
        further = house_clash(*A, *B) | house_clash(*B, *A)
        goal = all_of(
            eq(house.on_board.raises, plain.on_board.raises),
            eq(house.clash.raises, plain.clash.raises),
            eq(house.on_board(A), plain.on_board(A) & house_allows(*A)),
            plain.clash.raises | eq(house.clash(A, B), plain.clash(A, B) | further),
        )
        name = f"{family}: house rules add to the rules"
        lemmas.append(prove(name, [], goal, example=None, abstract=True))
    return proved("The house's two predicates are unknown functions.", lemmas=lemmas)


@rule(
    "rules.mirror",
    "On every rectangle, Noble's reply is the half turn, with the digits paired off from the "
    "outside in and an odd one out at the top. He opens with the move that is its own reply, "
    "if there is one, and otherwise plays second.",
    scope=on("rectangle"),
)
def mirror() -> Outcome:
    boards = SymbolicBoards.of(Family("rectangle"))
    on_board = trace_predicate(model.on_board, boards.game, A)
    strategy = TracedStrategy.of(boards.game, noble())
    image, opens, opening = strategy.reply(A), strategy.opens, strategy.opening
    paired = 2 * (DIGITS // 2)
    sums = [x + y for x, y in zip(A, image, strict=True)]
    turned = same(sums, [ROWS - 1, COLS - 1, ite(A.digit <= paired, paired + 1, 2 * DIGITS)])
    fixed = eq(same(image, A), opens & same(A, opening))
    opens_well = ~strategy.raises["opening"] & implies(opens, on_board(opening))
    given = (on_board(A),)
    obligations = [
        Obligation("the reply is the half turn", (A,), given, ~strategy.raises["reply"] & turned),
        Obligation("only the opening is its own reply", (A,), given, fixed),
        Obligation("the opening is on the board", (), (), opens_well),
    ]
    example = Example({**boards.values(model.rectangle(3, 5, 7)), **A.bound_to(Move(0, 1, 2))})
    summary = "This fixes both functions of the strategy, also where rows, cols and digits differ."
    try:
        return proved(summary, lemmas=prove_on(boards, obligations, [example]))
    except Counterexample as found:
        game, moves = found.game, found.moves
        played = noble().first_moves(game), [noble().answer(game, move) for move in moves]
        at = Example({**boards.values(game), **(A.bound_to(*moves) if moves else {})})
        traced = [opening] if evaluate(opens, at) else [], [image] if moves else []
        if played != tuple([tuple(evaluate(x, at) for x in m) for m in each] for each in traced):
            raise
        first, answer = (" ".join(map(move_name, each)) or "nothing" for each in played)
        answers = "".join(f" and answers {move_name(move)} with {answer}" for move in moves)
        raise Mismatch(f"{found}: the strategy opens with {first}{answers}.") from found
