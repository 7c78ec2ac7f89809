"""The id of each thing on the page that can be linked to. Each stays the same from run to run."""

import re
from collections import Counter
from collections.abc import Iterable

from verify.report.findings import Finding
from verify.report.record import ClaimResult, Definition, Report, Statement


class Anchors:
    def __init__(self, report: Report) -> None:
        self.claims = _distinct("claim-", (claim.id for claim in report.claims))
        self.lessons = _distinct("lesson-", (lesson.file for lesson in report.lessons))
        used = (_name(one) for claim in report.claims for one in claim.definitions)
        self._definitions = _distinct("definition-", used)

    def definition(self, one: Definition) -> str:
        return self._definitions[_name(one)]

    def step(self, claim: ClaimResult, index: int) -> str:
        return f"{self.claims[claim.id]}--step-{index + 1}"

    def evidence(self, claim: ClaimResult, file: str = "", one: Statement | None = None) -> str:
        """A claim; or its step, if that is what quotes the statement."""
        if one and not any(p.file == file and p.overlaps(one) for p in claim.passages):
            for i, step in enumerate(claim.steps):
                if step.passage and step.passage.file == file and step.passage.overlaps(one):
                    return self.step(claim, i)
        return self.claims[claim.id]

    def statement(self, file: str, one: Statement) -> str:
        return f"{self.lessons[file]}--{one.start}"

    def finding(self, finding: Finding) -> str:
        lesson = self.lessons[finding.passage.file]
        if not finding.claims:
            return f"{lesson}--{finding.passage.start}"
        return f"{lesson}--{self.claims[finding.claims[0].id].removeprefix('claim-')}"


def _name(one: Definition) -> str:
    return f"{one.file}:{one.name}:{one.line}"


def _distinct(prefix: str, names: Iterable[str]) -> dict[str, str]:
    anchors: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for name in sorted(set(names)):
        slug = prefix + re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")
        uses[slug] += 1
        anchors[name] = slug if uses[slug] == 1 else f"{slug}.{uses[slug]}"
    return anchors
