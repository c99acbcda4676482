"""The value of positions: all of a small game's, or one on any board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import InitVar, dataclass, field, replace
from math import inf
from os import PathLike
from os.path import realpath
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from ..checkers.boards import room
from ..checkers.census import Census, Layer
from ..checkers.games import Method
from ..formats.analyses import board_with_moves, is_drawn, move_list, rules_sentence
from ..formats.captions import board_sentence, described
from ..formats.exhibits import Board, Boards
from ..formats.game_files import CustomFamily, file_named, names_a_file
from ..formats.games import AnyFamily, boards_name, rules_in_force
from ..formats.graphs.diagrams import Diagram, diagram
from ..formats.graphs.games import GraphSource, names_a_graph
from ..formats.graphs.labels import labels_of
from ..formats.positions import as_position
from ..model import LEFT, PLAYERS, AnyGame, CustomGame, Move, Position, Rules, is_partisan
from ..model.colouring import Colouring, house_rules_of
from ..model.kayles import graph_of
from ..support import arguments
from ..support.errors import InputError
from ..support.progress import silent
from ..support.text import one_line
from ..support.time_limit import OUT_OF_TIME, OutOfTime, limit_each_call
from ..support.workers import Cluster, cluster_at
from .games import Named, any_game

if TYPE_CHECKING:
    from ..checkers.values.analyst import Resources
    from .certifying import Certifier

__all__ = ["Analysis", "Census", "Layer", "analyse", "census"]

T = TypeVar("T")

UNREAD_RULES = SimpleNamespace(description="house rules that did not finish loading")

OUTCOME_WORDS = {
    "L": "Left wins whoever starts",
    "R": "Right wins whoever starts",
    "N": "whoever starts wins",
    "P": "whoever starts loses",
}


class Question(NamedTuple):
    game: AnyGame
    position: Position
    misere: bool
    to_move: str = LEFT

    @property
    def mover(self) -> int:
        return len(self.position) % 2 + 1


@dataclass(frozen=True)
class Analysis:
    """What is not known is None, and so is the nimber under misère play.

    `winning_moves` is all of them, in order. `best_move` is one, and may be known without the rest.
    On a graph each is a vertex's label, or a pair of them for an edge.
    `theorem` names the one used, `reason` says why the work stopped short, if it did, and `rules`
    names the rules in force. `proof` is the file that a certificate was written to. `lean` is
    "checked", "failed" or "not run". `notes` say what came of Lean, and give signs that the house
    rules make another game than the one meant. Only a partisan game has an `outcome`, which is "L",
    "R", "N" or "P", and a player `to_move`, whose the moves are. It has no nimber.
    """

    mover_wins: bool | None = None
    nimber: int | None = None
    winning_moves: tuple[Move, ...] | None = None
    best_move: Move | None = None
    method: Method | None = None
    theorem: str | None = field(default=None, compare=False)
    reason: str | None = field(default=None, compare=False)
    rules: tuple[str, ...] = field(default=(), compare=False)
    proof: str | None = field(default=None, compare=False)
    why_no_proof: str | None = field(default=None, compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    lean: str | None = field(default=None, compare=False)
    why_no_lean: str | None = field(default=None, compare=False)
    outcome: str | None = None
    to_move: str | None = None
    # No field, so that `asdict` gives plain data.
    _question: InitVar[Question | None] = None

    def __post_init__(self, _question: Question | None) -> None:
        vars(self)["_question"] = _question

    def _repr_html_(self) -> str | None:
        from ..report.notebook import notebook_html

        if not vars(self)["_question"]:
            return None
        question = question_of(self)
        return notebook_html(account_of(question, self), pictures_of(question, self))


def census(
    game: Named,
    *,
    rules: object = None,
    cache: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], None] = silent,
) -> Census:
    """Count and value every position. A board that is out of reach raises InputError."""
    from ..checkers.census.classes import Classes
    from ..checkers.census.store import Store

    board = game_with_rules(game, rules)
    if is_partisan(board):
        raise InputError("a census covers no partisan game: `analyse` and `table` give its outcome")
    cache, jobs = arguments.flag(cache, "cache"), arguments.worker_count(jobs)
    scheduler = None if scheduler is None else arguments.text(scheduler, "scheduler")
    arguments.function(progress, "progress")
    classes = Classes.of(board)

    from ..checkers.census.solve import solve

    store = Store.of(classes.digest) if cache else None
    found = solve(classes, store, jobs=jobs, scheduler=scheduler, progress=progress).census
    return replace(found, rules=tuple(rules_in_force(board)), notes=house_notes([board]))


def analyse(
    game: Named,
    position: str | Position | Iterable[object] | None = None,
    *,
    misere: bool = False,
    rules: object = None,
    time_limit: float | None = None,
    jobs: int | None = None,
    proof: str | PathLike[str] | None = None,
    lean: str | PathLike[str] | None = None,
    winner: bool = False,
    to_move: str | None = None,
    memory: int | str | None = None,
    cache: bool = True,
    scheduler: str | None = None,
    progress: Callable[[str], None] = silent,
) -> Analysis:
    """Who wins from a position, or from the empty board, and by which moves.

    `proof` is a file for a certificate of the value, and `lean` one for Lean's kernel to check.
    If either cannot be made, its file is left alone. `winner` spares the nimber and the moves.
    `to_move` is for a partisan game: "left", by default, or "right". `memory` bounds the search's
    table, in bytes or as in "8G". With `cache`, a long search that was stopped resumes. A Dask
    `scheduler` spreads it over a cluster.
    """
    from ..checkers.values.analyst import SEARCH_SECONDS
    from .certifying import Certifier

    misere = arguments.flag(misere, "misere")
    seconds = arguments.seconds(time_limit)
    if seconds is None and time_limit is not None:
        seconds = inf
    resources = resources_of(jobs, memory, cache, scheduler)
    arguments.function(progress, "progress")
    winner = arguments.flag(winner, "winner")
    if to_move not in (None, *PLAYERS):
        raise arguments.wrong("to_move", '"left" or "right"', to_move)
    proof = None if proof is None else arguments.path(proof, "proof")
    lean = None if lean is None else arguments.path(lean, "lean")
    allowed = SEARCH_SECONDS if seconds is None else seconds
    board = loaded(game, allowed, lambda: any_game(game))
    keep_apart(game, rules, {"certificate": proof, "Lean file": lean})
    certifier = Certifier(proof, lean, seconds, progress)

    def work() -> Analysis:
        nonlocal board
        board = game_with_rules(board, rules)
        question = Question(board, as_position(board, position), misere, to_move or LEFT)
        with cluster_at(resources.scheduler) as cluster:
            return _answer(question, certifier, winner, resources, cluster)

    if rules is None and not house_rules_of(board):
        return work()
    try:
        return limit_each_call(allowed, work)
    except OutOfTime as stop:
        asked = Question(board, as_position(replace(board, rules=None), position), misere)
        return Analysis(
            reason=str(stop),
            rules=tuple(rules_in_force(board, board.rules or UNREAD_RULES)),
            why_no_proof=str(stop) if proof else None,
            lean="not run" if lean else None,
            why_no_lean=str(stop) if lean else None,
            notes=house_notes([board], 0),
            _question=asked,
        )


def resources_of(
    jobs: object = None, memory: object = None, cache: object = False, scheduler: object = None
) -> Resources:
    from ..checkers.solver import MEMORY
    from ..checkers.values.analyst import Resources
    from ..proofs.games.conflicts import GraphReader

    return Resources(
        arguments.worker_count(jobs),
        MEMORY if memory is None else arguments.memory(memory),
        arguments.flag(cache, "cache"),
        None if scheduler is None else arguments.text(scheduler, "scheduler"),
        GraphReader(),
    )


def keep_apart(game: object, rules: object, written: dict[str, Path | None]) -> None:
    """No file that is to be written may be one that was read, or another of them."""
    what, source = "rules", rules
    if names_a_graph(game):
        what, source = "graph", GraphSource.of(game).file
    elif isinstance(game, CustomGame):
        source = getattr(getattr(game.rules, "file", None), "name", None)
    elif isinstance(game, str | PathLike) and names_a_file(str(game)):
        source = file_named(str(game))
    taken = {realpath(source): what} if isinstance(source, str | PathLike) else {}
    for what, path in written.items():
        if path and (other := taken.setdefault(realpath(path), what)) != what:
            raise InputError(f"the {what} would overwrite the {other} in {one_line(path)}")


def _answer(
    question: Question,
    certifier: Certifier,
    winner: bool,
    resources: Resources,
    cluster: Cluster | None,
) -> Analysis:
    from ..checkers.values.analyst import DETAIL_SECONDS, Analyst, Wanted

    seconds = certifier.seconds
    if certifier.proof or certifier.lean:
        seconds = certifier.certify(*question[:3], winner, resources)
    if (made := certifier.made) and seconds is None:
        seconds = DETAIL_SECONDS
    analyst = Analyst(question.game, question.misere, resources, question.to_move, cluster=cluster)
    found = analyst.analyse(
        question.position,
        seconds,
        certifier.progress,
        mover_wins=made.mover_wins if made else None,
        nimber=made.nimber if made else None,
        outcome=made.outcome if made else None,
        wanted=Wanted.WINNER if winner else Wanted.EVERY_MOVE,
    )
    notes = list(house_notes([question.game], seconds))
    if cluster and is_partisan(question.game):
        notes.append("A partisan search is not spread over a cluster, so it ran on this machine.")
    if made and made.why_no_nimber:
        notes.append(f"Only the winner is certified. As for the nimber, {made.why_no_nimber}.")
    lean, said = certifier.check_in_lean(question.game)
    fields = dict(vars(found))
    if (labels := labels_of(question.game)) and found.best_move:
        fields["best_move"] = labels.label(found.best_move)
        fields["winning_moves"] = found.winning_moves and (*map(labels.label, found.winning_moves),)
    return Analysis(
        **fields,
        rules=tuple(rules_in_force(question.game)),
        proof=str(certifier.proof) if made and certifier.proof else None,
        why_no_proof=certifier.why_no_proof,
        notes=(*notes, *said),
        lean=lean,
        why_no_lean=certifier.why_no_lean,
        to_move=question.to_move if is_partisan(question.game) else None,
        _question=question,
    )


def house_rules(rules: object) -> Rules | None:
    """From a file, or from a module or an object with `allowed`, `clash` or `may_play`."""
    if rules is None:
        return None
    from ..proofs.strategies.files import load_rules

    return load_rules(rules)


def house_notes(games: Sequence[AnyGame], seconds: float | None = None) -> tuple[str, ...]:
    if not house_rules_of(games[0]):
        return ()
    from ..proofs.strategies.notes import notes_on

    return notes_on(games, seconds)


def loaded(name: object, seconds: float | None, load: Callable[[], T]) -> T:
    """What `load` makes of a name. If that is a game file's, its code has a time limit."""
    if not isinstance(name, str | PathLike) or not names_a_file(str(name)):
        return load()
    try:
        return limit_each_call(seconds, load)
    except OutOfTime as stop:
        raise InputError(f"{one_line(name)} did not finish loading, as {stop}") from None


def refuse_house_rules(games: AnyGame | AnyFamily, rules: object) -> None:
    if rules is not None and isinstance(games, CustomGame | CustomFamily):
        raise InputError(f"{boards_name(games)} has its own rules, and --rules is for boards")
    if rules is not None and isinstance(games.rules, Colouring):
        raise InputError(f"{boards_name(games)} has its own rules, so it takes no --rules")


def game_with_rules(game: Named, rules: object) -> AnyGame:
    refuse_house_rules(board := any_game(game), rules)
    return board if rules is None else replace(board, rules=house_rules(rules))


def question_of(found: Analysis) -> Question:
    return cast(Question, vars(found)["_question"])


def _shown_moves(found: Analysis) -> tuple[Move, ...]:
    moves = found.winning_moves or (() if found.best_move is None else (found.best_move,))
    return (
        tuple(map(labels.move, moves)) if (labels := labels_of(question_of(found).game)) else moves
    )


def _rules_may_hang(question: Question, found: Analysis) -> bool:
    """Drawing asks the rules, which may be what used up the time."""
    users = house_rules_of(question.game)
    return bool(users) and found.method is None and OUT_OF_TIME in str(found.reason)


def drawing_of(question: Question, found: Analysis) -> Board | None:
    game, position, *_ = question
    if _rules_may_hang(question, found):
        return None
    return board_with_moves(game, position, _shown_moves(found)) if is_drawn(game) else None


def pictures_of(question: Question, found: Analysis) -> list[Boards | Diagram]:
    """For a notebook or a page. A game that is too large has none."""
    game, position, *_ = question
    if game.custom and not _rules_may_hang(question, found):
        caption = "" if graph_of(game) else "Moves that clash are joined."
        picture = diagram(game, position, {*_shown_moves(found)}, caption)
        return [picture] if picture else []
    drawn = drawing_of(question, found)
    return [Boards(described(game), (drawn,))] if drawn else []


def account_of(question: Question, found: Analysis) -> list[str]:
    """The analysis in sentences."""
    game, moves = question.game, _shown_moves(found)
    lines = [board_sentence(game), rules_sentence(found.rules)]
    whose = f" for {found.to_move.title()}" if found.to_move else ""
    if len(moves) == room(game) > 0 and not whose:
        lines.append(f"Every move wins ({len(moves):,}).")
    elif found.winning_moves:
        lines.append(f"Winning moves{whose} ({len(moves):,}): {move_list(moves, game)}")
    elif moves:
        lines.append(f"One winning move{whose}, perhaps of many: {move_list(moves, game)}")
    if found.method is None:
        return [*lines, f"Undecided: no theorem applies, and {found.reason}.", *found.notes]
    outcome = "wins" if found.mover_wins else "loses"
    play = " under misère play" if question.misere else ""
    how = {"theorem": f"the {found.theorem} theorem", "census": "the census", "search": "search"}
    # The filled cells may be a puzzle's clues, which nobody played.
    mover = "The player to move" if question.position else "Player 1 is to move and"
    if found.to_move:
        mover = f"{found.to_move.title()} is to move and"
    lines.append(f"{mover} {outcome}{play}, by {how[found.method]}.")
    if found.to_move:
        known = found.outcome and f"{found.outcome}, so {OUTCOME_WORDS[found.outcome]}"
        lines.append(f"Outcome: {known or 'undecided'}.")
    elif not question.misere:
        lines.append(f"Nimber: {'not 0' if found.nimber is None else found.nimber}.")
    if found.reason:
        lines.append(f"No more is known, as {found.reason}.")
    if found.proof:
        lines.append(f"The certificate is in {one_line(found.proof)}.")
    return [*lines, *found.notes]
