"""A family of boards and a strategy, compiled: definitions for the theory's unknowns."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from ... import model
from ...checkers.games.strategies import Match, Strategy
from ...formats.games import game_name
from ...model import AnyGame, Game, IllegalMove, Move, move_type
from ..compiler.loader import as_condition, as_move, as_number
from ..compiler.statement import Call
from ..compiler.values import parts_of
from ..logic.evaluation import Example, evaluate
from ..logic.kernel import Lemma, Vacuous, require_example
from ..logic.solver import some_model
from ..logic.terms import FALSE, TRUE, Term, all_of, eq, ite, lift, substitute, subterms
from ..logic.unfolding import conditions, unfolded
from . import unknowns
from .boards import SymbolicBoards
from .moves import Shape
from .obligations import two_exchanges
from .search import Counterexample, Obligation, Point, Unfinished, prove_at_once, prove_on
from .unknowns import (
    APPLIES,
    CLASH,
    LOWEST,
    MAY_PLAY,
    ON_BOARD,
    OPENS,
    WINNER,
    Definition,
    Unknown,
    called,
    expanded,
)


def _repeat(game: AnyGame, move: Move) -> Move:
    return move


def _may_play(side: str, game: AnyGame, move: Move) -> bool:
    return model.may_play(game, side, move)


NO_STRATEGY = Strategy(_repeat)
_HOOKS = {OPENS: "opening", LOWEST: "coordinates"}
_HOOKS |= {unknown: f"may_play for {side.title()}" for side, unknown in MAY_PLAY.items()}


@dataclass(frozen=True, eq=False)
class Theory:
    """What theorems are about. It covers the boards to which the player's `applies` is true.

    `condition` is that function in words. `winner` names a player for each board, and is the
    strategy's own player unless given. `defines` supplies any further unknowns. The `samples`
    show that no obligation is vacuous.
    """

    boards: SymbolicBoards
    player: Strategy = NO_STRATEGY
    samples: tuple[Game, ...] = ()
    condition: str | None = None
    winner: Callable[[Any], object] | None = None
    defines: Callable[[Theory], Sequence[Definition]] = lambda theory: ()
    _lemmas: dict[tuple[str, Term], Lemma] = field(default_factory=dict, init=False, repr=False)

    @property
    def shape(self) -> Shape:
        return self.boards.shape

    @property
    def where(self) -> str | None:
        parts = self.condition, "with any variants" if self.boards.flags else None
        return ", ".join(filter(None, parts)) or None

    @cached_property
    def definitions(self) -> dict[Unknown, Definition]:
        """Raises Unsupported if the Python cannot be compiled."""
        game, player, boards = self.boards.game, self.player, self.boards.compiled
        told = player.last_arguments
        opens, opening = boards.optional_call(player.opening, as_move, *told(player.opening))
        reply = boards.call(player.reply, as_move, boards.a_move, *told(player.reply))
        a, b = self.shape.moves
        found = [
            Definition.of(APPLIES, boards.call(player.applies, as_condition), player.applies),
            Definition.of(LOWEST, self.boards.ends("start")),
            Definition(unknowns.LIMIT, unfolded(self.boards.ends("stop").value)),
            Definition.of(OPENS, opens, lambda it: bool(player.first_moves(it))),
            Definition.of(unknowns.OPENING, opening, player.first_move),
            Definition.of(ON_BOARD, boards.on_board, model.on_board),
            Definition.of(CLASH, boards.clash, model.clash, ON_BOARD(a), ON_BOARD(b)),
            Definition.of(unknowns.REPLY, reply, player.answer, *self.exchanges[1].hypotheses),
            *self.defines(self),
        ]
        for side, unknown in MAY_PLAY.items() if model.is_partisan(game) else ():
            may = boards.call(model.may_play, as_condition, side, boards.a_move)
            found.append(Definition.of(unknown, may, partial(_may_play, side), ON_BOARD(a)))
        if not game.custom:
            sides = zip(unknowns.SIDES, (game.rows, game.cols, game.digits), strict=True)
            found += (Definition(unknown, [lift(side)]) for unknown, side in sides)
        if self.winner:
            found.append(Definition.of(WINNER, boards.call(self.winner, as_number), self.winner))
        return {definition.unknown: definition for definition in found}

    @property
    def terms(self) -> list[Term]:
        """All that the definitions are made of."""
        return list(subterms(*(it for each in self.definitions.values() for it in each.values)))

    @cached_property
    def exchanges(self) -> tuple[Obligation, ...]:
        return two_exchanges(self.shape, self.player.side)

    @cached_property
    def _own_player(self) -> Definition:
        """The simplest description of the player whom the strategy plays for."""
        opens = self.definitions[OPENS]
        assert opens.compiled
        is_odd = (eq(side % 2, 1) for side in parts_of(self.boards.compiled.board)[:1])
        simpler = TRUE, FALSE, *is_odd
        fitting = (it for it in simpler if self.holds(eq(opens.values[0], unfolded(it))))
        return Definition.of(WINNER, Call(ite(next(fitting, opens.compiled.value), 1, 2)))

    def definition_of(self, unknown: Unknown) -> Definition:
        is_own = unknown is WINNER and not self.winner
        return self._own_player if is_own else self.definitions[unknown]

    def expand(self, term: Term) -> Term:
        return expanded(term, self.definition_of, self.shape)

    def holds(self, goal: Term) -> bool:
        """Whether z3 readily proves it."""
        return self.proves_at_once([self.side_question(goal)])

    def side_question(self, goal: Term) -> Obligation:
        """For all moves on all the boards covered."""
        return Obligation("a side question", self.shape.moves, (APPLIES(),), goal)

    def owed(self, obligation: Obligation) -> Obligation:
        """The obligation, asked only of the boards that the theory covers."""
        return replace(obligation, hypotheses=(APPLIES(), *obligation.hypotheses))

    def instance(self, obligation: Obligation) -> Obligation:
        hypotheses = tuple(map(self.expand, obligation.hypotheses))
        return replace(obligation, hypotheses=hypotheses, goal=self.expand(obligation.goal))

    @cached_property
    def guards(self) -> dict[Obligation, Definition]:
        """No function raises, or returns the wrong type, on arguments that a game can give it."""
        found = {}
        for unknown, each in self.definitions.items():
            if each.raises is not FALSE:
                name = f"{_HOOKS.get(unknown, unknown.name)} raises no error"
                moves = self.shape.moves[: unknown.arity]
                given = () if unknown is APPLIES else (APPLIES(), *each.guard)
                found[Obligation(name, moves, given, ~each.raises)] = each
        return found

    def is_faithful(self) -> bool:
        """The definitions say what the Python does only where it is proved to raise no error."""
        return self.proves_at_once(self.guards)

    @cached_property
    def always_legal(self) -> list[Lemma]:
        """Raises Beaten, with the smallest failing game, if the strategy can move illegally."""
        return self.prove([*self.guards, *map(self.owed, self.exchanges)])

    def prove(self, obligations: Collection[Obligation]) -> list[Lemma]:
        """A counterexample is raised only once the plain model has replayed it."""
        instances = list(map(self.instance, obligations))
        new = [each for each in instances if _key(each) not in self._lemmas]
        try:
            for each, lemma in zip(new, prove_on(self.boards, new), strict=True):
                self._keep(each, lemma)
        except Counterexample as found:
            self._replay(found, [*obligations][instances.index(found.obligation)])
            raise
        return [self._lemmas[_key(each)] for each in instances]

    def proves_at_once(self, obligations: Collection[Obligation]) -> bool:
        """Try them all, and spend no time on a counterexample."""
        for each in map(self.instance, obligations):
            if _key(each) not in self._lemmas:
                if not isinstance(lemma := prove_at_once(self.boards, each), Lemma):
                    return False
                self._keep(each, lemma)
        return True

    def _keep(self, instance: Obligation, lemma: Lemma) -> None:
        """Once it is seen that on each sample board some moves meet the hypotheses."""
        name, given = instance.name, self.boards.domain & all_of(*instance.hypotheses)
        for sample in self.samples:
            board = self.boards.values(sample)
            rest = FALSE if board is None else substitute(given, board)
            if (found := {} if rest is TRUE else some_model(rest)) is None:
                raise Vacuous(f"nothing on {game_name(sample)} meets the hypotheses of “{name}”")
            require_example(name, [rest], _example(rest, found))
        self._lemmas[_key(instance)] = lemma

    def _replay(self, found: Counterexample, obligation: Obligation) -> None:
        """Raise what really goes wrong: Beaten, or a function's own error. Else confirm it."""
        game, moves = found.game, found.moves
        self.player.applies(game)
        if guarded := self.guards.get(obligation):
            if guarded.plain:
                guarded.plain(game, *moves)
            _raise_the_compilers_own(guarded, found)
        elif obligation.name in {each.name for each in self.exchanges}:
            match = Match(game, self.player)
            with suppress(IllegalMove):
                for move in moves:
                    match.exchange(move)
        elif evaluate(obligation.failure, plainly := self._plainly(found, obligation)):
            a, b = self.shape.moves
            rules = (it for it in subterms(obligation.goal) if it in (ON_BOARD(a), CLASH(a, b)))
            found.details = [f"`{rule.value}` is {evaluate(rule, plainly)}" for rule in rules]
            return
        size = substitute(self.boards.size, found.values).value
        raise Unfinished(f"{found} for z3, but not in the plain model", "", size) from found

    def _plainly(self, found: Counterexample, obligation: Obligation) -> Example:
        """The counterexample, with the unknowns computed by the Python that was compiled."""

        def compute(definition: Definition, place: int, *parts: int) -> Any:
            if definition.plain is None:
                values = {**found.values, **self.shape.given(parts)}
                return evaluate(self.expand(definition.values[place]), Example(values))
            moves = map(move_type(self.shape.names)._make, self.shape.split(parts))
            result = definition.plain(found.game, *moves)
            if definition.unknown.result == "Move":
                return result[place] if result else 0
            return bool(result) if definition.unknown.result == "Bool" else result

        functions = {
            term.value: partial(compute, self.definition_of(call[0]), call[1])
            for term in subterms(obligation.failure)
            if (call := called(term))
        }
        return replace(_example(obligation.failure, found.values), functions=functions)


def _example(formula: Term, values: Point) -> Example:
    """A variable to which the solver gave no value may have any."""
    return Example({term: values.get(term, 0) for term in subterms(formula) if term.op == "var"})


def _raise_the_compilers_own(guarded: Definition, found: Counterexample) -> None:
    failures = guarded.compiled.failures if guarded.compiled else ()
    for failure, when in zip(failures, conditions(failures), strict=True):
        if isinstance(failure.error, Exception) and substitute(when, found.values) is TRUE:
            raise failure.error


def _key(instance: Obligation) -> tuple[str, Term]:
    return instance.name, instance.failure
