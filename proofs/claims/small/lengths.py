"""How long a game lasts, and when that alone decides who wins, for boards of every size."""

from dataclasses import replace

from .... import model
from ....checkers.games.enumeration import finished
from ....checkers.games.theorems import LONG_SIDE
from ....formats.exhibits import Board, Boards
from ....formats.games import Family, game_name
from ....model import latin, rectangle
from ...games.boards import SymbolicBoards
from ...games.constructions import ONE_WINNER_UP_TO_THREE, Construction
from ...games.lengths import FIXED_LENGTH, HALF_FULL, LENGTHS, NO_LONE_GAP, length_definition
from ...games.squares import FULL, THREE_GAPS, TWO_BLOCKS
from ...games.theorems import Theorem
from ...games.theories import NO_STRATEGY, Theory
from ...harness.catalogue import Method, Source, Topic, claims_in
from ...harness.outcomes import Outcome, expect, proved
from ...lean.library import library_claim
from .boards import THREE_GAP_SQUARES, drawn_end, finished_game

ours = claims_in(Topic.CENSUS, Source.PROJECT, Method.Z3)
library_claim(LENGTHS)

LATIN = Family("latin")
SQUARES = Theory(SymbolicBoards.of(LATIN), samples=(latin(4),))
WITH_A_LONG_SIDE = Theory(
    SymbolicBoards.of(Family(LONG_SIDE.kinds[0])),
    replace(NO_STRATEGY, applies=LONG_SIDE.applies),
    (rectangle(3, 4, 6), rectangle(3, 6, 4), rectangle(6, 4, 3)),
    "the longest side at least the sum of the other two, less one",
    defines=lambda theory: [length_definition(LONG_SIDE.length, theory)],
)


def built(construction: Construction, size: int) -> Board:
    game = latin(size)
    end = construction.position(game)
    expect(len(end), construction.length(game), f"the length of a game of {game_name(game)}")
    return drawn_end(game, end)


@ours(LONG_SIDE.claim, stated_by=[Theorem(FIXED_LENGTH, WITH_A_LONG_SIDE)])
def long_side() -> Outcome:
    """If the longest side of a rectangle is at least the sum of the other two less one, every game
    has as many moves as the product of those two. So Player 1 wins just when both are odd."""
    return proved(
        "Let the longest side count the digits. The row and column of an empty cell hold too few "
        "to block them all, so every game fills the board."
    )


@ours("length.no-lone-gap", stated_by=[Theorem(NO_LONE_GAP, SQUARES)])
def no_lone_gap() -> Outcome:
    """No game of LSVS(n) ends with exactly one empty cell."""
    return proved(
        "Some digit would be missing from a row and a column. Neither line is full, so they meet "
        "in the empty cell, and the digit fits there. It is the source's eight-cell step for any n."
    )


@ours("length.lower-bound", stated_by=[Theorem(HALF_FULL, SQUARES)])
def lower_bound() -> Outcome:
    """No game of LSVS(n) ends in fewer than n²/2 moves."""
    return proved(
        "If the emptiest line has k cells filled, the lines that cross it hold at least "
        "k² + (n − k)². The bound is attributed to Horák and Rosa, “Maximal partial Latin squares” "
        "(1993); that paper was not opened."
    )


@ours("length.shortest", stated_by=[TWO_BLOCKS.theorem(LATIN, latin(5))])
def shortest() -> Outcome:
    """For every n, some game of LSVS(n) ends after just ⌈n²/2⌉ moves."""
    drawn = built(TWO_BLOCKS, 6), built(TWO_BLOCKS, 7)
    return proved(
        "Put Latin squares of sides ⌊n/2⌋ and ⌈n/2⌉ along the diagonal, on disjoint digits. "
        "Every other cell sees the digits of one in its row, and of the other in its column.",
        Boards("Shortest games of LSVS(6) and LSVS(7)", drawn),
    )


WITH_THREE_GAPS = replace(SQUARES, samples=(latin(6),), defines=THREE_GAPS.definitions)


@ours(
    "conjecture.every-size",
    topic=Topic.SMALL,
    stated_by=[Theorem(ONE_WINNER_UP_TO_THREE, WITH_THREE_GAPS)],
    also=(Method.ENUMERATION, Method.WITNESS),
)
def every_size() -> Outcome:
    """The winner of LSVS(n) is the same in every playthrough exactly when n ≤ 3."""
    ends = {size: finished(latin(size)) for size in range(4)}
    pictures = []
    for size, text in THREE_GAP_SQUARES.items():
        game = latin(size)
        ends[size] = [finished_game(game, text), FULL.position(game)]
        pictures.append(drawn_end(game, ends[size][0]))
    winners = {size: {model.winner(latin(size), end) for end in ends[size]} for size in ends}
    expect(winners, {0: {2}, 1: {1}, 2: {2}, 3: {1}, 4: {1, 2}, 5: {1, 2}}, "the winners")
    return proved(
        "Up to n = 3 every game is enumerated. From there on, one player wins a full square, and "
        "the other a finished game with three empty cells: a witness for n = 4 and for n = 5, "
        "and one construction for all n ≥ 6.",
        Boards("Finished games with three empty cells", (*pictures, built(THREE_GAPS, 6))),
    )
