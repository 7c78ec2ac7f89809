"""The shape of a failure: on which of the cases tried a claim is false."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from verify.evaluate.cases import Case, size
from verify.language.claims import Claim
from verify.language.types import INT
from verify.language.values import Undecided, brief_value
from verify.pipeline.grids import shells
from verify.pipeline.trials import Trials, has_integer_axes
from verify.report.words import shorten
from verify.search.rules import guesses

_STEPS = 300_000
_SIDES = {1: 200, 2: 14}  # of the squares of further cases, by the number of variables
_NAMED = 3  # cases that a sentence lists
_EVIDENCE = 12  # cases, below which a pattern says nothing
_FITTED = 400  # cases that a rule is guessed from; it must then fit them all
_GUESSES = 20
_LONGEST_RULE = 60
_LARGEST = 10**15  # that a rule may mention


def spread(trials: Trials, known: Mapping[Case, bool], counterexample: Case) -> str | None:
    """A sentence about the cases in `known`, and about others near the counterexample."""
    claim, holds = trials.claim, {**known, counterexample: False}
    if has_integer_axes(claim):
        for start in _corners(holds, counterexample):
            with trials.within(_STEPS // 2):
                for case in (case for shell in start for case in shell if case not in holds):
                    with suppress(Undecided):
                        holds |= trials.tally(case).outcomes
    if len(holds) == 1:
        return None
    return f"Of the {len(holds):,} cases tried{_extent(claim, holds)}, it {_shape(claim, holds)}."


def _corners(holds: Mapping[Case, bool], counterexample: Case) -> Iterator[Iterator[list[Case]]]:
    side = _SIDES[len(counterexample)]
    least = [min(axis) for axis in zip(*holds, strict=True)]
    yield shells(least, side)
    yield shells(
        [max(low, n - side // 4) for low, n in zip(least, counterexample, strict=True)], side
    )


def _extent(claim: Claim, holds: Mapping[Case, bool]) -> str:
    if not has_integer_axes(claim):
        return ""
    spans = [
        f"{param.name} from {_number(min(axis))} to {_number(max(axis))}"
        for param, axis in zip(claim.free, zip(*holds, strict=True), strict=True)
    ]
    return f" ({', '.join(spans)})"


def _shape(claim: Claim, holds: Mapping[Case, bool]) -> str:
    good, bad = (sorted((c for c in holds if holds[c] == t), key=size) for t in (True, False))
    if not good:
        return "fails on all"
    if len(bad) <= min(_NAMED, len(good)):
        return f"fails only at {_listed(claim, bad)}"
    if len(good) <= _NAMED:
        return f"holds only at {_listed(claim, good)}"
    if has_integer_axes(claim) and len(holds) >= _EVIDENCE:
        if rule := _rule(claim, holds):
            return f"fails exactly when {rule}"
        (last, *more) = max(bad)
        later = sum(case[0] > last for case in good)
        if not more and later >= max(_EVIDENCE, len(holds) // 3):
            start = f"{claim.free[0].name} = {_number(last + 1)}"
            return f"fails on {len(bad):,}, and holds from {start} on"
    return f"fails on {len(bad):,}; the smallest are {_listed(claim, bad[:_NAMED])}"


def _rule(claim: Claim, holds: Mapping[Case, bool]) -> str | None:
    if any(abs(n) > _LARGEST for case in holds for n in case):
        return None
    fails = {case: not holds[case] for case in sorted(holds, key=size)}
    # Both kinds of case must be among those fitted, however late the first failure comes.
    kinds = [[case for case in fails if fails[case] == kind] for kind in (True, False)]
    sample = {case: fails[case] for kind in kinds for case in kind[: _FITTED // 2]}
    rules = islice(guesses([param.name for param in claim.free], sample), _GUESSES)
    plain = (r for r in rules if len(r.source) <= _LONGEST_RULE and " if " not in r.source)
    return next((rule.source for rule in plain if rule.first_miss(fails) is None), None)


def _listed(claim: Claim, cases: Sequence[Case]) -> str:
    def written(parts: list[str]) -> str:
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"

    values = [
        shorten(
            written([brief_value(v, p.type) for v, p in zip(case, claim.free, strict=True)]), 80
        )
        for case in cases
    ]
    names = written([param.name for param in claim.free])
    return f"{names} = {' and '.join(filter(None, [', '.join(values[:-1]), values[-1]]))}"


def _number(value: int) -> str:
    return shorten(brief_value(value, INT), 40)
