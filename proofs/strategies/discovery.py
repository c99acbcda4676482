"""Search for a strategy under a user's rules, and write it out as a strategy file.

Nothing that the search finds is trusted: the file is judged like one that the user wrote.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import product

from ...checkers.games.strategies import Beaten
from ...formats.games import AnyFamily, game_name
from ...model import LEFT, AnyGame, on_board
from ...support.time_limit import Deadline, GaveUp, time_allowed
from ..games.theories import Theory
from ..games.unknowns import ON_BOARD
from ..harness.outcomes import Verdict
from ..logic.solver import Undecided
from .coverage import Piece, cover, meets, only, sides_of
from .files import StrategyFile
from .judgement import BOTH, judge, require_a_board, sides_for, some_board, theory_of, undecided
from .mirrors import Candidate, axes_of, listed
from .remarks import remarks
from .replies import ReplyTable, TooLarge, winning_table
from .result import StrategyResult, unsettled
from .trials import Trials, sample_boards
from .writing import both, extended, for_both, looking_up

MOST_ROUNDS = MOST_PIECES = 16
MOST_REFUTATIONS = 3
MOST_DROPPED = 2
MOST_TABLES = 3
_ASK_ANALYSE = "That says nothing of who wins: `analyse` and `table` can tell on small boards."
_NO_MIRROR = "No strategy was found: none of the mirrors tried is proved"


def discover(
    file: StrategyFile, boards: AnyGame | AnyFamily, deadline: Deadline, side: str
) -> StrategyResult:
    searches = [_Search(file, boards, deadline, it) for it in sides_for(file, boards, side)]
    found = _for_both(*searches) if searches[1:] else searches[0].run()
    # About all the boards asked for, and not only those that the search covered.
    return replace(found, notes=(*remarks(file, searches[0].plain()), *found.notes))


class _Search:
    """Fit strategies to sample boards. A board where the prover objects joins the sample."""

    def __init__(
        self, file: StrategyFile, boards: AnyGame | AnyFamily, deadline: Deadline, side: str | None
    ) -> None:
        self.file, self.boards, self.deadline, self.side = file, boards, deadline, side
        self.sides, self.axes = sides_of(boards), axes_of(boards)
        self.names = [axis.x for axis in self.axes]
        self.refuting: list[AnyGame] = []
        self.proved: Sequence[Piece] = ()
        self.best: StrategyResult | None = None
        self.undecided = 0

    def run(self) -> StrategyResult:
        try:
            require_a_board(self.file, self.theory)
            return self._on_a_family() if self.theory.boards.kind else self._on_one_board()
        except Undecided as error:
            return self.best or undecided(error)
        except GaveUp:
            return self.best or unsettled(
                "Time ran out before the search could find a reply or rule one out. "
                "--time-limit allows longer."
            )

    def written(self, pieces: Sequence[Piece], where: Sequence[str] = ()) -> StrategyFile:
        return extended(self.file, self.names, pieces, where)

    def plain(self, *where: str) -> Theory:
        """The file's rules and its own opening, with a reply that does not matter."""
        anything = Piece("True", Candidate("None", listed(self.names)))
        return theory_of(self.written([anything], where), self.boards, self.side)

    theory = cached_property(plain)

    @cached_property
    def trials(self) -> Trials:
        games = [self.theory.boards.game]
        if self.theory.boards.kind:
            games = sample_boards(self.theory) or [*filter(None, [self.beyond([])])]
        opens = "opening" in self.file.hooks
        return Trials(games, self.axes, self.theory.player, opens, self.deadline)

    def beyond(self, conditions: Sequence[str]) -> AnyGame | None:
        """The least board that the file applies to, and that meets none of the conditions."""
        theory = self.plain(" and ".join(f"not ({it})" for it in conditions) or "True")
        game = some_board(theory)
        # This raises if the user's `applies` does.
        return game if game and theory.player.applies(game) else None

    def judged(self, file: StrategyFile, side: str | None = None) -> StrategyResult:
        found = judge(file, self.boards, side or self.side or LEFT, remarked=False)
        return replace(found, strategy=file.source)

    def _on_one_board(self) -> StrategyResult:
        (game,), wins = self.trials.games, self.trials.wins
        for candidate in [each for each in wins if wins[each]][:MOST_ROUNDS]:
            self.deadline.check()
            found = self.judged(self.written(pieces := [Piece("True", candidate)]))
            if found.verdict == Verdict.PROVED:
                self.proved = pieces
                return replace(found, reply_exists=True)
        if self.side:
            why = "The complete search was not tried, since it is for impartial games"
            return unsettled(f"{_NO_MIRROR}. {why}. {_ASK_ANALYSE}")
        try:
            table = self._table(game, self.deadline)
        except TooLarge:
            why = f"{game_name(game)} has too many moves for the complete search"
            return unsettled(f"{_NO_MIRROR}, and {why}. {_ASK_ANALYSE}")
        if table is None:
            how = "with the file's opening" if "opening" in self.file.hooks else "for either player"
            return unsettled(
                f"No reply that depends on the last move alone wins on {game_name(game)}, {how}: "
                f"the search was complete. {_ASK_ANALYSE}",
                reply_exists=False,
            )
        piece = Piece("True", looking_up(table, game, self.file, self.names))
        return replace(self.judged(self.written([piece])), reply_exists=True)

    def _on_a_family(self) -> StrategyResult:
        for _ in range(MOST_ROUNDS):
            self.deadline.check()
            pieces = cover(self.trials.games, self.trials.wins, self.sides, self.refuting)
            if not (pieces := self._with_tables(pieces[:MOST_PIECES])) or self._settles(pieces):
                break
        instead = "" if self.side else "On one board the search is complete. "
        return self.best or unsettled(f"{_NO_MIRROR}. {instead}{_ASK_ANALYSE}")

    def _settles(self, pieces: Sequence[Piece]) -> bool:
        """Ask the prover. False if its answer taught something that calls for other pieces."""
        missed = self.beyond(where := [piece.condition for piece in pieces])
        if missed and missed not in self.trials.games and not self._left(pieces):
            self.trials.add(missed)
            return False
        # Some time is kept back, for the other pieces if one of these is too hard.
        with time_allowed(self.deadline.left() / 2):
            found = self.judged(file := self.written(pieces, where if missed else ()))
        if found.game:
            self._learn(found.game, pieces)
            return False
        if proved := found.verdict == Verdict.PROVED:
            self.proved = pieces
        if proved or not self.best:
            self.best = self.partly(found, file, missed) if missed else found
        self.undecided += not proved
        return proved or self.undecided > MOST_DROPPED or not self._drop_unprovable(pieces)

    def _learn(self, game: AnyGame, pieces: Sequence[Piece]) -> None:
        """The prover beat the pieces on this board."""
        if game not in self.trials.games:
            self.trials.add(game)
        self.refuting.append(game)
        beaten = next(piece for piece in pieces if meets(piece.condition, game)).strategy
        # Spot checks on a large board may pass every candidate, and each costs a proof.
        hopeless = self.refuting.count(game) == MOST_REFUTATIONS
        self.trials.rule_out(game, self.trials.wins if hopeless else [beaten])

    def _drop_unprovable(self, pieces: Sequence[Piece]) -> bool:
        """Forget the first reply that the prover cannot settle. False if none is to blame."""
        for count, piece in enumerate(pieces, 1):
            self.deadline.check()
            some = self.written(pieces[:count], [each.condition for each in pieces[:count]])
            try:
                with time_allowed(self.deadline.left() / 3):
                    _ = theory_of(some, self.boards, self.side).always_legal
            except (Undecided, Beaten):
                if is_a_mirror := piece.strategy.reply in self.trials.replies:
                    self.trials.forget(piece.strategy.reply)
                return is_a_mirror
        return False

    def _left(self, pieces: Sequence[Piece]) -> list[AnyGame]:
        return [game for game in self.trials.games if not any(meets(it, game) for it, _ in pieces)]

    def _with_tables(self, pieces: list[Piece]) -> list[Piece]:
        """If only a few boards of the whole family are left, search each of them completely."""
        left = self._left(pieces)
        where = [*(only(game, self.sides) for game in left), *(it.condition for it in pieces)]
        if self.side or not 0 < len(left) <= MOST_TABLES or self.beyond(where):
            return pieces
        for game in left:
            with suppress(GaveUp):
                if table := self._table(game, Deadline(self.deadline.left() / (2 * MOST_TABLES))):
                    strategy = looking_up(table, game, self.file, self.names, pieces)
                    pieces = [*pieces, Piece(only(game, self.sides), strategy)]
        return pieces

    def _table(self, game: AnyGame, deadline: Deadline) -> ReplyTable | None:
        if not (graph := self.trials.graph(game)):
            raise TooLarge
        if "opening" not in self.file.hooks:
            return winning_table(graph, deadline)
        given = self.theory.player.first_moves(game)
        playable = [move for move in given if on_board(game, move)]
        return winning_table(graph, deadline, playable if given else [None])

    def partly(self, found: StrategyResult, file: StrategyFile, missed: AnyGame) -> StrategyResult:
        """The strategy is for a part of the family, and `missed` is the least board outside it."""
        if (where := found.scope.where) and self.file.restriction:
            where = where.replace("applies_as_given(game)", self.file.restriction)
        found = replace(found, scope=replace(found.scope, where=where))
        if found.verdict != Verdict.PROVED:
            return found
        least = f"of which the smallest is {game_name(missed)}. {_ASK_ANALYSE}"
        summary = (
            "A strategy is proved for the boards in the scope. No strategy was found for "
            f"the others, {least} In the scope: {found.summary}"
        )
        with suppress(Undecided):
            theory = theory_of(file, self.boards, self.side)
            if theory.holds(~ON_BOARD(theory.shape.moves[0])):
                summary = (
                    f"No strategy was found for the boards that have a move, {least} "
                    "The scope holds only empty boards, on which Player 1 cannot move."
                )
        return replace(found, verdict=Verdict.UNDECIDED, summary=summary)


def _for_both(left: _Search, right: _Search) -> StrategyResult:
    """Search for each side, and judge the two together on the boards that both cover."""
    for search in (left, right):
        found = search.run()
        if not search.proved:
            return unsettled(f"For {str(search.side).title()}: {found.summary}")
    where = [both(a.condition, b.condition) for a, b in product(left.proved, right.proved)]
    missed = left.beyond(where)
    file = left.written(for_both(left.proved, right.proved), where if missed else ())
    if some_board(theory_of(file, left.boards)) is None:
        return unsettled(f"No board has a strategy that was found for both sides. {_ASK_ANALYSE}")
    found = left.judged(file, BOTH)
    return left.partly(found, file, missed) if missed else found
