"""Definitions that call one another, as the one function of one argument that the prelude takes.

The argument says which of them is called, and with what. The result has a place for each.
"""

from collections.abc import Mapping, Sequence

from verify.engines.lean.statements.syntax import Scope, Term, apply, part, text, type_of
from verify.engines.lean.statements.values import Values
from verify.frozen import frozen
from verify.language.tree import Expr, Function
from verify.language.types import TupleType


@frozen
class Recursion:
    group: Sequence[Function]
    measures: Mapping[Function, Expr] | None
    values: Values

    def argument(self, function: Function, args: Sequence[Term]) -> str:
        term, place = text(tuple(args)), self.group.index(function)
        term = apply("Sum.inl", term) if place < len(self.group) - 1 else term
        for _ in range(place):
            term = apply("Sum.inr", term)
        return term

    def result(self, function: Function, whole: str, of_values: bool) -> str:
        return (
            text(part(whole, self.group.index(function), len(self.group))) if of_values else whole
        )

    def cases(self, bodies: Sequence[str]) -> str:
        """A function of the argument, from a body for each definition in terms of `x_`."""
        types = (type_of(TupleType(tuple(p.type for p in f.params))) for f in self.group)
        *others, whole = (f"(fun (x_ : {t}) => {b})" for t, b in zip(types, bodies, strict=True))
        for other in reversed(others):
            whole = apply("Sum.elim", other, whole)
        return whole

    def parts(self, function: Function) -> list[Term]:
        return [part("x_", i, len(function.params)) for i in range(len(function.params))]

    def at_argument(self, function: Function) -> Scope:
        return Scope(dict(zip(function.params, self.parts(function), strict=True)))

    def measure(self) -> str:
        measures = self.measures or {}
        return self.cases(
            [text(self.values.value(measures[f], self.at_argument(f))) for f in self.group]
        )

    def calls(self, of_values: bool) -> list[str]:
        """Each definition, in terms of the joint function `f_`."""
        found = []
        for function in self.group:
            names, binders, _ = Scope().declare_all(function.params)
            body = self.result(function, apply("f_", self.argument(function, names)), of_values)
            found.append(f"(fun{binders} => {body})" if names else body)
        return found

    def step(self, of_values: bool) -> str:
        """Of their values, or of whether they are defined."""
        suffix, calls, bodies = "step" if of_values else "definedStep", self.calls(of_values), []
        for f in self.group:
            body = apply(f"{self.values.names.of(f)}.{suffix}", *calls, *self.parts(f))
            places = tuple(body if other is f else "default" for other in self.group)
            bodies.append(text(places) if of_values else body)
        types = (type_of(TupleType(tuple(p.type for p in f.params))) for f in self.group)
        results = type_of(TupleType(tuple(f.returns for f in self.group))) if of_values else "Bool"
        return f"(fun (f_ : {' ⊕ '.join(types)} → {results}) => {self.cases(bodies)})"

    def call(self, function: Function, args: Sequence[Term], of_values: bool) -> str:
        head = f"Py.recursive {self.measure()}" if self.measures else "Py.unrolled"
        whole = apply(head, self.step(of_values), self.argument(function, args))
        return self.result(function, whole, of_values)

    def with_own_calls(self, scope: Scope, of_values: bool) -> tuple[list[str], str, Scope]:
        """Parameters that stand for the calls in a body: their names, their binders, the scope."""
        names, binders = [], ""
        for function in self.group:
            name, scope = scope.fresh(function.name)
            types = [type_of(param.type) for param in function.params]
            types.append(type_of(function.returns) if of_values else "Bool")
            names.append(name)
            binders += f" ({name} : {' → '.join(types)})"
            scope = scope.plus(function if of_values else (function, "defined"), name)
        return names, binders, scope
