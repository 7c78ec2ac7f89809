"""Python's expressions to typed ones."""

import ast
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from itertools import groupby

from verify.language import build
from verify.language.checking import operators
from verify.language.checking.coercion import (
    as_sequence,
    coerce,
    fields,
    present,
    retyped,
    storable,
    unify,
)
from verify.language.checking.operators import is_generator
from verify.language.checking.scope import Builtin, Closure, Entity, Perhaps, Scope, Unbound, dotted
from verify.language.limits import INTEGER_BITS
from verify.language.lowering import containers, sets, strings, targets
from verify.language.lowering.sites import note_order
from verify.language.source import SourceError, Span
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
    Slice,
    Var,
)
from verify.language.types import (
    BOOL,
    DICTS,
    INT,
    NONE,
    REAL,
    SETS,
    STR,
    ListType,
    TupleType,
    Type,
    erased,
    kind_of,
    size_of,
)

_DOMAINS = {"integers": INT, "reals": REAL}
_FOREIGN: dict[type, str] = {
    ast.Lambda: "a `lambda` can be named, called or passed to a call, but not stored",
    ast.NamedExpr: "the language has no `:=`; assign the name on a line of its own",
    ast.Starred: "`*` spreads items only inside brackets, as in `[*xs, x]`",
    ast.JoinedStr: "the language has no f-strings; join the parts with `+` and `str(...)`",
    **dict.fromkeys((ast.Yield, ast.YieldFrom), "`yield` stands on a line of its own"),
}


def value(node: ast.expr, scope: Scope) -> Expr:
    """An expression that can be stored, passed or compared."""
    return storable(iterable(node, scope), scope.span(node))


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
    expr = _expression(node, scope, unbounded)
    if isinstance(node, ast.Name | ast.Attribute | ast.Call):
        scope.count(node, size_of(expr.type) // 4)  # a type can double with each `b = (a, a)`
    scope.read[node] = expr
    return expr


def _expression(node: ast.expr, scope: Scope, unbounded: bool) -> Expr:
    span = scope.span(node)
    match node:
        case ast.Constant():
            return _constant(node, scope)
        case ast.Name() | ast.Attribute():
            named = _named(node, scope.resolve(node), scope)
            return retyped(named, erased(named.type)) if scope.is_core else named
        case ast.Tuple(elts=items) if any(isinstance(item, ast.Starred) for item in items):
            return operators.listed(_list(items, span, scope), "tuple")
        case ast.Tuple(elts=items):
            return build.tuple_of([value(item, scope) for item in items], span)
        case ast.List(elts=items):
            return _list(items, span, scope)
        case ast.Set(elts=items):
            return sets.set_of(_list(items, span, scope, in_order=False), "set", span)
        case ast.Dict():
            return _dict(node, scope)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return build.test("not", condition(operand, scope), span=span)
        case ast.UnaryOp(op=op, operand=operand):
            return operators.unary(op, value(operand, scope), span)
        case ast.BinOp(left=left, op=op, right=right):
            return containers.binary(op, value(left, scope), value(right, scope), span, scope)
        case ast.BoolOp(values=parts):
            return _deciding_operand(node, [value(part, scope) for part in parts], scope)
        case ast.Compare():
            return build.conjunction(links(node, scope), span)
        case ast.IfExp(test=test, body=then, orelse=otherwise):
            return if_else(
                condition(test, scope), value(then, scope), value(otherwise, scope), node, scope
            )
        case ast.Subscript():
            return _subscript(node, scope)
        case ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp():
            return _comprehension(node, scope, unbounded)
        case ast.Call():
            done = scope.local.get(f"%{id(node)}")  # a `pop` that its statement has carried out
            return done if isinstance(done, Expr) else scope.home.shared.call(node, scope)
    raise scope.error(node, _FOREIGN.get(type(node), "this is not part of the language"))


def _list(items: list[ast.expr], span: Span, scope: Scope, in_order: bool = True) -> Expr:
    parts: list[Expr] = []
    for starred, run in groupby(items, lambda item: isinstance(item, ast.Starred)):
        if not starred:
            checked = unify([value(item, scope) for item in run], span, "the items of a list")
            parts.append(Display(ListType(checked[0].type), checked, span=span))
        for item in (item.value for item in run if isinstance(item, ast.Starred)):
            spread = as_sequence(iterable(item, scope), span, "`*`")
            if in_order and kind_of(spread.type) in SETS:
                raise scope.error(item, containers.FIRST_OF_A_SET)
            parts.append(operators.listed(spread))
    parts = parts or [containers.vacant("list", span)]
    return reduce(lambda left, right: operators.binary(ast.Add(), left, right, span), parts)


def _dict(node: ast.Dict, scope: Scope) -> Expr:
    span, parts = scope.span(node), []
    for spread, run in groupby(zip(node.keys, node.values, strict=True), lambda e: e[0] is None):
        if spread:
            parts += [value(other, scope) for _, other in run]
            continue
        written = [build.tuple_of([value(k, scope), value(v, scope)]) for k, v in run if k]
        pairs = unify(written, span, "the entries of a dict")
        parts.append(containers.dict_of(Display(ListType(pairs[0].type), pairs), span, scope))
    if any(kind_of(part.type) != "dict" for part in parts):
        raise scope.error(node, "`**` spreads a dict")
    parts = parts or [containers.vacant("dict", span)]
    return reduce(lambda a, b: containers.binary(ast.BitOr(), a, b, span, scope), parts)


def _container(node: ast.expr, scope: Scope) -> Expr:
    """The right side of `in`, where a set that is written out need not be put in order."""
    if not isinstance(node, ast.Set):
        return iterable(node, scope)
    items = _list(node.elts, scope.span(node), scope, in_order=False)
    sets.set_of(items, "set", scope.span(node))  # refuses what a set cannot hold
    return operators.listed(items, "set")


def if_else(test: Expr, then: Expr, otherwise: Expr, node: ast.AST, scope: Scope) -> Expr:
    branches = unify([then, otherwise], scope.span(node), "the two branches")
    return IfElse(branches[0].type, test, *branches, span=scope.span(node))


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
        found.append(containers.compare(op, value(left, scope), check(right, scope), span, scope))
    return found


def _connective(node: ast.BoolOp, parts: list[Expr], scope: Scope) -> Expr:
    return build.test(
        "and" if isinstance(node.op, ast.And) else "or", *parts, span=scope.span(node)
    )


def _deciding_operand(node: ast.BoolOp, parts: list[Expr], scope: Scope) -> Expr:
    """The value of `and` or `or` is one of its operands."""
    span, what = scope.span(node), "an operand of `and` or `or`"
    if any(part.type == BOOL for part in parts):
        pairs = zip(parts, node.values, strict=True)
        return _connective(node, [_bool(part, scope.span(at), what) for part, at in pairs], scope)
    result = parts[-1]
    for part in reversed(parts[:-1]):
        binds, (first,) = build.named(part)
        branches = (result, first) if isinstance(node.op, ast.And) else (present(first), result)
        result = build.bound(binds, if_else(operators.truth(first, span), *branches, node, scope))
    return result


def _bool(expr: Expr, span: Span, what: str) -> Expr:
    if kind_of(expr.type) == "optional":
        raise SourceError.at(span, f"{what} must be bool, not {expr.type}")
    return coerce(expr, BOOL, span, what)


def _constant(node: ast.Constant, scope: Scope) -> Expr:
    span = scope.span(node)
    if node.value is None:
        return Display(NONE, (), span=span)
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
        scope.count(node, len(node.value))
        return strings.literal(node.value, span)
    raise scope.error(node, f"`{span.text}` is not a value of the language")


def _named(node: ast.expr, entity: Entity | None, scope: Scope) -> Expr:
    span = scope.span(node)
    if isinstance(entity, Expr):
        plain = isinstance(entity, Var) or (isinstance(entity, Call) and not entity.args)
        return entity if plain else replace(entity, span=span)
    if isinstance(entity, Perhaps):
        return build.item_at(entity.holder, build.integer(0), span)
    if isinstance(entity, str):
        scope.count(node, len(entity))
        return strings.literal(entity, span)
    if isinstance(entity, Builtin) and entity.name in _DOMAINS:
        raise scope.error(node, "an unbounded domain serves only `any`, `all` and `pick`")
    if entity is None and isinstance(node, ast.Attribute):
        raise scope.error(node, f"`.{node.attr}`: only games and modules have attributes")
    hint = "; call it" if isinstance(entity, Function | Closure) else ""
    raise scope.error(node, f"`{dotted(node)}` is not a value{hint}")


def _comprehension(
    node: ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp,
    scope: Scope,
    unbounded: bool,
) -> Expr:
    span, lazy = scope.span(node), isinstance(node, ast.GeneratorExp)
    clauses, inner = _clauses(node.generators, scope, unbounded and lazy)
    if isinstance(node, ast.DictComp):
        element = build.tuple_of([value(node.key, inner), value(node.value, inner)])
    else:
        element = value(node.elt, inner)
    type_ = ListType(element.type, "iterator" if lazy else "list")
    items = Comprehension(type_, clauses, element, span=span)
    if isinstance(node, ast.SetComp):
        return sets.set_of(items, "set", span)
    for clause in clauses:
        if isinstance(clause, For):
            note_order(clause.items, span, scope)
    return containers.dict_of(items, span, scope) if isinstance(node, ast.DictComp) else items


def _clauses(
    generators: list[ast.comprehension], scope: Scope, unbounded: bool
) -> tuple[tuple[Clause, ...], Scope]:
    clauses: list[Clause] = []
    uses = Counter(name for each in generators for name in targets.names_in(each.target))
    inner = scope.plus(dict.fromkeys(uses, Unbound()))
    shared = {name for name, count in uses.items() if count > 1}
    for generator in generators:
        if generator.is_async:
            raise scope.error(generator.target, "`async` is not part of the language")
        # As in Python, only the first list is evaluated outside the comprehension.
        items = _domain(generator.iter, inner if clauses else scope, unbounded)
        more, names = loop_clauses(generator.target, items, scope)
        clauses += more
        # Python has one variable for both, so a later `for` would change an earlier one's.
        for name in sorted(shared & names.keys() - {"_"}):
            raise scope.error(generator.target, f"two `for`s of a comprehension bind `{name}`")
        inner = inner.plus({name: var for name, var in names.items() if name not in shared})
        clauses += [Filter(condition(test, inner)) for test in generator.ifs]
    return tuple(clauses), inner


def loop_clauses(
    target: ast.expr, items: Expr, scope: Scope
) -> tuple[list[Clause], dict[str, Var]]:
    """`for target in items`. A generator stays lazy."""
    clauses, item = operators.loop_over(items)
    target, unpacked = targets.reshaped(target, item, scope)
    bound, names = targets.pattern(target, unpacked.type, scope)
    if unpacked is item and not is_generator(items):
        return [For(bound, items)], names
    return [*clauses, Bind(bound, unpacked)], names


def _domain(node: ast.expr, scope: Scope, unbounded: bool) -> Expr:
    entity = scope.resolve(node)
    if unbounded and isinstance(entity, Builtin) and entity.name in _DOMAINS:
        return build.every(_DOMAINS[entity.name])
    return as_sequence(iterable(node, scope), scope.span(node), "`for`")


def _subscript(node: ast.Subscript, scope: Scope) -> Expr:
    whole, span, index = present(value(node.value, scope)), scope.span(node), node.slice
    if kind_of(whole.type) in SETS:
        raise scope.error(node, containers.FIRST_OF_A_SET)
    if kind_of(whole.type) in DICTS:
        return containers.lookup(whole, value(index, scope), span, scope)
    if isinstance(index, ast.Slice):
        return _slice(whole, index, span, scope)
    position = typed(index, INT, scope, "an index")
    if isinstance(whole.type, TupleType) and (plain := plain_constant(index, position)):
        items, i = whole.type.items, int(plain.value)
        if not -len(items) <= i < len(items):
            raise scope.error(node, f"{whole.type} has no item {scope.span(index).text}")
        return Field(items[i], whole, i % len(items), span=span)
    if kind_of(whole.type) == "str":
        return Display(STR, (build.item_at(whole, position, span),), span=span)
    return build.item_at(as_sequence(whole, span, "indexing"), position, span)


def _slice(whole: Expr, index: ast.Slice, span: Span, scope: Scope) -> Expr:
    start, stop, step = parts = [
        _bound(part, scope) if part else None for part in (index.lower, index.upper, index.step)
    ]
    bounds = [int(part.value) if isinstance(part, Const) else None for part in parts]
    if (
        isinstance(whole.type, TupleType)
        and bounds.count(None) == parts.count(None)
        and bounds[2] != 0
    ):
        var = Var(whole.type, "_")
        kept = build.tuple_of(fields(var)[slice(*bounds)])
        return Let(kept.type, var, whole, kept, span=span)
    whole = operators.of_any_length(whole, span)
    as_sequence(whole, span, "a slice")  # refuses what is no list
    return Slice(whole.type, whole, start, stop, step, span=span)


def _bound(node: ast.expr, scope: Scope) -> Expr:
    found = value(node, scope)
    if kind_of(found.type) == "optional":  # to Python, None is no bound at all
        raise scope.error(node, f"a bound of a slice must be int, not {found.type}")
    return coerce(found, INT, scope.span(node), "a bound of a slice")


def plain_constant(node: ast.expr, expr: Expr) -> Const | None:
    """The literal that `node`, whose tree is `expr`, is or names."""
    named = isinstance(node, ast.Name | ast.Attribute)
    found = expr.function.body if named and isinstance(expr, Call) else expr
    return found if isinstance(found, Const) else None
