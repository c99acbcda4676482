"""What to tell the author of a strategy file, beside the verdict."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from ...checkers.boards import room
from ...checkers.games.strategies import Beaten
from ...formats.captions import described
from ...formats.games import AnyFamily, Family, game_name
from ...formats.positions import move_name
from ...model import AnyGame, Game, clash
from ...support.errors import InputError
from ...support.time_limit import time_allowed
from ..compiler.names import Assumed
from ..games.boards import SymbolicBoards
from ..games.obligations import legal_after
from ..games.search import Counterexample
from ..games.theories import Theory
from ..games.unknowns import CLASH, ON_BOARD
from ..logic.solver import Undecided
from ..logic.terms import Term, lift, nonlinear, same, subterms
from ..logic.unfolding import origin
from . import notes
from .files import StrategyFile

SECONDS_ALLOWED = 2
LARGEST_SIZE_ASKED = 6
MOST_PAIRS_REVERSED = 5000
MOST_LINES_NAMED = 3
_NOT_AS_A_GAME = "`coordinates` is not used, as --game names a board. To use it, leave that out."


def remarks(file: StrategyFile, theory: Theory) -> list[str]:
    """What the user may not have meant."""
    boards, uncalled = theory.boards.boards, file.bindings.uncalled()
    unused = (name for name in file.bindings.unused() if name not in uncalled)
    found = [f"Line {file.line_of(name)}: `{name}` is never used." for name in unused]
    found += notes.on_the_text(file)
    where = described(boards)
    if isinstance(boards, AnyFamily):
        where = f"the {'games' if theory.boards.game.custom else 'boards'} of {where}"
        where += f" where {theory.where}" if theory.where else ""
    games = notes.quietly(lambda: _smallest_boards(theory), SECONDS_ALLOWED) or []
    is_board = isinstance(boards, Game | Family)
    if is_board and "coordinates" in file.hooks:
        found.append(_NOT_AS_A_GAME)
    if is_board and file.rules and lift(theory.boards.game.digits) is lift(1):
        found += notes.on_the_digit(file, games, where, SECONDS_ALLOWED)
    if "clash" in file.hooks:
        found += notes.quietly(lambda: _one_sided(games), SECONDS_ALLOWED) or []
    if "allowed" in file.hooks and (seen := _never(theory, games, where, allowing=True)):
        return [*found, notes.NOTHING_ALLOWED.format(seen)]
    if "clash" in file.hooks and (seen := _never(theory, games, where, allowing=False)):
        found.append(notes.NEVER_FIRES.format(seen))
    with suppress(Undecided, InputError), time_allowed(SECONDS_ALLOWED):
        found += _assumptions(theory)
        found += _trivial(theory, where) if theory.is_faithful() else []
    return found


def arithmetic_in_the_way(file: StrategyFile, theory: Theory) -> tuple[str, ...]:
    """The lines that multiply or divide unknowns. Two parts of a move make the hardest case."""
    a, b = theory.shape.moves

    def of_a_move(term: Term) -> bool:
        return any(part in a + b for part in subterms(term))

    places = [(term, origin(term)) for term in theory.terms if nonlinear(term)]
    hardness = {
        (f"{Path(at.file).name}:{at.line}", at.text): (
            at.file == file.name,
            all(map(of_a_move, term.args)),
        )
        for term, at in places
        if at
    }
    lines = dict(line for line, rank in hardness.items() if rank == max(hardness.values()))
    return tuple(
        f"{place}: the arithmetic in `{text}` may be what is in the way."
        for place, text in list(lines.items())[:MOST_LINES_NAMED]
    )


def _assumptions(theory: Theory) -> list[str]:
    calls = filter(None, (each.compiled for each in theory.definitions.values()))
    errors = (it.error for call in calls for it in call.failures)
    said = dict.fromkeys(str(it).partition(": `") for it in errors if isinstance(it, Assumed))
    return [f"{Path(place).name}: `{words}." for place, _, words in said]


def _smallest_boards(theory: Theory) -> list[Any]:
    games = [theory.boards.game]
    if theory.boards.kind:
        sizes = range(LARGEST_SIZE_ASKED + 1)
        games = [game for size in sizes for game in theory.boards.members_of_size(size)]
    return sorted(filter(theory.player.applies, games), key=room)


def _never(theory: Theory, games: Sequence[AnyGame], where: str, *, allowing: bool) -> str | None:
    """The boards on which `allowed`, or else `clash`, is seen never to say yes to any effect."""
    witnesses = notes.allowed_moves if allowing else notes.new_clashes
    with time_allowed(SECONDS_ALLOWED):
        searched = notes.without_witness(games, witnesses, SECONDS_ALLOWED)
    if searched is None:
        return None
    if searched and not theory.boards.kind:
        return where
    try:
        with suppress(Undecided, InputError, Beaten), time_allowed(SECONDS_ALLOWED):
            if theory.is_faithful():
                theory.prove([theory.side_question(_is_idle(theory, allowing))])
                return where
    except Counterexample:
        return None
    return notes.smallest(searched) if searched else None


def _is_idle(theory: Theory, allowing: bool) -> Term:
    a, b = theory.shape.moves
    if allowing:
        return ~ON_BOARD(a)
    plain = Theory(SymbolicBoards.of(theory.boards.boards))
    built_in = same(a, b) if theory.boards.game.custom else plain.expand(CLASH(a, b))
    return ~ON_BOARD(a) | ~ON_BOARD(b) | ~CLASH(a, b) | built_in


def _one_sided(games: Sequence[AnyGame]) -> list[str]:
    pairs = ((game, pair) for game in games for pair in notes.pairs_of(game))
    for game, pair in islice(pairs, MOST_PAIRS_REVERSED):
        if not game.rules or clash(replace(game, rules=None), *pair):
            continue
        for a, b in (pair, pair[::-1]):
            if game.rules.clash(game, a, b) and not game.rules.clash(game, b, a):
                return [
                    f"`clash` is one-sided: on {game_name(game)} it forbids {move_name(a)} with "
                    f"{move_name(b)}, but not the other way round. A position does not remember "
                    "the order of its moves, so a pair counts as clashing when either order does."
                ]
    return []


def _trivial(theory: Theory, where: str) -> list[str]:
    a, b = theory.shape.moves
    if theory.holds(~ON_BOARD(a)):
        return [f"No move is allowed on {where}, so Player 1 loses at once."]
    if theory.holds(~ON_BOARD(a) | ~ON_BOARD(b) | CLASH(a, b)):
        return [f"Every two moves clash on {where}, so a game ends after its first move."]
    if theory.holds(~legal_after(theory.shape, a)):
        return [f"On {where} the opening leaves no legal move, so `reply` is never used."]
    return []
