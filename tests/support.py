"""Source text to typed trees, and what the interpreter and CPython each make of it."""

import ast
import math
from functools import cache
from pathlib import Path

import verify
from verify.engines.evaluate.interpreter import Interpreter
from verify.language import build
from verify.language.claims import Claim
from verify.language.limits import FRAMES, recursion_limit
from verify.language.loader import Loader
from verify.language.types import ListType, TupleType
from verify.language.values import Undefined

# One line, so that line n of a text is line n + 1 of its file.
IMPORTS = f"from math import gcd, isqrt; from verify import {', '.join(verify.__all__)}\n"
UNDEFINED = "undefined"


def module(text, name="sample.py"):
    """The module of `text`, with the whole vocabulary imported. No file is read or written."""
    return Loader().load(Path(name), IMPORTS + text)


def claims(text):
    """The claims of `text`, by id. All must be well-formed."""
    loaded = module(text)
    with recursion_limit(FRAMES):
        found = [loaded.claim(name) for name in loaded.claim_names()]
    for each in found:
        assert isinstance(each, Claim), each.message
    return {each.id: each for each in found}


def claim(text):
    """The last claim of `text`."""
    return list(claims(text).values())[-1]


def entity(text, name):
    """The `Function` or `Game` that `text` calls `name`, with all that it rests on checked."""
    loaded = module(text)
    with recursion_limit(FRAMES):
        for error in loaded.errors():
            raise error
        return loaded.lookup(name)


def definition(lines, variables, returns):
    """The text of a definition `f`. `lines` is a body, or one expression."""
    body = [f"return {lines}"] if isinstance(lines, str) else lines
    params = ", ".join(f"{name}: {type_}" for name, type_ in variables.items())
    return "\n    ".join([f"def f({params}) -> {returns}:", *body]) + "\n"


def function(lines, variables, returns):
    """The typed `definition`: its `body` is the tree, over the variables in its `params`."""
    return entity(definition(lines, variables, returns), "f")


def interpreted(function, arguments, interpreter=None):
    """The interpreter's value of a call, or UNDEFINED."""
    env = dict(zip(function.params, arguments, strict=True))
    try:
        return (interpreter or Interpreter()).evaluate(_call(function), env)
    except Undefined:
        return UNDEFINED


@cache
def _call(function):
    return build.call(function, *function.params)


def cpython(text):
    """The globals of `text` when CPython runs it, but with an int to a negative power undefined."""
    tree = ast.fix_missing_locations(_CheckedPowers().visit(ast.parse(text)))
    names = {name: getattr(verify, name) for name in verify.__all__}
    names |= {"gcd": math.gcd, "isqrt": math.isqrt, "_power": _power}
    exec(compile(tree, "<sample>", "exec"), names)
    return names


def executed(python_function, function, arguments):
    """CPython's value of a call, in the interpreter's form, or UNDEFINED."""
    thawed = [thaw(arg, p.type) for arg, p in zip(arguments, function.params, strict=True)]
    try:
        return freeze(python_function(*thawed))
    except (ZeroDivisionError, IndexError, ValueError):
        return UNDEFINED


def thaw(value, type_):
    """An interpreter's value as CPython would hold it."""
    if isinstance(type_, TupleType):
        return tuple(map(thaw, value, type_.items))
    return [thaw(item, type_.element) for item in value] if isinstance(type_, ListType) else value


def freeze(value):
    return tuple(map(freeze, value)) if isinstance(value, list | tuple | range) else value


def _power(base, exponent):
    if exponent < 0:
        raise ValueError("an int to a negative power")
    return base**exponent


class _CheckedPowers(ast.NodeTransformer):
    def visit_BinOp(self, node):
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        return ast.Call(ast.Name("_power", ast.Load()), [node.left, node.right], [])
