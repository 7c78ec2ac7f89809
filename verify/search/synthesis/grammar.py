"""All small expressions over some atoms, each with its values on the rows of a table.

A set of rows is a mask: an integer with a byte for each row, so that sets meet in one operation.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import TypeAlias

from verify.engines.evaluate.meter import Meter
from verify.frozen import frozen
from verify.language.types import BOOL, ListType, TupleType, Type
from verify.language.values import Value

_Operation: TypeAlias = tuple[str, Callable[[int, int], int]]

_ATOMS = 14
_PAIRS = 2_000  # of a small term and an atom
_ADD, _SUBTRACT = ("{} + {}", operator.add), ("{} - {}", operator.sub)
_DIVISIONS = (("{} % {}", operator.mod), ("{} // {}", operator.floordiv))
_MULTIPLY = ("{} * {}", operator.mul)
_EXTREMES = (("min({}, {})", min), ("max({}, {})", max))


@frozen
class Term:
    text: str
    values: tuple[Value, ...]  # one for each row
    size: int = 1
    is_modulus: bool = False  # the claim itself divides by it, so the solver has to cope anyway

    @cached_property
    def varies(self) -> bool:
        return self.values.count(self.values[0]) < len(self.values)


@frozen
class Part:
    """Some text, and the rows on which it is right (for a condition, true)."""

    text: str
    rows: int
    size: int


def mask(truths: Iterable[bool]) -> int:
    return int.from_bytes(bytes(truths), "little")


def features(text: str, type_: Type, values: Sequence[Value]) -> Iterator[Term]:
    """The numbers and truth values that can be read off a variable."""
    if isinstance(type_, TupleType):
        for i, item in enumerate(type_.items):
            yield from features(f"{text}[{i}]", item, [value[i] for value in values])
    elif isinstance(type_, ListType):
        lengths = tuple(map(len, values))
        yield Term(f"len({text})", lengths)
        for i in range(min(*lengths, 3)):
            yield from features(f"{text}[{i}]", type_.element, [value[i] for value in values])
        if 0 < min(lengths) < max(lengths):
            i = min(lengths)
            if isinstance(values[0][0], int) and type_.element != BOOL:
                padded = tuple(value[i] if value[i:] else 0 for value in values)
                yield Term(f"({text}[{i}] if len({text}) > {i} else 0)", padded)
            yield from features(f"{text}[-1]", type_.element, [value[-1] for value in values])
    elif all(isinstance(value, int) for value in values):
        yield Term(text, tuple(values))


def items(text: str, lists: Sequence[Value], indices: Sequence[Term]) -> list[Term]:
    """The items of a list at each of some numbers that always lie inside it."""
    found = []
    for index in indices:
        pairs = list(zip(lists, index.values, strict=True))
        if index.varies and all(type(i) is int and 0 <= i < len(row) for row, i in pairs):
            found.append(Term(f"{text}[{index.text}]", tuple(row[i] for row, i in pairs)))
    return found


class Grammar:
    """The expressions over some atoms, smallest first; of those that agree on all rows, one."""

    def __init__(self, atoms: Sequence[Term], meter: Meter, constants: Iterable[int] = ()) -> None:
        self.meter = meter
        self.count = len(atoms[0].values)
        self.everything = mask([True] * self.count)
        self.truths = [atom for atom in atoms if isinstance(atom.values[0], bool)]
        self._seen: set[tuple[Value, ...]] = set()
        numbers = [atom for atom in atoms if atom not in self.truths]
        plain = [Term(str(n), (n,) * self.count) for n in (0, 1, 2, *constants)]
        # A number that is the same on all rows is more likely to be meant than a constant.
        self.atoms = self._new([*plain[:2], *numbers[:_ATOMS], *plain[2:]])

    @cached_property
    def small(self) -> list[Term]:
        pairs = [(a, b) for a, b in product(self.atoms, repeat=2) if a.varies or b.varies]
        pairs.sort(key=lambda pair: not pair[0].varies)
        scaled = [(a, b) for a, b in pairs if b.is_modulus or not b.varies]
        terms = [
            *_applied((_SUBTRACT, _ADD), pairs),
            *_applied((*_DIVISIONS, _MULTIPLY), scaled),
            *_applied(_EXTREMES, pairs),
        ]
        return self.atoms + self._new(terms)

    @cached_property
    def large(self) -> list[Term]:
        inner = self.small[len(self.atoms) :]
        pairs = list(product(inner, self.atoms))[:_PAIRS]
        flipped = [(b, a) for a, b in pairs]
        scaled = [(a, b) for a, b in pairs if b.is_modulus or not b.varies]
        terms = [
            *_applied((*_DIVISIONS, _MULTIPLY), list(product(self.atoms, self.atoms))),
            *_applied(_DIVISIONS, scaled),
            *_applied((_SUBTRACT, _ADD), pairs),
            *_applied((_DIVISIONS[0], _SUBTRACT), flipped),
        ]
        return self.small + self._new(terms)

    @cached_property
    def plain_conditions(self) -> list[Part]:
        return self._conditions(combinations(reversed(self.atoms), 2))

    @cached_property
    def conditions(self) -> list[Part]:
        inner = self.small[len(self.atoms) :]
        pairs = list(product(inner, self.atoms))[:_PAIRS]
        return self._conditions([*combinations(reversed(self.atoms), 2), *pairs])

    def charge(self, terms: int, rows: int) -> None:
        """For a pass over some terms, in steps of the interpreter."""
        self.meter.spend(terms * (3 + rows // 12))

    def _conditions(self, pairs: Iterable[tuple[Term, Term]]) -> list[Part]:
        found = [Part(truth.text, mask(truth.values), 1) for truth in self.truths]
        for a, b in pairs:
            a, b = (a, b) if a.varies else (b, a)
            for sign, test in (("==", operator.eq), (">", operator.gt), ("<", operator.lt)):
                rows = mask(map(test, a.values, b.values))
                found.append(Part(f"({a.text} {sign} {b.text})", rows, a.size + b.size))
        self.charge(len(found), self.count)
        found += [Part(f"(not {p.text})", self.everything ^ p.rows, p.size) for p in found]
        distinct: dict[int, Part] = {}
        for part in sorted(found, key=lambda part: part.size):
            distinct.setdefault(part.rows, part)
        return [part for part in distinct.values() if 0 != part.rows != self.everything]

    def _new(self, terms: Iterable[Term]) -> list[Term]:
        found = []
        for term in terms:
            self.charge(1, self.count)
            if term.values not in self._seen:
                self._seen.add(term.values)
                found.append(term)
        return found


def _applied(
    operations: Iterable[_Operation], pairs: Sequence[tuple[Term, Term]]
) -> Iterator[Term]:
    for form, apply in operations:
        divides = (form, apply) in _DIVISIONS
        for a, b in pairs:
            if not divides or min(b.values) > 0:
                values = tuple(map(apply, a.values, b.values))
                yield Term(f"({form.format(a.text, b.text)})", values, a.size + b.size + 1)
