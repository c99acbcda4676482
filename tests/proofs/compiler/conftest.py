"""Programs from the whole grammar that the compiler accepts, and some way past it."""

import re
from random import Random

import pytest

PREAMBLE = """\
from sudokuvs.model import Move
REACH = 2
CENTRE = (1, 2)
FLAT = (3, 1, 4, 1, 5)
JUMPS = ((1, 2), (2, 1), (-1, 2), (0, 0))
NESTED = [[0, 0, 1, 1, 2], [2, 0, 1], [2, 2, -1]]
RAGGED = ((1,), (2, 3), (), None, (True, 7))
WORDS = ("aab", "cab", "cc")
DIGITS = "01x 121 200".split()
PAIRS = {(0, 1): 2, (1, 0): -1, (2, 2): 0}
NAMED = {"a": 1, "b": (2, 3)[0], 1: 5}
LINKS = {0: (1,), 1: (0, 2, 3), 2: (1, 1)}
EVEN = {0, 2, -2}
CORNERS = [Move(0, 0, 1), Move(1, 2, 1)]
def twice(x, by=2):
    return by * x
def end(move):
    return (move.row, move.col + 1) if move.digit == 1 else (move.row + 1, move.col)
def half(x):
    if x % 2:
        return None
    return x // 2
def colour(x):
    return "white" if x % 2 == 0 else "black"
def length(move):
    if move.digit == 1:
        return 2
    return 3
def cells(start, count):
    return [start + i for i in range(count)]
def first(*xs, fun=0):
    for at, x in enumerate(xs):
        if x > fun:
            return at
    raise ValueError("none")
"""
# X, Y and Z stand for numbers, J and K for numbers with few values, P and Q for conditions, and S
# and T for sequences.
NUMBERS = (
    *("X + Y", "X - Y", "X * Y", "X // Y", "X % Y", "X // 3", "X % -2", "X // -REACH", "-X", "+P"),
    *("divmod(X, Y)[0]", "X ** 2", "min(X, Y)", "max(X, Y, Z)", "abs(X)", "X or Y", "X and Y"),
    *("int(P)", "P + Q", "X if P else Y", "P and X or Y", "X >> 1", "X << 2", "X & 6", "5 | X"),
    *("X ^ -3", "~X", "(-1) ** abs(X)", "FLAT[X]", "FLAT[X % 5]", "NESTED[X][Y]", "RAGGED[X][Y]"),
    *("len(RAGGED[X])", "S[X]", "S[-1]", "len(S)", "sum(S)", "sum(S, X)", "min(S)", "S.count(X)"),
    *("max(S, default=X)", "max(S, key=abs)", "min(X, Y, key=lambda v: -v * Z)", "S.index(X)"),
    *("FLAT.index(X, 2)", "len(WORDS[X][1:])", "int(DIGITS[X][Y])", "NAMED[WORDS[X][Y]]"),
    *("PAIRS[X, Y]", "PAIRS.get((X, Y), Z)", "NAMED.get(X, 0)", "{0: Y, 2: Z}[X]", "CENTRE[P]"),
    *("range(1, 7, 2)[X]", "range(a.row - 1, a.row + 2).count(X)", "(a, b)[X].col", "twice(X)"),
    *("a._replace(row=X)[Y]", "twice(by=X, x=Y)", "end(a)[X]", "half(X) or Y", "half(X) + 1"),
    *("first(*S)", "first(X, Y, fun=Z)", "sum(i * Y for i in S if i != X)", "len({X, Y, 1})"),
    *("{i: i * X for i in (1, 2)}[Y]", "JUMPS[X][1]", "CORNERS[X].col", "(k := a.row + 1) * k"),
    *("sum(v for v in PAIRS.values() if v > X)", "WORDS[X].count('a')", "sum((), WORDS[X])"),
    *("K", "X // K", "X % K", "X << K", "X >> K", "X ** abs(K)", "X & K", "J ^ K", "K | X"),
    "len(range(J, K))",
    *("range(K)[X]", "{J: X, K: Y}[J]", "len({(J, 1): X, (K, 1): Y})", "int('11', K)"),
    *("'abab'.count('a', X)", "WORDS[X].index('a', Y, Z)", "len('a b c'.split(maxsplit=K))"),
    *("sum(i * X for i in range(K))", "range(a.row, a.row + K).index(X)", "max(range(J, 4, K))"),
)
FEW = (
    *("1 if P else 3", "J if P else K", "J + K", "J - K", "-K", "J * K % 5", "min(J, K)", "X % 3"),
    *("FLAT[X] - 2", "JUMPS[X][Y % 2]", "PAIRS.get((X, Y), 1)", "PAIRS[X, Y]", "NESTED[X][Y]"),
    *("len(S)", "S.count(X)", "+P", "K // 2", "abs(K)", "twice(K) - 3", "half(K) or 0", "X % -2"),
    *("end(a)[0] - a.row", "max(a.row, a.row + K) - a.row", "((1, 2) if P else (0, 3))[K % 2]"),
)
CONDITIONS = (
    *("X < Y", "X <= Y", "X > Y", "X >= Y", "X == Y", "X != Y", "X < Y <= Z", "not X", "not P"),
    *("P and Q", "P or Q", "P == Q", "P ^ Q", "P & Q", "P | Q", "P if X else Q", "bool(S)"),
    *("RAGGED[X] is None", "half(X) is not None", "NESTED[X] == [2, 0, Y]", "Y in NESTED[X]"),
    *("WORDS[X][Y] == WORDS[Z][0]", "WORDS[X][Y] in 'ab'", "'ab' in WORDS[X]", "WORDS[X] != 'cc'"),
    *("WORDS[X] < WORDS[Y]", "WORDS[X] * 2 == 'cccc'", "colour(X) == colour(Y)", "(X, Y) in PAIRS"),
    *("X in EVEN", "X not in (1, Y)", "X in S", "(X, Y) in {(1, 2), (Z, 0)}", "{X, Y} == {1, Z}"),
    *("{X, Y, 0} != EVEN", "X in {b.row + i for i in (-1, 1)}", "{i for i in a if i != X} == {1}"),
    *("X in range(Y)", "X in range(Y, Z)", "X not in range(-2, 9, 3)", "X in range(Y, Z, -2)"),
    *("X in range(0, Y, Z)", "0 < X in range(Y)", "a in (b, (X, Y, Z))", "a in CORNERS", "a == b"),
    *("S == T", "S < T", "S >= T", "end(a) == end(b)", "(X, Y) in JUMPS", "[X, Y] in JUMPS"),
    *("range(K) in {range(2), X}", "range(J) == range(0, K)", "X in reversed(range(K))"),
    "any(X == i for i in range(J, K))",
    *("{1: X} == {1: Y}", "{**NAMED, 1: X}[1] > Y", "({0: X} | {J: Y})[0] == Z", "bool(game)"),
    *("any(i > X for i in S)", "all(X // i for i in S)", "X in LINKS[Y]", "X in LINKS.get(Y, ())"),
    *("any((r, c) == (X, Y) for r, c in JUMPS)", "all(i != X for i in FLAT)", "X in NAMED.keys()"),
    *(
        "any(twice(j[0]) > X for j in JUMPS)",
        "(P, X) == (Q, Y)",
        "X == None",
        "isinstance(S, list)",
    ),
)
SEQUENCES = (
    *("(X, Y)", "(X, Y, 0)", "[X, Y]", "a", "FLAT", "end(b)", "S + T", "S[1:]", "S[:X]", "S[::-1]"),
    *("(*S, X)", "S * 2", "sorted(S)", "sorted(S, key=abs, reverse=P)", "list(reversed(S))"),
    *("[p - q for p, q in zip(S, T)]", "[i * v for i, v in enumerate(S, 1)]", "NESTED[X]"),
    *("tuple(range(a.col - 1, a.col + 2))", "[i for i in S if i > X]", "S if P else T", "()"),
    *("[i + j for i in (0, X) for j in range(2) if j != i]", "divmod(X, Y)", "tuple(LINKS[X])"),
    *("S * (X % 3)", "P * S", "[i - v for i, v in enumerate(S, X)]", "[*PAIRS.values()][X:]"),
    *("cells(X, K)", "list(range(a.row - K, a.row + J))", "[*range(K)[1:]]", "S * K"),
    *("[*range(b.col, b.col + J, K)]", "[p + q for p, q in zip(S, range(K), strict=X)]"),
)
# A line that ends in a colon is followed by a block, and L by the block of a loop.
STATEMENTS = (
    *("x = X", "x += X", "y *= P", "x, y = X, x", "x, *_ = S", "y, x = S", "z = X", "x: int = z"),
    *("if P:", "if P:|else:", "if P:|elif Q:|else:", "if (y := X) > 0 and (z := Y):", "pass"),
    *("for y in range(K):", "for x in range(y, y + K):|else:"),
    *("for y in S:", "for y in S:|else:", "for x, y in JUMPS:", "for y in (i for i in S if i):"),
    *(
        "if P: return X",
        "assert P",
        "if P: raise KeyError(x)",
        "s = S",
        "s = s[1:] + s[:2]",
        "x = len(s)",
    ),
)
START = "if game.rows > 0: z = 1\n    x, y, s = a.col, b.digit, (a.row, 1)"
JUMPS_OUT = "if P: break", "if P: continue"
LEAVES = {
    "XYZ": ("a.row", "a.col", "b.row", "b.col", "x", "y", "0", "1", "-1", "REACH", "game.rows"),
    "JK": ("length(a)", "length(b) - 2", "2 if a.row < b.row else -1", "REACH"),
    "PQ": ("a.row < b.col", "a.digit == 1", "x > y", "True"),
    "ST": ("(a.row, b.row)", "s", "[1, a.col, 0]"),
}
FORMS = dict(zip(LEAVES, (NUMBERS, FEW, CONDITIONS, SEQUENCES), strict=True))


def filled(form, random, depth):
    def hole(found):
        sort = next(sort for sort in LEAVES if found[0] in sort)
        if depth and random.random() < 0.45:
            return f"({filled(random.choice(FORMS[sort]), random, depth - 1)})"
        return f"({random.choice(LEAVES[sort])})"

    return re.sub(r"\b[XYZJKPQST]\b", hole, form)


def block(random, depth, in_loop=False):
    for _ in range(random.randint(1, 2 if depth < 2 else 3)):
        choices = [it for it in (*STATEMENTS, *JUMPS_OUT * 2 * in_loop) if depth or it[-1] != ":"]
        for line in random.choice(choices).split("|"):
            yield filled(line, random, 1)
            if line.endswith(":"):
                inner = block(random, depth - 1, in_loop or line.startswith("for"))
                yield from (f"    {each}" for each in inner)


def source_of(*lines):
    body = "".join(f"    {line}\n" for line in (START, *lines))
    return f"{PREAMBLE}def clash(game, a, b):\n{body}"


def every_form():
    random = Random(0)
    sequences = (f"sum(({it})[:2]) * len({it})" for it in SEQUENCES)
    for form in (*NUMBERS, *(f"sum(range(-3, {it}))" for it in FEW), *CONDITIONS, *sequences):
        yield source_of(f"return {filled(form, random, 0)}")


def random_programs(count, seed):
    random = Random(seed)
    while count:
        lines = [*block(random, 2)] if random.random() < 0.6 else []
        source = source_of(*lines, "return " + filled(random.choice(("X + x", "P")), random, 2))
        try:
            compile(source, "", "exec")
        except SyntaxError:
            continue
        count -= 1
        yield source


@pytest.fixture(scope="session")
def programs():
    return lambda count, seed=0: [*every_form(), *random_programs(count, seed)]


@pytest.fixture
def program():
    return source_of
