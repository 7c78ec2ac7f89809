"""The calls that the lowering makes itself: of the library, and of a function that was passed."""

from collections.abc import Sequence

from verify.language.checking.coercion import storable
from verify.language.checking.scope import Closure, Scope
from verify.language.lowering.sites import Site
from verify.language.source import Span
from verify.language.tree import Call, Expr, Function, Var
from verify.language.types import Type, erased


def helper(name: str, args: Sequence[Expr], type_: Type | None, span: Span, scope: Scope) -> Expr:
    """A call of a definition in the library that is written for plain lists, as `module.name`."""
    module, _, name = name.partition(".")
    found = scope.home.member(("verify", "library", module), name, span)
    if isinstance(found, Closure):
        plain = [Var(erased(arg.type), "_") for arg in args]
        made = scope.home.shared.applied(found, Site(name, plain, {}, span, scope))
        found = made.function if isinstance(made, Call) else found
    assert isinstance(found, Function), name
    assert [p.type for p in found.params] == [arg.type for arg in args], name
    return Call(type_ or found.returns, found, tuple(args), span=span)


def function_name(function: Closure) -> str:
    return getattr(function.code, "name", "game")


def called(callee: Closure, args: Sequence[Expr], span: Span, scope: Scope) -> Expr:
    """The value of a function that was passed as an argument."""
    result = scope.home.shared.applied(callee, Site(function_name(callee), args, {}, span, scope))
    return storable(result, span)


def repeated(name: str, function: Closure, items: Expr, start: Expr, site: Site) -> Expr:
    """`folded` or `accumulated`, of `library/iterators.py`."""
    found = site.scope.home.member(("verify", "library", "iterators"), name, site.span)
    assert isinstance(found, Closure)
    return site.scope.home.shared.applied(
        found, Site(site.name, [function, items, start], {}, site.span, site.scope)
    )
