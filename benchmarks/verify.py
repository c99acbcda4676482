"""Time `verify`, `--help` and each obligation: python benchmarks/verify.py [PATTERN...]"""

import sys
import time

from timing import SUDOKUVS, measure

from sudokuvs.proofs.catalogue import Method, select
from sudokuvs.proofs.logic.solver import Query
from sudokuvs.proofs.runner import run_claim


def solving_time(smtlib: str) -> float:
    started = time.perf_counter()
    Query(smtlib).satisfiable()
    return time.perf_counter() - started


def main() -> None:
    bare = min(measure([sys.executable, "-c", "pass"]).wall for _ in range(5))
    helped = min(measure([*SUDOKUVS, "--help"]).wall for _ in range(5))
    print(f"--help: {helped:.3f} s, {helped / bare:.1f} times a bare Python start")
    print(f"verify: {measure([*SUDOKUVS, 'verify', *sys.argv[1:]]).wall:.1f} s")
    proofs = [run_claim(claim) for claim in select(sys.argv[1:]) if claim.method is Method.Z3]
    steps = {step.smtlib: step.name for proof in proofs for step in proof.steps if step.smtlib}
    slowest, name = max((solving_time(smtlib), name) for smtlib, name in steps.items())
    print(f"slowest of {len(steps)} obligations: {slowest:.3f} s ({name})")


if __name__ == "__main__":
    main()
