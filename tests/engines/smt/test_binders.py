"""Bound variables have names that depend on nothing but the term, so none can be captured."""

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.language.types import INT

N = t.node("const", (), INT, "n")


def total(end, addend):
    return binders.summation(INT, t.ZERO, end, addend)


def test_a_bound_name_is_never_that_of_a_new_variable():
    outer = total(N, lambda i: total(i, lambda j: t.mul(i, j)))
    inner = outer.args[0].args[1]
    names = [each.args[0].args[0].data[0] for each in (outer, inner)]
    assert names[0] != names[1] and max(names) < 0 <= t.variable(INT).data[0]


def test_substitution_gives_the_term_that_would_have_been_built():
    def built(k):
        # At k = 0 the innermost sum goes, and the binders around it get other names.
        return total(N, lambda i: total(i, lambda j: t.add(j, t.mul(k, total(j, lambda m: m)))))

    for value in (t.ZERO, N, total(N, lambda i: i)):
        assert binders.call(binders.function(INT, built), value) is built(value)
