"""Text in its one spelling, with the place that each character came from."""

import unicodedata

from verify.frozen import unique
from verify.lessons.traced import Traced

BREAK = "\n"  # white space that no number reaches across: the edge of a paragraph or of a cell
OPEN, CLOSE = "⦃", "⦄"
HOLE = "\uf8ff"  # stands for a `<<name>>` of a quote; a private-use character
BRACED_COMMA = 2  # in `Spelled.maths`: TeX's `{,}`, which lies inside a number


@unique
class Spelled:
    text: str  # in lower case
    cased: str  # the same characters in their own case and, in a formula, their own alphabet
    maths: bytes  # not 0 for each character of a formula
    starts: list[int]  # where each character came from, as in `Traced`
    ends: list[int]

    def __getitem__(self, at: slice) -> "Spelled":
        return Spelled(
            self.text[at], self.cased[at], self.maths[at], self.starts[at], self.ends[at]
        )


class Writer:
    """Collects spelled characters, with single spaces between words."""

    def __init__(self) -> None:
        self.cased: list[str] = []
        self.maths: list[int] = []
        self.starts: list[int] = []
        self.ends: list[int] = []

    def __len__(self) -> int:
        return len(self.cased)

    def put(self, text: str, start: int, end: int, maths: int = 0) -> None:
        for character in text:
            if character in " \n" and (not self.cased or self.cased[-1] in " \n"):
                if self.cased and character == BREAK:
                    self.cased[-1] = BREAK
                continue
            self.cased.append(character)
            self.maths.append(maths)
            self.starts.append(start)
            self.ends.append(end)

    def copy(self, words: Traced, maths: bytes) -> None:
        self.cased += words.text
        self.maths += maths
        self.starts += words.starts
        self.ends += words.ends

    def move(self, start: int, to: int) -> None:
        """Move the characters from `start` on back to the place `to`."""
        self.cased[to:] = self.cased[start:] + self.cased[to:start]
        for numbers in (self.maths, self.starts, self.ends):
            numbers[to:] = numbers[start:] + numbers[to:start]

    def done(self) -> Spelled:
        cased = "".join(self.cased).rstrip()
        size = len(cased)
        text = cased.translate({ord(c): _lower(c) for c in set(cased)})
        return Spelled(text, cased, bytes(self.maths[:size]), self.starts[:size], self.ends[:size])


def _lower(character: str) -> str:
    return unicodedata.normalize("NFKC", character).casefold()[0]
