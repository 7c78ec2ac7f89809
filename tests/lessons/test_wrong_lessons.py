"""Lessons that are wrong as their readers see them, each beside a right one that looks like it."""

import pytest

import verify
from verify.language.source import SourceError
from verify.lessons.coverage.statuses import cover_all, ties_by_file
from verify.lessons.readers.files import read_lesson

SAYS = "A pile of 20 is lost."
PILE = "A pile of <<n>> is lost"
FALSE = "The number 91 is prime."


def failing(course, name, tied):
    files = cover_all(read_lesson(course.root / name), ties_by_file([tied]), "all")
    return [one for file in files for one in file.statements if one.fails]


def statuses(course, name, text, words=PILE):
    return [one.status for one in failing(course, name, course.quote(name, text, words, "n: int"))]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", '<span style="opacity: 0">%s</span>'),
        ("a.html", '<span style="position:absolute;left:-9999px">%s</span>'),
        ("a.html", '<i class="sr-only">%s</i>'),
        ("a.html", '<span class="hidden md:inline">%s</span>'),
        ("a.html", '<span id="a" hidden>%s</span><script></script>'),
        (
            "a.html",
            "<b class=a>%s</b><style>@media print { h1, p > b.a { display: none } }</style>",
        ),
        ("a.html", '<b id=a>%s</b><style>#a::before { content: "not " }</style>'),
        ("a.html", '<b class=old>%s</b><link rel="stylesheet" href="a.css?v=2">'),
        ("a.md", '[%s]{style="display:none"}'),
        ("a.html", "<math><mphantom><mn>%s</mn></mphantom></math>"),
        ("a.md", "{odd}`%s`"),
        ("a.mdx", "<span style={{fontSize: 0}}>%s</span>"),
        ("a.tex", "\\only<2>{%s}"),
        ("a.tex", "\\alt<2>{%s}{}"),
    ],
)
def test_words_that_may_be_hidden_leave_their_sentence_unread(course, name, text):
    course.write("a.css", "/* {} */ .old { text-decoration: line-through }")
    assert statuses(course, name, f"A pile of {text % 20} is lost.") == ["unread"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", 'A pile of <b style="opacity: 0.5; font-size: 0.9em">20</b> is lost.'),
        ("a.html", "<style>.b b, i { display: none } b { color: red }</style>" + SAYS),
        ("a.html", "<style>.z b { display: none }</style>A pile of <b>20</b> is lost."),
        ("a.html", f"<style>.a {{ display: none }}</style><p class=a>{SAYS}"),
        ("a.html", f'<span class="sr-only">{SAYS}</span>'),
        ("a.tex", f"\\only<2>{{{SAYS}}}"),
        ("a.tex", "\\begin{tabular}{@{}l@{\\hspace{1em}}>{$}r<{$}}\\end{tabular}" + SAYS),
        ("a.md", f"---\ntitle: Piles of 20\n---\n{SAYS}"),
        ("a.md", f"---\ntitle: {FALSE} # waive: a trap\n---\n{SAYS}"),
    ],
)
def test_harmless_styles_and_titles_pass(course, name, text):
    assert statuses(course, name, text) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.html", '<div id="a" style="display:none">%s</div><button onclick="f()">Show</button>'),
        ("a.html", '<div class="d-none d-md-block">%s</div>'),
        ("a.md", '```{r, fig.cap="%s"}\nplot(1)\n```'),
        ("a.md", "```{python}\n#| echo: false\n#| fig-cap: %s\n```"),
        ("a.md", "```{figure} a.png\n:caption: %s\n```"),
        ("a.mdx", '<Callout title="%s">Hello.</Callout>'),
        ("a.tex", "\\begin{tcolorbox}[title={%s}]\\end{tcolorbox}"),
        ("a.rst", ".. include:: b.txt%.0s"),
    ],
)
def test_a_statement_is_seen_wherever_readers_meet_it(course, name, text):
    course.write("b.txt", FALSE)
    [missed] = failing(course, name, course.quote(name, f"{SAYS}\n\n{text % FALSE}", SAYS))
    assert FALSE in missed.text and missed.status == "uncovered"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.qmd", f"---\nabstract: |\n  {FALSE}\n---\n{SAYS}"),
        ("a.tex", f"\\title{{{FALSE}}}\\begin{{document}}{SAYS}\\end{{document}}"),
        ("a.ptx", f"<p>{SAYS}<video><instructions>{FALSE}</instructions></video></p>"),
        ("a.md", f"## Myths\n\n{SAYS}"),
        ("a.md", f"None of these is true:\n\n- {SAYS}"),
        ("a.md", f"{SAYS} No other is."),
        ("a.md", f"{SAYS} Suppose that you face 21, which is lost."),
        ("a.md", f"**In misère play:** {SAYS}"),
        ("a.md", "A pile of 20 is ![not](not.png) lost."),
        ("a.rmd", f'{SAYS}\n\n```{{r, echo=FALSE, results="asis"}}\ncat(x)\n```'),
        ("a.tex", SAYS + "\\begin{tabular}{r@{.}l}\\end{tabular}"),
    ],
)
def test_what_lies_around_a_tied_sentence_must_be_answered_for(course, name, text):
    assert len(statuses(course, name, text)) == 1


@pytest.mark.parametrize("text", ["5!", "5...", "5, \\ldots", "$5 = 2 + 2$."])
def test_a_value_that_goes_on_is_not_tied(course, text):
    assert statuses(course, "a.md", f"The sum is {text}", "The sum is <<n>>") == ["partly"]


@pytest.mark.parametrize("formula", ["2n = 20", "21 = 20", "n := 20"])
def test_the_other_side_of_an_equation_must_be_quoted_too(course, formula):
    assert statuses(course, "a.md", f"${formula}$ is lost.", "<<n>> is lost") == ["partly"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("Hi. {\\renewcommand{\\n}{20}}", 21),
        ("\\begin{center}\\def\\n{20}\\end{center}", 21),
        ("\\begingroup\\def\\n{20}\\endgroup", 21),
        ("\\edef\\m{\\n}\\def\\n{20}\\let\\n\\m", 21),
        ("{\\gdef\\n{20}}", 20),
        ("{\\global\\def\\n{20}}", 20),
        ("\\begin{verbatim}{\\end{verbatim}\\def\\n{20}\\begin{center}\\end{center}", 20),
        ("\\ifdefined\\x\\def\\n{20}\\fi", None),
        ("\\iftoggle{a}{\\def\\n{20}}{}", None),
    ],
)
def test_a_macro_has_the_meaning_that_tex_gives_it_or_none(course, text, value):
    lesson = f"\\def\\n{{21}} {text}\n\nA pile of \\n{{}} is lost."
    if value is None:
        with pytest.raises(SourceError):
            course.quote("a.tex", lesson, PILE, "n: int")
    else:
        assert course.quote("a.tex", lesson, PILE, "n: int").values == (value,)


@pytest.mark.parametrize(("again", "found"), [(20, []), (21, ["unread"])])
def test_a_file_that_is_input_twice_must_mean_the_same(course, again, found):
    course.write("b.tex", "A pile of \\n{} is lost.")
    text = f"\\def\\n{{\\m}}\\def\\m{{20}}\\input{{b}}\n\n\\def\\m{{{again}}}\\input{{b}}"
    assert statuses(course, "a.tex", text) == found


@pytest.mark.parametrize(
    ("name", "number", "value"),
    [
        ("a.html", '<math alttext="20"><mn>21</mn></math>', 21),
        ("a.html", '<math alttext="20"><mo>−</mo><mn>20</mn></math>', -20),
        ("a.ptx", "<m>2<delete>0</delete>1</m>", 21),
    ],
)
def test_a_formula_is_read_as_it_is_drawn(course, name, number, value):
    tied = course.quote(name, f"<p>A pile of {number} is lost.</p>", PILE, "n: int")
    assert tied.values == (value,)


@pytest.mark.parametrize(
    ("head", "cell", "found"),
    [
        ("Why", "take them all", []),
        ("Why", "because 4 is a prime number", ["partly"]),
        ("Parity", "even", ["partly"]),
        ("Note that 21 is lost", "", ["partly"]),
    ],
)
def test_a_column_of_statements_must_be_read(course, head, cell, found):
    source = 'table("../a.md", "Pile", into="rows", columns=["Pile"])'
    tied = course.read("a.md", f"|Pile|{head}|\n|-|-|\n|3|{cell}|", source, "rows: list[int]")
    assert [one.status for one in failing(course, "a.md", tied)] == found


@pytest.mark.parametrize("comma", ["", ","])
def test_a_quote_may_spell_the_word_before_the_last_item(course, comma):
    words, parameters = f"divisible by <<some>>{comma} or <<last>>", "some: list[int], last: int"
    tied = course.quote("a.md", f"It is divisible by 2, 3{comma} or 5.", words, parameters)
    assert tied.values == ((2, 3), 5)
    with pytest.raises(SourceError):
        course.quote("a.md", f"It is divisible by 2, 3{comma} and 5.", words, parameters)


def test_a_list_does_not_mix_and_with_or(course):
    with pytest.raises(SourceError, match="two ways"):
        course.quote("a.md", "Take 1 or 2 and 3.", "Take <<some>>", "some: list[int]")


SENTENCES = {
    "a.md": "The square of $n$ exceeds that of $n - 1$ by $%s$.",
    "a.tex": "\\def\\by{by}The square of $n$ exceeds that of $n-1$ \\by{} \\[%s.\\]",
    "a.html": "<p>The square of \\(n\\) exceeds that of \\(n - 1\\) by \\(%s\\).</p>",
    "a.ptx": "<p>The square of <m>n</m> exceeds that of <m>n - 1</m> by <me>%s</me>.</p>",
    "a.ipynb": '{"cells": [{"cell_type": "markdown", '
    '"source": "The square of $n$ exceeds that of $n - 1$ by $%s$."}]}',
}


@pytest.mark.parametrize(
    ("formula", "verdict", "status"),
    [("2n - 1", "proved", 0), ("n + (n-1)", "proved", 0), ("2n + 1", "refuted", 1)],
)
def test_a_wrong_formula_fails_the_run_and_a_reworded_one_passes(course, formula, verdict, status):
    course.write("pyproject.toml", '[tool.verify]\nlessons = ["lessons"]')
    words = "The square of $n$ exceeds that of $n - 1$ by <<gap>>."
    for name, sentence in SENTENCES.items():
        course.write(f"lessons/{name}", sentence % formula)
    course.claims(
        "".join(
            f"@claim(source=quote('../lessons/{name}', {words!r}))\n"
            f"def gap_{name[2:]}(n: int, gap: int):\n    show(n * n - (n - 1) * (n - 1) == gap)\n"
            for name in SENTENCES
        )
    )
    report = verify.check(jobs=1)
    assert [one.verdict for one in report.claims] == [verdict] * len(SENTENCES)
    assert report.exit_status == status
    assert not status or all("lessons/a." in one.message for one in report.claims)


def document(preamble, body):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        (r"\newif\ifsol\soltrue\ifdefined\student\solfalse\fi", r"\ifsol %s\fi"),
        (r"\newif\ifsol\ifdefined\teacher\soltrue\else\solfalse\fi", r"\ifsol %s\fi"),
        (r"\newif\ifsol\soltrue\DeclareOption{nosol}{\solfalse}", r"\ifsol %s\fi"),
        (r"\newif\ifsol\soltrue", r"\begin{quote}\solfalse\end{quote}\ifsol %s\fi"),
        (r"\newif\ifsol\begingroup\solfalse\global\soltrue\endgroup", r"\ifsol %s\fi"),
        (r"\newif\ifsol", r"\ifsol \ifdefempty\x{a}{b} \fi %s"),
        (r"\iftoggle{a}{\includecomment{sol}}{\excludecomment{sol}}", r"\begin{sol}%s\end{sol}"),
        (r"\ifdefined\teacher\newif\ifsol\soltrue\else\newif\ifsol\fi", r"\ifsol %s\fi"),
        (r"\newif\ifsol\setboolean{sol}{true}", r"\ifsol %s\fi"),
        (r"\newif\ifsol\def\on{\soltrue}\def\as#1{\ifnum#1=1 \on\fi}\as{1}", r"\ifsol %s\fi"),
        (r"\newif\ifsol\booltrue{sol}", r"\ifsol %s\fi"),
        (r"\newtcbox{\note}{}", r"\note{%s}"),
        (r"\def\note#1{\ifx\a\b\else#1\fi}", r"\note{%s}"),
        ("", r"\begin{longtable}{cc}\multicolumn{2}{c}{%s}\\ Who & Why\\ \endhead\end{longtable}"),
        (r"\newtheorem{comment}{Comment}", r"\begin{comment}%s\end{comment}"),
        (r"\newenvironment{comment}{}{}", r"\begin{comment}%s\end{comment}"),
        (r"\newtcolorbox{comment}{}", r"\begin{comment}%s\end{comment}"),
        (r"\NewDocumentCommand{\note}{o m}{\textbf{Note.} #2}", r"\note{%s}"),
    ],
)
def test_text_that_tex_may_print_is_not_taken_for_hidden(course, preamble, body):
    assert statuses(course, "a.tex", document(preamble, f"{SAYS}\n\n{body % FALSE}"))


@pytest.mark.parametrize(
    "preamble",
    [
        r"\newif\ifsol\begingroup\soltrue\endgroup",
        r"\newif\ifsol\ifdefined\student\solfalse\fi",
        r"\newif\ifsol\soltrue\begingroup\global\solfalse\endgroup",
    ],
)
def test_a_branch_that_is_surely_false_stays_hidden(course, preamble):
    assert not statuses(course, "a.tex", document(preamble, rf"{SAYS} \ifsol {FALSE}\fi"))


@pytest.mark.parametrize(
    "preamble",
    [
        r"\newcommand{\N}{21}\ifdefined\easy\gdef\N{20}\fi",
        r"\ifdefined\easy\newcommand{\N}{20}\fi\providecommand{\N}{21}",
        r"\def\N{20}\ifdefined\hard\def\N{21}\else\def\N{20}\fi",
        r"\def\N{20}\def\size#1{\ifnum#1>0 \renewcommand\N{#1}\fi}\size{21}",
        r"\def\N{21}\iftoggle{hard}{}{\gdef\N{20}}",
        r"\newcommand{\N}{20}\pgfmathtruncatemacro{\N}{21}",
    ],
)
def test_a_macro_that_may_have_either_value_has_none(course, preamble):
    with pytest.raises(SourceError):
        course.quote("a.tex", document(preamble, r"A pile of $\N$ is lost."), PILE, "n: int")


def test_providing_a_macro_does_not_replace_it(course):
    text = document(r"\def\N{21}\ProvideDocumentCommand{\N}{}{20}", r"A pile of $\N$ is lost.")
    assert course.quote("a.tex", text, PILE, "n: int").values == (21,)


@pytest.mark.parametrize(
    ("text", "words", "type_"),
    [
        ("− 5 is the value of the game.", "<<n>> is the value of the game.", "int"),
        ("$-$ 5 is the value of the game.", "<<n>> is the value of the game.", "int"),
        (
            r"The losses are $(1, 2), (3, 5), \dots$",
            "The losses are <<n>>",
            "list[tuple[int, int]]",
        ),
        ("The 3 outcomes are W, L, W, ...", "The 3 outcomes are <<n>>", "list[bool]"),
        ("The 3 outcomes are W, L, W...", "The 3 outcomes are <<n>>", "list[bool]"),
        ("..., 1, 2, 3 are the losses.", "<<n>> are the losses.", "list[int]"),
        ("The losses are 1; 2; 3; ...", "The losses are <<n>>", "list[int]"),
        ("The value is 0.333 . . .", "The value is <<n>>", "Real"),
    ],
)
def test_a_sign_before_a_value_or_dots_after_it_are_left_over(course, text, words, type_):
    tied = course.quote("a.md", text, words, f"n: {type_}")
    assert "partly" in [one.status for one in failing(course, "a.md", tied)]


@pytest.mark.parametrize(
    ("text", "type_", "value"),
    [("−½", "Real", -0.5), (r"$\{1{,}250,3{,}500\}$", "list[int]", (1250, 3500))],
)
def test_signs_and_commas_are_read_as_printed(course, text, type_, value):
    tied = course.quote("a.md", f"It is {text} here.", "It is <<n>> here.", f"n: {type_}")
    assert tied.values == (value,)


def test_decimal_commas_and_primes_are_refused(course):
    with pytest.raises(SourceError, match="decimals"):
        course.quote("a.md", "It is 1,5; 2,5 here.", "It is <<n>> here.", "n: list[Real]")
    with pytest.raises(SourceError):
        course.table("a.md", "| Pile | Won |\n|---|---|\n| 5 | $N'$ |\n")


@pytest.mark.parametrize("style", ["text-decoration: overline", "border-top: 1px solid"])
def test_a_bar_over_a_number_leaves_it_unread(course, style):
    text = f'A pile of <span style="{style}">20</span> is lost.'
    assert statuses(course, "a.html", text) == ["unread"]


def test_a_comma_in_braces_never_parts_items(course):
    with pytest.raises(SourceError, match="decimals"):
        course.quote(
            "a.md", r"It is $\{0{,}5, 1{,}5\}$ here.", "It is <<n>> here.", "n: list[Real]"
        )


@pytest.mark.parametrize("rule", ["|---|", "| - |"])
def test_a_row_that_is_one_dash_is_no_rule(course, rule):
    text = f"| Pile |\n{rule}\n| - |\n| 1, 2 |\n| - |\n| 3 |\n"
    rows = course.table("a.md", text, row="list[int]").values[0]
    assert rows == ((), (1, 2), (), (3,))


def test_a_picture_in_a_cell_is_not_passed_over(course):
    with pytest.raises(SourceError, match="picture"):
        course.table("a.md", "| Pile | Won |\n|---|---|\n| 2 ![half](h.png) | W |\n")


@pytest.mark.parametrize(
    ("body", "value"), [("100,200", (100, 200)), ("1,2", (1, 2)), ("1{,}250,3{,}500", (1250, 3500))]
)
@pytest.mark.parametrize("name", [r"\ab", r"\piles"])
def test_commas_are_read_alike_in_a_macro(course, name, body, value):
    text = document(f"\\def{name}{{{body}}}", rf"It is $\{{{name}\}}$ here.")
    assert course.quote("a.tex", text, "It is <<n>> here.", "n: list[int]").values == (value,)
