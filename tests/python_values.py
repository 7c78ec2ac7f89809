"""CPython's values in the interpreter's form."""

from support import UNDEFINED

from verify.language.types import DICTS, SETS, ListType, TupleType

# What CPython raises where an expression is undefined.
ERRORS = (ArithmeticError, LookupError, ValueError, AssertionError, StopIteration)
ERRORS += (UnboundLocalError, TypeError)


def lowered(value, type_):
    """Fails if the value is not of the type."""
    if isinstance(type_, TupleType):
        assert type(value) is tuple
        return tuple(lowered(*pair) for pair in zip(value, type_.items, strict=True))
    if not isinstance(type_, ListType):
        assert isinstance(value, bool) == (type_.name == "bool")
        return value
    if type_.kind == "optional":
        return () if value is None else (lowered(value, type_.element),)
    assert type(value).__name__ == type_.kind, (value, type_)
    if type_.kind == "str":
        return tuple(map(ord, value))
    items = [lowered(x, type_.element) for x in (value.items() if type_.kind in DICTS else value)]
    return tuple(sorted(items) if type_.kind in SETS else items)


def outcome(function, type_, *arguments):
    try:
        value = function(*arguments)
    except ERRORS:
        return UNDEFINED
    return lowered(value, type_)
