"""A lesson's HTML while it is built, with the place in the source that each piece came from.

The reader of a format writes to a `Sheet` and knows nothing of marks. Highlights go on afterwards,
a piece at a time, so they nest properly whatever a mark overlaps.
"""

import html
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from verify.report.words import printable

_BREAK = re.compile(r'\n|</?(?:p|li|br|h\d|div|span class="gap")')


@dataclass(frozen=True)
class Highlight:
    start: int
    end: int
    tone: str  # its CSS class
    rank: int  # where highlights overlap, the lowest shows
    before: str  # markup to put at each end
    after: str


class Sheet:
    def __init__(self, source: str, highlights: Sequence[Highlight] = ()) -> None:
        self.source = source
        self._highlights = highlights
        self._cuts = sorted({edge for h in highlights for edge in (h.start, h.end)})
        self._parts: list[str] = []
        # For each piece of the lesson, in order: its stretch of the source and its index in parts.
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._slots: list[int] = []
        self._open_tables: list[int] = []
        self._tables: dict[int, tuple[int, int]] = {}  # last piece: first piece, closing part

    def tag(self, markup: str) -> None:
        """Add markup of our own."""
        self._parts.append(markup)

    def text(self, start: int, end: int) -> None:
        """Add a stretch of the source as it stands."""
        cuts = self._cuts[bisect_right(self._cuts, start) : bisect_left(self._cuts, end)]
        for left, right in pairwise([start, *cuts, end]):
            if left < right:
                self.symbol(self.source[left:right], left, right)

    def symbol(self, text: str, start: int, end: int) -> None:
        """Add text that stands for a stretch of the source."""
        self.whole(html.escape(printable(text.replace("\r", ""))), start, end)

    def whole(self, markup: str, start: int, end: int) -> None:
        """Add safe markup, such as a formula, that is highlighted whole or not at all."""
        self._starts.append(start)
        self._ends.append(end)
        self._slots.append(len(self._parts))
        self._parts.append(markup)

    def open_table(self) -> None:
        self._open_tables.append(len(self._slots))
        self.tag('<div class="scroll"><table>')

    def close_table(self) -> None:
        last = len(self._slots) - 1
        while last > 0 and self._parts[self._slots[last]].isspace():
            last -= 1
        self._tables[last] = (self._open_tables.pop(), len(self._parts))
        self.tag("</table></div>")

    def html(self) -> str:
        before: dict[int, list[str]] = defaultdict(list)
        after: dict[int, list[str]] = defaultdict(list)
        changes: dict[int, Counter[tuple[int, str]]] = defaultdict(Counter)
        unplaced: list[str] = []
        for highlight in self._highlights:
            first, last = self._pieces(highlight.start, highlight.end)
            if first > last:  # nothing of it is shown, but its label must be
                holder = after[self._slots[last]] if last >= 0 else unplaced
                holder.append(highlight.before + highlight.after)
                continue
            changes[first][highlight.rank, highlight.tone] += 1
            changes[last + 1][highlight.rank, highlight.tone] -= 1
            before[self._slots[first]].append(highlight.before)
            after[self._label_slot(first, last)].append(highlight.after)

        parts = self._parts.copy()
        active: Counter[tuple[int, str]] = Counter()
        for piece, slot in enumerate(self._slots):
            if piece in changes:
                active += changes[piece]
            if active:
                parts[slot] = f'<mark class="{min(active)[1]}">{parts[slot]}</mark>'
        for slot in before.keys() | after.keys():
            parts[slot] = "".join([*before[slot], parts[slot], *after[slot]])
        return "".join(unplaced + parts)

    def excerpt(self, start: int, end: int) -> str | None:
        """A highlighted stretch as running text; None if it is not that, as in a table."""
        first, last = self._pieces(start, end)
        shown = []
        for piece in range(first, last + 1):
            slot = self._slots[piece]
            between = self._parts[self._slots[piece - 1] + 1 : slot] if piece > first else []
            if {"</td>", "</th>"}.intersection(between):
                return None
            shown += [" " * any(_BREAK.match(tag) for tag in between), self._parts[slot]]
        return "".join(shown) or None

    def _pieces(self, start: int, end: int) -> tuple[int, int]:
        """The first and last piece that a stretch of the source touches."""
        first = bisect_right(self._ends, start)
        last = bisect_left(self._starts, end) - 1
        while last > first and self._parts[self._slots[last]].isspace():
            last -= 1
        return first, last

    def _label_slot(self, first: int, last: int) -> int:
        """A label follows its last piece, or the table if it covers a whole one."""
        if last in self._tables:
            top, closing = self._tables[last]
            while top < first and self._parts[self._slots[top]].isspace():
                top += 1
            if first <= top:
                return closing
        return self._slots[last]
