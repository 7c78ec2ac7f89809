"""Limits on input, all far above real use. `docs/limits.md` lists them."""

FILE_BYTES = 4_000_000
NESTING = 100  # of expressions and blocks, in one definition or claim
CALL_DEPTH = 60  # of definitions that call other definitions, recursion apart
NODES = 200_000  # in one definition or claim, once its arguments are inlined
IMPORTS = 500  # files reached from one file
INTEGER_BITS = 1_000_000
LIST_LENGTH = 10_000_000
