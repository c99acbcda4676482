"""A certificate, told step by step in Douillet's words and the usual ones."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from ..model import Game, Move
from ..model.deduction import Cell, groups
from .exhibits import Mark, Replay, Step, board
from .games import game_name
from .positions import cell_name, symbol

INDENT = "│ "
SUBSET_NAMES = {1: "single", 2: "pair", 3: "triple", 4: "quad"}
OUTCOMES = {
    "unique": "exactly one completion",
    "multiple": "more than one completion",
    "none": "no completion",
}


class Deduction(Protocol):
    @property
    def rule(self) -> str: ...
    @property
    def cells(self) -> Sequence[Cell]: ...
    @property
    def digits(self) -> Sequence[int]: ...
    @property
    def groups(self) -> Sequence[int]: ...


class Certificate(Protocol):
    """What is read of `checkers.deduction.checker.Certificate`."""

    @property
    def game(self) -> Game: ...
    @property
    def clues(self) -> Sequence[Move]: ...
    @property
    def verdict(self) -> str: ...
    @property
    def solutions(self) -> Sequence[Sequence[Move]]: ...
    @property
    def steps(self) -> Sequence[Deduction]: ...


def explain(certificate: Certificate, *, boards: bool = True) -> Replay:
    """The clues, then a step for each deduction. Without `boards`, only the ends are drawn."""
    game, clues = certificate.game, certificate.clues
    count = f"{len(clues)} clue{'' if len(clues) == 1 else 's'}"
    steps = [Step(f"The puzzle has {count}.", board(game, clues))]
    if certificate.verdict == "multiple":
        steps += _two_completions(game, *certificate.solutions)
    elif certificate.steps:
        steps += _deductions(certificate, boards)
    else:
        steps.append(Step("They fill the grid, and no two clash.", steps[0].board))
    return Replay(
        f"Why this {game_name(game)} puzzle has {OUTCOMES[certificate.verdict]}", (*steps,)
    )


def group_name(game: Game, number: int) -> str:
    kinds = ("row", "column", "box") if game.box else ("row", "column")
    kind, place = divmod(number, game.size)
    if kind < len(kinds):
        return f"{kinds[kind]} {place + 1}"
    return "the rising diagonal" if number > len(kinds) * game.size else "the falling diagonal"


def _two_completions(game: Game, first: Sequence[Move], second: Sequence[Move]) -> list[Step]:
    marks: dict[Cell, Mark] = {(m.row, m.col): "focus" for m in sorted({*first} - {*second})}
    other = f"Here is another. They differ in {len(marks)} cells, from {cell_name(*min(marks))} on."
    return [
        Step("Here is one completion.", board(game, first, marks=marks)),
        Step(other, board(game, second, marks=marks)),
    ]


def _deductions(certificate: Certificate, boards: bool) -> Iterator[Step]:
    game = certificate.game
    placed: list[Move] = []
    attempts: list[int] = []  # Where each open attempt stands in `placed`.
    for number, step in enumerate(certificate.steps, 1):
        text = INDENT * len(attempts) + _sentence(game, step)
        if step.rule == "attempt":
            attempts.append(len(placed))
        if step.rule in ("taboo", "totem", "pick", "attempt"):
            placed.append(Move(*step.cells[0], step.digits[0]))
        drawn = None
        if boards or number == len(certificate.steps):
            marks = _marks(game, step, placed, attempts[0] if attempts else len(placed))
            drawn = board(game, [*certificate.clues, *placed], marks=marks)
        if step.rule in ("taboo-error", "totem-error", "clash"):
            if attempts:
                row, col, digit = placed[attempts[-1]]
                text += f" So {cell_name(row, col)}={symbol(digit)} is proved wrong."
                del placed[attempts.pop() :]
            else:
                text += " So there is no completion."
        elif number == len(certificate.steps):
            text += " The grid is full and every move was forced, so no other completion exists."
        yield Step(text, drawn)


def _marks(game: Game, step: Deduction, placed: Sequence[Move], sure: int) -> dict[Cell, Mark]:
    """Deduced digits are "first", those on trial "second", and the step's groups "c"."""
    marks: dict[Cell, Mark] = {}
    for at, move in enumerate(placed):
        marks[move.row, move.col] = "first" if at < sure else "second"
    named = [groups(game)[number] for number in step.groups]
    marks.update({cell: "c" for group in named for cell in group if cell not in marks})
    at_stake = step.cells or [cell for cell in named[0] if cell in named[-1]]
    failed = step.rule in ("taboo-error", "totem-error", "clash")
    marks.update(dict.fromkeys(at_stake, "clash" if failed else "focus"))
    return marks


def _sentence(game: Game, step: Deduction) -> str:
    cells = _listed([cell_name(*cell) for cell in step.cells])
    digits = _listed([symbol(digit) for digit in step.digits])
    group, other = (*(group_name(game, number) for number in step.groups), "", "")[:2]
    subset = SUBSET_NAMES.get(len(step.cells), f"subset of {len(step.cells)}")
    match step.rule:
        case "taboo":
            return (
                f"Taboo move (naked single): {cells}={digits}, the only digit left for that cell."
            )
        case "totem":
            return (
                f"Totem move (hidden single): {cells}={digits}, "
                f"the only place left for {digits} in {group}."
            )
        case "pick":
            return (
                f"Pick move (proof by cases): {cells}={digits}, "
                "as the pivot's other digits are proved wrong."
            )
        case "attempt":
            return f"Attempt (assumption) on the pivot {cells}: suppose {cells}={digits}."
        case "taboo-error":
            return f"Taboo error (contradiction): no digit is left for {cells}."
        case "totem-error":
            return f"Totem error (contradiction): no place is left for {digits} in {group}."
        case "locked":
            usual = "pointing" if group.startswith("box") else "claiming"
            return (
                f"Locked candidates ({usual}): in {group}, {digits} can only go in {other}, "
                f"so it leaves the rest of {other}."
            )
        case "naked":
            return (
                f"Naked {subset}: {cells} can only hold {digits}, "
                f"so those digits leave the rest of {group}."
            )
        case "hidden":
            return (
                f"Hidden {subset}: in {group}, {digits} can only go in {cells}, "
                "so other digits leave those cells."
            )
    return f"The clues in {cells} clash: both are {symbol(step.digits[0])}."


def _listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
