"""What partisan play adds to a thread's memory, at ROOT.

Each player's moves are numbered apart, so that 64 of each fit in a word. A player has room for 64
times `words` of them. The graph that is labelled has Left's moves, and then Right's.
"""

from ..layout import MOST_WORDS, ROOT

MOST_EACH = 512

# The mover's set is posed at QUESTION, and the other here, by their numbers in the whole graph.
THEIRS = ROOT
# Three sets of the labelled graph: the position, the mover's part of it, and the empty set.
BOTH, MOVERS, NEITHER = range(THEIRS + MOST_WORDS, THEIRS + 4 * MOST_WORDS, MOST_WORDS)
# For each vertex of the labelled graph, its number in the whole one, or -1.
NAMES = NEITHER + MOST_WORDS
# For each amount of crowding, what a move is likely to be worth.
WORTH = NAMES + 2 * MOST_EACH
# The three tables of Left's `Side`, those of Right's, and then the labelled graph.
TABLES = WORTH + 4 * MOST_EACH

LOST, WON = range(2)
# What FIND_OPTION answers if it knows no winning move.
NO_MOVE = -1
