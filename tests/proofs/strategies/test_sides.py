"""`prove` on partisan games."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from sudokuvs.api import InputError, prove
from sudokuvs.checkers.games.strategies import Beaten, Strategy
from sudokuvs.formats.games import Family, parse_boards
from sudokuvs.model import Position, grid, legal, may_play, moves_of
from sudokuvs.proofs.claims.census import own_digits
from sudokuvs.proofs.games.boards import SymbolicBoards
from sudokuvs.proofs.games.principles import STRATEGY_WINS
from sudokuvs.proofs.games.theorems import Theorem
from sudokuvs.proofs.lean.checking import Rejected
from sudokuvs.proofs.lean.documents import document
from sudokuvs.proofs.logic.kernel import NotProved
from sudokuvs.proofs.strategies.exhaustion import check_every_game
from sudokuvs.proofs.strategies.files import StrategyFile, load_strategy
from sudokuvs.proofs.strategies.games import games_for
from sudokuvs.proofs.strategies.judgement import BY_OPENING, theory_of
from sudokuvs.proofs.strategies.proving import lean_text

EXAMPLES = Path(__file__).parents[3] / "examples"
COL, SNORT = ((EXAMPLES / f"{it}.py").read_text(encoding="utf-8") for it in ("col", "snort"))
GRIDS = "grid:rows=m,cols=n,digits=2"


@pytest.fixture
def judged(tmp_path):
    def run(source, *game, **options):
        (tmp_path / "mine.py").write_text(source, encoding="utf-8")
        return prove(tmp_path / "mine.py", *game, **options)

    return run


def test_the_examples_win_for_both_sides(judged):
    col, snort = judged(COL, GRIDS, side="both"), judged(SNORT, side="both")
    assert (col.verdict, col.winner, col.json()["side"]) == ("proved", 2, "both")
    assert (snort.verdict, snort.winner) == ("proved", BY_OPENING)


def test_lean_checks_the_examples(checked_in_lean):
    col, snort = (load_strategy(EXAMPLES / f"{it}.py") for it in ("col", "snort"))
    theories = (
        theory_of(col, parse_boards(GRIDS), "left"),
        theory_of(snort, games_for(snort, None), "right"),
    )
    text = document(list(map(Theorem.wins, theories)), "Examples")
    trusted = text.partition("The rest of this file is the proof")[0]
    assert all(it in trusted for it in ("WonFor .left 2", "WonFor .right", "def may_play"))
    assert "theorem rightMay.as_in_python" in text
    checked_in_lean(text)


ANY_PYTHON = """\
import math

def may_play(game, player, move):
    return move.digit == (1 if player == "left" else 2)

def clash(game, a, b):
    return a.digit == b.digit and math.dist(a[:2], b[:2]) == 2

def opening(game, player):
    return (1, 1, 1 if player == "left" else 2) if game.rows == 3 else None

def reply(game, move):
    return game.rows - 1 - move.row, game.cols - 1 - move.col, 3 - move.digit
"""


def test_on_one_board_lean_checks_any_python(checked_in_lean):
    board = parse_boards("grid:rows=3,cols=3,digits=2")
    text = lean_text(StrategyFile("mine.py", ANY_PYTHON), board, "both")
    assert "\n  partisanGame.WonFor .left 1 ∧ partisanGame.WonFor .right 1\n" in text
    checked_in_lean(text)


def test_lean_rejects_a_table_of_replies_that_loses(checked_in_lean):
    """A row's two ends clash, but only in the top row."""
    lopsided = ANY_PYTHON.replace("== 2\n", "== 3 and a.row == b.row == 0\n", 1)
    text = lean_text(StrategyFile("mine.py", lopsided), parse_boards("grid:rows=4,cols=4,digits=2"))
    with pytest.raises(Rejected) as rejection:
        checked_in_lean(text)
    assert [name.partition("_")[0] for name in rejection.value.failures] == ["leftAnswers"]


def test_a_move_of_the_opponents_is_a_refutation(judged):
    found = judged(COL.replace("3 - move.digit", "move.digit"), GRIDS, side="right")
    assert (found.verdict, found.starter, found.moves) == (
        "refuted",
        "left",
        ((0, 0, 1), (0, 1, 1)),
    )
    assert found.reason == "r1c2=1 is Left's move to make"
    always_left = SNORT.replace("// 2, colour_of(player)", "// 2, 0")
    found = judged(always_left, side="both")
    assert (found.verdict, found.starter, found.moves) == ("refuted", "right", ((0, 0, 0),))


def test_col_is_refuted_on_an_odd_board(judged):
    found = judged(COL.replace("== 0 or", "== 1 or"), GRIDS)
    assert (found.verdict, found.game.rows, found.game.cols) == ("refuted", 1, 1)


def test_the_search_finds_each_sides_opening(judged):
    rules = SNORT.partition("def applies")[0]
    found = judged(rules, ":rows=3,cols=2", side="both")
    assert (found.verdict, found.winner) == ("proved", 1)
    assert "def opening(game, player)" in found.strategy


def test_the_complete_search_is_not_claimed(judged):
    found = judged(COL.partition("def applies")[0], "grid:rows=1,cols=3,digits=2")
    assert (found.verdict, found.reply_exists) == ("undecided", None)
    assert "was not tried" in found.summary


def test_bad_requests(judged):
    with pytest.raises(InputError, match="side is"):
        judged(COL, GRIDS, side="Left")
    with pytest.raises(InputError, match="no `may_play`"):
        judged("def reply(game, move, player):\n    return move\n")
    with pytest.raises(InputError, match="ZeroDivisionError"):
        judged(COL.replace("else 2)", "else 2 + 0 // (game.rows - 12))"), GRIDS)


class RandomRules:
    def __init__(self, random):
        self.pairs = {(a, b) for a in range(6) for b in range(6) if random.random() < 0.1}
        self.own = {it: random.sample(range(6), 3) for it in ("left", "right")}

    def allowed(self, game, move):
        return True

    def clash(self, game, a, b):
        return (a.col, b.col) in self.pairs

    def may_play(self, game, player, move):
        return move.col in self.own[player]


def always_answers(game, player, position):
    for move in moves_of(game, position, "left"):
        after, reply = position.with_move(move), player.answer(game, move)
        fits = legal(game, after, reply) and may_play(game, "right", reply)
        if not (fits and always_answers(game, player, after.with_move(reply))):
            return False
    return True


def test_enumeration_agrees_with_whole_games():
    random, seen = Random(0), set()
    for _ in range(400):
        game = replace(grid(1, 6), rules=RandomRules(random))
        replies = random.choices([*game.rules.own["right"] * 4, *range(6)], k=6)
        player = Strategy(lambda game, move, to=replies: (0, to[move.col], 1), side="right")
        try:
            wins = bool(check_every_game(game, player))
        except Beaten:
            wins = False
        assert wins == always_answers(game, player, Position())
        seen.add(wins)
    assert seen == {True, False}


def lopsided(game, player, move):
    return (2 * move.digit < game.digits) == (player == "left")


def test_the_claims_need_a_fair_split():
    theory = own_digits.mirror_wins("low", "latin", "left").theory
    unfair = SymbolicBoards.of(Family("latin"), own_digits.OwnDigits(lopsided))
    with pytest.raises(Beaten):
        _ = Theorem.wins(replace(theory, boards=unfair)).lemma


def test_no_impartial_theorem_is_made_of_a_partisan_game():
    theory = own_digits.mirror_wins("odd", "latin", "left").theory
    with pytest.raises(NotProved, match="partisan"):
        _ = Theorem(STRATEGY_WINS, theory).lemma
