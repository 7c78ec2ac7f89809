import time
import unicodedata

import pytest

from verify.language.source import SourceError
from verify.lessons.quotes import QUOTE_LIMIT
from verify.lessons.readers.files import read_lesson

PILE = "a pile of <<n>> is lost"


@pytest.mark.parametrize(
    ("name", "lesson", "line"),
    [
        ("a.md", "A pile of 20 is lost.", 1),
        ("a.md", "# Title\n\nSo a\npile   of\n20 is\nlost.", 3),
        ("a.md", "A **pile of** _20_ is ***lost***.", 1),
        ("a.md", "A **pi**le of **$20$** is `lost`.", 1),
        ("a.md", 'A [pile](https://example.org/a_(b) "21") of \\(20\\) is [lost][ref].', 1),
        ("a.md", "A&nbsp;pile of&#32;20[^1] is <em>lost</em>\\.", 1),
        ("a.md", "> A pile\n> of 20\n> is lost.", 1),
        ("a.md", "1. first\n2. > - A pile\n   >   of 20\\\n   >   is lost.", 2),
        ("a.md", "---\ntitle: a pile of 3 is lost\n---\nA pile of 20 is lost.", 4),
        ("a.md", "+++\ntitle = 'a pile of 3 is lost'\n+++\nA pile of 20 is lost.", 4),
        ("a.md", "---\nA pile of 20 is lost.\n\n---\n", 2),
        ("a.md", "<!-- a pile of 3 is lost\n\n-->\nA pile <!-- big --> of 20 is lost.", 4),
        ("a.md", "Write `<!--`. A pile of 20 is lost. Write `-->`.", 1),
        ("a.md", "```verify\n# a pile of 3 is lost\n```\n## A pile of 20 is lost ##", 4),
        ("a.md", "A pile of 20 is lost.\n\n[x]: y 'a pile of 3 is lost'", 1),
        ("a.md", "<details>\n<summary>A pile of 20 is lost</summary>\n</details>", 2),
        ("a.tex", "A \\emph{pile} of~$20$ is {\\bf lost}.", 1),
        ("a.tex", "% a pile of 3 is lost\nA pile % big\n  of \\(20\\)\\, is \\textbf{lost}.", 2),
        ("a.tex", "5\\% know: a pile of \\[ 20 \\] is\\ lost.", 1),
        ("a.tex", "\\title{a pile of 3 is lost}\n\\begin{document}\nA pile of 20 is lost.", 3),
        ("a.tex", "\\iffalse a pile of 3 is lost\\fi\nA pile of \\num{20} is lost\\label{a}.", 2),
        ("a.tex", "A pile of 20 is lost.\n\\end{document}\nA pile of 3 is lost.", 1),
        ("a.txt", "100% sure: A PILE\u00a0OF $$20$$\u202fIS LO\u00adST", 1),
        ("a.txt", "A pile of 20 [waive: a pile of 3 is lost] is lost", 1),
        ("a.txt", "Title\r\n\r\nA pile of\r\n20 is lost".encode("utf-16"), 3),
        ("my leçon.md", "# Title\r\rA pile of 20 is lost".encode("utf-8-sig"), 3),
    ],
)
def test_the_way_of_typing_changes_nothing(course, name, lesson, line):
    tied = course.quote(name, lesson, PILE, "n: int")
    (passage,) = tied.passages
    assert (tied.values, passage.file, passage.line) == ((20,), name, line)
    assert passage.values == {"n": "20"}
    assert [fixed.value for fixed in tied.claim.fixed] == [20]


@pytest.mark.parametrize(
    ("name", "lesson", "words"),
    [
        ("a.md", "the player’s “best” move", 'player\'s "best" move'),
        ("a.tex", "the ``best'' or \\enquote{worst} move", "the “best” or 'worst' move"),
        ("a.md", unicodedata.normalize("NFD", "Erdős and Bézout"), "erdős and BÉZOUT"),
        ("a.tex", "by B\\'{e}zout", "by Bézout"),
        ("a.txt", "so $m n \\geq 2$ holds", "mn ≥ 2"),
        ("a.md", "so *n* ≤ 4 − *k*", "$n\\le4-k$"),
        ("a.tex", "at $\\left( a, a+1 \\right)$", "at (a,a + 1)"),
        ("a.md", "has n<sup>2</sup> or n² cells", "has n^2 or n^2 cells"),
        ("a.md", "so 2 * n and x_1", "2*n and $x_1$"),
        ("a.md", "$$\na &= b \\\\\n&= c\n$$", "a = b = c"),
        ("a.md", "see [the rule](a.md) here", "see [the rule](a.md)"),
        (
            "a.md",
            "bite (2,\n1) if $n\n+ 1\n> 0$, leaving\n1. Then",
            "(2, 1) if n + 1 > 0, leaving 1",
        ),
        ("a.md", "> so $n\n> > 0$ holds", "so n > 0 holds"),
        ("a.md", "it\\'s a win\\! Yes", "it's a win!"),
        ("a.tex", "the ``first’’ play\\-er", '"first" player'),
        ("a.txt", "* 5 is lost and so is 10\n* next", "5 is lost and so is 10"),
        ("a.txt", "if $n \\equiv 0\\pmod 5$", "n ≡ 0 (mod 5)"),
        ("a.md", "by {eq}`sum` and {ref}`this <x>`", "by {eq}`sum` and {ref}`this <x>`"),
        ("a.tex", "it is a P\\@. So", "a P\\@. So"),
        ("a.tex", "\\odd{A pile of 20}", "A pile of 20"),
        ("a.md", "a first-player win", "player win"),
        ("a.md", "那么先手必胜了", "先手必胜"),
    ],
)
def test_spellings_that_are_the_same(course, name, lesson, words):
    assert course.quote(name, lesson, words).passages[0].line in (1, 2)


@pytest.mark.parametrize(
    ("lesson", "words"),
    [
        *((f"a pile of {n}.", "a pile of 2") for n in ("21", "2.5", "2,000", "2 000", "2k", "2%")),
        *((f"a pile of {n}.", "a pile of 2") for n in ("2^5", "2²", "2½", "2/3", "2 + 1", "2-1")),
        *((f"a pile of {n}.", "a pile of 2") for n in ("2 million", "$2\\sqrt{2}$", "**2**1")),
        *((f"so {n} is lost", "5 is lost") for n in ("15", "-5", "−5", "2.5", ".5", "$- 5$")),
        *((f"so {n} is lost", "5 is lost") for n in ("2^5", "n - 5", "1/5", "minus 5", "1,5")),
        *((f"{n} wins", "one wins") for n in ("someone", "twenty-one", "a hundred and one")),
        *((f"take {n}", "take two") for n in ("two hundred", "two and a half", "two-thirds")),
        ("it is irrational", "rational"),
        ("a non-losing pile", "losing pile"),
        ("Alice can't win", "Alice can"),
        ("the café", "the cafe"),
        ("take 1 2 now", "take 12 now"),
        ("take 12 now", "take 1 2 now"),
        ("take 2*3 now", "take 23 now"),
        ("so $2^{n}+1$", "2^{n+1}"),
        ("so $a \\leftarrow b$", "a \\le"),
    ],
)
def test_words_edited_into_longer_ones_do_not_match(course, lesson, words):
    with pytest.raises(SourceError, match="does not have the words"):
        course.quote("a.md", lesson, words)


def test_a_stale_quote_shows_the_nearest_passage(course):
    lesson = "A pile is small.\n\nNobody has lost yet.\n\nA pile of 20 stones is won.\n"
    with pytest.raises(SourceError) as raised:
        course.quote("a.md", lesson, "a pile of <<n>> stones is lost", "n: int")
    assert (raised.value.file, raised.value.line) == ("claims/all.py", 2)
    assert raised.value.cause.endswith('a.md:5  "A pile of 20 stones is won."')


def test_an_ambiguous_quote_lists_its_matches(course):
    with pytest.raises(SourceError, match="matches 2 times") as raised:
        course.quote("a.md", "A pile of 4 is lost.\n\nA pile of 8 is lost.", PILE, "n: int")
    assert raised.value.cause.split("\n  ")[1:] == [
        'a.md:1  "A pile of 4 is lost."',
        'a.md:3  "A pile of 8 is lost."',
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("$**$", "needs some words"),
        ("a" * (QUOTE_LIMIT + 1), "over the limit"),
    ],
    ids=["markup", "long"],
)
def test_quotes_that_could_not_tie_anything(course, words, cause):
    with pytest.raises(SourceError, match=cause):
        course.quote("a.md", "Words.", words)


def test_a_parameter_read_twice_must_agree(course):
    source = "[quote('../a.md', 'take <<n>>'), quote('../a.md', 'left <<n>>')]"
    assert course.read("a.md", "Take 4.\nLeft four.", source, "n: int").values == (4,)
    with pytest.raises(SourceError, match=r"a\.md:2:1: `n` is 5 here, but 4 at a\.md:1"):
        course.read("a.md", "Take 4.\nLeft five.", source, "n: int")


def test_quotes_on_steps_are_found_at_any_depth(course):
    course.write("a.md", "First this.\n\nThen that.\n\nAnd so on.")
    source = """
        @argument
        def reason(n: int):
            assert n == n, quote("../a.md", "and so on")

        @claim
        def it(n: int):
            show(True)
            if n > 0:
                assert n > 0, quote("../a.md", "first this")
            else:
                for k in range(2):
                    assert k >= 0, quote("../a.md", "then that")
            reason(n)
    """
    found = course.tie(source).step_passages
    assert {quote.words: passage.line for quote, passage in found.items()} == {
        "first this": 1,
        "then that": 3,
        "and so on": 5,
    }
    course.write("a.md", "First this.\n\nThen that.")
    with pytest.raises(SourceError, match="and so on"):
        course.tie(source)


def test_a_lesson_is_parsed_once_and_again_after_an_edit(course):
    read = []
    for pile in (20, 20, 21):
        assert course.quote("a.md", f"A pile of {pile} is lost", PILE, "n: int").values == (pile,)
        read.append(read_lesson(course.root / "a.md"))
    assert read[0] is read[1] is not read[2]


def test_an_edit_to_a_file_that_had_settled_is_seen(course, monkeypatch):
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 60)
    for pile in (20, 200):
        assert course.quote("a.md", f"A pile of {pile} is lost", PILE, "n: int").values == (pile,)


def test_a_lesson_outside_the_project_is_not_read(course, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "private.md"
    outside.write_text("some private words")
    (course.root / "link.md").symlink_to(outside)
    (course.root / "folder").symlink_to(outside.parent)
    relative = f"../../{outside.parent.name}/private.md"
    for path in (str(outside), relative, "../link.md", "../folder/private.md"):
        with pytest.raises(SourceError, match="outside the project"):
            course.read("a.md", "", f"quote({path!r}, 'some')", "")


@pytest.mark.parametrize("path", ["../none.md", "..", "a\0b", "x" * 5000], ids=range(4))
def test_a_path_that_is_no_lesson_is_reported_at_the_claim(course, path):
    with pytest.raises(SourceError, match=r"claims/all\.py:2:\d+: the lesson"):
        course.read("a.md", "", f"quote({path!r}, 'some')", "")


def test_a_tex_operator_is_its_name(course):
    lesson = "Play lasts $\\max(m, 20) - 1$ moves."
    tied = course.quote("a.md", lesson, "lasts max(m, <<n>>) - 1 moves", "n: int")
    assert tied.values == (20,)


def test_the_nearest_passage_runs_into_its_displayed_formula(course):
    with pytest.raises(SourceError) as raised:
        course.quote("a.md", "Raise it again:\n\n$$t^a = 3.$$", "Raise it again: $$t^a = 2$$")
    assert raised.value.nearest.end_line == 3
