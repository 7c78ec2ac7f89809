"""What each format's reader shows, hides and leaves unread."""

import json

import pytest

from verify.language.source import SourceError
from verify.lessons.coverage.statuses import cover_all
from verify.lessons.readers.files import read_lesson
from verify.run.discovery import discover

PILE = "A pile of <<n>> is lost"
SAYS = "A pile of 20 is lost."


def notebook(*cells):
    return json.dumps({"cells": list(cells), "nbformat": 4}, indent=1)


def cell(text, kind="markdown", **more):
    return {"cell_type": kind, "source": text.splitlines(keepends=True), **more}


def statements(course, name, text, cover="all"):
    lesson = read_lesson(course.write(name, text))
    return [one for file in cover_all(lesson, {}, cover) for one in file.statements]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f'??? tip "Look"\n\n    === "One"\n\n        {SAYS}'),
        ("a.md", f":::{{note}}\n:class: x\n{SAYS}\n:::"),
        ("a.md", f":::tip[Look]\n{SAYS}\n:::"),
        ("a.md", f"Term\n\n:   Words.\n\n    {SAYS}"),
        ("a.md", f"Words.[^a]\n\n[^a]: Words.\n\n    {SAYS}"),
        ("a.md", f'<div class="x" markdown>\n\n{SAYS}\n\n</div>'),
        ("a.md", "> [!TIP]\n> A ==pile== of {--21--}{++20++} is lost."),
        ("a.md", "A pile of ~~21~~ $`20`$ is [lost]{.smallcaps}."),
        ("a.md", "$\\newcommand{\\n}{20}$\n\nA pile of $\\n$ is lost [@berlekamp, p. 3]."),
        ("a.qmd", f'::: {{.content-hidden when-format="pdf"}}\n{SAYS}\n:::'),
        (
            "a.mdx",
            f'import X from "x"\n\n<Tabs>\n    <Tab a={{1}}>\n    {SAYS}\n    </Tab>\n</Tabs>',
        ),
        ("a.ipynb", notebook(cell("x = 1", "code"), cell('"A" pile…\n\nA pile of\n$20$ is lost.'))),
        ("a.ipynb", notebook(cell("x", "code", outputs=[{"data": {"text/markdown": SAYS}}]))),
        ("a.html", "<html><head><title>x</title><body><p>A pile of \\(20\\)&nbsp;is <b>lost</b>."),
        ("a.html", "<p>A pile of <math><mn>20</mn></math> is lost.</p>"),
        ("a.html", '<p>A pile of <script type="math/tex">20</script> is lost.</p>'),
        ("a.ptx", "<p>A pile<idx>é</idx> of <m>20</m> is <delete>won</delete> lost.</p>"),
        ("a.tex", "\\newenvironment{x}{%\n% }\n}%\n{lost.}\\begin{x}A pile of 20 is \\end{x}"),
        ("a.tex", "\\def\\pile#1#2{#2 of $#1$}\nA \\pile{20}{pile} is lost."),
        ("a.tex", "\\newcommand\\p[1][20]{pile of #1}\\let\\q\\p A \\q{} is lost."),
        ("a.tex", "\\let\\e\\emph\\renewcommand{\\emph}[1]{\\e{#1}}A \\emph{pile} of 20 is lost."),
        (
            "a.tex",
            f"\\newenvironment{{tip}}{{\\begin{{quote}}}}{{\\end{{quote}}}}\\begin{{tip}}{SAYS}\\end{{tip}}",
        ),
        ("a.tex", "\\newif\\ifbig\\bigtrue A pile of \\ifbig 20\\else 3\\fi{} is lost."),
        (
            "a.tex",
            "\\begin{frame}[t]{T}\\begin{itemize}"
            "\\item<2-> A pile of \\alert<3>{20} is lost.\\end{itemize}\\end{frame}",
        ),
    ],
)
def test_what_readers_see_is_quoted_and_counted(course, name, text):
    tied = course.quote(name, text, PILE, "n: int")
    assert tied.values == (20,)
    found = statements(course, name, text)
    assert "unread" not in {one.status for one in found}
    assert any(one.start <= tied.readings[0].start < one.end for one in found)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", f"~~{SAYS}~~"),
        ("a.md", f"<del>\n\n{SAYS}\n\n</del>"),
        ("a.md", f'<div style="display: none">\n\n{SAYS}\n\n</div>'),
        ("a.md", f"![{SAYS}](a.png) [{SAYS}]{{.hidden}}"),
        ("a.md", f"```{{note}}\n% {SAYS}\n<!-- {SAYS} -->\n```"),
        ("a.qmd", f"::: {{.content-hidden}}\n::: x\nWords.\n:::\n{SAYS}\n:::"),
        ("a.rmd", f"```{{r, include=FALSE}}\n# {SAYS}\n```"),
        ("a.mdx", f"{{/* Words.\n\n{SAYS} */}}"),
        ("a.ipynb", notebook(cell(SAYS, metadata={"tags": ["remove-cell"]}))),
        ("a.html", f"<script>// {SAYS}</script><p hidden>{SAYS}<p><s>{SAYS}</s>"),
        ("a.ptx", f"<p><!-- {SAYS} --><delete>{SAYS}</delete></p>"),
        ("a.tex", f"\\newcommand{{\\cut}}[1]{{}}\\cut{{{SAYS}}} \\note{{{SAYS}}}"),
        ("a.tex", f"\\newif\\ifkey\\ifkey {SAYS}\\fi \\iftrue\\else {SAYS}\\fi"),
        ("a.tex", f"\\excludecomment{{old}}\\begin{{old}}{SAYS}\\end{{old}}\\endinput {SAYS}"),
    ],
)
def test_what_they_do_not_see_is_neither(course, name, text):
    with pytest.raises(SourceError, match="does not have the words"):
        course.quote(name, text, PILE, "n: int")
    assert statements(course, name, text) == []


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("a.md", "```{odd}\nHello.\n```", "directive {odd}"),
        ("a.md", "Hello {odd}`there`.", "role {odd}"),
        ("a.md", "```{include} none.md\n```", "was not found"),
        ("a.md", "::: {.content-hidden}\nHello.", "nothing closes it"),
        ("a.md", '<table><tr><th>a<th>b<tr><td colspan="2">1</table>', "merged"),
        ("a.rmd", "Hello `r name`.", "computed"),
        ("a.mdx", "Hello {name}.", "computed"),
        ("a.mdx", "<Quiz />", "not in this file"),
        ("a.ipynb", notebook(cell("Hello.", "raw")), "raw cell"),
        ("a.html", '<iframe src="b.html"></iframe>', "not in this file"),
        ("a.ptx", "<p><odd>Hello.</odd></p>", "<odd>"),
        ("a.ptx", "<p><odd/></p>", "<odd>"),
        ("a.tex", "Hello \\odd{there}.", "\\odd"),
        ("a.tex", "\\def\\x{\\ifx a b\\fi}Hello \\x.", "\\x"),
        ("a.tex", "\\ifdraft Hello.\\fi", "\\ifdraft"),
        ("a.tex", "Hello $x\n\nthere.", "no closing"),
        ("a.tex", "Hello. \\end{odd}", "malformed"),
        ("a.tex", "\\input{/outside}", "not in the project"),
    ],
)
def test_what_is_not_understood_is_unread(course, name, text, why):
    unread = [one for one in statements(course, name, text) if one.status == "unread"]
    assert unread and why in unread[0].reason and unread[0].fails


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "!!! theorem\n    It is so."),
        ("a.md", '!!! note "Lemma 2"\n    It is so.'),
        ("a.md", "```{prf:corollary} Piles\n:label: x\nIt is so.\n```"),
        ("a.md", "> **Theorem 1.** It is so."),
        ("a.md", "> [!theorem] Piles\n> It is so."),
        ("a.md", "**Lemma.**\n\nIt is so."),
        ("a.qmd", "::: {#thm-piles}\nIt is so.\n:::"),
        ("a.html", '<div class="theorem"><p>It is so.</div>'),
        (
            "a.ptx",
            "<lemma><statement><p>It is so.</p></statement><proof><p>1 = 1</p></proof></lemma>",
        ),
        ("a.tex", "\\newtheorem{s}{Satz}\\begin{s}[Piles]It is so.\\end{s}"),
        ("a.tex", "\\begin{block}{Theorem}It is so.\\end{block}\\begin{remark}1 = 1\\end{remark}"),
        ("a.tex", "\\begin{lemma}\\input{b}\\end{lemma}"),
    ],
)
def test_only_theorems_must_be_covered_when_that_is_asked(course, name, text):
    course.write("b.tex", "It is so.")
    text += "" if name == "a.ptx" else f"\n\n{SAYS}"
    failing = [one.text for one in statements(course, name, text, "theorems") if one.fails]
    assert len(failing) == 1 and failing[0].endswith("It is so.")


@pytest.mark.parametrize(
    ("name", "text", "part"),
    [
        ("a.md", "```{include} parts/b.md\n```", "b.md"),
        ("a.qmd", "{{< include parts/b.qmd >}}", "b.qmd"),
        ("a.md", '--8<-- "parts/b.md"', "b.md"),
        ("a.rmd", '```{r child="parts/b.Rmd"}\n```', "b.Rmd"),
        ("a.tex", "\\include{parts/b}", "b.tex"),
        ("a.tex", "\\input parts/b.tex", "b.tex"),
        ("a.ptx", '<book><xi:include href="parts/b.ptx"/></book>', "b.ptx"),
    ],
)
def test_an_included_file_is_read_and_an_edit_to_it_is_seen(course, name, text, part):
    for pile in (20, 24):
        says = f"\nA pile of {pile} is lost."
        course.write(f"parts/{part}", f"<p>{says}</p>" if name == "a.ptx" else says)
        tied = course.quote(name, text, PILE, "n: int")
        assert tied.values == (pile,)
        assert (tied.passages[0].file, tied.passages[0].line) == (f"parts/{part}", 2)


def test_macros_come_from_the_preamble_and_the_projects_own_packages(course):
    course.write("mine.sty", "\\newcommand{\\start}{20}")
    course.write("b.tex", "A \\heap{} of $\\start$ is lost.")
    text = "\\usepackage{amsmath,mine}\\def\\heap{pile}\\begin{document}\\input{b}\\end{document}"
    assert course.quote("a.tex", text, "A \\heap{} of <<n>> is lost", "n: int").values == (20,)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.tex", "\n\\input{a}", "a.tex:2:1: the files include one another in a loop"),
        ("a.tex", "\\def\\a{\\b}\\def\\b{x\\a}\n\\a", r"a.tex:2:1: the macro \\. expands without"),
        ("a.tex", "\\def\\a#1{\\a{#1#1}}\\a x", "expands without end"),
        ("a.md", "$\\def\\a{\\a}\\a$", "expands without end"),
        ("a.ptx", "<p>\n<m></p>", "a.ptx:2:.* not well-formed"),
        ("a.ptx", '<!DOCTYPE p [<!ENTITY a "b">]><p>&a;</p>', "entities are not read"),
        ("a.ipynb", '{\n"cells": [', "a.ipynb:2:.* not valid JSON"),
        ("a.ipynb", '{"cells": [{"source": 3}]}', "no text"),
        ("a.ipynb", "[]", "no cells"),
        ("a.html", "<div>" * 4000, "nested deeper"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_says_where_and_why(course, name, text, cause):
    with pytest.raises(SourceError, match=cause):
        read_lesson(course.write(name, text))


@pytest.mark.parametrize("as_lines", [True, False])
def test_a_notebook_holds_claims(course, as_lines):
    block = "```verify\nfrom verify import claim, show\n@claim\ndef it():\n    show(True)\n```"
    text = notebook(cell(block) if as_lines else {"cell_type": "markdown", "source": block})
    course.write("a.ipynb", text)
    project = discover(["."])
    assert (list(project.claims), project.errors) == (["a.ipynb::it"], [])
    line = project.claims["a.ipynb::it"].span.line
    assert not as_lines or "def it" in text.split("\n")[line - 1]


def test_the_title_in_a_preamble_is_the_first_heading(course):
    text = "\\def\\g{Nim}\\title{\\g}\\begin{document}\\maketitle Hello.\\end{document}"
    first = read_lesson(course.write("a.tex", text)).blocks[0]
    assert (first.kind, first.children[0].text) == ("heading", "Nim")
