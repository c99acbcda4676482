"""Write a refutation as a Lean proof. `lia` does the linear steps, and `grind` the ring ones."""

from collections.abc import Mapping, Sequence

from ..logic.arithmetic import CARRY, DIVISION, Fact
from ..logic.terms import Term, subterms
from .printing import Printer
from .refutation import Inference, Literal, Nogood, cases_of, is_opaque, opaque_in, refute

_IN_THE_LIBRARY = {DIVISION: "Step.division", CARRY: "Step.carry"}


class Steps(dict[str, str]):
    """The small arithmetic theorems of a file. Each is stated once, named for its first user."""

    def named(self, user: str, variables: Sequence[str], claim: str, proof: str) -> str:
        binder = f"({' '.join(variables)} : Int) " if variables else ""
        text = f"{binder}: {claim} := {proof}"
        return self.setdefault(text, f"{user}.step{len(self) + 1}")

    def __str__(self) -> str:
        return "".join(f"theorem {name} {text}\n" for text, name in self.items())


def _needed(proof: Sequence[Nogood | Inference]) -> list[Nogood | Inference]:
    """Drop whatever the last line does not rest on."""
    wanted: set[Nogood | Literal] = {proof[-1]}  # type: ignore[arg-type]
    kept = []
    for line in reversed(proof):
        if (line if isinstance(line, Nogood) else line[0]) in wanted:
            kept.append(line)
            local = set()
            if isinstance(line, Nogood):
                local = {*line.literals, *(literal for literal, _ in line.chain)}
            for nogood in _nogoods_in(line):
                wanted.add(nogood)
                wanted.update(literal for literal in nogood.literals if literal not in local)
    return kept[::-1]


def _nogoods_in(line: Nogood | Inference) -> list[Nogood]:
    if isinstance(line, Nogood):
        return [*(reason for _, reason in line.chain), *filter(None, [line.last])]
    return [line[1]]


class Derivation:
    """A proof of False, given one of each assumed literal.

    Proposition `p7` is assumed true as `y7` and false as `n7`, so a nogood has one spelling.
    """

    def __init__(
        self, name: str, assumed: Mapping[Literal, str], names: Mapping[Term, str], steps: Steps
    ) -> None:
        self.name, self.assumed, self.steps = name, assumed, steps
        self.print = Printer(names, {})
        self.number: dict[Term, int] = {}
        self.learnt: dict[Nogood, str] = {}
        self.choice_of: dict[Term, Term] = {}

    def tactics(self, facts: Sequence[Fact]) -> list[str]:
        """As one nested term, the same lines would take Lean quadratic time."""
        self.facts = {fact.formula: fact for fact in facts}
        proof = _needed(refute([*self.assumed, *((formula, True) for formula in self.facts)]))
        used = [t for line in proof for nogood in _nogoods_in(line) for t, _ in nogood.literals]
        lines = []
        for term in subterms(*used):
            if term.sort == "Bool" or (is_opaque(term) and term.args):
                self.number[term] = len(self.number) + 1
                letter = "p" if term.sort == "Bool" else "x"
                lines.append(self.print.bind(term, f"{letter}{self.number[term]}"))
            if term.op == "ite" and term.sort == "Int":
                self.choice_of[cases_of(term)] = term
        for line in proof:
            lines += self._learnt(line) if isinstance(line, Nogood) else [self._inferred(*line)]
        return lines

    def _proof(self, literal: Literal) -> str:
        return f"{'y' if literal[1] else 'n'}{self.number[literal[0]]}"

    def _claim(self, literal: Literal) -> str:
        return f"{self._proof(literal)} : {'' if literal[1] else '¬ '}p{self.number[literal[0]]}"

    def _inferred(self, literal: Literal, reason: Nogood) -> str:
        opposite = self._proof((literal[0], not literal[1]))
        start = "Step.absurd " if literal[1] else ""
        return f"have {self._claim(literal)} := {start}fun {opposite} => {self._false(reason)}"

    def _learnt(self, nogood: Nogood) -> list[str]:
        assert nogood.last
        body = [*(self._inferred(*each) for each in nogood.chain), self._false(nogood.last)]
        if not nogood.literals:
            return [*body[:-1], f"exact {body[-1]}"]
        name = self.learnt[nogood] = f"case{len(self.learnt) + 1}"
        binders = " ".join(f"({self._claim(literal)})" for literal in nogood.literals)
        return [f"have {name} {binders} : False :=", *(f"  {line}" for line in body)]

    def _false(self, nogood: Nogood) -> str:
        proofs = list(map(self._proof, nogood.literals))
        if nogood.kind == "learnt":
            return " ".join((self.learnt[nogood], *proofs))
        if nogood.kind == "arithmetic":
            return " ".join((self._linear_step(nogood.literals), *proofs))
        if nogood.kind == "connective":
            return _by_connective(nogood.literals, proofs)
        ((term, truth),) = nogood.literals
        given = self._given((term, not truth))
        return f"{given} {proofs[0]}" if truth else f"{proofs[0]} ({given})"

    def _given(self, literal: Literal) -> str:
        if literal in self.assumed:
            return self.assumed[literal]
        if (choice := self.choice_of.get(literal[0])) is not None:
            return " ".join(("Step.cases", *map(self.print.argument, choice.args)))
        fact = self.facts[literal[0]]
        return " ".join((self._fact_step(fact), *map(self.print.argument, fact.terms)))

    def _fact_step(self, fact: Fact) -> str:
        if fact.shape in _IN_THE_LIBRARY:
            return _IN_THE_LIBRARY[fact.shape]
        text = Printer({}, {})
        proof = "Step.sign (by grind)" if fact.factors else "by grind"
        return self.steps.named(self.name, list(map(text, fact.variables)), text(fact.shape), proof)

    def _linear_step(self, literals: Sequence[Literal]) -> str:
        unknowns = opaque_in(*(term for term, _ in literals))
        variables = {term: f"x{place}" for place, term in enumerate(unknowns)}
        text = Printer(variables, {})
        premises = (f"{'' if truth else '¬ '}{text(term)} → " for term, truth in literals)
        # The kernel checks the proofs of `lia` in half the time of those of `omega`.
        claim, proof = "".join(premises) + "False", "by intros; first | lia | omega | grind"
        name = self.steps.named(self.name, list(variables.values()), claim, proof)
        return " ".join((name, *map(self.print.argument, unknowns)))


def _by_connective(literals: Sequence[Literal], proofs: Sequence[str]) -> str:
    (term, truth), *others = literals
    whole, *parts = proofs
    if term.op == "const":
        return whole if truth else f"{whole} True.intro"
    if term.op == "not":
        return f"{whole} {parts[0]}"
    if term.op in ("and", "or"):
        return _by_junction(term, truth, others[0][0], whole, parts)
    (_, first), (_, second) = others
    if term.op == "ite":
        same = f"(Step.{'whenTrue' if first else 'whenFalse'} {parts[0]})"
        ends = (whole, parts[1]) if second else (parts[1], whole)
        return "{1} (Iff.{0} {3} {2})".format("mpr" if second else "mp", *ends, same)
    if first != second:
        left, right = parts
        return f"{right} (Iff.mp {whole} {left})" if first else f"{left} (Iff.mpr {whole} {right})"
    return f"{whole} ({'iff_of_true' if first else 'iff_of_false'} {' '.join(parts)})"


def _by_junction(term: Term, truth: bool, part: Term, whole: str, parts: Sequence[str]) -> str:
    """Lean nests a long conjunction or disjunction to the right."""
    is_and = term.op == "and"
    if truth != is_and:
        text = parts[-1]
        for each in reversed(parts[:-1]):
            text = f"({'And.intro' if is_and else 'Step.neither'} {each} {text})"
        return f"{whole} {text}" if is_and else f"{text} {whole}"
    place = term.args.index(part)
    path = ["right"] * place + ["left"] * (place < len(term.args) - 1)
    if is_and:
        for side in path:
            whole = f"(And.{side} {whole})"
        return f"{parts[0]} {whole}"
    text = parts[0]
    for side in reversed(path):
        text = f"(Or.in{side[0]} {text})"
    return f"{whole} {text}"
