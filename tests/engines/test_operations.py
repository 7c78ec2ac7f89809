"""Every engine covers every operation of the table, with the table's domain and value."""

from fractions import Fraction
from itertools import product
from typing import get_args

import pytest
from term_values import World, assign, unknown

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.native.engine import Engine
from verify.engines.native.outcomes import Doubt, Unsupported
from verify.engines.smt.translation import Translator
from verify.language import build
from verify.language.operations import OPERATIONS, is_defined
from verify.language.tree import Op, Prim, Var
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, has_reals
from verify.language.values import Undefined

LEFT_TO_PYTHON = ("holds",)  # native code must refuse this, and reals
SAMPLES = {
    INT: (-2, -1, 0, 1, 2),
    BOOL: (False, True),
    REAL: (-1, 0, Fraction(1, 4), Fraction(-1, 2), 2),
    ListType(INT): ((), (1,), (2, 0, 2)),
    ListType(REAL): ((), (Fraction(1, 2), 1)),
}


def type_of(word, number):
    if word.startswith("["):
        return ListType(type_of(word[1:-1], number))
    if word.startswith("("):
        return TupleType(tuple(type_of(part, number) for part in word[1:-1].split(",")))
    return {"int": INT, "bool": BOOL, "Real": REAL, "N": number, "T": INT}[word]


def applications():
    for op, entry in OPERATIONS.items():
        for number in (INT, REAL) if "N" in entry.signature else (INT,):
            *takes, _, gives = entry.signature.split()
            operands = tuple(Var(type_of(word, number), f"v{i}") for i, word in enumerate(takes))
            if operands:  # `every` has no value; tests of quantifiers cover it
                yield pytest.param(Prim(type_of(gives, number), op, operands), id=f"{op}-{number}")


def outcomes(node):
    """The interpreter's, once it is seen to agree with the table. None is undefined."""
    for values in product(*(SAMPLES[arg.type] for arg in node.args)):
        env = dict(zip(node.args, values, strict=True))
        try:
            found = Interpreter().evaluate(node, env)
        except Undefined:
            found = None
        assert (found is not None) == is_defined(node.op, *values), values
        if found is not None and OPERATIONS[node.op].value:
            assert found == OPERATIONS[node.op].value(*values), values
        yield env, found


def test_the_table_has_every_operation():
    assert list(OPERATIONS) == list(get_args(Op))


@pytest.mark.parametrize("node", list(applications()))
def test_the_encoding_agrees(node):
    symbols = {arg: unknown(arg.name, arg.type) for arg in node.args}
    defined, value = Translator({}).translate(node, symbols)
    for env, expected in outcomes(node):
        constants = {}
        for arg in node.args:
            constants |= assign(symbols[arg], env[arg], arg.type)
        world = World(constants)
        assert world.value(defined) == (expected is not None), env
        if expected is not None and node.op not in ("lists", "partitions"):  # these only test
            assert world.read(value) == expected, env


@pytest.mark.parametrize("node", list(applications()))
def test_native_code_agrees(node):
    found, engine = list(outcomes(node)), Engine()
    engine.restart({}, lambda steps: None)
    if has_reals(build.tuple_of([node, *node.args]).type) or node.op in LEFT_TO_PYTHON:
        with pytest.raises(Unsupported):
            engine.evaluate(node, found[0][0], 10**6)
        return
    for env, expected in found:
        try:
            assert engine.evaluate(node, env, 10**6) == expected, env
        except Doubt:
            assert expected is None, env
