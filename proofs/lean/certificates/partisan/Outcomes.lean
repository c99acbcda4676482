/-! Play on the graph of a position's legal moves gives the position's outcome. -/

namespace PartisanGame
variable {M V : Type} {g : PartisanGame M} {misere : Bool} {me : Player} {t : Turn} {p : List M}

theorem wins_impartial_misere (all : ∀ who m, g.mayPlay who m) :
    g.Wins true me t p ↔ g.IWinMisere t p := by
  constructor <;> intro w
  · induction w with
    | noMove _ stuck => exact .noMove fun m l => stuck m ⟨l, all _ m⟩
    | someMove m l _ ih => exact .someMove m l.1 ih
    | everyMove going _ ih =>
      exact .everyMove ((going rfl).imp fun _ => And.left) fun m l => ih m ⟨l, all _ m⟩
  · induction w with
    | noMove stuck => exact .noMove rfl fun m l => stuck m l.1
    | someMove m l _ ih => exact .someMove m ⟨l, all _ m⟩ ih
    | everyMove going _ ih =>
      exact .everyMove (fun _ => going.imp fun m l => ⟨l, all _ m⟩) fun m l => ih m l.1

theorem wins_of_graph {G : Graph V} {move : V → M} {S : List V} {A B : V → Prop}
    (w : G.Wins misere t A B) (leaves : g.Leaves p move G S)
    (mine : ∀ a, A a ↔ a ∈ S ∧ g.mayPlay me (move a))
    (theirs : ∀ b, B b ↔ b ∈ S ∧ g.mayPlay me.other (move b)) : g.Wins misere me t p := by
  have next {S : List V} {C P : V → Prop} (x) (h : ∀ a, C a ↔ a ∈ S ∧ P a) (a) :
      G.spared C x a ↔ a ∈ G.after S x ∧ P a := by simp [Graph.spared, h, and_right_comm]
  induction w generalizing p S with
  | noMove h stuck =>
    refine .noMove h fun m l => ?_
    obtain ⟨a, ha, rfl⟩ := (leaves.legal m).1 l.1
    exact stuck a ((mine a).2 ⟨ha, l.2⟩)
  | someMove a legal _ ih =>
    have ⟨ha, may⟩ := (mine a).1 legal
    exact .someMove (move a) ⟨(leaves.legal _).2 ⟨a, ha, rfl⟩, may⟩
      (ih (leaves.after ha) (next a mine) (next a theirs))
  | everyMove going _ ih =>
    refine .everyMove (fun h => (going h).elim fun b legal => ?_) fun m l => ?_
    · have ⟨hb, may⟩ := (theirs b).1 legal
      exact ⟨move b, (leaves.legal _).2 ⟨b, hb, rfl⟩, may⟩
    · obtain ⟨b, hb, rfl⟩ := (leaves.legal m).1 l.1
      exact ih b ((theirs b).2 ⟨hb, l.2⟩) (leaves.after hb) (next b mine) (next b theirs)

end PartisanGame

/-! Running the checker in the kernel. -/

namespace Certificate
variable {misere : Bool} {claims : Nat → Sides} {g : Matrix} {s : Sides}

noncomputable def argumentTest (misere : Bool) (claims : Nat → Sides) (g : Matrix)
    (arguments : Nat → Argument) (i : Nat) : Bool :=
  (arguments i).proves misere claims i g (claims i)

theorem Below.has {arguments count} {left right : Start} {outcome : Outcome}
    (lemmas : Below (argumentTest misere claims g.clipped arguments) count)
    (graph : Below g.clipped.mutualAt g.size)
    (forLeft : left.shows misere claims count g.clipped s (outcome.starterWins .left))
    (forRight : right.shows misere claims count g.clipped ⟨s.theirs, s.mine⟩
      (outcome.starterWins .right)) : s.Has misere g.clipped outcome := by
  have symm := g.clipped_mutual graph
  have proved (i) : i < count → (claims i).Lost misere g.clipped := by
    induction i using Nat.strongRecOn with | ind i ih =>
    exact fun less => Argument.sound symm (fun j earlier => ih j earlier (by omega)) (lemmas i less)
  exact ⟨Start.sound symm proved forLeft, Start.sound symm proved forRight⟩

/-- The moves of the graph that pass a test. -/
def Matrix.passing (g : Matrix) (test : Nat → Bool) : Nat :=
  unionOf bit ((List.range g.size).filter test)

theorem Matrix.testBit_passing (g : Matrix) (test : Nat → Bool) (a) :
    (g.passing test).testBit a ↔ a ∈ members g.moves ∧ test a := by
  simp [Matrix.passing, testBit_unionOf]

/-- What follows for the position, once the matrix is known to be its graph. -/
theorem hasOutcome {M : Type} {game : Game M} {p : List M} {move : Nat → M} {outcome}
    (leaves : game.Leaves p move g.graph (members g.moves)) (mayPlay : Player → M → Bool)
    (says : s.Has misere g.clipped outcome)
    (left : s.mine = g.passing fun a => mayPlay .left (move a))
    (right : s.theirs = g.passing fun a => mayPlay .right (move a)) :
    PartisanGame.HasOutcome ⟨game, (mayPlay · ·)⟩ misere p outcome := by
  let moves (who) := g.passing fun a => mayPlay who (move a)
  have legal (who) := g.testBit_passing fun a => mayPlay who (move a)
  have leaves : game.Leaves p move g.clipped.graph (members g.moves) := by
    refine ⟨leaves.legal, fun a ha b hb => .trans ?_ (leaves.clash a ha b hb)⟩
    have : Nat.blt a g.size := by simpa using ha
    simp [Matrix.clipped, Matrix.row, this]
  intro who
  have ends :
      Sides.Ends ⟨moves who, moves who.other⟩ misere g.clipped (outcome.starterWins who) := by
    obtain ⟨_, _⟩ := s
    subst left right
    cases who
    · exact says.1
    · exact says.2
  have wins {t} (me) (w) := @PartisanGame.wins_of_graph M Nat ⟨game, (mayPlay · ·)⟩ misere me t p
    _ _ _ _ _ w leaves (legal me) (legal me.other)
  cases starts : outcome.starterWins who <;> simp only [starts, Sides.Ends] at ends
  · have w := wins who.other (t := .theirs) (by rw [who.other_other]; exact ends)
    simpa [w] using fun w' => nomatch PartisanGame.Wins.exclusive (t := .mine) w' w
  · have w := wins who (t := .mine) ends
    simpa [w] using fun w' => nomatch w.exclusive (t' := .theirs) w'

end Certificate
