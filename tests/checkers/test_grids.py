import numpy as np
import pytest

from sudokuvs.checkers.graph import cell_graph
from sudokuvs.checkers.grids import (
    cell_symmetries,
    grid_classes,
    renamed,
    require_textbook_rules,
)
from sudokuvs.checkers.symmetry import checked
from sudokuvs.formats.positions import moves_of
from sudokuvs.model import latin, replay, sudoku
from sudokuvs.support.errors import InputError


def canonical_form(game, grid):
    images = np.array(grid, dtype=np.uint8)[cell_symmetries(game)]
    return tuple(min(map(bytes, renamed(game, images))))


@pytest.mark.parametrize(
    ("box", "classes", "grids", "order"),
    [((2, 2), 2, 288, 128), ((2, 3), 49, 28_200_960, 3456), ((3, 2), 49, 28_200_960, 3456)],
)
def test_classes(box, classes, grids, order):
    game = sudoku(*box)
    found, group = grid_classes(game), cell_symmetries(game)
    assert (len(found), sum(each.size for each in found)) == (classes, grids)
    assert len(set(map(tuple, group))) == len(group) == order
    for each in found:
        assert len(replay(game, moves_of(game, each.grid))) == game.size**2
        disguised = game.size + 1 - np.array(each.grid)[group[-7]]
        assert canonical_form(game, tuple(disguised)) == each.grid


@pytest.mark.parametrize("variant", ["diagonal", "king", "knight"])
def test_a_variant_is_not_the_textbook_s_rules(variant):
    require_textbook_rules(sudoku(3, 3))
    with pytest.raises(ValueError, match="not those of rows, columns and boxes"):
        require_textbook_rules(sudoku(3, 3, **{variant: True}))


def test_a_false_symmetry_is_refused():
    across_bands = np.arange(16).reshape(4, 4)[[0, 2, 1, 3]].reshape(1, 16)
    checked(cell_graph(latin(4)), across_bands)
    with pytest.raises(ValueError, match="does not preserve"):
        checked(cell_graph(sudoku(2, 2)), across_bands)


@pytest.mark.parametrize("game", [sudoku(3, 3), sudoku(2, 2, king=True), latin(4)])
def test_other_games_are_refused(game):
    with pytest.raises(InputError, match="2×2, 2×3 or 3×2"):
        grid_classes(game)
