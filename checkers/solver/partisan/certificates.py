"""Making the proofs that `checker` describes. Nothing here is trusted."""

from collections.abc import Generator, Hashable, Iterable, Iterator
from typing import NamedTuple

from ....model import LEFT, PLAYERS, AnyGame, Position
from ....model.colouring import colouring_of
from ....support.progress import Progress, silent
from ....support.time_limit import Deadline
from ...bits import bit_count, lowest_bit, members, set_of
from ...graph import ConflictGraph
from ..certificates import (
    INDEX_SHARE,
    Certified,
    Lemmas,
    Limits,
    TooLarge,
    as_line,
    game_fields,
    work_through,
)
from ..checker import SYMBOLS
from ..solver import MEMORY
from . import reading
from .checker import Proof
from .engine import Form, PlainEngine, Turn, options, side_of
from .pruning import cover, is_dominated, lead, trimmed
from .solver import PartisanSolver, starter_wins


def certify_outcome(
    game: AnyGame,
    position: Position,
    graph: ConflictGraph,
    misere: bool,
    deadline: Deadline,
    jobs: int | None,
    memory: int,
    progress: Progress,
    limits: Limits,
) -> Certified:
    """`graph` is that of the position's legal moves."""

    def watch(note: str) -> None:
        if solver.nodes > limits.positions:
            raise TooLarge(f"the search may visit at most {limits.positions:,} positions")
        progress(note)

    spared, (left, right) = memory // INDEX_SHARE, graph.sides
    solver = PartisanSolver(graph, misere, deadline, jobs, memory - spared, watch)
    outcome, lemmas, roots = prove(solver, spared, progress, limits)
    data = {
        "format": reading.FORMAT,
        "version": reading.VERSION,
        **game_fields(game),
        "colouring": colouring_of(game) or "",
        "rules": reading.digest(graph.moves, graph.clashes, left, right),
        "position": list(position),
        "misere": misere,
        "outcome": outcome,
        **dict(zip(PLAYERS, roots, strict=True)),
        "lemmas": lemmas,
    }
    count = lemmas.count(";") + bool(lemmas)
    return Certified(as_line(data), starter_wins(outcome, LEFT), count, None, None, outcome)


def prove(
    solver: PartisanSolver,
    memory: int = MEMORY // INDEX_SHARE,
    progress: Progress = silent,
    limits: Limits | None = None,
) -> Proof:
    """A proof of the outcome. `memory` is for the lemmas' table. Past a limit it raises GaveUp."""
    outcome = solver.outcome()

    def attempt() -> Proof:
        lemmas = Lemmas(solver.deadline, progress, limits or Limits())
        left, right = map(_Prover(solver, memory, lemmas).root, map(solver.turn, PLAYERS))
        return Proof(outcome, ";".join(lemmas.texts), (left, right))

    return solver.with_engine(attempt)


class _Core(NamedTuple):
    """A turn without needless moves. Each player's spare moves are listed apart."""

    turn: Turn
    form: Form
    my_spares: list[int]
    their_spares: list[int]

    @property
    def spare(self) -> int:
        return len(self.my_spares) - len(self.their_spares)


class _Lemma(NamedTuple):
    """Both lists follow its form, and then its spare moves. `symbols` names the mover's moves."""

    number: int
    spare: int
    symbols: list[str]
    theirs: list[int]


# Each yields the positions that need a lemma first.
Writing = Generator[_Core, None, str]


class _Prover:
    def __init__(self, solver: PartisanSolver, memory: int, lemmas: Lemmas) -> None:
        self._graph, self._misere, self._engine = solver.graph, solver.misere, solver.engine
        # An engine that knows the lemmas alone finds the moves that need no new one.
        plain = isinstance(solver.engine, PlainEngine)
        self._index = solver.engine if plain else solver.compiled_engine(1, memory)
        self._me, self._you = side_of(solver.graph), side_of(solver.graph)
        self._lemmas, self._proved = lemmas, dict[Hashable, _Lemma]()

    def root(self, turn: Turn) -> str:
        found = []

        def task() -> Iterator[_Core]:
            found.append((yield from (self._win if self._engine.wins(turn) else self._loss)(turn)))

        work_through(task(), self._lemma)
        return found[0]

    def _lemma(self, core: _Core) -> Iterator[_Core]:
        image = None if self._misere else self._engine.mirror(core.turn)
        spare = 0 if image else core.spare
        moves = core.form.mine + core.my_spares[: max(spare, 0)]
        replies = core.form.theirs + core.their_spares[: max(-spare, 0)]
        turn, words = Turn(core.turn.player, set_of(moves), set_of(replies)), []
        if image:
            names = _names(turn.theirs)
            words = ["mirror", "".join(names[image[move]] for move in members(turn.mine))]
        else:
            for move in members(turn.mine):
                if (better := self._better(turn, move)) != move:
                    words.append(f"={better}")
                else:
                    words.append((yield from self._win(turn.after(self._graph.clashes[move]))))
        number = self._lemmas.add(" ".join([f"{turn.mine:x}:{turn.theirs:x}", *words]))
        symbols = list(map(_names(turn.mine).__getitem__, moves))
        self._proved[core.form.key] = _Lemma(number, spare, symbols, replies)
        self._index.learn(core.turn, spare)

    def _better(self, turn: Turn, move: int) -> int:
        """A move that is at least as good, and is not dominated."""
        _, mine, theirs = turn
        if self._misere or not is_dominated(self._me, move, mine, theirs):
            return move
        rows = self._graph.clashes
        return next(
            rival
            for rival in members(rows[move] & mine)
            if not (mine & rows[rival] & ~rows[move] | theirs & rows[move] & ~rows[rival])
            and not is_dominated(self._me, rival, mine, theirs)
        )

    def _win(self, turn: Turn) -> Writing:
        if not turn.mine:
            return "-"
        for engine in (self._index, self._engine):
            if (move := engine.known_move(turn)) is not None:
                break
        else:
            move = next(m for m, left in options(self._graph, turn) if not self._engine.wins(left))
        return f"{move}{(yield from self._loss(turn.after(self._graph.clashes[move])))}"

    def _loss(self, turn: Turn) -> Writing:
        player, mine, theirs = turn
        stand_in = {move: move for move in members(mine)}
        my_spares = their_spares = 0
        if not self._misere:
            margin, chosen = lead(self._you, self._me, theirs, mine, False)
            if margin >= 0:
                cliques = [self._me.notes[first] for first in members(cover(self._me, mine))]
                return _count(turn, cliques, self._stocks(mine, cliques, chosen))
            mine, my_spares = trimmed(self._me, mine, theirs)
            theirs, their_spares = trimmed(self._you, theirs, mine)
            for move in members(turn.mine & ~(mine | my_spares)):
                while not (mine | my_spares) >> stand_in[move] & 1:
                    stand_in[move] = lowest_bit(self._me.notes[stand_in[move]])
        rest = Turn(player, mine, theirs)
        core = _Core(
            rest, self._engine.form(rest), *map(list, map(members, (my_spares, their_spares)))
        )
        moves, replies = core.form.mine + core.my_spares, core.form.theirs + core.their_spares
        text, read, used = "", 0, 0
        if mine | theirs:
            # A lemma in which the mover has more to spare serves too.
            if core.form.key not in self._proved or self._proved[core.form.key].spare < core.spare:
                yield core
            lemma = self._proved[core.form.key]
            symbols = dict(zip(moves, lemma.symbols, strict=False))
            names, read, used = _names(turn.theirs), len(symbols), len(lemma.theirs)
            first = "".join([symbols.get(kept, ".") for kept in stand_in.values()])
            second = "".join(
                [names[b] for _, b in sorted(zip(lemma.theirs, replies, strict=False))]
            )
            text = f"+{lemma.number}/{first}/{second}"
        cliques = [set_of(m for m in stand_in if stand_in[m] == kept) for kept in moves[read:]]
        return text + _count(turn, cliques, [[[move]] for move in replies[used:][: len(cliques)]])

    def _stocks(self, mine: int, cliques: list[int], chosen: int) -> list[list[list[int]]]:
        """Safe moves stand alone. The runs are paired, the best with the next best."""
        rows, runs, safe = self._graph.clashes, dict[int, list[int]](), []
        for move in sorted(members(chosen), key=lambda move: -bit_count(rows[move] & mine)):
            if threats := rows[move] & mine:
                runs.setdefault(next((t for t in runs if t & threats), threats), []).append(move)
            else:
                safe.append([[move]])
        ranked = sorted(runs, key=lambda t: -len(runs[t]) - sum(not c & ~t for c in cliques))
        return safe + [[runs[a], runs[b]] for a, b in zip(ranked[::2], ranked[1::2], strict=False)]


def _names(moves: int) -> dict[int, str]:
    return dict(zip(members(moves), SYMBOLS, strict=False))


def _count(turn: Turn, cliques: list[int], stocks: Iterable[list[list[int]]]) -> str:
    if not cliques:
        return ""
    places = sorted((move, at) for at, clique in enumerate(cliques) for move in members(clique))
    name = _names(turn.theirs).__getitem__
    texts = ("|".join("".join(map(name, run)) for run in stock) for stock in stocks)
    return "*" + "/".join(["".join(SYMBOLS[at] for _, at in places), *texts])
