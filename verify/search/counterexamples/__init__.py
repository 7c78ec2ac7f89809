"""Cases on which a claim may fail. None counts until the interpreter has replayed it."""
