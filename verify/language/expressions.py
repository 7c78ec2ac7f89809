"""Python's expressions to typed ones."""

import ast
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby

from verify.language import build, builtins, operators
from verify.language.coercion import as_sequence, coerce, fields, unify
from verify.language.limits import INTEGER_BITS
from verify.language.lowering import numbers
from verify.language.operators import is_generator
from verify.language.scope import (
    Alias,
    Argument,
    Builtin,
    ClaimName,
    Entity,
    Scope,
    Unbound,
    arguments_of,
    dotted,
)
from verify.language.source import Span
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    For,
    Function,
    IfElse,
    Let,
    Pattern,
    Prim,
    Slice,
    Var,
)
from verify.language.types import (
    BOOL,
    INT,
    REAL,
    ListType,
    TupleType,
    Type,
    element_of,
    has_lists,
    size_of,
)

_PLAIN_TYPES: dict[str, Type] = {
    "int": INT,
    "bool": BOOL,
    "Real": REAL,
    "range": ListType(INT, "range"),
}
_DOMAINS = {"integers": INT, "reals": REAL}
_FOREIGN: dict[type, str] = {
    **dict.fromkeys((ast.Set, ast.SetComp), "the language has no sets; write a list"),
    **dict.fromkeys((ast.Dict, ast.DictComp), "the language has no dicts; write a definition"),
    ast.Lambda: "the language has no `lambda`; write a definition",
    ast.NamedExpr: "the language has no `:=`; assign the name on a line of its own",
    ast.Starred: "`*` spreads items only inside a list, as in `[*xs, x]`",
    ast.JoinedStr: "strings appear only as options, labels and paths",
}


def annotation(node: ast.expr, scope: Scope) -> Type:
    match node, scope.resolve(node.value if isinstance(node, ast.Subscript) else node):
        case ast.Subscript(slice=inner), Builtin("list") if not isinstance(inner, ast.Tuple):
            return ListType(annotation(inner, scope))
        case ast.Subscript(slice=inner), Builtin("tuple"):
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if any(isinstance(item, ast.Constant) and item.value is ... for item in items):
                raise scope.error(node, "a tuple has a fixed length; write `list[...]`")
            return TupleType(tuple(annotation(item, scope) for item in items))
        case ast.Name() | ast.Attribute(), Builtin(name) if name in _PLAIN_TYPES:
            return _PLAIN_TYPES[name]
        case ast.Name() | ast.Attribute(), Alias(type_):
            scope.count(node, size_of(type_))
            return type_
    raise scope.error(node, "a type is int, bool, Real, tuple[...], list[...] or an alias")


def value(node: ast.expr, scope: Scope) -> Expr:
    """An expression that can be stored, passed or compared."""
    expr = iterable(node, scope)
    if isinstance(expr.type, ListType) and expr.type.kind == "iterator":
        raise scope.error(node, "an iterator can be read only once; wrap it in `list(...)`")
    return expr


def typed(node: ast.expr, wanted: Type, scope: Scope, what: str) -> Expr:
    return coerce(value(node, scope), wanted, scope.span(node), what)


def condition(node: ast.expr, scope: Scope) -> Expr:
    """The test of an `if`, where only the truth of the value matters."""
    if isinstance(node, ast.BoolOp):
        return _connective(node, [condition(part, scope) for part in node.values], scope)
    return operators.truth(value(node, scope), scope.span(node))


def iterable(node: ast.expr, scope: Scope, unbounded: bool = False) -> Expr:
    """Any expression, iterators included. A generator may be over an `unbounded` domain."""
    scope.count(node)
    span = scope.span(node)
    match node:
        case ast.Constant():
            return _constant(node, scope)
        case ast.Name() | ast.Attribute():
            return _counted(_named(node, scope.resolve(node), scope), node, scope)
        case ast.Tuple(elts=items):
            return build.tuple_of([value(item, scope) for item in items], span)
        case ast.List(elts=[]):
            return Display(ListType(INT, "empty"), (), span=span)
        case ast.List(elts=items):
            return _list(items, span, scope)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return build.test("not", condition(operand, scope), span=span)
        case ast.UnaryOp(op=op, operand=operand):
            return operators.unary(op, value(operand, scope), span)
        case ast.BinOp(left=left, op=op, right=right):
            return operators.binary(op, value(left, scope), value(right, scope), span)
        case ast.BoolOp(values=parts):
            tests = [typed(part, BOOL, scope, "an operand of `and` or `or`") for part in parts]
            return _connective(node, tests, scope)
        case ast.Compare():
            return build.conjunction(links(node, scope), span)
        case ast.IfExp(test=test, body=then, orelse=otherwise):
            return if_else(
                condition(test, scope), value(then, scope), value(otherwise, scope), node, scope
            )
        case ast.Subscript():
            return _subscript(node, scope)
        case ast.ListComp() | ast.GeneratorExp():
            lazy = isinstance(node, ast.GeneratorExp)
            clauses, inner = _clauses(node.generators, scope, unbounded and lazy)
            element = value(node.elt, inner)
            type_ = ListType(element.type, "iterator" if lazy else "list")
            return Comprehension(type_, clauses, element, span=span)
        case ast.Call():
            return _counted(_call(node, scope), node, scope)
    raise scope.error(node, _FOREIGN.get(type(node), "this is not part of the language"))


def _counted(expr: Expr, node: ast.expr, scope: Scope) -> Expr:
    """A type can double with each `b = (a, a)`, so its parts count towards the limit."""
    scope.count(node, size_of(expr.type) // 4)
    return expr


def _list(items: list[ast.expr], span: Span, scope: Scope) -> Expr:
    parts: list[Expr] = []
    for starred, run in groupby(items, lambda item: isinstance(item, ast.Starred)):
        if starred:
            spread = (iterable(item.value, scope) for item in run if isinstance(item, ast.Starred))
            parts += [operators.listed(as_sequence(part, span, "`*`")) for part in spread]
        else:
            checked = unify([value(item, scope) for item in run], span, "the items of a list")
            parts.append(Display(ListType(checked[0].type), checked, span=span))
    return reduce(lambda left, right: operators.binary(ast.Add(), left, right, span), parts)


def _container(node: ast.expr, scope: Scope) -> Expr:
    """The right side of `in`, where a set that is written out means what a list does."""
    if not isinstance(node, ast.Set):
        return iterable(node, scope)
    items = _list(node.elts, scope.span(node), scope)
    if has_lists(element_of(items.type)):
        raise scope.error(node, "a set cannot hold lists; write `[...]` for `{...}`")
    return items


def if_else(test: Expr, then: Expr, otherwise: Expr, node: ast.AST, scope: Scope) -> Expr:
    branches = unify([then, otherwise], scope.span(node), "the two branches")
    return IfElse(branches[0].type, test, *branches, span=scope.span(node))


def pattern(node: ast.expr, type_: Type, scope: Scope) -> tuple[Pattern, dict[str, Var]]:
    """New variables for the target of an assignment or a `for`."""
    if isinstance(node, ast.Name):
        var = Var(type_, node.id, span=scope.span(node))
        return var, {node.id: var}
    if not isinstance(node, ast.Tuple | ast.List):
        raise scope.error(node, "only names and tuples of names can be assigned: nothing mutates")
    if isinstance(type_, TupleType) and len(type_.items) == len(node.elts):
        types = type_.items
    elif isinstance(type_, ListType):
        types = (type_.element,) * len(node.elts)
    else:
        raise scope.error(node, f"{type_} cannot be unpacked into {len(node.elts)} names")
    parts = [pattern(item, t, scope) for item, t in zip(node.elts, types, strict=True)]
    names = {name: var for _, found in parts for name, var in found.items()}
    return tuple(part for part, _ in parts), names


def assigned_names(nodes: list[ast.expr]) -> dict[str, Entity]:
    names = (inner for node in nodes for inner in ast.walk(node) if isinstance(inner, ast.Name))
    return {name.id: Unbound() for name in names}


def links(node: ast.Compare, scope: Scope) -> list[Expr]:
    """Each comparison of a chain, by itself."""
    found = []
    for op, left, right in zip(
        node.ops, [node.left, *node.comparators], node.comparators, strict=False
    ):
        span, end = scope.span(node), scope.span(right)
        if len(node.ops) > 1:
            span = replace(scope.span(left), end_line=end.end_line, end_offset=end.end_offset)
        check = _container if isinstance(op, ast.In | ast.NotIn) else value
        found.append(operators.compare(op, value(left, scope), check(right, scope), span))
    return found


def _connective(node: ast.BoolOp, parts: list[Expr], scope: Scope) -> Expr:
    return build.test(
        "and" if isinstance(node.op, ast.And) else "or", *parts, span=scope.span(node)
    )


def _constant(node: ast.Constant, scope: Scope) -> Expr:
    span = scope.span(node)
    if isinstance(node.value, bool):
        return Const(BOOL, node.value, span=span)
    if isinstance(node.value, int) and node.value.bit_length() <= INTEGER_BITS:
        return Const(INT, node.value, span=span)
    if isinstance(node.value, float):
        # The float has lost digits already, so the exact value comes from the text.
        text = span.text.replace("_", "")
        if len(text) <= 4000 and not re.search(r"[eE][-+]?\d{5}", text):
            return Const(REAL, Fraction(text), span=span)
    if isinstance(node.value, int | float):
        raise scope.error(node, "this number is over the limit on size")
    if isinstance(node.value, str):
        raise scope.error(node, "strings appear only as options, labels and paths")
    raise scope.error(node, f"`{span.text}` is not a value of the language")


def _named(node: ast.expr, entity: Entity | None, scope: Scope) -> Expr:
    if isinstance(entity, Expr):
        return entity
    if isinstance(entity, Builtin) and entity.name in _DOMAINS:
        raise scope.error(node, "an unbounded domain serves only `any`, `all` and `pick`")
    hint = "; call it" if isinstance(entity, Function) else ""
    raise scope.error(node, f"`{dotted(node)}` is not a value{hint}")


def _clauses(
    generators: list[ast.comprehension], scope: Scope, unbounded: bool
) -> tuple[tuple[Clause, ...], Scope]:
    clauses: list[Clause] = []
    inner = scope.plus(assigned_names([generator.target for generator in generators]))
    uses = Counter(name for each in generators for name in assigned_names([each.target]))
    shared = {name for name, count in uses.items() if count > 1}
    for generator in generators:
        if generator.is_async:
            raise scope.error(generator.target, "`async` is not part of the language")
        # As in Python, only the first list is evaluated outside the comprehension.
        items = _domain(generator.iter, inner if clauses else scope, unbounded)
        target, names = pattern(generator.target, element_of(items.type), scope)
        if isinstance(items, Comprehension) and is_generator(items):
            clauses += [*items.clauses, Bind(target, items.element)]  # keeps it lazy
        else:
            clauses.append(For(target, items))
        # Python has one variable for both, so a later `for` would change an earlier one's.
        for name in sorted(shared & names.keys() - {"_"}):
            raise scope.error(generator.target, f"two `for`s of a comprehension bind `{name}`")
        inner = inner.plus({name: var for name, var in names.items() if name not in shared})
        clauses += [Filter(condition(test, inner)) for test in generator.ifs]
    return tuple(clauses), inner


def _domain(node: ast.expr, scope: Scope, unbounded: bool) -> Expr:
    entity = scope.resolve(node)
    if unbounded and isinstance(entity, Builtin) and entity.name in _DOMAINS:
        return build.every(_DOMAINS[entity.name])
    return as_sequence(iterable(node, scope), scope.span(node), "`for`")


def _subscript(node: ast.Subscript, scope: Scope) -> Expr:
    whole, span, index = value(node.value, scope), scope.span(node), node.slice
    if not isinstance(index, ast.Slice):
        position = typed(index, INT, scope, "an index")
        if isinstance(whole.type, TupleType) and (plain := plain_constant(index, position)):
            items, i = whole.type.items, int(plain.value)
            if not -len(items) <= i < len(items):
                raise scope.error(node, f"{whole.type} has no item {scope.span(index).text}")
            return Field(items[i], whole, i % len(items), span=span)
        whole = as_sequence(whole, span, "indexing")
        return Prim(element_of(whole.type), "index", (whole, position), span=span)
    start, stop, step = parts = [
        typed(part, INT, scope, "a bound of a slice") if part else None
        for part in (index.lower, index.upper, index.step)
    ]
    if not isinstance(whole.type, TupleType):
        return Slice(whole.type, as_sequence(whole, span, "a slice"), start, stop, step, span=span)
    bounds = [int(part.value) if isinstance(part, Const) else None for part in parts]
    if bounds.count(None) != parts.count(None) or bounds[2] == 0:
        raise scope.error(node, "a slice of a tuple needs plain numbers as bounds")
    var = Var(whole.type, "_")
    kept = build.tuple_of(fields(var)[slice(*bounds)])
    return Let(kept.type, var, whole, kept, span=span)


def plain_constant(node: ast.expr, expr: Expr) -> Const | None:
    """The literal that `node`, whose tree is `expr`, is or names."""
    named = isinstance(node, ast.Name | ast.Attribute)
    found = expr.function.body if named and isinstance(expr, Call) else expr
    return found if isinstance(found, Const) else None


def call_arguments(node: ast.Call, params: tuple[Var, ...], scope: Scope) -> tuple[Expr, ...]:
    found = arguments_of(node, [param.name for param in params], len(params), scope)
    callee = dotted(node.func)
    return tuple(typed(found[p.name], p.type, scope, f"`{p.name}` of `{callee}`") for p in params)


def _call(node: ast.Call, scope: Scope) -> Expr:
    callee, span = scope.resolve(node.func), scope.span(node)
    signatures = builtins.SIGNATURES | numbers.SIGNATURES
    if isinstance(callee, Function):
        return Call(callee.returns, callee, call_arguments(node, callee.params, scope), span=span)
    if isinstance(callee, ClaimName | Argument):
        raise scope.error(node, "a claim or an argument has no value; call it as a step of a proof")
    if not isinstance(callee, Builtin) or callee.name not in signatures:
        hint = "; a tuple has a fixed length, so use a list" if callee == Builtin("tuple") else ""
        raise scope.error(node, f"`{dotted(node.func)}` cannot be called here{hint}")
    name = callee.name
    fewest, most, known = signatures[name]
    if not fewest <= len(node.args) <= most:
        raise scope.error(node, f"`{name}` cannot take {len(node.args)} arguments")
    for keyword in node.keywords:
        if keyword.arg not in known:
            raise scope.error(keyword, f"`{name}` has no option `{keyword.arg}` in this language")
    args = [iterable(arg, scope, unbounded=name in ("any", "all")) for arg in node.args]
    options = {str(keyword.arg): value(keyword.value, scope) for keyword in node.keywords}
    if name in numbers.SIGNATURES:
        return numbers.apply(name, args, options, span, scope)
    return builtins.apply(name, args, options, span)
