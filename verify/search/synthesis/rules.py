"""The shortest rule for a table, in any number of variables.

A rule looks at one quantity, or else cuts the table into pieces that have simpler rules: rows,
diagonals, one tile that repeats, or an irregular start and the rest.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, pairwise
from typing import TypeAlias

from verify.search.synthesis import formulas as f
from verify.search.synthesis import vocabulary
from verify.search.synthesis.formulas import Formula, Point, Table
from verify.search.synthesis.sequences import through

Axes: TypeAlias = Sequence[Formula]

_FEW = 8  # values, up to which a variable that has far fewer than another counts as bounded
_EVIDENCE = 6  # rows, below which a piece of the table says nothing of other rows
_LONGEST = 3_000  # characters
_PLAIN = 40  # characters; no shorter rule is sought than one of this length
_WORK = 3_000_000  # rows looked at, for one search


def guesses(
    names: Sequence[str], table: Table, bounded: Collection[str] | None = None, linear: bool = False
) -> Iterator[Formula]:
    """Formulas that give every value in `table`, the shortest first.

    The table has all the values of the `bounded` variables. See `is_linear` for `linear`.
    """
    columns = [set(column) for column in zip(*table, strict=True)]
    few = min(_FEW, max(map(len, columns), default=0) // 3)
    axes = []
    for i, (name, column) in enumerate(zip(names, columns, strict=False)):
        is_truth = isinstance(min(column), bool)
        is_bounded = len(column) <= few if bounded is None else name in bounded
        axes.append(f.variable(name, i, is_truth or is_bounded, is_truth))
    # A formula as long as the table explains nothing, unless the table is all that there is.
    longest = _LONGEST if all(x.is_bounded for x in axes) else _PLAIN + 2 * len(table)
    found = {rule.source: rule for rule in (_Search(linear).rules(table, axes) if table else ())}
    for rule in sorted(found.values(), key=len):
        if len(rule) <= min(longest, _LONGEST) and not rule.misses(table):
            yield rule


def is_linear(rule: Formula) -> bool:
    """Whether it has no bit operator, and divides only by numbers."""
    words = rule.source.split()
    divisors = (after for word, after in pairwise(words) if word in ("%", "//"))
    return not {"^", "&"} & set(words) and all(divisor[0].isdigit() for divisor in divisors)


@dataclass
class _Search:
    is_linear: bool
    work: int = _WORK

    def shortest(self, table: Table, axes: Axes, cuts: int = 3) -> Formula | None:
        return min(self.rules(table, axes, cuts), key=len, default=None)

    def rules(self, table: Table, axes: Axes, cuts: int = 3) -> list[Formula]:
        """`cuts` says how many kinds of cut may be tried: diagonals, a start, and two halves."""
        values = set(table.values())
        if len(values) == 1:
            return [f.constant(*values)]
        self.work -= len(table) * len(axes)
        counts = {x: len(set(map(x.at, table))) for x in axes}
        axes = [x for x in axes if counts[x] > 1]
        free = [x for x in axes if not x.is_bounded]
        if self.work < 0 or (free and len(table) < _EVIDENCE):
            return []
        terms = vocabulary.linear(axes)
        if not self.is_linear:
            # On a few small numbers, a condition on their bits would fit by accident.
            wide = [x for x in axes if counts[x] >= _FEW or not x.is_bounded]
            on_bits = len(wide) >= min(len(axes), 2) or not _is_condition(table)
            terms = chain(terms, vocabulary.bits(axes * on_bits), vocabulary.divisions(axes))
        found = [rule for term in terms for rule in through(term, table, term not in axes)]
        if len(axes) == 1:
            return found
        found += self._listed(table, axes)
        ways = [self._by_diagonals, self._past_a_start, self._in_halves][:cuts]
        for way in (self._tiled, self._by_rows, *ways):
            enough = _PLAIN if free or way in ways else _PLAIN // 2
            if min(map(len, found), default=_LONGEST) <= enough or (found and way in ways[2:]):
                break
            found += filter(None, way(table, axes))
        return found

    def _listed(self, table: Table, axes: Axes) -> Iterator[Formula]:
        """A few points near the start."""
        middles = {x: _inner(table, x, 2) for x in axes if not x.is_bounded}
        for truth in (True, False) if _is_condition(table) else ():
            points = [point for point in table if table[point] == truth]
            if all(x.at(point) <= middle for x, middle in middles.items() for point in points):
                yield f.at_points(axes, points, truth)

    def _tiled(self, table: Table, axes: Axes) -> Iterator[Formula | None]:
        """Each variable in which the table repeats gives way to its remainder."""
        cells = {tuple([x.at(point) for x in axes]): value for point, value in table.items()}
        periods = {x: _period(cells, i) for i, x in enumerate(axes) if not x.is_bounded}
        if not any(periods.values()):
            return
        reduced = [f.applied(x, "%", m) if (m := periods.get(x)) else x for x in axes]
        tile: dict[Point, Point] = {}
        for point, value in table.items():
            if table[tile.setdefault(tuple([x.at(point) for x in reduced]), point)] != value:
                return
        # A variable whose period is 1 does not matter, and drops out.
        yield self.shortest({point: table[point] for point in tile.values()}, reduced, 2)
        if len(axes) == 2 and (m := periods.get(axes[0])) and m == periods.get(axes[1]):
            for k in range(1, m):
                line = f.applied(axes[0], "+", f.times(k, axes[1]))
                yield from through(f.applied(line, "%", m), table, shared=True)

    def _by_rows(self, table: Table, axes: Axes) -> Iterator[Formula | None]:
        bounded = sorted(
            (x for x in axes if x.is_bounded), key=lambda x: len(set(map(x.at, table)))
        )
        for x in bounded[: 1 if len(bounded) == len(axes) else 2]:
            yield self._row_by_row(table, x, [y for y in axes if y is not x])

    def _row_by_row(
        self, table: Table, term: Formula, axes: Axes, possible: Collection[int] = ()
    ) -> Formula | None:
        """A rule for each value of `term`. Rows that one rule fits share it."""
        rows: dict[int, dict[Point, int]] = {}
        for point, value in table.items():
            rows.setdefault(term.at(point), {})[point] = value
        groups: dict[Formula, list[int]] = {}
        for t in sorted(rows):
            rule = next((r for r in groups if all(r.at(p) == v for p, v in rows[t].items())), None)
            if not (rule := rule or self.shortest(rows[t], axes)):
                return None
            groups.setdefault(rule, []).append(t)
        *first, (last, _) = tests = [
            (rule, f.one_of(term, its, possible or rows)) for rule, its in groups.items()
        ]
        if _is_condition(table):
            return f.either(*(f.both(test, rule) for rule, test in tests))
        for rule, test in reversed(first):
            last = f.chosen(test, rule, last)
        return last

    def _by_diagonals(self, table: Table, axes: Axes) -> Iterator[Formula | None]:
        """A band of lines, each with its own rule, and one rule on either side of it."""
        free = [x for x in axes if not x.is_bounded]
        if free and len(free) < len(axes):  # the rows come first
            return
        for x, y in combinations(axes, 2):
            for line in vocabulary.directions(x, y):
                if rule := self._banded(table, axes, line, [z for z in axes if z is not x]):
                    yield rule
                    break
                if not free:
                    break

    def _banded(self, table: Table, axes: Axes, line: Formula, along: Axes) -> Formula | None:
        self.work -= len(table)
        places = {point: line.at(point) for point in table}
        low, high = min(places.values()), max(places.values())
        width, sides = (high - low) // (6 if line.weight > 1 else 5), []
        for sign in (-1, 1):
            far = {point: table[point] for point, t in places.items() if sign * t > width}
            if not (
                rule := self.shortest(far, axes, 0) if far else f.constant(min(table.values()))
            ):
                return None
            edge = max((sign * places[point] for point in rule.misses(table)), default=-width)
            sides.append((rule, sign * edge))
        (below, first), (above, last) = sides
        band = {point: table[point] for point, t in places.items() if first <= t <= last}
        under, over = f.compared(line, "<", first), f.compared(line, ">=", max(first, last + 1))
        if not band:
            return f.chosen(under, below, above)
        if not (inner := self._row_by_row(band, line, along, range(first - 1, last + 2))):
            return None
        if _is_condition(table):
            return f.either(inner, f.both(under, below), f.both(over, above))
        return f.chosen(under, below, f.chosen(over, above, inner))

    def _past_a_start(self, table: Table, axes: Axes) -> Iterator[Formula | None]:
        """A rule that holds far from the edges, mended near them."""
        free = [x for x in axes if not x.is_bounded]
        # With one free variable, each row has a start of its own.
        for share in (12, 4) if len(free) > 1 else () if free else (4,):
            margins = {x: _inner(table, x, share) for x in free or axes}
            far = {p: v for p, v in table.items() if all(x.at(p) > m for x, m in margins.items())}
            if far and (rule := self.shortest(far, axes, 1)):
                yield self._mended(table, axes, rule)
                if len(rule) <= _PLAIN // 2:
                    return

    def _mended(self, table: Table, axes: Axes, rule: Formula) -> Formula | None:
        """Misses that go on along an edge make strips. The others are listed."""
        misses, middles = rule.misses(table), {x: _inner(table, x, 2) for x in axes}
        free, widths = [x for x in axes if not x.is_bounded], dict[Formula, int]()

        def in_a_strip(point: Point) -> bool:
            return any(x.at(point) < width for x, width in widths.items())

        for point in misses:
            goes_on = any(x.at(point) > middles[x] for x in free)
            if (goes_on or not _is_condition(table)) and not in_a_strip(point):
                x = min(free or axes, key=lambda x: x.at(point))
                widths[x] = x.at(point) + 1
        if odd := [point for point in misses if not in_a_strip(point)]:
            rule = _with_exceptions(
                {p: table[p] for p in table if not in_a_strip(p)}, axes, rule, odd
            )
        strips, rest = [], dict(table)
        for x in (x for x in axes if x in widths):
            strip = {point: rest.pop(point) for point in list(rest) if x.at(point) < widths[x]}
            edge = replace(x, is_bounded=True)
            if not strip or not (
                its := self.shortest(strip, [edge if y is x else y for y in axes])
            ):
                return None
            strips.append((f.one_of(x, set(map(x.at, strip)), set(map(x.at, table))), its))
        for test, its in reversed(strips):
            rule = f.chosen(test, its, rule)
        return rule

    def _in_halves(self, table: Table, axes: Axes) -> Iterator[Formula | None]:
        """One rule where a variable is the smaller of two, and one where it is the greater."""
        for x, y in combinations([x for x in axes if not x.is_bounded], 2):
            test = f.compared(f.applied(x, "-", y), "<", 1)
            halves = [{p: v for p, v in table.items() if test.at(p) == t} for t in (True, False)]
            if all(halves) and (first := self.shortest(halves[0], axes, 2)):
                second = self.shortest(halves[1], axes, 2)
                yield second and f.chosen(test, first, second)


def _with_exceptions(table: Table, axes: Axes, rule: Formula, odd: Sequence[Point]) -> Formula:
    """Either each point at which a condition is wrong is named, or the corner that holds them."""
    left_out = f.at_points(axes, [point for point in odd if not table[point]], inside=False)
    named = f.either(f.at_points(axes, [p for p in odd if table[p]]), f.both(rule, left_out))
    greatest = f.called(max, *axes)
    beyond = f.compared(greatest, ">=", max(map(greatest.at, odd)) + 1)
    corner = f.at_points(axes, [point for point in table if table[point] and not beyond.at(point)])
    return min(named, f.either(corner, f.both(rule, beyond)), key=len)


def _is_condition(table: Table) -> bool:
    return isinstance(next(iter(table.values())), bool)


def _inner(table: Table, x: Formula, share: int) -> int:
    """The value of `x` after the first of so many parts of its range."""
    values = set(map(x.at, table))
    return min(values) + (max(values) - min(values)) // share


def _period(cells: Table, i: int) -> int | None:
    """The least step along one axis that changes no value, if the table shows it repeat."""
    span = max(point[i] for point in cells) - min(point[i] for point in cells) + 1
    for step in range(1, span * 2 // 5 + 1):
        repeated = 0
        for point, value in cells.items():
            if (later := cells.get((*point[:i], point[i] + step, *point[i + 1 :]))) is not None:
                if later != value:
                    break
                repeated += 1
        else:
            if 4 * repeated >= len(cells):
                return step
    return None
