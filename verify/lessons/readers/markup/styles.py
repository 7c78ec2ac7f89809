"""Whether CSS may hide an element, strike it out or add to it.

What a page shows depends on the screen and on its scripts, so only the plainest cases are certain.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from verify.lessons.readers.builder import Builder

Attributes = Mapping[str, str | None]
Look = Literal["shown", "hidden", "struck", "doubtful"]

DOUBT = "its style may hide this or change it"

_IS = r"""["']?\s*:\s*["']?"""  # MDX puts a style's values in quotation marks
_ZERO = r"0(?:\.0*)?[a-z%]*\s*(?:[;,!}\"']|$)"
_HIDES = re.compile(rf"display{_IS}none|visibility{_IS}(?:hidden|collapse)", re.IGNORECASE)
ALTERS = re.compile(
    rf"""{_HIDES.pattern} | line-through | overline | bidi-override | vertical-?align{_IS}su[pb]
    | (?<![\w-]) (?: (?:opacity|font-?size){_IS}{_ZERO} | color{_IS}transparent
                   | (?:left|top|text-?indent){_IS}-\d{{3}} | clip(?:-?path)?{_IS}
                   | content\s*:\s*["'][^"'\\]*[\w=<>+-] )""",
    re.IGNORECASE | re.VERBOSE,
)
# What tools draw twice, or only to link to: KaTeX has each formula for the eye and as MathML.
_COPIES = {"katex-html", "headerlink", "footnote-ref", "content-hidden"}
_ORIGINALS = {"katex-mathml", "mwe-math-mathml-a11y"}
_HIDING_CLASSES = {"hidden", "d-none"}
_ALTERING_CLASSES = {"invisible", "sr-only", "visually-hidden", "line-through", "opacity-0"}
_SHOWN_SOMETIMES = re.compile(r"\bd-(?:sm|md|lg|x+l|print)-|\w:[a-z]")

_SHEET = re.compile(
    r"""<style\b[^<>]*+>(?P<rules>[^<]*+)|<link\b[^<>]*?href=\\?["']?(?P<file>[^\s"'<>?]+\.css)""",
    re.IGNORECASE,
)
_NO_RULES = re.compile(r"/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|\\n")
_RULE = re.compile(r"(?<![^{};])([^{};]++)\{([^{}]*+)\}")
_CONDITION = re.compile(r"::?[\w-]++(?:\([^()]*+\))?|[~|^$*]?=[^\]]*+")  # taken to hold


class Styles:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder

    def look(self, name: str, attributes: Attributes, classes: list[str]) -> Look:
        style = attributes.get("style") or ""
        if _COPIES.intersection(classes):
            return "hidden"
        if _ORIGINALS.intersection(classes):
            return "shown"
        if "hidden" in attributes or _HIDES.search(style) or _HIDING_CLASSES.intersection(classes):
            return "doubtful" if self._may_appear(attributes, classes) else "hidden"
        if "line-through" in style:
            return "struck"
        marks = {name, f"#{attributes.get('id')}", *(f".{one}" for one in classes)}
        marks |= {f"[{key}" for key in attributes}
        is_selected = any(selector <= marks for selector in self._selectors)
        is_altered = ALTERS.search(style) or _ALTERING_CLASSES.intersection(classes)
        has_bar = name == "span" and "border-top" in style  # as over a root or a repeating digit
        return "doubtful" if is_selected or is_altered or has_bar or name == "bdo" else "shown"

    def _may_appear(self, attributes: Attributes, classes: list[str]) -> bool:
        """As a solution does at the press of a button, or a column on a wide screen."""
        return bool(
            attributes.get("hidden") == "until-found"
            or _SHOWN_SOMETIMES.search(" ".join(classes))
            or (self._has_scripts and ("id" in attributes or classes))
        )

    @cached_property
    def _has_scripts(self) -> bool:
        return bool(re.search(r"<script\b|\bonclick=", self.builder.source, re.IGNORECASE))

    @cached_property
    def _selectors(self) -> set[frozenset[str]]:
        """Of each rule that alters text: its last element's marks, such as "p", ".a" and "[id"."""
        source = self.builder.source
        words = set(re.findall(r"[\w-]+", _SHEET.sub("", source)))
        found = set()
        for sheet in _SHEET.finditer(source):
            rules = sheet["rules"] or (sheet["file"] and self.builder.text_of(sheet["file"]))
            for selector in _altering(rules or ""):
                last = re.split(r"[\s>+~]", selector)[-1]
                marks = frozenset(re.findall(r"^\w+|[.#\[][\w-]+", last))
                if marks and words.issuperset(re.findall(r"[.#]([\w-]+)", selector)):
                    found.add(marks)
        return found


def _altering(rules: str) -> Iterator[str]:
    for rule in _RULE.finditer(_NO_RULES.sub(" ", rules)):
        if ALTERS.search(rule[2]):
            yield from map(str.strip, _CONDITION.sub("", rule[1]).split(","))
