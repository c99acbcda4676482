"""OpenSudoku XML: a `game` element for each puzzle."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import create_parser

from .records import Reading, Record, invalid

_CHUNK = 16_384
_LONGEST_GAP = 4_000_000


class _Games(ContentHandler):
    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.parser = create_parser()
        self.parser.setContentHandler(self)
        self.reading = reading
        self.found: list[Record] = []
        self.lines_before = 0

    @property
    def line(self) -> int:
        return self.lines_before + int(self.parser.getLineNumber())

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if name != "game":
            return
        line, label = self.line, attrs.get("id") or attrs.get("name")
        if data := attrs.get("data"):
            self.found.append(self.reading.record(line, _clues(data), label, attrs.get("note")))
        else:
            self.found.append(invalid(line, "a game element without data", label))


def _clues(data: str) -> str | list[str]:
    """A saved game lists value|notes|editable for each cell. The player's entries are no clues."""
    saved = re.fullmatch(r"\s*version: *\d+\s+(.*?)\|?\s*", data, re.DOTALL)
    if not saved:
        return "".join(data.split())
    fields = saved[1].split("|")
    cells = zip(fields[0::3], fields[2::3], strict=False)
    return [value if editable == "0" else "0" for value, editable in cells]


def read_xml(text: io.TextIOBase, reading: Reading) -> Iterator[Record]:
    games = _Games(reading)
    gap = 0
    # XML allows nothing before its declaration, and editors leave blank lines there.
    blank, bracket, rest = text.read(_CHUNK).partition("<")
    games.lines_before = blank.count("\n")
    try:
        for chunk in chain([bracket + rest], iter(lambda: text.read(_CHUNK), "")):
            games.parser.feed(chunk)
            gap = 0 if games.found else gap + len(chunk)
            yield from games.found
            games.found.clear()
            if gap > _LONGEST_GAP:
                problem = f"no game element in {_LONGEST_GAP:,} characters of XML"
                yield invalid(games.line, problem)
                return
        games.parser.close()
        yield from games.found
    except SAXParseException as error:
        yield from games.found
        yield invalid(games.line, f"the XML breaks off: {error.getMessage()}")
    except DefusedXmlException:
        yield invalid(games.line, "XML entities are not read")
