"""Values read from folded wording. The type of the parameter says how."""

import re

from verify.language.types import BOOL, INT, REAL, SETS, ListType, TupleType, Type, kind_of
from verify.language.values import Value, show_value
from verify.lessons.numbers import (
    DIGITS_LIMIT,
    GROUPED,
    INTEGER,
    ORDINALS,
    RATIONAL,
    masked,
    read_number,
)
from verify.lessons.spelled import BRACED_COMMA, BREAK, Spelled
from verify.lessons.spelling import spell
from verify.lessons.traced import Region

# An outcome is for the player to move, on the scale of a game's `result`.
_OUTCOMES = {
    **dict.fromkeys(["w", "win", "wins", "winning", "won", "n", "n-position"], 1),
    **dict.fromkeys(["d", "draw", "draws", "drawn"], 0),
    **dict.fromkeys(["l", "loss", "lose", "loses", "losing", "lost", "p", "p-position"], -1),
}
_TRUTHS = {
    **dict.fromkeys(["true", "t", "yes", "✓"], True),
    **dict.fromkeys(["false", "f", "no", "✗"], False),
    **{word: outcome > 0 for word, outcome in _OUTCOMES.items() if outcome},
}
_CELL_NUMBERS = _OUTCOMES | {word: n for n, word in enumerate(ORDINALS, 1)}
_LISTED = ("list", "tuple", *SETS)  # the collections that a lesson can spell
_EMPTY = ("∅", "none", "-", "—")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩"}

_TRUTH = rf"(?<![\w'])(?:{'|'.join(sorted(_TRUTHS, key=len, reverse=True))})(?!\w)"
_JOINER = r" ?[,;] ?(?:(?:and|or) )?| (?:and|or) "
_PIECE = re.compile(rf"[(\[{{⟨]|[)\]}}⟩]|{_JOINER}")
_THOUSANDS = re.compile(r"(?<=\d)(?<!\d{4})(?<!\b0),\d{3}(?!\d)")
_INSIDE_NUMBER = re.compile(r"(?:(?<=hundred)|(?<=thousand)|(?<=illion)) and ")
_ANY_VALUE = re.compile(
    rf"\[ ?\]|∅|^[-—]$|{RATIONAL}|{_TRUTH}|\b(?:none|{'|'.join(_CELL_NUMBERS)})\b"
)


class Unreadable(Exception):
    """Words that are not a value of the type asked for. The message says what was expected."""


def places(text: str, type_: Type) -> list[Region]:
    """Where a value of this type could stand in running text. Each is as long as it can be."""
    pattern = f"({_item_shape(type_)})"
    if isinstance(type_, ListType):
        item = _item_shape(type_.element)
        joiner = _JOINER + ("| " if type_.element == BOOL else "")
        # A lone item is no list. It is matched all the same, to be passed over in one step.
        pattern = f"({_item_shape(type_)}|∅|{item}(?:(?:{joiner}){item})++)|{item}"
    return [Region(*found.span()) for found in re.finditer(pattern, masked(text)) if found[1]]


def _item_shape(type_: Type) -> str:
    if not isinstance(type_, TupleType | ListType):
        return {INT: INTEGER, REAL: RATIONAL, BOOL: _TRUTH}[type_]
    parts = type_.items if isinstance(type_, TupleType) else (type_.element,)
    items = "|".join(dict.fromkeys(_item_shape(REAL if part == INT else part) for part in parts))
    return rf"[(\[{{⟨](?:{items}|[,; ])*+[)\]}}⟩]"


def is_data(words: str) -> bool:
    """Whether words hold values and nothing else, as a row does and a header does not."""
    rest, values = _ANY_VALUE.subn("", masked(words))
    return values > 0 and not re.search(r"[^\W\d]", re.sub(r"\b(?:and|or)\b", "", rest))


def read_spelling(says: str, type_: Type, cell: bool = False) -> Value:
    """The value that a lesson gives by typing `says`, in a sentence or in a cell."""
    return read_spelled(spell(says, "typed"), type_, cell)


def read_spelled(spelled: Spelled, type_: Type, cell: bool = False) -> Value:
    """A cell may also give an outcome or an ordinal for an int, and "none" for a list."""
    if cell and kind_of(type_) == "str" and spelled.text:
        return tuple(map(ord, spelled.cased.replace(BREAK, " ")))
    if has_variable(spelled, type_):
        raise Unreadable("this letter is a variable; an outcome is written with a capital")
    words = _with_items_parted(spelled)
    if not cell:
        return read_value(words, type_)
    words = words.replace(BREAK, "; ")
    # Spreadsheets put cells in quotes; a mark at the end alone is a prime.
    if words.startswith("'"):
        words = words.strip("'")
    if type_ == INT and words in _CELL_NUMBERS:
        return _CELL_NUMBERS[words]
    return read_value(words, type_)


def _with_items_parted(spelled: Spelled) -> str:
    """Where TeX's `{,}` groups digits, every bare comma of a formula parts items."""
    if BRACED_COMMA not in spelled.maths:
        return spelled.text
    marks = list(spelled.text)
    for n, kind in enumerate(spelled.maths):
        if kind == BRACED_COMMA:
            if not _THOUSANDS.match(spelled.text, n):
                raise Unreadable("this comma may start decimals; write decimals with a point")
            marks[n] = ""
        elif kind and marks[n] == ",":
            marks[n] = ", "
    return "".join(marks).replace(",  ", ", ")


def has_variable(spelled: Spelled, type_: Type) -> bool:
    """Whether it has a small letter such as $n$, which would otherwise pass for an N-position."""
    return any(
        spelled.maths[letter.start()] or (type_ == INT and letter[0] in "np")
        for letter in re.finditer(r"(?<![\w\\])[wdlnptf](?![\w-])", spelled.cased)
    )


def read_value(words: str, type_: Type) -> Value:
    """The value that all of `words` spells."""
    words = words.strip()
    if isinstance(type_, TupleType):
        items = _items(words, type_.items[0])
        if len(items) != len(type_.items):
            raise Unreadable(f"expected {len(type_.items)} items, found {len(items)}")
        return tuple(map(read_value, items, type_.items))
    if isinstance(type_, ListType):
        if type_.kind not in _LISTED:
            where = (
                "only from a cell that is not empty" if type_.kind == "str" else "from no lesson"
            )
            raise Unreadable(f"a value of this type is read {where}")
        if not words:
            raise Unreadable("write an empty list as [], none or a dash")
        if type_.element in (INT, REAL):
            _refuse_two_readings(words)
        if type_.element == REAL and ";" in words and re.search(r"\d,(?!\d{3}\b)\d", words):
            raise Unreadable(
                "a comma may part items or start decimals; write decimals with a point"
            )
        items = [] if words in _EMPTY else _items(words, type_.element)
        if type_.element == BOOL:  # "W L W"
            items = [word for item in items for word in item.strip().split(" ")]
        values = [read_value(item, type_.element) for item in items]
        return tuple(sorted(set(values)) if type_.kind in SETS else values)  # as engines keep sets
    if type_ == BOOL:
        if words not in _TRUTHS:
            raise Unreadable("expected true or false, yes or no, W or L, or N or P")
        return _TRUTHS[words]
    return _number(words, whole=type_ == INT)


def _number(words: str, whole: bool) -> Value:
    if len(words) > DIGITS_LIMIT:
        raise Unreadable(f"a number is over the limit of {DIGITS_LIMIT:,} digits")
    number = read_number(words)
    if number is None:
        raise Unreadable("expected a number, in digits or English words")
    if not whole:
        return number
    if re.fullmatch(r"-?\d{1,3}\.\d{3}", words):  # countries differ on this
        raise Unreadable(
            f"it could be {show_value(number, REAL)} or {words.replace('.', '')}; "
            "group thousands with commas or spaces"
        )
    if number.denominator != 1 or re.search(r"\.\d{3}$|/|frac", words):
        raise Unreadable("expected a whole number")
    return int(number)


def _refuse_two_readings(words: str) -> None:
    """In "1,500 and 2,500", each comma may part two items or group the digits of one."""
    inner = words[1:-1] if _CLOSERS.get(words[:1]) == words[-1:] else words
    items = re.split(r",? (?:and|or) ", inner)
    grouped = [item for item in items if "," in item]
    is_plain_list = inner != words and len(items) == 1 and not re.search(r",0\d", inner)
    if grouped and not is_plain_list and all(re.fullmatch(f"-?(?:{GROUPED})", g) for g in grouped):
        whole, parted = (", ".join(i.replace(",", gap) for i in items) for gap in ("", ", "))
        raise Unreadable(
            f"a comma may part items or group digits, so it could be [{parted}] or [{whole}]; "
            "put a space after each item's comma"
        )


def _items(words: str, item: Type) -> list[str]:
    """The items of a tuple or list, whose own brackets are optional."""
    if not isinstance(item, TupleType | ListType):
        has_brackets = _CLOSERS.get(words[:1]) == words[-1:]
    else:  # "(1, 2)" alone is a list of one pair
        has_brackets = len(_split(words)) == 1 and bool(re.match(r". ?(?:[(\[{⟨]|.$)", words))
        has_brackets &= _CLOSERS.get(words[:1]) == words[-1:]
    inner = words[1:-1].strip().removesuffix(",") if has_brackets else words
    return _split(inner) if inner else []


def _split(words: str) -> list[str]:
    depth, joints = 0, []
    for piece in _PIECE.finditer(words):
        if piece[0] in _CLOSERS or piece[0] in _CLOSERS.values():
            depth += 1 if piece[0] in _CLOSERS else -1
        elif not depth and not _INSIDE_NUMBER.match(words, piece.start()):
            joints.append(piece)
    if {"and", "or"} <= {joint[0].strip(",; ") for joint in joints}:
        raise Unreadable('a list that has both "and" and "or" could be grouped in two ways')
    # In "1,000, 2,000" the tight commas group digits; in "100,200" they part the items.
    tight = [j for j in joints if re.match(r",\d{3}(?!\d)", words[j.start() : j.start() + 5])]
    loose = [joint for joint in joints if joint[0] != ","]
    if (
        tight
        and len(tight) + len(loose) == len(joints)
        and any(j[0] in (", ", "; ") for j in loose)
    ):
        joints = loose
    elif any(words[joint.end()] == "0" for joint in tight):
        raise Unreadable(
            "a comma may part items or group digits; put a space after each item's comma"
        )
    edges = [0, *(edge for joint in joints for edge in joint.span()), len(words)]
    return [words[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
