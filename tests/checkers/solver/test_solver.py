"""The solver against brute force, and its promises on symmetry, memory and stopping."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from random import Random

import pytest

from sudokuvs.checkers.bits import members, set_of
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.solver import Solver, Transpositions, compiled, machine, running
from sudokuvs.checkers.solver.plain import PlainEngine
from sudokuvs.model import Move, Position, grid, latin, rectangle, sudoku
from sudokuvs.support.time_limit import Deadline, GaveUp


def solver_of(game, **options):
    return Solver(ConflictGraph.of(game), **options)


def graph_of(size, pairs):
    around = [{move} for move in range(size)]
    for a, b in pairs:
        around[a].add(b)
        around[b].add(a)
    return ConflictGraph(tuple(Move(0, col, 1) for col in range(size)), tuple(map(set_of, around)))


def agrees(game, misere, brute_force, jobs):
    value, winning = brute_force(game, Position(), misere)
    solver = solver_of(game, misere=misere, jobs=jobs)
    assert solver.mover_wins() == bool(value)
    assert solver.best_move() in (winning or [None])
    assert misere or solver.nimber() == value
    assert sorted(solver.winning_moves()) == winning


@pytest.mark.parametrize("misere", [False, True])
def test_random_rules(either_engine, misere, random_game, brute_force):
    for seed in range(150):
        agrees(random_game(seed), misere, brute_force, 1 + seed % 3)


@pytest.mark.parametrize("misere", [False, True])
def test_random_rules_with_several_words_of_moves(misere, random_game, brute_force):
    for seed in (0, 1, 2, 4, 5, 6, 7):
        agrees(random_game(seed, 130), misere, brute_force, 1 + seed % 3)


@pytest.mark.parametrize("game", [latin(0), latin(1), latin(3), rectangle(2, 3, 4), grid(2, 3, 2)])
def test_small_boards(either_engine, game, brute_force):
    for misere in (False, True):
        agrees(game, misere, brute_force, 2)


def test_a_path_is_dawsons_chess():
    values = [0, 1]
    for size in range(2, 141):
        options = {values[max(at - 1, 0)] ^ values[max(size - at - 2, 0)] for at in range(size)}
        values.append(min(set(range(size + 1)) - options))
    for size in (63, 64, 65, 128, 129, 140):
        path = Solver(graph_of(size, ((at, at + 1) for at in range(size - 1))), jobs=1)
        assert path.nimber() == values[size]
        # Each shorter path is searched for a few nimbers at most, wherever it lies.
        assert path.nodes < 10 * size


def test_a_long_strip_costs_what_its_recurrence_costs():
    """Kayles: a move knocks down one pin or two. 520 pins have 1,039 moves."""
    values = [0]
    for pins in range(1, 521):
        rests = [(at, pins - at - down) for down in (1, 2) for at in range(pins - down + 1)]
        values.append(min(set(range(99)) - {values[a] ^ values[b] for a, b in rests}))

    def kayles(pins):
        last = 2 * pins - 2
        near = ((a, b) for a in range(last) for b in (a + 1, a + 2 * (a % 2)) if b <= last)
        return graph_of(last + 1, near)

    table = Transpositions()
    solver = Solver(kayles(520), jobs=2, memory=table)
    assert solver.nimber() == values[520]
    assert solver.nodes < 20 * 520
    shorter = Solver(kayles(500), jobs=1, memory=table)
    assert (shorter.nimber(), shorter.nodes < 10) == (values[500], True)


def test_a_strip_with_gaps_is_split_as_the_plain_graph_is():
    chance = Random(0)
    for size, band, density in product((70, 128, 330), (1, 2, 5, 70), (0.5, 0.97)):
        near = ((at, at + by) for by in range(1, band + 1) for at in range(size - by))
        graph = graph_of(size, (it for it in near if chance.random() < density / (1 + band // 9)))
        engine = Solver(graph).compiled_engine(1, 1 << 26)
        for gaps in (0, 1, 3, 20):
            moves = graph.allowed & ~set_of(chance.sample(range(size), gaps))
            assert [form.component for form in engine.forms(moves)] == [*graph.components(moves)]


def test_a_stretch_has_one_key_alone_and_within_its_strip():
    """Made-up nimbers are planted, and each must be found under the right move alone."""
    chance, size = Random(0), 330
    pairs = [(at, at + by) for at in range(size - 9) for by in (1, chance.randint(4, 9))]
    pairs += [(at, at + 1) for at in range(size - 9, size - 1)]
    # Beside the path of three, whose nimber is 2, no option is labelled in full.
    graph = graph_of(size + 3, [*pairs, (size, size + 1), (size + 1, size + 2)])
    engine, strip = (
        Solver(graph, deadline=Deadline(60)).compiled_engine(1, 1 << 26),
        (1 << size) - 1,
    )
    lefts = {move: strip & ~graph.clashes[move] for move in range(size)}
    whole = [move for move, left in lefts.items() if left in graph.components(left)]
    planted = dict(zip(range(8, 28), chance.sample(whole, 20), strict=True))
    for nimber, move in planted.items():
        engine.learn(lefts[move], nimber)
        assert engine.nimber(graph.allowed & ~graph.clashes[move]) == nimber ^ 2
    assert {it: engine.known_option(graph.allowed, it ^ 2) for it in planted} == planted


def test_a_nimber_too_large_to_record_is_still_not_the_one_wanted():
    """A ladder's nimber is its length modulo 2, but its pieces have nimbers up to that length."""
    rails = [(at, at + 2) for at in range(120)]
    ladder = graph_of(122, [*rails, *((at, at + 1) for at in range(0, 122, 2))])
    assert Solver(ladder, jobs=1).nimber() == 1


def test_graphs_that_colours_cannot_tell_apart_keep_their_own_values():
    """Every vertex of these has four neighbours, and one table serves them all."""
    table, values = Transpositions(), set()
    for size, step in product(range(13, 20), range(2, 7)):
        graph = graph_of(size, ((at, (at + by) % size) for at in range(size) for by in (1, step)))
        # What one move leaves is connected, so it is looked up whole.
        left = graph.allowed & ~graph.clashes[0]
        value = PlainEngine(graph, False, Deadline(None)).nimber(left)
        assert Solver(graph).compiled_engine(1, table).nimber(left) == value
        values.add(value)
    assert len(values) > 3


def test_a_dense_graph_with_long_games_falls_back_on_the_table():
    """After one move in a complete bipartite graph, nothing clashes."""
    pairs = [(a, b) for a in range(29) for b in range(29, 60) if (a, b) != (0, 29)]
    graph = graph_of(60, pairs)
    expected = PlainEngine(graph, False, Deadline(None)).nimber(graph.allowed)
    assert Solver(graph, jobs=1).nimber() == expected


def test_bits_are_gathered_alike_on_any_processor():
    chance = Random(0)
    for _ in range(200):
        word, mask = chance.getrandbits(64), chance.getrandbits(64)
        expected = set_of(at for at, bit in enumerate(members(mask)) if word >> bit & 1)
        assert machine._extracted_bit_by_bit.py_func(word, mask) == expected


def test_symmetric_positions_share_a_key():
    graph, chance = ConflictGraph.of(rectangle(4, 5, 6)), Random(0)
    engine = Solver(graph).compiled_engine(1, 1 << 24)

    def key(moves):
        left = graph.allowed
        for move in moves:
            left &= ~graph.clashes[graph.number[move]]
        return frozenset(form.key for form in engine.forms(left))

    keys = set()
    for size in range(6):
        moves = [Move(at % 4, at % 5, at % 3 + 1) for at in range(size)]
        for _ in range(10):
            rows, cols, digits = (chance.sample(range(side), side) for side in (4, 5, 6))
            assert key(Move(rows[r], cols[c], digits[d - 1] + 1) for r, c, d in moves) == key(moves)
        keys.add(key(moves))
    assert len(keys) == 6


@pytest.mark.parametrize("game", [latin(6), sudoku(2, 3), rectangle(4, 6, 7)])
def test_a_mirrored_position_needs_no_search(game):
    solver = solver_of(game)
    assert (solver.nimber(), solver.nodes) == (0, 1)


def test_a_large_board_keeps_its_symmetries():
    graph = ConflictGraph.of(grid(30, 30, king=True))
    engine = Solver(graph).compiled_engine(64, 1 << 27)
    images = [Move(r, c, 1) for a in (2, 27) for b in (7, 22) for r, c in ((a, b), (b, a))]
    left = [graph.allowed & ~graph.clashes[graph.number[move]] for move in images]
    assert len({engine.forms(moves)[0].key for moves in left}) == 1


def test_equal_components_cancel_unsolved():
    chance = Random(0)
    pairs = [(a, b) for a in range(200) for b in range(a) if b == a - 1 or chance.random() < 0.03]
    solver = Solver(graph_of(401, [*pairs, *((399 - a, 399 - b) for a, b in pairs)]))
    assert (solver.nimber(), solver.nodes) == (1, 0)


def test_misere_play_on_moves_that_never_clash():
    assert [solver_of(grid(n, n), misere=True).mover_wins() for n in (11, 12)] == [False, True]


def test_a_table_grows_without_forgetting(monkeypatch):
    game = grid(7, 8, king=True)
    roomy = solver_of(game, jobs=1)
    nimber = roomy.nimber()
    monkeypatch.setattr(running, "FIRST_BUCKETS", 64)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_LOOKS", 0.0001)
    growing = solver_of(game, jobs=1)
    assert growing.nimber() == nimber
    assert growing.engine.table_bytes > 16 * 64 * 64
    searched, engine = growing.nodes, growing.engine
    engine._grow()
    assert (growing.nimber(), growing.nodes) == (nimber, searched)


@pytest.mark.parametrize("jobs", [1, 4])
def test_a_full_table_keeps_to_its_bound(jobs, monkeypatch):
    game = grid(8, 8, king=True)
    roomy = solver_of(game, jobs=1)
    nimber = roomy.nimber()
    bound = 280_000 + jobs * roomy.engine._own.nbytes
    monkeypatch.setattr(running, "STACKS_SHARE", 1)
    tight = solver_of(game, jobs=jobs, memory=bound)
    assert tight.nimber() == nimber
    held = tight.engine.table_bytes + sum(own.nbytes for own in tight.engine._threads)
    assert held <= bound
    assert tight.engine.table_bytes // 16 < roomy.nodes


def test_graphs_share_a_table_in_turn_and_at_once(monkeypatch):
    monkeypatch.setattr(running, "FIRST_BUCKETS", 64)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_LOOKS", 0.0001)
    games, table = [grid(7, cols, king=True) for cols in (6, 7, 8)], Transpositions()
    alone = [solver_of(game, jobs=1).nimber() for game in games]
    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(lambda it: solver_of(it, jobs=1, memory=table).nimber(), games)] == alone
    turned, fresh = (solver_of(grid(8, 7, king=True), jobs=1, memory=it) for it in (table, 1 << 24))
    assert turned.nimber() == fresh.nimber() == alone[-1]
    assert turned.nodes < fresh.nodes / 2
    with pytest.raises(ValueError, match="one kind of play"):
        solver_of(games[-1], misere=True, memory=table).mover_wins()


def test_a_table_stays_within_what_the_machine_has_free(monkeypatch):
    monkeypatch.setattr(running, "FIRST_BUCKETS", 64)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_LOOKS", 0.0001)
    monkeypatch.setattr(running, "free_bytes", lambda: 100_000)
    solver = solver_of(grid(7, 8, king=True), jobs=1, memory=1 << 50)
    assert solver.nimber() == solver_of(grid(8, 7, king=True)).nimber()
    assert 64 * 256 < solver.engine.table_bytes < 100_000


def test_a_nimber_too_large_for_the_table_is_undecided():
    """Each round adds a clique, with a move to leave each choice of the blocks built so far."""
    blocks, nimbers = [(1, [])], [1]
    for _ in range(5):
        size, pairs, spans = 0, [], []
        for moves, own in blocks:
            pairs += [(a + size, b + size) for a, b in own]
            spans.append(range(size, size + moves))
            size += moves
        for choice in range(2 ** len(blocks)):
            pairs += [(size + choice, size + earlier) for earlier in range(choice)]
            dropped = (span for at, span in enumerate(spans) if not choice >> at & 1)
            pairs += [(size + choice, move) for span in dropped for move in span]
        blocks.append((size + 2 ** len(blocks), pairs))
    nimbers += [Solver(graph_of(*block), jobs=1).nimber() for block in blocks[1:-1]]
    assert nimbers == [1, 2, 4, 8, 16]
    with pytest.raises(GaveUp, match="31 or more"):
        Solver(graph_of(*blocks[-1]), deadline=Deadline(60), jobs=1).nimber()


def test_limits_are_named(monkeypatch):
    with pytest.raises(GaveUp, match="4,096 legal moves"):
        Solver(graph_of(4097, ()))
    with pytest.raises(GaveUp, match="needs over"):
        solver_of(latin(5), memory=1000).mover_wins()
    monkeypatch.setattr(compiled, "_STACK_SHARE", 1 << 30)
    with pytest.raises(GaveUp, match="too deep"):
        solver_of(grid(12, 12), misere=True).mover_wins()


def test_a_search_stops_on_time_on_request_and_on_ctrl_c():
    hard, threads = grid(14, 14, king=True), threading.active_count()
    with pytest.raises(GaveUp):
        solver_of(hard, deadline=Deadline(0.1)).mover_wins()

    def cancel(note):
        raise LookupError(note)

    with pytest.raises(LookupError, match="positions searched"):
        solver_of(hard, progress=cancel).mover_wins()
    with pytest.raises(KeyboardInterrupt):
        solver_of(hard, progress=lambda _: os.kill(os.getpid(), signal.SIGINT)).mover_wins()
    assert threading.active_count() <= threads


def test_a_small_position_loads_no_compiler():
    script = (
        "import sys; from sudokuvs.model import latin;"
        "from sudokuvs.checkers.solver.certificates import certified_winner;"
        "print(certified_winner(latin(3)).mover_wins, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True False\n"
