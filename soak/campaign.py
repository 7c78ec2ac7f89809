"""Putting false claims, and the true ones that they were made from, to the kernel alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import edits
import support
from generators import INTS
from kernel_alone import Kernel, solver

from verify.engines.evaluate.enumeration import Tally
from verify.engines.portfolio import Portfolio
from verify.engines.smt.attempts import Effort
from verify.kernel.evaluation import Evaluator, by_coverage
from verify.kernel.termination import Totals
from verify.language import build
from verify.language.claims import Claim
from verify.language.loader import Loader
from verify.run.proving.unaided import prove_unaided

# A true claim and the false ones near it get the same effort. The later rounds are costly.
_EFFORTS = [Effort(rounds=2, work=100_000)] * 9 + [Effort(work=100_000)]
_GLANCE = Effort(rounds=1, work=30_000)
_TRIES = 25  # changes to one true claim; many leave it true
_BARREN = 300  # true claims in a row that give nothing new


@dataclass
class Findings:
    false: Counter = field(default_factory=Counter)  # by how CPython breaks them
    twins: dict = field(default_factory=dict)  # each with whether it was proved
    alarms: list = field(default_factory=list)  # the false claims that were proved

    def add(self, sample, breach, proved):
        self.false[breach[1]] += 1
        if proved:
            self.alarms.append(f"{sample.rules}\n{sample.text('main')}# {breach[1]} at {breach[0]}")


def _broods(family, random, size):
    """True claims, each with new false statements near it and how CPython breaks them."""
    seen, barren = set(), 0
    while barren < _BARREN:
        twin, brood = family.draw(random), {}
        for _ in range(_TRIES):
            variant = edits.misstated(twin, random, family.in_rules)
            if variant.statement not in seen and len(brood) < size:
                seen.add(variant.statement)
                try:
                    breach = variant.counterexample()
                except (NameError, TypeError):
                    continue  # the change made nonsense
                brood |= {variant: breach} if breach else {}
        barren = 0 if brood else barren + 1
        if brood:
            if breach := twin.counterexample():
                raise AssertionError(f"this should be true, but {breach}:\n{twin.text('main')}")
            yield twin, brood


def _load(*parts):
    loader = Loader()
    return loader, loader.load(Path("sample.py"), "\n".join([support.IMPORTS, *parts]))


def _verdicts(samples, effort):
    """Whether each well-formed sample is proved. Equal rules share their routine facts."""
    by_rules, proved = defaultdict(list), {}
    for sample in samples:
        by_rules[sample.rules].append(sample)
    for rules, group in by_rules.items():
        texts = [sample.text(f"claim_{i}") for i, sample in enumerate(group)]
        loader, module = _load(rules, group[0].lemmas, edits.CHEATING, *texts)
        kernel = Kernel(loader.claim, effort)
        for i, sample in enumerate(group):
            if isinstance(claim := module.claim(f"claim_{i}"), Claim):
                proved[sample] = kernel.proves(claim)
    return proved


def with_written_proofs(family, wanted, random):
    findings = Findings()
    for twin, brood in _broods(family, random, 5):
        brood = {edits.misargued(sample, random): breach for sample, breach in brood.items()}
        samples = [*brood] if twin in findings.twins else [twin, *brood]
        proved = _verdicts(samples, random.choice(_EFFORTS))
        if twin in proved:
            findings.twins[twin] = proved.pop(twin)
        for sample in proved:
            findings.add(sample, brood[sample], proved[sample])
        if findings.false.total() >= wanted:
            break
    return findings


def _searched(sample):
    """What the search makes of a bare statement, shown only the cases on which it is true."""
    loader, module = _load(sample.rules, replace(sample, proof="").text("main"))
    if not isinstance(claim := module.claim("main"), Claim):
        return None
    true = [support.freeze(case) for case, outcome in sample.outcomes() if outcome == "true"]
    tally = Tally(cases=len(true), satisfied=True, outcomes=dict.fromkeys(true, True))
    attempt = Kernel(loader.claim).attempt(claim, tally)
    prove_unaided(attempt, loader)
    return attempt.findings


def _with_pasted(sample, proof):
    loader, module = _load(sample.rules, replace(sample, proof="").text("main") + proof)
    claim = module.claim("main")
    return isinstance(claim, Claim) and Kernel(loader.claim).proves(claim)


def with_found_proofs(family, wanted, random):
    """The search tries each false claim, which then also gets the proof found for its twin."""
    findings = Findings()
    for twin, brood in _broods(family, random, 3):
        of_twin = _searched(twin)
        findings.twins[twin] = of_twin.derived
        for sample, breach in brood.items():
            if found := _searched(sample):
                pasted = of_twin.proof and _with_pasted(sample, of_twin.proof)
                findings.add(sample, breach, found.derived or pasted)
        if findings.false.total() >= wanted:
            break
    return findings


def _by_evaluation(samples):
    """Whether each well-formed sample is proved by enumerating it. They share their rules."""
    texts = [sample.text(f"claim_{i}") for i, sample in enumerate(samples)]
    module, proved = _load(samples[0].rules, *texts)[1], {}
    for i, sample in enumerate(samples):
        if isinstance(claim := module.claim(f"claim_{i}"), Claim):
            claim = replace(claim, check=build.literal([n for (n,) in sample.cases], INTS))
            exhausted = Evaluator().run(claim, {}, lambda activity: None).exhausted
            engines, effort = Portfolio(solver()), _EFFORTS[0]
            proved[sample] = bool(
                exhausted and by_coverage(claim, exhausted, Totals(), engines, effort)[0]
            )
    return proved


def from_the_grammar(family, wanted, random):
    findings = Findings()
    while findings.false.total() < wanted:
        twin, near = family.draw(random)
        brood = {sample: breach for sample in near if (breach := sample.counterexample())}
        if brood:
            samples = [twin, *brood]
            effort = replace(_GLANCE, rounds=family.rounds, work=_GLANCE.work * family.rounds)
            proved = _by_evaluation(samples) if family.finite else _verdicts(samples, effort)
            if twin in proved:
                findings.twins[twin] = proved.pop(twin)
            for sample in proved:
                findings.add(sample, brood[sample], proved[sample])
    return findings
