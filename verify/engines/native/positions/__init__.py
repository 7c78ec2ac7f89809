"""Solving games and remembering calls: guessed shapes, their tables, and backward induction."""
