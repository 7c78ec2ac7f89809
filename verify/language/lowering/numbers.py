"""The functions of `math` and `operator`, and Python's other functions on numbers."""

import ast
from dataclasses import replace
from functools import reduce

from verify.language import build
from verify.language.checking import operators
from verify.language.checking.coercion import coerce, present
from verify.language.checking.scope import Builtin, Closure, suggest
from verify.language.lowering import callees, containers, strings
from verify.language.lowering.sites import MANY, Signature, Site
from verify.language.source import Span
from verify.language.tree import Const, Expr, IfElse, Prim
from verify.language.types import BOOL, INT, REAL, ListType, element_of, kind_of

OPERATORS: dict[str, ast.operator] = {
    **{"add": ast.Add(), "sub": ast.Sub(), "mul": ast.Mult(), "truediv": ast.Div()},
    **{"floordiv": ast.FloorDiv(), "mod": ast.Mod(), "lshift": ast.LShift()},
    **{"rshift": ast.RShift(), "xor": ast.BitXor(), "or_": ast.BitOr(), "and_": ast.BitAnd()},
}
_RELATIONS: dict[str, ast.cmpop] = {
    **{"eq": ast.Eq(), "ne": ast.NotEq(), "lt": ast.Lt()},
    **{"le": ast.LtE(), "gt": ast.Gt(), "ge": ast.GtE()},
}
_ONE: Signature = 1, 1, ()
_TWO: Signature = 2, 2, ()
SIGNATURES: dict[str, Signature] = {
    **dict.fromkeys(("factorial", "floor", "ceil", "abs", "float", "neg", "not_"), _ONE),
    **dict.fromkeys(("isqrt", "sqrt", "rational"), _ONE),
    **dict.fromkeys(("comb", "divmod", *OPERATORS, *_RELATIONS), _TWO),
    **{"perm": (1, 2, ()), "Fraction": (1, 2, ()), "int": (1, 2, ())},
    **{"gcd": (0, MANY, ()), "lcm": (0, MANY, ())},
    **{"pow": (2, 3, ("mod",)), "prod": (1, 1, ("start",))},
}


def apply(site: Site) -> Expr:
    name, span = site.name, site.span
    if site.is_spread:
        start = build.integer(int(name == "lcm"))
        return callees.repeated(
            "folded", Closure(Builtin(name)), site.gathered(site.typed), start, site
        )
    args = site.values()
    match name, args:
        case "abs", [x]:
            x = operators.number(x, span, site.what)
            return Prim(x.type, "abs", (x,), span=span)
        case "int", [x, *_] if kind_of(x.type) == "str":
            return strings.number(site)
        case "int", [x]:
            return _whole(present(x), site)
        case "float" | "Fraction", [x] if kind_of(x.type) != "str":
            return site.typed(x, REAL)
        case "Fraction", [top, bottom]:
            return operators.binary(ast.Div(), top, bottom, span)
        case "isqrt", [x]:
            return Prim(INT, "isqrt", (site.typed(x),), span=span)
        case "sqrt", [x]:
            return Prim(REAL, "sqrt", (site.typed(x, REAL),), span=span)
        case "rational", [x]:
            return build.test("rational", site.typed(x, REAL), span=span)
        case "gcd" | "lcm", [] | [_]:
            only = args[0] if args else build.integer(int(name == "lcm"))
            return Prim(INT, "abs", (site.typed(only),), span=span)
        case "gcd", _:
            return reduce(lambda a, b: Prim(INT, "gcd", (a, b), span=span), map(site.typed, args))
        case "lcm", _:
            return reduce(lambda a, b: _defined_as("lcm", site, a, b), args)
        case "perm" | "factorial", [n]:
            return _defined_as("factorial", site, n)
        case "perm" | "comb", _:
            return _defined_as(name, site, *args)
        case "pow", [base, exponent, *_]:
            if modulus := site.option("mod", 2):
                return _defined_as("power_mod", site, base, exponent, modulus)
            return operators.binary(ast.Pow(), base, exponent, span)
        case "divmod", _:
            binds, (a, b) = build.named(*map(site.typed, args))
            both = [Prim(INT, "floordiv", (a, b), span=span), Prim(INT, "mod", (a, b), span=span)]
            return build.bound(binds, build.tuple_of(both, span))
        case "prod", [factors]:
            total = product(site.items(factors, in_order=False), site)
            first = site.option("start")
            return operators.binary(ast.Mult(), first, total, span) if first else total
        case "floor", [x]:
            return _floor(operators.number(x, span, site.what), span)
        case "ceil", [x]:
            below = _floor(_negated(operators.number(x, span, site.what), span), span)
            return _negated(below, span)
        case "neg", [x]:
            return operators.unary(ast.USub(), x, span)
        case "not_", [x]:
            return build.test("not", operators.truth(x, span), span=span)
        case _, [a, b] if name in OPERATORS:
            return containers.binary(OPERATORS[name], a, b, span, site.scope)
        case _, [a, b] if name in _RELATIONS:
            return operators.compare(_RELATIONS[name], a, b, span)
    if name == "float":
        raise site.error("a Real is never infinite; start from None, or from a large number")
    raise site.error(f"`{name}` cannot take these arguments")


def method(number: Expr, site: Site) -> Expr:
    known = "bit_length", "bit_count"
    if site.name not in known:
        raise site.error(f"an int has no `{site.name}` here{suggest(site.name, known)}")
    site.check((0, 0, ()))
    return _defined_as(site.name, site, number)


def product(factors: Expr, site: Site) -> Expr:
    real = element_of(factors.type) == REAL
    items = site.typed(operators.listed(factors), ListType(REAL if real else INT))
    name = "arithmetic.real_prod" if real else "arithmetic.prod"
    return callees.helper(name, [items], None, site.span, site.scope)


def counted(truth: Expr, span: Span) -> Expr:
    return IfElse(INT, truth, build.integer(1), build.integer(0), span=span)


def _defined_as(name: str, site: Site, *args: Expr) -> Expr:
    ints = [site.typed(arg) for arg in args]
    return callees.helper(f"arithmetic.{name}", ints, None, site.span, site.scope)


def _whole(x: Expr, site: Site) -> Expr:
    """`int(x)`, which rounds towards 0."""
    span = site.span
    if x.type != REAL:
        return counted(x, span) if x.type == BOOL else site.typed(x)
    negative = operators.compare(ast.Lt(), x, build.integer(0), span)
    above = _negated(_floor(_negated(x, span), span), span)
    return IfElse(INT, negative, above, _floor(x, span), span=span)


def _floor(x: Expr, span: Span) -> Expr:
    """The floor of a quotient of ints is `//`, of which the engines know more."""
    if whole := _as_int(x):
        return whole
    if isinstance(x, Prim) and x.op == "div":
        top, bottom = map(_as_int, x.args)
        if top and bottom:
            return Prim(INT, "floordiv", (top, bottom), span=span)
    if isinstance(x, Prim) and x.op == "sqrt" and (square := _as_int(x.args[0])):
        return Prim(INT, "isqrt", (square,), span=span)
    return Prim(INT, "floor", (x,), span=span)


def _as_int(x: Expr) -> Expr | None:
    if x.type == INT:
        return x
    if isinstance(x, Prim) and x.op == "real":
        return x.args[0]
    return build.integer(int(x.value)) if isinstance(x, Const) and x.value % 1 == 0 else None


def _negated(x: Expr, span: Span) -> Expr:
    if isinstance(x, Prim) and x.op == "div" and (top := _as_int(x.args[0])):
        lowered = coerce(operators.unary(ast.USub(), top, span), REAL, span, "")
        return replace(x, args=(lowered, x.args[1]), span=span)
    return operators.unary(ast.USub(), x, span)
