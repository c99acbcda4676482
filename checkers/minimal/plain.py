"""The plain reference: puzzles and minimal puzzles in the model alone, to check the witnesses."""

from collections.abc import Iterator
from itertools import islice

from ...model import Game, Move, Position, play, replay
from ...model.deduction import Kind, candidates, closure, demands, rivals
from ..boards import moves_in

# A grid or a puzzle: its digits row by row, with 0 for an empty cell.
Cells = tuple[int, ...]


def cells_from(text: str) -> Cells:
    return tuple(map(int, text.replace(".", "0")))


def puzzle_of(grid: Cells, clue_set: int) -> Cells:
    return tuple(digit if clue_set >> at & 1 else 0 for at, digit in enumerate(grid))


def position_of(game: Game, cells: Cells) -> Position:
    return replay(game, moves_in(game, cells))


def size_of(puzzle: Cells) -> int:
    return sum(map(bool, puzzle))


def completions(game: Game, position: Position) -> Iterator[Position]:
    def extend(placed: Position, left: frozenset[Move]) -> Iterator[Position]:
        unmet = [left & each for each in demands(game, Kind.PICK) if each.isdisjoint(placed.moves)]
        if not unmet:
            yield placed
            return
        fewest = min(unmet, key=len)
        for move in sorted(fewest):
            yield from extend(play(game, placed, move), left - rivals(game, move))

    return extend(position, candidates(game, position))


def is_solvable(game: Game, puzzle: Cells, kind: Kind) -> bool:
    clues = position_of(game, puzzle)
    if kind is Kind.PICK:
        return len(list(islice(completions(game, clues), 2))) == 1
    closed = closure(game, clues, kind)
    return closed is not None and len(closed) == len(puzzle)


def erased(puzzle: Cells, at: int) -> Cells:
    return (*puzzle[:at], 0, *puzzle[at + 1 :])


def spare_clue(game: Game, puzzle: Cells, kind: Kind) -> int | None:
    """The first cell whose clue can be erased, leaving a puzzle of the kind."""
    clues = (at for at, digit in enumerate(puzzle) if digit)
    return next((at for at in clues if is_solvable(game, erased(puzzle, at), kind)), None)


def is_minimal(game: Game, puzzle: Cells, kind: Kind) -> bool:
    return is_solvable(game, puzzle, kind) and spare_clue(game, puzzle, kind) is None


def made_minimal(game: Game, puzzle: Cells, kind: Kind) -> Cells:
    """The puzzle with its spare clues erased, in reading order."""
    for at, digit in enumerate(puzzle):
        if digit and is_solvable(game, erased(puzzle, at), kind):
            puzzle = erased(puzzle, at)
    return puzzle


def can_meet_all(sets: list[frozenset[int]], cells: int) -> bool:
    """Whether that many cells, or fewer, can meet every one of the sets."""
    if not sets or cells == 0:
        return not sets
    if cells == 1:
        return bool(frozenset.intersection(*sets))
    return any(can_meet_all([s for s in sets if at not in s], cells - 1) for at in sets[0])
