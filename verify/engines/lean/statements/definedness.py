"""The conditions under which an expression is defined.

A conclusion may have conditions that ask too much, and a premise only those that ask too little.
So there are two readings, which differ on `any`, `all` and recursion.
"""

from collections.abc import Callable, Sequence

from verify.engines.lean.statements.syntax import (
    Numeral,
    Scope,
    Term,
    Unsupported,
    all_of,
    among,
    apply,
    bare,
    implies,
    infix,
    text,
    unpack,
)
from verify.engines.lean.statements.values import Values
from verify.language import build, walk
from verify.language.operations import OPERATIONS, Domain
from verify.language.tree import (
    TRUE,
    Bind,
    Call,
    Clause,
    Comprehension,
    Expr,
    Filter,
    Function,
    IfElse,
    Let,
    Pattern,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import ListType, Type, element_of

# The notions that the prelude defines, each with its rule of backward induction.
RULES = {name: f"{name}Rule" for name in ("value", "grundy", "longest", "reachable")}
RULES["winning"] = RULES["value"]


def is_solved(function: Function) -> bool:
    return function.game is not None and walk.is_recursive(function)


def known_body(function: Function) -> Expr | None:
    """None for one that stands for any total function."""
    return None if function.opaque else function.body


def recurses(*roots: object) -> bool:
    """If so, the Lean term is known to have Python's value only where `Sufficient` holds."""
    return any(map(walk.is_recursive, walk.functions(*roots)))


class Sufficient:
    """Conditions that make an expression defined.

    They ask too much in two ways: `any` and `all` are defined on every item, even those after the
    one that decides; and a recursion lowers the measure that was chosen for it.
    """

    def __init__(self, values: Values) -> None:
        self.values = values
        self._partial: dict[Function, bool] = {}

    def of(self, node: Expr, scope: Scope) -> list[str]:
        match node:
            case Let(pattern=pattern, value=value, body=body):
                found = self.clauses([Bind(pattern, value)], lambda at: self.of(body, at), scope)
            case IfElse(condition=condition):
                found = self.of(condition, scope)
                found += self._under(condition, True, self.of(node.then, scope), scope)
                found += self._under(condition, False, self.of(node.otherwise, scope), scope)
            case Comprehension(clauses=clauses, element=element):
                found = self.clauses(clauses, lambda at: self.of(element, at), scope)
            case Quantifier():
                found = self._quantifier(node, scope)
            case Prim(op="holds"):
                found = []
            case Prim(op="and" | "or" as op, args=args):
                found = []
                for arg in reversed(args):
                    own = self.of(arg, scope)
                    later = [condition for condition in found if condition not in own]
                    found = own + self._under(arg, op == "and", later, scope)
            case _:
                found = [c for child in walk.children(node) for c in self.of(child, scope)]
                found += self._own(node, scope)
        return list(dict.fromkeys(found))

    def of_body(self, function: Function, scope: Scope) -> list[str]:
        """What `f.defined` says. That `given` holds is asked where `f` is called."""
        body = known_body(function)
        return self.of(function.given, scope) + (self.of(body, scope) if body else [])

    def is_partial(self, function: Function) -> bool:
        if function not in self._partial:
            scope = Scope().declare_all(function.params)[2]
            self._partial[function] = walk.is_recursive(function) or bool(
                self.of_body(function, scope)
            )
        return self._partial[function]

    def clauses(
        self, clauses: Sequence[Clause], body: Callable[[Scope], list[str]], scope: Scope
    ) -> list[str]:
        if not clauses:
            return body(scope)
        first, rest, values = clauses[0], clauses[1:], self.values
        subject = build.subject(first)
        found = [] if build.is_unbounded(subject) else self.of(subject, scope)
        if isinstance(first, Filter):
            return found + self._under(subject, True, self.clauses(rest, body, scope), scope)
        if not self._may_use(subject):
            return found
        if isinstance(first, Bind):
            found += _fits(first.pattern, subject.type, values.value(subject, scope))
            return found + self.clauses(rest, body, values.let(first, scope))
        name, binder, inner = scope.declare(first.pattern, element_of(subject.type))
        each = _fits(first.pattern, element_of(subject.type), name)
        each += self.clauses(rest, body, inner)
        inside = all_of(each)
        if not build.is_unbounded(subject):
            inside = f"{among(name, values.value(subject, scope))} → {inside}"
        return found + [f"(∀ {binder}, {inside})"] * bool(each)

    def _may_use(self, *nodes: Expr) -> bool:
        """Whether a condition may speak of the values of these."""
        return True

    def _quantifier(self, node: Quantifier, scope: Scope) -> list[str]:
        return self.clauses(node.clauses, lambda at: self.of(node.body, at), scope)

    def _under(self, test: Expr, outcome: bool, conditions: list[str], scope: Scope) -> list[str]:
        if not (conditions and self._may_use(test)):
            return []
        return implies("¬" * (not outcome) + self.values.truth(test, scope), conditions)

    def _own(self, node: Expr, scope: Scope) -> list[str]:
        """What is left once the operands are defined."""
        if not isinstance(node, Call | Prim | Slice) or not self._may_use(*walk.children(node)):
            return []
        if isinstance(node, Call):
            return self._given(node, scope) + self._returns(node, scope)
        if isinstance(node, Slice):
            return (
                _domain(Domain.NONZERO, [self.values.value(node.step, scope)]) if node.step else []
            )
        if OPERATIONS[node.op].domain == Domain.EVERYWHERE:
            return []
        return _domain(OPERATIONS[node.op].domain, [self.values.value(a, scope) for a in node.args])

    def _given(self, node: Call, scope: Scope) -> list[str]:
        given = node.function.given
        if given is TRUE or not self._may_use(given):
            return []
        inner = self.values.let(Bind(node.function.params, build.tuple_of(node.args)), scope)
        return [self.values.truth(fact, inner) for fact in build.conjuncts(given)]

    def _returns(self, node: Call, scope: Scope) -> list[str]:
        function, names = node.function, self.values.names
        if function.game and is_solved(function):
            predicate = "{0}.solved {0}.{1}".format(names.of(function.game), RULES[function.name])
        elif self.is_partial(function):
            predicate = text(
                scope.terms.get((function, "defined"), f"{names.of(function)}.defined")
            )
        else:
            return []
        return [f"({self.values.call(node, scope, predicate)} = true)"]


class Necessary(Sufficient):
    """Those of the sufficient conditions that do hold wherever the expression is defined."""

    def __init__(self, sufficient: Sufficient) -> None:
        super().__init__(sufficient.values)
        self._sufficient = sufficient

    def where_true(self, node: Expr, scope: Scope) -> list[str]:
        """An `all` that is true has looked at every item."""
        if isinstance(node, Quantifier) and node.universal:
            return self.clauses(node.clauses, lambda at: self.where_true(node.body, at), scope)
        return self.of(node, scope)

    def _may_use(self, *nodes: Expr) -> bool:
        return not recurses(*nodes)

    def _quantifier(self, node: Quantifier, scope: Scope) -> list[str]:
        return []

    def _returns(self, node: Call, scope: Scope) -> list[str]:
        function = node.function
        if recurses(node):
            return []
        inner = Scope().declare_all(function.params)[2]
        exact = self.of_body(function, inner) == self._sufficient.of_body(function, inner)
        return self._sufficient._returns(node, scope) if exact else []


def _domain(domain: Domain, args: list[Term]) -> list[str]:
    last, length = args[-1], apply("Py.len", args[0])
    known = last.value if isinstance(last, Numeral) else None
    match domain:
        case Domain.NONZERO:
            return [] if known else [infix(last, "≠", Numeral(0))]
        case Domain.NATURAL:
            return [] if known is not None and known >= 0 else [infix(Numeral(0), "≤", last)]
        case Domain.INDEX:
            return [f"(-{length} ≤ {bare(last)} ∧ {bare(last)} < {length})"]
        case Domain.NONEMPTY:
            return [] if args[1:] else [f"(¬Py.same {text(args[0])} [])"]
    raise Unsupported(f"an operation with the domain {domain.name}")


def _fits(pattern: Pattern, type_: Type, term: Term) -> list[str]:
    """That a value can be unpacked."""
    if isinstance(pattern, Var):
        return []
    found = [f"(Py.len {text(term)} = {len(pattern)})"] * isinstance(type_, ListType)
    for inner, (inner_type, item) in zip(pattern, unpack(pattern, type_, term), strict=True):
        found += _fits(inner, inner_type, item)
    return found
