"""The tactics. Each keeps the contract in `goals.py`, and `waterfall.py` gives their order."""
