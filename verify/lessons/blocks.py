"""Claims written inside a Markdown lesson, in fenced blocks marked `verify`."""

import re
import textwrap
from bisect import bisect_right
from collections.abc import Iterator
from difflib import get_close_matches

from verify.language.source import SourceError
from verify.lessons.layout import Comment, Region, hide, lines
from verify.lessons.markdown import Leaf, structure

_FENCE = re.compile(r"(?P<lead>[ \t>]*+)(?P<marks>`{3,}+|~{3,}+)(?P<info>[^`]*+)$")
# Too few backticks, other quotation marks, or a fence that does not start its line.
_BROKEN_FENCE = re.compile(
    r"(?:^[\s>]*+(?:[`~]{1,2}|['‘’´\"]{3})|(?<![`~])[`~]{3,}+) *+\{?verify\}?\s*$"
    r"|^[\s>]*+```verify\b",
    re.IGNORECASE,
)
_CLAIM_CODE = re.compile(r"[\s>]*+(?:@(?:claim|argument)\b *+(?:\(|$|def )|from verify import )")
_HOW = "put claims between a line ```verify and a line ```"

Block = tuple[int, list[str]]  # the index of the first line of code, and the code


def claim_text(name: str, text: str) -> str | None:
    """The code of all blocks as one module, each line where it is in the lesson."""
    leaves, comments = structure(name, text)
    rows = lines(text)
    blocks = [block for comment in comments for block in _in_comment(name, comment, rows)]
    outside = hide(text, (comment[:2] for comment in comments))
    for leaf in leaves:
        own = [outside[start:end] for start, end in leaf.rows]
        if leaf.kind != "fence":
            _refuse_strays(name, leaf.line, own)
        elif own[0] == text[slice(*leaf.rows[0])]:
            blocks += _in_fence(name, leaf)
    if not blocks:
        return None
    module = [""] * len(rows)
    for first, code in blocks:
        if code:
            module[first : first + len(code)] = textwrap.dedent("\n".join(code)).split("\n")
    return "\n".join(module)


def _in_fence(name: str, fence: Leaf) -> Iterator[Block]:
    code = fence.content.removesuffix("\n").split("\n") if fence.content else []
    if _is_ours(name, fence.line, fence.markup, fence.info, code, fence.closed):
        yield fence.line + 1, code


def _in_comment(name: str, comment: Comment, rows: list[Region]) -> Iterator[Block]:
    first = bisect_right(rows, comment.start, key=lambda row: row.start) - 1
    body = comment.body.split("\n")
    opening = re.match(r"[\s>-]*+(\w*)", comment.body)
    if opening and opening[1].lower() == "verify" and not any(map(_FENCE.match, body)):
        raise SourceError(
            name, first + 1, f"this comment starts with `verify` but has no block; {_HOW}"
        )
    at = 0
    while at < len(body):
        opener = _FENCE.match(body[at])
        if not opener:
            _refuse_strays(name, first + at, [body[at]])
            at += 1
            continue
        end = next(
            (n for n in range(at + 1, len(body)) if _closes(body[n], opener["marks"])), len(body)
        )
        code = [re.sub(r"^(?:[ \t]*+>)++", "", line) for line in body[at + 1 : end]]
        info, closed = opener["info"].strip(), end < len(body)
        if _is_ours(name, first + at, opener["marks"], info, code, closed):
            yield first + at + 1, code
        elif not any(map(_FENCE.match, code)):  # nobody reads an example in a comment
            _refuse_strays(name, first + at + 1, code)
        at = end + 1


def _closes(line: str, marks: str) -> bool:
    fence = _FENCE.match(line)
    return bool(fence and fence["marks"].startswith(marks) and not fence["info"].strip())


def _is_ours(name: str, at: int, marks: str, info: str, code: list[str], closed: bool) -> bool:
    """Whether a fenced block holds claims. One that only nearly does is an error."""
    if info != "verify" and _resembles_verify(info):
        cause = (
            f"this block is marked `{info}`; mark it `verify`, and nothing else, to have it checked"
        )
        raise SourceError(name, at + 1, cause)
    inner = [fence for fence in map(_FENCE.match, code) if fence]
    swallows = any(
        _resembles_verify(fence["info"]) and (not closed or fence["marks"].startswith(marks))
        for fence in inner
    )
    if swallows or (info == "verify" and not closed):
        raise SourceError(name, at + 1, f"this block is not closed; end it with a line {marks}")
    if not info and not inner and any(map(_CLAIM_CODE.match, code)):
        cause = (
            "this block holds a claim; mark it `verify` to check it, or `python` to only show it"
        )
        raise SourceError(name, at + 1, cause)
    return info == "verify"


def _resembles_verify(info: str) -> bool:
    words = re.findall(r"[^\W\d_]+", re.sub(r'"[^"]*"', "", info[:200]).lower())
    return bool(get_close_matches("verify", words, cutoff=0.8))


def _refuse_strays(name: str, first: int, rows: list[str]) -> None:
    """Lines that are in no fenced block must not look like part of one of ours."""
    for number, row in enumerate(rows, first + 1):
        fence = _FENCE.match(row)
        if _BROKEN_FENCE.search(row) or (fence and _resembles_verify(fence["info"])):
            cause = (
                "this line does not open a block; ```verify must stand on a line of its own, "
                "indented like the text around it, with a blank line after any HTML tag"
            )
            raise SourceError(name, number, cause)
        if _CLAIM_CODE.match(row):
            raise SourceError(name, number, f"this claim is outside any `verify` block; {_HOW}")
