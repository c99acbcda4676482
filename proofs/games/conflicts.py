"""The conflict graph of many moves, read far sooner than by asking the model about each pair.

The model's `clash` is compiled, and evaluated on arrays. What the compiler
refuses, such as a rule that keeps state, is read pair by pair. No certificate rests on this.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from types import SimpleNamespace

from ...checkers.bits import from_flags, lowest_bit
from ...checkers.graph import ConflictGraph, sides_of
from ...model import AnyGame, Move, clash, is_partisan
from ...model.kayles import Kayles, graph_of
from ...support.errors import InputError
from ...support.time_limit import Deadline
from ..compiler.loader import as_condition
from ..compiler.statement import Boards
from ..logic.unfolding import raising, unfolded

# So few moves are read sooner than the rules are compiled.
FEW_MOVES = 80
PAIRS_AT_ONCE = 1 << 19
ROWS_SAMPLED = 16


class GraphReader:
    """`ConflictGraph.of`, for moves that are on the board. One serves the boards of one table."""

    def __init__(self) -> None:
        self._families: dict[object, Boards | None] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return GraphReader, ()

    def __call__(self, game: AnyGame, moves: Sequence[Move], deadline: Deadline) -> ConflictGraph:
        if len(moves) > FEW_MOVES:
            with suppress(InputError, OverflowError, RecursionError, NotImplementedError):
                if graph := graph_of(game):
                    rows = _nearby(game, graph, moves, deadline)
                else:
                    rows = _evaluated(
                        self._family(game) or Boards.just(game), game, moves, deadline
                    )
                if _agrees_on_a_sample(game, moves, rows):
                    sides = sides_of(game, [*enumerate(moves)])
                    return ConflictGraph(tuple(moves), tuple(rows), sides)
        return ConflictGraph.of(game, moves, deadline)

    def _family(self, game: AnyGame) -> Boards | None:
        """The game at every size, if it can be compiled once for all."""
        if not game.rules or is_partisan(game) or (not game.custom and game.box):
            return None
        kind: object
        if game.custom:
            # Rules that read the name or the ranges, which vary too, are refused.
            like, sides = SimpleNamespace(custom=True, rules=game.rules), tuple(game.parameters)
            boards = Boards(like, sides, (), sides)
            vars(boards)["coordinates"] = kind = tuple(game.coordinates)
        else:
            boards = Boards(game, ("rows", "cols", "digits"))
            kind = replace(game, rows=0, cols=0, digits=0, rules=None)
        if (key := (id(game.rules), boards.sides, kind)) not in self._families:
            self._families[key] = None
            with suppress(InputError):
                # `allowed` runs between the boards, and so must be seen to change nothing.
                calls = boards.on_moves(game.rules.allowed, as_condition, 1), boards.clash
                if all(isinstance(it.error, type) for call in calls for it in call.failures):
                    self._families[key] = boards
        return self._families[key]


def _evaluated(
    boards: Boards, game: AnyGame, moves: Sequence[Move], deadline: Deadline
) -> list[int]:
    import numpy as np

    from ..logic.arrays import Numbers, holds

    rows = list[int]()
    sizes = {unfolded(it): Numbers.of(getattr(game, it.value)) for it in boards.variables}
    a, b = map(unfolded, boards.moves)
    asked = unfolded(boards.clash.unguarded), raising(boards.clash.failures)
    columns = [Numbers.of(np.array(column, np.int64)) for column in zip(*moves, strict=True)]
    step = max(1, PAIRS_AT_ONCE // len(moves))
    for start in range(0, len(moves), step):
        deadline.check()
        some = [Numbers(it.values[start : start + step, None], it.bound) for it in columns]
        clashes, raised = holds(asked, sizes | dict(zip(a + b, some + columns, strict=True)))
        if raised.any():
            raise NotImplementedError
        rows += from_flags(np.broadcast_to(clashes, (len(some[0].values), len(moves))))
    return rows


def _nearby(game: AnyGame, graph: Kayles, moves: Sequence[Move], deadline: Deadline) -> list[int]:
    """On a graph, only moves at one vertex or at the two ends of an edge need be asked about."""
    at, rows = defaultdict[int, list[int]](list), [0] * len(moves)
    for number, move in enumerate(moves):
        for vertex in graph.edges[move[0]] if graph.on_edges else move[:1]:
            at[vertex].append(number)
    for one, other in (*zip(at, at, strict=True), *(() if graph.on_edges else graph.edges)):
        deadline.check()
        for a, b in product(at[one], at[other]):
            if clash(game, moves[a], moves[b]):
                rows[a] |= 1 << b
                rows[b] |= 1 << a
    return rows


def _agrees_on_a_sample(game: AnyGame, moves: Sequence[Move], rows: list[int]) -> bool:
    """In each row, the model is asked about the first and last clash, and one pair at random."""
    chance = Random(0)
    return all(
        clash(game, moves[a], moves[b]) == rows[a] >> b & 1
        for a in chance.choices(range(len(moves)), k=ROWS_SAMPLED)
        for b in (lowest_bit(rows[a]), rows[a].bit_length() - 1, chance.randrange(len(moves)))
    )
