import Verify.Lists
/-! What the notions of a game come to, once it is known to end. Nothing here knows any game. -/
namespace Py
variable {β P M : Type}

/-- A decisive option gives the same value alone as among others. -/
class Notion.Lawful (N : Notion P β) : Prop where
  alone : ∀ p v vs, N.decisive v → v ∈ vs → N.combine p vs = N.combine p [v]

namespace Game
variable {G : Game P M} {N : Notion P β}

instance : G.valueRule.Lawful := ⟨fun p v vs d h => by
  have := List.ne_nil_of_mem h; simp_all [valueRule]⟩
instance : G.grundyRule.Lawful := ⟨nofun⟩
instance : G.longestRule.Lawful := ⟨nofun⟩
instance [Ordered P] [DecidableEq P] : G.reachableRule.Lawful := ⟨nofun⟩

theorem Has.unique [law : N.Lawful] {a b p v w} (h : G.Has N a p v) (k : G.Has N b p w) : v = w := by
  induction h generalizing w with
  | all _ _ _ ih => cases k with
    | all _ _ k => rw [List.map_congr_left fun m hm => ih m hm (k m hm)]
    | one _ hm k d => exact law.alone _ _ _ d (ih _ hm k ▸ List.mem_map_of_mem hm)
  | @one p _ v _ hm _ d ih => cases k with
    | all _ _ k => exact (law.alone _ _ _ d (ih (k _ hm) ▸ List.mem_map_of_mem hm)).symm
    | @one _ _ w _ _ _ e => rw [← law.alone p v [v, w] d (by simp), law.alone p w [v, w] e (by simp)]
theorem Has.anywhere {a p v} (h : G.Has N a p v) : G.Has N (fun _ => True) p v := by
  induction h with
  | all value _ _ ih => exact .all value trivial ih
  | one _ hm _ d ih => exact .one trivial hm ih d
theorem Has.find [Inhabited β] [N.Lawful] {a p v} (h : G.Has N a p v) : G.find N p = v :=
  Has.unique (Classical.epsilon_spec ⟨v, h.anywhere⟩) h
theorem Has.solved {p v} (h : G.Has N G.Playable p v) : G.solved N p = true := by
  simpa [Game.solved] using ⟨v, h⟩

theorem Ends.has [Inhabited β] [N.Lawful] {p} (h : G.Ends p) :
    G.Has N G.Playable p (N.combine p ((G.movesOf p).map fun m => G.find N (G.after p m))) := by
  induction h with
  | intro playable _ ih => exact .all _ playable fun m hm => (ih m hm).find ▸ ih m hm

theorem sound_of_measure (measure : P → Int) (defined : ∀ p, G.isPosition p → G.rulesDefined p)
    (keeps : ∀ p m, G.isPosition p → m ∈ G.movesOf p → G.isPosition (G.after p m))
    (falls : ∀ p m, G.isPosition p → m ∈ G.movesOf p →
      0 ≤ measure (G.after p m) ∧ measure (G.after p m) < measure p) (p) (v : G.isPosition p) :
    G.Ends p :=
  .intro ⟨defined p v, v⟩ fun m hm =>
    have := falls p m v hm
    sound_of_measure measure defined keeps falls _ (keeps p m v hm)
termination_by (measure p).toNat
decreasing_by omega

namespace Sound
variable (sound : G.Sound) (p : P) (v : G.isPosition p)
include sound v

theorem defined : G.rulesDefined p := by cases sound p v with | intro h _ => exact h.1
theorem keeps (m) (h : m ∈ G.movesOf p) : G.isPosition (G.after p m) := by
  cases sound p v with | intro _ next => cases next m h with | intro h _ => exact h.2
theorem solved [Inhabited β] [N.Lawful] : G.solved N p := (sound p v).has.solved
theorem find [Inhabited β] [N.Lawful] :
    G.find N p = N.combine p ((G.movesOf p).map fun m => G.find N (G.after p m)) :=
  (sound p v).has.find

theorem value_eq : G.movesOf p = [] ∧ G.value p = G.score p ∨
    (∃ m ∈ G.movesOf p, G.value (G.after p m) = -1) ∧ G.value p = 1 ∨
    (∀ m ∈ G.movesOf p, G.value (G.after p m) ≠ -1) ∧
      ((∃ m ∈ G.movesOf p, G.value (G.after p m) = 0) ∧ G.value p = 0 ∨
      (∀ m ∈ G.movesOf p, G.value (G.after p m) ≠ 0) ∧ G.movesOf p ≠ [] ∧ G.value p = -1) := by
  have eq : G.value p = (let vs := (G.movesOf p).map fun m => G.value (G.after p m)
    if vs = [] then G.score p else if -1 ∈ vs then 1 else if 0 ∈ vs then 0 else -1) := sound.find p v
  dsimp only at eq; (repeat' split at eq) <;> simp_all

variable (scores : ∀ p, G.isPosition p → same (G.movesOf p) [] → -1 ≤ G.score p ∧ G.score p ≤ 1)
include scores in
theorem value_bounds : -1 ≤ G.value p ∧ G.value p ≤ 1 := by
  rcases sound.value_eq p v with ⟨stuck, e⟩ | ⟨_, e⟩ | ⟨_, ⟨_, e⟩ | ⟨_, _, e⟩⟩
  · exact e ▸ scores p v stuck
  all_goals omega
include scores in
theorem value_spec : (-1 ≤ G.value p ∧ G.value p ≤ 1) ∧
    (∀ m ∈ G.movesOf p, -G.value (G.after p m) ≤ G.value p) ∧
    (same (G.movesOf p) [] → G.value p = G.score p) ∧
    (same (G.movesOf p) [] ∨ ∃ m ∈ G.movesOf p, G.value p = -G.value (G.after p m)) := by
  have bounds m h := sound.value_bounds _ (sound.keeps p v m h) scores
  have eq := sound.value_eq p v
  have some := List.exists_mem_of_ne_nil (G.movesOf p)
  refine ⟨sound.value_bounds p v scores, ?_⟩
  clear scores; unfold same; grind only [List.not_mem_nil]

theorem value_decided (end_ : Int) (e : end_ = 1 ∨ end_ = -1) (score : ∀ p, G.score p = end_) :
    G.value p = 1 ∨ G.value p = -1 := by
  have ends := sound p v
  induction ends with
  | @intro p _ _ ih =>
    have ih m h := ih m h (sound.keeps p v m h)
    have := sound.value_eq p v; grind only
theorem winning_spec (end_ : Int) (e : end_ = 1 ∨ end_ = -1) (score : ∀ p, G.score p = end_) :
    G.winning p ↔
      (∃ m ∈ G.movesOf p, ¬G.winning (G.after p m)) ∨ end_ = 1 ∧ same (G.movesOf p) [] := by
  have decided m h := sound.value_decided _ (sound.keeps p v m h) end_ e score
  have := sound.value_eq p v
  simp only [winning, same, decide_eq_true_eq]; grind only [List.not_mem_nil]
theorem normal_spec (score : ∀ p, G.score p = -1) :
    G.winning p ↔ ∃ m ∈ G.movesOf p, ¬G.winning (G.after p m) :=
  (sound.winning_spec p v _ (.inr rfl) score).trans (or_iff_left fun h => by omega)
theorem misere_spec (score : ∀ p, G.score p = 1) :
    G.winning p ↔ (∃ m ∈ G.movesOf p, ¬G.winning (G.after p m)) ∨ same (G.movesOf p) [] :=
  (sound.winning_spec p v _ (.inl rfl) score).trans (or_congr_right (and_iff_right rfl))

theorem grundy_spec : 0 ≤ G.grundy p ∧ (∀ m ∈ G.movesOf p, G.grundy (G.after p m) ≠ G.grundy p) ∧
    ∀ k ∈ range 0 (G.grundy p), ∃ m ∈ G.movesOf p, G.grundy (G.after p m) = k := by
  have eq : G.grundy p = mex ((G.movesOf p).map fun m => G.grundy (G.after p m)) := sound.find p v
  have ⟨natural, _, missing, below⟩ := eq ▸ mex_spec _
  exact ⟨natural, fun m h e => missing (List.mem_map.2 ⟨m, h, e⟩),
    fun k h => List.mem_map.1 (below k h)⟩

theorem longest_cases : (∀ m ∈ G.movesOf p, G.longest (G.after p m) < G.longest p) ∧
    (same (G.movesOf p) [] ∧ G.longest p = 0 ∨
      ∃ m ∈ G.movesOf p, G.longest p = G.longest (G.after p m) + 1) := by
  have eq : G.longest p = maximum ((G.movesOf p).map fun m => G.longest (G.after p m)) (-1) + 1 :=
    sound.find p v
  have spec := maximum_spec ((G.movesOf p).map fun m => G.longest (G.after p m)) (-1)
  simp only [List.forall_mem_map] at spec
  simp only [same, List.map_eq_nil_iff, List.mem_map] at *; grind only
theorem longest_spec : 0 ≤ G.longest p ∧ (∀ m ∈ G.movesOf p, G.longest (G.after p m) < G.longest p) ∧
    (same (G.movesOf p) [] ∧ G.longest p = 0 ∨
      ∃ m ∈ G.movesOf p, G.longest p = G.longest (G.after p m) + 1) := by
  refine ⟨?_, sound.longest_cases p v⟩
  have ends := sound p v
  induction ends with
  | @intro p _ _ ih =>
    rcases (sound.longest_cases p v).2 with h | ⟨m, h, e⟩
    · omega
    · have := ih m h (sound.keeps p v m h); omega

theorem reachable_spec [Ordered P] [DecidableEq P] : p ∈ G.reachable p ∧
    ∀ q, q ∈ G.reachable p ↔ q = p ∨ ∃ m ∈ G.movesOf p, q ∈ G.reachable (G.after p m) := by
  have eq : G.reachable p = distinct (p :: (G.movesOf p).flatMap fun m => G.reachable (G.after p m)) :=
    sound.find p v
  rw [eq]; simp only [mem_distinct, List.mem_cons, List.mem_flatMap, true_or, implies_true, and_self]

end Sound
end Game
end Py
