import Verify.Games
/-!
A table of solved positions, which the interpreter supplies and Lean's kernel checks entry by entry.
Evaluating a game straight from its definition would take exponential time.
-/
namespace Py
variable {α β P M : Type}

/-- A number to file a position under. Two positions may share one, but then only one is found. -/
class Keyed (α : Type) where
  key : α → Nat → Nat
export Keyed (key)

def mix (digit seed : Nat) : Nat := Nat.mod (Nat.add (Nat.mul seed 1000003) digit) 2305843009213693951
instance : Keyed Unit := ⟨fun _ seed => seed⟩
instance : Keyed Bool := ⟨fun b => mix b.toNat⟩
noncomputable instance : Keyed Int :=
  ⟨fun i => mix (i.rec (Nat.mul 2) fun n => Nat.add (Nat.mul 2 n) 1)⟩
instance [Keyed α] [Keyed β] : Keyed (α × β) := ⟨fun p seed => key p.1 (key p.2 seed)⟩
noncomputable instance [Keyed α] : Keyed (List α) :=
  ⟨fun xs seed => xs.rec (mix 1 seed) fun x _ rest => key x rest⟩

structure Entry (P β : Type) where
  position : P
  value : β
  /-- Above that of every entry that this one rests on. -/
  rank : Nat
  /-- Which move settles it, if one does. -/
  move : Option Nat

inductive Table (P β : Type)
  | leaf
  | node (left : Table P β) (key : Nat) (entry : Entry P β) (right : Table P β)

namespace Table
noncomputable def all (test : Entry P β → Bool) (table : Table P β) : Bool :=
  table.rec true fun _ _ entry _ left right => test entry && (left && right)
noncomputable def search (table : Table P β) (sought : Nat) : Option (Entry P β) :=
  table.rec none fun _ key entry _ left right =>
    (Nat.ble sought key).rec right ((Nat.beq sought key).rec left (some entry))

theorem all_node {test} {left right : Table P β} {key entry} (h : test entry = true)
    (l : left.all test = true) (r : right.all test = true) :
    (node left key entry right).all test = true :=
  show (test entry && (left.all test && right.all test)) = true by rw [h, l, r]; rfl
theorem all_search {test} {table : Table P β} {k e} (h : table.all test) (s : table.search k = some e) :
    test e := by
  induction table with
  | leaf => cases s
  | node left key entry right ihl ihr =>
    have h : test entry && (left.all test && right.all test) := h
    have s : (Nat.ble k key).rec (right.search k) ((Nat.beq k key).rec (left.search k) (some entry))
      = some e := s
    simp only [Bool.and_eq_true] at h
    generalize Nat.ble k key = below, Nat.beq k key = equal at s
    cases below; exact ihr h.2.2 s; cases equal; exact ihl h.2.1 s; cases s; exact h.1

variable [Keyed P] [DecidableEq P] [DecidableEq β] [Inhabited β]

noncomputable def find (table : Table P β) (p : P) : Option (Entry P β) :=
  (table.search (key p 0)).filter fun e => p = e.position
noncomputable def valueAt (table : Table P β) (p : P) : β := ((table.find p).map (·.value)).getD default
noncomputable def earlier (table : Table P β) (rank : Nat) (p : P) : Bool :=
  (table.find p).any fun e => Nat.blt e.rank rank

noncomputable def follows (G : Game P M) (N : Notion P β) (table : Table P β) (e : Entry P β) : Bool :=
  let p := e.position
  G.rulesDefined p && G.isPosition p && match e.move with
    | none => (G.movesOf p).all (fun m => table.earlier e.rank (G.after p m)) &&
        e.value = N.combine p ((G.movesOf p).map fun m => table.valueAt (G.after p m))
    | some i => (G.movesOf p)[i]?.any fun m => table.earlier e.rank (G.after p m) &&
        N.decisive (table.valueAt (G.after p m)) &&
        e.value = N.combine p [table.valueAt (G.after p m)]
noncomputable def checks (table : Table P β) (G : Game P M) (N : Notion P β) : Bool :=
  table.all (follows G N table)

variable {G : Game P M} {N : Notion P β} {table : Table P β}

theorem has (checks : table.checks G N) (rank : Nat) (p) (h : table.earlier rank p) :
    G.Has N G.Playable p (table.valueAt p) := by
  induction rank using Nat.strongRecOn generalizing p with | _ rank ih
  have ⟨e, found, lower⟩ := Option.any_eq_true .. |>.1 h
  have ih := ih e.rank (by simpa using lower)
  have ⟨searched, same⟩ := Option.filter_eq_some_iff.1 found
  have follows := all_search checks searched
  rw [show table.valueAt p = e.value by simp [valueAt, found]]
  cases of_decide_eq_true same
  simp only [Table.follows, Bool.and_eq_true] at follows
  obtain ⟨playable, rest⟩ := follows
  split at rest <;> simp only [Bool.and_eq_true, List.all_eq_true, Option.any_eq_true,
    decide_eq_true_eq] at rest
  · exact rest.2 ▸ .all _ playable fun m hm => ih _ (rest.1 m hm)
  · have ⟨m, hm, ⟨earlier, decisive⟩, value⟩ := rest
    exact value ▸ .one playable (List.mem_of_getElem? hm) (ih _ earlier) decisive

theorem has_found (checks : table.checks G N) {p e} (h : table.find p = some e) :
    G.Has N G.Playable p e.value := by
  simpa [valueAt, h] using has checks (e.rank + 1) p (by simp [earlier, h])

theorem find_eq [N.Lawful] (checks : table.checks G N) :
    G.find N = fun p => (table.find p).elim (G.find N p) (·.value) := by
  funext p; cases h : table.find p; rfl; exact (has_found checks h).find
theorem solved_eq (checks : table.checks G N) :
    G.solved N = fun p => (table.find p).isSome || G.solved N p := by
  funext p; cases h : table.find p; rfl; exact (has_found checks h).solved
end Table
end Py
