"""Choosing the lemmas of the library that bear on an open goal, as a hammer does."""
