/- The proof of `Statement`. None of it need be read or trusted: the kernel checks it.
Wherever it opens a generated definition it leaves the work to automation, so that a harmless
change to the model needs no change here. -/

set_option linter.unusedSimpArgs false

open Model Textbook

variable {g : Game} {p : Position} {a b : Move}

/-! ## A stepping stone between the two generated forms of the rules, easier for `grind` -/

def dist (x y : Int) : Int := if x - y < 0 then 0 - (x - y) else x - y

def SameBox (g : Game) (a b : Move) : Prop :=
  floorDiv a.row g.boxRows = floorDiv b.row g.boxRows ∧
  floorDiv a.col g.boxCols = floorDiv b.col g.boxCols

def SameDiagonal (g : Game) (a b : Move) : Prop :=
  a.col = a.row ∧ b.col = b.row ∨ a.col = g.size - 1 - a.row ∧ b.col = g.size - 1 - b.row

def Apart (a b : Move) (down across : Int) : Prop :=
  dist a.row b.row = down ∧ dist a.col b.col = across

def Sees (g : Game) (a b : Move) : Prop :=
  a.row = b.row ∨ a.col = b.col ∨ g.boxed ∧ SameBox g a b ∨ g.diagonal ∧ SameDiagonal g a b ∨
  g.king ∧ Apart a b 1 1 ∨ g.knight ∧ (Apart a b 1 2 ∨ Apart a b 2 1)

def Conflict (g : Game) (a b : Move) : Prop :=
  a.row = b.row ∧ a.col = b.col ∨ a.digit = b.digit ∧ Sees g a b

theorem dist_eq {x y k : Int} (_ : 0 ≤ k) : dist x y = k ↔ y = x + k ∨ y = x + -k := by
  unfold dist
  omega

theorem conflict_iff : conflict g a b ↔ Conflict g a b := by
  have turned (x y : Int) : y = x + 0 ↔ x = y := by omega
  simp only [conflict, Conflict, Sees, SameBox, SameDiagonal, Apart, dist_eq, Int.reduceLE, turned]
  by_cases a.digit = b.digit <;> by_cases row : a.row = b.row <;> by_cases col : a.col = b.col <;>
    simp only [*, and_true, true_and, and_false, false_and, or_false, false_or, true_or, or_true]
  simp only [or_and_right, and_or_left, Int.reduceNeg]
  ac_nf

/-! ## The model -/

theorem onBoard_iff : onBoard g a ↔ isEntry g a := by
  unfold onBoard isEntry
  grind

theorem clash_iff : clash g a b ↔ Conflict g a b := by
  have fold (x y : Int) : (if x - y < 0 then 0 - (x - y) else x - y) = dist x y := rfl
  have swap (x y : Int) : dist y x = dist x y := by unfold dist; omega
  simp only [clash, Conflict, Sees, SameBox, SameDiagonal, Apart, fold, swap a.row, swap a.col]
  clear fold swap
  by_cases a.digit = b.digit <;> by_cases a.row = b.row <;> by_cases a.col = b.col <;>
    simp [*] <;> grind (splits := 40) -ring -linarith -ac -mbtc

theorem legal_iff : legal g p a ↔ isEntry g a ∧ ∀ b, p b → ¬ Conflict g a b := by
  have parts (q : Move → Prop) : (∀ b, q b) ↔ ∀ x y z, q ⟨x, y, z⟩ :=
    ⟨fun h _ _ _ => h _, fun h _ => h ..⟩
  cases a
  simp only [legal, parts, ← onBoard_iff, ← clash_iff]
  grind

theorem play_iff (h : legal g p a) : play g p a b ↔ b = a ∨ p b := by
  cases a; cases b
  simp only [play, legal, Move.mk.injEq] at *
  all_goals grind

theorem never_raises (valid : g.Valid) :
    ¬ raises g p a b ∧ (playRaises g p a ↔ ¬ legal g p a) := by
  unfold Game.Valid raises playRaises legal at *
  grind

/-! ## The mirror -/

/-- The box lemma: the mirror image of band i is band q-1-i. -/
theorem box_mirror {p q x y : Int} (hp : 1 ≤ p) (h : x + y = p * q - 1) :
    floorDiv y p = q - 1 - floorDiv x p := by
  have hp' : 0 < p := by omega
  simp only [floorDiv, Int.fdiv_eq_ediv_of_nonneg _ (Int.le_of_lt hp')]
  have := Int.mul_ediv_add_emod x p
  have := Int.emod_nonneg x (Int.ne_of_gt hp')
  have := Int.emod_lt_of_pos x hp'
  exact ((Int.ediv_emod_unique (r := p - 1 - x % p) hp').2 (by grind)).1

/-- `b` is in the cell opposite that of `a`. -/
def Opposite (g : Game) (a b : Move) : Prop :=
  b.row = g.size - 1 - a.row ∧ b.col = g.size - 1 - a.col

theorem opposite_boxes (valid : g.Valid) (h : Opposite g a b) (boxed : g.boxed) :
    floorDiv b.row g.boxRows = g.boxCols - 1 - floorDiv a.row g.boxRows ∧
    floorDiv b.col g.boxCols = g.boxRows - 1 - floorDiv a.col g.boxCols := by
  obtain ⟨hp, hq, _⟩ := valid.2 boxed
  exact ⟨box_mirror hp (by grind [Opposite]), box_mirror hq (by grind [Opposite])⟩

theorem opens_iff : opens g ↔ g.size % 2 = 1 := by
  unfold opens
  grind

theorem reply_opposite : Opposite g a (reply g a) := by
  unfold Opposite reply
  grind

theorem reply_entry (h : isEntry g a) : isEntry g (reply g a) := by
  unfold isEntry reply at *
  grind

theorem reply_digits (ha : isEntry g a) (hb : isEntry g b) :
    ((reply g b).digit = a.digit ↔ b.digit = (reply g a).digit) ∧
    ((reply g b).digit = (reply g a).digit ↔ b.digit = a.digit) := by
  unfold isEntry reply at *
  grind

theorem own_digit (h : isEntry g a) (own : (reply g a).digit = a.digit) :
    opens g ∧ a.digit = (opening g).digit := by
  unfold isEntry reply opens opening at *
  grind

theorem opening_central (valid : g.Valid) (h : opens g) :
    isEntry g (opening g) ∧ Opposite g (opening g) (opening g) ∧
    (reply g (opening g)).digit = (opening g).digit := by
  unfold Game.Valid isEntry Opposite reply opens opening at *
  grind

/-- The half turn keeps conflicts, so long as equal digits stay equal. -/
theorem conflict_turned {a' b' : Move} (valid : g.Valid)
    (ha : Opposite g a a') (hb : Opposite g b b') (digits : a'.digit = b'.digit → a.digit = b.digit)
    (h : Conflict g a' b') : Conflict g a b := by
  have row : a'.row = b'.row → a.row = b.row := by unfold Opposite at *; omega
  have col : a'.col = b'.col → a.col = b.col := by unfold Opposite at *; omega
  have box : g.boxed → SameBox g a' b' → SameBox g a b := fun boxed => by
    have := opposite_boxes valid ha boxed
    have := opposite_boxes valid hb boxed
    unfold SameBox; omega
  have diagonal : SameDiagonal g a' b' → SameDiagonal g a b := by
    unfold Opposite SameDiagonal at *; omega
  have down : dist a'.row b'.row = dist a.row b.row := by unfold Opposite dist at *; omega
  have across : dist a'.col b'.col = dist a.col b.col := by unfold Opposite dist at *; omega
  refine h.imp (And.imp row col) <| And.imp digits <| Or.imp row <| Or.imp col <|
    Or.imp (fun h => ⟨h.1, box h.1 h.2⟩) <| Or.imp (And.imp_right diagonal) ?_
  simp only [Apart, down, across, imp_self]

/-- A move can conflict with its own image only where it conflicts with the centre. -/
theorem conflict_own {a' c : Move} (valid : g.Valid) (ha : Opposite g a a')
    (h : Conflict g a' a) (hc : Opposite g c c) (digits : a'.digit = a.digit → a.digit = c.digit) :
    Conflict g a c := by
  have : a'.row = a.row → a.row = c.row := by unfold Opposite at *; omega
  have : a'.col = a.col → a.col = c.col := by unfold Opposite at *; omega
  have : g.boxed → SameBox g a' a → SameBox g a c := fun boxed => by
    have := opposite_boxes valid ha boxed
    have := opposite_boxes valid hc boxed
    unfold SameBox; omega
  have : SameDiagonal g a' a → SameDiagonal g a c := by unfold Opposite SameDiagonal at *; omega
  have : dist a'.row a.row ≠ 1 ∧ dist a'.col a.col ≠ 1 := by unfold Opposite dist at *; omega
  unfold Conflict Sees Apart at *
  grind (splits := 20) -ring -lia -linarith

theorem conflict_own_odd {a' : Move} (ha : Opposite g a a') (h : Conflict g a' a) :
    g.size % 2 = 1 ∨ a'.digit = a.digit :=
  h.imp (by unfold Opposite at ha; omega) And.left

theorem conflict_self : Conflict g a a := .inl ⟨rfl, rfl⟩

/-! ## The invariant -/

/-- The opening is in place, and the position is its own image as far as conflicts can tell. -/
structure Mirrored (g : Game) (p : Position) : Prop where
  centre : opens g → p (opening g)
  images : ∀ a, p a → ∃ b, p b ∧ Opposite g b a ∧
    ∀ m, isEntry g m → (reply g m).digit = a.digit → m.digit = b.digit

theorem reply_legal (valid : g.Valid) (safe : Mirrored g p) (h : legal g p a) :
    legal g (play g p a) (reply g a) := by
  obtain ⟨entry, free⟩ := legal_iff.1 h
  refine legal_iff.2 ⟨reply_entry entry, fun b placed clashes => ?_⟩
  rcases (play_iff h).1 placed with rfl | placed
  · have odd : opens g := (conflict_own_odd reply_opposite clashes).elim opens_iff.2
      fun own => (own_digit entry own).1
    exact free _ (safe.centre odd) <| conflict_own valid reply_opposite clashes
      (opening_central valid odd).2.1 fun own => (own_digit entry own).2
  · obtain ⟨c, placed, opposite, digits⟩ := safe.images b placed
    exact free c placed (conflict_turned valid reply_opposite opposite (digits a entry) clashes)

theorem Mirrored.exchange (valid : g.Valid) (safe : Mirrored g p) (h : legal g p a) :
    Mirrored g (play g (play g p a) (reply g a)) := by
  have entry := (legal_iff.1 h).1
  have after b : play g (play g p a) (reply g a) b ↔ b = reply g a ∨ b = a ∨ p b := by
    rw [play_iff (reply_legal valid safe h), play_iff h]
  refine ⟨?_, ?_⟩ <;> simp only [after]
  · exact fun odd => .inr (.inr (safe.centre odd))
  · rintro b (rfl | rfl | placed)
    · exact ⟨a, by simp, reply_opposite, fun _ hm => (reply_digits entry hm).2.1⟩
    · have := @reply_opposite g b
      exact ⟨reply g b, by simp, by grind [Opposite], fun _ hm => (reply_digits entry hm).1.1⟩
    · obtain ⟨c, placed, rest⟩ := safe.images b placed
      exact ⟨c, by simp [placed], rest⟩

/-! ## Play ends, and the player who can always reply wins -/

theorem finitely_many_moves (g : Game) : ∃ moves : List Move, ∀ a, isEntry g a → a ∈ moves := by
  let numbers : List Int := (List.range (g.size.toNat + 1)).map Int.ofNat
  have listed (x : Int) (_ : 0 ≤ x) (_ : x ≤ g.size) : x ∈ numbers :=
    List.mem_map.2 ⟨x.toNat, List.mem_range.2 (by omega), by simp; omega⟩
  refine ⟨numbers.flatMap fun x => numbers.flatMap fun y => numbers.map fun z => ⟨x, y, z⟩, ?_⟩
  intro ⟨x, y, z⟩ entry
  simp only [List.mem_flatMap, List.mem_map]
  refine ⟨x, listed x ?_ ?_, y, listed y ?_ ?_, z, listed z ?_ ?_, rfl⟩ <;> grind [isEntry]

theorem legal_earlier (h : legal g p a) (later : legal g (play g p a) b) :
    legal g p b ∧ b ≠ a := by
  have := @conflict_self g a
  simp only [legal_iff, play_iff h] at later ⊢
  grind

theorem wins_within (valid : g.Valid) (moves : List Move) {p : Position} (safe : Mirrored g p)
    (left : ∀ a, legal g p a → a ∈ moves) : MirrorWins g p :=
  .everyMove (fun _ => reply_legal valid safe) fun a h =>
    have := left a h
    wins_within valid (moves.erase a) (safe.exchange valid h) fun b later =>
      have between := (legal_earlier (reply_legal valid safe h) later).1
      have ⟨before, differs⟩ := legal_earlier h between
      (List.mem_erase_of_ne differs).2 (left b before)
termination_by moves.length
decreasing_by grind [List.length_pos_of_mem]

theorem Mirrored.wins (valid : g.Valid) (safe : Mirrored g p) : MirrorWins g p :=
  have ⟨moves, all⟩ := finitely_many_moves g
  wins_within valid moves safe fun a h => all a (legal_iff.1 h).1

theorem MirrorWins.iWin (h : MirrorWins g p) : IWin g .theirs p := by
  induction h with
  | everyMove answers _ wins => exact .everyMove fun a h => .someMove _ (answers a h) (wins a h)

theorem one_winner {turn other : Turn} (h : IWin g turn p) (rival : IWin g other p) :
    turn = other := by
  induction h generalizing other with
  | someMove a h _ ih => cases rival with
    | someMove => rfl
    | everyMove all => cases ih (all a h)
  | everyMove _ ih => cases rival with
    | someMove a h next => cases ih a h next
    | everyMove => rfl

theorem odd_strategy (valid : g.Valid) (odd : opens g) :
    legal g emptyBoard (opening g) ∧ MirrorWins g (play g emptyBoard (opening g)) := by
  obtain ⟨entry, opposite, own⟩ := opening_central valid odd
  have h : legal g emptyBoard (opening g) := legal_iff.2 ⟨entry, nofun⟩
  refine ⟨h, Mirrored.wins valid ⟨?_, ?_⟩⟩ <;> simp only [play_iff h, emptyBoard, or_false]
  · simp
  · rintro _ rfl
    exact ⟨_, rfl, opposite, fun _ hm same => own ▸ (reply_digits entry hm).1.1 same⟩

theorem noble : Statement := fun g valid => by
  have odd (h : g.size % 2 = 1) := And.intro (opens_iff.2 h) (odd_strategy valid (opens_iff.2 h))
  have even (h : g.size % 2 = 0) : ¬ opens g ∧ MirrorWins g emptyBoard :=
    have second : ¬ opens g := by rw [opens_iff]; omega
    ⟨second, Mirrored.wins valid ⟨fun h => second h, nofun⟩⟩
  have first h : IWin g .mine emptyBoard := .someMove _ (odd h).2.1 (odd h).2.2.iWin
  have second h : IWin g .theirs emptyBoard := (even h).2.iWin
  have parity := Int.emod_two_eq g.size
  exact {
    player1 := ⟨fun w => parity.resolve_left fun h => (nomatch one_winner w (second h)), first⟩
    player2 := ⟨fun w => parity.resolve_right fun h => (nomatch one_winner w (first h)), second⟩
    oddStrategy := odd
    evenStrategy := even
    textbookMoves := fun _ => onBoard_iff
    textbookClashes := fun _ _ => clash_iff.trans conflict_iff.symm
    neverRaises := fun _ _ _ => never_raises valid }
