"""A digest of what a claim says, which ties evidence to it from one process to another.

It covers every definition and game that is reached, and no place in any file.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache
from weakref import WeakKeyDictionary

from verify.language.claims import Claim
from verify.language.types import ListType, Scalar, TupleType

_MEANINGLESS = ("span", "cycle", "notions", "picture", "home")
_statements: WeakKeyDictionary[Claim, str] = WeakKeyDictionary()


def statement_of(claim: Claim) -> str:
    if claim not in _statements:
        parts = claim.params, claim.tied, claim.fixed, claim.given, claim.show
        _statements[claim] = fingerprint(parts)
    return _statements[claim]


def fingerprint(root: object) -> str:
    return hashlib.sha256("\n".join(_tokens(root)).encode()).hexdigest()


def _tokens(root: object) -> Iterator[str]:
    """Parents first. A node that was met before is its number, which tells variables apart."""
    seen: dict[int, int] = {}
    pending = [root]
    while pending:
        node = pending.pop()
        if node is None or isinstance(node, (bool, str, Scalar)):
            yield ascii(node)
        elif type(node) is int or type(node) is Fraction:
            yield f"{node.numerator:x}/{node.denominator:x}"
        elif isinstance(node, tuple):
            yield f"({len(node)}"
            pending += reversed(node)
        elif id(node) in seen:
            yield f"#{seen[id(node)]}"
        else:
            kind: type = type(node)
            if kind not in (ListType, TupleType):  # a type is the same however it is shared
                seen[id(node)] = len(seen)
            yield kind.__name__
            pending += [getattr(node, name) for name in _parts(kind)]


@cache
def _parts(kind: type) -> list[str]:
    if not is_dataclass(kind):
        raise TypeError(f"a {kind.__name__} has no fingerprint")
    return [field.name for field in reversed(fields(kind)) if field.name not in _MEANINGLESS]
