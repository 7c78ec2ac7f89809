"""Untrusted: all that only helps Lean to prove a statement."""
