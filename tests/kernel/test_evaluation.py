"""A step is closed by evaluation only for the values that its premises really leave."""

import pytest

from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.obligations import holds_by_evaluation
from verify.language import build
from verify.language.obligations import Obligation, Split
from verify.language.tree import TRUE, Bind, Filter, For, Var
from verify.language.types import INT, ListType

X, N = Var(INT, "x"), Var(INT, "n")
ONE, TWO = build.integer(1), build.integer(2)
IS_ONE = build.test("eq", X, ONE)
EITHER = For(X, build.literal([1, 2], ListType(INT)))


@pytest.mark.parametrize(
    ("premises", "holds"),
    [
        ([Bind(X, ONE)], True),
        ([Bind(N, ONE), Bind(X, N)], True),
        ([EITHER, Filter(IS_ONE)], True),
        ([EITHER], False),
        ([For(X, build.every(INT)), Filter(IS_ONE)], False),
        ([For(N, build.every(INT)), EITHER, Filter(build.test("eq", X, N))], False),
        # A variable that is bound again loses the value that it had.
        ([Bind(X, ONE), For(X, build.every(INT))], False),
        ([For(N, build.every(INT)), Bind(X, ONE), Bind(X, N)], False),
        ([Bind(X, ONE), Split(TRUE, (Bind(X, TWO),), ())], False),
        ([Bind(X, ONE), Split(TRUE, (), (Bind(X, TWO),))], False),
    ],
)
def test_whether_x_is_one(premises, holds):
    assert holds_by_evaluation(Obligation(tuple(premises), IS_ONE), Interpreter()) == holds
