"""Compare the solvers' terms with real runs of the same functions, on samples."""

from functools import cache
from itertools import combinations

from hypothesis import strategies as st

from ... import model
from ...checkers.games.playouts import for_samples
from ...checkers.games.strategies import Match, noble, random_match
from ...formats.games import Family, game_name
from ...formats.positions import move_name
from ...model import Game, IllegalMove, Move, Position
from ..harness.outcomes import expect, require
from ..logic.evaluation import evaluate
from ..logic.symbols import Condition
from .boards import SymbolicBoards
from .moves import A, B
from .play import example
from .positions import ANY_POSITION, asking, playing
from .samples import require_agreement, samples
from .theories import Theory


def check_final_position(game: Game, match: Match) -> None:
    expect(match.position.moves, frozenset(match.moves), "the moves placed")
    for a, b in combinations(match.moves, 2):
        if model.clash(game, a, b):
            require(False, f"{game_name(game)}: {move_name(a)} and {move_name(b)} were both played")


def _check_position(game: Game, position: Position, move: Move) -> None:
    real = example(game, position, move, move)
    where = f"{move_name(move)} after {len(position)} moves of {game_name(game)}"
    legal, play = _any_position()
    expect(evaluate(legal.holds, real), model.legal(game, position, move), f"legal, {where}")
    try:
        expect(model.play(game, position, move).moves, position.moves | {move}, f"play, {where}")
        refused = False
    except IllegalMove:
        refused = True
    expect(evaluate(play.raises, real), refused, f"play refuses {where}")


@cache
def _any_position() -> tuple[Condition, Condition]:
    return asking(ANY_POSITION, A), playing(ANY_POSITION, A, B)


def check_samples() -> None:
    for kind in ("latin", "rectangle", "sudoku"):
        theory = Theory(SymbolicBoards.of(Family(kind), any_variants=True), noble())
        require_agreement(theory, samples(theory, range(2, 10)))
    game = model.sudoku(4, 4)
    moves = random_match(game, noble(), 0).moves

    def after(case: tuple[int, Move]) -> None:
        length, move = case
        position = Position(frozenset(moves[:length]))
        for tried in (move, *moves[length - 1 : length + 1]):
            _check_position(game, position, tried)

    any_move = st.builds(Move, *[st.integers(-1, game.size)] * 3)
    for_samples(40, st.tuples(st.integers(0, len(moves)), any_move), after)
