import re
from xml.etree import ElementTree

from report_samples import FLAWED, PITFALL, PROVED, REPORT, claim, hostile_report

from verify.report import github, junit
from verify.report.record import Problem, Report


def test_a_failure_is_annotated_on_its_step_and_on_the_lesson():
    on_lesson, on_step = github.annotations(Report((FLAWED, PITFALL), lessons=REPORT.lessons))
    assert on_step.startswith("::error file=claims/chomp.py,line=30,title=flawed%3A Biting one")
    assert on_lesson.startswith("::error file=lessons/chomp.md,line=8,endLine=8,title=")
    assert FLAWED.message in on_lesson


def test_annotations_are_escaped():
    report = Report((PROVED,), errors=(Problem("a,b:c.py", 3, "100%\n::warning::x", 2),))
    assert github.annotations(report) == [
        "::error file=a%2Cb%3Ac.py,line=3,col=2,title=error::100%25%0A::warning::x"
    ]
    for line in github.annotations(hostile_report()):
        assert line.isprintable()
        assert re.match(r"::error (?:(?:file|line|endLine|col)=[^,:]+,)*title=[^,:]+::", line)


def test_an_empty_run_fails_in_ci_too():
    assert "no claim found" in github.annotations(Report())[0]
    assert "no claim found" in github.job_summary(Report())
    assert ElementTree.fromstring(junit.render(Report())).get("errors") == "1"


def test_the_job_summary_has_failures_in_full_and_the_rest_in_a_table():
    summary = github.job_summary(REPORT)
    assert re.findall("^### (.*)", summary, re.M) == [
        "Every bar is won.",
        FLAWED.title,
        "All claims",
    ]
    assert "176,850 cases only, not proved" in summary


def test_the_job_summary_fits_githubs_limit():
    claims = tuple(claim(f"c{i}", "refuted", statement="é" * 50_000) for i in range(20))
    summary = github.job_summary(Report(claims))
    assert len(summary.encode()) < 2**20
    assert "The rest does not fit" in summary


def test_junit_fails_exactly_the_unexpected():
    suite = ElementTree.fromstring(junit.render(REPORT))[0]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["8", "2", "1"]
    assert len(suite) == 8
    assert [case.get("name") for case in suite.findall("*[failure]")] == ["split", "every_bar"]
    assert [case.get("name") for case in suite.findall("*[error]")] == ["claims/broken.py:3:10"]
    assert "not proved" in suite.find("*[@name='opening']/system-out").text


def test_junit_stays_well_formed():
    root = ElementTree.fromstring(junit.render(hostile_report()).encode())
    assert root.find(".//script") is None
    assert "<script>" in root.find(".//failure").text
