"""What is taken out of Markdown before it is parsed: front matter and comments."""

import re

from verify.lessons.readers.builder import Builder
from verify.lessons.readers.titles import add_title
from verify.lessons.traced import Traced

_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+) *\n(?=[\w\"'#-])(.*?)\n(?:\1|\.\.\.) *$", re.S | re.M)
_SETTING = re.compile(r"[\w\"' .$-]++[:=]|[\s#\[\]-]|$")
_SCAN = re.compile(
    r"""^(?:[ \t]*+(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t])))*+[ \t]*+
        (?: (?P<fence>`{3,}+(?=[^`\n]*+$)|~{3,}+) | (?P<percent>%++(?P<remark>[^\n]*+)) )
    | (?P<html><!--) | (?P<mdx>\{/\*) | \\.
    | (?<!`)(?P<ticks>`{1,9}+)(?!`).{1,1000}?(?<!`)(?P=ticks)(?!`)""",
    re.VERBOSE | re.MULTILINE,
)
_MYST = re.compile(r"^[ \t]*(?:`{3,}|:{3,})\{(?:\w+:|code-|math|note|admonition)|\{math\}`", re.M)


def without_front_matter(builder: Builder, source: Traced) -> Traced:
    """Text between two rules is front matter only if every line of it could be a setting."""
    front = _FRONT_MATTER.match(source.text)
    lines = front[2].split("\n") if front else []
    if not front or not all(map(_SETTING.match, lines)) or not re.search("[:=]", front[2]):
        return source
    if re.search("```|~~~", front[2]) and re.search("verify", front[2]):
        return source
    builder.hide(source.at(front))
    for waiver in re.finditer(r"#( *waive\b.*)", front[0]):
        builder.comment(source.at(waiver), source.at(waiver, 1))
    add_title(builder, source.at(front))
    return source[front.end() :]


def without_comments(builder: Builder, source: Traced, mdx: bool) -> Traced:
    """A comment runs to the next `-->`, as in a browser, wherever the blocks end."""
    text, kept, done, at = source.text, [], 0, 0
    is_myst = "%" in text and bool(_MYST.search(builder.source))
    last_closer = {"-->": text.rfind("-->"), "*/}": text.rfind("*/}")}
    while found := _SCAN.search(text, at):
        at = found.end()
        if found["fence"]:
            closing = rf"^[ \t>]*+{found['fence']}{found['fence'][0]}*+[ \t]*$"
            closer = re.compile(closing, re.MULTILINE).search(text, at)
            at = closer.end() if closer else len(text)
            continue
        if found["percent"]:
            if not (is_myst or re.match(r"\s*waive", found["remark"], re.IGNORECASE)):
                at = found.start("remark")
                continue
            start, body = found.start("percent"), source.at(found, "remark")
        elif found["html"] or (found["mdx"] and mdx):
            end = "-->" if found["html"] else "*/}"
            if last_closer[end] <= found.start():
                continue
            start, stop = found.start(), text.find(end, found.start() + 2)
            body, at = source[at:stop], stop + 3
        else:
            continue
        builder.comment(source[start:at], body)
        kept.append(source[done:start])
        done = at
    return Traced.join([*kept, source[done:]])
