"""From legal replies to a winning strategy: the library's steps, on the model's own games."""

from ....formats.games import KINDS
from ...games.principles import ONE_WINNER, PLAY_ENDS, REPLIER_WINS, REPLIES_ARE_LEGAL, Principle
from ...games.theorems import Implication, Theorem
from ...harness.catalogue import Method, Source, Topic, claims_in, scope_of
from ...harness.outcomes import Outcome, proved
from ..rules.as_specified import on_every_board

link = claims_in(Topic.NOBLE, Source.PROJECT, Method.Z3)


def on_all_boards(principle: Principle) -> list[Theorem]:
    return [on_every_board(principle, kind) for kind in KINDS]


@link(
    "chain.invariant",
    stated_by=[Implication(REPLIES_ARE_LEGAL, scope_of(on_all_boards(PLAY_ENDS)))],
)
def two_move_lemma() -> Outcome:
    """If a strategy's opening, first reply and second reply are always legal,
    all its replies are."""
    return proved(
        "The invariant is that the position is the opening and whole exchanges, each of which "
        "could have been the first. Lean's library proves this of any rules and any strategy, "
        "and z3 that the model's `legal` and `play` are the library's."
    )


@link("chain.termination", stated_by=on_all_boards(PLAY_ENDS))
def termination() -> Outcome:
    """Every game ends."""
    return proved("There are finitely many moves, and none can be played twice.")


@link("chain.determinacy", source=Source.CLONTZ, stated_by=on_all_boards(ONE_WINNER))
def determinacy() -> Outcome:
    """Exactly one player has a winning strategy."""
    return proved("This gives the “only if” of Noble's theorem, by induction from the game's end.")


@link("chain.replier-wins", source=Source.CLONTZ, stated_by=on_all_boards(REPLIER_WINS))
def replier_wins() -> Outcome:
    """A player who always has a legal reply wins."""
    return proved("The game ends, and not on the replier's turn.")
