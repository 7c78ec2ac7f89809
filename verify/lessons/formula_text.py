"""The formula at a blank of a quote, as the page shows it.

The wording will not do: its one spelling drops stars, adds brackets and flattens fractions.
"""

import re
import unicodedata

from verify.lessons.edges import extent
from verify.lessons.lesson import Lesson
from verify.lessons.spelled import BREAK, CLOSE, OPEN
from verify.lessons.spelling import spell
from verify.lessons.symbols import FOREIGN, plain
from verify.lessons.traced import Region, Traced
from verify.lessons.wording import Formula, Words

_NEW_LINE = r" \\ "
_BETWEEN = str.maketrans({OPEN: "{", CLOSE: "}", BREAK: _NEW_LINE})
_NO_WORDS = {"break": _NEW_LINE, "image": FOREIGN}
_ASIDE = re.compile(r"\\footnote|\\marginpar|<fn\b")  # its words are read as if in brackets
# Characters whose place on the line has a meaning.
_PLACED = ("<super>", "<sub>", "<fraction>", "<circle>")


def formula_text(lesson: Lesson, region: Region) -> tuple[str, bool]:
    """Its text, and whether that is TeX."""
    wording = lesson.wording
    formulas = wording.formulas_in(*region)
    pieces: list[Formula | Words] = [*formulas, *wording.words_in(*region)]
    parts, done = [], region.start
    for piece in sorted(pieces, key=lambda piece: (piece.start, piece.end)):
        parts.append(wording.spelled.cased[done : piece.start].translate(_BETWEEN))
        if isinstance(piece, Formula):
            parts.append(f" {piece.node.text[_part(piece, region)]} ")
        elif piece.nodes[0].kind in _NO_WORDS:
            parts.append(_NO_WORDS[piece.nodes[0].kind])
        else:
            words = _shown(lesson, piece, region)
            parts.append(f"\\text{{{words}}}" if formulas and words.strip() else words)
        done = piece.end
    parts.append(wording.spelled.cased[done : region.end].translate(_BETWEEN))
    has_unread = any(start < region.end and region.start < end for start, end in wording.unread)
    if has_unread or _ASIDE.search(lesson.text, *wording.origin(*region)):
        parts.append(FOREIGN)
    return "".join(parts).strip(), bool(formulas or any(wording.spelled.maths[slice(*region)]))


def _shown(lesson: Lesson, words: Words, region: Region) -> str:
    """The part of some running text that lies in the region."""
    text, cased = Traced.under(*words.nodes).text, lesson.wording.spelled.cased
    spelled = spell(text, words.mode, lesson.format)
    marks = [n for n, character in enumerate(spelled.cased) if not character.isspace()]
    first, last = (len("".join(cased[words.start : min(at, words.end)].split())) for at in region)
    taken = marks[first:last]
    start, end = 0, len(text)
    if words.start <= region.start:
        start = min((spelled.starts[n] for n in taken), default=end)
    if region.end <= words.end:
        end = max((spelled.ends[n] for n in taken), default=start)
    text = text[start:end]
    if lesson.format == "latex":
        text = text.replace("~", " ").replace("--", "-")
    return re.sub(r"[^\x00-\x7f]", lambda found: _unstyled(found[0]), text)


def _unstyled(character: str) -> str:
    is_placed = unicodedata.decomposition(character).startswith(_PLACED)
    return character if is_placed else plain(character)


def _part(formula: Formula, region: Region) -> slice:
    """The TeX of a stretch of a formula, with the braces and sizes at its edges."""
    spelled = formula.spelled
    if extent(formula, region) == "whole":
        return slice(None)
    first, last = max(region.start - formula.start, 0), min(region.end, formula.end) - formula.start
    before, after = (
        len(spelled.text[:first].rstrip(" ")) - 1,
        last + spelled.text[last:].startswith(" "),
    )
    start = spelled.ends[before] if before >= 0 and spelled.maths[before] else spelled.starts[first]
    if after >= len(spelled.text):
        return slice(start * (before >= 0), None)
    end = spelled.starts[after] if spelled.maths[after] else max(spelled.ends[first:last])
    return slice(start * (before >= 0), end)


def formula_origin(lesson: Lesson, region: Region) -> Region:
    edges = [*lesson.wording.origin(*region)]
    for formula in lesson.wording.formulas_in(*region):
        edges += Traced.under(formula.node)[_part(formula, region)].strip().region
    return Region(min(edges), max(edges))
