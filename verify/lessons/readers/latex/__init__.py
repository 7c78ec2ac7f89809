"""LaTeX and beamer."""
