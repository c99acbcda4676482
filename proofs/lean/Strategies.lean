/-! Strategies, for moves of any shape. The hypotheses of each principle are, word for word, the
obligations that the solvers are given. -/

namespace Placement
open Game
variable {M : Type} [Coordinates M] {g : Game M} {winner : Int} {opens : Prop} {opening lowest limit : M}
  {reply : M → M}

open Classical in
/-- The position in which the opponent first moves. -/
noncomputable def start (opens : Prop) (opening : M) := if opens then [opening] else []

omit [Coordinates M] in
theorem legal_start {m} :
    g.Legal (start opens opening) m ↔ g.onBoard m ∧ (¬ opens ∨ ¬ g.clash m opening) := by
  by_cases opens <;> simp [start, Legal, *]

abbrev Free (g : Game M) (opens : Prop) (opening m : M) := ¬ opens ∨ ¬ g.clash m opening

variable
  (symmetric : ∀ a b, g.onBoard a → g.onBoard b → g.clash a b → g.clash b a)
  (once : ∀ a, g.onBoard a → g.clash a a)

include symmetric once in
theorem sound_within
    (bounded : ∀ a, g.onBoard a → Coordinates.Within lowest limit a) : g.Sound :=
  ⟨⟨(List.range _).map (Coordinates.candidate lowest limit), fun a h =>
    List.mem_map.2 ((bounded a h).listed.imp fun _ is => ⟨List.mem_range.2 is.1, is.2⟩)⟩,
    symmetric, once⟩

variable (bounded : ∀ a, g.onBoard a → Coordinates.Within lowest limit a)

section Partisan
variable {leftMay rightMay mine theirs : M → Prop} {me : Player}
  (own : (g.withSides leftMay rightMay).mayPlay me = mine)
  (other : (g.withSides leftMay rightMay).mayPlay me.other = theirs)
  (opensWell : ¬ opens ∨ g.onBoard opening ∧ mine opening)
  (first : ∀ a, g.onBoard a ∧ Free g opens opening a → theirs a →
    (g.onBoard (reply a) ∧ Free g opens opening (reply a) ∧ ¬ g.clash (reply a) a) ∧ mine (reply a))
  (second : ∀ a b, g.onBoard a ∧ Free g opens opening a →
    g.onBoard b ∧ Free g opens opening b ∧ ¬ g.clash b a ∧ ¬ g.clash b (reply a) →
    theirs a → theirs b → ¬ g.clash (reply b) a ∧ ¬ g.clash (reply b) (reply a))

omit [Coordinates M] in
include first second in
theorem two_exchanges_of : g.TwoExchanges theirs (start opens opening) reply := by
  constructor <;> simp only [legal_cons, legal_start]
  · exact fun a own l => and_assoc.2 (first a l own).1
  · intro a b ownA ownB la ⟨⟨lb, afterA⟩, afterReply⟩
    have ⟨on, free, apart⟩ := (first b lb ownB).1
    have both := second a b la ⟨lb.1, lb.2, afterA, afterReply⟩ ownA ownB
    exact ⟨⟨⟨⟨on, free⟩, both.1⟩, both.2⟩, apart⟩

include symmetric once bounded own other opensWell first second in
theorem wins_for (side : opens ∧ winner = 1 ∨ ¬ opens ∧ winner = 2) :
    (g.withSides leftMay rightMay).WonFor me winner := by
  subst own other
  have lost := Sound.paired_wins (g := g.withSides leftMay rightMay)
    (sound_within symmetric once bounded) (two_exchanges_of first second)
    (fun a l => (first a (legal_start.1 l.1) l.2).2) _ paired_start
  rcases side with ⟨h, rfl⟩ | ⟨h, rfl⟩ <;> simp only [start, h, if_true, if_false] at lost
  · have ⟨exists_, may⟩ := opensWell.resolve_left (· h)
    have w := PartisanGame.Wins.someMove opening ⟨legal_nil.2 exists_, may⟩ lost
    exact .inl ⟨rfl, w, fun w' => nomatch w.exclusive w'⟩
  · exact .inr ⟨rfl, lost, fun w' => nomatch lost.exclusive w'⟩

end Partisan

/-! Impartial play is the case in which both players have every move. -/

variable (opensWell : ¬ opens ∨ g.onBoard opening)
  (first : ∀ a, g.onBoard a ∧ Free g opens opening a →
    g.onBoard (reply a) ∧ Free g opens opening (reply a) ∧ ¬ g.clash (reply a) a)
  (second : ∀ a b, g.onBoard a ∧ Free g opens opening a →
    g.onBoard b ∧ Free g opens opening b ∧ ¬ g.clash b a ∧ ¬ g.clash b (reply a) →
    ¬ g.clash (reply b) a ∧ ¬ g.clash (reply b) (reply a))

section
omit [Coordinates M]

include first second in
theorem two_exchanges : g.TwoExchanges (fun _ => True) (start opens opening) reply :=
  two_exchanges_of (mine := fun _ => True) (fun a l _ => ⟨first a l, trivial⟩)
    fun a b la lb _ _ => second a b la lb

include opensWell first second in
theorem replies_legal : g.Reached (start opens opening) ∧
    ∀ p m, g.Faced (start opens opening) reply p → g.Legal p m → g.Legal (m :: p) (reply m) := by
  refine ⟨?_, fun _ _ faced => (two_exchanges first second).answers faced.paired trivial⟩
  unfold start; split
  · exact .move .empty (legal_nil.2 (opensWell.resolve_left (· ‹_›)))
  · exact .empty

include first second in
theorem start_lost (s : g.Sound) : g.IWin .theirs (start opens opening) :=
  impartial_wins.1 (s.paired_wins (g := g.impartial) (me := .left) (two_exchanges first second)
    (fun _ _ => trivial) _ paired_start)

end

include symmetric once bounded opensWell first second in
theorem strategy_wins (side : opens ∧ winner = 1 ∨ ¬ opens ∧ winner = 2) : g.WonBy winner := by
  have s := sound_within symmetric once bounded
  have lost := start_lost first second s
  rcases side with ⟨h, rfl⟩ | ⟨h, rfl⟩ <;> simp only [start, h, if_true, if_false] at lost
  · exact s.first (.someMove opening (legal_nil.2 (opensWell.resolve_left (· ‹_›))) lost)
  · exact s.second lost

end Placement
