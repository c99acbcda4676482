"""What `sudokuvs minimal` prints."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..api.minimal import MinimalGames
from ..formats.exhibits import Boards, board, table
from ..formats.games import parse_game
from ..formats.positions import parse_moves
from .terminal import say, show


def as_json(found: MinimalGames, seed: int) -> dict[str, object]:
    def total(counts: Mapping[int, int] | None) -> str | None:
        return None if counts is None else str(sum(counts.values()))

    def each(counts: Mapping[int, int] | None) -> dict[str, str] | None:
        return None if counts is None else {str(size): str(n) for size, n in counts.items()}

    return {
        "game": found.game,
        "kind": found.kind,
        "grid": found.grid,
        "method": found.method,
        "seed": seed if found.method in ("sample", "search") else None,
        "least_size": found.lower_bound if found.lower_bound == found.upper_bound else None,
        "lower_bound": found.lower_bound,
        "lower_bound_cited": found.method in ("records", "sample"),
        "upper_bound": found.upper_bound,
        "least_games": None if found.least_games is None else str(found.least_games),
        "games": total(found.games_by_size),
        "minimal": total(found.minimal_by_size),
        "classes": total(found.classes_by_size),
        "minimal_classes": total(found.minimal_classes_by_size),
        "games_by_size": each(found.games_by_size),
        "minimal_by_size": each(found.minimal_by_size),
        "classes_by_size": each(found.classes_by_size),
        "minimal_classes_by_size": each(found.minimal_classes_by_size),
        "puzzles": list(found.puzzles),
    }


def describe_board(found: MinimalGames) -> None:
    subject = f"{found.kind}-solvable games on {found.game}"
    counted = (
        found.games_by_size,
        found.classes_by_size,
        found.minimal_by_size,
        found.minimal_classes_by_size,
    )
    if columns := [counts for counts in counted if counts]:
        rows = [(size, *(counts.get(size, 0) for counts in columns)) for size in columns[0]]
        totals = ("all", *(sum(counts.values()) for counts in columns))
        header = ("clues", "games", "classes", "minimal games", "classes")
        show(table(f"All {subject}", header, [*rows, totals]))
        say()
    sizes = " or ".join(map(str, dict.fromkeys((found.lower_bound, found.upper_bound))))
    say(f"The least size of {subject} is {sizes}.")
    if found.least_games is None:
        say(
            f"The lower bound of {found.lower_bound} is cited from McGuire, Tugemann and Civario, "
            "and is not proved here."
        )
    else:
        say(f"Every class of grid was searched: {found.least_games:,} games have that size.")
    game = parse_game(found.game)
    (witness,) = found.puzzles
    clues = parse_moves(game, witness)
    show(Boards(f"A game of {len(clues)} clues, checked just now", (board(game, clues),)))
    say(witness)


def list_puzzles(found: MinimalGames, seed: int) -> None:
    """A puzzle file: remarks are comments."""
    if "box=" in found.game:
        print(f"# game: {found.game}")
    for remark in _remarks(found, seed):
        print(f"# {remark}")
    for puzzle in found.puzzles:
        print(puzzle)


def _remarks(found: MinimalGames, seed: int) -> Iterator[str]:
    minimal = f"minimal {found.kind}-solvable game"
    listed = len(found.puzzles)
    if found.method == "search":
        outcome = f"a {minimal} of {found.upper_bound} clues"
        yield f"The search with seed {seed} found {outcome if listed else 'no game'}."
        if not listed:
            yield "That does not show that there is none."
    elif found.method == "sample":
        sizes = Counter(len(puzzle.replace(".", "")) for puzzle in found.puzzles)
        yield f"A sample of this grid's {minimal}s, with seed {seed}: {_spread(sizes)}."
        yield "It is neither complete nor uniform, and smaller games may exist."
    elif counts := found.minimal_by_size:
        total = sum(counts.values())
        yield f"This grid has {total:,} {minimal}s: {_spread(counts)}."
        yield _listed(listed, total)
    elif least := found.least_games:
        size = found.lower_bound
        yield f"The least size of this grid's {found.kind}-solvable games is exactly {size}."
        yield f"Games of that size: {least:,}. {_listed(listed, least)}"


def _spread(counts: Mapping[int, int]) -> str:
    return ", ".join(f"{count:,} of {size} clues" for size, count in sorted(counts.items()))


def _listed(listed: int, total: int) -> str:
    return "All are listed." if listed == total else f"Listed: {listed:,}; --count gives more."
