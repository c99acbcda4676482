"""Layouts for the SVG figures. Each is drawn on its own light card, to read on any page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import ceil, log10

from ..formats.exhibits import Board, Boards, Replay, Table
from ..proofs.outcomes import ProofStep
from .rendering import render

MARGIN = 16
WIDEST = 760
LONGEST_STRIP = 5
CHARACTER_WIDTH = 6.9


def _cell_size(board: Board) -> int:
    return 32 if max(board.rows, board.cols) <= 9 else 22


def boards_svg(exhibit: Boards) -> str:
    cell = min(map(_cell_size, exhibit.boards))
    labels = max(len(board.label) for board in exhibit.boards)
    width = max(cell * max(board.cols for board in exhibit.boards), ceil(labels * CHARACTER_WIDTH))
    height = cell * max(board.rows for board in exhibit.boards) + (22 if labels else 0)
    across = max(1, min(len(exhibit.boards), (WIDEST - MARGIN) // (width + MARGIN)))
    placed = []
    for index, board in enumerate(exhibit.boards):
        row, col = divmod(index, across)
        left = MARGIN + col * (width + MARGIN) + (width - cell * board.cols) // 2
        placed.append((left, MARGIN + row * (height + MARGIN), board))
    return render(
        "boards.svg",
        title=exhibit.caption or "Boards",
        width=MARGIN + across * (width + MARGIN),
        height=MARGIN + ceil(len(placed) / across) * (height + MARGIN),
        cell=cell,
        placed=placed,
    )


def replay_svg(exhibit: Replay) -> str | None:
    """A short replay frame by frame, and a long one by its ends."""
    frames = [
        replace(step.board, label=f"step {number}")
        for number, step in enumerate(exhibit.steps, 1)
        if step.board
    ]
    if len(frames) > LONGEST_STRIP:
        frames = [frames[0], frames[-1]]
    return boards_svg(Boards(exhibit.caption, tuple(frames))) if frames else None


def mirror_svg(exhibit: Replay) -> str:
    """The last position, with each move numbered and joined to the reply that it drew."""
    frames = [step.board for step in exhibit.steps if step.board]
    last = frames[-1]
    filled = (at for frame in frames for at, mark in enumerate(frame.marks) if mark)
    order = [divmod(at, last.cols) for at in dict.fromkeys(filled)]
    cell, opened = 36, len(order) % 2
    return render(
        "mirror.svg",
        title=exhibit.caption,
        width=2 * MARGIN + cell * last.cols,
        height=2 * MARGIN + cell * last.rows + 26,
        margin=MARGIN,
        cell=cell,
        board=last,
        order=order,
        pairs=list(zip(order[opened::2], order[opened + 1 :: 2], strict=True)),
    )


def finished_sizes_svg(tables: Sequence[Table]) -> str:
    """A dot for each length that a game can have, by its number of final positions."""
    dots: dict[str, list[tuple[int, str, float]]] = defaultdict(list)
    for game, cells, count in (row for table in tables for row in table.rows):
        radius = round(3.5 + 0.7 * log10(int(count.replace(",", ""))), 1)
        dots[game].append((int(cells), count, radius))
    longest = max(cells for row in dots.values() for cells, _, _ in row)
    return render(
        "finished.svg",
        title="The number of cells filled when the game ends",
        width=130 + 24 * max(longest, 20),
        height=112 + 30 * len(dots),
        dots=dots,
        longest=longest,
    )


@dataclass(frozen=True)
class TreeRow:
    """One line of a lemma diagram. `parent` is the line of the lemma that rests on it."""

    step: ProofStep
    depth: int
    parent: int | None
    repeated: bool


def lemma_tree(steps: Sequence[ProofStep]) -> list[TreeRow]:
    """Each lemma under the one that uses it. A lemma is unfolded the first time only."""
    named = {step.name: step for step in steps}
    used = {name for step in steps for name in step.rests_on}
    rows: list[TreeRow] = []

    def unfold(names: Iterable[str], depth: int, parent: int | None) -> None:
        for name in names:
            repeated = any(row.step.name == name for row in rows)
            rows.append(TreeRow(named[name], depth, parent, repeated))
            if not repeated:
                unfold(named[name].rests_on, depth + 1, len(rows) - 1)

    unfold((name for name in named if name not in used), 0, None)
    return rows


def lemmas_svg(steps: Sequence[ProofStep]) -> str:
    rows = lemma_tree(steps)
    reach = max(22 * r.depth + CHARACTER_WIDTH * (len(r.step.name) + 8 * r.repeated) for r in rows)
    title = f"The lemmas behind “{rows[0].step.name}”"
    return render(
        "lemmas.svg", title=title, width=ceil(reach) + 56, height=22 * len(rows) + 60, rows=rows
    )
