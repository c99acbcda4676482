"""What the report says, apart from how it is laid out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ..proofs.catalogue import Topic
from ..proofs.fingerprint import model_fingerprint
from ..proofs.outcomes import Verdict
from ..proofs.runner import Result


@dataclass(frozen=True)
class Contents:
    results: Sequence[Result]

    def chapters(self) -> list[tuple[Topic, list[Result]]]:
        grouped = [(t, [r for r in self.results if r.claim.topic is t]) for t in Topic]
        return [(topic, results) for topic, results in grouped if results]

    def holds(self, *ids: str) -> bool:
        """Whether these claims came out as expected. The opening says nothing that did not."""
        good = {result.claim.id for result in self.results if result.as_expected}
        return good.issuperset(ids)

    def tally(self) -> str:
        counts = Counter(result.outcome.verdict for result in self.results)
        return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])

    def broken(self) -> list[Result]:
        return [result for result in self.results if not result.as_expected]

    def faults(self) -> list[Result]:
        return [result for result in self.results if result.claim.fault]

    def principles(self) -> dict[str, list[str]]:
        """Each step taken outside the solver, with the claims that rest on it."""
        users: dict[str, dict[str, None]] = defaultdict(dict)
        for result in self.results:
            for step in result.outcome.steps:
                if step.principle:
                    users[step.principle][result.claim.id] = None
        return {principle: list(ids) for principle, ids in users.items()}

    def fingerprint(self) -> str:
        return model_fingerprint()
