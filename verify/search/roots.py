"""Irrational square roots, from the library's theorem on which roots are rational."""

from collections.abc import Iterator

from verify.language import walk
from verify.language.tree import Const, Expr, Prim
from verify.search.drafts import Draft, Lines, tidy
from verify.search.printing import printed
from verify.search.sites import Site, along, sites
from verify.search.subject import Subject

_STRATEGY = "a whole number has a rational square root only if it is a square"


def by_roots(subject: Subject) -> Iterator[Draft]:
    parts = subject.given, subject.show
    if not any(isinstance(node, Prim) and node.op == "rational" for node in walk.nodes(*parts)):
        return
    found = [s for part in parts for s in sites(part, _is_root, subject.texts(), subject.names)]
    roots = {tidy(printed(site.node, site.texts, subject.names)): site for site in found}
    if steps := [line for site in roots.values() for line in _settled(subject, site)]:
        yield Draft(steps, _STRATEGY)


def _is_root(node: Expr) -> bool:
    return isinstance(node, Prim) and node.op == "sqrt" and _whole(node.args[0]) is not None


def _whole(real: Expr) -> Expr | None:
    if isinstance(real, Prim) and real.op == "real":
        return real.args[0]
    return real if isinstance(real, Const) and real.value.denominator == 1 else None


def _settled(subject: Subject, site: Site) -> Lines:
    word = subject.names.builtin
    n = printed(walk.children(site.node)[0], site.texts, subject.names)
    theorem = subject.names.library("roots", "root_is_rational_only_for_squares")
    fact = f"{word('rational')}({word('sqrt')}({n})) == ({word('isqrt')}({n}) ** 2 == {n})"
    guard = [] if not walk.free_variables(site.node) else [f"if {n} >= 0"]
    return along([*(site.path if site.in_loop else ()), *guard], [f"{theorem}({n})"], fact)
