"""One line of a drawn grid or of a spreadsheet range, cut into cells."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from .symbols import BLANKS

DELIMITERS = "\t;,|"

_NO_BRACKETS = str.maketrans("[]{}()'", "       ")
_NOT_CELL = re.compile(f"[^0-9{re.escape(BLANKS)}]")
_CELL = re.compile(f"[0-9A-Za-z?]?|[0-9]{{1,2}}([.,]0+)?|[{re.escape(BLANKS)}]{{1,2}}")
_RULE = re.compile(r"[-+=_*~.:'|!\s\u2500-\u257f]*")
_ROW_LABEL = re.compile(r"\s*r(?:ow)? ?\d{1,2}\b:?", re.IGNORECASE)
_REMARK = re.compile(r"\s(#|//).*")
_BARE = re.compile("[.0-9]{4,25}")
_SAVED_MOVE = re.compile(r"[IE]\d{2,6}")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    text: str
    box_cols: int | None
    may_be_rule: bool  # Dashes alone may be a rule, or an empty row whose blanks are dashes.


def _row(number: int, cells: Sequence[str], text: str, box_cols: int | None = None) -> Row:
    written = "".join(cells)
    return Row(
        number, cells, text, box_cols, not written.strip(BLANKS) and bool(written.strip("."))
    )


def is_cell(field: str) -> bool:
    return _CELL.fullmatch(field) is not None


def cell_share(cells: Sequence[str]) -> float:
    """How much of the text is numerals and blanks."""
    text = "".join(cells)
    others = _NOT_CELL.findall(text)
    if len(others) > 1 and len(set(others)) == 1 and others[0] in "Xx?":
        return 1.0
    return 1 - len(others) / len(text) if text else 1.0


def delimiter_of(line: str) -> str | None:
    unquoted = re.sub(r'"[^"]*"', "", line) if '"' in line else line
    delimiter = max(DELIMITERS, key=unquoted.count)
    return delimiter if delimiter in unquoted else None


def fields_of(line: str, delimiter: str | None = None) -> list[str] | None:
    """The fields of a CSV line, or None when it has no delimiter."""
    delimiter = delimiter or delimiter_of(line)
    if delimiter is None:
        return None
    if '"' not in line:
        return [field.strip() for field in line.split(delimiter)]
    reader = csv.reader([line], delimiter=delimiter, skipinitialspace=True)
    return [field.strip() for field in next(reader)]


def read_row(number: int, line: str) -> Row | None:
    """The line as a row, or None when it is text. A rule has no cells."""
    if _BARE.fullmatch(line):
        return _row(number, list(line), line)
    text = _REMARK.sub("", line)
    if label := _ROW_LABEL.match(text):
        text = re.sub(r"^[,;\t]", "", text[label.end() :])
    bare = text.translate(_NO_BRACKETS)
    if bare != text:
        bare = bare.strip(", ")
    if cells := _delimited(bare):
        return _row(number, cells, line) if _row_like(cells) else None
    groups = [group.split() for group in re.split(r'[|!+:/,;"]', bare) if group.strip()]
    words = [word for group in groups for word in group]
    if _RULE.fullmatch(text) and (not words or re.search(r"[+=~:'\u2500-\u257f]", text)):
        return _row(number, (), line)
    if _SAVED_MOVE.fullmatch(text.strip()):
        return None
    widths = {len(word) for word in words}
    if widths <= {1, 2} and (1 in widths or len(words) > 8):
        cells, box_widths = words, {len(group) for group in groups}
    else:
        cells = list("".join(words))
        box_widths = {len("".join(group)) for group in groups} if len(groups) > 1 else widths
    if not cells or not _row_like(cells):
        return None
    return _row(number, cells, line, box_widths.pop() if len(box_widths) == 1 else None)


def _delimited(text: str) -> list[str] | None:
    """The cells, if a delimiter follows each one. Only then can a cell be empty."""
    delimiter = delimiter_of(text)
    if delimiter == "|":
        fields = text.strip().split("|")
        if " " in text.strip():
            # Among padded cells, bars that touch are a border.
            fields = [field for field in fields if field]
        fields = [field.strip() for field in fields]
        wide = any(len(field) > (1 if len(fields) < 9 else 2) for field in fields)
        spacer = not any(fields) and len(fields) < 6
        return None if wide or spacer or len(fields) < 4 else fields
    if delimiter is None or "|" in text:
        return None
    fields = fields_of(text, delimiter) or []
    return fields if sum(map(is_cell, fields)) > 0.7 * len(fields) else None


def _row_like(cells: Sequence[str]) -> bool:
    written = [cell for cell in cells if cell]
    numerals = sum(is_cell(cell) and cell_share(cell) == 1 for cell in written)
    if numerals >= 0.7 * len(written) or (
        len(cells) > 3 and len(written) - numerals == 1 < numerals
    ):
        return True
    text = "".join(written)
    if len(cells) < 10:
        return len(cells) > 3 and cell_share(text) == 1
    # Letters are digits here. Words differ: they repeat letters, or mix capitals with small ones.
    letters = re.findall("[A-Za-z]", text)
    if sum(map(is_cell, written)) < len(written) - 1 or re.search("[A-Z][a-z]{3}", text):
        return False
    return len(set(letters)) == len(letters) or len(cells) - len(letters) >= 0.4 * len(cells)
