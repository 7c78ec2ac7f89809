"""A goal about remainders of polynomials by fixed numbers: try every remainder of its variables."""

from collections.abc import Iterator
from math import lcm

from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Const, Expr, Filter, For, Prim, Var
from verify.language.types import INT
from verify.search.drafts import Draft, NoProof
from verify.search.goals import Goal
from verify.search.keys import distinct
from verify.search.steps import Steps, assert_, pick, use
from verify.search.terms import and_, is_op, not_, op, or_, range_, substitute, variables

_MULTIPLY = "verify/library/congruences.py::congruences_multiply"
_COMBINATIONS = 20_000
_HIGHEST_POWER = 16
_EVIDENCE = 30  # cases, before a remainder that none has is taken to be excluded


def by_residues(goal: Goal) -> Iterator[Draft]:
    numbers = [param for param in goal.params if param in variables(goal.show)]
    if not numbers or (moduli := _moduli(goal.show)) is None:
        return
    given = [x for x in build.conjuncts(goal.given) if variables(x) <= set(numbers) and _moduli(x)]
    modulus = lcm(*moduli, *(m for part in given for m in _moduli(part) or ()))
    if modulus ** len(numbers) > _COMBINATIONS:
        return
    excluded = list(_excluded(goal, numbers, modulus)) if not given else []
    rests: dict[Expr, Expr] = {n: Var(INT, f"{n.name}_rest") for n in numbers}
    steps: Steps = [*map(assert_, excluded)]
    for n, rest in rests.items():
        if isinstance(rest, Var):
            is_rest = op("eq", rest, op("mod", n, modulus))
            steps.append(pick(For(rest, range_(0, modulus)), Filter(is_rest)))
    stated = or_(not_(and_(*given, *excluded)), goal.show)
    steps += _congruences(goal, stated, rests, modulus)
    yield Draft([*steps, assert_(substitute(stated, rests))], f"every remainder by {modulus}")


def _moduli(fact: Expr) -> list[int] | None:
    """None unless its variables occur only in polynomials that are divided by fixed numbers."""
    match fact:
        case Prim(op="mod", args=(top, Const(value=modulus))) if modulus > 0:
            return [int(modulus)] if all(map(_is_polynomial, walk.nodes(top))) else None
        case Prim() if variables(fact):
            inside = [_moduli(arg) for arg in fact.args]
            return None if None in inside else [m for its in inside for m in its or ()]
    return None if variables(fact) else []


def _is_polynomial(node: object) -> bool:
    if isinstance(node, Prim) and node.op == "pow":
        return isinstance(node.args[1], Const) and 0 <= node.args[1].value <= _HIGHEST_POWER
    return isinstance(node, Var | Const) or is_op(node, "add", "sub", "mul", "neg")


def _excluded(goal: Goal, numbers: list[Var], modulus: int) -> Iterator[Expr]:
    """The prime factors of the modulus that `given` keeps a variable from having."""
    primes = [p for p in (2, 3, 5, 7) if modulus % p == 0 and len(goal.cases) >= _EVIDENCE]
    for n in numbers:
        values = [goal.env(case)[n] for case in goal.cases]
        yield from (op("ne", op("mod", n, p), 0) for p in primes if all(v % p for v in values))


def _congruences(goal: Goal, fact: Expr, rests: dict[Expr, Expr], modulus: int) -> Steps:
    """Each product is congruent to the same product of the remainders, the innermost first."""
    lemma, products = goal.search.loader.claim(_MULTIPLY), list[Expr]()
    if not isinstance(lemma, Claim):
        raise NoProof
    for node in reversed(list(walk.nodes(fact))):
        match node:
            case Prim(op="mul", args=(a, b)) if variables(a) and variables(b):
                products.append(node)
            case Prim(op="pow", args=(base, Const(value=n))) if variables(base):
                products += [op("mul", op("pow", base, k), base) for k in range(1, int(n))]
    steps = []
    for a, b in map(walk.children, distinct(products)):
        args = a, substitute(a, rests), b, substitute(b, rests), build.integer(modulus)
        steps.append(use(lemma, args))
    return steps
