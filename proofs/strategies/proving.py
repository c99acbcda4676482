"""All of `prove`: judge a strategy within a time limit, and have Lean check the theorem."""

from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...formats.captions import described
from ...formats.game_files import CustomFamily
from ...formats.games import AnyFamily, Family, rules_in_force
from ...model import LEFT, AnyGame, Game
from ...support.errors import InputError
from ...support.text import one_line
from ...support.time_limit import Deadline, GaveUp, OutOfTime, seconds_left, time_allowed
from ...support.workers import executor
from ..compiler.sources import Unsupported
from ..games.search import Counterexample
from ..games.theorems import Theorem
from ..harness.outcomes import Verdict
from ..lean.checking import write_and_check
from ..lean.documents import document
from ..logic.kernel import NotProved, Vacuous
from ..logic.solver import Undecided
from .files import StrategyFile, load_strategy
from .games import Wanted, games_for
from .judgement import can_enumerate, judge, sides_for, suits_the_solvers, theory_of, undecided
from .result import StrategyResult, unsettled

# The work stops itself this far into its time, so that it can still say what it covered.
SHARE_OF_THE_TIME = 0.85
# A worker keeps the time limit itself. This is for code that cannot be interrupted.
GRACE_SECONDS = 3


def prove_file(
    source: object,
    boards: Wanted,
    seconds: float | None,
    lean: Path | None = None,
    *,
    in_worker: bool = False,
    side: str = LEFT,
) -> tuple[StrategyResult, StrategyFile | None]:
    """The result, and the file if there was time to load it. A worker needs a path as `source`."""
    found, file = (_judge_in_worker if in_worker else _judge_in_time)(source, boards, seconds, side)
    if lean:
        status, note = _in_lean(found, file, lean, seconds)
        found = replace(found, lean=status, notes=(*found.notes, note))
    return replace(found, verdict=str(found.verdict)), file


def _judge_in_worker(
    source: object, boards: Wanted, seconds: float | None, side: str
) -> tuple[StrategyResult, StrategyFile | None]:
    try:
        with executor(1) as pool:
            answer = pool.submit(_judge_in_time, source, boards, seconds, side)
            return answer.result(None if seconds is None else min(seconds, 1e6) + GRACE_SECONDS)
    except TimeoutError:
        return _out_of_time(seconds), None
    except (BrokenExecutor, MemoryError):
        return unsettled("The prover's process died, perhaps for lack of memory."), None


def _judge_in_time(
    source: object, boards: Wanted, seconds: float | None, side: str
) -> tuple[StrategyResult, StrategyFile | None]:
    file, games = None, None if boards is None or isinstance(boards, str) else boards

    def work() -> StrategyResult:
        nonlocal file, games
        share = None if seconds is None else seconds * SHARE_OF_THE_TIME
        with time_allowed(share):
            file = load_strategy(source)
            games = games_for(file, boards)
            return judge_file(file, games, share, side)

    try:
        judgement = Deadline(seconds).enforce(work)
    except OutOfTime as stop:
        judgement = _out_of_time(seconds, stop.place)
    rules = _rules(file, games) if file and games else []
    if file and games and any(sides_for(file, games, side)):
        judgement = replace(judgement, side=side)
    elif file and games and side != LEFT:
        note = "The game has no `may_play`, so both sides have the same moves."
        judgement = replace(judgement, notes=(*judgement.notes, note))
    return replace(judgement, rules=tuple(rules), games=(games,) if games else ()), file


def judge_file(
    source: object, boards: AnyGame | AnyFamily, time_limit: float | None = None, side: str = LEFT
) -> StrategyResult:
    """Judge the strategy of a file or object, or search for one. The limit is the search's."""
    if isinstance(boards, Game) and boards.rules:
        raise InputError("house rules go in the strategy file, where they can be compiled")
    file = load_strategy(source)
    try:
        if "reply" in file.hooks:
            return judge(file, boards, side)
        # The searches load numpy, which a given strategy can do without.
        from .discovery import discover

        return discover(file, boards, Deadline(time_limit), side)
    except Undecided as error:
        return undecided(error)
    except Unsupported as error:
        one = "name one board, such as latin:4"
        if isinstance(boards, CustomFamily):
            one = "give every parameter a value"
        hint = f". Or {one}, where any Python will do" if isinstance(boards, AnyFamily) else ""
        raise InputError(f"{error}{hint}") from error
    except RecursionError as error:
        raise InputError(f"{file.name}: its formulas are nested too deeply to prove") from error
    except (Counterexample, NotProved, Vacuous) as error:
        raise InputError(f"the model itself is broken ({error}): run `sudokuvs verify`") from error


def _rules(file: StrategyFile, games: AnyGame | AnyFamily) -> list[str]:
    return rules_in_force(games, file.rules if isinstance(games, Game | Family) else None)


def _out_of_time(seconds: float | None, place: str = "") -> StrategyResult:
    stuck = f": {OutOfTime(place)}" if place else ""
    return unsettled(f"No answer within {seconds:g} s{stuck}. --time-limit allows longer.")


def lean_text(file: StrategyFile, boards: AnyGame | AnyFamily, side: str = LEFT) -> str:
    rules = "; ".join(_rules(file, boards))
    heading = (
        f"Who wins on {Path(described(boards)).name}, by the strategy in {Path(file.name).name}.\n"
        f"The rules: {rules}.\n"
        "Written by sudokuvs. `lean` checks this file, and prints the axioms that it rests on."
    )
    theorems = [Theorem.wins(theory_of(file, boards, it)) for it in sides_for(file, boards, side)]
    theory = theorems[0].theory
    if not can_enumerate(boards):
        return document(theorems, heading)
    with suppress(Undecided, Unsupported, GaveUp), time_allowed(seconds_left() / 2):
        if all(suits_the_solvers(it.theory) for it in theorems):
            return document(theorems, heading)
    from ..lean.certificates import documents as one_game
    from ..lean.certificates.partisan.documents import strategy_document

    if theory.player.side:
        players = [it.theory.player for it in theorems]
        return strategy_document(heading, theory.boards.game, players)
    value = one_game.strategy_value(theory.boards.game, theory.player)
    return one_game.document(heading, [value], vocabulary=())


def _in_lean(
    found: StrategyResult, file: StrategyFile | None, out: Path, seconds: float | None
) -> tuple[str, str]:
    """Write the theorem, and have Lean check it if Lean is at hand. The status, and a note."""
    # A strategy that the search found is proved on its own scope, even if that is only a part.
    in_part = found.strategy and found.scope.boards and not found.game
    if file is None or not (found.verdict == Verdict.PROVED or in_part):
        return "not run", f"Nothing is proved, so {one_line(out)} was not written."
    proved = StrategyFile(file.name, found.strategy, file) if found.strategy else file
    try:
        with time_allowed(seconds) as deadline:
            text = deadline.enforce(lambda: lean_text(proved, found.games[0], found.side or LEFT))
    except (Undecided, InputError, GaveUp, RecursionError) as error:
        return "failed", f"Not checked by Lean, and {one_line(out)} was not written: {error}."
    return write_and_check(out, text)
