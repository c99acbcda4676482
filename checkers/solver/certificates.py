"""Making the certificates that `checker` describes. Nothing here is trusted."""

import json
from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import inf
from typing import NamedTuple, TypeVar
from weakref import proxy

from ...model import AnyGame, Game, Position, legal_moves
from ...model.colouring import house_rules_of
from ...model.kayles import graph_of
from ...support.progress import Progress, silent
from ...support.time_limit import Deadline, GaveUp
from ..bits import members, set_of
from ..graph import ConflictGraph
from . import checker
from .checker import SYMBOLS
from .engine import Form, options
from .plain import PlainEngine
from .solver import MEMORY, Solver

T = TypeVar("T")

# Of the memory allowed, this part goes to the table of lemmas.
INDEX_SHARE = 8
_HEADING_BYTES = 1 << 16
_MANY_MOVES = 64


class Certified(NamedTuple):
    """`line` has no newline. `nimber` is None unless it is certified.

    Only a partisan game has an `outcome`, and the mover is then Left.
    """

    line: str
    mover_wins: bool
    lemmas: int
    nimber: int | None
    why_no_nimber: str | None
    outcome: str | None = None


class Limits(NamedTuple):
    """On the lemmas' text, on the positions that a search visits, and on finding the nimber."""

    bytes: int = checker.MOST_BYTES - _HEADING_BYTES
    positions: float = inf
    nimber_seconds: float = inf


class TooLarge(GaveUp):
    """The certificate, or the search for it, would pass a limit on its size."""


def certify(
    game: AnyGame,
    position: Position,
    misere: bool = False,
    deadline: Deadline | None = None,
    jobs: int | None = None,
    memory: int = MEMORY,
    progress: Progress = silent,
    *,
    winner: bool = False,
    limits: Limits | None = None,
) -> Certified:
    """A certificate of the nimber or the outcome, or only of who wins. It may raise GaveUp.

    The nimber is given up if it passes a limit, or takes half of the time that is left.
    """
    if reason := _why_not_covered(game, position):
        raise GaveUp(reason)
    deadline, limits = deadline or Deadline(None), limits or Limits()
    moves = deadline.enforce(lambda: legal_moves(game, position))
    if len(moves) > checker.MOST_MOVES:
        raise GaveUp(f"a certificate covers at most {checker.MOST_MOVES:,} legal moves")
    graph = deadline.enforce(lambda: ConflictGraph.of(game, moves))
    if graph.sides:
        from .partisan.certificates import certify_outcome

        return certify_outcome(
            game, position, graph, misere, deadline, jobs, memory, progress, limits
        )
    spared, searched = memory // INDEX_SHARE, 0

    def watch(note: str) -> None:
        if nodes() - searched > limits.positions:
            raise TooLarge(f"the search may visit at most {limits.positions:,} positions")
        progress(note)

    def proved(by_a_move: bool) -> tuple[list[str], str]:
        return solver.with_engine(
            lambda: _Prover(solver, spared, progress, limits).prove(by_a_move)
        )

    solver = Solver(graph, misere, deadline, jobs, memory - spared, watch)
    # A cycle through `watch` would keep the table alive after the certificate is made.
    nodes = partial(getattr, proxy(solver), "nodes")
    mover_wins, found, why_no_nimber = solver.mover_wins(), None, None
    nimber = None if winner or misere or mover_wins else 0
    if mover_wins and not (winner or misere):
        try:
            with deadline.within(deadline.left() / 2):
                with deadline.within(limits.nimber_seconds):
                    value = solver.nimber()
                found, nimber = proved(by_a_move=False), value
        except GaveUp as stop:
            searched, why_no_nimber = solver.nodes, str(stop)
    lemmas, root = found or proved(by_a_move=mover_wins)
    data = {
        "format": checker.FORMAT,
        "version": checker.VERSION,
        **game_fields(game),
        "rules": checker.digest(moves, graph.clashes),
        "position": list(position),
        "misere": misere,
        "mover_wins": mover_wins,
        "nimber": nimber,
        "root": root,
        "lemmas": ";".join(lemmas),
    }
    return Certified(as_line(data), mover_wins, len(lemmas), nimber, why_no_nimber)


def game_fields(game: AnyGame) -> dict[str, object]:
    return {**checker.game_fields(game), "house_rules": bool(house_rules_of(game))}


def as_line(data: dict[str, object]) -> str:
    return json.dumps(data, separators=(",", ":"), default=int, ensure_ascii=False)


def _why_not_covered(game: AnyGame, position: Position) -> str | None:
    if not game.custom:
        return (
            None
            if checker.is_small(game)
            else (
                f"a certificate's board has at most {checker.MOST_CELLS:,} cells, "
                f"and {checker.MOST_TRIPLES:,} pairs of a cell and a digit"
            )
        )
    if not (graph_of(game) or isinstance(game.rules, checker.RulesOfAFamily)):
        return "a certificate needs a game file to check it against"
    if not checker.is_small(game):
        return f"a certificate's coordinates span at most {checker.MOST_TRIPLES:,} moves"
    numbers = (len(position) + 5) * (len(game.coordinates) + 1) + len(game.parameters)
    if numbers > 4 * checker.MOST_CELLS + 20:
        return "the position has more moves than a certificate can list"
    return None


def certified_winner(game: Game, misere: bool = False, jobs: int | None = None) -> Certified:
    """For claims: a fresh certificate of the empty board, and the verdict that the checker read."""
    made = certify(game, Position(), misere, jobs=jobs, winner=True)
    found = checker.read(made.line.encode(), game.rules)
    if (found.game, found.position, found.misere) != (game, Position(), misere):
        raise checker.Rejected("it answers another question")
    checker.check(found)
    return made._replace(mover_wins=found.mover_wins)


class Lemmas:
    """The texts written so far, within the limits."""

    def __init__(self, deadline: Deadline, progress: Progress, limits: Limits) -> None:
        self._deadline, self._progress, self._most_bytes = deadline, progress, limits.bytes
        self.texts, self._bytes = list[str](), 0

    def add(self, text: str) -> int:
        """Returns its number."""
        self.texts.append(text)
        self._bytes += len(text.encode()) + 1
        if self._bytes > self._most_bytes:
            raise TooLarge(f"a certificate may have at most {self._most_bytes:,} bytes of lemmas")
        if len(self.texts) > checker.MOST_LEMMAS:
            raise TooLarge(f"a certificate may have at most {checker.MOST_LEMMAS:,} lemmas")
        self._deadline.check()
        self._progress(f"{len(self.texts):,} lemmas written, {self._bytes >> 20} MB")
        return len(self.texts) - 1


def work_through(task: Iterator[T], start: Callable[[T], Iterator[T]]) -> None:
    """Each task yields those that must come first, since a game can outlast Python's stack."""
    tasks = [task]
    while tasks:
        if needed := next(tasks[-1], None):
            tasks.append(start(needed))
        else:
            tasks.pop()


class _Lemma(NamedTuple):
    """`symbols` names its moves, in the order of its form."""

    number: int
    symbols: str


class _Prover:
    def __init__(self, solver: Solver, memory: int, progress: Progress, limits: Limits) -> None:
        self._graph, self._misere, self._engine = solver.graph, solver.misere, solver.engine
        # An engine that knows the lemmas alone finds the moves that need no new one.
        plain = isinstance(solver.engine, PlainEngine)
        self._index = solver.engine if plain else solver.compiled_engine(1, memory)
        self._proved: dict[Hashable, _Lemma] = {}
        self._unvalued: dict[Hashable, _Lemma] = {}
        self._lemmas = Lemmas(solver.deadline, progress, limits)

    def prove(self, by_a_move: bool) -> tuple[list[str], str]:
        moves = self._graph.allowed
        root: list[str] = []
        move = self._option(moves, 0) if by_a_move else None
        work_through(self._step(moves, move, root), self._lemma)
        return self._lemmas.texts, root[0]

    def _option(self, moves: int, nimber: int) -> int | None:
        """A move that leaves the nimber. There is one, unless the moves have a lesser nimber."""
        # On a large board, seeing that the moves are worth 0 is far quicker than trying each.
        if nimber and moves.bit_count() > _MANY_MOVES and self._engine.mirror(moves):
            return None
        for engine in (self._index, self._engine):
            if (move := engine.known_option(moves, nimber)) is not None:
                return move
        if any(self._engine.has_nimber(moves, less) for less in range(nimber)):
            return None
        for move, left in options(self._graph, moves):
            if self._engine.has_nimber(left, nimber):
                return move
        return None

    def _lemma(self, form: Form) -> Iterator[Form]:
        moves, clashes = set_of(map(ord, form.order)), self._graph.clashes
        value = 0 if self._misere else self._engine.nimber(moves)
        if not (value or self._misere) and (image := self._engine.mirror(moves)):
            symbols = dict(zip(members(moves), SYMBOLS, strict=False))
            proof = ["mirror", "".join(symbols[image[move]] for move in symbols)]
        else:
            proof, lesser = [str(value)], list[str]()
            made: set[int | None] = set()
            for less in range(value):
                made.add(reply := self._option(moves, less))
                yield from self._step(moves, reply, lesser)
            for move in members(moves):
                if move in made:
                    proof.append("=")
                    continue
                left = moves & ~clashes[move]
                made.add(reply := self._option(left, value))
                yield from self._step(left, reply, proof)
            proof += lesser
        self._proved[form.key] = self._written(form, proof)
        self._index.learn(moves, value)

    def _step(self, moves: int, move: int | None, proof: list[str]) -> Iterator[Form]:
        """Add a step to the proof. It yields the components that need a lemma first."""
        forms = self._engine.forms(moves if move is None else moves & ~self._graph.clashes[move])
        keys, words = [form.key for form in forms], ["-" if move is None else str(move)]
        for at, form in enumerate(forms):
            # Copies cancel in pairs, whatever they are worth.
            if keys.count(form.key) % 2 and form.key not in keys[at + 1 :]:
                if form.key not in self._proved:
                    yield form
                lemma = self._proved[form.key]
            else:
                if form.key not in self._unvalued:
                    self._unvalued[form.key] = self._written(form, [])
                lemma = self._unvalued[form.key]
            words.append(f"{lemma.number}/{form.places.translate(lemma.symbols)}")
        proof.append("+".join(words))

    def _written(self, form: Form, proof: list[str]) -> _Lemma:
        number = self._lemmas.add(" ".join([f"{set_of(map(ord, form.order)):x}", *proof]))
        symbols = dict(zip(sorted(form.order), SYMBOLS, strict=False))
        return _Lemma(number, "".join(map(symbols.__getitem__, form.order)))
