"""Random programs mean what they do in CPython, in every engine, or else they are refused."""

import os
from collections import Counter
from random import Random

import pytest
from programs import HEADER, Programs
from python_values import outcome
from support import UNDEFINED, interpreted, module

from verify.engines.evaluate import containers, interpreter, tables
from verify.engines.native.engine import Engine
from verify.engines.native.outcomes import Doubt, Unsupported
from verify.language import build, walk
from verify.language.claims import BadClaim

COUNT = int(os.environ.get("VERIFY_PROGRAMS", "60"))
CASES = [(0, ()), (1, (2,)), (2, (0, 1, 1)), (-1, (3, -1))]
CALL = "@claim\ndef c(n: int, xs: list[int]):\n    _ = f(n, xs)\n    show(True)\n"


def accepted(seed, count, **options):
    """Each program that is not refused, lowered, with what CPython makes of each case."""
    maker = Programs(Random(seed), **options)
    for _ in range(count):
        text = maker.definition()
        claim = module(HEADER + text + CALL).claim("c")
        if isinstance(claim, BadClaim):
            continue
        function, expected = walk.callees(claim.show)[0], []
        for n, xs in CASES:
            names = {}
            exec(HEADER + text, names)
            expected.append(outcome(names["f"], function.returns, n, list(xs)))
        yield text, function, expected


def test_the_interpreter(monkeypatch):
    seen = Counter()
    for text, function, expected in accepted(1, COUNT):
        for way in ("as it is", "with tables", "as defined"):
            with monkeypatch.context() as patch:
                if way == "with tables":
                    patch.setattr(containers, "LONG", 1)
                    patch.setattr(tables, "LONG", 1)
                if way == "as defined":
                    patch.setattr(interpreter, "shortcut", lambda function, meter: None)
                    patch.setattr(interpreter, "loop_of", lambda function: None)
                run = interpreter.Interpreter()
                found = [interpreted(function, case, run) for case in CASES]
            assert repr(found) == repr(expected), (way, text)
        seen.update(value == UNDEFINED for value in expected)
    assert seen[False] > COUNT and seen[True] > COUNT // 5


@pytest.mark.parametrize("plain", [True, False])
def test_native_code(plain):
    compared = 0
    for text, function, expected in accepted(2, COUNT // 16, plain=plain):
        engine, call = Engine(), build.call(function, *function.params)
        engine.restart({}, lambda steps: None)
        for case, value in zip(CASES, expected, strict=True):
            try:
                env = dict(zip(function.params, case, strict=True))
                assert engine.evaluate(call, env, 10**6) == value, (case, text)
                compared += 1
            except Doubt:
                pass  # the interpreter is asked instead
            except Unsupported:
                break
    assert compared
