"""Theorems about one strategy on one family of boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ... import model
from ...checkers.games.strategies import Match, Strategy, sample_match
from ...formats.games import game_name
from ...model import Game, IllegalMove, Move
from ..logic.evaluation import Example
from ..logic.kernel import Lemma, Vacuous, conclude
from ..logic.terms import Term, eq
from ..logic.tracer import term_of
from . import chain
from .boards import SIZE, SymbolicBoards
from .obligations import never_raises, two_moves, well_formed
from .search import Counterexample, Obligation, Unfinished, prove_on
from .tracing import A, B, TracedRules, TracedStrategy

INSTANCE = "putting the traced rules and strategy for the unknown functions of a general lemma"


@dataclass(frozen=True)
class Theory:
    """A strategy on a family of boards. Games on `samples` show that no lemma is vacuous."""

    boards: SymbolicBoards
    player: Strategy
    samples: tuple[Game, ...] = ()

    @cached_property
    def rules(self) -> TracedRules:
        return TracedRules.of(self.boards.game)

    @cached_property
    def strategy(self) -> TracedStrategy:
        return TracedStrategy.of(self.boards.game, self.player)

    def example(self, sample: Game) -> Example:
        """A real game of two exchanges."""
        a, b = self._two_attacks(sample)
        return Example({**self.boards.values(sample), **A.bound_to(a), **B.bound_to(b)})

    def _two_attacks(self, sample: Game) -> list[Move]:
        moves = sample_match(sample, self.player, 2).moves
        if len(moves) < 4:
            raise Vacuous(f"the example game on {game_name(sample)} has no second exchange")
        return moves[-4::2]

    def prove(self, obligations: Sequence[Obligation]) -> list[Lemma]:
        return prove_on(self.boards, obligations, map(self.example, self.samples))

    @cached_property
    def always_legal(self) -> list[Lemma]:
        """Raises Beaten, with the smallest failing game, if the strategy can move illegally."""
        rules, strategy = self.rules, self.strategy
        try:
            return self.prove([*never_raises(rules, strategy), *two_moves(rules, strategy)])
        except Counterexample as found:
            self._replay(found.game, found.obligation.name, found.moves)
            size = self.boards.values(found.game)[SIZE]
            raise Unfinished(f"{found} for z3, but not in the plain model", "", size) from found

    def _replay(self, game: Game, obligation: str, moves: Sequence[Move]) -> None:
        """Raises whatever really goes wrong: Beaten, or the failing function's own error."""
        self.player.applies(game)
        if obligation == "on_board raises no error":
            model.on_board(game, *moves)
        elif obligation == "clash raises no error":
            model.clash(game, *moves)
        elif obligation != "applies raises no error":
            match = Match(game, self.player)
            try:
                for move in moves:
                    match.exchange(move)
            except IllegalMove:
                return

    @cached_property
    def sound_rules(self) -> list[Lemma]:
        game = self.boards.game
        applies = self.strategy.applies
        return self.prove(
            [
                Obligation(each.name, each.moves, (applies, *each.hypotheses), each.goal)
                for each in well_formed(self.rules, term_of(game.rows), term_of(game.cols))
            ]
        )

    def wins(self, name: str, *, first_player_when: Term) -> Lemma:
        """The strategy wins, and so the other player has no winning strategy."""
        particular = [*self.always_legal, *self.sound_rules]
        side = eq(self.strategy.opens, first_player_when)
        opens = Obligation(
            "the stated player is the one to reply", (), (self.strategy.applies,), side
        )
        general = [chain.replier_wins(), chain.determinacy()]
        return conclude(name, INSTANCE, [*particular, *self.prove([opens]), *general])
