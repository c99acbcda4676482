import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("api", "checkers", "cli", "formats", "model", "proofs", "report", "support")

# A run in the background inherits an ignored SIGINT, and would pass that on to the commands that
# the Ctrl-C tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def session_cache(tmp_path_factory):
    """Each worker has its own, but the checkers that Lean compiles are built once for all."""
    own = tmp_path_factory.getbasetemp()
    (cache := own / "cache").mkdir(exist_ok=True)
    if "PYTEST_XDIST_WORKER" in os.environ:
        (own.parent / "lean").mkdir(exist_ok=True)
        (cache / "lean").symlink_to(own.parent / "lean")
    return cache


@pytest.fixture(autouse=True)
def private_cache(session_cache, monkeypatch):
    monkeypatch.setenv("SUDOKUVS_CACHE", str(session_cache))


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def sudokuvs(tmp_path):
    """Run the real command in an empty folder. No run may end in a traceback."""

    def run(*args, stdin=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "sudokuvs", *map(str, args)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=tmp_path,
            env={**os.environ, "COLUMNS": "100", **(env or {})},
            timeout=900,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def edited(tmp_path):
    """Copy the package and edit the copy. Returns the `env` under which it is the one run."""
    copy = tmp_path / "edited" / "sudokuvs"

    def edit(file, old, new):
        if not copy.exists():
            for name in (*PACKAGES, "examples"):
                shutil.copytree(ROOT / name, copy / name)
            for module in ROOT.glob("*.py"):
                shutil.copy(module, copy)
        text = (copy / file).read_text()
        assert old in text
        (copy / file).write_text(text.replace(old, new, 1))
        # Cached bytecode would hide an edit of the same length within the same second.
        return {"PYTHONPATH": str(copy.parent), "PYTHONDONTWRITEBYTECODE": "1"}

    return edit


@pytest.fixture(scope="session")
def lean():
    from sudokuvs.proofs.lean.checking import Unavailable, find_lean

    try:
        return find_lean()
    except Unavailable as reason:
        pytest.skip(str(reason))


@pytest.fixture
def checked_in_lean(lean):
    """Raises Rejected unless Lean accepts the text, on the standard axioms alone."""
    from sudokuvs.proofs.lean.checking import checked_axioms

    return lambda text: checked_axioms(lean, text)
