"""Terms as Lean expressions: integers as `Int`, conditions as `Prop`."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ..compiler.lean import APPLIED, ATOM, INFIX, LOOSE, field
from ..games.moves import BOARD, Parts, Shape
from ..games.unknowns import Unknown, called
from ..logic.terms import DIVISIONS, Term, nonlinear, subterms

_NOT = 40
_INFIX = INFIX | {"=": ("=", 50), "and": ("∧", 35), "or": ("∨", 30)}
# A shared subterm with more symbols than this gets a name.
LONGEST_REPEATED = 60

_Text = tuple[str, int]


def move_name(move: Parts) -> str:
    return str(move[0].value).partition("_")[0]


def move_fields(shape: Shape = BOARD) -> dict[Term, str]:
    """The solvers' variables for each move, as the fields of one."""
    pairs = ((it, *pair) for it in "abs" for pair in zip(shape.named(it), shape.names, strict=True))
    return {part: f"{move}.{field(name)}" for move, part, name in pairs}


class Printer:
    """`names` spells variables and any other terms, and `functions` the unknowns."""

    def __init__(
        self, names: Mapping[Term, str], functions: Mapping[Unknown, str], shape: Shape = BOARD
    ) -> None:
        self._functions, self._shape = functions, shape
        self._fields = list(map(field, shape.names))
        self._text: dict[Term, _Text] = {term: (name, ATOM) for term, name in names.items()}

    def __call__(self, term: Term, binding: int = 0) -> str:
        for each in subterms(term, stop=self._text.__contains__):
            if each not in self._text:
                self._text[each] = self._spelled(each)
        text, own = self._text[term]
        return text if own >= binding else f"({text})"

    def argument(self, term: Term) -> str:
        return self(term, ATOM)

    def premise(self, term: Term) -> str:
        """Fit to stand before an arrow."""
        return self(term, 26)

    def bind(self, term: Term, name: str) -> str:
        """A `let` for the term, which goes by that name from here on."""
        line = f"let {name} : {'Int' if term.sort == 'Int' else 'Prop'} := {self(term)}"
        self._text[term] = name, ATOM
        return line

    def shared(self, *roots: Term) -> list[str]:
        """`let`s for the long subterms that would otherwise be written more than once."""
        terms = list(subterms(*roots))
        uses = Counter([*roots, *(arg for term in terms for arg in term.args)])
        size: dict[Term, int] = {}
        lines: list[str] = []
        for term in terms:
            size[term] = 1 + sum(size[arg] for arg in term.args)
            if uses[term] > 1 and size[term] > LONGEST_REPEATED:
                lines.append(self.bind(term, f"part{len(lines) + 1}"))
                size[term] = 1
        return lines

    def move(self, parts: Sequence[Term]) -> str:
        texts = list(map(self, parts))
        whole = texts[0].removesuffix(f".{self._fields[0]}")
        if texts == [f"{whole}.{it}" for it in self._fields]:
            return whole
        return f"⟨{', '.join(texts)}⟩"

    def _spelled(self, term: Term) -> _Text:
        op, args = term.op, term.args
        if op == "const":
            return str(term.value), ATOM if term.value >= 0 else LOOSE
        if op in ("var", "bound"):
            return term.value, ATOM
        if op == "call":
            return self._call(term)
        if op == "forall":
            return f"∀ {' '.join(map(self, args[:-1]))} : Int, {self(args[-1])}", LOOSE
        if op == "not":
            return f"¬ {self(args[0], _NOT + 1)}", _NOT
        if op == "ite":
            return f"if {self(args[0], 1)} then {self._typed(args[1], 1)} else {self(args[2])}", 0
        if op in DIVISIONS and nonlinear(term):
            name = "Int.fdiv" if op == "//" else "Int.fmod"
            return f"{name} {' '.join(map(self.argument, args))}", APPLIED
        sign, own = ("↔", 20) if op == "=" and args[0].sort == "Bool" else _INFIX[op]
        left_binding = own if term.sort == "Int" else own + 1
        first = self._typed if args[1].op == "const" else self
        parts = first(args[0], left_binding), *(self(arg, own + 1) for arg in args[1:])
        return f" {sign} ".join(parts), own

    def _typed(self, term: Term, binding: int) -> str:
        """A bare numeral would be taken for a natural number."""
        is_numeral = term.op == "const" and term.sort == "Int"
        return f"({term.value} : Int)" if is_numeral else self(term, binding)

    def _call(self, term: Term) -> _Text:
        unknown, place = called(term) or (None, 0)
        head = self._functions[unknown] if unknown else term.value
        moves = map(self.move, self._shape.split(term.args))
        text = " ".join((head, *moves))
        if unknown and unknown.result == "Move":
            whole = f"({text})" if " " in text else text
            return f"{whole}.{self._fields[place]}", ATOM
        return text, APPLIED if " " in text else ATOM
