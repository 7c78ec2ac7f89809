"""Hypothesis as a source of seeds. `SEEDS_TIMES=20 pytest tests/native` tries twenty times more."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st


def seeds(examples):
    """Call a test with so many seeds, the same on every run."""
    many = examples * int(os.environ.get("SEEDS_TIMES", "1"))
    configure = settings(max_examples=many, derandomize=True, deadline=None)
    return lambda test: configure(given(st.integers(0, 2**32))(test))
