"""Boards as lines of text. Marks show without colour too."""

from collections.abc import Iterator

from .exhibits import Board, Mark

Span = tuple[str, Mark]

_BRACKETS: dict[Mark, tuple[str, str]] = {"clash": ("[", "]"), "focus": ("(", ")")}


def board_spans(board: Board, *, coordinates: bool = False) -> list[list[Span]]:
    """Each line of the drawing, as pieces of text with their marks."""
    box_rows, box_cols = board.box or (board.rows, board.cols)
    width = max(map(len, board.cells), default=1)
    margin = len(f"r{board.rows} ") if coordinates else 0
    if coordinates:
        width = max(width, len(str(board.cols)))
    stacks = [range(left, left + box_cols) for left in range(0, board.cols, box_cols or 1)]
    rule = " " * margin + "+" + "+".join("-" * (len(s) * (width + 2)) for s in stacks) + "+"

    def row_spans(row: int) -> Iterator[Span]:
        yield (f"r{row + 1}".ljust(margin) if coordinates else "") + "|", ""
        for stack in stacks:
            for at in (row * board.cols + col for col in stack):
                left, right = _BRACKETS.get(board.marks[at], (" ", " "))
                yield left + board.cells[at].rjust(width) + right, board.marks[at]
            yield "|", ""

    lines: list[list[Span]] = []
    if coordinates:
        heads = ("".join(f"c{col + 1}".rjust(width + 1) + " " for col in s) for s in stacks)
        lines.append([(" " * (margin + 1) + " ".join(heads), "")])
    for row in range(board.rows):
        if row % box_rows == 0:
            lines.append([(rule, "")])
        lines.append(list(row_spans(row)))
    return [*lines, [(rule, "")]]
