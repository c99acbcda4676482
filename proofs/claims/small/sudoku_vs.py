"""Sudoku VS on the boards that people play: who can win, how soon, and from a puzzle."""

from ....checkers.graph import ConflictGraph
from ....formats.exhibits import Boards, table
from ....formats.games import parse_game
from ....model import legal_moves
from ....support.progress import progress_notes
from ...harness.catalogue import Method, Source, Topic, Value, claims_in, on
from ...harness.outcomes import Outcome, Verdict, expect, proved, require
from ..searched import COMPILED, question
from .boards import drawn_end, finished_game, winner_of

ours = claims_in(Topic.SMALL, Source.PROJECT, Method.WITNESS)

# By size: a shortest finished game, and one that is a move longer. Local search found them.
FINISHED = {
    6: ("...562/413.../346.../...251/...314/625...", "632.../...145/4..561/.132../...634/521..."),
    8: (
        "8423..../....7156/6152..../....8374/7835..../....6412/3547..../....2861",
        "....5276/4831..../5248..../....6317/3162..../....4785/6.7..43./.4.5812.",
    ),
    9: (
        "85...6..2/..319.74./26...5..8/..431.97./58...2..6/..947.13./..793.41./..174.39./62...8..5",
        "68..71.2./27..68.1./..49..5.3/..94..3.5/..53..9.4/16.827.../82..16.7./71..82.6./..35..489",
    ),
}
SHORTEST = {6: 18, 8: 32, 9: 41}


@ours("sudoku-vs.either-player", scope=on(*(f"sudoku:{size}" for size in FINISHED)))
def either_player() -> Outcome:
    """On the 6×6, 8×8 and 9×9 boards of Sudoku VS, each player wins some playthrough."""
    exhibits = []
    for size, texts in FINISHED.items():
        game = parse_game(f"sudoku:{size}")
        ends = [finished_game(game, text) for text in texts]
        expect({winner_of(game, end) for end in ends}, {1, 2}, f"the winners on {size}×{size}")
        drawn = tuple(drawn_end(game, end, show_dead=False) for end in ends)
        exhibits.append(Boards(f"Two finished games on {size}×{size}", drawn))
    return proved(
        "Each of these positions was played out in the plain model, and no empty cell takes any "
        "digit. So on these boards the winner depends on the play.",
        *exhibits,
    )


def shortest_claim(id: str, sizes: tuple[int, ...], *, deep: bool) -> None:
    lengths = " and ".join(f"{SHORTEST[size]} moves on the {size}×{size} board" for size in sizes)

    @ours(
        id,
        f"The shortest game of Sudoku VS lasts exactly {lengths}.",
        method=Method.ENUMERATION,
        also=(Method.WITNESS,),
        scope=on(*(f"sudoku:{size}" for size in sizes)),
        deep=deep,
    )
    def check() -> Outcome:
        from ....checkers.games.shortest_bound import ends_within

        rows, shown = [], []
        for size in sizes:
            game = parse_game(f"sudoku:{size}")
            end = finished_game(game, FINISHED[size][0])
            length = expect(len(end), SHORTEST[size], f"the length of the game on {size}×{size}")
            sooner = ends_within(game, length - 1, progress_notes(id))
            require(sooner.opening is None, f"a game on {size}×{size} ends in under {length} moves")
            rows.append((f"{size}×{size}", length, sooner.spreads, sooner.cases))
            shown.append(drawn_end(game, end, show_dead=False))
        return proved(
            "The bounds meet, at half the cells, rounded up. A witness ends that soon. In a "
            "finished game, every cell that some digit does not see is filled. A complete search "
            "takes the digits one by one, rarest first, through all their placings, and finds "
            "that they cannot leave fewer such cells. It reads its clashes off the model, and "
            "trusts one numba kernel.",
            Boards("As short as a game can be", tuple(shown)),
            table(
                "The search for a shorter game",
                ("board", "shortest", "placings of a digit", "of the rarest, up to symmetry"),
                rows,
            ),
        )


shortest_claim("sudoku-vs.shortest", (6, 8), deep=False)
shortest_claim("sudoku-vs.shortest-nine", (9,), deep=True)


# Grid 16 of Project Euler's problem 96. Of its 50 puzzles, this leaves the fewest legal moves.
FROM_A_PUZZLE = Value(
    "sudoku:9",
    winner=1,
    position="361.259../.8.96..1./4......57/..8...471/...6.3.../259...8../74......5/.2..18.6./..547.329",
    compiled=COMPILED,
)


@ours(
    "sudoku-vs.from-a-puzzle",
    method=Method.ENUMERATION,
    scope=on("sudoku:9", where="the position shown"),
    deep=True,
    values=[FROM_A_PUZZLE],
)
def from_a_puzzle() -> Outcome:
    """If play starts from the clues of grid 16 of Project Euler's problem 96,
    the player to move wins."""
    from ....checkers.solver import Solver

    game, position = question(FROM_A_PUZZLE)
    graph = ConflictGraph.of(game, legal_moves(game, position))
    expect(len(graph.moves), 77, "the legal moves")
    require(Solver(graph, jobs=1).mover_wins(), "the player to move loses")
    return proved(
        f"Its {len(position)} clues, {FROM_A_PUZZLE.position}, leave {len(graph.moves)} legal "
        f"moves. A search finds the winner, and {COMPILED} checks a certificate."
    )


@ours("sudoku-vs.misere-six", scope=on("sudoku:6"), method=Method.NONE, expected=Verdict.OPEN)
def misere_six() -> Outcome:
    """Who wins 6×6 Sudoku VS under misère play?"""
    return Outcome(Verdict.OPEN, "The mirror does not apply, and the search does not reach it.")
