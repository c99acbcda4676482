"""Random whole games against a strategy. hypothesis picks them, and shrinks a failure."""

from collections.abc import Callable, Sequence
from itertools import product

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st

from ...model import Game, Move, latin, legal, sudoku
from .strategies import Beaten, Match, Strategy, random_match

LARGEST = 16


def boards_up_to(largest: int) -> list[Game]:
    """Every Latin board and every Sudoku box shape, smallest first."""
    sizes = range(largest + 1)
    boxed = [sudoku(p, q) for p, q in product(sizes[1:], repeat=2) if p * q <= largest]
    return sorted([*map(latin, sizes), *boxed], key=lambda game: game.size)


def for_samples(count: int, cases: st.SearchStrategy[object], check: Callable[..., None]) -> None:
    """Run a check on seeded samples, raising what the simplest failing sample raises."""

    @seed(2023)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(cases)
    def run(case: object) -> None:
        check(case)

    run()


def play_out(game: Game, player: Strategy, games: int, inspect: Callable[[Match], None]) -> None:
    """Play whole games and inspect each. Raises Beaten with a short game if the strategy fails."""
    try:
        shuffles = st.integers(0, 2**32)
        for_samples(games, shuffles, lambda s: inspect(random_match(game, player, s)))
    except Beaten as beaten:
        shorten(game, player, beaten.moves[-2::-2][::-1])
        raise


def shorten(game: Game, player: Strategy, attack: Sequence[Move]) -> None:
    """Have hypothesis drop the opponent's moves while the strategy still fails."""

    def replay_only(kept: Sequence[bool]) -> None:
        match = Match(game, player)
        for move, keep in zip(attack, kept, strict=True):
            if keep and legal(game, match.position, move):
                match.exchange(move)

    everything = st.just([True] * len(attack))
    some = st.lists(st.booleans(), min_size=len(attack), max_size=len(attack))
    for_samples(200, some | everything, replay_only)
