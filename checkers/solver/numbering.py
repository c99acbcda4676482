"""Numbering the moves of a long thin graph along its length, as the keys of strips need."""

from ..bits import bit_count, lowest_bit, members
from ..graph import ConflictGraph
from .layout import LONG, WIDEST


def along_its_length(graph: ConflictGraph) -> ConflictGraph:
    """The same game in the order of Cuthill and McKee, if that makes a much narrower strip."""
    if len(graph.moves) <= LONG:
        return graph
    wanted = min(WIDEST, _bandwidth(graph) // 2)
    # In any order, half of a move's neighbours lie on one side of it.
    if max(map(bit_count, graph.clashes)) > 2 * wanted + 1:
        return graph
    order: list[int] = []
    for component in graph.components(graph.allowed):
        far_end = _breadth_first(graph, lowest_bit(component))[-1]
        order += _breadth_first(graph, far_end)[::-1]
    strip = graph.subgraph(order)
    return strip if _bandwidth(strip) <= wanted else graph


def _breadth_first(graph: ConflictGraph, start: int) -> list[int]:
    """Ties keep their order, so that stretches that repeat are numbered alike."""
    order, seen = [start], 1 << start
    for move in order:
        new = graph.clashes[move] & ~seen
        order += sorted(members(new), key=lambda it: bit_count(graph.clashes[it]))
        seen |= new
    return order


def _bandwidth(graph: ConflictGraph) -> int:
    return max((row.bit_length() - 1 - at for at, row in enumerate(graph.clashes)), default=0)
