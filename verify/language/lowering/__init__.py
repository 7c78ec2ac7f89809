"""Everyday Python, rewritten in the small core that the engines know."""
