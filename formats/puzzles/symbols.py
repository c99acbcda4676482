"""Which symbol stands for which digit: 1-9A-G, A-P, 0-F, or numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from ...support.errors import InputError

BLANKS = ".-_*"
_ORDER = digits + ascii_uppercase
_UPPER = str.maketrans(ascii_lowercase, ascii_uppercase)
_UNKNOWN = 255
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,2})(?:[.,]0+)?")

# What word processors and East Asian keyboards make of a grid. One character for one, so that
# a place in the plain text is the same place in the user's.
_LOOKALIKES = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | str.maketrans(
    "·•–—−│┃║¦\u00a0\u2009\u202f\u3000\u200b\ufeff“”‘’", "..---||||      \"\"''"
)


class BadCell(ValueError):
    def __init__(self, at: int, message: str) -> None:
        super().__init__(message)
        self.at = at


class Spelling(NamedTuple):
    digits: bytes
    symbols: str
    doubt: str | None


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(_LOOKALIKES)


def parse_symbols(text: str) -> str:
    """The symbols in order, from a list with ranges such as `1-9A-G` or `0-F`."""

    def spelled_out(span: re.Match[str]) -> str:
        return _ORDER[_ORDER.index(span[1]) : _ORDER.index(span[2]) + 1] or "?"

    symbols = re.sub("([0-9A-Z])-([0-9A-Z])", spelled_out, text.translate(_UPPER))
    if not re.fullmatch("[0-9A-Z]+", symbols) or len(set(symbols)) < len(symbols):
        raise InputError(
            f"bad symbols {text!r}: list each digit or letter once, as in 1-9A-G, A-P or 0-F"
        )
    return symbols


def symbols_name(symbols: str) -> str:
    if symbols not in _ORDER:
        return symbols
    if symbols[0] == "1" and len(symbols) > 9:
        return "1-9A" + f"-{symbols[-1]}" * (len(symbols) > 10)
    return f"{symbols[0]}-{symbols[-1]}"


def digits_of(
    cells: Sequence[str], size: int, symbols: str | None = None, earlier: str | None = None
) -> Spelling:
    """The digits of a puzzle. `earlier` is the spelling of the one before, which settles a tie."""
    if isinstance(cells, str):
        text = cells.translate(_UPPER)
    else:
        text = "".join(_one_symbol(at, cell, size) for at, cell in enumerate(cells))
    if size <= 16 and not (symbols and "X" in symbols):
        text = _with_other_blank(text, size)
    doubt = None
    if symbols is None:
        # A cell that holds 12 shows that the digits are numbers, and so that 0 is a blank.
        numbers = not isinstance(cells, str) and any(len(c) > 1 and c[0] in "12" for c in cells)
        symbols, doubt = (_ORDER[1 : size + 1], None) if numbers else _guess(text, size, earlier)
    elif len(symbols) != size:
        raise BadCell(0, f"starts a puzzle of {size} digits, and --symbols lists {len(symbols)}")
    found = text.encode("ascii", "replace").translate(_table(symbols))
    if (at := found.find(_UNKNOWN)) >= 0:
        hint = "; --symbols names others" if size > 9 or found.count(_UNKNOWN) > size else ""
        raise BadCell(at, f"holds {cells[at]!r}, not a blank or {symbols_name(symbols)}{hint}")
    return Spelling(found, symbols, doubt)


def _one_symbol(at: int, cell: str, size: int) -> str:
    if len(cell) == 1:
        return cell.translate(_UPPER)
    if not cell.strip(BLANKS):
        return "."
    if (number := _WHOLE_NUMBER.fullmatch(cell)) and int(number[1]) <= size:
        return _ORDER[int(number[1])]
    raise BadCell(at, f"holds {cell[:20]!r}, not a blank or a number from 1 to {size}")


def _with_other_blank(text: str, size: int) -> str:
    """X or ? is a blank only where nothing else is, since a lone one is a slip."""
    for blank in "X?":
        if text.count(blank) > size and not any(other in text for other in BLANKS):
            return text.replace(blank, ".")
    return text


def _zero_may_be_a_digit(text: str, size: int) -> bool:
    return 0 < text.count("0") <= size and any(blank in text for blank in BLANKS)


def _guess(text: str, size: int, earlier: str | None) -> tuple[str, str | None]:
    from_one, from_zero, letters = _ORDER[1 : size + 1], _ORDER[:size], ascii_uppercase[:size]
    has_last = from_one[-1] in text
    if size <= 9:
        if not has_last and _zero_may_be_a_digit(text, size):
            return from_one, f"0 is read as a blank; if it is a digit: --symbols 0-{size - 1}"
        return from_one, None
    if sum(map(text.count, letters[size - 9 :])) > sum(map(text.count, digits[1:])):
        return letters, None
    if has_last and _zero_may_be_a_digit(text, size):
        raise BadCell(
            text.index("0"),
            f"holds 0, beside {from_one[-1]} and other blanks: pass --symbols "
            f"{symbols_name(from_one)} if 0 is a blank, or --symbols {symbols_name(from_zero)}",
        )
    if has_last or text.count("0") > size:
        return from_one, None
    if "0" in text:
        return from_zero, None
    if earlier in (from_one, from_zero):
        return earlier, None
    return from_one, (
        f"neither 0 nor {from_one[-1]} appears; taking the digits as {symbols_name(from_one)}. "
        f"For the other way: --symbols {symbols_name(from_zero)}"
    )


@lru_cache(maxsize=64)
def _table(symbols: str) -> bytes:
    table = bytearray([_UNKNOWN]) * 256
    for blank in BLANKS + "0":
        table[ord(blank)] = 0
    for digit, symbol in enumerate(symbols, 1):
        table[ord(symbol)] = digit
    return bytes(table)
