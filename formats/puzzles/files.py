"""The readers' front door: records from a file, from stdin, or from a puzzle given as text."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...support.errors import InputError, suggestion
from .records import Reading, Record, invalid
from .rows import cell_share
from .streams import DAMAGE, Unreadable, decoded, lines_of
from .text import TextReader

STDIN = "-"


def looks_like_puzzle(argument: str) -> bool:
    """Whether a word on the command line is meant as a puzzle, if no file has that name."""
    cells = re.sub(r"[\s,;|/+]", "", argument)
    if len(cells) < 60 and re.search(r"\w\.[A-Za-z]{2,}$", cells):
        return False
    if len(cells) >= 100 and ("/" not in argument or argument.count(".") > 20):
        return True
    return len(cells) >= 9 and cell_share(cells) > 0.7


def is_file(argument: str) -> bool:
    """True for a file or stdin, False for a puzzle, and an InputError for anything else."""
    # Path.exists raises on a name as long as a 16×16 puzzle.
    if os.path.isdir(argument):  # noqa: PTH112
        raise InputError(f"{argument!r} is a folder: name the files in it")
    if argument == STDIN or os.path.exists(argument):  # noqa: PTH110
        return True
    if looks_like_puzzle(argument):
        return False
    path = Path(argument)
    beside = [each.name for each in path.parent.glob("*") if each.name.isprintable()]
    raise InputError(f"no file {argument!r}, nor is it a puzzle.{suggestion(path.name, beside)}")


def read_text(text: str, reading: Reading) -> Iterator[Record]:
    return _read(io.BytesIO(text.encode(errors="replace")), replace(reading, file=None))


def read_file(name: str, reading: Reading) -> Iterator[Record]:
    reading = replace(reading, file=name)
    try:
        # Not sys.stdin itself: Python cannot exit while another thread waits on that.
        with open(0 if name == STDIN else name, "rb", closefd=name != STDIN) as stream:
            yield from _read(stream, reading)
    except OSError as error:
        yield invalid(1, f"cannot read the file: {error.strerror}")._replace(file=name)


def _read(stream: io.BufferedIOBase, reading: Reading) -> Iterator[Record]:
    """Every record in order. Damage ends the stream with an invalid record, as does emptiness."""
    record, problem = None, None
    try:
        text, is_xml = decoded(stream)
        if is_xml:
            from .opensudoku import read_xml

            records = read_xml(text, reading)
        else:
            records = iter(TextReader(lines_of(text), reading))
        for record in records:
            yield record if record.file == reading.file else record._replace(file=reading.file)
    except Unreadable as error:
        problem = str(error)
    except DAMAGE as error:
        problem = f"the file is damaged or cut short, and the rest is unread ({error})"
    if problem or record is None:
        line = record.line + 1 if record else 1
        yield invalid(line, problem or "no puzzle found")._replace(file=reading.file)
