"""MathML, spelled as TeX."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from verify.lessons.readers.builder import Builder
from verify.lessons.traced import Traced

# What goes before each child of an element, and after the last.
_JOINTS = {
    "msup": ("{", "}^{", "}"),
    "msub": ("{", "}_{", "}"),
    "mfrac": ("\\frac{", "}{", "}"),
    "munder": ("{", "}_{", "}"),
    **dict.fromkeys(["msubsup", "munderover"], ("{", "}_{", "}^{", "}")),
}
_AROUND = {
    "msqrt": ("\\sqrt{", "}"),
    "mtext": ("\\text{", "}"),
    **dict.fromkeys(["math", "mrow", "mi", "mn", "mo", "mstyle", "mspace", "semantics"], ("", "")),
}
_INVISIBLE = re.compile("[\u2061-\u2064]")


@dataclass
class _Element:
    name: str
    children: int = 0


class MathML:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._open: list[_Element] = []
        self._spelled: list[Traced] = []
        self._annotation: list[Traced] = []  # the TeX that it was made from
        self._unknown = self._label = ""
        self._start = 0

    @property
    def is_open(self) -> bool:
        return bool(self._open)

    def start(self, name: str, attributes: Mapping[str, str | None], tag: Traced) -> None:
        if not self._open:
            self._spelled, self._unknown, self._start = [], "", tag.region.start
            self._annotation = [tag.spelled(attributes.get("alttext") or "")]
            self._label = "display" * (attributes.get("display") == "block")
        else:
            parent = self._open[-1]
            joint = _JOINTS.get(parent.name, ())[parent.children : parent.children + 1]
            self._spelled.append(tag.spelled("".join(joint)))
            parent.children += 1
        if name == "annotation" and "tex" in (attributes.get("encoding") or "").lower():
            name, self._annotation = "tex", []
        elif (name not in _JOINTS and name not in _AROUND) or "linethickness" in attributes:
            self._unknown = name
        self._spelled.append(tag.spelled(_AROUND.get(name, ("",))[0]))
        self._open.append(_Element(name))

    def text(self, words: Traced) -> None:
        into = self._annotation if self._open[-1].name == "tex" else self._spelled
        into.append(words.sub(_INVISIBLE, lambda _: ""))

    def end(self, name: str, tag: Traced) -> None:
        own = self._open.pop().name
        self._spelled.append(tag.spelled((_JOINTS.get(own) or _AROUND.get(own, ("",)))[-1]))
        if name != "math" and self._open:
            return
        self._open.clear()
        whole = Traced.standing_for(" ", (self._start, tag.region.end))
        annotation = Traced.join(self._annotation)
        drawn = Traced.join(self._spelled)
        if _figures(annotation.text) != _figures(drawn.text):
            annotation = annotation[:0]  # one has been edited, and readers see the MathML
        tex = annotation or drawn
        if self._unknown and not annotation:
            self.builder.literal("unread", whole, tex, f"MathML's <{self._unknown}> is not read")
        else:
            self.builder.literal("formula", whole, tex, self._label)


def _figures(formula: str) -> list[str]:
    """The digits and signs, which TeX and MathML write alike."""
    return sorted(re.findall(r"[-+=\d]", formula.replace("−", "-")))
