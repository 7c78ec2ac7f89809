"""How a quote differs from the sentence that is most like it, word by word."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

_HOLE = r"<<\w+>>"
_WORD = re.compile(rf"{_HOLE}|\\[a-zA-Z]+|\w+|[-+=<>/^]")
_SYNONYMS = {r"\ge": ">", r"\geq": ">", r"\le": "<", r"\leq": "<"}
_MOST_WORDS = 400


class Difference(NamedTuple):
    start: int  # of the sentence's words, in its text
    end: int
    says: str
    quoted: str


def differences(quote: str, sentence: str) -> list[Difference]:
    """A hole stands for any words, and a quote need not reach the ends of its sentence."""
    ours, theirs = _words(quote), _words(sentence)
    matcher = SequenceMatcher(None, _keys(ours), _keys(theirs), autojunk=False)
    found = []
    for kind, i, j, k, m in matcher.get_opcodes():
        quoted, said = ours[i:j], theirs[k:m]
        plain = [word for word in quoted if not re.fullmatch(_HOLE, word[0])]
        if kind == "equal" or (quoted and said and not plain):
            continue
        if i == 0 or j == len(ours):
            surplus = max(len(said) - len(quoted), 0)
            said = said[surplus:] if i == 0 else said[: len(said) - surplus]
        if said or quoted:
            at = theirs[k].start() if k < len(theirs) else len(sentence)
            start, end = (said[0].start(), said[-1].end()) if said else (at, at)
            was = quote[quoted[0].start() : quoted[-1].end()] if quoted else ""
            found.append(Difference(start, end, sentence[start:end], was))
    return found


def _words(text: str) -> list[re.Match[str]]:
    words = _WORD.finditer(text)
    # ">=" is one sign, and is typed as \ge too.
    kept = (w for w in words if not (w[0] == "=" and text[: w.start()].endswith(("<", ">"))))
    return list(kept)[:_MOST_WORDS]


def _keys(words: list[re.Match[str]]) -> list[str]:
    return [_SYNONYMS.get(word[0], word[0].lower()) for word in words]
