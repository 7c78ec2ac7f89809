"""Functions and games as arguments. Each is known when it is read, so none reaches a tree.

A nested `def` or a `lambda` is lifted out: the variables that it reads become parameters.
"""

import ast
from collections.abc import Mapping
from dataclasses import replace

from verify.language.checking import expressions
from verify.language.checking.scope import (
    Alias,
    Builtin,
    Closure,
    Entity,
    Operand,
    Perhaps,
    Scope,
    Template,
    Unbound,
)
from verify.language.definedness import is_plainly_defined
from verify.language.lowering import flow
from verify.language.tree import Expr, Function, Game, Var

_STALE = Unbound("reads a name that has changed since; pass that as an argument")


def operand(node: ast.expr, scope: Scope, unbounded: bool = False) -> Operand:
    """An argument of a call."""
    if found := closure(node, scope):
        return found
    if isinstance(node, ast.Attribute) and scope.resolve(node) is None:
        _require_plain(node.value, scope)
        return _lambda_of(ast.Call(node, [ast.Name("%item", ast.Load())], []), node, scope)
    return expressions.iterable(node, scope, unbounded)


def closure(node: ast.expr, scope: Scope) -> Closure | None:
    """The function or the game that an expression names or makes, if it does."""
    if isinstance(node, ast.Lambda):
        return lifted(_definition(node.args, node.body, node), scope)
    entity = scope.resolve(node)
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Call):
        game = scope.home.shared.game(node.value, scope)
        entity = game and scope.notion(game, node)
    if isinstance(node, ast.Call) and scope.builtin_called(node) == "itemgetter" and node.args:
        for key in node.args:
            _require_plain(key, scope)
        items: list[ast.expr] = [
            ast.Subscript(ast.Name("%item", ast.Load()), key, ast.Load()) for key in node.args
        ]
        return _lambda_of(ast.Tuple(items, ast.Load()) if items[1:] else items[0], node, scope)
    if isinstance(node, ast.Call):
        return scope.home.shared.game(node, scope)
    if isinstance(entity, Builtin) and entity.name not in ("integers", "reals"):
        return Closure(entity)
    if isinstance(entity, Function | Game):
        return Closure(entity)
    return entity if isinstance(entity, Closure) else None


def lifted(node: ast.FunctionDef, scope: Scope) -> Closure:
    """The same text, reading the same kinds of thing, is the same function wherever it stands."""
    own = {arg.arg for arg in flow.parameters(node)} | flow.bound_names(node.body) | {node.name}
    read = {n.id for each in node.body for n in ast.walk(each) if isinstance(n, ast.Name)}
    names = [name for name in scope.local if name in read - own or name.startswith("'")]
    seen = {name: scope.local[name] for name in sorted(names)}
    for name, default in flow.defaults(node).items():
        seen[f"={name}"] = value = expressions.value(default, scope)
        if not is_plainly_defined(value):
            raise scope.error(default, "give this default a name first")
    outer, captured, values = abstracted(seen)
    key = scope.home, ast.dump(node), key_of(seen)
    template = scope.home.shared.made.setdefault(
        key, Template(node.name, node, scope.home, outer, captured)
    )
    assert isinstance(template, Template)
    template.outer.setdefault(node.name, Closure(template, template.captured))
    return Closure(template, values)


def abstracted(
    names: Mapping[str, Entity],
) -> tuple[dict[str, Entity], tuple[Var, ...], tuple[Expr, ...]]:
    """The names with a new variable for each value in them; the variables; and the values."""
    values: dict[Var, Expr] = {}

    def variable(value: Expr, name: str) -> Var:
        var = Var(value.type, name.strip("=%"))
        values[var] = value
        return var

    found: dict[str, Entity] = {}
    for name, entity in names.items():
        if isinstance(entity, Expr):
            entity = variable(entity, name)
        elif isinstance(entity, Closure):
            inner = [variable(value, "_") for value in entity.values]
            entity = Closure(entity.code, tuple(inner))
        found[name] = Unbound() if isinstance(entity, Perhaps) else entity
    return found, tuple(values), tuple(values.values())


def key_of(names: Mapping[str, Entity]) -> tuple[object, ...]:
    """All that is known of the names before anything runs."""

    def known(entity: Entity) -> object:
        if isinstance(entity, Expr | Alias):
            return repr(entity.type)
        if isinstance(entity, Closure):
            return entity.code, *map(known, entity.values)
        return Unbound() if isinstance(entity, Perhaps) else entity

    return tuple((name, known(entity)) for name, entity in names.items())


def rebound(scope: Scope, names: Mapping[str, Entity]) -> Scope:
    """The scope after an assignment. In Python, a function that read the old value sees the new."""
    old = {entity for name in names if isinstance(entity := scope.local.get(name), Expr)}
    any_function = any(isinstance(scope.local.get(name), Closure) for name in names)
    stale = {
        name: _STALE
        for name, entity in scope.local.items()
        if isinstance(entity, Closure) and (any_function or old.intersection(entity.values))
    }
    inner = scope.plus({**stale, **names})
    return replace(inner, owned={k: v for k, v in scope.owned.items() if k not in names})


def _require_plain(node: ast.expr, scope: Scope) -> None:
    """Python evaluates it at once; here that is put off until the function is called."""
    if not (isinstance(node, ast.Name) or is_plainly_defined(expressions.value(node, scope))):
        raise scope.error(node, "give this a name first")


def _lambda_of(body: ast.expr, place: ast.expr, scope: Scope) -> Closure:
    spec = ast.arguments([], [ast.arg("%item")], None, [], [], None, [])
    return lifted(_definition(spec, body, place), scope)


def _definition(spec: ast.arguments, body: ast.expr, place: ast.expr) -> ast.FunctionDef:
    node = ast.FunctionDef("lambda", spec, [ast.Return(body)], [], None)
    return ast.fix_missing_locations(ast.copy_location(node, place))
