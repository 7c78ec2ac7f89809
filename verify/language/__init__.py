"""Text to one typed, immutable tree with source positions."""
