"""Definitions, printed for Lean: one `def` for each function and constant, under its own name."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import count

from ...model import Game
from .sources import Unsupported
from .terms import DIVISIONS, ORDERS, ZERO, Definition, Term, Type, known, subterms
from .values import is_move

WIDTH = 100
# A shared term with more symbols than this gets a name.
LONGEST_REPEATED = 24
# What Python has built in, and Lean does not.
PRELUDE = {
    "abs": "def abs (x : Int) : Int := if x < 0 then -x else x\n",
    "index": "/-- `items[i]`, for an `i` that is in range. A negative one counts from the end. -/\n"
    "def index {α} [Inhabited α] (items : List α) (i : Int) : α :=\n"
    "  items.getD (i % items.length).toNat default\n",
    "letters": "def letters (text : String) : List String := text.toList.map String.singleton\n",
}
# The names that this file prints, and Lean's keywords. One that is missing is a syntax error.
RESERVED = frozenset(
    """abs index letters min max some none true false default decide Int Bool String List Option
    Move Board Python Type Prop Sort _ abbrev at axiom by calc class def deriving do else end
    example exists export extends forall from fun have hiding if import in include inductive
    infix instance let local macro match meta mut mutual namespace nofun nomatch notation omit
    opaque open partial postfix prefix private protected public repeat scoped section show sorry
    structure suffices syntax then theorem this universe unless unsafe until using variable where
    with""".split()  # noqa: SIM905
)
_OF_EVERY_STRUCTURE = "mk", "rec", "recOn", "casesOn", "noConfusion", "noConfusionType", "ctorIdx"

# How tightly each form binds, as in Lean.
ATOM, APPLIED, LOOSE = 1024, 1000, 0
INFIX = {
    **{op: (op[0], 70) for op in ("*", "//", "%")},
    **{op: (op, 65) for op in "+-"},
    **{op: (sign, 50) for op, sign in zip((*ORDERS, "="), ("<", "≤", ">", "≥", "=="), strict=True)},
    "and": ("&&", 35),
    "or": ("||", 30),
}
# `{0}` is an argument, in parentheses if need be.
_FORMS = {
    "//": "Int.fdiv {0} {1}",
    "%": "Int.fmod {0} {1}",
    "abs": "abs {0}",
    "min": "min {0} {1}",
    "max": "max {0} {1}",
    "index": "index {0} {1}",
    "letters": "letters {0}",
    "none": "none",
    "contains": "{0}.contains {1}",
    "lookup": "{0}.lookup {1}",
    "some": "some {0}",
    "isSome": "{0}.isSome",
    "get": "{0}.getD default",
}
_BEST_BREAKS = ":=", "→", "else", "||", "∧", "&&", "then", ","
_PACKAGE = Game.__module__.partition(".")[0]


def type_text(of: Type) -> str:
    if of.fields or not of.parts:
        return "Board" if of.kind is Game else "Move" if is_move(of.kind) else of.sort
    parts = [f"({text})" if " " in text else text for text in map(type_text, of.parts)]
    return " × ".join(parts) if of.sort == "Product" else f"{of.sort} {parts[0]}"


def identifier(wanted: str, taken: Container[str] = ()) -> str:
    stem = "x" if not wanted.strip("_") else wanted.strip("<>") + "'" * (wanted in RESERVED)
    names = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(it for it in map(_quoted, names) if it not in taken)


def _quoted(name: str) -> str:
    return name if name.isascii() or name[0] == "«" else f"«{name}»"


def field(name: str, *, alone: bool = False) -> str:
    """A structure's. A keyword may follow a dot, and needs quotes only where it stands alone."""
    name += "'" * (name in _OF_EVERY_STRUCTURE)
    return f"«{name}»" if alone and name in RESERVED else _quoted(name)


def structure(name: str, fields: Iterable[tuple[str, str]]) -> str:
    lines = (f"  {field(it, alone=True)} : {of}\n" for it, of in fields)
    return f"structure {name} where\n{''.join(lines)}"


def wrapped(text: str) -> str:
    """Long lines are broken where the fewest brackets are open, and there at the loosest join."""
    return "\n".join(part for line in text.split("\n") for part in _broken(line))


def _broken(line: str) -> Iterator[str]:
    margin = len(line) - len(line.lstrip())
    words = re.findall(r'(?:"(?:[^"\\]|\\.)*"|\S)+', line)
    start, indent = 0, margin
    while len(line) > WIDTH:
        depth, column, breaks = 0, indent - 1, list[tuple[int, ...]]()
        for at in range(start, len(words)):
            column += len(words[at]) + 1
            if column > WIDTH and breaks:
                break
            depth += sum(map(words[at].count, "([⟨")) - sum(map(words[at].count, ")]⟩"))
            join = "else" if words[at + 1 : at + 2] == ["else"] else words[at].replace("else", "")
            rank = next((n for n, it in enumerate(_BEST_BREAKS) if join.endswith(it)), WIDTH)
            breaks.append((column < WIDTH // 4, rank == WIDTH, depth, rank, -at))
        else:
            break
        end = 1 - min(breaks)[-1]
        yield " " * indent + " ".join(words[start:end])
        start, indent = end, margin + 2
    yield " " * indent + " ".join(words[start:]) if start else line


def _string(text: str) -> str:
    if not all(it.isprintable() or it < "\ud800" for it in text):
        raise Unsupported(f"the string {text!a} cannot be written in Lean")
    spelt = (it if it.isprintable() and it not in '"\\' else f"\\u{ord(it):04x}" for it in text)
    return f'"{"".join(spelt)}"'


def _calls(roots: Iterable[Term], found: dict[Definition, None]) -> dict[Definition, None]:
    """The definitions that the roots rest on, each after those that it calls."""
    for each in subterms(*roots):
        if each.op == "apply" and each.value not in found:
            _calls([each.value.body], found)[each.value] = None
    return found


class Module:
    """The definitions that some terms need, to stand in the namespace `Python`."""

    def __init__(self, roots: Iterable[Term], board: Definition) -> None:
        self.names: dict[Definition, str] = {board: "board"}
        self._written: dict[str, str] = {}
        self.blocks: list[str] = []
        needed = [each for each in _calls(roots, {}) if each is not board]
        users = {each.name for each in needed if not each.module.startswith(_PACKAGE)}
        for each in needed:
            wanted = each.name
            if each.module.startswith(_PACKAGE) and wanted in users:
                wanted = f"{each.module.rpartition('.')[2]}_{wanted}"
            # Two copies of one function, for different known values, often read the same.
            unnamed = self.definition(each, wanted)
            if unnamed not in self._written:
                name = identifier(wanted, self.names.values())
                self._written[unnamed] = name = f"Board.{name}" if _is_property(each) else name
                self.blocks.append(self.definition(each, name))
            self.names[each] = self._written[unnamed]

    def definition(self, it: Definition, name: str) -> str:
        text = Text(self.names, it.body, {each: each.value for each in it.parameters})
        return (
            f"def {name}{text.binders(it.parameters)} : {type_text(it.body.type)} :={text.body()}"
        )


def _is_property(it: Definition) -> bool:
    return [(each.value, each.type.kind) for each in it.parameters] == [("self", Game)]


class Text:
    """One term. Its locals are pure and always have a value, so they can all come first."""

    def __init__(self, names: dict[Definition, str], root: Term, given: dict[Term, str]) -> None:
        self._functions, self._root, self._lets = names, root, list[str]()
        self._spelt: dict[Term, tuple[str, int]] = {}
        every = list(subterms(root))
        self._taken = {names[it.value] for it in every if it.op == "apply"}
        inner = {it: it.value.split()[0] for it in every if it.op == "var" and it not in given}
        for each, wanted in (given | inner).items():
            self._name(each, wanted)
        uses, bound = Counter(arg for each in every for arg in each.args), set(inner)
        size: Counter[Term] = Counter()
        for each in (it for it in every if it.op != "var"):
            size[each] = 1 + sum(size[arg] for arg in each.args)
            if not bound.isdisjoint(each.args):
                bound.add(each)
            self._spelt[each] = self._spelling(each)
            is_shared = uses[each] > 1 and size[each] > LONGEST_REPEATED and each not in bound
            if each.op == "let" or is_shared:
                value = self(each)
                name = self._name(each, each.value if each.op == "let" else "part")
                self._lets.append(f"let {name} : {type_text(each.type)} := {value}")
                size[each] = 1

    def _name(self, it: Term, wanted: str) -> str:
        self._taken.add(name := identifier(wanted, self._taken))
        self._spelt[it] = name, ATOM
        return name

    def binders(self, variables: Iterable[Term]) -> str:
        text = "".join(f" ({self(it)} : {type_text(it.type)})" for it in variables)
        while (joined := re.sub(r" : ([^:]*)\) \(([^:]*) : \1\)", r" \2 : \1)", text)) != text:
            text = joined
        return text

    def body(self) -> str:
        last = self(self._root)
        # Lean would read a leading minus sign as a subtraction from the line before.
        last = f"({last})" if self._lets and last.startswith("-") else last
        return "".join(f"\n  {line}" for line in (*self._lets, last)) + "\n"

    def __call__(self, it: Term, binding: int = LOOSE) -> str:
        """A numeral whose type Lean could not see would be taken for a natural number."""
        text, own = self._spelt[it]
        if own >= binding:
            return text
        return f"({text} : {type_text(it.type)})" if own == LOOSE else f"({text})"

    def _part(self, it: Term) -> str:
        """Where no `Bool` is expected, a comparison would be taken for a proposition."""
        text, own = self._spelt[it]
        is_order = it.op in ORDERS and own < ATOM
        return f"decide ({text})" if is_order else self(it, LOOSE + (it.op == "ite"))

    def _spelling(self, it: Term) -> tuple[str, int]:
        op, args, of = it.op, it.args, it.type
        if op == "-" and args[0] is ZERO:
            return f"-{self(args[1], ATOM)}", 75
        # Lean's `/` and `%` are Python's for a positive divisor.
        if op in INFIX and (op not in DIVISIONS or (known(args[1]) or 0) > 0):
            sign, own = INFIX[op]
            first = self(args[0], own if of.sort == "Int" else own + 1)
            return f" {sign} ".join((first, *(self(arg, own + 1) for arg in args[1:]))), own
        if op in _FORMS:
            text = _FORMS[op].format(*(self(arg, ATOM) for arg in args))
            return text, ATOM if op in ("isSome", "none") else APPLIED
        match op:
            case "const" if of.sort == "String":
                return _string(it.value), ATOM
            case "const":
                return str(it.value).lower(), ATOM if it.value >= 0 else 75
            case "let":
                return self._spelt[args[0]]
            case "not" if args[0].op == "=" and self._spelt[args[0]][1] < ATOM:
                return " != ".join(self(arg, 51) for arg in args[0].args), 50
            case "not":
                return f"!{self(args[0], ATOM)}", 40
            case "ite":
                return f"if {self(args[0], 1)} then {self(args[1], 1)} else {self(args[2])}", LOOSE
            case "list":
                return f"[{', '.join(map(self._part, args))}]", LOOSE
            case "product" if of.kind is Game:
                names = (field(name, alone=True) for name in of.fields)
                fields = map("{} := {}".format, names, map(self, args))
                return f"{{ {', '.join(fields)} }}", LOOSE
            case "product":
                parts = ", ".join(map(self._part, args))
                return (f"⟨{parts}⟩", LOOSE) if of.fields else (f"({parts})", ATOM)
            case "part":
                whole, last = args[0].type, it.value == len(args[0].type.parts) - 1
                path = f".{field(whole.fields[it.value])}" if whole.fields else ".2" * it.value
                return self(args[0], ATOM) + path + ".1" * (not whole.fields and not last), ATOM
            case "any" | "all":
                test = f"fun {self(args[1])} => {self(args[2])}"
                return f"{self(args[0], ATOM)}.{op} ({test})", APPLIED
            case "apply" if _is_property(it.value):
                return f"{self(args[0], ATOM)}.{self._functions[it.value].rpartition('.')[2]}", ATOM
            case "apply":
                words = self._functions[it.value], *(self(arg, ATOM) for arg in args)
                return " ".join(words), APPLIED if args else ATOM
        raise Unsupported(f"`{op}` cannot be written in Lean")
