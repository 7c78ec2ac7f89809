"""The Jinja2 environment of the HTML and XML reports."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from verify.report import advice, words


def _finalize(value: object) -> object:
    # Escaping leaves control characters in. Markup, a subclass, was cleaned when it was made.
    return words.printable(value) if type(value) is str else value


@cache
def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("verify.report"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.globals.update(words=words, advice=advice)
    return templates
