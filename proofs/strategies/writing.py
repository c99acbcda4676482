"""Add what the search found to the user's file, below, so that its lines keep their numbers."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from ...formats.games import game_name
from ...model import AnyGame
from .coverage import Piece
from .files import StrategyFile
from .mirrors import WRAPPED, Candidate, listed
from .replies import ReplyTable
from .transcripts import names_like

LONGEST_LINE = 100
_IS_LEFT, _IS_RIGHT = 'player == "left"', 'player == "right"'


def extended(
    file: StrategyFile, names: Sequence[str], pieces: Sequence[Piece], where: Sequence[str] = ()
) -> StrategyFile:
    """With an opening and a reply, in which the move's coordinates have these names.

    `applies` is narrowed to the boards that meet any of `where`.
    """
    blocks = [piece.strategy.constant for piece in pieces if piece.strategy.constant]
    if where:
        tests = {condition: set(condition.split(" and ")) for condition in where}
        where = [each for each in tests if not any(other < tests[each] for other in tests.values())]
        given = ""
        if "applies" in file.hooks:
            alias = _fresh_name(file.text, "applies_as_given")
            blocks.append(f"{alias} = applies\n")
            given = f"{alias}(game) and "
        blocks.append(f"def applies(game):\n    return {_either(where, given)}\n")
    if "opening" not in file.hooks:
        cases = _cases(pieces, lambda it: it.strategy.opening)
        blocks.append(f"def opening(game{_player_in(cases)}):\n{cases}")
    replies = _cases(pieces, lambda it: it.strategy.reply)
    if "wrapped(" in replies:
        helper = _fresh_name(file.text, "wrapped")
        blocks.append(WRAPPED.replace("wrapped", helper))
        replies = replies.replace("wrapped", helper)
    reply = f"def reply(game, move{_player_in(replies)}):\n    {listed(names)} = move\n{replies}"
    return StrategyFile(file.name, "\n\n".join([file.text, *blocks, reply]), file)


def for_both(left: Sequence[Piece], right: Sequence[Piece]) -> list[Piece]:
    """On the boards that both cover, each side's own strategy."""
    if left == right:
        return list(left)
    own = (Piece(both(_IS_LEFT, it.condition), it.strategy) for it in left)
    return [*own, *(Piece(both(_IS_RIGHT, it.condition), it.strategy) for it in right)]


def both(*conditions: str) -> str:
    tests = dict.fromkeys(test for each in conditions for test in each.split(" and "))
    return " and ".join(test for test in tests if test != "True") or "True"


def _player_in(cases: str) -> str:
    return ", player" * (_IS_LEFT in cases or _IS_RIGHT in cases)


def looking_up(
    table: ReplyTable,
    game: AnyGame,
    file: StrategyFile,
    names: Sequence[str],
    others: Sequence[Piece] = (),
) -> Candidate:
    """The strategy that reads the table, from a constant that the others do not have."""
    opening = listed(table.opening) if table.opening else "None"
    if not table.replies:
        return Candidate(opening, listed(names))
    name = _fresh_name(file.text + "".join(it.strategy.constant for it in others), "REPLIES")
    rows = "".join(f"    {tuple(a)}: {tuple(reply)},\n" for a, reply in table.replies.items())
    comment = f"# The reply to each ({', '.join(names)}) on {game_name(game)}.\n"
    return Candidate(opening, f"{name}[{listed(names)}]", f"{comment}{name} = {{\n{rows}}}\n")


def _fresh_name(text: str, wanted: str) -> str:
    return next(name for name in names_like(wanted) if name not in re.findall(r"\w+", text))


def _either(conditions: Sequence[str], given: str = "") -> str:
    conditions = [
        f"({each})" if " and " in each and conditions[1:] else each for each in conditions
    ]
    joined = " or ".join(conditions)
    if len(given + joined) + len("    return ()") <= LONGEST_LINE:
        return f"{given}({joined})" if given else joined
    lines = "\n        or ".join(conditions)
    return f"{given}(\n        {lines}\n    )"


def _cases(pieces: Sequence[Piece], returned: Callable[[Piece], str]) -> str:
    runs = groupby(pieces, returned)
    *others, (last, _) = [(value, [piece.condition for piece in run]) for value, run in runs]
    branches = (f"    if {_either(tests)}:\n        return {value}\n" for value, tests in others)
    return "".join(branches) + f"    return {last}\n"
