/- The types over which the generated definitions range. -/

structure Move where
  row : Int
  col : Int
  digit : Int
  deriving DecidableEq

/-- A square board. `boxRows` and `boxCols` matter only when it is `boxed`. -/
structure Game where
  size : Int
  boxed : Bool
  boxRows : Int
  boxCols : Int
  diagonal : Bool
  king : Bool
  knight : Bool

/-- The set of moves made so far. -/
def Position := Move → Prop

/-- Python's `//`, which rounds down. Lean's `/` agrees with it for positive divisors only. -/
def floorDiv (a b : Int) : Int := Int.fdiv a b
