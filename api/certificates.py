"""Checking certificates."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import BinaryIO

__all__ = ["Checked", "check"]


@dataclass(frozen=True)
class Checked:
    """A rejected certificate has a `reason` and no `verdict`; an unreadable one has no puzzle."""

    line: int
    valid: bool
    game: str | None
    puzzle: str | None
    verdict: str | None
    reason: str | None


def check(proof: str | PathLike[str] | BinaryIO) -> Iterator[Checked]:
    """Check each certificate in a file or a binary stream, as it is read."""
    from ..checkers.deduction.certificates import judgements
    from ..formats.games import game_name
    from ..formats.positions import position_text

    with (
        Path(proof).open("rb") if isinstance(proof, str | PathLike) else nullcontext(proof) as file
    ):
        for line, found, reason in judgements(file):
            yield Checked(
                line,
                reason is None,
                game_name(found.game) if found else None,
                position_text(found.game, found.clues) if found else None,
                found.verdict if found and reason is None else None,
                reason,
            )
