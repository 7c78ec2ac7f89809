import Verify.Prelude
/-!
Lemmas on lists, with the terms at which `grind` uses them. A list is known by its length and its
items. Those in the scopes `Wide` and `Deep` bring in many terms, and are tried only later.
-/
namespace Py
variable {α β γ : Type}

-- Left to itself, `grind` would use a local `∀` only at inequalities that it has seen.
attribute [grind symbol low] LT.lt LE.le

/-! ## Members -/

@[simp] theorem mem_range {a b x : Int} : x ∈ range a b ↔ a ≤ x ∧ x < b := by
  simp only [range, List.mem_map, List.mem_range]
  exact ⟨fun ⟨k, h, e⟩ => by omega, fun h => ⟨(x - a).toNat, by omega, by omega⟩⟩
@[simp, grind =] theorem mem_concat {x : α} {xs ys} : x ∈ concat xs ys ↔ x ∈ xs ∨ x ∈ ys :=
  List.mem_append
@[simp, grind =] theorem mem_filter {f : α → Bool} {x xs} : x ∈ filter f xs ↔ x ∈ xs ∧ f x :=
  List.mem_filter
@[simp, grind =] theorem mem_map {f : α → β} {y xs} : y ∈ map f xs ↔ ∃ x, x ∈ xs ∧ f x = y :=
  List.mem_map
@[simp, grind =] theorem mem_flatMap {f : α → List β} {y xs} :
    y ∈ flatMap f xs ↔ ∃ x, x ∈ xs ∧ y ∈ f x := List.mem_flatMap
@[simp, grind =] theorem mem_reversed {x : α} {xs} : x ∈ reversed xs ↔ x ∈ xs := List.mem_reverse
@[simp, grind =] theorem mem_times {x : α} {xs n} : x ∈ times xs n ↔ 0 < n ∧ x ∈ xs := by
  simp [times, and_assoc]
@[simp] theorem mem_ite {c : Prop} [Decidable c] {x : α} {xs ys : List α} :
    x ∈ (if c then xs else ys) ↔ c ∧ x ∈ xs ∨ ¬c ∧ x ∈ ys := by split <;> simp [*]
theorem map_mem (f : α → β) {x xs} (h : x ∈ xs) : f x ∈ map f xs := List.mem_map_of_mem h
theorem filter_mem (f : α → Bool) {x xs} : x ∈ filter f xs ↔ x ∈ xs ∧ f x := mem_filter
theorem mem_upto {x : α} {xs n} (h : x ∈ upto xs n) : x ∈ xs := List.mem_of_mem_take h
theorem mem_onward {x : α} {xs n} (h : x ∈ onward xs n) : x ∈ xs := List.mem_of_mem_drop h
theorem cons_mem (y : α) {x xs} (h : x ∈ xs) : x ∈ y :: xs := .tail _ h
theorem left_mem (ys : List α) {x xs} (h : x ∈ xs) : x ∈ concat xs ys := mem_concat.2 (.inl h)
theorem right_mem (xs : List α) {x ys} (h : x ∈ ys) : x ∈ concat xs ys := mem_concat.2 (.inr h)
grind_pattern cons_mem => x ∈ xs, y :: xs
grind_pattern left_mem => x ∈ xs, concat xs ys
grind_pattern right_mem => x ∈ ys, concat xs ys
grind_pattern map_mem => x ∈ xs, map f xs where gen < 4
grind_pattern filter_mem => x ∈ xs, filter f xs
grind_pattern mem_upto => x ∈ upto xs n
grind_pattern mem_onward => x ∈ onward xs n

theorem forall_map {f : α → β} {xs} {p : β → Prop} : (∀ y ∈ map f xs, p y) ↔ ∀ x ∈ xs, p (f x) :=
  List.forall_mem_map
theorem exists_map {f : α → β} {xs} {p : β → Prop} : (∃ y ∈ map f xs, p y) ↔ ∃ x ∈ xs, p (f x) :=
  ⟨fun ⟨_, h, py⟩ => have ⟨x, hx, e⟩ := mem_map.1 h; ⟨x, hx, e ▸ py⟩,
   fun ⟨_, h, px⟩ => ⟨_, map_mem f h, px⟩⟩
theorem forall_flatMap {f : α → List β} {xs} {p : β → Prop} :
    (∀ y ∈ flatMap f xs, p y) ↔ ∀ x ∈ xs, ∀ y ∈ f x, p y := List.forall_mem_flatMap
theorem exists_flatMap {f : α → List β} {xs} {p : β → Prop} :
    (∃ y ∈ flatMap f xs, p y) ↔ ∃ x ∈ xs, ∃ y ∈ f x, p y :=
  ⟨fun ⟨y, h, py⟩ => have ⟨x, hx, e⟩ := mem_flatMap.1 h; ⟨x, hx, y, e, py⟩,
   fun ⟨_, h, y, e, py⟩ => ⟨y, List.mem_flatMap_of_mem h e, py⟩⟩

/-! ## Lengths -/

theorem len_nonneg (xs : List α) : 0 ≤ len xs := Int.natCast_nonneg _
grind_pattern len_nonneg => len xs
@[simp, grind =] theorem len_nil : len ([] : List α) = 0 := rfl
@[simp, grind =] theorem len_cons (x : α) (xs) : len (x :: xs) = len xs + 1 := rfl
@[simp, grind =] theorem len_range (a b) : len (range a b) = max (b - a) 0 := by simp [len, range]
@[simp, grind =] theorem len_concat (xs ys : List α) : len (concat xs ys) = len xs + len ys := by
  simp [len, concat]
@[simp, grind =] theorem len_map (f : α → β) (xs) : len (map f xs) = len xs := by simp [len, map]
@[simp, grind =] theorem len_reversed (xs : List α) : len (reversed xs) = len xs := by
  simp [len, reversed]
@[simp, grind =] theorem len_zip (xs : List α) (ys : List β) :
    len (zip xs ys) = min (len xs) (len ys) := by simp [len, zip]; omega
@[simp, grind =] theorem len_enumerate (xs : List α) (s) : len (enumerate xs s) = len xs := by
  have := len_nonneg xs; simp [enumerate]; omega
theorem times_one (x : α) (n) : times [x] n = List.replicate n.toNat x := by simp [times]
@[simp, grind =] theorem len_copies (x : α) (n) : len (times [x] n) = max n 0 := by
  simp [len, times_one]
theorem len_times (xs : List α) (n) : len (times xs n) = max n 0 * len xs := by simp [len, times]
@[grind =] theorem len_upto (xs : List α) (n) :
    len (upto xs n) = if 0 ≤ n then min n (len xs) else max (n + len xs) 0 := by
  simp only [len, upto, place, List.length_take]; omega
@[grind =] theorem len_onward (xs : List α) (n) :
    len (onward xs n) = if 0 ≤ n then max (len xs - n) 0 else min (-n) (len xs) := by
  simp only [len, onward, place, List.length_drop]; omega
theorem len_filter (f : α → Bool) (xs) : len (filter f xs) ≤ len xs :=
  Int.ofNat_le.2 (List.length_filter_le ..)
grind_pattern len_filter => len (filter f xs)
theorem len_pos {x : α} {xs} (h : x ∈ xs) : 0 < len xs := Int.ofNat_lt.2 (List.length_pos_of_mem h)
grind_pattern len_pos => x ∈ xs, len xs

@[grind =] theorem between_eq (xs : List α) (a b) :
    between xs a b = onward (upto xs b) (if 0 ≤ a then a else max (a + len xs) 0) := by
  simp only [between, onward, place]; congr 1; omega
@[grind =] theorem rangeBy_eq (a b s) :
    rangeBy a b s = map (fun k => a + k * s) (range 0 (-div (a - b) s)) := rfl

/-! ## Items -/

section
variable [Inhabited α] [Inhabited β]

theorem get_nat (xs : List α) (k : Nat) : get xs k = xs[k]?.getD default := by
  simp [get, place, show ¬(k : Int) < 0 by omega]
theorem get_of_nonneg (xs : List α) {i} (h : 0 ≤ i) : get xs i = xs[i.toNat]?.getD default := by
  rw [← get_nat, Int.toNat_of_nonneg h]
theorem get_of_lt (xs : List α) {i} (h : 0 ≤ i) (l : i < len xs) :
    get xs i = xs[i.toNat]'(by unfold len at l; omega) := by
  rw [get_of_nonneg _ h, List.getElem?_eq_getElem]; rfl
theorem get_backward (xs : List α) (i) (h : i < 0) (l : -len xs ≤ i) :
    get xs i = get xs (len xs + i) := by simp only [get, place]; congr 1; omega
grind_pattern get_backward => get xs i where guard i < 0

@[grind =] theorem get_cons (x : α) (xs i) (h : 0 ≤ i) :
    get (x :: xs) i = if i = 0 then x else get xs (i - 1) := by
  split
  · subst i; rfl
  · rw [get_of_nonneg _ h, get_of_nonneg _ (by omega), show i.toNat = (i - 1).toNat + 1 by omega]
    rfl
@[grind =] theorem get_range (a b i) (h : 0 ≤ i) (l : i < b - a) : get (range a b) i = a + i := by
  rw [get_of_lt _ h (by simp; omega)]; simp [range]; omega
@[grind =] theorem get_copies (x : α) (n i) (h : 0 ≤ i) (l : i < n) : get (times [x] n) i = x := by
  rw [get_of_lt _ h (by simp; omega)]; simp [times_one]
@[grind =] theorem get_concat (xs ys : List α) (i) (h : 0 ≤ i) :
    get (concat xs ys) i = if i < len xs then get xs i else get ys (i - len xs) := by
  rw [get_of_nonneg _ h, get_of_nonneg _ h, concat, len]; split
  · rw [List.getElem?_append_left (by omega)]
  · rw [List.getElem?_append_right (by omega), get_of_nonneg _ (by omega)]; congr 2; omega
@[grind =] theorem get_map (f : α → β) (xs i) (h : 0 ≤ i) (l : i < len xs) :
    get (map f xs) i = f (get xs i) := by
  rw [get_of_lt _ h (by simpa), get_of_lt _ h l]; simp [map]
@[grind =] theorem get_zip (xs : List α) (ys : List β) (i) (h : 0 ≤ i) (l : i < len xs)
    (m : i < len ys) : get (zip xs ys) i = (get xs i, get ys i) := by
  rw [get_of_lt _ h (by simp; omega), get_of_lt _ h l, get_of_lt _ h m]; simp [zip]
@[grind =] theorem get_enumerate (xs : List α) (s i) (h : 0 ≤ i) (l : i < len xs) :
    get (enumerate xs s) i = (s + i, get xs i) := by
  rw [enumerate, get_zip _ _ _ h (by simp; omega) l, get_range _ _ _ h (by omega)]
@[grind =] theorem get_reversed (xs : List α) (i) (h : 0 ≤ i) (l : i < len xs) :
    get (reversed xs) i = get xs (len xs - 1 - i) := by
  rw [get_of_lt _ h (by simpa), get_of_lt _ (by omega) (by omega)]
  simp only [reversed, List.getElem_reverse, len]; congr 1; omega
@[grind =] theorem get_upto (xs : List α) (n i) (h : 0 ≤ i) (l : i < len (upto xs n)) :
    get (upto xs n) i = get xs i := by
  rw [get_of_lt _ h l, get_of_lt _ h (by have := len_nonneg xs; rw [len_upto] at l; omega)]
  simp [upto]
@[grind =] theorem get_onward (xs : List α) (n i) (h : 0 ≤ i) :
    get (onward xs n) i = get xs (i + if 0 ≤ n then n else max (n + len xs) 0) := by
  rw [get_of_nonneg _ h, get_of_nonneg _ (by omega), onward, List.getElem?_drop, place]
  congr 2; omega

theorem get_mem (xs : List α) (i) (h : 0 ≤ i) (l : i < len xs) : get xs i ∈ xs := by
  rw [get_of_lt _ h l]; exact List.getElem_mem _
theorem mem_iff_get {x : α} {xs} : x ∈ xs ↔ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i = x := by
  refine ⟨fun h => ?_, fun ⟨i, h, l, e⟩ => e ▸ get_mem xs i h l⟩
  have ⟨k, l, e⟩ := List.getElem_of_mem h
  exact ⟨k, by omega, Int.ofNat_lt.2 l, by simp [get_nat, l, e]⟩
noncomputable def index (xs : List α) (x : α) : Int :=
  Classical.epsilon fun i => 0 ≤ i ∧ i < len xs ∧ get xs i = x
theorem get_index {x : α} {xs} (h : x ∈ xs) :
    0 ≤ index xs x ∧ index xs x < len xs ∧ get xs (index xs x) = x :=
  Classical.epsilon_spec (mem_iff_get.1 h)
theorem mem_enumerate {xs : List α} {s} {p : Int × α} :
    p ∈ enumerate xs s ↔ s ≤ p.1 ∧ p.1 < s + len xs ∧ p.2 = get xs (p.1 - s) := by
  rw [mem_iff_get, len_enumerate]
  refine ⟨fun ⟨i, h, l, e⟩ => ?_, fun ⟨h, l, e⟩ => ⟨p.1 - s, by omega, by omega, ?_⟩⟩
  · rw [← e, get_enumerate _ _ _ h l]; dsimp only; exact ⟨by omega, by omega, by congr 1; omega⟩
  · rw [get_enumerate _ _ _ (by omega) (by omega), ← e]; congr 1; omega
attribute [grind =] mem_enumerate
theorem forall_enumerate {xs : List α} {s} {p : Int × α → Prop} :
    (∀ y ∈ enumerate xs s, p y) ↔ ∀ i ∈ range 0 (len xs), p (s + i, get xs i) := by
  simp only [mem_iff_get (xs := enumerate xs s), len_enumerate, mem_range]
  exact ⟨fun h i ⟨a, b⟩ => h _ ⟨i, a, b, get_enumerate _ _ _ a b⟩,
    fun h _ ⟨i, a, b, e⟩ => e ▸ get_enumerate xs s i a b ▸ h i ⟨a, b⟩⟩

/-! ## Equal lists -/

theorem same_ext (xs ys : List α) :
    same xs ys ∨ len xs ≠ len ys ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i ≠ get ys i := by
  false_or_by_contra; rename_i h
  simp only [not_or, not_exists, not_and, Classical.not_not, ne_eq] at h
  have ⟨differ, lengths, items⟩ := h
  refine differ (List.ext_getElem (Int.ofNat_inj.1 lengths) fun k l m => ?_)
  simpa [get_nat, l, m] using items k (by omega) (Int.ofNat_lt.2 l)
grind_pattern same_ext => same xs ys
theorem same_nil (xs : List α) : same xs [] ∨ get xs 0 ∈ xs := by
  cases xs
  · exact .inl rfl
  · exact .inr (.head _)
grind_pattern same_nil => same xs []
end

@[grind =] theorem same_iff (xs ys : List α) : same xs ys ↔ xs = ys := Iff.rfl
theorem same_nil_iff (xs : List α) : same xs [] ↔ ∀ x ∈ xs, False := List.eq_nil_iff_forall_not_mem

theorem filter_single (f : α → Bool) (xs x) (unique : xs.Nodup) :
    same (filter f xs) [x] ↔ x ∈ xs ∧ f x ∧ ∀ y ∈ xs, f y → y = x := by
  have unique : (filter f xs).Nodup := unique.filter _
  have members := @mem_filter _ f (xs := xs)
  unfold same; generalize filter f xs = ys at *
  refine ⟨fun e => by grind, fun h => ?_⟩
  match ys with
  | [] => have := @members x; grind
  | [y] => have := @members y; grind
  | y :: z :: _ => have := @members y; have := @members z; grind
grind_pattern filter_single => same (filter f xs) [x]
@[grind .] theorem range_nodup (a b) : (range a b).Nodup :=
  List.pairwise_map.2 (List.nodup_range.imp fun h e => h (by omega))

/-! ## Lists that are written out -/

@[simp, grind =] theorem map_nil (f : α → β) : map f [] = [] := rfl
@[simp, grind =] theorem filter_nil (f : α → Bool) : filter f [] = [] := rfl
@[simp, grind =] theorem flatMap_nil (f : α → List β) : flatMap f [] = [] := rfl
@[simp, grind =] theorem flatMap_cons (f : α → List β) (x xs) :
    flatMap f (x :: xs) = concat (f x) (flatMap f xs) := rfl
theorem map_cons (f : α → β) (x xs) : map f (x :: xs) = f x :: map f xs := rfl
@[grind =] theorem filter_cons (f : α → Bool) (x xs) :
    filter f (x :: xs) = if f x then x :: filter f xs else filter f xs := List.filter_cons
theorem concat_nil (ys : List α) : concat [] ys = ys := rfl
theorem concat_cons (x : α) (xs ys) : concat (x :: xs) ys = x :: concat xs ys := rfl
theorem map_map (g : β → γ) (f : α → β) (xs) : map g (map f xs) = map (fun x => g (f x)) xs :=
  List.map_map
theorem map_flatMap (g : β → γ) (f : α → List β) (xs) :
    map g (flatMap f xs) = flatMap (fun x => map g (f x)) xs := List.map_flatMap
theorem map_concat (f : α → β) (xs ys) : map f (concat xs ys) = concat (map f xs) (map f ys) :=
  List.map_append
theorem map_id (xs : List α) : map (fun x => x) xs = xs := List.map_id' xs

/-! ## Sums -/

@[simp, grind =] theorem sum_nil : sum [] = 0 := rfl
@[simp, grind =] theorem sum_cons (x xs) : sum (x :: xs) = x + sum xs := rfl
@[simp, grind =] theorem sum_concat (xs ys) : sum (concat xs ys) = sum xs + sum ys :=
  List.sum_append
@[grind =] theorem sum_reversed (xs) : sum (reversed xs) = sum xs := List.sum_reverse xs
@[grind =] theorem sum_copies (x n) (h : 0 ≤ n) : sum (times [x] n) = n * x := by
  simp [sum, times_one, Int.max_eq_left h]
theorem sum_empty (xs) (h : len xs = 0) : sum xs = 0 := by cases xs; rfl; simp [len] at h; omega
grind_pattern sum_empty => sum xs
theorem sum_filter (f : α → Int) (c xs) :
    sum (map f (filter c xs)) = sum (map (fun x => if c x then f x else 0) xs) := by
  induction xs <;> simp only [filter_cons, map_cons, sum_cons, filter_nil, map_nil]
  split <;> simp [map_cons, *]
theorem sum_kept (c xs) : sum (filter c xs) = sum (map (fun x => if c x then x else 0) xs) := by
  rw [← sum_filter, map_id]
theorem len_filter_sum (c : α → Bool) (xs) :
    len (filter c xs) = sum (map (fun x => if c x then 1 else 0) xs) := by
  rw [← sum_filter]; induction filter c xs <;> simp [map_cons, Int.add_comm, *]
theorem sum_flatMap (f : α → List Int) (xs) :
    sum (flatMap f xs) = sum (map (fun x => sum (f x)) xs) := by
  induction xs <;> simp [map_cons, *]
attribute [grind norm] sum_filter sum_flatMap

theorem sum_split (xs n) : sum (upto xs n) + sum (onward xs n) = sum xs := by
  rw [← sum_concat, concat, upto, onward, List.take_append_drop]
theorem sum_onward (xs n) (h : 0 ≤ n) (l : n < len xs) :
    sum (onward xs n) = get xs n + sum (onward xs (n + 1)) := by
  rw [get_of_lt _ h l, ← sum_cons, onward, onward, show place xs n = n.toNat by unfold place; omega,
    show place xs (n + 1) = n.toNat + 1 by unfold place; omega, List.getElem_cons_drop]
theorem sum_around (xs n) (h : 0 ≤ n) (l : n < len xs) :
    sum (upto xs n) + get xs n + sum (onward xs (n + 1)) = sum xs := by
  have := sum_split xs n; have := sum_onward xs n h l; omega
theorem sum_before (xs n) (h : 0 < n) (l : n ≤ len xs) :
    sum (upto xs (n - 1)) + get xs (n - 1) + sum (onward xs n) = sum xs := by
  simpa using sum_around xs (n - 1) (by omega) (by omega)
theorem sum_but_last (xs) (h : 0 < len xs) : sum (upto xs (-1)) + get xs (len xs - 1) = sum xs := by
  have := sum_before xs _ h (Int.le_refl _)
  have := sum_empty (onward xs (len xs)) (by rw [len_onward]; omega)
  rw [show upto xs (-1) = upto xs (len xs - 1) by unfold upto place; congr 1; omega]; omega
theorem sum_upto_zero (xs) : sum (upto xs 0) = 0 := rfl
attribute [grind =] sum_upto_zero
grind_pattern sum_split => sum (upto xs n), sum (onward xs n)
grind_pattern sum_around => sum (upto xs n) where gen < 6
grind_pattern sum_before => sum (onward xs n) where gen < 2
grind_pattern sum_but_last => sum (upto xs (-1))

theorem range_last (a b) (h : a < b) : range a b = concat (range a (b - 1)) [b - 1] := by
  simp only [range, concat, show (b - a).toNat = (b - 1 - a).toNat + 1 by omega, List.range_succ]
  simp; omega
theorem sum_last (f : Int → Int) (a b) (h : a < b) :
    sum (map f (range a b)) = sum (map f (range a (b - 1))) + f (b - 1) := by
  rw [range_last a b h]; simp [map_concat, map_cons]
theorem sum_range_last (a b) (h : a < b) : sum (range a b) = sum (range a (b - 1)) + (b - 1) := by
  rw [range_last a b h]; simp
theorem sum_more (f : Int → Int) (a b c) (h : a ≤ c) (e : b = c + 1) :
    sum (map f (range a b)) = sum (map f (range a c)) + f c := by
  simpa [e] using sum_last f a b (by omega)
theorem sum_range_more (a b c) (h : a ≤ c) (e : b = c + 1) :
    sum (range a b) = sum (range a c) + c := by simpa [e] using sum_range_last a b (by omega)
grind_pattern sum_more => sum (map f (range a b)), sum (map f (range a c))
grind_pattern sum_range_more => sum (range a b), sum (range a c)

/-- An item, with zeros as padding. -/
def padded (xs : List Int) (i : Int) : Int := if i < len xs then get xs i else 0
theorem padded_nat (xs) (k : Nat) : padded xs k = xs[k]?.getD 0 := by
  simp only [padded, get_nat, len]; split
  · rfl
  · rw [List.getElem?_eq_none (by omega)]; rfl
theorem sum_head (xs : List Int) : xs.sum = xs[0]?.getD 0 + xs.tail.sum := by cases xs <;> simp
theorem sum_gap_nat (n : Nat) (xs ys : List Int) (l : xs.length ≤ n) (m : ys.length ≤ n)
    (h : ∀ k : Nat, xs[k]?.getD 0 ≤ ys[k]?.getD 0) (j : Nat) :
    ys[j]?.getD 0 - xs[j]?.getD 0 ≤ ys.sum - xs.sum := by
  induction n generalizing xs ys j with
  | zero => simp_all
  | succ n ih =>
    have ih := ih xs.tail ys.tail (by simp; omega) (by simp; omega) fun k => by simpa using h (k + 1)
    have := h 0; have := h 1; have first := ih 0; have other := ih (j - 1)
    rw [sum_head xs, sum_head ys]; simp only [List.getElem?_tail, Nat.zero_add] at first other
    cases j; omega; rw [Nat.add_sub_cancel] at other; omega
/-- Smaller addends give a smaller sum, by at least the difference at any one place. -/
theorem sum_gap (xs ys : List Int) (h : ∀ i, 0 ≤ i → padded xs i ≤ padded ys i) (j) (hj : 0 ≤ j) :
    padded ys j - padded xs j ≤ sum ys - sum xs := by
  obtain ⟨j, rfl⟩ := Int.eq_ofNat_of_zero_le hj
  simp only [padded_nat]
  refine sum_gap_nat (xs.length + ys.length) xs ys (by omega) (by omega) (fun k => ?_) j
  simpa only [padded_nat] using h k (by omega)
theorem sum_le (xs ys : List Int)
    (h : ∀ i, 0 ≤ i → (if i < len xs then get xs i else 0) ≤ if i < len ys then get ys i else 0) :
    sum xs ≤ sum ys := by
  have := sum_gap xs ys h 0 (by omega); have := h 0 (by omega); unfold padded at *; omega
theorem sum_lt (xs ys : List Int)
    (h : ∀ i, 0 ≤ i → (if i < len xs then get xs i else 0) ≤ if i < len ys then get ys i else 0)
    (gap : ¬∀ j ∈ range 0 (len ys), get ys j ≤ if j < len xs then get xs j else 0) :
    sum xs < sum ys := by
  false_or_by_contra; refine gap fun j hj => ?_
  have ⟨a, b⟩ := mem_range.1 hj
  have := sum_gap xs ys h j a; simp only [padded, if_pos b] at this; omega
theorem sum_nonneg (xs : List Int) : 0 ≤ sum xs ∨ ∃ x ∈ xs, x < 0 := by
  induction xs with
  | nil => simp
  | cons y ys ih => have := @List.mem_cons_self _ y ys; grind
theorem sum_ge_mem {x} {xs : List Int} (h : x ∈ xs) : x ≤ sum xs ∨ ∃ x ∈ xs, x < 0 := by
  induction xs with
  | nil => cases h
  | cons y ys =>
    have := sum_nonneg ys; have := @List.mem_cons_self _ y ys
    grind
theorem sum_ge (c : Int) (ys : List Int) (h : ∀ i, 0 ≤ i → i < len ys → 0 ≤ get ys i)
    (w : c ≤ 0 ∨ 0 < len ys ∧ c ≤ get ys 0) : c ≤ sum ys := by
  have none : ¬∃ x ∈ ys, x < 0 := fun ⟨x, m, _⟩ => by
    have ⟨i, a, b, _⟩ := mem_iff_get.1 m; have := h i a b; omega
  rcases w with w | ⟨l, w⟩
  · exact Int.le_trans w ((sum_nonneg ys).resolve_right none)
  · exact Int.le_trans w ((sum_ge_mem (get_mem ys 0 (by omega) l)).resolve_right none)
theorem sum_same (xs ys) (h : same xs ys) : sum xs = sum ys := congrArg _ h
theorem sum_first (xs : List Int) (l : 0 < len xs) : get xs 0 ≤ sum xs ∨ ∃ x ∈ xs, x < 0 :=
  sum_ge_mem (get_mem xs 0 (by omega) l)

/-- Of two sums, one has the addends of the other but perhaps for one at an end, or they differ. -/
theorem sum_alike (xs ys : List Int) (h : len xs = len ys) :
    sum xs = sum ys ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i ≠ get ys i := by
  rcases same_ext xs ys with e | e | e
  exact .inl (congrArg _ e); exact absurd h e; exact .inr e
theorem sum_longer (xs ys : List Int) (h : len xs = len ys + 1) :
    sum xs = sum ys + get xs (len ys) ∨ ∃ i, 0 ≤ i ∧ i < len ys ∧ get xs i ≠ get ys i := by
  have := len_nonneg ys; have := sum_but_last xs (by omega)
  have l : len (upto xs (-1)) = len ys := by rw [len_upto]; omega
  have := sum_alike _ _ l
  grind only [get_upto]
theorem sum_later (xs ys : List Int) (h : len xs = len ys + 1) :
    sum xs = get xs 0 + sum ys ∨ ∃ i, 0 ≤ i ∧ i < len ys ∧ get xs (i + 1) ≠ get ys i := by
  have := len_nonneg ys; have := sum_onward xs 0 (by omega) (by omega)
  have l : len (onward xs 1) = len ys := by rw [len_onward]; omega
  have := sum_alike _ _ l; have : onward xs 0 = xs := rfl
  grind only [get_onward]
theorem sum_below (xs ys : List Int) (h : len xs = len ys) :
    sum xs ≤ sum ys ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get ys i < get xs i := by
  false_or_by_contra; rename_i k
  exact k (.inl (sum_le xs ys fun i _ => by grind only))
theorem sum_zeros (xs : List Int) : sum xs = 0 ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i ≠ 0 := by
  have := len_nonneg xs; have := sum_alike xs (times [0] (len xs)) (by simp; omega)
  grind only [sum_copies, get_copies]
theorem sum_natural (xs : List Int) : 0 ≤ sum xs ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i < 0 := by
  refine (sum_nonneg xs).imp_right fun ⟨_, m, l⟩ => ?_
  have ⟨i, a, b, e⟩ := mem_iff_get.1 m; exact ⟨i, a, b, e ▸ l⟩
theorem sum_item (xs : List Int) (j) (h : 0 ≤ j) (l : j < len xs) :
    get xs j ≤ sum xs ∨ ∃ i, 0 ≤ i ∧ i < len xs ∧ get xs i < 0 := by
  refine (sum_ge_mem (get_mem xs j h l)).imp_right fun ⟨_, m, l⟩ => ?_
  have ⟨i, a, b, e⟩ := mem_iff_get.1 m; exact ⟨i, a, b, e ▸ l⟩
theorem sum_single (xs : List Int) (h : len xs = 1) : sum xs = get xs 0 := by
  rcases sum_later xs [] h with e | ⟨_, _, l, _⟩; simpa using e; simp at l; omega
theorem len_flatMap (f : α → List β) (xs) : len (flatMap f xs) = sum (map (fun x => len (f x)) xs) := by
  induction xs <;> simp [map_cons, *]

/-! ## Slices that are plain -/

@[grind =] theorem onward_zero (xs : List α) : onward xs 0 = xs := rfl
@[grind =] theorem onward_cons (x : α) (xs) : onward (x :: xs) 1 = xs := rfl
theorem upto_all (xs : List α) (n) (h : len xs ≤ n) : upto xs n = xs :=
  List.take_of_length_le (by simp only [place, len] at *; omega)

/-! ## Order -/

@[simp, grind =] theorem less_int (a b : Int) : less a b = decide (a < b) := rfl
@[grind =] theorem less_bool (a b : Bool) : less a b = (!a && b) := rfl
@[grind =] theorem less_pair [Ordered α] [Ordered β] (a b : α × β) :
    less a b = (less a.1 b.1 || !less b.1 a.1 && less a.2 b.2) := rfl
attribute [grind =] least greatest

theorem minimum_spec (xs : List Int) (d) : (∀ x ∈ xs, minimum xs d ≤ x) ∧
    if same xs [] then minimum xs d = d else minimum xs d ∈ xs := by
  rcases xs with _ | ⟨x, xs⟩ <;> simp [minimum, same]
  induction xs <;> grind only [List.foldr, List.mem_cons, List.not_mem_nil, least, less_int]
theorem maximum_spec (xs : List Int) (d) : (∀ x ∈ xs, x ≤ maximum xs d) ∧
    if same xs [] then maximum xs d = d else maximum xs d ∈ xs := by
  rcases xs with _ | ⟨x, xs⟩ <;> simp [maximum, same]
  induction xs <;> grind only [List.foldr, List.mem_cons, List.not_mem_nil, greatest, less_int]
grind_pattern minimum_spec => minimum xs d
grind_pattern maximum_spec => maximum xs d

theorem insert_perm [Ordered α] (x : α) (xs) : (insert x xs).Perm (x :: xs) := by
  induction xs with
  | nil => exact .refl _
  | cons y ys ih => unfold insert; split; exact (ih.cons y).trans (.swap ..); exact .refl _
theorem sorted_perm [Ordered α] (xs : List α) : (sorted xs).Perm xs := by
  induction xs with
  | nil => exact .refl _
  | cons x _ ih => exact (insert_perm ..).trans (ih.cons x)
@[simp, grind =] theorem mem_sorted [Ordered α] {x : α} {xs} : x ∈ sorted xs ↔ x ∈ xs :=
  (sorted_perm xs).mem_iff
@[simp, grind =] theorem len_sorted [Ordered α] (xs : List α) : len (sorted xs) = len xs :=
  congrArg Nat.cast (sorted_perm xs).length_eq
@[simp, grind =] theorem sum_sorted (xs) : sum (sorted xs) = sum xs :=
  (sorted_perm xs).foldr_eq' (fun _ _ _ _ _ => by omega) 0
theorem sorted_pairwise (xs : List Int) : (sorted xs).Pairwise (· ≤ ·) := by
  induction xs with
  | nil => exact .nil
  | cons x xs ih =>
    show (insert x (sorted xs)).Pairwise _
    generalize sorted xs = ys at ih
    induction ys with
    | nil => simp [insert]
    | cons y ys rest =>
      rw [List.pairwise_cons] at ih; unfold insert; split <;> rename_i c <;> simp at c
      · refine .cons (fun z h => ?_) (rest ih.2)
        rcases List.mem_cons.1 ((insert_perm x ys).mem_iff.1 h) with h | h; omega; exact ih.1 z h
      · exact .cons (List.forall_mem_cons.2 ⟨c, fun z h => Int.le_trans c (ih.1 z h)⟩) (.cons ih.1 ih.2)
theorem sorted_rises (xs : List Int) (i j) (h : 0 ≤ i) (o : i < j) (l : j < len xs) :
    get (sorted xs) i ≤ get (sorted xs) j := by
  rw [get_of_lt _ h (by simp; omega), get_of_lt _ (by omega) (by simpa)]
  exact List.pairwise_iff_getElem.1 (sorted_pairwise xs) _ _ _ _ (by omega)
grind_pattern sorted_rises => get (sorted xs) i, get (sorted xs) j
@[simp, grind =] theorem mem_distinct [Ordered α] [DecidableEq α] {x : α} {xs} :
    x ∈ distinct xs ↔ x ∈ xs := by
  rw [distinct, mem_sorted]; induction xs generalizing x <;> grind

theorem pigeonhole (n : Nat) (xs : List Int) (h : ∀ i, 0 ≤ i → i < (n : Int) → i ∈ xs) :
    n ≤ xs.length := by
  induction n generalizing xs with
  | zero => omega
  | succ n ih =>
    have top := h n (by omega) (by omega)
    have := ih (xs.erase n) fun i a b => (List.mem_erase_of_ne (by omega)).2 (h i a (by omega))
    have := List.length_erase_of_mem top; have := List.length_pos_of_mem top; omega
theorem mex_spec (xs) : 0 ≤ mex xs ∧ mex xs ≤ len xs ∧ mex xs ∉ xs ∧ ∀ v ∈ range 0 (mex xs), v ∈ xs := by
  unfold mex
  cases e : (range 0 (len xs)).find? (· ∉ xs) with
  | none =>
    have all : ∀ v ∈ range 0 (len xs), v ∈ xs := by simpa using e
    refine ⟨len_nonneg xs, Int.le_refl _, fun h => ?_, all⟩
    have := pigeonhole (xs.length + 1) xs fun i a b =>
      if c : i = len xs then c ▸ h else all i (by simp [len] at *; omega)
    omega
  | some m =>
    have ⟨missing, k, l, e, below⟩ := List.find?_eq_some_iff_getElem.1 e
    simp [range, len] at missing l e below; subst e
    simp only [Option.getD_some, mem_range, len]
    refine ⟨by omega, by omega, missing, fun v ⟨a, b⟩ => ?_⟩
    simpa [Int.toNat_of_nonneg a] using below v.toNat (by omega)
grind_pattern mex_spec => mex xs

/-! ## Quantifiers over a range -/

theorem mem_of_range (x a b : Int) (xs) (h : xs = range a b) : x ∈ xs ↔ a ≤ x ∧ x < b :=
  h ▸ mem_range
-- Then `grind` uses `∀ i ∈ range a b, p (get xs i)` at each item of `xs` that it meets.
attribute [grind norm] mem_range

namespace Wide
scoped grind_pattern mem_of_range => x ∈ xs, range a b where guard xs = range a b
scoped grind_pattern get_mem => get xs i
scoped grind_pattern sum_nonneg => sum xs
attribute [scoped grind =] map_cons concat_nil concat_cons
end Wide

namespace Sums
scoped grind_pattern sum_alike => sum xs, sum ys
scoped grind_pattern sum_longer => sum xs, sum ys
scoped grind_pattern sum_single => sum xs
end Sums
namespace Shifts
scoped grind_pattern sum_later => sum xs, sum ys
end Shifts
namespace Bounds
scoped grind_pattern sum_below => sum xs, sum ys
scoped grind_pattern sum_zeros => sum xs
scoped grind_pattern sum_natural => sum xs
end Bounds

theorem item_elsewhere [Inhabited α] (xs ys : List α) (x) (h : 0 ≤ index xs x) (l : index xs x < len ys) :
    get ys (index xs x) ∈ ys := get_mem _ _ h l
theorem item_onward [Inhabited α] (xs : List α) (n i) (h : 0 ≤ n) (k : n ≤ i) (l : i < len xs) :
    get xs i ∈ onward xs n := by
  have := get_mem (onward xs n) (i - n) (by omega) (by rw [len_onward]; omega)
  rwa [get_onward _ _ _ (by omega), if_pos h, Int.sub_add_cancel] at this

namespace Items
scoped grind_pattern item_elsewhere => index xs x, x ∈ ys where gen < 3
scoped grind_pattern item_onward => get xs i, onward xs n where gen < 3
scoped grind_pattern get_index => x ∈ xs where gen < 3
scoped grind_pattern get_mem => get xs i where gen < 3
scoped grind_pattern upto_all => upto xs n
end Items

namespace Deep
scoped grind_pattern get_index => x ∈ xs where guard x ∈ xs
scoped grind_pattern sum_first => sum xs
scoped grind_pattern sum_same => sum xs, sum ys where gen < 2
scoped grind_pattern sum_last => sum (map f (range a b)) where gen < 2
scoped grind_pattern sum_range_last => sum (range a b) where gen < 2
attribute [scoped grind =] len_times len_filter_sum sum_kept
end Deep
end Py
