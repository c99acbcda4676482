"""Memory, resumption and clusters, as `analyse` and `table` offer them."""

import os
import signal
import time

import pytest
from click.testing import CliRunner

from sudokuvs.api import InputError, analyse, table
from sudokuvs.checkers.solver import Solver, roots, watching
from sudokuvs.checkers.values import sweep
from sudokuvs.cli import cli
from sudokuvs.support import arguments
from sudokuvs.support.memory import free_bytes

HARD = "grid:14+king"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SUDOKUVS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(roots, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(watching, "SECONDS_BETWEEN_NOTES", 0)
    return tmp_path / "cache"


def test_sizes_as_people_type_them():
    typed = "8G", "8GB", " 8 gb ", "8GiB", "8192M", str(8 << 30), 8 << 30, 8.0 * 2**30
    assert {*map(arguments.memory, typed)} == {8 << 30}
    assert arguments.memory("1.5GiB") == 3 << 29
    for size in "", "lots", "G", "1,5G", "8G8", "inf", "nan", [8]:
        with pytest.raises(InputError, match="a size such as 8G"):
            analyse("latin:3", memory=size)
    for size in "8", "-1G", "0", "100k", True:
        with pytest.raises(InputError, match="at least 16M"):
            table("latin:n", n=3, memory=size)


def test_the_bound_reaches_each_search_and_a_table_is_shared(monkeypatch, tmp_path):
    tables, start = [], Solver.__init__

    def noted(self, *args, **options):
        start(self, *args, **options)
        tables.append(self.table)

    monkeypatch.setattr(Solver, "__init__", noted)
    table("grid:n+king", n="3..5", memory="20M")
    assert (len(tables), len({*tables})) == (3, 1)
    table("grid:n+king", n=6, memory="20M", proof=tmp_path)
    analyse("grid:5+king", memory="20M", proof=tmp_path / "proof")
    assert all(16 << 20 < each.memory <= 20 << 20 for each in tables)


def test_a_table_of_kayles_follows_its_recurrence(root):
    values = [0]
    for pins in range(1, 71):
        splits = ((left, pins - left - down) for down in (1, 2) for left in range(pins - down + 1))
        values.append(min({*range(99)} - {values[a] ^ values[b] for a, b in splits}))
    found = table("grid:rows=1,cols=n,digits=2", n="0..70", rules=root / "examples/kayles.py")
    assert [row.nimber for row in found.rows] == values


def test_a_containers_limit_counts(tmp_path):
    (tmp_path / "proc/self").mkdir(parents=True)
    (tmp_path / "proc/self/cgroup").write_text("0::/jobs/mine\n")
    (group := tmp_path / "sys/fs/cgroup/jobs/mine").mkdir(parents=True)
    (group / "memory.max").write_text("max\n")
    assert free_bytes(tmp_path) > 0
    (group.parent / "memory.max").write_text("1000000\n")
    assert free_bytes(tmp_path) < 0


def resumes(work, **options):
    notes = []

    def stop_soon(note):
        notes.append(note)
        if "root moves settled" in note:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        work(progress=stop_soon, **options)
    return "resumed" in notes[-1]


def test_analyse_and_table_resume_each_other_unless_told_not_to(folder, tmp_path):
    def position(**options):
        return analyse(HARD, **options)

    def boards(**options):
        return table("grid:n+king", n=14, **options)

    assert [resumes(it, cache=False) for it in (position, boards)] == [False, False]
    assert not folder.exists()
    assert [resumes(position), resumes(position), resumes(boards)] == [False, True, True]
    assert not resumes(position, cache=False)
    assert not resumes(position, misere=True)
    assert not resumes(position, proof=tmp_path / "proof")


@pytest.mark.parametrize("command", [("analyse", HARD), ("table", "grid:n+king", "n=14")])
def test_a_command_says_where_it_stopped_and_that_it_resumed(command):
    first, second = (CliRunner().invoke(cli, [*command, "--time-limit", "0.5"]) for _ in range(2))
    assert "root moves settled; a new run resumes from there" in first.stderr
    assert ["resumed a search" in done.stderr for done in (first, second)] == [False, True]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    own = {"SUDOKUVS_CACHE": str(tmp_path_factory.mktemp("workers"))}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, env=own, **loopback) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


def busy_workers(client):
    found = client.run(lambda dask_worker: os.getpid() * bool(dask_worker.active_threads))
    return [*filter(None, found.values())]


def falls_idle(client):
    return any(time.sleep(0.1) or not busy_workers(client) for _ in range(600))


def test_one_board_is_spread_and_survives_a_lost_worker(cluster, monkeypatch):
    monkeypatch.setattr(roots, "MOMENT_SECONDS", 0)
    board, killed = "grid:rows=8,cols=10+king", []

    def kill_one(note):
        if "of the cluster" in note and not killed and (busy := busy_workers(cluster)):
            killed.append(busy[0])
            os.kill(busy[0], signal.SIGKILL)

    options = {"time_limit": 300, "cache": False}
    address = cluster.scheduler.address
    found = analyse(board, scheduler=address, progress=kill_one, **options)
    assert killed
    assert found == analyse(board, **options)


def test_a_tables_last_board_is_spread_and_its_tasks_stop(cluster, monkeypatch):
    monkeypatch.setattr(sweep, "EASY_SECONDS", 0.2)
    monkeypatch.setattr(roots, "DEEPEST", 1)
    cluster.wait_for_workers(2)

    def stop_once_spread(note):
        if "on 2 threads of the cluster" in note and len(busy_workers(cluster)) == 2:
            raise KeyboardInterrupt

    options = {"scheduler": cluster.scheduler.address}
    with pytest.raises(KeyboardInterrupt):
        table("grid:n+king", n=[3, 14], progress=stop_once_spread, **options)
    assert falls_idle(cluster)
    assert analyse(HARD, time_limit=0.5, **options).reason == "the time ran out"
    assert falls_idle(cluster)


def test_a_partisan_table_on_a_cluster(cluster):
    found = table("grid:rows=2,cols=n+snort", n="2..5", scheduler=cluster.scheduler.address)
    assert [(row.outcome, row.method) for row in found.rows] == [(it, "search") for it in "PNPN"]
