"""A family of boards, its rules compiled, and the Lean text that a reader has to trust."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

from ... import model
from ...model import AnyGame, Game, Move, Rules, move_type
from ...support.files import PACKAGE_ROOT
from .lean import PRELUDE, Module, Text, field, identifier, structure, type_text, wrapped
from .loader import as_condition, as_move, as_ranges, optional
from .names import Computed
from .paths import Failure
from .sources import Unsupported
from .syntax import Compiled, Finished, compiled
from .terms import (
    BOOL,
    FALSE,
    INT,
    TRUE,
    Constant,
    Definition,
    Term,
    Type,
    lift,
    make,
    subterms,
    variable,
)
from .values import alternatives, is_move, packed, unpacked

SETTINGS = """\
set_option linter.unusedVariables false
set_option linter.unusedSimpArgs false
set_option maxRecDepth 100000
set_option maxHeartbeats 4000000
"""
_PARTISAN_GAME = """
def Rules.mayPlay : Player → Move → Bool
  | .left => Rules.left
  | .right => Rules.right

def partisanGame : PartisanGame Move := ⟨game, (Rules.mayPlay · ·)⟩
"""
PROOF_FOLLOWS = "/-! The rest of this file is the proof. -/\n"
PLAYERS = lift(1), lift(2)
# The names in Lean that a letter must not hide.
_TAKEN = re.compile(
    r"[abs]|([hnpxy]|case|part)[0-9]+|game|board|onBoard|clash|applies|winner|opens|opening|reply"
    r"|lowest|limit|domain|covered|goal|row|answer|Game|Step|Placement|And|Or|Iff|True|False"
    r"|leftMay|rightMay"
)


class Call(NamedTuple):
    """A function of the game and the moves. Where a failure holds, `value` means nothing."""

    value: Term
    failures: Sequence[Failure] = ()

    @property
    def unguarded(self) -> Term:
        """The value, for a caller who runs the Python itself to see that it raises nothing."""
        for failure in (it for it in self.failures if isinstance(it.error, Unsupported)):
            raise failure.error
        return self.value


@dataclass(frozen=True, eq=False)
class Boards:
    """The games that are `like` this one, but for their sides and their `free` variants.

    A board's sides are the rows, columns and digits, or else the two of a box. Those of any other
    game are its `parameters`. A letter is any number.
    """

    like: Any
    sides: tuple[int | str, ...]
    free: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()

    @staticmethod
    def just(game: AnyGame) -> Boards:
        if game.custom:
            return Boards(game, tuple(game.parameters.values()), (), tuple(game.parameters))
        return Boards(game, game.box or (game.rows, game.cols, game.digits))

    @staticmethod
    def of_a_file(coordinates: Any, rules: Rules, given: Mapping[str, int | None]) -> Boards:
        """A parameter that is given no value is a letter."""
        ranges = Computed(Finished(coordinates, as_ranges))
        sides = tuple(f"game.{name}" if it is None else it for name, it in given.items())
        like = SimpleNamespace(custom=True, rules=rules, coordinates=ranges)
        return Boards(like, sides, (), tuple(given))

    @cached_property
    def variables(self) -> tuple[Term, ...]:
        letters = dict.fromkeys(side for side in self.sides if isinstance(side, str))
        return *(variable(it) for it in letters), *(variable(it, BOOL) for it in self.free)

    @property
    def _has_boxes(self) -> bool:
        return not self.like.custom and len(self.sides) == 2

    @cached_property
    def board(self) -> Term:
        sides = [variable(it) if isinstance(it, str) else lift(it) for it in self.sides]
        fields = {name: variable(name, BOOL) for name in self.free}
        names = self.parameters if self.like.custom else ("rows", "cols", "digits")
        if self._has_boxes:
            fields["box"], sides = packed(tuple(sides)), [sides[0] * sides[1]] * 3
        fields = dict(zip(names, sides, strict=True)) | fields
        types, like = tuple(it.type for it in fields.values()), Constant(self.like, id(self.like))
        record = Type("Product", Game, types, tuple(fields), (like,))
        definition = Definition("board", self.variables, make("product", record, *fields.values()))
        return make("apply", record, *self.variables, value=definition)

    @cached_property
    def coordinates(self) -> tuple[str, ...]:
        """Their names."""
        if isinstance(self.like, AnyGame):
            return tuple(self.like.coordinates)
        found, failures = compiled(ranges_of, self.board)
        if found is None and isinstance(failures[-1].error, Unsupported):
            raise failures[-1].error
        names = {tuple(it) for _, it in alternatives(found) if it}
        if len(names) != 1:
            place = self.like.coordinates.function.function.place()
            raise Unsupported(
                f"{place}: `coordinates` must return ranges, always by the same names"
            )
        return names.pop()

    @cached_property
    def moves(self) -> dict[Term, str]:
        """The variables a and b."""
        names = self.coordinates
        move = Type("Product", move_type(names), (INT,) * len(names), names)
        return {variable(name, move): name for name in "ab"}

    @property
    def a_move(self) -> Any:
        return unpacked(next(iter(self.moves)))

    def call(self, function: Any, finish: Callable[[Any], Any], *arguments: Any) -> Call:
        """`function(game, *arguments)`."""
        value, failures = self._run(Finished(function, finish), *arguments)
        return Call(packed(self._anything(finish) if value is None else value), failures)

    def on_moves(self, function: Any, finish: Callable[[Any], Any], count: int) -> Call:
        """`function(game, a)` or `function(game, a, b)`."""
        return self.call(function, finish, *list(map(unpacked, self.moves))[:count])

    def optional_call(self, function: Any, finish: Any, *arguments: Any) -> tuple[Call, Call]:
        """Whether it gives a value and not None, and that value."""
        found = self._run(Finished(function, partial(optional, finish)), *arguments)
        given = ((when, it) for when, it in alternatives(found.value) if it is not None)
        when, value = next(given, (FALSE, self._anything(finish)))
        return Call(when, found.failures), Call(packed(value))

    def _run(self, function: Any, *arguments: Any) -> Compiled:
        return compiled(function, self.board, *arguments, move=move_type(self.coordinates))

    def _anything(self, finish: object) -> object:
        """It stands for the value of a function that always raises, or that always gives None."""
        zeros = move_type(self.coordinates)._make(0 for _ in self.coordinates)
        return zeros if finish is as_move else False if finish is as_condition else 0

    @cached_property
    def on_board(self) -> Call:
        return self.on_moves(model.on_board, as_condition, 1)

    @cached_property
    def clash(self) -> Call:
        return self.on_moves(model.clash, as_condition, 2)

    @cached_property
    def letters(self) -> dict[str, str]:
        """In Lean."""
        names = {it.value: it.value.removeprefix("game.") for it in self.variables}
        return {key: identifier(it + "'" * bool(_TAKEN.fullmatch(it))) for key, it in names.items()}

    @property
    def arguments(self) -> str:
        return "".join(f" {name}" for name in self.letters.values())

    @property
    def binders(self) -> str:
        numbers = [name for it, name in self.letters.items() if it not in self.free]
        kinds = (numbers, "Int"), (self.free, "Bool")
        return "".join(f" ({' '.join(names)} : {of})" for names, of in kinds if names)

    def applied(self, name: str) -> str:
        return f"({name}{self.arguments})" if self.letters else name

    @property
    def domain(self) -> str:
        """The values of the letters for which there is a board."""
        least = int(self._has_boxes)
        parts = [f"{least} ≤ {name}" for it, name in self.letters.items() if it not in self.free]
        is_oblong = not self.like.custom and not least and self.sides[0] != self.sides[1]
        if is_oblong and (self.like.diagonal or "diagonal" in self.free):
            rows, cols = (self.letters.get(str(side), side) for side in self.sides[:2])
            square = f"({rows} : Int) = {cols}"
            parts.append(f"(¬ diagonal ∨ {square})" if "diagonal" in self.free else square)
        return " ∧ ".join(parts)

    def _compiled(self, roots: Sequence[Term]) -> tuple[str, Callable[[Term], str]]:
        """The Python that the roots need, then `board`; and how to print a root after those."""
        module, record = Module(roots, self.board.value), self.board.type
        used = subterms(*roots, *(it.body for it in module.names))
        if any(is_move(it.type.kind) and it.type.fields != self.coordinates for it in used):
            raise Unsupported("a move of another game is used. Write a plain tuple")
        names = {it: f"Python.{name}" for it, name in module.names.items()}
        names[self.board.value] = "board"
        given = self.moves | {it: self.letters[it.value] for it in self.variables}

        def body(value: Term) -> str:
            return Text(names, value, given).body()

        fields = zip(record.fields, map(type_text, record.parts), strict=True)
        board = f"def board{self.binders} : Python.Board :={body(self.board.value.body)}"
        blocks = (
            "namespace Python\n",
            structure("Board", fields),
            *module.blocks,
            "end Python\n",
            board,
        )
        return "\n".join(blocks), body

    def definitions(self, further: Mapping[str, tuple[int, Term]]) -> str:
        """`game`, and each further function of the letters and of that many moves."""
        rules = {"onBoard a": self.on_board.value, "clash a b": self.clash.value}
        text, body = self._compiled([*rules.values(), *(it for _, it in further.values())])
        text += f"\ndef game{self.binders} : Game Move where\n"
        for head, value in rules.items():
            lines = body(value).replace("\n  ", "\n    ")
            text += f"  {head} :=" + (lines if lines.count("\n") > 2 else f" {lines.lstrip()}")
        for name, (moves, value) in further.items():
            binder = f" ({' '.join('ab'[:moves])} : Move)" * bool(moves)
            result = type_text(value.type).replace("Bool", "Prop")
            text += f"\ndef {name}{self.binders}{binder} : {result} :={body(value)}"
        return wrapped(text)

    def claim(self, title: str, words: str, applies: Term, conclusion: str) -> str:
        given = self.domain, f"applies{self.arguments}" * (applies is not TRUE)
        start = f"∀{self.binders}," * bool(self.letters) + "".join(f" {it} →" for it in given if it)
        body = f"{start.strip()}\n    " * bool(start) + conclusion
        return wrapped(f"{comment(words, '/--')}def {title} : Prop :=\n  {body}\n")

    def who_wins(self, heading: str, words: str, applies: Term, winner: Term) -> str:
        """All of a strategy's file that a reader must trust."""
        further = {"applies": (0, applies), "winner": (0, winner)}
        further = {name: it for name, it in further.items() if it[1] not in (TRUE, *PLAYERS)}
        player = winner.value if winner in PLAYERS else self.applied("winner")
        claim = self.claim("Statement", words, applies, f"{self.applied('game')}.WonBy {player}")
        return front(heading, f"{self.definitions(further)}\n{claim}", self.coordinates)


def ranges_of(game: AnyGame) -> dict[str, range]:
    return game.coordinates


def rules_on_one_board(game: AnyGame, *, as_table: bool = False) -> str:
    """`Rules`, which the kernel can run, and `game`. With sides there is `partisanGame` too."""
    sides = model.PLAYERS if model.is_partisan(game) else ()
    try:
        if as_table:
            raise Unsupported("the game is too large for the kernel to run them")
        boards = Boards.just(game)
        tests = (boards.call(model.may_play, as_condition, it, boards.a_move) for it in sides)
        rules = [it.unguarded for it in (boards.on_board, boards.clash, *tests)]
        text, body = boards._compiled(rules)
        bodies = list(map(body, rules))
    except Unsupported as reason:
        why = re.sub(r"^.*[/\\](?=.*:\d+: )", "", str(reason).partition(". ")[0])
        table, bodies = _table(game, sides)
        text = comment(f"The rules are a table of Python's own answers, since {why}.") + table
    heads = "onBoard (a : Move)", "clash (a b : Move)", *(f"{it} (a : Move)" for it in sides)
    for head, value in zip(heads, bodies, strict=True):
        text += f"\ndef Rules.{head} : Bool :={value}"
    text += "\ndef game : Game Move := ⟨(Rules.onBoard ·), (Rules.clash · ·)⟩\n"
    return wrapped(text + _PARTISAN_GAME * bool(sides))


def _table(game: AnyGame, sides: Sequence[str]) -> tuple[str, list[str]]:
    """Its definitions, and the bodies of the rules."""
    moves = model.legal_moves(game, model.Position())
    numbers, spelling = [0] * len(moves), ""
    for at, (name, span) in enumerate(game.coordinates.items()):
        size, part = max(span.stop - span.start, 0), f"a.{field(name)}"
        numbers = [
            it * size + move[at] - span.start for it, move in zip(numbers, moves, strict=True)
        ]
        part += f" {'-' if span.start > 0 else '+'} {abs(span.start)}" * bool(span.start)
        spelling = f"({spelling} * {size} + {part})" if spelling else f"({part})"
    bits = dict(zip(moves, (1 << number for number in numbers), strict=True))

    def row(move: Move) -> str:
        return _bit_set(sum(bits[other] for other in moves if model.clash(game, move, other)))

    rows = ", ".join(f"({number}, {row(it)})" for number, it in zip(numbers, moves, strict=True))
    text = (
        "def Table.number (a : Move) : Nat :=\n"
        f"  {spelling}.toNat\n\n"
        "/-- Each allowed move by its number, with the bit set of those that it rules out. -/\n"
        f"def Table.clashes : List (Nat × Nat) :=\n  [{rows}]\n"
    )
    listed = "(Table.clashes.lookup (Table.number a)).isSome"
    own = (sum(bits[it] for it in moves if model.may_play(game, side, it)) for side in sides)
    bodies = (
        " && ".join((*bounds(game), listed)),
        "((Table.clashes.lookup (Table.number a)).getD 0).testBit (Table.number b)",
        *(f"Nat.testBit ({_bit_set(it)}) (Table.number a)" for it in own),
    )
    return text, [f"\n  {body}\n" for body in bodies]


def bounds(game: AnyGame) -> list[str]:
    """On each coordinate of the move `a`."""
    spans = ((f"a.{field(name)}", span) for name, span in game.coordinates.items())
    return [test for at, span in spans for test in (f"{span.start} ≤ {at}", f"{at} < {span.stop}")]


def _bit_set(bits: int) -> str:
    words = ((at, bits >> at & (2**256 - 1)) for at in range(0, bits.bit_length(), 256))
    return " ||| ".join(f"{word:#x}" + f" <<< {at}" * bool(at) for at, word in words if word) or "0"


def comment(text: str, opener: str = "/-") -> str:
    """The user's words, which must neither end the comment nor open another."""
    return wrapped(f"{opener} {text.replace('-/', '- /').replace('/-', '/ -')} -/\n")


def prelude(text: str, *, used: bool = True) -> str:
    """The built-in functions that a text uses, or else the others."""
    names = set(re.findall(r"\w+", re.sub(r'(?s)"[^"]*"|/-.*?-/', "", text)))
    return "".join(f"{it}\n" for name, it in PRELUDE.items() if (name in names) == used)


def move_structure(coordinates: Sequence[str]) -> str:
    fields = ((it, "Int") for it in coordinates)
    return structure("Move", fields) + "deriving DecidableEq, Inhabited\n"


def front(heading: str, text: str, coordinates: Sequence[str] = Move._fields) -> str:
    vocabulary = (PACKAGE_ROOT / "proofs" / "lean" / "Vocabulary.lean").read_text(encoding="utf-8")
    return "\n".join(
        (comment(heading), SETTINGS, vocabulary, move_structure(coordinates), prelude(text) + text)
    )
