"""The partisan solver against brute force and the literature, and forged certificates."""

import ast
import sys
from contextlib import suppress
from functools import cache
from random import Random
from runpy import run_path

import pytest

from sudokuvs.checkers.bits import members, set_of
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.solver import PartisanSolver, running
from sudokuvs.checkers.solver.certificates import Limits, TooLarge
from sudokuvs.checkers.solver.checker import Rejected
from sudokuvs.checkers.solver.partisan import checker
from sudokuvs.checkers.solver.partisan.certificates import prove
from sudokuvs.checkers.solver.partisan.checker import Lemma, Loss, Proof, check
from sudokuvs.proofs.lean.certificates.compiled import check_outcome
from sudokuvs.support.time_limit import Deadline, GaveUp


@pytest.fixture
def board(root):
    """The benchmark's Domineering, Col and Snort."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(root / "benchmarks")
        names = run_path(root / "benchmarks/partisan.py")
    return lambda *case: names["position"](names["Case"](*case))


def graph_of(size, pairs, *sides):
    rows = [1 << move for move in range(size)]
    for a, b in pairs:
        rows[a], rows[b] = rows[a] | 1 << b, rows[b] | 1 << a
    return ConflictGraph(tuple(range(size)), tuple(rows), sides)


def random_position(seed, most=16):
    """Some share moves, and some have a reflection, which may exchange the players."""
    chance = Random(seed)
    size, density = chance.randint(most // 2, most), chance.choice((0.08, 0.15, 0.25, 0.4))
    if most > 64:
        size, density = most, 0.7
    pairs = [(a, b) for a in range(size) for b in range(a) if chance.random() < density]
    owners = chance.choices((1, 2, 3), (2, 2, seed % 3), k=size)
    if seed % 4 == 0:
        pairs = [(a, b) for a, b in pairs if a + b < size]
        pairs += [(size - 1 - a, size - 1 - b) for a, b in pairs]
        for move in range(size // 2):
            owners[-1 - move] = (3 - owners[move] or 3) if seed % 16 else owners[move]
    sides = (set_of(at for at in range(size) if owners[at] & side) for side in (1, 2))
    return graph_of(size, pairs, *sides)


def brute_force(rows, misere):
    @cache
    def wins(mine, theirs):
        left = ((theirs & ~rows[move], mine & ~rows[move]) for move in members(mine))
        return not all(wins(*option) for option in left) if mine else misere

    return wins


def true_outcome(rows, left, right, misere):
    wins = brute_force(rows, misere)
    return "PLRN"[wins(left, right) + 2 * wins(right, left)]


def compare(graph, misere):
    (left, right), solver = graph.sides, PartisanSolver(graph, misere, jobs=1, memory=1 << 22)
    rows, wins = graph.clashes, brute_force(graph.clashes, misere)
    for player, mine, theirs in ("left", left, right), ("right", right, left):
        winning = {m for m in members(mine) if not wins(theirs & ~rows[m], mine & ~rows[m])}
        assert solver.mover_wins(player) == wins(mine, theirs)
        assert set(solver.winning_moves(player)) == winning
        assert solver.best_move(player) in (winning or {None})
    proof = prove(solver, 1 << 22)
    check(rows, left, right, misere, proof)
    assert proof.outcome == true_outcome(rows, left, right, misere)
    return proof.outcome


@pytest.mark.parametrize("misere", [False, True])
def test_random_graphs_against_brute_force(either_engine, misere):
    assert {
        compare(random_position(seed, 12 if misere else 18), misere) for seed in range(150)
    } == {*"LRNP"}


def test_sets_of_more_than_a_word(board):
    for seed, misere in (2, False), (5, True):
        graph = random_position(seed, 125)
        assert max(map(int.bit_count, graph.sides)) > 64
        compare(graph, misere)
    solver = PartisanSolver(board("col", 9, 10))
    assert (solver.outcome(), solver.nodes) == ("P", 0)


def test_published_outcomes(board):
    """Domineering's are Bullock's, and the others are Uiterwijk's."""

    def outcomes(kind, rows, lengths):
        return "".join(PartisanSolver(board(kind, rows, n), jobs=1).outcome() for n in lengths)

    assert outcomes("domineering", 2, range(2, 14)) == "NNRLNNRLNNRP"
    assert outcomes("domineering", 4, range(4, 10)) == "NLNLRL"
    assert [outcomes("domineering", n, [n]) for n in (5, 6, 7)] == ["P", "N", "N"]
    assert outcomes("domineering", 6, [7]) == "L"
    assert outcomes("col", 3, range(2, 11)) + outcomes("col", 5, range(4, 7)) == "P" * 12
    assert [outcomes("snort", n, range(2, 7)) for n in (3, 4, 5)] == ["NNNNN", "PNPNP", "NNNNN"]


def test_threads_share_a_table_that_grows_and_fills(board, monkeypatch):
    monkeypatch.setattr(running, "FIRST_BUCKETS", 64)
    monkeypatch.setattr(running, "SECONDS_BETWEEN_LOOKS", 0.001)
    solver = PartisanSolver(board("domineering", 6, 7), jobs=3, memory=11_000_000)
    assert solver.outcome() == "L"
    assert (len(solver.engine._threads), solver.engine.table_bytes > 64 * 256) == (3, True)


def test_the_limits(board):
    with pytest.raises(GaveUp, match="at most 512 legal moves for each"):
        PartisanSolver(graph_of(513, [], (1 << 513) - 1, 1))
    notes = []
    with pytest.raises(GaveUp):
        PartisanSolver(board("col", 7, 7), deadline=Deadline(0.3), progress=notes.append).outcome()
    assert "positions searched" in notes[-1]
    with pytest.raises(TooLarge):
        prove(PartisanSolver(board("col", 3, 5)), limits=Limits(bytes=100))


def accepts(check, *arguments):
    with suppress(Rejected):
        return check(*arguments) is None
    return False


def near_misses(count):
    """Proofs, each for a position with a clash or an owner changed, or with a symbol changed."""
    for seed in range(count):
        chance, misere = Random(seed), seed % 5 == 0
        graph = random_position(seed, 10 if misere else 14)
        left, right = graph.sides
        proof, rows = prove(PartisanSolver(graph, misere)), list(graph.clashes)
        a, b = chance.sample(range(len(rows)), 2)
        yield rows, left, right, misere, proof
        yield rows, left ^ 1 << a, right, misere, proof
        yield rows, left, right, not misere, proof
        yield rows, left, right, misere, proof._replace(outcome=chance.choice("LRNPX"))
        text = "\n".join((proof.lemmas, *proof.roots))
        at = chance.choice([at for at, symbol in enumerate(text) if symbol != "\n"] or [2])
        lemmas, *roots = (text[:at] + chance.choice("0123./|*+=-; ") + text[at + 1 :]).split("\n")
        yield rows, left, right, misere, Proof(proof.outcome, lemmas, tuple(roots))
        changed = [row ^ (at == a) << b ^ (at == b) << a for at, row in enumerate(rows)]
        yield changed, left, right, misere, proof


def test_a_proof_for_nearly_the_same_position():
    accepted = [case for case in near_misses(300) if accepts(check, *case)]
    assert 400 < len(accepted) < 1000
    assert all(proof.outcome == true_outcome(*position) for *position, proof in accepted)


def forged(pairs, left, right, lemmas, root):
    """That Left loses as the mover, and that Right wins with the last move of the graph."""
    size = (left | right).bit_length()
    return (
        graph_of(size, pairs).clashes,
        left,
        right,
        False,
        Proof("R", lemmas, (root, f"{size - 1}")),
    )


FORGERIES = {
    "lemma 0: a move has no step": forged([], 1, 2, "1:0 =0", ""),
    "lemma 0: a move is not dominated": forged([(0, 1), (1, 2)], 3, 4, "3:4 2 =0", "+0/01/0"),
    "Left's root: a counted move": forged([(1, 2)], 5, 10, "1:2 1", "+0/0./0*0/1"),
    "Left's root: a move threatens two": forged(
        [(0, 2), (0, 4), (1, 3), (1, 5)], 3, 60, "", "*01/0|1/2|3"
    ),
    "the graph is wrong": ([3, 2], 1, 2, False, Proof("R", "", ("*0/0", "1*0/"))),
}


@pytest.mark.parametrize("message", FORGERIES)
def test_forgeries_that_chance_seldom_finds(message):
    with pytest.raises(Rejected, match=message):
        check(*FORGERIES[message])


def test_the_proved_checker_agrees(lean, board):
    for message, case in FORGERIES.items():
        with pytest.raises(Rejected, match=message.partition(":")[0]):
            check_outcome(*case)
    cases = list(near_misses(40))
    for graph in board("domineering", 5, 5), board("col", 7, 8), board("col", 3, 5):
        cases.append((graph.clashes, *graph.sides, False, prove(PartisanSolver(graph))))
    verdicts = [accepts(check, *case) for case in cases]
    assert [accepts(check_outcome, *case) for case in cases] == verdicts
    assert all(verdicts[-3:])


@pytest.mark.parametrize("misere", [False, True])
def test_a_forger_gets_no_false_loss_admitted(misere):
    """It tries well-formed maps, cliques and stocks at random, from lemmas that are true."""
    admitted = 0
    for seed in range(60):
        chance, rows = Random(seed), random_position(seed, 8).clashes
        theory, wins = checker._Theory(rows, misere), brute_force(rows, misere)
        for _ in range(500):
            mine, theirs, *cited = (
                chance.getrandbits(len(rows)) & chance.getrandbits(8)
                | 1 << chance.randrange(len(rows))
                for _ in range(4)
            )
            moves, others = list(members(mine)), list(members(theirs))
            loss = Loss(None, [], [], [], [])
            if not wins(*cited) and (misere or chance.random() < 0.7):
                theory.lemmas[:] = [tuple(cited)]
                read = chance.sample(moves, chance.randint(len(moves) * misere, len(moves)))
                reading = [(move, chance.choice([*members(cited[0])])) for move in read]
                loss = Loss(
                    0, reading, [(m, chance.choice(others)) for m in members(cited[1])], [], []
                )
                moves = [move for move in moves if move not in read]
            places = {move: chance.choice(moves) for move in moves}
            loss.cliques.extend(
                set_of(m for m in moves if places[m] == p) for p in {*places.values()}
            )
            for _ in range(chance.randint(1, 2) if moves else 0):
                loss.stocks.append(
                    [
                        chance.choices(others, k=chance.choice((1, 1, 2)))
                        for _ in range(chance.randint(1, 2))
                    ]
                )
            mirror = Lemma(
                mine, theirs, [(m, chance.choice(others)) for m in members(mine)], [], {}
            )
            if accepts(theory.lost, mine, theirs, loss) or accepts(theory.admit, mirror):
                admitted += 1
                assert not wins(mine, theirs)
    assert admitted > 50


def test_the_checker_imports_the_impartial_checker_alone(root):
    nodes = list(ast.walk(ast.parse((root / "checkers/solver/partisan/checker.py").read_text())))
    names = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    names |= {"." * n.level + (n.module or "") for n in nodes if isinstance(n, ast.ImportFrom)}
    assert {n for n in names if n.split(".")[0] not in sys.stdlib_module_names} == {"..checker"}
