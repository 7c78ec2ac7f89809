"""Claims with formulas in them, without a lesson to read them from."""

import support

from verify.engines.evaluate.interpreter import Interpreter
from verify.language.limits import FRAMES, recursion_limit
from verify.language.values import Undefined
from verify.lessons.formulas import Written, substitute


def reading(claim, tex=True, **formulas):
    written = {name: [Written(text, tex, "lesson.md", 7)] for name, text in formulas.items()}
    return substitute(claim, written, {})


def stating(params, *lines, above="", holes="<<rule>>", name="main"):
    """The text of a claim that reads `holes`."""
    head = f"{above}\n@claim(source=quote('lesson.md', 'is {holes}'))\ndef {name}({params}):"
    return "\n    ".join([head, *lines]) + "\n"


def value_of(claim, case):
    """The value of the claim's one formula, or UNDEFINED."""
    (formula,) = claim.formulas
    try:
        with recursion_limit(FRAMES):
            return Interpreter().evaluate(formula.value, dict(zip(claim.free, case, strict=True)))
    except Undefined:
        return support.UNDEFINED
