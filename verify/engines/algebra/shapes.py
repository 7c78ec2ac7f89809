"""Keys that are equal when two trees are the same but for the names of bound variables."""

from collections.abc import Hashable
from dataclasses import fields

from verify.engines.algebra.quotients import Budget
from verify.language.limits import NESTING
from verify.language.tree import (
    Clause,
    Comprehension,
    Expr,
    Filter,
    For,
    Let,
    Pattern,
    Quantifier,
    Var,
)
from verify.language.values import OutOfBudget

# The variables bound so far, innermost first.
Scope = tuple[Var, ...]


def shape(expr: Expr, budget: Budget) -> Hashable:
    def key(node: object, scope: Scope, depth: int) -> Hashable:
        budget.spend(1 + len(scope) // 16)
        if depth > 2 * NESTING:
            raise OutOfBudget("an expression is nested too deeply")
        depth += 1
        match node:
            case Var():
                return (Var, scope.index(node)) if node in scope else node
            case Let():
                value = key(node.value, scope, depth)
                pattern, scope = _bind(node.pattern, scope)
                return Let, pattern, value, key(node.body, scope, depth)
            case Comprehension():
                heads, scope = clauses(node.clauses, scope, depth)
                return Comprehension, heads, key(node.element, scope, depth)
            case Quantifier():
                heads, scope = clauses(node.clauses, scope, depth)
                return Quantifier, node.universal, heads, key(node.body, scope, depth)
            case Expr():
                parts = (getattr(node, f.name) for f in fields(node) if f.name != "span")
                return type(node), *(key(part, scope, depth) for part in parts)
            case tuple():
                return tuple(key(part, scope, depth) for part in node)
        return node

    def clauses(nodes: tuple[Clause, ...], scope: Scope, depth: int) -> tuple[Hashable, Scope]:
        keys: list[object] = []
        for node in nodes:
            if isinstance(node, Filter):
                keys.append((Filter, key(node.condition, scope, depth)))
            else:
                source = key(node.items if isinstance(node, For) else node.value, scope, depth)
                pattern, scope = _bind(node.pattern, scope)
                keys.append((type(node), pattern, source))
        return tuple(keys), scope

    return key(expr, (), 0)


def _bind(pattern: Pattern, scope: Scope) -> tuple[Hashable, Scope]:
    if isinstance(pattern, Var):
        return Var, (pattern, *scope)
    keys = []
    for part in pattern:
        key, scope = _bind(part, scope)
        keys.append(key)
    return tuple(keys), scope
