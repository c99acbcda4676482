import gzip

import networkx as nx
import pytest

from sudokuvs.api import InputError
from sudokuvs.formats.graphs.games import GraphSource
from sudokuvs.model.kayles import graph_of

# A path on 1, 2 and 3, and 4 alone.
PATH = nx.Graph({1: [2], 2: [3], 3: [], 4: []})
GRAPHML = "\n".join(nx.generate_graphml(PATH))
DIMACS = "c a path\np edge 4 2\ne 1 2\ne 2 3\n"


def read(tmp_path, content, name="Graph"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return graph_of(GraphSource.of(f"graph:{tmp_path / name}").game())


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("Cg\n", (0, 1, 2, 3)),
        (">>graph6<<Cg", (0, 1, 2, 3)),
        (nx.to_sparse6_bytes(PATH), (0, 1, 2, 3)),
        ("Cg\r\n".encode("utf-16"), (0, 1, 2, 3)),
        (gzip.compress(b"Cg\n", mtime=0), (0, 1, 2, 3)),
        ("# a path\n1 2\n\n2 3  # again below\n3 2\n4\n", (1, 2, 3, 4)),
        ("1 2 {'weight': 3}\n2 3 {}\n4", (1, 2, 3, 4)),
        ("\ufeffSource;Target;Kind\r\n1;2;road\r\n2;3;rail\r\n4;;\r\n;;", (1, 2, 3, 4)),
        ('"New York",C#,0.5\nC#,c#,2\nÅ', ("New York", "C#", "c#", "Å")),
        ("a \xe9\ne\u0301 c\nd", ("a", "\xe9", "c", "d")),
        (DIMACS, (1, 2, 3, 4)),
        ("p col 4 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2\n", (1, 2, 3, 4)),
        (GRAPHML, ("1", "2", "3", "4")),
    ],
)
def test_each_format_gives_the_same_graph(tmp_path, content, labels):
    graph = read(tmp_path, content)
    assert (graph.vertices, graph.edges) == (labels, ((0, 1), (1, 2)))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("", "holds no graph"),
        ("Cgg\n", "line 1: it is not graph6"),
        ("C1\n", "never hold '1'"),
        ("&AO\n", "undirected"),
        (":~~~~~~~~\n", "the limit is 4,096"),
        ("Cg\nCg\n", "several graphs"),
        ("1 2\n2 2\n", "line 2: there is a loop at 2"),
        ("1 2\n,3\n", "line 2: an end of the edge is missing"),
        ("My graph\n1 2\n2 3\n", "line 1: 'My graph' is unlike"),
        ("4 2\n1 2\n2 3\n", "line 1: this may count"),
        ("0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n", "line 1: a line has two vertices"),
        ("1 2 3\n2 3\n", "only one has a weight"),
        ("(0, 0) (0, 1) {}\n", "needs quotes"),
        ('a,"b\nc"\n', "line 1: a quotation mark"),
        ("target,weight\na,1\n", "line 1: a heading"),
        ("graph G {\n a -- b\n}\n", "DOT"),
        (DIMACS.replace("e 2 3\n", ""), "line 2: it announces 2 edges"),
        (DIMACS.replace("e 2 3", "e 0 3"), "line 4: the vertices run from 1 to 4"),
        ("p cnf 2 1\n1 2 0\n", "begins with p edge"),
        (GRAPHML.replace("undirected", "directed"), "directed"),
        (GRAPHML[:-20], "cannot be read as GraphML"),
        (GRAPHML.replace(' target="2"', ""), "no target"),
    ],
)
def test_a_fault_is_named(tmp_path, content, fault):
    with pytest.raises(InputError, match=fault):
        read(tmp_path, content)


def test_case_is_kept_and_a_file_may_have_a_plus(tmp_path):
    upper, lower = (graph_of(GraphSource.of(f"Graph6:{text}").game()) for text in ("CG", "Cg"))
    assert (upper.edges, lower.edges) == (((1, 2),), ((0, 1), (1, 2)))
    assert not read(tmp_path, "Cg", "K2+K1").on_edges
    assert graph_of(GraphSource.of(f"graph:{tmp_path}/K2+K1+edges").game()).on_edges
    with pytest.raises(InputError, match="Did you mean edges"):
        GraphSource.of("graph6:Cg+edge")
