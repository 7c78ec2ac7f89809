"""The HTML report of awkward records, in a real browser."""

from dataclasses import replace

import pytest
from report_samples import PROVED, QUERIES, REPORT, claim, hostile_report, with_text

from verify.report.output import write_reports
from verify.report.record import Board, Lesson, OutcomeMap, Position, Report

WIDE = "$" + "+".join("x" * 80) + "$\n\n" + "cell\t" * 30 + "\n" + "cell\t" * 30
BIG = claim(
    "big",
    outcome_map=OutcomeMap("p", "x", 0, ("WLD" * 20,) * 60, "y"),
    board=Board(Position("p", (40,) * 40), "rows", "m", Position("q", (39,) * 40)),
)
REPORTS = {
    "sample": REPORT,
    "hostile": hostile_report(),
    "empty": Report(),
    "wide": with_text(
        replace(REPORT, claims=(*REPORT.claims, BIG), lessons=(Lesson("a", "text", WIDE),)),
        "w" * 200,
    ),
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for name, report in REPORTS.items():
        write_reports(report, QUERIES, folder / name)
    return {name: folder / name / "index.html" for name in REPORTS}


@pytest.mark.parametrize("name", REPORTS)
def test_a_page_fits_a_phone_loads_nothing_and_has_no_dead_link(tab, pages, name):
    tab.open(pages[name], width=320)
    tab.each("details", "e.open = true")
    assert tab.each("html", "e.scrollWidth - e.clientWidth") == [0]
    requests = [sent["request"]["url"] for sent in tab.seen("Network.requestWillBeSent")]
    assert requests == [pages[name].as_uri()]
    assert tab.seen("Log.entryAdded") == tab.seen("Runtime.exceptionThrown") == []
    ids = tab.each("[id]", "e.id")
    assert len(ids) == len(set(ids))
    assert set(tab.each("a[href^='#']", "e.hash.slice(1)")) <= set(ids)


def test_hostile_text_is_inert(tab, pages):
    tab.open(pages["hostile"])
    assert tab.run("document.title").startswith("Verification report")
    assert tab.each("script, img, [onerror], math [href]", "e.tagName") == ["SCRIPT"]
    assert set(tab.each("a", "e.protocol")) == {"file:"}
    assert all(
        "<script>" in text for text in tab.each(".proved .title, .lesson article", "e.textContent")
    )


def test_a_stored_report_without_blocks_still_has_its_marks_and_links(tab, pages):
    tab.open(pages["sample"])
    assert tab.each("article .label", "e.textContent") == [
        "waived: a definition",
        "✓",
        "not confirmed",
        "✓",
        "wrong",
        "○ not proved",
        "not checked",
        "§ cited",
    ]
    tab.click("article a.label")
    assert tab.each(".claim[open]:has(:target) .title", "e.textContent") == [PROVED.title]
    links = tab.each(":target a.query", "e.href")
    assert links == [(pages["sample"].parent / query).as_uri() for query in QUERIES]


def test_dark_mode_is_dark_but_prints_white_and_unfolded(tab, pages):
    background = "getComputedStyle(e).backgroundColor"
    tab.open(pages["sample"], scheme="dark")
    assert tab.each("body", background) == ["rgb(22, 23, 26)"]
    assert not all(tab.each(".body", "e.checkVisibility()"))
    tab.open(pages["sample"], scheme="dark", media="print")
    assert tab.each("body", background) == ["rgb(255, 255, 255)"]
    assert all(tab.each(".body", "e.checkVisibility()"))
