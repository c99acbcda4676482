"""The searched values of other claims again, by the certificate checker that Lean has proved."""

from dataclasses import replace
from functools import partial

from ....checkers.graph import ConflictGraph
from ....checkers.solver import checker
from ....checkers.solver.certificates import certify
from ....formats.exhibits import Table, table
from ....support.errors import NotChecked
from ...harness.catalogue import Method, Source, Topic, Value, catalogue, claims_in, on
from ...harness.fingerprint import code_fingerprint, digest
from ...harness.outcomes import Outcome, Verdict, expect, proved, require
from ...lean.certificates import compiled, documents
from ...lean.checking import Unavailable, find_lean
from ...lean.library import lean_outcome
from ...logic.solver import Undecided
from ..searched import COMPILED, LARGER_BOARDS, OTHER_GAMES, SMALL_BOARDS, question, rules_of

LISTED = on("latin", "rectangle", "sudoku", "grid", where="the positions that are listed")
ours = claims_in(Topic.TRUST, Source.PROJECT, Method.LEAN, scope=LISTED, deep=True)


def values_of(record: str) -> list[Value]:
    claims = sorted(catalogue(), key=lambda each: each.id)
    values = dict.fromkeys(value for each in claims for value in each.values)
    found = [value for value in values if record in (value.kernel, value.compiled)]
    return require(found, f"no claim gives {record} a value to check")


def compare(value: Value, winner: int, nimber: int | None) -> None:
    found = (winner, None) if value.nimber is None else (None, nimber)
    expect(found, (value.winner, value.nimber), f"the certified winner and nimber of {value}")


def listed(values: list[Value]) -> Table:
    rows = ((value, value.winner or "", "" if value.winner else value.nimber) for value in values)
    return table("The values that were checked", ("position", "winner", "nimber"), rows)


def in_the_kernel(values: list[Value]) -> Outcome:

    def text() -> str:
        stated = []
        for value in values:
            only_winner = value.nimber is None
            it = documents.searched_value(*question(value), value.misere, winner=only_winner)
            compare(value, it.winner, it.nimber)
            stated.append(it)
        return documents.document("Values that were found by search.", stated)

    summary = f"The kernel checks {len(values)} certificates, against the compiled rules."
    outcome = lean_outcome(text, summary)
    is_proved = outcome.verdict is Verdict.PROVED
    return replace(outcome, exhibits=(listed(values),)) if is_proved else outcome


def kernel_inputs(record: str) -> str:
    """The values, their graphs and the library. The search only finds proofs, so it may change."""
    values = values_of(record)
    games = dict.fromkeys(question(it)[0] for it in values)
    rules = " ".join(ConflictGraph.of(game).digest for game in games)
    return documents.document(repr(values), [documents.Value(0, None, rules, "")])


def kernel_claim(id: str, boards: str) -> None:
    @ours(
        id,
        f"Lean's kernel confirms the winners and nimbers that claims list for it, on {boards}.",
        inputs=partial(kernel_inputs, id),
    )
    def check() -> Outcome:
        return in_the_kernel(values_of(id))


kernel_claim(SMALL_BOARDS, "the square boards up to 4×4")
kernel_claim(LARGER_BOARDS, "the smaller rectangles and LSVS(5)")
kernel_claim(OTHER_GAMES, "the smaller boards of the other games")


def check_compiled(value: Value, line: str) -> None:
    game, position = question(value)
    found = checker.read(line.encode(), game.rules)
    expect((found.game, found.position, found.misere), (game, position, value.misere), "asked")
    compare(value, (len(position) + (not found.mover_wins)) % 2 + 1, found.nimber)
    compiled.check(found)


def by_the_compiled_checker(values: list[Value]) -> Outcome:
    try:
        find_lean()
        for value in values:
            made = certify(*question(value), value.misere, jobs=1, winner=value.nimber is None)
            check_compiled(value, made.line)
    except Unavailable as reason:
        return Outcome(Verdict.SKIPPED, str(reason))
    except NotChecked as reason:
        raise Undecided(str(reason)) from reason
    return proved(
        f"It accepts {len(values)} certificates. Beside the kernel, that trusts Lean's compiler, "
        "a C compiler, and the Python that reads the graph off the model.",
        listed(values),
    )


def compiled_inputs() -> str:
    values = values_of(COMPILED)
    return digest([repr(values), *rules_of(values), code_fingerprint(check_compiled)])


@ours(COMPILED, method=Method.LEAN_COMPILED, inputs=compiled_inputs)
def compiled_checker() -> Outcome:
    """The certificate checker that Lean has proved, run as a compiled program,
    confirms the winners and nimbers that other claims list for it."""
    return by_the_compiled_checker(values_of(COMPILED))
