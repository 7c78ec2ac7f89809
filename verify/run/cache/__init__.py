"""Reusing the result of a claim that nothing has changed for."""
