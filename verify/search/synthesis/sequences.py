"""Rules that look at one quantity: a list, a threshold, or a period after an irregular start."""

from collections.abc import Iterator, Mapping
from math import gcd
from typing import TypeAlias

from verify.search.synthesis import formulas as f
from verify.search.synthesis.formulas import Formula, Table

Cells: TypeAlias = Mapping[int, int]  # the value in the table, for each value of the quantity

_SHORT_START = 8  # values, up to which a condition names the exceptions
_REPEATS = 3  # a period must have gone round nearly so often, and fill this share of the table


def through(term: Formula, table: Table, shared: bool) -> Iterator[Formula]:
    """If `term` decides the value. With `shared`, only if that is more than numbering the rows."""
    cells: dict[int, int] = {}
    at, known = term.at, cells.setdefault
    try:
        for point, value in table.items():
            if known(at(point), value) != value:
                return
    except ZeroDivisionError:
        return
    if not shared or 3 * len(cells) <= 2 * len(table):
        cells = dict(sorted(cells.items()))
        yield from _direct(term, cells, term.is_bounded)
        yield from _periodic(term, cells) if not term.is_truth else ()


def _direct(term: Formula, cells: Cells, is_whole: bool) -> Iterator[Formula]:
    """`is_whole` says that the rule need not hold beyond these cells."""
    values = set(cells.values())
    if len(values) == 1:
        yield f.constant(*values)
    elif isinstance(min(values), bool):
        true, false = ([t for t in cells if cells[t] == truth] for truth in (True, False))
        if is_whole:
            yield f.one_of(term, true, cells)
            return
        reach = max(map(abs, cells))
        for some, inside in ((true, True), (false, False)):
            if len(some) == 1 or 2 * max(map(abs, some)) <= reach:
                yield f.among(term, some, inside)
        if min(len(true), len(false)) > 1 and (true[0] > false[-1] or true[-1] < false[0]):
            yield f.one_of(term, true, cells)
    elif len(offsets := {value - t for t, value in cells.items()}) == 1 and len(cells) > 2:
        yield f.plus(term, *offsets)
    elif term.is_truth:
        yield f.chosen(term, f.constant(cells[1]), f.constant(cells[0]))
    elif is_whole and max(cells) - min(cells) < 2 * _REPEATS * len(cells):
        low = 0 if 0 <= min(cells) <= 2 else min(cells)
        listed = [cells.get(t, 0) for t in range(low, max(cells) + 1)]
        yield f.looked_up(listed, f.plus(term, -low))


def _periodic(term: Formula, cells: Cells) -> Iterator[Formula]:
    low, high, periods = min(cells), max(cells), list[tuple[int, int]]()
    if high - low > 4 * _REPEATS * len(cells):
        return
    for period in range(1, (high - low + 1) * 2 // (2 * _REPEATS - 1) + 1):
        if gcd(period, term.weight) > 1:  # it would only disguise a rule in each variable
            continue
        misses = (t for t in reversed(list(cells)) if cells.get(t + period, cells[t]) != cells[t])
        start = next(misses, low - 1) + 1
        if any(period % shorter == 0 and start >= since for shorter, since in periods):
            continue
        late = [t for t in cells if t >= start]
        repeated = sum(t + period in cells for t in late)
        fresh = len({t % period for t in late})
        if 2 * repeated >= _REPEATS * fresh and repeated >= max(len(cells) // _REPEATS, 2):
            periods.append((period, start))
            yield from _repeating(term, cells, period, start)


def _repeating(term: Formula, cells: Cells, period: int, start: int) -> Iterator[Formula]:
    block = {t % period: value for t, value in cells.items() if t >= start}
    if not isinstance(cells[min(cells)], bool):
        block = {r: block.get(r, 0) for r in range(period)}
    late = min(_direct(f.applied(term, "%", period), block, is_whole=True), key=len)
    odd = {t: value for t, value in cells.items() if block.get(t % period) != value}
    if not odd:
        yield late
        return
    if term.sides and not term.is_bounded and 2 * min(odd) < min(cells) < 0:
        return  # what looks like a start goes on below zero
    start = max(odd) + 1
    early = {t: value for t, value in cells.items() if t < start}
    if isinstance(cells[max(odd)], bool):
        true = [t for t in early if early[t]]
        yield f.either(f.one_of(term, true, cells), f.both(f.compared(term, ">=", start), late))
        left_out = f.among(term, [t for t in odd if not odd[t]], inside=False)
        yield f.either(f.among(term, [t for t in odd if odd[t]]), f.both(late, left_out))
        if len(early) <= _SHORT_START:
            return
    for rule in _direct(term, early, is_whole=True):
        yield f.chosen(f.one_of(term, early, cells), rule, late)
