"""The headline theorem as Lean states it, each definition with the Python that it came from."""

import inspect
import re
from contextlib import suppress
from textwrap import dedent
from typing import NamedTuple

from ..model import Game, game
from ..proofs.games.theorems import Theorem
from ..proofs.harness.catalogue import claim_named
from ..proofs.lean.parts import Part
from ..support.errors import InputError

CLAIM = "noble.sudoku.theorem"


class Pair(NamedTuple):
    python: str
    lean: str


def headline() -> list[Pair]:
    """What has no Python of its own is joined into one text. Empty if the model is too broken."""
    (stated,) = claim_named(CLAIM).theorems
    assert isinstance(stated, Theorem)
    theorem, pairs = stated.most_general, list[Pair]()
    winner = theorem.theory.winner
    functions = {**vars(game), getattr(winner, "__name__", ""): winner}
    functions |= {f"Board.{name}": getattr(it, "fget", None) for name, it in vars(Game).items()}
    with suppress(InputError):
        text = Part([theorem]).statement()
        compiled, _, rest = text.partition("end Python")
        for block in re.findall(r"(?m)^(?:def|structure) .*\n(?: .*\n)*", compiled):
            function = functions.get(block.split()[1].rstrip("'"))
            is_python = inspect.isfunction(function)
            pairs.append(Pair(dedent(inspect.getsource(function)) if is_python else "", block))  # type: ignore[arg-type]
        pairs.append(Pair("", "\n".join(re.findall(r"(?m)^def .*\n(?: .*\n)*", rest))))
    return pairs
