"""All that a caller can observe of the model, as one term for each public function.

The game is any at all: sides, box, variants and house rules are unknowns. The two rules
are also observed on any custom game of three coordinates. A result is an
unknown function of its parts, so two results are provably equal only if their shapes and
parts are.
"""

import inspect
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from types import FunctionType
from typing import Any

from ... import model
from ...model import CustomGame, Game, Move, strategy
from ...model.game import VARIANTS
from ..compiler.paths import fail
from ..compiler.syntax import Compiled
from ..compiler.values import Cases, Span, kind_of
from ..deduction.definitions import BOX_COLS, BOX_ROWS, COLS, DIGITS, FLAGS, ROWS, A, B, any_fields
from ..games import moves
from ..games.positions import ANY_POSITION, asking, playing
from ..logic.symbols import Interpreter, StandIn, parts, term_of, with_fields
from ..logic.terms import Term, call, ite, var
from ..logic.unfolding import conditions, raising
from .house_rules import ANY_HOUSE_RULES

_FIELDS = any_fields(ANY_HOUSE_RULES)
_GAME: Any = with_fields(model.latin(0), **_FIELDS)
_SPANS = {name: Span(var(f"{name}_from"), var(f"{name}_to"), 1) for name in Move._fields}
_CUSTOM = with_fields(CustomGame("", {}), coordinates=_SPANS, rules=_FIELDS["rules"])
_VARIANTS = {name: FLAGS[name] for name in VARIANTS}
_PROPERTIES = {name: it.fget for name, it in vars(Game).items() if isinstance(it, property)}

# Each call is a function, its arguments, and those that it takes by name.
CONSTRUCTORS: dict[str, tuple[Any, ...]] = {
    "Game": (Game, (), _FIELDS),
    "rectangle": (model.rectangle, (ROWS, COLS, DIGITS), _VARIANTS),
    "grid": (model.grid, (ROWS, COLS, DIGITS), _VARIANTS),
    "grid, with one digit,": (model.grid, (ROWS, COLS), {}),
    "latin": (model.latin, (ROWS,), _VARIANTS),
    "sudoku": (model.sudoku, (BOX_ROWS, BOX_COLS), _VARIANTS),
}
# These are only ever given a game that is valid.
_ON_A_GAME: dict[str, tuple[Any, ...]] = {
    **{name: (getter, (_GAME,), {}) for name, getter in _PROPERTIES.items()},
    "on_board": (model.on_board, (_GAME, A), {}),
    "clash": (model.clash, (_GAME, A, B), {}),
    "on_board, on a custom game,": (model.on_board, (_CUSTOM, A), {}),
    "clash, on a custom game,": (model.clash, (_CUSTOM, A, B), {}),
    "opening": (strategy.opening, (_GAME,), {}),
    "reply": (strategy.reply, (_GAME, A), {}),
    "winner": (model.winner, (_GAME, StandIn({len: lambda: abs(var("length"))})), {}),
}
_ON_ANY_POSITION = {
    "legal": partial(asking, ANY_POSITION, moves.A),
    "play": partial(playing, ANY_POSITION, moves.A, moves.B),
}
OBSERVED = *CONSTRUCTORS, *_ON_A_GAME, *_ON_ANY_POSITION


@dataclass(eq=False)
class Observer(Interpreter):
    """`ran` holds the file and the name of each function of the model that it compiles."""

    ran: set[tuple[str, str]] = field(default_factory=set)

    def body(self, function: FunctionType, given: dict[str, Any], finish: Any) -> Any:
        if (file := Path(function.__code__.co_filename)).parent.name == "model":
            self.ran.add((file.name, function.__code__.co_qualname))
        return super().body(function, given, finish)

    def call(self, callee: Any, /, *values: Any, **named: Any) -> Any:
        if callee is Game:
            try:
                given = inspect.signature(Game).bind(*values, **named)
            except TypeError:
                fail(TypeError)
            given.apply_defaults()
            self.call(Game.__post_init__, game := with_fields(model.latin(0), **given.arguments))
            return game
        if callee is model.legal_moves and values[0] is _GAME:
            return var("can_move", "Bool")
        if callee is hasattr and values[1:] == ("__index__",):
            # Whether a side is a whole number is one more unknown.
            return type(values[0]) is int or call("whole", "Bool", *parts(values[0]))
        return super().call(callee, *values, **named)


def _run(observer: Observer, name: str) -> Compiled:
    function, values, named = (CONSTRUCTORS | _ON_A_GAME)[name]
    return observer.running(partial(observer.call, function, *values, **named))


def is_a_game() -> Term:
    """The unknowns are such as `Game` accepts."""
    return ~raising(_run(Observer(), "Game").failures)


def observed(name: str) -> tuple[Term, set[tuple[str, str]]]:
    """Its result, and the functions that it ran. An exception is known by its type."""
    if name in _ON_ANY_POSITION:
        return _result(tuple(_ON_ANY_POSITION[name]())), {("position.py", name)}
    value, failures = _run(observer := Observer(), name)
    result = _result(value)
    for (_, error), when in zip(failures[::-1], conditions(failures[::-1]), strict=True):
        if isinstance(error, Exception):
            raise error
        result = ite(when, call(f"raises_{error.__name__}", "Int"), result)
    return result, observer.ran


def _result(value: Any) -> Term:
    if isinstance(value, Cases):
        *others, (_, last) = value.alternatives
        found = _result(last)
        for when, each in others:
            found = ite(term_of(when), _result(each), found)
        return found
    if isinstance(value, Game):
        return call("game", "Int", *(_result(getattr(value, f.name)) for f in fields(value)))
    if isinstance(value, dict):
        return call(f"dict_of_{'_'.join(value)}", "Int", *map(_result, value.values()))
    if isinstance(value, Span | range):
        return call("range", "Int", *parts((value.start, value.stop, value.step)))
    if isinstance(value, tuple | list):
        return call(f"{kind_of(value).__name__}_of_{len(value)}", "Int", *map(_result, value))
    if value is None or value is ANY_HOUSE_RULES:
        return call("nothing" if value is None else "the_house_rules", "Int")
    (term,) = parts(value)
    return call("truth" if term.sort == "Bool" else "number", "Int", term)
