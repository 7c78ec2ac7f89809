"""What single characters stand for, where that depends on more than a table."""

import re
import unicodedata
from functools import lru_cache

from verify.lessons.spelled import HOLE
from verify.lessons.tex import SYMBOLS

# Unicode's raised and lowered characters, as classes of a pattern. `ª` and `º` only end ordinals.
RAISED = "[¹²³⁰ⁱ⁴-ⁿʰ-ʸˠ-ˤᴬ-ᵡᶛ-ᶿⱽ\ua7f2-\ua7f4\U000107a5]"
LOWERED = "[₀-₎ₐ-ₜᵢ-ᵪⱼ]"
FOREIGN = "\N{OBJECT REPLACEMENT CHARACTER}"  # in a formula, it stands for what is no part of one

_ENDS_OPERAND = re.compile(rf"(?:[\d)}}{HOLE}]|\b[^\W\d_])\Z")
_STARTS_OPERAND = re.compile(rf"[\d(\\{HOLE}]|[^\W\d_]\b")
_ESCAPED_LIST = re.compile(r"[\w-][\w, +-]*+\\\]")


def is_escaped_list(text: str, at: int) -> bool:
    r"""Whether what follows Markdown's `\[` is a list, as opposed to a displayed formula."""
    return bool(_ESCAPED_LIST.match(text, at))


def is_product(before: str, after: str, emphasised: bool) -> bool:
    """Whether a star between these characters multiplies."""
    if not (_ENDS_OPERAND.search(before) and _STARTS_OPERAND.match(after)):
        return False
    return not emphasised or all(c.isdigit() or c == HOLE for c in (before[-1], after[0]))


@lru_cache(maxsize=1024)
def plain(raw: str) -> str:
    if raw in SYMBOLS:
        return SYMBOLS[raw]
    if raw.isspace():
        return " "
    if len(raw) == 1 and re.search("DOUBLE-STRUCK|SCRIPT CAPITAL", unicodedata.name(raw, "")):
        return raw
    plain = unicodedata.normalize("NFKC", raw).replace("ß", "ss")
    if len(raw) == 1 and raw.isnumeric() and not raw.isdecimal():
        # Written out next to a digit, ½ or ① would turn into another number.
        plain = (" " if "⁄" in plain else "^" if raw.isdigit() else "") + plain
    return "".join(SYMBOLS.get(character, character) for character in plain)


def in_font(character: str, font: str) -> str:
    size = "CAPITAL" if character.isupper() else "SMALL"
    for block in ("MATHEMATICAL ", ""):
        try:
            return unicodedata.lookup(f"{block}{font} {size} {character.upper()}")
        except KeyError:
            continue
    return character
