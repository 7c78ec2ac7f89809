"""Which words an editor is sent to, and what is said of them."""

import re
from xml.etree import ElementTree

import pytest
from projects import check, project, write, write_claims  # noqa: F401

from verify.report import github, jsonform, junit, markdown, page
from verify.report.advice import changed
from verify.report.review import reviews


def claim(name, quotes, params, *body):
    sources = ", ".join(f"quote('../a.md', {words!r})" for words in quotes)
    return f"@claim(source=[{sources}])\ndef {name}({params}):\n    {'; '.join(body)}\n"


def run(lesson, *claims):
    write("a.md", lesson)
    write_claims("claims/a.py", *claims)
    return jsonform.from_json(check("--lessons", "a.md").json)


def told(report):
    [review] = reviews(report)
    assert review.state == "not ready"
    return [(finding.kind, finding.passage.text, finding.advice) for finding in review.findings]


def test_a_value_that_stands_twice_is_told_apart_and_worked_out():
    square = claim("c", ["<<n>> squared is <<x>>"], "n: int, x: int", "show(n * n == x)")
    [(_, _, advice)] = told(run("So 7 squared is 7.", square))
    assert (
        advice == "The second time, it says 7, should be 49. Worked out, n * n comes to 49 (n = 7)."
    )


def test_a_value_that_is_read_twice_is_to_be_changed_twice():
    twice = claim("c", ["Take <<a>>", "Again <<a>>"], "a: int", "show(a == 4)")
    [(_, _, advice)] = told(run("Take 5.\n\nAgain five.", twice))
    assert advice.startswith("It says 5, should be 4. Also write four for five on line 3.")


def test_a_sound_sentence_is_not_blamed_for_a_wrong_value_that_it_shares():
    most = "Take at most <<most>>"
    limit = claim("limit", [most], "most: int", "show(most == 4)")
    quotes = [most, "From 23 take <<take>>"]
    example = claim("example", quotes, "most: int, take: int", "show(23 % (most + 1) == take)")
    report = run("Take at most 7.\n\nFrom 23 take 3.", limit, example)
    [(_, words, advice)] = told(report)
    assert words == "Take at most 7" and advice.startswith("It says 7, should be 4.")


def test_a_header_and_a_formula_in_a_correction_stay_text():
    header = "&lt;img src=x&gt; ::error:: ]]&gt;"
    rows = "@claim(source=table('../a.md', 'Even', into='rows'))\n"
    rows += "def c(rows: list[tuple[int, int]]):\n    show(all(b == 2 * a for a, b in rows))\n"
    less = claim("d", ["Just when <<rule>>"], "a: int, b: int, rule: bool", "show(rule == (a < b))")
    report = run(f"|Even|{header}|\n|-|-|\n|1|3|\n\nJust when $a<b+1$.", rows, less)
    assert told(report)[0][2].startswith('Under "<img src=x> ::error:: ]]>" it says 3')
    assert "<img" not in page.render(report) and "<b+" not in page.render(report)
    assert not re.search(r"(?<!\\)<img", markdown.render(report))
    assert "<img src=x>" in "".join(ElementTree.fromstring(junit.render(report)).itertext())


def test_a_deleted_sentence_is_missing_and_its_sound_neighbour_is_not_blamed():
    dice = claim("dice", ["Two dice show 8 with chance <<p>>"], "p: Real", "show(p == 5 / 36)")
    coins = claim("coins", ["All three coins agree with chance <<p>>"], "p: Real", "show(p > 0)")
    report = run("Two dice show 8 with chance 5/36.", dice, coins)
    [(kind, words, advice)] = told(report)
    assert (kind, words) == ("missing", "All three coins agree with chance <<p>>")
    for text in page.render(report), markdown.render(report), junit.render(report):
        assert advice in text and "line 0" not in text.lower()
    assert github.annotations(report)[0].startswith("::error file=a.md,title=missing::")


def test_a_value_that_cannot_be_read_is_shown_at_its_own_sentence_of_the_line():
    first = claim("first", ["Take <<a>> stones"], "a: int", "show(a == 2)")
    second = claim("second", ["Leave <<b>> stones of 9"], "b: int", "show(b == 7)")
    [(kind, words, advice)] = told(run("Take 2 stones. Leave many stones of 9.", first, second))
    assert (kind, words) == ("unconfirmed", "Leave many stones of 9.")
    assert advice.startswith("Cannot read <<b>>")


def test_a_lesson_is_not_ready_while_a_lemma_of_its_claim_is_in_error():
    lemma = "@claim\ndef lemma():\n    show(nothing)\n"
    user = claim("c", ["Take <<a>> stones"], "a: int", "show(a == 2)", "lemma()")
    [(kind, words, advice)] = told(run("Take 2 stones.", lemma, user))
    assert (kind, words) == ("unconfirmed", "Take 2 stones.")
    assert "lemma" in advice


def test_one_reworded_sentence_does_not_list_the_others_of_its_claim_as_unchecked():
    quotes = ["You take at most <<most>> stones", "A pile of <<n>> is lost"]
    both = claim("c", quotes, "most: int, n: int", "show(n == most + 1)")
    report = run("You take up to 2 stones.\n\nA pile of 3 is lost.\n\nA pile of 4 is won.", both)
    assert [(kind, words) for kind, words, _ in told(report)] == [
        ("reworded", "You take up to 2 stones."),
        ("uncovered", "A pile of 4 is won."),
    ]


@pytest.mark.parametrize(
    ("lesson", "title"), [("# Nim\n\n## Rules\n", "Nim"), ("# Rules\n\n# Play\n", "a.md")]
)
def test_a_lesson_is_not_named_after_one_of_its_sections(lesson, title):
    assert reviews(run(lesson))[0].title == title


@pytest.mark.parametrize(
    ("text", "other", "parts"),
    [
        ("1, 10, 11, 1", "1, 10, 10, 1", ("1, 10, ", "11", ", 1")),
        ("142", "143", ("", "142", "")),
        ("1, 1", "1, 1, 1", ("1, 1", "", "")),
        (r"a \le b", "a < b", ("a ", r"\le", " b")),
    ],
)
def test_the_part_of_a_value_that_changes(text, other, parts):
    assert changed(text, other) == parts
