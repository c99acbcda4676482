"""A wrong model turns `verify` red, and names what broke."""

import json
import os
import subprocess
import sys

import pytest

REPLY = "def reply(game: Game, move: Move) -> tuple[int, int, int]:\n"
LEGAL = "    return on_board(game, move) and position.none("


def broken(done):
    assert done.returncode == 1
    claims = json.loads(done.stdout)["claims"]
    return {c["id"]: c for c in claims if c["verdict"] != c["expected"]}


def test_strategy_wrong_only_at_1001(sudokuvs, edited):
    fault = "    if game.rows == 1001:\n        return move.row, move.col, move.digit\n"
    env = edited("model/strategy.py", REPLY, REPLY + fault)
    done = sudokuvs("verify", "noble.latin", "noble.sudoku.theorem", env=env)
    assert done.returncode == 1
    assert "The strategy fails on latin:1001" in done.stdout
    assert "The strategy fails on sudoku:1001" in done.stdout
    failed = done.stdout.split("against expectation: ")[1]
    assert "noble.latin.odd" in failed
    assert "noble.latin.even" not in failed


def test_broken_strategy_is_drawn_on_the_smallest_board(sudokuvs, edited):
    env = edited("model/strategy.py", "game.digits + 1 - digit", "digit + 1")
    done = sudokuvs("verify", "noble.latin.theorem", env=env)
    assert done.returncode == 1
    assert "fails on latin:2. Player 2: r2c2=3 uses a digit that does not exist" in done.stdout
    assert "| 2  . |" in done.stdout


def test_legal_wrong_only_after_100_moves(sudokuvs, edited):
    env = edited(
        "model/position.py", LEGAL, "    if len(position) > 100:\n        return True\n" + LEGAL
    )
    failed = broken(sudokuvs("verify", "--json", "noble.latin.theorem", "rules.legal", env=env))
    assert set(failed) == {"noble.latin.theorem", "rules.legal-and-play"}
    assert "`len(position)` is not known" in failed["rules.legal-and-play"]["summary"]


def test_primitive_wrong_only_after_100_moves(sudokuvs, edited):
    env = edited("model/position.py", "return not any(", "return len(self) > 100 or not any(")
    assert "playouts.latin" in broken(sudokuvs("verify", "--json", "playouts.latin", env=env))


@pytest.mark.parametrize(
    ("old", "new", "claim"),
    [
        ("a.row == b.row or a.col == b.col", "a.row == b.row", "rules.specification.latin"),
        ("if game.box and same_box(game, a, b)", "if False", "rules.specification.sudoku"),
        ("((1, 2), (2, 1))", "((1, 2),)", "rules.specification.rectangle"),
        ("same_cell(a, b) or (", "(", "rules.specification.latin"),
        ("same_cell(a, b) or (", "(", "chain.termination"),
        ("== game.rows - 1", "== game.digits - 1", "rules.specification.rectangle"),
        ("game.lines and ", "", "rules.specification.grid"),
        ("max(steps(a, b)) == 1", "steps(a, b) == (1, 1)", "rules.specification.grid"),
    ],
)
def test_dropped_rule(sudokuvs, edited, old, new, claim):
    env = edited("model/game.py", old, new)
    assert claim in broken(sudokuvs("verify", "--json", claim, env=env))


@pytest.mark.parametrize("bound", [" < game.rows", " <= game.digits"])
def test_the_chain_needs_a_finite_board(sudokuvs, edited, bound):
    failed = broken(sudokuvs("verify", "--json", "chain.*", env=edited("model/game.py", bound, "")))
    assert set(failed) == {"chain.termination", "chain.determinacy", "chain.replier-wins"}
    assert "“moves stay in the grid” fails on" in failed["chain.termination"]["summary"]


def test_a_fault_under_one_variant_spares_the_others(sudokuvs, edited):
    env = edited("model/game.py", "max(steps(a, b)) == 1", "max(steps(a, b)) == 1 + a.row * b.row")
    failed = broken(sudokuvs("verify", "--json", "noble.variant.*", "noble.latin.theorem", env=env))
    assert set(failed) == {"noble.variant.king", "noble.variant.combined"}


def test_playouts_shrink_a_failure(sudokuvs, edited):
    fault = "    if game.rows == 8 and move.digit == 3:\n        return 0, 0, 1\n"
    env = edited("model/strategy.py", REPLY, REPLY + fault)
    done = sudokuvs("verify", "playouts.latin", env=env)
    assert "fails on latin:8" in done.stdout
    assert "\n5. Player" not in done.stdout


@pytest.fixture
def one_move_a_game(edited, tmp_path):
    """What claims say if every two moves clash. One process spares each slow claim a start-up."""
    env = edited("model/game.py", "return a.row == b.row and a.col == b.col", "return True")
    script = (
        "import sys; from sudokuvs.proofs.harness import catalogue, runner\n"
        "for it in map(runner.run_claim, map(catalogue.claim_named, sys.argv[1:])):\n"
        "    print(f'{it.verdict}: {it.summary}')"
    )
    return lambda *ids: subprocess.check_output(
        [sys.executable, "-c", script, *ids], env=os.environ | env, cwd=tmp_path, text=True
    ).splitlines()


def test_searched_values_need_the_right_rules(one_move_a_game):
    assert one_move_a_game(
        "other.cram", "other.kayles", "other.lattice", "partisan.small-boards"
    ) == [
        "refuted: the nimber of Cram, 3×3: found 1, expected 0",
        "refuted: the nimber of Kayles, 1×2: found 1, expected 2",
        "refuted: the nimber of Node Kayles on the lattice, 3×1: found 1, expected 2",
        "refuted: the outcomes of latin:2: found ['N', 'N'], expected ['P', 'P']",
    ]


def test_certified_values_need_the_right_rules(lean, one_move_a_game):
    found = one_move_a_game(
        "certified.larger-boards", "certified.other-games", "certified.compiled"
    )
    wanted = "refuted: the certified winner and nimber of "
    assert [line[: len(wanted)] for line in found] == [wanted] * 3
