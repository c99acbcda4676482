"""Lean definitions of the rules and the strategy, generated from the traced model."""

from collections.abc import Mapping, Sequence

from ...checkers.games.strategies import noble
from ...formats.games import VARIANTS, Family
from ...model import Game, Move
from ..games import specification
from ..games.boards import BOX_COLS, BOX_ROWS, SIZE, SymbolicBoards, symbolic_game
from ..games.positions import ANY_POSITION, trace_legal, trace_play
from ..games.tracing import A, B, TracedRules, TracedStrategy
from ..logic.terms import FALSE, Term, any_of, ite, substitute, var
from ..logic.tracer import Symbol
from .factoring import factored
from .printing import expression

_FLAGS = {name: var(name, "Bool") for name in ("boxed", *VARIANTS)}
_NAMES = {
    SIZE: "g.size",
    BOX_ROWS: "g.boxRows",
    BOX_COLS: "g.boxCols",
    **{flag: f"(g.{name} = true)" for name, flag in _FLAGS.items()},
    **{part: f"a.{field}" for part, field in zip(A, Move._fields, strict=True)},
    **{part: f"b.{field}" for part, field in zip(B, Move._fields, strict=True)},
}
_FUNCTIONS = {"placed": "p", "on_board": "Model.onBoard g", "clash": "Model.clash g"}

Definitions = Mapping[str, Sequence[Term]]


def model_definitions() -> str:
    """Traced with boxes and without, the variants left unknown."""
    variants = {name: Symbol(_FLAGS[name]) for name in VARIANTS}
    boxed, plain = (_model(symbolic_game(_game(kind), **variants)) for kind in ("sudoku", "latin"))
    joined = {
        head: [ite(_FLAGS["boxed"], *pair) for pair in zip(boxed[head], plain[head], strict=True)]
        for head in boxed
    }
    return _written(joined)


def textbook_definitions() -> str:
    """Two moves conflict under the plain rules, or under any one further rule in force."""
    plain, boxed = _game("latin"), _game("sudoku")
    sides = specification.block_sides(boxed)
    blocks = {specification.BLOCKS[line]: line // side for line, side in sides.items()}
    conflict = any_of(
        specification.conflict(plain),
        _FLAGS["boxed"] & substitute(specification.conflict(boxed), blocks),
        *(_FLAGS[name] & specification.conflict(_game("latin", name)) for name in VARIANTS),
    )
    return _written(
        {
            "Textbook.isEntry (g : Game) (a : Move) : Prop :=": [specification.is_entry(plain, A)],
            "Textbook.conflict (g : Game) (a b : Move) : Prop :=": [conflict],
        }
    )


def _game(kind: str, *variants: str) -> Game:
    return SymbolicBoards.of(Family(kind, variants)).game


def _model(game: Game) -> Definitions:
    rules, strategy = TracedRules.of(game), TracedStrategy.of(game, noble())
    legal, play = trace_legal(ANY_POSITION, A), trace_play(ANY_POSITION, A, B)
    raises = rules.on_board.raises, rules.clash.raises, legal.raises, *strategy.raises.values()
    return {
        "Model.onBoard (g : Game) (a : Move) : Prop :=": [rules.on_board.term],
        "Model.clash (g : Game) (a b : Move) : Prop :=": [rules.clash.term],
        "Model.legal (g : Game) (p : Position) (a : Move) : Prop :=": legal.values or [FALSE],
        "Model.play (g : Game) (p : Position) (a : Move) : Position := fun b =>": (
            play.values or [FALSE]
        ),
        "Model.opens (g : Game) : Prop :=": [strategy.opens],
        "Model.opening (g : Game) : Move :=": strategy.opening,
        "Model.reply (g : Game) (a : Move) : Move :=": strategy.reply_to_a,
        "Model.raises (g : Game) (p : Position) (a b : Move) : Prop :=": [any_of(*raises)],
        "Model.playRaises (g : Game) (p : Position) (a : Move) : Prop :=": [play.raises],
    }


def _written(definitions: Definitions) -> str:
    lines = ["noncomputable section", "open Classical", "set_option linter.unusedVariables false"]
    for head, terms in definitions.items():
        parts = [expression(factored(term), _NAMES, _FUNCTIONS) for term in terms]
        body = parts[0] if len(parts) == 1 else f"⟨{', '.join(parts)}⟩"
        lines += ["", f"def {head}", f"  {body}"]
    return "\n".join([*lines, "", "end", ""])
