"""`junit.xml`: each claim as a test case, which passes when its verdict is as expected."""

from verify.report.record import Report
from verify.report.templating import environment

SIGNATURE = '<testsuites name="lessonproof"'


def render(report: Report) -> str:
    outside = len(report.errors) + len(report.faults) + (not report.claims)
    unexpected = [claim.verdict for claim in report.claims if not claim.ok]
    counts = {
        "tests": len(report.claims) + outside,
        "failures": len(unexpected) - unexpected.count("error"),
        "errors": unexpected.count("error") + outside,
    }
    return environment().get_template("junit.xml").render(report=report, counts=counts)
