"""The passage that is most like a quote which no longer matches."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from verify.lessons.spelled import BREAK
from verify.lessons.traced import Region
from verify.lessons.wording import Wording


def nearest(wording: Wording, parts: Sequence[str]) -> tuple[int, Region] | None:
    """The stretch, about as long as the quote, that shares most words and word pairs with it.

    It comes with the number that it shares.
    """
    wanted = [re.findall(r"\w+", part) for part in parts]
    features = {f for part in wanted for f in (*part, *pairwise(part))}
    width = sum(map(len, wanted)) + 2 * len(parts)
    hits = [
        (n + paragraph * width, word, feature)  # so that no stretch spans two paragraphs
        for n, (paragraph, before, word) in enumerate(_words(wording))
        if word[0] in features
        for feature in (word[0], (before, word[0]))
        if feature in features
    ]
    inside: Counter[object] = Counter()
    best, score, low = None, (0, 0), 0
    for n, word, feature in hits:
        inside[feature] += 1
        while hits[low][0] <= n - width or inside[hits[low][2]] > 1:
            inside[hits[low][2]] -= 1
            if not inside[hits[low][2]]:
                del inside[hits[low][2]]
            low += 1
        first, first_word, _ = hits[low]
        if (len(inside), first - n) > score:  # of two that share as much, the shorter
            best, score = Region(first_word.start(), word.end()), (len(inside), first - n)
    return best and (score[0], best)


@lru_cache(maxsize=4)
def _words(wording: Wording) -> list[tuple[int, str, re.Match[str]]]:
    """Each word, with the number of its paragraph and the word before it."""
    words, paragraph, before = [], 0, ""
    for word in re.finditer(rf"\w+|{BREAK}", wording.text):
        if word[0] == BREAK and word.start() in wording.display_edges:
            continue  # a sentence may run into its formula
        paragraph += word[0] == BREAK
        words.append((paragraph, before, word))
        before = word[0]
    return words
