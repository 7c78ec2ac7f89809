"""The reference interpreter, the cases of a claim, and the replay of proofs."""
