"""Where the cases that seem to break a statement come from. All the work is counted."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from verify.engines.enumeration import SharedEnumerator
from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Enumerator, Tally
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.evaluate.meter import DEFAULT_STEPS
from verify.language import walk
from verify.language.claims import Claim
from verify.language.tree import Expr
from verify.language.types import has_reals
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined
from verify.search.counterexamples.bounding import bounded, is_unbounded
from verify.search.counterexamples.plans import plan_of
from verify.search.counterexamples.sampling import Sampler
from verify.search.counterexamples.widening import widening

# Steps of the interpreter. `budget=` multiplies each.
_NEAR = 60_000
_RANDOM = 150_000
_WIDE = 300_000  # each is worth `handover.NATIVE_STEPS` of native code

_ONE_CASE_SHARE = 6  # so that a costly case leaves something for the others
_CASE_STEPS = 5  # for making one


class Suspects:
    """Each source may raise `BrokenGame`. `seen` are cases that need no second look."""

    def __init__(self, statement: Claim, seen: Collection[Case]) -> None:
        self._claim, self._seen = bounded(statement), set(seen)
        self._plan = plan_of(self._claim)
        self._ranges = widening(self._plan)
        self._scout = Enumerator(self._claim, {}, Interpreter())

    def among(self, cases: Iterable[Case]) -> Iterator[Case]:
        """Of a solver's models, which may be large."""
        return self._failing(cases, _WIDE, 2)

    def near(self) -> Iterator[Case]:
        """In the narrowest ranges, for which compiling would not pay."""
        return self._failing(self._in_ranges(), _NEAR)

    def random(self) -> Iterator[Case]:
        scout = self._scout

        def cases() -> Iterator[Case]:
            sampler = Sampler(self._claim, self._plan, scout.interpreter)
            while True:
                with suppress(Undefined, Undecided):
                    costly = scout.tally.left_out
                    yield sampler.draw()
                    if scout.tally.left_out > costly:
                        sampler.retreat()

        return self._failing(cases(), _RANDOM)

    def wide(self) -> Iterator[Case]:
        """In ever wider ranges, by native code if it can be had."""
        claim = self._claim
        if not (self._ranges and _suits_native_code(claim)):
            yield from self._failing(self._in_ranges(), _WIDE)
            return
        budget = claim.budget * _WIDE / DEFAULT_STEPS
        found = SharedEnumerator().scan(replace(claim, check=self._ranges, budget=budget))
        if found.refutation:
            yield found.refutation.case
        elif found.broken:
            raise BrokenGame(found.broken)

    def _in_ranges(self) -> Iterator[Case]:
        for value in self._scout.interpreter.stream(self._ranges) if self._ranges else ():
            yield (value,) if len(self._claim.free) == 1 else value

    def _failing(
        self, cases: Iterable[Case], work: int, one_case_share: int = _ONE_CASE_SHARE
    ) -> Iterator[Case]:
        scout, meter = self._scout, self._scout.interpreter.meter
        work = int(work * self._claim.budget)
        meter.restart(work)
        scout.tally = Tally()
        with suppress(OutOfBudget, Undecided, RecursionError):
            for case in cases:
                meter.spend(_CASE_STEPS)
                if case in self._seen:
                    continue
                try:
                    with meter.at_most(work // one_case_share):
                        scout.try_case(case)
                    self._seen.add(case)
                except OutOfBudget:
                    scout.tally.left_out += 1
                if scout.tally.refutation:
                    yield case
                    scout.tally.refutation = None


def _suits_native_code(claim: Claim) -> bool:
    parts = claim.given, claim.show
    bodies = [part for f in walk.functions(*parts) for part in (f.given, f.body)]
    nodes = [node for node in walk.nodes(*parts, *bodies) if isinstance(node, Expr)]
    return not (is_unbounded(*parts) or any(has_reals(node.type) for node in nodes))
