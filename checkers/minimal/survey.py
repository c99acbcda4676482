"""What can be said of the minimal puzzles of a board or a grid, by the best method for its size."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ...model import Game, sudoku
from ...model.deduction import Kind, unsupported
from ...support.errors import InputError
from ...support.progress import Progress
from .plain import Cells, is_solvable, made_minimal, puzzle_of, size_of
from .records import CITED_LOWER_BOUND, smallest_known

# The kernels are imported where they are used, so that bad input is refused at once.
if TYPE_CHECKING:
    from .census import Census

BOARDS = (sudoku(2, 2), sudoku(2, 3), sudoku(3, 2), sudoku(3, 3))
USUAL_COUNT = 10
LARGEST_SAMPLE = 20_000


@dataclass(frozen=True)
class Survey:
    """The bounds are on the least size. `least_puzzles` counts the puzzles of that size."""

    method: Literal["census", "least", "records", "sample", "search"]
    puzzles: tuple[Cells, ...]
    lower_bound: int | None = None
    upper_bound: int | None = None
    least_puzzles: int | None = None
    census: Census | None = None


def require_covered(game: Game) -> None:
    if game not in BOARDS:
        reason = unsupported(game)
        raise InputError(
            f"{reason + '; ' if reason else ''}"
            "minimal games are studied on plain Sudoku with boxes 2×2, 2×3, 3×2 or 3×3: "
            "write sudoku:4, sudoku:6, sudoku:box=3x2 or sudoku:9"
        )


def survey(
    game: Game,
    kind: Kind,
    grid: Cells | None,
    *,
    count: int | None,
    seed: int,
    search: int | None,
    rounds: int,
    progress: Progress,
) -> Survey:
    if search is not None:
        if grid is not None:
            raise InputError("a search chooses its own grid: give a grid or a search, not both")
        return _search(game, kind, search, seed, rounds, progress)
    if grid is None:
        return _whole_board(game, kind)
    if empty := grid.count(0):
        raise InputError(
            f"the grid must be complete, and {empty} of its {len(grid)} cells "
            f"{'is' if empty == 1 else 'are'} empty: `sudokuvs solve` completes a puzzle"
        )
    if game.size == 9:
        return _sample(game, kind, grid, count or USUAL_COUNT, seed)
    return _one_grid(game, kind, grid, count)


def _whole_board(game: Game, kind: Kind) -> Survey:
    if game.size == 9:
        witness = _checked(game, smallest_known(kind), kind)
        return Survey("records", (witness,), CITED_LOWER_BOUND, size_of(witness))
    from .census import board_census
    from .least import least_on_board

    size, count, witness = least_on_board(game, kind)
    census = board_census(game, kind) if game.size == 4 else None
    puzzles = (_checked(game, witness, kind),)
    return Survey("census" if census else "least", puzzles, size, size, count, census)


def _one_grid(game: Game, kind: Kind, grid: Cells, count: int | None) -> Survey:
    from .census import grid_census, puzzles_in
    from .least import least_puzzles

    size, (least,) = least_puzzles(game, kind, grid)
    if game.size > 4:
        puzzles = tuple(puzzle_of(grid, clues) for clues in least[: count or USUAL_COUNT].tolist())
        return Survey("least", puzzles, size, size, len(least))
    minimal = sorted(puzzles_in(game, grid, kind)[1].tolist(), key=int.bit_count)
    puzzles = tuple(puzzle_of(grid, clues) for clues in minimal[:count])
    return Survey("census", puzzles, size, size, len(least), grid_census(game, grid, kind))


def _sample(game: Game, kind: Kind, grid: Cells, draws: int, seed: int) -> Survey:
    if draws > LARGEST_SAMPLE:
        raise InputError(f"a sample holds at most {LARGEST_SAMPLE:,} games: use several seeds")
    from .erasure import sample_minimal

    puzzles = tuple(sample_minimal(game, grid, kind, draws, seed))
    return Survey("sample", puzzles, CITED_LOWER_BOUND, min(map(size_of, puzzles)))


def _search(
    game: Game, kind: Kind, clues: int, seed: int, rounds: int, progress: Progress
) -> Survey:
    from .annealing import search_taboo
    from .least import least_on_board

    fewest = CITED_LOWER_BOUND if game.size == 9 else least_on_board(game, Kind.PICK)[0]
    if not fewest <= clues <= game.size**2:
        raise InputError(
            f"cannot search for {clues} clues: a game on this board has {fewest} to {game.size**2}"
        )
    found = search_taboo(game, clues, seed, rounds, progress).puzzle
    if found is None:
        return Survey("search", ())
    puzzle = made_minimal(game, _checked(game, found, Kind.TABOO), kind)
    return Survey("search", (puzzle,), upper_bound=size_of(puzzle))


def _checked(game: Game, puzzle: Cells, kind: Kind) -> Cells:
    if not is_solvable(game, puzzle, kind):
        raise RuntimeError(f"the plain model rejects a supposed {kind}-solvable game: {puzzle}")
    return puzzle
