"""Building expressions, and substituting into them. Both simplify what is plain."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from itertools import count, islice
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

from verify.language import build, walk
from verify.language.operations import OPERATIONS
from verify.language.tree import (
    FALSE,
    TRUE,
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
    Op,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, element_of
from verify.search.drafts import NoProof

# What stands for each variable, or for any other node.
Values: TypeAlias = Mapping[Expr, Expr]

OPPOSITES: dict[Op, Op] = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}
_LARGEST = 4_000  # nodes: a name that is used twice doubles the size of its value
_variables: WeakKeyDictionary[Expr, list[Var]] = WeakKeyDictionary()


def op(name: Op, *operands: Expr | int) -> Expr:
    """A comparison, or an operation that yields the type of its operands."""
    type_ = next((x.type for x in operands if isinstance(x, Expr)), INT)
    args = tuple(x if isinstance(x, Expr) else build.literal(x, type_) for x in operands)
    result = BOOL if name in (*OPPOSITES, "in") else INT if name == "len" else type_
    return _simplified(Prim(result, name, args))


def and_(*parts: Expr) -> Expr:
    return _simplified(Prim(BOOL, "and", parts))


def or_(*parts: Expr) -> Expr:
    return _simplified(Prim(BOOL, "or", parts))


def not_(fact: Expr) -> Expr:
    match fact:
        case Const(value=value):
            return FALSE if value else TRUE
        case Prim(op="not", args=(inner,)):
            return inner
        case Prim(op="and" | "or"):
            return (or_ if fact.op == "and" else and_)(*map(not_, fact.args))
        case Prim(op=name) if name in OPPOSITES:
            return Prim(BOOL, OPPOSITES[name], fact.args)
        case Quantifier():
            return Quantifier(BOOL, not fact.universal, fact.clauses, not_(fact.body))
    return Prim(BOOL, "not", (fact,))


def all_(path: Sequence[Clause], fact: Expr) -> Expr:
    """That `fact` holds wherever the clauses lead."""
    if not path:
        return fact
    if isinstance(path[0], Filter):
        return or_(not_(path[0].condition), all_(path[1:], fact))
    return Quantifier(BOOL, True, tuple(path), fact)


def listing(element: Expr, *clauses: Clause) -> Comprehension:
    return Comprehension(ListType(element.type), clauses, element)


def range_(start: Expr | int, stop: Expr | int) -> Expr:
    bounds = (x if isinstance(x, Expr) else build.integer(x) for x in (start, stop, 1))
    return Prim(ListType(INT, "range"), "range", tuple(bounds))


def item(whole: Expr, index: int) -> Expr:
    if isinstance(whole.type, TupleType):
        return _simplified(Field(whole.type.items[index], whole, index))
    return _simplified(Prim(element_of(whole.type), "index", (whole, build.integer(index))))


def as_real(number: Expr) -> Expr:
    if isinstance(number, Const):
        return build.literal(number.value, REAL)
    return number if number.type == REAL else Prim(REAL, "real", (number,))


def is_op(node: object, *names: str) -> bool:
    return isinstance(node, Prim) and node.op in names


def operations(*roots: object) -> set[str]:
    return {node.op for node in walk.nodes(*roots) if isinstance(node, Prim)}


def variables(*roots: Expr) -> set[Var]:
    for root in roots:
        if not isinstance(root, Var) and root not in _variables:
            _variables[root] = walk.free_variables(root)
    return {v for root in roots for v in ([root] if isinstance(root, Var) else _variables[root])}


def size(*roots: object) -> int:
    return sum(1 for _ in islice(walk.nodes(*roots), _LARGEST + 1))


def is_plain(function: Function) -> bool:
    """Whether a call of it can be replaced by its body."""
    unknown = function.body is None or function.opaque
    return not (function.game or unknown or walk.is_recursive(function))


def opened(root: Expr, but: Container[Function] = ()) -> Expr:
    """Without the definitions that only abbreviate, whose names differ from author to author."""
    return substitute(root, {}, lambda f: bool(f.params) and is_plain(f) and f not in but)


def recursive_calls(*roots: object) -> list[Call]:
    """Of definitions; the notions of a game are left out."""
    calls = (node for node in walk.nodes(*roots) if isinstance(node, Call))
    return [call for call in calls if not call.function.game and walk.is_recursive(call.function)]


def unfolded(call: Call) -> Expr:
    if call.function.body is None:
        raise NoProof
    return opened(at(call.function.params, call.args, call.function.body))


def as_value(pattern: Pattern) -> Expr:
    return pattern if isinstance(pattern, Var) else build.tuple_of([*map(as_value, pattern)])


def bind(pattern: Pattern, value: Expr) -> dict[Expr, Expr]:
    """The values that `pattern = value` gives."""
    if isinstance(pattern, Var):
        return {pattern: value}
    return {k: v for i, part in enumerate(pattern) for k, v in bind(part, item(value, i)).items()}


def at(params: Sequence[Var], args: Sequence[Expr], body: Expr) -> Expr:
    return substitute(body, dict(zip(params, args, strict=True)))


def substitute(
    root: Expr, values: Values, opens: Callable[[Function], bool] = lambda _: False
) -> Expr:
    """Names are replaced by their values, and calls that `opens` picks by their bodies.

    Every loop gets new variables, so that none can be captured, and a loop over a comprehension
    takes over its clauses.
    """
    work = count()

    def visit(node: Any, known: Values) -> Any:
        if next(work) > 8 * _LARGEST:
            raise NoProof
        if isinstance(node, tuple):
            return tuple(visit(part, known) for part in node)
        if not isinstance(node, Expr):
            return node
        if node in known or isinstance(node, Var | Const):
            return known.get(node, node)
        match node:
            case Let():
                return visit(node.body, {**known, **bind(node.pattern, visit(node.value, known))})
            case Call(function=function) if function.body and opens(function):
                args = visit(node.args, known)
                return visit(function.body, dict(zip(function.params, args, strict=True)))
            case Comprehension() | Quantifier():
                clauses, inner = list[Clause](), dict(known)
                for clause in node.clauses:
                    value = visit(build.subject(clause), inner)
                    if isinstance(clause, Filter):
                        clauses.append(Filter(value))
                    elif isinstance(clause, Bind):
                        inner.update(bind(clause.pattern, value))
                    elif isinstance(value, Comprehension):
                        value = visit(value, {})
                        clauses += value.clauses
                        inner.update(bind(clause.pattern, value.element))
                    else:
                        clauses.append(For(_renamed(clause.pattern, inner), value))
                body = visit(body_of(node), inner)
                if isinstance(node, Quantifier):
                    return replace(node, clauses=tuple(clauses), body=body)
                return replace(node, clauses=tuple(clauses), element=body)
        parts = {name: visit(getattr(node, name), known) for name in parts_of(node)}
        return _simplified(replace(node, **parts))

    result: Expr = visit(root, values)
    if size(result) > _LARGEST:
        raise NoProof
    return result


def body_of(node: Comprehension | Quantifier) -> Expr:
    return node.body if isinstance(node, Quantifier) else node.element


def parts_of(node: Expr) -> list[str]:
    return [field.name for field in fields(node) if field.name not in ("type", "span")]


def _renamed(pattern: Pattern, values: dict[Expr, Expr]) -> Pattern:
    if isinstance(pattern, tuple):
        return tuple(_renamed(part, values) for part in pattern)
    values[pattern] = fresh = replace(pattern)
    return fresh


def _simplified(node: Expr) -> Expr:
    match node:
        case Field(of=Display(items=items), index=i):
            return items[i]
        case Prim(op="index", args=(Display(items=items), Const(value=i))) if 0 <= i < len(items):
            return items[int(i)]
        case Prim(op="len", args=(Display(items=items),)):
            return build.integer(len(items))
        case Slice(of=Display(items=items), start=Const() | None, stop=Const() | None, step=None):
            start, stop = (
                int(x.value) if isinstance(x, Const) else None for x in (node.start, node.stop)
            )
            return Display(node.type, items[start:stop])
        case Prim(op="concat", args=(Display(items=first), Display(items=second))):
            return Display(node.type, first + second)
        case IfElse(condition=Const(value=truth)):
            return node.then if truth else node.otherwise
        case Prim(op="not", args=(fact,)) if isinstance(fact, Const) or is_op(
            fact, "not", *OPPOSITES
        ):
            return not_(fact)
        case Prim(op="holds", args=(Const() as truth,)):
            return truth
        case Prim(op="real", args=(Const() as number,)):
            return as_real(number)
        case Prim(op="and" | "or"):
            return _junction(node)
        case Prim(op="eq" | "ne", args=(a, b)) if a.type == BOOL:
            for known, other in ((a, b), (b, a)):
                if isinstance(known, Const):
                    return other if known.value == (node.op == "eq") else not_(other)
        case Prim(op=name, args=(Const(value=x), Const(value=y))) if name in OPPOSITES:
            return TRUE if (compare := OPERATIONS[name].value) and compare(x, y) else FALSE
        case Prim(op="add" | "sub", args=(left, Const(value=by))) if node.type == INT:
            return _shifted(left, int(by if node.op == "add" else -by))
    return node


def _junction(node: Prim) -> Expr:
    def parts(fact: Expr) -> Iterator[Expr]:
        if isinstance(fact, Prim) and fact.op == node.op:
            yield from (part for arg in fact.args for part in parts(arg))
        elif not (isinstance(fact, Const) and fact.value == neutral.value):
            yield fact

    neutral, deciding = (TRUE, FALSE) if node.op == "and" else (FALSE, TRUE)
    kept = tuple(parts(node))
    if any(isinstance(part, Const) for part in kept):
        return deciding
    return replace(node, args=kept) if kept[1:] else kept[0] if kept else neutral


def _shifted(number: Expr, by: int) -> Expr:
    match number:
        case Const(value=value):
            return build.integer(int(value) + by)
        case Prim(op="add" | "sub", args=(left, Const(value=more))):
            return _shifted(left, by + int(more if number.op == "add" else -more))
    return Prim(INT, "add" if by > 0 else "sub", (number, build.integer(abs(by)))) if by else number
