"""Lean files in which the kernel checks the value of a position, or a strategy on one board."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from ....checkers.bits import members
from ....checkers.boards import room
from ....checkers.games.strategies import Strategy
from ....checkers.graph import ConflictGraph
from ....checkers.solver.certificates import Limits, TooLarge, certify
from ....checkers.solver.checker import Certificate, read
from ....formats.games import game_name
from ....model import AnyGame, Move, Position, legal_moves
from ....model.kayles import graph_of
from ...compiler.lean import wrapped
from ...compiler.statement import PROOF_FOLLOWS, comment, front, move_structure, rules_on_one_board
from ..blocks import conjunction, enclosed
from ..checking import CONCLUSION, written
from ..moves import spelt
from .graphs import below, on_the_graph
from .packing import Packed, map_of, table

FILES = "Grundy", "BitSets", "Checker", "Soundness", "Nimbers", "Kernel"
# A search that visits more positions seldom ends in so short a certificate.
LIMITS = Limits(bytes=500_000, positions=100_000)
WORK_AT_ONCE = 8000
# For each pair of moves, the kernel would read a graph's whole list of edges.
MOST_EDGES_READ = 200_000


class Value(NamedTuple):
    """What is claimed of one position, and the texts that define `Statement` and its `proof`."""

    winner: int
    nimber: int | None
    statement: str
    proof: str
    coordinates: tuple[str, ...] = Move._fields


def document(
    heading: str,
    values: Sequence[Value],
    vocabulary: Sequence[str] = ("Values",),
    further: Sequence[str] = (),
) -> str:
    """One self-contained file. If there are several positions, each has a namespace.

    The statements use the files of the `vocabulary`, and the proofs may need `further` ones.
    """
    *_, statement, proof, usual = values[0]
    if values[1:]:
        names = [f"Board{number}" for number in range(1, len(values) + 1)]
        statement, proof = "", ""
        for name, it in zip(names, values, strict=True):
            own_moves = [move_structure(it.coordinates)] * (it.coordinates != usual)
            statement += enclosed(name, [*own_moves, it.statement])
            proof += enclosed(name, [it.proof])
        ends = conjunction([f"{it}.Statement" for it in names], (f"{it}.proof" for it in names))
        statement, proof = statement + ends[0], proof + ends[1]
    files = "Values", "Coordinates", *(f"certificates/{name}" for name in FILES), *further
    trusted = front(heading, "\n".join((*map(written, vocabulary), statement)), usual)
    library = (written(name) for name in files if name not in vocabulary)
    return "\n".join((trusted, PROOF_FOLLOWS, *library, proof, CONCLUSION))


def statement_of(game: AnyGame, position: Position | None, words: str, claim: str) -> str:
    """The rules, the position if the claim is about one, and `Statement`."""
    read = len(graph.edges) * room(game) ** 2 if (graph := graph_of(game)) else 0
    blocks = [rules_on_one_board(game, as_table=read > MOST_EDGES_READ)]
    if position is not None:
        moves = ", ".join(map(spelt, position))
        blocks.append(wrapped(f"def position : List Move :=\n  [{moves}]\n"))
    sentence = comment(f"On {PurePath(game_name(game)).name}, {words}.", "/--")
    return "\n".join((*blocks, f"{sentence}def Statement : Prop :=\n  {claim}\n"))


def searched_value(
    game: AnyGame, position: Position, misere: bool = False, *, winner: bool = False
) -> Value:
    """For claims. It raises TooLarge beyond the kernel's reach."""
    made = certify(game, position, misere, jobs=1, winner=winner, limits=LIMITS)
    return value_of(read(made.line.encode(), None if graph_of(game) else game.rules))


def value_of(certificate: Certificate) -> Value:
    """What a certificate, as `certify` made it, says about the rules themselves."""
    require_few(certificate.lemmas)
    game, position, misere = certificate.game, certificate.position, certificate.misere
    winner = (len(position) + (not certificate.mover_wins)) % 2 + 1
    won = "MisereWonFrom" if misere else "WonFrom"
    words = f"Player {winner} wins from this position" + " under misère play" * misere
    claim, reason = f"game.{won} position {winner}", f"{won[0].lower()}{won[1:]} leaves says rfl"
    if certificate.nimber is not None:
        words += f", whose nimber is {certificate.nimber}"
        claim += f" ∧ game.HasNimber position {certificate.nimber}"
        reason = f"⟨{reason}, hasNimber leaves says⟩"
    statement = statement_of(game, position, words, claim)
    graph = ConflictGraph.of(game, legal_moves(game, position))
    data, play = Packed(certificate, graph), str(misere).lower()
    lemmas = f"""{table("codes", "Nat", data.claims, "0")}
def claims (i : Nat) : Claim := readClaim (codes i)
{table("proofs", "Proof", data.proofs, ".nothing")}
{_lemmas(f"{play} claims proofs", data.work)}
def root : Root := {data.root}

theorem says : root.Says (numbering.matrix.value {play} numbering.matrix.moves) :=
  Root.sound lemmas.proved (by decide +kernel)
"""
    proof = on_the_graph(game, graph, len(position), lemmas, reason)
    return Value(winner, certificate.nimber, statement, proof, tuple(game.coordinates))


def require_few(lemmas: str) -> None:
    if len(lemmas.encode()) > LIMITS.bytes:
        raise TooLarge(f"a certificate may have at most {LIMITS.bytes:,} bytes of lemmas")


def strategy_value(game: AnyGame, player: Strategy) -> Value:
    """For a strategy that wins. CPython fills in its replies, so it may be any Python."""
    graph = ConflictGraph.of(game)
    winner, left, reason = 2, graph.allowed, "secondWins leaves rfl replies"
    for first in map(graph.number.__getitem__, player.first_moves(game)):
        winner, left = 1, left & ~graph.clashes[first]
        reason = f"firstWins leaves rfl {first} replies (by decide +kernel)"
    replies = [(at, graph.number[player.answer(game, graph.moves[at])]) for at in members(left)]
    data = f"def replies : Map := {map_of(replies)}\n"
    proof = on_the_graph(game, graph, 0, data, f"{reason} (by decide +kernel)")
    words = f"Player {winner} has a winning strategy"
    statement = statement_of(game, None, words, f"game.WonBy {winner}")
    return Value(winner, None, statement, proof, tuple(game.coordinates))


def _lemmas(arguments: str, work: Sequence[Sequence[int]]) -> str:
    """The theorem `lemmas`. One that is too much work for one theorem is taken step by step."""
    long = {at: it[:-1] for at, it in enumerate(work) if sum(it) > WORK_AT_ONCE}
    steps = (
        below(f"steps{at}", f"(stepTest {arguments} {at})", it, WORK_AT_ONCE)
        for at, it in long.items()
    )
    ways = {at + 1: f"bySteps steps{at}" for at in long}
    test = f"(lemmaTest {arguments})"
    return "".join(steps) + below("lemmas", test, [*map(sum, work)], WORK_AT_ONCE, ways)
