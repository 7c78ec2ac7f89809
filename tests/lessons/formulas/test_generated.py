"""Random formulas, each with a value that is worked out here in fractions, apart from `verify`."""

import math
import operator
import random
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

import pytest
import support
from formula_claims import reading, stating, value_of

from verify.language.source import SourceError

LOOSE, SUM, PRODUCT, POWER, ATOM = range(5)


class TooLarge(Exception):
    pass


class Formula(NamedTuple):
    text: str
    level: int
    value: object  # a function of the letters; it raises ArithmeticError where there is none


def whole(x):
    if x != int(x):
        raise ArithmeticError
    return int(x)


def small(x):
    if abs(x) > 40:
        raise TooLarge
    return x


def natural(x):
    if whole(x) < 0:
        raise ArithmeticError
    return small(int(x))


def power(base, exponent):
    if base > 0 and exponent != int(exponent):
        raise TooLarge  # it may be irrational
    return small(base) ** small(whole(exponent))


def choose(n, k):
    n, k = natural(n), whole(k)
    return math.prod(Fraction(n - i, i + 1) for i in range(k)) if 0 <= k <= n else 0


def divides(a, b):
    a, b = whole(a), whole(b)
    return math.gcd(a, b) == abs(a)


def congruent(a, b, m):
    return ((whole(a) - whole(b)) / Fraction(whole(m))).denominator == 1


def remainder(a, b):
    return whole(a) - whole(b) * math.floor(a / b)


def on_ints(function):
    return lambda *args: function(*map(whole, args))


# TeX, plain text, the level of the whole and that of each operand, and the meaning.
TERMS = [
    ("@ + @", "@ + @", SUM, (SUM, PRODUCT), operator.add),
    ("@ - @", "@ − @", SUM, (SUM, PRODUCT), operator.sub),
    ("-@", "-@", SUM, (PRODUCT,), operator.neg),
    (r"@ \cdot @", "@ × @", PRODUCT, (PRODUCT, POWER), operator.mul),
    ("@ @", "@ @", PRODUCT, (PRODUCT, POWER), operator.mul),
    ("@/@", "@ / @", PRODUCT, (PRODUCT, POWER), operator.truediv),
    (r"\frac{@}{@}", "((@)/(@))", POWER, (LOOSE, LOOSE), operator.truediv),
    ("@^{@}", "@^(@)", POWER, (ATOM, LOOSE), power),
    ("@^2", "@²", POWER, (ATOM,), lambda x: x * x),
    ("@!", "@!", POWER, (ATOM,), lambda n: math.prod(range(1, natural(n) + 1))),
    (r"\binom{@}{@}", None, ATOM, (LOOSE, LOOSE), choose),
    (r"\lfloor @ \rfloor", "⌊@⌋", ATOM, (LOOSE,), math.floor),
    (r"\left\lceil @ \right\rceil", "⌈@⌉", ATOM, (LOOSE,), math.ceil),
    (r"\left|@\right|", "abs(@)", ATOM, (LOOSE,), abs),
    ("|@|", "|@|", ATOM, (LOOSE,), abs),
    (r"\gcd(@, @)", "gcd(@, @)", ATOM, (LOOSE, LOOSE), on_ints(math.gcd)),
    (r"\min\{@, @\}", "min(@, @)", ATOM, (LOOSE, LOOSE), min),
    (r"\max(@, @)", "max{@, @}", ATOM, (LOOSE, LOOSE), max),
    (r"@ \bmod @", "@ % @", LOOSE, (PRODUCT, POWER), remainder),
    (r"@ \oplus @", "@ ⊕ @", LOOSE, (PRODUCT, PRODUCT), on_ints(operator.xor)),
    ("f(@)", "f(@)", ATOM, (LOOSE,), lambda n: 3 * whole(n) + 1),
    ("f_{@}", "f_(@)", ATOM, (LOOSE,), lambda n: 3 * whole(n) + 1),
]
RELATIONS = [
    ("@ = @", "@ = @", LOOSE, (LOOSE, SUM), operator.eq),
    (r"@ \ne @", "@ ≠ @", LOOSE, (LOOSE, SUM), operator.ne),
    (r"@ \le @", "@ <= @", LOOSE, (LOOSE, LOOSE), operator.le),
    ("@ > @", "@ > @", LOOSE, (LOOSE, LOOSE), operator.gt),
    (r"@ \mid @", "@ ∣ @", LOOSE, (LOOSE, LOOSE), divides),
    (r"@ \equiv @ \pmod{@}", "@ ≡ @ (mod @)", LOOSE, (SUM, SUM, SUM), congruent),
]


def build(rng, shapes, depth, letters, tex):
    in_tex, plain, level, levels, meaning = rng.choice([s for s in shapes if tex or s[1]])
    parts = [term(rng, depth - 1, letters, tex) for _ in levels]
    text = in_tex if tex else plain
    for part, needed in zip(parts, levels, strict=True):
        text = text.replace("@", part.text if part.level >= needed else f"({part.text})", 1)
    return Formula(text, level, lambda env: Fraction(meaning(*(p.value(env) for p in parts))))


def term(rng, depth, letters, tex):
    if depth <= 0 or rng.random() < 0.15:
        leaf = rng.choice([*letters, *letters, "0", "1", "2", "3", "12", "0.5"])
        return Formula(leaf, ATOM, lambda env: Fraction(env.get(leaf, leaf)))
    if rng.random() > 0.1:
        return build(rng, TERMS, depth, letters, tex)
    index = "ijkl"[len(letters) - 2]
    low, high = (term(rng, min(depth - 1, 1), letters, tex) for _ in range(2))
    body = term(rng, depth - 1, letters + index, tex)
    sign, fold = rng.choice([("∑", sum), ("∏", math.prod)])

    def value(env):
        first, last = (small(whole(end.value(env))) for end in (low, high))
        return Fraction(fold(body.value(env | {index: i}) for i in range(first, last + 1)))

    return Formula(f"{sign}_{{{index}={low.text}}}^{{{high.text}}} ({body.text})", LOOSE, value)


@cache
def claim_for(type_):
    above = "def f(n: int) -> int: return 3 * n + 1"
    params = f"a: int, n: int, rule: {type_}"
    return support.claim(stating(params, "given(n >= 1)", "show(True)", above=above))


def compare(seeds, type_, tex):
    seen = Counter()
    for seed in seeds:
        rng = random.Random(f"{seed} {type_} {tex}")
        depth = rng.randint(2, 4)
        if type_ == "bool":
            formula = build(rng, RELATIONS, depth, "an", tex)
        else:
            formula = term(rng, depth, "an", tex)
        try:
            read = reading(claim_for(type_), tex, rule=formula.text)
        except SourceError:  # side by side, or after `/`, some of them are ambiguous
            seen["refused"] += 1
            continue
        seen["read"] += 1
        for a, n in [(0, 1), (-3, 2), (2, 4), (5, 3)]:
            try:
                expected = formula.value({"a": a, "n": n})
                expected = whole(expected) if type_ == "int" else expected
            except ArithmeticError:
                expected = support.UNDEFINED
            except TooLarge:
                continue
            seen["undefined" if expected is support.UNDEFINED else "defined"] += 1
            assert value_of(read.claim, (a, n)) == expected, (formula.text, read.understood, a, n)
    return seen


@pytest.mark.parametrize("tex", [True, False])
@pytest.mark.parametrize("type_", ["int", "Real", "bool"])
def test_a_formula_has_its_value_and_is_undefined_where_it_has_none(type_, tex):
    seen = compare(range(150), type_, tex)
    assert seen["read"] > 120 and seen["defined"] > 200 and seen["undefined"] > 40, seen
