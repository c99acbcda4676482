"""Theorems as one self-contained Lean file: the statement, the library, then the proofs."""

from collections.abc import Iterable, Sequence
from itertools import starmap

from ..compiler.lean import wrapped
from ..compiler.statement import PROOF_FOLLOWS, front, move_structure, prelude
from ..games.moves import BOARD, Shape
from ..games.principles import FOR_ANY_GAME, GAMES, OF_SIDES, WINS_FOR, Library, Principle
from ..games.theorems import Theorem
from ..games.unknowns import APPLIES, CLASH, ON_BOARD, WINNER
from .blocks import classically, conjunction, enclosed
from .checking import CONCLUSION, written
from .derivations import Steps
from .moves import instance, rewriting_rules
from .parts import Part, claim_of, name_of, type_of, unknowns_of
from .printing import Printer, move_fields

OTHER_SHAPES = tuple(Shape(tuple("vwxyz"[:count])) for count in (1, 2, 4, 5))


def document(
    theorems: Sequence[Theorem],
    heading: str,
    *,
    further: Sequence[tuple[str, str]] = (),
    proofs: bool = True,
) -> str:
    """Without `proofs` it is only what is claimed, which is all that a record depends on.

    `further` holds more statements for a file of several theorems, each with its proof.
    """
    theories = dict.fromkeys(theorem.theory for theorem in theorems)
    parts, shape = list[Part](), theorems[0].theory.shape
    for number, theory in enumerate(theories, 1):
        own = [each for each in theorems if each.theory is theory]
        parts.append(Part(own, f"Theory{number}" if theorems[1:] or further else None, shape))
    used = (each.principle.library for each in theorems if isinstance(each.principle, Principle))
    if not proofs:
        formulas = *(part.formulas() for part in parts), *(claim for claim, _ in further)
        return "\n".join((front(heading, "", shape.names), _library(used, shape), *formulas))
    texts, steps = [part.statement() for part in parts], Steps()
    claims, statement, ending = [it for part in parts for it in part.claims], "\n".join(texts), ""
    for number, (claim, proof) in enumerate(further, 1):
        claims.append(name := f"Further{number}")
        statement += wrapped(classically([f"def {name} : Prop :=\n  {claim}\n"]))
        ending += f"theorem {name}.proof : {name} := {proof}\n"
    if claims[1:]:
        whole, proof = conjunction(claims, (f"{name}.proof" for name in claims))
        statement, ending = f"{statement}\n{whole}", ending + proof
    if not further and all(it.principle in WINS_FOR.values() for it in theorems):
        before = _who_wins(heading, parts, statement)
    else:
        library = _library(used, shape)
        before = [front(heading, "", shape.names), prelude("", used=False), library, statement]
    for theory in theories:
        # The definitions say what the Python does only where it raises no error.
        theory.prove(theory.guards)
    proved = [part.proofs(text, steps) for part, text in zip(parts, texts, strict=True)]
    shared = written("Steps"), str(steps), written("Unfolding"), rewriting_rules(shape.names)
    return "\n".join((*before, *shared, *proved, ending, CONCLUSION))


def _who_wins(heading: str, parts: Sequence[Part], statement: str) -> list[str]:
    """Such a statement needs none of the library, so it can come first."""
    first, names = parts[0], parts[0].theory.shape.names
    sides = OF_SIDES if any(part.theory.player.side for part in parts) else ()
    if not (first.namespace or sides):
        applies, winner = map(first.compiled, (APPLIES, WINNER))
        start = first.boards.who_wins(heading, first.theorems[0].name, applies, winner)
    else:
        start = front(heading, "\n".join((*map(written, sides), statement)), names)
    library = (written(name) for name in FOR_ANY_GAME if name not in sides)
    return [start, PROOF_FOLLOWS, prelude(statement, used=False), *library, instance(names)]


def library_document(library: Library) -> str:
    """Check each principle's theorem against the obligations that the solvers are given.

    One that serves any game is checked on moves of other shapes too.
    """
    general = [each for each in library.principles if callable(each.premises)]
    blocks = {"OnBoards": conjunction(*_checked(library.principles, BOARD))}
    for shape in OTHER_SHAPES if general else ():
        moves = move_structure(shape.names) + instance(shape.names)
        statement, proof = conjunction(*_checked(general, shape))
        blocks[f"Coordinates{len(shape.names)}"] = moves + statement, proof
    whole = conjunction([f"{it}.Statement" for it in blocks], (f"{it}.proof" for it in blocks))
    start = front(library.claim, ""), _library([library], BOARD)
    return "\n".join((*start, *starmap(enclosed, blocks.items()), *whole, CONCLUSION))


def _checked(principles: Iterable[Principle], shape: Shape) -> tuple[list[str], list[str]]:
    """Their statements, and their proofs."""
    claims, proofs = [], []
    for principle in principles:
        names = {unknown: name_of(unknown) for unknown in unknowns_of(principle, shape)}
        rules = {ON_BOARD: "g.onBoard", CLASH: "g.clash"}
        text = Printer(move_fields(shape), names | rules, shape)
        binders = " ".join(f"({name} : {type_of(unknown)})" for unknown, name in names.items())
        premises = "".join(f"    ({claim_of(each, text)}) →\n" for each in principle.owed(shape))
        conclusion = principle.conclusion.format(game="g", **{it.name: names[it] for it in names})
        arguments = " ".join(f"({name} := {name})" for name in ("g", *names.values()))
        claims.append(f"(∀ (g : Game Move) {binders},\n{premises}    {conclusion})")
        proofs.append(f"fun g {' '.join(names.values())} => {principle.theorem} {arguments}")
    return claims, proofs


def _library(libraries: Iterable[Library], shape: Shape) -> str:
    """The files that serve any game, and on a board all the others."""
    names = dict.fromkeys(name for library in (GAMES, *libraries) for name in library.files)
    further = [name for name in names if name not in FOR_ANY_GAME and shape == BOARD]
    return "\n".join((*map(written, FOR_ANY_GAME), instance(shape.names), *map(written, further)))
