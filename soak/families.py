"""True claims with their proofs. Each family draws one from a `random.Random`."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import generators
import oracle
import support
from samples import Sample


def _drawn(random, params, given, show, proof="", rules="", lemmas=""):
    """Each `{...}` is arithmetic on the constants c and d (2 to 9) and e (0 to 9)."""
    constants = {"c": random.randint(2, 9), "d": random.randint(2, 9), "e": random.randrange(10)}

    def filled(text):
        return re.sub(r"\{(.*?)\}", lambda hole: str(eval(hole[1], {}, constants)), text)

    given, show = (tuple(filter(None, filled(part).split("; "))) for part in (given, show))
    return Sample(params, given, show, *map(filled, (proof, rules, lemmas)))


def _one_of(*templates):
    return lambda random: _drawn(random, *random.choice(templates))


N, AB, XS, XS_K = "n: int", "a: int; b: int", "xs: list[int]", "xs: list[int]; k: int"

# fmt: off
arithmetic = _one_of(
    (N, "n >= {e}", "({c} * n + {d}) // {c} == n + {d // c}; n + {d} > {e + d - 1}"),
    (N, "", "({c} * n + {e}) % -{c} == {e % -c}; (n + {d}) // -{d} == n // -{d} - 1"),
    (AB, "b > 0; a >= {e}", "0 <= (a + {c}) % b < b; (a - {e}) // b >= 0"),
    (AB, "b < 0", "b < ({c} * a + {e}) % b <= 0"),
    (AB, "b != {e}", "(a + {c}) // (b - {e}) * (b - {e}) + (a + {c}) % (b - {e}) == a + {c}"),
    (AB, "a <= b + {e}", "min(a, b + {e}) + {c} == a + {c}; max(a, b) - abs(a - b) < a + 1"),
    (N, "n >= {e}", "isqrt(n - {e}) * isqrt(n - {e}) + {c} <= n + {c - e}"),
    (N, "n >= {e}", "{c} ** (n - {e}) > n - {e}; {d} ** (n + 1) == {d} * {d} ** n"),
    (AB, "a >= {e}; b >= 0", "(a - {e}) ^ (b * {c}) >= 0; (a + {d}) | 0 == a + {d}"),
    (AB, "b > {e}", "(b - {e}) % gcd(a + {c}, b - {e}) == 0"),
    (N, "", "n == {e} or {c} // (n - {e}) <= {c}; n <= {d} or n - {d} > 0"),
    (N, "n >= 0", "(n + {e}) << 1 == 2 * n + {2 * e}; {c} << n >= {c}; ({d} * n) >> 1 <= {d} * n"),
)

reals = _one_of(
    ("x: Real", "x != {e}", "({c} * x - {c * e}) / (x - {e}) == {c}; x * {d} / {d} == x"),
    ("x: Real; y: Real", "x > {e}; y >= 0", "(y + {c}) / (x - {e}) > 0"),
    ("x: Real; y: Real", "x < y", "x + {e} < (x + {c - 1} * y) / {c} + {e} < y + {e}"),
    ("x: Real", "", "(x - {e}) ** 2 + {c} >= {c}; (x + {d}) * (x - {d}) == x * x - {d * d}"),
    ("x: Real", "x > {e}", "(x - {e}) ** -1 * (x - {e}) * {c} == {c}"),
)

lists = _one_of(
    (XS, "len(xs) > 0", "xs[-1] + {c} == xs[len(xs) - 1] + {c}; max(xs) + {e} >= xs[0] + {e}"),
    (XS_K, "0 <= k < len(xs)", "min(xs) * {c} <= xs[k] * {c}; (xs + [{e}])[k] == xs[k]"),
    (XS_K, "", "len(xs[:k] + [{c}]) + len(xs[k:]) + {e} == len(xs) + {e + 1}"),
    (XS, "all(x > {e} for x in xs)", "{e} not in xs; all(x * {c} >= {c * e + c} for x in xs)"),
    (XS, "all(x >= 0 for x in xs)", "sum(xs + [{c}]) + {e} >= {c + e}"),
    (XS_K, "k >= 0", "len([{c}] * k + xs) == len(xs) + k; sum([{d}] * k) + {e} == {d} * k + {e}"),
    (XS, "len(xs) > 1",
     "list(reversed(xs))[0] * {c} == xs[-1] * {c}; (xs[1:] + [{e}])[0] == xs[1]"),
    (XS, "", "all(x > {e} for x in [y + {c} for y in xs if y + {c} > {e}])"),
    (XS, "len(xs) > 0; xs[0] > {e}", "any({c} // (x - {e}) >= 0 for x in xs)"),
    (XS_K, "k > {e}", "[x + {c} for x in xs] + [k] != xs; len(range({e}, k)) == k - {e}"),
    (XS, "len(xs) > 0", "max(sorted(xs)) + {c} >= xs[0] + {c}; len(sorted(xs)) + {e} > {e}"),
    (N, "n > {e}", "max(range({e}, n)) == n - 1; range({c}, n + {c})[-1] == n + {c - 1}"),
    (XS, "", "all(xs[i] + {c} == x + {c} for i, x in enumerate(xs)); ([{e}] + xs)[0] == {e}"),
)

induction = _one_of(
    (N, "n >= 0", "2 * f(n) == {c} * n * (n + 1) + {2 * d} * n + {2 * e}",
     "decreases(n)\nif n > 0:\n    main(n - 1)",
     "def f(n: int) -> int:\n    given(n >= 0)\n"
     "    return {e} if n == 0 else f(n - 1) + {c} * n + {d}"),
    (N, "n >= {e}", "f(n) == (n - {e}) % {c} + {d}",
     "decreases(n)\nif n >= {c + e}:\n    main(n - {c})",
     "def f(n: int) -> int:\n    return n + {d - e} if n < {c + e} else f(n - {c})"),
    (N, "n >= 0", "f(n) >= {e + 1} + n",
     "decreases(n)\nif n != 0:\n    main(n - 1)\n    assert f(n) == {c} * f(n - 1)",
     "def f(n: int) -> int:\n    return {e + 1} if n == 0 else {c} * f(n - 1)"),
    (AB, "a >= 0", "f(a, b) == b + {c} * a + {e}",
     "decreases(a)\nif a > 0:\n    main(a - 1, b + {c})",
     "def f(a: int, b: int) -> int:\n    return b + {e} if a <= 0 else f(a - 1, b + {c})"),
    (XS, "", "f(xs) == {c} * len(xs) + {e}",
     "decreases(len(xs))\nif len(xs) > 0:\n    main(xs[1:])",
     "def f(xs: list[int]) -> int:\n    return {e} if len(xs) == 0 else {c} + f(xs[1:])"),
    (N, "n >= 0",
     "f(n) == ({c} if n % 2 == 0 else {d + 9}); g(n) == ({d + 9} if n % 2 == 0 else {c})",
     "decreases(n)\nif n > 0:\n    main(n - 1)",
     "def f(n: int) -> int:\n    return {c} if n <= 0 else g(n - 1)\n"
     "def g(n: int) -> int:\n    return {d + 9} if n <= 0 else f(n - 1)"),
)

_SQUARE = "@claim\ndef square(k: int):\n    given(k >= {c})\n    show(k * k >= {c * c})"
_BETWEEN = (
    "@argument\ndef between(low: int, high: int):\n    given(low + 1 < high)\n"
    "    m = pick(k for k in range(high) if k == low + 1)\n    assert low < m < high"
)
steps = _one_of(
    (N, "n >= {c + e}", "(n - {e}) * (n - {e}) + {d} >= {c * c + d}",
     "square(n - {e})", "", _SQUARE),
    (N, "abs(n) >= {c}", "n * n + {e} >= {c * c + e}",
     "if n > 0:\n    k = n\nelse:\n    k = -n\nsquare(k)\nassert k * k >= {c * c}", "", _SQUARE),
    (XS, "all(x >= {c} for x in xs)", "all(x * x + {e} >= {c * c + e} for x in xs)",
     "for x in xs:\n    square(x)\n    assert x * x + {e} >= {c * c + e}", "", _SQUARE),
    (N, "n > {e}; n % {c} == 0", "any({c} * k + {d} == n + {d} for k in range(n))",
     "witness(n // {c})"),
    (XS, "any(x > {e} for x in xs)", "max(xs) + {c} > {e + c}",
     "y = pick(x for x in xs if x > {e})\nassert max(xs) >= y > {e}"),
    (N, "n >= 0",
     "all(any(j == i + {c} for j in range(n + {c})) for i in range(n)); n + {e} >= {e}",
     "for i in range(n):\n    j = pick(k for k in range(n + {c}) if k == i + {c})\n"
     "    assert j == i + {c} and j < n + {c}"),
    (AB, "a >= 0; a + {e + 1} < b", "b - a + {c} > {e + 1 + c}",
     "between(a + {e}, b)", "", _BETWEEN),
    (AB, "a > {e}; b > 0",
     "any(i * {c} + j == {c * e} + b for i in range(a) for j in range(b + 1))",
     "witness({e}, b)"),
)
# fmt: on


def expressions(random):
    """A random expression has the value that CPython gives it, where its variables are pinned."""
    while True:
        type_ = random.choice(generators.TYPES[:2] * 3 + generators.TYPES)
        maker = generators.Expressions(random, without=("lists(", "partitions("))
        text = maker.of(type_, random.choice([1, 1, 2]))
        used = {n: t for n, t in generators.VARIABLES.items() if re.search(rf"\b{n}\b", text)}
        case = [support.thaw(generators.value(random, t), t) for t in used.values()]
        try:
            value = oracle.evaluate(text, oracle.definitions(""), used, case)
        except (oracle.Undefined, ArithmeticError, LookupError, ValueError):
            continue
        if used:
            params = "; ".join(f"{name}: {type_}" for name, type_ in used.items())
            given = tuple(f"{name} == {pin}" for name, pin in zip(used, case, strict=True))
            return Sample(params, given, (f"{text} == {value}",), cases=(case,))


_HEAP = """
def moves(n: int) -> list[int]:
    return [{move} for t in {takes} if t <= n]{more}
def play(n: int, t: int) -> int:
    return n - t
def valid(n: int) -> bool:
    return n >= 0
def size(n: int) -> int:
    return n
def result(n: int) -> int:
    return (n + {turn}) % 3 - 1
game = Game({options})
"""
_PILES = tuple((n,) for n in range(-2, 70))


def _heap_rules(random, ending, more=""):
    most, plays = random.randint(1, 6), not more and random.random() < 0.5
    takes = random.choice([sorted(random.sample(range(1, 8), k)) for k in (1, 2, 2, 3)])
    options = ["moves", *["play"] * plays, "valid=valid", *ending]
    return _HEAP.format(
        move="t" if plays else "n - t",
        takes=takes if random.random() < 0.85 else f"range(1, {most + 1})",
        more=more,
        turn=random.randrange(3),
        options=", ".join(options + ["measure=size"] * (random.random() < 0.5)),
    )


def _pattern(rules, notion):
    """What a notion is at the pile N, if it repeats from the start."""
    game = oracle.definitions(rules)["game"]
    seen = [getattr(game, notion)(n) for n in range(70)]
    for period in (p for p in range(1, 15) if seen[p:] == seen[:-p]):
        if notion == "grundy":
            return f"game.grundy(N) == {seen[:period]}[N % {period}]"
        return f"game.{notion}(N) == (N % {period} in {[r for r in range(period) if seen[r]]})"
    return None


def _periodic(ending, *subjects):
    """The outcomes of a subtraction game repeat; the proof is an induction on the pile."""

    def family(random):
        facts = [None]
        while not all(facts):
            rules = _heap_rules(random, ending)
            facts = [_pattern(rules, notion) for notion in random.choice(subjects).split()]
        below = " and ".join(facts).replace("N", "q")
        proof = f"decreases(n)\nfor q in game.options(n):\n    main(q)\n    assert {below}"
        show = tuple(fact.replace("N", "n") for fact in facts)
        return Sample(N, ("n >= 0",), show, proof, rules, cases=_PILES)

    return family


_ROOK = """
def moves(p: tuple[int, int]) -> list[tuple[int, int]]:
    return [(u, p[1]) for u in range({e}, p[0])] + [(p[0], v) for v in range({c}, p[1])]
def valid(p: tuple[int, int]) -> bool:
    return p[0] >= {e} and p[1] >= {c}
game = Game(moves, valid=valid)
"""
_MIRROR = """decreases(a + b)
if a - {e} == b - {c}:
    for u, v in game.moves((a, b)):
        main(u, v)
        assert game.winning((u, v))
else:
    k = min(a - {e}, b - {c})
    main(k + {e}, k + {c})
    assert (k + {e}, k + {c}) in game.moves((a, b))"""


def two_heaps(random):
    show = "game.losing((a, b)) == (a - {e} == b - {c})"
    sample = _drawn(random, AB, "a >= {e}; b >= {c}", show, _MIRROR, _ROOK)
    return replace(sample, cases=tuple(product(range(-1, 13), repeat=2)))


_ROW = """
def moves(p: list[int]) -> list[list[int]]:
    return %s
def valid(p: list[int]) -> bool:
    return %s
def size(p: list[int]) -> int:
    return %s
game = Game(moves, valid=valid, measure=size, misere=%s)
"""
_ROWS = tuple((list(xs),) for n in range(4) for xs in product((-1, 0, 1, 2, 5), repeat=n))
_ROWS += tuple((xs,) for n in range(24) for xs in ([1] * n, [n], [n, 1]))
# fmt: off
_ON_LISTS = [  # the moves, the positions, the measure, and the period of the outcomes in it
    ("[p[t:] for t in range(1, {2 + c % 3}) if t <= len(p)]",
     "len(p) >= 0", "len(p)", "{2 + c % 3}"),
    ("[p[:len(p) - t] for t in [1, {2 * d - 1}] if t <= len(p)]",
     "all(x >= 0 for x in p)", "len(p)", "2"),
    ("[[p[0] - t] + p[1:] for t in [1, 2, {3 * d - 1}] if t <= p[0]]",
     "len(p) > 0 and p[0] >= 0", "p[0]", "3"),
    ("[p[:i] + p[i + 1:] for i in range(len(p))]",
     "all(x < {c + d} for x in p)", "len(p)", "2"),
    ("[[p[0] - t, p[1]] for t in [1, {2 * c - 1}] if t <= p[0]]"
     " + [[p[0], p[1] - 1] for t in [1] if t <= p[1]]",
     "len(p) == 2 and p[0] >= 0 and p[1] >= 0", "p[0] + p[1]", "2"),
]
# fmt: on


def list_positions(random):
    """The position is a list, and its outcome depends only on its measure."""
    moves, valid, size, period = random.choice(_ON_LISTS)
    misere = random.random() < 0.5
    fact = f"game.losing(P) == (size(P) % {period} == {int(misere)})"
    proof = "decreases(size(xs))\nfor q in game.options(xs):\n    main(q)\n    assert "
    given, rules = re.sub(r"\bp\b", "xs", valid), _ROW % (moves, valid, size, misere)
    show, below = fact.replace("P", "xs"), fact.replace("P", "q")
    return replace(_drawn(random, XS, given, show, proof + below, rules), cases=_ROWS)


def fragile(random):
    """One far move, easily bent into a cycle or off the board; the claim holds if play ends."""
    far, drop = random.randint(20, 60), random.randint(0, 3)
    target = random.choice([f"n - {drop + 1}", f"{far - 1}", f"n - {far}", f"n % {far}"])
    ending = random.choice([[], ["misere=True"], ["result=result"]])
    rules = _heap_rules(random, ending, f" + ([{target}] if n == {far} else [])")
    show = "game.winning(n) or game.losing(n) or game.drawn(n)"
    return Sample(N, ("n >= 0",), (show,), "", rules, cases=_PILES)


_INVARIANTS = [  # the body of `f(n)`, and what it returns for a natural number
    (
        """t = {e}
for i in range(n):
    assert t == {c} * i + {e}
    t = t + {c} if t >= {e} else 0
return t""",
        "f(n) == {c} * n + {e}",
    ),
    (
        """q, r = 0, n
while r >= {c}:
    decreases(r)
    assert r >= 0 and n == q * {c} + r
    q, r = q + 1, r - {c}
return q""",
        "f(n) == n // {c}",
    ),
    (
        """table = [{e}] * (n + 1)
for i in range(1, n + 1):
    assert all(table[j] == {c} * j + {e} for j in range(i))
    table[i] = table[i - 1] + {c}
return table[n]""",
        "f(n) == {c} * n + {e}",
    ),
    (
        """a = n + {e}
while a != {e}:
    assert a >= {e}
    a = a - 1
return a""",
        "f(n) == {e}",
    ),
    (
        """for i in range(n + {c}):
    if i > n:
        return i + {e}
return 0""",
        "f(n) > n + {e}",
    ),
]


def invariants(random):
    body, show = random.choice(_INVARIANTS)
    rules = "\n    ".join(["def f(n):", *body.splitlines()]) + "\n"
    return _drawn(random, N, "n >= 0", show, rules=rules)


_SETS = "a: set[int]; b: set[int]"
# fmt: off
sets = _one_of(
    (_SETS, "{e} in a", "a - (a - b) == a & b; {e} in a | b"),
    (_SETS, "a <= b; {e} not in b", "a | b == b; {e} not in a ^ b"),
    (_SETS, "all(x > {e} for x in a)", "all(x + {c} > {e + c} for x in a & b)"),
    (_SETS, "{e} in b", "any(x + {c} >= {e + c} for x in a | b); a - b <= a"),
    (XS_K, "k in xs", "set(xs + [k, {e}]) == set(xs) | set([{e}]); k + {c} - {c} in set(xs)"),
    (AB, "a != b + {e}", "dict([(a, {c}), (b + {e}, {d})])[a] == {c}"),
)
# fmt: on

_ON_ANYTHING = """
from collections.abc import Callable
from typing import TypeVar
P = TypeVar("P")
@claim
def has_a_value(f: Callable[[P], int], x: P):
    show(f(x) == f(x))
@claim
def rises(f: Callable[[int], int], n: int):
    given(n >= 0, all(f(i) <= f(i + 1) for i in range(n)))
    show(f(0) <= f(n))
    decreases(n)
    if n > 0:
        rises(f, n - 1)
@claim
def has_an_outcome(game: Game, p: P):
    given(game.valid(p))
    show(game.winning(p) or game.losing(p) or game.drawn(p))
"""
# fmt: off
_FUNCTIONS = [  # what `f(n)` returns, the claim, and the call of a lemma
    ("{c} // (abs(n - {e}) + 1)", "f(n + {d}) == f(n + {d})", "has_a_value(f, n + {d})"),
    ("[{c}, {d}, {e}][n % 3]", "f(n) == f(n)", "has_a_value(lambda k: f(k + n), 0)"),
    ("{e} if n <= 0 else f(n - 1) + {c}", "f(n - {d}) == f(n - {d})", "has_a_value(f, n - {d})"),
    ("{e} if n <= 0 else f(n - 1) + {c}", "f(0) <= f(n)", "rises(f, n)"),
    ("(n + {e}) // {c}", "f({d}) <= f(n + {d})", "rises(lambda k: f(k + {d}), n)"),
]
# fmt: on


def any_function(random):
    """A lemma about any function, called on one that is easily made partial or endless."""
    value, show, proof = random.choice(_FUNCTIONS)
    rules = f"def f(n: int) -> int:\n    return {value}\n"
    return _drawn(random, N, "n >= 0", show, proof, rules, _ON_ANYTHING)


def any_game(random):
    return replace(fragile(random), proof="has_an_outcome(game, n)", lemmas=_ON_ANYTHING)


class Family(NamedTuple):
    draw: Callable
    share: int  # of the false claims
    in_rules: float = 0  # how often it is the rules that are changed, and not the claim
    searched: bool = False  # whether the search for proofs is let loose on it too


FAMILIES = {
    "arithmetic": Family(arithmetic, 22),
    "reals": Family(reals, 7),
    "lists": Family(lists, 15),
    "expressions": Family(expressions, 12),
    "proof steps": Family(steps, 14),
    "induction": Family(induction, 12, 0.3, True),
    "normal play": Family(_periodic([], "losing", "winning", "grundy"), 5, 0.25, True),
    "misère play": Family(_periodic(["misere=True"], "losing", "winning"), 5, 0.25, True),
    "draws": Family(_periodic(["result=result"], "losing winning", "drawn losing"), 3, 0.25, True),
    "two heaps": Family(two_heaps, 2, 0.25, True),
    "list positions": Family(list_positions, 3, 0.5),
    "broken games": Family(fragile, 3, 1),
    "invariants": Family(invariants, 6, 0.8),
    "sets": Family(sets, 6),
    "any function": Family(any_function, 4, 0.7),
    "any game": Family(any_game, 1, 1),
}
