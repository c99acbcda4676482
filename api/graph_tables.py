"""The values of many graphs, each given out as soon as those before it have been."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ..checkers.games import Finding
from ..formats.analyses import rules_sentence
from ..formats.exhibits import Table
from ..formats.graphs.games import (
    GraphSource,
    Listed,
    game_on,
    is_networkx,
    names_a_graph,
    rules_for,
)
from ..formats.tables import UNKNOWN
from ..model import CustomGame, is_partisan
from ..model.kayles import graph_of
from ..support import arguments
from ..support.errors import InputError
from ..support.progress import Progress
from .tables import TableRow, ValueTable, table_cell, table_row

if TYPE_CHECKING:
    from ..checkers.values.analyst import Resources

# A graph with so few moves is searched sooner than its value could be written to the cache.
FEW_MOVES = 32
_SIZES = "graph", "vertices", "edges"


@dataclass(frozen=True)
class GraphTable(ValueTable):
    """`values` gives a graph's place and size. A bad line has a `reason`, and no game."""

    def cells(self, row: TableRow) -> tuple[str, ...]:
        sizes = (str(row.values.get(name, UNKNOWN)) for name in _SIZES)
        return *sizes, *(table_cell(row, name) for name in self._columns), row.game

    def _exhibit(self) -> Table:
        caption = f"{self._subject} of {self.family}. {rules_sentence(self.rules)}"
        return Table(caption, (*_SIZES, *self._columns, "game"), tuple(map(self.cells, self.rows)))


def gives_graphs(family: object) -> bool:
    """A name, a graph, or anything else that is iterated over."""
    if isinstance(family, CustomGame):
        return graph_of(family) is not None
    return names_a_graph(family) or (
        isinstance(family, Iterable) and not isinstance(family, str | bytes)
    )


class Graphs:
    """Read once, by `tabulate`."""

    def __init__(
        self,
        source: object,
        letters: Collection[str],
        rules: object,
        misere: bool,
        winner: bool,
        proof: Path | None = None,
    ) -> None:
        if letters:
            raise InputError(f"graphs have no letters, so {min(letters)} takes no values")
        if rules is not None:
            raise InputError("a graph takes no house rules: change the graph, or write a game file")
        self._source = GraphSource.of(source) if names_a_graph(source) else source
        self._misere, self._nimbers = misere, not (misere or winner)
        self._name, self._rules = "the graphs", dict[str, None]()
        self._partisan: bool | None = None
        if isinstance(self._source, GraphSource):
            self._name = str(self._source)
            game = (own := rules_for(self._source.variant)).game("")
            self._rules[own.description], self._partisan = None, is_partisan(game)
        self._proofs = None
        if proof:
            from .table_proofs import ProofFolder

            self._proofs = ProofFolder(proof, self._name, None, misere, winner)

    def table(self, rows: Iterable[TableRow] = ()) -> GraphTable:
        rules, partisan = tuple(self._rules), bool(self._partisan)
        nimbers = self._nimbers and not partisan
        return GraphTable(self._name, rules, self._misere, nimbers, (*rows,), (), partisan)

    def tabulate(
        self,
        each: Callable[[TableRow], object],
        seconds: float | None,
        resources: Resources,
        progress: Progress,
    ) -> None:
        """`each` is given the rows in order, and none is kept here."""
        from ..checkers.values.analyst import Wanted
        from ..checkers.values.sweep import sweep

        misere, nimbers, given = self._misere, self._nimbers, 0
        found: dict[int, Finding] = {}
        asked: dict[int, tuple[dict[str, int], str]] = {}
        ready: dict[int, TableRow] = {}

        def give(row: TableRow) -> None:
            nonlocal given
            ready[row.values["graph"]] = row
            while given + 1 in ready:
                given += 1
                each(ready.pop(given))

        def games() -> Iterator[tuple[str, CustomGame]]:
            at = 0
            for place, (game, fault) in enumerate(self._listed(), 1):
                if game is None or (graph := graph_of(game)) is None:
                    give(table_row({"graph": place}, "", Finding(reason=fault), nimbers))
                    continue
                if self._partisan not in (None, is_partisan(game)):
                    raise InputError("one table cannot hold both partisan and impartial games")
                self._partisan = is_partisan(game)
                sizes = place, len(graph.vertices), len(graph.edges)
                asked[at], at = (dict(zip(_SIZES, sizes, strict=True)), game.name), at + 1
                self._rules[graph.description] = None
                yield f"graph {place:,}", game

        def finished(at: int) -> None:
            proof = self._proofs.take(at) if self._proofs else ()
            give(table_row(*asked.pop(at), found.pop(at), nimbers, *proof))

        sweep(
            games(),
            Wanted.NIMBER if nimbers else Wanted.WINNER,
            misere,
            found,
            seconds=seconds,
            resources=resources,
            progress=progress,
            few_moves=FEW_MOVES,
            finished=finished,
            certified=self._proofs.write if self._proofs else None,
        )

    def _listed(self) -> Iterator[Listed]:
        source = self._source
        if isinstance(source, GraphSource):
            yield from source.games()
            return
        for graph in (
            [source] if is_networkx(source) or not isinstance(source, Iterable) else source
        ):
            if isinstance(graph, CustomGame) and graph_of(graph):
                yield Listed(graph)
            elif not is_networkx(graph):
                raise arguments.wrong("family", "a name, or networkx graphs", graph)
            else:
                try:
                    listed = Listed(game_on(graph))
                except InputError as error:
                    listed = Listed(None, str(error))
                yield listed
