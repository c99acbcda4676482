"""A long thin graph is searched along its length, however its moves are numbered."""

from itertools import count
from random import Random

import networkx as nx
import pytest

from sudokuvs import api
from sudokuvs.checkers.bits import members, set_of
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.solver import Solver, along_its_length
from sudokuvs.checkers.values import analyst


def shuffled(graph):
    mixed = nx.Graph()
    mixed.add_nodes_from(Random(0).sample(list(graph), len(graph)))
    mixed.add_edges_from(graph.edges)
    return mixed


def conflicts(graph):
    place = {vertex: at for at, vertex in enumerate(graph)}
    rows = (set_of(place[it] for it in (vertex, *graph[vertex])) for vertex in graph)
    return ConflictGraph(tuple(graph), tuple(rows))


def pairs(graph):
    return {(a, b) for a, row in enumerate(graph.clashes) for b in members(row)}


@pytest.mark.parametrize(
    ("graph", "width"),
    [
        (nx.grid_2d_graph(3, 70), 3),
        (nx.cycle_graph(150), 2),
        (shuffled(nx.disjoint_union_all([nx.path_graph(n) for n in (90, 1, 60)])), 1),
    ],
)
def test_the_game_stays_the_same_and_becomes_narrow(graph, width):
    before = conflicts(graph)
    after = along_its_length(before)
    old = [before.number[move] for move in after.moves]
    assert sorted(old) == [*range(len(graph))]
    assert {(old[a], old[b]) for a, b in pairs(after)} == pairs(before)
    assert max(b - a for a, b in pairs(after)) == width


@pytest.mark.parametrize(
    "graph", [nx.grid_2d_graph(70, 3), nx.grid_2d_graph(13, 13), nx.complete_graph(130)]
)
def test_a_graph_with_little_to_gain_keeps_its_numbers(graph):
    assert along_its_length(before := conflicts(graph)) is before


def test_a_shuffled_path_costs_what_its_recurrence_costs(monkeypatch):
    size, values, solvers = 301, [0, 1], []

    def left_by(at, length):
        return values[max(at - 1, 0)] ^ values[max(length - at - 2, 0)]

    for length in range(2, size + 1):
        options = {left_by(at, length) for at in range(length)}
        values.append(next(value for value in count() if value not in options))

    def noted(*given, **named):
        solvers.append(Solver(*given, **named))
        return solvers[-1]

    monkeypatch.setattr(analyst, "Solver", noted)
    found = api.analyse(shuffled(nx.path_graph(size)), time_limit=60, jobs=1)
    assert found.nimber == values[size] > 0
    assert sorted(found.winning_moves) == [at for at in range(size) if not left_by(at, size)]
    assert sum(solver.nodes for solver in solvers) < 10 * size


def test_a_subgraph_keeps_the_order_given_and_the_sides():
    path = ConflictGraph(tuple("abcd"), (0b0011, 0b0111, 0b1110, 0b1100), (0b0011, 0b1100))
    expected = ConflictGraph(tuple("dac"), (0b101, 0b010, 0b101), (0b010, 0b101))
    assert path.subgraph([3, 0, 2]) == expected
