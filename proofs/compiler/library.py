"""Python's built-in loops, written in Python. The compiler reads them as it reads any function."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any


def any_true(items: Iterable[Any], /) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def all_true(items: Iterable[Any], /) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def total(items: Iterable[Any], /, start: Any = 0) -> Any:
    if isinstance(start, str):
        raise TypeError
    for item in items:
        start = start + item
    return start


def count(items: Sequence[Any], wanted: Any, /) -> int:
    return sum(item == wanted for item in items)


def index(items: Sequence[Any], wanted: Any, start: int = 0, stop: int = 2**63, /) -> int:
    for at, item in tuple(enumerate(items))[start + 0 : stop + 0]:
        if item == wanted:
            return at
    raise ValueError


def numbered(items: Sequence[Any], /, start: int = 0) -> Iterator[tuple[int, Any]]:
    return zip(range(+start, start + len(items)), items, strict=True)


def distinct(items: Sequence[Any]) -> int:
    return sum(items[at] not in items[:at] for at in range(len(items)))


def in_range(x: int, start: int, stop: int, step: int) -> bool:
    is_between = start <= x < stop if step > 0 else stop < x <= start
    return is_between and (step in (1, -1) or (x - start) % step == 0)


def get(table: dict[Any, Any], key: Any, default: Any = None, /) -> Any:
    return table[key] if key in table else default  # noqa: SIM401


def in_order(compare: Callable[[Any, Any], Any], a: Sequence[Any], b: Sequence[Any]) -> Any:
    for x, y in zip(a, b, strict=False):
        if x != y:
            return compare(x, y)
    return compare(len(a), len(b))


def best(beats: Callable[[Any, Any], Any], items: Sequence[Any], key: Any) -> Any:
    found = items[0]
    rank = found if key is None else key(found)
    for item in items[1:]:
        other = item if key is None else key(item)
        if beats(other, rank):
            found, rank = item, other
    return found


def ordered(items: Sequence[Any], /, *, key: Any = None, reverse: int = False) -> list[Any]:
    """An insertion sort, which is stable as Python's is."""
    is_falling = bool(+reverse)
    done: Any = ()
    ranked = [item if key is None else (key(item), item) for item in items]
    for sinking in ranked[::-1] if is_falling else ranked:
        above: Any = ()
        for other in reversed(done):
            is_less = sinking < other if key is None else sinking[0] < other[0]
            sinking, higher = (sinking, other) if is_less else (other, sinking)
            above = (higher, *above)
        done = (sinking, *above)
    return [it if key is None else it[1] for it in (done[::-1] if is_falling else done)]
