import Verify.Prelude
/-! Lemmas on Python's operations on integers, with the terms at which `grind` uses them. -/
namespace Py

attribute [grind unfold] abs

/-! ## Division -/

@[grind =] theorem div_pos (a d : Int) (h : 0 < d) : div a d = a / d :=
  Int.fdiv_eq_ediv_of_nonneg _ (by omega)
@[grind =] theorem mod_pos (a d : Int) (h : 0 < d) : mod a d = a % d :=
  Int.fmod_eq_emod_of_nonneg _ (by omega)
theorem div_add_mod (a d : Int) : d * div a d + mod a d = a := Int.mul_fdiv_add_fmod a d
theorem mod_bounds (a d : Int) (h : 0 < d) :
    0 ≤ mod a d ∧ mod a d < d ∧ (0 ≤ a → mod a d ≤ a) ∧ (0 ≤ a → a < d → mod a d = a) := by
  rw [mod_pos _ _ h]
  refine ⟨Int.emod_nonneg _ (by omega), Int.emod_lt_of_pos _ h, fun n => ?_, Int.emod_eq_of_lt⟩
  have := Int.mul_nonneg (Int.le_of_lt h) (Int.ediv_nonneg n (Int.le_of_lt h))
  have := Int.emod_def a d; omega
theorem mod_bounds_neg (a d : Int) (h : d < 0) : d < mod a d ∧ mod a d ≤ 0 := by
  have := mod_bounds (-a) (-d) (by omega); rw [mod, Int.neg_fmod_neg] at this; unfold mod; omega
theorem div_bounds (a d : Int) (h : 0 < d) (n : 0 ≤ a) : 0 ≤ div a d ∧ div a d ≤ a :=
  div_pos a d h ▸ ⟨Int.ediv_nonneg n (by omega), Int.ediv_le_self _ n⟩
/-- Two multiples of one number are equal, or at least that far apart. -/
theorem mod_pair (a b d : Int) (h : 0 < d) : a - mod a d = b - mod b d ∨
    a - mod a d + d ≤ b - mod b d ∨ b - mod b d + d ≤ a - mod a d := by
  have := div_add_mod a d; have := div_add_mod b d
  have step {x y} (c : x < y) := Int.mul_le_mul_of_nonneg_left (Int.add_one_le_of_lt c) (Int.le_of_lt h)
  simp only [Int.mul_add, Int.mul_one] at step
  rcases Int.lt_trichotomy (div a d) (div b d) with c | c | c
  · have := step c; omega
  · have := congrArg (d * ·) c; omega
  · have := step c; omega
theorem mod_shift (a b d : Int) (h : a = b + d) : mod a d = mod b d := by simp [h, mod]
theorem mod_trans (a b c : Int) (h : mod b a = 0) (k : mod c b = 0) : mod c a = 0 :=
  Int.fmod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_of_fmod_eq_zero h) (Int.dvd_of_fmod_eq_zero k))
theorem mod_even (a d : Int) (h : mod a d = 0) (e : d % 2 = 0) : a % 2 = 0 :=
  Int.emod_eq_zero_of_dvd (Int.dvd_trans (Int.dvd_of_emod_eq_zero e) (Int.dvd_of_fmod_eq_zero h))
grind_pattern mod_bounds => mod a d
grind_pattern div_bounds => div a d
grind_pattern mod_pair => mod a d, mod b d
grind_pattern mod_shift => mod a d, mod b d
grind_pattern mod_trans => mod b a, mod c b, mod c a

/-- Any multiple that leaves a remainder in range is the one. -/
theorem div_guess (a d q : Int) (h : 0 ≤ a - d * q) (l : a - d * q < d) :
    div a d = q ∧ mod a d = a - d * q := (Int.fdiv_fmod_unique (by omega)).2 ⟨by omega, h, l⟩
theorem product_pair (d a b : Int) (h : 0 ≤ d) :
    (a < b → d * a + d ≤ d * b) ∧ (b < a → d * b + d ≤ d * a) ∧ (a = b → d * a = d * b) := by
  have step {x y} (c : x < y) := Int.mul_le_mul_of_nonneg_left (Int.add_one_le_of_lt c) h
  simp only [Int.mul_add, Int.mul_one] at step
  exact ⟨step, step, congrArg _⟩

/-- A product modulo a small number, in facts that are linear once `r` is a numeral. -/
theorem residue (a b m r : Int) (h : a % m = r) : a * b % m = r * b % m := by
  rw [← h, Int.mul_emod a, Int.mul_emod (a % m) b, Int.emod_emod]

/-! ## Powers, roots and common divisors -/

theorem pow_basics (a b : Int) :
    (b = 0 → pow a b = 1) ∧ (b = 1 → pow a b = a) ∧ (1 ≤ a → 1 ≤ pow a b) ∧ (2 ≤ a → b < pow a b) := by
  refine ⟨fun h => by simp [h, pow], fun h => by simp [h, pow, Int.pow_one], Int.pow_pos, fun h => ?_⟩
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le (show 0 ≤ a by omega)
  have := Nat.lt_pow_self (n := b.toNat) (show 1 < a by omega)
  rw [pow, ← Int.natCast_pow]; omega
theorem pow_add (a b c : Int) (h : 0 ≤ b) (k : 0 ≤ c) : pow a (b + c) = pow a b * pow a c := by
  simp [pow, Int.toNat_add h k, Int.pow_add]
theorem pow_step (a b : Int) (h : 1 ≤ b) : pow a b = a * pow a (b - 1) := by
  rw [pow, pow, show b.toNat = (b - 1).toNat + 1 by omega, Int.pow_succ, Int.mul_comm]
theorem pow_rises (a b c : Int) (h : 1 ≤ a) (n : 0 ≤ b) (l : b < c) : a * pow a b ≤ pow a c := by
  have split := pow_add a (b + 1) (c - b - 1) (by omega) (by omega)
  have := Int.mul_le_mul_of_nonneg_left ((pow_basics a (c - b - 1)).2.2.1 h)
    (Int.le_of_lt ((pow_basics a (b + 1)).2.2.1 h))
  have step := pow_step a (b + 1) (by omega)
  rw [show b + 1 + (c - b - 1) = c by omega] at split; rw [Int.add_sub_cancel] at step; omega
grind_pattern pow_basics => pow a b
grind_pattern pow_step => pow a b where gen < 3
grind_pattern pow_rises => pow a b, pow a c where gen < 2

theorem isqrt_spec (a : Int) :
    0 ≤ isqrt a ∧ (0 ≤ a → isqrt a * isqrt a ≤ a ∧ a < (isqrt a + 1) * (isqrt a + 1)) := by
  refine ⟨Int.natCast_nonneg _, fun h => ?_⟩
  obtain ⟨a, rfl⟩ := Int.eq_ofNat_of_zero_le h
  exact ⟨Int.ofNat_le.2 (Nat.sqrt_le a), Int.ofNat_lt.2 (Nat.lt_succ_sqrt a)⟩
grind_pattern isqrt_spec => isqrt a

theorem gcd_basics (a b : Int) : 0 ≤ gcd a b ∧ gcd a b = gcd b a ∧ (b = 0 → gcd a b = abs a) ∧
    (b ≠ 0 → 0 < gcd a b) ∧ mod b (gcd a b) = 0 :=
  ⟨Int.natCast_nonneg _, congrArg _ (Int.gcd_comm a b), fun h => by simp [h, gcd, abs]; omega,
   fun h => Int.ofNat_lt.2 (Int.gcd_pos_of_ne_zero_right a h),
   Int.fmod_eq_zero_of_dvd (Int.gcd_dvd_right a b)⟩
theorem gcd_sub (a b : Int) : gcd a b = gcd (a - b) b := by simp [gcd]
theorem gcd_step (a b : Int) : gcd a b = gcd b (mod a b) := by
  simp [gcd, mod, Int.fmod_def, Int.gcd_comm a b]
grind_pattern gcd_basics => gcd a b

/-! ## Bits -/

theorem xor_comm (a b : Int) : xor a b = xor b a := by
  cases a <;> cases b <;> simp only [xor, Nat.xor_comm]
theorem xor_assoc (a b c : Int) : xor (xor a b) c = xor a (xor b c) := by
  cases a <;> cases b <;> cases c <;> simp only [xor, Nat.xor_assoc]
theorem xor_self (a : Int) : xor a a = 0 := by cases a <;> simp only [xor, Nat.xor_self] <;> rfl
theorem xor_zero (a : Int) : xor a 0 = a := by
  show xor a (.ofNat 0) = a
  cases a <;> simp only [xor, Nat.xor_zero]
theorem xor_cancel (a b : Int) : xor (xor a b) b = a := by rw [xor_assoc, xor_self, xor_zero]
theorem xor_nonneg : ∀ a b : Int, 0 ≤ a → 0 ≤ b → 0 ≤ xor a b
  | .ofNat _, .ofNat _, _, _ => Int.natCast_nonneg _
theorem xor_halves (a b : Int) : xor a b = 2 * xor (a / 2) (b / 2) + (a + b) % 2 := by
  have whole (n : Nat) : Int.ofNat n / 2 = .ofNat (n / 2) := rfl
  have below (n : Nat) : Int.negSucc n / 2 = .negSucc (n / 2) := rfl
  rcases a with a | a <;> rcases b with b | b <;> simp only [whole, below, xor, ← Nat.xor_div_two]
  all_goals
    have := @Nat.xor_mod_two_eq_one a b
    simp only [Int.ofNat_eq_natCast, Int.negSucc_eq]; omega
theorem xor_basics (a b : Int) : xor a b = xor b a ∧ (b = 0 → xor a b = a) ∧
    (xor a b = 0 ↔ a = b) ∧ (0 ≤ a → 0 ≤ b → 0 ≤ xor a b) :=
  ⟨xor_comm a b, (· ▸ xor_zero a),
   ⟨fun h => by rw [← xor_cancel a b, h, xor_comm, xor_zero], (· ▸ xor_self a)⟩, xor_nonneg a b⟩
instance : Std.Associative xor := ⟨xor_assoc⟩
instance : Std.Commutative xor := ⟨xor_comm⟩
grind_pattern xor_basics => xor a b
grind_pattern xor_cancel => xor (xor a b) b

theorem xor_le_add (a b : Int) (h : 0 ≤ a) (k : 0 ≤ b) : xor a b ≤ a + b := by
  if zero : b = 0 then simp [zero, xor_zero] else
  have := xor_le_add (a / 2) (b / 2) (by omega) (by omega)
  have := xor_halves a b; omega
termination_by b.toNat
decreasing_by omega
theorem bitand_basics (a b : Int) : bitand a b = bitand b a ∧ (b = 0 → bitand a b = 0) ∧
    (a = b → bitand a b = a) ∧ (0 ≤ a → 0 ≤ b → 0 ≤ bitand a b) := by
  have := xor_basics a b; have := xor_le_add a b; unfold bitand; omega
theorem bitor_basics (a b : Int) : bitor a b = bitor b a ∧ (b = 0 → bitor a b = a) ∧
    (a = b → bitor a b = a) ∧ (0 ≤ a → 0 ≤ b → 0 ≤ bitor a b) := by
  have := xor_basics a b; unfold bitor; omega
theorem bitand_halves (a b : Int) :
    bitand a b = 2 * bitand (a / 2) (b / 2) + min (a % 2) (b % 2) := by
  have := xor_halves a b; have := xor_halves (a / 2) (b / 2); unfold bitand; omega
theorem bitor_halves (a b : Int) : bitor a b = 2 * bitor (a / 2) (b / 2) + max (a % 2) (b % 2) := by
  have := xor_halves a b; have := xor_halves (a / 2) (b / 2); unfold bitor; omega
theorem bitand_half (a b : Int) : bitand a b / 2 = bitand (a / 2) (b / 2) := by
  have := bitand_halves a b; omega
theorem bitor_half (a b : Int) : bitor a b / 2 = bitor (a / 2) (b / 2) := by
  have := bitor_halves a b; omega
grind_pattern bitand_basics => bitand a b
grind_pattern bitor_basics => bitor a b

namespace Halves
scoped grind_pattern xor_halves => xor a b where gen < 2
scoped grind_pattern bitand_halves => bitand a b where gen < 2
scoped grind_pattern bitor_halves => bitor a b where gen < 2
scoped grind_pattern bitand_half => bitand a b where gen < 1
scoped grind_pattern bitor_half => bitor a b where gen < 1
end Halves

namespace Deep
scoped grind_pattern div_add_mod => mod a d
scoped grind_pattern div_add_mod => div a d
scoped grind_pattern mod_bounds_neg => mod a d
scoped grind_pattern mod_even => mod a d
scoped grind_pattern gcd_step => gcd a b where gen < 2
scoped grind_pattern gcd_sub => gcd a b where gen < 1
end Deep

/-! ## Recursion -/

variable {α β : Type} [Inhabited β]

theorem toNat_lt {a b : Int} (h : 0 ≤ a ∧ a < b) : a.toNat < b.toNat := by omega

theorem recursive_fuel (measure : α → Int) (step : (α → β) → α → β) :
    ∀ n k x, (measure x).toNat < n → (measure x).toNat < k →
      recursive.run measure step n x = recursive.run measure step k x
  | 0, _, _, h, _ | _ + 1, 0, _, _, h => by omega
  | n + 1, k + 1, x, _, _ => by
    simp only [recursive.run]; congr 1; funext y; split
    · exact recursive_fuel measure step n k y (by omega) (by omega)
    · rfl
/-- A definition is its body, with calls that are right wherever they lower the measure. -/
theorem recursive_eq (measure : α → Int) (step : (α → β) → α → β) (x : α) :
    ∃ calls : α → β, recursive measure step x = step calls x ∧
      ∀ y, 0 ≤ measure y ∧ measure y < measure x → calls y = recursive measure step y :=
  ⟨_, rfl, fun y h => (if_pos h).trans (recursive_fuel measure step _ _ y (by omega) (by omega))⟩

theorem recursive_returns (measure : α → Int) (step : (α → Bool) → α → Bool) (domain : α → Prop)
    (h : ∀ calls x, (∀ y, 0 ≤ measure y ∧ measure y < measure x → domain y → calls y = true) →
      domain x → step calls x = true) (x : α) (inside : domain x) : recursive measure step x = true :=
  have ⟨calls, unfolded, lower⟩ := recursive_eq measure step x
  unfolded.trans <| h calls x
    (fun y l d => (lower y l).trans (recursive_returns measure step domain h y d)) inside
termination_by (measure x).toNat
decreasing_by omega
end Py
