"""Bytes into numbered lines, whatever the compression, encoding and line ends."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from typing import Any

LONGEST_LINE = 65_536

# UTF-32 comes first, since its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNPACKERS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zX": lzma.open,
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive: save the sheet as CSV, or unpack the archive",
    b"\xd0\xcf\x11\xe0": "a workbook: save the sheet as CSV",
    b"%PDF": "a PDF, and only text is read",
    b"\x89PNG": "a picture, and only text is read",
    b"\xff\xd8\xff": "a picture, and only text is read",
}
_XML = re.compile(r"\s*<(\?xml|!|opensudoku)", re.IGNORECASE)


class Unreadable(Exception):
    """The rest of a file cannot be read."""


DAMAGE = (Unreadable, OSError, EOFError, zlib.error, lzma.LZMAError, UnicodeError)


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 most often come from a Western Windows program."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("sudokuvs-windows", _as_windows_text)


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back. A pipe cannot be rewound, and may peek short."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self.head = self._unread = stream.read(16)
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._unread[: len(buffer)] or self._stream.read1(len(buffer))
        self._unread = self._unread[len(data) :]
        buffer[: len(data)] = data
        return len(data)


def decoded(stream: io.BufferedIOBase) -> tuple[io.TextIOWrapper, bool]:
    """The text of a stream, and whether it is XML."""
    raw = _Rejoined(stream)
    for magic, unpack in _UNPACKERS.items():
        if raw.head.startswith(magic):
            raw = _Rejoined(unpack(io.BufferedReader(raw)))
            break
    for magic, what in _NOT_TEXT.items():
        if raw.head.startswith(magic):
            raise Unreadable(f"this is {what}")
    encoding = _encoding(raw.head)
    errors = "sudokuvs-windows" if encoding == "utf-8-sig" else "replace"
    is_xml = bool(_XML.match(raw.head.decode(encoding, "ignore")))
    return io.TextIOWrapper(io.BufferedReader(raw), encoding, errors), is_xml


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if even and odd:
        raise Unreadable("this is not a text file")
    if max(even, odd) > len(head) // 4:
        return "utf-16-be" if even else "utf-16-le"
    return "utf-8-sig"


def lines_of(text: io.TextIOBase) -> Iterator[str]:
    """Each line without its end. One that reaches LONGEST_LINE is cut there."""
    while line := text.readline(LONGEST_LINE):
        yield line.removesuffix("\n")
        while len(line) == LONGEST_LINE and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)
