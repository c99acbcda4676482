"""Signs that house rules make another game than the one meant.

They are read off the rules' answers and the file's syntax tree, so they serve every command.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, permutations
from operator import ne
from pathlib import Path
from typing import TypeVar

from ...checkers.boards import open_moves, room
from ...formats.captions import described
from ...formats.games import game_name
from ...model import PLAYERS, AnyGame, Game, Move, Position, clash, is_partisan, may_play, on_board
from ...support.time_limit import time_allowed
from ..compiler.loader import ARGUMENTS, EVERY_RULE_HOOK, RULE_HOOKS
from .bindings import Function
from .files import HouseRules, StrategyFile

T = TypeVar("T")

SECONDS_A_BOARD = 5.0
MOVES_TRIED_WITH_TWO_DIGITS = 30
NOTHING_ALLOWED = "`allowed` allows no move on {}."
NEVER_FIRES = "`clash` forbids nothing on {}, beyond what the board's own rules forbid."
NO_MOVE = "`may_play` gives {} no move on {{}}."
SAME_MOVES = '`may_play` gives both players the same moves on {}. They are "left" and "right".'
_UNSUPPORTED = "A rule on three moves, or on a whole position, is not supported."
_NOT_AS_A_GAME = (
    "`coordinates` is not used, as the game is a board. To use it, name the file as the game, "
    "without --rules."
)

# For each move or pair of a board, whether it shows that a hook does its job.
Witnesses = Callable[[AnyGame], Iterator[bool]]


def notes_on(games: Sequence[AnyGame], time_limit: float | None = None) -> tuple[str, ...]:
    """On one board, or on all of a table's together. They share their house rules."""
    rules = games[0].rules
    file = rules.file if isinstance(rules, HouseRules) else None
    seconds = SECONDS_A_BOARD if time_limit is None else min(SECONDS_A_BOARD, time_limit / 4)
    games = sorted(games, key=room)
    whole = f"the {len(games):,} boards of this table" if games[1:] else described(games[0])
    found = on_the_text(file) if file else []
    boards = [game for game in games if not game.custom]
    if boards and all(game.digits == 1 for game in boards):
        found += on_the_digit(file, boards, whole, seconds / 5)
    if boards and file and "coordinates" in file.hooks:
        found.append(f"{place_of(file, 'coordinates')}: {_NOT_AS_A_GAME}")
    # A Rules object must have both methods, so an idle `clash` there is no slip.
    doubts: list[tuple[str, Witnesses]] = [(NOTHING_ALLOWED, allowed_moves)]
    if file and "clash" in file.hooks:
        doubts.append((NEVER_FIRES, new_clashes))
    if is_partisan(games[0]):
        doubts += ((NO_MOVE.format(it.title()), partial(own_moves, it)) for it in PLAYERS)
        doubts.append((SAME_MOVES, unshared_moves))
    for note, witnesses in doubts:
        if searched := without_witness(games, witnesses, seconds):
            found.append(note.format(whole if len(searched) == len(games) else smallest(searched)))
    return tuple(found)


def smallest(searched: Sequence[AnyGame]) -> str:
    if not searched[1:]:
        return f"{described(searched[0])}, the only board examined"
    return f"the {len(searched):,} smallest boards examined, up to {game_name(searched[-1])}"


def without_witness(
    games: Sequence[AnyGame], witnesses: Witnesses, seconds: float
) -> list[AnyGame] | None:
    """The boards that were searched to the end in vain, or None if one has a witness."""
    searched, asked = [], False
    for game in games:
        answers = quietly(partial(_shown, witnesses, game), seconds)
        if answers is None:
            break
        if True in answers:
            return None
        searched.append(game)
        asked |= bool(answers)
    return searched if asked else []


def _shown(witnesses: Witnesses, game: AnyGame) -> set[bool]:
    """{True} if the board has a witness, {False} if it has none, and empty if nothing is asked."""
    answers = witnesses(game)
    return {bool(first or any(answers)) for first in islice(answers, 1)}


def quietly(work: Callable[[], T], seconds: float) -> T | None:
    """None if the rules are slow or raise: a note asks what the answer may never have needed."""
    with suppress(Exception), time_allowed(seconds) as deadline:
        return deadline.enforce(work)
    return None


def allowed_moves(game: AnyGame) -> Iterator[bool]:
    return (on_board(game, move) for move in open_moves(replace(game, rules=None), Position()))


def own_moves(player: str, game: AnyGame) -> Iterator[bool]:
    return (may_play(game, player, move) for move in open_moves(game, Position()))


def unshared_moves(game: AnyGame) -> Iterator[bool]:
    return map(ne, *(own_moves(player, game) for player in PLAYERS))


def new_clashes(game: AnyGame) -> Iterator[bool]:
    plain = replace(game, rules=None)
    for a, b in pairs_of(game):
        if not (clashes := clash(game, a, b)) or not clash(plain, a, b):
            yield clashes


def pairs_of(game: AnyGame) -> Iterator[tuple[Move, Move]]:
    """Of allowed moves, lazily, since the board may be vast."""
    earlier: list[Move] = []
    for move in open_moves(game, Position()):
        yield from ((other, move) for other in earlier)
        earlier.append(move)


def on_the_digit(
    file: StrategyFile | None, games: Sequence[Game], where: str, seconds: float
) -> list[str]:
    """For boards of one digit, the largest last."""
    code = file.bindings.code_of(file.hooks.keys() & EVERY_RULE_HOOK) if file else []
    if any(_attributes(node) & {"digit"} for node in code) or (
        games and quietly(lambda: any(_digit_matters(games[-1])), seconds)
    ):
        return [
            f"The rules read a move's `digit`, but on {where} the only digit is 1. "
            "For more, name the board with `digits=`, as in grid:rows=3,cols=3,digits=2."
        ]
    return []


def _digit_matters(game: Game) -> Iterator[bool]:
    """For rules that unpack a move, or have no source. They are asked with a second digit."""
    wider = replace(game, digits=2, box=None)
    moves = open_moves(replace(game, rules=None), Position())
    twins = {move: move._replace(digit=2) for move in islice(moves, MOVES_TRIED_WITH_TWO_DIGITS)}
    yield from (on_board(wider, move) != on_board(wider, twins[move]) for move in twins)
    if rules := game.rules:
        for a, b in permutations([move for move in twins if on_board(wider, move)], 2):
            pairs = ((x, y) for x in (a, twins[a]) for y in (b, twins[b]))
            yield len({bool(rules.clash(wider, *pair)) for pair in pairs}) > 1


def on_the_text(file: StrategyFile) -> list[str]:
    hooks = ", ".join(f"`{hook}`" for hook in (*ARGUMENTS, "may_play"))
    found = [
        f"{place_of(file, name)}: `{name}` takes `game`, but is no hook, and nothing calls it. "
        f"The hooks are {hooks}. {_UNSUPPORTED}"
        for name in file.bindings.uncalled()
    ]
    if why := file.why_may_play_is_no_hook:
        place = f"{place_of(file, 'may_play')}: " if file.source else ""
        found.append(
            f"{place}`may_play` is taken for a helper, since {why}. So both players have the same "
            "moves."
        )
    for hook in RULE_HOOKS:
        function = file.bindings.function(hook)
        if function and (extra := _further_move(function, len(ARGUMENTS[hook]))):
            call = f"{hook}({', '.join(ARGUMENTS[hook])})"
            found.append(
                f"{place_of(file, hook)}: `{extra}` is never given, as the hook is called as "
                f"`{call}`. {_UNSUPPORTED}"
            )
    return found


def place_of(file: StrategyFile, name: str) -> str:
    """Without the folder, since notes go into pages."""
    return Path(file.place_of(name)).name


def _further_move(function: Function, given: int) -> str | None:
    """A parameter beyond the hook's own that stands for moves, and not for a setting."""
    args = function.args
    named = [*args.posonlyargs, *args.args][given:]
    defaults = [*args.defaults[len(args.defaults) - len(named) :], *args.kw_defaults]
    for parameter, default in zip([*named, *args.kwonlyargs], defaults, strict=False):
        empty = default and ast.unparse(default) in ("None", "()", "[]")
        if empty or _attributes(function, of=parameter.arg) & {*Move._fields}:
            return parameter.arg
    return args.vararg.arg if args.vararg and len(args.posonlyargs + args.args) >= given else None


def _attributes(code: ast.AST, of: str | None = None) -> set[str]:
    found = (node for node in ast.walk(code) if isinstance(node, ast.Attribute))
    return {node.attr for node in found if of is None or ast.unparse(node.value) == of}
