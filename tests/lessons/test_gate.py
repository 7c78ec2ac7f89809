"""Holding a run to its lessons, and drafting the claims that it then asks for."""

import pytest
from projects import command, python

import verify
from verify.run.coverage import measure

CLAIM = """
@claim(source=quote("../lessons/a.md", "a pile of <<n>> is lost"))
def lost(n: int):
    show(n % 4 == 0)
"""
TABLE = "| Pile | Outcome | Why |\n|-|-|-|\n| 3 | W | take them all |\n| 4 | L | no way out |\n"


def standing(course):
    [file], errors = measure(course.root / "lessons/a.md", [])
    assert not errors
    return [one.status for one in file.statements]


@pytest.mark.parametrize(
    ("lesson", "status"),
    [
        ("Thus, for example, a pile of 20 is lost!", "tied"),
        ("**Four piles:** a pile of 20 is lost.", "tied"),
        ("Theorem 2 (Bouton). A pile of 20 is lost.", "tied"),
        ("It is false that a pile of 20 is lost.", "partly"),
        ("**False:** a pile of 20 is lost.", "partly"),
        ("**21 too:** a pile of 20 is lost.", "partly"),
        ("A pile of 20 is lost, or not.", "partly"),
        ("But a pile of 20 is lost.", "partly"),
        ("A pile of 20 is lost, and 21.", "partly"),
        ("A pile of 20 is lost $\\times$.", "partly"),
        ("They say a pile of 20 is lost. <!-- waive: hearsay -->", "waived"),
    ],
)
def test_a_sentence_is_tied_only_whole(course, lesson, status):
    course.write("lessons/a.md", lesson)
    course.claims(CLAIM)
    assert standing(course) == [status]


@pytest.mark.parametrize(
    ("lesson", "options", "row", "status"),
    [
        (TABLE, '"Pile", columns=["Pile", "Outcome"]', "tuple[int, bool]", "tied"),
        (TABLE, '"Pile", columns=["Pile"]', "int", "partly"),
        ("|Pile|Outcome|\n|-|-|\n|3|W|", '"Pile | Outcome"', "tuple[int, bool]", "tied"),
        ("|Pile|Outcome|\n|-|-|\n|3|W|", '"Outcome"', "tuple[int, bool]", "partly"),
        ("1\t1\n2\t4", '"1", header=False', "tuple[int, int]", "tied"),
        ("1\t1\n2\t4", '"1", header=True', "tuple[int, int]", "tied"),
        (
            "|Pile|3|4|\n|-|-|-|\n|Outcome|W|L|\n|Why|all|none left|",
            '"Pile", sideways=True, columns=["Pile", "Outcome"]',
            "tuple[int, bool]",
            "tied",
        ),
        (
            "|Pile|3|4|\n|-|-|-|\n|Outcome|W|L|",
            '"Pile", sideways=True',
            "tuple[int, bool]",
            "partly",
        ),
        (
            "|Pile|3|4|\n|-|-|-|\n|Take|3|0|",
            '"Pile", sideways=True, columns=["Pile"]',
            "int",
            "uncovered",
        ),
    ],
)
def test_a_table_is_tied_when_its_values_and_their_headers_are(
    course, lesson, options, row, status
):
    source = f'table("../lessons/a.md", {options}, into="rows")'
    course.read("lessons/a.md", lesson, source, f"rows: list[{row}]")
    assert standing(course) == [status]


def test_the_setting_holds_only_a_run_on_all_of_the_claims(course):
    course.write("pyproject.toml", '[tool.verify]\nlessons = ["lessons"]')
    course.write("lessons/a.md", "A pile of 20 is lost.")
    course.write("lessons/new/b.txt", "Every prime is odd.")
    course.claims(CLAIM)
    report = verify.check(jobs=1)
    assert (report.exit_status, report.unjudged) == (1, False)
    assert [(one.file, one.cover) for one in report.lessons] == [
        ("lessons/a.md", "all"),
        ("lessons/new/b.txt", "all"),
    ]
    for some in (verify.check("claims", jobs=1), verify.check(keyword="lost", jobs=1)):
        assert (some.exit_status, some.unjudged) == (0, True)
    assert verify.check(cover="theorems", jobs=1).exit_status == 0
    assert verify.check("claims", lessons="lessons/new", jobs=1).exit_status == 1


@pytest.mark.parametrize(
    ("file", "content", "arguments", "cause"),
    [
        ("lessons/b.md", "<!-- waive: x -->", "--lessons lessons", "no passage to waive"),
        ("lessons/b.tex", b"caf\xe9", "--lessons lessons", "not UTF-8"),
        ("empty/b.png", "", "--lessons empty", "holds no lesson"),
        ("b", "", "--lessons lesons", "no such file"),
        ("b", "", "--cover all", "no lesson to cover"),
        ("pyproject.toml", '[tool.verify]\ncover = "most"', "", "`cover` must be"),
        ("pyproject.toml", '[tool.verify]\nlessons = [".."]', "", "outside the project"),
    ],
)
def test_bad_input_is_status_2(course, file, content, arguments, cause):
    course.write("lessons/a.md", "A pile of 20 is lost.")
    course.claims(CLAIM)
    course.write(file, content)
    ran = command("check", "--jobs", 1, *arguments.split())
    assert ran.status == 2 and cause in ran.out + ran.err


def test_a_draft_ties_every_passage_once_it_is_filled_in(course):
    lesson = (
        "A pile of 20 is lost. From twenty-one stones, take 1, 2 or 3 and reach $(4, 0)$.\n\n"
        'The "sum" $\\sum_{k=1}^n k$ is $\\frac{n(n+1)}{2}$ if $n \\ge 1$ and $n \\in S$.\n\n'
        f"{TABLE}\nThen:\n\n|n|1|2|\n|-|-|-|\n|Square|1|4|\n"
    )
    course.write("lessons/a.md", lesson)
    course.claims(CLAIM)
    draft = command("draft", "lessons/a.md").out
    assert "A pile of" not in draft
    assert "From <<stones>> stones, take <<value>> or <<value_2>> and reach <<value_3>>." in draft
    assert "rule: bool" in draft and "n: int" in draft and "sideways=True" in draft
    course.write("claims/draft.py", draft)
    assert {one.verdict for one in verify.check("claims/draft.py", jobs=1).claims} == {"error"}
    course.write("claims/draft.py", draft.replace("show(...)", "show(True)"))
    assert set(standing(course)) == {"tied"}
    assert command("draft", "lessons/a.md").out == ""


@pytest.mark.parametrize(
    ("named", "part", "status"),
    [
        ("a", "A pile of 20 is \\x.", "partly"),
        ("a", "\\y{A pile of 20 is lost}.", "partly"),
        ("a", "\\odd{A pile of 20 is lost}.", "unread"),
        ("b", "A pile of 20 is lost. \\z", "tied"),
    ],
)
def test_the_words_of_a_macro_must_be_quoted_too(course, named, part, status):
    course.write("a.tex", "\\def\\x{lost or not}\\def\\y#1{Not #1}\\def\\z{Hello.}\\input{b}")
    course.write("b.tex", part)
    course.claims(CLAIM.replace("lessons/a.md", f"{named}.tex"))
    (_, file), errors = measure(course.root / "a.tex", [])
    assert ([one.status for one in file.statements], errors) == ([status], [])


def test_pytest_fails_a_lesson_that_is_not_covered(course):
    course.write("pyproject.toml", '[tool.verify]\nlessons = ["lessons"]')
    course.write("lessons/a.md", "A pile of 20 is lost, or not.")
    course.claims(CLAIM)
    ran = python("-m", "pytest", "--verify", "-q")
    assert "lessons/a.md:1: partly" in ran.out and "1 failed, 1 passed" in ran.out
