"""The source's results for LSVS(0) to LSVS(4), and Noble's strategy against every opponent."""

from functools import partial

from .... import model
from ....checkers.games.enumeration import finished, game_graph, least_image, playthrough_count
from ....checkers.games.strategies import noble, positions_faced
from ....formats.exhibits import Board, Boards, board, table
from ....formats.games import game_name, parse_game
from ....formats.positions import parse_moves, parse_position
from ....model import Game, Position, latin
from ...games.small_boards import every_game, one_game
from ...harness.catalogue import Method, Source, Topic, claims_in, on
from ...harness.outcomes import Mismatch, Outcome, Verdict, expect, proved, refuted, require

small = claims_in(Topic.SMALL, Source.CLONTZ, Method.ENUMERATION)

# For LSVS(0) to LSVS(3): the lengths of finished games, and who wins them all.
ENDINGS = ((0,), 2), ((1,), 1), ((2, 4), 2), ((5, 7, 9), 1)
EVERY_GAME = [every_game(size, *ending) for size, ending in enumerate(ENDINGS)]
# The squares of side 4 are the source's.
THREE_GAP_SQUARES = {4: "1234/3.41/41.2/231.", 5: "12345/34152/4.513/51.24/234.1"}
FULL_SQUARE = "1234/2341/3412/4123"
TWO_WINNERS = one_game(4, THREE_GAP_SQUARES[4], 13, 1), one_game(4, FULL_SQUARE, 16, 2)


def winner_of(game: Game, end: Position) -> int:
    """Of a game that the plain model must find finished."""
    return require(model.winner(game, end), f"a game of {game_name(game)} is not finished")


def finished_game(game: Game, text: str) -> Position:
    try:
        end = model.replay(game, parse_moves(game, text))
    except model.IllegalMove as error:
        raise Mismatch(f"{text} breaks the rules") from error
    require(not model.legal_moves(game, end), f"{text} is not finished")
    return end


def drawn_end(game: Game, end: Position, noun: str = "moves", *, show_dead: bool = True) -> Board:
    label = f"{len(end)} {noun}: Player {winner_of(game, end)} wins"
    return board(game, end, label, show_dead=show_dead)


def every_playthrough_claim(size: int, playthroughs: int) -> None:
    lengths, player = ENDINGS[size]

    @small(
        f"lsvs{size}.every-playthrough",
        f"Player {player} wins every playthrough of LSVS({size}).",
        stated_by=[EVERY_GAME[size]],
    )
    def check() -> Outcome:
        game = latin(size)
        ends = finished(game)
        for end in ends:
            if model.winner(game, end) != player:
                drawn = board(game, end, show_dead=True)
                return refuted("The other player can win.", Boards("A finished game", (drawn,)))
        count = expect(playthrough_count(game), playthroughs, "playthroughs")
        sizes = expect(sorted(set(map(len, ends))), [*lengths], "lengths of finished games")
        return proved(
            f"Playthroughs: {count:,}. Final positions: {len(ends)}. "
            f"Cells filled at the end: {' or '.join(map(str, sizes))}."
        )


for size, playthroughs in enumerate((1, 1, 56, 5_994_000)):
    every_playthrough_claim(size, playthroughs)


@small("lsvs2.three-cases", scope=on("latin:2"))
def three_cases() -> Outcome:
    """Up to symmetry, LSVS(2) has three positions after two moves. In the first no move is left.
    In the others two are, and either leaves the other available."""
    game = latin(2)
    graph = game_graph(game)
    cases = [parse_position(game, text) for text in (".2/1.", ".2/2.", ".2/.1")]
    shape = partial(least_image, 2, transpose=True)
    after_two = [position for position in graph if len(position) == 2]
    expect(sorted(map(shape, cases)), sorted(set(map(shape, after_two))), "the classes")
    expect([len(graph[case]) for case in cases], [0, 2, 2], "moves left")
    for case in cases:
        for move, after in graph[case].items():
            expect(set(graph[after]), set(graph[case]) - {move}, "moves left after the third")
    drawn = tuple(board(game, case, show_dead=True) for case in cases)
    return proved(
        f"They cover all {len(after_two)} positions, under swaps of rows, of columns "
        "and of digits, and transposition.",
        Boards("The three cases; x is a dead cell", drawn),
    )


@small(
    "lsvs4.every-playthrough",
    stated_by=TWO_WINNERS,
    method=Method.WITNESS,
    expected=Verdict.REFUTED,
)
def conjecture() -> Outcome:
    """The conjecture: Player N wins every playthrough of LSVS(n) if and only if N ≡ n (mod 2)."""
    game = latin(4)
    ends = [finished_game(game, text) for text in (THREE_GAP_SQUARES[4], FULL_SQUARE)]
    expect([winner_of(game, end) for end in ends], [1, 2], "the winners")
    return refuted(
        "The source's own two squares refute it: each is reached by legal play and leaves "
        "no move, and their winners differ.",
        Boards("Two finished games of LSVS(4)", tuple(drawn_end(game, e, "cells") for e in ends)),
    )


def every_opponent_claim(id: str, counts: dict[str, int]) -> None:
    @small(
        f"every-opponent.{id}",
        f"Noble's strategy beats every opponent on {', '.join(counts)}.",
        scope=on(*counts),
    )
    def check() -> Outcome:
        rows = []
        for name, pinned in counts.items():
            faced = positions_faced(parse_game(name), noble())
            rows.append((name, expect(len(faced), pinned, f"positions faced on {name}")))
        return proved(
            "Every line of play was followed in the plain model, with no solver.",
            table("Positions that the opponent can face", ("game", "positions"), rows),
        )


every_opponent_claim("latin0-3", {"latin:0": 1, "latin:1": 1, "latin:2": 5, "latin:3": 59})
every_opponent_claim("latin4", {"latin:4": 10_625})
every_opponent_claim("sudoku4", {"sudoku:4": 7_889})
