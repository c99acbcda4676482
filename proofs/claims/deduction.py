"""Douillet's moves are sound, their order is free, and pick moves solve every game."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement, product

from ... import model
from ...checkers.games.enumeration import game_graph
from ...formats.games import game_name
from ...formats.positions import move_name
from ...model import Game, Move, Position, deduction, latin, sudoku
from ...model.deduction import LARGEST, Kind
from ..catalogue import Fault, Method, Source, Topic, claim, on
from ..deduction import demands as counting
from ..deduction import moves
from ..logic.kernel import Lemma, conclude
from ..outcomes import Outcome, expect, proved, require

EVERY_SIZE = on("sudoku", "latin", where=f"sizes 1 to {LARGEST}, under any variants")
douillet = partial(
    claim, topic=Topic.DEDUCTION, source=Source.DOUILLET, method=Method.Z3, scope=EVERY_SIZE
)
ANY_DEMAND = (
    "The lemmas hold for a demand of any size, and `deduction.demands` supplies the boards."
)


def plain_boards(size: int) -> Iterator[tuple[Game, Game]]:
    """Each board of the size, without and with its diagonals."""
    yield latin(size), latin(size, diagonal=True)
    for rows in range(1, size + 1):
        if size % rows == 0:
            yield sudoku(rows, size // rows), sudoku(rows, size // rows, diagonal=True)


def require_group(game: Game, group: deduction.Group) -> None:
    ones = [Move(*cell, 1) for cell in set(group)]
    fits = len(ones) == game.size and all(model.on_board(game, move) for move in ones)
    require(
        fits and all(model.clash(game, a, b) for a, b in combinations(ones, 2)),
        f"{group} is not a group of {game_name(game)}",
    )


@douillet(
    "deduction.demands",
    "A completion, which is any full legal position, has each digit exactly once in each group.",
)
def demands() -> Outcome:
    boards = 0
    for size in range(1, LARGEST + 1):
        for game, diagonal in plain_boards(size):
            groups, more = deduction.groups(game), deduction.groups(diagonal)
            expect(len(groups), (3 if game.box else 2) * size, f"groups of {game_name(game)}")
            require(more[:-2] == groups, f"{game_name(diagonal)} should have two more groups")
            for group in groups:
                require_group(game, group)
            for group in more[-2:]:
                require_group(diagonal, group)
            boards += 1
    premises = [
        *counting.rule_lemmas("latin", latin(3)),
        *counting.rule_lemmas("sudoku", sudoku(2, 3)),
        counting.groups_hold_every_digit(),
        counting.pigeonhole(),
    ]
    name = "n cells that pairwise clash hold each of n digits once"
    return proved(
        f"On all {boards} board shapes, each of the model's groups was checked to have n cells "
        "that pairwise clash. The pigeonhole principle, proved by induction, does the rest.",
        lemmas=[conclude(name, "the pigeonhole lemma, with a group's cells as pigeons", premises)],
    )


def forced_move_lemmas() -> list[Lemma]:
    return [moves.placing_is_sound(), moves.forced_is_sound(), moves.error_is_sound()]


@douillet(
    "deduction.sound.taboo",
    "Every completion holds a taboo move (naked single), and a taboo error leaves no completion.",
)
def taboo_is_sound() -> Outcome:
    summary = f"The model's `is_forced` and `is_error` are traced. {ANY_DEMAND}"
    return proved(summary, lemmas=forced_move_lemmas())


@douillet(
    "deduction.sound.totem",
    "Every completion holds a totem move (hidden single), and a totem error leaves no completion.",
    fault=Fault(
        "Slide 6",
        "typo",
        "The slide's totem move is called a taboo move in its last line. A totem move is meant: "
        "it too is a proof, and it can exist where no taboo move does.",
    ),
)
def totem_is_sound() -> Outcome:
    return proved(
        "The lemmas for a taboo move apply, with the places of a digit in a group as the demand.",
        lemmas=[*forced_move_lemmas(), counting.groups_hold_every_digit(), counting.pigeonhole()],
    )


@douillet(
    "deduction.sound.pick",
    "Every completion holds a pick move, and none holds an attempt that leads to an error.",
)
def pick_is_sound() -> Outcome:
    return proved(f"Attempts may nest. {ANY_DEMAND}", lemmas=[moves.pick_is_sound()])


@douillet(
    "deduction.sound.further",
    "Locked candidates, naked subsets and hidden subsets never strike a move of a completion.",
    source=Source.PROJECT,
)
def further_moves_are_sound() -> Outcome:
    lemma = counting.crowding_is_sound()
    game = latin(2)
    grids = [position.moves for position in game_graph(game) if len(position) == 4]
    pairs = combinations_with_replacement(deduction.demands(game, Kind.TOTEM), 2)
    choices = [*([demand] for demand in deduction.demands(game, Kind.TOTEM)), *pairs]
    strikes = 0
    for grid, base, cover in product(grids, choices, choices):
        struck = deduction.crowded_out(grid, base, cover)
        require(grid.isdisjoint(struck), "a further move strikes a move of a completion")
        strikes += bool(struck)
    require(strikes, "no further move strikes anything")
    return proved(
        "All three are one rule: k disjoint demands that can be met only within k others use "
        "those up. It is proved for every k, on the model's traced `confined`. The two side "
        "conditions in `crowded_out` are not traced: they were run on every choice of one or two "
        f"demands a side on the 2×2 board, where {strikes:,} choices strike something.",
        lemmas=[lemma],
    )


@douillet(
    "deduction.order-is-free",
    "Under taboo moves, or taboo and totem moves, either every order reaches an error "
    "or all orders reach the same position.",
    source=Source.PROJECT,
)
def order_is_free() -> Outcome:
    return proved(
        "Suppose that one order stops without an error. No other can leave that position or meet "
        "an error. Each move fills a cell, so it stops too, and by symmetry at the same place.",
        lemmas=[moves.order_is_free()],
    )


@douillet(
    "deduction.every-game-is-pick-solvable",
    "Every game, that is every puzzle with exactly one completion, is pick-solvable.",
)
def picks_suffice() -> Outcome:
    return proved(
        "A wrong attempt has no completion. Each attempt within it has none either, and one more "
        "cell filled, so all its branches end in errors. The pivot's right digit is then picked.",
        lemmas=[moves.picks_suffice()],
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
    "The model's candidates are the placed and the legal moves, and its taboo and totem moves "
    "and errors are those of the slides.",
    method=Method.ENUMERATION,
    scope=on("latin:2", "latin:3", where="positions of at most 3 moves"),
    source=Source.PROJECT,
)
def definitions() -> Outcome:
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
