"""The functions of `math`, and Python's other functions on numbers."""

import ast
from collections.abc import Mapping, Sequence
from functools import reduce

from verify.language import build, operators
from verify.language.coercion import as_sequence, coerce
from verify.language.scope import Scope
from verify.language.source import SourceError, Span
from verify.language.tree import Call, Const, Expr, Function, Prim, Var
from verify.language.types import INT, REAL, ListType, element_of

# name: (fewest arguments, most, options)
SIGNATURES: dict[str, tuple[int, int, tuple[str, ...]]] = {
    **dict.fromkeys(("factorial", "floor", "ceil"), (1, 1, ())),
    **dict.fromkeys(("comb", "divmod"), (2, 2, ())),
    "perm": (1, 2, ()),
    "pow": (2, 3, ("mod",)),
    "prod": (1, 1, ("start",)),
    "lcm": (0, 1000, ()),
}


def apply(
    name: str, args: Sequence[Expr], options: Mapping[str, Expr], span: Span, scope: Scope
) -> Expr:
    what = f"an argument of `{name}`"

    def defined_as(definition: str, *operands: Expr) -> Expr:
        function = scope.home.member(("verify", "library", "arithmetic"), definition, span)
        assert isinstance(function, Function)
        pairs = zip(operands, function.params, strict=True)
        checked = tuple(coerce(operand, param.type, span, what) for operand, param in pairs)
        return Call(function.returns, function, checked, span=span)

    args = [*args, *options.values()]
    match name, args:
        case "perm", [n]:
            return defined_as("factorial", n)
        case "lcm", [] | [_]:
            return Prim(INT, "abs", (coerce([*args, build.integer(1)][0], INT, span, what),))
        case "lcm", _:
            return reduce(lambda a, b: defined_as("lcm", a, b), args)
        case "pow", [base, exponent]:
            return operators.binary(ast.Pow(), base, exponent, span)
        case "pow", [_, _, _]:
            return defined_as("power_mod", *args)
        case "pow", _:
            raise SourceError.at(span, "`pow` is given its modulus twice")
        case "divmod", _:
            a, b = Var(INT, "_"), Var(INT, "_")
            both = [Prim(INT, "floordiv", (a, b), span=span), Prim(INT, "mod", (a, b), span=span)]
            ints = [coerce(arg, INT, span, what) for arg in args]
            return build.at([a, b], ints, build.tuple_of(both, span))
        case "prod", [factors, *start]:
            items = operators.listed(as_sequence(factors, span, "`prod`"))
            real = element_of(items.type) == REAL
            items = coerce(items, ListType(REAL if real else INT), span, what)
            product = defined_as("real_prod" if real else "prod", items)
            return operators.binary(ast.Mult(), start[0], product, span) if start else product
        case "floor", [x]:
            return floor(operators.number(x, span, what), span)
        case "ceil", [x]:
            return _negated(floor(_negated(operators.number(x, span, what), span), span), span)
    return defined_as(name, *args)


def floor(x: Expr, span: Span) -> Expr:
    """The floor of a quotient of ints is `//`, of which the engines know more."""
    if (whole := _as_int(x)) is not None:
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
        return Prim(REAL, "div", (lowered, x.args[1]), span=span)
    return operators.unary(ast.USub(), x, span)
