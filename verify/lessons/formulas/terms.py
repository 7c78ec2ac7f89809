"""Pieces of the claim language as text, with their types, and the arithmetic on them."""

import re
from dataclasses import replace
from enum import IntEnum, auto
from fractions import Fraction

from verify.frozen import frozen
from verify.language.types import BOOL, INT, REAL, Type
from verify.lessons.formulas.notation import Unreadable

_LONGEST = 20_000  # characters: some operations write an operand twice


class Level(IntEnum):
    """Python's precedence."""

    CONDITIONAL = auto()
    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    XOR = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


_LEVELS = {
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "not in"), Level.COMPARISON),
    **dict.fromkeys(("*", "/", "//", "%"), Level.PRODUCT),
    **{"or": Level.OR, "and": Level.AND, "^": Level.XOR, "+": Level.SUM, "-": Level.SUM},
    "**": Level.POWER,
}


@frozen
class Term:
    text: str
    type: Type
    level: Level = Level.ATOM
    # A Real as a quotient of ints, defined exactly where it is. Floors then stay among the ints.
    ratio: "tuple[Term, Term] | None" = None

    def __post_init__(self) -> None:
        if len(self.text) > _LONGEST:
            raise Unreadable("it is too long; give part of it a definition")

    def within(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


ZERO, ONE = Term("0", INT), Term("1", INT)


def number(digits: str) -> Term:
    if digits.isdigit():
        return Term(digits, INT)
    top, bottom = (Term(str(part), INT) for part in Fraction(digits).as_integer_ratio())
    return Term(digits, REAL, ratio=(top, bottom))


def numeric(term: Term) -> Term:
    if term.type not in (INT, REAL):
        kind = "a statement" if term.type == BOOL else f"a {term.type}"
        raise Unreadable(f"`{term.text}` is {kind}, where a number is needed")
    return term


def statement(term: Term) -> Term:
    if term.type != BOOL:
        raise Unreadable(f"`{term.text}` is not true or false, as a relation such as `a = b` is")
    return term


def infix(left: Term, sign: str, right: Term, type_: Type) -> Term:
    level = _LEVELS[sign]
    groups_left = level not in (Level.POWER, Level.COMPARISON)
    text = f"{left.within(level + (not groups_left))} {sign} {right.within(level + 1)}"
    return Term(text, type_, level)


def negation(term: Term) -> Term:
    return Term(f"not {term.within(Level.ATOM)}", BOOL, Level.NOT)


def negative(term: Term) -> Term:
    if re.fullmatch(r"-\w+", term.text) and term.type == INT:
        return Term(term.text[1:], INT)
    ratio = term.ratio and (negative(term.ratio[0]), term.ratio[1])
    return Term(f"-{numeric(term).within(Level.POWER)}", term.type, Level.SIGN, ratio)


def arithmetic(left: Term, sign: str, right: Term) -> Term:
    """For `+`, `-`, `*` and `/`."""
    if numeric(left).type == numeric(right).type == INT and sign != "/":
        return infix(left, sign, right, INT)
    return replace(infix(left, sign, right, REAL), ratio=_ratio(left, sign, right))


def _ratio(left: Term, sign: str, right: Term) -> tuple[Term, Term] | None:
    first, second = ((term, ONE) if term.type == INT else term.ratio for term in (left, right))
    if not first or not second or sum(len(t.text) for t in (*first, *second)) > _LONGEST // 4:
        return None
    (a, b), (c, d) = first, second
    if sign == "*":
        return _times(a, c), _times(b, d)
    if sign == "/":  # `a / (c / d)` is undefined where d is 0, and `a * d / c` is not
        return (a, _times(b, c)) if d is ONE else None
    if b == d:
        return infix(a, sign, c, INT), b
    return infix(_times(a, d), sign, _times(c, b), INT), _times(b, d)


def _times(left: Term, right: Term) -> Term:
    return left if right == ONE else right if left == ONE else infix(left, "*", right, INT)
