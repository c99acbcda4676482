"""Time `verify`, `--help` and each obligation: python benchmarks/verify.py [PATTERN...]"""

import subprocess
import sys
import time

from sudokuvs.proofs.catalogue import Method, select
from sudokuvs.proofs.logic.solver import Query
from sudokuvs.proofs.runner import run_claim


def seconds(*command):
    started = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    return time.perf_counter() - started


def solving_time(smtlib):
    started = time.perf_counter()
    Query(smtlib).satisfiable()
    return time.perf_counter() - started


def main():
    bare = min(seconds("-c", "pass") for _ in range(5))
    helped = min(seconds("-m", "sudokuvs", "--help") for _ in range(5))
    print(f"--help: {helped:.3f} s, {helped / bare:.1f} times a bare Python start")
    print(f"verify: {seconds('-m', 'sudokuvs', 'verify', *sys.argv[1:]):.1f} s")
    proofs = [run_claim(claim) for claim in select(sys.argv[1:]) if claim.method is Method.Z3]
    steps = {step.smtlib: step.name for proof in proofs for step in proof.steps if step.smtlib}
    slowest, name = max((solving_time(smtlib), name) for smtlib, name in steps.items())
    print(f"slowest of {len(steps)} obligations: {slowest:.3f} s ({name})")


if __name__ == "__main__":
    main()
