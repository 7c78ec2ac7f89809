"""The pieces of Lean text: types, tuples, connectives, and variables that cannot be captured."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import field, replace
from itertools import chain, count
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.tree import Pattern, Var
from verify.language.types import BOOL, INT, REAL, ListType, TupleType, Type, element_of

# A tuple is kept in parts where they are known, so that no projection of it need be written.
Term: TypeAlias = str | tuple["Term", ...]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Unsupported(Exception):
    """There is no statement in Lean for this. The message says why."""


class Numeral(str):
    """An integer that is written out."""

    value: int

    def __new__(cls, value: int) -> "Numeral":
        made = super().__new__(cls, f"({_digits(value)} : Int)")
        made.value = value
        return made


def _digits(value: int) -> str:
    return str(value) if value.bit_length() < 4000 else hex(value)


def bare(term: Term) -> str:
    """For a place whose type is known. Anywhere else, Lean would take a numeral for a `Nat`."""
    if isinstance(term, Numeral):
        return _digits(term.value) if term.value >= 0 else f"({_digits(term.value)})"
    return "(" + ", ".join(map(bare, term)) + ")" if isinstance(term, tuple) else term


def text(term: Term) -> str:
    return "(" + ", ".join(map(text, term)) + ")" if isinstance(term, tuple) else term


def word(name: str) -> str:
    """The only way in which a name of the author's reaches Lean: a few small letters and digits."""
    kept = re.sub(r"[^a-z0-9]+", "_", name.lower() if name.isascii() else "").strip("_")[:60]
    return kept if kept[:1].isalpha() else f"x{kept}"


def type_of(type_: Type) -> str:
    if isinstance(type_, TupleType):
        return "(" + " × ".join(map(type_of, type_.items)) + ")" if type_.items else "Unit"
    if isinstance(type_, ListType):
        return f"(List {type_of(type_.element)})"
    if type_ in (INT, BOOL):
        return "Int" if type_ == INT else "Bool"
    raise Unsupported("core Lean has no real numbers" if type_ == REAL else f"the type {type_}")


def part(whole: Term, index: int, size: int) -> Term:
    """Lean's tuples are nested pairs, and a tuple of one item is that item."""
    if isinstance(whole, tuple):
        return whole[index]
    return whole + ".2" * index + (".1" if index < size - 1 else "")


def apply(function: str, *args: Term) -> str:
    return f"({' '.join([function, *map(text, args)])})" if args else function


def infix(left: Term, operator: str, right: Term) -> str:
    """Between two of one type, of which one is enough to tell it."""
    if isinstance(right, Numeral):
        return f"({text(left)} {operator} {bare(right)})"
    return f"({bare(left) if isinstance(left, Numeral) else text(left)} {operator} {text(right)})"


def among(name: str, items: Term) -> str:
    """A quantifier's range. Lean can evaluate it only if `(… :)` settles its numerals first."""
    listed = text(items)
    return f"{name} ∈ ({listed} :)" if re.search("[-+*/%<≤=]", listed) else f"{name} ∈ {listed}"


def all_of(facts: Iterable[str]) -> str:
    kept = [fact for fact in dict.fromkeys(facts) if fact != "True"] or ["True"]
    return kept[0] if len(kept) == 1 else f"({' ∧ '.join(kept)})"


def implies(condition: str, facts: Sequence[str]) -> list[str]:
    return [f"({condition} → {all_of(facts)})"] if facts else []


@frozen
class Scope:
    """What each variable stands for. A new variable is named unlike any that is in scope."""

    terms: Mapping[object, Term] = field(default_factory=dict)
    taken: frozenset[str] = frozenset()

    def fresh(self, hint: str) -> tuple[str, "Scope"]:
        """One letter, or a word with a subscript: neither is a keyword, or the name of anything."""
        stem = word(hint)
        numbered = (stem + str(n).translate(_SUBSCRIPTS) for n in count(1))
        name = next(n for n in chain([stem] * (len(stem) == 1), numbered) if n not in self.taken)
        return name, replace(self, taken=self.taken | {name})

    def plus(self, key: object, term: Term) -> "Scope":
        return replace(self, terms={**self.terms, key: term})

    def bind(self, pattern: Pattern, type_: Type, term: Term) -> "Scope":
        if isinstance(pattern, Var):
            return self.plus(pattern, term)
        scope = self
        for inner, (inner_type, item) in zip(pattern, unpack(pattern, type_, term), strict=True):
            scope = scope.bind(inner, inner_type, item)
        return scope

    def declare(self, pattern: Pattern, type_: Type) -> tuple[str, str, "Scope"]:
        """A new variable for a pattern: its name, its binder, and the scope under it."""
        name, scope = self.fresh(pattern.name if isinstance(pattern, Var) else "p")
        return name, f"({name} : {type_of(type_)})", scope.bind(pattern, type_, name)

    def declare_all(self, params: Iterable[Var]) -> tuple[list[str], str, "Scope"]:
        names, binders, scope = [], "", self
        for param in params:
            name, binder, scope = scope.declare(param, param.type)
            names.append(name)
            binders += f" {binder}"
        return names, binders, scope


def unpack(pattern: tuple[Pattern, ...], type_: Type, term: Term) -> list[tuple[Type, Term]]:
    if isinstance(type_, TupleType):
        return [(item, part(term, i, len(type_.items))) for i, item in enumerate(type_.items)]
    return [(element_of(type_), apply("Py.get", term, str(i))) for i in range(len(pattern))]
