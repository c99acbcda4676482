/- What Lean proves. The names under `Model` are generated from the traced Python in model/,
and those under `Textbook` from proofs/games/specification.py. -/

/-- LSVS(n) for any n, or Sudoku VS with boxes of any shape, under any of the variants. -/
def Game.Valid (g : Game) : Prop :=
  0 ≤ g.size ∧ (g.boxed → 1 ≤ g.boxRows ∧ 1 ≤ g.boxCols ∧ g.size = g.boxRows * g.boxCols)

def emptyBoard : Position := fun _ => False

inductive Turn | mine | theirs

/-- I have a winning strategy. Whoever cannot move loses, and endless play is no win. -/
inductive IWin (g : Game) : Turn → Position → Prop
  | someMove {p} (m) : Model.legal g p m → IWin g .theirs (Model.play g p m) → IWin g .mine p
  | everyMove {p} : (∀ m, Model.legal g p m → IWin g .mine (Model.play g p m)) → IWin g .theirs p

/-- The opponent is to move, and I win by always giving Noble's reply. -/
inductive MirrorWins (g : Game) : Position → Prop
  | everyMove {p} :
    (∀ m, Model.legal g p m → Model.legal g (Model.play g p m) (Model.reply g m)) →
    (∀ m, Model.legal g p m → MirrorWins g (Model.play g (Model.play g p m) (Model.reply g m))) →
    MirrorWins g p

structure Noble (g : Game) : Prop where
  player1 : IWin g .mine emptyBoard ↔ g.size % 2 = 1
  player2 : IWin g .theirs emptyBoard ↔ g.size % 2 = 0
  oddStrategy : g.size % 2 = 1 → Model.opens g ∧ Model.legal g emptyBoard (Model.opening g) ∧
    MirrorWins g (Model.play g emptyBoard (Model.opening g))
  evenStrategy : g.size % 2 = 0 → ¬ Model.opens g ∧ MirrorWins g emptyBoard
  /-- A weaker rule set could keep all the above true. -/
  textbookMoves : ∀ a, Model.onBoard g a ↔ Textbook.isEntry g a
  textbookClashes : ∀ a b, Model.clash g a b ↔ Textbook.conflict g a b
  /-- The Python raises no exception, except when `play` refuses an illegal move. -/
  neverRaises : ∀ p a b, ¬ Model.raises g p a b ∧ (Model.playRaises g p a ↔ ¬ Model.legal g p a)

def Statement : Prop := ∀ g : Game, g.Valid → Noble g
