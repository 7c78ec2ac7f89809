"""The parameters of a claim, which may be of any type, any function or any game.

Such a claim is an ordinary one: each `TypeVar` is int, and a function or a game is a table that
only opaque definitions read (`library/unknowns.py`). It holds for every type because its statement
is first checked with each `TypeVar` as a type that has nothing but `==`. A call states it again for
its own arguments, and must prove that each function is total and that each game ends.
"""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product

from verify.language import build, kinds, walk
from verify.language.checking import annotations, definitions, games
from verify.language.checking.coercion import fields, is_data, retyped
from verify.language.checking.operators import listed
from verify.language.checking.preamble import Preamble, take_preamble
from verify.language.checking.scope import (
    Alias,
    ClaimName,
    Closure,
    Entity,
    FunctionShape,
    GameShape,
    Generic,
    NeedsNormalPlay,
    Scope,
    Shape,
)
from verify.language.claims import Instance, Use
from verify.language.lowering import callees, closures, functions
from verify.language.lowering.operands import site_of
from verify.language.lowering.order import shows_order
from verify.language.lowering.sites import Site
from verify.language.source import NOWHERE, SourceError, Span
from verify.language.standard import standard_name
from verify.language.tree import TRUE, Expr, For, Function, Quantifier, Var
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    ListType,
    TupleType,
    Type,
    TypeVariable,
    element_of,
    has_kind,
    parts_of,
    variable,
)
from verify.language.values import blank

_TRIALS = 200  # ways to say what the positions and moves of a claim's games are


def claim_name(
    id_: str,
    node: ast.FunctionDef,
    scope: Scope,
    tied: Callable[[tuple[Var, ...]], tuple[Var, ...]],
) -> ClaimName:
    shapes = {a.arg: _shape(a, scope) for a in definitions.plain_parameters(node, scope)}
    generic = None
    if any(not isinstance(s, Type) or annotations.variables_in(s) for s in shapes.values()):
        generic = _checked(node, shapes, scope)
        shapes = dict(generic.shapes)
    params, names = _abstract(node, shapes, lambda _: INT, scope)
    premises = _premises(shapes, names)
    span = scope.span(node)
    return ClaimName(id_, params, span, lambda: tied(params), names, premises, generic)


def use(call: ast.Call, callee: ClaimName, scope: Scope) -> Use:
    """A call of a claim that is `generic`."""
    generic, site = callee.generic, site_of(call, scope)
    assert generic
    found, places = functions.matched(site, list(generic.shapes))
    if scope.is_core and all(isinstance(arg, Expr) for arg in found.values()):
        plain = Function(site.name, callee.params, BOOL, site.span)
        if any(not isinstance(shape, Type) for shape in generic.shapes.values()):
            return Use(
                callee.id, tuple(walk.children(functions.call(plain, (), site))), span=site.span
            )
    names = functions.fitted(generic.shapes, found, places, site, {})
    if dict(closures.key_of(names)) == dict(closures.key_of(callee.names)):  # type: ignore[arg-type]
        given = (names[param.name] for param in callee.params)
        args = [each.values[0] if isinstance(each, Closure) else each for each in given]
        pairs = zip(args, callee.params, strict=True)
        typed = [retyped(arg, param.type) for arg, param in pairs if isinstance(arg, Expr)]
        return Use(callee.id, tuple(typed), span=site.span)
    if callee.tied():
        raise site.error(f"`{site.name}` reads from its lesson, so it serves only its own types")
    for key, entity in names.items():
        # Equal dicts can be told apart, and a value that may be None from no value.
        if isinstance(entity, Alias) and not _is_plain(entity.type):
            raise site.error(f"`{key[1:]}` of `{site.name}` cannot be {entity.type}")
    values = {name: entity for name, entity in names.items() if isinstance(entity, Expr)}
    params = {name: Var(value.type, name) for name, value in values.items()}
    names |= {n: kinds.normalised(var) if scope.is_core else var for n, var in params.items()}
    said = _statement(generic, names)
    stated = build.conjunction([*_premises(generic.shapes, names), said.given])
    demands = tuple(_demands(names, site))
    instance = Instance(tuple(params.values()), stated, said.show, demands)
    return Use(callee.id, tuple(values.values()), instance, span=site.span)


def _is_plain(type_: Type) -> bool:
    return is_data(type_) and not has_kind(type_, (*DICTS, "optional"))


def _demands(names: Mapping[str, Entity], site: Site) -> Iterator[tuple[tuple[Var, ...], Expr]]:
    for entity in names.values():
        if not isinstance(entity, Closure):
            continue
        if isinstance(entity.code, Function):
            anything = tuple(Var(p.type, p.name) for p in entity.code.params[len(entity.values) :])
            yield anything, build.defined(build.call(entity.code, *entity.values, *anything))
            continue
        p = Var(functions.game_types(entity)[0], "p")
        valid, winning = (games.notion(entity, name, p) for name in ("valid", "winning"))
        yield (p,), build.test("or", build.test("not", valid), build.defined(winning))


def _shape(arg: ast.arg, scope: Scope) -> Shape:
    if arg.annotation is None:
        raise scope.error(arg, f"`{arg.arg}` needs a type, as in `{arg.arg}: int`")
    shape = annotations.shape_of(arg.annotation, scope)
    if shape is None or shape == FunctionShape(None, None):
        cause = "needs a whole type, as in `list[int]` or `Callable[[int], int]`"
        raise scope.error(arg.annotation, f"a parameter of a claim {cause}")
    parts = [part for type_ in annotations.types_in(shape) for part in parts_of(type_)]
    if not isinstance(shape, Type) and annotations.FRACTION in parts:
        raise scope.error(arg, "write `Real` here, and say what is rational in `given`")
    if not isinstance(shape, Type) and not all(map(is_data, parts)):
        raise scope.error(arg, "a parameter of a claim cannot be a range")
    return shape


def _checked(node: ast.FunctionDef, shapes: Mapping[str, Shape], scope: Scope) -> Generic:
    """Say what each game is played on, so that the statement makes sense for any types."""
    errors: list[SourceError] = []
    for typed in islice(_typings(shapes), _TRIALS):
        scored = [
            n for n, shape in typed.items() if isinstance(shape, GameShape) and not shape.normal
        ]
        for normal in islice(
            sorted(product((False, True), repeat=min(len(scored), 6)), key=sum), 64
        ):
            chosen = dict(zip(scored, normal, strict=False))
            tried = {
                name: replace(s, normal=True)
                if isinstance(s, GameShape) and chosen.get(name)
                else s
                for name, s in typed.items()
            }
            generic = Generic(node, scope.home, tried)
            try:
                said = _statement(generic, _abstract(node, tried, lambda own: own, scope)[1])
            except NeedsNormalPlay as error:
                errors.append(error)
            except SourceError as error:
                errors.append(error)
                break
            else:
                _refuse_order(generic, said, scope)
                return generic
    raise max(errors, key=lambda error: (error.line, error.column))  # the one that got furthest


def _typings(shapes: Mapping[str, Shape]) -> Iterator[dict[str, Shape]]:
    """A bare `Game` is played on the type of another parameter, or of a part of one."""
    types = [type_ for shape in shapes.values() for type_ in annotations.types_in(shape)]
    known = list({repr(part): part for type_ in types for part in parts_of(type_)}.values())

    def choices(name: str, shape: Shape) -> list[Shape]:
        if not isinstance(shape, GameShape):
            return [shape]
        positions = (
            [shape.position] if shape.position else [*known, variable(f"a position of {name}"), INT]
        )
        moves = [shape.move] if shape.move else [variable(f"a move of {name}"), *known]
        return [GameShape(p, move, shape.normal) for move in moves for p in positions]

    for choice in product(*(choices(name, shape) for name, shape in shapes.items())):
        yield dict(zip(shapes, choice, strict=True))


def _refuse_order(generic: Generic, said: Preamble, scope: Scope) -> None:
    """Endlessly many values of a type may be in an order that no ints are in."""
    gives = [s.gives for s in generic.shapes.values() if isinstance(s, FunctionShape)]
    if not any(map(annotations.variables_in, gives)):
        return
    reached = walk.functions(said.given, said.show)
    own = [
        f for f in reached if not f.game and not (standard_name(f) or "").startswith("containers")
    ]
    nodes = walk.nodes(said.given, said.show, *(f.body for f in own))
    endless = any(isinstance(node, Expr) and build.is_unbounded(node) for node in nodes)
    endless |= any(f in walk.functions(f.body) for f in own)
    ordered = any(f.game and f.name == "reachable" for f in reached)
    if endless and (ordered or shows_order(scope.home.shared, said.given, said.show)):
        cause = "this could depend on the order of values of any type; use int for the `TypeVar`"
        raise scope.error(generic.node, cause)


def _statement(generic: Generic, names: Mapping[str, Entity]) -> Preamble:
    statements = definitions.without_docstring(generic.node)
    return take_preamble(statements, generic.node, Scope(generic.home, names))


def _abstract(
    node: ast.FunctionDef, shapes: Mapping[str, Shape], put: Callable[[Type], Type], scope: Scope
) -> tuple[tuple[Var, ...], dict[str, Entity]]:
    """The variables, and what the names stand for, with each `TypeVar` as `put` has it."""
    variables = {v for shape in shapes.values() for v in annotations.variables_in(shape)}
    names: dict[str, Entity] = {annotations.key_of(v): Alias(put(v)) for v in variables}
    params = []
    for arg in node.args.args:
        shape, span = shapes[arg.arg], scope.span(arg)
        types = [annotations.substituted(type_, names) for type_ in annotations.types_in(shape)]
        if isinstance(shape, FunctionShape):
            entry = TupleType((TupleType(tuple(types[:-1])), types[-1]))
            params.append(Var(ListType(entry, "function"), arg.arg, span=span))
            names[arg.arg] = _any_function(params[-1], types[:-1], types[-1], span, scope)
        elif isinstance(shape, GameShape):
            position, move = types
            entry = TupleType((position, TupleType((ListType(TupleType((move, position))), INT))))
            kind = ListType(entry, "normal game") if shape.normal else ListType(entry, "game")
            params.append(Var(kind, arg.arg, span=span))
            names[arg.arg] = _any_game(params[-1], shape.normal, span, scope)
        else:
            params.append(Var(types[0], arg.arg, span=span))
            names[arg.arg] = kinds.normalised(params[-1])
    return tuple(params), names


def _any_function(table: Var, takes: list[Type], gives: Type, span: Span, scope: Scope) -> Closure:
    own, args = Var(table.type, "_"), [Var(type_, f"x{i}") for i, type_ in enumerate(takes)]
    looked_up = [own, build.tuple_of(args), build.literal(blank(gives), gives)]
    body = kinds.normalised(callees.helper("unknowns.any_value", looked_up, gives, span, scope))
    made = Function("function", (own, *args), gives, span, body=body)
    return Closure(scope.home.shared.adapters.setdefault(repr(table.type), made), (table,))


def _any_game(table: Var, normal: bool, span: Span, scope: Scope) -> Closure:
    name = "normal_game" if normal else "scored_game"
    builder = scope.home.member(("verify", "library", "unknowns"), name, span)
    assert isinstance(builder, Closure)
    return games.built(
        builder,
        Site(name, [kinds.normalised(replace(listed(table), span=NOWHERE))], {}, span, scope),
    )


def _premises(shapes: Mapping[str, Shape], names: Mapping[str, Entity]) -> tuple[Expr, ...]:
    typed = [(names[name], shape) for name, shape in shapes.items() if isinstance(shape, Type)]
    found = (_rational(value, shape) for value, shape in typed if isinstance(value, Expr))
    return tuple(premise for premise in found if premise is not TRUE)


def _rational(value: Expr, pattern: Type) -> Expr:
    """That each `Fraction` in a value is one."""
    if annotations.FRACTION not in parts_of(pattern) or isinstance(pattern, TypeVariable):
        return TRUE
    if isinstance(pattern, TupleType):
        return build.conjunction([*map(_rational, fields(value), pattern.items)], value.span)
    if isinstance(pattern, ListType):
        item = Var(element_of(value.type), "_")
        each = _rational(item, pattern.element)
        return Quantifier(BOOL, True, (For(item, value),), each, span=value.span)
    return build.test("rational", value, span=value.span)
