"""An expression that authors write often, and whose meaning takes more than unfolding to see."""

from verify.language.tree import Comprehension, Const, Expr, Filter, For, Prim, Var


def least_missing_from(node: Prim) -> Var | None:
    """The `xs` of `min(v for v in range(len(xs) + 1) if v not in xs)`, which is its mex.

    That it is defined is the pigeonhole principle.
    """
    match node.args:
        case [
            Comprehension(
                clauses=[
                    For(Var() as v, Prim(op="range", args=[Const(value=0), stop, Const(value=1)])),
                    Filter(Prim(op="not", args=[Prim(op="in", args=[sought, Var() as xs])])),
                ],
                element=element,
            )
        ] if sought is v is element and _exceeds_length(stop, xs):
            return xs
    return None


def _exceeds_length(stop: Expr, xs: Var) -> bool:
    match stop:
        case Prim(op="add", args=[Prim(op="len", args=[whole]), Const(value=more)]):
            return whole is xs and more >= 1
    return False
