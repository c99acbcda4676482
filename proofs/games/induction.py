"""The steps of the two inductions on a finite game. The principle itself is not the solver's.

Positions are numbered here, and `step(u, v)` says that one move leads from u to v.
"""

from collections.abc import Callable
from functools import cache

from ...checkers.games.enumeration import game_graph
from ...model import latin
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, prove
from ..logic.terms import Term, call, eq, exists, forall, implies, var

INDUCTION = "induction on the number of empty cells"
HERE = var("here")


def _relation(name: str) -> Callable[..., Term]:
    return lambda *positions: call(name, "Bool", *positions)


step, mover_wins, other_wins, safe = map(_relation, ("step", "mover_wins", "other_wins", "safe"))


def after_every(position: Term, holds: Callable[[Term], Term]) -> Term:
    return forall(1, lambda later: implies(step(position, later), holds(later)))


def after_some(position: Term, holds: Callable[[Term], Term]) -> Term:
    return exists(1, lambda later: step(position, later) & holds(later))


def _meaning_of_winning(position: Term) -> Term:
    return eq(mover_wins(position), after_some(position, other_wins)) & eq(
        other_wins(position), after_every(position, mover_wins)
    )


@cache
def _example() -> Example:
    """The real game tree of LSVS(2), at the empty board."""
    graph = game_graph(latin(2))
    number = {position: index for index, position in enumerate(graph)}
    options = [{number[after] for after in graph[position].values()} for position in graph]

    def lost(at: int) -> bool:
        return not any(map(lost, options[at]))

    functions: dict[str, Callable[..., int]] = {
        "step": lambda at, to: to in options[at],
        "mover_wins": lambda at: not lost(at),
        "other_wins": lost,
        "safe": lost,
    }
    return Example({HERE: 0}, functions, [(index,) for index in number.values()])


@cache
def determinacy_step() -> Lemma:
    def one_winner(position: Term) -> Term:
        return ~eq(mover_wins(position), other_wins(position))

    return prove(
        "if every next position has exactly one winner, so has this one",
        [_meaning_of_winning(HERE), after_every(HERE, one_winner)],
        one_winner(HERE),
        example=_example(),
    )


@cache
def replier_wins_step() -> Lemma:
    def won_if_safe(position: Term) -> Term:
        return implies(safe(position), other_wins(position))

    return prove(
        "if each move has a reply that restores the invariant, the replier wins",
        [
            _meaning_of_winning(HERE),
            after_every(HERE, _meaning_of_winning),
            after_every(HERE, lambda between: after_some(between, safe)),
            after_every(HERE, lambda between: after_every(between, won_if_safe)),
        ],
        other_wins(HERE),
        example=_example(),
    )
