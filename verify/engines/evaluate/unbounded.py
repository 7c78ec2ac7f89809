"""`any` and `all` over every integer or real, of which evaluation sees only a sample."""

from collections.abc import Iterable
from functools import lru_cache

from verify.engines.algebra import numbers
from verify.language import walk
from verify.language.definedness import can_fail
from verify.language.tree import Const, Expr, Quantifier
from verify.language.types import REAL, Type
from verify.language.values import Value


def sample(type_: Type, domains: int) -> tuple[Value, ...]:
    """The values tried, when a quantifier has this many unbounded domains."""
    if type_ == REAL:
        return tuple(numbers.small_reals())
    reach = {1: 100, 2: 15}.get(domains, 4)
    return (0, *(n for size in range(1, reach + 1) for n in (size, -size)))


def is_witnessed(node: Quantifier, values: Iterable[bool | None]) -> bool:
    """Whether one of the values decides it. A later one may still show that it is undefined."""
    return (not node.universal) in (values if always_defined(node) else list(values))


@lru_cache(maxsize=256)
def always_defined(expr: Expr) -> bool:
    """Whether the form of `expr` alone shows that it has a value."""
    functions = walk.functions(expr)
    if any(
        walk.is_recursive(f) or not isinstance(f.given, Const) or not f.given.value
        for f in functions
    ):
        return False
    return not any(map(can_fail, walk.nodes(expr, *(f.body for f in functions))))
