"""Every character of a file lands in exactly one place: one leaf of the document, or none."""

import json
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from verify.language.source import SourceError
from verify.lessons.coverage.statuses import Ties, cover
from verify.lessons.readers.files import parse_lesson

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)

# Each wraps some text; those that hide it come second.
INLINE = ["@ @", "**@**", "*@*", "[@](x)", "<b>@</b>", "@\n@"], ["x <!-- @ --> x", "x ~~@~~"]
WRAPPERS = {
    "markdown": (
        ["@\n\n@", "```{odd}\n@\n```", "::: x\n@\n:::", "<div>\n\n@\n\n</div>", ">@", "-@", "!@"],
        ["::: {.content-hidden}\n@\n:::", "<div hidden>\n\n@\n\n</div>"],
    ),
    "latex": (
        ["@ @", "@\n\n@", "{@}", "\\emph{@}", "\\odd{@}", "\\begin{x}@\\end{x}", "\\footnote{@}"],
        ["\\iffalse @\\fi ", "\\sout{@}", "\\note{@}"],
    ),
    "html": (
        ["@ @", "<div>@</div>", "<ul><li>@</ul>", "<table>@<tr><td>@</table>", "<h2>@</h2>"],
        ["<span hidden>@</span>", "<del>@</del>"],
    ),
    "pretext": (["@ @", "<p>@</p>", "<odd>@</odd>", "<lemma>@</lemma>"], ["<idx>@</idx>"]),
}
INDENTED = {">@": ("> ", "> "), "-@": ("- ", "  "), "!@": ("!!! note\n    ", "    ")}
NOISE = [
    *'$*_`~|&%{}[]()<>#\\^"é\t',
    *[" ", "\n", "\n\n", "    ", "> ", "- ", "1. ", "|-|-|\n", "-- --\n", "word", "21", ". "],
    *["<!--", "-->", "```", "```{note}\n", ":::", "!!! note\n", "$$", "[^a]", "[^a]: ", ": "],
    *[
        "<td>",
        "<table>",
        "</p>",
        "<math>",
        "<mi>",
        "<s>",
        "<pre>",
        "&lt;",
        "](a)",
        "{a}`",
        "![",
        "~~",
    ],
    *[
        "\\begin{x}",
        "\\end{x}",
        "\\begin{tabular}{l}",
        "\\end{tabular}",
        "\\\\",
        "\\item",
        "\\emph",
    ],
    *["\\def\\a", "\\a", "\\iffalse", "\\fi", "\\verb", "\\input", "\\'", "\\[", "\\]", "\\sqrt"],
]


def document(data, wrappers, shown, is_shown=True, depth=3, inner=None):
    """Some text in which each word is different. Those that a reader sees are put in `shown`."""
    if not depth or not data.draw(st.integers(0, 4)):
        if inner:
            return document(data, inner, shown, is_shown, 1)
        shown[word := f"w{len(shown)}w"] = is_shown
        return word
    wrapper = data.draw(st.sampled_from(wrappers[0] + wrappers[1]))
    is_shown &= wrapper in wrappers[0]

    def part(_=None):
        return document(data, wrappers, shown, is_shown, depth - 1, inner)

    if wrapper in INDENTED:
        first, rest = INDENTED[wrapper]
        return first + part().replace("\n", f"\n{rest}")
    return re.sub("@", part, wrapper.replace("```", "`" * (3 + depth)))


def leaves(nodes):
    for node in nodes:
        if node.text:
            yield node
        elif node.kind != "struck":
            yield from leaves(node.children)


@seeded
@given(st.data(), st.sampled_from([*WRAPPERS, "notebook"]))
def test_a_word_is_in_one_leaf_if_readers_see_it_and_else_in_none(data, format):
    shown, inner = {}, INLINE if format in ("markdown", "notebook") else None
    text = document(data, WRAPPERS.get(format, WRAPPERS["markdown"]), shown, inner=inner)
    if format == "notebook":
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": text}]})
    text = f"<book>{text}</book>" if format == "pretext" else text
    lesson = parse_lesson("a", format, text)
    for word, is_shown in shown.items():
        at = text.index(word)
        holders = [leaf for leaf in leaves(lesson.blocks) if leaf.start <= at < leaf.end]
        # An unknown command is unread whole, with whatever it holds.
        assert len(holders) == is_shown or holders[0].kind == "unread", text
        assert all(word in leaf.text for leaf in holders) or not is_shown


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(NOISE), max_size=25), st.sampled_from([*WRAPPERS, "text"]))
def test_in_any_text_no_letter_is_in_two_leaves(parts, format):
    text = "".join(parts)
    with suppress(SourceError):
        lesson = parse_lesson("a", format, text)
        cover(lesson, Ties())
        if "\\def" not in text:  # all of a macro's text stands for its call
            stretches = {(leaf.start, leaf.end) for leaf in leaves(lesson.blocks)}
            letters = [
                n for start, end in stretches for n in range(start, end) if text[n].isalnum()
            ]
            assert len(letters) == len(set(letters))
