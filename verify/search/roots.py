"""Irrational square roots, from the library's theorem on which roots are rational."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations, product
from math import isqrt

from verify.language import walk
from verify.language.tree import Const, Expr, Prim
from verify.language.types import INT, REAL
from verify.language.values import Undefined
from verify.search.conjecture import Conjecture
from verify.search.drafts import Draft, Lines, tidy, when
from verify.search.occurrences import Site, along, sites
from verify.search.printing import printed

_STRATEGY = "a whole number has a rational square root only if it is a square"


def by_roots(subject: Conjecture) -> Iterator[Draft]:
    parts = subject.given, subject.show
    if steps := list(_descents(subject)):
        yield Draft(steps, "descent: a solution would give a smaller one")
    if not any(isinstance(node, Prim) and node.op == "rational" for node in walk.nodes(*parts)):
        return
    found = [s for part in parts for s in sites(part, _is_root, subject.texts(), subject.names)]
    roots = {tidy(printed(site.node, site.texts, subject.names)): site for site in found}
    steps = [line for site in roots.values() for line in _settled(subject, site)]
    # A root may also be described, as in `x * x == 2`.
    described = [n for n in walk.nodes(*parts) if isinstance(n, Const) and n.type == REAL]
    numbers = {int(n.value) for n in described if _whole(n) and _is_no_square(int(n.value))}
    steps = steps or [f"{_theorem(subject)}({n})" for n in sorted(numbers)]
    if steps:
        yield Draft(steps, _STRATEGY)


def _is_no_square(n: int) -> bool:
    return n > 0 and isqrt(n) ** 2 != n


def _theorem(subject: Conjecture) -> str:
    return subject.names.library("roots", "root_is_rational_only_for_squares")


def _descents(subject: Conjecture) -> Iterator[str]:
    """Steps for each comparison that is `p * p == n * q * q`, however it is written."""
    for node in walk.nodes(subject.given, subject.show):
        if not (isinstance(node, Prim) and node.op in ("eq", "ne") and node.args[0].type == INT):
            continue
        pair = walk.free_variables(node)
        if (
            len(pair) != 2
            or walk.games(node)
            or not all(v in subject.params and v.type == INT for v in pair)
        ):
            continue
        gap, run = Prim(INT, "sub", node.args), subject.search.interpreter.evaluate
        for p, q in permutations(pair):
            with suppress(Undefined):
                at = {(a, b): run(gap, {p: a, q: b}) for a, b in product(range(4), repeat=2)}
                sign, n = at[1, 0], -at[1, 0] * at[0, 1]
                if _is_no_square(n) and all(
                    v == sign * (a * a - n * b * b) for (a, b), v in at.items()
                ):
                    lemma = subject.names.library("roots", "no_fraction_squares_to")
                    sizes = f"abs({p.name}), abs({q.name})"
                    yield from when(f"{q.name} != 0", [f"{lemma}({n}, {isqrt(n)}, {sizes})"])


def _is_root(node: Expr) -> bool:
    return isinstance(node, Prim) and node.op == "sqrt" and _whole(node.args[0]) is not None


def _whole(real: Expr) -> Expr | None:
    if isinstance(real, Prim) and real.op == "real":
        return real.args[0]
    return real if isinstance(real, Const) and real.value.denominator == 1 else None


def _settled(subject: Conjecture, site: Site) -> Lines:
    word = subject.names.builtin
    n = printed(walk.children(site.node)[0], site.texts, subject.names)
    fact = f"{word('rational')}({word('sqrt')}({n})) == ({word('isqrt')}({n}) ** 2 == {n})"
    guard = [] if not walk.free_variables(site.node) else [f"if {n} >= 0"]
    return along(
        [*(site.path if site.in_loop else ()), *guard], [f"{_theorem(subject)}({n})"], fact
    )
