/-! A table of replies that wins for one side, on the graph of the empty board. -/

namespace Certificate
variable {M : Type} {game : Game M} {move : Nat → M} {g : Matrix} {s : Sides} {reply : Nat → Nat}

/-- The reply to `b` is legal, and their exchange parts no other move from its reply. -/
def Matrix.answers (g : Matrix) (s : Sides) (reply : Nat → Nat) (b : Nat) : Bool :=
  let gone := Nat.lor (g.row b) (g.row (reply b))
  !has s.mine b || has (g.after s.theirs b) (reply b) &&
    (List.range g.size).all fun y => !has s.mine y || has gone y || !has gone (reply y)

theorem Below.lost (ok : Below (g.answers s reply) g.size)
    (small : ∀ b, s.mine.testBit b → b < g.size) : s.Lost false g := by
  have each (b) (h : s.mine.testBit b) := ok b (small b h)
  simp +contextual [Matrix.answers, Matrix.testBit_after] at each
  refine .mirror (R := fun b a => s.mine.testBit b ∧ a = reply b) (members s.mine) (by simp)
    (fun b h => ⟨_, (each b h).1.1, h, rfl⟩) ?_ ?_
  · rintro b _ ⟨h, rfl⟩; simpa using (each b h).1.2
  · rintro b _ ⟨h, rfl⟩ y _ ⟨hy, rfl⟩
    have := (each b h).2 y (small y hy)
    simp; grind

/-- Those that the opponent faces, after the opening if there is one. -/
def Matrix.faced (g : Matrix) (mine theirs : Nat) : Option Nat → Sides → Bool
  | none, s => Nat.beq s.mine theirs && Nat.beq s.theirs mine
  | some a, s =>
    has mine a && Nat.beq s.mine (g.after theirs a) && Nat.beq s.theirs (g.after mine a)

theorem Below.wonFor (ok : Below (g.answers s reply) g.size)
    (leaves : game.Leaves [] move g.graph (members g.moves)) (mayPlay : Player → M → Bool)
    (me : Player) (opening : Option Nat)
    (sides : g.faced (g.passing fun a => mayPlay me (move a))
      (g.passing fun a => mayPlay me.other (move a)) opening s) :
    PartisanGame.WonFor ⟨game, (mayPlay · ·)⟩ me (if opening.isSome then 1 else 2) := by
  have legal (who) := g.testBit_passing fun a => mayPlay who (move a)
  have wins {t} (w) := @PartisanGame.wins_of_graph M Nat ⟨game, (mayPlay · ·)⟩ false me t []
    _ _ _ _ _ w leaves (legal me) (legal me.other)
  cases opening <;> simp only [Matrix.faced, Bool.and_eq_true, Nat.beq_eq, has_eq] at sides
  · have lost := ok.lost (by simp +contextual [sides.1, legal])
    rw [Sides.Lost, sides.1, sides.2] at lost
    exact .inr ⟨rfl, wins lost, fun w' => nomatch (wins lost).exclusive w'⟩
  · have lost := ok.lost (by simp +contextual [sides.1.2, Matrix.testBit_after, legal])
    rw [Sides.Lost, sides.1.2, sides.2, ← Matrix.spared_eq, ← Matrix.spared_eq] at lost
    have w := wins (.someMove _ sides.1.1 lost)
    exact .inl ⟨rfl, w, fun w' => nomatch w.exclusive w'⟩

end Certificate
