"""A guess at which sentences assert something mathematical.

It leans towards yes: a sentence flagged in vain costs a waiver, but one that is missed is never
checked. So the plainest kinds of statement always count, and only the others are weighed.
"""

import re
from collections.abc import Iterable, Sequence

from verify.lessons.coverage import cues
from verify.lessons.coverage.cues import HAS_PROPERTY, HAS_VALUE, HOLDS, any_of
from verify.lessons.coverage.outline import outline
from verify.lessons.spelled import Spelled
from verify.lessons.traced import Region

_ONLY_MATHS = r"^[^a-z]*(?:[RCT]|N[^a-z]*N)[^a-z]*$"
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
_IN_PASSING = (
    rf"[NT]»?(?: \w+)?, which {HAS_PROPERTY}|{any_of('note notice observe recall')}.*(?:{_FACT})"
)
_SETS_UP = f"{cues.SUPPOSES}|{cues.DEFINES}|{cues.RULES}"
_REPORTS = any_of("that always never every exactly")
_PRESUPPOSES = any_of("why (?:know|see|notice|believe)_that")
_STATES = f"{HAS_PROPERTY}|{HAS_VALUE}|{HOLDS}|C|{_ONLY_MATHS}|\\bthere (?:is|are) "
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
    prose = "".join(c for c, maths in zip(sentence.text, sentence.maths, strict=True) if not maths)
    has_formula = any(sentence.maths) and sentence.text.strip("□ ") != ""
    if (has_formula or any(map(str.isnumeric, prose))) and _is_foreign(prose, in_english):
        return True
    words = outline(sentence, emphases)
    if words.endswith("?"):
        return bool(re.search(_PRESUPPOSES, words) and re.search(f"C|{_FACT}", words))
    if _says_nothing(words):
        return False
    weight = max((cues.BOXES[box] for box in boxes if box in cues.BOXES), default=0)
    return _is_plain(words) or cues.weigh(words) + weight >= cues.THRESHOLD


def heading_states(heading: Spelled) -> bool:
    """As "The first player wins" does, and "Winning positions" does not."""
    words = outline(heading, ())
    is_question = words.endswith("?") or re.search(_ASKS, words)
    return bool(re.search(_WARNS, words)) or (
        not is_question and bool(re.search(_STATES, re.sub(r"^N[.)]? ?N?(?= [a-z])", "", words)))
    )


def cell_states(cell: Spelled) -> bool:
    """As "even" and "lost, as 4 is a prime" do, and "take them all" does not."""
    words = outline(cell, ())
    return bool(re.search(f"C|{_FACT}|{cues.HAS_OUTCOME}|^(?:not )?{cues.PROPERTY}$", words))


def _says_nothing(words: str) -> bool:
    """A bare task, a bare piece of history, or a label."""
    if task := re.match(cues.SETS_A_TASK, words):
        return not re.search(f"[C:;,(]|{cues.CONCLUDES}|{_FACT}", words[task.end() :])
    if re.search("[NTRC]", words):
        return False
    is_label = not re.search(f"[.!,;:]|{_STATES}", words) and len(words.split()) <= 4
    return is_label or bool(re.search(cues.HISTORY, words) and not re.search(_REPORTS, words))


def _is_plain(words: str) -> bool:
    if re.search(f"C|{_ONLY_MATHS}|{_VERDICT}|{_IN_PASSING}", words):
        return True
    return bool(re.search(f"{_FACT}|{cues.HAS_OUTCOME}", words)) and not re.search(_SETS_UP, words)


def _is_foreign(prose: str, in_english: bool) -> bool:
    english, letters = len(re.findall(_ENGLISH, prose)), re.findall(r"[^\W\d]", prose)
    if sum(letter > "\u036f" for letter in letters) > len(letters) / 2:
        return True
    return len(re.findall(_FOREIGN, prose)) > english or not (english or in_english)
