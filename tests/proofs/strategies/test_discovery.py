"""The search, from the rules alone. What it prints must be proved when it is read back."""

import ast

import pytest

from sudokuvs.formats.games import parse_boards
from sudokuvs.model import grid, latin, rectangle
from sudokuvs.proofs.strategies.files import StrategyFile
from sudokuvs.proofs.strategies.proving import judge_file
from sudokuvs.support.errors import InputError

NO_RULES = "def clash(game, a, b):\n    return False\n"
DOMINOES = "grid:rows=m,cols=n,digits=2"
# No reflection keeps these cells, and they are an odd number.
SCATTERED = (
    "FREE = ('xx..', 'x...', '..x.', '.x.x')\n"
    "def allowed(game, move):\n    return move.digit == 1 and FREE[move.row][move.col] == 'x'\n"
)


def search(source, boards, time_limit=None):
    return judge_file(StrategyFile("rules.py", source), parse_boards(boards), time_limit)


def rules_of(path, *also_without):
    tree = ast.parse(path.read_text())
    dropped = "opening", "reply", *also_without
    tree.body = [each for each in tree.body if getattr(each, "name", "") not in dropped]
    return ast.unparse(tree)


def player_of(found):
    return StrategyFile("found.py", found.strategy).player


@pytest.mark.parametrize(
    ("name", "family"),
    [
        ("blocked_cross", "latin"),
        ("even_boards", "latin"),
        ("queens", "grid:n"),
        ("kings", "grid"),
        ("cram", DOMINOES),
        ("colouring", DOMINOES),
    ],
)
def test_finds_the_examples(root, name, family):
    path = root / "examples" / f"{name}.py"
    found, given = search(rules_of(path), family), StrategyFile.read(path)
    assert (found.verdict, found.scope.where) == ("proved", given.restriction)
    for game in (grid(6, 6, 2), grid(7, 7, 2)) if "grid" in family else (latin(6), latin(7)):
        if given.player.applies(game):
            assert len(player_of(found).first_moves(game)) == len(given.player.first_moves(game))


def test_says_which_part_it_covers(root):
    found = search(rules_of(root / "examples/queens.py", "applies"), "grid:n")
    assert found.verdict == "undecided"
    assert "game.size % 2 == 1" in found.scope.where
    assert "the smallest is grid:4" in found.summary
    assert search(found.strategy, "grid:n").verdict == "proved"


def test_two_rows_among_all_rectangles():
    found = search(NO_RULES, "rectangle")
    covered = player_of(found).applies
    assert found.verdict == "undecided"
    assert all(covered(rectangle(*sides)) for sides in ((2, 31, 17), (9, 2, 5), (7, 9, 11)))
    assert not covered(rectangle(3, 3, 4))


def test_two_rows_as_a_family():
    found = search(
        "def applies(game):\n    return game.digits >= 2", "latin:rows=2,cols=m,digits=k"
    )
    assert (found.verdict, found.winner) == ("proved", 2)


def test_boards_too_large_to_sample():
    found = search("def applies(game):\n    return game.size >= 40", "latin")
    assert (found.verdict, found.winner) == ("proved", "1 if the size is odd, else 2")
    assert search(NO_RULES, "latin:41").winner == 1


def test_a_rule_that_bites_only_on_large_boards():
    found = search("def allowed(game, move):\n    return move != (30, 3, 2)", "latin")
    assert (found.verdict, found.scope.where) == ("undecided", "game.size < 31")


@pytest.mark.parametrize("uncompiled", ["", " and move.row ^ move.col >= 0"])
def test_a_table_where_no_mirror_wins(uncompiled):
    found = search(SCATTERED.rstrip() + uncompiled, "latin:4")
    assert (found.verdict, found.reply_exists) == ("proved", True)
    assert "REPLIES[" in found.strategy
    assert search(found.strategy, "latin:4").winner == found.winner


def test_a_family_of_few_boards_is_searched_completely():
    found = search(SCATTERED + "def applies(game):\n    return game.size == 4", "latin")
    assert (found.verdict, "REPLIES[" in found.strategy) == ("proved", True)


def test_no_reply_exists():
    found = search(NO_RULES, "latin:rows=3,cols=4,digits=5")
    assert (found.verdict, found.json()["reply_exists"], found.strategy) == (
        "undecided",
        False,
        None,
    )


@pytest.mark.parametrize(
    ("first", "exists"), [("0, 1, 2", True), ("None", False), ("5, 5, 5", False)]
)
def test_the_files_own_opening_is_kept(first, exists):
    found = search(f"def opening(game):\n    return {first}", "latin:3")
    assert found.reply_exists is exists
    assert exists or "with the file's opening" in found.summary


def test_out_of_time_or_room_is_no_proof_that_none_exists():
    late = search(NO_RULES, "latin:rows=3,cols=4,digits=5", 0)
    large = search(NO_RULES, "latin:rows=9,cols=10,digits=21")
    assert late.reply_exists is large.reply_exists is None
    assert "Time ran out" in late.summary
    assert "too many moves" in large.summary


def test_board_that_the_file_excludes():
    with pytest.raises(InputError, match=r"rules\.py:1: .*nothing to prove"):
        search("def applies(game):\n    return game.size == 2", "latin:3")


def test_file_that_an_earlier_search_printed():
    source = (
        "def applies(game):\n    return game.size > 0\n"
        "applies_as_given = applies\n"
        "def applies(game):\n    return applies_as_given(game) and (game.size % 2 == 0)\n"
        "from sudokuvs.model.strategy import reply\n"
    )
    assert search(source, "latin").winner == 2
