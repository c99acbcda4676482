"""The written proof that Player 1 always wins LSVS(3), one step at a time."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import permutations

from ....checkers.games.enumeration import Pattern, game_graph, least_pattern, pattern
from ....formats.exhibits import Board, Boards, board
from ....formats.positions import move_name, parse_moves, parse_position, position_text
from ....model import Move, Position, latin
from ...harness.catalogue import Fault, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, refuted, require
from .boards import EVERY_GAME

step = claims_in(Topic.SMALL, Source.CLONTZ, Method.ENUMERATION, scope=on("latin:3"))
GAME = latin(3)
SIX_CELL_PATTERNS = ("???/???/...", "???/??./?..", "???/??./..?")


def of_size(cells: int) -> list[Position]:
    return sorted((p for p in game_graph(GAME) if len(p) == cells), key=list)


def cells(picture: str) -> Pattern:
    return pattern(parse_moves(GAME, picture.replace("?", "1")))


def shaped(picture: str) -> list[Position]:
    """The positions that fill exactly the picture's cells and agree with its digits."""
    wanted, given = cells(picture), set(parse_moves(GAME, picture.replace("?", ".")))
    return [p for p in of_size(len(wanted)) if pattern(p) == wanted and given <= p.moves]


def fillable(position: Position) -> set[tuple[int, int]]:
    return {(move.row, move.col) for move in game_graph(GAME)[position]}


def sketch(filled: Pattern) -> Board:
    drawn = board(GAME, [Move(*cell, 1) for cell in filled])
    return replace(drawn, cells=tuple(text.replace("1", "?") for text in drawn.cells))


def all_have(positions: Iterable[Position], holds: Callable[[Position], object]) -> int:
    """Check every position, and say how many there were."""
    checked = require(list(positions), "there is no such position")
    for position in checked:
        if not holds(position):
            drawn = Boards("A counterexample", (board(GAME, position, show_dead=True),))
            require(False, f"{position_text(GAME, position)} is a counterexample", drawn)
    return len(checked)


def even_cells_claim(count: int, positions: int) -> None:
    @step(
        f"lsvs3.even-cells.{count}",
        f"Every LSVS(3) position of {count} cells has a legal move.",
        stated_by=[EVERY_GAME[3]],
    )
    def check() -> Outcome:
        checked = expect(all_have(of_size(count), fillable), positions, "positions")
        return proved(f"Positions checked: {checked:,}.")


for count, positions in {0: 1, 2: 270, 4: 3_078, 6: 2_412, 8: 108}.items():
    even_cells_claim(count, positions)


@step("lsvs3.step.eight-cells")
def eight_cells() -> Outcome:
    """With top row 123 and only the last cell empty, there are two second rows.
    Each determines the bottom row, and the last cell can be filled."""
    found = shaped("123/???/??.")
    expect([position_text(GAME, p) for p in found], ["12323131.", "12331223."], "the positions")
    all_have(found, fillable)
    return proved("These are the source's two.", Boards("", tuple(board(GAME, p) for p in found)))


def empty_lines(position: Position) -> list[set[tuple[int, int]]]:
    lines = [{(i, j) for j in range(3)} for i in range(3)]
    lines += [{(j, i) for j in range(3)} for i in range(3)]
    return [line for line in lines if line.isdisjoint(pattern(position))]


def has_diagonal(position: Position) -> bool:
    return any(set(enumerate(cols)) <= set(pattern(position)) for cols in permutations(range(3)))


def untreated_four_cells() -> list[Position]:
    return [p for p in of_size(4) if not empty_lines(p) and not has_diagonal(p)]


@step("lsvs3.step.four-cells.empty-line")
def empty_line() -> Outcome:
    """With four cells filled, each cell of an empty row or column can be filled."""
    checked = all_have(
        filter(empty_lines, of_size(4)),
        lambda p: all(line <= fillable(p) for line in empty_lines(p)),
    )
    return proved(f"Positions checked: {checked:,}.")


@step("lsvs3.step.four-cells.diagonal", expected=Verdict.REFUTED)
@Fault(
    "LSVS(3), 4 cells",
    "false step",
    "A position with no empty line need not have a filled diagonal.",
)
def diagonal_is_forced() -> Outcome:
    """With four cells filled and no empty line, some diagonal (up to swaps) is filled."""
    missed = untreated_four_cells()
    if not missed:
        return proved("Every such position has a filled diagonal.")
    witness = board(GAME, missed[0])
    return refuted(
        f"{len(missed)} positions have neither an empty line nor a filled diagonal.",
        Boards("No empty line, and no diagonal", (witness,)),
    )


@step("lsvs3.step.four-cells.picture")
def four_cell_picture() -> Outcome:
    """Every four-cell position with a filled diagonal is the source's picture up to swaps,
    and in that picture the upper-right cell can be filled."""
    picture = "?../??./..?"
    shape = partial(least_pattern, 3, transpose=False)
    all_have(filter(has_diagonal, of_size(4)), lambda p: shape(pattern(p)) == shape(cells(picture)))
    checked = all_have(shaped(picture), lambda p: (0, 2) in fillable(p))
    return proved(f"Ways to fill the picture: {checked}.", Boards("", (sketch(cells(picture)),)))


def missing_patterns(positions: list[Position], *, transpose: bool) -> Outcome:
    shapes = sorted({least_pattern(3, pattern(p), transpose=transpose) for p in positions})
    return proved(
        f"Positions checked: {all_have(positions, fillable):,}. This closes the gap.",
        Boards("The pattern that the source leaves out", tuple(map(sketch, shapes))),
    )


@step("lsvs3.step.four-cells.missing", source=Source.PROJECT)
def missing_four_cells() -> Outcome:
    """The four-cell positions with no empty line and no filled diagonal also have a legal move."""
    return missing_patterns(untreated_four_cells(), transpose=False)


def untreated_six_cells() -> list[Position]:
    listed = {least_pattern(3, cells(picture), transpose=True) for picture in SIX_CELL_PATTERNS}
    return [p for p in of_size(6) if least_pattern(3, pattern(p), transpose=True) not in listed]


@step("lsvs3.step.six-cells.three-patterns", expected=Verdict.REFUTED)
@Fault(
    "LSVS(3), 6 cells",
    "false step",
    "Three patterns are listed, but there are more. Even if transposing counts as a swap, "
    "the one whose empty cells form a diagonal is never treated.",
)
def three_patterns() -> Outcome:
    """Up to swaps, six filled cells form one of three patterns."""
    swaps, transposed = (
        sorted({least_pattern(3, pattern(p), transpose=transpose) for p in of_size(6)})
        for transpose in (False, True)
    )
    expect((len(swaps), len(transposed)), (6, 4), "patterns without and with transposing")
    return refuted(
        f"There are {len(swaps)} up to swaps of rows and of columns, "
        f"and {len(transposed)} if transposing is allowed too.",
        Boards("A position of the untreated pattern", (board(GAME, untreated_six_cells()[0]),)),
        Boards("All patterns, up to swaps", tuple(map(sketch, swaps))),
    )


@step("lsvs3.step.six-cells.first-two")
def first_two_patterns() -> Outcome:
    """In the first two six-cell patterns, the lower-right cell can be filled."""
    pictures = SIX_CELL_PATTERNS[:2]
    positions = [position for picture in pictures for position in shaped(picture)]
    checked = all_have(positions, lambda p: (2, 2) in fillable(p))
    drawn = Boards("", tuple(sketch(cells(picture)) for picture in pictures))
    return proved(f"Positions checked: {checked}.", drawn)


@step("lsvs3.step.six-cells.third")
def third_pattern() -> Outcome:
    """In the third six-cell pattern, if the right-hand cell is dead,
    a bottom cell can be filled."""
    picture = SIX_CELL_PATTERNS[2]
    dead = [position for position in shaped(picture) if (1, 2) not in fillable(position)]
    checked = all_have(dead, lambda p: fillable(p) & {(2, 0), (2, 1)})
    return proved(f"Positions checked: {checked}.", Boards("", (sketch(cells(picture)),)))


@step("lsvs3.step.six-cells.last-picture", method=Method.WITNESS, expected=Verdict.REFUTED)
@Fault(
    "LSVS(3), last picture",
    "typo",
    "The cell marked dead still takes a 1. With a 1 in the corner the picture is right.",
)
def last_picture() -> Outcome:
    """In the source's last picture, 123/23x/..2, the cell marked x is dead."""
    printed, mended = (parse_position(GAME, text) for text in ("123/23./..2", "123/23./..1"))
    require((1, 2) not in fillable(mended), "the cell is alive in the mended picture too")
    fits = [move for move in game_graph(GAME)[printed] if move[:2] == (1, 2)]
    if not fits:
        return proved("The cell is dead.")
    drawn = (
        board(GAME, printed, "as printed", {(1, 2): "focus"}),
        board(GAME, mended, "mended", show_dead=True),
    )
    return refuted(f"{move_name(fits[0])} is legal.", Boards("The last picture", drawn))


@step("lsvs3.step.six-cells.missing", source=Source.PROJECT)
def missing_six_cells() -> Outcome:
    """The six-cell positions that match no listed pattern, even transposed,
    also have a legal move."""
    return missing_patterns(untreated_six_cells(), transpose=True)
