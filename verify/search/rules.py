"""Guessing a formula from a table of values in one or two integer variables.

A guess is only a guess: the caller tries it on more cases, or has it proved.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import gcd
from typing import TypeAlias

Point: TypeAlias = tuple[int, ...]
Table: TypeAlias = Mapping[Point, int]  # all numbers, or all truth values

_REPEATS = 3  # how often a pattern must be seen before it is worth a guess
_LISTED = 3  # values of an unbounded term that a rule may name
_MODULI = range(2, 13)
_SMALL_MODULI = range(2, 8)
_CORNERS = range(1, 4)


@dataclass(frozen=True)
class Rule:
    source: str  # an expression of the claim language
    at: Callable[..., int]  # its value, from those of the variables

    def first_miss(self, table: Table) -> Point | None:
        for point, value in table.items():
            try:
                if self.at(*point) != value:
                    return point
            except ZeroDivisionError:
                return point
        return None


@dataclass(frozen=True)
class _Term(Rule):
    modulus: int | None = None  # if it is a remainder by a fixed number
    sides: tuple[str, str] | None = None  # if it is a difference


def guesses(names: Sequence[str], table: Table) -> Iterator[Rule]:
    """Formulas that give every value in `table`, simplest first."""
    values = set(table.values())
    if len(values) == 1:
        (only,) = values
        yield Rule(str(only), lambda *_: only)
    if len(values) <= 1:
        return
    for term in _terms(names):
        if rule := _through(term, table):
            yield rule
    if len(names) == 1:
        yield from _periods(names[0], table)
    else:
        yield from _tilings(names, table)
        yield from _past_a_corner(names, table)


def _terms(names: Sequence[str]) -> Iterator[_Term]:
    variables = [_variable(name, i) for i, name in enumerate(names)]
    yield from variables
    if len(variables) == 2:
        yield from _terms_of_two(*variables)
    for x in variables:
        yield from (_quotient(x, divisor) for divisor in _SMALL_MODULI)
        yield from (_last_bit_cleared(x, offset) for offset in (-1, 1))


def _terms_of_two(x: _Term, y: _Term) -> Iterator[_Term]:
    weights = [(a, b) for a, b in product((1, 2, 3), repeat=2) if gcd(a, b) == 1]
    lines = {
        line(_times(a, x), _times(b, y)): a * b
        for a, b in weights
        for line in (_difference, _total)
    }
    folds = [
        _Term(f"min({x.source}, {y.source})", min),
        _Term(f"max({x.source}, {y.source})", max),
        _Term(f"abs({x.source} - {y.source})", lambda a, b: abs(a - b)),
    ]
    yield from [*lines, _xor(x, y), *folds]
    for term in [x, y, *lines, *folds]:
        # Other moduli would only disguise a tiling.
        yield from (_remainder(term, m) for m in _MODULI if gcd(m, lines.get(term, 1)) == 1)
    for a, b, (top, bottom) in product((1, 2, 3), (1, 0, 2, 3, -1), permutations((x, y))):
        divisor = _plus(_times(a, bottom), b)
        yield _remainder_by(top, divisor)
        yield _remainder(_quotient_by(top, divisor), 2)
    for m, k in product(_SMALL_MODULI, repeat=2):
        yield _difference(_remainder(x, m), _remainder(y, k))
        yield _xor(_remainder(x, m), _remainder(y, k))
    for m, (heap, other) in product(_SMALL_MODULI, permutations((x, y))):
        yield _difference(heap, _remainder(other, m))
        yield _xor(heap, _remainder(other, m))
    yield from (_xor(_plus(x, a), _plus(y, b)) for a, b in product((0, -1, 1), repeat=2) if a or b)
    yield _Term(f"{x.source} & {y.source}", lambda a, b: a & b)


def _through(term: _Term, table: Table) -> Rule | None:
    """A rule that looks at `term` alone, if that decides the value."""
    seen: dict[int, int] = {}
    try:
        if any(seen.setdefault(term.at(*p), value) != value for p, value in table.items()):
            return None
    except ZeroDivisionError:
        return None
    if term.modulus and (len(seen) < term.modulus or len(table) < _REPEATS * term.modulus):
        return None
    is_condition = isinstance(next(iter(seen.values())), bool)
    return _condition(term, seen) if is_condition else _number(term, seen)


def _condition(term: _Term, seen: Mapping[int, int]) -> Rule | None:
    true, false = (sorted(t for t in seen if seen[t] == truth) for truth in (True, False))
    fewer = min(true, false, key=len)
    is_edge = true[0] > false[-1] or true[-1] < false[0]
    if term.modulus or (len(fewer) <= _LISTED and (len(fewer) == 1 or not is_edge)):
        return _among(term, fewer, fewer is true)
    if true[0] > false[-1]:
        return Rule(_compared(term, ">=", true[0]), lambda *p: term.at(*p) >= true[0])
    if true[-1] < false[0]:
        return Rule(_compared(term, "<=", true[-1]), lambda *p: term.at(*p) <= true[-1])
    return None


def _among(term: _Term, values: Sequence[int], inside: bool = True) -> Rule:
    if len(values) == 1:
        source = _compared(term, "==" if inside else "!=", values[0])
    else:
        source = f"{term.source} {'in' if inside else 'not in'} {list(values)}"
    members = set(values)
    return Rule(source, lambda *p: (term.at(*p) in members) == inside)


def _compared(term: _Term, sign: str, value: int) -> str:
    if not term.sides:
        return f"{term.source} {sign} {value}"
    left, right = term.sides
    if value < 0:
        left, right, value, sign = right, left, -value, {"<=": ">=", ">=": "<="}.get(sign, sign)
    return f"{left} {sign} {right}{f' + {value}' if value else ''}"


def _number(term: _Term, seen: Mapping[int, int]) -> Rule | None:
    offsets = {value - t for t, value in seen.items()}
    if len(offsets) == 1:
        return _plus(term, offsets.pop())
    return _lookup([seen[t] for t in range(term.modulus)], term) if term.modulus else None


def _lookup(values: Sequence[int], index: _Term) -> Rule:
    return Rule(f"{list(values)}[{index.source}]", lambda *p: values[index.at(*p)])


def _periods(name: str, table: Table) -> Iterator[Rule]:
    """Rules that repeat from some point on; the shortest to write down comes first."""
    cells = {n: value for (n,), value in sorted(table.items())}
    low, high, found = min(cells), max(cells), []
    for period in range(1, len(cells) // _REPEATS + 1):
        misses = (n for n in reversed(cells) if cells.get(n + period, cells[n]) != cells[n])
        start = next(misses, low - 1) + 1
        repeated = sum(n >= start and n + period in cells for n in cells)
        if repeated >= max((_REPEATS - 1) * period, len(cells) // _REPEATS) and start < high:
            found.append((start + period, period, start))
    for _, period, start in sorted(found):
        if not any(period % other == 0 and other < period for _, other, _ in found):
            yield _periodic(_variable(name, 0), cells, period, start)


def _periodic(n: _Term, cells: Mapping[int, int], period: int, start: int) -> Rule:
    low, turn = min(cells), _remainder(n, period)
    block = {i % period: value for i, value in cells.items() if i >= start}
    if isinstance(cells[low], bool):
        early = _among(n, [i for i in cells if i < start and cells[i]])
        late = _among(turn, sorted(r for r in block if block[r]))
    else:
        early = _lookup([cells.get(i, 0) for i in range(low, start)], _plus(n, -low))
        late = _lookup([block.get(r, 0) for r in range(period)], turn)
        if list(map(late.at, range(period))) == list(range(period)):
            late = turn
    early = _constant_or(early, {value for i, value in cells.items() if i < start})
    late = _constant_or(late, set(block.values()))
    if start == low:
        return late
    if early.source == "False":
        source = f"{n.source} >= {start} and {late.source}"
    else:
        source = f"{early.source} if {n.source} < {start} else {late.source}"
    return Rule(source, lambda i: early.at(i) if i < start else late.at(i))


def _constant_or(rule: Rule, values: set[int]) -> Rule:
    only = min(values, default=0)
    return Rule(str(only), lambda _: only) if len(values) == 1 else rule


def _tilings(names: Sequence[str], table: Table) -> Iterator[Rule]:
    """Rules that repeat in each of two variables."""
    for m, k in sorted(product(_SMALL_MODULI, repeat=2), key=lambda sides: sides[0] * sides[1]):
        tile: dict[Point, int] = {}
        repeats = all(tile.setdefault((x % m, y % k), v) == v for (x, y), v in table.items())
        if repeats and len(tile) == m * k and len(table) >= _REPEATS * m * k:
            yield _tiled(names, tile, m, k)


def _tiled(names: Sequence[str], tile: Table, m: int, k: int) -> Rule:
    x, y = f"{names[0]} % {m}", f"{names[1]} % {k}"
    if isinstance(tile[0, 0], bool):
        true = sorted(point for point in tile if tile[point])
        only = f"{x} == {true[0][0]} and {y} == {true[0][1]}"
        source = f"({x}, {y}) in {true}" if true[1:] else only
    else:
        source = f"{[[tile[i, j] for j in range(k)] for i in range(m)]}[{x}][{y}]"
    return Rule(source, lambda a, b: tile[a % m, b % k])


def _past_a_corner(names: Sequence[str], table: Table) -> Iterator[Rule]:
    """Conditions that hold once either variable is past its first values, as in misère play."""
    for side in _CORNERS if isinstance(next(iter(table.values())), bool) else ():
        outside = {point: value for point, value in table.items() if max(point) >= side}
        if len(set(outside.values())) > 1 and len(outside) >= _REPEATS * side * side:
            inside = sorted(point for point in table if max(point) < side and table[point])
            for rule in filter(None, (_through(term, outside) for term in _terms(names))):
                yield _with_corner(", ".join(names), side, inside, rule)


def _with_corner(pair: str, side: int, inside: Sequence[Point], rule: Rule) -> Rule:
    source = f"({pair}) in {inside} if max({pair}) < {side} else {rule.source}"
    if not inside:
        source = f"max({pair}) >= {side} and {rule.source}"
    return Rule(source, lambda *p: p in inside if max(p) < side else rule.at(*p))


def _variable(name: str, place: int) -> _Term:
    return _Term(name, lambda *p: p[place])


def _operand(term: _Term) -> str:
    is_call = term.source.partition("(")[0].isidentifier() and term.source.endswith(")")
    return term.source if term.source.isidentifier() or is_call else f"({term.source})"


def _times(factor: int, x: _Term) -> _Term:
    return x if factor == 1 else _Term(f"{factor} * {x.source}", lambda *p: factor * x.at(*p))


def _plus(x: _Term, offset: int) -> _Term:
    left = f"({x.source})" if "^" in x.source or "&" in x.source else x.source
    source = f"{left} {'+' if offset > 0 else '-'} {abs(offset)}"
    return _Term(source, lambda *p: x.at(*p) + offset) if offset else x


def _total(x: _Term, y: _Term) -> _Term:
    return _Term(f"{x.source} + {y.source}", lambda *p: x.at(*p) + y.at(*p))


def _difference(x: _Term, y: _Term) -> _Term:
    sides = x.source, y.source
    return _Term(" - ".join(sides), lambda *p: x.at(*p) - y.at(*p), sides=sides)


def _xor(x: _Term, y: _Term) -> _Term:
    return _Term(f"{_operand(x)} ^ {_operand(y)}", lambda *p: x.at(*p) ^ y.at(*p))


def _last_bit_cleared(x: _Term, offset: int) -> _Term:
    """It is 0 at the powers of two or, with an offset of 1, just below them."""
    near = _plus(x, offset)
    return _Term(f"{x.source} & ({near.source})", lambda *p: x.at(*p) & near.at(*p))


def _remainder(x: _Term, modulus: int) -> _Term:
    return _Term(f"{_operand(x)} % {modulus}", lambda *p: x.at(*p) % modulus, modulus)


def _remainder_by(x: _Term, y: _Term) -> _Term:
    return _Term(f"{x.source} % {_operand(y)}", lambda *p: x.at(*p) % y.at(*p))


def _quotient(x: _Term, divisor: int) -> _Term:
    return _Term(f"{x.source} // {divisor}", lambda *p: x.at(*p) // divisor)


def _quotient_by(x: _Term, y: _Term) -> _Term:
    return _Term(f"{x.source} // {_operand(y)}", lambda *p: x.at(*p) // y.at(*p))
