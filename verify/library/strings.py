"""What Python's strings do, written for lists of code points."""

from verify import decreases, given


def occurs_at(text: list[int], part: list[int], i: int) -> bool:
    """Whether `part` stands at place i."""
    return text[i : i + len(part)] == part


def contains(text: list[int], part: list[int]) -> bool:
    """`part in text`."""
    return any(occurs_at(text, part, i) for i in range(len(text) - len(part) + 1))


def find(text: list[int], part: list[int]) -> int:
    """`text.find(part)`."""
    return min([i for i in range(len(text) + 1) if occurs_at(text, part, i)], default=-1)


def rfind(text: list[int], part: list[int]) -> int:
    """`text.rfind(part)`."""
    return max([i for i in range(len(text) + 1) if occurs_at(text, part, i)], default=-1)


def index(text: list[int], part: list[int]) -> int:
    """`text.index(part)`."""
    given(contains(text, part))
    return find(text, part)


def startswith(text: list[int], part: list[int]) -> bool:
    """`text.startswith(part)`."""
    return occurs_at(text, part, 0)


def endswith(text: list[int], part: list[int]) -> bool:
    """`text.endswith(part)`."""
    return len(part) <= len(text) and text[len(text) - len(part) :] == part


def split(text: list[int], mark: list[int]) -> list[list[int]]:
    """`text.split(mark)`."""
    given(len(mark) > 0)
    decreases(len(text))
    i = find(text, mark)
    return [text] if i < 0 else [text[:i]] + split(text[i + len(mark) :], mark)


def is_space(code: int) -> bool:
    """`chr(code).isspace()`."""
    others = [133, 160, 5760, 8232, 8233, 8239, 8287, 12288]
    return 9 <= code <= 13 or 28 <= code <= 32 or 8192 <= code <= 8202 or code in others


def words(text: list[int]) -> list[list[int]]:
    """`text.split()`."""
    return [word for word in split([32 if is_space(c) else c for c in text], [32]) if word]


def spaces(text: list[int]) -> list[int]:
    """What `strip()` takes away."""
    return [c for c in text if is_space(c)]


def lstrip(text: list[int], marks: list[int]) -> list[int]:
    """`text.lstrip(marks)`."""
    return text[min([i for i, c in enumerate(text) if c not in marks], default=len(text)) :]


def rstrip(text: list[int], marks: list[int]) -> list[int]:
    """`text.rstrip(marks)`."""
    return text[: max([i + 1 for i, c in enumerate(text) if c not in marks], default=0)]


def strip(text: list[int], marks: list[int]) -> list[int]:
    """`text.strip(marks)`."""
    return lstrip(rstrip(text, marks), marks)


def count(text: list[int], part: list[int]) -> int:
    """`text.count(part)`. Occurrences do not overlap."""
    if len(part) == 1:
        return sum(1 for c in text if c == part[0])
    return len(split(text, part)) - 1 if part else len(text) + 1


def join(glue: list[int], parts: list[list[int]]) -> list[int]:
    """`glue.join(parts)`."""
    return [c for i, part in enumerate(parts) for c in (glue + part if i > 0 else part)]


def replace(text: list[int], old: list[int], new: list[int]) -> list[int]:
    """`text.replace(old, new)`."""
    return join(new, split(text, old)) if old else new + [x for c in text for x in [c] + new]


def zfill(text: list[int], width: int) -> list[int]:
    """`text.zfill(width)`."""
    signs = 1 if text[:1] in ([43], [45]) else 0
    return text[:signs] + [48] * (width - len(text)) + text[signs:]


def unusual(code: int) -> int:
    """Stands where CPython consults Unicode. Evaluation gives up, and nothing can be proved."""
    return unusual(code)


def upper(text: list[int]) -> list[int]:
    """`text.upper()`."""
    return [c - 32 if 97 <= c <= 122 else c if c < 128 else unusual(c) for c in text]


def lower(text: list[int]) -> list[int]:
    """`text.lower()`."""
    return [c + 32 if 65 <= c <= 90 else c if c < 128 else unusual(c) for c in text]


def isdigit(text: list[int]) -> bool:
    """`text.isdigit()`."""
    return len(text) > 0 and all(48 <= (c if c < 128 else unusual(c)) <= 57 for c in text)


def letter(code: int) -> list[int]:
    """`chr(code)`."""
    given(0 <= code < 0x110000)
    return [code]


def code_of(text: list[int]) -> int:
    """`ord(text)`."""
    given(len(text) == 1)
    return text[0]


def digits(n: int, base: int) -> list[int]:
    """The digits of a natural number, as text."""
    given(n >= 0, 2 <= base <= 10)
    decreases(n)
    return [48 + n] if n < base else digits(n // base, base) + [48 + n % base]


def written(n: int, base: int, prefix: list[int]) -> list[int]:
    """`str(n)` and `bin(n)`."""
    return ([45] if n < 0 else []) + prefix + digits(abs(n), base)


def number(text: list[int], base: int) -> int:
    """`int(text, base)`."""
    if not 2 <= base <= 10 or any(
        c in (66, 79, 95, 98, 111) or c > 127 or is_space(c) for c in text
    ):
        return unusual(base)
    body = text[1:] if text[:1] in ([43], [45]) else text
    size = value_of(body, base)
    return -size if text[:1] == [45] else size


def value_of(text: list[int], base: int) -> int:
    """The number that some digits spell."""
    given(2 <= base <= 10, len(text) > 0, all(48 <= c < 48 + base for c in text))
    decreases(len(text))
    return text[-1] - 48 + (base * value_of(text[:-1], base) if len(text) > 1 else 0)
