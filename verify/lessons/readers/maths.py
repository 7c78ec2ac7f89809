"""Formulas between TeX's delimiters, in the formats that are not TeX."""

import re

from verify.lessons.readers.builder import Builder
from verify.lessons.readers.latex.expansion import expand_maths
from verify.lessons.tex import DISPLAYS, LAYOUTS
from verify.lessons.traced import Traced

# As in pandoc, "$5 or $6" is no formula: a closing dollar has no digit after it.
FORMULA = re.compile(
    rf"""(?<!\\) (?:
      \$\$ (?P<display> (?:[^$\\]|\\.|\$(?!\$))++ ) \$\$
    | \$` (?P<backticks> [^`]++ ) `\$
    | \$ (?P<inline> (?:\\(?:text|mbox)\{{[^{{}}]*+\}}|[^$\\]|\\.){{1,2000}}+ ) \$ (?!\d)
    | \\\( (?P<parentheses> (?:[^\\]|\\[^()])++ ) \\\)
    | \\\[ (?P<brackets> (?:[^\\]|\\[^\[\]])++ ) \\\]
    | \\begin\{{(?P<name>{DISPLAYS}|{LAYOUTS})\}} (?P<environment> .{{1,9999}}? )
      \\end\{{(?P=name)\}}
    )""",
    re.VERBOSE | re.DOTALL,
)


def formula_at(text: str, at: int, stop: int) -> re.Match[str] | None:
    found = FORMULA.match(text, at, stop)
    is_money = found and re.fullmatch(r"\d[^\\=]* [a-z]{3,} (?:[^\\=]*\s)?", found["inline"] or "")
    return None if is_money else found


def add_found(builder: Builder, source: Traced, found: re.Match[str]) -> None:
    group = found.lastgroup or 0
    is_display = group in ("display", "brackets", "environment")
    add_formula(builder, source.at(found), source.at(found, group), is_display)


def add_formula(builder: Builder, whole: Traced, tex: Traced, display: bool) -> None:
    if "\\" in tex.text and (builder.macros.commands or re.search("def|new|Declare", tex.text)):
        tex = expand_maths(builder.macros, tex, builder.name, builder.line(whole.region.start))
    if "\\begin{array}" in tex.text or "\\begin{tabular}" in tex.text:
        from verify.lessons.readers.latex.tree import formula  # pylatexenc is slow to import

        formula(builder, whole, tex, display)
    elif tex.text.strip():
        builder.literal("formula", whole, tex, "display" * display)
    else:
        builder.hide(whole)


def add_text(builder: Builder, source: Traced) -> None:
    """Text in which MathJax would find formulas."""
    done = 0
    for opener in re.finditer(r"\$|\\[(\[]|\\begin", source.text):
        found = opener.start() >= done and formula_at(source.text, opener.start(), len(source))
        if found:
            builder.text(source[done : found.start()])
            add_found(builder, source, found)
            done = found.end()
    builder.text(source[done:])
