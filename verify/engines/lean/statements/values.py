"""An expression as a Lean term that has its value wherever it is defined."""

from collections.abc import Callable, Sequence
from functools import reduce

from verify.engines.lean.statements.names import Names
from verify.engines.lean.statements.syntax import (
    Numeral,
    Scope,
    Term,
    Unsupported,
    all_of,
    among,
    apply,
    bare,
    infix,
    part,
    text,
    type_of,
)
from verify.language import build
from verify.language.tree import (
    Bind,
    Call,
    Clause,
    Comprehension,
    Const,
    Display,
    Expr,
    Field,
    Filter,
    For,
    IfElse,
    Let,
    Prim,
    Quantifier,
    Slice,
    Var,
)
from verify.language.types import BOOL, INT, ListType, TupleType, Type, element_of

_LONGEST = 200_000  # characters: a name is replaced by its value, which can double the text
_LARGEST_FOLDED = 64
_INFIX = {"add": "+", "sub": "-", "mul": "*"}
# fmt: off
_ON_INTS = {
    "abs": "Py.abs", "floordiv": "Py.div", "mod": "Py.mod", "pow": "Py.pow", "xor": "Py.xor",
    "bitand": "Py.bitand", "bitor": "Py.bitor", "isqrt": "Py.isqrt", "gcd": "Py.gcd",
    "range": "Py.rangeBy", "partitions": "Py.partitions",
}
_ON_ANY = {
    "least": "Py.least", "greatest": "Py.greatest", "len": "Py.len", "index": "Py.get",
    "concat": "Py.concat", "repeat": "Py.times", "enumerate": "Py.enumerate", "sum": "Py.sum",
    "reversed": "Py.reversed", "sorted": "Py.sorted", "distinct": "Py.distinct", "mex": "Py.mex",
    "min": "Py.minimum", "max": "Py.maximum", "lists": "Py.lists",
}
# fmt: on
_RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge", "not", "and", "or", "in")


class Values:
    def __init__(self, names: Names) -> None:
        self.names = names

    def value(self, node: Expr, scope: Scope) -> Term:
        type_of(node.type)
        term = self._value(node, scope)
        if len(text(term)) > _LONGEST:
            raise Unsupported("an expression is too long once its names are written out")
        return term

    def truth(self, node: Expr, scope: Scope) -> str:
        """A bool as a proposition."""
        match node:
            case Const(value=value):
                return "True" if value else "False"
            case Let():
                return self.truth(node.body, self.let(node, scope))
            case IfElse(condition=c, then=a, otherwise=b):
                return "(if {} then {} else {})".format(*(self.truth(e, scope) for e in (c, a, b)))
            case Quantifier(universal=universal, clauses=clauses, body=body):
                return self.quantify(universal, clauses, lambda at: self.truth(body, at), scope)
            case Prim(op=op) if op in _RELATIONS:
                return self._relation(node, scope)
        return f"({text(self.value(node, scope))} = true)"

    def let(self, binding: Let | Bind, scope: Scope) -> Scope:
        return scope.bind(binding.pattern, binding.value.type, self.value(binding.value, scope))

    def call(self, node: Call, scope: Scope, function: Term) -> str:
        return apply(text(function), *(bare(self.value(arg, scope)) for arg in node.args))

    def quantify(
        self, universal: bool, clauses: Sequence[Clause], body: Callable[[Scope], str], scope: Scope
    ) -> str:
        if not clauses:
            return body(scope)
        sign, joint = "∀→" if universal else "∃∧"
        match clauses[0]:
            case Bind() as binding:
                return self.quantify(universal, clauses[1:], body, self.let(binding, scope))
            case Filter(condition):
                rest = self.quantify(universal, clauses[1:], body, scope)
                return f"({self.truth(condition, scope)} {joint} {rest})"
            case For(pattern, items):
                name, binder, inner = scope.declare(pattern, element_of(items.type))
                rest = self.quantify(universal, clauses[1:], body, inner)
                if not build.is_unbounded(items):
                    rest = f"{among(name, self.value(items, scope))} {joint} {rest}"
                return f"({sign} {binder}, {rest})"

    def _value(self, node: Expr, scope: Scope) -> Term:
        match node:
            case Var():
                return scope.terms[node]
            case Const(value=value):
                return str(bool(value)).lower() if node.type == BOOL else Numeral(int(value))
            case Display(type=TupleType(), items=items):
                return tuple(self.value(item, scope) for item in items)
            case Display(items=items):
                written = ", ".join(bare(self.value(item, scope)) for item in items)
                return f"([{written}] : {type_of(node.type)})"
            case Field(of=Expr(type=TupleType(items=types)) as whole, index=index):
                return part(self.value(whole, scope), index, len(types))
            case Let():
                return self.value(node.body, self.let(node, scope))
            case IfElse(condition=condition):
                a, b = (text(self.value(e, scope)) for e in (node.then, node.otherwise))
                return f"(if {self.truth(condition, scope)} then {a} else {b})"
            case Slice():
                return self._slice(node, scope)
            case Comprehension(clauses=clauses, element=element):
                return self._list(clauses, element, scope)
            case Call(function=function):
                return self.call(node, scope, scope.terms.get(function) or self.names.of(function))
            case Prim(op=op, args=args) if op not in _RELATIONS:
                return _operation(op, node.type, [self.value(arg, scope) for arg in args])
            case Prim() | Quantifier():
                return f"(decide {self.truth(node, scope)})"
        raise Unsupported(f"an expression of the kind {type(node).__name__}")

    def _relation(self, node: Prim, scope: Scope) -> str:
        op, args, type_ = node.op, node.args, node.args[0].type
        if op in ("not", "and", "or") or (op in ("eq", "ne") and type_ == BOOL):
            parts = [self.truth(arg, scope) for arg in args]
            joint = {"and": " ∧ ", "or": " ∨ "}.get(op, " ↔ ")
            return f"(¬({joint.join(parts)}))" if op in ("not", "ne") else f"({joint.join(parts)})"
        a, b = (self.value(arg, scope) for arg in args)
        if op == "in":
            return f"({text(a)} ∈ {text(b)})"
        if op in ("eq", "ne"):
            return equal(type_, a, b) if op == "eq" else f"(¬{equal(type_, a, b)})"
        a, b = (b, a) if op in ("gt", "ge") else (a, b)
        if type_ == INT:
            return infix(a, "<" if op in ("lt", "gt") else "≤", b)
        if op in ("lt", "gt"):
            return f"({apply('Py.less', a, b)} = true)"
        return f"({apply('Py.less', b, a)} = false)"

    def _slice(self, node: Slice, scope: Scope) -> str:
        whole = self.value(node.of, scope)
        bounds = node.start, node.stop, node.step
        start, stop, step = (self.value(bound, scope) if bound else None for bound in bounds)
        if step is None:
            ends = [bare(end) for end in (start, stop) if end is not None]
            name = "Py.upto" if start is None else "Py.onward" if stop is None else "Py.between"
            return apply(name, whole, *ends) if ends else text(whole)
        if start is None and stop is None and step == Numeral(-1):
            return apply("Py.reversed", whole)
        ends = ["none" if end is None else apply("some", end) for end in (start, stop)]
        return apply("Py.slice", whole, *ends, step)

    def _list(self, clauses: Sequence[Clause], element: Expr, scope: Scope) -> str:
        if not clauses:
            return f"[{text(self.value(element, scope))}]"
        first, *rest = clauses
        if isinstance(first, Bind):
            return self._list(rest, element, self.let(first, scope))
        if isinstance(first, Filter):
            kept = self._list(rest, element, scope)
            return f"(if {self.truth(first.condition, scope)} then {kept} else [])"
        _, binder, inner = scope.declare(first.pattern, element_of(first.items.type))
        items = text(self.value(first.items, scope))
        while rest and isinstance(test := rest[0], Filter):
            passes = f"decide {self.truth(test.condition, inner)}"
            items, rest = f"(Py.filter (fun {binder} => {passes}) {items})", rest[1:]
        if rest:
            return f"(Py.flatMap (fun {binder} => {self._list(rest, element, inner)}) {items})"
        if element is first.pattern:
            return items
        return f"(Py.map (fun {binder} => {text(self.value(element, inner))}) {items})"


def equal(type_: Type, a: Term, b: Term) -> str:
    if isinstance(type_, TupleType):
        size = len(type_.items)
        return all_of(
            equal(item, part(a, i, size), part(b, i, size)) for i, item in enumerate(type_.items)
        )
    return apply("Py.same", a, b) if isinstance(type_, ListType) else infix(a, "=", b)


def _operation(op: str, type_: Type, args: list[Term]) -> Term:
    """Lean's own notation where it means the same, which its tactics know better."""
    last = args[-1].value if args and isinstance(args[-1], Numeral) else None
    small = last is not None and 0 <= last <= _LARGEST_FOLDED
    if op in _INFIX:
        return infix(args[0], _INFIX[op], args[1])
    if op == "neg":
        return f"(-{text(args[0])})" if last is None else Numeral(-last)
    if op in ("floordiv", "mod") and last is not None and last > 0:
        return infix(args[0], "/" if op == "floordiv" else "%", args[1])
    if op == "pow" and small:
        return f"({text(args[0])} ^ ({last} : Nat))"
    if op in ("shl", "shr"):
        power = Numeral(2 ** (last or 0)) if small else apply("Py.pow", "2", args[1])
        return _operation("mul" if op == "shl" else "floordiv", type_, [args[0], power])
    if op in ("least", "greatest") and type_ == INT:
        return apply("min" if op == "least" else "max", *args)
    if op == "index" and last is not None and last < 0:
        return apply("Py.get", args[0], infix(apply("Py.len", args[0]), "-", Numeral(-last)))
    if op == "range" and last == 1:
        return apply("Py.range", *map(bare, args[:2]))
    if op == "zip" and args:
        return reduce(lambda rest, first: apply("Py.zip", first, rest), reversed(args))
    if op in _ON_INTS:
        return apply(_ON_INTS[op], *map(bare, args))
    if op in _ON_ANY:
        return apply(_ON_ANY[op], *args, *["default"] * (op in ("min", "max") and len(args) == 1))
    raise Unsupported(f"the operation `{op}`")
