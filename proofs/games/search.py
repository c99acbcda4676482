"""Prove obligations on every board of a family, or find the smallest board that breaks one."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...formats.games import game_name
from ...formats.positions import move_name
from ...model import AnyGame, move_type
from ...support.time_limit import seconds_left, time_allowed
from ..logic.kernel import Lemma, NoLemma, NotProved, prove
from ..logic.refinement import Refined, refine, refinements
from ..logic.smtlib import script
from ..logic.solver import Query, Undecided, least_model
from ..logic.terms import Term, all_of, any_of, eq, nonlinear, same, substitute, subterms, var
from .boards import SymbolicBoards
from .moves import Parts

MOST_SIZES_TRIED = 32
# When a counterexample is known to exist, it is quicker to close in on it from above.
SIZES_TRIED_FIRST = 6
_SIZE = var("size")

Point = Mapping[Term, int]


@dataclass(frozen=True)
class Obligation:
    """For all values of the unknowns, the hypotheses imply the goal."""

    name: str
    moves: tuple[Parts, ...]
    hypotheses: tuple[Term, ...]
    goal: Term

    @property
    def failure(self) -> Term:
        return all_of(*self.hypotheses, ~self.goal)


class Counterexample(NoLemma):
    """The solver's least counterexample. It is not to be shown until the model replays it."""

    def __init__(self, game: AnyGame, obligation: Obligation, values: Point) -> None:
        self.game, self.obligation, self.values = game, obligation, values
        kind = move_type(tuple(game.coordinates))
        self.moves = tuple(kind(*(values[part] for part in move)) for move in obligation.moves)
        # What the plain model says there.
        self.details: list[str] = []

    def __str__(self) -> str:
        at = f", at {' and '.join(map(move_name, self.moves))}" if self.moves else ""
        where = "".join(f", where {detail}" for detail in self.details)
        return f"“{self.obligation.name}” fails on {game_name(self.game)}{at}{where}"


class Unfinished(Undecided):
    """Undecided in general. Every board of size less than `covered_below` is proved."""

    def __init__(self, message: str, smtlib: str, covered_below: int) -> None:
        super().__init__(message, smtlib)
        self.covered_below = covered_below


def prove_on(boards: SymbolicBoards, obligations: Sequence[Obligation]) -> list[Lemma]:
    """One lemma per obligation. On a board that breaks several, the first listed is raised."""
    # Half the time is kept for the small boards, so that some are covered whatever happens.
    with time_allowed(seconds_left() / 2):
        tried = [prove_at_once(boards, obligation) for obligation in obligations]
    pairs = zip(obligations, tried, strict=True)
    hard = [(obligation, found) for obligation, found in pairs if isinstance(found, Refined)]
    late = iter(_Cases(boards, hard).prove() if hard else ())
    return [each if isinstance(each, Lemma) else next(late) for each in tried]


def prove_at_once(boards: SymbolicBoards, obligation: Obligation) -> Lemma | Refined:
    """A proof for all the boards together, or else what was learnt of the arithmetic."""
    attempt = partial(_prove, boards, obligation, abstract=True)
    with suppress(NotProved, Undecided):
        return attempt()
    failure = all_of(boards.domain, obligation.failure)
    if not any(map(nonlinear, subterms(failure))):
        return Refined((), False)
    for refined in refinements(failure):
        if refined.refutes:
            with suppress(NotProved, Undecided):
                return attempt(using=[fact.proved() for fact in refined.facts])
    return refined


def _prove(
    boards: SymbolicBoards, obligation: Obligation, case: str = "", *given: Term, **how: Any
) -> Lemma:
    name, hypotheses = f"{boards.name}{case}: {obligation.name}", (*given, *obligation.hypotheses)
    return prove(name, [boards.domain, *hypotheses], obligation.goal, example=None, **how)


class _Cases:
    """Settle suspect boards one at a time, smallest first.

    The linear query has every real counterexample among its models, and spurious ones too.
    Each board that it offers is checked exactly, then excluded.
    """

    def __init__(self, boards: SymbolicBoards, hard: Sequence[tuple[Obligation, Refined]]) -> None:
        self.boards = boards
        self.obligations = [obligation for obligation, _ in hard]
        self.facts = list({f.formula: f for _, refined in hard for f in refined.facts}.values())
        self.models = [refined.model for _, refined in hard if refined.model]
        self.failure = boards.domain & any_of(*(each.failure for each in self.obligations))
        # A Sudoku's size is a product, so its shapes are listed and not left to the solver.
        self.order = [_SIZE, *(() if boards.kind == "sudoku" else boards.letters)]
        self.settled: list[Term] = []
        self.covered_below = 0

    def prove(self) -> list[Lemma]:
        try:
            finished = self._settle_suspects(SIZES_TRIED_FIRST if self.models else MOST_SIZES_TRIED)
            if self.models:
                self._close_in(min(map(self._size_at, self.models)))
            return [self._by_cases(each, exactly=not finished) for each in self.obligations]
        except NotProved as error:
            raise self._beyond_the_suspects() from error
        except Undecided as error:
            with suppress(Undecided):
                self._check_the_next_sizes()
            raise Unfinished(str(error), error.smtlib, self.covered_below) from error

    def _check_the_next_sizes(self) -> None:
        """With no guidance from the solver, take every board."""
        for _ in range(SIZES_TRIED_FIRST if self.boards.letters else 0):
            self._check_boards(self.boards.of_size(self.covered_below))
            self.covered_below += 1

    def _settle_suspects(self, most: int) -> bool:
        size = self.boards.size
        suspect = [*(fact.formula for fact in self.facts), self.failure, eq(_SIZE, size), size >= 0]
        while least := least_model(
            [*suspect, *(~case for case in self.settled)], self.order, abstract=True
        ):
            self.covered_below = least[_SIZE]
            if len(self.settled) == most:
                return False
            self._check(least)
            self.settled.append(substitute(same(self.order, list(least.values())), {_SIZE: size}))
        return True

    def _check(self, least: Point) -> None:
        """Raise the least counterexample on the boards with these values, if they have one."""
        sudoku = self.boards.kind == "sudoku"
        self._check_boards(self.boards.of_size(least[_SIZE]) if sudoku else [least])

    def _check_boards(self, points: Sequence[Point]) -> None:
        for point in points:
            for obligation in self.obligations:
                failure = substitute(self.boards.domain & obligation.failure, point)
                if Query(script([failure])).satisfiable():
                    parts = (part for move in obligation.moves for part in move)
                    others = (term for term in subterms(failure) if term.op == "var")
                    order = list(dict.fromkeys((*self.boards.flags, *parts, *others)))
                    values = {**point, **(least_model([failure], order) or {})}
                    raise Counterexample(self.boards.member(values), obligation, values)

    def _size_at(self, point: Point) -> int:
        return int(substitute(self.boards.size, point).value)

    def _close_in(self, size: int) -> None:
        """Some board of this size fails. Bisect for the least, as far as the arithmetic allows."""
        clear = self.covered_below
        while clear < size:
            middle = (clear + size) // 2
            found = refine(self.failure & (self.boards.size <= middle))
            if found.model:
                size = self._size_at(found.model)
            else:
                clear = middle + 1
        exact = [self.failure, eq(_SIZE, self.boards.size), eq(_SIZE, size)]
        sudoku = self.boards.kind == "sudoku"
        if least := {_SIZE: size} if sudoku else least_model(exact, self.order):
            self._check(least)

    def _beyond_the_suspects(self) -> Exception:
        """The exact query has a model beyond the sizes tried: ask it for the least."""
        exact = [self.failure, eq(_SIZE, self.boards.size), self.covered_below <= _SIZE]
        try:
            if least := least_model(exact, self.order):
                self._check(least)
        except Counterexample as found:
            return found
        except Undecided:
            pass
        return Unfinished("z3 found no smallest counterexample", script(exact), self.covered_below)

    def _by_cases(self, obligation: Obligation, *, exactly: bool) -> Lemma:
        """Each case is a lemma, and the solver puts them together too."""
        attempt = partial(_prove, self.boards, obligation)
        others = all_of(*(~case for case in self.settled))
        facts = [] if exactly else [fact.proved() for fact in self.facts]
        cases = [attempt(", other cases", others, abstract=not exactly, using=facts)]
        cases += (attempt(f", case {number}", case) for number, case in enumerate(self.settled, 1))
        return attempt(abstract=True, using=[case.at({}) for case in cases])
