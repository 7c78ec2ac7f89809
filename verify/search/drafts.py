"""What a tactic proposes, and what the search hands back."""

import re
from collections.abc import Sequence

from verify.frozen import frozen
from verify.language.claims import Claim, Step
from verify.language.tree import Expr
from verify.language.types import ListType, TupleType, Type


@frozen
class Draft:
    steps: Sequence[Step]
    strategy: str  # in words, for the report
    measure: Expr | None = None  # if the steps use the goal itself
    is_long: bool = False  # a known argument, which gets the limits of a written proof


@frozen
class Proof:
    """`steps` follow the claim's `show`; `preamble` has the imports and lemmas that they need."""

    preamble: str
    steps: str
    strategy: str
    is_long: bool = False  # as for a draft

    def source(self, claim: Claim) -> str:
        """All of it, to paste below `show`: the order of a file's names does not matter."""
        lines = claim.span.source.lines[claim.span.line : claim.show.span.line]
        found = (re.match(r"(\s+)(\w+\.)?show\b", line) for line in reversed(lines))
        indent = next((match[1] for match in found if match), "    ")
        steps = "\n".join(indent + line for line in self.steps.split("\n"))
        return "\n\n\n".join(filter(None, [steps, self.preamble]))


class NoProof(Exception):
    """A tactic does not fit the goal."""


def grouped(items: Sequence[str], type_: Type) -> str:
    if isinstance(type_, ListType):
        return f"[{', '.join(items)}]"
    return f"({', '.join(items)},)" if isinstance(type_, TupleType) else items[0]


def identifiers(text: str) -> set[str]:
    return set(re.findall(r"(?<![.\w])[^\W\d]\w*", text))
