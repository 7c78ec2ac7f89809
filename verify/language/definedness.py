"""Expressions whose form alone shows that they have a value."""

from verify.language import walk
from verify.language.operations import OPERATIONS, Domain, is_defined
from verify.language.tree import Bind, Const, Expr, For, Let, Prim, Slice, Var
from verify.language.types import ListType, Type


def is_plainly_defined(expr: Expr) -> bool:
    """It calls no definition, whose body may not have been read yet, and nothing in it can fail."""
    return not walk.callees(expr) and not any(map(can_fail, walk.nodes(expr)))


def can_fail(node: object) -> bool:
    match node:
        case Prim():
            return not _cannot_fail(node)
        case Slice(step=step):
            return step is not None
        case Let(pattern=pattern, value=value) | Bind(pattern=pattern, value=value):
            return _unpacks_list(pattern, value.type)
        case For(pattern=pattern, items=Expr(type=ListType(element=element))):
            return _unpacks_list(pattern, element)
    return False


def _unpacks_list(pattern: object, type_: Type) -> bool:
    if isinstance(pattern, Var) or not isinstance(pattern, tuple):
        return False
    return isinstance(type_, ListType) or any(
        map(_unpacks_list, pattern, getattr(type_, "items", ()))
    )


def _cannot_fail(node: Prim) -> bool:
    match OPERATIONS[node.op].domain, node.args:
        case (Domain.EVERYWHERE, _) | (Domain.NONEMPTY, (_, _)):
            return True
        case Domain.NONZERO | Domain.NATURAL, (*_, Const(value=last)):
            return is_defined(node.op, last)
        case Domain.POWER, (_, Const(value=exponent)):
            return is_defined(node.op, 0, exponent)  # no base is harder than 0
    return False
