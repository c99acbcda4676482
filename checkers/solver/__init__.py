"""Who wins a placement game, under any rules, and certificates of it."""

from .certificates import Certified, certify
from .layout import MOST_MOVES
from .numbering import along_its_length
from .partisan.solver import PartisanSolver, starter_wins
from .settled import Answers, Settled
from .solver import Solver
from .transpositions import MEMORY, Transpositions

__all__ = [
    "MEMORY",
    "MOST_MOVES",
    "Answers",
    "Certified",
    "PartisanSolver",
    "Settled",
    "Solver",
    "Transpositions",
    "along_its_length",
    "certify",
    "starter_wins",
]
