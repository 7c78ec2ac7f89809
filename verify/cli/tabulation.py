"""Who wins each position of a family, as far as the budget reaches."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import product

from verify.cli.families import Family
from verify.cli.questions import Unanswerable, engine_for
from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.interpreter import Interpreter
from verify.frozen import frozen
from verify.language import build
from verify.language.types import INT, ListType, TupleType
from verify.language.values import OutOfBudget, Undefined

# By the number of names that have no bound: the side of the table, then of one for a second try.
_SIDES = {1: (600,), 2: (48, 144), 3: (24, 36)}
_LINE = 4000  # where there is only one name
_PROBES = {1: 400, 2: 64, 3: 26}  # the side of the box in which bounds are looked for
_TABLE_SHARE = 20  # of the budget, since checking the claim solves the same positions again


@frozen
class Tabulation:
    family: Family
    grundy: bool
    values: dict[Case, int]  # outcomes or Grundy values, at the valid positions
    side: int  # every name without a bound ran from 0 to below this
    bounds: Mapping[str, int]  # for some names, where the valid positions seem to end
    cut_short: bool  # by the budget

    @property
    def open_names(self) -> list[str]:
        return [name for name in self.family.names if name not in self.bounds]

    def ranges(self, side: int) -> list[range]:
        lows = [min(axis) for axis in zip(*self.values, strict=True)]
        stops = [self.bounds.get(name, side) for name in self.family.names]
        return [range(low, stop) for low, stop in zip(lows, stops, strict=True)]

    def up_to(self, side: int) -> dict[Case, int]:
        places = [i for i, name in enumerate(self.family.names) if name not in self.bounds]
        return {c: value for c, value in self.values.items() if all(c[i] < side for i in places)}


def tables(
    family: Family, grundy: bool, budget: float, progress: Callable[[str], None]
) -> Iterator[Tabulation]:
    """Larger and larger ones."""
    named, names, game = family.named, family.names, family.named.game
    if grundy and "grundy" not in game.notions:
        raise Unanswerable("Grundy values need normal play: no `result` and no `misere`")
    bounds = _bounds(family)
    sides = _SIDES.get(len(names) - len(bounds), (1,)) if names[1:] or bounds else (_LINE,)
    question = build.call(game.notions["grundy" if grundy else "winning"], family.position)
    cases = cases_source(names, [range(bounds.get(name, sides[-1])) for name in names])
    listed = ListType(TupleType((INT,) * len(names)) if names[1:] else INT)
    domain = named.expression(f"list({cases})", listed, "range")
    engine = engine_for(question, budget / _TABLE_SHARE, progress, family.params, domain)
    solve = engine.function(game.notions["grundy"]) if grundy else engine.solver(game).value
    values: dict[Case, int] = {}
    for side in range(1, sides[-1] + 1):
        try:
            shell = _shell([bounds.get(name) for name in names], side - 1)
            values |= {case: solve(p) for case, p in _positions(family, shell, engine)}
        except OutOfBudget:
            if len(values) < 2:
                raise
            yield Tabulation(family, grundy, values, side - 1, bounds, cut_short=True)
            return
        if side in sides and values:
            yield Tabulation(family, grundy, dict(values), side, bounds, cut_short=False)
    if not values:
        where = f"{' and '.join(names)} from 0 to {sides[-1] - 1}"
        raise Unanswerable(f"{family.source} is never a position, for {where}")


def cases_source(names: Sequence[str], ranges: Sequence[range]) -> str:
    texts = [f"range({r.start}, {r.stop})" if r.start else f"range({r.stop})" for r in ranges]
    if len(names) == 1:
        return texts[0]
    loops = " ".join(f"for {name} in {text}" for name, text in zip(names, texts, strict=True))
    return f"(({', '.join(names)}) {loops})"


def _bounds(family: Family) -> dict[str, int]:
    """A name that gets no further in a box than in one of half its side seems to have a bound."""
    side, engine = _PROBES[len(family.names)], Interpreter()
    valid: list[Case] = []
    try:
        box = product(range(side), repeat=len(family.names))
        valid += (case for case, _ in _positions(family, box, engine))
    except OutOfBudget:
        return {}
    inner = [case for case in valid if 2 * max(case) < side]
    tops = (map(max, zip(*cases, strict=True)) for cases in (valid, inner))
    return {
        name: top + 1 for name, top, low in zip(family.names, *tops, strict=False) if top == low
    }


def _shell(bounds: Sequence[int | None], far: int) -> Iterator[Case]:
    """The points at which the greatest of the numbers that have no bound is `far`."""
    places = [i for i, bound in enumerate(bounds) if bound is None]
    if not places:
        yield from product(*(range(bound or 0) for bound in bounds))
    for first in places:
        axes = [range(bound or far + (i > first)) for i, bound in enumerate(bounds)]
        yield from product(*axes[:first], [far], *axes[first + 1 :])


def _positions(
    family: Family, cases: Iterable[Case], interpreter: Interpreter
) -> Iterator[tuple[Case, object]]:
    valid = interpreter.function(family.named.game.valid)
    for case in cases:
        try:
            env = dict(zip(family.params, case, strict=True))
            if valid(position := interpreter.evaluate(family.position, env)):
                yield case, position
        except Undefined:
            continue
