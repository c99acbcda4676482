"""The part that every proof about one game shares: that a matrix is the graph of its rules."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product, starmap
from math import prod
from typing import Any

from ....checkers.graph import ConflictGraph
from ....checkers.solver.certificates import TooLarge
from ....model import AnyGame
from ...compiler.statement import bounds
from ..moves import instance, spelt
from .packing import numeral, packed, table

# The kernel keeps all that it computes until a theorem ends, so each gets only so much to do.
CLASHES_AT_ONCE = 6000
MOST_CANDIDATES = 100_000


def on_the_graph(game: AnyGame, graph: ConflictGraph, made: int, lemmas: str, reason: str) -> str:
    """The `proof` of `Statement`, by that reason. It and the lemmas may use the theorem `leaves`.

    It follows `rules_on_one_board`, and `position` too if any moves have been `made`.
    """
    size, ends = len(graph.moves), [(it.start, it.stop) for it in game.coordinates.values()]
    if prod(max(stop - start, 0) for start, stop in ends) > MOST_CANDIDATES:
        raise TooLarge(f"the coordinates' ranges may span at most {MOST_CANDIDATES:,} moves")
    candidates: list[Any] = list(product(*starmap(range, ends)))
    lowest, limit = map(spelt, zip(*ends, strict=True))
    numbers = packed((graph.number.get(move, 0), 10) for move in candidates)
    position = "position" if made else "[]"
    # The model's function gets the longer name if the user has one of the same.
    names = "Python.on_board", "Python.game_on_board", "Python.in_range", "Python.game_in_range"
    unfold = "".join(f"  try simp only [{name}] at h\n" for name in (*names, "board"))
    # Theorems that are checked side by side would each take their memory.
    return f"""set_option Elab.async false
noncomputable section
open Certificate

{instance(tuple(game.coordinates))}
theorem inGrid (a : Move) (h : game.onBoard a) :
    Coordinates.Within {lowest} {limit} a := by
  show {" ∧ ".join(bounds(game))}
  simp only [game, Rules.onBoard] at h <;> (
{unfold}  grind)

{table("move", "Move", list(map(spelt, graph.moves)), "default")}
{table("row", "Nat", list(map(numeral, graph.clashes)), "0")}
def numbers : Nat := {numbers}

def numbering : Numbering Move where
  onBoard := Rules.onBoard
  clash := Rules.clash
  position := {position}
  candidate := Coordinates.candidate {lowest} {limit}
  number c := field numbers (c * 10) 10
  move := move
  matrix := ⟨{size}, row⟩

{below("listed", "numbering.listed", [1 + made] * len(candidates), CLASHES_AT_ONCE)}
{below("agrees", "numbering.agrees", [size + made] * size, CLASHES_AT_ONCE)}
theorem leaves :
    game.Leaves {position} move numbering.matrix.graph (members numbering.matrix.moves) :=
  numbering.leaves (fun a h => (inGrid a h).listed) listed agrees

{lemmas}
theorem proof : Statement :=
  {reason}
end
"""


def below(
    name: str, test: str, work: Sequence[int], at_once: int, ways: Mapping[int, str] | None = None
) -> str:
    """The theorem that the test holds of each number that has its work listed."""
    lines, before = [], "Below.zero"
    for stop in _stops(work, at_once):
        reason = f"{before}.{(ways or {}).get(stop, 'further')} (by decide +kernel)"
        lines.append(f"theorem {name}_{stop} : Below {test} {stop} := {reason}\n")
        before = f"{name}_{stop}"
    return "".join(lines) + f"theorem {name} : Below {test} {len(work)} := {before}\n"


def _stops(work: Iterable[int], at_once: int) -> Iterator[int]:
    """Where each stretch ends. Work that passes the limit is a stretch alone."""
    sofar = count = 0
    for count, more in enumerate(work, 1):
        if sofar and sofar + more > at_once:
            yield count - 1
            sofar = 0
        sofar += more
    if count:
        yield count
