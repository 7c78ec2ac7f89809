"""Being in a list, with the loop variables solved for wherever they are the item's own parts."""

from verify.engines.lean.statements.syntax import Scope, Term, all_of, infix, part, text
from verify.engines.lean.statements.values import Values, equal
from verify.language.tree import (
    Bind,
    Comprehension,
    Const,
    Display,
    Expr,
    Filter,
    IfElse,
    Let,
    Prim,
    Var,
)
from verify.language.types import TupleType, element_of


def member(item: Term, items: Expr, scope: Scope, values: Values) -> str:
    def within(inner: Expr, at: Scope = scope) -> str:
        return member(item, inner, at, values)

    match items:
        case Let():
            return within(items.body, values.let(items, scope))
        case IfElse(condition=condition, then=then, otherwise=otherwise):
            test = values.truth(condition, scope)
            return f"({test} ∧ {within(then)} ∨ ¬{test} ∧ {within(otherwise)})"
        case Prim(op="concat", args=(first, second)):
            return f"({within(first)} ∨ {within(second)})"
        case Prim(op="range", args=(low, high, Const(value=1))):
            a, b = values.value(low, scope), values.value(high, scope)
            return all_of([infix(a, "≤", item), infix(item, "<", b)])
        case Display(items=listed):
            type_ = element_of(items.type)
            choices = [equal(type_, item, values.value(e, scope)) for e in listed]
            return f"({' ∨ '.join(choices or ['False'])})"
        case Comprehension():
            return _among(item, items, scope, values)
    return f"({text(item)} ∈ {text(values.value(items, scope))})"


def _among(item: Term, items: Comprehension, scope: Scope, values: Values) -> str:
    parts, facts = _parts(items.element, item), []
    rest = list(items.clauses)
    for clause in items.clauses:
        if isinstance(clause, Filter):
            facts.append(values.truth(clause.condition, scope))
        elif isinstance(clause, Bind):
            scope = values.let(clause, scope)
        elif isinstance(clause.pattern, Var) and clause.pattern in parts:
            facts.append(member(parts[clause.pattern], clause.items, scope, values))
            scope = scope.plus(clause.pattern, parts[clause.pattern])
        else:
            break
        del rest[0]

    def is_item(at: Scope) -> str:
        made = values.value(items.element, at)
        return (
            "True"
            if made == item or _parts_agree(made, item)
            else equal(items.element.type, item, made)
        )

    return all_of([*facts, values.quantify(False, rest, is_item, scope)])


def _parts_agree(made: Term, item: Term) -> bool:
    return isinstance(made, tuple) and all(
        piece == part(item, i, len(made)) for i, piece in enumerate(made)
    )


def _parts(element: Expr, item: Term) -> dict[Expr, Term]:
    if not (isinstance(element, Display) and isinstance(element.type, TupleType)):
        return {element: item}
    size = len(element.items)
    pieces = (_parts(inner, part(item, i, size)) for i, inner in enumerate(element.items))
    return {node: term for piece in pieces for node, term in piece.items()}
