"""Prove a user's strategy for every board of a family, or beat it on the smallest."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from ...checkers.games.strategies import Beaten, random_match
from ...formats.exhibits import game_replay
from ...formats.games import AnyFamily, Family, boards_name, game_name
from ...model import LEFT, PLAYERS, AnyGame, Game
from ...support.errors import InputError
from ...support.time_limit import Deadline, GaveUp, seconds_left, time_allowed
from ..compiler.sources import Unsupported
from ..games.boards import SymbolicBoards
from ..games.samples import require_agreement, samples
from ..games.search import Counterexample, Obligation, Unfinished
from ..games.theorems import Theorem
from ..games.theories import Theory
from ..games.unknowns import APPLIES, WINNER
from ..harness.catalogue import Scope
from ..harness.outcomes import ProofStep, Verdict, open_question, steps_of
from ..logic.second_solver import cvc5_answer
from ..logic.solver import Undecided
from ..logic.terms import eq, ite, lift
from .exhaustion import check_every_game, within_reach
from .files import StrategyFile
from .remarks import arithmetic_in_the_way, remarks
from .result import StrategyResult, unsettled

BOTH = "both"
BY_PARITY = "1 if the size is odd, else 2"
BY_OPENING = "1 where opening gives a move, else 2"
_SO = "The strategy never moves illegally, so {}."
LARGEST_PLAYED, MOST_PLAYED = 9, 216
SECOND_SOLVER_SECONDS = 10
# Where enumeration can decide a board, z3 is given this long, and no strategy with more terms.
SECONDS_BEFORE_ENUMERATION = 3
MOST_TERMS_BEFORE_ENUMERATION = 600
SECONDS_FOR_MORE_SIZES = 5


def sides_for(file: StrategyFile, boards: AnyGame | AnyFamily, side: str) -> Sequence[str | None]:
    """Those for which the strategy must win. An impartial game has none."""
    rules = file.rules if isinstance(boards, Game | Family) else boards.rules
    return [None] if not hasattr(rules, "may_play") else PLAYERS if side == BOTH else [side]


def theory_of(file: StrategyFile, boards: AnyGame | AnyFamily, side: str | None = LEFT) -> Theory:
    player = file.playing_for(sides_for(file, boards, side or LEFT)[0])
    return Theory(SymbolicBoards.of(boards, file.rules), player, condition=file.restriction)


def judge(
    file: StrategyFile, boards: AnyGame | AnyFamily, side: str = LEFT, *, remarked: bool = True
) -> StrategyResult:
    sides, found = sides_for(file, boards, side), []
    for at, each in enumerate(sides):
        with time_allowed(seconds_left() / (len(sides) - at)):
            found.append(_judge(file, theory := theory_of(file, boards, each)))
        if found[-1].game:
            break
    judgement = _together(*found) if found[1:] else found[0]
    notes = remarks(file, theory) if remarked else ()
    return replace(judgement, notes=(*notes, *judgement.notes))


def _together(left: StrategyResult, right: StrategyResult) -> StrategyResult:
    """The worse verdict counts. What is covered for one side may not be for the other."""
    if left.verdict == right.verdict == Verdict.PROVED:
        summary = f"{left.summary} {right.summary.replace('strategy', 'same strategy', 1)}"
        sides = ("Left", left), ("Right", right)
        notes = tuple(f"For {side}: {note}" for side, it in sides for note in it.notes)
        return replace(left, summary=summary, notes=notes, steps=left.steps + right.steps)
    if left.verdict == right.verdict and left.scope != right.scope:
        return undecided(Undecided("Neither side's strategy is settled for all sizes"))
    return left if right.verdict == Verdict.PROVED else right


def _judge(file: StrategyFile, theory: Theory) -> StrategyResult:
    boards = theory.boards.boards
    scope = Scope((boards_name(boards),), file.restriction)
    require_a_board(file, theory)
    try:
        if can_enumerate(boards):
            return _on_one_board(theory, scope)
        return _on_a_family(file, theory, scope)
    except Beaten as beaten:
        return _refuted(beaten, scope)


def some_board(theory: Theory) -> AnyGame | None:
    """The smallest board to which the strategy applies, or on which `applies` raises."""
    if not theory.boards.kind:
        return theory.boards.game if theory.player.applies(theory.boards.game) else None
    (applies,), raises = theory.definitions[APPLIES].values, theory.definitions[APPLIES].raises
    try:
        theory.prove([Obligation("there is no such board", (), (), ~applies & ~raises)])
    except Counterexample as found:
        return found.game
    return None


def require_a_board(file: StrategyFile, theory: Theory) -> None:
    if some_board(theory) is None:
        what = "game" if theory.boards.game.custom else "board"
        problem = f"`applies` is true of no {theory.boards.name} {what}"
        place = file.hooks["applies"].place()
        raise InputError(f"{place}: {problem}, so there is nothing to prove")


def undecided(error: Undecided) -> StrategyResult:
    return unsettled(f"{_sentence(error)} No board is covered.", steps=open_question(error.smtlib))


def can_enumerate(boards: AnyGame | AnyFamily) -> bool:
    return isinstance(boards, AnyGame) and within_reach(boards)


def suits_the_solvers(theory: Theory) -> bool:
    """On one board, where there is another way."""
    terms = Deadline(SECONDS_BEFORE_ENUMERATION).enforce(lambda: theory.terms)
    return len(terms) <= MOST_TERMS_BEFORE_ENUMERATION


def _on_one_board(theory: Theory, scope: Scope) -> StrategyResult:
    with suppress(Undecided, Unsupported, GaveUp), time_allowed(SECONDS_BEFORE_ENUMERATION):
        if suits_the_solvers(theory):
            return _by_the_solvers(theory, scope)
    game = theory.boards.game
    try:
        games = check_every_game(game, theory.player, Deadline(seconds_left()))
    except GaveUp as error:
        raise Undecided("time ran out") from error
    winner = 1 if theory.player.first_moves(game) else 2
    note = f"Every game of up to two exchanges was played, {games:,} in all, which is enough."
    return StrategyResult(Verdict.PROVED, scope, winner, _SO.format(_who(theory, winner)), (note,))


def _on_a_family(file: StrategyFile, theory: Theory, scope: Scope) -> StrategyResult:
    try:
        with time_allowed(seconds_left() - min(SECONDS_FOR_MORE_SIZES, seconds_left() / 4)):
            return _by_the_solvers(theory, scope)
    except Unfinished as error:
        judgement = replace(undecided(error), notes=arithmetic_in_the_way(file, theory))
        if not theory.boards.kind or not (covered := _enumerate_on(theory, error.covered_below)):
            return judgement
        reach = f"{theory.boards.size_name} < {covered}"
        scope = replace(scope, where=" and ".join(filter(None, (scope.where, reach))))
        summary = f"{_sentence(error)} The strategy is proved where {reach}, and undecided beyond."
        return replace(judgement, scope=scope, summary=summary)


def _enumerate_on(theory: Theory, covered_below: int) -> int:
    """Carry on from the sizes that the solver settled. Returns the first that is left open."""
    deadline = Deadline(min(seconds_left(), SECONDS_FOR_MORE_SIZES))
    with suppress(GaveUp, Undecided):
        for size in count(covered_below):
            covered_below = size
            deadline.check()
            for game in theory.boards.members_of_size(size):
                if not within_reach(game):
                    return size
                if theory.player.applies(game):
                    check_every_game(game, theory.player, deadline)
    return covered_below


def _by_the_solvers(theory: Theory, scope: Scope) -> StrategyResult:
    steps = steps_of([*theory.always_legal, Theorem.wins(theory).lemma])
    require_agreement(theory, samples(theory))
    _play_small_boards(theory)
    winner, words = _winner(theory)
    summary = _SO.format(words)
    return StrategyResult(Verdict.PROVED, scope, winner, summary, _recheck(steps), steps=steps)


def _sentence(error: Undecided) -> str:
    return f"{str(error).replace('time ran out', 'Time ran out', 1)}."


def _refuted(beaten: Beaten, scope: Scope) -> StrategyResult:
    replay = game_replay(beaten.game, beaten.moves, "", beaten.starter)
    reason = replay.steps[-1].text.partition(": ")[2]
    whose = f" for {beaten.side.title()}" if beaten.side else ""
    summary = (
        f"This strategy fails{whose} on {game_name(beaten.game)}: {reason}. "
        "That does not mean that its player loses, for another strategy may win."
    )
    found = StrategyResult(Verdict.REFUTED, scope, None, summary, starter=beaten.starter)
    return replace(found, game=beaten.game, moves=beaten.moves, reason=reason)


def _play_small_boards(theory: Theory) -> None:
    """A second net under the compiler: real games, which raise Beaten if it was wrong."""
    several_sides = theory.boards.kind != "sudoku" and len(theory.boards.letters) > 1
    games = filter(within_reach, theory.boards.up_to(5 if several_sides else LARGEST_PLAYED))
    for game in islice(filter(theory.player.applies, games), MOST_PLAYED):
        random_match(game, theory.player, 0)


def _recheck(steps: tuple[ProofStep, ...]) -> tuple[str, ...]:
    """Only a counterexample from cvc5 counts against z3's proof."""
    questions = {step.smtlib: step.name for step in steps if step.smtlib}
    gaps = []
    for smtlib, name in questions.items():
        seconds = min(SECOND_SOLVER_SECONDS, seconds_left() / 2)
        try:
            answer = cvc5_answer(smtlib, seconds) if seconds > 0.001 else "unknown"
        except Undecided as error:
            gaps.append(f"cvc5 did not confirm “{name}”: {error}.")
            continue
        if answer == "sat":
            raise Undecided(f"z3 and cvc5 disagree on “{name}”", smtlib)
        if answer != "unsat":
            gaps.append(f"cvc5 did not confirm “{name}”: it gave up, or had no time.")
    confirmed = len(questions) - len(gaps)
    return f"z3 proved {len(questions)} obligations, and cvc5 confirmed {confirmed}.", *gaps


def _who(theory: Theory, winner: int) -> str:
    side, turn = theory.player.side, "first" if winner == 1 else "second"
    return f"{side.title()} wins by moving {turn}" if side else f"Player {winner} wins"


def _winner(theory: Theory) -> tuple[int | str, str]:
    """The theorem's own conclusion, in words."""
    (stated,), game = theory.definition_of(WINNER).values, theory.boards.game
    for player in (1, 2):
        if stated is lift(player):
            return player, _who(theory, player)
    if theory.player.side:
        return BY_OPENING, f"{_who(theory, 1)} where `opening` gives a move, and second elsewhere"
    is_square = not game.custom and lift(game.rows) is lift(game.cols)
    if is_square and stated is ite(eq(lift(game.rows) % 2, 1), 1, 2):
        return BY_PARITY, "Player 1 wins when the size is odd, and Player 2 when it is even"
    return BY_OPENING, "Player 1 wins where `opening` gives a move, and Player 2 elsewhere"
