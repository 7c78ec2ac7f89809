"""The shape of a failure: on which of the cases tried a claim is false."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice, product

from verify.engines.evaluate.cases import Case, size
from verify.explain.case_runner import CaseRunner, has_integer_axes
from verify.explain.shells import shells
from verify.language.claims import Claim
from verify.language.types import INT
from verify.language.values import brief_value
from verify.report.words import shorten
from verify.search.synthesis.rules import guesses

_STEPS = 150_000  # for each group of further cases
_SIDES = {1: 200, 2: 14}  # of the squares of further cases, by the number of variables
_NAMED = 3  # cases that a sentence lists
_EVIDENCE = 12  # cases, below which a pattern says nothing
_FITTED = 400  # cases that a rule is guessed from; it must then fit them all
_GUESSES = 20
_LONGEST_RULE = 60
_LARGEST = 10**15  # that a rule may mention


def failure_pattern(
    runner: CaseRunner, known: Mapping[Case, bool], counterexample: Case
) -> str | None:
    """A sentence about the cases in `known`, and about others near the counterexample."""
    claim, holds = runner.claim, {**known, **runner.outcomes, counterexample: False}
    groups = (
        _squares(holds, counterexample) if has_integer_axes(claim) else [_above(counterexample)]
    )
    for group in groups:
        with runner.within(_STEPS):
            for case in (case for case in group if case not in holds):
                holds |= runner.tally(case).outcomes
    if len(holds) < _NAMED:
        return None
    return f"Of the {len(holds):,} cases tried{_extent(claim, holds)}, it {_shape(claim, holds)}."


def _squares(holds: Mapping[Case, bool], counterexample: Case) -> list[Iterator[Case]]:
    """One from the least case up, and one around the counterexample."""
    side = _SIDES[len(counterexample)]
    least = [min(axis) for axis in zip(*holds, strict=True)]
    near = [max(low, n - side // 4) for low, n in zip(least, counterexample, strict=True)]
    return [chain.from_iterable(shells(corner, side)) for corner in (least, near)]


def _above(case: Case) -> Iterator[Case]:
    """Shrinking looks only below a counterexample, where the claim is likelier to hold."""
    numbers = [i for i, value in enumerate(case) if type(value) in (int, Fraction)]
    for step, i in product(range(1, _NAMED + 2), numbers):
        yield (*case[:i], case[i] + step, *case[i + 1 :])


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
        if len(claim.free) == 1 and (shape := _along_a_line(claim, holds)):
            return shape
    return f"fails on {len(bad):,}; the smallest are {_listed(claim, bad[:_NAMED])}"


def _along_a_line(claim: Claim, holds: Mapping[Case, bool]) -> str | None:
    name, bad = claim.free[0].name, sorted(n for (n,), true in holds.items() if not true)
    if sum(n > bad[-1] for (n,) in holds) >= max(_EVIDENCE, len(holds) // 3):
        return f"fails on {len(bad):,}, and holds from {name} = {_number(bad[-1] + 1)} on"
    late = {case: true for case, true in holds.items() if case[0] >= bad[0]}
    if len(late) >= _EVIDENCE and any(late.values()) and (rule := _rule(claim, late)):
        return f"holds below {name} = {_number(bad[0])}, and then fails exactly when {rule}"
    return None


def _rule(claim: Claim, holds: Mapping[Case, bool]) -> str | None:
    if any(abs(n) > _LARGEST for case in holds for n in case):
        return None
    fails = {case: not holds[case] for case in sorted(holds, key=size)}
    # Both kinds of case must be among those fitted, however late the first failure comes.
    kinds = [[case for case in fails if fails[case] == kind] for kind in (True, False)]
    sample = {case: fails[case] for kind in kinds for case in kind[: _FITTED // 2]}
    rules = islice(guesses([param.name for param in claim.free], sample), _GUESSES)
    plain = (r for r in rules if len(r.source) <= _LONGEST_RULE and " if " not in r.source)
    return next((rule.source for rule in plain if not rule.misses(fails)), None)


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
