"""Lessons as HTML: what is shown, and where the highlights fall."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from projects import project  # noqa: F401

from verify.lessons.readers.files import read_lesson
from verify.report import mathml, sheet
from verify.report.sheet import Highlight

MARKDOWN, LATEX, TEXT = "a.md", "a.tex", "a.txt"


def blocks(name, source):
    Path(name).write_text(source, encoding="utf-8")
    return read_lesson(Path(name).absolute(), Path.cwd()).blocks


def render(name, source, spans=()):
    highlights = [
        Highlight(start, end, f"tone{rank}", rank, "", "<label/>")
        for rank, (start, end) in enumerate(spans)
    ]
    return sheet.render(blocks(name, source), highlights)


def tree(markup):
    """Parsed as XML, which fails unless every tag nests."""
    return ElementTree.fromstring("<root>" + re.sub("<([bh]r)>", r"<\1/>", markup) + "</root>")


def marked(name, example):
    """The tree of an example whose one highlight is written «like this»."""
    span = example.index("«"), example.index("»") - 1
    return tree(render(name, re.sub("[«»]", "", example), [span]))


def texts(root, path):
    return ["".join(element.itertext()).strip() for element in root.iterfind(path)]


@pytest.mark.parametrize(
    ("name", "example", "highlighted"),
    [
        (MARKDOWN, "a pile, «a pile», a pile", "a pile"),
        (MARKDOWN, "is **always «lost** for» you", "lost for"),
        (MARKDOWN, "when $n = «5$ stones» remain", "n=5 stones"),
        (MARKDOWN, "1. one\n1. «1 is\n   lost» here", "1 is lost"),
        (MARKDOWN, "> so «a &amp; b \\* c»", "a & b * c"),
        (MARKDOWN, '[see](won "a b") «a» b', "a"),
        (MARKDOWN, "---\ntitle: lost\n---\n# «lost»", "lost"),
        (MARKDOWN, "| a | b |\n|-|-|\n| a | «a» |\n| a\\|b | a |", "a"),
        (MARKDOWN, "<!-- won -->\n\nso <!-- won --> «won»", "won"),
        (MARKDOWN, "```py\n«py»\n```", "py"),
        (MARKDOWN, "So\n$$\na\n- «b»\n$$\nholds", "a−b"),
        (LATEX, "is \\emph{always «lost} for~you» % lost", "lost for\xa0you"),
        (LATEX, "\\begin{itemize}\\item «a \\(x\\)\\item b»\\end{itemize}", "a x b"),
        (LATEX, "«caf\\'e 5\\%»", "café 5%"),
        (TEXT, "From $5 or «$6, take $n$»", "$6, take n"),
    ],
)
def test_a_highlight_covers_what_its_source_became(name, example, highlighted):
    root = marked(name, example)
    shown = "".join("".join(mark.itertext()) for mark in root.iter("mark"))
    assert "".join(shown.split()) == "".join(highlighted.split())
    assert len(list(root.iter("label"))) == 1


@pytest.mark.parametrize(
    ("name", "example"),
    [
        (MARKDOWN, "«| n | who |\n|---|---|\n| $5$ | lost |»\n\nafter"),
        (TEXT, "before.\n«n\twho\n$5$\tlost»\nafter."),
        (
            LATEX,
            "«\\begin{tabular}{|p{2cm}|c|}\\hline\nn & who \\\\ \\hline\n$5$ & lost \\\\\n"
            "\\hline\n\\end{tabular}» after",
        ),
    ],
)
def test_a_whole_table_is_labelled_once_below_it(name, example):
    root = marked(name, example)
    assert [texts(row, "*") for row in root.iter("tr")] == [["n", "who"], ["5", "lost"]]
    assert len(root.findall("label")) == 1


def test_where_highlights_overlap_the_worse_shows():
    root = tree(render(TEXT, "abcdef", [(2, 4), (0, 5)]))
    shown = [(mark.text, mark.get("class")) for mark in root.iter("mark")]
    assert shown == [("ab", "tone1"), ("cd", "tone0"), ("e", "tone1")]


def test_markdown_loads_nothing_and_links_nowhere():
    root = tree(render(MARKDOWN, "![a bar](bar.png) [b](b.html) <b>c</b>\n\n<script>d</script>"))
    assert {element.tag for element in root.iter()} == {"root", "p", "span", "u", "strong"}
    assert "".join(root.itertext()) == "Image: a bar b c"


def test_latex_shows_the_body_with_its_structure():
    source = r"""\documentclass{article} preamble
\begin{document}
\section*{Stones}\label{s}
\begin{theorem} Five is \textbf{lost}. \end{theorem}
\begin{align} a &= b \\ &= c \end{align}
\end{document}"""
    root = tree(render(LATEX, source))
    assert "preamble" not in "".join(root.itertext())
    assert texts(root, "h5") == ["Stones"]
    assert texts(root, "div/p") == ["theorem", "Five is lost."]
    assert len(root.findall(".//mtr")) == 2


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\text{&lt;/math&gt;&lt;img&gt;}",
        r"\href{javascript:alert(1)}{x}",
        r"\style{position:fixed}{x} \class{claim}{y} \color{red}z",
        r'\hspace{1em" onclick="x} \hspace{9999em}',
    ],
)
def test_a_formula_holds_only_mathematics(tex):
    for element in tree(mathml.formula(tex, display=False)).iterfind(".//math//*"):
        assert element.tag in {"mrow", "mi", "mtext", "mstyle", "mspace"}
        assert element.attrib in ({}, {"width": "1em"})


@pytest.mark.parametrize(
    "tex", ["x^", r"\left( <b>", r"\def\a{\a\a}\a", r"\sideset{}{}x", "{" * 900, "x" * 3000]
)
def test_a_formula_that_cannot_be_converted_is_shown_as_source(tex):
    assert texts(tree(mathml.formula(tex, display=False)), "code") == [tex]


FRAGMENTS = [*"ab <>&*_`$|{}[]()%\\\t\n\r", "\n\n", "$$", "- ", "# ", "|-|-|\n", "```", "<!--"]
FRAGMENTS += ["-->", "\\\\", "\\item ", "\\emph{", "\\begin{tabular}{c}", "\\end{tabular}", "![a]"]


@pytest.mark.parametrize("name", [MARKDOWN, LATEX, TEXT])
@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    source=st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join),
    spans=st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)).map(sorted), max_size=4),
)
def test_highlights_nest_keep_their_labels_and_change_no_text(name, source, spans):
    plain, highlighted = tree(render(name, source)), tree(render(name, source, spans))
    assert "".join(highlighted.itertext()) == "".join(plain.itertext())
    assert len(list(highlighted.iter("label"))) == len(spans)


def test_an_excerpt_is_cut_at_its_words_but_a_row_keeps_its_header():
    source = "One. Two is *lost*. Three.\n\n| n | who |\n|-|-|\n| 1 | W |\n| 2 | L |\n"
    whole, start, cell = blocks(MARKDOWN, source), source.index("Two"), source.index("L")
    assert sheet.render(sheet.clipped(whole, start, start + 14)) == "<p>Two is <em>lost</em>.</p>"
    root = tree(sheet.render(sheet.clipped(whole, cell, cell + 1)))
    assert [texts(row, "*") for row in root.iter("tr")] == [["n", "who"], ["2", "L"]]
    row = sheet.render(sheet.clipped(whole, cell, cell + 1, headers=False), in_line=True)
    assert row.split() == ["2", "·", "L"]
