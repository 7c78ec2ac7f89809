"""The interpreter and CPython agree on value and definedness."""

from collections import Counter
from random import Random

import generators
import pytest
import support
from generators import TYPES, VARIABLES, Expressions

from verify.engines.evaluate.interpreter import Interpreter


def compare(lines, returns, random, big):
    text = support.definition(lines, VARIABLES, returns)
    function, python = support.entity(text, "f"), support.cpython(text)["f"]
    interpreter, seen = Interpreter(), Counter()
    for _ in range(8):
        arguments = list(generators.values(random, VARIABLES, big).values())
        expected = support.executed(python, function, arguments)
        # `repr` tells True from 1.
        found = support.interpreted(function, arguments, interpreter)
        assert repr(found) == repr(expected), (text, arguments)
        seen[expected == support.UNDEFINED] += 1
    return seen


@pytest.mark.parametrize("big", [False, True])
def test_expressions(big):
    seen = Counter()
    for seed in range(400):
        random = Random(seed)
        returns = random.choice(TYPES[:2] * 2 + TYPES)
        seen += compare(
            Expressions(random, big=big).of(returns, 1 + seed % 3), returns, random, big
        )
    assert seen[False] > 2 * seen[True] > 400


def test_definitions():
    seen = Counter()
    for seed in range(120):
        random = Random(seed)
        returns = random.choice(TYPES)
        seen += compare(Expressions(random).body(returns, 1), returns, random, False)
    assert seen[False] > seen[True] > 50
