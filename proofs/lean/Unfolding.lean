/-! Each theorem of `Unfold` is a rewriting rule. Together they turn the compiled definitions into
the formulas that the solvers are given. -/

open Classical in
/-- `if`, with no instance that could differ between two spellings of one condition. -/
noncomputable def when {α} (c : Prop) (a b : α) : α := if c then a else b

noncomputable def pick {α} (place : Int) : Int → α → List α → α
  | _, item, [] => item
  | here, item, next :: rest => when (place = here) item (pick place (here + 1) next rest)

def count {α} : List α → Int
  | [] => 0
  | _ :: rest => count rest + 1

theorem count_eq {α} (items : List α) : count items = items.length := by
  induction items <;> simp [count, *]

theorem pick_eq {α} (other : α) (rest : List α) : ∀ (n : Nat) (here : Int) (item : α),
    n ≤ rest.length → pick (here + n) here item rest = (item :: rest).getD n other := by
  induction rest with
  | nil => intro n _ _ h; simp_all [pick]
  | cons next rest ih =>
    intro n here item h
    cases n with
    | zero => simp [pick, when]
    | succ n =>
      have := ih n (here + 1) next (by simpa using h)
      rw [show here + 1 + n = here + (n + 1 : Nat) by omega] at this
      rw [pick, when, if_neg (by omega), this]; rfl

/- These two are used before a condition is rewritten, while its instance still fits it. -/
theorem if_eq {α c} {_ : Decidable c} {v w : α} : (if c then v else w) = when c v w := by
  by_cases c <;> simp [when, *]
theorem decide_eq {c} {_ : Decidable c} : decide c = when c true false := by
  by_cases c <;> simp [when, *]

theorem Game.same {M} {g h : Game M} (onBoard : ∀ a, g.onBoard a ↔ h.onBoard a)
    (clash : ∀ a b, g.clash a b ↔ h.clash a b) : g = h := by
  cases g; cases h; congr
  · exact funext fun a => propext (onBoard a)
  · exact funext fun a => funext fun b => propext (clash a b)

namespace Unfold
variable {α β : Type} {c p q : Prop} {a b : Bool} {i x y : Int} {s t u : String}
  {v w : α} {xs ys zs : List α}

theorem when_true : when True v w = v := by simp [when]
theorem when_false : when False v w = w := by simp [when]
theorem when_self : when c v v = v := by simp [when]
theorem true_else : when c True q ↔ c ∨ q := by by_cases c <;> simp [when, *]
theorem false_else : when c False q ↔ ¬ c ∧ q := by by_cases c <;> simp [when, *]
theorem else_true : when c p True ↔ ¬ c ∨ p := by by_cases c <;> simp [when, *]
theorem else_false : when c p False ↔ c ∧ p := by by_cases c <;> simp [when, *]
theorem when_bool : when c a b = true ↔ when c (a = true) (b = true) := by
  by_cases c <;> simp [when, *]
theorem when_pair {m n : β} : when c (v, m) (w, n) = (when c v w, when c m n) := by
  by_cases c <;> simp [when, *]

theorem not_eq : (!a) = true ↔ ¬ a = true := by simp
theorem differ [BEq α] : (v != w) = !(v == w) := rfl
theorem same_int : (x == y) = true ↔ x = y := beq_iff_eq
theorem same_choice {m n : Int} : when c x y = when c m n ↔ when c (x = m) (y = n) := by
  by_cases c <;> simp [when, *]
theorem same_bool : (a == b) = true ↔ (a = true ↔ b = true) := by simp
theorem same_pair [BEq α] [BEq β] {m n : β} : ((v, m) == (w, n)) = (v == w && m == n) := rfl
theorem same_string : (s == t) = true ↔ s = t := beq_iff_eq
theorem same_list [BEq α] [LawfulBEq α] : (xs == ys) = true ↔ xs = ys := beq_iff_eq

theorem abs_eq : abs x = when (x < 0) (-x) x := if_eq
theorem min_eq : min x y = when (x ≤ y) x y := by rw [Int.min_def, if_eq]
theorem max_eq : max x y = when (x ≤ y) y x := by rw [Int.max_def, if_eq]
theorem quotient (h : 0 < y) : x.fdiv y = x / y := Int.fdiv_eq_ediv_of_nonneg x (by omega)
theorem remainder (h : 0 < y) : x.fmod y = x % y := Int.fmod_eq_emod_of_nonneg x (by omega)
theorem quotient_neg (h : y < 0) : x.fdiv y = -x / -y := by
  rw [← Int.neg_fdiv_neg, quotient (by omega)]
theorem remainder_neg (h : y < 0) : x.fmod y = -(-x % -y) := by
  rw [← remainder (by omega), Int.neg_fmod_neg, Int.neg_neg]

theorem index_eq [Inhabited α] : index (v :: xs) i = pick (i % (count xs + 1)) 0 v xs := by
  have positive : (0 : Int) < xs.length + 1 := by omega
  have := Int.emod_nonneg i (Int.ne_of_gt positive)
  have := Int.emod_lt_of_pos i positive
  rw [index, ← pick_eq _ _ _ 0 _ (by simp; omega), count_eq]
  congr 1; simp; omega
theorem lookup_eq [BEq α] {m : β} {rest} :
    List.lookup v ((w, m) :: rest) = when ((v == w) = true) (some m) (rest.lookup v) := by
  rw [List.lookup]; split <;> simp [when, *]
theorem default_int : (default : Int) = 0 := rfl
theorem default_bool : (default : Bool) = false := rfl
theorem default_string : (default : String) = "" := rfl
theorem default_pair [Inhabited α] [Inhabited β] : (default : α × β) = (default, default) := rfl

end Unfold

theorem when_apply {α β} (f : α → β) {c v w} : f (when c v w) = when c (f v) (f w) := by
  by_cases c <;> simp [when, *]

namespace Unfold
variable {α β : Type} {c : Prop} {s t u : String} {v : α} {xs ys zs : List α} {o r : Option α}

theorem left_string : when c s t = u ↔ when c (s = u) (t = u) := (when_apply (· = u)).to_iff
theorem right_string : u = when c s t ↔ when c (u = s) (u = t) := (when_apply (u = ·)).to_iff
theorem left_list : when c xs ys = zs ↔ when c (xs = zs) (ys = zs) := (when_apply (· = zs)).to_iff
theorem when_chars : (when c s t).toList = when c s.toList t.toList := when_apply _
theorem when_map {f : α → β} : (when c xs ys).map f = when c (xs.map f) (ys.map f) := when_apply _
theorem when_index [Inhabited α] {i} : index (when c xs ys) i = when c (index xs i) (index ys i) :=
  when_apply (index · i)
theorem when_contains [BEq α] :
    (when c xs ys).contains v = when c (xs.contains v) (ys.contains v) :=
  when_apply (List.contains · v)
theorem when_lookup [BEq α] {xs ys : List (α × β)} :
    (when c xs ys).lookup v = when c (xs.lookup v) (ys.lookup v) := when_apply _
theorem when_some : (when c o r).isSome = when c o.isSome r.isSome := when_apply _
theorem when_get : (when c o r).getD v = when c (o.getD v) (r.getD v) :=
  when_apply (Option.getD · v)
theorem when_quotient {x y z : Int} : x.fdiv (when c y z) = when c (x.fdiv y) (x.fdiv z) :=
  when_apply _
theorem when_remainder {x y z : Int} : x.fmod (when c y z) = when c (x.fmod y) (x.fmod z) :=
  when_apply _

end Unfold
