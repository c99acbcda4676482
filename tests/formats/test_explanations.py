"""What an explanation says forces a step does force it."""

import pytest

from sudokuvs.checkers.deduction.solver import solve
from sudokuvs.formats.explanations import explain
from sudokuvs.formats.games import parse_game
from sudokuvs.formats.positions import SYMBOLS, parse_moves
from sudokuvs.model import Move, clash
from sudokuvs.model.deduction import cell_demand, group_demand, groups

HARD = "98.7..6..75..4......3..8.7.5....7.3...94.........2.1..3.......1.9...5.8...52....6"


@pytest.mark.parametrize(
    ("name", "puzzle", "further"),
    [
        ("sudoku:9", HARD, False),
        ("sudoku:9", HARD, True),
        ("sudoku:4+knight", "1.2......3......", False),
        ("sudoku:4+diagonal", "123.3...........", False),
    ],
)
def test_every_alternative_is_ruled_out_by_a_marked_digit_or_a_cited_step(name, puzzle, further):
    game = parse_game(name)
    certificate = solve(
        game, parse_moves(game, puzzle), further_moves=further, proof=True
    ).certificate
    steps = explain(certificate).steps
    assert any(step.forced_by for step in steps)
    for number, (deduction, step) in enumerate(zip(certificate.steps, steps[1:], strict=True), 2):
        if deduction.rule in ("taboo", "pick", "taboo-error"):
            demand = cell_demand(game, deduction.cells[0])
        elif deduction.rule in ("totem", "totem-error"):
            demand = group_demand(groups(game)[deduction.groups[0]], deduction.digits[0])
        else:
            continue
        digits = {divmod(at, game.size): SYMBOLS.index(c) for at, c in enumerate(step.board.cells)}
        marked = [Move(*cell, digits[cell]) for cell in step.forced_by]
        empty = [m for m in demand if m[:2] in deduction.cells or not digits[m[:2]]]
        others = [m for m in empty if m.digit != digits[m[:2]]]
        left = [m for m in others if not any(clash(game, m, digit) for digit in marked)]
        assert all(any(clash(game, m, digit) for m in others) for digit in marked)
        assert bool(left) == bool(step.cites)
        cited = " ".join(steps[at - 1].text for at in step.cites)
        assert all(at < number for at in step.cites)
        assert further or all(f"So r{m.row + 1}c{m.col + 1}={m.digit} is" in cited for m in left)
