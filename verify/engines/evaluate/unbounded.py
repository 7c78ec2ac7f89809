"""`any` and `all` over every integer or real, of which evaluation sees only a sample."""

from collections.abc import Iterable

from verify.engines.algebra import numbers
from verify.language import walk
from verify.language.definedness import can_fail
from verify.language.tree import Const, Expr, Quantifier
from verify.language.types import REAL, Type
from verify.language.values import Undecided, Value


class NotTrue(Undecided):
    """An `all` is false at one value: so it is false, or undefined at a value not tried."""

    def __init__(self, node: Quantifier) -> None:
        super().__init__("an unbounded domain cannot be enumerated")
        self.node = node


def sample(type_: Type, domains: int) -> tuple[Value, ...]:
    """The values tried, when a quantifier has this many unbounded domains."""
    if type_ == REAL:
        return tuple(numbers.small_reals())
    reach = {1: 100, 2: 15}.get(domains, 4)
    return (0, *(n for size in range(1, reach + 1) for n in (size, -size)))


def decide(node: Quantifier, values: Iterable[bool | None], total: bool) -> bool:
    """Only a deciding value settles it, and only if no value at all can be undefined."""
    deciding = not node.universal
    if total and deciding in values:
        return deciding
    if not total and deciding in list(values) and node.universal:
        raise NotTrue(node)
    raise Undecided("an unbounded domain cannot be enumerated")


def always_defined(expr: Expr) -> bool:
    """Whether the form of `expr` alone shows that it has a value."""
    functions = walk.functions(expr)
    if any(
        walk.is_recursive(f) or not isinstance(f.given, Const) or not f.given.value
        for f in functions
    ):
        return False
    return not any(map(can_fail, walk.nodes(expr, *(f.body for f in functions))))
