"""`table`: its values, its formats, its cache and its workers."""

import csv
import json
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from markdown_it import MarkdownIt

from sudokuvs.api import InputError, check, table
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.values.analyst import Analyst
from sudokuvs.checkers.values.store import ValueStore
from sudokuvs.formats.exhibits import Table
from sudokuvs.formats.tables import as_csv, as_latex, as_markdown
from sudokuvs.model import grid

QUEENS = [0, 1, 1, 2, 1, 3, 1, 2, 3]  # OEIS A344227
NEIGHBOURS = "def clash(game, a, b):\n    return abs(a.row - b.row) + abs(a.col - b.col) <= REACH\n"
VERSION_1 = (
    '{"version": 1, "rules": "6dab553abf9118bd7b32671d1d4ff159", '
    '"misere": false, "mover_wins": true, "nimber": 1, "method": "search", '
    '"checksum": "1e40769ca40626dd18ca3ae9476014b8d69a06c1d247cd2df526da54e979a807"}\n'
)


@pytest.fixture(autouse=True)
def folder(private_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("SUDOKUVS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def worked(monkeypatch):
    """The number of rows of each board that reaches a worker."""
    boards, work_out = [], Analyst.work_out

    def noted(self, *args):
        boards.append(self.game.rows)
        return work_out(self, *args)

    monkeypatch.setattr(Analyst, "work_out", noted)
    return boards


def nimbers(found):
    return [row.nimber for row in found.rows]


def test_json_has_the_published_values(sudokuvs, root):
    done = sudokuvs("table", "grid:n", "n=0..8", "--rules", root / "examples/queens.py", "--json")
    found = json.loads(done.stdout)
    assert done.returncode == 0
    assert [row["nimber"] for row in found["rows"]] == QUEENS
    wanted = {"values": {"n": 3}, "game": "grid:3", "winner": 1, "nimber": 2, "method": "search"}
    assert wanted.items() <= found["rows"][3].items()
    assert "queens.py" in found["rules"][-1]


def test_two_letters_make_a_two_way_table(sudokuvs):
    args = "table", "latin:rows=m,cols=k,digits=1", "k=3,2", "m=1..3", "--format"
    assert sudokuvs(*args, "csv").stdout == "k\\m,1,2,3\n3,1,0,1\n2,1,0,0\n"


def test_every_format_has_the_same_cells():
    found = table("latin:n", n=[1, 2], winner=True)
    cells = [["n", "winner", "method"], ["1", "1", "theorem"], ["2", "2", "theorem"]]
    assert [line.split() for line in str(found).splitlines()[2:]] == cells
    assert list(csv.reader(found.render("csv").splitlines())) == cells
    tokens = MarkdownIt().enable("table").parse(found.render("markdown"))
    assert [t.content for t in tokens if t.type == "inline"][1:] == [c for r in cells for c in r]
    lines = [line for line in found.render("latex").splitlines() if line.endswith(r"\\")]
    assert [line[:-2].replace("&", " ").split() for line in lines] == cells
    assert found._repr_html_().count("<tr") == 3


def test_text_stays_text():
    odd = r"=a|b*c* <i>`d` $e$ &amp; [f](g) \input{h}_%~^#"
    hostile = Table(odd + "\n\x1b", (odd, "x"), (("1", odd),))
    html = MarkdownIt().enable("table").render(as_markdown(hostile))
    assert html.count(odd.replace("&", "&amp;").replace("<i>", "&lt;i&gt;")) == 3
    assert next(csv.reader(as_csv(hostile).splitlines())) == ["'" + odd, "x"]
    latex = as_latex(hostile)
    assert latex.count(r"\textbackslash{}input\{h\}\_\%\textasciitilde{}\textasciicircum{}\#") == 3
    assert latex.count(r"\$e\$ \&amp;") == 3
    assert "\x1b" not in latex + html


def test_a_hooks_name_is_set_as_code():
    found = Table("Rules: `allowed` and `clash` from a`b`.py.", ("n",), (("1",),))
    assert r"Rules: \texttt{allowed} and \texttt{clash} from a\textasciigrave{}b" in as_latex(found)
    assert "`" not in as_latex(found)
    assert as_markdown(found).startswith(r"Rules: `allowed` and `clash` from a\`b\`.py.")


def test_theorems_answer_at_any_size(worked):
    found = table("latin:rows=m,cols=1001,digits=k", m=[2, 3, 4], k=[1003, 2000])
    theorems = ["long-side"] * 6
    theorems[0], theorems[1], theorems[2] = "two-row", "mirror", "first-move"
    theorems[4], theorems[5] = None, "mirror"
    assert [row.theorem for row in found.rows] == theorems
    assert nimbers(found) == [0, 0, 1, 1, None, 0]
    assert "more legal moves than" in found.rows[4].reason
    assert not worked


def test_misere_and_winner_have_no_nimbers():
    assert [row.winner for row in table("latin", n="0..3", misere=True).rows] == [1, 2, 1, 2]
    assert nimbers(table("latin", n=range(3), winner=True)) == [None] * 3


def test_an_undecided_board_has_nulls_and_spares_the_rest(sudokuvs):
    args = "table", "latin:n", "n=8,1", "--misere", "--time-limit", 0.2
    done = sudokuvs(*args, "--json")
    hard, easy = json.loads(done.stdout)["rows"]
    assert done.returncode == 3
    assert [hard[key] for key in ("winner", "nimber", "method")] == [None] * 3
    assert (hard["reason"], easy["winner"]) == ("the time ran out", 2)


def test_a_winner_is_kept_when_the_nimber_is_out_of_reach(sudokuvs):
    done = sudokuvs("table", "latin:n+king", "n=17", "--format", "csv")
    assert (done.returncode, done.stdout) == (3, "n,winner,nimber,method\n17,1,>0,theorem\n")
    assert "The nimber is undecided for n=17: there are more legal moves" in done.stderr


def test_finished_boards_are_not_worked_again(worked):
    first = table("grid:n+king", n="1..3")
    assert table("grid:n+king", n="1..4").rows[:3] == first.rows
    assert worked == [1, 2, 3, 4]
    table("grid:n+king", n=3, misere=True)
    table("grid:n+king", n=3, cache=False)
    assert worked[4:] == [3, 3]


def test_a_cached_winner_does_not_pass_for_a_nimber():
    table("grid:n+king", n=5, winner=True)
    assert nimbers(table("grid:n+king", n=5)) == nimbers(table("grid:n+king", n=5, cache=False))


def test_the_cache_follows_what_the_rules_say_and_not_their_text(tmp_path, worked):
    rules = tmp_path / "rules.py"
    found = []
    for reach in ("1", "9", "2 - 1"):
        rules.write_text(NEIGHBOURS.replace("REACH", reach))
        found += nimbers(table("grid:rows=3,cols=n", n=5, rules=rules))
    assert (found, len(worked)) == ([3, 1, 3], 2)


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: "",
        lambda text: "[]",
        lambda text: text[:-9],
        lambda text: text.replace('"nimber": 1', '"nimber": 7'),
        lambda text: text.replace('"version": 1', '"version": 2'),
    ],
)
def test_a_damaged_value_is_found_again(folder, worked, damage):
    table("grid:n+king", n=2)
    (file,) = folder.rglob("*.json")
    sound = file.read_text()
    file.write_text(damage(sound))
    assert nimbers(table("grid:n+king", n=2)) == [1]
    assert (worked, file.read_text()) == ([2, 2], sound)


def test_a_version_1_file_opens(tmp_path):
    (tmp_path / f"{json.loads(VERSION_1)['rules']}.json").write_text(VERSION_1)
    found = ValueStore(False, tmp_path).read(ConflictGraph.of(grid(2, 2, king=True)))
    assert (found.mover_wins, found.nimber, found.method) == (True, 1, "search")


def test_a_cache_that_cannot_be_written_is_only_a_warning(folder, caplog):
    folder.write_text("a file, where a folder should be")
    assert nimbers(table("grid:n+king", n="1..2")) == [1, 1]
    assert ["without a cache" in message for message in caplog.messages] == [True]


def test_a_stopped_sweep_resumes(folder, worked):
    command = [sys.executable, "-m", "sudokuvs", "table", "grid:n+king", "n=2,3,20", "--misere"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
        while child.poll() is None and len(list(folder.rglob("*.json"))) < 2:
            time.sleep(0.05)
        child.send_signal(signal.SIGINT)
    assert child.returncode == 130
    table("grid:n+king", n="2..4", misere=True)
    assert worked == [4]


def certified(found, rules=None):
    checked = [each for row in found.rows for each in check(row.proof, rules=rules)]
    assert [(it.valid, it.game) for it in checked] == [(True, row.game) for row in found.rows]
    return checked


def test_tables_share_a_folder_of_certificates_whatever_is_cached(folder, tmp_path):
    kings = partial(table, "grid:n+king", n="3..5", proof=tmp_path / "proofs")
    _, cached, winners, misere = kings(), kings(), kings(winner=True), kings(misere=True)
    assert [it.nimber for it in certified(cached)] == nimbers(cached) == [1, 0, 4]
    assert [(it.mover_wins, it.nimber) for it in certified(winners)][::2] == [(True, None)] * 2
    winning = [(True, row.winner == 1) for row in misere.rows]
    assert [(it.misere, it.mover_wins) for it in certified(misere)] == winning
    assert len(list((tmp_path / "proofs").iterdir())) == 9


def test_each_graph_gets_a_certificate(tmp_path):
    (file := tmp_path / "some.g6").write_text("Ch\nbad line\nDhc\nBg\n")
    first, bad, *rest = table(f"graph:{file}", proof=tmp_path).rows
    assert bad.proof is None
    assert [it.nimber for row in (first, *rest) for it in check(row.proof)] == [0, 0, 2]


def test_a_board_with_no_certificate_keeps_its_value_and_says_why(sudokuvs, tmp_path):
    done = sudokuvs("table", "latin:n", "n=2,1000", "--proof", tmp_path / "proofs")
    assert (done.returncode, done.stdout.split()[-4:]) == (3, ["1000", "2", "0", "theorem"])
    assert "There is no certificate for n=1000: a certificate's board has at most" in done.stderr
    (file,) = (tmp_path / "proofs").iterdir()
    with pytest.raises(InputError, match="it is a file"):
        table("latin:n", n=2, proof=file)


def test_a_cluster_gives_the_same_table(root, folder, tmp_path):
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with LocalCluster(n_workers=1, threads_per_worker=2, **loopback) as cluster:
        queens = root / "examples/queens.py"
        options = {"rules": queens, "scheduler": cluster.scheduler_address, "proof": tmp_path / "p"}
        found = table("grid:n", n="0..6", **options)
    assert nimbers(found) == [it.nimber for it in certified(found, queens)] == QUEENS[:7]
    assert len(list(folder.rglob("*.json"))) == 7


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["latin:3"], "is one board"),
        (["grid:n"], "needs values, such as n=1..8"),
        (["grid:n", "n=1", "rules=2"], "has no letter 'rules'"),
        (["grid:n", "n=1", "n=2"], "given values twice"),
        (["grid:n", "1..3"], "is not a range"),
        (["grid:n", "n=3..1"], "3 is more than 1"),
        (["grid:n", "n=1:3"], "write n=1..12"),
        (["grid:n", "n=0..999999999"], "at most 10,000 boards"),
        (["sudoku:n", "n=0..2"], "sudoku:0"),
        (["grid:n", "n=1", "--json", "--format", "csv"], "not both"),
    ],
)
def test_command_refuses_bad_input(sudokuvs, args, message):
    done = sudokuvs("table", *args)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [{"n": 2.5}, {"n": []}, {"n": [-1]}, {"n": None}, {"time_limit": -1}, {"winner": "yes"}],
)
def test_wrong_arguments(arguments):
    with pytest.raises(InputError):
        table("latin:n", **{"n": 1, **arguments})


def test_an_interrupted_table_prints_what_it_has(monkeypatch):
    from click.testing import CliRunner

    from sudokuvs.checkers.values import sweep
    from sudokuvs.cli import cli

    def until_three(game, *arguments, **options):
        if game.rows == 3:
            raise KeyboardInterrupt
        return by_theorem(game, *arguments, **options)

    by_theorem = sweep.by_theorem
    monkeypatch.setattr(sweep, "by_theorem", until_three)
    done = CliRunner().invoke(cli, ["table", "latin:n", "n=1..4", "--json"], standalone_mode=False)
    assert type(done.exception).__name__ == "Abort"
    rows = [(row["winner"], row["reason"]) for row in json.loads(done.stdout)["rows"]]
    assert rows == [(1, None), (2, None), *[(None, "the work was interrupted")] * 2]
