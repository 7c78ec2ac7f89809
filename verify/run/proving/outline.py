"""A checked proof as the rows of a report."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from verify.explain.findings import Findings
from verify.kernel.proofs import Derivation
from verify.kernel.steps import Demand
from verify.language import walk
from verify.language.claims import Assert, Cases, Claim, Each, Inline, Step
from verify.language.obligations import Answer
from verify.language.source import Span
from verify.lessons.tied_claim import Tied
from verify.report.record import StepResult

# A step is credited to the last of these that took part in it.
_ENGINES = ("simplification", "evaluation", "z3", "sympy")


class Outline:
    def __init__(self, tied: Tied, findings: Findings) -> None:
        self._tied, self._findings = tied, findings
        self.open: dict[int, list[tuple[Demand, Answer]]] = {}  # by row
        name = re.sub(r"[^A-Za-z0-9_]", "_", tied.claim.name)[:60]
        self._folder = (
            f"obligations/{name}-{zlib.crc32(tied.claim.id.encode(errors='replace')):08x}"
        )

    def clear(self) -> None:
        self._findings.steps.clear()
        self._findings.queries.clear()
        self.open.clear()

    def add(self, span: Span, text: str, answers: Sequence[Answer], depth: int = 0) -> StepResult:
        findings, names = self._findings, []
        for query in (query for answer in answers for query in answer.queries):
            names.append(f"{self._folder}/{len(findings.queries) + 1:02}.smt2")
            findings.queries[names[-1]] = query
        if span.source.generated:
            span = self._tied.claim.span
        open_ = [answer for answer in answers if not answer.valid]
        row = StepResult(
            span.source.name,
            span.line,
            text,
            depth=depth,
            status="open" if open_ else "proved",
            engine=None if open_ else max((a.engine for a in answers), key=_ENGINES.index),
            note="; ".join(dict.fromkeys(a.note for a in open_ or answers if a.note)),
            queries=tuple(names),
        )
        findings.steps.append(row)
        return row

    def add_proof(self, claim: Claim, derivation: Derivation, depth: int = 0) -> None:
        """The tally knows the steps of the author's own proof, but not those of a found one."""
        findings, own = self._findings, claim is self._tied.claim
        answers: dict[Step | None, list[tuple[Demand, Answer]]] = {}
        for demand, answer in derivation.answers:
            answers.setdefault(demand.step, []).append((demand, answer))
        place = {step: i for i, step in enumerate(walk.all_steps(claim.proof))}
        for step, nesting, is_else in _rows(claim.proof, depth):
            if is_else:
                self.add(step.span, "else", [Answer(True, _ENGINES[0])], nesting)
                continue
            parts = [(step.span.text, answers[step])]
            if isinstance(step, Assert) and len(step.links) > 1:
                links = zip(step.links, answers[step], strict=True)
                parts = [(f"assert {link.span.text}", [answer]) for link, answer in links]
            for text, its_answers in parts:
                row = self._add_asked(step.span, text, its_answers, nesting)
                false = findings.tally.false_steps.get(place[step]) if own else None
                failed = false and false[1].text == text and (false[1].certain or not row.engine)
                findings.steps[-1] = replace(
                    row,
                    label=step.label,
                    status="failed" if failed else row.status,
                    engine=None if failed else row.engine,
                    cases=findings.tally.reached[place[step]] if own else None,
                    passage=self._tied.step_passages.get(step.quote) if step.quote else None,
                )
            if own and all(answer.valid for _, answer in answers[step]):
                findings.derived_steps.add(place[step])
        self._add_asked(claim.show.span if own else claim.span, "show", answers[None], depth)

    def _add_asked(
        self, span: Span, text: str, asked: Sequence[tuple[Demand, Answer]], depth: int
    ) -> StepResult:
        self.open[len(self._findings.steps)] = [pair for pair in asked if not pair[1].valid]
        return self.add(span, text, [answer for _, answer in asked], depth)


def _rows(steps: Sequence[Step], depth: int) -> Iterator[tuple[Step, int, bool]]:
    """Each step with its depth; a `Cases` comes a second time for its `else`."""
    for step in steps:
        yield step, depth, False
        if isinstance(step, Each | Inline):
            yield from _rows(step.body, depth + 1)
        elif isinstance(step, Cases):
            yield from _rows(step.then, depth + 1)
            if step.otherwise and re.match(r"elif\b", step.otherwise[0].span.text):
                yield from _rows(step.otherwise, depth)
            elif step.otherwise:
                yield step, depth, True
                yield from _rows(step.otherwise, depth + 1)
