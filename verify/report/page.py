"""`index.html`: the whole report as one page that loads nothing."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from markupsafe import Markup

from verify.report import findings, highlights, pictures, review, sheet, words
from verify.report.anchors import Anchors
from verify.report.findings import Finding
from verify.report.origin import Origin
from verify.report.record import ClaimResult, Definition, Lesson, Node, Passage, Report, Statement
from verify.report.review import Review
from verify.report.sheet import Highlight
from verify.report.templating import environment

SIGNATURE = '<meta name="generator" content="lessonproof">'
# The templates' own layout, which would make a quarter of the nodes that a browser builds.
_INDENT = re.compile(
    r"(?<=>)\n *(?=</?(?:div|p|li|[uod]l|d[td]|t[rd]|tbody|table|h4"
    r"|details|summary|footer|path|text)\b)"
)


def render(report: Report, origin: Origin | None = None) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    page = (
        environment()
        .get_template("index.html")
        .render(
            report=report,
            origin=origin or Origin(),
            page=_Page(report),
            review=review,
            findings=findings,
            pictures=pictures,
            style=style,
            script=script,
            policy=f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
            "base-uri 'none'; form-action 'none'",
        )
    )
    return _INDENT.sub("", page)


def _asset(name: str) -> Markup:
    return Markup((files("verify.report") / "templates" / name).read_text(encoding="utf-8"))


def _hash(asset: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()


def _blocks(lesson: Lesson) -> Sequence[Node]:
    """A report that an earlier release stored has only the text."""
    return lesson.blocks or [Node("listing", 0, len(lesson.text), lesson.text)]


class _Page:
    """What the templates ask: how claims and lessons link to each other, and lessons as HTML."""

    def __init__(self, report: Report) -> None:
        self.claims = {claim.id: claim for claim in report.claims}
        self.anchors, self.reviews = Anchors(report), review.reviews(report)
        self._by_file = {one.lesson.file: one for one in self.reviews}
        found = [finding for one in self.reviews for finding in one.findings]
        self.faults = findings.by_claim(found)
        self.passages = Counter(finding.kind for finding in found)
        used = {one for claim in report.claims for one in claim.definitions}
        self.definitions = sorted(used, key=lambda one: (one.file, one.line, one.name))
        self._excerpt = cache(self._cut)

    def lesson(self, one: Review) -> Markup:
        marks = list(highlights.of_lesson(one, self.claims, self.anchors))
        return Markup(sheet.render(_blocks(one.lesson), marks, anchors=self.anchors.lessons))

    def passage(self, passage: Passage, fault: Finding | None = None) -> Markup:
        """The quoted words, or the table, with the value at fault if it lies in them."""
        marks = self._marks(fault) if fault and fault.passage.file == passage.file else ()
        return self._words(passage, passage, marks, False)

    def finding(self, finding: Finding, in_line: bool = False) -> Markup:
        """The whole sentence, or the one row, with the words at fault in it."""
        passage = finding.passage
        around = self._statements(passage)
        if len(around) > 1 and finding.edits:
            around = [one for one in around if one.start <= finding.edits[0].start < one.end]
        whole = around[0] if len(around) == 1 and around[0].kind == "sentence" else passage
        if not finding.claims and around and around[0].kind != "sentence":
            return Markup("{}").format(words.shorten(words.one_line(passage.text), 160))
        return self._words(passage, whole, self._marks(finding), in_line)

    def is_in_table(self, finding: Finding) -> bool:
        return any(one.kind == "table" for one in self._statements(finding.passage))

    def passage_anchor(self, claim: ClaimResult, passage: Passage) -> str | None:
        fault = self.faults.get(claim.id)
        if fault and fault.passage.file == passage.file and fault.passage.overlaps(passage):
            return self.anchors.finding(fault)
        around = self._statements(passage)
        return self.anchors.statement(passage.file, around[0]) if around else None

    def neighbours(self, claim: ClaimResult, passage: Passage) -> list[ClaimResult]:
        """The other claims that are tied to the same sentences."""
        ids = dict.fromkeys(id_ for one in self._statements(passage) for id_ in one.claims)
        return [self.claims[id_] for id_ in ids if id_ != claim.id and id_ in self.claims]

    @staticmethod
    def named(claim: ClaimResult) -> list[Definition]:
        """The definitions that stand in the statement itself."""
        names = set(re.findall(r"\w+", claim.statement))
        return [one for one in claim.definitions if one.name in names]

    @staticmethod
    def query_link(path: str) -> str:
        return "./" + quote(path, errors="backslashreplace")

    def _marks(self, finding: Finding) -> tuple[Highlight, ...]:
        """The value or the words at fault. An excerpt is not itself coloured."""
        marks = highlights.of_finding(finding, self._by_file[finding.passage.file].lesson.text)
        return tuple(mark for mark in marks if finding.edits or mark.tone == "changed")

    def _statements(self, passage: Passage) -> list[Statement]:
        lesson = self._by_file.get(passage.file)
        return [one for one in lesson.statements if passage.overlaps(one)] if lesson else []

    def _words(
        self,
        passage: Passage,
        stretch: Passage | Statement,
        marks: tuple[Highlight, ...],
        in_line: bool,
    ) -> Markup:
        start, end, markup = stretch.start, stretch.end, ""
        if passage.file in self._by_file and start is not None and end is not None:
            markup = self._excerpt(passage.file, start, end, marks, in_line)
        plain = Markup('<span class="message">{}</span>')
        return Markup(markup) if markup else plain.format(words.printable(passage.text))

    def _cut(
        self, file: str, start: int, end: int, marks: tuple[Highlight, ...], in_line: bool
    ) -> str:
        nodes = sheet.clipped(self._by_file[file].lesson.blocks, start, end, headers=not in_line)
        # Neither the bullet of a list nor the frame of a theorem belongs to a sentence in it.
        while len(nodes) == 1 and nodes[0].kind in ("list", "item", "quote", "box", "theorem"):
            nodes = list(nodes[0].children)
        return sheet.render(nodes, marks, in_line=in_line)
