"""One run: from paths to a report."""

import os
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import field, replace
from typing import TYPE_CHECKING

from verify.engines.evaluate.enumeration import Tally
from verify.explain.corrections.culprits import weighed
from verify.explain.findings import Findings
from verify.frozen import frozen
from verify.kernel.evaluation import Enumerated
from verify.kernel.theorems import Theorem, conclude
from verify.language import walk
from verify.language.calls import with_calls_completed
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.language.source import SourceError
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import StaleQuote, Tied
from verify.report.record import ClaimResult, Failure, Lesson, Problem, Report
from verify.report.words import in_order
from verify.run import results
from verify.run.cycles import on_cycles
from verify.run.discovery import Project
from verify.run.jobs import Job, Workshop
from verify.run.pool import Crash, Pool, Result
from verify.run.tuning import tuned

if TYPE_CHECKING:
    from verify.run.cache.findings import Cache


@frozen
class Listener:
    claim: Callable[[ClaimResult], None] = lambda result: None
    progress: Callable[[int, int, str], None] = lambda done, total, activity: None


@frozen
class Outcome:
    report: Report
    queries: dict[str, str]  # the `.smt2` files that the report names
    theorems: dict[str, Theorem] = field(default_factory=dict)  # of the proved claims


def check_project(
    project: Project,
    *,
    jobs: int | None = None,
    audit: bool = False,
    listener: Listener | None = None,
    cache: "Cache | None" = None,
) -> Outcome:
    with closing(Run(project, jobs or cores(), audit, listener or Listener(), cache)) as run:
        run.check(list(project.claims))
    return run.outcome()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run:
    """Checks claims as they are asked for, each once. With several jobs, ask only once."""

    def __init__(
        self,
        project: Project,
        jobs: int,
        audit: bool,
        listener: Listener,
        cache: "Cache | None" = None,
    ) -> None:
        self._project, self._listener, self._cache = project, listener, cache
        self._recalled: deque[tuple[str, Findings]] = deque()
        self._tied: dict[str, Tied] = {}
        self._stale: list[StaleQuote] = []
        self._started: set[str] = set()
        self._results: dict[str, ClaimResult] = {}
        self._findings: dict[str, Findings] = {}
        self._theorems: dict[str, Theorem] = {}
        self._dependants: dict[str, list[str]] = {}  # of lemmas that have no verdict yet
        self._faults: dict[str, list[str]] = {}
        self._activities: dict[str, str] = {}  # of the claims that are being worked on
        workshop = Workshop(project, self._tied, audit)
        self._pool = Pool(workshop, max(min(jobs, len(project.claims)), 1), self._progress)

    def check(self, ids: Sequence[str]) -> None:
        """Give these claims, and the lemmas that they rest on, their verdicts."""
        with recursion_limit(FRAMES):
            tuned(lambda: self._check(ids))

    def _check(self, ids: Sequence[str]) -> None:
        self._start(ids)
        self._take_recalled()
        for job, result in self._pool.results():
            self._take(job, result)
            self._take_recalled()

    def result(self, id_: str) -> tuple[ClaimResult, list[str]]:
        """The entry of a checked claim, and any faults of `verify` that it showed."""
        return self._results[id_], self._faults.get(id_, [])

    def close(self) -> None:
        self._pool.close()

    def outcome(self) -> Outcome:
        claims = weighed(in_order(self._results.values()))
        lessons, waivers = self._lessons()
        errors = [
            Problem(e.file, e.line, e.cause, e.column) for e in self._project.errors + waivers
        ]
        lost = [f"{id_} got no verdict" for id_ in self._project.claims if id_ not in self._results]
        faults = sorted(fault for faults in self._faults.values() for fault in faults)
        report = Report(
            tuple(claims), tuple(errors), (*faults, *lost), lessons, self._project.unjudged
        )
        queries = {k: v for found in self._findings.values() for k, v in found.queries.items()}
        return Outcome(report, queries, self._theorems)

    def _start(self, ids: Sequence[str]) -> None:
        claims = [self._project.claims[id_] for id_ in self._not_started(ids)]
        good = [claim for claim in claims if isinstance(claim, Claim)]
        circular = on_cycles({claim.id: lemmas_of(claim) for claim in good})
        for claim in claims:
            if not isinstance(claim, Claim):
                self._publish(results.error_result(claim, claim.message))
            elif claim.id in circular:
                others = ", ".join(
                    id_.rpartition("::")[2] for id_ in lemmas_of(claim) if id_ in circular
                )
                self._publish(results.error_result(claim, f"It rests on itself, through {others}."))
            else:
                self._tie(claim)
        for claim in (claim for claim in good if claim.id in self._tied):
            if unread := [id_ for id_ in lemmas_of(claim) if id_ not in self._tied]:
                name = unread[0].rpartition("::")[2]
                self._publish(results.error_result(claim, f"Its lemma {name} is in error."))
            else:
                self._complete_calls(claim)
                self._submit(claim.id)

    def _submit(self, id_: str) -> None:
        tied = self._tied[id_]
        lemmas = (self._tied[lemma].claim for lemma in lemmas_of(tied.claim))
        if self._cache and (findings := self._cache.recall(tied, lemmas)):
            self._recalled.append((id_, findings))
        else:
            self._pool.submit(Job(id_, _group(tied.claim)))

    def _take_recalled(self) -> None:
        while self._recalled:
            self._accept(*self._recalled.popleft())

    def _not_started(self, ids: Sequence[str]) -> list[str]:
        """Those that are new among these claims and their lemmas. They now count as started."""
        new, pending = [], list(ids)
        while pending:
            if (id_ := pending.pop()) not in self._started:
                self._started.add(id_)
                new.append(id_)
                self._project.add(id_)  # a search may bring in the library
                claim = self._project.claims[id_]
                pending += lemmas_of(claim) if isinstance(claim, Claim) else []
        return sorted(new)

    def _tie(self, claim: Claim) -> None:
        if not claim.sources and not any(step.quote for step in walk.all_steps(claim.proof)):
            self._tied[claim.id] = Tied(claim)
            return
        from verify.lessons.ties import tie

        try:
            self._tied[claim.id] = tie(claim, self._project.root_of(claim))
        except SourceError as error:
            self._publish(self._untied(claim, error))

    def _untied(self, claim: Claim, error: SourceError) -> ClaimResult:
        """The entry of a claim with a broken tie. Its other quotes are not to be blamed."""
        from verify.explain.lost_ties import still_quoted

        passages = still_quoted(claim, self._project.root_of(claim))
        entry = replace(results.error_result(claim, str(error)), passages=passages)
        if not isinstance(error, StaleQuote):
            return entry
        self._stale.append(error)
        failure = Failure(error.file, error.line, error.quote, passage=error.nearest)
        return replace(entry, failure=failure)

    def _complete_calls(self, claim: Claim) -> None:
        """Its calls may leave out what its lemmas have now read from their lessons."""
        tied, lemmas = self._tied[claim.id], {x: self._tied[x].claim for x in lemmas_of(claim)}
        if any(lemma.tied or lemma.formulas for lemma in lemmas.values()):
            unfixed = tied.unfixed and with_calls_completed(tied.unfixed, lemmas)
            whole = with_calls_completed(tied.claim, lemmas)
            self._tied[claim.id] = replace(tied, claim=whole, unfixed=unfixed)

    def _take(self, job: Job, result: Result) -> None:
        self._activities.pop(job.claim, None)
        if isinstance(result, Enumerated):
            self._pool.submit(Job(job.claim, enumerated=result))
            return
        if isinstance(result, Crash):
            result = _after(result, job, self._tied[job.claim].claim)
        elif self._cache:
            self._cache.keep(self._tied[job.claim].claim, result)
        self._accept(job.claim, result)

    def _accept(self, claim: str, found: Findings) -> None:
        self._findings[claim] = found
        for lemma in found.lemmas:
            self._dependants.setdefault(lemma, []).append(claim)
        self._start(found.lemmas)
        ready = [claim]
        while ready:
            id_ = ready.pop()
            findings = self._findings[id_]
            if id_ in self._results or not all(x in self._results for x in findings.lemmas):
                continue
            if (
                not findings.derived
                or findings.hunted
                or all(x in self._theorems for x in findings.lemmas)
            ):
                self._publish(self._conclude(id_))
                ready += self._dependants.pop(id_, [])
            else:
                self._pool.submit(Job(id_, unfounded=findings))

    def _conclude(self, id_: str) -> ClaimResult:
        """The entry of a claim whose lemmas have theirs."""
        tied, findings, theorem = self._tied[id_], self._findings[id_], None
        if findings.certificate and findings.example:
            proved = [self._theorems[x] for x in findings.lemmas if x in self._theorems]
            theorem = conclude(tied.claim, findings.certificate, findings.example, proved)
        lemmas = [self._results[lemma] for lemma in findings.lemmas]
        entry, self._faults[id_] = results.result(tied, findings, theorem, lemmas)
        if theorem and entry.verdict == "proved":
            self._theorems[id_] = theorem
        return entry

    def _publish(self, result: ClaimResult) -> None:
        self._results[result.id] = result
        self._listener.claim(result)
        self._show_progress()

    def _progress(self, job: Job, activity: str) -> None:
        self._activities[job.claim] = f"{job.claim.rpartition('::')[2]}: {activity}"
        self._show_progress()

    def _show_progress(self) -> None:
        doing = "; ".join(self._activities.values())
        self._listener.progress(len(self._results), len(self._project.claims), doing)

    def _lessons(self) -> tuple[tuple[Lesson, ...], list[SourceError]]:
        """Their records, and the bad waivers in those that the run is held to."""
        tied = [tied for _, tied in sorted(self._tied.items()) if tied.places]
        others = [stale.lesson for stale in self._stale if stale.lesson]
        if not (tied or others or self._project.lessons):
            return (), []
        from verify.lessons.marks import lesson_records

        with recursion_limit(FRAMES):
            return lesson_records(tied, self._project.lessons, self._project.cover, others)


def _group(claim: Claim) -> str:
    games = walk.games(*walk.parts_of(claim), claim.check)
    return min((f"{game.span} {game.name}" for game in games), default=claim.id)


def _after(crash: Crash, job: Job, claim: Claim) -> Findings:
    """What is left of a claim whose job crashed: its cases, if they were done."""
    tally = job.enumerated.tally if job.enumerated else Tally(stopped=crash.cause)
    findings = job.unfounded or Findings(tally, tuple(lemmas_of(claim)))
    findings.hunted = True  # no second job is risked on it
    findings.open_part = crash.cause if job.enumerated else None
    findings.faults += [crash.cause] if crash.is_fault else []
    return findings
