"""Each rule of proof, with each of its side conditions. No case is enumerated.

A text stands for two claims: `«sound|unsound»` marks where they differ. The kernel must prove the
first, so that the second is known to fail for the reason that its name gives.
"""

import pytest
from kernel_alone import claim, on_n, on_xs, proves, sound, unsound

LEMMA = """
@claim
def lemma(k: int):
    given(k >= 5)
    show(k * k >= 25)
"""
SUM = """
def up_to(n: int) -> int:
    given(n >= 0)
    return 0 if n == 0 else n + up_to(n - 1)
"""
# Only induction shows this, so a claim about `up_to` needs the lemma where it calls it.
GROWS = f"""{SUM}
@claim
def grows(n: int):
    given(n >= 0)
    show(up_to(n) >= n)
    decreases(n)
    if n > 0:
        grows(n - 1)
"""
ARGUMENT = """
@argument
def large(k: int):
    given(k >= 5)
    assert k >= 4
"""

# fmt: off
STEPS = {
    "show must follow": on_n("given(n > «1|0»)", "show(n >= 2)"),
    "show must be defined": on_n("given(n «>|>=» 0)", "show(0 * (1 // n) == 0)"),
    "given is not taken as defined in a disjunct": on_n(
        "given(«1 // n >= 0|n == 0 or 1 // n >= 0»)", "show(n != 0)"),
    "an assertion is proved": on_n("given(n > «1|0»)", "show(n >= 2)", "assert n >= 2"),
    "an assertion is defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "assert n // n == n // n"),
    "the first link is proved": on_n("given(«1|0» <= n <= 3)", "show(n > 0)", "assert 0 < n < 9"),
    "the last link is proved": on_n("given(1 <= n <= «8|9»)", "show(n < 9)", "assert 0 < n < 9"),
    "a later step does not help an earlier one": on_n(
        "given(n > «1|0»)", "show(n >= 2)", "assert n >= 2", "assert n > 1"),
    "a named value is defined": on_n("given(n «>|>=» 0)", "show(n != 0)", "x = 1 // n"),
    "a named value fits its pattern": on_xs(
        "given(len(xs) «==|>=» 2)", "show(len(xs) < 3)", "a, b = xs"),
    "a name is its value": on_n("show(n + 1 «>|<» n)", "x = n + 1", "assert x > n"),
    "a condition is defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "if 1 // n > 0:", "    pass"),
    "then has the condition": on_n(
        "show(«n > 0 or n < 1|n > 0»)", "if n «>|<=» 0:", "    assert n > 0"),
    "else has the negation": on_n(
        "show(«n > 0 or n < 1|n > 0»)", "if n > 0:", "    pass", "else:", "    assert n «<=|>» 0"),
    "what then gains stays with it": on_n(
        "given(n «> 0|> -1»)", "show(n > 0)", "if n > 0:", "    assert n > 0"),
    "what else gains stays with it": on_n(
        "given(n «> 0|> -1»)", "show(n > 0)",
        "if n <= 0:", "    pass", "else:", "    assert n > 0"),
    "else does not see then": on_n(
        "given(n «> 0|> -1»)", "show(n > 0)",
        "if n > 0:", "    assert n > 0", "else:", "    assert False"),
    "a twin is the value of the branch taken": on_n(
        "show(«n >= 0 or -n > 0|n <= 0»)",
        "if n >= 0:", "    x = n", "else:", "    x = -n", "assert x «>=|<=» 0"),
    "a twin is not the value of one branch": on_n(
        "show(«True|n >= 0»)",
        "if n >= 0:", "    x = 1", "else:", "    x = 2", "assert x «>=|==» 1"),
    "a name bound again after a branch": on_n(
        "show(«True|n > 0»)", "if n > 0:", "    x = 1", "else:", "    if n < -3:", "        x = 2",
        "    x = 3", "    assert x == «3|2»"),
    "the list of a loop is defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "for i in range(1 // n):", "    assert i >= 0"),
    "the items of a loop fit its pattern": on_xs(
        "given(len(xs) «==|>=» 2)", "show(len(xs) < 3)", "for a, b in [xs]:", "    assert a == a"),
    "every item of a loop fits": on_xs(
        "given(len(xs) «==|>=» 2)", "show(len(xs) < 3)",
        "for a, b in [[1, 2], xs]:", "    assert a == a"),
    "a loop leaves its last assertion": on_n(
        "show(all(up_to(i) >= i for i in range(n)))", "for i in range(n):", "    grows(i)",
        "    assert «up_to(i)|i» >= i", above=GROWS),
    "a loop leaves it of the values named": on_n(
        "show(all(up_to(i + «1|0») > i for i in range(n)))", "for i in range(n):",
        "    if i < 0:", "        k = 0", "    else:", "        k = i + 1",
        "    j = pick(v for v in [k])", "    grows(j)", "    assert up_to(j) > i", above=GROWS),
    "the body of a loop is proved": on_xs(
        "given(all(x «>|>=» 0 for x in xs))", "show(0 not in xs)",
        "for x in xs:", "    assert x > 0"),
    "a loop may be empty": on_n(
        "given(n «>|>=» 0)", "show(n > 0)", "for i in range(n):", "    assert n > 0"),
    "a loop speaks of every item, not some": on_n(
        "given(n «>|>=» 0)", "show(any(i >= 0 for i in range(n)))",
        "for i in range(n):", "    assert i >= 0"),
    "a loop without an assertion says nothing": on_n(
        "show(n «== n|<= 0»)", "for i in range(n):", "    x = i"),
    "a loop keeps nothing of a branch": on_n(
        "show(all(i «>= 0|> 2» for i in range(n)))",
        "for i in range(n):", "    if i > 2:", "        assert i > 2"),
    "a loop keeps the value of a name": on_n(
        "show(all(i + «1|0» > 0 for i in range(n)))",
        "for i in range(n):", "    x = i + 1", "    assert x > 0"),
    "a loop keeps the branch of a twin": on_n(
        "given(n > 3)", "show(«True|False»)", "for i in range(n):", "    if i == 0:",
        "        x = 0", "    else:", "        x = 1", "    assert (x == 0) == (i == 0)"),
    "a loop keeps a pick as some value": on_n(
        "given(n > 3)", "show(«True|False»)", "for i in range(n):",
        "    x = pick(k for k in range(2) if k == i % 2)", "    assert x == i % 2"),
    "a pick needs a value": on_n(
        "given(n «>|>=» 0)", "show(n > 0)", "x = pick(i for i in range(n))"),
    "a pick needs a value that passes": on_n(
        "given(n > «3|2»)", "show(n > 3)", "x = pick(i for i in range(n) if i == 3)"),
    "a pick is any of the values": on_n(
        "given(n > 1)", "show(True)", "x = pick(i for i in range(n))", "assert x «>=|==» 0"),
    "two picks may differ": on_n(
        "given(n > 1)", "show(True)", "x = pick(i for i in range(n))",
        "y = pick(i for i in range(n))", "assert x «< y + n|== y»"),
    "the element of a pick is defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "x = pick(i // n for i in range(2))"),
    "the element of a pick fits": on_xs(
        "given(len(xs) «==|>=» 2)", "show(len(xs) < 3)", "a, b = pick(ys for ys in [xs])"),
    "the condition of a pick is defined throughout": on_n(
        "given(n > 0)", "show(True)", "x = pick(i for i in range(2) if n // («2|1» - i) >= 0)"),
    "a witness satisfies the body": on_n(
        "show(any(k «> n|* k < 0» for k in integers))", "witness(n + 1)"),
    "a witness is in the domain": on_n(
        "given(n > 0)", "show(any(k == «n - 1|n» for k in range(n)))", "witness(«n - 1|n»)"),
    "a witness passes the filter": on_n(
        "show(any(k == n for k in integers if k «<=|<» n))", "witness(n)"),
    "witnesses go to their own loops": on_n(
        "show(any(i < j for i in integers for j in integers))", "witness(«n, n + 1|n + 1, n»)"),
    "a witness passes through a generator": on_n(
        "show(any(y == «2 * n|2 * n + 1» for y in (2 * k for k in range(n, n + 1))))",
        "witness(n)"),
    "the body of `any` is defined throughout": on_n(
        "show(any(1 // (k * k «+ 1|+ 0») >= 0 for k in integers))", "witness(1)"),
    "`any` is defined on the way to its witness": on_n(
        "show(any(1 // k > 0 for k in [-1, «-2|0», 1]))", "witness(1)"),
    "a lemma's given is proved": on_n(
        "given(n >= «5|4»)", "show(n * n >= 25)", "lemma(n)", above=LEMMA),
    "a lemma is used at its arguments": on_n(
        "given(n >= 4)", "show(n * n >= «16|25»)", "lemma(n + 1)", above=LEMMA),
    "a lemma's arguments are defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "lemma(5 + 0 * (1 // n))", above=LEMMA),
    "a lemma's given is defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "nonzero(n)",
        above=claim("k: int", "given(1 // k == 1 // k)", "show(k != 0)").replace("main", "nonzero")
    ),
    "a lemma is proved itself": on_n(
        "given(n >= 5)", "show(n * n >= «25|26»)", "lemma(n)",
        above=LEMMA.replace("25", "«25|26»")),
    "a lemma holds only where it is called": on_n(
        "given(n >= «5|0»)", "show(n * n >= 25)", "if n >= 5:", "    lemma(n)", above=LEMMA),
    "an induction lowers its measure": on_n(
        "given(n >= 0)", "show(2 * up_to(n) == n * (n + «1|2»))", "decreases(n)",
        "if n > 0:", "    main(n - «1|0»)", above=SUM),
    "an induction stays above zero": on_n(
        "show(n «== n|> 0»)", "decreases(n)", "if «n > 0|True»:", "    main(n - 1)"),
    "an induction may not reach -1": on_n(
        "given(n >= -1)", "show(n > -2)", "decreases(n)", "if n > «0|-1»:", "    main(n - 1)"),
    "an induction proves its given": on_n(
        "given(n >= «0|1»)", "show(n «>= 0|> 1»)", "decreases(n)", "if n > 0:", "    main(n - 1)"),
    "an induction has its base": on_n(
        "given(n >= 0)", "show(2 * up_to(n) == n * (n + 1) + «0|2»)", "decreases(n)",
        "if n > 0:", "    main(n - 1)", above=SUM),
    "an induction binds its parameters at once": claim(
        "a: int, b: int", "given(0 <= a, 0 <= b)", "show(«True|a <= b»)", "decreases(a)",
        "if b < a:", "    main(b, a)"),
    "the measure of an induction is defined": on_n(
        "given(n >= 0)", "show(n «>=|>» 0)", "decreases(«n|n + 0 * (1 // n)»)",
        "if n > 0:", "    main(n - 1)"),
    "an argument's given is proved": on_n(
        "given(n >= «5|0»)", "show(n >= 4)", "large(n)", above=ARGUMENT),
    "an argument's steps are proved": on_n(
        "given(n >= 5)", "show(n >= «4|6»)", "large(n)", above=ARGUMENT.replace("4", "«4|6»")),
    "an argument's arguments are defined": on_n(
        "given(n «>|>=» 0)", "show(n != 0)", "large(5 + 0 * (1 // n))", above=ARGUMENT),
    "an argument is entered afresh": on_n(
        "given(n >= 5)", "show(«True|False»)", "large(n)", "large(n + 1)", above=ARGUMENT),
}

ENGINES = {
    "evaluation tries every item": on_n(
        "show(True)", "for i in range(4):", "    assert i < «4|3»"),
    "evaluation needs a value": on_n("show(True)", "assert 1 // «1|0» >= 0"),
    "evaluation keeps the condition of a branch": on_n(
        "show(True)", "for i in range(4):", "    if i «<|>» 2:", "        assert i < 2"),
    "evaluation drops a twin": on_n(
        "show(«True|n > 0»)", "if n > 0:", "    x = 1", "else:", "    x = 2", "assert x < «3|2»"),
    "evaluation does not settle a sample": on_n(
        "show(True)", "assert all(k * k «>= 0|< 10**9» for k in integers)"),
    "evaluation does not show irrationality": on_n(
        "show(True)", "assert «rational(sqrt(4))|not rational(sqrt(2))»"),
    "evaluation does not stand in for the argument": claim(
        "", "show(up_to(30) == 465)", "assert «up_to(30) == 465|True»", above=SUM),
    "algebra proves its domain": claim(
        "x: Real, y: Real", "given(x «>|>=» 0)", "show(x**y / x**y == 1)"),
    "algebra proves its guards": claim(
        "x: Real", "given(x «>|!=» 0)", "show((x**2) ** 0.5 == x)"),
    "algebra leaves other conjuncts to be proved": claim(
        "x: Real, y: Real", "given(x > 0)", "show(x**y * x == x ** (y + 1), x > «0|1»)"),
    "algebra tells picks apart": claim(
        "a: Real", "show(True)", "x = pick(m for m in [a, a + 1])",
        "y = pick(m for m in [a, a + 1])", "assert 2**x * 2 == 2 ** («x|y» + 1)"),
}

LOGIC = {
    "conjuncts are all proved": on_xs(
        "given(all(x > 0 for x in xs))", "show(all(x > -1 for x in xs), len(xs) «>=|>» 0)"),
    "quantified conjuncts are all proved": on_xs(
        "given(all(x > 0 for x in xs))", "show(0 not in xs, «-1|1» not in xs, -2 not in xs)"),
    "an equivalence is proved forwards": on_xs(
        "show(all(x > «1|0» for x in xs) == all(x >= 2 for x in xs))"),
    "an equivalence is proved backwards": on_xs(
        "show(all(x >= 2 for x in xs) == all(x > «1|0» for x in xs))"),
    "both arms of a conditional are proved": on_xs(
        "show(0 not in xs if all(x > 0 for x in xs) else any(x «<=|<» 0 for x in xs))"),
    "the first arm of a conditional is proved": on_xs(
        "show(«0|1» not in xs if all(x > 0 for x in xs) else any(x <= 0 for x in xs))"),
    "a disjunct may assume only the others false": on_xs(
        "show(len(xs) «>|==» 0 or all(x > 0 and x < 0 for x in xs))"),
    "two exceptions may differ": on_xs(
        "given(any(x > 0 for x in xs), any(x < 0 for x in xs))", "show(len(xs) >= «2|3»)"),
    "an instance is in range": on_xs(
        "given(len(xs) > 1, all(xs[i] > 0 for i in range(«0|1», len(xs))))", "show(xs[0] > 0)"),
    "an instance is below the end": on_xs(
        "given(len(xs) > 1, all(xs[i] > 0 for i in range(len(xs) - «0|1»)))", "show(xs[-1] > 0)"),
    "two sums may differ": on_xs("show(sum(x + 1 for x in xs) «>=|==» sum(x + 0 for x in xs))"),
    "sums differ in what they close over": claim(
        "xs: list[int], a: int, b: int", "given(a «==|<=» b)",
        "show(sum(x * a for x in xs) == sum(x * b for x in xs))"),
    "sums differ in their operations": claim(
        "n: int, a: int", "show(sum(min(i, a) for i in range(n))"
        " == sum(«min|max»(j, a) for j in range(n)))"),
    "sums differ in their coefficients": on_n(
        "show(sum(2 * i for i in range(n)) == sum(«2|3» * j for j in range(n)))"),
    "sums differ in the places of their operands": claim(
        "n: int, a: int, b: int", "given(a > 0, b > 0)",
        "show(sum((i * a) % b + i * a for i in range(n))"
        " == sum((i * a) % b + i * «a|b» for i in range(n)))"),
    "a sum under a quantifier depends on its variable": claim(
        "n: int, m: int",
        "given(n == 1, m > 1, all(sum(i + j for j in range(n)) == i for i in range(m)))",
        "show(m > «1|2»)"),
    "a divisor of unknown sign rounds down": claim(
        "a: int, b: int", "given(a == 1, b == -2)", "show(a // b == «-1|0», a % b == «-1|1»)"),
    "nested variables are not confused": on_n(
        "show(sum(i for i in range(n) for j in range(i))"
        " == sum(«i|j» for i in range(n) for j in range(i)))"),
    "an inner variable captures nothing": on_n(
        "given(n > 0)", "show(all(any(j «>= i|> i» for j in range(i + 1)) for i in range(n)))"),
    "lists of one length may differ": claim(
        "xs: list[int], ys: list[int]", "given(len(xs) == len(ys) == «0|1»)", "show(xs == ys)"),
    "the fields of a tuple may differ": claim(
        "ps: list[tuple[int, int]]", "given(len(ps) > 0)", "show(ps[0][0] == ps[0][«0|1»])"),
    "two parameters may differ": claim("p: tuple[int, int]", "show(p[0] == p[«0|1»])"),
    "the greatest of no items": on_xs("show(max(xs, default=3) «in xs + [3]|in xs»)"),
    "an item of a nested list": on_n(
        "show(True)", "for x in [i + j for i in range(n) for j in range(i) if j > 1]:",
        "    assert x > «4|5»"),
    "an item of joined lists": on_xs(
        "given(all(x > 0 for x in xs))", "show(True)", "for x in xs + [«1|0»]:",
        "    assert x > 0"),
    "an item of a chosen list": on_n(
        "show(True)", "for x in [1] if n > 0 else [«2|0»]:", "    assert x > 0 or n > 0"),
    "an item of a short list": on_n(
        "show(True)", "for x in [n, n + 1]:", "    assert x «>=|==» n"),
    "words have their length and letters": on_n(
        "show(all(len(w) == n and all(x < «2|1» for x in w) for w in lists(n, [0, 1])))"),
    "partitions fit their box": on_n(
        "show(all(p[0] <= «3|2» for p in partitions(n, 3)))"),
    "partitions may be tall": on_n(
        "show(all(len(p) «<=|<» n for p in partitions(n, 3)))"),
    "partitions may be short": on_n(
        "show(all(len(p) «>=|>» 1 for p in partitions(n, 3)))"),
    "partitions have parts of 1": on_n(
        "show(all(p[0] «>=|>» 1 for p in partitions(n, 3)))"),
    "partitions fall": on_n(
        "show(all(p[0] «>=|<=» p[-1] for p in partitions(n, 3)))"),
    "partitions may be level": on_n(
        "show(all(p[0] «>=|>» p[1] for p in partitions(n, 3) if len(p) > 1))"),
    "no word has a length below 0": on_n(
        "given(n «<|<=» 0)", "show(not any(True for w in lists(n, [1])))"),
    "a word has only its letters": on_xs(
        "given(len(xs) == 1, xs[0] == «1|2»)", "show(xs in lists(1, [0, 1]))"),
    "a word has its length": on_xs(
        "given(len(xs) == 1, xs[0] == 1)", "show(xs in lists(«1|2», [0, 1]))"),
    "a partition is no wider than its box": on_xs(
        "given(len(xs) == 1, xs[0] == «3|4»)", "show(xs in partitions(1, 3))"),
    "a partition is no taller than its box": on_xs(
        "given(xs == [1, 1])", "show(xs in partitions(«2|1», 3))"),
    "a partition has no part 0": on_xs("given(xs == [«1|0»])", "show(xs in partitions(2, 3))"),
    "a partition has a part": on_xs("given(xs == [«1|»])", "show(xs in partitions(2, 3))"),
    "a partition does not rise": on_xs("given(xs == [«2|1», 2])", "show(xs in partitions(2, 3))"),
    "words come in order": on_xs(
        "given(xs == [1], xs in lists(1, [1, 0]), [0] in lists(1, [1, 0]))",
        "show(any(w == xs «|or 1 // w[0] > 0» for w in lists(1, [1, 0])))"),
    "an unbounded domain has no first item": on_n(
        "show(any(k == 0 or 1 // (k * k + «1|-1») > 5 for k in integers))"),
    "one value of an unbounded domain": on_n("show(any(k == n and k «>=|>» n for k in integers))"),
    "an unbounded domain that is not used": on_n("show(all(n «>=|>» n for k in integers))"),
    "a real is no integer": claim("x: Real", "given(x > 0)", "show(x «> 0|>= 1»)"),
    "a zero is rational": claim(
        "x: Real, y: Real", "given(rational(x), x «==|>=» y)", "show(rational(y))"),
}
# fmt: on
PAIRS = STEPS | ENGINES | LOGIC


@pytest.mark.parametrize("name", PAIRS)
def test_the_sound_one_is_proved(name):
    assert proves(sound(PAIRS[name]))


@pytest.mark.parametrize("name", PAIRS)
def test_the_unsound_one_is_not(name):
    assert not proves(unsound(PAIRS[name]))
