import Lean.Elab.Command
import Lean.Elab.Tactic.Basic
import Lean.Meta.Tactic.Cases
import Lean.Meta.Tactic.Simp.RegisterCommand
import Verify.Numbers
import Verify.Games
/-!
The tactics that close the steps of a proof. Each is limited by a count of work, never by the clock,
so a proof that passes once passes always.
-/
open Lean Elab Tactic Meta

/-- The equations of definitions that do not call themselves. -/
register_simp_attr definitions

namespace Py

-- The equations of an author's definitions: `Predicates` for those that hold a quantifier.
namespace Definitions end Definitions
namespace Predicates end Predicates
-- What `winning` and the other notions come to, at every position that a step names.
namespace Positions end Positions

/-- Stop at the first step that fails. -/
elab "strictly " steps:tacticSeq : tactic =>
  Term.withoutErrToSorry <| withoutRecover <| evalTactic steps

/-- Close the goal within so many heartbeats, or fail in the ordinary way. -/
elab "within " limit:num steps:tacticSeq : tactic => do
  let before ← saveState
  let limited := withTheReader Core.Context ({ · with maxHeartbeats := limit.getNat * 1000 })
  let closed ← tryCatchRuntimeEx
    (limited <| withCurrHeartbeats <| Term.withoutErrToSorry <| withoutRecover do
      evalTactic steps; return (← getUnsolvedGoals).isEmpty)
    fun _ => pure false
  unless closed do before.restore; throwError "this step is open"

/-- A helpful fact that may not be provable. If it is not, it leaves no trace. -/
elab "perhaps " command:command : command => do
  let before ← MonadState.get
  try Command.elabCommand command catch _ => set before
  if (← MonadState.get).messages.hasErrors then set before

/-- A command for when `perhaps` has failed. -/
elab "without " fact:ident command:command : command => do
  unless (← getEnv).contains fact.getId do Command.elabCommand command

def hypotheses : MetaM (Array LocalDecl) := do
  (← getLCtx).decls.toArray.filterMap id |>.filterM fun h =>
    pure !h.isImplementationDetail <&&> isProof h.toExpr

def noteAll (facts : Array Expr) : TacticM Unit := do
  for fact in facts do
    liftMetaTactic fun goal => return [(← goal.note (← mkFreshUserName `h) fact).2]

partial def conjuncts (fact : Expr) : MetaM (Array Expr) := do
  unless (← instantiateMVars (← inferType fact)).consumeMData.isAppOfArity ``And 2 do return #[fact]
  return (← conjuncts (← mkAppM ``And.left #[fact])) ++ (← conjuncts (← mkAppM ``And.right #[fact]))

def facts : MetaM (Array Expr) := do (← hypotheses).flatMapM (conjuncts ·.toExpr)

/-- Multiply the inequalities at hand in pairs, as Mathlib's `nlinarith` does. -/
elab "note_products" : tactic => withMainContext do
  let signs ← (← facts).filterMapM fun h => do
    let type := (← instantiateMVars (← inferType h)).consumeMData
    let isInt := type.getAppNumArgs == 4 && (type.getArg! 0).isConstOf ``Int
    if isInt && type.isAppOf ``LE.le then return some (← mkAppM ``Int.sub_nonneg_of_le #[h])
    unless isInt && type.isAppOf ``LT.lt do return none
    return some (← mkAppM ``Int.sub_nonneg_of_le #[← mkAppM ``Int.add_one_le_of_lt #[h]])
  let mut products := #[]
  for i in [:signs.size] do for j in [i:signs.size] do
    products := products.push (← mkAppM ``Int.mul_nonneg #[signs[i]!, signs[j]!])
  noteAll products

/-- The closed subterms of the hypotheses and the goal that pass a test. -/
def subterms (test : Expr → Bool) : TacticM (Array Expr) := do
  let found ← IO.mkRef (#[] : Array Expr)
  for type in (← hypotheses).map (·.type) |>.push (← getMainTarget) do
    (← instantiateMVars type).forEachWhere (fun e => !e.hasLooseBVars && test e) fun e =>
      found.modify fun seen => if seen.contains e then seen else seen.push e
  found.get

def isIntOp (op : Name) (e : Expr) : Bool := e.isAppOfArity op 6 && (e.getArg! 0).isConstOf ``Int

def isProduct (e : Expr) : Bool :=
  isIntOp ``HMul.hMul e && e.appArg!.int?.isNone && e.appFn!.appArg!.int?.isNone

theorem product_size (a b : Int) : (0 ≤ a ∧ 1 ≤ b → a ≤ a * b) ∧ (0 ≤ a ∧ b ≤ -1 → a * b ≤ -a) ∧
    (a ≤ 0 ∧ 1 ≤ b → a * b ≤ a) ∧ (a ≤ 0 ∧ b ≤ -1 → -a ≤ a * b) ∧ (b = 0 → a * b = 0) := by
  have := @Int.mul_le_mul_of_nonneg_left 1 b a; have := @Int.mul_le_mul_of_nonneg_left b (-1) a
  have := @Int.mul_le_mul_of_nonpos_left a b 1; have := @Int.mul_le_mul_of_nonpos_left a (-1) b
  refine ⟨?_, ?_, ?_, ?_, fun h => by simp [h]⟩ <;> omega

theorem product_growth (a b : Int) (h : 1 ≤ a) (k : 1 ≤ b) : a + b - 1 ≤ a * b := by
  have := Int.mul_nonneg (Int.sub_nonneg_of_le h) (Int.sub_nonneg_of_le k)
  simp only [Int.mul_sub, Int.sub_mul] at this; omega

/-- Without its premise if that is plain, so that `note_products` can use it. -/
def discharged (fact : Expr) : TacticM Expr := do
  let .forallE _ premise _ _ ← instantiateMVars (← inferType fact) | return fact
  let proof ← mkFreshExprMVar premise
  try
    let [] ← Tactic.run proof.mvarId! (withoutRecover (evalTactic (← `(tactic| omega)))) | failure
    return mkApp fact (← instantiateMVars proof)
  catch _ => return fact

/-- What each division and root is, and how large each product. -/
elab "note_arithmetic" : tactic => withMainContext do
  let operands (e : Expr) := #[e.appFn!.appArg!, e.appArg!]
  let divisions := (← subterms fun e => e.isAppOfArity ``mod 2 || e.isAppOfArity ``div 2).map operands
  let mut found := #[]
  for args in divisions.toList.eraseDups do
    found := found ++ #[← mkAppM ``div_add_mod args, ← discharged (← mkAppM ``mod_bounds args)]
    found := found.push (← mkAppM ``product_size #[args[1]!, ← mkAppM ``div args])
    if found[found.size - 2]!.isAppOfArity ``mod_bounds 2 then
      found := found.push (← mkAppM ``mod_bounds_neg args)
  for e in ← subterms isProduct do
    found := found ++ #[← mkAppM ``product_size (operands e), ← mkAppM ``product_size (operands e).reverse]
  for e in ← subterms (·.isAppOfArity ``isqrt 1) do
    found := found ++ (← (← conjuncts (← mkAppM ``isqrt_spec #[e.appArg!])).mapM discharged)
  for e in ← subterms (·.isAppOfArity ``pow 2) do
    found := found.push (← discharged (← conjuncts (← mkAppM ``pow_basics (operands e)))[2]!)
  noteAll found

/-- How two products with a common factor compare, and which multiple each division might be. -/
elab "note_multiples" : tactic => withMainContext do
  let operands (e : Expr) := (e.appFn!.appArg!, e.appArg!)
  let factors := (← subterms isProduct).map operands |>.flatMap fun (a, b) => #[(a, b), (b, a)]
  let divisions := (← subterms fun e => e.isAppOfArity ``mod 2 || e.isAppOfArity ``div 2).map operands
  let mut found := (← subterms isProduct).map fun e => mkAppN (mkConst ``product_growth) (e.getAppArgs.extract 4)
  for i in [:factors.size] do for j in [:i] do
    let ((d, a), (e, b)) := (factors[i]!, factors[j]!)
    if d == e && a != b then found := found.push (mkApp3 (mkConst ``product_pair) d a b)
  for (a, d) in divisions.toList.eraseDups do for (e, q) in factors do
    if (e == d || d.occurs e) && !a.occurs q then found := found.push (mkApp3 (mkConst ``div_guess) a d q)
  if found.isEmpty || found.size > 60 then throwError "there are no multiples to compare, or too many"
  noteAll found

/-- Each product modulo each small number at hand, case by case. -/
elab "note_residues" : tactic => withMainContext do
  let moduli := (← subterms (isIntOp ``HMod.hMod)).filterMap (·.appArg!.nat?) |>.toList.eraseDups
  let products ← subterms isProduct
  let mut cases := #[]
  for e in products do for m in moduli.filter (· ≤ 12) do for r in [:m] do
    cases := cases.push <|
      mkApp4 (mkConst ``residue) e.appFn!.appArg! e.appArg! (mkIntLit m) (mkIntLit r)
  if cases.isEmpty then throwError "there is no product to take apart"
  noteAll cases

partial def instancesOf (values : Array Expr) (depth : Nat) (fact : Expr) : MetaM (Array Expr) := do
  let .forallE _ type _ _ := (← instantiateMVars (← inferType fact)).consumeMData | return #[fact]
  if depth == 0 || (← isProp type) then return #[fact]
  (← values.filterM fun v => do withReducible (isDefEq (← inferType v) type)).flatMapM fun v =>
    instancesOf values (depth - 1) (mkApp fact v)

/-- Each universal fact at the variables at hand, at the ends of ranges, and at Grundy values. -/
elab "note_instances" : tactic => withMainContext do
  let variables ← (← getLocalHyps).filterM fun v => return !(← isProof v)
  let ends := (← subterms (·.isAppOfArity ``range 2)).flatMap (·.getAppArgs)
  let grundy ← subterms (·.isAppOfArity ``Game.grundy 4)
  let values := (variables ++ ends ++ grundy ++ #[mkIntLit 0, mkIntLit 1]).toList.eraseDups.toArray
  let mut found := #[]
  for fact in ← facts do
    let .forallE _ type _ _ := (← instantiateMVars (← inferType fact)).consumeMData | continue
    unless ← isProp type do found := found ++ (← instancesOf values 2 fact)
  if found.isEmpty || found.size > 200 then throwError "there are no instances to try, or too many"
  noteAll found

def isStated (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any (env.header.moduleNames[·.toNat]!.getRoot == `Statements)

/-- Whether a constant brings in many terms: a function of the author's, xor, or equal lists. -/
def isCostly (env : Environment) (name : Name) : Bool :=
  let isTest := (env.find? name).any (·.type.getForallBody.isConstOf ``Bool)
  [``xor, ``bitand, ``bitor, ``same].contains name || isStated env name && !isTest

/-- Forget each fact that speaks of something costly of which the goal does not. -/
elab "forget_unrelated" : tactic => withMainContext do
  let env ← getEnv
  let wanted := (← instantiateMVars (← getMainTarget)).getUsedConstants
  let unrelated ← (← hypotheses).filterM fun h => do
    let used := (← instantiateMVars h.type).getUsedConstants
    return used.any fun name => isCostly env name && !wanted.contains name
  if unrelated.isEmpty then throwError "there is nothing to forget"
  liftMetaTactic fun goal => return [← goal.tryClearMany (unrelated.map (·.fvarId))]

/-- The equation of each call in the goal, once, if one of them is recursive. -/
elab "note_equations" : tactic => withMainContext do
  let env ← getEnv
  let has (suffix : Name) (e : Expr) := e.getAppFn.constName?.any (env.contains <| · ++ suffix)
  let goal ← instantiateMVars (← getMainTarget)
  let calls ← (← subterms fun e => has `equation e && e.occurs goal).filterM fun e =>
    return !(← inferType e).isForall
  unless calls.any (has `step) do throwError "there is no recursive call"
  noteAll <| calls.map fun e => mkAppN (mkConst (e.getAppFn.constName! ++ `equation)) e.getAppArgs

/-- The equation of each recursive call, in the goal or not, once. -/
elab "note_recursions" : tactic => withMainContext do
  let env ← getEnv
  let isCall (e : Expr) := e.getAppFn.constName?.any fun name =>
    env.contains (name ++ `equation) && env.contains (name ++ `step)
  for e in ← (← subterms isCall).filterM fun e => return !(← inferType e).isForall do
    noteAll #[← discharged (mkAppN (mkConst (e.getAppFn.constName! ++ `equation)) e.getAppArgs)]

/-- Two lists that one definition is called on are equal, or differ at some place. -/
elab "note_lists" : tactic => withMainContext do
  let env ← getEnv
  let calls ← (← subterms fun e => e.getAppFn.constName?.any (isStated env)).filterM fun e =>
    return !(← inferType e).isForall
  let mut pairs := #[]
  for i in [:calls.size] do for j in [:i] do
    if calls[i]!.getAppFn == calls[j]!.getAppFn then
      for (a, b) in calls[i]!.getAppArgs.zip calls[j]!.getAppArgs do
        if a != b && (← inferType a).isAppOf ``List && !pairs.contains (a, b) then
          pairs := pairs.push (a, b)
  if pairs.isEmpty || pairs.size > 20 then throwError "there are no lists to compare, or too many"
  noteAll (← pairs.mapM fun (a, b) => mkAppM ``same_ext #[a, b])

/-- That each item which is named is a member. `grind` does not look for them under a quantifier. -/
elab "note_items" : tactic => withMainContext do
  noteAll <| (← subterms (·.isAppOfArity ``get 4)).map fun e => mkAppN (mkConst ``get_mem) e.getAppArgs

/-- Fail unless the step speaks of one of these. -/
elab "mentions " names:ident+ : tactic => withMainContext do
  let names := names.map (·.getId.eraseMacroScopes)
  if (← subterms fun e => e.constName?.any names.contains).isEmpty then failure

/-- Reduce a goal that a call is defined to the domain of its definition. -/
elab "apply_totality" : tactic => withMainContext do
  let some (_, call, _) := (← instantiateMVars (← getMainTarget)).consumeMData.eq? | failure
  let some (.str name "defined") := call.getAppFn.constName? | failure
  liftMetaTactic fun goal => withReducible do goal.apply (← mkConstWithFreshMVarLevels (name ++ `total))

/-- Name the value that each existential fact speaks of. -/
elab "name_witnesses" : tactic => liftMetaTactic fun goal => goal.casesRec fun h => do
  let type := (← instantiateMVars h.type).consumeMData
  return type.isAppOf ``Exists || type.isAppOf ``And

theorem xor_half (a b : Int) : xor a b / 2 = xor (a / 2) (b / 2) := by
  have := xor_halves a b; omega
namespace Halves
scoped grind_pattern xor_half => xor a b where gen < 2
end Halves

-- With these, `simp` knows at each call in a body why that call was reached.
namespace Reached
@[scoped congr] theorem and_ {a b c d : Prop} (h : a ↔ c) (k : c → (b ↔ d)) : a ∧ b ↔ c ∧ d :=
  (and_congr_left' h).trans (and_congr_right k)
@[scoped congr] theorem or_ {a b c d : Prop} (h : a ↔ c) (k : ¬c → (b ↔ d)) : a ∨ b ↔ c ∨ d := by
  by_cases e : c <;> simp [h, e, k]
@[scoped congr] theorem map_ {α β} {f g : α → β} {xs ys} (h : xs = ys) (k : ∀ x ∈ ys, f x = g x) :
    map f xs = map g ys := h ▸ List.map_congr_left (h ▸ k)
@[scoped congr] theorem filter_ {α} {f g : α → Bool} {xs ys} (h : xs = ys)
    (k : ∀ x ∈ ys, f x = g x) : filter f xs = filter g ys := h ▸ List.filter_congr (h ▸ k)
@[scoped congr] theorem flatMap_ {α β} {f g : α → List β} {xs ys} (h : xs = ys)
    (k : ∀ x ∈ ys, f x = g x) : flatMap f xs = flatMap g ys :=
  congrArg List.flatten (map_ h k)
end Reached

set_option hygiene false

macro "take_apart" : tactic =>
  `(tactic| repeat' first | with_reducible apply And.intro | with_reducible intro _)

/-- Unfold the definitions, and turn members of a comprehension into its variables. -/
macro "normalise" : tactic => `(tactic| try simp only [definitions, decide_eq_true_eq,
  ↓Py.forall_map, ↓Py.exists_map, ↓Py.forall_flatMap, ↓Py.exists_flatMap, ↓Py.forall_enumerate,
  Py.map_map, Py.map_flatMap, Py.map_concat, Py.sum_filter, Py.sum_flatMap, Py.sum_concat,
  Py.mem_concat, Py.mem_filter, Py.mem_ite, List.mem_cons, List.not_mem_nil, or_false, and_assoc,
  Prod.forall, Prod.exists, or_and_right, exists_or, exists_eq_left, not_or, not_exists,
  exists_eq_right, exists_eq_right_right, forall_eq_or_imp, forall_eq] at *)

/-- Replace these definitions by their bodies, until none is left. -/
macro "expose " "[" names:ident,* "]" : tactic =>
  `(tactic| repeat first $[| delta $names:ident]*)

macro "by_members" : tactic => `(tactic| first
  | within 10000 simp [Prod.ext_iff, -Prod.exists] <;> grind
  | within 10000 grind (splits := 20))
macro "lightly" : tactic => `(tactic|
  within 1500 grind (splits := 12))
macro "by_definitions" : tactic => `(tactic|
  within 6000 open Py.Definitions in grind (splits := 30) (ematch := 12) (gen := 16))
macro "widely" : tactic => `(tactic|
  open Py.Definitions Py.Wide in grind (splits := 40) (ematch := 16) (gen := 16) (instances := 3000))
macro "summing" : tactic => `(tactic|
  open Py.Definitions in grind (splits := 60) (ematch := 12) (gen := 16) [-Py.xor_basics])
macro "by_totality" : tactic => `(tactic|
  within 500 (apply_totality <;> take_apart <;> first | with_reducible assumption | exact True.intro | omega))
macro "by_predicates" : tactic => `(tactic|
  within 15000 open Py.Predicates in widely)
macro "nearby" : tactic => `(tactic|
  within 6000 (forget_unrelated; open Py.Predicates in widely))
macro "by_unfolding" : tactic => `(tactic| within 4000
  (note_equations; grind (splits := 30) (ematch := 12) (gen := 16) [-Py.same_ext, -Py.xor_basics]))
macro "by_normal_form" : tactic => `(tactic|
  within 12000 (normalise <;> take_apart <;> widely))
macro "by_instances" : tactic => `(tactic|
  within 10000 (false_or_by_contra; name_witnesses <;> normalise <;> note_instances <;> widely))
macro "by_values" : tactic => `(tactic|
  within 10000 (false_or_by_contra; note_instances; widely))
macro "by_halves" : tactic => `(tactic|
  within 24000 open Py.Definitions Py.Halves in grind (splits := 60) (ematch := 8))
macro "with_products" : tactic => `(tactic|
  (false_or_by_contra; (try simp only [Int.not_lt, Int.not_le] at *) <;> note_products <;>
    open Py.Definitions in grind (splits := 30)))
macro "by_arithmetic" : tactic => `(tactic|
  within 8000 (normalise <;> note_arithmetic <;> open Py.Definitions in grind (splits := 40)))
macro "by_products" : tactic => `(tactic|
  within 15000 (normalise <;> (repeat' split) <;> note_arithmetic <;> with_products))
macro "by_residues" : tactic => `(tactic|
  within 15000 (normalise <;> note_residues <;> grind (splits := 60)))
macro "by_multiples" : tactic => `(tactic| within 10000
  (normalise <;> note_recursions <;> note_arithmetic <;> note_multiples <;>
    first | within 4000 grind (splits := 40) -mbtc | grind (splits := 40)))
macro "by_growth" : tactic => `(tactic| within 10000
  (note_recursions; note_arithmetic; with_products))
macro "by_sums" : tactic => `(tactic| within 30000 (
  normalise <;> (try simp only [Py.len_filter_sum, Py.len_flatMap, Py.sum_kept] at *) <;>
  mentions Py.sum <;> first
    | within 8000 open Py.Sums in summing
    | within 8000 open Py.Shifts in summing
    | within 8000 open Py.Bounds in summing))
macro "by_items" : tactic => `(tactic| within 10000
  (mentions Py.len; normalise <;> note_items <;>
    open Py.Definitions Py.Items in grind (splits := 40) (ematch := 12)))
macro "by_equal_lists" : tactic => `(tactic| within 10000
  (normalise <;> note_recursions <;> note_lists <;> grind (splits := 60) (ematch := 12)))
macro "by_positions" : tactic => `(tactic|
  within 12000 open Py.Definitions Py.Positions in grind (splits := 60) (ematch := 16) (gen := 20))
macro "deeply" : tactic => `(tactic|
  open Py.Definitions in grind (splits := 100) (ematch := 30) (gen := 24) (instances := 5000))
macro "by_everything" : tactic => `(tactic| first
  | within 30000 deeply
  | within 25000 open Py.Predicates Py.Positions Py.Wide Py.Deep in deeply)

macro "by_addends" : tactic => `(tactic|
  (try simp only [Py.sum_filter]) <;>
  (with_reducible first | apply Py.sum_lt | apply Py.sum_le | apply Py.sum_ge) <;> take_apart <;>
  first | by_definitions | by_predicates)

/-- Try the cheap tactics and then the given ones, in turn, on each part of the goal. -/
macro "portfolio " "[" tactics:tactic,* "]" : tactic =>
  `(tactic| (try clear ih) <;> first
    | with_reducible assumption
    | take_apart <;> first
      | with_reducible assumption | by_totality | within 500 omega | by_unfolding | lightly | nearby
      | by_definitions | by_addends
      $[| $tactics:tactic]*)

/-- The two sides differ only in calls that lower the measure, where the given facts equate them. -/
macro "congruent " "[" facts:Parser.Tactic.simpLemma,* "]" : tactic => `(tactic| first
  | within 30000
      open Py.Reached in simp +contextual (disch := portfolio [by_predicates]) only [$facts,*]
  | portfolio [by_predicates])

end Py
