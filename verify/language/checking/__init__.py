"""Python's syntax tree to typed claims, definitions and games: names, types and refusals."""
