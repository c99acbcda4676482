"""Where things are in a thread's own memory, in words, and what the kernels answer.

A graph is a run of rows, each the moves that one move rules out, in `words` words.
"""

MOVE_BITS = 12
MOST_MOVES = 1 << MOVE_BITS
MOST_WORDS = MOST_MOVES // 64
# A sparse graph of more moves can be solved only if it is a strip.
LONG = 128
# In a strip, two moves that clash have numbers no further apart.
WIDEST = 60

(
    TABLE,  # The table's address, and its number of buckets.
    BUCKETS,
    SIGNALS,  # The address of what threads tell each other: STOP, and the busy marks.
    MISERE,
    SHARED,  # Whether other threads are at work.
    NODES,
    ADDED,  # Vacant entries filled.
    DEPTH,
    UNWIND,  # The depth to go back to, since its question has been answered elsewhere.
    ALLOWED,  # The work that may still be done, in steps of about 50 ns.
    CEILING,  # The end of the stack.
    FEW,  # So many moves are played out with no table, if that takes few enough STEPS.
    STEPS,
    MASKS,  # The address of `endgames.masks`, and the place of the endgames' values.
    ENDGAMES,
    NEIGHBOURS,  # The places of two lists of the graph surveyed last, and their ends.
    EDGES,
    LISTED,
    BAND,  # How far apart the numbers of two of its moves can be, if they clash.
    TOP,  # Of that survey: where its parts end, and how many options it left open.
    OPEN,
    REPLY,  # The first move that it saw to leave the target, or -1, and the set of all below 64.
    REPLIES,
    OUTLOOK,  # What the component probed last is likely to cost.
    KINDS,  # Of the component labelled last: how many moves it has, up to symmetry,
    PAIRED,  # whether it has an even number of moves of each colour,
    KEY,  # and its fingerprint, in two words.
) = range(27)

# A word for each move, and then a colour for each. The odd sizes spread them over the cache.
_WORDS, _COLOURS = MOST_MOVES + 72, MOST_MOVES // 4 + 24
MEMBERS, RANKS, ORDER, IMAGE, SPANS, COLOUR = range(64, 64 + 6 * _WORDS, _WORDS)
EARLIER, SEEN, STABLE, REFLECTED, PLANES = range(COLOUR + _COLOURS, COLOUR + 6 * _COLOURS, _COLOURS)
# For fingerprints: PLANES holds the sets, and each move has five vectors, after five of zeros.
VERTEX_WORDS = 20
VERTICES = PLANES + _COLOURS + VERTEX_WORDS
# For each open question: the two words of its key, and the values that it asks about.
PATH = VERTICES + VERTEX_WORDS * MOST_MOVES
SCRATCH = PATH + 3 * (MOST_MOVES + 1)
# The set of moves asked about, and the whole graph. Above that is the search's stack.
QUESTION = SCRATCH + MOST_MOVES * MOST_WORDS
ROOT = QUESTION + MOST_WORDS

# A part is a component of what a move leaves. On the stack it has these fields.
(
    NAME,  # Its key, in two words.
    _,
    ALIAS,  # Once labelling has given it that key, its earlier one; until then 0.
    _,
    POSSIBLE,  # The nimbers that it may have.
    SIZE,
    CLASHES,
    TIES,  # How many moves look like an earlier one.
    COST,
    REFUTED,  # In its own numbering, moves below 64 that leave the nimber last asked about.
    MOVES,  # Its set.
) = range(11)

STOP, BUSY_MARKS, BUSY_SLOTS = 0, 8, 1 << 14
BUCKET_WORDS = 8

# Nimbers are below this. As a target, it asks for the nimber itself.
ANY = 31
# Answers other than a nimber. OTHER says only that it is not the target.
OTHER, UNKNOWN, BUSY, STOPPED, TOO_LARGE, NO_ROOM = range(-1, -7, -1)
# How hard to try: for an instant; unless another thread is at it; whatever it takes.
PEEK, POLITE, INSIST = range(3)
# What Python can ask of the kernel.
SOLVE, FIND_OPTION, LABEL, LEARN, COPY, SPLIT, PROBE = range(7)


def node_words(words: int, size: int) -> int:
    """Enough for a node with no parts, or for labelling a graph, or for playing it out."""
    return (size + 1) * (words + 10) + 2048
