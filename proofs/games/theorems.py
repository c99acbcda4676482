"""A theorem is a value: a principle of the library, applied to a theory.

Its obligations and its conclusion are computed from those two, for every prover alike.
This file and `logic/kernel.py` hold all that can make a lemma.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...checkers.games.strategies import everywhere
from ...formats.games import Family, boards_name
from ...model import Game, is_partisan
from ..harness.catalogue import Scope
from ..harness.ledger import require_checked
from ..harness.outcomes import Mismatch
from ..logic.kernel import Lemma, NotProved, Vacuous, _new_lemma, genuine, together
from ..logic.solver import some_model
from ..logic.terms import all_of, implies, subterms
from .boards import SymbolicBoards
from .moves import BOARD
from .play import legal_and_play
from .principles import WINS_FOR, Principle
from .search import Counterexample, Obligation
from .theories import Theory
from .unknowns import APPLIES, MAY_PLAY, unknowns_in


@dataclass(frozen=True)
class Facts:
    """A statement that is just its obligations, and so needs no library."""

    words: str
    of: Callable[[Theory], Sequence[Obligation]]


@dataclass(frozen=True, eq=False)
class Theorem:
    principle: Principle | Facts
    theory: Theory
    # The theorem of which this is a special case.
    general: Theorem | None = None

    @staticmethod
    def wins(theory: Theory) -> Theorem:
        """That the theory's strategy wins, for its side if it has one."""
        return Theorem(WINS_FOR[theory.player.side], theory)

    @property
    def name(self) -> str:
        condition = f", {self.theory.condition}" if self.theory.condition else ""
        return f"{self.theory.boards.name}{condition}: {self.principle.words}"

    @property
    def scope(self) -> Scope:
        return Scope((boards_name(self.theory.boards.boards),), self.theory.where)

    @property
    def premises(self) -> Sequence[Obligation]:
        """About the unknowns, which the theory defines."""
        if isinstance(self.principle, Facts):
            return self.principle.of(self.theory)
        return self.principle.owed(self.theory.shape)

    @property
    def most_general(self) -> Theorem:
        return self.general.most_general if self.general else self

    def on(self, boards: Game | Family, *, any_variants: bool = False) -> Theorem:
        """The special case in which some of the letters and variants have given values."""
        fewer = SymbolicBoards.of(boards, self.theory.boards.game.rules, any_variants=any_variants)
        if self.theory.boards.values(fewer.game) is None:
            raise ValueError(f"{fewer.name} is no special case of {self.theory.boards.name}")
        return Theorem(self.principle, replace(self.theory, boards=fewer, samples=()), self)

    def where(self, applies: Callable[[Game], object], words: str) -> Theorem:
        """The special case of the boards that meet a condition."""
        if self.theory.player.applies is not everywhere:
            raise ValueError(f"“{self.name}” has a condition already")
        player = replace(self.theory.player, applies=applies)
        theory = replace(self.theory, player=player, condition=words, samples=())
        return Theorem(self.principle, theory, self)

    @cached_property
    def lemma(self) -> Lemma:
        """z3's proof. A special case is tried by itself only if the general one fails."""
        if self.general:
            self._require_a_board()
            if self.most_general._holds:
                return self.most_general.lemma
        # The strategy comes first, so that a fault shows as the game that beats it.
        plays = self.theory.exchanges[1] in self.premises
        legal = self.theory.always_legal if plays else []
        if isinstance(self.principle, Principle):
            return step_by(self.principle, self.theory, [*legal, *self.theory.prove(self._owed)])
        try:
            return together(self.theory.prove(self._owed))
        except Counterexample as found:
            # Here an obligation is no mere means to the statement: it is the statement.
            raise Mismatch(f"{found}.") from found

    @cached_property
    def _owed(self) -> list[Obligation]:
        return [*self.theory.guards, *map(self.theory.owed, self.premises)]

    @cached_property
    def _holds(self) -> bool:
        return self.theory.proves_at_once(self._owed)

    def _require_a_board(self) -> None:
        if some_model(self.theory.boards.domain & self.theory.expand(APPLIES())) is None:
            raise Vacuous(f"“{self.name}” is about no board")


@dataclass(frozen=True)
class Implication:
    """A principle as the library states it, with its obligations as hypotheses."""

    principle: Principle
    scope: Scope

    @property
    def most_general(self) -> Principle:
        return self.principle

    @property
    def lemma(self) -> Lemma:
        given = ", ".join(each.name for each in self.principle.owed(BOARD))
        return _by_the_library(f"if {given}, then {self.principle.words}", self, [])


def step_by(principle: Principle, theory: Theory, premises: Sequence[Lemma]) -> Lemma:
    """The principle's conclusion about the theory, from a lemma for each of its obligations."""
    theorem = Theorem(principle, theory)
    _require_closed(theorem)
    if is_partisan(theory.boards.game) and not set(MAY_PLAY.values()) <= set(principle.about):
        raise NotProved(f"“{theorem.name}” is about an impartial game, and this one is partisan")
    proved = {genuine(lemma).conclusion for lemma in premises}
    for owed in map(theory.instance, theorem._owed):
        if implies(all_of(theory.boards.domain, *owed.hypotheses), owed.goal) not in proved:
            raise NotProved(f"“{theorem.name}” lacks the premise “{owed.name}”")
    return _by_the_library(theorem.name, theorem, premises)


def _require_closed(theorem: Theorem) -> None:
    """A definition that spoke of an obligation's moves would be another one for each move."""
    stated = [each.failure for each in map(theorem.theory.owed, theorem.premises)]
    moves = {term for term in subterms(*stated) if term.op == "var"}
    for unknown in unknowns_in(*stated):
        used = set(subterms(*theorem.theory.definition_of(unknown).values))
        if moves & used.difference(*theorem.theory.shape.moves[: unknown.arity]):
            raise NotProved(f"the definition of `{unknown.name}` depends on a move not given to it")


def _by_the_library(name: str, stated: Theorem | Implication, premises: Sequence[Lemma]) -> Lemma:
    principle, link = stated.principle, legal_and_play()
    assert isinstance(principle, Principle)
    require_checked(principle, principle.library.claim)
    return _new_lemma(name, stated, [*premises, *link], library=principle.theorem)
