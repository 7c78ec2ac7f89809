"""What GitHub Actions shows: annotations on lines, and a summary of the job."""

import posixpath
from collections.abc import Iterator

from verify.report import advice, markdown, review, words
from verify.report.findings import Finding
from verify.report.record import Report

_SUMMARY_BYTES = 1_000_000  # GitHub drops a summary over 1 MiB


def annotations(report: Report, folder: str = "") -> list[str]:
    """Workflow commands, one to a line, for everything that fails the run.

    `folder` is the way from the top of the repository to the working folder.
    """

    def path(file: str) -> str:
        return file and posixpath.normpath(posixpath.join(folder, file))

    lessons = review.reviews(report)
    lines = [_error("Fault in verify", fault) for fault in report.faults]
    # GitHub shows only the first ten, so the words that are wrong come before all else.
    failing = [finding for lesson in lessons for finding in lesson.findings if finding.fails]

    def on_lesson(finding: Finding) -> str:
        edit, passage = next(iter(finding.edits), None), finding.passage
        title = f"{finding.label}: {advice.correction(edit)}" if edit else finding.label
        quoted = words.shorten(words.one_line(passage.text), 240)
        last = edit.line + edit.says.count("\n") if edit else passage.end_line
        message = f'"{quoted}"\n{finding.advice}'
        return _error(title, message, file=path(passage.file), line=finding.line, endLine=last)

    lines += [on_lesson(finding) for finding in failing if finding.claims]
    lines += [
        _error("error", p.message, file=path(p.file), line=p.line, col=p.line and p.column)
        for p in words.problems(report)
    ]
    for claim in words.failures(report):
        title = f"{claim.verdict}: {words.heading(claim)}"
        message = "\n".join(filter(None, [words.caveat(claim), *words.explanation(claim)])) or title
        source = claim.failure or claim
        lines.append(_error(title, message, file=path(source.file), line=source.line))
    lines += [on_lesson(finding) for finding in failing if not finding.claims]
    if not report.claims:
        lines.append(_error("verify", review.headline(report, lessons)))
    return lines


def job_summary(report: Report) -> str:
    """Markdown: the outcome, each failure in full, then a table of all claims."""
    blocks, size = [], 0
    for block in _summary_blocks(report):
        size += len(block.encode()) + 2
        if size > _SUMMARY_BYTES:
            blocks.append("The rest does not fit here. `--out` writes the whole report.")
            break
        blocks.append(block)
    return "\n\n".join(blocks) + "\n"


def _summary_blocks(report: Report) -> Iterator[str]:
    yield "## Verification"
    yield from markdown.overview(report)
    for claim in words.failures(report):
        yield from markdown.section(claim)
    if report.claims:
        yield "### All claims"
        yield markdown.index(words.in_order(report.claims))


def _error(title: str, message: str, **where: str | int) -> str:
    properties = ",".join(
        f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {**where, "title": title}.items()
        if value
    )
    return f"::error {properties}::{_escape(message)}"


def _escape(text: str) -> str:
    return words.printable(text).replace("%", "%25").replace("\n", "%0A")
