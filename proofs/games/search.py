"""Prove obligations on every board of a family, or find the smallest board that breaks one."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ...formats.games import game_name
from ...model import Game, Move
from ..logic.evaluation import Example
from ..logic.kernel import Instance, Lemma, NotProved, conclude, prove, require_example
from ..logic.smtlib import script
from ..logic.solver import Query, Undecided, least_model
from ..logic.terms import Term, all_of, any_of, same, substitute
from .arithmetic import hints
from .boards import SIZE, SymbolicBoards
from .tracing import TermMove

MOST_SIZES_TRIED = 32


@dataclass(frozen=True)
class Obligation:
    """For all values of the unknowns, the hypotheses imply the goal."""

    name: str
    moves: tuple[TermMove, ...]
    hypotheses: tuple[Term, ...]
    goal: Term
    using: tuple[Instance, ...] = ()

    @property
    def failure(self) -> Term:
        return all_of(*self.hypotheses, ~self.goal)


class Counterexample(Exception):
    """The solver's least counterexample. It is not to be shown until the model replays it."""

    def __init__(self, game: Game, obligation: Obligation, moves: Sequence[Move]) -> None:
        super().__init__(f"“{obligation.name}” fails on {game_name(game)}")
        self.game, self.obligation, self.moves = game, obligation, tuple(moves)


class Unfinished(Undecided):
    """Undecided in general. Every board of size less than `covered_below` is proved."""

    def __init__(self, message: str, smtlib: str, covered_below: int) -> None:
        super().__init__(message, smtlib)
        self.covered_below = covered_below


def prove_on(
    boards: SymbolicBoards, obligations: Sequence[Obligation], examples: Iterable[Example]
) -> list[Lemma]:
    """One lemma per obligation. On a board that breaks several, the first listed is raised."""
    lemmas: dict[str, Lemma] = {}
    for obligation in obligations:
        try:
            lemmas[obligation.name] = _prove(boards, obligation, [], abstract=True)
        except (NotProved, Undecided):
            continue
    if hard := [obligation for obligation in obligations if obligation.name not in lemmas]:
        lemmas.update(zip((each.name for each in hard), _by_boards(boards, hard), strict=True))
    # Played last, so that a broken strategy is shown on its smallest board and not an example.
    for example in examples:
        for obligation in obligations:
            require_example(obligation.name, (boards.domain, *obligation.hypotheses), example)
    return [lemmas[obligation.name] for obligation in obligations]


def _facts(boards: SymbolicBoards, obligation: Obligation) -> list[Instance]:
    return [*obligation.using, *hints([boards.domain, obligation.failure])]


def _prove(
    boards: SymbolicBoards, obligation: Obligation, excluded: Sequence[Term], *, abstract: bool
) -> Lemma:
    attempt = partial(
        prove,
        f"{boards.name}: {obligation.name}" + (", on the other boards" if excluded else ""),
        [boards.domain, *excluded, *obligation.hypotheses],
        obligation.goal,
        example=None,
        abstract=abstract,
    )
    facts = _facts(boards, obligation)
    if abstract and len(facts) > len(obligation.using):
        # Without the hints first, so that a lemma is not said to rest on what it never needs.
        with suppress(NotProved, Undecided):
            return attempt(using=obligation.using)
    return attempt(using=facts)


def _by_boards(boards: SymbolicBoards, obligations: Sequence[Obligation]) -> list[Lemma]:
    """Settle suspect boards one at a time, smallest first.

    The linear query has every real counterexample among its models, and spurious ones too.
    Each size that it offers is checked exactly, then excluded.
    """
    facts = [fact.formula for each in obligations for fact in _facts(boards, each)]
    suspect = [*facts, boards.domain, any_of(*(each.failure for each in obligations))]
    excluded: list[Term] = []
    cases: list[list[Lemma]] = [[] for _ in obligations]
    covered_below = 0
    try:
        while (
            least := least_model([*suspect, *excluded], boards.order, abstract=True)
        ) is not None:
            covered_below = least.get(SIZE, 0)
            if len(excluded) == MOST_SIZES_TRIED:
                break
            for game in boards.members(least):
                for proved, obligation in zip(cases, obligations, strict=True):
                    proved.append(_on_one_board(boards, game, obligation))
            excluded.append(~same(list(least), list(least.values())))
        rest = [_prove(boards, each, excluded, abstract=least is None) for each in obligations]
    except NotProved as error:
        raise _real_counterexample(boards, obligations, covered_below) from error
    except Undecided as error:
        raise Unfinished(str(error), error.smtlib, covered_below) from error
    return [
        conclude(f"{boards.name}: {each.name}", "cases on the board", [*proved, others])
        for each, proved, others in zip(obligations, cases, rest, strict=True)
    ]


def _real_counterexample(
    boards: SymbolicBoards, obligations: Sequence[Obligation], covered_below: int
) -> Exception:
    """The exact query has a model beyond the sizes tried: ask it for the least."""
    exact = [boards.domain, covered_below <= SIZE, any_of(*(each.failure for each in obligations))]
    try:
        least = least_model(exact, boards.order)
        for game in boards.members(least) if least else []:
            for obligation in obligations:
                _on_one_board(boards, game, obligation)
    except Counterexample as found:
        return found
    except Undecided:
        pass
    return Unfinished("z3 found no smallest counterexample", script(exact), covered_below)


def _on_one_board(boards: SymbolicBoards, game: Game, obligation: Obligation) -> Lemma:
    failure = substitute(obligation.failure, boards.values(game))
    if not Query(script([failure])).satisfiable():
        return prove(f"{game_name(game)}: {obligation.name}", [], ~failure, example=None)
    least = least_model([failure], [part for move in obligation.moves for part in move]) or {}
    moves = [Move(*(least[part] for part in move)) for move in obligation.moves]
    raise Counterexample(game, obligation, moves)
