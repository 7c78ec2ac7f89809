"""What every form of a `for` needs: its items, the scope of a turn, and the scope after it."""

import ast
from dataclasses import replace

from verify.language import build
from verify.language.checking import expressions, operators
from verify.language.checking.coercion import as_sequence
from verify.language.checking.scope import Scope
from verify.language.lowering import (
    blocks,
    closures,
    flow,
    ownership,
)
from verify.language.lowering.targets import names_in
from verify.language.source import Span
from verify.language.tree import (
    FALSE,
    Bind,
    Clause,
    Display,
    Expr,
    Filter,
    IfElse,
    Let,
    Var,
)
from verify.language.types import ITERATORS, kind_of


def turn(
    node: ast.For, items: Expr, scope: Scope, kept: set[str] | None = None
) -> tuple[list[Clause], Scope]:
    changed = (flow.changed_names(node.body) - (kept or set())) & scope.local.keys()
    clauses, names = expressions.loop_clauses(node.target, items, scope)
    return clauses, closures.rebound(blocks.forgetting(scope, changed), names)


def left(
    node: ast.For, scopes: tuple[Scope, Scope], ends: list[Scope], kept: set[str] | None = None
) -> Scope:
    """The scope after the loop."""
    scope, inside = scopes
    owned = ownership.common({n: inside.owned[n] for n in scope.owned}, ends)
    owned |= {name: cap for name, cap in scope.owned.items() if name.startswith("%")}
    changed = flow.changed_names(node.body).union(names_in(node.target)) - (kept or set())
    return blocks.forgetting(replace(scope, owned=owned), changed & scope.local.keys())


def as_clauses(expr: Expr) -> tuple[list[Clause], Expr]:
    """The assignments and tests at the top of a turn, and what is left."""
    clauses: list[Clause] = []
    while True:
        if isinstance(expr, Let):
            clauses, expr = [*clauses, Bind(expr.pattern, expr.value)], expr.body
        elif isinstance(expr, IfElse) and is_nothing(expr.otherwise):
            clauses, expr = [*clauses, Filter(expr.condition)], expr.then
        elif isinstance(expr, IfElse) and is_nothing(expr.then):
            clauses, expr = [*clauses, Filter(build.test("not", expr.condition))], expr.otherwise
        else:
            return clauses, expr


def is_nothing(expr: Expr) -> bool:
    return expr is FALSE or (isinstance(expr, Display) and not expr.items)


def entered(node: ast.For, scope: Scope) -> tuple[Expr, Scope]:
    """What a `for` goes through, and who owns what while it does."""
    items = as_sequence(expressions.iterable(node.iter, scope), scope.span(node.iter), "`for`")
    if kind_of(items.type) in ITERATORS:  # it computes as the loop goes, from the latest values
        parts = [scope.read[part] for part in ast.walk(node.iter) if part in scope.read]
        lazy = any(operators.is_generator(p) or kind_of(p.type) == "stream" for p in parts)
        lazy |= late_reads(node.iter, scope) != flow.read_names(node.iter)  # through a function
        changing = flow.changed_names([node]) & scope.local.keys()
        for name in sorted(changing & late_reads(node.iter, scope)) if lazy else ():
            raise scope.error(
                node.iter, f"`{name}` changes as this is read; wrap it in `list(...)`"
            )
    inside = ownership.kept(scope, ownership.sharing(node.iter, scope, level=1))
    return items, ownership.while_read(inside, ownership.sharing(node.iter, scope))


def late_reads(node: ast.expr, scope: Scope) -> set[str]:
    """The names in it, and those that the functions in it have captured."""
    names = flow.read_names(node)
    values = {v for name in names for v in getattr(scope.local.get(name), "values", ())}
    return names | {
        n for n, found in scope.local.items() if isinstance(found, Var) and found in values
    }


def header(node: flow.Loop, scope: Scope) -> Span:
    end = scope.span(node.iter if isinstance(node, ast.For) else node.test)
    return replace(scope.span(node), end_line=end.end_line, end_offset=end.end_offset)
