import Verify.Lists
import Verify.Numbers
/-!
The axioms that `verify` gives to z3, as theorems. Each quotes the Python that emits it, from
`verify/engines/smt/`, and a test holds the two together. Those on real numbers are left out, since
core Lean cannot state them. No proof of a claim imports this file.
-/
namespace Py.Axioms
variable {α : Type} (a b c d : Int)

/-! ## Division and products -/

/-- `implies(t.not_(eq(b, ZERO)), eq(a, t.add(t.mul(b, apply('floordiv', a, b)), rest)))` -/
theorem with_remainder : b ≠ 0 → a = b * div a b + mod a b := fun _ => (div_add_mod a b).symm
/-- `implies(t.within(ZERO, a, b), eq(rest, a))` -/
theorem small_remainder (h : 0 ≤ a) (l : a < b) : mod a b = a := (mod_bounds a b (by omega)).2.2.2 h l
/-- `_divided`: one division serves every number of a class. -/
theorem shared_division (m : Int) (h : 0 < m) :
    let carry : Int := if m ≤ mod a m + mod c m then 1 else 0
    div (m * b + a + c) m = b + div c m + div a m + carry ∧
      mod (m * b + a + c) m = mod a m + mod c m - carry * m := by
  have := div_add_mod a m; have := div_add_mod c m
  have := mod_bounds a m h; have := mod_bounds c m h
  intro carry; refine (Int.fdiv_fmod_unique h).2 ?_
  simp only [carry, Int.mul_add]; split <;> omega
/-- `(eq(term, _multiplied_out(x, y)) for x, y in ((a, b), (b, a)))` -/
theorem multiplied_out (p : Prop) [Decidable p] : a * b = b * a ∧
    (d * a + c) * b = d * (a * b) + c * b ∧ (if p then a else c) * b = if p then a * b else c * b :=
  ⟨Int.mul_comm a b, by rw [Int.add_mul, Int.mul_assoc], by split <;> rfl⟩
/-- `implies(eq(a, t.num(r)), eq(apply('mod', product, modulus), rest))` -/
theorem product_residue (m r : Int) (h : 0 < m) :
    mod a m = r → mod (a * b) m = mod (r * mod b m) m := by
  simp only [mod_pos _ _ h]; rintro rfl; exact Int.mul_emod ..
/-- `implies(and_(lt(ZERO, b), le(ONE, apart)), le(b, t.scale(gap, sign)))`,
`implies(and_(lt(ZERO, b), le(_TWO, apart)), le(t.scale(b, 2), t.scale(gap, sign)))` -/
theorem multiples_apart (k : Int) (h : 0 < b) (l : k ≤ c - d) : b * k ≤ b * c - b * d :=
  Int.mul_sub .. ▸ Int.mul_le_mul_of_nonneg_left l (Int.le_of_lt h)
/-- `implies(eq(apart, ONE), eq(b, t.scale(gap, sign)))`, `implies(eq(first, second), eq(gap, ZERO))` -/
theorem multiples_near : (c - d = 1 → b = b * c - b * d) ∧ (c = d → b * c - b * d = 0) := by
  rw [← Int.mul_sub]; constructor <;> intro h <;> simp [h]
/-- `implies(t.within(ZERO, rest, bottom), exact)` -/
theorem quotient_unique (h : 0 ≤ a - b * c) (l : a - b * c < b) :
    div a b = c ∧ mod a b = a - b * c := (Int.fdiv_fmod_unique (by omega)).2 (by omega)

/-! ## Powers, roots and common divisors -/

/-- `implies(le(ZERO, a), and_(le(ZERO, term), between))` -/
theorem root (h : 0 ≤ a) :
    0 ≤ isqrt a ∧ isqrt a * isqrt a ≤ a ∧ a < (isqrt a + 1) * (isqrt a + 1) :=
  ⟨(isqrt_spec a).1, (isqrt_spec a).2 h⟩
/-- `implies(eq(b, ZERO), eq(term, ONE))` -/
theorem power_zero : b = 0 → pow a b = 1 := (pow_basics a b).1
/-- `implies(and_(le(ONE, a), le(ZERO, b)), le(ONE, term))` -/
theorem power_positive : 1 ≤ a → 0 ≤ b → 1 ≤ pow a b := fun h _ => (pow_basics a b).2.2.1 h
/-- `implies(and_(le(_TWO, a), le(ZERO, b)), lt(b, term))` -/
theorem power_grows : 2 ≤ a → 0 ≤ b → b < pow a b := fun h _ => (pow_basics a b).2.2.2 h
/-- `implies(le(ONE, b), eq(term, t.mul(a, apply('pow', a, t.shift(b, -1)))))` -/
theorem power_step : 1 ≤ b → pow a b = a * pow a (b - 1) := pow_step a b
/-- `implies(rising, le(t.mul(a, low), high))` -/
theorem power_rises : 1 ≤ a → 0 ≤ b → b < c → a * pow a b ≤ pow a c := pow_rises a b c
/-- `implies(when, eq(apply('mod', power, t.num(m)), t.num(remainder)))` -/
theorem powers_come_round (m : Int) (start period phase turns : Nat)
    (again : a ^ (start + period) % m = a ^ start % m) :
    a ^ (start + (phase + period * turns)) % m = a ^ (start + phase) % m := by
  induction turns with
  | zero => rfl
  | succ n ih =>
    rw [← ih, show start + (phase + period * (n + 1)) = start + period + (phase + period * n) by
      rw [Nat.mul_succ]; omega, Int.pow_add, Int.mul_emod, again, ← Int.mul_emod, ← Int.pow_add]
/-- `and_(le(ZERO, term), eq(term, apply('gcd', b, a)))`,
`implies(eq(b, ZERO), eq(term, t.absolute(a)))`,
`implies(t.not_(eq(b, ZERO)), and_(lt(ZERO, term), eq(apply('mod', b, term), ZERO)))` -/
theorem common_divisor : 0 ≤ gcd a b ∧ gcd a b = gcd b a ∧ (b = 0 → gcd a b = abs a) ∧
    (b ≠ 0 → 0 < gcd a b) ∧ mod b (gcd a b) = 0 := gcd_basics a b
/-- `eq(term, apply('gcd', t.sub(a, b), b))` -/
theorem common_difference : gcd a b = gcd (a - b) b := gcd_sub a b
/-- `implies(t.not_(eq(b, ZERO)), eq(term, apply('gcd', b, apply('mod', a, b))))` -/
theorem euclid : gcd a b = gcd b (mod a b) := gcd_step a b

/-! ## Bits -/

/-- `eq(term, apply(term.op, b, a))` -/
theorem bits_commute : xor a b = xor b a ∧ bitor a b = bitor b a ∧ bitand a b = bitand b a :=
  ⟨xor_comm a b, (bitor_basics a b).1, (bitand_basics a b).1⟩
/-- `implies(eq(a, b), eq(term, ZERO if term.op == 'xor' else a))` -/
theorem bits_equal (h : a = b) : xor a b = 0 ∧ bitor a b = a ∧ bitand a b = a :=
  ⟨h ▸ xor_self a, (bitor_basics a b).2.2.1 h, (bitand_basics a b).2.2.1 h⟩
/-- `implies(eq(b, ZERO), eq(term, ZERO if term.op == 'bitand' else a))` -/
theorem bits_zero (h : b = 0) : xor a b = a ∧ bitor a b = a ∧ bitand a b = 0 :=
  ⟨h ▸ xor_zero a, (bitor_basics a b).2.1 h, (bitand_basics a b).2.1 h⟩
/-- `implies(and_(le(ZERO, a), le(ZERO, b)), le(ZERO, term))` -/
theorem bits_natural (h : 0 ≤ a) (k : 0 ≤ b) : 0 ≤ xor a b ∧ 0 ≤ bitor a b ∧ 0 ≤ bitand a b :=
  ⟨xor_nonneg a b h k, (bitor_basics a b).2.2.2 h k, (bitand_basics a b).2.2.2 h k⟩
/-- `implies(naturals, eq(term, t.add(t.scale(halves, 2), bits[term.op])))` -/
theorem bits_halve : xor a b = 2 * xor (a / 2) (b / 2) + abs (a % 2 - b % 2) ∧
    bitor a b = 2 * bitor (a / 2) (b / 2) + max (a % 2) (b % 2) ∧
    bitand a b = 2 * bitand (a / 2) (b / 2) + min (a % 2) (b % 2) :=
  ⟨by have := xor_halves a b; unfold abs; omega, bitor_halves a b, bitand_halves a b⟩

/-! ## Lists -/

variable (xs ys : List Int) (f : Int → Int)

/-- `t.node('le0', (t.scale(term, -1),), t.TRUE.sort)` -/
theorem length (xs : List α) : 0 ≤ len xs := len_nonneg xs
/-- `t.implies(t.within(ZERO, i, whole.args[0]), t.eq(term, item))` -/
theorem item [Inhabited α] (f : Int → α) (h : 0 ≤ a) (l : a < b) : get (map f (range 0 b)) a = f a := by
  rw [get_map _ _ _ h (by simp; omega), get_range _ _ _ h (by omega), Int.zero_add]
/-- `extensionality` -/
theorem equal_lists [Inhabited α] (xs ys : List α) :
    xs = ys ↔ len xs = len ys ∧ ∀ i, 0 ≤ i → i < len xs → get xs i = get ys i :=
  ⟨fun h => by simp [h], fun ⟨l, h⟩ => by
    rcases same_ext xs ys with e | e | ⟨i, p, q, e⟩; exact e; exact absurd l e; exact absurd (h i p q) e⟩
/-- `t.implies(term.args[1], binders.call(term.args[0], term))`: a description is met. These are
the descriptions of `extreme` and `mex`. -/
theorem described : (xs ≠ [] → (∃ v ∈ xs, ∀ x ∈ xs, x ≤ v) ∧ ∃ v ∈ xs, ∀ x ∈ xs, v ≤ x) ∧
    ∃ v, 0 ≤ v ∧ v ∉ xs ∧ ∀ u ∈ range 0 v, u ∈ xs :=
  have top := maximum_spec xs 0; have low := minimum_spec xs 0; have gap := mex_spec xs
  ⟨fun h => ⟨⟨_, by simpa [same, h] using top.2, top.1⟩, _, by simpa [same, h] using low.2, low.1⟩,
    _, gap.1, gap.2.2⟩
/-- `_described`: in a nested list, each item stands at the number of items before it. -/
theorem placed [Inhabited α] (f : Int → List α) (h : 0 ≤ b) (l : b < len (f a)) :
    get (flatMap f (concat xs (a :: ys))) (len (flatMap f xs) + b) = get (f a) b := by
  have := len_nonneg (flatMap f xs)
  rw [show flatMap f (concat xs (a :: ys)) = concat (flatMap f xs) (concat (f a) (flatMap f ys))
    from List.flatMap_append, get_concat _ _ _ (by omega), if_neg (by omega),
    show len (flatMap f xs) + b - len (flatMap f xs) = b by omega, get_concat _ _ _ h, if_pos l]
/-- `least_missing_from` -/
theorem one_is_missing : mex xs ∈ range 0 (len xs + 1) ∧ mex xs ∉ xs :=
  have h := mex_spec xs; ⟨mem_range.2 ⟨h.1, by omega⟩, h.2.2.1⟩

/-! ## Sums -/

-- The sum from 0 up to `b`; below 0, minus the sum from `b` up to 0.
def prefixSum (f : Int → Int) (b : Int) : Int := sum (map f (range 0 b)) - sum (map f (range b 0))
theorem sum_none (h : b ≤ a) : sum (map f (range a b)) = 0 := sum_empty _ (by simp; omega)
theorem sum_joined (h : a ≤ b) (n : Nat) :
    sum (map f (range a b)) + sum (map f (range b (b + n))) = sum (map f (range a (b + n))) := by
  induction n with
  | zero => simp [sum_none]
  | succ n ih =>
    rw [sum_more f b _ (b + n) (by omega) (by omega),
      sum_more f a (b + (n + 1 : Nat)) (b + n) (by omega) (by omega)]; omega
/-- `t.eq(term, t.ite(t.lt(low, high), between, t.num(0, term.sort)))` -/
theorem sum_between : sum (map f (range a b)) = if a < b then prefixSum f b - prefixSum f a else 0 := by
  have join a b c (h : a ≤ b) (k : b ≤ c) :
      sum (map f (range a b)) + sum (map f (range b c)) = sum (map f (range a c)) := by
    simpa [show b + max (c - b) 0 = c by omega] using sum_joined a b f h (c - b).toNat
  have := join 0 a b; have := join a 0 b; have := join a b 0; have := sum_none a b f
  have := sum_none 0 a f; have := sum_none a 0 f; have := sum_none 0 b f; have := sum_none b 0 f
  unfold prefixSum; omega
/-- `t.eq(longer, t.add(_prefix(addend, i), binders.call(addend, i)))` -/
theorem one_more : prefixSum f (a + 1) = prefixSum f a + f a := by
  have := sum_between a (a + 1) f; have := sum_more f a _ a (Int.le_refl a) rfl
  have := sum_none a a f; omega
/-- `dominated(first, second)`, `dominated(second, first)` -/
theorem dominated (h : ∀ i, 0 ≤ i → padded xs i ≤ padded ys i) :
    0 ≤ sum ys - sum xs ∧ ∀ j, 0 ≤ j → padded ys j - padded xs j ≤ sum ys - sum xs :=
  ⟨Int.sub_nonneg_of_le (sum_le xs ys h), sum_gap xs ys h⟩
/-- `t.and_(t.le(ZERO, total), t.le(total, t.greatest(_size(total), ZERO)))` -/
theorem counting (h : ∀ x ∈ xs, 0 ≤ x ∧ x ≤ 1) : 0 ≤ sum xs ∧ sum xs ≤ len xs := by
  induction xs with
  | nil => simp
  | cons x xs ih => rw [List.forall_mem_cons] at h; have := ih h.2; simp; omega
/-- `one_difference`, `one_difference(total, None)` -/
theorem one_difference (n j : Nat) (l : xs.length ≤ n) (m : ys.length ≤ n)
    (h : ∀ k : Nat, k ≠ j → xs[k]?.getD 0 = ys[k]?.getD 0) :
    xs.sum - ys.sum = xs[j]?.getD 0 - ys[j]?.getD 0 := by
  induction j generalizing xs ys with
  | zero =>
    have tails (k : Nat) : xs.tail[k]?.getD 0 = ys.tail[k]?.getD 0 := by simpa using h (k + 1) (by omega)
    have l : xs.tail.length ≤ n := by simp; omega
    have m : ys.tail.length ≤ n := by simp; omega
    have := sum_gap_nat n _ _ l m (fun k => Int.le_of_eq (tails k)) 0
    have := sum_gap_nat n _ _ m l (fun k => Int.le_of_eq (tails k).symm) 0
    have := tails 0; rw [sum_head xs, sum_head ys]; omega
  | succ j ih =>
    have := ih xs.tail ys.tail (by simp; omega) (by simp; omega) fun k _ => by
      simpa using h (k + 1) (by omega)
    have := h 0 (by omega); simp only [List.getElem?_tail] at *; rw [sum_head xs, sum_head ys]; omega

/-! ## Sorting, of integers -/

def once (xs : List Int) := xs.foldr (fun x seen => if x ∈ seen then seen else x :: seen) []
theorem once_spec : (once xs).Nodup ∧ (once xs).Sublist xs ∧ (xs.Nodup → once xs = xs) := by
  induction xs with
  | nil => simp [once]
  | cons x xs ih =>
    rw [show once (x :: xs) = if x ∈ once xs then once xs else x :: once xs from rfl]; split
    · exact ⟨ih.1, ih.2.1.cons x, fun h => absurd (ih.2.1.subset ‹_›) (List.nodup_cons.1 h).1⟩
    · exact ⟨List.nodup_cons.2 ⟨‹_›, ih.1⟩, ih.2.1.cons_cons x, fun h => by rw [ih.2.2 h.of_cons]⟩
/-- `lists.pairs_in_order(result, in_order)` -/
theorem in_order : (sorted xs).Pairwise (· ≤ ·) ∧ (distinct xs).Pairwise (· < ·) :=
  ⟨sorted_pairwise xs, ((sorted_pairwise (once xs)).and
    ((sorted_perm _).nodup_iff.2 (once_spec xs).1)).imp fun h => by omega⟩
/-- `t.implies(lists.pairs_in_order(source, in_order), t.eq(term, term.args[0]))` -/
theorem already_in_order :
    (xs.Pairwise (· ≤ ·) → sorted xs = xs) ∧ (xs.Pairwise (· < ·) → distinct xs = xs) := by
  have stays (h : xs.Pairwise (· ≤ ·)) : sorted xs = xs :=
    (sorted_perm xs).eq_of_pairwise (fun _ _ _ _ => Int.le_antisymm) (sorted_pairwise xs) h
  refine ⟨stays, fun h => ?_⟩
  show sorted (once xs) = xs
  rw [(once_spec xs).2.2 (h.imp Int.ne_of_lt), stays (h.imp Int.le_of_lt)]
/-- `s.forall(result, lambda item: lists.contains(source, item))`,
`s.forall(source, lambda item: lists.contains(result, item))` -/
theorem same_items : (a ∈ sorted xs ↔ a ∈ xs) ∧ (a ∈ distinct xs ↔ a ∈ xs) :=
  ⟨mem_sorted, mem_distinct⟩
/-- `t.eq(*sizes) if term.op == 'sorted' else t.le(*sizes)` -/
theorem sizes : len (sorted xs) = len xs ∧ len (distinct xs) ≤ len xs :=
  ⟨len_sorted xs, (len_sorted (once xs)).symm ▸ Int.ofNat_le.2 (once_spec xs).2.1.length_le⟩
/-- `t.eq(*(s.total(items, source.element, lists.scalar) for items in (result, source)))` -/
theorem same_sum : sum (sorted xs) = sum xs := sum_sorted xs

end Py.Axioms
