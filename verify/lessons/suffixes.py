"""The format of a lesson, by how its file name ends. Any other file is plain text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify.lessons.lesson import Format

MARKDOWN = (".md", ".markdown", ".mdown", ".mdx", ".qmd", ".rmd", ".myst")
WITH_CLAIMS = (*MARKDOWN, ".ipynb")  # these may hold `verify` blocks

FORMATS: "dict[str, Format]" = {
    **dict.fromkeys(MARKDOWN, "markdown"),
    **dict.fromkeys([".tex", ".latex", ".ltx"], "latex"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".ipynb": "notebook",
    ".ptx": "pretext",
}

PLAIN = (".txt", ".text", ".rst", ".adoc", ".org")  # the plain text that a folder of lessons holds
