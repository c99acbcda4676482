"""Rows into grids: where each begins and ends, and which rows and columns are only margin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from string import ascii_uppercase

from ...model.deduction import LARGEST
from .records import USUAL_GAMES, Reading, Record, invalid
from .rows import Row
from .symbols import BLANKS

# Rows held at once. A longer run is cut by the layout that these show.
_WINDOW = 400
_WIDEST_GAP = 3
_TITLE = re.compile(
    r"[A-Z][a-z]|^\W*[A-Za-z]{3,}\W+(\d|$)|^[A-Za-z]\d{1,4}$|^\d\d+([-/.])\d\d\2\d\d"
)
_COUNT = re.compile(r"[1-9]\d{0,7}")
_ANCHOR = "write 0 in the first and the last cell of the grid, if they are empty"


class Grids:
    """Collects rows until something shows that a grid has ended."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.title: str | None = None
        self.rows: list[Row] = []
        self._before_gap = 0

    def add(self, row: Row) -> Iterator[Record]:
        if self.rows and self._ends_before(row):
            yield from self.end()
        self.rows.append(row)
        if self.reading.game and self.reading.holds(len(row.cells)):
            yield from self.end()
        elif len(self.rows) >= _WINDOW:
            yield from self._part_at_gap()
            rows, self.rows = self.rows, []
            yield from self._records(rows, more=True)

    def gap(self) -> Iterator[Record]:
        """A blank line ends a grid that is whole, and may lie between the bands of another."""
        yield from self._part_at_gap()
        self._before_gap = len(self.rows)
        if self.rows and len(_without_rules(self.rows)) >= _width(self.rows):
            yield from self.end()

    def end(self) -> Iterator[Record]:
        if not self.rows:
            return
        yield from self._part_at_gap()
        rows, self.rows = self.rows, []
        yield from self._records(rows)

    def _ends_before(self, row: Row) -> bool:
        """Whether the row would be a title to the grid above it, and so is one to the next."""
        if len(row.cells) == len(self.rows[-1].cells) or row.may_be_rule:
            return False
        rows = self.rows[1:] if _is_title(self.rows) else self.rows
        return bool(rows) and "" not in rows[-1].cells and len(rows) > 3 and _is_title([row, *rows])

    def _part_at_gap(self) -> Iterator[Record]:
        """Give up on the rows before a blank line, if those after it cannot continue them."""
        before, after = self.rows[: self._before_gap], self.rows[self._before_gap :]
        self._before_gap = 0
        if before and after:
            width = _width(self.rows)
            if len(_without_rules(self.rows)) > width or abs(_width(before) - _width(after)) > 1:
                self.rows = after
                yield from self._records(before)

    def _records(self, rows: list[Row], *, more: bool = False) -> Iterator[Record]:
        if rows and _is_title(rows):
            self.title = rows.pop(0).text.strip()
        rows = _without_rules(rows)
        if not any(cell for row in rows for cell in row.cells):
            # Empty rows are an empty grid only when they are square, and all that there is.
            size = _width(rows)
            if len(rows) != size or self.reading.last_size or not self.reading.fits(size):
                return
        for record in self._cut(rows, more):
            yield record._replace(id=self.title)
            self.title = None

    def _cut(self, rows: list[Row], more: bool) -> Iterator[Record]:
        reading = self.reading
        if abs(_width(rows) - 16) <= 1 and (fours := self._are_fours(rows)) is not False:
            if fours:
                yield from (reading.record(row.line, row.cells) for row in rows)
            else:
                yield invalid(
                    rows[0].line,
                    "these lines may be sixteen 4×4 puzzles or one 16×16: "
                    "pass --game sudoku:4 or --game sudoku:16",
                )
            return
        if reading.game and reading.game.size <= 5 and _width(rows) == reading.game.size**2 > 1:
            yield from (reading.record(row.line, row.cells) for row in rows)
            return
        first, last = rows[0].line, rows[-1].line
        grid = self._without_margins(_without_labels(_padded(rows)))
        size = _width(grid)
        adrift = not reading.game and _is_adrift(grid, size)
        layouts = _layouts(grid, size, more) if reading.fits(size) and not adrift else []
        if len(layouts) != 1:
            problem = self._misfit(grid, size, ambiguous=adrift or bool(layouts))
            yield invalid(first, problem + f" (to line {last})" * (last > first))
            return
        for start in layouts[0]:
            yield self._grid(grid[start : start + size], size)
        if more:
            self.rows = rows[len(rows) - len(grid) + layouts[0][-1] :][size:]

    def _grid(self, rows: Sequence[Row], size: int) -> Record:
        for row in rows:
            if len(row.cells) != size:
                problem = f"line {row.line} has {len(row.cells)} cells, and a row has {size}"
                return invalid(rows[0].line, problem)
        boxes = {row.box_cols for row in rows}
        return self.reading.record(
            rows[0].line,
            [cell for row in rows for cell in row.cells],
            box_cols=boxes.pop() if len(boxes) == 1 else None,
            row_lines=[row.line for row in rows],
        )

    def _misfit(self, rows: Sequence[Row], size: int, *, ambiguous: bool) -> str:
        if ambiguous:
            return f"an empty row or column may be margin or part of the grid: {_ANCHOR}"
        shape = f"{len(rows)} row{'s' * (len(rows) > 1)} of {size} cell{'s' * (size != 1)}"
        if len(rows) == 1 and size == 25:
            return self.reading.wrong_count(size)
        if len(rows) == size:
            return f"{shape}: {self.reading.wrong_count(size * size)}"
        if any("" in row.cells for row in rows):
            return f"{shape} make no grid. Spreadsheets drop empty edges: {_ANCHOR}"
        return f"{shape}: neither a square grid nor a whole puzzle on a line"

    def _are_fours(self, rows: Sequence[Row]) -> bool | None:
        """Whether lines of 16 cells are 4×4 puzzles, not rows of a 16×16. None: either."""
        if self.reading.game:
            return self.reading.game.size == 4
        clues = [[cell for cell in row.cells if cell.strip(BLANKS + "0")] for row in rows]
        low = sum(cell in "1234" for row in clues for cell in row)
        if low < 0.7 * sum(map(len, clues)):
            return False
        if len(rows) != 16 or any(len(set(row)) < len(row) for row in clues):
            return True
        placed = [(at, cell) for row in rows for at, cell in enumerate(row.cells) if cell in "1234"]
        placed = [pair for pair in placed if pair[1]]
        return True if len(set(placed)) < len(placed) else None

    def _without_margins(self, rows: list[Row]) -> list[Row]:
        """Drop the empty columns beside a range, when what is left is as wide as a grid."""
        used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
        width = _width(rows)
        if not used or any(len(row.cells) != width for row in rows):
            return rows
        left, right = min(used), max(used) + 1
        if not self.reading.fits(right - left):
            return rows
        if self.reading.fits(width):
            symbols = {cell for row in rows for cell in row.cells if cell.strip(BLANKS + "0")}
            if width == 9 or not right - left - 1 <= len(symbols) <= right - left:
                return rows
        return [row._replace(cells=row.cells[left:right]) for row in rows]


def _width(rows: Sequence[Row]) -> int:
    """The commonest row length. A tie goes to one that a grid can have."""
    counts = Counter(len(row.cells) for row in [r for r in rows if not r.may_be_rule] or rows)
    return max(counts, key=lambda n: (counts[n], n in USUAL_GAMES, n), default=-1)


def _without_rules(rows: Sequence[Row]) -> list[Row]:
    solid = [row for row in rows if not row.may_be_rule]
    if len(solid) == len(rows):
        return solid
    size = _width(rows)
    if not solid:
        return list(rows) if len(rows) == size else []
    blanks = {char for row in solid for cell in row.cells for char in cell} & set(BLANKS + "0")
    kept = [
        row
        for row in rows
        if not row.may_be_rule
        or (len(row.cells) == size and set("".join(row.cells)) <= (blanks or set(BLANKS)))
    ]
    if len(kept) <= size:
        return kept
    # The blanks are dashes and so are the rules, which then come at even steps.
    for band in (band for band in range(2, size + 1) if size % band == 0):
        for first in (0, band):
            rules = range(first, len(kept), band + 1)
            if len(kept) - len(rules) == size and all(kept[at].may_be_rule for at in rules):
                return [row for at, row in enumerate(kept) if at not in rules]
    return kept


def _is_adrift(rows: Sequence[Row], size: int) -> bool:
    """Whether a wide range has an empty edge and no digit over 9, as a 9×9 in margins has."""
    if size <= 9 or (any(row.cells[0] for row in rows) and any(row.cells[-1] for row in rows)):
        return False
    return all(
        cell in "0123456789" and len(cell) < 2 for row in rows for cell in row.cells
    ) and any(any(row.cells) for row in rows)


def _is_title(rows: Sequence[Row]) -> bool:
    """Whether the first row is really a title, such as 17, No. 1234 or a date, or a count."""
    first, below = rows[0], _without_rules(rows[1:])
    if "" in first.cells or first.may_be_rule:
        return False
    text = first.text.strip()
    wordy = bool(_TITLE.search(text))
    if not below:
        return (
            wordy
            or len(first.cells) < 4
            or (first.line == 1 and _COUNT.fullmatch(text) is not None)
        )
    size = _width(below)
    unlike = abs(len(first.cells) - size) > 1 or (wordy and (size < 10 or len(first.cells) != size))
    return unlike and size > 1 and len(below) % size == 0


def _padded(rows: list[Row]) -> list[Row]:
    """Put back the empty cells that some programs leave off the end of every row."""
    if not any("" in row.cells for row in rows) or any(not row.cells[-1] for row in rows):
        return rows
    width = max(len(row.cells) for row in rows)
    return [row._replace(cells=[*row.cells, *[""] * (width - len(row.cells))]) for row in rows]


def _counts_up(cells: Sequence[str]) -> bool:
    labels = [cell.upper() for cell in cells]
    numbers = [str(n) for n in range(len(labels) + 1)]
    letters = (ascii_uppercase, ascii_uppercase.replace("I", ""))
    runs = [numbers[:-1], numbers[1:], *(list(each[: len(labels)]) for each in letters)]
    return 4 <= len(labels) <= LARGEST and labels in runs


def _without_labels(rows: list[Row]) -> list[Row]:
    """Drop a row that numbers the columns, and a column that numbers the rows."""
    head, body = [cell for cell in rows[0].cells if cell], rows[1:]
    if len(head) == len(body) and _counts_up(head):
        rows = body
    if _width(rows) == len(rows) + 1 and _counts_up([row.cells[0] for row in rows]):
        return [row._replace(cells=row.cells[1:]) for row in rows]
    return rows


def _layouts(rows: Sequence[Row], size: int, more: bool) -> list[tuple[int, ...]]:
    """Each way to see grids with only empty rows around them, as their first rows."""
    if len(rows) == size:
        return [(0,)]
    filled = [at for at, row in enumerate(rows) if any(row.cells)]
    if not filled:
        return []
    if len(filled) % size == 0 and all(
        filled[at + size - 1] - filled[at] == size - 1 for at in range(0, len(filled), size)
    ):
        return [tuple(filled[::size])]
    # Grids that touch are tried last, since any rows at all can be cut that way.
    for steps in (range(size + 1, size + _WIDEST_GAP + 1), [size]):
        found = set()
        for lead, step in product(range(max(0, filled[0] - size + 1), filled[0] + 1), steps):
            starts = tuple(range(lead, filled[-1] + 1, step))
            whole = tuple(start for start in starts if start + size <= len(rows))
            if (
                all((at - lead) % step < size for at in filled)
                and whole
                and (more or whole == starts)
            ):
                found.add(whole)
        if found:
            return sorted(found)
    return []
