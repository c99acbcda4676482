"""The kernels for minimal games, against the plain model and brute force."""

import random
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudokuvs.checkers.deduction.checker import check
from sudokuvs.checkers.deduction.solver import guided
from sudokuvs.checkers.grids import cell_symmetries, grid_classes, renamed
from sudokuvs.checkers.minimal import hitting, plain, records
from sudokuvs.checkers.minimal.annealing import search_taboo
from sudokuvs.checkers.minimal.census import grid_census, puzzles_in
from sudokuvs.checkers.minimal.erasure import sample_minimal
from sudokuvs.checkers.minimal.least import least_puzzles, puzzles_of_size
from sudokuvs.checkers.minimal.plain import puzzle_of
from sudokuvs.checkers.minimal.singles import are_solvable
from sudokuvs.checkers.minimal.unavoidable import unavoidable_sets
from sudokuvs.model import sudoku
from sudokuvs.model.deduction import Kind
from sudokuvs.proofs.claims.minimal import kinds as minimal_kinds
from sudokuvs.proofs.claims.minimal import of_a_grid as minimal_grids
from sudokuvs.proofs.claims.minimal import picks as minimal_picks
from sudokuvs.proofs.harness.catalogue import catalogue, claim_named
from sudokuvs.proofs.harness.runner import run_claim

FOUR, SIX, NINE = sudoku(2, 2), sudoku(2, 3), sudoku(3, 3)
GRID_6 = plain.cells_from("123456456132231564645213314625562341")
GRID_9 = plain.cells_from(
    "793412685415638297286579314562183749174956832938724561859261473647395128321847956"
)


def mask(cells):
    return sum(1 << at for at in cells)


def listed(sets, cells, size):
    return sorted(hitting.hitting_sets(np.array(sets, dtype=np.int64), cells, size).tolist())


@settings(max_examples=150)
@given(st.lists(st.integers(0, 511), max_size=8), st.integers(1, 9))
def test_hitting_sets_are_those_of_brute_force(sets, size):
    every = map(mask, combinations(range(9), size))
    wanted = sorted(chosen for chosen in every if all(chosen & each for each in sets))
    assert listed(sets, 9, size) == wanted
    as_cells = [frozenset(at for at in range(9) if each >> at & 1) for each in sets]
    assert plain.can_meet_all(as_cells, size) == bool(wanted)


def test_hitting_sets_outgrow_their_usual_room():
    found = listed([], 20, 7)
    assert len(found) > hitting.USUAL_ROOM
    assert found == sorted(map(mask, combinations(range(20), 7)))


@pytest.mark.parametrize("game", [SIX, sudoku(3, 2)], ids=["2x3", "3x2"])
def test_kernels_decide_kinds_as_the_model_does(game):
    grid = grid_classes(game)[30].grid
    dice = random.Random(0)
    puzzles = sample_minimal(game, grid, Kind.PICK, 300, seed=0)
    clue_sets = [mask(np.flatnonzero(puzzle).tolist()) for puzzle in puzzles]
    clue_sets += [mask(dice.sample(range(36), 11)) for _ in range(20)]
    verdicts = np.array([are_solvable(game, grid, kind, np.array(clue_sets)) for kind in Kind]).T
    for kinds in range(4):
        examples = np.flatnonzero(verdicts.sum(axis=1) == kinds)[:4]
        assert len(examples)
        for at in examples:
            puzzle = puzzle_of(grid, clue_sets[at])
            assert [plain.is_solvable(game, puzzle, kind) for kind in Kind] == list(verdicts[at])


def test_unavoidable_sets_admit_another_completion():
    sets = unavoidable_sets(SIX, GRID_6).tolist()
    assert len(sets) > 50
    assert not any(plain.is_solvable(SIX, puzzle_of(GRID_6, ~each), Kind.PICK) for each in sets)


@pytest.mark.parametrize("kind", Kind)
def test_pruning_by_unavoidable_sets_loses_no_game(kind):
    for each in grid_classes(FOUR):
        puzzles, _ = puzzles_in(FOUR, each.grid, kind)
        for size in range(1, 17):
            wanted = puzzles[np.bitwise_count(puzzles) == size]
            assert puzzles_of_size(FOUR, each.grid, kind, size).tolist() == wanted.tolist()


def test_a_symmetry_keeps_the_number_of_least_games():
    image = tuple(np.array(GRID_6)[cell_symmetries(SIX)[1234]].tolist())
    for kind, wanted in zip(Kind, (16, 120, 132), strict=True):
        for grid in (GRID_6, image):
            size, (puzzles,) = least_puzzles(SIX, kind, grid)
            assert (size, len(puzzles)) == (8, wanted)


def test_classes_agree_with_burnsides_lemma():
    symmetries = cell_symmetries(FOUR)
    for each in grid_classes(FOUR):
        images = renamed(FOUR, np.array(each.grid, dtype=np.uint8)[symmetries])
        group = symmetries[(images == each.grid).all(axis=1)]
        puzzles, _ = puzzles_in(FOUR, each.grid, Kind.PICK)
        clues = puzzles[:, None] >> np.arange(16) & 1
        fixed = sum((clues[:, order] == clues).all(axis=1).sum() for order in group)
        assert fixed == len(group) * sum(grid_census(FOUR, each.grid, Kind.PICK).classes.values())


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize(("game", "grid"), [(SIX, GRID_6), (NINE, GRID_9)], ids=["6x6", "9x9"])
def test_samples_are_minimal_and_follow_their_seed(game, grid, kind):
    sample = sample_minimal(game, grid, kind, 3, seed=1)
    assert plain.is_minimal(game, sample[0], kind)
    assert all(digit in (0, own) for digit, own in zip(sample[0], grid, strict=True))
    assert sample_minimal(game, grid, kind, 5, seed=1)[:3] == sample
    assert sample_minimal(game, grid, kind, 3, seed=2) != sample


@pytest.mark.parametrize(("game", "clues"), [(FOUR, 4), (SIX, 8), (sudoku(3, 2), 8), (NINE, 81)])
def test_the_search_finds_taboo_solvable_games(game, clues):
    found = search_taboo(game, clues, seed=3, rounds=3).puzzle
    assert plain.size_of(found) <= clues
    assert plain.is_solvable(game, found, Kind.TABOO)


def test_the_search_finds_nothing_below_the_least_size():
    attempt = search_taboo(SIX, 7, seed=0, rounds=1)
    assert attempt.puzzle is None
    assert attempt.least_cost > 0


def test_a_solution_needs_usable_pivots_and_enough_of_them():
    clues = list(plain.position_of(SIX, plain.cells_from(minimal_picks.PUZZLE)))
    check(guided(SIX, clues, pivots=[(0, 0)]))
    assert guided(SIX, clues, pivots=[(4, 4)]) is None
    with pytest.raises(ValueError, match="keeps 0 candidates"):
        guided(SIX, clues, pivots=[(0, 3)])


@pytest.mark.parametrize(
    ("id", "module", "name", "wrong", "complaint"),
    [
        ("least-size.taboo", records, "TABOO_18", records.TOTEM_17, "not taboo-solvable"),
        (
            "least-size.pick",
            records,
            "TOTEM_17",
            records.TOTEM_17.replace("1", ".", 1),
            "not pick-solvable",
        ),
        (
            "of-a-grid.taboo",
            minimal_grids,
            "LARGE",
            {Kind.TABOO: "123456" + "." * 30},
            "not a minimal",
        ),
        ("also-for-pick", minimal_kinds, "MINIMAL_FOR_ALL", "1...3..2.14.....", "not a minimal"),
        (
            "not-for-pick",
            minimal_kinds,
            "NOT_MINIMAL_FOR_PICK",
            {Kind.TOTEM: minimal_kinds.MINIMAL_FOR_TOTEM_AND_PICK},
            "pick-solvable too",
        ),
        ("pick-moves", minimal_picks, "PIVOTS", ([(0, 0)], [(0, 1)]), "found [1, 1]"),
    ],
    ids=["taboo", "pick", "large", "also", "not", "pivots"],
)
def test_a_wrong_witness_fails_its_claim(monkeypatch, id, module, name, wrong, complaint):
    monkeypatch.setattr(module, name, wrong)
    claim = claim_named(f"minimal.{id}")
    outcome = run_claim(claim)
    assert outcome.verdict is not claim.expected
    assert complaint in outcome.summary


def test_each_question_is_answered_once():
    questions = [c.answers.question for c in catalogue() if c.answers and "minimal." in c.id]
    assert len(questions) == len(set(questions)) == 10
