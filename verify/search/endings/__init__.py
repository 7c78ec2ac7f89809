"""Proving that a game ends and keeps its positions valid, where the solver needs help."""
