"""The theorems on the games and the source's finite claims again, end to end, in Lean's kernel."""

from functools import partial

from ...games.principles import GAMES
from ...games.small_boards import SMALL_BOARDS, one_game
from ...games.theorems import Theorem
from ...harness.catalogue import Claim, Method, Source, Topic, catalogue, claim_named, claims_in, on
from ...harness.outcomes import Outcome
from ...lean.documents import document
from ...lean.library import lean_outcome, library_claim
from ...lean.link import legal_and_play
from ..small.boards import EVERY_GAME, THREE_GAP_SQUARES, TWO_WINNERS

HEADLINES = (
    "noble.latin.theorem",
    "noble.sudoku.theorem",
    "rules.specification.latin",
    "rules.specification.sudoku",
)
FINITE = *EVERY_GAME, *TWO_WINNERS, one_game(5, THREE_GAP_SQUARES[5], 22, 2)

in_lean = claims_in(Topic.TRUST, Source.CLONTZ, Method.LEAN, deep=True)
library_claim(GAMES)


def theorems_of(record: str) -> list[Theorem]:
    """The most general forms of the claims' theorems. Those of the headlines are lean.noble's."""
    headlines = {it.theory for id in HEADLINES for it in _general(claim_named(id))}
    claims = sorted(catalogue(), key=lambda each: each.id)
    general = dict.fromkeys(it for each in claims for it in _general(each))
    return [it for it in general if (it.theory in headlines) == (record == "lean.noble")]


def _general(each: Claim) -> list[Theorem]:
    return [it.most_general for it in each.theorems if isinstance(it, Theorem)]


def text_of(record: str, *, proofs: bool) -> str:
    further = [legal_and_play()] if record == "lean.noble" else []
    return document(theorems_of(record), record, further=further, proofs=proofs)


def _checked(record: str) -> Outcome:
    count = len(theorems_of(record))
    summary = f"Lean checks {count} theorems, on definitions compiled from the model."
    return lean_outcome(partial(text_of, record, proofs=True), summary)


@in_lean(
    "lean.noble",
    scope=on("latin", "sudoku", where="with any variants"),
    inputs=partial(text_of, "lean.noble", proofs=False),
    in_lean=partial(theorems_of, "lean.noble"),
)
def noble_in_lean() -> Outcome:
    """Noble's strategy wins, and Player N has a winning strategy if and only if N ≡ n (mod 2),
    with “has a winning strategy” defined by induction."""
    return _checked("lean.noble")


@in_lean(
    "lean.theorems",
    source=Source.PROJECT,
    scope=on("latin", "rectangle", "sudoku", "grid", where="as in each theorem"),
    inputs=partial(text_of, "lean.theorems", proofs=False),
    in_lean=partial(theorems_of, "lean.theorems"),
)
def others_in_lean() -> Outcome:
    """Every other all-sizes theorem on the games holds in Lean, from the same obligations."""
    return _checked("lean.theorems")


@in_lean(
    SMALL_BOARDS.claim,
    scope=on(*(f"latin:{size}" for size in range(6))),
    inputs=partial(document, FINITE, SMALL_BOARDS.claim, proofs=False),
    in_lean=lambda: FINITE,
)
def small_boards_in_lean() -> Outcome:
    """Player 1 wins every playthrough of LSVS(1) and LSVS(3), and Player 2 of LSVS(0) and LSVS(2).
    Every LSVS(3) position of evenly many cells has a legal move. The source's two 4×4 squares are
    finished games with different winners, and Player 2 wins a playthrough of LSVS(5)."""
    return lean_outcome(
        partial(document, FINITE, SMALL_BOARDS.claim),
        "The kernel itself walks through the finished games, on definitions compiled from the "
        "model.",
    )
