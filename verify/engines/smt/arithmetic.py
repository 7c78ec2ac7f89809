"""Python's operations on numbers that SMT-LIB lacks or defines otherwise, and their axioms.

Each is an opaque term. Every axiom is true of all values, its own precondition included.
"""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce

from verify.engines.smt import terms as t
from verify.engines.smt.terms import ONE, ZERO, Term, and_, eq, implies, le, lt
from verify.language import operations
from verify.language.operations import Domain
from verify.language.tree import Op
from verify.language.types import BOOL, INT, REAL

_TWO = t.num(2)
_REAL_ZERO, _REAL_ONE = t.num(0, REAL), t.num(1, REAL)
_LONGEST_PRODUCT = 16
_FOLDED_BITS = 10_000
_EXACT: dict[str, Callable[[int, int], int]] = {
    "floordiv": operator.floordiv,
    "mod": operator.mod,
    "bitand": operator.and_,
    "bitor": operator.or_,
    "xor": operator.xor,
    "gcd": math.gcd,
}


OPERATIONS = (*_EXACT, "pow", "isqrt", "div", "rpow", "sqrt", "rational", "is_int", "floor")


def apply(op: str, *args: Term) -> Term:
    """The term for an operation of the language, worked out if its operands are plain."""
    a, b = args[0], args[-1]
    plain = a.op == b.op == "num"
    if op in _EXACT and plain and (b.data or op not in ("floordiv", "mod")):
        return t.num(_EXACT[op](a.data, b.data))
    if op in ("floordiv", "mod") and b.op == "num" and b.data > 0:
        return _divided(a, b.data)[op == "mod"]
    if op == "isqrt" and plain and a.data >= 0:
        return t.num(math.isqrt(a.data))
    if op == "div" and b.op == "num" and b.data:
        return t.scale(a, 1 / Fraction(b.data))
    if op in ("pow", "rpow") and b.op == "num" and b.data.denominator == 1:
        return _whole_power(op, a, b)
    if op == "rational":
        exact = a.op in ("num", "real") or (a.op == "lin" and all(x.op == "real" for x in a.args))
        return t.TRUE if exact else t.node(op, args, BOOL)
    if op == "floor":
        return t.num(math.floor(a.data)) if plain else t.node(op, args, INT)
    if op == "is_int":
        return t.boolean(a.data.denominator == 1) if plain else t.node(op, args, BOOL)
    return t.node(op, args, a.sort)


def _divided(a: Term, m: int) -> tuple[Term, Term]:
    """Quotient and remainder, so written that `n`, `-n` and `n + m * k + 1` share a division."""
    atoms, constant = t.linear_form(a)
    parts = [(atom, c, (c + (m - 1) // 2) // m) for atom, c in atoms]
    whole = t.linear(((atom, q) for atom, _, q in parts), constant // m, INT)
    rest = t.linear(((atom, c - q * m) for atom, c, q in parts), 0, INT)
    if rest is ZERO:
        return whole, t.num(constant % m)
    if rest.op == "lin" and rest.data[1] < 0:
        last = t.num(m - 1)
        quotient, remainder = _divided(t.sub(last, a), m)
        return t.scale(quotient, -1), t.sub(last, remainder)
    quotient = t.add(whole, t.node("floordiv", (rest, t.num(m)), INT))
    remainder = t.shift(t.node("mod", (rest, t.num(m)), INT), constant % m)
    carry = t.ite(le(t.num(m), remainder), ONE, ZERO)
    return t.add(quotient, carry), t.sub(remainder, t.scale(carry, m))


def residues(product: Term, m: int) -> Iterator[Term]:
    """A product or a power modulo a small number, case by case, in facts that are linear."""
    modulus = t.num(m)
    if product.op == "pow":
        yield from _cycle(product, m) if product.args[0].op == "num" else ()
        return
    a, b = (apply("mod", factor, modulus) for factor in product.args)
    for r in range(m):
        rest = apply("mod", t.scale(b, r), modulus)
        yield implies(eq(a, t.num(r)), eq(apply("mod", product, modulus), rest))


def _cycle(power: Term, m: int) -> Iterator[Term]:
    """The remainders of the powers of a number come round."""
    base, exponent = power.args[0].data, power.args[1]
    seen = [1 % m]
    while (following := seen[-1] * base % m) not in seen:
        seen.append(following)
    start = seen.index(following)
    phase = apply("mod", t.shift(exponent, -start), t.num(len(seen) - start))
    for i, remainder in enumerate(seen):
        recurring = and_(le(t.num(start), exponent), eq(phase, t.num(i - start)))
        when = eq(exponent, t.num(i)) if i < start else recurring
        yield implies(when, eq(apply("mod", power, t.num(m)), t.num(remainder)))


def _whole_power(op: str, base: Term, exponent: Term) -> Term:
    n = int(exponent.data)
    if n < 0 and op == "rpow":
        return apply("div", _REAL_ONE, apply(op, base, t.num(-n, REAL)))
    if base.op == "num" and n >= 0:
        size = base.data.numerator.bit_length() + base.data.denominator.bit_length()
        if size * n <= _FOLDED_BITS:
            return t.num(base.data**n, base.sort)
    elif 0 <= n <= _LONGEST_PRODUCT:
        return reduce(t.mul, [base] * n, t.num(1, base.sort))
    return t.node(op, (base, exponent), base.sort)


def precondition(op: Op, *args: Term) -> Term:
    """Where an operation on numbers is defined."""
    a, b = args[0], args[-1]
    zero = t.num(0, b.sort)
    match operations.OPERATIONS[op].domain:
        case Domain.EVERYWHERE:
            return t.TRUE
        case Domain.NONZERO:
            return t.not_(eq(b, zero))
        case Domain.NATURAL:
            return le(zero, b)
        case Domain.POWER:
            whole = and_(apply("is_int", b), t.or_(le(zero, b), t.not_(eq(a, zero))))
            return t.or_(lt(zero, a), whole)
    raise TypeError(f"`{op}` is not an operation on numbers")


def axioms(term: Term) -> Iterator[Term]:
    """Facts about a term, that lead to only finitely many others."""
    if not term.args:
        return
    a, b = term.args[0], term.args[-1]
    match term.op:
        case "floordiv" | "mod" if b.op != "num":
            rest = apply("mod", a, b)
            yield implies(
                t.not_(eq(b, ZERO)), eq(a, t.add(t.mul(b, apply("floordiv", a, b)), rest))
            )
            yield implies(t.within(ZERO, a, b), eq(rest, a))
        case "mul":
            yield from (eq(term, _multiplied_out(x, y)) for x, y in ((a, b), (b, a)))
        case "isqrt":
            above = t.shift(term, 1)
            between = t.within(t.mul(term, term), a, t.mul(above, above))
            yield implies(le(ZERO, a), and_(le(ZERO, term), between))
        case "floor":
            yield and_(le(t.real(term), a), lt(a, t.real(t.shift(term, 1))))
        case "sqrt":
            yield implies(le(_REAL_ZERO, a), and_(le(_REAL_ZERO, term), eq(t.mul(term, term), a)))
        case "pow":
            yield implies(eq(b, ZERO), eq(term, ONE))
            yield implies(and_(le(ONE, a), le(ZERO, b)), le(ONE, term))
            yield implies(and_(le(_TWO, a), le(ZERO, b)), lt(b, term))
        case "rpow":
            yield implies(lt(_REAL_ZERO, a), lt(_REAL_ZERO, term))
            yield implies(t.or_(eq(b, _REAL_ZERO), eq(a, _REAL_ONE)), eq(term, _REAL_ONE))
            yield implies(eq(b, _REAL_ONE), eq(term, a))
            if b.op == "num" and b.data == Fraction(1, 2):
                yield implies(lt(_REAL_ZERO, a), eq(term, apply("sqrt", a)))
        case "xor" | "bitor" | "bitand":
            yield eq(term, apply(term.op, b, a))
            yield implies(eq(a, b), eq(term, ZERO if term.op == "xor" else a))
            yield implies(eq(b, ZERO), eq(term, ZERO if term.op == "bitand" else a))
            yield implies(and_(le(ZERO, a), le(ZERO, b)), le(ZERO, term))
        case "gcd":
            yield and_(le(ZERO, term), eq(term, apply("gcd", b, a)))
            yield implies(eq(b, ZERO), eq(term, t.absolute(a)))
            if len(list(t.linear_form(t.sub(a, b))[0])) < len(list(t.linear_form(a)[0])):
                yield eq(term, apply("gcd", t.sub(a, b), b))
            yield implies(
                t.not_(eq(b, ZERO)), and_(lt(ZERO, term), eq(apply("mod", b, term), ZERO))
            )
        case "rational":
            yield from _field_laws(term, a)


def unfoldings(term: Term) -> Iterator[Term]:
    """Facts about a term that bring in a new term of its own kind, or are costly to have."""
    if not term.args:
        return
    a, b = term.args[0], term.args[-1]
    match term.op:
        case "pow":
            yield implies(le(ONE, b), eq(term, t.mul(a, apply("pow", a, t.shift(b, -1)))))
        case "rpow":
            lower = t.shift(b, -1)
            yield implies(
                precondition("rpow", a, lower), eq(term, t.mul(a, apply("rpow", a, lower)))
            )
        case "xor" | "bitor" | "bitand":
            halves = apply(term.op, apply("floordiv", a, _TWO), apply("floordiv", b, _TWO))
            x, y = apply("mod", a, _TWO), apply("mod", b, _TWO)
            bits = {
                "xor": t.absolute(t.sub(x, y)),
                "bitor": t.greatest(x, y),
                "bitand": t.least(x, y),
            }
            naturals = and_(le(ZERO, a), le(ZERO, b))
            yield implies(naturals, eq(term, t.add(t.scale(halves, 2), bits[term.op])))
        case "gcd":
            yield implies(t.not_(eq(b, ZERO)), eq(term, apply("gcd", b, apply("mod", a, b))))
        case "rational":
            top, bottom = quotient_of(a)
            yield implies(
                term, and_(le(ONE, bottom), eq(a, apply("div", t.real(top), t.real(bottom))))
            )


def _multiplied_out(a: Term, b: Term) -> Term:
    if a.op == "ite":
        return t.ite(a.args[0], t.mul(a.args[1], b), t.mul(a.args[2], b))
    atoms, constant = t.linear_form(a)
    return t.linear([(b, constant), *((t.mul(atom, b), c) for atom, c in atoms)], 0, a.sort)


def quotient_of(x: Term) -> tuple[Term, Term]:
    """Integers whose quotient is `x`, if it is rational."""
    return t.node("numerator", (x,), INT), t.node("denominator", (x,), INT)


def _field_laws(claim: Term, x: Term) -> Iterator[Term]:
    """The rationals are closed under the four operations."""
    if x.op not in ("lin", "mul", "div"):
        return
    parts = [apply("rational", part) for part in x.args]
    nonzero = [t.not_(eq(part, _REAL_ZERO)) for part in x.args]
    defined = nonzero[1] if x.op == "div" else t.TRUE
    yield implies(and_(defined, *parts), claim)
    for i, part in enumerate(parts):
        invertible = t.TRUE if x.op == "lin" else nonzero[1 - i]
        yield implies(and_(claim, defined, invertible, *parts[:i], *parts[i + 1 :]), part)


def relations(first: Term, second: Term) -> Iterator[Term]:
    """Facts about two terms of one kind, which a solver is slow to find for itself."""
    (a, b), (c, d) = first.args, second.args
    if first.op == "floordiv" and b is d:
        gap = t.sub(t.mul(b, first), t.mul(b, second))
        for sign in (1, -1):
            apart = t.scale(t.sub(first, second), sign)
            yield implies(and_(lt(ZERO, b), le(ONE, apart)), le(b, t.scale(gap, sign)))
            yield implies(and_(lt(ZERO, b), le(_TWO, apart)), le(t.scale(b, 2), t.scale(gap, sign)))
            yield implies(eq(apart, ONE), eq(b, t.scale(gap, sign)))
        yield implies(eq(first, second), eq(gap, ZERO))
    elif first.op == "floordiv":
        for guess, quotient in ((first, second), (second, first)):
            top, bottom = quotient.args
            rest = t.sub(top, t.mul(bottom, guess))
            exact = and_(eq(guess, quotient), eq(apply("mod", top, bottom), rest))
            yield implies(t.within(ZERO, rest, bottom), exact)
    if first.op == "pow" and a is c:
        for low, high in ((first, second), (second, first)):
            rising = and_(le(ONE, a), le(ZERO, low.args[1]), lt(low.args[1], high.args[1]))
            yield implies(rising, le(t.mul(a, low), high))
