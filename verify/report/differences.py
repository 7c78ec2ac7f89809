"""How a quote differs from the sentence that is most like it, word by word."""

import re
from itertools import groupby, takewhile
from typing import NamedTuple

_HOLE = r"<<\w+>>"
_WORD = re.compile(rf"{_HOLE}|\\[a-zA-Z]+|\w+|[-+=<>/^]")
_SYNONYMS = {r"\ge": ">", r"\geq": ">", r"\le": "<", r"\leq": "<"}
_MOST_WORDS = 250
_LEAD = 4  # words
# What it costs to fill a hole with one more word, and to add, change or drop a word.
_FILL, _ADD, _CHANGE, _DROP = 1, 100, 101, 102


class Difference(NamedTuple):
    start: int  # of the sentence's words, in its text
    end: int
    says: str
    quoted: str


def likeness(quote: str, sentence: str) -> float:
    """The share of the quote's own words that the sentence keeps."""
    own = len(_words(re.sub(_HOLE, " ", quote)))
    lost = sum(len(_words(re.sub(_HOLE, " ", one.quoted))) for one in differences(quote, sentence))
    return 1 - lost / own if own else 0


def differences(quote: str, sentence: str) -> list[Difference]:
    """A hole stands for any words, and a quote need not reach the ends of its sentence."""
    ours, theirs = _words(quote), _words(sentence)
    found = []
    for agrees, group in groupby(_aligned(_keys(ours), _keys(theirs)), lambda step: step.agrees):
        if not agrees:
            steps = list(group)
            quoted = ours[steps[0].before[0] : steps[-1].after[0]]
            said = theirs[steps[0].before[1] : steps[-1].after[1]]
            at = theirs[steps[0].before[1] - 1].end() if steps[0].before[1] else 0
            start, end = (said[0].start(), said[-1].end()) if said else (at, at)
            was = quote[quoted[0].start() : quoted[-1].end()] if quoted else ""
            found.append(Difference(start, end, sentence[start:end], was))
    return found


class _Step(NamedTuple):
    cost: int  # of all the steps so far
    before: tuple[int, int]  # how many words of the quote and of the sentence are used up
    after: tuple[int, int]
    agrees: bool


def _aligned(ours: list[str], theirs: list[str]) -> list[_Step]:
    """The cheapest way to turn the quote into some stretch of the sentence."""
    best = {(0, j): _Step(0, (0, j), (0, j), True) for j in range(len(theirs) + 1)}
    for i, word in enumerate(ours, 1):
        is_hole = bool(re.fullmatch(_HOLE, word))
        for j in range(len(theirs) + 1):
            ways = [((i - 1, j), _DROP)]
            if j:
                fits = is_hole or word == theirs[j - 1]
                # In "more than 4", a hole takes the number and leaves the words that lead to it.
                leads = is_hole and _leads_to_number(theirs, j - 1)
                ways += [((i - 1, j - 1), 0 if fits and not leads else _CHANGE)]
                ways += [((i, j - 1), _FILL if is_hole else _ADD)]
            best[i, j] = min(
                _Step(best[before].cost + cost, before, (i, j), cost <= _FILL)
                for before, cost in ways
            )
    steps = [min(best[len(ours), j] for j in range(len(theirs) + 1))]
    while steps[-1].after[0]:
        steps.append(best[steps[-1].before])
    return steps[-2::-1]


def _leads_to_number(words: list[str], start: int) -> bool:
    run = words[start : start + _LEAD]
    plain = list(takewhile(lambda word: word.isalpha() and len(word) > 1, run))
    return 0 < len(plain) < len(run) and run[len(plain)].isdecimal() and plain != ["minus"]


def _words(text: str) -> list[re.Match[str]]:
    words = _WORD.finditer(text)
    # ">=" is one sign, and is typed as \ge too.
    kept = (w for w in words if not (w[0] == "=" and text[: w.start()].endswith(("<", ">"))))
    return list(kept)[:_MOST_WORDS]


def _keys(words: list[re.Match[str]]) -> list[str]:
    return [_SYNONYMS.get(word[0], word[0].lower()) for word in words]
