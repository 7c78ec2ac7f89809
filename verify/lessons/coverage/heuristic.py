"""A guess at which sentences assert something mathematical.

It leans towards yes: a sentence flagged in vain costs a waiver, but one that is missed is never
checked. So the plainest kinds of statement always count, and only the others are weighed.
"""

import re
from collections.abc import Iterable, Sequence

from verify.lessons.coverage import cues
from verify.lessons.coverage.cues import HAS_PROPERTY, HAS_VALUE, HOLDS, any_of, has
from verify.lessons.coverage.outline import outline
from verify.lessons.spelled import Spelled
from verify.lessons.traced import Region

_ONLY_MATHS = r"^(?=[^a-z]*+$)(?:[^RCT]*+[RCT]|(?:[^N]*+N){2})"
_FACT = (
    rf"[NT]»? (?:\S+ ){{0,2}}(?:{HAS_PROPERTY}|{HOLDS})"
    r"|[NT]»? (?:is|are|has|have|makes?)\b(?: \w+)? «?[NT]"
    r"|\b(?:wins?|loses?) (?:\S+ ){1,4}«?[NT]|\bthe (?:prime|perfect square) N"
)
# A sentence that passes judgement on its neighbour.
_VERDICT = (
    r"\b(?:is|are|was) (?:\w+ly )?(?:false|wrong|incorrect|untrue|a (?:lie|myth|mistake)"
    r"|(?:not|never) (?:true|so|right|correct|the case))\b|^(?:not|false|wrong)\b[^,]{0,12}$"
    r"|\b(?:none|neither) of (?:these|them|the following)\b"
    r"|\bthe (?:opposite|reverse) (?:is|holds)\b"
)
# What a supposition or a definition says in passing.
_WHICH_IS = rf"[NT]»?(?: \w+)?, which {HAS_PROPERTY}"
_POINTS_OUT = any_of("note notice observe recall")
_REPORTS = any_of("that always never every exactly")
_PRESUPPOSES = any_of("why (?:know|see|notice|believe)_that")
_STATES = (HAS_PROPERTY, HAS_VALUE, HOLDS, "C", _ONLY_MATHS, r"\bthere (?:is|are) ")
_WARNS = any_of("false wrong untrue incorrect myths?")  # that what follows is not meant
_ASKS = r"^\W*(?:N[.)]? )?(?:who|what|which|when|how|if|whether)\b"

_ENGLISH = any_of(
    "the of and is are to that it for with we you this be if on by has have not each every"
)
_FOREIGN = any_of(
    "der das und ist eine? nicht mit von le les des est une et pour dans el los las es una con por "
    "que di che il het een um uma não jest och är"
)


def is_english(text: str) -> bool:
    words = len(re.findall(r"[^\W\d]{2,}", text))
    return words < 12 or len(re.findall(_ENGLISH, text)) > words / 12


def is_mathematical(
    sentence: Spelled, emphases: Sequence[Region], boxes: Iterable[str], in_english: bool
) -> bool:
    """`boxes` names those that it lies in, and `in_english` speaks of the whole lesson."""
    prose = "".join(sentence.text[slice(*n.span())] for n in re.finditer(b"\0+", sentence.maths))
    has_formula = any(sentence.maths) and sentence.text.strip("□ ") != ""
    if (has_formula or any(map(str.isnumeric, prose))) and _is_foreign(prose, in_english):
        return True
    words = outline(sentence, emphases)
    if words.endswith("?"):
        return has(words, _PRESUPPOSES) and has(words, "C", _FACT)
    return not _says_nothing(words) and (_is_plain(words) or cues.weighs_enough(words, boxes))


def heading_states(heading: Spelled) -> bool:
    """As "The first player wins" does, and "Winning positions" does not."""
    words = re.sub(r"^N[.)]? ?N?(?= [a-z])", "", outline(heading, ()))
    is_question = words.endswith("?") or has(words, _ASKS)
    return has(words, _WARNS) or (not is_question and has(words, *_STATES))


def cell_states(cell: Spelled) -> bool:
    """As "even" and "lost, as 4 is a prime" do, and "take them all" does not."""
    return has(outline(cell, ()), "C", _FACT, cues.HAS_OUTCOME, f"^(?:not )?{cues.PROPERTY}$")


def _says_nothing(words: str) -> bool:
    """A bare task, a bare piece of history, or a label."""
    if task := re.match(cues.SETS_A_TASK, words):
        return not has(words[task.end() :], "[C:;,(]", cues.CONCLUDES, _FACT)
    if has(words, "[NTRC]"):
        return False
    is_label = len(words.split()) <= 4 and not has(words, "[.!,;:]", *_STATES)
    return is_label or (has(words, cues.HISTORY) and not has(words, _REPORTS))


def _is_plain(words: str) -> bool:
    if has(words, "C", _ONLY_MATHS, _VERDICT):
        return True
    is_about_a_number = has(words, "[NT]")
    if is_about_a_number and has(words, _WHICH_IS):
        return True
    if is_about_a_number and has(words, _FACT):
        return has(words, _POINTS_OUT) or not has(words, *cues.SETS_UP)
    return has(words, cues.HAS_OUTCOME) and not has(words, *cues.SETS_UP)


def _is_foreign(prose: str, in_english: bool) -> bool:
    letters = [] if prose.isascii() else re.findall(r"[^\W\d]", prose)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:
        return True
    english = len(re.findall(_ENGLISH, prose))
    return len(re.findall(_FOREIGN, prose)) > english or not (english or in_english)
