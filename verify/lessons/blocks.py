"""Claims written inside a lesson, in fenced blocks marked `verify`."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from verify.language.source import SourceError
from verify.lessons.lesson import Comment, Fence, Lesson
from verify.lessons.traced import Traced

_FENCE = re.compile(r"(?P<lead>[ \t>]*+)(?P<marks>`{3,}+|~{3,}+)(?P<info>[^`]*+)$")
# Too few backticks, other quotation marks, or a fence that does not start its line.
_BROKEN_FENCE = re.compile(
    r"(?:^[\s>]*+(?:[`~]{1,2}|['‘’´\"]{3})|(?<![`~])[`~]{3,}+) *+\{?verify\}?\s*$"
    r"|^[\s>]*+```verify\b",
    re.IGNORECASE,
)
_CLAIM_CODE = re.compile(r"[\s>]*+(?:@(?:claim|argument)\b *+(?:\(|$|def )|from verify import )")
_QUOTE_MARKS = re.compile(r"^(?:[ \t]*+>)++", re.MULTILINE)
_HOW = "put claims between a line ```verify and a line ```"

_OURS = re.compile(r"(?:python[ \t]+)?verify")  # readers see the one that is marked as Python


def claim_text(lesson: Lesson) -> str | None:
    """The code of all blocks as one module, each line where it is in the lesson."""
    for words in lesson.unfenced:
        _refuse_strays(lesson, words.lines())
    hidden = (fence for comment in lesson.comments for fence in _in_comment(lesson, comment))
    fences = sorted((*lesson.fences, *hidden), key=lambda fence: fence.start)
    ours = [fence for fence in fences if _is_ours(lesson, fence)]
    if not ours:
        return None
    module: list[str] = []
    for fence in ours:
        # In a notebook, several lines of code may share one line of the file.
        for line, code in zip(
            fence.code.lines(), textwrap.dedent(fence.code.text).split("\n"), strict=False
        ):
            module += [""] * (lesson.line(line.starts[0]) - 1 - len(module)) + [code]
    return "\n".join(module + [""] * (lesson.line(len(lesson.text)) - len(module)))


def _in_comment(lesson: Lesson, comment: Comment) -> Iterator[Fence]:
    body = comment.body.lines()
    opening = re.match(r"[\s>-]*+(\w*)", comment.body.text)
    if opening and opening[1].lower() == "verify" and not any(_FENCE.match(b.text) for b in body):
        cause = f"this comment starts with `verify` but has no block; {_HOW}"
        raise SourceError(lesson.name, lesson.line(comment.region.start), cause)
    at = 0
    while at < len(body):
        opener = _FENCE.match(body[at].text)
        if not opener:
            _refuse_strays(lesson, [body[at]])
            at += 1
            continue
        closers = (n for n in range(at + 1, len(body)) if _closes(body[n].text, opener["marks"]))
        end = next(closers, len(body))
        code = Traced.join(body[at + 1 : end]).sub(_QUOTE_MARKS, lambda _: "")
        fence = Fence(
            body[at].starts[0], opener["marks"], opener["info"].strip(), code, end < len(body)
        )
        if not _is_ours(lesson, fence) and not any(_FENCE.match(c.text) for c in code.lines()):
            _refuse_strays(lesson, code.lines())  # nobody reads an example in a comment
        yield fence
        at = end + 1


def _closes(line: str, marks: str) -> bool:
    fence = _FENCE.match(line)
    return bool(fence and fence["marks"].startswith(marks) and not fence["info"].strip())


def _is_ours(lesson: Lesson, fence: Fence) -> bool:
    """Whether a fenced block holds claims. One that only nearly does is an error."""
    is_ours, code = bool(_OURS.fullmatch(fence.info)), fence.code.text.split("\n")
    inner = [found for found in map(_FENCE.match, code) if found]
    swallows = any(
        _resembles_verify(found["info"])
        and (not fence.closed or found["marks"].startswith(fence.marks))
        for found in inner
    )
    if not is_ours and _resembles_verify(fence.info):
        cause = (
            f"this block is marked `{fence.info}`; "
            "mark it `verify` or `python verify`, and nothing else, to have it checked"
        )
    elif swallows or (is_ours and not fence.closed):
        cause = f"this block is not closed; end it with a line {fence.marks}"
    elif not fence.info and not inner and any(map(_CLAIM_CODE.match, code)):
        cause = (
            "this block holds a claim; mark it `verify` to check it, or `python` to only show it"
        )
    else:
        return is_ours
    raise SourceError(lesson.name, lesson.line(fence.start), cause)


def _resembles_verify(info: str) -> bool:
    info = re.sub(r'"[^"]*"|(?<=^\{r )[^}]*', "", info[:200])  # a title or a chunk's label is free
    return bool(get_close_matches("verify", re.findall(r"[^\W\d_]+", info.lower()), cutoff=0.8))


def _refuse_strays(lesson: Lesson, rows: Sequence[Traced]) -> None:
    """Lines that are in no fenced block must not look like part of one of ours."""
    for row in rows:
        fence = _FENCE.match(row.text)
        if _BROKEN_FENCE.search(row.text) or (fence and _resembles_verify(fence["info"])):
            cause = (
                "this line does not open a block; ```verify must stand on a line of its own, "
                "indented like the text around it, with a blank line after any HTML tag"
            )
        elif _CLAIM_CODE.match(row.text):
            cause = f"this claim is outside any `verify` block; {_HOW}"
        else:
            continue
        raise SourceError(lesson.name, lesson.line(row.starts[0]), cause)
