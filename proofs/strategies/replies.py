"""Is there, on one board, a winning reply that depends on the last move alone? A SAT problem.

Say that the exchange `a, reply(a)` spares the moves that clash with neither. By the two-exchange
lemma, legal replies win exactly when each exchange that spares b also spares reply(b). That comes
to two conditions, which are what the solver is given:

1. If a's exchange spares b, then b's spares a.
2. Whatever a's exchange spares, reply(a)'s spares too.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import z3
from numpy.typing import NDArray

from ...checkers.bits import members
from ...checkers.graph import ConflictGraph
from ...checkers.solver.plain import Outgrown, PlainEngine
from ...checkers.symmetry import Permutations, automorphisms, kept_by, least_in_orbits
from ...model import Move
from ...support.interrupts import cancellable
from ...support.time_limit import Deadline, GaveUp
from .exhaustion import refutation

# About a gigabyte in the solver.
MOST_LITERALS = 8_000_000
MOST_SYMMETRIES, MOST_GENERATORS = 500, 16
FIRST_CONFLICTS = 20_000
LARGEST_VALUED, MOST_STEPS = 30, 100_000

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]


class TooLarge(GaveUp):
    """The formula would not fit in memory."""


class ReplyTable(NamedTuple):
    """An opening, or None to play second, and the reply to each move that it leaves."""

    opening: Move | None
    replies: dict[Move, Move]


class _Postponed(Exception):
    """This much effort was not enough."""


def winning_table(
    graph: ConflictGraph, deadline: Deadline, openings: Sequence[Move | None] | None = None
) -> ReplyTable | None:
    """None when there is none, after these openings or by default after any. Raises GaveUp.

    A hard opening is put off, so that it cannot hide an easy one that wins.
    """
    pending = _distinct_openings(graph) if openings is None else openings
    effort, engine = FIRST_CONFLICTS, PlainEngine(graph, False, deadline, MOST_STEPS)
    while pending:
        postponed = []
        for opening in pending:
            deadline.check()
            gone = 0 if opening is None else graph.clashes[graph.number[opening]]
            if _mover_plainly_wins(graph, left := graph.allowed & ~gone, engine):
                continue
            try:
                replies = _replies(graph.subgraph([*members(left)]), effort, deadline)
            except _Postponed:
                postponed.append(opening)
                continue
            if replies is not None:
                return ReplyTable(opening, replies)
        pending, effort = postponed, min(10 * effort, 2**31) if postponed[1:] else 2**31
    return None


def _distinct_openings(graph: ConflictGraph) -> list[Move | None]:
    if not graph.moves:
        return [None]
    _require_room(graph.matrix)
    least = least_in_orbits(list(_symmetries(graph).astype(np.intp)))
    return [None, *(graph.moves[at] for at in members(graph.allowed) if least[at] == at)]


def _symmetries(graph: ConflictGraph) -> Permutations:
    """Some to generate orbits with: swaps of two lines or digits, and others of the graph."""
    found = automorphisms(graph, MOST_SYMMETRIES)
    maps = list(np.random.default_rng(0).permutation(found)[:MOST_GENERATORS])
    for field in graph.moves[0]._fields:
        for one, other in combinations({getattr(move, field) for move in graph.moves}, 2):
            swap = {one: other, other: one}
            values = [getattr(move, field) for move in graph.moves]
            images = [
                graph.number.get(move._replace(**{field: swap.get(value, value)}))
                for move, value in zip(graph.moves, values, strict=True)
            ]
            if None not in images:
                maps.append(np.array(images, np.int16))
    return kept_by(graph, np.array(maps))


def _orbit(maps: Permutations, a: int, b: int) -> tuple[NDArray[np.intp], ...]:
    """The images of a pair of moves, as an array of first moves and one of second moves."""
    seen = np.zeros((maps.shape[1],) * 2, np.bool_)
    new = seen.copy()
    new[a, b] = True
    while new.any():
        seen |= new
        first, second = np.nonzero(new)
        new[maps[:, first], maps[:, second]] = True
        new &= ~seen
    return np.nonzero(seen)


def _mover_plainly_wins(graph: ConflictGraph, moves: int, engine: PlainEngine) -> bool:
    """Many small parts are easy to value, and hard for SAT, which cannot see a parity."""
    if any(part.bit_count() > LARGEST_VALUED for part in graph.components(moves)):
        return False
    try:
        return not engine.has_nimber(moves, 0)
    except Outgrown:
        return False


def _replies(graph: ConflictGraph, effort: int, deadline: Deadline) -> dict[Move, Move] | None:
    """For the second player. Once a reply to the first move fails, so do its symmetric images."""
    if not graph.moves:
        return {}
    free = ~graph.matrix
    if not free.any(axis=1).all():
        return None
    _require_room(graph.matrix)
    answers = np.where(free, np.cumsum(free).reshape(free.shape), 0)
    solver = z3.SolverFor("QF_FD", ctx=z3.Context())
    solver.set(max_conflicts=effort, ctrl_c=False)
    solver.from_string(_dimacs(graph.matrix, answers, deadline))
    maps = _symmetries(graph)
    untried = free.copy()
    for reply in np.flatnonzero(free[0]):
        if untried[0, reply]:
            if _satisfiable(solver, int(answers[0, reply]), deadline):
                return _read(solver, graph, answers)
            images = _orbit(maps, 0, int(reply))
            untried[images] = False
            units = np.unique(answers[images]).tolist()
            solver.from_string(f"p cnf {units[-1]} 0\n" + "".join(f"-{x} 0\n" for x in units))
    return None


def _satisfiable(solver: Any, assumed: int, deadline: Deadline) -> bool:
    solver.set(timeout=int(min(deadline.left(), 10**6) * 1000) + 10)
    answer = cancellable(lambda: solver.check(z3.Bool(assumed, solver.ctx)), solver.ctx.interrupt)
    if answer != z3.unknown:
        return bool(answer == z3.sat)
    deadline.check()
    raise _Postponed if "conflicts" in solver.reason_unknown() else TooLarge


def _read(solver: Any, graph: ConflictGraph, answers: Numbers) -> dict[Move, Move]:
    model = solver.model()

    def chosen(variable: int) -> bool:
        return bool(variable and z3.is_true(model[z3.Bool(variable, solver.ctx)]))

    replies = [next(r for r, x in enumerate(row) if chosen(x)) for row in answers.tolist()]
    if refutation(graph.clashes, dict(enumerate(replies))):
        raise AssertionError("the solver's replies do not win")
    return {move: graph.moves[reply] for move, reply in zip(graph.moves, replies, strict=True)}


def _require_room(clashes: Flags) -> None:
    free = (~clashes).astype(np.float32)
    if 3 * float((free * (free @ clashes)).sum()) + 10 * float(free.sum()) > MOST_LITERALS:
        raise TooLarge


def _dimacs(clashes: Flags, answers: Numbers, deadline: Deadline) -> str:
    """`answers[a, r]` numbers the variable "the reply to a is r". It is 0 where they clash."""
    free, count = ~clashes, int(answers.max())
    weights = clashes.astype(np.float32)
    # "The reply to a clashes with b". By condition 1, one variable serves both orders.
    hits = np.minimum(answers, answers.T) + count
    # "The reply to a is r or an earlier move", which keeps it to one.
    so_far = answers + 2 * count
    text = [f"p cnf {3 * count} 0\n"]
    for a in range(len(clashes)):
        deadline.check()
        others = np.flatnonzero(free[a])
        own, hit, ladder = answers[a, others], hits[a, others], so_far[a, others]
        among = clashes[np.ix_(others, others)]
        r, b = np.nonzero(among)
        pairs = [
            *((-own[r], hit[b]), (-own, ladder)),
            *((-ladder[:-1], ladder[1:]), (-ladder[:-1], -own[1:])),
        ]
        flat = np.concatenate([np.stack(pair, axis=1) for pair in pairs]).ravel().tolist()
        text.append("%d %d 0\n" * (len(flat) // 2) % tuple(flat))
        # Condition 2: the reply s to r clashes with nothing that a and r spare.
        follows = ((free[a] & free[others]) @ weights == 0) & free[others]
        clauses = [own.tolist()]
        for at, move in enumerate(others):
            clauses.append([-hit[at], *own[among[at]].tolist()])
            clauses.append([-own[at], *answers[move, follows[at]].tolist()])
        text += (" ".join(map(str, clause)) + " 0\n" for clause in clauses)
    return "".join(text)
