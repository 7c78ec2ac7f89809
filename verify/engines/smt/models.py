"""Reading values out of a solver's model. They are only candidates until they are replayed."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import TypeAlias

from verify.engines.smt import lists, sequences
from verify.engines.smt import terms as t
from verify.engines.smt.sequences import Seq, Symbolic
from verify.engines.smt.terms import Term
from verify.language.types import has_lists
from verify.language.values import Root, Value

_Tree: TypeAlias = str | list["_Tree"]
_LONGEST = (10, 4, 2)  # items that are read of a list, of a list in a list, and so on


def wanted(values: Sequence[Symbolic]) -> list[Term]:
    """The terms whose values `read` needs."""
    terms: list[Term] = []

    def note(term: Term) -> int:
        terms.append(term)
        return 0

    _value(tuple(values), note, 0)
    return terms


def read(values: Sequence[Symbolic], text: str) -> tuple[Value, ...] | None:
    """From the reply to `get-value` on `wanted(values)`; None if it has what a case cannot hold."""
    try:
        pairs = _parse(iter(re.findall(r"[()]|[^\s()]+", text)[1:]))
        numbers = iter([_number(pair[1]) for pair in pairs])
        return tuple(_value(tuple(values), lambda term: _whole(next(numbers)), 0))
    except (ValueError, IndexError, StopIteration, RecursionError):
        return None


def _value(value: Symbolic, look_up: Callable[[Term], Value], depth: int) -> Value:
    if isinstance(value, tuple):
        return tuple([_value(item, look_up, depth) for item in value])
    if not isinstance(value, Seq):
        return look_up(value)
    size = look_up(sequences.length(value))
    places = range(_LONGEST[min(depth, len(_LONGEST) - 1)])
    items = [_value(lists.at(value, t.num(i)), look_up, depth + 1) for i in places]
    # A longer list is padded with its last known item: any case is worth replaying.
    longest = 30 if depth or has_lists(value.element) else 10_000
    return tuple(items + items[-1:] * (min(size, longest) - len(items)))[: max(size, 0)]


def _parse(tokens: Iterator[str]) -> list[_Tree]:
    found: list[_Tree] = []
    while (token := next(tokens)) != ")":
        found.append(_parse(tokens) if token == "(" else token)
    return found


def _number(tree: _Tree) -> Value:
    match tree:
        case "true" | "false":
            return tree == "true"
        case str():
            return Fraction(tree)
        case ["-", operand]:
            return -_number(operand)
        case ["/", top, bottom]:
            return _number(top) / _number(bottom)
        case ["root-obj", polynomial, str(index)]:
            terms = dict(_monomials(polynomial))
            return Root(tuple(terms.get(i, 0) for i in range(max(terms) + 1)), int(index) - 1)
    raise ValueError(tree)


def _monomials(tree: _Tree) -> list[tuple[int, int]]:
    """The degree and the coefficient of each term of a polynomial, as z3 writes it."""
    match tree:
        case ["+", *terms]:
            return [monomial for term in terms for monomial in _monomials(term)]
        case ["*", factor, power]:
            return [(degree, int(_number(factor)) * c) for degree, c in _monomials(power)]
        case ["^", "x", str(degree)]:
            return [(int(degree), 1)]
    return [(1, 1)] if tree == "x" else [(0, int(_number(tree)))]


def _whole(number: Value) -> Value:
    return int(number) if isinstance(number, Fraction) and number.denominator == 1 else number
