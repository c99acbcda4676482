"""The rules pinned by counting in the plain model, with no compiler and no solver."""

from dataclasses import FrozenInstanceError
from itertools import combinations, permutations, product
from math import comb

from .... import model
from ....formats.exhibits import table
from ....formats.games import parse_game
from ....model import Game, IllegalMove, Move, Position
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Outcome, expect, proved, require

in_plain_model = claims_in(Topic.RULES, Source.PROJECT, Method.ENUMERATION)

# Unordered pairs of cells: those in a line, then those that each rule adds, less any overlap.
_LINES = 12 * comb(6, 2)
SEEING_PAIRS = {
    "latin:rows=3,cols=4,digits=2": 3 * comb(4, 2) + 4 * comb(3, 2),
    "latin:6": _LINES,
    "sudoku:6": _LINES + 6 * (3 * 2),
    "latin:6+diagonal": _LINES + 2 * comb(6, 2),
    "latin:6+king": _LINES + 2 * (5 * 5),
    "latin:6+knight": _LINES + 4 * (5 * 4),
    "sudoku:6+king": _LINES + 6 * (3 * 2) + 2 * (5 * 5) - 6 * (2 * 2),
}


@in_plain_model("rules.clash-counts", scope=on(*SEEING_PAIRS))
def clash_counts() -> Outcome:
    """As many pairs of cells may not share a digit as lines, boxes, diagonals,
    kings and knights account for. Different digits clash only in one cell."""
    rows = []
    for name, pinned in SEEING_PAIRS.items():
        game = parse_game(name)
        ones, twos = (
            [Move(*cell, digit) for cell in product(range(game.rows), range(game.cols))]
            for digit in (1, 2)
        )
        ordered = sum(bool(model.clash(game, *pair)) for pair in permutations(ones, 2))
        expect(ordered, 2 * pinned, f"ordered pairs of cells that see each other on {name}")
        mixed = [(a[:2], b[:2]) for a, b in product(ones, twos) if model.clash(game, a, b)]
        require(mixed == [(a[:2], a[:2]) for a in ones], f"1 and 2 clash wrongly on {name}")
        rows.append((name, ordered // 2))
    pairs = table("Pairs of cells that may not share a digit", ("game", "pairs"), rows)
    return proved("Each count equals its closed form.", pairs)


@in_plain_model(
    "rules.valid-boards",
    scope=on("rectangle", "sudoku", where="sides of −1, 0, 1, 2 or 4; box sides from −1 to 2"),
)
def valid_boards() -> Outcome:
    """A game exists exactly when no side is negative, any boxes tile a square
    with one cell per digit, and any diagonals belong to a square grid."""
    boxes = [None, *product(range(-1, 3), range(-1, 3))]
    cases = list(product(product((-1, 0, 1, 2, 4), repeat=3), boxes, (False, True)))
    accepted = 0
    for sides, box, diagonal in cases:
        tiled = box is None or (box[0] > 0 and box[1] > 0 and set(sides) == {box[0] * box[1]})
        wanted = min(sides) >= 0 and tiled and (sides[0] == sides[1] or not diagonal)
        try:
            game = Game(*sides, box=box, diagonal=diagonal)
        except ValueError:
            game = None
        if (game is not None) != wanted:
            verb = "refused" if wanted else "accepted"
            require(False, f"sides {sides} with box {box} and diagonal={diagonal} are {verb}")
        if game is not None:
            accepted += 1
            size = sides[0] if len(set(sides)) == 1 else "absent"
            found = [getattr(game, name, "absent") for name in ("size", "box_rows", "box_cols")]
            expect(found, [size, *(box or ("absent",) * 2)], f"size and box sides of {game}")
    require(is_frozen(Game(1, 1, 1), "rows"), "a game can be altered")
    return proved(f"{accepted} of the {len(cases):,} combinations are games.")


@in_plain_model("rules.first-moves", scope=on("rectangle", where="sides up to 3"))
def first_moves() -> Outcome:
    """The empty board offers each digit in each cell, whichever of its three sides is longest."""
    shapes = list(product(range(4), repeat=3))
    for rows, cols, digits in shapes:
        offered = model.legal_moves(model.rectangle(rows, cols, digits), Position())
        where = f"first moves with {rows} rows, {cols} columns and {digits} digits"
        expect(len(set(offered)), rows * cols * digits, where)
    return proved(f"`legal_moves` lists rows × cols × digits moves on all {len(shapes)} boards.")


@in_plain_model("rules.positions-are-sets", scope=on("latin:2"))
def positions_are_sets() -> Outcome:
    """A position is a set of moves that never changes, and lists them in order.
    `replay` accepts a sequence, forwards or backwards, exactly when no two of its moves clash."""
    game = model.latin(2)
    moves = list(map(Move._make, product((0, 1), (0, 1), (1, 2))))
    require(is_frozen(Position(), "moves"), "a position can be altered")
    reached = 0
    for chosen in (subset for size in range(9) for subset in combinations(moves, size)):
        peaceful = not any(model.clash(game, *pair) for pair in combinations(chosen, 2))
        for order in (chosen, chosen[::-1]):
            try:
                listed = tuple(model.replay(game, order))
            except IllegalMove:
                listed = None
            expect(listed, chosen if peaceful else None, f"the position after {order}")
        reached += peaceful
    return proved(f"Of the {2 ** len(moves)} sets of moves, {reached} are positions.")


def is_frozen(value: object, field: str) -> bool:
    try:
        setattr(value, field, getattr(value, field))
    except FrozenInstanceError:
        return True
    return False
