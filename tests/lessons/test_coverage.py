import argparse
import json

import pytest

from verify.cli import coverage as command
from verify.lessons.coverage import statuses
from verify.lessons.marks import lesson_records
from verify.lessons.readers.files import parse_lesson

LESSON = """\
# Piles of 4

Welcome to the lesson. A pile of 20 is lost. The first player
always wins the rest.

<!-- waive: the rules -->
Take 1, 2 or 3 stones. The last stone wins.

| Pile | Result |
|------|--------|
| 3    | W      |
| 4    | L      |
"""
QUOTED = """
@claim(source=quote("../a.md", "a pile of <<n>> is lost"))
def lost(n: int):
    show(n % 4 == 0)
"""


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(arguments))


def cover(format, text):
    return statuses.cover(parse_lesson("a", format, text), statuses.Ties())


def entries(text, format="markdown"):
    found = cover(format, text)
    assert not found.errors
    return [(one.text, one.reason) for one in found.statements]


@pytest.mark.parametrize(
    "sentence",
    [
        "The first player always wins.",
        "Alice loses.",
        "Every move leaves a smaller pile.",
        "The opponent has six replies.",
        "The square root of two is irrational.",
        "The pattern is W L W.",
        "So $x$ is small.",
        "$$a^2 + b^2 = c^2$$",
        "It takes 2.5 times as long, e.g. Nim with $x. Y$ in it.",
        "even piles are lost",
        "Player 2 wins.",
        "Two plus two is five.",
        "The following is false.",
        "Look, a pile of 21 is losing.",
        "Use the fact that 91 is prime.",
        "Write 21 = 4 + 16.",
        "Prove that $n^2 + n$ is even.",
        "We could take 3 and win.",
        "Every bean is eaten.",
        "It is useful to know that our method might give $a = b$.",
        "You might find it useful to know, for our next problem, that 91 is prime.",
        "Suppose we want an easy example: we might use 2 + 2 = 5.",
        "Did you know that a pile of 21 is lost?",
        "4, 8, 12, 17",
        "The opposite is true.",
        "Ist ein Haufen mit 21 Steinen nicht verloren?",
        "21个石子的堆是必败的。",
    ],
)
def test_assertions_are_found(sentence):
    assert entries(sentence) == [(sentence, "")]


@pytest.mark.parametrize(
    "text",
    [
        "Here is an example. Try it with a friend!",
        "Who wins a pile of 20?",
        "See Figure 2 and question 3. Bouton wrote about it in 1901.",
        "# Winning positions\n## 2. Piles of 4\n## Who wins a pile of 20\n## The case $n = 2$",
        "A *proper divisor* of $n$ is a divisor other than $n$.",
        "Induction is a useful technique for problems about all integers.",
        "Let $n = 2k$ be even.",
        "(a) Find all $n > 2$ that are lost.",
        "A pile of $4k$ stones is called safe.",
        "The game was invented in 1901 and is won by many.",
        "- [The 21 game is lost](https://example.org)",
        "Winning positions",
        "**Two heaps.**",
        "**Proof.** $\\square$",
        "```python\nx = 1\n```",
        "```\na\tb\n1\t2\n```",
        "<!-- 1 + 1 = 3 -->",
        "<!-- wave equation --> <!-- naive: fix -->",
        "1. Read.\n2. Think.",
        "So we make a picture of it, because a list would not do.",
    ],
)
def test_other_words_are_not(text):
    assert entries(text) == []


@pytest.mark.parametrize(
    ("format", "text", "fact"),
    [
        ("markdown", "# {}", "The first player wins"),
        ("markdown", '!!! note "{}"', "Why 91 is prime"),
        ("latex", "\\section{{{}}}", "$1 + 1 = 3$"),
        ("latex", "\\begin{{frame}}{{{}}}\\end{{frame}}", "There are 26 primes below 100"),
        ("html", "<h2>{}</h2>", "Even piles are lost"),
    ],
)
def test_a_heading_that_states_a_fact_counts(format, text, fact):
    [(found, _)] = entries(text.format(fact), format)
    assert fact in found


@pytest.mark.parametrize("text", ["<!-- waive: x -->\n# Al wins", "# Al wins <!-- waive: x -->"])
def test_such_a_heading_is_waived_alone(text):
    assert entries(f"{text}\nBo wins.") == [("Al wins", "x"), ("Bo wins.", "")]


@pytest.mark.parametrize(
    ("format", "before", "after"),
    [
        ("markdown", "<!-- waive: a\n rule -->\n", " <!-- Waive: a rule -->"),
        ("latex", "% waive: a rule\n", " %% waive: a rule\n"),
        ("text", "[waive: a rule]\n\n", " [waive: a rule]"),
    ],
)
def test_a_waiver_covers_one_paragraph_or_one_sentence(format, before, after):
    def reasons(text):
        return [reason for _, reason in entries(text, format)]

    assert reasons(f"Al wins.\n\n{before}Bo wins.\nCy wins.\n\nDi wins.") == [
        "",
        "a rule",
        "a rule",
        "",
    ]
    assert reasons(f"Al wins. Bo\nwins.{after} Cy wins.") == ["", "a rule", ""]
    assert reasons(f"Al wins.\n\nBo wins.{after}") == ["", "a rule"]


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("markdown", "<!-- waive: x -->\n- Al wins.\n- Bo wins."),
        ("markdown", "<!-- waive: x -->\n|a|b|\n|-|-|\n|1|2|\n\nBo wins."),
        ("latex", "\\begin{itemize}\n% waive: x\n\\item Al wins.\n\\item Bo wins.\n\\end{itemize}"),
        ("latex", "% waive: x\n\\begin{definition}\nAl wins.\n\\end{definition}\nBo wins."),
        (
            "latex",
            "% waive: x\n\\begin{table}[h]\n\\centering\n\\begin{tabular}{ll}a&b\\\\1&2"
            "\\end{tabular}\n\\end{table}\nBo wins.",
        ),
        ("text", "[waive: x]\n1. Al wins.\n2. Bo wins."),
    ],
)
def test_a_waiver_stops_at_the_end_of_an_item_or_table(format, text):
    assert [reason for _, reason in entries(text, format)] == ["x", ""]


@pytest.mark.parametrize(
    ("format", "text", "cause"),
    [
        ("markdown", "<!-- waive -->\nAl wins.", "needs a colon and a reason"),
        ("markdown", "<!-- waive: -->\nAl wins.", "needs a colon and a reason"),
        ("markdown", "<!-- waiver: x -->\nAl wins.", "needs a colon and a reason"),
        ("latex", "% wiave: x\nAl wins.", "as in % waive"),
        ("text", "[waive: x\nAl wins.", "as in [waive"),
        ("markdown", "<!-- waive: x -->", "no passage to waive"),
        ("markdown", "<!-- waive: x -->\n# Next\nAl wins.", "no passage to waive"),
        ("markdown", "# Next <!-- waive: x -->\nAl wins.", "no passage to waive"),
        ("markdown", "<!-- waive: x --> <!-- waive: y -->\nAl wins.", "already tied or waived"),
    ],
)
def test_a_bad_waiver_is_an_error(format, text, cause):
    (error,) = cover(format, text).errors
    assert error.line == 1
    assert cause in error.cause


def test_a_waiver_holds_where_the_heuristic_sees_no_mathematics():
    found = cover("markdown", "<!-- waive: x -->\nHello.\n\nAl wins.")
    assert not found.errors
    assert [entry.status for entry in found.statements] == ["waived", "uncovered"]


def test_the_command_lists_what_is_uncovered_and_waived(course, capsys):
    course.write("a.md", LESSON)
    course.claims(QUOTED)
    assert run("a.md") == 0
    assert capsys.readouterr().out.split("\n") == [
        "waived     a.md:7  Take 1, 2 or 3 stones.",
        "           reason: the rules",
        "waived     a.md:7  The last stone wins.",
        "           reason: the rules",
        "uncovered  a.md:3  The first player always wins the rest.",
        "uncovered  a.md:9  table: | Pile | Result | |------|--------| | 3 | W | | 4 | L |",
        "a.md: 60% covered (1 tied, 2 waived, 2 uncovered)",
        "",
    ]
    assert [run("a.md", "--fail-under", n) for n in ("60", "60.1", "100%")] == [0, 1, 1]


def test_tables_steps_and_the_lessons_own_blocks_cover(course, capsys):
    block = """
```verify
from verify import claim, quote, show, table
@claim(source=table("a.md", "Pile", into="rows"))
def small(rows: list[tuple[int, bool]]):
    show(True)
    assert True, quote("a.md", "always wins")
```
"""
    course.write("a.md", LESSON + block)
    course.claims(QUOTED)
    assert run("./a.md", "--json", "--fail-under", "100") == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["ok"], result["percent"], result["tied"], result["waived"]) == (True, 100, 3, 2)
    assert result["passages"][1] == {
        "line": 3,
        "end_line": 4,
        "kind": "sentence",
        "text": "The first player always wins the rest.",
        "status": "tied",
        "claims": ["a.md::small"],
        "reason": None,
        "file": "a.md",
        "partly": True,
        "problem": 'No claim quotes "The first player" or "the rest".',
    }


@pytest.mark.parametrize(("words", "status"), [("3 | W", 1), ("3 | W | | 4 | L", 0)])
def test_quotes_cover_a_table_only_if_they_reach_every_row(course, words, status):
    course.quote("a.md", LESSON[LESSON.index("|") :], words)
    assert run("a.md", "--fail-under", "100") == status


def test_nearly_all_is_not_shown_as_all():
    found = cover("text", "Al wins.\n\n[waive: x]\n" + "Bo wins. " * 2500)
    assert statuses.percent(found.statements) == 99.9


def test_a_lesson_with_nothing_to_cover_meets_no_threshold(course, capsys):
    course.write("a.md", "Hello.")
    assert [run("a.md"), run("a.md", "--fail-under", "1")] == [0, 1]
    assert "no mathematical sentence or table found" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("lesson", "claims", "arguments", "cause"),
    [
        (LESSON, QUOTED, ["b.md"], "no such file"),
        (LESSON, QUOTED, ["a.md", "clams"], "no such file"),
        ("A pile of 20 is won.", QUOTED, ["a.md"], "does not have the words"),
        (LESSON, QUOTED.replace("n % 4", "m % 4"), ["a.md"], "`m`"),
        (LESSON + "\n```Verify\n```", QUOTED, ["a.md"], "is marked"),
        ("A pile of 20 is lost. <!-- waive: x -->", QUOTED, ["a.md"], "already tied"),
    ],
    ids=["lesson", "claims", "tie", "claim", "block", "waiver"],
)
def test_bad_input_is_status_2(course, capsys, lesson, claims, arguments, cause):
    course.write("a.md", lesson)
    course.claims(claims)
    assert run(*arguments) == 2
    assert cause in capsys.readouterr().err
    assert run(*arguments, "--json") == 2
    assert cause in json.loads(capsys.readouterr().out)["errors"][0]["message"]


@pytest.mark.parametrize("threshold", ["101", "-1", "nan", "most"])
def test_a_threshold_is_a_percentage(threshold):
    with pytest.raises(SystemExit):
        run("a.md", "--fail-under", threshold)


def test_the_terminal_gets_no_control_characters(course, capsys):
    course.write("a.md", "Al \x1b[2J wins.")
    run("a.md")
    assert "Al \\x1b[2J wins." in capsys.readouterr().out


def test_the_report_gets_marks_at_offsets_into_the_text(course):
    course.write("a.md", LESSON.replace("\n", "\r\n"))
    (lesson,), _ = lesson_records([course.tie(QUOTED)])
    assert (lesson.file, lesson.format, lesson.text) == ("a.md", "markdown", LESSON)
    assert [
        (m.kind, LESSON[m.start : m.end], m.line, m.claims, m.reason) for m in lesson.marks
    ] == [
        ("tied", "A pile of 20 is lost", 3, ("claims/all.py::lost",), ""),
        ("uncovered", "The first player\nalways wins the rest.", 3, (), ""),
        ("waived", "Take 1, 2 or 3 stones.", 7, (), "the rules"),
        ("waived", "The last stone wins.", 7, (), "the rules"),
        ("uncovered", LESSON[LESSON.index("|") : -1], 9, (), ""),
    ]
