"""The definitions of the library that stand for Python's own functions."""

from verify.language.source import Source
from verify.language.tree import Function

_FOLDER = "verify/library/"
_PYTHON = ("arithmetic", "containers", "strings", "iterators", "unknowns")


def is_standard(source: Source) -> bool:
    return source.name.startswith(_FOLDER) and not source.generated


def standard_name(function: Function) -> str | None:
    """`"arithmetic.comb"` for that definition of the library; None for an author's own.

    An engine may compute such a definition in a quicker way, with the same result.
    """
    source = function.span.source
    if function.game or not is_standard(source):
        return None
    return f"{source.name.removeprefix(_FOLDER).removesuffix('.py')}.{function.name}"


def is_pythons(function: Function) -> bool:
    """Whether it only says what a piece of Python means, so that a reader need not see it."""
    source = function.span.source
    return is_standard(source) and source.path.stem in _PYTHON
