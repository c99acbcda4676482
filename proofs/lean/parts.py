"""What a Lean file says of one theory: its definitions, statements and proofs."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from ..compiler.lean import wrapped
from ..compiler.statement import PLAYERS, move_structure
from ..games import unknowns
from ..games.moves import BOARD, Shape
from ..games.principles import Principle
from ..games.samples import Sample, samples
from ..games.search import Obligation
from ..games.theorems import Theorem
from ..games.unknowns import APPLIES, CLASH, ON_BOARD, WINNER, Unknown, called, unknowns_in
from ..logic.refinement import refine
from ..logic.solver import Undecided
from ..logic.terms import TRUE, Term, nonlinear, rewrite, subterms
from .blocks import classically, enclosed
from .derivations import Derivation, Steps
from .moves import instance, rewriting_rules, spelt
from .printing import Printer, move_fields, move_name
from .unfolding import unfolding

_TYPES = {"Bool": "Prop", "Int": "Int", "Move": "Move"}


class Part:
    """All that the file says of one theory.

    The statement has the compiled definitions. The namespace `Flat` has the same names for the
    solvers' formulas, and the proofs. Lean then shows each pair equal.
    """

    def __init__(
        self, theorems: Sequence[Theorem], namespace: str | None = None, usual: Shape = BOARD
    ) -> None:
        """Only a file's one theorem needs no namespace. The file's `Move` has the `usual` shape."""
        self.theory = theory = theorems[0].theory
        self.theorems, self.namespace, self.boards = theorems, namespace, theory.boards.compiled
        self._own_moves = [theory.shape.names] * (theory.shape != usual)
        letters = dict(zip(theory.boards.letters, self.boards.letters.values(), strict=False))
        flags = {it: f"({it.value} = true)" for it in theory.boards.flags}
        self.names = {**move_fields(theory.shape), **letters, **flags}
        self.arguments, self.binders = self.boards.arguments, self.boards.binders
        self.game = self.boards.applied("game")

    @property
    def claims(self) -> list[str]:
        return [f"{self.namespace}.{self._title(theorem)}" for theorem in self.theorems]

    def compiled(self, unknown: Unknown) -> Term:
        found = self.theory.definition_of(unknown).compiled
        assert found
        return found.value

    def statement(self) -> str:
        named = [it for it in self._stated if it not in (ON_BOARD, CLASH)]
        by_hand = [it for it in named if not self.theory.definition_of(it).compiled]
        further = {name_of(it): (it.arity, self.compiled(it)) for it in named if it not in by_hand}
        rest = [*map(self._definition, by_hand), *map(self._claim, self.theorems)]
        moves, compiled = map(move_structure, self._own_moves), self.boards.definitions(further)
        return enclosed(self.namespace, (*moves, compiled, wrapped(classically(rest))))

    def formulas(self) -> str:
        """What is claimed, with no name of the Python's in it."""
        return "\n".join((*map(self._definition, self._defined), *map(self._claim, self.theorems)))

    @cached_property
    def _defined(self) -> list[Unknown]:
        terms = (each.failure for theorem in self.theorems for each in theorem.premises)
        return self._needed([*self._stated, *unknowns_in(*terms)])

    def proofs(self, statement: str, steps: Steps) -> str:
        """Given this part's statement."""
        premises = {each.name: each for theorem in self.theorems for each in theorem.premises}
        defined = self._defined
        rules = f"⟨onBoard{self.arguments}, clash{self.arguments}⟩"
        flat = [
            *map(self._definition, defined[:2]),
            f"def game{self.binders} : Game Move := {rules}\n",
            *map(self._definition, defined[2:]),
            *map(self._claim, self.theorems),
            *(self._obligation(each, steps) for each in premises.values()),
            *map(self._assembly, self.theorems),
        ]
        names = ["game", *map(name_of, self._stated[2:])]
        flat_names = (f"Flat.{name}" for name in ("game", *map(name_of, defined)))
        unfold = unfolding(statement, *names, *flat_names)
        equal = [self._unfolds(it, unfold) for it in self._stated[1:]]
        rewrite = "".join(f"  try rw [{name}.unfolds]\n" for name in names)
        ends = (
            f"theorem {self._proof(it)} : {self._title(it)} := by\n  unfold {self._title(it)}\n"
            f"{rewrite}  exact Flat.{self._proof(it)}\n"
            for it in self.theorems
        )
        moves = (write(it) for it in self._own_moves for write in (instance, rewriting_rules))
        asked = samples(self.theory)
        confirmed = filter(None, (self._confirmed(it, asked) for it in self._stated))
        blocks = *moves, *confirmed, enclosed("Flat", [classically(flat)]), *equal, *ends
        return enclosed(self.namespace, blocks)

    def _unfolds(self, unknown: Unknown, tactic: str) -> str:
        move = " " + spelt(("_",) * len(self.theory.shape.names))
        name, variables = name_of(unknown), " _" * len(self.boards.letters)
        if unknown is CLASH:
            rules = (f"· rintro{move * arity}\n    {tactic}" for arity in (1, 2))
            name, lines = "game", ["apply Game.same", *rules]
        else:
            variables += move * unknown.arity
            lines = ["apply propext"] * (unknown.result == "Bool") + [tactic]
        lines[:0] = [f"funext{variables}"] * bool(variables)
        head = f"theorem {name}.unfolds : @{name} = @Flat.{name} := by"
        return wrapped("\n  ".join((head, *lines))) + "\n"

    def _confirmed(self, unknown: Unknown, asked: Sequence[Sample]) -> str:
        """The kernel runs the statement's definition where CPython's answers are known."""
        rows = ", ".join(_row(it) for it in asked if it.unknown is unknown)
        if not (rows and self.theory.definition_of(unknown).compiled):
            return ""
        name, moves, is_rule = name_of(unknown), "ab"[: unknown.arity], unknown in (ON_BOARD, CLASH)
        columns = [*self.boards.letters.values(), *moves, "answer"]
        types = *(it.sort for it in self.theory.boards.unknowns), *["Move"] * unknown.arity
        lets = (
            f"    let {it} := row{'.2' * at}{'.1' * (it != 'answer')}\n"
            for at, it in enumerate(columns)
        )
        value = " ".join((f"{self.game}.{name}" if is_rule else name + self.arguments, *moves))
        return wrapped(
            f"theorem {name}.as_in_python :\n"
            f"  ∀ row ∈ ([{rows}] : List ({' × '.join((*types, unknown.result))})),\n"
            f"{''.join(lets)}    {value} {'↔' if unknown.result == 'Bool' else '='} answer := by\n"
            f"  dsimp only [{'game' if is_rule else name}]\n  decide +kernel\n"
        )

    @cached_property
    def _given(self) -> dict[str, Term]:
        domain, applies = self.theory.boards.domain, self.theory.expand(APPLIES())
        given = {"domain": domain} if self.boards.domain else {}
        return given | ({"covered": applies} if APPLIES in self._stated else {})

    @cached_property
    def _stated(self) -> list[Unknown]:
        """The definitions that the reader of the statements needs. The two rules come first."""
        about = [ON_BOARD, CLASH] + [APPLIES] * (self.compiled(APPLIES) is not TRUE)
        for theorem in self.theorems:
            if isinstance(theorem.principle, Principle):
                about += theorem.principle.about
            else:
                about += unknowns_in(*(each.failure for each in theorem.premises))
        return self._needed(about)

    def _is_inline(self, unknown: Unknown) -> bool:
        """Whether it is written out wherever it is used, and not defined by name."""
        return unknown in unknowns.SIDES or (unknown is WINNER and self.compiled(WINNER) in PLAYERS)

    def _claim(self, theorem: Theorem) -> str:
        title, applies = self._title(theorem), self.compiled(APPLIES)
        return self.boards.claim(title, theorem.name, applies, self._conclusion(theorem))

    def _proof(self, theorem: Theorem) -> str:
        return f"{self._title(theorem)}.proof" if self.namespace else "proof"

    def _needed(self, wanted: Iterable[Unknown]) -> list[Unknown]:
        """Those that get a name, each after the ones that it uses."""
        found: list[Unknown] = []
        for unknown in wanted:
            found += self._needed(unknowns_in(*self.theory.definition_of(unknown).values))
            found += [unknown] * (not self._is_inline(unknown))
        return list(dict.fromkeys(found))

    def _printer(self) -> Printer:
        functions = {it: name_of(it) + self.arguments for it in (*self.theory.definitions, WINNER)}
        rules = {ON_BOARD: f"{self.game}.onBoard", CLASH: f"{self.game}.clash"}
        return Printer(self.names, {**functions, **rules}, self.theory.shape)

    def _inlined(self, root: Term) -> Term:
        def unfold(term: Term, _: object) -> Term | None:
            found = called(term)
            return self.theory.expand(term) if found and self._is_inline(found[0]) else None

        return rewrite(root, unfold)

    def _value(self, unknown: Unknown) -> str:
        if self._is_inline(unknown):
            return self._printer().argument(self._inlined(unknown()))
        return self.boards.applied(name_of(unknown))

    def _definition(self, unknown: Unknown) -> str:
        text = self._printer()
        values = list(map(self._inlined, self.theory.definition_of(unknown).values))
        lines = text.shared(*values)
        lines.append(text.move(values) if unknown.result == "Move" else text(values[0]))
        moves = f" ({' '.join('ab'[: unknown.arity])} : Move)" if unknown.arity else ""
        head = f"def {name_of(unknown)}{self.binders}{moves} : {_TYPES[unknown.result]} :="
        return "\n  ".join((head, *lines)) + "\n"

    def _title(self, theorem: Theorem) -> str:
        return f"Statement{self.theorems.index(theorem) + 1 if self.namespace else ''}"

    def _conclusion(self, theorem: Theorem) -> str:
        if isinstance(principle := theorem.principle, Principle):
            values = {unknown.name: self._value(unknown) for unknown in principle.about}
            return principle.conclusion.format(game=self.game, **values)
        return " ∧\n    ".join(f"({self._stated_claim(each)})" for each in theorem.premises)

    def _stated_claim(self, obligation: Obligation) -> str:
        hypotheses = tuple(map(self._inlined, obligation.hypotheses))
        inlined = Obligation("", obligation.moves, hypotheses, self._inlined(obligation.goal))
        return claim_of(inlined, self._printer(), self._extras(obligation))

    def _extras(self, obligation: Obligation) -> list[str]:
        variables = (term for term in subterms(obligation.failure) if term.op == "var")
        return [term.value for term in variables if term not in self.names]

    def _obligation(self, obligation: Obligation, steps: Steps) -> str:
        name, text = _identifier(obligation.name), self._printer()
        instance = self.theory.instance(obligation)
        hypotheses = {f"h{at}": term for at, term in enumerate(instance.hypotheses, 1)}
        proofs = {(instance.goal, False): "goal"}
        proofs |= {(term, True): proof for proof, term in (self._given | hypotheses).items()}
        owed = self.theory.instance(self.theory.owed(obligation))
        failure = self.theory.boards.domain & owed.failure
        variables = (*map(move_name, obligation.moves), *self._extras(obligation), *hypotheses)
        try:
            facts = refine(failure).facts if any(map(nonlinear, subterms(failure))) else ()
            user = f"{self.namespace}.{name}" if self.namespace else name
            lines = Derivation(user, proofs, self.names, steps).tactics(facts)
        except Undecided as error:
            raise Undecided(f"no Lean proof was found for “{obligation.name}”: {error}") from error
        given = "".join(f" ({proof} : {text(term)})" for proof, term in self._given.items())
        start = f"fun {' '.join(variables)} => " * bool(variables) + "Step.absurd fun goal => by"
        head = f"theorem {name}{self.binders}{given} :\n    {self._stated_claim(obligation)} :="
        return "\n  ".join((head, start, *lines)) + "\n"

    def _assembly(self, theorem: Theorem) -> str:
        context = self.arguments + "".join(f" {name}" for name in self._given)
        premises = [f"({_identifier(each.name)}{context})" for each in theorem.premises]
        if isinstance(principle := theorem.principle, Principle):
            taken = unknowns_of(principle, self.theory.shape)
            named = (f"({name_of(it)} := {self._value(it)})" for it in taken)
            body = "\n    ".join((f"{principle.theorem} (g := {self.game})", *named, *premises))
        else:
            body = f"⟨{', '.join(premises)}⟩" if len(premises) > 1 else premises[0]
        start = f"fun{context} => " if context else ""
        return f"theorem {self._proof(theorem)} : {self._title(theorem)} :=\n  {start}{body}\n"


def _row(sample: Sample) -> str:
    return f"({', '.join(map(spelt, (*sample.board.values(), *sample.moves, sample.answer)))})"


def unknowns_of(principle: Principle, shape: Shape) -> list[Unknown]:
    used = (*unknowns_in(*(each.failure for each in principle.owed(shape))), *principle.about)
    return [unknown for unknown in dict.fromkeys(used) if unknown not in (ON_BOARD, CLASH)]


def claim_of(obligation: Obligation, text: Printer, extras: Sequence[str] = ()) -> str:
    kinds = (list(map(move_name, obligation.moves)), "Move"), (extras, "Int")
    binders = " ".join(f"({' '.join(names)} : {type_})" for names, type_ in kinds if names)
    arrows = " → ".join(map(text.premise, (*obligation.hypotheses, obligation.goal)))
    return f"∀ {binders}, {arrows}" if binders else arrows


def name_of(unknown: Unknown) -> str:
    return re.sub("_(.)", lambda match: match[1].upper(), unknown.name)


def type_of(unknown: Unknown) -> str:
    return "Move → " * unknown.arity + _TYPES[unknown.result]


def _identifier(words: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", words.lower()))
