"""Enumerating the claims about one game, one after another, without solving it twice.

The interpreter starts on a claim, unless its loops are plainly long. Native code takes over when
counts of steps say that compiling will pay, so the choice is the same on every run.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from verify.engines.evaluate.cases import Case, size
from verify.engines.evaluate.enumeration import (
    KEPT_OUTCOMES,
    Enumerator,
    Refutation,
    Tally,
    budget_of,
)
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.handover import HEAD_START, NATIVE_STEPS, OVERFLOW, Assistant
from verify.engines.native.outcomes import Doubt, Findings, Unsupported
from verify.language.claims import Claim
from verify.language.values import BrokenGame, OutOfBudget

_LONG_LOOP = 30_000  # turns, which would use up the interpreter's head start
_REPLAY_STEPS = 5_000_000


class SharedEnumerator:
    def __init__(self) -> None:
        self._assistant = Assistant()

    def enumerate(
        self, claim: Claim, lemmas: Mapping[str, Claim], progress: Callable[[str], None]
    ) -> Tally:
        assistant = self._assistant
        assistant.begin(claim, progress)
        enumerator = Enumerator(claim, lemmas, assistant.interpreter)
        if claim.free:
            enumerator.run_small()
        if enumerator.tally.refutation or enumerator.tally.broken:
            enumerator.run_cases(_cases(enumerator))
        elif claim.proof:
            # Only the interpreter replays steps, but it may ask for the values of positions.
            assistant.allow(HEAD_START)
            enumerator.run_cases(_cases(enumerator))
        elif not claim.free or claim.check is not None:
            self._race(enumerator)
        if claim.free and not enumerator.tally.refutation:
            enumerator.note_if_dropped()
        tally = enumerator.tally
        tally.notes += [
            f"The interpreter stood in for native code, because {cause}."
            for cause in assistant.fallbacks
        ]
        if assistant.answered:
            tally.engine = "native"
        if assistant.answered and not tally.broken:
            _replay(claim, lemmas, tally, assistant.used)
        return tally

    def scan(self, claim: Claim) -> Tally:
        """Only the cases of `check`, and with no replay: what it finds is no evidence yet."""
        self._assistant.begin(claim, lambda _: None)
        enumerator = Enumerator(claim, {}, self._assistant.interpreter)
        self._race(enumerator)
        return enumerator.tally

    def _race(self, enumerator: Enumerator) -> None:
        assistant, meter, before = self._assistant, enumerator.interpreter.meter, enumerator.tally

        def start_again() -> None:
            enumerator.tally = replace(before, outcomes=dict(before.outcomes))
            meter.restart(budget_of(enumerator.claim))

        if assistant.survey().turns < _LONG_LOOP:
            start_again()
            with meter.at_most(HEAD_START):
                enumerator.run_cases(_cases(enumerator))
            if not enumerator.tally.stopped:
                return
        if not enumerator.tally.refutation:
            start_again()
            assistant.allow(0)
            if self._sweep(enumerator):
                assistant.rely()
                return
        start_again()
        enumerator.run_cases(_cases(enumerator))

    def _sweep(self, enumerator: Enumerator) -> bool:
        """Run the claim's own loop in native code. False if the interpreter must do it all."""
        assistant, claim, tally = self._assistant, enumerator.claim, enumerator.tally
        steps = budget_of(claim) * NATIVE_STEPS
        try:
            try:
                for found in assistant.engine().sweep(
                    claim, enumerator.tried, KEPT_OUTCOMES, steps
                ):
                    self._add(enumerator, found)
                    if tally.refutation or tally.broken or tally.stopped:
                        break
            except Doubt as doubt:
                assistant.examine(doubt)
                return False
        except Unsupported as error:
            assistant.fall_back(str(error))
            return False
        except OutOfBudget as error:
            tally.stopped = str(error)
        except BrokenGame as error:
            tally.broken = str(error)
        except RecursionError:
            return False
        return True

    def _add(self, enumerator: Enumerator, found: Findings) -> None:
        tally = enumerator.tally
        tally.cases += found.passed + len(found.false)
        tally.satisfied |= bool(found.passed or found.false)
        for case, outcome in found.outcomes[: max(KEPT_OUTCOMES - len(tally.outcomes), 0)]:
            tally.outcomes[case] = outcome
        if found.overflowed:
            self._assistant.fall_back(OVERFLOW)
        enumerator.run_cases(found.doubtful)
        for case, part in found.false:
            if not tally.refutation or size(case) < size(tally.refutation.case):
                tally.refutation = Refutation(case, part, "")


def _cases(enumerator: Enumerator) -> Iterable[Case]:
    return enumerator.checked_cases() if enumerator.claim.free else [()]


def _replay(claim: Claim, lemmas: Mapping[str, Claim], tally: Tally, native_steps: int) -> None:
    """Have an interpreter that native code has never helped confirm each counterexample."""
    cases = [tally.refutation.case] if tally.refutation else []
    cases += [case for case, _ in tally.false_steps.values()]
    if not cases:
        return
    again = Enumerator(claim, lemmas, Interpreter())
    hopeless = not claim.free and native_steps > 10 * _REPLAY_STEPS
    again.interpreter.meter.restart(0 if hopeless else _REPLAY_STEPS)
    try:
        for case in dict.fromkeys(cases):
            again.try_case(case)
    except OutOfBudget:
        tally.notes.append(
            "Only the native engine vouches for this counterexample: "
            "it is too large for the interpreter to replay."
        )
    except BrokenGame as error:
        tally.broken = str(error)
    else:
        found = again.tally
        if (
            tally.refutation and not found.refutation
        ) or tally.false_steps.keys() - found.false_steps:
            raise RuntimeError(f"native code and the interpreter disagree about {claim.id}")
