"""The replies and openings that the search tries, each as a Python expression."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice, product
from typing import Any, NamedTuple

from ...formats.games import AnyFamily, Family
from ...model import AnyGame, Game, Move
from ..games.boards import SymbolicBoards
from ..logic.terms import Term
from ..logic.unfolding import unfolded

MOST_SHAPES, MOST_PRODUCTS, MOST_OPENINGS = 4, 1000, 27
# Solvers find this far easier than a remainder by an unknown.
WRAPPED = '''def wrapped(x, n):
    """x % n, for an x that is less than n out of range."""
    return x + n if x < 0 else x - n if x >= n else x
'''

# For each value of one coordinate, how far off centre the moves lie in each of the others.
Offsets = dict[int, tuple[int, ...]]


class Candidate(NamedTuple):
    """Two Python expressions, and the definition of any `constant` that they read."""

    opening: str
    reply: str
    constant: str = ""


@cache
def compiled(expression: str, coordinates: str = "") -> Callable[[AnyGame], Callable[..., Any]]:
    """For the search's own expressions, never a user's."""
    text = f"{WRAPPED}\nfunction = lambda game: lambda {coordinates}: ({expression})"
    exec(text, names := dict[str, Callable[..., Any]]())
    return names["function"]


@dataclass(frozen=True)
class Axis:
    """The coordinate `x` has `count` values, from `first`. Each is a sum of names and numbers."""

    x: str
    first: tuple[str | int, ...]
    count: tuple[str | int, ...]

    @property
    def index(self) -> tuple[str | int, ...]:
        """Counted from 0."""
        return self.x, *_negated(self.first)

    @property
    def last(self) -> str:
        return _sum(*self.count, *self.first, -1)

    def turned(self, shift: int = 0) -> str:
        return _sum(*self.count, *self.first, *self.first, shift - 1, f"-{self.x}")

    @property
    def turned_about_first(self) -> str:
        return f"{self.x} if {self.x} == {_sum(*self.first)} else {self.turned(1)}"

    @property
    def paired(self) -> str:
        if self.first == (1,):
            return f"{self.x} - 1 + 2 * ({self.x} % 2)"
        return f"{self.x} + 1 - 2 * ({_factor(*self.index)} % 2)"

    @property
    def halfway(self) -> str:
        return self._wrapped(_sum(*self.index, _half(*self.count)))

    def cycled(self, forward: str | None = None) -> str:
        up, down = _sum(*self.index, 1), _sum(*self.index, -1)
        return self._wrapped(f"{up} if {forward} else {down}" if forward else up)

    def _wrapped(self, index: str) -> str:
        return _sum(f"wrapped({index}, {_sum(*self.count)})", *self.first)

    def middle(self, shift: int = 0) -> str:
        return str(_half(*self.count, *self.first, *self.first, shift))

    @property
    def pairings(self) -> tuple[tuple[str, str], ...]:
        """Each with a test that tells the two of a pair apart."""
        ends = _sum(*self.count, *self.first, *self.first, -1)
        first_half, even = f"2 * {self.x} <= {ends}", f"{_factor(*self.index)} % 2 == 0"
        return (self.turned(), first_half), (self.paired, even)


ROW, COL = Axis("row", (0,), ("game.rows",)), Axis("col", (0,), ("game.cols",))
DIGIT = Axis("digit", (1,), ("game.digits",))


def axes_of(boards: AnyGame | AnyFamily) -> list[Axis]:
    if isinstance(boards, Game | Family):
        return [ROW, COL, DIGIT]
    games, axes = SymbolicBoards.of(boards), []
    ends = (map(_summands, unfolded(games.ends(end).value)) for end in ("start", "stop"))
    for name, first, limit in zip(games.shape.names, *ends, strict=True):
        local = name + "_" * (name in ("game", "move", "player", "min", "wrapped"))
        axes.append(Axis(local, first, (*limit, *_negated(first))))
    return axes


def _both_or_one(rows: str, cols: str) -> list[tuple[str, str]]:
    return [(rows, cols), ("row", cols), (rows, "col")]


def candidates(
    axes: Sequence[Axis], game: AnyGame, moves: Sequence[Move]
) -> tuple[list[str], list[str]]:
    """Replies and openings, simplest first. The moves of one game show the pieces' shapes."""
    replies, openings = _of_any_game(axes) if game.custom else _of_a_board(game.digits)
    uneven: list[Sequence[str]] = []
    for kind in range(len(axes)) if game.custom else [2]:
        offsets = _offsets(game, moves, kind)
        if offsets:
            maps: list[Sequence[str]] = [
                (_turned(axes, at, kind, offsets), it.x) for at, it in enumerate(axes)
            ]
            maps[kind] = maps[kind][::-1] if game.custom else _digit_maps(game.digits)
            uneven += islice(product(*maps), MOST_PRODUCTS)
        for value, shifts in list(offsets.items())[:MOST_SHAPES]:
            middles = [it.middle(shift - 1) for it, shift in zip(axes, shifts, strict=True)]
            openings.append((*middles[:kind], str(value), *middles[kind + 1 :]))
    every = dict.fromkeys(map(listed, (*uneven, *replies, *_shifts(axes))))
    return list(every), list(dict.fromkeys(["None", *map(listed, openings)]))


def listed(parts: Sequence[object]) -> str:
    """A tuple, with parentheses only where Python's style asks for them."""
    return ", ".join(map(str, parts)) if parts[1:] else f"({parts[0]},)"


def _of_any_game(axes: Sequence[Axis]) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    """A map of each coordinate, with those that change the fewest first; and swaps of two."""
    maps = [(it.turned(), it.halfway, it.paired, it.turned_about_first) for it in axes]
    names, places = [it.x for it in axes], range(len(axes))
    changes = (
        dict(zip(changed, images, strict=True))
        for count in places
        for changed in combinations(places, count + 1)
        for images in product(*(maps[at] for at in changed))
    )
    swaps = (
        {a: images[b], b: images[a]}
        for a, b in combinations(places, 2)
        for images in (names, [it.turned() for it in axes])
    )
    replies: list[Sequence[str]] = [[it.turned() for it in axes]]
    for change in (*islice(changes, MOST_PRODUCTS), *swaps):
        replies.append([change.get(at, name) for at, name in enumerate(names)])
    spots = [(it.middle(), it.middle(-1), _sum(*it.first)) for it in axes]
    return replies, [*zip(*spots, strict=True), *islice(product(*spots), MOST_OPENINGS)]


def _of_a_board(digits: int) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
    turned, paired = (ROW.turned(), COL.turned()), (ROW.paired, COL.paired)
    cells = (
        *_both_or_one(*turned),
        ("col", "row"),
        turned[::-1],
        *_both_or_one(*paired),
        *_both_or_one(ROW.halfway, COL.halfway),
        (turned[0], paired[1]),
        (paired[0], turned[1]),
    )
    centres = (ROW.middle(), COL.middle()), (ROW.middle(-1), COL.middle(-1)), ("0", "0")
    firsts = *("1",) * (digits == 1), DIGIT.middle(-1), DIGIT.last, "1"
    return (
        [(*cell, digit) for cell, digit in product(cells, _digit_maps(digits))],
        [(*cell, digit) for cell, digit in product(centres, firsts)],
    )


def _digit_maps(digits: int) -> tuple[str, ...]:
    return (
        *("digit",) * (digits == 1),
        DIGIT.turned(),
        "digit",
        f"digit if digit == game.digits else {DIGIT.turned(-1)}",
        DIGIT.turned_about_first,
        f"min({DIGIT.paired}, game.digits)",
        DIGIT.halfway,
        DIGIT.cycled(),
    )


def _shifts(axes: Sequence[Axis]) -> Iterator[Sequence[str]]:
    """One coordinate is paired off, and the side of its pair says which way another turns."""
    for way, paired, turning in product(range(2), axes, axes[::-1]):
        partner, forward = paired.pairings[way]
        parts = {paired: partner, turning: turning.cycled(forward)}
        if paired != turning:
            yield [parts.get(it, it.x) for it in axes]
    for axis in axes[:-1]:
        yield [*(it.turned() for it in axes[:-1]), axes[-1].cycled(axis.pairings[0][1])]


def _offsets(game: AnyGame, moves: Sequence[Move], kind: int) -> Offsets:
    """By that coordinate, as a domino's places go by its direction. Empty if none is off centre."""
    found, spans = {}, list(game.coordinates.values())
    for value in sorted({move[kind] for move in moves}):
        columns = zip(*(move for move in moves if move[kind] == value), strict=True)
        found[value] = tuple(
            0 if at == kind else min(it) + max(it) + 1 - span.start - span.stop
            for at, (it, span) in enumerate(zip(columns, spans, strict=True))
        )
    kinds = set(found.values())
    usable = len(kinds) == 1 or len(found) <= MOST_SHAPES
    return found if usable and any(map(any, kinds)) else {}


def _turned(axes: Sequence[Axis], at: int, kind: int, offsets: Offsets) -> str:
    shifts = {value: offset[at] for value, offset in offsets.items()}
    if len(set(shifts.values())) == 1:
        return axes[at].turned(min(shifts.values()))
    terms = (
        f" {'-' if shift < 0 else '+'} ({abs(shift)} if {axes[kind].x} == {value} else 0)"
        for value, shift in shifts.items()
        if shift
    )
    return axes[at].turned() + "".join(terms)


def _summands(term: Term) -> tuple[str | int, ...]:
    if term.op in ("+", "-"):
        left, right = map(_summands, term.args)
        return *left, *(right if term.op == "+" else _negated(right))
    return (term.value if term.op == "const" else _python(term),)


def _python(term: Term) -> str:
    parts = list(map(_python, term.args))
    if not parts:
        return str(term.value).replace("$", "\\").encode().decode("unicode_escape")
    if term.op in ("ite", "not"):
        return ("({1} if {0} else {2})" if parts[1:] else "(not {0})").format(*parts)
    return "(" + f" {'==' if term.op == '=' else term.op} ".join(parts) + ")"


def _negated(parts: Sequence[str | int]) -> tuple[str | int, ...]:
    return tuple(-it if isinstance(it, int) else f"-{it}".removeprefix("--") for it in parts)


def _sum(*parts: str | int) -> str:
    """What is added, then the number, then what is subtracted."""
    number = sum(it for it in parts if isinstance(it, int))
    names = [it for it in parts if isinstance(it, str)]
    for name in set(names):
        while name in names and f"-{name}" in names:
            names.remove(name)
            names.remove(f"-{name}")
    added, taken = ([it for it in names if (it[0] == "-") == minus] for minus in (False, True))
    return " + ".join((*added, *[str(number)] * bool(number), *taken)).replace("+ -", "- ") or "0"


def _half(*parts: str | int) -> str | int:
    total = _sum(*parts)
    return int(total) // 2 if total.removeprefix("-").isdecimal() else f"{_factor(*parts)} // 2"


def _factor(*parts: str | int) -> str:
    return f"({text})" if " " in (text := _sum(*parts)) else text
