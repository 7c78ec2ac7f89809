"""What a tie or a waiver covers: a sentence, a table, or a block that could not be read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Literal

from verify.frozen import frozen
from verify.lessons.coverage.heuristic import heading_states, is_english, is_mathematical
from verify.lessons.lesson import Lesson, nodes
from verify.lessons.readers.boxes import RESULT
from verify.lessons.sentences import sentences
from verify.lessons.traced import Region
from verify.lessons.wording import Run
from verify.report.record import Node

_NUMBER = r"(?: [\divx]+(?:\.\d+)*| [a-z]\b)?(?: \([^()]*\))?"
_LABEL = re.compile(
    rf"(?:{RESULT}|proof|solution|answer|example|definition|remark|note|hint|observation|case|step)"
    rf"{_NUMBER} ?[.:]"
)
_LETTER = re.compile(r"[^\W_]")
_STATES_A_RESULT = re.compile(rf"[^.:]{{0,40}}\b{RESULT}\b{_NUMBER} ?[.:]?")
# A heading that passes judgement on what follows, or narrows it, is part of it.
_JUDGES = re.compile(
    r"\b(?:false|wrong|not|never|untrue|incorrect|myth|mistake|nonsense|fails?|except\w*|if|unless"
    r"|when|only|too|also|sometimes|rarely|usually|mis[eè]re)\b|[=<>≤≥≠]"
)


@frozen
class Unit:
    kind: Literal["sentence", "table", "text"]
    region: Region  # in the file
    words: Region  # in the wording, without a run-in heading
    node: Node  # its paragraph, or the table or block itself
    mathematical: bool
    is_result: bool  # it is a table, lies in a theorem, or stands for a whole file
    unread: tuple[Node, ...] = ()


@lru_cache(maxsize=64)
def units(lesson: Lesson, in_theorem: bool = False) -> list[Unit]:
    """In order. Code and lists of references hold none, but for what is unread."""
    wording, found = lesson.wording, list[Unit]()
    in_english = is_english(wording.text)
    stated = False  # whether the last paragraph only announced a theorem, or led up to a display
    for block, group in groupby(wording.runs, _unread_block):
        runs = list(group)
        if block:
            words, whole = Region(runs[0].start, runs[-1].end), Region(block.start, block.end)
            is_result = in_theorem or is_in_theorem(runs[0])
            found.append(Unit("text", whole, words, block, True, is_result, (block,)))
            continue
        for run in runs:
            if run.node.kind == "table":
                found.append(_table(run))
            elif run.node.kind in ("paragraph", "title", "heading"):
                stated = run.node.kind == "paragraph" and (stated or _announces(lesson, run))
                found += _sentences(lesson, run, in_english, in_theorem or stated)
                text = wording.text[run.start : run.end]
                stated &= not text.endswith((".", "!")) or _heading_end(lesson, run) == run.end
    return sorted(found, key=lambda unit: unit.region)


def is_in_theorem(run: Run) -> bool:
    """A proof or a hint inside a theorem's box is no part of its statement."""
    boxes = [node for node in run.around if node.kind == "theorem" or node.label in _ASIDES]
    return bool(boxes) and boxes[-1].kind == "theorem"


_ASIDES = ("proof", "solution", "hint")


def _unread_block(run: Run) -> Node | None:
    return next((node for node in run.around if node.kind == "unread"), None)


def _table(run: Run) -> Unit:
    node = run.node
    body = (cell for row in node.children[1:] for cell in row.children)
    unread = [one for one in nodes([node]) if one.kind == "unread"]
    faults = ["it has merged cells"] * any(cell.label == "merged" for cell in body)
    faults += ["it has no \\end"] * (node.label == "unclosed")
    unread += [Node("unread", node.start, node.end, label=fault) for fault in faults]
    whole = Region(node.start, node.end)
    return Unit("table", whole, Region(run.start, run.end), node, True, True, tuple(unread))


def _heading_end(lesson: Lesson, run: Run) -> int:
    """Where a run-in heading ends, such as "Theorem 2." or "**Two rows:**"."""
    wording, first = lesson.wording, run.node.children[:1]
    label = _LABEL.match(wording.text, run.start, run.end)
    if label and not _JUDGES.search(label[0]):
        return label.end()
    if first and first[0].kind in ("strong", "emphasis"):
        end = wording.place(first[0]).end
        end += wording.text.startswith((".", ":"), end)
        words = wording.text[run.start : end]
        is_short = len(words.split()) <= 6 and not _JUDGES.search(words)
        asserts = re.search(r"\b(?:is|are|has|wins|loses|equals|always)\b", words)
        if words.endswith((".", ":")) and is_short and not (asserts or re.search(r"\d", words)):
            return end
        if _STATES_A_RESULT.fullmatch(words) and is_short and not asserts:
            return end
    return run.start


def _announces(lesson: Lesson, run: Run) -> bool:
    heading = lesson.wording.text[run.start : _heading_end(lesson, run)]
    return bool(_STATES_A_RESULT.fullmatch(heading)) and not heading.startswith("proof")


def _sentences(lesson: Lesson, run: Run, in_english: bool, stated: bool) -> Iterator[Unit]:
    wording = lesson.wording
    inlines = [(node, wording.places.get(id(node))) for node in nodes(run.node.children)]
    unread = [(node, place) for node, place in inlines if node.kind == "unread" and place]
    links = [place for node, place in inlines if node.kind == "link" and place]
    is_prose = run.node.kind == "paragraph"
    emphases = [place for node, place in inlines if node.kind in ("emphasis", "strong") and place]
    boxes = [node.label for node in run.around]
    in_theorem = is_prose and (stated or is_in_theorem(run))
    heading_end = _heading_end(lesson, run) if is_prose else run.start
    found = sentences(wording, run)
    if not found and unread:  # it spells nothing, as a lone picture or brace does
        whole = Region(run.node.start, run.node.end)
        yield Unit(
            "text", whole, Region(run.start, run.end), run.node, True, in_theorem, (unread[0][0],)
        )
    for start, end in found:
        own = tuple(node for node, place in unread if place.start <= end and start <= place.end)
        words = Region(min(max(start, heading_end), end), end)
        spelled = wording.spelled[slice(*words)]
        letters = (found.start() for found in _LETTER.finditer(wording.text, *words))
        if "bibliography" in boxes or all(_lies_in(at, links) for at in letters):
            mathematical = False
        elif is_prose:
            stressed = [
                Region(first - words.start, last - words.start)
                for first, last in emphases
                if words.start <= first and last <= end
            ]
            mathematical = in_theorem or is_mathematical(spelled, stressed, boxes, in_english)
        else:
            mathematical = heading_states(spelled)
        is_result = in_theorem or any(node.label.startswith("the file") for node in own)
        kind: Literal["sentence", "text"] = "text" if own and not is_prose else "sentence"
        region = lesson.with_marks(start, end)
        yield Unit(kind, region, words, run.node, mathematical or bool(own), is_result, own)


def _lies_in(at: int, regions: list[Region]) -> bool:
    return any(start <= at < end for start, end in regions)
