"""Variables with their tuples taken apart, which the tactics handle better."""

from verify.engines.lean.statements.syntax import (
    Scope,
    Term,
    part,
    text,
    type_of,
)
from verify.language.tree import (
    Pattern,
    Var,
)
from verify.language.types import TupleType, Type


def declare(
    pattern: Pattern, type_: Type, scope: Scope
) -> tuple[Term, list[tuple[str, str]], Scope]:
    """New variables for a pattern, with every tuple taken apart; and the type of each."""
    if not (isinstance(type_, TupleType) and type_.items):
        name, _, scope = scope.declare(pattern, type_)
        return name, [(name, type_of(type_))], scope
    terms, binders = [], []
    for i, item in enumerate(type_.items):
        inner = Var(item, pattern.name) if isinstance(pattern, Var) else pattern[i]
        term, more, scope = declare(inner, item, scope)
        terms.append(term)
        binders += more
    return tuple(terms), binders, scope.bind(pattern, type_, tuple(terms))


def leaves(term: Term, type_: Type) -> list[str]:
    if not (isinstance(type_, TupleType) and type_.items):
        return [text(term)]
    size = len(type_.items)
    return [x for i, item in enumerate(type_.items) for x in leaves(part(term, i, size), item)]


def anonymous(term: Term) -> str:
    """As Lean's anonymous constructor, to build a tuple or to match one."""
    if isinstance(term, str):
        return term
    return f"⟨{', '.join(map(anonymous, term))}⟩" if term[1:] else anonymous(term[0])


def holes(term: Term, filling: list[str]) -> Term:
    if isinstance(term, tuple):
        return tuple(holes(item, filling) for item in term)
    filling.append(term)
    return f"{{{len(filling) - 1}}}"
