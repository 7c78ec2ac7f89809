"""Plain text, perhaps with TeX maths."""

import re

from verify.lessons.layout import Comment, Layout, between, hide

# Plain text has no comments, so a waiver is a note in square brackets. The closing bracket is
# optional here so that a waiver without one is reported.
_WAIVER = re.compile(r"\[ *(waive(?:\b|[dr](?=:))(?:[^\[\]]|\[[^\[\]]*\])*+)(\])?", re.IGNORECASE)
LIST_MARK = r"[^\S\n]*+(?:[-*•◦▪]|\d{1,3}[.)])[^\S\n]"
_BREAK = re.compile(rf"\n[^\S\n]*+(?=\n)|(?<=[.:;?!])[^\S\n]*+\n{LIST_MARK}|\n[^\S\n]*+[•◦▪]")


def layout(text: str) -> Layout:
    notes = [
        Comment(*note.span(), note[1] if note[2] else "waive") for note in _WAIVER.finditer(text)
    ]
    visible = hide(text, (note[:2] for note in notes))
    paragraphs = between(visible, (found.span() for found in _BREAK.finditer(visible)))
    return Layout(visible, tuple(paragraphs), comments=tuple(notes))
