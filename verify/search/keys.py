"""A key for each term, which its other spellings share.

It ignores the order of operands, the grouping of sums and products, and loop variables.
"""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias
from weakref import WeakKeyDictionary

from verify.language import build, walk
from verify.language.tree import Call, Comprehension, Const, Expr, For, Op, Prim, Quantifier, Var
from verify.language.types import BOOL
from verify.search.terms import body_of, parts_of

Number: TypeAlias = int | Fraction
Keys: TypeAlias = Mapping[Expr, Hashable]
_Product: TypeAlias = frozenset[tuple[Hashable, int]]
_Sum: TypeAlias = dict[_Product, Number]

COMMUTATIVE = ("eq", "ne", "xor", "bitand", "bitor", "gcd", "least", "greatest")
MIRRORED: dict[Op, Op] = {"eq": "eq", "ne": "ne", "lt": "gt", "gt": "lt", "le": "ge", "ge": "le"}
HIGHEST_POWER = 6  # that counts as a product
_ONE: _Product = frozenset()
_keys: WeakKeyDictionary[Expr, Hashable] = WeakKeyDictionary()
_heights: WeakKeyDictionary[Expr, int] = WeakKeyDictionary()


def key(term: Expr, values: Keys | None = None) -> Hashable:
    """With `values`: the key that it would have after a substitution, which is far quicker."""
    if isinstance(term, Var):
        return values.get(term, term) if values else term
    if values:
        return _key(term, values)
    if term not in _keys:
        _keys[term] = _key(term, None)
    return _keys[term]


def distinct(terms: Iterable[Expr]) -> list[Expr]:
    found: dict[Hashable, Expr] = {}
    for term in terms:
        found.setdefault(key(term), term)
    return list(found.values())


def multiset(items: Iterable[Hashable]) -> _Product:
    listed = list(items)
    return frozenset((item, listed.count(item)) for item in listed)


def _key(term: Expr, values: Keys | None) -> Hashable:
    if isinstance(term, Prim):
        return _operation(term, [key(arg, values) for arg in term.args])
    if isinstance(term, Const):
        return ("truth", term.value) if term.type == BOOL else _packed({_ONE: term.value})
    if isinstance(term, Call):
        return term.function, *(key(arg, values) for arg in term.args)
    if isinstance(term, Comprehension | Quantifier):
        if term not in _heights:
            _heights[term] = sum(isinstance(node, For) for node in walk.nodes(term))
        loops = walk.variables_of(tuple(c.pattern for c in term.clauses if isinstance(c, For)))
        inner = dict(values or {})
        inner.update({var: (_heights[term], i) for i, var in enumerate(loops)})
        inside = (key(part, inner) for part in (*map(build.subject, term.clauses), body_of(term)))
        return getattr(term, "universal", None), *map(type, term.clauses), *inside
    return type(term), *(_part(getattr(term, name), values) for name in parts_of(term))


def _part(part: object, values: Keys | None) -> Hashable:
    if isinstance(part, tuple):
        return tuple(_part(item, values) for item in part)
    return key(part, values) if isinstance(part, Expr) else part


def _operation(term: Prim, args: list[Hashable]) -> Hashable:
    match term.op:
        case "real":
            return args[0]
        case "neg":
            return _packed({product: -c for product, c in _unpacked(args[0]).items()})
        case "add" | "sub":
            total = _unpacked(args[0])
            for product, c in _unpacked(args[1]).items():
                total[product] = total.get(product, 0) + (c if term.op == "add" else -c)
            return _packed(total)
        case "mul":
            return _product(args)
        case "pow" | "rpow" if (power := _unpacked(args[1])).keys() <= {_ONE}:
            if (times := power.get(_ONE, 0)) in range(HIGHEST_POWER + 1):
                return _product(args[:1] * int(times))
        case "gt" | "ge":
            return MIRRORED[term.op], *args[::-1]
    return (term.op, frozenset(args)) if term.op in COMMUTATIVE else (term.op, *args)


def _product(operands: list[Hashable]) -> Hashable:
    scale: Number = 1
    factors: list[Hashable] = []
    for operand in operands:
        if len(parts := _unpacked(operand)) > 1:
            factors.append(operand)
        else:
            product, c = next(iter(parts.items()), (_ONE, 0))
            scale, factors = scale * c, factors + [x for x, times in product for _ in range(times)]
    whole = _unpacked(factors[0]) if len(factors) == 1 else {multiset(factors): 1}
    return _packed({product: c * scale for product, c in whole.items()})


def _packed(total: _Sum) -> Hashable:
    parts = [(product, c) for product, c in total.items() if c]
    if len(parts) == 1 and parts[0][1] == 1 and [times for _, times in parts[0][0]] == [1]:
        return next(iter(parts[0][0]))[0]
    return frozenset(parts)


def _unpacked(packed: Hashable) -> _Sum:
    return dict(packed) if isinstance(packed, frozenset) else {frozenset([(packed, 1)]): 1}
