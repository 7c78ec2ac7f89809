"""`Game(...)`, and the definitions that build a game from their arguments.

A game that depends on values is one game, a `Family`, whose positions start with those values.
"""

import ast
from dataclasses import replace

from verify.language import build
from verify.language.checking import annotations, definitions, rules
from verify.language.checking.scope import (
    Builtin,
    Closure,
    Family,
    GameShape,
    Scope,
    Template,
    arguments_of,
    is_none,
)
from verify.language.limits import INSTANCES_DEEP
from verify.language.lowering import closures, functions
from verify.language.lowering.operands import site_of
from verify.language.lowering.sites import Site
from verify.language.tree import Expr, Game

_RULES = ("moves", "play", "valid", "measure", "result", "view")
_OPTIONS = (*_RULES[:5], "misere", "picture", "view", "marks", "proof")


def made_by(node: ast.Call, scope: Scope, wanted: "rules.Wanted | None" = None) -> Closure | None:
    """The game that a call makes, if it makes one."""
    callee = scope.resolve(node.func)
    if callee == Builtin("Game"):
        return _game(node, scope, wanted or rules.Wanted())
    if isinstance(callee, Closure) and isinstance(callee.code, Template) and builds(callee.code):
        return built(callee, site_of(node, scope), wanted)
    return None


def wanted_by(name: str, annotation: ast.expr | None, scope: Scope) -> "rules.Wanted":
    shape = annotations.shape_of(annotation, scope)
    types = annotations.types_in(shape) if isinstance(shape, GameShape) else []
    known = [
        t
        for t in types
        if all(annotations.key_of(v) in scope.local for v in annotations.variables_in(t))
    ]
    exact = (
        [annotations.substituted(type_, scope.local) for type_ in known] if known == types else []
    )
    return rules.Wanted(name, exact[0] if exact else None, exact[1] if exact[1:] else None)


def built(builder: Closure, site: Site, outer: "rules.Wanted | None" = None) -> Closure:
    """The game that a definition returns. Its body is read afresh, with these arguments."""
    template, shared = builder.code, site.scope.home.shared
    assert isinstance(template, Template)
    if builder.values or shared.depth >= INSTANCES_DEEP:
        raise site.error(f"`{site.name}` builds a game, so it is neither nested nor recursive")
    names = {**template.outer, **functions.arguments(template, (), site)}
    scope = Scope(template.home, names, site.scope.size)
    *helpers, last = definitions.without_docstring(template.node)
    for node in helpers:
        if not isinstance(node, ast.FunctionDef):
            raise scope.error(
                node, "what builds a game has only `def`s, and then `return Game(...)`"
            )
        definitions.check_signature(node, scope)
        if node.name in scope.local:
            raise scope.error(node, f"`{node.name}` already has a value")
        scope = scope.plus({node.name: closures.lifted(node, scope)})
    wanted = wanted_by(f"{template.name}(...)", template.node.returns, scope)
    if outer and outer.is_constant and any(isinstance(each, Expr) for each in names.values()):
        wanted = replace(wanted, name=outer.name, is_constant=True)
    shared.depth += 1
    try:
        result = last.value if isinstance(last, ast.Return) else None
        game = made_by(result, scope, wanted) if isinstance(result, ast.Call) else None
    finally:
        shared.depth -= 1
    if game is None:
        raise scope.error(last, "what builds a game ends with `return Game(...)`")
    return game


def builds(template: Template) -> bool:
    scope, node = Scope(template.home, template.outer), template.node
    if isinstance(annotations.shape_of(node.returns, scope), GameShape):
        return True
    match node.body[-1]:
        case ast.Return(value=ast.Call(func=ast.Name(id="Game") as maker)):
            return scope.resolve(maker) == Builtin("Game")
    return False


def notion(game: Closure, name: str, *args: Expr) -> Expr:
    assert isinstance(game.code, Game | Family)
    return build.call(game.code.notions[name], *game.values, *args)


def _game(call: ast.Call, scope: Scope, wanted: "rules.Wanted") -> Closure:
    found = arguments_of(call, _OPTIONS, 1, scope)
    found = {key: node for key, node in found.items() if not is_none(node)}
    named = {key: closures.closure(found[key], scope) for key in _RULES if key in found}
    if not named.get("moves"):
        raise scope.error(call, "`moves` must name a definition from a position to a list")
    for key in (key for key, rule in named.items() if rule is None):
        raise scope.error(found[key], f"`{key}` must name a `def`, or be a `lambda`")
    given = {key: rule for key, rule in named.items() if rule}
    values = () if wanted.is_constant else (*{v: None for r in given.values() for v in r.values},)
    places = [(r.code, *(values.index(v) for v in r.values if values)) for r in given.values()]
    options = [ast.dump(node) if key not in given else key for key, node in found.items()]
    same = repr((wanted, [v.type for v in values], options)), *places
    made = scope.home.shared.made
    if wanted.is_constant or same not in made:
        maker = rules.Rules(call, found, given, values, wanted, scope)
        game = maker.game([wanted.position] if wanted.position else maker.positions())
        if wanted.is_constant:
            return Closure(game)
        made[same] = rules.family(game, len(values)) if values else game
    return Closure(made[same], values)
