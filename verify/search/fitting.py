"""Finding a small expression that agrees with a table of examples.

A set of rows is a mask: an integer with a byte for each row, so that sets meet in one operation.
"""

import operator
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import combinations, product
from typing import TypeAlias, TypeVar

from verify.engines.evaluate.meter import Meter
from verify.language.types import BOOL, ListType, TupleType, Type
from verify.language.values import OutOfBudget, Value
from verify.search.drafts import grouped

Item = TypeVar("Item")
_Operation: TypeAlias = tuple[str, Callable[[int, int], int]]

_ROWS = 120
_ATOMS = 14
_PAIRS = 2_000  # of a small term and an atom
_BEAM = 3
_STEPS = 800_000  # for one formula
_LONGEST = 12  # size, for each item of an answer and for its conditions
_SMALL_ENOUGH = 6  # no larger terms are tried for each item of an answer that is this small
_ADD, _SUBTRACT = ("{} + {}", operator.add), ("{} - {}", operator.sub)
_DIVISIONS = (("{} % {}", operator.mod), ("{} // {}", operator.floordiv))
_MULTIPLY = ("{} * {}", operator.mul)
_EXTREMES = (("min({}, {})", min), ("max({}, {})", max))


@dataclass(frozen=True)
class Term:
    text: str
    values: tuple[Value, ...]  # one for each row
    size: int = 1
    is_modulus: bool = False  # the claim itself divides by it, so the solver has to cope anyway

    @cached_property
    def varies(self) -> bool:
        return self.values.count(self.values[0]) < len(self.values)


@dataclass(frozen=True)
class Part:
    """Some text, and the rows on which it is right (for a condition, true)."""

    text: str
    rows: int
    size: int


def spread(items: Sequence[Item], most: int = _ROWS) -> list[Item]:
    """The first few items and a scatter of the others, which has no period of its own."""
    first = most // 3
    others = sorted(range(first, len(items)), key=lambda i: i * i * 2654435761 % 1000003)
    return [*items[:first], *(items[i] for i in sorted(others[: most - first]))]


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


def fit(
    grammar: Grammar, allowed: Sequence[Collection[Value]], type_: Type, branches: int = 5
) -> str | None:
    """An expression whose value on each row is one of those allowed there."""
    example = next(iter(allowed[0]))
    shape = _shape(example, type_)
    if any(_shape(value, type_) != shape for values in allowed for value in values):
        return None
    options = [[tuple(_flat(value)) for value in values] for values in allowed]
    width = len(options[0][0])
    found: list[Part | None] = []
    with suppress(OutOfBudget), grammar.meter.at_most(_STEPS):
        fitter = _Fitter(grammar, grammar.small, grammar.plain_conditions, shape)
        found.append(fitter.decisions(options, branches))
        if branches > 2 and not (found[0] and found[0].size <= _SMALL_ENOUGH * width**2):
            fitter = _Fitter(grammar, grammar.large, grammar.conditions, shape)
            found.append(fitter.decisions(options, branches, beam=1))
    # A formula as long as the table explains nothing, and will fail on other rows.
    longest = min(_LONGEST * (1 + width), 2 * len(options))
    credible = (part for part in found if part and part.size <= longest)
    best = min(credible, key=lambda part: part.size, default=None)
    return best.text if best else None


def separating(conditions: Sequence[Part], inside: int, outside: int) -> Part | None:
    """A condition that holds on no row `outside`, and on as many `inside` as can be."""

    def worth(part: Part) -> tuple[int, int]:
        return (part.rows & inside).bit_count(), -part.size

    def balance(part: Part) -> int:
        return 2 * (part.rows & inside).bit_count() - (part.rows & outside).bit_count()

    pure = [part for part in conditions if not part.rows & outside]
    best = max(pure, key=worth, default=None)
    if best is None or best.rows & inside != inside:
        for first in nlargest(2 * _BEAM, conditions, key=balance):
            stray = first.rows & outside
            pure += [
                Part(f"({first.text} and {p.text})", first.rows & p.rows, first.size + p.size + 1)
                for p in conditions
                if stray and not p.rows & stray and p.rows & inside
            ]
        best = max(pure, key=worth, default=None)
    return best if best and best.rows & inside else None


@dataclass(frozen=True)
class _Fitter:
    grammar: Grammar
    terms: Sequence[Term]
    conditions: Sequence[Part]
    shape: str

    def decisions(self, options: list[list[Value]], branches: int, beam: int = 3) -> Part | None:
        """`a if c else b if d else ...`, for the rows that have options."""
        left, answers = mask(map(bool, options)), self._answers(options, ())
        if whole := [answer for answer in answers if answer.rows == left]:
            return min(whole, key=lambda answer: answer.size)
        self.grammar.charge(len(answers[: 2 * _BEAM]) * len(self.conditions), 0)
        guarded = [
            (test, answer)
            for answer in nlargest(2 * _BEAM if branches > 1 else 0, answers, key=_coverage)
            if (test := separating(self.conditions, answer.rows, left & ~answer.rows))
        ]
        found = []
        for test, answer in nlargest(beam, guarded, key=lambda g: (g[0].rows & left).bit_count()):
            others = [[] if test.rows >> 8 * i & 1 else its for i, its in enumerate(options)]
            if rest := self.decisions(others, branches - 1, 1):
                text = f"({answer.text} if {test.text} else {rest.text})"
                found.append(Part(text, left, answer.size + test.size + rest.size))
        return min(found, key=lambda part: part.size, default=None)

    def _answers(self, options: list[list[Value]], chosen: tuple[Term, ...]) -> list[Part]:
        """The values that are right on most rows, chosen item by item."""
        place = len(chosen)
        if place == self.shape.count("{}"):
            text = self.shape.format(*(term.text for term in chosen))
            return [Part(text, mask(map(bool, options)), sum(term.size for term in chosen))]
        rows = [i for i, values in enumerate(options) if values]
        wanted = [{value[place] for value in options[i]} for i in rows]
        chosen_rows = operator.itemgetter(*rows, 0)  # never just one, which would not be a tuple
        is_truth = any(isinstance(value, bool) for values in wanted for value in values)
        by_rows: dict[int, Term] = {}
        self.grammar.charge(len(self.terms), len(rows))
        for term in self._truths() if is_truth else self.terms:
            by_rows.setdefault(mask(map(operator.contains, wanted, chosen_rows(term.values))), term)
        found = []
        for hits in nlargest(_BEAM if place < 2 else 1, filter(None, by_rows), key=int.bit_count):
            term = by_rows[hits]
            narrowed = [
                [value for value in values if value[place] == item]
                for values, item in zip(options, term.values, strict=True)
            ]
            found += self._answers(narrowed, (*chosen, term))
            if found and found[-1].rows == mask(map(bool, options)):
                break
        return found

    def _truths(self) -> Iterator[Term]:
        count = self.grammar.count
        yield from (Term(str(truth), (truth,) * count) for truth in (False, True))
        for part in self.grammar.plain_conditions:
            yield Term(part.text, tuple(map(bool, part.rows.to_bytes(count, "little"))), part.size)


def _coverage(part: Part) -> tuple[int, int]:
    return part.rows.bit_count(), -part.size


def _shape(value: Value, type_: Type) -> str:
    if isinstance(type_, TupleType):
        return grouped(list(map(_shape, value, type_.items)), type_)
    if isinstance(type_, ListType):
        return grouped([_shape(item, type_.element) for item in value], type_)
    return "{}"


def _flat(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple):
        for item in value:
            yield from _flat(item)
    else:
        yield value
