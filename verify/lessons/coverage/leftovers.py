"""What the quotes that touch a sentence or a table leave of it."""

import re
from collections.abc import Iterable

from verify.lessons.coverage.heuristic import cell_states
from verify.lessons.coverage.units import Unit
from verify.lessons.lesson import Lesson, clip, nodes
from verify.lessons.spelled import CLOSE, OPEN, Spelled
from verify.lessons.traced import Region
from verify.lessons.values import is_data
from verify.report.record import Node

# Words that assert nothing. "Or", "if", "but" and "not" change what a sentence says.
CONNECTIVES = (
    "so", "hence", "thus", "therefore", "then", "and", "also", "now", "here", "indeed", "in fact",
    "for example", "for instance", "e.g.", "in particular", "in other words", "that is", "i.e.",
    "note that", "notice that", "recall that", "it follows that", "of course", "clearly",
    "moreover", "furthermore", "finally", "consequently",
)  # fmt: skip
_SAYS_NOTHING = re.compile(
    rf"(?:[\s.,;:!?'()—…。，；：！？、□]|(?<![^\s])-(?![^\s])|\\[a-z]*ref{OPEN}[^{CLOSE}]*{CLOSE}"
    rf"|(?:{'|'.join(map(re.escape, CONNECTIVES))})(?!\w))*+"
)
_FACTORIAL = re.compile(r"\d!|\)!.")
# A decimal that never ends, or a list that does not. Spaced dots may run past the sentence's end.
_GOES_ON = re.compile(r"(?:[\d)\]}][,;]?|\b[^\W\d]|.[,;]) ?\. ?\. ?\.")
_LEADS_ON = re.compile(r"(?:-|\.\.\.,) ?\Z")  # before a term: a minus sign, or a list with no start


def _is_term(spelled: Spelled, at: int) -> bool:
    return bool(spelled.maths[at]) or spelled.text[at] in "0123456789√"


class Quoted:
    """The characters of a lesson's wording that claims answer for."""

    def __init__(self, lesson: Lesson, quoted: Iterable[tuple[Lesson, Region]]) -> None:
        self.lesson, self.wording = lesson, lesson.wording
        self._marks = bytearray(len(self.wording.text))
        in_file: set[int] = set()
        for read, (start, end) in quoted:
            if read is lesson or read.wording.text == self.wording.text:
                self._marks[start:end] = b"\1" * (end - start)
            elif start < end:  # the claim read this file without the macros of its main file
                in_file.update(range(*read.wording.origin(start, end)))
        for n, start in enumerate(self.wording.spelled.starts if in_file else ()):
            self._marks[n] |= start in in_file

    def has_all(self, node: Node) -> bool:
        place = self.wording.places.get(id(node))
        return bool(place and place.start < place.end and not self._unquoted(place))

    def touches(self, node: Node) -> bool:
        return any(self._marks[slice(*self.wording.place(node))])

    def left_over(self, unit: Unit) -> str:
        """In a sentence for the reader. Empty if nothing is."""
        if unit.kind == "table":
            return self._of_table(unit.node)
        left = [
            clip(self.lesson.plain_words(self.wording.origin(*part)), 80)
            for part in self._unquoted(unit.words)
        ]
        places = (self.wording.place(n) for n in nodes(unit.node.children) if n.kind == "image")
        if not left and any(unit.words.start < at < unit.words.end for at, _ in places):
            return "It has a picture, which no claim can read."
        return f"No claim quotes {' or '.join(left)}." if left else ""

    def _unquoted(self, words: Region) -> list[Region]:
        spelled = self.wording.spelled
        marks = bytes(self._marks[slice(*words)])
        found = []
        for gap in re.finditer(b"\0+", marks):
            start, end = words.start + gap.start(), words.start + gap.end()
            text = spelled.text[start:end]
            goes_on = start and (
                _FACTORIAL.match(spelled.text, start - 1, words.end)
                or _GOES_ON.match(spelled.text, start - 1)
            )
            if goes_on or (_LEADS_ON.search(text) and end < words.end and _is_term(spelled, end)):
                found.append(Region(start, end))
            elif not _SAYS_NOTHING.fullmatch(text):
                lead = len(text) - len(text.lstrip(" .,;:\n"))
                found.append(Region(start + lead, start + len(text.rstrip(" .,;:\n"))))
        return found

    def _of_table(self, table: Node) -> str:
        """Each column that holds values must be quoted, header and all; sideways, each row."""
        rows = [list(row.children) for row in table.children]
        columns = [[row[n] for row in rows if n < len(row)] for n in range(max(map(len, rows)))]
        # A table that was read sideways has whole rows that are read, and no whole column.
        is_sideways = (
            all(map(self._is_done, rows[0][1:]))
            and not all(map(self._is_done, columns[0][1:]))
            and len(rows[0]) > 1
            and all(map(self._holds_value, rows[0][1:]))
        )
        faults = []
        for head, *cells in rows if is_sideways else columns:
            name = clip(self.lesson.plain_words(Region(head.start, head.end)).strip(" |"), 40)
            if not any(map(self._holds_value, cells)) and not any(map(self.touches, cells)):
                if cell_states(self.wording.spelled[slice(*self.wording.place(head))]):
                    faults += [f"No claim quotes the header {name}."] * (not self._is_done(head))
                continue
            if not all(map(self._is_done, cells)):
                faults.append(f"No claim reads all of the values under {name}.")
            elif not self._is_done(head):
                faults.append(f"No claim quotes all of the header {name}; name it in `columns=`.")
        return " ".join(faults)

    def _is_done(self, cell: Node) -> bool:
        return not self._unquoted(self.wording.place(cell))

    def _holds_value(self, cell: Node) -> bool:
        """As opposed to a remark in words."""
        spelled = self.wording.spelled[slice(*self.wording.place(cell))]
        is_brief = len(re.findall(r"[^\W\d]{2,}", spelled.text)) <= 2
        has_maths = any(spelled.maths) or re.search(r"\d", spelled.text)
        is_value = is_data(spelled.text) or (has_maths and (is_brief or all(spelled.maths)))
        return bool(is_value) or cell_states(spelled)
