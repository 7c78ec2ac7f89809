"""Titles and captions that are given as settings: in front matter, a chunk's options or a tag."""

import re

from verify.lessons.coverage.heuristic import heading_states
from verify.lessons.readers.builder import Builder
from verify.lessons.readers.maths import add_text
from verify.lessons.spelling import spell
from verify.lessons.traced import Traced

_SETTING = re.compile(
    r"""(?<![\w-]) (?:(?:sub|frame)?title|abstract|caption|(?:fig|tbl)[.-]cap|header|footer)
    [ ]*+ [:=] [ ]*+ (?: "([^"]*+)" | '([^']*+)' | \{([^{}]*+)\} | [|>][-+]? ((?:\n[ ]++.*)++)
                       | ((?:[^\n\#]|(?<![ ])\#)++) )""",
    re.VERBOSE,
)


def add_title(builder: Builder, settings: Traced) -> None:
    """Only one that states a fact is read."""
    for setting in _SETTING.finditer(settings.text):
        title = settings.at(setting, setting.lastindex or 0).strip()
        if heading_states(spell(title.text, "typed")):
            builder.settings.append(title.region)
            with builder.within("title", title.region):
                add_text(builder, title)
