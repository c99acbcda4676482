"""The top of a long search: its answers, its progress, and its resumption."""

import json
from copy import deepcopy

import pytest

from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.solver import Settled, Solver, roots, watching
from sudokuvs.checkers.values.store import ValueStore
from sudokuvs.model import Position, grid

VERSION_1 = (
    '{"version": 1, "rules": "6dab553abf9118bd7b32671d1d4ff159", "misere": false, "answers'
    '": {"178ae0acf7f5c5ab692c698ac329d4fd": {"0": false}, "1240a4684403b160e6597a653a88f5'
    '6c": {"0": true}}, "checksum": "3dcc7ba615c9442bc33a3c7c245a04ef150772248631f181eb8a2'
    '1c6a37c8817"}\n'
)


@pytest.fixture(autouse=True)
def every_search_is_long(monkeypatch):
    monkeypatch.setattr(roots.Roots, "_briefly", lambda *_: None)
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_NOTES", 0)


@pytest.mark.parametrize("misere", [False, True])
def test_random_rules_afresh_and_resumed(either_engine, misere, random_game, brute_force):
    for seed in range(40):
        game, saves = random_game(seed), [{}]
        value, winning = brute_force(game, Position(), misere)
        for _ in range(2):
            settled = Settled(saves[len(saves) // 2], lambda it: saves.append(deepcopy(it)))  # noqa: B023
            solver = Solver(ConflictGraph.of(game), misere, jobs=1, settled=settled)
            assert solver.mover_wins() == bool(value)
            assert solver.best_move() in (winning or [None])
            assert misere or solver.nimber() == value
            assert sorted(solver.winning_moves()) == winning


QUESTIONS = [
    (False, Solver.mover_wins, "who wins"),
    (True, lambda solver: sorted(solver.winning_moves()), "which moves win"),
    (False, Solver.nimber, "is the nimber 0"),
]


@pytest.mark.parametrize(("misere", "ask", "question"), QUESTIONS)
def test_a_stopped_search_repeats_no_settled_move(tmp_path, monkeypatch, misere, ask, question):
    graph, asked, notes = ConflictGraph.of(grid(4, 6, king=True)), [], []

    def search(progress):
        solver = Solver(graph, misere, progress=progress, settled=store.settled(graph))
        solver.engine = engine = solver.compiled_engine(1, 1 << 24)
        answer = engine.has_nimber
        monkeypatch.setattr(engine, "has_nimber", lambda *it: asked.append(it) or answer(*it))
        return ask(solver)

    def stop(note):
        if "2 of" in note:
            raise KeyboardInterrupt

    store = ValueStore(misere)
    expected, whole = search(notes.append), asked[:]
    assert any(note.startswith(f"{question}? 1 of 6 root moves settled; ") for note in notes)
    assert not any("resumed" in note for note in notes)
    store, asked[:] = ValueStore(misere, tmp_path), []
    with pytest.raises(KeyboardInterrupt):
        search(stop)
    assert len(asked) == 2
    assert (search(notes.append), asked) == (expected, whole)
    assert notes[-1].startswith("resumed; ")


def test_a_damaged_file_counts_as_missing(tmp_path):
    graph, store = ConflictGraph.of(grid(4, 6, king=True)), ValueStore(False, tmp_path)
    Solver(graph, settled=store.settled(graph)).mover_wins()
    (file,) = tmp_path.iterdir()
    sound = file.read_text()
    assert store.settled(graph).resumed
    assert not ValueStore(True, tmp_path).settled(graph).resumed
    lie, other = sound.replace("true", "false"), json.dumps({**json.loads(sound), "version": 2})
    for text in sound[:-9], lie, other, "[]", "":
        file.write_text(text)
        assert not store.settled(graph).resumed


def test_a_version_1_file_opens(tmp_path):
    graph = ConflictGraph.of(grid(2, 2, king=True))
    (tmp_path / f"{graph.digest}.json").write_text(VERSION_1)
    settled = ValueStore(False, tmp_path).settled(graph)
    assert [settled.answer(*it) for it in ((0b1111, 0), (0, 0), (0, 1))] == [False, True, False]
