"""Exact real numbers, and identities between expressions."""
