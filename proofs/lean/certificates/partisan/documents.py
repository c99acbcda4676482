"""Lean files in which the kernel checks an outcome or a side's strategy. No proof is trusted."""

from collections.abc import Iterable, Sequence

from .....checkers.bits import members
from .....checkers.games.strategies import Strategy
from .....checkers.graph import ConflictGraph
from .....checkers.solver.partisan.checker import OUTCOMES, Lemma, Loss, Proof, Reader, Win
from .....checkers.solver.partisan.reading import Certificate
from .....model import LEFT, AnyGame, legal_moves
from ....games.principles import OF_SIDES
from ..documents import Value, document, require_few, statement_of
from ..graphs import CLASHES_AT_ONCE, below, on_the_graph
from ..packing import map_of, numeral, packed, table

FILES = (
    "Sides",
    *(f"certificates/partisan/{it}" for it in ("Play", "Checker", "Soundness", "Outcomes")),
)
# About how many pairs of moves the kernel compares for one theorem.
PAIRS_AT_ONCE = 6000


def outcome_document(heading: str, certificate: Certificate) -> str:
    """One self-contained file, which says of the rules themselves what the certificate does."""
    game, position, misere, proof, _ = certificate
    require_few(proof.lemmas)
    play = str(misere).lower()
    words = f"this position has the outcome {proof.outcome}" + " under misère play" * misere
    claim = f"partisanGame.HasOutcome (misere := {play}) position .{proof.outcome}"
    statement = statement_of(game, position, words, claim)
    graph = ConflictGraph.of(game, legal_moves(game, position))
    reason = "hasOutcome leaves Rules.mayPlay says (by decide +kernel) (by decide +kernel)"
    proved = on_the_graph(game, graph, len(position), _says(graph, play, proof), reason)
    value = Value(0, None, statement, proved, tuple(game.coordinates))
    return document(heading, [value], ["Partisan"], FILES)


def strategy_document(heading: str, game: AnyGame, players: Sequence[Strategy]) -> str:
    """For strategies that win for their sides. CPython fills in their replies."""
    size = len((graph := ConflictGraph.of(game)).moves)
    claims, lemmas, reasons = list[str](), list[str](), list[str]()
    for player in players:
        mine, theirs = graph.sides if player.side == LEFT else graph.sides[::-1]
        opening, winner, side = "none", 2, player.side
        for first in map(graph.number.__getitem__, player.first_moves(game)):
            opening, winner = f"(some {first})", 1
            mine, theirs = (it & ~graph.clashes[first] for it in (mine, theirs))
        replies = {at: graph.number[player.answer(game, graph.moves[at])] for at in members(theirs)}
        fields = packed((replies.get(at, 0), 10) for at in range(size))
        test = f"(numbering.matrix.answers {side}Faces fun b => field {side}Replies (b * 10) 10)"
        lemmas += (
            f"def {side}Faces : Sides := {_sides(theirs, mine)}",
            f"def {side}Replies : Nat := {fields}",
            below(f"{side}Answers", test, [size] * size, PAIRS_AT_ONCE),
        )
        claims.append(f"partisanGame.WonFor .{side} {winner}")
        reasons.append(
            f"{side}Answers.wonFor leaves Rules.mayPlay .{side} {opening} (by decide +kernel)"
        )
    words = " and ".join(f"{str(it.side).title()} has a winning strategy" for it in players)
    statement = statement_of(game, None, f"{words}, as the stated player", " ∧ ".join(claims))
    reason = f"⟨{', '.join(reasons)}⟩" if reasons[1:] else reasons[0]
    proved = on_the_graph(game, graph, 0, "\n".join(lemmas), reason)
    value = Value(0, None, statement, proved, tuple(game.coordinates))
    return document(heading, [value], OF_SIDES, (*FILES, "certificates/partisan/Replies"))


def _says(graph: ConflictGraph, play: str, proof: Proof) -> str:
    """The theorem that the graph has the outcome."""
    reader, size, (left, right) = Reader(graph.clashes), len(graph.moves), graph.sides
    lemmas = list(reader.lemmas(proof.lemmas))
    starts = [
        f".won {_win(reader.win(*sides, root))}"
        if wins
        else f".lost {_loss(reader.loss(*sides, root))}"
        for sides, wins, root in zip(
            ((left, right), (right, left)), OUTCOMES[proof.outcome], proof.roots, strict=True
        )
    ]
    test = f"(argumentTest {play} claims numbering.matrix.clipped arguments)"
    return f"""{table("claims", "Sides", [_sides(it.mine, it.theirs) for it in lemmas], "⟨0, 0⟩")}
{table("arguments", "Argument", list(map(_argument, lemmas)), ".mirror .nil")}
{below("lemmas", test, list(map(_work, lemmas)), PAIRS_AT_ONCE)}
{below("mutually", "numbering.matrix.clipped.mutualAt", [size] * size, CLASHES_AT_ONCE)}
def leftStarts : Start := {starts[0]}
def rightStarts : Start := {starts[1]}

theorem says : Sides.Has {_sides(left, right)} {play} numbering.matrix.clipped .{proof.outcome} :=
  lemmas.has (left := leftStarts) (right := rightStarts) mutually
    (by decide +kernel) (by decide +kernel)
"""


def _work(lemma: Lemma) -> int:
    losses = (win[1] for win in lemma.steps.values() if win)
    maps = [lemma.mirror or [], *(loss.reading + loss.replies for loss in losses)]
    return sum(len(pairs) ** 2 + 2 * lemma.mine.bit_count() for pairs in maps)


def _list(items: Iterable[str]) -> str:
    return f"[{', '.join(items)}]"


def _sides(mine: int, theirs: int) -> str:
    return f"⟨{numeral(mine)}, {numeral(theirs)}⟩"


def _argument(lemma: Lemma) -> str:
    if lemma.mirror is not None:
        return f".mirror {map_of(lemma.mirror)}"
    steps = _list(f"({numeral(move)}, {_win(win)})" for move, win in lemma.steps.items())
    return f".search {map_of(lemma.better)} {steps}"


def _win(win: Win) -> str:
    return "none" if win is None else f"(some ({numeral(win[0])}, {_loss(win[1])}))"


def _loss(loss: Loss) -> str:
    lemma = "none" if loss.lemma is None else f"some {numeral(loss.lemma)}"
    cliques = _list(_list(map(numeral, members(clique))) for clique in loss.cliques)
    stocks = _list(
        _list(f"({numeral(first)}, {_list(map(numeral, later))})" for first, *later in stock)
        for stock in loss.stocks
    )
    return f"⟨{lemma}, {map_of(loss.reading)}, {map_of(loss.replies)}, {cliques}, {stocks}⟩"
