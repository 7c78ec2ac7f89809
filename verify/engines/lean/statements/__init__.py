"""The trusted translation of definitions and claims, and the prelude that gives it meaning."""
