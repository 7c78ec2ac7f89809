"""Calls of definitions: matching the arguments, and converting them to the types wanted."""

from collections.abc import Iterable, Mapping, Sequence

from verify.language import build
from verify.language.checking import annotations
from verify.language.checking.coercion import as_sequence, coerce, retyped, storable
from verify.language.checking.operators import listed
from verify.language.checking.scope import (
    Alias,
    Closure,
    Entity,
    Family,
    FunctionShape,
    GameShape,
    NeedsNormalPlay,
    Operand,
    Scope,
    Shape,
    Template,
    suggest,
)
from verify.language.lowering import callees, closures, flow, generators, instances
from verify.language.lowering.sites import Site, Spread, ignore_order
from verify.language.source import SourceError, Span
from verify.language.standard import standard_name
from verify.language.tree import Call, Expr, Function, Game, Var
from verify.language.types import (
    INT,
    ITERATORS,
    ListType,
    Type,
    erased,
    has_reals,
    is_same,
    kind_of,
)


def call(function: Function, values: Sequence[Expr], site: Site) -> Expr:
    params = function.params[len(values) :]
    # The parameters of a definition that the lowering has made may share a name.
    written = [param.name for param in params]
    names = [name if written.count(name) == 1 else f"{name} {i}" for i, name in enumerate(written)]
    found, places = matched(site, names)
    args, is_core = list(values), site.scope.is_core
    for name, param in zip(names, params, strict=True):
        arg = site.value(found[name])
        if standard_name(function) == "mex.mex":
            ignore_order(arg, site.scope)
            arg = listed(as_sequence(arg, site.span, "`mex`"))
        wanted = erased(param.type) if is_core else param.type
        args.append(_passed(arg, wanted, param.name, places[name], site))
    returns = erased(function.returns) if is_core else function.returns
    return Call(returns, function, tuple(args), span=site.span)


def call_template(template: Template, values: Sequence[Expr], site: Site) -> Expr:
    passed = arguments(template, values, site)
    names, params, args = closures.abstracted(passed)
    key = closures.key_of(passed)
    if key in template.instances:
        site.scope.home.shared.called.add(template.instances[key])
    else:
        instances.instantiate(template, key, names, params, site)
    function = template.instances[key]
    result = Call(function.returns, function, (*values, *args), span=site.span)
    if generators.is_generator(template.node) and kind_of(result.type):
        return generators.as_iterator(result)
    return retyped(result, erased(result.type)) if site.scope.is_core else result


def check_if_typed(template: Template) -> None:
    """Raise the errors of a definition whose parameters are annotated, though nothing calls it."""
    node, scope = template.node, Scope(template.home)
    shapes = {a.arg: annotations.shape_of(a.annotation, scope) for a in flow.parameters(node)}
    types = {
        n: s for n, s in shapes.items() if isinstance(s, Type) and not annotations.variables_in(s)
    }
    if len(types) == len(shapes) and not (node.args.vararg or node.args.posonlyargs):
        args = {
            name: Var(annotations.substituted(type_, {}), name) for name, type_ in types.items()
        }
        call_template(template, (), Site(node.name, (), args, scope.span(node), scope))


def is_plain_instance(function: Function, named: Closure) -> bool:
    """Whether a call of that name, with arguments of the function's types, is a call of it."""
    template = named.code
    if not isinstance(template, Template) or template.node.args.args != flow.parameters(
        template.node
    ):
        return False
    params = {param.name: param for param in function.params}
    plain = all(is_same(p.type, erased(p.type)) and not has_reals(p.type) for p in function.params)
    return plain and template.instances.get(closures.key_of(params)) is function


def arguments(template: Template, values: Sequence[Expr], site: Site) -> dict[str, Entity]:
    """What each parameter stands for in this call, and each `TypeVar`."""
    node, home = template.node, Scope(template.home, template.outer)
    spec, defaults = node.args, flow.defaults(node)
    found, places = matched(
        site,
        [arg.arg for arg in (*spec.posonlyargs, *spec.args)],
        [arg.arg for arg in spec.kwonlyargs],
        spec.vararg.arg if spec.vararg else None,
        defaults,
    )
    for name in site.options.keys() & {arg.arg for arg in spec.posonlyargs}:
        raise site.error(f"`{site.name}` takes `{name}` by its place, not by name")
    captured: dict[Entity | None, Expr] = dict(zip(template.captured, values, strict=True))
    for name in defaults.keys() - found.keys():
        kept = captured.get(template.outer.get(f"={name}"))
        found[name] = kept or closures.operand(defaults[name], Scope(template.home))
    shapes = {arg.arg: annotations.shape_of(arg.annotation, home) for arg in flow.parameters(node)}
    if spec.vararg and isinstance(each := shapes[spec.vararg.arg], Type):
        shapes[spec.vararg.arg] = ListType(each, "tuple")
    for name, given in found.items():
        if isinstance(given, Expr) and kind_of(given.type) in ITERATORS:
            at_once = flow.reads_whole(node, name, home) and not generators.is_generator(node)
            found[name] = listed(given) if at_once else given
    return fitted(shapes, found, places, site, template.outer)


def matched(
    site: Site,
    names: Sequence[str],
    by_name: Sequence[str] = (),
    rest: str | None = None,
    optional: Iterable[str] = (),
) -> tuple[dict[str, Operand], dict[str, Span]]:
    """The arguments by parameter, and where each is written."""
    first, more = site.args[: len(names)], site.args[len(names) :]
    if any(isinstance(arg, Spread) for arg in (first if rest else site.args)):
        raise site.error(f"`{site.name}` cannot take a list with `*`; unpack it first")
    if more and not rest:
        raise site.error(f"`{site.name}` takes {len(names)} arguments, not {len(site.args)}")
    found = {n: arg for n, arg in zip(names, first, strict=False) if not isinstance(arg, Spread)}
    known = [*names, *by_name]
    for name, given in site.options.items():
        if name not in known:
            raise site.error(f"`{site.name}` has no option `{name}`{suggest(name, known)}", name)
        if name in found:
            raise site.error(f"`{site.name}` is given `{name}` twice", name)
        found[name] = given
    for name in (name for name in known if name not in found and name not in optional):
        raise site.error(f"`{site.name}` needs the argument `{name}`")
    if rest:
        extra = Site(site.name, more, {}, site.span, site.scope)
        spread = extra.is_spread and listed(extra.gathered(lambda item: item), "tuple")
        found[rest] = spread or build.tuple_of(extra.values())
    places = {n: site.places.get(n, site.places.get(i, site.span)) for i, n in enumerate(known)}
    return found, places


def fitted(
    shapes: Mapping[str, Shape],
    found: Mapping[str, Operand],
    places: Mapping[str, Span],
    site: Site,
    outer: Mapping[str, Entity],
) -> dict[str, Entity]:
    """The arguments, converted to what their annotations say; and what each `TypeVar` is."""
    types: dict[str, Alias] = {}
    for name in sorted(shapes, key=lambda name: isinstance(shapes[name], FunctionShape)):
        for pattern, actual in _evidence(shapes[name], found[name], {**types, **outer}, site):
            annotations.learn(pattern, actual, types)
    keys = [annotations.key_of(v) for s in shapes.values() for v in annotations.variables_in(s)]
    known = {key: outer.get(key) or types.get(key) or Alias(INT) for key in sorted(keys)}
    passed: dict[str, Entity] = dict(known)
    for name, shape in shapes.items():
        given, place = found[name], places.get(name, site.span)
        exact = [annotations.substituted(type_, known) for type_ in annotations.types_in(shape)]
        if isinstance(shape, GameShape):
            _require_game(given, shape, exact, f"`{name}` of `{site.name}`", place)
        elif isinstance(shape, FunctionShape) and exact:
            given = as_function(site.function(given), exact[:-1], exact[-1], place, site.scope)
        elif exact or isinstance(given, Expr):
            given = _passed(site.value(given), exact[0] if exact else None, name, place, site)
        passed[name] = given
    return passed


def _evidence(
    shape: Shape, given: Operand, types: Mapping[str, Entity], site: Site
) -> Iterable[tuple[Type, Type]]:
    if isinstance(shape, Type) and isinstance(given, Expr):
        return [(shape, given.type)]
    if isinstance(shape, GameShape) and isinstance(given, Closure):
        return zip(annotations.types_in(shape), game_types(given), strict=False)
    if not (isinstance(shape, FunctionShape) and isinstance(given, Closure) and shape.gives):
        return []
    if isinstance(given.code, Function):
        takes = [param.type for param in given.code.params[len(given.values) :]]
        return zip(annotations.types_in(shape), [*takes, given.code.returns], strict=False)
    anything = {annotations.key_of(v): Alias(INT) for v in annotations.variables_in(shape)}
    takes = [annotations.substituted(type_, {**anything, **types}) for type_ in shape.takes or ()]
    return [(shape.gives, result_of(given, takes, site.span, site.scope))]


def _passed(arg: Expr, wanted: Type | None, name: str, place: Span, site: Site) -> Expr:
    storable(arg, place)
    return coerce(arg, wanted, place, f"`{name}` of `{site.name}`") if wanted else arg


def result_of(function: Closure, takes: Sequence[Type], span: Span, scope: Scope) -> Type:
    return callees.called(function, [Var(type_, "_") for type_ in takes], span, scope).type


def as_function(
    function: Closure, takes: Sequence[Type], gives: Type, span: Span, scope: Scope
) -> Closure:
    """The closure, with a `Function` of just this type as its code."""
    captured = [Var(value.type, "_") for value in function.values]
    own = [Var(type_, f"x{i}" if i else "x") for i, type_ in enumerate(takes)]
    result = callees.called(Closure(function.code, tuple(captured)), own, span, scope)
    body = coerce(result, gives, span, "the result of this function")
    params = (*captured, *own)
    if isinstance(body, Call) and body.args == params and is_same(body.function.returns, gives):
        return Closure(body.function, function.values)
    key = function.code, repr([param.type for param in params]), repr(gives)
    made = Function(callees.function_name(function), params, gives, span, body=body)
    return Closure(scope.home.shared.adapters.setdefault(key, made), function.values)


def game_types(game: Closure) -> list[Type]:
    """The types of its positions and of its moves."""
    return [game.code.position, game.code.move] if isinstance(game.code, Game | Family) else []


def _require_game(
    given: Operand, shape: GameShape, exact: Sequence[Type], what: str, span: Span
) -> None:
    if not (isinstance(given, Closure) and isinstance(given.code, Game | Family)):
        raise SourceError.at(span, f"{what} must be a game")
    for wanted, actual, part in zip(exact, game_types(given), ("positions", "moves"), strict=False):
        if not is_same(wanted, actual):
            raise SourceError.at(span, f"the {part} of {what} must be {wanted}, not {actual}")
    if shape.normal and "grundy" not in given.code.notions:
        raise NeedsNormalPlay.at(span, f"{what} needs normal play: no `result` and no `misere`")
