"""Generated strategy files, judged by `prove` and by brute force. The two must agree."""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from sudokuvs.formats.games import Family
from sudokuvs.model import Move, latin
from sudokuvs.proofs.games.principles import STRATEGY_WINS
from sudokuvs.proofs.games.theorems import Theorem
from sudokuvs.proofs.lean.documents import document
from sudokuvs.proofs.strategies import judgement
from sudokuvs.proofs.strategies.files import StrategyFile
from sudokuvs.support.errors import InputError
from sudokuvs.support.time_limit import time_allowed

LARGEST = 3
FORMS = (
    *("({} + {})", "({} - {})", "({} * {})", "({} // {})", "({} % {})", "min({}, {})"),
    *("abs({} - {})", "({} or {})", "({} and {})", "(({} < {}) + 0)", "max(-{}, {})"),
    *("(1, 2, 0)[{} % 3 - ({} > 1)]", "divmod({}, {})[1]", "sum(({} > i) * {} for i in (0, 1))"),
    *("(2 if ({}, 1) <= (1, {}) else 0)", "(({} in (0, {})) * 2)", "({} ** 2 - {})"),
)


def numbers(*names):
    leaves = st.sampled_from([*names, "n", "0", "1", "2"])
    forms = st.sampled_from(FORMS)
    return st.recursive(leaves, lambda sub: st.builds(str.format, forms, sub, sub), max_leaves=4)


def mostly(usual, names):
    """The winning expression, sometimes bent on a few inputs, and sometimes replaced."""
    number = numbers(*names)
    bent = st.builds("({} if {} == {} else {})".format, number, number, number, st.just(usual))
    return st.one_of(st.just(usual), st.just(usual), bent, number)


@st.composite
def files(draw):
    names = "row", "col", "digit"
    usual = ["n - 1 - row", "n - 1 - col", "n + 1 - digit"]
    place = draw(st.integers(0, 2))
    usual[place] = draw(mostly(usual[place], names))
    opening = draw(st.sampled_from(["n // 2, n // 2, (n + 1) // 2"] * 3 + ["n // 2, n // 2, n"]))
    pair = numbers("a.row", "b.row", "a.col", "a.digit", "b.digit")
    rule = draw(st.just("False") | st.builds("{} == {} + 2".format, pair, pair))
    allowed = draw(st.just("True") | numbers(*names).map("{} != 2".format))
    size, unpack = "    n = game.size\n", "    row, col, digit = move\n"
    return (
        f"def applies(game):\n    return game.size <= {LARGEST}\n"
        f"def opening(game):\n{size}    return ({opening}) if n % 2 else None\n"
        f"def reply(game, move):\n{size}{unpack}    return {', '.join(usual)}\n"
        f"def allowed(game, move):\n{size}{unpack}    return {allowed}\n"
        f"def clash(game, a, b):\n{size}    return {rule}\n"
    )


def survives(source, n):
    """Every game, to any length, with the rules written out afresh and the file run as it is."""
    file, game = {}, latin(n)
    exec(source, file)
    board = [Move(*m) for m in product(range(n), range(n), range(1, n + 1))]
    board = [move for move in board if file["allowed"](game, move)]

    def fits(move, placed):
        return move in board and not any(
            sum(x == y for x, y in zip(move, other, strict=True)) >= 2
            or file["clash"](game, move, other)
            or file["clash"](game, other, move)
            for other in placed
        )

    first = file["opening"](game)
    if first and not fits(Move(*first), ()):
        return False
    pending, seen = [frozenset([Move(*first)] if first else [])], set()
    while pending:
        placed = pending.pop()
        for move in (move for move in board if fits(move, placed)):
            answer = Move(*file["reply"](game, move))
            if not fits(answer, placed | {move}):
                return False
            if (after := placed | {move, answer}) not in seen:
                seen.add(after)
                pending.append(after)
    return True


@pytest.fixture
def solver_alone(monkeypatch):
    """Take away the other nets, so that they cannot hide a false proof."""
    monkeypatch.setattr(judgement, "samples", lambda theory: [])
    monkeypatch.setattr(judgement, "_play_small_boards", lambda theory: None)
    monkeypatch.setattr(judgement, "_recheck", lambda steps: "")
    monkeypatch.setattr(judgement, "remarks", lambda file, theory: [])
    monkeypatch.setattr(judgement, "_enumerate_on", lambda theory, covered: covered)


@pytest.mark.usefixtures("solver_alone")
def test_verdicts_match_brute_force():
    verdicts = set()

    # Shrinking would take minutes, and the files are short already.
    @settings(max_examples=50, phases=[Phase.generate])
    @given(files())
    def compare(source):
        try:
            found = judgement.judge(StrategyFile("generated.py", source), Family("latin"))
        except InputError as error:
            assert "ZeroDivisionError" in str(error)  # noqa: PT017
            return
        verdicts.add(found.verdict)
        sizes = range(found.game.size if found.game else LARGEST + 1)
        assert all(survives(source, n) for n in sizes)
        assert found.verdict == "proved" or not survives(source, found.game.size)

    compare()
    assert verdicts == {"proved", "refuted"}


@pytest.mark.usefixtures("solver_alone")
def test_lean_checks_what_is_proved(checked_in_lean):
    """Here the files speak of every size, and one run of Lean takes them all."""
    theorems = {}

    @settings(max_examples=40, phases=[Phase.generate])
    @given(files())
    def collect(source):
        file = StrategyFile("generated.py", source.replace(f"<= {LARGEST}", ">= 0"))
        with suppress(InputError), time_allowed(10):
            theory = judgement.theory_of(file, Family("latin"))
            theorem = Theorem(STRATEGY_WINS, theory)
            if theory.proves_at_once([*theory.guards, *map(theory.owed, theorem.premises)]):
                theorems[source] = theorem

    collect()
    longest = sorted(theorems, key=len)[-4:]
    assert len(longest) == 4
    checked_in_lean(document([theorems[source] for source in longest], "Generated"))
