"""From a harmless edit to a passing `verify` and a new report: python benchmarks/refresh.py

The edits are made in a copy of the checkout, whose ledger must be up to date.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from timing import SUDOKUVS, measure

ROOT = Path(__file__).resolve().parent.parent
TARGET_SECONDS = 60
EDITS = {
    "a renamed local": ("model/game.py", r"\bsame_band\b", "in_one_band"),
    "a reworded error": ("model/game.py", "cannot be negative", "must be 0 or more"),
    "a comment": ("proofs/harness/catalogue.py", r"\A", "# A comment.\n"),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "sudokuvs")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*"))
        commands = [*SUDOKUVS, "verify"], [*SUDOKUVS, "report", "--out", str(copy)]

        def seconds() -> float:
            return sum(measure(each, env={"PYTHONPATH": folder}).wall for each in commands)

        seconds()  # Compiles the copy's kernels.
        untouched = seconds()
        print(f"no edit: {untouched:.1f} s")
        for name, (file, old, new) in EDITS.items():
            text, changes = re.subn(old, new, (copy / file).read_text(encoding="utf-8"))
            if not changes:
                sys.exit(f"{file} no longer holds {old}")
            (copy / file).write_text(text, encoding="utf-8")
            taken = seconds()
            print(
                f"{name}: {taken:.1f} s of {TARGET_SECONDS}, {taken / untouched:.2f} times no edit"
            )


if __name__ == "__main__":
    main()
