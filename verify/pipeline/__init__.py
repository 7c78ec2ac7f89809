"""Wiring: from paths to a report."""
