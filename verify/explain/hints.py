"""Likely slips in a claim that failed."""

import re

from verify.language import walk
from verify.language.claims import Assert, Claim, Each
from verify.language.tree import Const, Expr, Prim

_BIT_OPERATORS = ("bitand", "bitor", "shl", "shr")
_BIT_WORDS = re.compile(r"(?<![a-z])(?:xor|nim.?sum|nimber|grundy|exclusive|bits?\b|bitwise)")


def hints(claim: Claim) -> list[str]:
    parts = walk.parts_of(claim)
    functions = walk.functions(*parts)
    nodes = walk.nodes(*parts, *(function.body for function in functions))
    operations = [node for node in nodes if isinstance(node, Prim)]
    words = " ".join([claim.name, claim.title, *(function.name for function in functions)])
    if _BIT_WORDS.search(words.lower().replace("_", " ")):
        return []
    if any(node.op in _BIT_OPERATORS for node in operations):
        return []
    has_games = any(function.game for function in functions)
    has_products = any(node.op == "mul" for node in operations)
    for xor in (node for node in operations if node.op == "xor"):
        is_tight = bool(re.search(r"\S\^\S", xor.span.text))
        if has_games:  # where xor is at home, and `a ^ b ^ 3` is a sum of three heaps
            is_power = _has_number(xor) and xor.span.text.count("^") == 1
            is_power = is_power or (_has_number(xor) and is_tight and has_products)
        else:
            is_power = _has_number(xor) or is_tight or has_products
        if is_power:
            text = " ".join(xor.span.text.split())
            return [f"`^` in `{text}` ({xor.span}) is xor; a power is written `**`."]
        if has_games and xor.span.text.count("^") > 1:
            break
    return []


def silent_loops(claim: Claim) -> list[str]:
    """A loop that only calls lemmas, or asserts inside an `if`, adds no fact to its proof."""
    return [
        f"The loop at {step.span} leaves nothing behind: end it with an `assert` outside any `if`."
        for step in walk.all_steps(claim.proof)
        if isinstance(step, Each) and not any(isinstance(inner, Assert) for inner in step.body)
    ]


def _has_number(xor: Prim) -> bool:
    """`n ^ 2` or `2 ^ n`. `^` binds loosely, so the number may have gone into a larger operand."""
    left: Expr = xor.args[0]
    right: Expr = xor.args[1]
    while isinstance(left, Prim) and left.op in ("add", "sub", "mul", "xor"):
        left = left.args[-1]
    while isinstance(right, Prim) and right.op in ("add", "sub", "mul", "mod", "floordiv"):
        right = right.args[0]
    return any(isinstance(side, Const) and not -2 < side.value < 2 for side in (left, right))
