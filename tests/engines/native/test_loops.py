"""Loops that change their lists in place give what CPython gives, at a cost in step with it."""

from contextlib import suppress
from random import Random

import pytest
import support

from verify.engines.native.engine import Engine
from verify.engines.native.outcomes import Doubt
from verify.language import build
from verify.language.source import SourceError

# fmt: off
STEPS = [
    "a[i % 3] = {n}", "a[-1] += {n}", "a.append({n})", "b.append({n})", "b[{n}] = i", "a, b = b, a",
    "a = [x + 1 for x in b]", "b = a[:]", "b = a[1:] + [{n}]", "a[0], a[1] = a[1], a[0]",
    "g[i % 2][{n} % 2] = {n}", "g[0].append({n})", "g[1] = a[:]", "g.append([{n}, i])",
    "g[0] = [x + 1 for x in g[1]]", "a = list(g[0])", "s += {n}", "s += a.pop()", "del b[0]",
    "a = a + [s] if s % 2 else a", "s += int({n} in a)", "b = sorted(a)", "a.reverse()",
]
NUMBERS = ["i", "s % 5", "a[0]", "b[-1]", "len(a)", "g[0][1]", "sum(b) % 7", "1"]
# fmt: on


def block(random, depth):
    lines = []
    for _ in range(random.randint(1, 3)):
        head = random.choice([None] * 3 + ["if", "for", "while"] * (depth > 0))
        inner = [f"    {line}" for line in block(random, depth - 1)] if head else []
        if head == "if":
            other = [f"    {line}" for line in block(random, depth - 1)]
            lines += [f"if {random.choice(NUMBERS)} % 2 == 0:", *inner, "else:", *other]
        elif head == "for":
            lines += [f"for j{depth} in range(2):", *inner, "    if s > 20:", "        break"]
        elif head == "while":
            lines += [f"k{depth} = 0", f"while k{depth} < 2:", f"    k{depth} += 1", *inner]
        else:
            lines.append(random.choice(STEPS).replace("{n}", random.choice(NUMBERS)))
    return lines


def program(*turn, result="a, b, g, s"):
    start = ["a, b, s = [1, 2, 3], [4, 0, 6], 0", "g = [[0, 1], [2, 3]]", "for i in range(n):"]
    lines = [*start, *(f"    {line}" for line in turn), f"return {result}"]
    return "\n    ".join(["def f(n: int):", *lines]) + "\nANSWER = f(0)\n"


def natively(text, turns, steps=10**7):
    function, engine = support.entity(text, "ANSWER").function.body.function, Engine()
    engine.restart({}, print)
    try:
        return engine.evaluate(build.call(function, build.integer(turns)), {}, steps)
    except Doubt:
        return support.UNDEFINED


def by_cpython(text, turns):
    try:
        return support.freeze(support.cpython(text)["f"](turns))
    except IndexError:
        return support.UNDEFINED


def test_generated_loops():
    compared = 0
    for seed in range(30):
        text = program(*block(Random(seed), seed % 3))
        with suppress(SourceError):  # it changes a list that may have two names
            assert natively(text, 4) == by_cpython(text, 4), text
            compared += 1
    assert compared >= 20


@pytest.mark.parametrize(
    "turn",
    [
        ["a.append(a[-1] % 7 + i)"],
        ["a.append(0)", "for j in range(2):", "    a[i + j] += j"],
        ["g.append([0, 0])", "g[i][1] = g[i - 1][1] + 1"],
        ["a.append(i)", "if i % 3 == 0:", "    s += a.pop()"],
    ],
)
def test_a_table_of_n_entries_costs_about_n(turn):
    text = program(*turn, result="sum(a), g[-2], s")
    assert natively(text, 10**5, steps=40 * 10**5) == by_cpython(text, 10**5)
