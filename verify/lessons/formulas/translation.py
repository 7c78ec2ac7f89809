"""A formula to an expression of the claim language that means what a mathematician does.

The two differ: `n/2` is exact, `2^{-1}` is a half, and `n!` needs an n that is whole.
"""

import ast
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import reduce

from verify.language import build
from verify.language.checking import expressions
from verify.language.checking.modules import Module
from verify.language.checking.scope import Builtin, Entity, Scope
from verify.language.checking.syntax import parse
from verify.language.source import NOWHERE, Source, SourceError
from verify.language.tree import Expr, Function, Var
from verify.language.types import BOOL, INT, REAL, TupleType, Type
from verify.lessons.formulas import terms
from verify.lessons.formulas.notation import Node, Role, Unreadable, names_in
from verify.lessons.formulas.signs import Bounds
from verify.lessons.formulas.terms import ONE, ZERO, Level, Term, infix, numeric, statement

_ARITHMETIC = {"+": "+", "-": "-", "·": "*", "/": "/", "frac": "/"}
_ORDERS = {"=": "==", "≠": "!=", "<": "<", "≤": "<=", ">": ">", "≥": ">="}
_FROM_MATH = ("comb", "factorial", "prod", "floor", "ceil", "gcd", "lcm")
_FROM_LIBRARY = ("whole", "whole_quotient", "binomial", "root", "divisors")


class Translator:
    def __init__(
        self,
        home: Module,
        params: Mapping[str, Entity],
        role: Role,
        bounds: Bounds,
        taken: Container[str],
    ) -> None:
        """`taken` has the names that the formula itself may use."""
        self._home = home
        self._names: dict[str, Entity] = dict(params)
        self._role, self._bounds, self._taken = role, bounds, taken
        self._open: list[str] = []  # the indices of the sums that are being read
        self._indices: set[str] = set()
        self._letters: set[str] = set()

    def translate(self, node: Node, wanted: Type) -> Term:
        term = self._as(node, wanted)
        for name in sorted(self._indices & self._letters):
            raise Unreadable(f"`{name}` is an index, and is also used outside its sum or product")
        return term

    def typed(self, term: Term, source: Source = NOWHERE.source) -> Expr:
        """The language's own reading of the text, which is put on the last line of `source`."""
        source = replace(source, lines=(*source.lines, term.text))
        try:
            (line,) = parse(source).body
            assert isinstance(line, ast.Expr)
            return expressions.value(line.value, Scope(self._home.beside(source), self._names))
        except SourceError as error:
            if error.file != source.name:
                raise
            raise Unreadable(f"in `{term.text}`, {error.cause}") from None

    def _as(self, node: Node, wanted: Type | None) -> Term:
        if node.kind == "tuple" and isinstance(wanted, TupleType):
            if len(node.parts) == len(wanted.items):
                return _tuple(list(map(self._as, node.parts, wanted.items)))
            raise Unreadable(f"expected {len(wanted.items)} items, but found {len(node.parts)}")
        term = self._term(node)
        if wanted == INT:
            return self._whole(term)
        return numeric(term) if wanted == REAL else statement(term) if wanted == BOOL else term

    def _term(self, node: Node) -> Term:
        match node.kind:
            case "number":
                return terms.number(node.text)
            case "name":
                return self._letter(node.text)
            case "call":
                return self._call(node)
            case "∑" | "∏":
                return self._operator(node)
        parts = [self._term(part) for part in node.parts]
        first = parts[0]
        match node.kind:
            case "group":
                return first
            case "square":
                if first.type != INT or first.level == Level.ATOM:
                    raise Unreadable("`[x]` may be a floor or a set; write `( )` or `\\lfloor`")
                return first
            case "tuple":
                return _tuple(parts)
            case "set":
                return self._checked(f"[{_listed(parts)}]")
            case "neg":
                return terms.negative(first)
            case "+" | "-" | "·" | "/" | "frac":
                return terms.arithmetic(first, _ARITHMETIC[node.kind], parts[1])
            case "^":
                return self._power(numeric(first), numeric(parts[1]))
            case "mod" | "⊕":
                left, right = map(self._whole, parts)
                return infix(left, "%" if node.kind == "mod" else "^", right, INT)
            case "!":
                return self._apply("factorial", self._whole(first))
            case "binom":
                n, k = map(self._whole, parts)
                return self._apply("comb" if self._at_least(k, 0) else "binomial", n, k)
            case "root" if parts[1:]:
                return self._apply("root", numeric(first), self._whole(parts[1]))
            case "root":
                return self._apply("sqrt", numeric(first))
            case "standard":
                return self._standard(node.text, parts)
        return self._statement(node, parts)

    def _statement(self, node: Node, parts: list[Term]) -> Term:
        first, second = parts[:2]
        match node.kind, node.text:
            case "relation", "∣" | "∤":
                divides = self._divides(self._whole(first), self._whole(second))
                return divides if node.text == "∣" else terms.negation(divides)
            case "relation", "=" | "≠" if isinstance(first.type, TupleType):
                return infix(first, _ORDERS[node.text], second, BOOL)
            case "relation", sign:
                return infix(numeric(first), _ORDERS[sign], numeric(second), BOOL)
            case "congruence", sign:
                left, modulus, *residues = map(self._whole, parts)
                left, *residues = (_remainder(term, modulus) for term in (left, *residues))
                if not residues[1:]:
                    return infix(left, "==" if sign == "≡" else "!=", residues[0], BOOL)
                among = self._checked(f"[{_listed(residues)}]")
                return infix(left, "in" if sign == "≡" else "not in", among, BOOL)
            case "member", sign:
                return infix(first, "in" if sign == "∈" else "not in", second, BOOL)
            case "⇒", _:
                return infix(terms.negation(statement(first)), "or", statement(second), BOOL)
            case "⇔", _:
                return infix(statement(first), "==", statement(second), BOOL)
        return reduce(lambda a, b: infix(a, node.kind, b, BOOL), map(statement, parts))

    def _letter(self, name: str) -> Term:
        if name not in self._open:
            if self._role(name) != "value":
                known = ", ".join(n for n, v in self._names.items() if isinstance(v, Var))
                raise Unreadable(
                    f"the function `{name}` needs its arguments"
                    if self._role(name)
                    else f"`{name}` is neither a definition nor a parameter of the claim ({known})"
                )
            self._letters.add(name)
        return self._checked(name)

    def _call(self, node: Node) -> Term:
        function = self._names.get(node.text) or self._home.lookup(node.text)
        types = [param.type for param in function.params] if isinstance(function, Function) else []
        wanted = dict(enumerate(types))
        args = [self._as(part, wanted.get(n)) for n, part in enumerate(node.parts)]
        return self._checked(f"{node.text}({_listed(args)})")

    def _operator(self, node: Node) -> Term:
        (extent, body), name = node.parts, node.text
        if name in self._open:
            raise Unreadable(f"`{name}` is the index of two sums or products, one inside the other")
        for used in (used for used in names_in(body) if name in used.split("_")[1:]):
            raise Unreadable(f"the parameter `{used}` cannot change with the index `{name}`")
        if extent.kind == "divisors":
            first, last = ONE, self._as(extent.parts[0], INT)
            items = self._apply("divisors", last)
        else:
            first, end = self._as(extent.parts[0], INT), extent.parts[1]
            if end.kind == "-" and end.parts[1] == Node("number", text="1"):
                stop = self._as(end.parts[0], INT)
                last = infix(stop, "-", ONE, INT)
            else:
                last = self._as(end, INT)
                stop = infix(last, "+", ONE, INT)
            items = self._apply("range", *([stop] if first == ZERO else [first, stop]))
        index, outer, hidden = Var(INT, name), self._bounds, self._names.get(name)
        for ends in ((self.typed(first), index), (index, self.typed(last))):
            self._bounds = self._bounds.assuming(build.test("le", *ends))
        self._names[name] = index
        self._indices.add(name)
        self._open.append(name)
        each = numeric(self._term(body))
        self._open.pop()
        del self._names[name]
        self._names |= {name: hidden} if hidden else {}
        self._bounds = outer
        function = self._builtin("sum" if node.kind == "∑" else "prod")
        return self._checked(f"{function}({each.text} for {name} in {items.text})")

    def _power(self, base: Term, exponent: Term) -> Term:
        if base.type == exponent.type == INT:
            # Among the language's ints `2 ** -1` is undefined, but the solver knows them best.
            if self._at_least(exponent, 0):
                return infix(base, "**", exponent, INT)
            if self._at_least(opposite := terms.negative(exponent), 0):
                return terms.arithmetic(ONE, "/", infix(base, "**", opposite, INT))
            plain = base.text.isdigit()
            base = terms.number(f"{base.text}.0") if plain else infix(base, "/", ONE, REAL)
        power = infix(base, "**", exponent, REAL)
        if base.ratio and exponent.text.isdigit() and exponent != ZERO:
            top, bottom = (infix(part, "**", exponent, INT) for part in base.ratio)
            return replace(power, ratio=(top, bottom))
        return power

    def _standard(self, name: str, args: list[Term]) -> Term:
        several = name in ("gcd", "lcm", "min", "max")
        if several != (len(args) > 1):
            raise Unreadable(f"`{name}` takes {'two or more numbers' if several else 'one number'}")
        args = list(map(self._whole if name in ("gcd", "lcm") else numeric, args))
        if name in ("floor", "ceil") and args[0].type == INT:
            return args[0]
        if name in ("floor", "ceil") and args[0].ratio:
            top, bottom = args[0].ratio
            if name == "floor":
                return infix(top, "//", bottom, INT)
            return terms.negative(infix(terms.negative(top), "//", bottom, INT))
        return self._apply(name, *args)

    def _divides(self, divisor: Term, multiple: Term) -> Term:
        test = infix(infix(multiple, "%", divisor, INT), "==", ZERO, BOOL)
        if self._at_least(divisor, 1):
            return test
        zero, nothing = (infix(term, "==", ZERO, BOOL).text for term in (divisor, multiple))
        return Term(f"{nothing} if {zero} else {test.text}", BOOL, Level.CONDITIONAL)

    def _whole(self, term: Term) -> Term:
        """The same number as an int; undefined where it is not one."""
        if numeric(term).type == INT:
            return term
        return (
            self._apply("whole_quotient", *term.ratio) if term.ratio else self._apply("whole", term)
        )

    def _at_least(self, term: Term, least: int) -> bool:
        return self._bounds.at_least(self.typed(term), least)

    def _apply(self, name: str, *args: Term) -> Term:
        return self._checked(f"{self._builtin(name)}({_listed(args)})")

    def _checked(self, text: str) -> Term:
        return Term(text, self.typed(Term(text, INT)).type)

    def _builtin(self, name: str) -> str:
        """A name for the standard function, whatever the claim's file calls by that name."""
        alias = name
        while alias in self._taken:
            alias += "_"
        path = ("math",) if name in _FROM_MATH else ("verify", "library", "notation")
        imported = name in _FROM_MATH or name in _FROM_LIBRARY
        self._names[alias] = self._home.member(path, name, NOWHERE) if imported else Builtin(name)
        return alias


def _listed(items: Sequence[Term]) -> str:
    return ", ".join(item.text for item in items)


def _tuple(items: Sequence[Term]) -> Term:
    return Term(f"({_listed(items)})", TupleType(tuple(item.type for item in items)))


def _remainder(term: Term, modulus: Term) -> Term:
    plain = term.text.isdigit() and modulus.text.isdigit()
    return term if plain and int(term.text) < int(modulus.text) else infix(term, "%", modulus, INT)
