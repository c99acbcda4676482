"""Rectangles with exactly one even side: what the theorems cover, what is solved, what is left."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, islice, permutations
from math import prod

from ....checkers.games import Finding, by_theorem
from ....checkers.games.theorems import not_one_even
from ....formats.exhibits import Table, table
from ....formats.games import game_name
from ....model import Position, rectangle
from ....support.progress import progress_notes
from ...harness.catalogue import Method, Source, Topic, Value, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, require
from ..searched import COMPILED, LARGER_BOARDS
from .values import certify_winner

Sides = tuple[int, int, int]

ours = claims_in(Topic.CENSUS, Source.PROJECT, Method.ENUMERATION)
# The shapes in the census's reach that no theorem covers.
BY_CENSUS_ALONE = [(3, 3, 4), (3, 4, 5), (3, 5, 6), (3, 6, 7), (4, 5, 5)]
# Further shapes, and the winners that their certificates must show.
BEYOND = {(4, 5, 7): 2, (3, 7, 8): 1}
EXCEPTION = 4, 5, 5
# Their certificates would cost the kernel minutes, or are beyond it.
COMPILED_ONLY = [(3, 6, 7), (4, 5, 5), *BEYOND]


def named(sides: tuple[int, ...]) -> str:
    return "×".join(map(str, sides))


def one_even(longest: int) -> Iterator[Sides]:
    """Shapes with exactly one even side, shortest side first."""
    for a, b, c in combinations_with_replacement(range(1, longest + 1), 3):
        if not not_one_even(rectangle(a, b, c)):
            yield a, b, c


def value_of(sides: Sides) -> Value:
    """As the claims below state it."""
    winner = BEYOND.get(sides, 1 if sides == EXCEPTION else 2 - sides[0] * sides[1] % 2)
    kernel = None if sides in COMPILED_ONLY else LARGER_BOARDS
    return Value(game_name(rectangle(*sides)), winner, kernel=kernel, compiled=COMPILED)


def theorem_on(sides: Sides) -> Finding:
    return by_theorem(rectangle(*sides), Position(), misere=False, listing=False)


def census_winner(sides: Sides) -> int:
    from ....checkers.census.classes import Classes
    from ....checkers.census.solve import solve
    from ....checkers.census.tables import MoveTables

    classes = Classes.of(rectangle(*sides))
    orders = {MoveTables.by_lines(rectangle(*order)).digest for order in permutations(sides)}
    expect(orders, {classes.digest}, f"the rules of {named(sides)}, in any order of sides")
    return solve(classes, progress=progress_notes(named(sides))).census.winner


def winner_table(winners: Mapping[Sides, int]) -> Table:
    def thirds(shorter: tuple[int, int], player: int) -> str:
        won = (sides for sides, who in winners.items() if sides[:2] == shorter and who == player)
        return ", ".join(f"{s[2]}{'' if theorem_on(s).method else ' (!)'}" for s in won) or "–"

    def theorems(shorter: tuple[int, int]) -> str:
        used = (theorem_on(sides).theorem for sides in winners if sides[:2] == shorter)
        return ", ".join(dict.fromkeys(filter(None, used))) or "–"

    faces = dict.fromkeys(sides[:2] for sides in winners)
    rows = [(named(face), thirds(face, 1), thirds(face, 2), theorems(face)) for face in faces]
    header = "shorter sides", "Player 1 wins if the third is", "Player 2 wins if it is", "theorem"
    caption = "Winners when exactly one side is even. A theorem covers all but those marked (!)"
    return table(caption, header, rows)


def one_even_claim(id: str, longest: int, count: int, *, deep: bool) -> None:
    shapes = f"the {count} shapes with exactly one even side, " + (
        "as far as the census reaches" if deep else f"and no side above {longest}"
    )

    certified = BY_CENSUS_ALONE if deep else list(one_even(longest))
    too_long = " and ".join(named(sides) for sides in certified if sides in COMPILED_ONLY)

    @ours(
        f"census.rectangles.{id}",
        f"Take {shapes}. Player 1 wins just when the two "
        "shorter sides are odd, with one exception: Player 1 wins 4×5×5.",
        scope=on("rectangle", where=shapes),
        also=(Method.CERTIFICATE,),
        deep=deep,
        values=list(map(value_of, certified)),
    )
    def check() -> Outcome:
        from ....checkers.census.reach import reaches_with_all_symmetries

        solved = [s for s in one_even(longest) if reaches_with_all_symmetries(rectangle(*s))]
        expect(len(solved), count, "the number of shapes")
        winners = {sides: census_winner(sides) for sides in solved}
        upsets = [(a, b, c) for (a, b, c), who in winners.items() if who % 2 != a * b % 2]
        expect(upsets, [EXCEPTION], "the exceptions")
        alone = [s for s in solved if theorem_on(s).mover_wins != (winners[s] == 1)]
        expect(alone, [s for s in BY_CENSUS_ALONE if s[2] <= longest], "the shapes with no theorem")
        for sides in alone:
            certify_winner(game_name(rectangle(*sides)), winners[sides])
        return proved(
            "It makes no difference which side counts rows, which columns and which digits. The "
            f"two-row and long-side theorems cover {count - len(alone)} of these shapes, and the "
            f"census agrees with them. They leave {', '.join(map(named, alone))}, "
            "whose winners also have certificates. Lean's checkers take rows, columns and digits "
            f"in rising order: {COMPILED} gets {'those' if deep else 'all the shapes'}, and the "
            f"kernel, in {LARGER_BOARDS}, all of these but {too_long}.",
            winner_table(winners),
        )


one_even_claim("small", 5, 12, deep=False)
one_even_claim("far", 16, 89, deep=True)


def _won_by(player: int) -> str:
    return ", ".join(named(sides) for sides, winner in BEYOND.items() if winner == player)


@ours(
    "census.rectangles.beyond",
    f"Beyond the theorems and the census, Player 1 wins {_won_by(1)}, "
    f"and Player 2 wins {_won_by(2)}.",
    scope=on(*(game_name(rectangle(*sides)) for sides in BEYOND)),
    method=Method.CERTIFICATE,
    deep=True,
    values=list(map(value_of, BEYOND)),
)
def beyond() -> Outcome:
    for sides, winner in BEYOND.items():
        certify_winner(game_name(rectangle(*sides)), winner)
    usual = all(winner % 2 == a * b % 2 for (a, b, _), winner in BEYOND.items())
    require(usual, "a winner is not the one who would fill the smallest face")
    return proved(
        "Each certificate is made and checked afresh. In each shape the winner is again the "
        "player who would fill the smallest face.",
        winner_table(dict(sorted(BEYOND.items()))),
    )


@ours(
    "census.rectangles.one-even",
    scope=on("rectangle", where="exactly one side even"),
    method=Method.NONE,
    expected=Verdict.OPEN,
)
def general_case() -> Outcome:
    """Who wins on a rectangle with sides 3 ≤ a ≤ b ≤ c ≤ a + b − 2,
    of which exactly one is even?"""
    uncovered = [sides for sides in one_even(30) if not theorem_on(sides).method]
    expect(uncovered, [(a, b, c) for a, b, c in one_even(30) if a >= 3 and c <= a + b - 2], "left")
    unsolved = (sides for sides in uncovered if sides not in (*BY_CENSUS_ALONE, *BEYOND))
    smallest = islice(sorted(unsolved, key=prod), 5)
    return Outcome(
        Verdict.OPEN,
        "The mirror, two-row and long-side theorems settle every other rectangle. Of these, the "
        f"smallest that no claim here decides are {', '.join(map(named, smallest))}. "
        "docs/games.md gives the winners of two, whose certificates are too slow for `verify`.",
    )
