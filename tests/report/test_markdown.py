import html
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from report_samples import CHECKED, REPORT, claim, hostile_report, step

from verify.report import markdown, words
from verify.report.record import Passage, Report

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TRICKY = st.lists(st.sampled_from([*"ab1 \n\\`*_[]()<>|&~$#!-+=.:", "1. ", "&lt;"]), max_size=12)


def test_a_claim_has_its_words_statement_cases_steps_and_foundations():
    text = markdown.render(REPORT)
    for expected in [
        "> Every bar with `$mn \\ge 1$` squares is won\n>\n> — `lessons/chomp.md:15`, read as "
        "`least = 1`\n\n```python\ngiven(n >= least)\n",
        "- Enumerated: 464 cases by the interpreter; (a, b) for b in range(30) for a in",
        "| 12 | &emsp;`assert a \\| b >= 0` | z3 | 464 |",
        "the solver ran out of budget | **not proved** | 0 |",
        "- Lemmas: `claims/chomp.py::two_rows`",
        "- Rests on, without proof: Gelfond-Schneider",
        "- Confirmed by: cvc5 on 1 of 2 solver steps",
        "**Error** `claims/broken.py:3:10`",
    ]:
        assert expected in text


def test_the_order_of_results_does_not_matter():
    assert markdown.render(replace(REPORT, claims=REPORT.claims[::-1])) == markdown.render(REPORT)


def test_checked_does_not_read_as_proved():
    text = markdown.render(Report((CHECKED,)))
    assert "✓" not in text
    assert "proved" not in text.lower().replace("not proved", "")


def test_hostile_text_makes_no_markup():
    blocks = GITHUB.parse(markdown.render(hostile_report()))
    kinds = {token.type for block in blocks for token in [block, *(block.children or [])]}
    assert not kinds & {"html_block", "html_inline", "link_open", "image"}
    assert sum(block.type == "heading_open" for block in blocks) == 2 + len(REPORT.claims)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TRICKY.map("".join).filter(str.strip))
def test_any_text_reads_back_as_written(text):
    passages = (Passage("a.md", 1, 1, words.one_line(text)),)
    result = claim(title=text, message=text, steps=(step(7, text),), passages=passages)
    page = GITHUB.render(markdown.render(Report((result,))))
    shown = html.escape(words.one_line(text), quote=False)
    for expected in ["<h3>{}</h3>", "<p>{}</p>", "<td>{}</td>", "<td><code>{}</code></td>"]:
        assert expected.format(shown) in page
    quoted = page.partition("<blockquote>\n")[2].replace("<code>", "").replace("</code>", "")
    assert quoted.startswith(f"<p>{shown}</p>")
