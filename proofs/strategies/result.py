"""The answer of `prove`, in words and as JSON. Importing it loads no solver."""

from dataclasses import dataclass, field, replace
from typing import Any

from ...formats.analyses import rules_sentence
from ...formats.captions import board_sentence
from ...formats.exhibits import Replay, game_replay
from ...formats.games import AnyFamily, game_json
from ...formats.graphs.labels import labels_of
from ...model import AnyGame, Move
from ..harness.catalogue import Scope
from ..harness.outcomes import ProofStep, Verdict


@dataclass(frozen=True)
class StrategyResult:
    """The answer of `sudokuvs prove --json`. `game`, `moves` and `reason` describe a refutation.

    `strategy` is a file found by search, and `lean` is "checked", "failed" or "not run".
    """

    verdict: str
    scope: Scope
    winner: int | str | None
    summary: str
    notes: tuple[str, ...] = ()
    strategy: str | None = None
    game: AnyGame | None = None
    moves: tuple[Move, ...] = ()
    reason: str | None = None
    rules: tuple[str, ...] = ()
    reply_exists: bool | None = None
    lean: str = "not run"
    # In a partisan game: whom the strategy plays for, and who starts the game that beats it.
    side: str | None = None
    starter: str | None = None
    steps: tuple[ProofStep, ...] = field(default=(), repr=False, compare=False)
    # What was asked about, unless time ran out before the file could say.
    games: tuple[AnyGame | AnyFamily, ...] = field(default=(), repr=False, compare=False)
    # As the model has them, where `moves` has been put in a graph's labels.
    numbered: tuple[Move, ...] = field(default=(), repr=False, compare=False)

    def in_labels(self) -> "StrategyResult":
        if not (labels := labels_of(self.game)):
            return self
        moves: Any = tuple(map(labels.label, self.moves))
        return replace(self, moves=moves, numbered=self.moves)

    def sentences(self) -> list[str]:
        lines = [f"{self.verdict.capitalize()}. {self.summary}"]
        lines += [f"Scope: {self.scope}."] if self.scope.boards else []
        lines += (
            [*map(board_sentence, self.games), rules_sentence(self.rules)] if self.rules else []
        )
        return [*lines, *self.notes]

    def replay(self) -> list[Replay]:
        moves = self.numbered or self.moves
        caption = "The game that beats it"
        return [game_replay(self.game, moves, caption, self.starter)] if self.game else []

    def json(self) -> dict[str, object]:
        answer: dict[str, object] = {
            "verdict": self.verdict,
            "scope": self.scope.json(),
            "rules": self.rules,
            "winner": self.winner,
            "summary": self.summary,
            "notes": self.notes,
            "strategy": self.strategy,
            "lean": self.lean,
        }
        answer |= {name: it for name in ("side", "starter") if (it := getattr(self, name))}
        if self.reply_exists is not None:
            answer["reply_exists"] = self.reply_exists
        if self.game:
            answer |= {"game": game_json(self.game), "moves": self.moves, "reason": self.reason}
        return answer


def unsettled(summary: str, **more: Any) -> StrategyResult:
    """Undecided, with no board covered."""
    return StrategyResult(Verdict.UNDECIDED, Scope(()), None, summary, **more)
