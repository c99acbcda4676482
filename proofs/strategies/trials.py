"""Try candidate strategies on real boards, so that the prover is asked about likely ones only."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice, permutations, product
from math import prod
from random import Random
from typing import Any

from ...checkers.bits import members, set_of
from ...checkers.boards import room
from ...checkers.games.strategies import Strategy, as_move, is_mine, is_theirs
from ...checkers.graph import ConflictGraph
from ...model import AnyGame, Move, clash, move_type, on_board
from ...support.time_limit import Deadline
from ..games.theories import Theory
from .exhaustion import moves_by_side, refutation, within_reach
from .mirrors import Axis, Candidate, candidates, compiled

# The letters' largest value, by their number.
LARGEST_TRIED = {1: 12, 2: 7, 3: 5}
# Long, thin boards are cheap, and expose conditions that hold of small sides only.
LONGEST_THIN, MOST_THIN = 9, 32
MOST_PAIRS, MOST_SAMPLED = 150_000, 1000
MOST_SPOTS, SPOT_PAIRS = 216, 600
AS_GIVEN = "opening(game)"

Reply = Callable[..., Any]
# The openings that can be played, each by its place among all that are tried.
Openings = dict[int, Move | None]
# From a reply to the set of the openings after which it wins.
Test = Callable[[Reply], int]


def sample_boards(theory: Theory) -> list[AnyGame]:
    """The smallest boards that the theory covers, as many as are quick to list clashes for."""
    letters = theory.boards.letters
    largest = LARGEST_TRIED.get(len(letters), 3)
    longest = max(largest, LONGEST_THIN) if len(letters) in LARGEST_TRIED else largest
    points = islice(product(range(longest + 1), repeat=len(letters)), MOST_SAMPLED)
    small = (it for it in points if max(it) <= largest or 0 < prod(it) <= MOST_THIN)
    chosen, pairs = [], 0
    for game in filter(theory.player.applies, sorted(theory.boards.at(small), key=room)):
        pairs += room(game) ** 2 // 2
        if pairs > MOST_PAIRS:
            break
        chosen.append(game)
    return chosen


class Trials:
    """`wins` has, for each candidate, the set of the `games` on which it is not seen to fail.

    The player gives the side, and the opening too if it `opens_as_given`.
    """

    def __init__(
        self,
        games: Sequence[AnyGame],
        axes: Sequence[Axis],
        player: Strategy,
        opens_as_given: bool,
        deadline: Deadline,
    ) -> None:
        self._player, self._deadline = player, deadline
        self._names = ", ".join(axis.x for axis in axes)
        self.games: list[AnyGame] = []
        graphs = list(map(self.graph, games))
        moves = (it.moves if it else _spots(game) for game, it in zip(games, graphs, strict=True))
        typical = max(zip(games, moves, strict=True), key=lambda it: len(it[1]))
        self.replies, openings = candidates(axes, *typical)
        self._openings = [AS_GIVEN] if opens_as_given else openings
        self.wins = {Candidate(o, r): 0 for r in self.replies for o in self._openings}
        for game, graph in zip(games, graphs, strict=True):
            self.add(game, graph)

    def graph(self, game: AnyGame) -> ConflictGraph | None:
        return ConflictGraph.of(game, deadline=self._deadline) if within_reach(game) else None

    def add(self, game: AnyGame, graph: ConflictGraph | None = None) -> None:
        """The trial is exact on a board that has a graph. On a larger one it plays some games."""
        side, graph, playable = self._player.side, graph or self.graph(game), Openings()
        for at, text in enumerate(self._openings):
            first = self._player.first_move(game) if text == AS_GIVEN else compiled(text)(game)()
            move = None if first is None else as_move(game, first)
            if move is None or (on_board(game, move) and is_mine(game, side, move)):
                playable[at] = move
        test = _exactly(game, side, playable, graph) if graph else _by_spots(game, side, playable)
        for reply in self.replies:
            self._deadline.check()
            for at in members(test(compiled(reply, self._names)(game))):
                self.wins[Candidate(self._openings[at], reply)] |= 1 << len(self.games)
        self.games.append(game)

    def rule_out(self, game: AnyGame, beaten: Iterable[Candidate]) -> None:
        for candidate in self.wins.keys() & beaten:
            self.wins[candidate] &= ~(1 << self.games.index(game))

    def forget(self, reply: str) -> None:
        self.replies.remove(reply)
        self.wins = {it: won for it, won in self.wins.items() if it.reply != reply}


def _exactly(game: AnyGame, side: str | None, openings: Openings, graph: ConflictGraph) -> Test:
    number, clashes = graph.number, graph.clashes
    mine, theirs = moves_by_side(game, graph, side)
    gone = {at: 0 if first is None else clashes[number[first]] for at, first in openings.items()}
    ruled_out_by = [set_of(at for at in gone if gone[at] >> a & 1) for a in range(len(clashes))]

    @cache
    def wins(replies: tuple[tuple[int, int | None], ...], left: int) -> bool:
        return not refutation(clashes, {a: it for a, it in replies if left >> a & 1}, left & mine)

    def winning(reply: Reply) -> int:
        # Most replies fail at once, and this finds that out for all the openings together.
        viable, replies = set_of(openings), []
        for a in members(theirs):
            replies.append((a, answer := number.get(reply(*graph.moves[a]))))
            if answer is None or (clashes[a] | ~mine) >> answer & 1:
                viable &= ruled_out_by[a]
            else:
                viable &= ruled_out_by[a] | ~ruled_out_by[answer]
            if not viable:
                return 0
        return set_of(at for at in members(viable) if wins(tuple(replies), ~gone[at]))

    return winning


def _by_spots(game: AnyGame, side: str | None, openings: Openings) -> Test:
    pairs = list(permutations(spots := _spots(game), 2))
    games = [(a,) for a in spots] + Random(0).sample(pairs, min(len(pairs), SPOT_PAIRS))

    def fits(move: Move, placed: list[Move]) -> bool:
        return on_board(game, move) and not any(clash(game, move, other) for other in placed)

    def survives(reply: Reply, first: Move | None, attacks: Sequence[Move]) -> bool:
        placed = [first] if first else []
        for attack in attacks:
            if fits(attack, placed) and is_theirs(game, side, attack):
                answer = type(attack)._make(reply(*attack))
                if not (fits(answer, [*placed, attack]) and is_mine(game, side, answer)):
                    return False
                placed += attack, answer
        return True

    return lambda reply: set_of(
        at for at, first in openings.items() if all(survives(reply, first, it) for it in games)
    )


def _spots(game: AnyGame) -> tuple[Move, ...]:
    """Some moves at the edges and in the middle, where mirrors break."""

    def lines(span: range) -> list[int]:
        count = len(span)
        near = {0, 1, count // 2 - 1, count // 2, count - 2, count - 1}
        return sorted(span[line] for line in near if 0 <= line < count)

    spots = islice(product(*map(lines, game.coordinates.values())), MOST_SPOTS)
    moves = map(move_type(tuple(game.coordinates))._make, spots)
    return tuple(move for move in moves if on_board(game, move))
