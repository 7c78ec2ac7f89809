"""HTML and PreTeXt."""
