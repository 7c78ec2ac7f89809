"""The values of a lemma's parameters that make one of its terms a term of the goal."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, permutations
from typing import TypeAlias

from verify.language import build, walk
from verify.language.tree import Call, Comprehension, Const, Expr, For, Prim, Quantifier, Var
from verify.language.types import INT
from verify.search.forms import Sum, factors, is_arithmetic, multiplied
from verify.search.keys import COMMUTATIVE, MIRRORED, Keys, Number, key
from verify.search.lemmas.heads import head
from verify.search.terms import body_of, is_op, not_, parts_of, substitute, variables

Binding: TypeAlias = dict[Expr, Expr]

_ORDERS = 24  # in which the operands of a sum or a product are tried


def matches(pattern: Expr, term: Expr, known: Binding) -> Iterator[Binding]:
    """Sums and products match in any order, and `n + 1` matches any number."""
    if pattern.type != term.type:
        return
    if isinstance(pattern, Var) and pattern not in known:
        yield {**known, pattern: term}
    elif variables(pattern) <= known.keys():
        yield from [known] if key(pattern, keys_of(known)) == key(term) else ()
    elif is_arithmetic(pattern):
        yield from _sums(pattern, term, known)
    elif is_op(pattern, "real") and isinstance(term, Const) and term.value.denominator == 1:
        yield from matches(walk.children(pattern)[0], build.integer(int(term.value)), known)
    elif isinstance(pattern, Comprehension | Quantifier):
        yield from _loops(pattern, term, known)
    elif isinstance(pattern, Prim) and isinstance(term, Prim):
        if pattern.op == term.op:
            yield from _each(pattern.args, term.args, known)
        if MIRRORED.get(pattern.op, pattern.op in COMMUTATIVE and pattern.op) == term.op:
            yield from _each(pattern.args, term.args[::-1], known)
    elif isinstance(pattern, Call) and isinstance(term, Call):
        yield from _each(pattern.args, term.args, known) if head(pattern) == head(term) else ()
    elif type(pattern) is type(term) and _shape(pattern) == _shape(term):
        yield from _each(walk.children(pattern), walk.children(term), known)


def addend(total: Expr, values: Keys | None = None) -> Hashable:
    """The key of what a sum over a range adds up, whatever the range; or else None."""
    match total:
        case Prim(args=(Comprehension(clauses=(For(Var() as var, Prim(op="range")),)) as items,)):
            return key(items.element, {**(values or {}), var: "place"})
    return None


def keys_of(known: Binding) -> Keys:
    return {var: key(value) for var, value in known.items()}


def _shape(term: Expr) -> list[object]:
    parts = (getattr(term, name) for name in parts_of(term))
    return [isinstance(part, Expr | tuple) or part for part in parts]


def _each(patterns: Sequence[Expr], terms: Sequence[Expr], known: Binding) -> Iterator[Binding]:
    if len(patterns) != len(terms):
        return
    if not patterns:
        yield known
        return
    # Arithmetic comes last, when the most is known of it.
    i = next((i for i, pattern in enumerate(patterns) if not is_arithmetic(pattern)), 0)
    for more in matches(patterns[i], terms[i], known):
        yield from _each([*patterns[:i], *patterns[i + 1 :]], [*terms[:i], *terms[i + 1 :]], more)


def _loops(pattern: Comprehension | Quantifier, term: Expr, known: Binding) -> Iterator[Binding]:
    if isinstance(pattern, Quantifier) and isinstance(term, Quantifier):
        term = term if pattern.universal == term.universal else not_(term)
    if not isinstance(term, type(pattern)) or not isinstance(term, Comprehension | Quantifier):
        return
    ours, theirs = (
        walk.variables_of(tuple(c.pattern for c in node.clauses if isinstance(c, For)))
        for node in (pattern, term)
    )
    kinds = [[*map(type, node.clauses)] for node in (pattern, term)]
    if kinds[0] != kinds[1] or [v.type for v in ours] != [v.type for v in theirs]:
        return
    inside = [[*map(build.subject, node.clauses), body_of(node)] for node in (pattern, term)]
    inner: Binding = known | dict(zip(ours, theirs, strict=True))
    whole = list(islice(_each(inside[0], inside[1], inner), _ORDERS))
    if not whole and isinstance(term, Comprehension) and all(is_op(x[0], "range") for x in inside):
        # A sum may start or stop a term or two away from the lemma's, which the solver can add.
        whole = list(islice(_each(inside[0][1:], inside[1][1:], inner), _ORDERS))
    for found in whole:
        outer = {var: value for var, value in found.items() if var not in ours}
        if variables(*outer.values()).isdisjoint(theirs):
            yield outer


def _sums(pattern: Expr, term: Expr, known: Binding) -> Iterator[Binding]:
    rest, unknown = Sum(term.type).add(term), []
    for product, times in Sum(pattern.type).add(pattern).parts.values():
        if not product:
            rest.plus((), -times)
        elif variables(*product) <= known.keys():
            rest.add(substitute(multiplied(product), known), -times)
        else:
            unknown.append((product, times))
    if len(unknown) == 1:
        yield from _product(*unknown[0], rest, known)
    elif 1 < len(unknown) <= len(rest.parts) <= len(unknown) + 2:
        # Each takes one part of the term, and the last takes what is left.
        for names in islice(permutations(rest.parts, len(unknown) - 1), _ORDERS):
            shares = [{name: rest.parts[name]} for name in names]
            shares.append({name: part for name, part in rest.parts.items() if name not in names})
            found = [known]
            for (product, times), share in zip(unknown, shares, strict=True):
                part = Sum(term.type, share)
                found = [more for b in found for more in _product(product, times, part, b)]
            yield from found


def _product(
    wanted: Sequence[Expr], times: Number, total: Sum, known: Binding
) -> Iterator[Binding]:
    if not (term := total.over(times)):
        return
    if len(wanted) == 1:
        yield from matches(wanted[0], term, known)
        return
    found, scale = factors(term)
    number = build.literal(int(scale) if term.type == INT else scale, term.type)
    found += () if scale == 1 else (number,)
    for order in islice(permutations(found), _ORDERS if len(found) >= len(wanted) else 0):
        last = len(wanted) - 1
        yield from _each(wanted, [*order[:last], multiplied(order[last:])], known)
