"""A proof checker for the mathematics in lessons.

A claim file imports its vocabulary from here, so that editors and linters understand it.
"""

from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = [
    "Game",
    "Real",
    "argument",
    "claim",
    "decreases",
    "given",
    "integers",
    "lists",
    "partitions",
    "pick",
    "quote",
    "rational",
    "reals",
    "show",
    "sqrt",
    "table",
    "witness",
]

if TYPE_CHECKING:
    from verify.vocabulary import (
        Game,
        Real,
        argument,
        claim,
        decreases,
        given,
        integers,
        lists,
        partitions,
        pick,
        quote,
        rational,
        reals,
        show,
        sqrt,
        table,
        witness,
    )


def __getattr__(name: str) -> Any:
    # Loaded on demand: the command never needs the vocabulary, and its start-up is timed.
    if name not in __all__:
        raise AttributeError(f"module 'verify' has no attribute {name!r}")
    from verify import vocabulary

    return getattr(vocabulary, name)
