"""The result record, and every rendering of it."""
