"""Have Lean confirm the claims that the kernel proved.

`statements/` says what a claim is in Lean, and `runner.py` whether Lean accepted it: those two are
trusted. All of `proofs/` only helps, and a fault there can at worst leave a claim open.
"""
