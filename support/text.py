"""Users' text, made harmless to show."""

import re
from collections.abc import Iterable
from pathlib import Path

# Control characters, marks that reorder or break a line, and the halves of surrogate pairs, which
# stand for the bytes of a file name that are not UTF-8.
_UNSAFE = re.compile(
    "\r(?!\n)|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
    "\ufffe\uffff]"
)
_PLAIN = bytes([9, 10, *range(32, 127)])


def printable(text: object) -> str:
    """The text with escapes such as \\x1b spelt out, fit for a terminal, UTF-8, HTML and XML.

    Line breaks and tabs stay.
    """
    shown = str(text)
    # Megabytes of answers pass through here, and this test is far quicker than the search.
    if shown.isascii() and not shown.encode().translate(None, _PLAIN):
        return shown
    return _UNSAFE.sub(_spelt_out, shown)


def one_line(text: object) -> str:
    """As `printable`, for a name that must not pass for further lines of output."""
    return printable(str(text).replace("\n", "\\n").replace("\t", "\\t"))


def without_folders(lines: list[str], files: Iterable[Path | None]) -> list[str]:
    """Each of these files goes by its name alone, for a page that is passed around."""
    for file in filter(None, files):
        lines = [line.replace(one_line(file), one_line(file.name)) for line in lines]
    return lines


def _spelt_out(found: re.Match[str]) -> str:
    code = ord(found[0])
    if 0xDC80 <= code <= 0xDCFF:
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"
