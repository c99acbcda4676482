"""No damaged or hostile certificate gets a false verdict past the checker."""

import ast
import io
import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sudokuvs.api import certificates
from sudokuvs.api import check as check_file
from sudokuvs.checkers.deduction.certificates import certificate_line
from sudokuvs.checkers.deduction.checker import SHAPES, SUBSETS, Rejected, check, read
from sudokuvs.checkers.deduction.solver import guided, solve
from sudokuvs.formats.positions import parse_moves
from sudokuvs.model import Position, legal, legal_moves, sudoku
from sudokuvs.proofs.claims.deduction.examples import EXAMPLE, OF_KIND, SOLVED_WITH

SIX = sudoku(2, 3)
VERSION_1 = (
    '{"format":"sudokuvs-certificate","version":1,"game":{"size":2,"box":null,"variants":[]},'
    '"puzzle":"1...","verdict":"unique","solutions":["1221"],"steps":[["attempt",1,1,2],'
    '["taboo-error",0,1],["pick",1,1,1],["totem",0,1,2,0],["taboo",1,0,2]]}'
)


@cache
def valid_lines():
    """Each verdict, and each rule."""
    puzzles = [parse_moves(SIX, text) for text in (EXAMPLE, *OF_KIND.values())]
    hardest = puzzles[-1]
    solution = solve(SIX, hardest, proof=True).certificate.solutions[0]
    wrong = [m for m in legal_moves(SIX, Position(frozenset(hardest))) if m not in solution]
    puzzles += [hardest[1:], parse_moves(SIX, "11" + "." * 34)]
    puzzles += [[*hardest, move] for move in wrong[::8]]
    found = [solve(SIX, clues, proof=True).certificate for clues in puzzles]
    found += [
        guided(SIX, parse_moves(SIX, text), [rule]) for rule, (_, text) in SOLVED_WITH.items()
    ]
    return [certificate_line(certificate) for certificate in found]


@cache
def true_verdict(game, clues):
    """Backtracking in the plain model."""
    position = Position()
    for clue in clues:
        if not legal(game, position, clue):
            return "none"
        position = position.with_move(clue)

    def count(free, empty):
        if not empty:
            return 1
        options = min(([move for move in free if move[:2] == cell] for cell in empty), key=len)
        total = 0
        for move in options:
            just = Position(frozenset([move]))
            total += count([m for m in free if legal(game, just, m)], empty - {move[:2]})
            if total > 1:
                return 2
        return total

    cells = {divmod(at, game.size) for at in range(game.size**2)} - {clue[:2] for clue in clues}
    return ("none", "unique", "multiple")[count(legal_moves(game, position), cells)]


def accepted(line):
    try:
        check(read(line))
    except Rejected:
        return False
    return True


def test_the_samples_are_valid_and_use_every_rule():
    for certificate in map(read, valid_lines()):
        check(certificate)
        assert certificate.verdict == true_verdict(certificate.game, certificate.clues)
    assert {s.rule for line in valid_lines() for s in read(line).steps} == {*SHAPES, *SUBSETS}
    assert [certificate_line(read(line)) for line in valid_lines()] == valid_lines()


def test_version_1_stays_readable():
    assert accepted(VERSION_1)


@st.composite
def damaged(draw):
    data = json.loads(draw(st.sampled_from(valid_lines())))
    steps = data["steps"]

    def index(items):
        return draw(st.integers(0, len(items) - 1))

    def respelled(text):
        at = index(text)
        return text[:at] + draw(st.sampled_from("...123456")) + text[at + 1 :]

    harms = "clue", "erase", "number", "rule", "drop", "swap", "verdict", "solution", "game"
    for harm in draw(st.lists(st.sampled_from(harms), min_size=1, max_size=3)):
        if harm == "clue":
            data["puzzle"] = respelled(data["puzzle"])
        elif harm == "erase":
            data["puzzle"] = data["puzzle"].replace(draw(st.sampled_from("123456")), ".", 1)
        elif harm == "verdict":
            count = draw(st.integers(0, 2))
            data["verdict"] = ("none", "unique", "multiple")[count]
            data["solutions"] = (data["solutions"] * 2)[:count]
        elif harm == "solution":
            data["solutions"] = [respelled(text) for text in data["solutions"]]
        elif harm == "game":
            data["game"]["box"] = draw(st.sampled_from([None, [3, 2], [1, 6]]))
        elif steps and harm == "number":
            step = steps[index(steps)]
            step[1 + index(step[1:])] = draw(st.integers(-1, 18))
        elif steps and harm == "rule":
            steps[index(steps)][0] = draw(st.sampled_from([*SHAPES, *SUBSETS]))
        elif steps and harm == "drop":
            start = index(steps)
            del steps[start : start + 1 + index(steps)]
        elif steps:
            steps.insert(index(steps), steps.pop(index(steps)))
    return json.dumps(data)


@settings(max_examples=1000)
@given(damaged())
def test_no_false_verdict_is_accepted(line):
    if accepted(line):
        certificate = read(line)
        assert certificate.verdict == true_verdict(certificate.game, certificate.clues)


def test_erasing_a_clue_of_a_minimal_game_is_noticed():
    for line in valid_lines()[1:4] + valid_lines()[-3:]:
        data = json.loads(line)
        text = data["puzzle"]
        for at in (at for at, symbol in enumerate(text) if symbol != "."):
            assert not accepted(json.dumps({**data, "puzzle": f"{text[:at]}.{text[at + 1 :]}"}))


def test_dropping_a_case_is_noticed():
    dropped = 0
    nested = certificate_line(
        solve(sudoku(2, 3, king=True, knight=True), [], proof=True).certificate
    )
    for data in map(json.loads, [*valid_lines(), nested]):
        steps, opened = data["steps"], []
        for at, (rule, *_) in enumerate(steps):
            if rule == "attempt":
                opened.append(at)
            elif rule.endswith("error") and opened:
                rest = steps[: opened.pop()] + steps[at + 1 :]
                assert not accepted(json.dumps({**data, "steps": rest}))
                dropped += 1
    assert dropped > 10


def test_a_line_cut_short_is_rejected():
    line = valid_lines()[0]
    assert not any(accepted(line[:end]) for end in range(len(line)))


def changed(**fields):
    return json.dumps({**json.loads(VERSION_1), **fields})


def claims_none(*steps, puzzle="1..."):
    return changed(verdict="none", solutions=[], steps=steps, puzzle=puzzle)


HOSTILE = {
    "nested too deeply": "[" * 200_000,
    "not valid JSON": '{"version":' + "9" * 10_000 + "}",
    "not valid JSON: .*decode": b"\xff\xfe{",
    "not a sudokuvs-certificate": "[]",
    "key is repeated": VERSION_1[:-1] + ',"verdict":"unique"}',
    "only version 1": changed(version=2),
    "version 1 is known": changed(version=True),
    "size must be": changed(game={"size": 10**9, "box": None, "variants": []}),
    "box must be": changed(game={"size": 2, "box": [-1, -2], "variants": []}),
    "unknown variants": changed(game={"size": 2, "box": None, "variants": ["rules"]}),
    "must have size": changed(game={"size": 2, "box": None, "variants": [], "cages": []}),
    "puzzle must be": changed(puzzle="3..."),
    "step 1 is malformed": changed(steps=[["totem", 0, 1, 2, -1]]),
    "exactly 2 different": changed(verdict="multiple", solutions=["1221", "1221"]),
    "empty cell": changed(verdict="multiple", solutions=["1221", "122."]),
    "breaks the rules": changed(verdict="multiple", solutions=["1221", "1222"]),
    "differs from a clue": changed(verdict="multiple", solutions=["1221", "2112"]),
    "leave other candidates": changed(puzzle="....", steps=[]),
    "never closed": changed(puzzle="....", steps=[["attempt", 0, 0, 1], ["taboo", 0, 1, 2]] * 9999),
    "do not end in an error": claims_none(["attempt", 1, 1, 2], ["taboo-error", 0, 1]),
    r"2 \(taboo-error\)": claims_none(["taboo", 0, 1, 2], ["taboo-error", 0, 1]),
    r"3 \(taboo-error\)": claims_none(["attempt", 1, 1, 2], *[["taboo-error", 0, 1]] * 2),
    r"1 \(clash\)": claims_none(["clash", 0, 0, 0, 0, 1, 1]),
    r"\(clash\) does not": claims_none(["clash", 0, 0, 0, 1, 1, 1]),
    r"1 \(naked\)": claims_none(["naked", 0, 0, 0, 0, 1, 2, 0], puzzle="...."),
    r"1 \(hidden\)": claims_none(["hidden", 0]),
    "follow the final error": claims_none(*[["clash", 0, 0, 0, 1, 1, 1]] * 2, puzzle="11.."),
}


@pytest.mark.parametrize("reason", HOSTILE)
def test_hostile_lines_get_a_reason(reason):
    with pytest.raises(Rejected, match=reason):
        check(read(HOSTILE[reason]))


def test_a_value_of_any_type_anywhere_is_rejected():
    def altered(data):
        yield from (True, -1, 1.0, float("nan"), 10**30, "x", [[]], {"a": 1}, None, [], {})
        if isinstance(data, dict):
            yield from ({**data, key: new} for key in data for new in altered(data[key]))
        elif isinstance(data, list):
            for at, item in enumerate(data):
                yield from ([*data[:at], new, *data[at + 1 :]] for new in altered(item))

    original = json.loads(VERSION_1)
    lines = set(map(json.dumps, altered(original))) - {json.dumps(original)}
    assert not any(map(accepted, lines))


def test_the_checker_imports_the_model_alone(root):
    tree = ast.parse((root / "checkers/deduction/checker.py").read_text())
    names = {a.name for node in ast.walk(tree) if isinstance(node, ast.Import) for a in node.names}
    names |= {
        "." * node.level + (node.module or "")
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom)
    }
    standard = {"__future__", "json", "collections.abc", "dataclasses", "typing"}
    assert names - standard == {"...model", "...model.deduction"}


def test_an_overlong_line_is_skipped_whole(monkeypatch):
    monkeypatch.setattr(certificates, "LONGEST_PUZZLE_LINE", 1000)
    results = check_file(io.BytesIO(f"{'x' * 5000}\n{VERSION_1}".encode()))
    assert [(result.line, result.valid) for result in results] == [(1, False), (2, True)]


def test_the_command_reports_each_line(sudokuvs, tmp_path):
    (tmp_path / "good").write_bytes(f"\ufeff{VERSION_1}\r\n\r\n{valid_lines()[0]}\r\n".encode())
    done = sudokuvs("check", "good")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2 valid, 0 rejected.")
    assert [result.line for result in check_file(tmp_path / "good")] == [1, 3]
    done = sudokuvs("check", "-", "--json", stdin=f"{{\n{changed(steps=[])}\n{VERSION_1}")
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 1
    assert [[each[key] for key in ("valid", "game", "puzzle", "verdict")] for each in found] == [
        [False, None, None, None],
        [False, "latin:2", "1...", None],
        [True, "latin:2", "1...", "unique"],
    ]


def test_a_missing_or_empty_file_is_bad_input(sudokuvs, tmp_path):
    (tmp_path / "empty").write_text("\n")
    for name, message in (("missing", "No such file"), ("empty", "empty holds no certificate")):
        done = sudokuvs("check", name)
        assert (done.returncode, message in done.stderr) == (2, True)
