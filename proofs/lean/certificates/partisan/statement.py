"""Who may play, as the Lean text that a reader has to trust."""

from .....model import PLAYERS, AnyGame, Position, may_play, moves_of
from ....compiler.lean import wrapped
from ....compiler.loader import as_condition
from ....compiler.sources import Unsupported
from ....compiler.statement import Boards, comment
from ...moves import spelt


def who_may_play(game: AnyGame) -> str:
    """`Rules.mayPlay`, which the kernel can run, and `partisanGame`. They follow `game`."""
    try:
        boards = Boards.just(game)
        tests = [boards.call(may_play, as_condition, it, boards.a_move).unguarded for it in PLAYERS]
        text, body = boards._compiled(tests)
        left, right = map(body, tests)
    except Unsupported:
        text = comment("These are Python's own answers, since `may_play` cannot be compiled.")
        listed = (", ".join(map(spelt, moves_of(game, Position(), it))) for it in PLAYERS)
        left, right = (f"\n  List.contains [{moves}] a\n" for moves in listed)
    return wrapped(f"""namespace Who

{text}
def left (a : Move) : Bool :={left}
def right (a : Move) : Bool :={right}
end Who

def Rules.mayPlay : Player → Move → Bool
  | .left => Who.left
  | .right => Who.right

def partisanGame : PartisanGame Move := ⟨game, (Rules.mayPlay · ·)⟩
""")
