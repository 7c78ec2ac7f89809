"""Generated lessons: well-formed ones read back exactly, and no input gives a traceback."""

import textwrap
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from verify.language.claims import Quote, Table
from verify.language.source import NOWHERE, SourceError
from verify.language.types import BOOL, INT, REAL, ListType, TupleType
from verify.language.values import show_value
from verify.lessons.blocks import claim_text
from verify.lessons.coverage.statuses import Ties, cover
from verify.lessons.quotes import find_quote
from verify.lessons.readers.files import parse_lesson
from verify.lessons.tables import find_table, read_table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

FRAGMENTS = [
    *"$*_`~|&%{}[]()<>#\\.,;:-+^/'\"½²é\u0301\u00a0\u2028\x0c\x85ßİ\uf8ff",
    *[" ", " ", "\n", "\n", "\n\n", "\t", "\t", "    ", "> ", "- ", "1. ", "---", "|-|-|\n"],
    *["pile", "pile ", " wins", "0", "21", "1,000", "2.5", "one", "hundred", " and ", "W", "none"],
    *["<!--", "-->", "```", "```verify\n", "@claim", "waive: x", "[waive", "&#0;", "&#10;", "<br>"],
    *["\\begin{tabular}{ll}", "\\end{tabular}", "\\\\", "\\emph{", "\\frac{1}{0}", "\\endhead"],
    *["\\[", "\\]", "\\item", "\\section{a}", "](a)", "\\multicolumn{2}{c}{a}", "\\iffalse"],
]
noise = st.lists(st.sampled_from(FRAGMENTS), max_size=30).map("".join)
formats = st.sampled_from(["markdown", "latex", "text"])
types = st.recursive(
    st.sampled_from([INT, BOOL, REAL]),
    lambda inner: (
        inner.map(ListType)
        | st.lists(inner, min_size=1, max_size=3).map(lambda items: TupleType(tuple(items)))
    ),
    max_leaves=4,
)


def values(type_):
    if isinstance(type_, TupleType):
        return st.tuples(*map(values, type_.items))
    if isinstance(type_, ListType):
        return st.lists(values(type_.element), max_size=3).map(tuple)
    return {INT: st.integers(), BOOL: st.booleans(), REAL: st.fractions()}[type_]


def read_quote(text, format, words, type_):
    lesson = parse_lesson("a", format, text)
    return find_quote(lesson, Quote("a", words, NOWHERE), {"x": type_})


def read_rows(text, format, type_):
    table = Table("a", "pile", "x", 1, NOWHERE)
    return read_table(find_table(parse_lesson("a", format, text), table)[0], table, type_).value


@seeded
@given(noise, noise, formats, types)
def test_any_quote_is_found_or_refused(text, words, format, type_):
    for quote in (words, text, "pile <<x>>", "<<x>> wins", f"{words}<<x>><<x>>"):
        with suppress(SourceError):
            start, end = read_quote(f"pile {text} wins", format, quote, type_).region
            assert 0 <= start < end <= len(text) + 10


@seeded
@given(noise, formats, types)
def test_any_table_is_read_or_refused(text, format, type_):
    for head in ("", "pile\tb\n1\t", "|pile|\n|-|\n|", "\\begin{array}{l}pile\\\\"):
        with suppress(SourceError):
            assert read_rows(head + text + "\\end{array}" * ("array" in head), format, type_)


@seeded
@given(noise, formats)
def test_any_lesson_has_a_coverage_and_blocks_or_an_error(text, format):
    lesson = parse_lesson("a", format, text)
    found = cover(lesson, Ties()).statements
    edges = [0, *(edge for one in found for edge in (one.start, one.end)), len(text)]
    assert edges == sorted(edges)
    with suppress(SourceError):
        module = claim_text(lesson)
        assert module is None or module.count("\n") == text.count("\n")


@seeded
@given(st.data(), formats, types, st.integers(10, 60), st.sampled_from(["", "$", "**"]))
def test_a_value_reads_back_however_its_sentence_is_wrapped(data, format, type_, width, mark):
    value = data.draw(values(type_))
    sentence = f"So the pile of {mark}{show_value(value, type_)}{mark} always wins."
    text = textwrap.fill(sentence, width, break_long_words=False, break_on_hyphens=False)
    for words in ("pile of <<x>> always", "pile of <<x>>", "<<x>> always"):
        assert read_quote(text, format, words, type_).readings[0].value == value


@seeded
@given(st.data(), st.lists(types, min_size=2, max_size=3), st.sampled_from(["\n", " \n\n"]))
def test_a_table_reads_back_in_every_format(data, columns, gap):
    type_ = TupleType(tuple(columns))
    rows = tuple(data.draw(st.lists(values(type_), min_size=1, max_size=4)))
    head = ["pile"] * len(columns)
    cells = [list(map(show_value, row, columns)) for row in rows]
    tabs = gap.join("\t".join(row) for row in [head, *cells])
    pipes = gap.join(f"| {' | '.join(row)} |" for row in [head, ["--"] * len(head), *cells])
    latex = f"\\\\{gap}".join(" & ".join(row) for row in [head, *cells])
    assert read_rows(tabs, "text", type_) == rows
    assert read_rows(pipes, "markdown", type_) == rows
    assert read_rows(f"\\begin{{array}}{{ll}}{latex}\\end{{array}}", "latex", type_) == rows
