"""The HTML report in a real browser."""

import os
from dataclasses import replace

import browser
import pytest
from report_samples import FLAWED, PROVED, QUERIES, REPORT, claim, hostile_report, with_text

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
def tab(tmp_path_factory):
    if not browser.find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with browser.launch(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    for name, report in REPORTS.items():
        write_reports(report, QUERIES, folder / name)
    return {name: folder / name / "index.html" for name in REPORTS}


def each(tab, selector, expression):
    return tab.run(f"[...document.querySelectorAll({selector!r})].map((e) => {expression})")


def shown_verdicts(tab):
    return each(tab, ".claim", "e.checkVisibility() ? e.dataset.verdict + ' ' : ''")


@pytest.mark.parametrize("name", REPORTS)
def test_a_page_fits_a_phone_loads_nothing_and_has_no_dead_link(tab, pages, name):
    tab.open(pages[name], width=320)
    each(tab, "details", "e.open = true")
    assert each(tab, "html", "e.scrollWidth - e.clientWidth") == [0]
    requests = [sent["request"]["url"] for sent in tab.seen("Network.requestWillBeSent")]
    assert requests == [pages[name].as_uri()]
    assert tab.seen("Log.entryAdded") == tab.seen("Runtime.exceptionThrown") == []
    ids = each(tab, "[id]", "e.id")
    assert len(ids) == len(set(ids))
    assert set(each(tab, "a[href^='#']", "e.hash.slice(1)")) <= set(ids)


def test_hostile_text_is_inert(tab, pages):
    tab.open(pages["hostile"])
    assert tab.run("document.title") == "Verification report"
    assert each(tab, "script, img, [onerror], math [href]", "e.tagName") == ["SCRIPT"]
    assert set(each(tab, "a", "e.protocol")) == {"file:"}
    assert all("<script>" in text for text in each(tab, ".title, .lesson article", "e.textContent"))


def test_failures_come_first_and_the_filter_narrows_the_claims(tab, pages):
    tab.open(pages["sample"])
    assert each(tab, ".claim[open]", "e.dataset.verdict") == ["refuted", "flawed"]
    assert shown_verdicts(tab)[:2] == ["refuted ", "flawed "]
    each(tab, "button.proved, button.checked", "e.click()")
    assert "".join(shown_verdicts(tab)) == "proved proved checked "
    each(tab, "#search", "e.focus()")
    tab.call("Input.insertText", text="OPENING three")
    assert "".join(shown_verdicts(tab)) == "checked "
    assert each(tab, "#matches", "e.value") == ["1 of 7 claims"]
    each(tab, "#clear", "e.click()")
    assert all(shown_verdicts(tab))


def test_a_passage_and_its_claim_lead_to_each_other(tab, pages):
    tab.open(pages["sample"])
    tab.run("document.querySelector('article a.label').click()")
    assert each(tab, ":target[open] .title", "e.textContent") == [PROVED.title]
    assert each(tab, ":target blockquote .prose", "e.textContent") == [
        "exactly when the bottom one is longer by one, that is, b=a+1"
    ]
    links = each(tab, ":target .engine a", "e.href")
    assert links == [(pages["sample"].parent / query).as_uri() for query in QUERIES]
    each(tab, "button.flawed", "e.click()")
    each(tab, ".claim.flawed footer a", "e.click()")
    assert each(tab, ":target + mark", "e.checkVisibility() && e.textContent") == [
        FLAWED.passages[0].text
    ]


def test_every_mark_says_in_words_what_it_is(tab, pages):
    tab.open(pages["sample"])
    assert each(tab, "article .label", "e.textContent") == [
        "waived: a definition",
        "✓ proved",
        "△ flawed",
        "✓ proved",
        "✗ refuted",
        "○ checked",
        "no claim",
        "§ cited",
    ]


def test_dark_mode_is_dark_but_prints_white_and_unfolded(tab, pages):
    background = "getComputedStyle(e).backgroundColor"
    tab.open(pages["sample"], scheme="dark")
    assert each(tab, "body", background) == ["rgb(22, 23, 26)"]
    assert not all(each(tab, ".body", "e.checkVisibility()"))
    tab.open(pages["sample"], scheme="dark", media="print")
    assert each(tab, "body", background) == ["rgb(255, 255, 255)"]
    assert all(each(tab, ".body", "e.checkVisibility()"))
