"""A formula as it is written, before any question of types."""

from collections.abc import Callable, Iterator
from typing import Literal, TypeAlias

from verify.frozen import frozen

# What a name stands for in the claim, if anything.
Role: TypeAlias = Callable[[str], Literal["value", "function"] | None]

# fmt: off
Kind: TypeAlias = Literal[
    "number", "name", "group", "square", "tuple", "set",
    "+", "-", "neg", "·", "/", "frac", "^", "!", "root", "binom", "mod", "⊕",
    "call", "standard",  # of a definition in scope; of `gcd`, `floor` and the like
    "∑", "∏", "span", "divisors",  # an operator has its index as `text`, its range and its body
    "relation", "congruence", "member", "and", "or", "⇒", "⇔",
]
# fmt: on


class Unreadable(Exception):
    """The formula is ambiguous, or has something unknown in it. The message says which."""


@frozen
class Node:
    kind: Kind
    parts: tuple["Node", ...] = ()
    text: str = ""


def names_in(node: Node) -> Iterator[str]:
    if node.kind == "name":
        yield node.text
    for part in node.parts:
        yield from names_in(part)
