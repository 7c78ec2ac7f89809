from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.engines.evaluate.cases import size
from verify.explain.shrinking import GiveUp, shrink
from verify.language.types import BOOL, INT, REAL, ListType, TupleType

INTS = ListType(INT)


@pytest.mark.parametrize(
    ("types", "start", "fails", "smallest"),
    [
        ([INT], (987654,), lambda n: n > 700, (701,)),
        ([INT], (10**40,), lambda n: n > 700, (701,)),
        ([INT], (-987654,), lambda n: n < -700, (-701,)),
        ([INT], (-987654,), lambda n: abs(n) > 700, (701,)),
        ([INT], (987654,), lambda n: n > 700 and n % 7 == 3, (703,)),
        ([INT, INT], (5000, 5001), lambda a, b: b == a + 1 and a > 40, (41, 42)),
        ([INT, INT], (4096, 8192), lambda a, b: b == 2 * a and a > 10, (16, 32)),
        ([INTS], ((5, 900, 77, 13),), lambda xs: any(x > 50 for x in xs), ((51,),)),
        ([INTS, INT], ((7,) * 40, 40), lambda xs, n: len(xs) == n > 2, ((0, 0, 0), 3)),
        ([ListType(INTS)], (((1, 2), (3, 4), (9,)),), lambda t: any(map(any, t)), (((1,),),)),
        ([TupleType((BOOL, INT))], ((True, 90),), lambda p: p[1] > 20, ((False, 21),)),
        ([REAL], (Fraction(98765, 7),), lambda x: x > 30, (31,)),
        ([REAL], (Fraction(501, 1000),), lambda x: 0 < x < 1, (Fraction(1, 2),)),
        ([INT], (987654,), lambda n: n == 987654, (987654,)),
    ],
)
def test_a_case_shrinks(types, start, fails, smallest):
    assert shrink(start, types, lambda case: fails(*case)) == smallest


def test_a_number_of_the_claim_is_a_stride():
    assert shrink((987_345,), [INT], lambda c: c[0] % 1000 == 345 and c[0] > 999, [1000]) == (1345,)


def test_giving_up_keeps_the_best_so_far():
    answers = iter([False, True])

    def fails(case):
        if (answer := next(answers, None)) is None:
            raise GiveUp
        return answer

    assert shrink((500,), [INT], fails) == (1,)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.integers(), max_size=4), max_size=4), st.integers(), st.integers(2, 9))
def test_the_result_still_fails_and_is_no_larger(rows, n, modulus):
    def digest(case):
        return (sum(map(sum, case[0])) + len(case[0]) + case[1]) % modulus

    start = tuple(map(tuple, rows)), n
    result = shrink(start, [ListType(INTS), INT], lambda case: digest(case) == digest(start))
    assert digest(result) == digest(start)
    assert size(result) <= size(start)
