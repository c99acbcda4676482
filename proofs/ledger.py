"""Recorded results of slow claims. A record counts only while the claim's code is unchanged."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ..formats.exhibits import exhibit_from_json, exhibit_json
from ..support.errors import InputError
from ..support.files import PACKAGE_ROOT, write_text
from .catalogue import Claim, catalogue
from .fingerprint import code_fingerprint, digest
from .outcomes import Outcome, Verdict
from .runner import Result

LEDGER = PACKAGE_ROOT / "proofs" / "ledger.json"
VERSION = 1


def fingerprint(claim: Claim) -> str:
    return digest([claim.inputs()]) if claim.inputs else code_fingerprint(claim.check)


class Ledger:
    def __init__(self, path: Path = LEDGER) -> None:
        self.path = path
        self.records = self._read()

    def _read(self) -> dict[str, tuple[str, Outcome]]:
        if not self.path.exists():
            return {}
        try:
            data = json.loads(self.path.read_bytes())
            if data["version"] == VERSION:
                return {id: _from_json(record) for id, record in data["claims"].items()}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            mend = "restore it, or delete it and run `sudokuvs verify --deep`"
            raise InputError(f"{self.path} is damaged ({error!r}): {mend}") from error
        raise InputError(f"{self.path} has version {data['version']}: upgrade sudokuvs to read it")

    def lookup(self, claim: Claim) -> Result:
        """The recorded result, or an undecided one when there is none for today's code."""
        recorded_for, outcome = self.records.get(claim.id, (None, None))
        try:
            if outcome and recorded_for == fingerprint(claim):
                return Result(claim, outcome, recorded=True)
        except Exception:
            # A model too broken to trace has no current record. Running the claim says why.
            pass
        problem = "The recorded result is stale" if outcome else "No result is recorded"
        summary = f"{problem}: run `sudokuvs verify --deep {claim.id}`."
        return Result(claim, Outcome(Verdict.UNDECIDED, summary))

    def complete(self, fresh: Iterable[Result]) -> list[Result]:
        """A result for every claim of the catalogue: the fresh one, or else the record."""
        checked = {result.claim.id: result for result in fresh}
        return [checked.get(claim.id) or self.lookup(claim) for claim in catalogue()]

    def record(self, result: Result) -> None:
        """Keep a success, withdraw the record after a failure, and leave it after a skip."""
        self.records = self._read()
        before = self._text()
        if result.as_expected:
            self.records[result.claim.id] = fingerprint(result.claim), result.outcome
        elif result.failed:
            self.records.pop(result.claim.id, None)
        if self._text() != before:
            write_text(self.path, self._text())

    def _text(self) -> str:
        """One claim a line, so that a diff shows which records changed."""
        lines = (
            f"{json.dumps(id)}: {json.dumps(_to_json(*record), ensure_ascii=False)}"
            for id, record in sorted(self.records.items())
        )
        return f'{{"version": {VERSION}, "claims": {{\n' + ",\n".join(lines) + "\n}}\n"


def _to_json(recorded_for: str, outcome: Outcome) -> dict[str, Any]:
    return {
        "fingerprint": recorded_for,
        "verdict": outcome.verdict,
        "summary": outcome.summary,
        "exhibits": list(map(exhibit_json, outcome.exhibits)),
    }


def _from_json(record: dict[str, Any]) -> tuple[str, Outcome]:
    exhibits = tuple(map(exhibit_from_json, record["exhibits"]))
    return record["fingerprint"], Outcome(Verdict(record["verdict"]), record["summary"], exhibits)
