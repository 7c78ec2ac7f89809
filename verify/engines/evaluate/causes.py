"""Why something is undefined, in the author's terms and not those of the lowered form."""

from verify.language.standard import standard_name
from verify.language.tree import Call, Function, Prim
from verify.language.types import INT, STR, kind_of
from verify.language.values import Value, brief_value

_OF_PYTHON = {
    "strings.index": "{1} is not in {0}",
    "strings.split": "the separator of `split` is empty",
    "strings.letter": "no letter has the code {0}",
    "strings.code_of": "`ord` takes one letter, not {0}",
    "strings.value_of": "{0} is not a number in base {1}",
}


def of_index(node: Prim) -> str:
    """What may lack a value is lowered to a list of it. Empty for an index that an author wrote."""
    text = " ".join(node.span.text.split())
    if kind_of(node.args[0].type) == "optional":
        return f"`{text}` is None" if text else "a value is None"
    return "" if not text or text.endswith("]") else f"`{text}` gets no value"


def of_assertion(node: Call) -> str:
    is_raise = node.span.text.startswith("raise")
    return (
        f"the `raise` at {node.span} is reached"
        if is_raise
        else f"the `assert` at {node.span} fails"
    )


def outside_given(function: Function, args: tuple[Value, ...]) -> str:
    if form := _OF_PYTHON.get(standard_name(function) or ""):
        pairs = zip(args, function.params, strict=True)
        return form.format(*(brief_value(x, INT if p.type == INT else STR) for x, p in pairs))
    if standard_name(function) == "iterators.power":
        return "the `repeat` of `product` is negative"
    if standard_name(function) in ("notation.whole", "notation.whole_quotient"):
        shown = (brief_value(arg, function.params[0].type) for arg in args)
        return f"{'/'.join(shown)} is not a whole number"
    return f"{written(function, args)} is outside the `given` of its definition"


def written(function: Function, args: tuple[Value, ...]) -> str:
    shown = (brief_value(arg, param.type) for arg, param in zip(args, function.params, strict=True))
    return f"{function.name}({', '.join(shown)})"
