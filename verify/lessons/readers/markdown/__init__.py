"""Markdown as GitHub, MkDocs, MyST, Quarto, R Markdown, MDX and pandoc write it."""
