/-!
What the words of an exported statement mean. This file is trusted, and has only definitions.

Every function is total. Where Python would raise or never return, it gives some value, and the
statement has a separate conclusion that this does not happen.
-/
namespace Py
variable {α β P M : Type}

/-! ## Numbers -/

def abs (a : Int) : Int := max a (-a)
def div (a b : Int) : Int := a.fdiv b
def mod (a b : Int) : Int := a.fmod b
def pow (a b : Int) : Int := a ^ b.toNat
def isqrt (a : Int) : Int := a.toNat.sqrt
def gcd (a b : Int) : Int := a.gcd b

/-- In two's complement, where `negSucc a` is `~a`. -/
def xor : Int → Int → Int
  | .ofNat a, .ofNat b | .negSucc a, .negSucc b => .ofNat (a ^^^ b)
  | .ofNat a, .negSucc b | .negSucc a, .ofNat b => .negSucc (a ^^^ b)
def bitand (a b : Int) : Int := (a + b - xor a b) / 2
def bitor (a b : Int) : Int := (a + b + xor a b) / 2

/-! ## Lists -/

/-- Equality under a name of its own, which tells a tactic to compare the items. -/
def same (xs ys : List α) : Prop := xs = ys
instance [DecidableEq α] (xs ys : List α) : Decidable (same xs ys) :=
  inferInstanceAs (Decidable (xs = ys))

def len (xs : List α) : Int := xs.length
/-- A negative index counts from the end. -/
def place (xs : List α) (i : Int) : Nat := (if i < 0 then i + len xs else i).toNat
def get [Inhabited α] (xs : List α) (i : Int) : α := xs.getD (place xs i) default
def concat (xs ys : List α) : List α := xs ++ ys
def times (xs : List α) (n : Int) : List α := (List.replicate n.toNat xs).flatten
def reversed (xs : List α) : List α := xs.reverse
def zip (xs : List α) (ys : List β) : List (α × β) := xs.zip ys
def map (f : α → β) (xs : List α) : List β := xs.map f
def filter (f : α → Bool) (xs : List α) : List α := xs.filter f
def flatMap (f : α → List β) (xs : List α) : List β := xs.flatMap f
def sum (xs : List Int) : Int := xs.sum

def range (a b : Int) : List Int := (List.range (b - a).toNat).map fun k : Nat => a + k
def rangeBy (a b step : Int) : List Int := map (a + · * step) (range 0 (-div (a - b) step))
def enumerate (xs : List α) (start : Int) : List (Int × α) := zip (range start (start + len xs)) xs

/-- `xs[:stop]` -/
def upto (xs : List α) (stop : Int) : List α := xs.take (place xs stop)
/-- `xs[start:]` -/
def onward (xs : List α) (start : Int) : List α := xs.drop (place xs start)
/-- `xs[start:stop]` -/
def between (xs : List α) (start stop : Int) : List α := (upto xs stop).drop (place xs start)
/-- `xs[start:stop:step]` -/
def slice [Inhabited α] (xs : List α) (start stop : Option Int) (step : Int) : List α :=
  let (first, last) := if step < 0 then (len xs - 1, -1) else (0, len xs)
  let clip i := max (min first last) (min (max first last) (if i < 0 then i + len xs else i))
  map (get xs) (rangeBy (start.elim first clip) (stop.elim last clip) step)

/-- The least natural number that is not in the list. -/
def mex (xs : List Int) : Int := ((range 0 (len xs)).find? (· ∉ xs)).getD (len xs)

/-! ## Order: tuples and lists are compared item by item -/

class Ordered (α : Type) where
  less : α → α → Bool
export Ordered (less)

def lessList [Ordered α] : List α → List α → Bool
  | _, [] => false
  | [], _ :: _ => true
  | x :: xs, y :: ys => less x y || !less y x && lessList xs ys
instance : Ordered Int := ⟨fun a b => a < b⟩
instance : Ordered Bool := ⟨fun a b => !a && b⟩
instance : Ordered Unit := ⟨fun _ _ => false⟩
instance [Ordered α] : Ordered (List α) := ⟨lessList⟩
instance [Ordered α] [Ordered β] : Ordered (α × β) :=
  ⟨fun a b => less a.1 b.1 || !less b.1 a.1 && less a.2 b.2⟩

def least [Ordered α] (a b : α) : α := if less b a then b else a
def greatest [Ordered α] (a b : α) : α := if less a b then b else a
def minimum [Ordered α] : List α → α → α
  | [], otherwise => otherwise
  | x :: xs, _ => xs.foldr least x
def maximum [Ordered α] : List α → α → α
  | [], otherwise => otherwise
  | x :: xs, _ => xs.foldr greatest x

def insert [Ordered α] (x : α) : List α → List α
  | [] => [x]
  | y :: ys => if less y x then y :: insert x ys else x :: y :: ys
def sorted [Ordered α] (xs : List α) : List α := xs.foldr insert []
def distinct [Ordered α] [DecidableEq α] (xs : List α) : List α :=
  sorted (xs.foldr (fun x seen => if x ∈ seen then seen else x :: seen) [])

def lists [Ordered α] [DecidableEq α] (length : Int) (values : List α) : List (List α) :=
  if length < 0 then [] else
  length.toNat.repeat (fun tails => flatMap (fun x => map (x :: ·) tails) (distinct values)) [[]]
def partitions (height width : Int) : List (List Int) := fitting height.toNat width where
  fitting : Nat → Int → List (List Int)
    | 0, _ => []
    | h + 1, w => flatMap (fun row => [row] :: map (row :: ·) (fitting h row)) (range 1 (w + 1))

/-! ## Recursion

`step` is the body of a definition, with its own calls as a parameter. A call that is cut off gives
`default`. For the predicate that says that a definition returns, that is `false`.
-/

/-- Calls are cut off unless they lower `measure`, and not below 0. -/
def recursive [Inhabited β] (measure : α → Int) (step : (α → β) → α → β) (x : α) : β :=
  run ((measure x).toNat + 1) x
where run : Nat → α → β
  | 0, _ => default
  | n + 1, x => step (fun y => if 0 ≤ measure y ∧ measure y < measure x then run n y else default) x

/-- Where no measure is known, calls are cut off at a fixed depth. -/
def unrolled [Inhabited β] (step : (α → β) → α → β) : α → β :=
  Nat.repeat step 10000 fun _ => default

/-! ## Games -/

structure Game (P M : Type) where
  isPosition : P → Bool
  movesOf : P → List M
  after : P → M → P
  /-- For the player who has no move: -1 in normal play, 1 in misère play. -/
  score : P → Int
  /-- Whether the other four are defined at a position. -/
  rulesDefined : P → Bool

/-- Something that is computed backward, from the positions one move away. -/
structure Notion (P β : Type) where
  combine : P → List β → β
  /-- Whether one such option settles it, whatever the others are. -/
  decisive : β → Bool := fun _ => false

namespace Game
variable (G : Game P M)

def Playable (p : P) : Prop := G.rulesDefined p ∧ G.isPosition p

/-- Backward induction gives a position this value, and visits only positions that are `allowed`. -/
inductive Has (N : Notion P β) (allowed : P → Prop) : P → β → Prop
  | all {p} (value : M → β) : allowed p →
      (∀ m ∈ G.movesOf p, Has N allowed (G.after p m) (value m)) →
      Has N allowed p (N.combine p ((G.movesOf p).map value))
  | one {p m v} : allowed p → m ∈ G.movesOf p → Has N allowed (G.after p m) v → N.decisive v →
      Has N allowed p (N.combine p [v])

open Classical in
noncomputable def solved (N : Notion P β) (p : P) : Bool := ∃ v, G.Has N G.Playable p v
noncomputable def find [Inhabited β] (N : Notion P β) (p : P) : β :=
  Classical.epsilon (G.Has N (fun _ => True) p)

def valueRule : Notion P Int where
  combine p vs := if vs = [] then G.score p else if -1 ∈ vs then 1 else if 0 ∈ vs then 0 else -1
  decisive v := v = -1
def grundyRule (_ : Game P M) : Notion P Int where
  combine _ vs := mex vs
def longestRule (_ : Game P M) : Notion P Int where
  combine _ vs := maximum vs (-1) + 1
def reachableRule [Ordered P] [DecidableEq P] (_ : Game P M) : Notion P (List P) where
  combine p vs := distinct (p :: vs.flatten)

/-- With best play, for the player to move: -1 is a loss, 0 a draw and 1 a win. -/
noncomputable def value (p : P) : Int := G.find G.valueRule p
noncomputable def winning (p : P) : Bool := 0 < G.value p
noncomputable def grundy (p : P) : Int := G.find G.grundyRule p
noncomputable def longest (p : P) : Int := G.find G.longestRule p
noncomputable def reachable [Ordered P] [DecidableEq P] (p : P) : List P := G.find G.reachableRule p

/-- Every play from here comes to an end, and keeps to valid positions. -/
inductive Ends : P → Prop
  | intro {p} : G.Playable p → (∀ m ∈ G.movesOf p, Ends (G.after p m)) → Ends p
def Sound : Prop := ∀ p, G.isPosition p → G.Ends p

end Game
end Py
