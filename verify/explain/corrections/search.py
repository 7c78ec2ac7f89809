"""The values of a lesson that, changed alone, make a false claim hold.

Candidates are screened on the cases at hand. One that passes counts only once the whole claim
has been checked again with it.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple, TypeAlias

from verify.engines.evaluate.cases import Case, size
from verify.engines.evaluate.enumeration import Refutation, budget_of
from verify.engines.evaluate.interpreter import Env
from verify.engines.handover import HEAD_START, Assistant
from verify.explain.case_runner import NO_VALUE
from verify.explain.causes import Cause, causes
from verify.explain.corrections import candidates
from verify.explain.corrections.candidates import Mismatch, Path
from verify.explain.corrections.variants import TOKEN, variant
from verify.explain.findings import Change
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.source import SourceError
from verify.language.tree import Expr, Prim, Var
from verify.language.types import BOOL, INT, Type
from verify.language.values import OutOfBudget, Value
from verify.lessons.tied_claim import Tied
from verify.report.record import Passage

# Whether the claim, checked afresh with this change, has the verdict that it should.
Recheck: TypeAlias = Callable[[Change], bool]

_SHARE = 4  # of the claim's budget, for all the screening
_ONE_TRY_SHARE = 20
_AFTER_SUCCESS = 150_000  # steps, for other ways to repair the same claim
_OTHER_CASES = 50_000  # steps
_TRY_STEPS = 50  # what a candidate costs even if it fails at once
_KNOWN_CASES = 8  # of each kind
_MOST_MISMATCHES = 200
_MEMBERS = 8
_SETBACKS = 3  # costly or unconfirmed candidates, after which a value is left alone
_RECHECKS = 12
_FORMULA_TRIES = 150


class _Slot(NamedTuple):
    """A value in a quote, or a cell of a table."""

    param: Var
    path: Path


def corrections(
    tied: Tied,
    refutation: Refutation,
    outcomes: Mapping[Case, bool],
    blamed: Passage | None,
    recheck: Recheck,
) -> tuple[Change, ...]:
    """At most one for each value, the likeliest first. A `blamed` row is searched first."""
    tables = tied.rows.items()
    wrong_row = next(((name, rows.index(blamed)) for name, rows in tables if blamed in rows), None)
    search = _Search(tied, refutation, outcomes, recheck)
    suspects = search.suspects()
    first = [s for s in suspects if not s.path or (s.param.name, s.path[0]) == wrong_row]
    with suppress(_Enough):
        search.run(first if wrong_row else suspects)
        search.run_formulas()
        if wrong_row and not search.found:
            search.run([slot for slot in suspects if slot not in first])
        if not search.found:
            search.run_distant(first)
    return tuple(search.found.values())


class _Enough(Exception):
    """The search has used its share of the work."""


class _Search:
    def __init__(
        self, tied: Tied, refutation: Refutation, outcomes: Mapping[Case, bool], recheck: Recheck
    ) -> None:
        self._tied, self._recheck = tied, recheck
        self._claim = claim = tied.unfixed or tied.claim
        self._values = dict(zip(claim.tied, tied.values, strict=True))
        self._false_at = refutation.part
        self._part = build.conjuncts(claim.show)[refutation.part]
        failing = sorted((case for case, holds in outcomes.items() if not holds), key=size)
        passing = islice((case for case, holds in outcomes.items() if holds), _KNOWN_CASES)
        self._failing = [refutation.case, *failing[:_KNOWN_CASES], *failing[-_KNOWN_CASES:]]
        self._cases = list(dict.fromkeys([*self._failing, *passing]))

        assistant = Assistant()  # the game may be beyond the interpreter alone
        assistant.begin(tied.claim, lambda _: None)
        assistant.allow(HEAD_START)
        self._interpreter, self._meter = assistant.interpreter, assistant.interpreter.meter
        self._meter.restart(budget_of(claim) // _SHARE)

        self.found: dict[_Slot | str, Change] = {}  # a formula goes by its name
        self._tried: set[tuple[_Slot, Value]] = set()
        self._setbacks: Counter[_Slot | str] = Counter()
        self._rechecks = 0

    def suspects(self) -> list[_Slot]:
        """Only a value that `given` or the false part of `show` uses can make a difference."""
        used = {*walk.free_variables(self._part), *walk.free_variables(self._claim.given)}
        paths = dict.fromkeys((reading.param, reading.path) for reading in self._tied.readings)
        params = {param.name: param for param in self._claim.tied if param in used}
        return [_Slot(params[name], path) for name, path in paths if name in params]

    def run(self, slots: Sequence[_Slot]) -> None:
        wrong = self._mismatches(self._values) or []
        guesses: list[Callable[[_Slot], Iterator[Value]]] = [
            lambda slot: candidates.substituted(*self._held(slot), wrong),
            lambda slot: candidates.solved(*self._held(slot), lambda x: self._gap(slot, x)),
            lambda slot: candidates.in_turn(
                [candidates.nearby(*self._held(slot)), self._thresholds(slot)]
            ),
        ]
        for guess in guesses:
            self._try_all(slots, guess)

    def run_distant(self, slots: Sequence[_Slot]) -> None:
        def guess(slot: _Slot) -> Iterator[Value]:
            others = [self._held(other)[0] for other in slots if other != slot]
            return candidates.distant(*self._held(slot), others)

        self._try_all(slots, guess)

    def run_formulas(self) -> None:
        """Try another number or sign in each formula, unless two places spell it differently."""
        texts = dict.fromkeys(
            (one.param, one.value.text, one.value.tex) for one in self._tied.formulas
        )
        spellings = Counter(name for name, *_ in texts)

        def changes(name: str, index: int, token: str, tex: bool) -> Iterator[Change]:
            return (Change(name, (index,), new) for new in candidates.tokens(token, tex))

        streams = [
            changes(name, index, token, tex)
            for name, text, tex in texts
            for index, token in enumerate(TOKEN.findall(text) if spellings[name] == 1 else ())
        ]
        for change in islice(candidates.in_turn(streams), _FORMULA_TRIES):
            with suppress(SourceError):
                if self._is_open(change.param):
                    other = variant(self._tied, change)
                    self._offer(change.param, change, other.unfixed or other.claim, self._values)

    def _try_all(self, slots: Sequence[_Slot], guess: Callable[[_Slot], Iterator[Value]]) -> None:
        for slot, value in candidates.in_turn([self._offers(slot, guess) for slot in slots]):
            self._try(slot, value)

    def _offers(
        self, slot: _Slot, guess: Callable[[_Slot], Iterator[Value]]
    ) -> Iterator[tuple[_Slot, Value]]:
        for value in guess(slot) if self._is_open(slot) else ():
            if not self._is_open(slot):
                return
            yield slot, value

    def _is_open(self, slot: _Slot | str) -> bool:
        return slot not in self.found and self._setbacks[slot] < _SETBACKS

    def _held(self, slot: _Slot) -> tuple[Value, Type]:
        value = candidates.value_at(self._values[slot.param], slot.path)
        return value, candidates.type_at(slot.param.type, slot.path)

    def _thresholds(self, slot: _Slot) -> Iterator[int]:
        """A bound in `given` is repaired by moving it past the cases that fail."""
        if self._held(slot)[1] == INT and slot.param in walk.free_variables(self._claim.given):
            for axis in zip(*self._failing, strict=True):
                if type(axis[0]) is int:
                    yield from (max(axis), max(axis) + 1, min(axis), min(axis) - 1)

    def _try(self, slot: _Slot, value: Value) -> None:
        if (
            self._is_open(slot)
            and (slot, value) not in self._tried
            and value != self._held(slot)[0]
        ):
            self._tried.add((slot, value))
            change = Change(slot.param.name, slot.path, value)
            self._offer(slot, change, self._claim, self._with(slot, value))

    def _offer(self, slot: _Slot | str, change: Change, claim: Claim, values: Env) -> None:
        if not self._passes(slot, claim, values):
            return
        self._rechecks += 1
        if self._recheck(change):
            self.found[slot] = change
            self._meter.restart(min(_AFTER_SUCCESS, self._meter.limit - self._meter.used))
        else:
            self._setbacks[slot] += 1
        if self._rechecks >= _RECHECKS:
            raise _Enough

    def _with(self, slot: _Slot, value: Value) -> Env:
        whole = candidates.replaced(self._values[slot.param], slot.path, value)
        return {**self._values, slot.param: whole}

    def _passes(self, slot: _Slot | str, claim: Claim, values: Env) -> bool:
        def allows(case: Case, show: Expr) -> bool:
            env = {**values, **dict(zip(claim.free, case, strict=True))}
            if self._interpreter.failing_part(claim.given, env):
                return bool(claim.free)  # a claim with one case must not lose it
            return not self._interpreter.failing_part(show, env)

        parts, cut = build.conjuncts(claim.show), self._false_at + 1
        reached, later = build.conjunction(parts[:cut]), build.conjunction(parts[cut:])
        try:
            with self._one_try():
                if not allows(self._cases[0], reached):
                    return False
                # Later parts and other cases only save a recheck, so they may be left out.
                with suppress(OutOfBudget), self._meter.at_most(_OTHER_CASES):
                    return allows(self._cases[0], later) and all(
                        allows(case, claim.show) for case in self._cases[1:]
                    )
        except OutOfBudget:
            self._setbacks[slot] += 1
            return False
        except NO_VALUE:
            return False
        return True

    def _mismatches(self, values: Env) -> list[Mismatch] | None:
        """What keeps the false part of `show` false on the counterexample; None if unknown."""
        env = {**values, **dict(zip(self._claim.free, self._failing[0], strict=True))}
        with suppress(*NO_VALUE), self._one_try():
            if self._interpreter.evaluate(self._part, env):
                return []
            reasons = causes(Cause(self._part, env, truth=False), self._interpreter)
            found = (mismatch for cause in reasons for mismatch in self._unequal(cause))
            return list(islice(found, _MOST_MISMATCHES)) or None
        return None

    def _unequal(self, cause: Cause) -> Iterator[Mismatch]:
        test = cause.condition
        if isinstance(test, Prim) and test.op in ("eq", "in", "le", "ge") and not cause.truth:
            left, right = (self._interpreter.evaluate(arg, cause.env) for arg in test.args)
            for other in right[:_MEMBERS] if test.op == "in" else [right]:
                yield from candidates.mismatches(left, other, test.args[0].type)

    def _gap(self, slot: _Slot, value: Value) -> int | Fraction | None:
        """By how much the first false equation between numbers misses, with this value."""
        wrong = self._mismatches(self._with(slot, value))
        if wrong == []:
            return 0
        for mismatch in wrong or ():
            sides = mismatch.one, mismatch.other
            if mismatch.type != BOOL and all(isinstance(side, int | Fraction) for side in sides):
                gap: int | Fraction = mismatch.one - mismatch.other
                return gap
        return None

    @contextmanager
    def _one_try(self) -> Iterator[None]:
        if self._meter.used >= self._meter.limit:
            raise _Enough
        with self._meter.at_most(budget_of(self._claim) // _ONE_TRY_SHARE):
            self._meter.spend(_TRY_STEPS)
            yield
