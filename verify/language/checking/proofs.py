"""The statements of a proof to typed steps."""

import ast
from dataclasses import field, replace

from verify.frozen import frozen
from verify.language import build
from verify.language.calls import claim_arguments
from verify.language.checking import annotations, options, parameters
from verify.language.checking.coercion import as_sequence, coerce
from verify.language.checking.definitions import (
    assignment,
    plain_parameters,
    take_conditions,
    without_docstring,
)
from verify.language.checking.expressions import (
    condition,
    iterable,
    links,
    typed,
    value,
)
from verify.language.checking.operators import is_generator
from verify.language.checking.scope import Argument, Builtin, ClaimName, Entity, Scope, arguments_of
from verify.language.claims import (
    Assert,
    Cases,
    Each,
    Inline,
    Name,
    Pick,
    Quote,
    Step,
    Use,
    Witness,
)
from verify.language.lowering import closures
from verify.language.lowering.targets import pattern
from verify.language.source import Span
from verify.language.tree import Comprehension, Expr, For, Pattern, Quantifier, Var
from verify.language.types import BOOL, Type, element_of

_PARTS_PER_INLINE = 100  # so that arguments which double one another reach the limit quickly


@frozen
class Context:
    """The claim being proved."""

    id: str
    show: Expr
    has_measure: bool
    inlining: tuple[Argument, ...] = ()
    # Names that the other branch of an `if` has bound: this branch binds the same variables.
    twins: dict[str, Var] = field(default_factory=dict)


def steps(statements: list[ast.stmt], scope: Scope, context: Context) -> tuple[Step, ...]:
    return _block(statements, scope, context)[0]


def _is_generic(argument: Argument) -> bool:
    """Whether the types in an argument are known only at each call."""
    scope = Scope(argument.home)
    return any(_kind(arg, scope) is None for arg in plain_parameters(argument.node, scope))


def check_argument(argument: Argument) -> None:
    """Raise the errors of an argument that would show at any call of it."""
    if _is_generic(argument):
        return
    scope, statements = Scope(argument.home), without_docstring(argument.node)
    for arg in argument.node.args.args:
        if (type_ := _kind(arg, scope)) is not None:
            scope = scope.plus({arg.arg: Var(type_, arg.arg)})
    take_conditions(statements, "given", scope)
    steps(statements, scope, Context("", _ANY_GOAL, True, (argument,)))


# Stands for the goal of whichever claim will call an argument.
_ANY_GOAL = Var(BOOL, "goal")


def _block(
    statements: list[ast.stmt], scope: Scope, context: Context
) -> tuple[tuple[Step, ...], Scope]:
    found = []
    for node in statements:
        scope.count(node)
        if not isinstance(node, ast.Pass):
            step, names = _step(node, scope, context)
            found.append(step)
            scope = scope.plus(names) if names else scope
    return tuple(found), scope


def _step(node: ast.stmt, scope: Scope, context: Context) -> tuple[Step, dict[str, Var]]:
    span = scope.span(node)
    match node:
        case ast.Assert():
            return _assert(node, scope), {}
        case ast.Assign(targets=[target], value=ast.Call() as call) if (
            scope.builtin_called(call) == "pick"
        ):
            items = _picked_from(call, scope)
            bound, names = _bind(target, items.element.type, scope, context)
            return Pick(bound, items.clauses, items.element, span=span), names
        case ast.Assign() | ast.AnnAssign():
            target, assigned = assignment(node, scope)
            bound, names = _bind(target, assigned.type, scope, context)
            return Name(bound, assigned, span=span), names
        case ast.If():
            test = condition(node.test, scope)
            then, first = _block(node.body, scope, context)
            twins = _new_names(first, scope)
            both = replace(context, twins={**context.twins, **twins})
            otherwise, second = _block(node.orelse, scope, both)
            shared = {name: var for name, var in twins.items() if second.local.get(name) is var}
            return Cases(test, then, otherwise, span=_head(node.test, span, scope)), shared
        case ast.For(orelse=[]):
            listed = as_sequence(iterable(node.iter, scope), span, "`for`")
            inner = replace(context, twins={})
            bound, names = _bind(node.target, element_of(listed.type), scope, inner)
            body = steps(node.body, scope.plus(names), inner)
            return Each(bound, listed, body, span=_head(node.iter, span, scope)), {}
        case ast.Expr(value=ast.Call() as call):
            return _call(call, scope, context), {}
    raise scope.error(node, "a step is `assert`, `x = ...`, `if`, `for`, `witness` or a lemma")


def _head(last: ast.expr, statement: Span, scope: Scope) -> Span:
    end = scope.span(last)
    return replace(statement, end_line=end.end_line, end_offset=end.end_offset)


def _new_names(after: Scope, before: Scope) -> dict[str, Var]:
    fresh = {name: var for name, var in after.local.items() if name not in before.local}
    return {name: var for name, var in fresh.items() if isinstance(var, Var)}


def _bind(
    target: ast.expr, type_: Type, scope: Scope, context: Context
) -> tuple[Pattern, dict[str, Var]]:
    bound, names = pattern(target, type_, scope)
    names.pop("_", None)
    for name in names:
        if name in scope.local:
            raise scope.error(target, f"`{name}` already has a value; a proof never rebinds a name")

    def twin(part: Pattern) -> Pattern:
        if isinstance(part, tuple):
            return tuple(map(twin, part))
        other = context.twins.get(part.name)
        # `repr` tells `[]` and ranges from other lists, as equality of types does not.
        if other and repr(other.type) == repr(part.type) and names.get(part.name) is part:
            names[part.name] = other
            return other
        return part

    return twin(bound), names


def _assert(node: ast.Assert, scope: Scope) -> Step:
    if isinstance(node.test, ast.Compare):
        facts = tuple(links(node.test, scope))
    else:
        facts = (typed(node.test, BOOL, scope, "an assertion"),)
    span = _head(node.test, scope.span(node), scope)
    if node.msg is None or not options.is_tie(node.msg, scope):
        label = options.text(node.msg, scope, "a label") if node.msg else None
        return Assert(facts, span=span, label=label)
    match options.ties(node.msg, scope):
        case (Quote() as quote,) if "<<" not in quote.words:
            return Assert(facts, span=span, label=quote.words, quote=quote)
    raise scope.error(node.msg, "a label is a string, or one `quote(...)` that reads no value")


def _picked_from(call: ast.Call, scope: Scope) -> Comprehension:
    node = arguments_of(call, ["values"], 1, scope)["values"]
    items = iterable(node, scope, unbounded=True)
    if isinstance(items, Comprehension) and is_generator(items):
        return items
    items = as_sequence(items, scope.span(node), "`pick`")
    item = Var(element_of(items.type), "_")
    return Comprehension(items.type, (For(item, items),), item)


def _call(call: ast.Call, scope: Scope, context: Context) -> Step:
    callee, span = scope.resolve(call.func), scope.span(call)
    match callee:
        case ClaimName():
            if callee.id == context.id and not context.has_measure:
                raise scope.error(call, "an induction needs `decreases(measure)` after `show`")
            if not callee.generic:
                return Use(callee.id, claim_arguments(call, callee, scope), span=span)
            use = parameters.use(call, callee, scope)
            if use.instance and callee.id == context.id:
                raise scope.error(call, "an induction keeps the claim's types, functions and games")
            return use
        case Argument():
            return _inline(callee, call, scope, context)
        case Builtin("witness"):
            return _witness(call, scope, context)
        case Builtin("given" | "show" | "decreases"):
            raise scope.error(call, "a claim has `given`, `show`, `decreases`, then its steps")
        case Builtin("pick"):
            raise scope.error(call, "name what is picked: `x = pick(...)`")
    raise scope.error(call, "this call is not a step; to state a fact, write `assert ...`")


def _witness(call: ast.Call, scope: Scope, context: Context) -> Step:
    span, values = scope.span(call), [value(arg, scope) for arg in call.args]
    if context.show is _ANY_GOAL:
        return Assert((), span=span)
    goals = [g for g in build.conjuncts(context.show) if isinstance(g, Quantifier)]
    goals = [goal for goal in goals if not goal.universal]
    if len(goals) != 1 or call.keywords:
        raise scope.error(call, "`witness` gives the values for a `show` with one `any(...)`")
    types = [element_of(c.items.type) for c in goals[0].clauses if isinstance(c, For)]
    if len(types) == 1 < len(values):
        values = [build.tuple_of(values)]
    if len(values) != len(types):
        raise scope.error(call, f"`witness` needs {len(types)} values, one for each `for`")
    checked = [coerce(v, t, span, "a witness") for v, t in zip(values, types, strict=True)]
    return Witness(goals[0], tuple(checked), span=span)


def _kind(arg: ast.arg, scope: Scope) -> Type | None:
    """The type of a parameter of an argument; None for a game, a function or any value."""
    shape = annotations.shape_of(arg.annotation, scope)
    plain = isinstance(shape, Type) and not annotations.variables_in(shape)
    return annotations.annotation(arg.annotation, scope) if plain and arg.annotation else None


def _inline(argument: Argument, call: ast.Call, scope: Scope, context: Context) -> Step:
    node = argument.node
    if argument in context.inlining:
        raise scope.error(call, f"`{node.name}` calls itself; only a claim can use induction")
    scope.count(call, _PARTS_PER_INLINE)
    inner = Scope(argument.home, size=scope.size)
    specs = plain_parameters(node, inner)
    found = arguments_of(call, [spec.arg for spec in specs], len(specs), scope)
    names: dict[str, Entity] = {}
    params, args = [], []
    for spec in specs:
        actual, type_ = found[spec.arg], _kind(spec, inner)
        if type_ is None and (passed := closures.closure(actual, scope)):
            names[spec.arg] = passed
            continue
        what = f"`{spec.arg}` of `{node.name}`"
        args.append(typed(actual, type_, scope, what) if type_ else value(actual, scope))
        params.append(Var(type_ or args[-1].type, spec.arg, span=inner.span(spec)))
        names[spec.arg] = params[-1]
    inner, statements = inner.plus(names), without_docstring(node)
    given = take_conditions(statements, "given", inner)
    within = replace(context, inlining=(*context.inlining, argument), twins={})
    body = steps(statements, inner, within)
    return Inline(node.name, tuple(params), tuple(args), given, body, span=scope.span(call))
