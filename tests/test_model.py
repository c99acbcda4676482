import dataclasses

import pytest

from sudokuvs.formats.games import game_name, parse_game
from sudokuvs.formats.positions import parse_position, position_text
from sudokuvs.model import Game, IllegalMove, Move, Position, latin, play, replay, sudoku, winner
from sudokuvs.support.errors import InputError


def test_play_leaves_the_position_alone():
    before = Position()
    after = play(latin(2), before, Move(0, 0, 1))
    assert (len(before), list(after)) == (0, [(0, 0, 1)])
    with pytest.raises(dataclasses.FrozenInstanceError):
        after.moves = frozenset()


@pytest.mark.parametrize("move", [(0, 0, 2), (0, 3, 1), (1, 1, 1), (4, 0, 2), (2, 2, 0)])
def test_illegal_moves_raise(move):
    with pytest.raises(IllegalMove):
        replay(sudoku(2, 2), [(0, 0, 1), move])


def test_winner():
    assert [winner(latin(n), Position()) for n in (0, 1)] == [2, None]


@pytest.mark.parametrize(
    "fields", [{"rows": -1}, {"box": (2, 3)}, {"box": (-2, -2)}, {"rows": 3, "diagonal": True}]
)
def test_impossible_boards_are_refused(fields):
    with pytest.raises(ValueError, match=r"negative|box|square"):
        Game(**{"rows": 4, "cols": 4, "digits": 4, **fields})


@pytest.mark.parametrize(
    "name", ["latin:0", "latin:rows=3,cols=4,digits=3", "sudoku:6", "sudoku:box=3x2+king+knight"]
)
def test_game_names_round_trip(name):
    assert game_name(parse_game(name)) == name


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("sodoku:9", "Did you mean sudoku"),
        ("latin:3+knigt", "Did you mean knight"),
        ("latin", "every size"),
        ("latin:-1", "whole numbers"),
        ("sudoku:0", "size 1 or more"),
        ("latin:rows=2,cols=3,digits=3+diagonal", "square"),
    ],
)
def test_bad_game_names(name, message):
    with pytest.raises(InputError, match=message):
        parse_game(name)


@pytest.mark.parametrize("text", ["1./.2", "1. .2", "1,0,0,2", "1,./.,2", "1, , , 2", "1,0,\n0,2,"])
def test_position_spellings(text):
    assert position_text(latin(2), parse_position(latin(2), text)) == "1..2"


@pytest.mark.parametrize(
    ("text", "message"),
    [("1.1.", "r1c1=1 clashes with r2c1=1"), ("1..", "3 cells"), ("1..x", "r2c2 holds 'x'")],
)
def test_bad_positions(text, message):
    with pytest.raises(InputError, match=message):
        parse_position(latin(2), text)
