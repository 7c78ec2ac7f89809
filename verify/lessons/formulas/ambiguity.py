"""Notation that readers take in two ways. Each check refuses it, and says what to write."""

from verify.lessons.formulas.notation import Node, Unreadable, names_in


def check_side_by_side(before: Node, factor: Node) -> None:
    """Two factors with no sign between them."""
    base = factor
    while base.kind in ("^", "!"):
        base = base.parts[0]
    if base.kind == "number" and (base is factor or before.kind == "number"):
        raise Unreadable(f"the number {base.text} follows a factor with no sign; write `\\cdot`")
    numeric = base.kind == "frac" and all(part.kind == "number" for part in base.parts)
    if numeric and before.kind == "number":
        raise Unreadable("a number before a fraction may be a mixed number; write `+` or `\\cdot`")


def check_divisor(factors: list[Node], divided_again: bool) -> None:
    if len(factors) > 1 or divided_again or factors[0].kind in ("∑", "∏"):
        raise Unreadable("it is unclear how much `/` divides by; add brackets, or write `\\frac`")


def check_exponent(exponent: Node) -> None:
    """One that is printed raised."""
    if exponent.kind == "group" and exponent.parts[0].kind in ("number", "name"):
        raise Unreadable("`x^{(k)}` may be a falling factorial or a derivative; write `x^{k}`")


def check_addend(before: Node, addend: Node) -> None:
    """Authors write `\\sum 2k - 1` for the sum of the odd numbers, and for one less than a sum."""
    operator = _open_operator(before)
    if operator and addend.kind == "number" and operator.parts[1].kind not in ("group", "call"):
        raise _unclear_end(operator)


def check_closed(operand: Node) -> None:
    """An operand of `mod` or `⊕`."""
    if operator := _open_operator(operand):
        raise _unclear_end(operator)


def check_product(operator: Node) -> None:
    """It makes no difference to a sum whether a last factor is inside it, but it does here."""
    body = operator.parts[1]
    if body.kind in ("·", "/") and (
        _open_operator(body) or operator.text not in names_in(body.parts[1])
    ):
        raise _unclear_end(operator)


def check_remainder(side: Node, relation: str) -> None:
    """The last side of an equation: `n = 1 mod 4` is often meant as a congruence."""
    if side.kind != "mod" or relation not in ("=", "≠"):
        return
    if side.text == "mod" or side.parts[0].kind == "number" or relation == "≠":
        raise Unreadable(
            "`a = b mod m` may be a congruence or a remainder; "
            "write `a \\equiv b \\pmod m` or `a = (b \\bmod m)`"
        )


def _open_operator(node: Node) -> Node | None:
    """The sum or product whose body runs to the end of `node`."""
    while node.kind in ("·", "/", "neg", "+", "-"):
        node = node.parts[-1]
    return node if node.kind in ("∑", "∏") else None


def _unclear_end(operator: Node) -> Unreadable:
    return Unreadable(f"it is unclear where the {operator.kind} ends; add brackets")
