"""Analysis by theorem, by census and by search, each against another."""

import json
from dataclasses import replace
from functools import cache
from itertools import count
from random import Random

import pytest

from sudokuvs.api import Analysis, InputError, analyse, census, check
from sudokuvs.checkers.games.strategies import noble, sample_match
from sudokuvs.checkers.solver import MOST_MOVES
from sudokuvs.checkers.values.analyst import Analyst
from sudokuvs.formats.games import parse_game
from sudokuvs.formats.positions import position_text
from sudokuvs.model import Position, clash, latin, legal_moves, play


def random_position(game, moves_left, seed):
    chance, position = Random(seed), Position()
    moves = legal_moves(game, position)
    while len(moves) > moves_left:
        chosen = chance.choice(moves)
        position = play(game, position, chosen)
        moves = [move for move in moves if not clash(game, move, chosen)]
    return position


def brute_force(game, position, misere):
    """No components, no cut-offs and no symmetry."""

    def without(moves, chosen):
        return frozenset(move for move in moves if not clash(game, move, chosen))

    @cache
    def nimber(moves):
        options = {nimber(without(moves, move)) for move in moves}
        if misere:
            return int(not moves or 0 in options)
        return next(n for n in count() if n not in options)

    moves = frozenset(legal_moves(game, position))
    winning = tuple(move for move in sorted(moves) if not nimber(without(moves, move)))
    return nimber(moves) > 0, None if misere else nimber(moves), winning


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("name", ["latin:5", "sudoku:6+knight", "latin:rows=2,cols=9,digits=7"])
def test_search_agrees_with_brute_force(name, misere):
    game = parse_game(name)
    for seed in range(20):
        position = random_position(game, seed, seed)
        found = Analyst(game, misere=misere).analyse(position)
        wanted = brute_force(game, position, misere)
        assert (found.mover_wins, found.nimber, found.winning_moves) == wanted


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("name", ["latin:4", "sudoku:4+king"])
def test_a_cached_census_is_used_and_agrees_with_the_search(name, misere, tmp_path, monkeypatch):
    monkeypatch.setenv("SUDOKUVS_CACHE", str(tmp_path))
    game = parse_game(name)
    positions = [random_position(game, 63 - 3 * seed, seed) for seed in range(15)]
    searched = [Analyst(game, misere=misere).analyse(position) for position in positions]
    assert {found.method for found in searched} <= {"search", "theorem"}
    assert not list(tmp_path.iterdir())
    census(game)
    analyst = Analyst(game, misere=misere)
    for position, wanted in zip(positions, searched, strict=True):
        method = "theorem" if wanted.method == "theorem" else "census"
        assert analyst.analyse(position) == replace(wanted, method=method)


def test_independent_components_add_up(tmp_path):
    """Fifteen 2×2 boards and one cell. Their 122 moves take more than one machine word."""
    rules = tmp_path / "blocks.py"
    rules.write_text("def allowed(game, move):\n    return move.row // 2 == move.col // 2\n")
    found = analyse("latin:rows=31,cols=31,digits=2", rules=rules, time_limit=600)
    assert (found.nimber, found.method) == (1, "search")
    assert {(30, 30, 1), (30, 30, 2)} <= set(found.winning_moves)


@pytest.mark.parametrize("name", ["sudoku:9+knight", "latin:12", "latin:rows=6,cols=9,digits=8"])
def test_mirrored_positions_of_large_boards(name):
    game = parse_game(name)
    *earlier, last = sample_match(game, noble(), 3).moves
    assert analyse(game, position_text(game, [*earlier, last])) == Analysis(
        False, 0, (), None, "theorem"
    )
    one_short = analyse(game, position_text(game, earlier), time_limit=0.05)
    assert one_short == Analysis(True, None, None, last, "theorem")


def test_the_theorem_is_not_stretched(tmp_path):
    rules = tmp_path / "rules.py"
    rules.write_text("def allowed(game, move):\n    return move != (0, 0, 1)\n")
    without_centre = position_text(latin(7), sample_match(latin(7), noble(), 2).moves[1:])
    blocked = without_centre[:24] + "1" + without_centre[25:]
    for game, position, options in [
        ("latin:8", None, {"misere": True}),
        ("latin:8", None, {"rules": rules}),
        ("latin:rows=7,cols=7,digits=8", None, {}),
        ("latin:7", blocked, {}),
    ]:
        assert analyse(game, position, time_limit=0.05, **options) == Analysis()


def test_empty_boards_of_any_size():
    assert len(analyse("sudoku:9").winning_moves) == 729
    assert analyse("latin:999999998").mover_wins is False
    vast = analyse("latin:999999999")
    assert replace(vast, best_move=None) == Analysis(True, 1, None, None, "theorem")
    assert analyse("latin:999999999", misere=True) == Analysis()


@pytest.mark.parametrize(
    ("name", "reason"),
    [("latin:8", "the time ran out"), ("latin:17", f"more legal moves than the {MOST_MOVES:,}")],
)
def test_an_undecided_answer_gives_the_true_reason(name, reason):
    found = analyse(name, misere=True, time_limit=0.2 if name == "latin:8" else 600)
    assert found == Analysis()
    assert reason in found.reason


@pytest.mark.parametrize(
    ("name", "misere"),
    [("latin:3", True), ("grid:5+king", False), ("latin:6", False)],
)
def test_a_proof_is_of_the_answer_given(name, misere, tmp_path):
    found = analyse(name, misere=misere, proof=tmp_path / "proof", time_limit=600)
    (checked,) = check(found.proof)
    assert (checked.valid, checked.mover_wins) == (True, found.mover_wins)
    assert found == analyse(name, misere=misere, time_limit=600)


def test_a_proof_never_replaces_the_rules(tmp_path):
    rules = tmp_path / "rules.py"
    rules.write_text("def allowed(game, move):\n    return True\n")
    with pytest.raises(InputError, match="would overwrite the rules"):
        analyse("grid:2", rules=rules, proof=str(rules))
    with pytest.raises(InputError, match="cannot write"):
        analyse("latin:9", misere=True, proof=rules / "proof")


def test_command_writes_a_proof_that_check_accepts(sudokuvs, root):
    rules = "--rules", root / "examples/queens.py"
    done = sudokuvs("analyse", "grid:4", "1" + "." * 15, *rules, "--proof", "p", "-j1", "--json")
    found, checked = json.loads(done.stdout), sudokuvs("check", "p", *rules)
    assert (done.returncode, checked.returncode, found["proof"]) == (0, 0, "p")
    assert found["rules"][0] == "one digit a cell"


def test_command_leaves_the_file_alone_when_it_has_no_proof(sudokuvs, tmp_path):
    (tmp_path / "p").write_text("earlier")
    done = sudokuvs("analyse", "latin:12", "--proof", "p")
    assert done.returncode == 3
    assert "loses, by the mirror theorem" in done.stdout
    assert "No certificate was written, as a certificate covers at most" in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_command_draws_the_winning_moves(sudokuvs):
    done = sudokuvs("analyse", "latin:4", "1234/3.41/41.2/23..")
    assert done.returncode == 0
    assert "r4 | 2  3 (1) x |" in done.stdout
    assert "Rules: one digit a cell; no digit twice in a row or column." in done.stdout
    assert "The player to move wins" in done.stdout


def test_command_says_undecided(sudokuvs):
    done = sudokuvs("analyse", "sudoku:9", "12.3.....4" + "." * 71, "--time-limit", 0.2, "--json")
    found = json.loads(done.stdout)
    assert done.returncode == 3
    assert [found[key] for key in ("mover_wins", "nimber", "winning_moves")] == [None] * 3


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["sudoku:4", "1.../.1../..../...."], "r1c1=1 clashes with r2c2=1"),
        (["latin:3", "12"], "has 2 cells"),
        (["latin:3", "r1c1=1", "r1c2=1"], "r1c1=1 clashes with r1c2=1"),
        (["latin:3", "--time-limit", "nan"], "above 0"),
    ],
)
def test_command_refuses_bad_input(sudokuvs, args, message):
    done = sudokuvs("analyse", *args)
    assert done.returncode == 2
    assert message in done.stderr
