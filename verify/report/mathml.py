"""TeX formulas as MathML that is safe to put in a page."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from verify.report.words import printable

_LONGEST = 2000  # characters; a longer formula is shown as source
_WIDE = 24  # characters shown; a wider formula may have to scroll on a phone

# The converter passes the arguments of \text, \href, \style and others through unchecked.
_TAGS = re.compile(
    r"m(?:[inos]|row|text|space|frac|sqrt|root|style|padded|phantom|enclose"
    r"|sub|sup|subsup|under|over|underover|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    r"accent|columnalign|displaystyle|fence|form|largeop|linethickness|[lr]space|mathvariant"
    r"|(?:min|max)size|movablelimits|scriptlevel|separator|stretchy|width"
)
_VALUE = re.compile(r"[a-z -]+|\d(?:\.\d+)?(?:em|ex|pt|px)?")
# These copy their arguments, so a short formula could expand without bound.
_EXPANDING = re.compile(
    r"\\(?:def|let|sideset|(?:re)?new(?:command|environment)|DeclareMathOperator)\b"
)
_ALIGNED = re.compile(r"(?<!\\)&(?!\w+;)|\\\\")
_UNSEEN = re.compile(r"\\label\{[^{}]*\}|\\nonumber\b|\\notag\b")


@lru_cache(maxsize=4096)
def formula(tex: str, display: bool) -> str:
    """MathML, or the source as text where it cannot be converted."""
    content = _convert(tex)
    if content is None:
        return f'<code class="tex">{html.escape(printable(tex))}</code>'
    if display:
        return f'<span class="display"><math display="block">{content}</math></span>'
    if len(re.sub("<[^>]*>", "", content)) > _WIDE:
        return f'<span class="wide"><math>{content}</math></span>'
    return f"<math>{content}</math>"


def _convert(tex: str) -> str | None:
    if len(tex) > _LONGEST or _EXPANDING.search(tex):
        return None
    tex = re.sub(r"(\\(?:begin|end))\{(?:aligned|gathered)\}", r"\1{align*}", tex)
    if not re.search(r"\\(?:begin|substack)", tex) and _ALIGNED.search(
        tex
    ):  # the body of an `align` or a `gather`
        tex = rf"\begin{{align*}}{tex}\end{{align*}}"
    try:
        return "".join(map(_markup, convert_to_element(_UNSEEN.sub("", tex))))
    except Exception:  # its errors share no base class, and bad input also raises built-in ones
        return None


def _markup(element: Element) -> str:
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    text = html.unescape(element.text or "")
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name) and _VALUE.fullmatch(value)
    }
    if tag == "mtext" and len(element):  # \href wraps a formula in one
        tag = "mrow"
    shown = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{shown}>{html.escape(printable(text))}{''.join(map(_markup, element))}</{tag}>"
