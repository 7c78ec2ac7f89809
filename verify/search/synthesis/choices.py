"""Formulas for a table in which each row allows several values, such as its good moves."""

import operator
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from heapq import heapify, heappop, heappush, nlargest
from itertools import islice, product
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.types import ListType, TupleType, Type
from verify.language.values import OutOfBudget, Value
from verify.search.drafts import grouped
from verify.search.synthesis.formulas import Point
from verify.search.synthesis.grammar import Grammar, Part, Term, mask

# For each item of a tuple, a coefficient for each variable and a number to add.
Offsets: TypeAlias = tuple[tuple[Point, int], ...]

_NEAR = 8
_ALLOWED = 6  # values of a row that are looked at
_BEAM = 3
_STEPS = 800_000  # for one formula
_LONGEST = 12  # size, for each item of an answer and for its conditions
_SMALL_ENOUGH = 6  # no larger terms are tried for each item of an answer that is this small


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


def cover(rows: Sequence[tuple[Point, Collection[Point]]]) -> list[Offsets]:
    """A few tuples of linear terms in a point, of which one is allowed on each row that has any."""
    if not rows:
        return []
    width = len(rows[0][0])
    forms = [
        form for form in product((0, 1, -1, 2), repeat=width) if max(form) > 0 or not any(form)
    ]
    plain, steep = ([f for f in forms if sum(map(abs, f)) in its] for its in ((0, 1), (2,)))
    reach = max(abs(n) for point, _ in rows for n in point) // 2 + _NEAR

    def ways(forms: Sequence[Point], point: Point, n: int) -> list[tuple[Point, int]]:
        offsets = ((form, n - sum(map(operator.mul, form, point))) for form in forms)
        return [(form, offset) for form, offset in offsets if abs(offset) <= reach]

    fits: dict[Offsets, int] = {}
    for i, (point, allowed) in enumerate(rows):
        for value in islice(allowed, _ALLOWED):
            items = [ways(plain, point, n) for n in value]
            # At most one item has two variables in it.
            mixed = (
                [*items[:k], ways(steep, point, n), *items[k + 1 :]] for k, n in enumerate(value)
            )
            for way in (way for its in (items, *mixed) for way in product(*its)):
                fits[way] = fits.get(way, 0) | 1 << i

    def cost(way: Offsets) -> int:
        return sum(_NEAR * sum(map(abs, form)) + abs(offset) for form, offset in way)

    left, found = reduce(operator.or_, fits.values(), 0), []
    # What a way was worth earlier bounds what it is worth now, so most are never looked at again.
    heap = [(-its.bit_count(), cost(way), way) for way, its in fits.items()]
    heapify(heap)
    while left:
        worth, price, way = heappop(heap)
        if (now := -(fits[way] & left).bit_count()) == worth:
            found.append(way)
            left &= ~fits[way]
        elif now:
            heappush(heap, (now, price, way))
    return found


def _separating(conditions: Sequence[Part], inside: int, outside: int) -> Part | None:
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


@frozen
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
            if (test := _separating(self.conditions, answer.rows, left & ~answer.rows))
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
