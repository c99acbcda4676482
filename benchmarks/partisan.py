"""Time the partisan solver beside others, in CPU time on one core and net of start-up.

    python benchmarks/partisan.py [CASE...] [--peer NAME=COMMAND]...
                                  [--domineering-peer NAME=COMMAND]...
    python benchmarks/partisan.py [CASE...] --jobs N

A CASE is domineering, col or snort with a shape, as in col:3x11. A COMMAND may hold {kind}, {rows}
and {cols}, and must print "outcome X", for X one of L, R, N and P. Left's dominoes stand.
With --jobs, wall time on N cores is set beside that on one.
"""

from contest import Case, Contest

from sudokuvs.checkers.bits import set_of
from sudokuvs.checkers.graph import ConflictGraph
from sudokuvs.checkers.solver import PartisanSolver
from sudokuvs.checkers.solver.partisan.compiled import load_kernel
from sudokuvs.model import Move

CASES = "domineering:7x7", "domineering:6x8", "col:3x11"


def position(case: Case) -> ConflictGraph:
    """The graph, with Left's moves, which have the digit 1, and Right's."""
    board = {(row, col) for row in range(case.rows) for col in range(case.cols)}
    cells = {}
    for row, col in sorted(board):
        for digit, second in (1, (row + 1, col)), (2, (row, col + 1)):
            covered = {(row, col), second} if case.kind == "domineering" else {(row, col)}
            if covered <= board:
                cells[Move(row, col, digit)] = covered

    def clash(a: Move, b: Move) -> bool:
        barred = case.kind == ("col" if a.digit == b.digit else "snort")
        touch = abs(a.row - b.row) + abs(a.col - b.col) == 1
        return (barred and touch) or not cells[a].isdisjoint(cells[b])

    clashes = (set_of(at for at, b in enumerate(cells) if clash(a, b)) for a in cells)
    left, right = (set_of(at for at, m in enumerate(cells) if m.digit == d) for d in (1, 2))
    return ConflictGraph(tuple(cells), tuple(clashes), (left, right))


class Outcomes(Contest):
    kinds, special, answer = "domineering|col|snort", "domineering", "outcome"
    printed = r"outcome ([LRNP])"

    def solve(self, case: Case, jobs: int) -> str:
        return PartisanSolver(position(case), jobs=jobs).outcome()

    def prepare(self, case: Case) -> None:
        load_kernel(PartisanSolver(position(case)).sides)


if __name__ == "__main__":
    Outcomes().main(__doc__, CASES)
