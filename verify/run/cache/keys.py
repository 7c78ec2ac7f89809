"""A digest of all that a claim's findings rest on; and, apart from it, the lines where it is."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import TypeAlias

from verify.frozen import frozen
from verify.language.claims import Claim
from verify.language.source import Source, Span
from verify.language.tree import Function, Game
from verify.language.types import Scalar
from verify.lessons.tied_claim import Tied
from verify.report.record import Passage

Line: TypeAlias = tuple[str, int]  # of a file
_Shared: TypeAlias = Function | Game

_UNREAD = ("cycle", "home")  # a memo, and the names that a lesson's formula was read with
_IN_A_LESSON = ("line", "end_line", "start", "end")  # of a passage or a value


@frozen
class Places:
    """Two claims with one key have as many of each, in the same order."""

    lines: tuple[Line, ...]
    passages: tuple[Passage, ...]


@frozen
class _Part:
    digest: str
    uses: list[_Shared]
    lines: list[Line]


class Keys:
    """Each definition is read once, however many claims reach it."""

    def __init__(self) -> None:
        self._parts: dict[_Shared, _Part] = {}

    def of(self, tied: Tied, lemmas: Iterable[Claim]) -> tuple[str, Places]:
        claim = tied.claim
        rows = (row for table in tied.rows.values() for row in table)
        passages = (*tied.passages, *tied.step_passages.values(), *rows)
        stated = [(x.id, x.title, x.params, x.tied, x.fixed, x.given, x.show) for x in lemmas]
        # A found proof is printed below the lines from `def` to `show`.
        head = claim.span.source.lines[claim.span.line : claim.show.span.line]
        parts = [_read((claim, head, stated, passages, tied.readings), None)]
        numbers: dict[_Shared, int] = {}
        for part in parts:
            for used in part.uses:
                if used not in numbers:
                    numbers[used] = len(numbers)
                    parts.append(self._part(used))
        whole = [(part.digest, [numbers[used] for used in part.uses]) for part in parts]
        lines = [line for part in parts for line in part.lines]
        lines += [(p.file, line) for p in passages for line in (p.line, p.end_line)]
        lines += [(reading.file, reading.line) for reading in tied.readings]
        return _digest([repr(whole)]), Places(tuple(lines), passages)

    def _part(self, shared: _Shared) -> _Part:
        if shared not in self._parts:
            self._parts[shared] = _read(shared, shared)
        return self._parts[shared]


def _read(root: object, own: _Shared | None) -> _Part:
    """The tree and its text, down to the other definitions that it uses."""
    tokens: list[str] = []
    uses: list[_Shared] = []
    lines: dict[tuple[Source, int], int] = {}
    seen: dict[int, int] = {}
    pending = [root]
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, (str, bool, float, Scalar)):
            tokens.append(ascii(node))
        elif isinstance(node, Span):
            covered = range(node.line, max(node.line, node.end_line) + 1)
            numbers = [lines.setdefault((node.source, line), len(lines)) for line in covered]
            tokens.append(f"{numbers}{node.offset}:{node.end_offset}")
        elif type(node) is int or type(node) is Fraction:
            tokens.append(f"{node.numerator:x}/{node.denominator:x}")
        elif isinstance(node, (tuple, list, dict)):
            tokens.append(f"({len(node)}")
            pending += node.items() if isinstance(node, dict) else node
        elif isinstance(node, (Function, Game)) and (node is not own or tokens):
            tokens.append("use")
            uses.append(node)
        elif id(node) in seen:
            tokens.append(f"#{seen[id(node)]}")
        else:
            seen[id(node)] = len(seen)
            kind: type = type(node)
            tokens.append(kind.__name__)
            pending += [getattr(node, name) for name in _fields(kind)]
    tokens += [ascii((source.name, source.lines[line - 1 : line])) for source, line in lines]
    return _Part(_digest(tokens), uses, [(s.name, line) for s, line in lines if not s.generated])


@cache
def _fields(kind: type) -> list[str]:
    if not is_dataclass(kind):
        raise TypeError(f"a {kind.__name__} cannot be part of a key")
    left_out = _IN_A_LESSON if "file" in kind.__annotations__ else _UNREAD
    return [field.name for field in fields(kind) if field.name not in left_out]


def _digest(tokens: Sequence[str]) -> str:
    return hashlib.sha256("\n".join(tokens).encode()).hexdigest()
