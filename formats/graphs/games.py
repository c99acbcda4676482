"""GAME names of graphs: `graph6:TEXT`, `graph:FILE` and `graph:-`, with or without a variant."""

from __future__ import annotations

import re
import sys
from collections.abc import Hashable, Iterator
from contextlib import closing
from dataclasses import dataclass
from os.path import exists, expanduser
from typing import TYPE_CHECKING, NamedTuple, TypeGuard

from ...model import CustomGame
from ...model.colouring import COLOURINGS, GraphColouring
from ...model.kayles import Kayles
from ...support.errors import InputError, suggestion

if TYPE_CHECKING:
    from collections.abc import Generator

    import networkx as nx

VARIANTS = ("edges", *COLOURINGS)
MOST_MOVES = 4096
LARGEST_ALWAYS_GRAPH6 = 62

_NAME = re.compile(r"(graph6|sparse6|graph)\s*:\s*(.*)", re.IGNORECASE | re.DOTALL)


class Listed(NamedTuple):
    """One graph of a file, or the reason why it is not played."""

    game: CustomGame | None
    fault: str | None = None


def names_a_graph(text: object) -> TypeGuard[str]:
    return isinstance(text, str) and bool(_NAME.fullmatch(text.strip()))


def is_networkx(graph: object) -> TypeGuard[nx.Graph]:
    # Whoever has made one has imported networkx.
    return "networkx" in sys.modules and isinstance(graph, sys.modules["networkx"].Graph)


@dataclass(frozen=True)
class GraphSource:
    """A name, taken apart. Only `kind` and `variant` may be written in either case."""

    kind: str
    where: str
    variant: str | None

    @staticmethod
    def of(text: str) -> GraphSource:
        if not (named := _NAME.fullmatch(text.strip())):
            raise InputError(f"{text!r} names no graph: write graph6:TEXT or graph:FILE")
        kind, where, variant = named[1].lower(), named[2], None
        stem, plus, last = where.rpartition("+")
        # A file's name may have a plus of its own.
        own_plus = kind == "graph" and (exists(where) or not (stem == "-" or exists(stem)))  # noqa: PTH110
        if plus and (last.strip().lower() in VARIANTS or not own_plus):
            where, variant = stem.strip(), _variant(last.strip().lower())
        if not where:
            raise InputError(
                f"bad game {text!r}: write graph6:TEXT, graph:FILE, or graph:- for stdin"
            )
        return GraphSource("graph" if kind == "graph" else "graph6", where, variant)

    def __str__(self) -> str:
        return f"{self.kind}:{self.where}{_suffix(self.variant)}"

    @property
    def file(self) -> str | None:
        return expanduser(self.where) if self.kind == "graph" else None  # noqa: PTH111

    def games(self) -> Generator[Listed]:
        """Each as it is read. One that was written in graph6 or sparse6 is named by that."""
        from .reading import from_graph6, place, read_graphs

        if self.file is None:
            try:
                game = game_on(from_graph6(self.where), self.variant, str(self))
            except ValueError as error:
                raise InputError(f"bad game {str(self)[:80]!r}: {error}") from None
            yield Listed(game)
            return
        for count, (line, graph, text, fault) in enumerate(read_graphs(self.file), 1):
            name = f"graph6:{text}{_suffix(self.variant)}" if text else str(self)
            try:
                if graph is None:
                    raise InputError(fault)
                listed = Listed(game_on(graph, self.variant, name))
            except InputError as error:
                where, which = place(self.file, line), f", graph {count}" * (not line and count > 1)
                listed = Listed(None, f"{where}{which}: {error}")
            yield listed

    def game(self) -> CustomGame:
        """The only one."""
        with closing(self.games()) as listed:
            return _only(listed, self)


def _only(listed: Iterator[Listed], source: GraphSource) -> CustomGame:
    first = next(listed)
    if first.game is None:
        raise InputError(first.fault)
    if second := next(listed, None):
        several = f"{source} holds several graphs, and one is needed. `table` takes them all"
        raise InputError(second.fault or several)
    return first.game


def game_on(graph: nx.Graph, variant: str | None = None, name: str | None = None) -> CustomGame:
    """Repeated edges count once. Attributes, such as weights, are ignored."""
    from .edge_lists import MOST_VERTICES, loop_at

    variant = None if variant is None else _variant(variant.removeprefix("+"))
    if graph.is_directed():
        raise InputError(
            "the graph is directed, and Kayles is played on undirected graphs. To ignore the "
            'directions, call to_undirected(), or in GraphML write edgedefault="undirected"'
        )
    if len(graph) > MOST_VERTICES:
        raise InputError(f"it has {len(graph):,} vertices, and the limit is {MOST_VERTICES:,}")
    number = {vertex: at for at, vertex in enumerate(graph)}
    edges = []
    for vertex, neighbours in graph.adjacency():
        if vertex in neighbours:
            raise InputError(loop_at(vertex))
        at = number[vertex]
        edges += [(at, other) for other in map(number.__getitem__, neighbours) if at < other]
    if variant == "edges" and len(edges) > MOST_MOVES:
        raise InputError(f"it has {len(edges):,} edges, and the limit for +edges is {MOST_MOVES:,}")
    rules = rules_for(variant, tuple(graph), tuple(sorted(edges)))
    return rules.game(name or name_of(rules))


def rules_for(
    variant: str | None,
    vertices: tuple[Hashable, ...] = (),
    edges: tuple[tuple[int, int], ...] = (),
) -> Kayles:
    if variant in COLOURINGS:
        return GraphColouring(vertices, edges, name=variant)
    return Kayles(vertices, edges, variant == "edges")


def name_of(graph: Kayles) -> str:
    """A GAME that gives this graph, with its vertices numbered in order."""
    import networkx as nx

    numbered = nx.empty_graph(len(graph.vertices))
    numbered.add_edges_from(graph.edges)
    order = len(numbered)
    sparse = order > LARGEST_ALWAYS_GRAPH6 and 20 * len(graph.edges) < order**2
    write = nx.to_sparse6_bytes if sparse else nx.to_graph6_bytes
    variant = graph.name if isinstance(graph, GraphColouring) else "edges" * graph.on_edges
    return f"graph6:{write(numbered, header=False).decode().strip()}{_suffix(variant)}"


def _variant(name: str) -> str:
    if name not in VARIANTS:
        fault = f"unknown variant {name!r}" if name else "a variant is missing after +"
        known = ", ".join(f"+{each}" for each in VARIANTS)
        raise InputError(f"{fault}: a graph takes {known}.{suggestion(name, VARIANTS)}")
    return name


def _suffix(variant: str | None) -> str:
    return f"+{variant}" if variant else ""
