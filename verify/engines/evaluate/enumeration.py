"""Trying a claim, and every step of its proof, on one case after another."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from verify.engines.evaluate.cases import Case, fixed_values, size, small_cases
from verify.engines.evaluate.interpreter import Env, Interpreter
from verify.engines.evaluate.meter import DEFAULT_STEPS
from verify.engines.evaluate.primitives import read
from verify.engines.evaluate.replay import FalseStep, Replayer
from verify.frozen import frozen
from verify.language import build
from verify.language.claims import Claim
from verify.language.types import element_of
from verify.language.values import BrokenGame, OutOfBudget, Undecided, Undefined

# Small cases are not the author's choice, so they get a share of the budget and may be left out.
_SMALL_SHARE = 100
_ONE_SMALL_SHARE = 400  # so that a case that never ends leaves something for the others
# After a counterexample, this share of the budget goes on looking for a smaller one.
_AFTERMATH_SHARE = 40
KEPT_OUTCOMES = 20_000


@frozen
class Refutation:
    case: Case
    part: int  # which conjunct of `show`
    cause: str  # empty if it is plainly false


@dataclass
class Tally:
    """All that enumeration has seen of a claim, as plain data."""

    cases: int = 0  # those that satisfy `given`, and on which `show` was decided
    small: int = 0  # how many of them are small cases
    left_out: int = 0  # small cases that were too costly
    dropped: bool = False  # `given` let no case of `check` through
    undecided: str | None = None  # why, if some case was
    stopped: str | None = None  # why, if a limit cut the enumeration short
    broken: str | None = None  # how a game, or `check` itself, is broken
    satisfied: bool = False  # whether any case satisfies `given`
    refutation: Refutation | None = None
    # For each step that is false somewhere: the smallest such case, and how it fails there.
    false_steps: dict[int, tuple[Case, FalseStep]] = field(default_factory=dict)
    reached: Counter[int] = field(default_factory=Counter)  # cases, by step
    outcomes: dict[Case, bool] = field(default_factory=dict)  # of `show`, on the first cases
    engine: str = "interpreter"
    notes: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        return not (self.undecided or self.stopped or self.broken)


def budget_of(claim: Claim) -> int:
    return int(DEFAULT_STEPS * claim.budget)


class Enumerator:
    def __init__(
        self,
        claim: Claim,
        lemmas: Mapping[str, Claim],
        interpreter: Interpreter,
        tally: Tally | None = None,
    ) -> None:
        self.claim, self.interpreter, self.tally = claim, interpreter, tally or Tally()
        interpreter.meter.restart(budget_of(claim))
        self._replayer = Replayer(claim, lemmas, interpreter) if claim.proof else None
        self._fixed = fixed_values(claim, interpreter)
        self.tried: set[Case] = set()  # the small cases, which `check` does not repeat

    def run(self) -> Tally:
        self.run_small()
        self.run_cases(self.checked_cases())
        return self.tally

    def run_small(self) -> None:
        """The small cases; for a claim without free parameters, its one case."""
        if not self.claim.free:
            self.run_cases([()])
            return
        tally, meter = self.tally, self.interpreter.meter
        cases = small_cases(self.claim, self.interpreter)
        with meter.at_most(DEFAULT_STEPS // _SMALL_SHARE):
            for case in cases:
                try:
                    with meter.at_most(DEFAULT_STEPS // _ONE_SMALL_SHARE):
                        self.try_case(case)
                except OutOfBudget:
                    tally.left_out += 1
                except BrokenGame as error:
                    tally.broken = str(error)
                    break
                else:
                    self.tried.add(case)
        tally.small = tally.cases

    def checked_cases(self) -> Iterator[Case]:
        if self.claim.check is not None:
            single = len(self.claim.free) == 1
            meter = self.interpreter.meter
            paid = read(element_of(self.claim.check.type), meter)
            for value in self.interpreter.stream(self.claim.check):
                meter.spend(1)
                yield (paid(value),) if single else paid(value)

    def note_if_dropped(self) -> None:
        """`check` does not repeat the small cases, so it may still have met one of those."""
        tally = self.tally
        if self.claim.check is None or not tally.complete or tally.cases > tally.small:
            return
        tally.dropped = True
        self.interpreter.meter.restart(budget_of(self.claim))
        with suppress(OutOfBudget):
            tally.dropped = not any(case in tally.outcomes for case in self.checked_cases())

    def run_cases(self, cases: Iterable[Case]) -> None:
        tally, meter = self.tally, self.interpreter.meter
        pending = (case for case in cases if case not in self.tried)
        try:
            while not (tally.refutation or tally.broken):
                if (case := next(pending, None)) is None:
                    return
                self.try_case(case)
            with meter.at_most(DEFAULT_STEPS // _AFTERMATH_SHARE):
                for case in pending if not tally.broken else ():
                    self.try_case(case)
        except OutOfBudget as error:
            tally.stopped = str(error)
        except RecursionError:
            tally.stopped = "definitions call each other too deeply"
        except MemoryError:
            tally.stopped = "the machine ran out of memory"
        except BrokenGame as error:
            tally.broken = str(error)
        except (Undefined, Undecided) as error:
            tally.broken = f"the cases of `check` cannot be listed: {error}"

    def env(self, case: Case) -> Env:
        return {**self._fixed, **dict(zip(self.claim.free, case, strict=True))}

    def try_case(self, case: Case) -> None:
        """Add one case to the tally. It may raise `OutOfBudget` or `BrokenGame`."""
        claim, tally, env = self.claim, self.tally, self.env(case)
        try:
            if self.interpreter.failing_part(claim.given, env):
                return
        except Undecided as error:
            tally.undecided = tally.undecided or str(error)
            return
        tally.satisfied = True
        try:
            failing = self.interpreter.failing_part(claim.show, env)
        except Undecided as error:
            tally.undecided = tally.undecided or str(error)
            self._replay(case, env)
            return
        if failing and (not tally.refutation or size(case) < size(tally.refutation.case)):
            part = build.conjuncts(claim.show).index(failing[0])
            tally.refutation = Refutation(case, part, failing[1])
        self._replay(case, env)
        tally.cases += 1
        if len(tally.outcomes) < KEPT_OUTCOMES:
            tally.outcomes[case] = not failing

    def _replay(self, case: Case, env: Env) -> None:
        if self._replayer:
            trace, found = self._replayer.replay(env), self.tally.false_steps
            self.tally.reached.update(trace.reached)
            for false in trace.false_steps:
                if false.step not in found or _rank(case, false) < _rank(*found[false.step]):
                    found[false.step] = case, false


def _rank(case: Case, false: FalseStep) -> tuple[object, ...]:
    return not false.certain, size(case)
