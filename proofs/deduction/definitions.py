"""What each function of model/deduction.py returns, on boards and positions of any size.

Each is compiled, and proved equal to its meaning in the lemmas. A function that is compiled on
its own may stand as an unknown in its callers. `groups` is run on every board instead.
"""

import operator
from collections.abc import Callable
from functools import cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from ... import model
from ...model import Move, deduction
from ...model.deduction import Demand, Kind
from ...model.game import VARIANTS
from ..compiler.paths import fail_if, inline, refuse
from ..compiler.values import choose, on_each
from ..games import moves
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, prove
from ..logic.symbols import Primitive, StandIn, parts, with_fields
from ..logic.terms import TRUE, Term, all_of, call, eq, implies, ite, placeholders, same, var
from . import sets
from .sets import Collection, Member, Sets, condition, holds, some, unknown

ROWS, COLS, DIGITS, BOX_ROWS, BOX_COLS = map(var, ("rows", "cols", "digits", "p", "q"))
FLAGS = {name: var(name, "Bool") for name in ("boxed", "lines", "house_rules", *VARIANTS)}
BOXES_EXIST = (BOX_ROWS >= 1) & (BOX_COLS >= 1)
A_BOARD = Example({BOX_ROWS: 2, BOX_COLS: 3})
LARGEST_COVERED = 25
A: Any = Move._make(moves.A)
B: Any = Move._make(moves.B)


def any_fields(rules: object = None) -> dict[str, Any]:
    """Those of any game at all, with these house rules or none."""
    flags = dict(FLAGS)
    box = choose(flags.pop("boxed"), (BOX_ROWS, BOX_COLS), None)
    rules = choose(flags.pop("house_rules"), rules, None)
    return {"rows": ROWS, "cols": COLS, "digits": DIGITS, "box": box, "rules": rules, **flags}


GAME = with_fields(model.latin(0), **any_fields())
LEFT, PLACED, DEMAND = unknown("candidate"), unknown("placed"), unknown("demand", kind=Demand)
POSITION = SimpleNamespace(moves=PLACED)
# What the code computes and what it should, case by case.
Cases = list[tuple[Term, Term]]


class Definition(NamedTuple):
    words: str
    cases: Cases
    given: Term


# Each function comes after those that it calls.
DEFINITIONS: dict[str, Callable[[], Definition]] = {}


def _meaning(words: str, given: Callable[[], Term] = lambda: TRUE) -> Callable[..., None]:
    """The decorated `_name` gives the cases for the model's function `name`."""

    def register(cases: Callable[[], Cases]) -> None:
        DEFINITIONS[cases.__name__[1:]] = lambda: Definition(
            words, Sets().running(cases).value, given()
        )

    return register


@cache
def definition_lemma(function: str) -> Lemma:
    words, cases, given = DEFINITIONS[function]()
    goal = implies(given, all_of(*(eq(*case) for case in cases)))
    name = f"the model's `{function}` {words}"
    return prove(name, [BOXES_EXIST], goal, example=A_BOARD, abstract=True)


def _gives(test: Callable[[Any], Any], function: Any, *arguments: Any, **stand_ins: Any) -> Term:
    """When what the call gives passes the test. The named functions of the model have stand-ins."""
    originals = {vars(deduction).get(name, name): it for name, it in stand_ins.items()}
    return condition(lambda: on_each(test, inline(function, *arguments)), originals)


_is = partial(_gives, lambda it: it)


def _has(member: Any, function: Any, *arguments: Any, **stand_ins: Any) -> Term:
    return _gives(lambda it: holds(it, member), function, *arguments, **stand_ins)


def _given(*wanted: object, then: Callable[..., Any]) -> Callable[..., Any]:
    """A stand-in that must be called with these very objects first."""

    def stand_in(*arguments: object) -> Any:
        if list(map(id, arguments[: len(wanted)])) != list(map(id, wanted)):
            refuse("{} has other arguments than its caller's")
        return then(*arguments[len(wanted) :])

    return stand_in


def in_grid(move: Any) -> Term:
    return all_of(move.row >= 0, move.row < ROWS, move.col >= 0, move.col < COLS)


def is_digit(number: Term) -> Term:
    return (number >= 1) & (number <= DIGITS)


on_board = partial(_is, model.on_board, GAME)


def only_candidate(demand: Collection) -> Term:
    """Whether A is."""
    other = some(demand, lambda move: holds(LEFT, move) & ~same(move, A))
    return all_of(holds(demand, A), holds(LEFT, A), ~other)


def no_candidate(demand: Collection) -> Term:
    return ~some(demand, partial(holds, LEFT))


def any_demands(name: str) -> Collection:
    """Any number of demands, each of any moves."""

    def demand(index: Term) -> Collection:
        return unknown(name, index, kind=Demand, length=call(f"{name}_size", "Int", index))

    return sets.sequence(var(f"{name}_count"), demand)


DEMANDS = any_demands("demand")


@_meaning(f"passes just Latin squares and Sudoku of sizes 1 to {LARGEST_COVERED}")
def _unsupported() -> Cases:
    asked = deduction.unsupported, with_fields(GAME, **any_fields(StandIn()))
    square = all_of(eq(ROWS, COLS), eq(ROWS, DIGITS), ROWS >= 1, ROWS <= LARGEST_COVERED)
    covered = all_of(square, FLAGS["lines"], ~FLAGS["house_rules"])
    return [(_gives(lambda it: it is None, *asked), covered), (_is(*asked), ~covered)]


@_meaning("lists the cells of the grid")
def _cells() -> Cases:
    return [(_has(A[:2], deduction.cells, GAME), in_grid(A))]


@_meaning("lists the other cells that a cell sees")
def _neighbours() -> Cases:
    meant = all_of(in_grid(B), ~same(A[:2], B[:2]), _is(model.game.sees, GAME, A, B))
    return [(_has(B[:2], deduction.neighbours, GAME, A[:2]), meant)]


@_meaning("holds each digit in the cell")
def _cell_demand() -> Cases:
    return [(_has(B, deduction.cell_demand, GAME, A[:2]), same(A[:2], B[:2]) & is_digit(B.digit))]


@_meaning("holds the digit in each cell of the group")
def _group_demand() -> Cases:
    cell = tuple(placeholders(2))
    group = Collection([Member(cell, call("in_group", "Bool", *cell), cell)])
    meant = holds(group, B[:2]) & eq(A.digit, B.digit)
    return [(_has(B, deduction.group_demand, group, A.digit), meant)]


@_meaning("lists each cell's demand and, beyond the taboo kind, each group's for each digit")
def _demands() -> Cases:
    """Here a demand is known by its name: whether it is a group's, and two numbers."""
    of_group, count, (number, digit) = var("of_group", "Bool"), var("group_count"), A[:2]
    listed = partial(
        _has,
        (of_group, number, digit),
        groups=_given(GAME, then=lambda: sets.sequence(count, lambda n: SimpleNamespace(number=n))),
        cell_demand=_given(GAME, then=lambda cell: (False, *cell)),
        group_demand=lambda group, digit: (True, group.number, digit),
    )
    is_named = ite(of_group, all_of(number >= 0, number < count, is_digit(digit)), in_grid(A))
    meant = {kind: is_named & ~of_group if kind == Kind.TABOO else is_named for kind in Kind}
    return [(listed(deduction.demands, GAME, kind), meant[kind]) for kind in Kind]


@_meaning("is a clash of two different moves")
def _rules_out() -> Cases:
    return [(_is(deduction.rules_out, GAME, A, B), _is(model.clash, GAME, A, B) & ~same(A, B))]


@_meaning("holds every move that a move rules out", given=partial(on_board, A))
def _rivals() -> Cases:
    meant = all_of(on_board(B), _is(model.clash, GAME, A, B), ~same(A, B))
    return [(_has(B, deduction.rivals, GAME, A), meant)]


@_meaning("holds every move that is no placed move's rival")
def _candidates() -> Cases:
    rivals = _given(GAME, then=lambda move: unknown("rival", *parts(move)))
    found = _has(A, deduction.candidates, GAME, sets.flattened([PLACED]), rivals=rivals)
    return [(found, on_board(A) & ~some(PLACED, lambda move: holds(rivals(GAME, move), A)))]


@_meaning("says that a demand has no candidate outside a set")
def _confined() -> Cases:
    within = unknown("within")
    meant = no_candidate(DEMAND.difference(within))
    return [(_is(deduction.confined, LEFT, DEMAND, within), meant)]


@_meaning("says that a move is a demand's only candidate")
def _is_forced() -> Cases:
    return [(_is(deduction.is_forced, LEFT, DEMAND, A), only_candidate(DEMAND))]


@_meaning("says that a demand has no candidate")
def _is_error() -> Cases:
    return [(_is(deduction.is_error, LEFT, DEMAND), no_candidate(DEMAND))]


@_meaning("strikes the rest of k demands just when k others, whose sizes add up, lie within them")
def _crowded_out() -> Cases:
    base, cover = any_demands("base"), any_demands("cover")
    inner, outer = (sets.made(set, sets.flattened(side)) for side in (base, cover))
    meant = all_of(
        eq(sets.size(inner), sets.total(sets.mapped(Primitive(sets.size), base))),
        eq(sets.size(base), sets.size(cover)),
        no_candidate(inner.difference(outer)),
        holds(outer.difference(inner), A),
    )
    return [(_has(A, deduction.crowded_out, LEFT, base, cover), meant)]


def _on_a_position(ask: Callable[..., Term], function: Any, kind: Kind) -> Term:
    left = _given(GAME, POSITION, then=lambda: LEFT)
    demands = _given(GAME, kind, then=lambda: DEMANDS)
    return ask(function, GAME, POSITION, kind, candidates=left, demands=demands)


@_meaning("lists each move not yet made that is some demand's only candidate")
def _forced_moves() -> Cases:
    meant = some(DEMANDS, only_candidate) & ~holds(PLACED, A)
    return [(_on_a_position(partial(_has, A), deduction.forced_moves, it), meant) for it in Kind]


@_meaning("says that some demand has no candidate")
def _has_error() -> Cases:
    meant = some(DEMANDS, no_candidate)
    return [(_on_a_position(_is, deduction.has_error, kind), meant) for kind in Kind]


@_meaning("plays forced moves until there is an error or no move")
def _closure() -> Cases:
    if vars(deduction)["play"] is not model.play:
        refuse("`closure` does not use the model's `play`")
    position, forced_move, after, goes_on = (StandIn() for _ in range(4))
    fails, can_move = var("fails", "Bool"), var("can_move", "Bool")

    def item(index: Any) -> StandIn:
        """Either end is one of the moves, and `order_is_free` says that any will do."""
        fail_if(~can_move if index in (0, -1) else TRUE, IndexError)
        return forced_move

    def ends_with(kind: Kind, result: object) -> Term:
        forced = StandIn({bool: lambda: can_move, operator.getitem: item})
        return _gives(
            partial(operator.is_, result),
            *(deduction.closure, GAME, position, kind),
            has_error=_given(GAME, position, kind, then=lambda: fails),
            forced_moves=_given(GAME, position, kind, then=lambda: forced),
            play=_given(GAME, position, forced_move, then=lambda: after),
            again=_given(GAME, after, kind, then=lambda: goes_on),
        )

    ends = (None, fails), (position, ~fails & ~can_move), (goes_on, ~fails & can_move)
    return [(ends_with(kind, result), when) for kind in Kind for result, when in ends]
