"""Terms to SMT-LIB text. Every name is generated here, so none can clash or be captured."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction

from verify.engines.smt import binders
from verify.engines.smt import terms as t
from verify.engines.smt.terms import Number, Term, Unsupported
from verify.language.types import BOOL, INT, REAL, Type

_SAME_IN_SMT = {
    **{"not": "not", "and": "and", "or": "or", "ite": "ite", "iff": "=", "same": "="},
    **{"mul": "*", "div": "/", "real": "to_real", "is_int": "is_int"},
}
_INLINE = 60  # characters; a longer term gets a name
_LONGEST = 1_000_000
_LARGEST_BITS = 13_000


NONLINEAR = "; nonlinear"  # the line by which a script says that it has products


class Script:
    """A term that SMT-LIB does not have is an uninterpreted function of its operands."""

    def __init__(self, opaque_products: bool = False) -> None:
        """With `opaque_products`, so is a product, or a division by what is not a number."""
        self.is_linear, self._opaque_products = True, opaque_products
        self._lines: list[str] = []
        self._text: dict[Term, str] = {}
        self._names: dict[object, str] = {}
        self._counts: Counter[str] = Counter()
        self._sorts: dict[Type, str] = {INT: "Int", BOOL: "Bool", REAL: "Real"}
        self._shapes: dict[object, int] = {}
        self._asserted: set[Term] = {t.TRUE}

    def assert_all(self, facts: Iterable[Term]) -> None:
        for fact in facts:
            if fact not in self._asserted:
                self._asserted.add(fact)
                self._lines.append(f"(assert {self.text(fact)})")

    def quantified(self, universals: Iterable[Term]) -> list[str]:
        """Assertions that leave the choice of further instances to the solver."""
        return [f"(assert (=> {self.text(q)} {self._forall(q)}))" for q in universals]

    def render(self, more: Iterable[str] = ()) -> str:
        extra = list(more)
        return "\n".join(
            ["(set-logic ALL)", *self._lines, *extra, *[NONLINEAR] * (not self.is_linear), ""]
        )

    def text(self, term: Term) -> str:
        if term not in self._text:
            text = self._spell(term)
            if len(text) > _LONGEST:
                raise Unsupported("it is too large for the solver")
            if len(text) > _INLINE and not term.free:
                name = self._fresh("t")
                self._lines.append(f"(define-fun {name} () {self._sort(term.sort)} {text})")
                text = name
            self._text[term] = text
        return self._text[term]

    def _spell(self, term: Term) -> str:
        op = term.op
        if op in ("bool", "hint"):
            return "false" if term is t.FALSE else "true"
        if op == "num":
            return _number(term.data, term.sort)
        if op == "var":
            return self._name(term, "v")
        if op == "forall":
            return (
                self._forall(term) if term.free else self._apply(op, "all", [*term.args[:3]], BOOL)
            )
        if op == "lambda":
            return self._lambda(term)
        args = [self.text(arg) for arg in term.args]
        if op == "mul" or (op in ("div", "floordiv", "mod") and term.args[1].op != "num"):
            if self._opaque_products:
                text = self._apply(op, op, list(term.args), term.sort)
                if op == "mul" and not term.free:
                    swapped = self._apply(op, op, list(term.args[::-1]), term.sort)
                    self._lines.append(f"(assert (= {text} {swapped}))")
                return text
            self.is_linear = False
        if op in _SAME_IN_SMT:
            return f"({_SAME_IN_SMT[op]} {' '.join(args)})"
        if op == "eq0" and term.free:
            # z3 can crash when it takes an equation under a quantifier for a definition.
            zero = _number(0, term.args[0].sort)
            return f"(<= {zero} {args[0]} {zero})"
        if op in ("le0", "eq0"):
            return f"({'<=' if op == 'le0' else '='} {args[0]} {_number(0, term.args[0].sort)})"
        if op in ("min", "max"):
            a, b = args
            return f"(ite ({'<=' if op == 'min' else '>='} {a} {b}) {a} {b})"
        if op == "lin":
            return _linear(args, term.data, term.sort)
        if op in ("floordiv", "mod"):
            return _floored(op, args[0], args[1], t.bounds(term.args[1])[0] > 0)
        label = term.data[0] if op == "call" else term.data if op == "const" else op
        return self._apply((op, term.data), label, list(term.args), term.sort)

    def _apply(self, symbol: object, label: str, args: list[Term], sort: Type) -> str:
        texts, sorts = [self.text(arg) for arg in args], [self._sort(arg.sort) for arg in args]
        key = symbol, *sorts, self._sort(sort)
        if key not in self._names:
            name = self._name(key, label)
            self._lines.append(f"(declare-fun {name} ({' '.join(sorts)}) {self._sort(sort)})")
        return f"({self._names[key]} {' '.join(texts)})" if args else self._names[key]

    def _forall(self, term: Term) -> str:
        var = t.variable(term.args[0].args[0].sort)
        body = self.text(binders.instance(term, var))
        return f"(forall (({self.text(var)} {self._sort(var.sort)})) {body})"

    def _lambda(self, term: Term) -> str:
        """A function, as its shape applied to the parts that do not depend on its variable."""
        holes: list[Term] = []
        shapes: dict[Term, int] = {}

        def shape(part: Term) -> int:
            if part not in shapes:
                key: object
                if part is not term and part.free <= term.free:
                    key = "hole", len(holes), part.sort
                    holes.append(part)
                else:
                    key = part.op, part.data, part.sort, *map(shape, part.args)
                shapes[part] = self._shapes.setdefault(key, len(self._shapes))
            return shapes[part]

        return self._apply(("shape", shape(term)), "function", holes, term.sort)

    def _sort(self, sort: Type) -> str:
        if sort not in self._sorts:
            self._sorts[sort] = self._fresh("Function" if sort == binders.FUNCTION else "List")
            self._lines.append(f"(declare-sort {self._sorts[sort]} 0)")
        return self._sorts[sort]

    def _name(self, key: object, label: str) -> str:
        if key not in self._names:
            self._names[key] = self._fresh(label)
        return self._names[key]

    def _fresh(self, label: str) -> str:
        stem = re.sub(r"[^A-Za-z_]", "", label)[:30] or "x"
        self._counts[stem] += 1
        return f"{stem}!{self._counts[stem]}"


def _number(value: Number, sort: Type) -> str:
    if value < 0:
        return f"(- {_number(-value, sort)})"
    exact = Fraction(value)
    if max(exact.numerator, exact.denominator).bit_length() > _LARGEST_BITS:
        raise Unsupported("a number is too large for the solver")
    if sort == INT:
        return str(exact.numerator)
    whole = f"{exact.numerator}.0"
    return whole if exact.denominator == 1 else f"(/ {whole} {exact.denominator}.0)"


def _linear(atoms: list[str], numbers: tuple[Number, ...], sort: Type) -> str:
    pairs = zip(atoms, numbers[1:], strict=True)
    parts = [atom if c == 1 else f"(* {_number(c, sort)} {atom})" for atom, c in pairs]
    parts += [_number(numbers[0], sort)] if numbers[0] else []
    return parts[0] if len(parts) == 1 else f"(+ {' '.join(parts)})"


def _floored(op: str, a: str, b: str, positive: bool) -> str:
    """Python rounds down. SMT-LIB does so only when the divisor is positive."""
    usual, turned = f"(div {a} {b})", f"(div (- {a}) (- {b}))"
    if op == "mod":
        usual, turned = f"(mod {a} {b})", f"(- (mod (- {a}) (- {b})))"
    return usual if positive else f"(ite (> {b} 0) {usual} {turned})"
