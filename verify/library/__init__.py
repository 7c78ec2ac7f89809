"""Definitions, lemmas and arguments in the claim language. They are checked like any others."""
