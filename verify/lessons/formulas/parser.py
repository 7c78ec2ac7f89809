"""The grammar of a formula, by recursive descent. From loosest to tightest:

formula   junction [(⇒ | ⇔) junction]
junction  chain {and chain}  |  chain {or chain}
chain     term {relation term} [{(, | or) term} modulus]  |  term (∈ | ∉) set
term      [+ | -] product {(+ | -) product}  |  product mod run  |  product {⊕ product}
product   run {(· | /) run}
run       factor {factor}
factor    atom [!] [^ script]  |  (∑ | ∏) range product
"""

from functools import reduce
from typing import cast

from verify.lessons.formulas import ambiguity
from verify.lessons.formulas.cursor import Cursor
from verify.lessons.formulas.notation import Kind, Node, Role, Unreadable
from verify.lessons.formulas.tokens import EDGE, ORDERS, RELATIONS, STANDARD, Token

_ENCLOSING = {"⌊": ("⌋", "floor"), "⌈": ("⌉", "ceil"), "\\lvert": ("\\rvert", "abs")}
_ATOMS = ("number", "name", "(", "[", "{", "|", "frac", "binom", "√", *_ENCLOSING, *STANDARD)
_STARTS = (EDGE, ",", "(", "{", "⌊", "⌈", *RELATIONS)
_ENDS = (EDGE, ",", ")", "}", "⌋", "⌉", *RELATIONS)
_ONE = Node("number", text="1")


def parse(tokens: list[Token], role: Role) -> Node:
    parser = _Parser(Cursor(tokens), role)
    node = parser.formula()
    if not parser.at.sees(EDGE):
        raise parser.at.expected("the end of the formula")
    return node


def _node(token: Token, *parts: Node, text: str = "") -> Node:
    return Node(cast(Kind, token.kind), parts, text)


class _Parser:
    def __init__(self, at: Cursor, role: Role) -> None:
        self.at, self._role = at, role
        self._indices: list[str] = []
        self._bar_before_factor = False
        self._body: Token | None = None  # the first after the range of the latest ∑ or ∏

    def formula(self) -> Node:
        node = self._junction()
        arrow = self.at.take("⇒", "⇔")
        return _node(arrow, node, self._junction()) if arrow else node

    def _junction(self) -> Node:
        parts, word = [self._chain()], self.at.peek()
        while word.kind in ("and", "or") and self.at.take(word.kind):
            parts.append(self._chain())
        if self.at.sees("and", "or"):
            raise Unreadable("it mixes `and` with `or`; add brackets")
        return _node(word, *parts) if parts[1:] else parts[0]

    def _chain(self) -> Node:
        sides = [self._term()]
        if member := self.at.take("∈", "∉"):
            return Node("member", (sides[0], self._set()), member.kind)
        signs: list[str] = []
        congruent = False
        while sign := self.at.take(*ORDERS, "≡", "≢", "∣", "∤"):
            signs.append(sign.kind)
            congruent |= sign.kind in "≡≢"
            sides.append(self._term(before_modulus=congruent))
        if not signs:
            return sides[0]
        if sum(sign in "≠≢∤" for sign in signs) > 1:
            raise Unreadable("`a ≠ b ≠ c` may or may not compare its ends; write `and`")
        ambiguity.check_remainder(sides[-1], signs[-1])
        residues = [sides[-1]]
        while congruent and len(signs) == 1 and self.at.take(",", "or"):
            self.at.take("or")
            residues.append(self._term(before_modulus=True))
        modulus = self._modulus()
        if congruent != bool(modulus):
            raise Unreadable("a congruence is written `a \\equiv b \\pmod m`, with both signs")
        if modulus and "≠" in signs:
            raise Unreadable("under a modulus `≠` may compare numbers or residues; write `≢`")
        links = [
            Node("congruence", (left, modulus, *(residues if residues[1:] else [right])), sign)
            if modulus and sign in "≡≢"
            else Node("relation", (left, right), sign)
            for left, sign, right in zip(sides, signs, sides[1:], strict=False)
        ]
        return Node("and", tuple(links)) if links[1:] else links[0]

    def _modulus(self) -> Node | None:
        if self.at.take("pmod"):
            return self._argument()
        bracketed = self._sees_modulus() and self.at.take("(")
        if not self.at.take("mod", "bmod"):
            return None
        modulus = self._argument() if self.at.sees("{") else self._term(before_modulus=True)
        if bracketed:
            self.at.need(")")
        return modulus

    def _sees_modulus(self) -> bool:
        return self.at.sees("(") and self.at.peek(1).kind in ("mod", "bmod")

    def _term(self, before_modulus: bool = False) -> Node:
        loose = ("⊕",) if before_modulus else ("⊕", "mod", "bmod")
        sign = self.at.take("+", "-")
        node = self._product()
        if sign or not self.at.sees(*loose):
            node = Node("neg", (node,)) if sign and sign.kind == "-" else node
            while sign := self.at.take("+", "-"):
                addend = self._product()
                ambiguity.check_addend(node, addend)
                node = _node(sign, node, addend)
        elif mod := self.at.take("mod", "bmod"):
            node = Node("mod", (node, _multiplied(self._run())), mod.kind)
        else:
            while self.at.take("⊕"):
                node = Node("⊕", (node, self._product()))
                ambiguity.check_closed(node.parts[0])
        if node.kind == "mod":
            ambiguity.check_closed(node.parts[0])
        if self.at.sees(*loose, "+", "-", "·", "/"):
            raise Unreadable("it is unclear what `mod` or `⊕` applies to; add brackets")
        return node

    def _product(self) -> Node:
        node = _multiplied(self._run())
        while sign := self.at.take("·", "/"):
            factors = self._run()
            if sign.kind == "/":
                ambiguity.check_divisor(factors, self.at.sees("/"))
            node = _multiplied([_node(sign, node, factors[0]), *factors[1:]])
        return node

    def _run(self) -> list[Node]:
        factors = [self._factor()]
        while self._sees_factor():
            barred = self.at.sees("|")
            factors.append(self._factor())
            ambiguity.check_side_by_side(*factors[-2:])
            if barred and self._bar_before_factor:
                raise Unreadable("the bars pair up in two ways; write `\\lvert` or `\\mid`")
        return factors

    def _sees_factor(self) -> bool:
        closes = self.at.in_bars and self.at.sees("|")
        return self.at.sees(*_ATOMS, "∑", "∏") and not closes and not self._sees_modulus()

    def _factor(self) -> Node:
        if operator := self.at.take("∑", "∏"):
            return self._operator(operator)
        node = self._atom()
        if self.at.sees("!", "^") and node.kind in ("frac", "^"):
            raise Unreadable(f"it is unclear what `{self.at.peek().text}` applies to; add brackets")
        if self.at.take("!"):
            node = Node("!", (node,))
        if self.at.take("^"):
            braced, exponent = self.at.sees("{"), self._script()
            if braced:
                ambiguity.check_exponent(exponent)
            node = Node("^", (node, exponent))
        if self.at.sees("!", "^"):
            raise Unreadable(f"it is unclear what `{self.at.peek().text}` applies to; add brackets")
        return node

    def _operator(self, operator: Token) -> Node:
        upper = self._script() if self.at.take("^") else None
        self.at.need("_", "a range, such as `_{k=1}^{n}`,")
        opener, closer = ("(", ")") if not operator.tex and self.at.sees("(") else ("{", "}")
        self.at.need(opener)
        with self.at.nested():
            low, sign = self._term(), self.at.take("=", "∣", "≤", "<")
            index, high, extent = low, self._term() if sign else low, None
            if sign and sign.kind in "≤<" and (second := self.at.take("≤", "<")):
                last = self._term()
                first = Node("+", (low, _ONE)) if sign.kind == "<" else low
                last = Node("-", (last, _ONE)) if second.kind == "<" else last
                index, extent = high, Node("span", (first, last))
            elif sign and sign.kind == "∣":
                extent = Node("divisors", (high,))
        self.at.need(closer)
        if upper is None and self.at.take("^"):
            upper = self._script()
        if sign and sign.kind == "=" and upper:
            extent, upper = Node("span", (high, upper)), None
        if extent is None or upper or index.kind != "name":
            raise Unreadable("a range is `_{k=a}^{b}`, `_{a \\le k \\le b}` or `_{d \\mid n}`")
        if extent.kind == "divisors" and index.text in ("p", "q"):
            raise Unreadable(f"`{index.text}` may stand for a prime; for any divisor, write `d`")
        self._indices.append(index.text)
        self._body = self.at.peek()
        with self.at.nested(self.at.in_bars):
            node = _node(operator, extent, self._product(), text=index.text)
        self._indices.pop()
        if operator.kind == "∏":
            ambiguity.check_product(node)
        return node

    def _atom(self) -> Node:
        before, token = self.at.peek(-1), self.at.take(*_ATOMS)
        if token is None:
            raise self.at.expected("a number, a letter or a bracket")
        with self.at.nested(in_bars=token.kind == "|"):
            node = self._after(token, before)
        if token.kind == "|" and self._sees_factor() and not self.at.sees("|"):
            self._bar_before_factor = True
        return node

    def _after(self, token: Token, before: Token) -> Node:
        """The atom that `token` starts."""
        match token.kind:
            case "number":
                return _number(token)
            case "name":
                return self._named(token.text)
            case "(":
                items = self._items(")")
                return Node("tuple" if items[1:] else "group", items)
            case "[":
                return Node("square", (self._closed_by("]"),))
            case "{":
                is_body, node = token is self._body, self._braced()
                # Readers do not see braces: `{a + b}c` is printed as `a + bc`.
                loose = ("+", "-", "neg", "·", "/", "mod", "⊕", "∑", "∏", "relation", "congruence")
                fenced = before.kind in _STARTS and self.at.sees(*_ENDS)
                fenced |= is_body and node.kind in ("·", "/") and self.at.sees(*_ENDS, "+", "-")
                if node.kind in ("member", "and", "or", "⇒", "⇔") or (
                    node.kind in loose and not fenced
                ):
                    raise Unreadable("braces are not printed, so they do not group; write `( )`")
                return node
            case "|":
                return Node("standard", (self._closed_by("|"),), "abs")
            case "frac" | "binom":
                return _node(token, self._argument(split=True), self._argument(split=True))
            case "√":
                degree = (self._closed_by("]"),) if token.tex and self.at.take("[") else ()
                root = Node("root", (self._script(), *degree))
                if not token.tex and self.at.sees("^", "!"):
                    raise Unreadable("it is unclear what `√` applies to; add brackets")
                return root
            case kind if kind in _ENCLOSING:
                closer, name = _ENCLOSING[kind]
                return Node("standard", (self._closed_by(closer),), name)
        listed = self._set().parts if self.at.sees("\\{") else self._call_arguments(token.text)
        return Node("standard", listed, token.kind)

    def _named(self, name: str) -> Node:
        while self.at.take("'"):
            name += "_prime"
        is_function = name not in self._indices and self._role(name) == "function"
        if self.at.take("_"):
            items = self._items("}") if self.at.take("{") else (self._script(),)
            plain = len(items) == 1 and items[0].kind in ("name", "number")
            spellings = [f"{name}_{items[0].text}", name + items[0].text] if plain else []
            for spelling in spellings[: 1 + items[0].text.isdigit()]:
                if self._role(spelling):
                    return self._named(spelling)
            if not is_function or name in ("log", "lim"):
                raise Unreadable(
                    f"`{name}` with a subscript must be a parameter, such as `{name}_1`, "
                    f"or a function of the subscript, such as `def {name}(n: int)`"
                )
            if self.at.sees("(") and (items[0].kind == "number" or self.at.peek(2).kind == ")"):
                raise Unreadable(f"the bracket after `{name}` may be an argument or a factor")
            return Node("call", items, name)
        if not is_function:
            return Node("name", text=name)
        return Node(
            "call", (self._set(),) if self.at.sees("\\{") else self._call_arguments(name), name
        )

    def _call_arguments(self, name: str) -> tuple[Node, ...]:
        self.at.need("(", f"the arguments of `{name}`, in brackets,")
        if not self.at.sees("\\{"):
            return self._items(")")
        items = self._set()
        self.at.need(")")
        return (items,)

    def _set(self) -> Node:
        self.at.need("\\{", "a set that is written out, such as `\\{0, 2\\}`,")
        return Node("set", self._items("\\}"))

    def _items(self, closer: str) -> tuple[Node, ...]:
        with self.at.nested():
            items = [self.formula()]
            while self.at.take(","):
                items.append(self.formula())
        self.at.need(closer)
        return tuple(items)

    def _closed_by(self, closer: str) -> Node:
        node = self._term()
        self.at.need(closer)
        return node

    def _braced(self) -> Node:
        with self.at.nested():
            node = self.formula()
            if infix := self.at.take("over", "choose"):
                node = Node("frac" if infix.kind == "over" else "binom", (node, self._term()))
        self.at.need("}")
        return node

    def _argument(self, split: bool = False) -> Node:
        """What TeX takes as one argument: a group in braces, or else one character."""
        self._refuse_grouped()
        if self.at.take("{"):
            return self._braced()
        if split:
            self.at.split_digit()
        token = self.at.peek()
        if token.kind in ("frac", "√") and not split:
            return self._atom()
        if token.kind == "number" and len(token.text) > 1:
            raise Unreadable(f"TeX takes only one digit of {token.text} here; put it in braces")
        return self._single()

    def _script(self) -> Node:
        """What is raised, lowered or under a root."""
        self._refuse_grouped()
        if self.at.peek().tex or self.at.sees("{"):
            return self._argument()
        if self.at.sees("("):
            return self._atom()
        node = Node("neg", (self._single(),)) if self.at.take("-") else self._single()
        runs_on = self._sees_factor() or (node == _ONE and self.at.sees("/"))  # `2^2n`, `x^1/2`
        if self.at.sees("_") or (runs_on and not self.at.peek().spaced):
            raise Unreadable("it is unclear where a power, subscript or root ends; add brackets")
        return node

    def _refuse_grouped(self) -> None:
        if self.at.peek().grouped:
            raise Unreadable("TeX takes the whole of `\\text{...}` here; put it in braces")

    def _single(self) -> Node:
        if number := self.at.take("number"):
            return _number(number)
        token = self.at.need("name", "braces, one letter or one digit")
        if token.tex and "_" in token.text:
            raise Unreadable(f"TeX takes only one letter of `{token.text}` here; put it in braces")
        return Node("name", text=token.text)


def _number(token: Token) -> Node:
    if token.text[0] == "0" and token.text[1:2].isdigit():
        raise Unreadable(f"`{token.text}` may be binary, or part of a longer number")
    return Node("number", text=token.text)


def _multiplied(factors: list[Node]) -> Node:
    return reduce(lambda left, right: Node("·", (left, right)), factors)
