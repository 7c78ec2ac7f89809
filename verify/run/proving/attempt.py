"""Proving one claim, once it has been enumerated."""

from collections.abc import Callable, Iterable, Mapping

from verify.engines.evaluate.cases import Case
from verify.engines.evaluate.enumeration import Enumerator, budget_of
from verify.engines.evaluate.interpreter import Interpreter
from verify.engines.portfolio import Portfolio
from verify.engines.smt.allowance import Allowance
from verify.engines.smt.attempts import Effort
from verify.engines.smt.solvers import Solver
from verify.explain.findings import Findings
from verify.kernel import evaluation, proofs, steps
from verify.language import walk
from verify.language.claims import Claim
from verify.language.obligations import Answer, Obligation, Premise
from verify.language.tree import FALSE, Filter
from verify.language.values import BrokenGame, OutOfBudget
from verify.language.walk import lemmas_of
from verify.lessons.tied_claim import Tied
from verify.run.proving.outline import Outline
from verify.search.termination import Termination, TerminationFact

QUICK = Effort(rounds=2)
_GLANCE = Effort(rounds=1)  # enough to show which steps of a failed proof are sound
_FOR_A_CASE = Effort(rounds=2, work=300_000)
_CANDIDATE_SHARE = 20  # of the budget, for replaying one of a solver's models
_AFTERWARDS = 40


class Attempt:
    """The work on one claim. `lookup` finds any claim by its id."""

    def __init__(
        self,
        tied: Tied,
        findings: Findings,
        lookup: Callable[[str], Claim],
        solver: Solver,
        termination: Termination,
    ) -> None:
        self.claim, self.findings, self.lookup = tied.claim, findings, lookup
        self.solver, self.termination = solver, termination
        self.engines = Portfolio(solver, self.claim.budget)
        self.outline = Outline(tied, findings)
        self.enumerator = Enumerator(
            self.claim, self.lemmas_of(self.claim), Interpreter(), findings.tally
        )
        self._tried: set[Case] = set(findings.tally.outcomes)
        self.case_steps = budget_of(self.claim) // _CANDIDATE_SHARE
        self.too_costly: list[Case] = []  # for `case_steps`, so they may be tried again
        self.models: tuple[Case, ...] | None = None  # of the bare statement, once it is asked

    @property
    def is_false(self) -> bool:
        """Whether a case has already settled the verdict."""
        tally = self.findings.tally
        wrong_step = any(false.certain for _, false in tally.false_steps.values())
        return bool(tally.refutation or tally.broken or wrong_step)

    def lemmas_of(self, claim: Claim) -> dict[str, Claim]:
        return {id_: self.lookup(id_) for id_ in lemmas_of(claim)}

    def try_cases(self, cases: Iterable[Case]) -> None:
        """Replay cases that a solver suggests. Only this can turn one into a counterexample."""
        interpreter = self.enumerator.interpreter
        for case in [case for case in cases if case not in self._tried]:
            # With the verdict known, a model can only add a false step to the report.
            interpreter.meter.restart(self.case_steps // (_AFTERWARDS if self.is_false else 1))
            tally = self.findings.tally
            had_a_case = tally.satisfied
            before = tally.cases, tally.undecided, tally.reached.copy()
            try:
                self.enumerator.try_case(case)
                self._tried.add(case)
            except OutOfBudget:
                self.too_costly.append(case)
            except BrokenGame as error:
                tally.broken = str(error)
            if tally.satisfied and not self.findings.example:
                interpreter.meter.restart(self.case_steps)
                self.findings.example = evaluation.example(self.claim, case, interpreter)
            if had_a_case and not self.is_false:
                # The range of a claim is its author's, not whatever the solver came across.
                tally.cases, tally.undecided, tally.reached = before

    def find_a_case(self) -> None:
        """For a claim that no case has satisfied: find one, or show that there is none."""
        self.termination.facts_for(self.claim.given)
        total = self.termination.totals.snapshot()
        findings, known = self.findings, steps.hypotheses(self.claim)

        def is_settled(effort: Effort, *more: Premise) -> bool:
            impossible = Obligation((*known, *more), FALSE, total, self.claim.free)
            answer = self.engines.solve(impossible, effort)
            findings.vacuous = answer.valid and not more
            self.try_cases(answer.candidates)
            return findings.vacuous or findings.tally.satisfied

        if is_settled(_FOR_A_CASE):
            return
        from verify.search.counterexamples.examples import drawn, irrational_pins

        self.try_cases(drawn(self.claim))
        pinned = (is_settled(_FOR_A_CASE, Filter(pin)) for pin in irrational_pins(self.claim))
        if not (findings.tally.satisfied or any(pinned)):
            is_settled(Effort())

    def derive(
        self, claim: Claim, lemmas: Mapping[str, Claim], effort: Effort, thorough: bool = True
    ) -> tuple[list[TerminationFact], proofs.Derivation]:
        """Put a proof to the kernel. Unless `thorough`, give up at the first open step."""
        stated = [part for lemma in lemmas.values() for part in (lemma.given, lemma.show)]
        facts = self.termination.facts_for(*walk.parts_of(claim), *stated)
        stuck = False

        def allowed() -> Effort | None:
            return None if stuck and not thorough else _GLANCE if self.is_false else effort

        def observe(answer: Answer) -> None:
            nonlocal stuck
            stuck = stuck or not answer.valid
            if claim.params == self.claim.params:
                self.try_cases(answer.candidates)

        totals = self.termination.totals
        return facts, proofs.derive(claim, lemmas, totals, self.engines, allowed, observe)

    def check_own_proof(self, effort: Effort) -> proofs.Derivation:
        """The written proof; or, without one, `show` straight from `given`."""
        facts, derivation = self.derive(self.claim, self.lemmas_of(self.claim), effort)
        self.record(facts, derivation)
        if not self.claim.proof:
            found = (case for _, answer in derivation.answers for case in answer.candidates)
            self.models = tuple(dict.fromkeys([*(self.models or ()), *found]))
        return derivation

    def limit(self, characters: int) -> Allowance:
        """From now on, all the solver's work together has this limit."""
        allowance = Allowance(self.solver, characters, self.claim.budget)
        self.engines = Portfolio(allowance, self.claim.budget)
        return allowance

    def record(self, facts: list[TerminationFact], derivation: proofs.Derivation) -> None:
        findings = self.findings
        self.outline.clear()
        self.outline.add_proof(self.claim, derivation)
        open_steps = [row for row in findings.steps if row.status != "proved"]
        for fact in facts:
            self.outline.add(fact.span, fact.text, fact.answers)
        findings.certificate = derivation.certificate
        findings.method = "written proof" if self.claim.proof else "solver"
        if open_facts := [fact for fact in facts if not fact.valid]:
            findings.open_part = f"it is open that {open_facts[0].text} ({open_facts[0].span})"
        elif open_steps and self.claim.proof:
            row = open_steps[0]
            name = f'"{row.label}"' if row.label else f"`{' '.join(row.text.split())}`"
            findings.open_part = f"the step {name} ({row.file}:{row.line}) is open"
            if row.text == "show":
                findings.open_part = (
                    f"`show` ({row.file}:{row.line}) does not follow from the steps"
                )
        else:
            findings.open_part = "no proof was found"
