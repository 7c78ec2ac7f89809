"""How to make values that satisfy `given`: in which order to choose them, and from what.

A plan may allow too much, since `given` is still tested on each case.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from verify.frozen import frozen
from verify.language import build, walk
from verify.language.claims import Claim
from verify.language.tree import Const, Display, Expr, For, Op, Prim, Quantifier, Var
from verify.language.types import BOOL, INT, ListType, TupleType, Type
from verify.search.counterexamples.conditions import conditions, named, solved, substituted

_LETTERS = 6


@frozen
class Choice:
    """Of one variable. Its expressions speak only of those that are chosen before it."""

    var: Var
    among: Expr | None = None  # a list of all the values that it can have
    low: Expr | None = None
    high: Expr | None = None
    residue: tuple[Expr, Expr] | None = None  # a remainder, and its modulus
    length: "Choice | None" = None  # of a list
    item: "Plan | None" = None


@frozen
class Plan:
    choices: tuple[Choice, ...]
    value: Expr  # put together from what they choose


def plan_of(claim: Claim) -> Plan:
    """Its value is a case: a tuple with an item for each free parameter."""
    parts = {param: _parts(param.type) for param in claim.free}
    given = substituted(claim.given, parts | dict(zip(claim.tied, claim.fixed, strict=True)))
    case = build.tuple_of(list(parts.values()))
    return _plan(case, [*conditions(given), *_spelling(case, claim)], frozenset())


def _spelling(case: Expr, claim: Claim) -> Iterator[Expr]:
    """Strings are made of two letters, and of the characters that the claim mentions."""
    for var in walk.free_variables(case):
        if isinstance(var.type, ListType) and var.type.kind == "str":
            parts = claim.given, claim.show
            nodes = walk.nodes(*parts, *(function.body for function in walk.functions(*parts)))
            texts = [n for n in nodes if isinstance(n, Display) and repr(n.type) == repr(var.type)]
            used = {c.value for text in texts for c in text.items if isinstance(c, Const)}
            letters = build.literal(sorted({*used, *b"ab"})[:_LETTERS], ListType(INT))
            letter = Var(INT, "letter")
            yield Quantifier(BOOL, True, (For(letter, var),), build.test("in", letter, letters))


def _parts(type_: Type) -> Expr:
    if isinstance(type_, TupleType):
        return Display(type_, tuple(map(_parts, type_.items)))
    return Var(type_, "part")


def _plan(value: Expr, facts: Sequence[Expr], known: frozenset[Var]) -> Plan:
    """What others determine is chosen after them."""
    pending, choices = walk.free_variables(value), []
    while pending:
        pinned = [v for v in pending if possible_values(v, facts, known)]
        loose = [v for v in pending if not possible_values(v, facts, known.union(pending) - {v})]
        var = (pinned or loose or pending)[0]
        choices.append(_choice(var, facts, known))
        pending.remove(var)
        known |= {var}
    return Plan(tuple(choices), value)


def _choice(var: Var, facts: Sequence[Expr], known: frozenset[Var]) -> Choice:
    if among := possible_values(var, facts, known):
        return Choice(var, among)
    if isinstance(var.type, ListType):
        return _list_choice(var, var.type.element, facts, known)
    choice = Choice(var)
    for op, side, other in _comparisons(var, facts, known):
        whole = var.type == INT
        if side is var and op in ("ge", "gt"):
            low = Prim(INT, "add", (other, build.integer(1))) if whole and op == "gt" else other
            low = Prim(var.type, "greatest", (choice.low, low)) if choice.low else low
            choice = replace(choice, low=low)
        elif side is var and op in ("le", "lt"):
            high = Prim(INT, "sub", (other, build.integer(1))) if whole and op == "lt" else other
            high = Prim(var.type, "least", (choice.high, high)) if choice.high else high
            choice = replace(choice, high=high)
        elif op == "eq" and isinstance(side, Prim) and side.op == "mod":
            number, modulus = side.args
            if number is var and _is_known(modulus, known):
                choice = replace(choice, residue=(other, Prim(INT, "abs", (modulus,))))
    return choice


def _list_choice(var: Var, element: Type, facts: Sequence[Expr], known: frozenset[Var]) -> Choice:
    length, item = Var(INT, "length"), _parts(element)

    facts = [_replaced(fact, "len", (var,), length) for fact in facts]
    of_items = [part for fact in facts for part in _of_each(fact, var, item)]
    lengths = _choice(length, [build.test("ge", length, build.integer(0)), *facts], known)
    return Choice(var, length=lengths, item=_plan(item, of_items, known | {length}))


def _of_each(fact: Expr, items: Var, item: Expr) -> Iterator[Expr]:
    """What a fact about a list says of any `item` in it."""
    match fact:
        case Quantifier(universal=True, clauses=(For(pattern=pattern, items=source),)):
            if source is items and (names := named(pattern, item)):
                yield from conditions(substituted(fact.body, names))
            elif isinstance(source, Prim) and source.op == "range" and _is(source.args[0], 0):
                yield from conditions(_replaced(fact.body, "index", (items, pattern), item))
        case (
            Prim(op="ge" | "gt", args=(Prim(op="min", args=(source, *_)), bound))
            | Prim(op="le" | "lt", args=(Prim(op="max", args=(source, *_)), bound))
        ) if source is items:
            yield build.test(fact.op, item, bound)


def _replaced(expr: Expr, op: Op, args: tuple[object, ...], new: Expr) -> Expr:
    def change(node: Expr) -> Expr:
        return new if isinstance(node, Prim) and (node.op, node.args) == (op, args) else node

    return walk.rewrite(expr, change)


def possible_values(var: Var, facts: Sequence[Expr], known: frozenset[Var]) -> Expr | None:
    """A list that holds every value of `var` that the facts allow, if they name one."""
    listed = ListType(var.type)
    for op, side, other in _comparisons(var, facts, known):
        if op == "eq" and side is var:
            return Display(listed, (other,))
        if op == "eq" and var.type == INT and _is_square(side, var):
            root = Prim(INT, "isqrt", (Prim(INT, "abs", (other,)),))
            return Display(listed, (root, Prim(INT, "neg", (root,))))
    for fact in facts:
        match fact:
            case Prim(op="in", args=(item, items)) if item is var and _is_known(items, known):
                return items
    return None


def _comparisons(
    var: Var, facts: Sequence[Expr], known: frozenset[Var]
) -> list[tuple[str, Expr, Expr]]:
    found = (solved(fact, var) for fact in facts)
    return [solution for solution in found if solution and _is_known(solution[2], known)]


def _is_square(expr: Expr, var: Var) -> bool:
    if not isinstance(expr, Prim) or expr.args[:1] != (var,):
        return False
    return (expr.op == "mul" and expr.args[1] is var) or (expr.op == "pow" and _is(expr.args[1], 2))


def _is(expr: Expr, number: int) -> bool:
    return isinstance(expr, Const) and expr.value == number


def _is_known(expr: Expr, known: frozenset[Var]) -> bool:
    unbounded = any(map(build.is_unbounded, walk.nodes(expr)))
    return not unbounded and known.issuperset(walk.free_variables(expr))
