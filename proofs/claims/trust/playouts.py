"""Random games: a second net under the proofs, and under the compiler."""

from functools import partial

from ....checkers.games.strategies import Match, noble
from ....formats.games import VARIANTS, game_name
from ....model import Game
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, tested

sampled = claims_in(Topic.TRUST, Source.PROJECT, Method.SAMPLING, expected=Verdict.TESTED)


def playout_claim(kind: str) -> None:
    @sampled(
        f"playouts.{kind}",
        f"Noble's strategy wins whole random games on every {kind} board up to size 16.",
        scope=on(kind, where="n ≤ 16", sample=True),
    )
    def check() -> Outcome:
        from ....checkers.games import playouts
        from ...games.agreement import check_final_position

        def inspect(game: Game, match: Match) -> None:
            expect(len(match.position) % 2, game.size % 2, f"parity of a game on {game_name(game)}")
            check_final_position(game, match)

        everything = playouts.boards_up_to(playouts.LARGEST)
        games = [game for game in everything if bool(game.box) == (kind == "sudoku")]
        for game in games:
            playouts.play_out(game, noble(), 8 if game.size <= 6 else 2, partial(inspect, game))
        return tested(
            f"hypothesis chose seeded games on each of the {len(games)} boards. "
            "Every reply was legal, and every final position free of clashes."
        )


playout_claim("latin")
playout_claim("sudoku")


@sampled(
    "playouts.tracer",
    scope=on("latin", "rectangle", "sudoku", where=f"with {', '.join(VARIANTS)}", sample=True),
)
def compiler_agrees() -> Outcome:
    """Compiled definitions and real runs agree, for the rules, the strategy, `legal` and `play`."""
    from ...games.agreement import check_samples

    check_samples()
    return tested("Compared on seeded boards, moves and positions, some of over 100 moves.")
