"""LaTeX source. Macros are not expanded and `\\input` is not followed."""

import re

from verify.lessons.layout import Comment, Layout, Region, between, hide

# One argument in braces, with up to two more levels of braces inside.
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
OPTION = r"(?:\[[^\[\]]*+\])?"
MATHS = r"(?:equation|align(?:ed|at)?|gather(?:ed)?|multline|eqnarray|split|(?:display)?math)\*?"

_SCAN = re.compile(
    r"""
      (?P<code> \\begin\{(?P<env>verbatim|lstlisting|minted)\} .*? (?:\\end\{(?P=env)\}|\Z) )
    | (?P<skipped> \\begin\{comment\} .*? (?:\\end\{comment\}|\Z)
                 | \\iffalse\b .*? (?:\\fi\b|\\else\b|\Z)
                 | \\end\{document\} .* )
    | (?P<document> \\begin\{document\} )
    | \\verb\*?(?P<mark>[^a-zA-Z\s]) [^\n]{0,200}? (?P=mark) | \\(?:url|href)\{[^{}]*+\} | \\.
    # As in TeX, a comment takes its line end with it, but leaves a blank line blank.
    | %++ (?P<comment>[^\n]*+) (?:\n[ \t]*+(?!\n))?
    """,
    re.VERBOSE | re.DOTALL,
)
_HEADING = (
    rf"\\(?:part|chapter|(?:sub)*section|(?:sub)?paragraph|title|frametitle)\*?{OPTION}{GROUP}"
)
_BREAK = re.compile(
    rf"""(?P<heading>{_HEADING}) | \n[^\S\n]*+(?=\n) | \\(?:item|par|maketitle)\b
    | \\(?:begin|end)\{{(?!{MATHS}\}}|cases|array|[a-zA-Z]?matrix)[^{{}}]*+\}}{OPTION}""",
    re.VERBOSE,
)


def layout(text: str) -> Layout:
    hidden, code, comments = [], [], []
    for found in _SCAN.finditer(text):
        if found["code"]:
            code.append(Region(*found.span()))
        elif found["skipped"]:
            hidden.append(found.span())
        elif found["document"]:
            hidden.append((0, found.end()))
        elif found["comment"] is not None:
            hidden.append(found.span())
            comments.append(Comment(found.start(), found.end("comment"), found["comment"]))
    visible = hide(text, hidden)
    breaks = list(_BREAK.finditer(visible))
    paragraphs = between(visible, [*(found.span() for found in breaks), *code])
    headings = (Region(*found.span()) for found in breaks if found["heading"])
    return Layout(visible, tuple(paragraphs), tuple(headings), tuple(code), tuple(comments))
