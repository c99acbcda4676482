"""The 9×9 kernels against the plain model."""

import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

from sudokuvs.checkers.bitboard import count_batch, solve_batch
from sudokuvs.checkers.bitboard.lanes import WIDTH
from sudokuvs.model import IllegalMove, Move, clash, replay, sudoku
from sudokuvs.model.deduction import Kind, candidates, closure, demands, rivals

GAME = sudoku(3, 3)
KINDS = {1: Kind.TABOO, 2: Kind.TOTEM, 3: Kind.PICK}


def moves_of(grid):
    return [Move(*divmod(cell, 9), int(digit)) for cell, digit in enumerate(grid) if digit]


def grid_of(moves):
    grid = np.zeros(81, np.uint8)
    for row, col, digit in moves:
        grid[9 * row + col] = digit
    return grid


def completions(left, unmet, order=sorted):
    """Plain search: try each way to meet the demand that has the fewest."""
    if not unmet:
        yield left
        return
    for move in order(min((demand & left for demand in unmet), key=len)):
        rest = [demand for demand in unmet if move not in demand]
        yield from completions(left - rivals(GAME, move), rest, order)


def model_count(puzzle):
    try:
        clues = replay(GAME, moves_of(puzzle)).moves
    except IllegalMove:
        return 0
    unmet = [demand for demand in demands(GAME, Kind.TOTEM) if not demand & clues]
    found = completions(candidates(GAME, clues), unmet)
    return sum(next(found, None) is not None for _ in range(2))


def model_kind(puzzle):
    position = replay(GAME, moves_of(puzzle))
    for kind in (Kind.TABOO, Kind.TOTEM):
        position = closure(GAME, position, kind)
        if len(position) == 81:
            return kind
    return Kind.PICK


def full_grid(rng):
    def shuffled(moves):
        return rng.sample(sorted(moves), len(moves))

    return grid_of(next(completions(candidates(GAME, []), demands(GAME, Kind.TOTEM), shuffled)))


@cache
def minimal_puzzles():
    """Random grids, each emptied for as long as it stays unique."""
    rng = random.Random(1)
    puzzles = np.array([full_grid(rng) for _ in range(60)])
    orders = np.array([rng.sample(range(81), 81) for _ in puzzles])
    for cells in orders.T:
        fewer = puzzles.copy()
        fewer[np.arange(len(puzzles)), cells] = 0
        puzzles = np.where((count_batch(fewer) == 1)[:, None], fewer, puzzles)
    return puzzles


@cache
def mixed_puzzles():
    """Minimal puzzles, and each with a clue dropped, a clue changed and a legal move added."""
    rng = random.Random(2)
    puzzles = []
    for puzzle in minimal_puzzles():
        clues = moves_of(puzzle)
        dropped, changed = puzzle.copy(), puzzle.copy()
        cell = rng.choice(np.flatnonzero(puzzle))
        dropped[cell], changed[cell] = 0, rng.randint(1, 9)
        added = rng.choice(sorted(candidates(GAME, clues) - set(clues)))
        puzzles += [puzzle, dropped, changed, grid_of([*clues, added])]
    return np.array(puzzles)


def test_counts_are_the_models():
    expected = [model_count(puzzle) for puzzle in mixed_puzzles()]
    assert min(map(expected.count, (0, 1, 2))) > 30
    assert count_batch(mixed_puzzles()).tolist() == expected
    assert solve_batch(mixed_puzzles())[0].tolist() == expected


def test_solutions_replay_in_the_model_and_only_unique_puzzles_have_a_kind():
    for puzzle, count, kind, solution in zip(
        mixed_puzzles(), *solve_batch(mixed_puzzles()), strict=True
    ):
        position = replay(GAME, moves_of(solution))
        assert len(position) == (81 if count else 0)
        assert not count or set(moves_of(puzzle)) <= position.moves
        assert (kind != 0) == (count == 1)


def test_kinds_are_the_models():
    minimal = minimal_puzzles()[:30]
    hints = np.random.default_rng(3).random(minimal.shape) < 0.1
    puzzles = np.concatenate([minimal, np.where(hints, solve_batch(minimal)[2], minimal)])
    expected = [model_kind(puzzle) for puzzle in puzzles]
    assert min(map(expected.count, Kind)) > 5
    assert [KINDS[kind] for kind in solve_batch(puzzles)[1]] == expected


def test_two_clues_have_no_completion_exactly_when_they_clash():
    pairs = [
        (Move(*divmod(a, 9), 1 + a % 9), Move(*divmod(b, 9), 1 + (a + step) % 9))
        for a in range(81)
        for b in range(a)
        for step in (0, 1 + b % 8)
    ]
    counts = count_batch(np.array([grid_of(pair) for pair in pairs]))
    assert counts.tolist() == [0 if clash(GAME, *pair) else 2 for pair in pairs]


def test_a_full_grid_counts_only_if_it_is_legal():
    grid = full_grid(random.Random(4))
    wrong = np.tile(grid, (81, 1))
    wrong[np.arange(81), np.arange(81)] = grid % 9 + 1
    square = grid.reshape(9, 9)
    bad_boxes = square[[3, 1, 2, 0, 4, 5, 6, 7, 8]]
    bad_rows, bad_columns = square.copy(), square.copy()
    bad_rows[[0, 1], 0], bad_columns[0, [0, 1]] = square[[1, 0], 0], square[0, [1, 0]]
    grids = np.vstack([grid, wrong, *(g.ravel() for g in (bad_boxes, bad_rows, bad_columns))])
    assert count_batch(grids).tolist() == list(map(model_count, grids)) == [1] + [0] * 84
    assert solve_batch(grids)[1][0] == 1


@pytest.mark.parametrize("size", [1, WIDTH - 1, WIDTH + 1])
def test_an_answer_does_not_depend_on_its_batch_or_thread(size):
    puzzles = mixed_puzzles()
    batches = [puzzles[start : start + size] for start in range(0, len(puzzles), size)]
    with ThreadPoolExecutor(4) as pool:
        parts = zip(*pool.map(pickle.loads(pickle.dumps(solve_batch)), batches), strict=True)
    for part, whole in zip(parts, solve_batch(puzzles), strict=True):
        assert np.array_equal(np.concatenate(part), whole)


@pytest.mark.parametrize("budget", [0, 1, 3])
def test_a_spent_budget_is_undecided_and_never_a_wrong_count(budget):
    puzzles = np.vstack([np.zeros(81, np.uint8), mixed_puzzles()])
    counts, kinds, solutions = solve_batch(puzzles, budget)
    spent = counts == -1
    assert spent[0]
    assert not spent.all()
    assert np.array_equal(counts[~spent], count_batch(puzzles)[~spent])
    assert not kinds[spent].any()
    assert not solutions[spent].any()


def test_a_sparse_puzzle_with_no_completion_ends_in_every_orientation():
    # Four digits are shut out of the middle row and column of a box, which has a corner filled.
    clues = [Move(1, 3 + n, 1 + n) for n in range(4)] + [Move(3 + n, 1, 1 + n) for n in range(4)]
    square = grid_of([*clues, Move(0, 0, 5)]).reshape(9, 9)
    turns = [np.rot90(side, n).ravel() for side in (square, square.T) for n in range(4)]
    assert set(count_batch(np.array(turns))) <= {0, -1}


def test_any_memory_order_and_an_empty_batch_are_accepted():
    puzzles = mixed_puzzles()
    assert np.array_equal(count_batch(np.asfortranarray(puzzles)[::-1]), count_batch(puzzles)[::-1])
    assert [part.shape for part in solve_batch(puzzles[:0])] == [(0,), (0,), (0, 81)]


@pytest.mark.parametrize(
    ("puzzles", "message"),
    [
        (np.zeros((1, 80), np.uint8), "81"),
        (np.zeros(81, np.uint8), "81"),
        (np.zeros((1, 81), np.int64), "uint8"),
        (np.full((1, 81), 10, np.uint8), "1 to 9"),
    ],
)
def test_other_arrays_are_refused(puzzles, message):
    for function in (count_batch, solve_batch):
        with pytest.raises(ValueError, match=message):
            function(puzzles)


def count_elsewhere(puzzles, env, folder):
    script = (
        "import sys, numpy; from sudokuvs.checkers.bitboard import count_batch;"
        "cells = numpy.frombuffer(sys.stdin.buffer.read(), 'uint8');"
        "sys.stdout.buffer.write(count_batch(cells.reshape(-1, 81)).tobytes())"
    )
    return subprocess.run(
        [sys.executable, "-c", script],
        input=puzzles.tobytes(),
        env={**os.environ, **env},
        cwd=folder,
        capture_output=True,
    )


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("if game.box and same_box(game, a, b):", "if False:"),
        ("(same_cell(a, b) or (", "(a == b or ("),
        ("a.digit == b.digit and sees", "a.digit == b.digit != 7 and sees"),
    ],
)
def test_the_kernel_refuses_a_model_with_other_rules(edited, tmp_path, right, wrong):
    done = count_elsewhere(mixed_puzzles(), edited("model/game.py", right, wrong), tmp_path)
    assert b"not those of rows, columns and boxes" in done.stderr


def test_the_kernel_runs_on_a_baseline_cpu(tmp_path):
    env = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    done = count_elsewhere(mixed_puzzles(), env, tmp_path)
    assert done.stdout == count_batch(mixed_puzzles()).tobytes(), done.stderr
