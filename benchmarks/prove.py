"""The CPU time of `prove`, alone and with Lean: python benchmarks/prove.py [FILE=GAME...]"""

import json
import sys
import tempfile
from pathlib import Path

from timing import SUDOKUVS, measure

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
TWO_DIGITS = "grid:rows=m,cols=n,digits=2"
CASES = {
    **dict.fromkeys(("even_boards", "blocked_cross", "nonconsecutive"), "latin"),
    "nonconsecutive_mirror": "latin",
    "queens": "grid:n",
    "kings": "grid",
    "cram": TWO_DIGITS,
    "colouring": TWO_DIGITS,
}


def main() -> None:
    given = [case.partition("=")[::2] for case in sys.argv[1:]]
    cases = given or [(f"{EXAMPLES / name}.py", game) for name, game in CASES.items()]
    print(f"{'file':26}{'z3 and cvc5':>12}{'with Lean':>12}  lines of Lean")
    for file, game in cases:
        command = [*SUDOKUVS, "prove", file, "--game", game or "latin", "--json"]
        solvers = min(measure(command).cpu for _ in range(2))
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, "theorem.lean")
            lean = measure([*command, "--lean", str(out)], keep_output=True)
            lines, status = out.read_bytes().count(b"\n"), json.loads(lean.output)["lean"]
        print(f"{Path(file).name:26}{solvers:10.1f} s{lean.cpu:10.1f} s  {lines:,}, {status}")


if __name__ == "__main__":
    main()
