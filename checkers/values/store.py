"""What searches leave in the cache folder, each under the digest of its graph: the values of
finished boards, and the root moves that long searches have settled.

A file is one line of JSON. One that is damaged, or of another version, counts as missing.
"""

import json
import logging
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from ...support.errors import InputError
from ...support.files import cache_folder, write_text
from ..games import Finding
from ..graph import ConflictGraph
from ..solver import Settled

VERSION = 1
LARGEST_FILE = 1 << 25
_KEPT = "mover_wins", "nimber", "method"


def _kept(graph: ConflictGraph) -> tuple[str, ...]:
    return (*_KEPT, "outcome") if graph.sides else _KEPT


@dataclass
class ValueStore:
    """With no folder, nothing is read or kept."""

    misere: bool
    folder: Path | None = None
    writable: bool = True

    @staticmethod
    def cached(misere: bool, subject: str = "values") -> "ValueStore":
        return ValueStore(misere, cache_folder() / subject / ("misere" if misere else "normal"))

    def read(self, graph: ConflictGraph) -> Finding | None:
        fields = self._read(graph, *_kept(graph))
        return Finding(**fields) if fields else None

    def write(self, graph: ConflictGraph, found: Finding) -> None:
        if found.method in ("census", "search"):
            self._write(graph, {name: getattr(found, name) for name in _kept(graph)})

    def settled(self, graph: ConflictGraph) -> Settled:
        earlier = self._read(graph, "answers").get("answers")
        return Settled(earlier, lambda answers: self._write(graph, {"answers": answers}))

    def _read(self, graph: ConflictGraph, *names: str) -> dict[str, Any]:
        if self.folder is None:
            return {}
        try:
            with (self.folder / f"{graph.digest}.json").open("rb") as stream:
                text = stream.read(LARGEST_FILE).decode()
            whole = json.loads(text)
            fields = {name: whole[name] for name in names}
            return fields if text == self._text(graph, fields) else {}
        except (OSError, ValueError, KeyError, TypeError, RecursionError):
            return {}

    def _write(self, graph: ConflictGraph, fields: dict[str, Any]) -> None:
        if self.folder is None or not self.writable:
            return
        try:
            write_text(self.folder / f"{graph.digest}.json", self._text(graph, fields))
        except (InputError, OSError) as error:
            self.writable = False
            logging.getLogger(__name__).warning("The work goes on without a cache: %s", error)

    def _text(self, graph: ConflictGraph, kept: dict[str, Any]) -> str:
        fields = {"version": VERSION, "rules": graph.digest, "misere": self.misere, **kept}
        checksum = sha256(json.dumps(fields).encode()).hexdigest()
        return json.dumps({**fields, "checksum": checksum}) + "\n"
