"""`junit.xml`: a test for each claim, and one for each passage that the run fails to check."""

from verify.report import review
from verify.report.findings import GAPS, by_claim
from verify.report.record import Report
from verify.report.templating import environment

SIGNATURE = '<testsuites name="lessonproof"'


def render(report: Report) -> str:
    outside = len(report.errors) + len(report.faults) + (not report.claims)
    unexpected = [claim.verdict for claim in report.claims if not claim.ok]
    lessons = review.reviews(report)
    gaps = [gap for lesson in lessons for gap in lesson.of(*GAPS) if gap.fails]
    counts = {
        "tests": len(report.claims) + len(gaps) + outside,
        "failures": len(unexpected) - unexpected.count("error") + len(gaps),
        "errors": unexpected.count("error") + outside,
    }
    headline = review.headline(report, lessons)
    template = environment().get_template("junit.xml")
    faults = by_claim(finding for lesson in lessons for finding in lesson.findings)
    return template.render(
        report=report, counts=counts, gaps=gaps, faults=faults, headline=headline
    )
