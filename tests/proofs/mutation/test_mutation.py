"""The mutation run tells kills, crashes, timeouts, equivalents and survivors apart."""

import ast
import json
from dataclasses import replace

import pytest

from sudokuvs.api import mutate
from sudokuvs.proofs.harness.catalogue import claim_named
from sudokuvs.proofs.logic.kernel import NotProved, Vacuous
from sudokuvs.proofs.logic.terms import FALSE
from sudokuvs.proofs.mutation import equivalence, trials
from sudokuvs.proofs.mutation.copies import mutated_package
from sudokuvs.proofs.mutation.equivalence import prove_equivalent
from sudokuvs.proofs.mutation.mutants import FILES, Mutant, mutants_of, parsed, select_mutants
from sudokuvs.proofs.mutation.trials import KILLERS, Campaign, trial

REPLY = "def reply(game: Game, move: Move) -> tuple[int, int, int]:\n"


@pytest.fixture
def by_hand(root):
    def make(file, place, old, new):
        text = (root / "model" / file).read_text()
        assert old in text
        return Mutant(file, place, new, text.replace(old, new, 1))

    return make


def test_every_function_has_mutants_and_all_differ():
    mutants = select_mutants()
    assert len(mutants) >= 100
    assert len({m.change for m in mutants}) == len({m.source for m in mutants}) == len(mutants)
    functions = {
        node.name
        for file in FILES
        for node in ast.walk(parsed(file))
        if isinstance(node, ast.FunctionDef)
    }
    # These pass their arguments straight on, or look a name up.
    unchanged = functions - {m.place.split(".")[-1] for m in mutants}
    plain = {"_unpickled", "description", "group_demand", "is_error", "is_partisan", "trios"}
    assert unchanged == plain


def test_operators():
    tree = ast.parse("def f(a: int, b) -> bool:\n    'Doc.'\n    return a.row < 1 and not b")
    assert [m.change.split(" → ")[1] for m in mutants_of("f.py", tree)] == [
        "a.row < 1 or not b",
        "not b",
        "a.row < 1",
        "a.row <= 1",
        "a.row >= 1",
        "a.col < 1",
        "b.row < 1",
        "a.row < 2",
        "a.row < 0",
        "b",
        "not a",
    ]


def test_killers_are_quick_claims_of_the_catalogue():
    for module, id in (killer for killers in KILLERS.values() for killer in killers):
        assert claim_named(id).check.__module__.endswith(f".{module}")
        assert not claim_named(id).deep


@pytest.mark.parametrize(
    ("file", "old", "new", "outcome", "claim"),
    [
        ("game.py", " or a.col == b.col):", "):", "killed", "rules.clash-counts"),
        ("game.py", "game.rules.clash(game, b, a)", "False", "killed", "rules.custom-games"),
        ("game.py", "a.row // game.box_rows", "a.row // 0", "crashed", "rules.clash-counts"),
        ("game.py", "from typing", "from missing", "crashed", "rules.valid-boards"),
        ("position.py", "every if legal(", "every if not legal(", "killed", "rules.first-moves"),
        ("game.py", "and a == b:", "and False:", "killed", "rules.custom-games"),
        ("strategy.py", "game.cols - 1", "game.rows - 1", "killed", "rules.mirror"),
        ("game.py", "game.lines and ", "", "killed", "rules.constructors"),
        ("trios.py", "lines)) == T", "lines)) <= T", "killed", "trios.definitions"),
        ("deduction.py", "return sorted(", "return tuple(", "killed", "deduction.definitions"),
        # Harmless, but the compiler refuses it.
        ("strategy.py", REPLY, REPLY + "    _ = 0.5\n", "crashed", "noble.latin.theorem"),
        # Only z3 finds this, and its replay in the plain model raises.
        (
            "strategy.py",
            REPLY,
            REPLY + "    1 // (game.cols - 99)\n",
            "crashed",
            "noble.latin.theorem",
        ),
    ],
)
def test_kills_and_crashes(by_hand, file, old, new, outcome, claim):
    found = trial(by_hand(file, "", old, new))
    assert (found.outcome, found.caught_by) == (outcome, claim), found.detail


def test_a_lemma_that_no_longer_follows_is_a_kill(by_hand, monkeypatch):
    monkeypatch.setitem(KILLERS, "position.py", [("rules.as_specified", "rules.legal-and-play")])
    found = trial(by_hand("position.py", "legal", "on_board(game, move) and ", ""))
    assert found.outcome == "killed"
    assert "does not follow" in found.detail


def test_a_timeout_is_no_kill(by_hand, monkeypatch):
    monkeypatch.setattr(trials, "SECONDS_PER_CLAIM", 1)
    monkeypatch.setitem(KILLERS, "strategy.py", KILLERS["strategy.py"][:1])
    found = trial(by_hand("strategy.py", "reply", REPLY, REPLY + "    while True: pass\n"))
    assert (found.outcome, found.caught_by) == ("undecided", None)
    assert not Campaign((), (found,)).ok


def test_an_unnoticed_change_survives(by_hand):
    fault = "    if game.rows == 7 and game.cols == 5000:\n        return None\n    if legal_moves("
    found = trial(by_hand("position.py", "winner", "    if legal_moves(", fault))
    assert found.outcome == "survived"
    assert Campaign((), (found,)).failures == [found]


@pytest.mark.parametrize(
    ("file", "place", "old", "new"),
    [
        ("game.py", "Game.__post_init__", "min(self.box) < 1", "min(self.box) < 0"),
        ("game.py", "Game.box_cols", "self.box[1]", "self.box[0]"),
        ("game.py", "sudoku", "box=(box_rows, box_cols)", "box=(box_cols, box_rows)"),
        ("game.py", "on_board", "game.rules.allowed(game, move))\n    )", "True)\n    )"),
        ("game.py", "on_board", "in_range(game, move) and", "True and"),
        ("game.py", "clash", "and a == b:", "and False:"),
        ("game.py", "steps", "abs(a.col - b.col)", "a.col - b.col"),
        ("game.py", "Game", "king: bool = False", "king: bool = True"),
        ("game.py", "Game.__post_init__", "if not all(", "if not any("),
        ("game.py", "grid", "digits: int = 1", "digits: int = 2"),
        ("deduction.py", "cell_demand", "game.digits + 1", "min(game.digits, 99) + 1"),
        ("deduction.py", "Demand.none", "not any", "not all"),
        ("deduction.py", "groups", "(0, game.size - 1)", "(0, 0)"),
        ("deduction.py", "groups", "raise ValueError(reason)", "pass"),
        ("deduction.py", "closure", "if not moves", "if moves"),
        ("trios.py", "HORIZONTAL", "at % 3 == 0", "at % 3 == 1"),
        ("trios.py", "is_sudoku", "== 81", "<= 81"),
        ("position.py", "play", "if not legal(game, position, move)", "if False"),
        ("game.py", "Game.coordinates", "range(1, ", "range(2, "),
        ("position.py", "legal_moves", "if legal(", "if not legal("),
        ("position.py", "Position.none", "not any", "not all"),
        ("strategy.py", "opening", "game.cols // 2", "game.rows // 2"),
    ],
)
def test_a_real_change_is_never_proved_equivalent(by_hand, file, place, old, new):
    mutant = by_hand(file, place, old, new)
    with mutated_package(mutant) as load, pytest.raises(NotProved):
        prove_equivalent(mutant, load)


@pytest.mark.parametrize(
    ("file", "place", "old", "new", "how"),
    [
        ("deduction.py", "neighbours", "c != cell and", "not c == cell and", "z3 and cvc5"),
        ("trios.py", "HORIZONTAL", "range(81)", "range(80)", "each constant"),
    ],
)
def test_a_harmless_change_is_proved_equivalent(by_hand, file, place, old, new, how):
    mutant = by_hand(file, place, old, new)
    with mutated_package(mutant) as load:
        assert prove_equivalent(mutant, load).shown.startswith(how)


def test_nothing_is_equivalent_for_want_of_a_game(by_hand, monkeypatch):
    originals = [replace(each, hypotheses=(FALSE,)) for each in equivalence._originals()]
    monkeypatch.setattr(equivalence, "_originals", lambda: originals)
    mutant = by_hand("game.py", "steps", "abs(a.col - b.col)", "0")
    with mutated_package(mutant) as load, pytest.raises(Vacuous):
        prove_equivalent(mutant, load)


def test_each_side_in_the_deductions_is_capped():
    changes = [mutant.change for mutant in select_mutants(["cell_demand"])]
    assert "cell_demand: range(1, game.digits + 1) → range(1, min(game.digits, 24) + 1)" in changes


def test_a_killed_control_fails_the_run(by_hand):
    control = trial(by_hand("position.py", "", "== 1 else 2", "== 0 else 2"))
    assert Campaign((control,), ()).failures == [control]
    assert Campaign((replace(control, outcome="equivalent"),), ()).ok


def test_command(sudokuvs, root, tmp_path):
    before = {file: file.read_bytes() for file in (root / "model").glob("*.py")}
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    done = sudokuvs("mutate", "Game.size", "--json", "-j", 1, env={"TMPDIR": str(scratch)})
    found = json.loads(done.stdout)
    assert (done.returncode, found["ok"]) == (0, True)
    assert [control["outcome"] for control in found["controls"]] == ["equivalent"]
    assert {m["outcome"] for m in found["mutants"]} == {"killed", "equivalent"}
    assert all(bool(m["caught_by"]) == (m["outcome"] == "killed") for m in found["mutants"])
    assert before == {file: file.read_bytes() for file in (root / "model").glob("*.py")}
    assert not list(scratch.iterdir())


def test_command_on_a_broken_model(sudokuvs, edited):
    env = edited("model/position.py", "== 1 else 2", "== 0 else 2")
    done = sudokuvs("mutate", "winner", "-j", 1, env=env)
    assert done.returncode == 1
    assert "position.py: no change: killed by rules.boards-and-winner" in done.stdout
    assert "No mutant was tried" in done.stdout


def test_unknown_place(sudokuvs):
    done = sudokuvs("mutate", "same_bx")
    assert done.returncode == 2
    assert "Did you mean same_box" in done.stderr


def test_api():
    found = mutate("with_move", jobs=1)
    assert found.ok
    assert [mutant.outcome for mutant in found.mutants] == ["killed"]


def test_the_recorded_result_goes_stale_with_the_model(monkeypatch):
    inputs = claim_named("mutation.model").inputs
    before = inputs()
    assert inputs() == before
    monkeypatch.setattr(f"{inputs.__module__}.parsed", lambda _: ast.parse("x = 1"))
    assert inputs() != before
