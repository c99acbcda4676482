"""What the compiler has no rule for is refused, with its line, its cause and what to write."""

import importlib.util
import linecache

import pytest

from sudokuvs.model import Move, grid
from sudokuvs.proofs.compiler import loader
from sudokuvs.proofs.compiler.sources import Source, Unsupported
from sudokuvs.proofs.compiler.statement import Boards
from sudokuvs.proofs.games.moves import A
from sudokuvs.proofs.logic.evaluation import Example, evaluate
from sudokuvs.proofs.logic.terms import subterms, var
from sudokuvs.proofs.logic.unfolding import origin, unfolded

BOARDS = Boards(grid(0, 0), ("n", "n", 1))
TOP = "import functools, math, random; T = [1, 2]; D = {1: 2}; WORDS = {'a', 'b'}"


def compiled(body, top=TOP):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    names = loader.run(Source("mine.py", f"{top}\ndef allowed(game, move):\n{lines}"))
    return BOARDS.on_moves(names["allowed"], loader.as_number, 1)


def value(call, move):
    given = dict(zip((var("n"), *A), (4, *(move or ())), strict=False))
    return evaluate(unfolded(call.value), Example(given))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("T.append(1)", "state"),
        ("T[0] = 1", r"assigning to `T\[0\]` keeps state"),
        ("T[0] += 1", "keeps state"),
        ("t = T; t += [1]", "changes a table"),
        ("t = D; t |= t", "changes a table"),
        ("del T[0]", "keeps state"),
        ("global T", "keeps state"),
        ("left = (i for i in T); return int(any(i + move.row in left for i in T))", "second time"),
        ("return tuple(WORDS)[0]", "no fixed order"),
        ("return tuple({8, 0})[0]", "no fixed order"),
        ("return {1} < {move.row}", "for this set"),
        ("return {move.col} != max(D.keys(), D.keys())", "for this iterator"),
        ("return D.keys() == {1}", "for this iterator"),
        ("pairs = zip(T, T); return len(tuple(pairs)) + len(tuple(pairs))", "a second time"),
        ("return [lambda: i for i in T][0]()", "after its function or loop has ended"),
        ("return move.row @ 2", r"Use `\*`"),
        ("return move.row / 2", "Use `//`"),
        ("return move.row == math.pi", "for this int and float"),
        ("return math.gcd(move.row, 2)", r"`math.gcd\(move.row, 2\)` cannot be compiled"),
        ("return random.choice(T)", r"`random.choice\(T\)` cannot be compiled"),
        ("return functools.cache(abs)(1)", "cannot be compiled"),
        ("with T: pass", "`with`"),
        ("class Cell: pass", "cannot be compiled"),
        ("return T[0](1)", r"`T\[0\]\(1\)` cannot be compiled"),
        ("return ...", r"`\.\.\.` is not a whole number"),
        ("return round(move.row)", "Your own functions can, and abs"),
        ("return tuple.count(T, 1)", "cannot be compiled"),
        ("return move.row is move.col", "Use `==`"),
        ("return 2**-1", "negative exponent"),
        ("return 9 ** 9**9", "bits"),
        ("return 2**move.row", "Use a table"),
        ("return move.row ^ move.col", "Make one of them a constant"),
        ("return sum(range(move.row))", r"`x in range\(a, b\)`"),
        ("return sum(range(10**9))", "steps"),
        ("return '%s' % move.row == '1'", "formats it"),
        ("return {move.row: 1}[0]", "keys of a dict"),
        ("return [move.row] in D", "needs a key"),
        ("return range(move.row) == range(2)", "Compare their ends"),
    ],
)
def test_refused_in_the_users_words(body, words):
    with pytest.raises(Unsupported, match=rf"^mine\.py:3: .*{words}"):
        _ = compiled(body).unguarded


@pytest.mark.parametrize(
    "made",
    [
        "type('Odd', (int,), {'__add__': lambda *_: 7})(1)",
        "type('Odd', (tuple,), {'__radd__': lambda *_: 7})()",
        "__import__('fractions').Fraction(1)",
        "__import__('numpy').int8(1)",
        "__import__('enum').IntEnum('Side', 'LEFT').LEFT",
        "__import__('collections').defaultdict(int)",
    ],
)
@pytest.mark.parametrize("use", ["X + move.row", "int(X == move.row)", "int(move.row in (X, 5))"])
def test_a_type_that_has_no_rule_gets_no_meaning(made, use):
    with pytest.raises(Unsupported, match=r"^mine\.py:3: "):
        compiled(f"return {use}", f"X = {made}")


def test_a_table_written_as_a_long_chain():
    branches = (f"elif move.row == {row}: return {row % 7}" for row in range(250))
    call = compiled("\n".join(("if move.col: return 9", *branches, "return -1")))
    assert [value(call, Move(row, 0, 1)) for row in (0, 99, 249, 250)] == [0, 1, 4, -1]


@pytest.mark.parametrize(
    ("table", "entry"),
    [
        ("tuple(tuple((r * c) % 9 for c in range(9)) for r in range(9))", "T[m.row][m.col]"),
        ("[(i // 9 * i) % 9 for i in range(729)]", "T[9 * m.row + m.col]"),
        ("{(r, c): r * c % 9 for r in range(9) for c in range(9)}", "T[m.row, m.col]"),
        ("[''.join(str(r * c % 9) for c in range(9)) for r in range(9)]", "int(T[m.row][m.col])"),
    ],
)
def test_a_large_table(table, entry):
    call = compiled(f"m = move\nreturn {entry}", f"T = {table}")
    assert value(call, Move(8, 4, 1)) == 5


def test_known_numbers_may_be_longer_than_a_term():
    body = "return sum(i for i in range(1500) if HOLES & (1 << i) and i == move.row)"
    call = compiled(body, "HOLES = 2**1400 + 2**3")
    assert [value(call, Move(row, 0, 1)) for row in (3, 4, 1400)] == [3, 0, 1400]


def test_a_long_sum_is_evaluated():
    call = compiled("return sum(move.row > i for i in range(2000))")
    assert value(call, Move(1234, 0, 1)) == 1234


def test_a_helper_that_needs_its_callers_values_is_written_out_in_place():
    top = "def ends(move): return move.row - 1, move.row + 2"
    assert value(compiled("return sum(range(*ends(move)))", top), Move(7, 0, 1)) == 21


def test_origin_of_arithmetic():
    body = "é, x = 0, move.row * game.rows + 1\ny, _ = divmod(move.col,\n  game.cols)\nreturn x + y"
    terms = subterms(unfolded(compiled(body).value))
    assert set(filter(None, map(origin, terms))) == {
        ("mine.py", 3, "move.row * game.rows"),
        ("mine.py", 4, "divmod(move.col, game.cols)"),
    }


@pytest.mark.parametrize("edit", [("x + 1", "x + 22"), ("(1, 1)", "(1, True)")])
def test_edited_source_is_never_compiled(tmp_path, edit):
    path = tmp_path / "edited.py"
    path.write_text(text := "def rule(game, x=0):\n    return x + 1 + len((1, 1))\n")
    spec = importlib.util.spec_from_file_location("edited", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    assert value(BOARDS.call(module.rule, loader.as_number), None) == 3
    path.write_text(text.replace(*edit))
    linecache.checkcache()
    with pytest.raises(Unsupported, match="import it again"):
        BOARDS.call(module.rule, loader.as_number)


def test_a_global_that_is_declared_out_of_reach_is_still_no_local():
    with pytest.raises(Unsupported, match=r"^mine\.py:4: .*keeps state"):
        compiled("if False: global D\nD = move.row\nreturn D")


def test_a_table_that_was_changed_since_is_not_taken_for_an_equal_one():
    names = loader.run(Source("mine.py", "def size(game): return len(T) + T[game.rows]"))
    names["T"] = changed = [1, 2, 3, 4, 5]
    kept = BOARDS.call(names["size"], loader.as_number)
    names["T"] = list(changed)
    changed.append(6)
    assert value(BOARDS.call(names["size"], loader.as_number), None) == value(kept, None) == 10
