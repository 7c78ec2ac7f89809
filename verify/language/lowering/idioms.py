"""Loops that only gather, add up or search. Each is a comprehension, a `sum` or an `any`.

Those need no invariant, and the engines know far more about them than about a recursion.
"""

import ast
from collections.abc import Sequence
from dataclasses import replace

from verify.language import build, expressions
from verify.language.lowering import (
    blocks,
    closures,
    flow,
    gathering,
    ownership,
    searching,
)
from verify.language.lowering.targets import names_in
from verify.language.scope import Scope
from verify.language.tree import (
    FALSE,
    Bind,
    Clause,
    Display,
    Expr,
    Filter,
    IfElse,
    Let,
)


def lowered(
    node: ast.For,
    items: Expr,
    rest: Sequence[ast.stmt],
    scopes: tuple[Scope, Scope],
    exits: "blocks.Exits",
) -> Expr | None:
    """`scopes` are those before the loop and inside it."""
    if additions := gathering.additions_of(node, scopes[0], exits.live):
        return gathering.gathered(node, items, additions, rest, scopes, exits)
    ending = searching.one_ending(node, scopes[0], exits.live)
    return None if ending is None else searching.searched(node, items, ending, rest, scopes, exits)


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
