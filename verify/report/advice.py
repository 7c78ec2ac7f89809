"""What an editor is told to write instead, and why."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from verify.report.record import ClaimResult, Edit, Lesson, Node, Passage
from verify.report.words import assignments, one_line, place, rewording, shorten

_FALSE = "The claim is false."
_SIDES = ("left side", "right side")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_PIECE = re.compile(r"\\[a-zA-Z]+|\w+|.", re.DOTALL)


def alternatives(edits: Iterable[Edit]) -> list[list[Edit]]:
    """The edits of each value. Any one of these lists repairs the claim."""
    ways: dict[str, list[Edit]] = {}
    for edit in edits:
        ways.setdefault(edit.name, []).append(edit)
    return list(ways.values())


def correction(edit: Edit) -> str:
    return f"says {_brief(edit.says)}, should be {_brief(edit.should_say)}"


def blame(edits: Iterable[Edit]) -> str:
    """Each way to repair a claim, as a sentence with its place."""
    ways = [f"{' and '.join(map(place, way))} {correction(way[0])}" for way in alternatives(edits)]
    return f"The lesson at {'; or else '.join(ways)}." if ways else ""


def without_blame(claim: ClaimResult) -> str:
    return claim.message.removesuffix(blame(claim.blamed)).rstrip()


def further(edits: Sequence[Edit]) -> str:
    """What goes with the first edit: its other places, and the other ways to repair the claim."""
    (first, *same), *others = alternatives(edits)

    def instead(edit: Edit) -> str:
        where = f"on line {edit.line}" if edit.file == first.file else f"at {place(edit)}"
        return f"{_brief(edit.should_say)} for {_brief(edit.says)} {where}"

    said = [f"Also write {instead(edit)}." for edit in same]
    said += [f"Or keep it, and write {' and '.join(map(instead, way))}." for way in others]
    return " ".join(said)


def subject(edit: Edit, passage: Passage, lesson: Lesson) -> str:
    """Who "says" the wrong value, for plain text, which cannot point at it."""
    if header := next(_headers(lesson.blocks, edit), None):
        return f'Under "{_brief(header)}" it'
    same = re.compile(rf"(?<!\w){re.escape(edit.says)}(?!\w)")
    starts = [
        found.start() for found in same.finditer(lesson.text, passage.start or 0, passage.end or 0)
    ]
    if len(starts) > 1 and edit.start in starts[: len(_ORDINALS)]:
        return f"The {_ORDINALS[starts.index(edit.start)]} time, it"
    return "It"


def changed(text: str, other: str) -> tuple[str, str, str]:
    """The text in three parts, of which only the middle one differs from the other text."""
    ours, theirs = _PIECE.findall(text), _PIECE.findall(other)
    start = _shared(ours, theirs)
    end = len(ours) - _shared(ours[start:][::-1], theirs[start:][::-1])
    return "".join(ours[:start]), "".join(ours[start:end]), "".join(ours[end:])


def reason(claim: ClaimResult) -> str:
    """Why a claim fails at the words that it blames, for a reader who has those at hand."""
    failure, caption = claim.failure, claim.board.caption if claim.board else ""
    if claim.verdict == "error" and failure and failure.passage:
        return rewording(failure.text, failure.passage.text)
    if not (claim.blamed and failure):
        return f"{claim.message} {caption}".rstrip()
    said = f"{without_blame(claim).removeprefix(_FALSE)} {_worked_out(failure.values)}".strip()
    return caption or said or "It is false as written, and true with this change."


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """How many pieces agree at the start."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))


def _worked_out(values: dict[str, str]) -> str:
    """The values of the expressions at a failure, and of just the names that are in those."""
    results = {text: value for text, value in values.items() if not text.isidentifier()}
    used = set(re.findall(r"\w+", " ".join(results)))
    names = assignments({name: value for name, value in values.items() if name in used})
    said = " and ".join(
        f"{'the ' * (text in _SIDES)}{text} comes to {value}" for text, value in results.items()
    )
    return said and shorten(f"Worked out, {said}{names and f' ({names})'}.", 300)


def _headers(nodes: Iterable[Node], edit: Edit) -> Iterator[str]:
    """What stands at the top of the column of the edit, if it is in the body of a table."""
    for node in (node for node in nodes if node.start <= edit.start < node.end):
        if node.kind != "table":
            yield from _headers(node.children, edit)
            continue
        for row in node.children[1:]:
            for header, cell in zip(node.children[0].children, row.children, strict=False):
                if cell.start <= edit.start < cell.end:
                    yield header.plain


def _brief(text: str) -> str:
    return shorten(one_line(text), 120)
