"""What HTML's elements mean, in a page or inside Markdown."""

from verify.lessons.readers.boxes import box_kind, is_box
from verify.lessons.readers.builder import Builder, Role
from verify.lessons.readers.markup.mathml import MathML
from verify.lessons.readers.markup.styles import DOUBT, Attributes, Styles
from verify.lessons.readers.titles import add_title
from verify.lessons.traced import Traced

_BY_ROLE: dict[Role, str] = {
    "paragraph": "p div section article main body html header footer aside figure figcaption "
    "center caption dl dt dd address form fieldset legend hgroup",
    "span": "span font u mark small big abbr time label thead tbody tfoot colgroup ins q bdi "
    "noscript picture nobr wbr col meta link source",
    "hidden": "head title script style template nav button select textarea svg",
    "emphasis": "em i var cite dfn",
    "strong": "strong b",
    "code": "code kbd samp tt",
    "struck": "s del strike",
    "heading": "h1 h2 h3 h4 h5 h6",
    "list": "ul ol",
    "item": "li",
    "quote": "blockquote",
    "box": "details",
    "title": "summary",
    "listing": "pre",
    "link": "a",
    "raised": "sup",
    "lowered": "sub",
    "table": "table",
    "row": "tr",
    "cell": "td th",
    "break": "br",
    "rule": "hr",
    "image": "img video audio canvas input",
    "unread": "iframe object embed",
    "formula": "math",
}
ROLES = {tag: role for role, tags in _BY_ROLE.items() for tag in tags.split()}
_VOID = {"br", "hr", "img", "input", "embed", "wbr", "col", "meta", "link", "source"}
# The end tags that a start tag implies, and the elements beyond which they do not reach.
_IMPLIED = {
    "li": ({"li"}, {"ul", "ol"}),
    **dict.fromkeys(["td", "th"], ({"td", "th"}, {"table"})),
    **dict.fromkeys(["tr", "tbody", "tfoot"], ({"tr"}, {"table"})),
    **dict.fromkeys(["dt", "dd"], ({"dt", "dd"}, {"dl"})),
    "body": ({"head"}, set()),
}
# To take a whole block as shown only adds to what must be tied; and a script is raised anyway.
_NEVER_IN_DOUBT = (
    "paragraph", "heading", "list", "item", "quote", "box", "theorem", "title", "listing", "table",
    "row", "hidden", "struck", "raised", "lowered",
)  # fmt: skip


class Elements:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.mathml = MathML(builder)
        self.styles = Styles(builder)

    def start(self, name: str, attributes: Attributes, tag: Traced) -> None:
        builder, start = self.builder, tag.region.start
        builder.hide(tag)
        is_empty = name in _VOID or tag.text.endswith("/>")
        if self.mathml.is_open or name == "math":
            self.mathml.start(name, attributes, tag)
        else:
            self._imply_ends(name, start)
            classes = (attributes.get("class") or attributes.get("classname") or "").split()
            role, label = _role(name, attributes, classes)
            look = self.styles.look(name, attributes, classes) if role != "formula" else "shown"
            is_doubtful = look == "doubtful" and role not in _NEVER_IN_DOUBT
            if look == "hidden" or look == "struck":
                role, label = look, ""
            if name not in ROLES:  # a component
                add_title(builder, tag)
            if role in ("break", "rule", "image"):
                builder.leaf(role, tag, attributes.get("alt") or "")
                return
            if is_empty and (role == "unread" or name not in ROLES):
                builder.unread(tag, f"what <{name}> shows is not in this file")
                return
            builder.open(role, start, label, name)
            if is_doubtful:
                builder.open("doubtful", start, DOUBT)
        if is_empty:
            self.end(name, tag)

    def end(self, name: str, tag: Traced) -> None:
        self.builder.hide(tag)
        if self.mathml.is_open:
            self.mathml.end(name, tag)
        else:
            self.builder.close(name, tag.region.end)

    def _imply_ends(self, name: str, at: int) -> None:
        is_block = ROLES.get(name) in ("paragraph", "heading", "list", "table", "listing", "quote")
        if is_block and self.builder.open_tags[0] == "p":
            self.builder.close("p", at)
        ended, scope = _IMPLIED.get(name, ((), ()))
        nearest = next((t for t in self.builder.open_tags if t in ended or t in scope), None)
        if nearest in ended:
            self.builder.close(nearest, at)


def _role(name: str, attributes: Attributes, classes: list[str]) -> tuple[Role, str]:
    role = ROLES.get(name)
    if name == "script" and (attributes.get("type") or "").startswith("math/tex"):
        return "formula", "display" * ("display" in (attributes["type"] or ""))
    if role == "cell":
        is_merged = any(attributes.get(key) not in (None, "1") for key in ("colspan", "rowspan"))
        return role, "merged" if is_merged else "header" * (name == "th")
    if {"admonition-title", "theorem-title"}.intersection(classes):
        return "title", ""
    if role is None:  # a component, or an element of the author's own
        return (box_kind(name), name.lower()) if is_box(name) else ("span", "")
    boxes = [one for one in classes if is_box(one)]
    if boxes and name in ("div", "section", "article", "aside", "details", "p", "blockquote"):
        return box_kind(*boxes), boxes[-1]
    if role == "unread":
        return role, f"what <{name}> shows is not in this file"
    return role, name[1] if role == "heading" else "ordered" * (name == "ol")
