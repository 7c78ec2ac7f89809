"""Untrusted: proposes measures and proofs, which the kernel then checks."""
