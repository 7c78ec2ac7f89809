import ast
import itertools
import operator
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.engines.algebra.identities import identity
from verify.language.tree import Comprehension, Const, For, Let, Prim, Var
from verify.language.types import INT, REAL, ListType

mp = mpmath.mp.clone()
mp.dps = 120
TINY = mp.mpf(10) ** -40

VARIABLES = {name: Var(REAL, name) for name in "xyabr"} | {name: Var(INT, name) for name in "kmn"}
OPS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}


def tree(text):
    return typed(ast.parse(text, mode="eval").body)


def typed(node):
    match node:
        case ast.Constant(value):
            return Const(INT, value)
        case ast.Name(name):
            return VARIABLES[name]
        case ast.UnaryOp(_, operand):
            inner = typed(operand)
            return Prim(inner.type, "neg", (inner,))
        case ast.Call(ast.Name(name), [operand]):
            return Prim(REAL, name, (real(typed(operand)),))
    op, args = OPS[type(node.op)], (typed(node.left), typed(node.right))
    if op != "div" and all(arg.type == INT for arg in args):
        return Prim(INT, op, args)
    return Prim(REAL, "rpow" if op == "pow" else op, tuple(map(real, args)))


def real(expr):
    return expr if expr.type == REAL else Prim(REAL, "real", (expr,))


NAMES = {VARIABLES["r"]: tree("sqrt(2)")}


def sides(equation):
    return [real(tree(side.strip())) for side in equation.split("==")]


def evaluate(expr, point):
    """By mpmath. ArithmeticError stands for undefined."""
    if isinstance(expr, Const):
        return mp.mpf(expr.value.numerator) / expr.value.denominator
    if isinstance(expr, Var):
        return evaluate(NAMES[expr], point) if expr in NAMES else mp.mpf(point[expr.name])
    x, *rest = args = [evaluate(arg, point) for arg in expr.args]
    if expr.op in ("pow", "rpow"):
        [y] = rest
        if (y < 0 and (x == 0 or expr.op == "pow")) or (x <= 0 and y != mp.nint(y)) or abs(y) > 40:
            raise ArithmeticError
    if expr.op == "sqrt" and x < 0:
        raise ArithmeticError
    special = {"real": operator.pos, "rpow": operator.pow, "div": operator.truediv, "sqrt": mp.sqrt}
    value = mp.mpf((special.get(expr.op) or getattr(operator, expr.op))(*args))
    if value and not 1e-20 < abs(value) < 1e20 and abs(value) > 1e-90:
        raise ArithmeticError  # too far from 1 to compare reliably
    return mp.nint(value) if abs(value - mp.nint(value)) < 1e-90 else value


def failures(equation, conditions):
    """The sample points at which the conditions hold and the sides differ."""
    left, right = sides(equation)
    free = [name for name in "xyabkmn" if name in equation.replace("abs", "")]
    values = [(-2, 0, 1, 3) if name in "kmn" else (-2, 0, 0.5, 3) for name in free]
    for sample in itertools.product(*values):
        point = dict(zip(free, sample, strict=True))
        try:
            u, v = evaluate(left, point), evaluate(right, point)
            if all(evaluate(c, point) for c in conditions) and abs(u - v) > TINY * (1 + abs(u)):
                yield point
        except ArithmeticError:
            continue


def written(condition):
    symbol = {"gt": ">", "ge": ">=", "ne": "!="}[condition.op]
    subject, zero = condition.args
    assert (zero.type, zero.value) == (subject.type, 0)
    return f"{getattr(subject, 'name', '...')} {symbol} 0"


@pytest.mark.parametrize(
    ("equation", "conditions"),
    [
        ("(r**r)**r == r**(r*r)", ""),
        ("r**(r*r) == r**2", ""),
        ("r**2 == 2", ""),
        ("(r**r)**r == 2", ""),
        ("2**(x+1) == 2 * 2**x", ""),
        ("2**(n+1) - 2**n == 2**n", ""),
        ("4**x * 9**x == (6**x)**2", ""),
        ("(1/2)**x == 2**(-x)", ""),
        ("2**(1/r) == r**r", ""),
        ("sqrt(8) == 2 * r", ""),
        ("sqrt(x)**2 == x", ""),
        ("sqrt(1 + 1/x)**2 == (x + 1) / x", ""),
        ("x**(1/2) * x**(1/3) == x**(5/6)", ""),
        ("x / x == 1", ""),
        ("(x*x - y*y) / (x - y) == x + y", ""),
        ("(x**a + 1)**2 == x**a * x**a + 2 * x**a + 1", ""),
        ("k**(n+1) == k * k**n", ""),
        ("k * k * k**n == k**(n+2)", ""),
        ("(-1)**(n+m) == (-1)**n * (-1)**m", ""),
        ("abs(x) + abs(x) == 2 * abs(x)", ""),
        ("x**a * x**b == x**(a+b)", "x > 0"),
        ("(x*y)**a == x**a * y**a", "x > 0, y > 0"),
        ("(x/y)**a == x**a / y**a", "x > 0, y > 0"),
        ("(x**a)**b == x**(a*b)", "x > 0"),
        ("(x**a)**(1/a) == x", "x > 0"),
        ("(x + 1)**a * (1 + x)**b == (x + 1)**(a+b)", "... > 0, ... > 0"),
        ("(x**2)**(1/2) == x", "x >= 0"),
        ("sqrt(x*y) == sqrt(x) * sqrt(y)", "x >= 0, y >= 0"),
        ("sqrt(x/y) == sqrt(x) / sqrt(y)", "x >= 0, y > 0, y >= 0"),
        ("sqrt(x)**a == x**(a/2)", "x > 0"),
        ("(x*y)**(-1/2) == x**(-1/2) * y**(-1/2)", "x > 0, y > 0"),
        ("x**m * x**n == x**(m+n)", "x != 0"),
        ("(k**m)**n == k**(m*n)", "k != 0"),
        ("(x*y)**n == x**n * y**n", "x != 0, y != 0"),
    ],
)
def test_identities(equation, conditions):
    found = identity(*sides(equation), NAMES)
    assert ", ".join(map(written, found.conditions)) == conditions
    assert not list(failures(equation, found.conditions))


@pytest.mark.parametrize(
    "equation",
    [
        "(x**2)**(1/2) == x",
        "sqrt(x*x) == x",
        "(x**n)**(1/n) == x",
        "(x**a)**(1/a) == x",
        "sqrt(x**(2*n)) == x**n",
        "sqrt(x / (1/x)) == x",
        "sqrt((x*y) * (x/y)) == x",
        "((-2) * (-2))**(1/2) == -2",
        "(r**r)**r == r**(r+r)",
        "sqrt(x + y) == sqrt(x) + sqrt(y)",
        "x**a * y**b == (x*y)**(a+b)",
        "x**(n+1) == x**n",
        "x**n * x == x**n",
        "(-1)**n == 1",
        "sqrt(x*x)**n == x**n",
        "x**a * x == x**(a + 1/2)",
        "abs(x) == abs(y)",
    ],
)
def test_a_false_equation_is_refused_or_guarded(equation):
    assert list(failures(equation, ()))
    found = identity(*sides(equation), NAMES)
    assert found is None or not list(failures(equation, found.conditions))


@pytest.mark.parametrize("equation", ["1 / (x - x) == 1 / (x - x)", "0**(x - x - 1/1) == 0"])
def test_nothing_follows_from_dividing_by_zero(equation):
    assert identity(*sides(equation), {}) is None


def test_laws_are_named():
    assert "power of a power" in identity(*sides("(r**r)**r == r**(r*r)"), NAMES).laws
    assert identity(*sides("x**a * x**b == x**(a+b)"), {}).laws == ("sum of exponents",)
    assert identity(*sides("x + x == 2 * x"), {}).laws == ()


def test_a_variable_without_a_definition_is_arbitrary():
    assert identity(*sides("r**2 == 2"), {}) is None


def test_bound_variables():
    i, j, free = Var(INT, "i"), Var(INT, "j"), Var(INT, "i")
    xs = Var(ListType(INT), "xs")

    def total(binders, element):
        clauses = tuple(For(binder, xs) for binder in binders)
        return Prim(INT, "sum", (Comprehension(ListType(INT), clauses, element),))

    def let(binder, body):
        return Let(INT, binder, Const(INT, 1), body)

    assert identity(total([i], i), total([j], j), {})
    assert not identity(total([i], i), total([i], free), {})
    assert not identity(total([i], i), total([j], i), {})
    assert not identity(total([i, j], i), total([i, j], j), {})
    assert not identity(total([i, i, j], i), total([i, i, j], j), {})
    assert not identity(let(i, i), i, {})
    assert not identity(let(i, i), Const(INT, 5), {i: Const(INT, 5)})


@pytest.mark.parametrize(
    "equation",
    ["(x + y + a + b + 1)**1000 == 0", "10**10**10 == 0", "x**(10**100) == 0", "r**10**15 == 0"],
)
def test_work_is_bounded(equation):
    assert identity(*sides(equation), NAMES) is None


def test_shared_and_long_definitions_are_bounded():
    links = [Var(REAL, "v") for _ in range(2000)]
    names = {v: Prim(REAL, "mul", (w, w)) for w, v in itertools.pairwise(links)}
    for v in (links[40], links[-1]):
        assert identity(Prim(REAL, "sqrt", (v,)), Const(REAL, Fraction(1)), names) is None


bases = st.recursive(
    st.sampled_from(["x", "y", "2", "(-2)", "(x*x)", "(x+1)", "r", "(1/4)"]),
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("*/"), inner),
        st.builds("({}**{})".format, inner, st.sampled_from(["2", "n", "a", "(1/2)", "(-2/1)"])),
        st.builds("sqrt({})".format, inner),
    ),
    max_leaves=2,
)
exponents = st.sampled_from(["2", "n", "(2*n)", "(1-n)", "a", "(a+1)", "(1/a)", "(1/2)", "(-1/2)"])
LAWS = [
    "{p}**{e} * {p}**{f} == {p}**({e} + {f})",
    "({p}**{e})**{f} == {p}**({e} * {f})",
    "({p} * {q})**{e} == {p}**{e} * {q}**{e}",
    "({p} / {q})**{e} * {q}**{e} == {p}**{e}",
    "sqrt({p}**(2 * {e})) == {p}**{e}",
    "(({p} * {q})**2)**(1/2) == {p} * {q}",
    "({p}**{e})**{f} == {p}**({e} + {f})",
    "{p}**{e} == {q}**{f}",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=250)
@given(st.sampled_from(LAWS), bases, bases, exponents, exponents)
def test_every_identity_holds_at_sample_points(law, p, q, e, f):
    equation = law.format(p=p, q=q, e=e, f=f)
    if found := identity(*sides(equation), NAMES):
        assert not list(failures(equation, found.conditions))
