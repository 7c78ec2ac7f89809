"""The two jobs that are done for each claim, in whichever process is free."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from verify.evaluate.enumeration import Tally
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.pipeline.discovery import Project, lemmas_of
from verify.pipeline.enumeration import Lane
from verify.pipeline.findings import Findings
from verify.pipeline.tied import Tied

if TYPE_CHECKING:
    from verify.pipeline.prover import Prover


@dataclass(frozen=True)
class Job:
    """Enumerate a claim or, given its tally, prove it."""

    claim: str
    lane: str | None = None  # jobs of one lane share what they solve, so they run in order
    tally: Tally | None = None


class Workshop:
    """All that one process keeps between jobs."""

    def __init__(self, project: Project, tied: Mapping[str, Tied], audit: bool) -> None:
        self._project, self._tied, self._audit = project, tied, audit
        self._lane: tuple[str | None, Lane] | None = None
        self._prover: Prover | None = None

    def run(self, job: Job, progress: Callable[[str], None]) -> Tally | Findings:
        with recursion_limit(FRAMES):
            if job.tally is None:
                return self._enumerate(job, progress)
            self._lane = None
            progress("proving")
            return self._prove(self._tied_claim(job.claim), job.tally)

    def close(self) -> None:
        if self._prover:
            self._prover.close()
            self._prover = None

    def _tied_claim(self, id_: str) -> Tied:
        if id_ in self._tied:
            return self._tied[id_]
        claim = self._project.loader.claim(id_)  # a lemma of the library, met in a search
        if not isinstance(claim, Claim):
            raise LookupError(claim.message)
        return Tied(claim)

    def _lookup(self, id_: str) -> Claim:
        return self._tied_claim(id_).claim

    def _lemmas(self, claim: Claim) -> dict[str, Claim]:
        return {id_: self._lookup(id_) for id_ in lemmas_of(claim)}

    def _enumerate(self, job: Job, progress: Callable[[str], None]) -> Tally:
        if self._lane is None or self._lane[0] != job.lane:
            self._lane = job.lane, Lane()
        claim = self._lookup(job.claim)
        return self._lane[1].enumerate(claim, self._lemmas(claim), progress)

    def _prove(self, tied: Tied, tally: Tally) -> Findings:
        claim = tied.claim
        findings = Findings(tally, tuple(lemmas_of(claim)), covered=not claim.free)
        findings.vacuous = not (claim.free or tally.satisfied) and tally.complete
        settled = tally.refutation or (not claim.free and tally.complete)
        if not (tally.broken or findings.vacuous) and (claim.proof or not settled):
            if self._prover is None:
                # A claim that evaluation settles never needs the solver, nor its start-up time.
                from verify.pipeline.prover import Prover

                self._prover = Prover(self._project.loader, self._lookup, self._audit)
            self._prover.prove(tied, findings)
        elif not tally.refutation:
            findings.method = "evaluation"
        if claim.free or tally.refutation or tally.false_steps:
            from verify.pipeline.explanation import explain

            explain(tied, findings, self._lemmas(claim))
        return findings
