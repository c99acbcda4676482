"""REPORT.md and its figures, from a few real results."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from sudokuvs.proofs.catalogue import claim_named
from sudokuvs.proofs.outcomes import Outcome, Verdict
from sudokuvs.proofs.runner import Result, run_claim
from sudokuvs.report.document import report_files
from sudokuvs.report.publishing import out_of_date, publish

IDS = "noble.latin.theorem", "noble.sudoku.theorem", "noble.sudoku.nine", "noble.latin.no-opening"
HEADLINE = "Player 1 wins when the side of the board is odd"


@pytest.fixture(scope="module")
def results():
    return [Result(claim, run_claim(claim)) for claim in map(claim_named, IDS)]


def test_each_claim_links_to_its_code_and_command(results, root):
    text = report_files(results)["REPORT.md"]
    line = int(text.split("[Code](proofs/claims/noble.py#L")[1].split(")")[0])
    assert IDS[0] in (root / "proofs/claims/noble.py").read_text().splitlines()[line]
    assert all(f"`sudokuvs verify {id}`" in text for id in IDS)


def test_figures_are_well_formed_and_all_shown(results):
    files = report_files(results)
    figures = [name for name in files if name.endswith(".svg")]
    assert "docs/figures/mirror.svg" in figures
    for name in figures:
        assert ElementTree.fromstring(files[name]).get("role") == "img"
        assert f"]({name})" in files["REPORT.md"]


def test_the_opening_drops_what_is_not_proved(results):
    assert HEADLINE in report_files(results)["REPORT.md"]
    broken = [replace(results[0], outcome=Outcome(Verdict.REFUTED, "<b>*no*</b>")), *results[1:]]
    text = report_files(broken)["REPORT.md"]
    assert HEADLINE not in text
    assert "Refuted, where proved was expected" in text
    assert r"\<b\>\*no\*\</b\>" in text


def test_staleness_and_left_over_figures(results, tmp_path):
    files = report_files(results)
    publish(tmp_path, files)
    assert out_of_date(tmp_path, files) == []
    users = tmp_path / "docs/figures/mine.svg"
    users.write_text("<svg/>")
    fewer = report_files(results[:2])
    assert {"REPORT.md", "mirror.svg"} <= {path.name for path in out_of_date(tmp_path, fewer)}
    publish(tmp_path, fewer)
    assert (users.exists(), users.with_name("mirror.svg").exists()) == (True, False)


def test_check_fails_on_a_stale_report_or_record(sudokuvs, edited, tmp_path):
    # Two claims keep this quick: one to run, and one that is slow and has no record.
    two = 'key=lambda c: c.id) and [_claims["lsvs1.every-playthrough"], _claims["solvers.seeds"]]'
    env = edited(
        "proofs/catalogue.py", "key=lambda c: (chapters.index(c.topic), c.check.__module__))", two
    )
    (tmp_path / "edited/sudokuvs/proofs/ledger.json").unlink(missing_ok=True)
    assert sudokuvs("report", "--out", "paper", env=env).returncode == 3
    done = sudokuvs("report", "--check", "--out", "paper", env=env)
    assert done.returncode == 1
    assert "sudokuvs verify --deep solvers.seeds" in done.stdout

    edited("proofs/catalogue.py", ', _claims["solvers.seeds"]', "")
    assert (
        "REPORT.md is out of date"
        in sudokuvs("report", "--check", "--out", "paper", env=env).stdout
    )
    assert sudokuvs("report", "--out", "paper", "--html", "page.html", env=env).returncode == 0
    assert sudokuvs("report", "--check", "--out", "paper", env=env).returncode == 0
    assert "lsvs1.every-playthrough" in (tmp_path / "page.html").read_text()
