"""Edge lists and DIMACS files. Each line is checked, and then given to networkx."""

import csv
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

import networkx as nx

MOST_VERTICES = 4096

_HEADING = re.compile(
    r"(source|src|from|start)(\W?(id|node))? (target|dst|dest|destination|to|end)(\W?(id|node))?"
    r"|(node|vertex|id)[ _]?[1au] (node|vertex|id)[ _]?[2bv]",
    re.IGNORECASE,
)
_COLUMN = re.compile(r"(source|target|weight|from|node|vertex|name|label)s?", re.IGNORECASE)
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,17}")
_WEIGHT = re.compile(r"[-+]?[0-9.,]+(e[-+]?[0-9]+)?", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    text: str


class LineError(ValueError):
    """`line` is None if the fault is the whole file's."""

    def __init__(self, line: int | None, fault: str) -> None:
        super().__init__(fault)
        self.line = line


def is_comment(line: Line) -> bool:
    return line.text.startswith(("#", "% ")) or line.text == "%"


def within_limit(order: int, line: int | None = None) -> None:
    if order > MOST_VERTICES:
        raise LineError(line, f"it has {order:,} vertices, and the limit is {MOST_VERTICES:,}")


def from_edge_list(lines: Sequence[Line]) -> nx.Graph:
    """A line has an edge, or a vertex alone. Labels are numbers if all of them are whole."""
    rows = [(line.number, _fields(line)) for line in lines if not is_comment(line)]
    rows = [(number, fields) for number, fields in rows if fields]
    headed = bool(rows and _HEADING.fullmatch(" ".join(rows[0][1][:2])))
    if headed:
        del rows[0]
    else:
        _no_title(rows)
        _only_weights(rows)
    for number, (vertex, *others) in rows:
        if vertex == "" or others[:1] == [""]:
            raise LineError(number, "an end of the edge is missing")
        if others[:1] == [vertex]:
            raise LineError(number, loop_at(vertex))
    ends = [fields[:2] for _, fields in rows]
    if all(_WHOLE.fullmatch(label) for pair in ends for label in pair):
        return _built(sorted({int(label) for pair in ends for label in pair}), ends, int)
    return _built(dict.fromkeys(label for pair in ends for label in pair), ends, str)


def from_dimacs(lines: Sequence[Line]) -> nx.Graph:
    """`p edge VERTICES EDGES`, and then `e U V` for each edge. The vertices count from 1."""
    rows = [(line.number, line.text.lower().split()) for line in lines if not is_comment(line)]
    (first, problem), *rows = [row for row in rows if row[1][0][0] not in "cn"]
    counts = problem[2:]
    if problem[:2] not in (["p", "edge"], ["p", "edges"], ["p", "col"]) or not _counts(counts):
        raise LineError(first, "a graph in DIMACS begins with p edge VERTICES EDGES")
    order, size = map(int, counts)
    within_limit(order, first)
    for number, (kind, *ends) in rows:
        if kind != "e" or len(ends) not in (2, 3) or not _counts(ends[:2]):
            raise LineError(number, "an edge in DIMACS is written as e 1 2")
        if not all(1 <= int(end) <= order for end in ends[:2]):
            raise LineError(number, f"the vertices run from 1 to {order}")
        if int(ends[0]) == int(ends[1]):
            raise LineError(number, loop_at(ends[0]))
    graph = _built(range(1, order + 1), [fields[1:3] for _, fields in rows], int)
    # A file that lists each edge in both directions may count it once.
    if size not in (len(rows), graph.size()):
        raise LineError(first, f"it announces {size:,} edges, and the file has {len(rows):,}")
    return graph


def loop_at(vertex: object) -> str:
    return f"there is a loop at {vertex}, and Kayles gives a loop no meaning: remove it"


def _built(vertices: Iterable[Hashable], ends: list[list[str]], kind: type) -> nx.Graph:
    graph = nx.empty_graph(list(vertices))
    within_limit(len(graph))
    graph.update(nx.parse_edgelist(map("\n".join, ends), None, "\n", nodetype=kind))
    return graph


def _counts(words: Sequence[str]) -> bool:
    return all(re.fullmatch("[0-9]{1,18}", word) for word in words)


def _fields(line: Line) -> list[str]:
    """Without a closing comment, or the attributes that networkx writes."""
    text = re.sub(r"\s#.*|[\s,;]\{.*\}$", "", normalize("NFC", line.text)).replace("\xa0", " ")
    outside_quotes = re.sub('"[^"]*"', "", text)
    if '"' in outside_quotes:
        raise LineError(line.number, "a quotation mark is not closed on this line")
    if re.search(r"\([^)]*,", outside_quotes) and "\t" not in text:
        raise LineError(line.number, 'a label such as (0, 1) needs quotes: write "(0, 1)"')
    delimiter = next((sign for sign in "\t;," if sign in outside_quotes), " ")
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise LineError(line.number, str(error)) from None
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _no_title(rows: list[tuple[int, list[str]]]) -> None:
    """A heading, a total or a count would pass for an edge, and change the game."""
    if rows and len(rows[0][1]) > 1 and all(map(_COLUMN.fullmatch, rows[0][1][:2])):
        raise LineError(rows[0][0], "a heading must begin with the columns source and target")
    worded = [row for row in rows if not all(map(_WHOLE.fullmatch, row[1][:2]))]
    if worded and 2 * len(worded) < len(rows):
        numbered = {label for _, fields in rows for label in fields[:2] if _WHOLE.fullmatch(label)}
        for number, fields in worded:
            if numbered.isdisjoint(fields[:2]) or not all(
                map(str.isidentifier, {*fields[:2]} - numbered)
            ):
                raise LineError(
                    number,
                    f"{' '.join(fields)[:40]!r} is unlike the numbered edges. "
                    "If it is no part of the graph, put # before it. "
                    "If it is, begin the file with the heading `source target`",
                )
    if not worded and len(rows) > 2:
        number, counts = rows[0]
        order = len({label for _, fields in rows[1:] for label in fields[:2]})
        if (
            int(counts[0]) >= order
            and counts[1:] in ([], [str(len(rows) - 1)])
            and all(int(label) <= int(counts[0]) for _, fields in rows[1:] for label in fields[:2])
        ):
            raise LineError(
                number,
                "this may count the vertices and edges. If so, put # before it, and give each "
                "isolated vertex a line. If it is part of the graph, move it to the end",
            )


def _only_weights(rows: list[tuple[int, list[str]]]) -> None:
    """Otherwise a matrix, or lists of neighbours, would be cut down to two columns."""
    edges = [row for row in rows if len(row[1]) > 1]
    for number, fields in edges:
        if len(fields) > 3 or not all(map(_WEIGHT.fullmatch, fields[2:])):
            raise LineError(number, "a line has two vertices, and perhaps a number for a weight")
        if len(fields) != len(edges[0][1]):
            raise LineError(number, f"of this line and line {edges[0][0]}, only one has a weight")
