"""The checker of game certificates. It imports the model, and nothing of the solver.

The legal moves are numbered in the model's order. What is left of a game depends only on which
of them are still legal. A *lemma* gives the value of one such set: its nimber, or under misère
play 0, for a loss. The lemmas are separated by `;`, and each may cite earlier ones:

    SET                      No value is claimed. It can only cancel against a copy of itself.
    SET mirror MAP           The value is 0: answer each move with its image.
    SET VALUE STEP STEP ...  A step for each move, to show that it does not leave VALUE, or `=` if
                             another step makes that move. Then a step for each lesser value, with
                             a move that leaves it.

SET is a bit set in hexadecimal. A STEP is a move, or `-` for none, and then `+LEMMA/MAP` for each
component of what is left, in order of their first moves. A MAP has a symbol for each move of the
component, which names a move of the lemma. Every map is checked, clash by clash.
"""

from __future__ import annotations

import json
import re
import string
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from hashlib import sha256
from math import prod
from operator import itemgetter
from typing import Any, Protocol, runtime_checkable

from ...model import (
    AnyGame,
    CustomGame,
    Game,
    IllegalMove,
    Move,
    Position,
    Rules,
    clash,
    is_partisan,
    legal_moves,
    replay,
)
from ...model.colouring import COLOURINGS, Colouring, GraphColouring, house_rules_of
from ...model.game import VARIANTS
from ...model.kayles import Kayles, graph_of

FORMAT, VERSION = "sudokuvs-game-certificate", 2
MOST_BYTES, MOST_MOVES, MOST_CELLS, MOST_TRIPLES = 1 << 30, 1024, 1024, 16_384
MOST_LEMMAS, MOST_ITEMS = 4_000_000, 5 * MOST_CELLS
SYMBOLS = string.digits + string.ascii_letters + "".join(map(chr, range(256, 256 + MOST_MOVES)))
PLACES = {symbol: place for place, symbol in enumerate(SYMBOLS)}
_FIELDS = {
    **dict.fromkeys(("format", "lemmas"), str),
    **dict.fromkeys(("house_rules", "misere"), bool),
    "version": int,
    "position": list,
}
_OF_A_BOARD = {
    "rows": int,
    "cols": int,
    "digits": int,
    "lines": bool,
    "box": list,
    "variants": list,
}
# A JSON object is read as a tuple of pairs.
_OF_A_GAME_FILE: dict[str, type] = {"parameters": tuple, "coordinates": tuple}
_OF_A_GRAPH = {"vertices": int, "edges": str, "on_edges": bool}
_OF_A_VALUE: dict[str, tuple[type, ...]] = {"root": (str,), "mover_wins": (bool,)}
_ADDED_IN_2 = {"rules": (str,), "nimber": (int, type(None))}


class Rejected(ValueError):
    """The certificate is malformed, or does not prove its verdict."""


@runtime_checkable
class RulesOfAFamily(Protocol):
    """Those of a game file. `member` raises ValueError unless these are just its parameters."""

    def member(self, parameters: Mapping[str, int]) -> CustomGame: ...


@dataclass(frozen=True)
class Certificate:
    """`root` is a step from the position. `digest` is that of its graph, from version 2."""

    game: AnyGame
    position: Position
    misere: bool
    mover_wins: bool
    lemmas: str
    root: str
    nimber: int | None
    digest: str | None

    @property
    def value(self) -> int | None:
        """What the root must show, or None for anything but 0."""
        return self.nimber if self.mover_wins else 0


def read(line: bytes, rules: Rules | None = None) -> Certificate:
    data = parsed(line, FORMAT)
    require(data.get("version") in (1, VERSION), f"only versions 1 and {VERSION} are known")
    if data["version"] == 1:
        require_fields(data, _OF_A_VALUE, _OF_A_BOARD)
    else:
        require_fields(data, _OF_A_VALUE | _ADDED_IN_2)
    if (nimber := data.get("nimber")) is not None:
        require(not data["misere"], "misère play has no nimbers")
        require(0 <= nimber <= MOST_MOVES, "the field 'nimber' is wrong")
        require(data["mover_wins"] == bool(nimber), "its winner and its nimber disagree")
    game, position = game_and_position(data, rules)
    require(not is_partisan(game), "it is about an impartial game, and these rules have `may_play`")
    misere, mover_wins, lemmas, root = itemgetter("misere", "mover_wins", "lemmas", "root")(data)
    return Certificate(game, position, misere, mover_wins, lemmas, root, nimber, data.get("rules"))


def parsed(line: bytes, form: str) -> dict[str, Any]:
    require(len(line) <= MOST_BYTES, f"the line is longer than {MOST_BYTES >> 20} MiB")
    require(sum(map(line.count, b",[{")) <= MOST_ITEMS, "it has too many items")
    try:
        pairs = json.loads(line, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        raise Rejected("it is not JSON") from None
    data = dict(pairs) if isinstance(pairs, tuple) else {}
    require(data.get("format") == form and len(data) == len(pairs), f"not a {form}")
    return data


def require_fields(
    data: dict[str, Any], own: Mapping[str, tuple[type, ...]], shape: dict[str, type] | None = None
) -> None:
    """Those of every certificate, those of its shape of game, its `own`, and no others."""
    custom, graph = "coordinates" in data, "vertices" in data
    shape = shape or (_OF_A_GAME_FILE if custom else _OF_A_GRAPH if graph else _OF_A_BOARD)
    kinds = {**{key: (kind,) for key, kind in (_FIELDS | shape).items()}, **own}
    for key in (*kinds, *data):
        fitting = key in data and type(data[key]) in kinds.get(key, ())
        require(fitting, f"the field {key[:20]!r} is wrong")


def game_and_position(data: dict[str, Any], rules: Rules | None) -> tuple[AnyGame, Position]:
    custom, graph = "coordinates" in data, "vertices" in data
    origin = "from a game file" if custom else "under house rules"
    require(rules or not data["house_rules"], f"it was made {origin}, so it needs --rules")
    require(data["house_rules"] or not rules, "it was made without house rules")
    if name := data.get("colouring"):
        require(name in COLOURINGS and not (rules or custom), "the field 'colouring' is wrong")
    try:
        game = (_custom_game if custom else _graph if graph else _board)(data, rules)
    except ValueError as error:
        raise Rejected(str(error)) from None
    moves, shape = data["position"], [int] * len(game.coordinates)
    require(all(type(m) is list and list(map(type, m)) == shape for m in moves), "a move is wrong")
    require(is_small(game), "the board is too large")
    try:
        position = replay(game, moves)
    except IllegalMove:
        cause = ", which may not be those that it was made under" if rules else ""
        raise Rejected(f"the position breaks the rules{cause}") from None
    return game, position


def _board(data: dict[str, Any], rules: Rules | None) -> Game:
    box = data["box"]
    require(len(box) in (0, 2) and all(type(side) is int for side in box), "the box is wrong")
    require(all(name in list(VARIANTS) for name in data["variants"]), "a variant is unknown")
    sides, variants = (
        itemgetter("rows", "cols", "digits")(data),
        dict.fromkeys(data["variants"], True),
    )
    require(fits(*sides), "the board is too large")
    if name := data.get("colouring"):
        require(data["digits"] == 2 and not data["lines"], "its board cannot be coloured")
        rules = Colouring(name=name)
    return Game(*sides, box=tuple(box) or None, lines=data["lines"], rules=rules, **variants)


def _custom_game(data: dict[str, Any], rules: Rules | None) -> CustomGame:
    """The file says what the game is. The certificate's coordinates are only compared."""
    if not isinstance(rules, RulesOfAFamily):
        raise Rejected("it was made from a game file, so it needs that file as --rules")
    parameters = dict(data["parameters"])
    whole = all(type(value) is int and 0 <= value < 10**9 for value in parameters.values())
    require(whole and len(parameters) == len(data["parameters"]), "a parameter is wrong")
    game = rules.member(parameters)
    same = data["coordinates"] == tuple(game_fields(game)["coordinates"].items())
    require(same, "the file given has other coordinates than those that it was made for")
    return game


def _graph(data: dict[str, Any], rules: Rules | None) -> CustomGame:
    order, text = data["vertices"], data["edges"]
    require(not rules, "a graph takes no house rules")
    require(0 <= order <= MOST_MOVES and len(text) <= 5 * order**2, "the graph is too large")
    pairs = [re.fullmatch("([0-9]{1,4})-([0-9]{1,4})", word) for word in text.split()]
    edges = [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
    require(len(edges) == len(pairs) and all(a < b < order for a, b in edges), "an edge is wrong")
    require(edges == sorted(set(edges)), "the edges are not in order")
    if name := data.get("colouring"):
        require(not data["on_edges"], "edges cannot be coloured")
        return GraphColouring(tuple(range(order)), tuple(edges), name=name).game("a graph")
    return Kayles(tuple(range(order)), tuple(edges), data["on_edges"]).game("a graph")


def game_fields(game: AnyGame) -> dict[str, Any]:
    """What a certificate says of its game."""
    if graph := graph_of(game):
        edges = " ".join(f"{a}-{b}" for a, b in graph.edges)
        return {"vertices": len(graph.vertices), "edges": edges, "on_edges": graph.on_edges}
    if game.custom:
        spans = {name: [it.start, it.stop, it.step] for name, it in game.coordinates.items()}
        return {"parameters": game.parameters, "coordinates": spans}
    variants = [name for name in VARIANTS if getattr(game, name)]
    sides = {"rows": game.rows, "cols": game.cols, "digits": game.digits}
    return {**sides, "box": game.box or (), "lines": bool(game.lines), "variants": variants}


def is_small(game: AnyGame) -> bool:
    if game.custom:
        sides = [len(span) for span in game.coordinates.values()]
        return max(*sides, prod(sides)) <= MOST_TRIPLES
    return fits(game.rows, game.cols, game.digits)


def fits(rows: int, cols: int, digits: int) -> bool:
    return (
        max(rows, cols, digits, rows * cols) <= MOST_CELLS and rows * cols * digits <= MOST_TRIPLES
    )


def digest(moves: Sequence[Move], rows: Sequence[int]) -> str:
    """Of the rules' answers: the legal moves, each with the bit set of those that it rules out."""
    words = (f"{','.join(map(str, move))}:{row:x}" for move, row in zip(moves, rows, strict=True))
    return sha256(" ".join(words).encode()).hexdigest()


def rows_of(certificate: Certificate) -> list[int]:
    """What each legal move rules out, as a bit set. Every checker starts from this."""
    moves, rows = graph_of_position(certificate.game, certificate.position, certificate.lemmas)
    require_digest(certificate.game, certificate.digest, digest(moves, rows))
    return rows


def graph_of_position(
    game: AnyGame, position: Position, lemmas: str
) -> tuple[list[Move], list[int]]:
    moves = legal_moves(game, position)
    require(len(moves) <= MOST_MOVES, f"there are more than {MOST_MOVES:,} legal moves")
    require(lemmas.count(";") < MOST_LEMMAS, "it has too many lemmas")
    return moves, [sum(1 << at for at, b in enumerate(moves) if clash(game, a, b)) for a in moves]


def require_digest(game: AnyGame, written: str | None, found: str) -> None:
    cause = "the rules given are not those that it was made under"
    if not house_rules_of(game):
        cause = "its board and position are not those that it was made for"
    require(written in (None, found), f"{cause}: the digest differs")


def check(certificate: Certificate) -> None:
    """Raise Rejected unless the certificate, as `read` returns one, proves its verdict."""
    rows = rows_of(certificate)
    table = [[bool(row >> at & 1) for at in range(len(rows))] for row in rows]
    theory, place = _Theory(table, certificate.misere), "the root"
    try:
        for number, lemma in enumerate(certificate.lemmas.split(";") if certificate.lemmas else ()):
            place = f"lemma {number}"
            theory.admit(lemma)
        place, everything, value = "the root", set(range(len(rows))), certificate.value
        if value is None:
            theory.differs(everything, certificate.root, 0)
        else:
            shown = theory.step(everything, certificate.root) == (None, value)
            require(shown, f"it does not show nimber {value}" if value else "it shows no loss")
    except Rejected as error:
        raise Rejected(f"{place}: {error}") from None


class _Theory:
    """The lemmas proved so far, each as its moves in order and its value."""

    def __init__(self, table: list[list[bool]], misere: bool) -> None:
        self.table, self.misere = table, misere
        self.clashes = [{b for b, clashes in enumerate(row) if clashes} for row in table]
        self.lemmas: list[tuple[tuple[int, ...], int | None]] = []

    def admit(self, lemma: str) -> None:
        bits, *proof = lemma.split(" ", 2 * MOST_MOVES + 2)
        require(re.fullmatch("[0-9a-f]{1,256}", bits), "its set is unreadable")
        moves = tuple(at for at, bit in enumerate(f"{int(bits, 16):b}"[::-1]) if bit == "1")
        require(moves and moves[-1] < len(self.table), "its set is not one of legal moves")
        value, whole = None, set(moves)
        if len(proof) == 2 and proof[0] == "mirror" and not self.misere:
            value, image = 0, dict(zip(moves, _images(moves, proof[1], moves), strict=True))
            for move, answer in image.items():
                left = whole - self.clashes[move] - self.clashes[answer]
                answered = not self.table[move][answer] and left.issuperset(map(image.get, left))
                require(answered, "a move's image is no answer to it")
        elif proof:
            value, steps = number_below(proof[0], 1 if self.misere else len(moves) + 1), proof[1:]
            require(len(steps) == len(moves) + value, "it has the wrong number of steps")
            # The order of a move and its reply does not matter, so a step serves for both.
            made: set[int | None] = set()
            for move, step in zip(moves, steps, strict=False):
                if step != "=":
                    made |= {move, self.differs(whole - self.clashes[move], step, value)}
            for less, step in enumerate(steps[len(moves) :]):
                lessening, found = self.step(whole, step)
                require(lessening is not None and found == less, f"no move leaves {less}")
                made.add(lessening)
            require(whole <= made, "no step makes one of its moves")
        self.lemmas.append((moves, value))

    def differs(self, moves: Set[int], step: str, value: int) -> int | None:
        """A set lacks a value if it has another, or if the move returned leaves that value."""
        move, found = self.step(moves, step)
        require((found == value) == (move is not None), "a step has the wrong value")
        return move

    def step(self, moves: Set[int], step: str) -> tuple[int | None, int]:
        """The step's move, if it makes one, and the value of what it leaves."""
        move, *citations = step.split("+", MOST_MOVES + 1)
        if move != "-":
            require(number_below(move, MOST_MOVES) in moves, "a move is not legal")
            moves = moves - self.clashes[int(move)]
        parts = [sorted(moves)] if self.misere and moves else list(self.components(moves))
        require(len(parts) == len(citations), "a step must cite one lemma for each component")
        # Under misère play, whoever has no move has won.
        total, unmatched = int(self.misere and not moves), set[int]()
        for part, citation in zip(parts, citations, strict=True):
            number, _, symbols = citation.partition("/")
            cited, value = self.lemmas[number_below(number, len(self.lemmas))]
            self.mapped(part, symbols, cited)
            if value is None:
                unmatched ^= {int(number)}
            else:
                total ^= value
        require(not unmatched, "a component has no value, and no copy to cancel it")
        return None if move == "-" else int(move), total

    def mapped(self, moves: Sequence[int], symbols: str, onto: Sequence[int]) -> None:
        """The images must cover `onto`, and clash exactly where the moves do.

        Then play on either side can be copied on the other. Moves with one image are twins.
        """
        images = _images(moves, symbols, onto)
        require(len(set(symbols)) == len(onto), "a map does not fit its lemma")
        require(self.among(moves) == self.among(images), "a map does not keep the clashes")

    def among(self, moves: Sequence[int]) -> list[object]:
        return list(map(itemgetter(*moves), map(self.table.__getitem__, moves)))

    def components(self, moves: Set[int]) -> Iterator[list[int]]:
        rest = set(moves)
        while rest:
            part = [min(rest)]
            rest.remove(part[0])
            for move in part:
                reached = rest & self.clashes[move]
                rest -= reached
                part += reached
            yield sorted(part)


def _images(moves: Sequence[int], symbols: str, onto: Sequence[int]) -> list[int]:
    fitting = len(symbols) == len(moves) and set(symbols).issubset(SYMBOLS[: len(onto)])
    require(fitting, "a map does not fit its lemma")
    return [onto[PLACES[symbol]] for symbol in symbols]


def number_below(text: str, limit: int) -> int:
    require(re.fullmatch("[0-9]{1,7}", text) and int(text) < limit, "a number is out of range")
    return int(text)


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Rejected(reason)
