"""Douillet's moves are sound, their order is free, and pick moves solve every game."""

from .... import model
from ....formats.games import game_name
from ....formats.positions import move_name
from ....model import Game, Move, Position, deduction, latin
from ....model.deduction import Kind
from ...deduction import theory
from ...deduction.definitions import DEFINITIONS, LARGEST_COVERED
from ...deduction.groups import checked_boards
from ...deduction.theory import on_the_model
from ...harness.catalogue import Fault, Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved
from ...lean.library import library_claim

EVERY_SIZE = on("sudoku", "latin", where=f"sizes 1 to {LARGEST_COVERED}, under any variants")
douillet = claims_in(Topic.DEDUCTION, Source.DOUILLET, Method.Z3, scope=EVERY_SIZE)
library_claim(theory.DEDUCTION)


@douillet("deduction.demands")
def demands() -> Outcome:
    """A completion, which is any full legal position, has each digit exactly once in each group."""
    lemmas = on_the_model(theory.DEMANDS_ARE_MET)
    return proved(
        f"On all {checked_boards()} boards, with and without diagonals, the model's groups are "
        "the rows, columns, boxes and diagonals. Their n cells pairwise clash, and the pigeonhole "
        f"principle does the rest. The other {len(DEFINITIONS)} functions of model/deduction.py "
        "are compiled, and each is proved to return just what its definition says, at any size.",
        lemmas=lemmas,
    )


@douillet("deduction.sound.taboo")
def taboo_is_sound() -> Outcome:
    """Every completion holds a taboo move (naked single),
    and a taboo error leaves no completion."""
    summary = "A completion holds a move of the cell's demand, and that move is a candidate."
    return proved(summary, lemmas=on_the_model(theory.FORCED_MOVES))


@douillet("deduction.sound.totem")
@Fault(
    "Slide 6",
    "typo",
    "The slide's totem move is called a taboo move in its last line. A totem move is meant: "
    "it too is a proof, and it can exist where no taboo move does.",
)
def totem_is_sound() -> Outcome:
    """Every completion holds a totem move (hidden single),
    and a totem error leaves no completion."""
    return proved(
        "The proof for a taboo move applies, with the places of a digit in a group as the demand.",
        lemmas=on_the_model(theory.FORCED_MOVES),
    )


@douillet("deduction.sound.pick")
def pick_is_sound() -> Outcome:
    """Every completion holds a pick move, and none holds an attempt that leads to an error."""
    summary = "Attempts may nest to any depth, and the proof is by induction on the refutation."
    return proved(summary, lemmas=on_the_model(theory.PICKS))


@douillet("deduction.sound.further", source=Source.PROJECT)
def further_moves_are_sound() -> Outcome:
    """Locked candidates, naked subsets and hidden subsets never strike a move of a completion."""
    return proved(
        "All three are one rule: k disjoint demands that can be met only within k others use "
        "those up. It is proved for every k, on the model's compiled `crowded_out`.",
        lemmas=on_the_model(theory.FURTHER_MOVES),
    )


@douillet("deduction.order-is-free", source=Source.PROJECT)
def order_is_free() -> Outcome:
    """Under taboo moves, or taboo and totem moves, either every order reaches an error
    or all orders reach the same position."""
    return proved(
        "Suppose that one order stops without an error. No other can leave that position or meet "
        "an error. Each move fills a cell, so it stops too, and by symmetry at the same place.",
        lemmas=on_the_model(theory.ORDER_IS_FREE),
    )


@douillet("deduction.every-game-is-pick-solvable")
def picks_suffice() -> Outcome:
    """Every game, that is every puzzle with exactly one completion, is pick-solvable."""
    return proved(
        "A wrong attempt has no completion. Each attempt within it has none either, and one more "
        "cell filled, so all its branches end in errors. The pivot's right digit is then picked.",
        lemmas=on_the_model(theory.PICKS_SUFFICE),
    )


def in_the_slides_words(game: Game, position: Position, kind: Kind) -> tuple[list[Move], bool]:
    """The moves and whether there is an error, from `legal` alone, on a Latin square."""
    free = model.legal_moves(game, position)
    # A cell is a row and a column. A totem move is for a row and a digit, or a column and one.
    views = [(0, 1)] if kind == Kind.TABOO else [(0, 1), (0, 2), (1, 2)]
    forced: set[Move] = set()
    error = False
    for i, j in views:
        options = [[m for m in free if (m[i], m[j]) == (move[i], move[j])] for move in free]
        forced.update(only[0] for only in options if len(only) == 1)
        error |= len({(move[i], move[j]) for move in (*free, *position)}) < game.size**2
    return sorted(forced), error


@douillet(
    "deduction.definitions",
    method=Method.ENUMERATION,
    scope=on("latin:2", "latin:3", where="positions of at most 3 moves"),
    source=Source.PROJECT,
)
def definitions() -> Outcome:
    """The model's candidates are the placed and the legal moves, and its taboo and totem moves
    and errors are those of the slides."""
    count = 0
    for game in (latin(2), latin(3)):
        layer = {Position()}
        for _ in range(4):
            for position in layer:
                left = {*position, *model.legal_moves(game, position)}
                where = f"{game_name(game)} after {', '.join(map(move_name, position))}"
                expect(deduction.candidates(game, position), left, f"candidates on {where}")
                for kind in (Kind.TABOO, Kind.TOTEM):
                    found = (
                        deduction.forced_moves(game, position, kind),
                        deduction.has_error(game, position, kind),
                    )
                    expect(found, in_the_slides_words(game, position, kind), f"{kind} on {where}")
            count += len(layer)
            layer = {p.with_move(move) for p in layer for move in model.legal_moves(game, p)}
    return proved(
        f"Compared on {count:,} positions with a second statement that uses `legal` alone."
    )
