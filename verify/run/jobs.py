"""The two jobs that are done for each claim, in whichever process is free."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from verify.explain.findings import Change, Findings, first_flaw
from verify.frozen import frozen
from verify.kernel.evaluation import Enumerated, Evaluator, by_one_case
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.language.source import SourceError
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import Tied
from verify.run.discovery import Project

if TYPE_CHECKING:
    from verify.run.proving.prover import Prover


@frozen
class Job:
    """Enumerate a claim or, once that is done, prove it."""

    claim: str
    group: str | None = None  # jobs of one group share what they solve, so they run in order
    enumerated: Enumerated | None = None
    unfounded: Findings | None = None  # of a proof whose lemma is not proved: a hunt is still due


class Workshop:
    """All that one process keeps between jobs."""

    def __init__(self, project: Project, tied: Mapping[str, Tied], audit: bool) -> None:
        self._project, self._tied, self._audit = project, tied, audit
        self._group: tuple[str | None, Evaluator] | None = None
        self._prover: Prover | None = None
        self._variants: dict[str, Tied] = {}  # while a correction is being confirmed

    def run(self, job: Job, progress: Callable[[str], None]) -> Enumerated | Findings:
        with recursion_limit(FRAMES):
            if job.unfounded:
                return self._hunt(self._tied_claim(job.claim), job.unfounded)
            if job.enumerated is None:
                return self._enumerate(job, progress)
            self._group = None
            progress("proving")
            return self._prove(self._tied_claim(job.claim), job.enumerated)

    def close(self) -> None:
        if self._prover:
            self._prover.close()
            self._prover = None

    def _tied_claim(self, id_: str) -> Tied:
        if tied := self._variants.get(id_) or self._tied.get(id_):
            return tied
        claim = self._project.loader.claim(id_)  # a lemma of the library, met in a search
        if not isinstance(claim, Claim):
            raise LookupError(claim.message)
        return Tied(claim)

    def _lookup(self, id_: str) -> Claim:
        return self._tied_claim(id_).claim

    def _lemmas(self, claim: Claim) -> dict[str, Claim]:
        return {id_: self._lookup(id_) for id_ in lemmas_of(claim)}

    def _enumerate(self, job: Job, progress: Callable[[str], None]) -> Enumerated:
        if self._group is None or self._group[0] != job.group:
            self._group = job.group, Evaluator()
        claim = self._lookup(job.claim)
        return self._group[1].run(claim, self._lemmas(claim), progress)

    def _prove(self, tied: Tied, enumerated: Enumerated) -> Findings:
        return self._explained(tied, self._settle(tied, enumerated))

    def _hunt(self, tied: Tied, findings: Findings) -> Findings:
        self._started_prover().hunt(tied, findings)
        return self._explained(tied, findings) if findings.tally.refutation else findings

    def _explained(self, tied: Tied, findings: Findings) -> Findings:
        if tied.claim.free or findings.tally.refutation or findings.tally.false_steps:
            from verify.explain.explanation import explain

            recheck = partial(self._recheck, tied, findings, Evaluator())
            explain(tied, findings, self._lemmas(tied.claim), recheck)
        return findings

    def _settle(self, tied: Tied, enumerated: Enumerated) -> Findings:
        claim, tally, exhausted = tied.claim, enumerated.tally, enumerated.exhausted
        findings = Findings(
            tally, tuple(lemmas_of(claim)), example=enumerated.example, exhausted=exhausted
        )
        findings.vacuous = not (claim.free or tally.satisfied) and tally.complete
        settled = tally.refutation or (not claim.free and tally.complete)
        if not (tally.broken or findings.vacuous) and (claim.proof or not settled):
            self._started_prover().prove(tied, findings)
        elif exhausted:
            findings.certificate, findings.method = by_one_case(claim, exhausted), "evaluation"
        return findings

    def _started_prover(self) -> "Prover":
        """A claim that evaluation settles never needs the solver, nor its start-up time."""
        if self._prover is None:
            from verify.run.proving.prover import Prover

            self._prover = Prover(self._project.loader, self._lookup, self._audit)
        return self._prover

    def _recheck(self, tied: Tied, own: Findings, evaluator: Evaluator, change: Change) -> bool:
        """Whether the claim, and each lemma that reads the same words, holds with this change."""
        from verify.explain.corrections.variants import variants

        try:
            self._variants = variants(tied, change, self._tied_claim)
            own.disturbed |= len(self._variants) > 1  # the cache does not know a lemma's proof
            for one in self._variants.values():
                enumerated = evaluator.run(one.claim, self._lemmas(one.claim), lambda _: None)
                if enumerated.tally.refutation:
                    return False
                findings = self._settle(one, enumerated)
                own.disturbed |= findings.disturbed
                if not _holds(one.claim, findings):
                    return False
            return True
        except (SourceError, LookupError):
            return False
        finally:
            self._variants = {}


def _holds(claim: Claim, findings: Findings) -> bool:
    """Proved from its lemmas; or true on its cases, if it expects no more."""
    tally = findings.tally
    if tally.refutation or tally.broken or not tally.satisfied or first_flaw(findings):
        return False
    enumerated = tally.complete and not tally.dropped
    return bool(findings.certificate) or (claim.expect != "proved" and enumerated)
