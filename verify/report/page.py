"""`index.html`: the whole report as one page that loads nothing."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from importlib.resources import files
from urllib.parse import quote

from markupsafe import Markup

from verify.report import lesson_latex, lesson_markdown, lesson_text, pictures, review, words
from verify.report.record import ClaimResult, Lesson, Mark, Passage, Report
from verify.report.sheet import Highlight, Sheet
from verify.report.templating import environment

SIGNATURE = '<meta name="generator" content="lessonproof">'

_WRITERS: dict[str, Callable[[Sheet], None]] = {
    "markdown": lesson_markdown.write,
    "latex": lesson_latex.write,
    "text": lesson_text.write,
}
# Where marks overlap, the first of these shows.
_TONES = [*words.SIGNS, "tied", "uncovered", "waived"]


def render(report: Report) -> str:
    style, script = _asset("report.css"), _asset("report.js")
    return (
        environment()
        .get_template("index.html")
        .render(
            report=report,
            headline=review.headline(report, review.reviews(report)),
            page=_Page(report),
            pictures=pictures,
            style=style,
            script=script,
            policy=f"default-src 'none'; style-src '{_hash(style)}'; script-src '{_hash(script)}'; "
            "base-uri 'none'; form-action 'none'",
        )
    )


def _asset(name: str) -> Markup:
    return Markup((files("verify.report") / "templates" / name).read_text(encoding="utf-8"))


def _hash(asset: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()


def _anchors(prefix: str, names: Iterable[str]) -> dict[str, str]:
    """A distinct, readable HTML id for each name, which stays the same from run to run."""
    anchors: dict[str, str] = {}
    uses: dict[str, int] = defaultdict(int)
    for name in sorted(set(names)):
        slug = prefix + re.sub(r"[^A-Za-z0-9_]+", "-", name)
        uses[slug] += 1
        anchors[name] = slug if uses[slug] == 1 else f"{slug}.{uses[slug]}"
    return anchors


class _Page:
    """What the templates ask: how claims and lessons link to each other, and lessons as HTML."""

    def __init__(self, report: Report) -> None:
        self.claims = {claim.id: claim for claim in report.claims}
        self.claim_anchors = _anchors("claim-", self.claims)
        self.lessons = {lesson.file: lesson for lesson in report.lessons}
        self.lesson_anchors = _anchors("lesson-", self.lessons)
        self._sheets = {lesson.file: self._sheet(lesson) for lesson in report.lessons}
        self._marks: dict[tuple[str, int, str], Mark] = {}  # by file, line and words
        self._ties: dict[tuple[str, str], Mark] = {}  # the first, by file and claim
        for lesson in report.lessons:
            for mark in lesson.marks:
                marked = words.one_line(lesson.text[mark.start : mark.end])
                self._marks[lesson.file, mark.line, marked] = mark
                for claim in mark.claims:
                    self._ties.setdefault((lesson.file, claim), mark)

    def lesson(self, lesson: Lesson) -> Markup:
        return Markup(self._sheets[lesson.file].html())

    def passage(self, passage: Passage) -> Markup:
        """Cut from the rendered lesson if possible: a quote may begin inside a formula."""
        mark = self._mark(passage)
        if mark and (excerpt := self._sheets[passage.file].excerpt(mark.start, mark.end)):
            return Markup(excerpt)
        sheet, lesson = Sheet(passage.text), self.lessons.get(passage.file)
        if lesson and lesson.format != "text":
            _WRITERS[lesson.format](sheet)
        else:
            lesson_text.write(sheet, headings=False)
        return Markup(sheet.html())

    def passage_anchor(self, claim: ClaimResult, passage: Passage) -> str | None:
        mark = self._mark(passage) or self._ties.get((passage.file, claim.id))
        return self._mark_anchor(passage.file, mark) if mark else None

    @staticmethod
    def query_link(path: str) -> str:
        return "./" + quote(path, errors="backslashreplace")

    def _mark(self, passage: Passage) -> Mark | None:
        return self._marks.get((passage.file, passage.line, words.one_line(passage.text)))

    def _mark_anchor(self, file: str, mark: Mark) -> str:
        return f"{self.lesson_anchors[file]}--{mark.start}"

    def _sheet(self, lesson: Lesson) -> Sheet:
        label = vars(environment().get_template("parts.html").module)["mark_label"]
        highlights = []
        starts = set()
        for mark in lesson.marks:
            target = f'<span class="target" id="{self._mark_anchor(lesson.file, mark)}"></span>'
            before = "" if mark.start in starts else target
            starts.add(mark.start)
            tone, after = self._tone(mark), str(label(mark, self))
            highlights.append(
                Highlight(mark.start, mark.end, tone, _TONES.index(tone), before, after)
            )
        sheet = Sheet(lesson.text, highlights)
        _WRITERS[lesson.format](sheet)
        return sheet

    def _tone(self, mark: Mark) -> str:
        if mark.kind != "tied":
            return mark.kind
        verdicts = [self.claims[claim].verdict for claim in mark.claims if claim in self.claims]
        return min(verdicts, key=_TONES.index, default="tied")
