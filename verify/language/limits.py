"""Limits on input, all far above real use. `docs/limits.md` lists them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

FILE_BYTES = 4_000_000
NESTING = 200  # of expressions and blocks, in one definition or claim
STATEMENTS = 2_000  # in one definition, claim or argument
NODES = 200_000  # in one definition or claim, once its arguments are inlined
IMPORTS = 100  # files through which one name is imported
INSTANCES = 20_000  # of the definitions that take their types from their calls
INSTANCES_DEEP = 100  # each made for a call in the last
INTEGER_BITS = 1_000_000
LIST_LENGTH = 10_000_000
FRAMES = 8_000  # of Python, which the engines may use to walk a tree within the limits above


@contextmanager
def recursion_limit(frames: int) -> Iterator[None]:
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(frames)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
