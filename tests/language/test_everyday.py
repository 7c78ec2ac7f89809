"""Everyday Python has the value that CPython gives it, and is undefined where CPython raises."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from python_values import outcome
from support import UNDEFINED, claim, interpreted

from verify.engines.evaluate import interpreter
from verify.language import walk

TEXT = Path(__file__).with_name("everyday.py.txt").read_text()
NAMES = re.findall(r"^def (\w+)\(n, xs\)", TEXT, re.M)
LISTS = [(), (1,), (2, 1), (1, 0, 2), (2, 1, 1, -1)]


@cache
def in_cpython():
    names = {}
    exec(TEXT, names)
    return names


@cache
def lowered(name):
    used = f"{TEXT}\n@claim\ndef c(n: int, xs: list[int]):\n    _ = {name}(n, xs)\n    show(True)"
    return walk.callees(claim(used).show)[0]


@pytest.mark.parametrize("as_defined", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_as_cpython(name, as_defined, monkeypatch):
    if as_defined:  # by the library's definitions and plain recursion, as the solver sees it
        monkeypatch.setattr(interpreter, "shortcut", lambda function, meter: None)
        monkeypatch.setattr(interpreter, "loop_of", lambda function: None)
    function, run, defined = lowered(name), interpreter.Interpreter(), 0
    cases = list(product(range(-1, 4), LISTS))
    for n, xs in cases[-2:] if name == "long_tables" and as_defined else cases:
        run.meter.restart(10**8)
        expected = outcome(in_cpython()[name], function.returns, n, list(xs))
        assert interpreted(function, (n, xs), run) == expected, (n, xs)
        defined += expected != UNDEFINED
    assert defined
