"""The inside of a paragraph. markdown-it parses it, with rules that note where each token lies."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, cast

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from verify.lessons.readers.builder import Builder, Role
from verify.lessons.readers.markup.elements import ROLES, Elements
from verify.lessons.readers.markup.styles import ALTERS, DOUBT
from verify.lessons.readers.maths import add_formula, add_found, formula_at
from verify.lessons.symbols import is_escaped_list, is_product
from verify.lessons.tex import argument
from verify.lessons.traced import Traced

Flavour = Literal["markdown", "mdx", "plain"]
Rule = Callable[[StateInline, bool], bool]

_ATTRIBUTE = re.compile(
    r"""([\w:.-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|\{((?:[^{}]|\{[^{}]*+\})*+)\}|([^\s"'<>=]++)))?"""
)
_TAG = re.compile(rf"<(/?)([a-zA-Z][\w.:-]*+)((?:\s++{_ATTRIBUTE.pattern})*+)\s*+/?>")
_BARE_ATTRIBUTES = {"hidden", "open", "markdown", "controls", "allowfullscreen", "reversed"}
_CLASSES = r"\{(?::\s*+)?(?:[#.][\w:.-]++|[\w-]++=[\"'\w]|-(?=\}))[^{}\n]*+\}"
_OWN = re.compile(
    rf"""(?P<role> \{{(?P<name>[\w:+-]++)\}} (?P<ticks>`++) (?P<content>.+?) (?P=ticks) )
    | (?P<computed> `(?:r|\{{\w++\}})[ ][^`]++` | \{{\{{.{{1,300}}?\}}\}} | \{{%.{{1,300}}?%\}} )
    | (?P<span> \[ (?P<inside>(?:[^\[\]]|\[[^\[\]]*+\])*+) \] (?P<classes>{_CLASSES}) )
    | (?P<unseen> \[\^[\w-]++\] | \[-?@[^\[\]]++\] | (?<![\w\\^_}}]){_CLASSES} | <![A-Z][^<>]*+> )
    | (?P<marked> (?:(?<!\w)==(?=\S)|\{{\+\+) (?P<mark>[^=\n]+?) (?:(?<=\S)==(?!\w)|\+\+\}}) )
    | (?P<deleted> \{{--.{{1,1000}}?--\}} )
    | (?P<comment> <!--(?P<body>.*?)--> )
    | (?P<reference> \[ (?P<title>[^\W\d][^\[\]]++) \] \[(?:[a-zA-Z][\w -]++)?\] )
    # In `2^n+3^n` the second caret starts a power, and does not end pandoc's superscript.
    | (?P<script> \^(?!\w++[-+][-+\w]*+\^[-−|\[]) (?P<raised>[-+\w]++)\^(?![\w({{\\⌊⌈√])
                | (?<=\w)~(?P<lowered>[-+\w]++)~(?!~) )
    | (?P<tex> \\begin\{{(?P<environment>[^{{}}]++)\}} .*? \\end\{{(?P=environment)\}}
             | \\(?:(?:re)?newcommand|def|DeclareMathOperator)\b[^\n]*+
             | \\(?:sout|st|xout|input|include)(?=\{{) )
    | (?P<kept> \\[,;:] | \\!(?=\S) )""",
    re.VERBOSE | re.DOTALL,
)
_STARTS_OWN = "*\\$<{`[=^~"
_EQUATION_LABEL = re.compile(r" *+\([\w:.-]++\)(?= *+$)", re.MULTILINE)
_MARKUP = re.compile(r"[^a-zA-Z0-9 .,;:?'()-]")
_INCLUDE = re.compile(r"""\{[{%]<?-?\s*include(?:[_-]\w+)?\s+["']?([^\s"'>}%]+)""")
_UNSEEN_CALL = re.compile(r"\{\{<\s*(?:pagebreak|video)\b|\{%-?\s*(?:end)?raw\b")
_REFERENCES = re.compile(r"(?:\w+:)?(?:ref|numref|doc|eq|term|download|footcite|cite.*|index)")
_ROLES: dict[str, Role] = {
    **dict.fromkeys(["sup", "superscript"], "raised"),
    **dict.fromkeys(["sub", "subscript"], "lowered"),
    **dict.fromkeys(["del", "strike", "delete"], "struck"),
    **dict.fromkeys(["code", "kbd", "file", "samp", "literal", "command"], "code"),
    **dict.fromkeys(["abbr", "u", "underline", "sc", "dfn", "guilabel", "emphasis"], "emphasis"),
    "strong": "strong",
}
_PAIRED: dict[str, Role] = {"em": "emphasis", "strong": "strong", "s": "struck", "link": "link"}


class Inlines:
    def __init__(self, builder: Builder, flavour: Flavour) -> None:
        self.builder, self.flavour = builder, flavour
        self.elements = Elements(builder)
        self.environment: dict[str, Any] = {"flavour": flavour}  # markdown-it keeps links here

    def read(self, source: Traced) -> None:
        if not _MARKUP.search(source.text) and not self.elements.mathml.is_open:
            self.builder.text(source)  # as most cells are
            return
        parser = _parser(self.flavour == "plain")
        for token in parser.inline.parse(source.text, parser, self.environment, []):
            start, end = token.meta["at"]
            # Of two stars, markdown-it makes only the inner one the token.
            start, end = start - (token.type == "strong_open"), end + (token.type == "strong_close")
            if whole := source[start:end]:
                self._token(token, whole, source)

    def _token(self, token: Token, whole: Traced, source: Traced) -> None:
        builder, (name, _, edge) = self.builder, token.type.rpartition("_")
        if token.type in ("text", "text_special", "softbreak"):
            text = token.content or "\n" * (token.type == "softbreak")
            words = whole if text == whole.text else whole.spelled(text)
            self.elements.mathml.text(words) if self.elements.mathml.is_open else builder.text(
                words
            )
        elif name in _PAIRED:
            builder.hide(whole)
            if edge == "open":
                builder.open(_PAIRED[name], whole.region.start, tag=token.type)
            else:
                builder.close(f"{name}_open", whole.region.end)
        elif token.type == "hardbreak":
            builder.leaf("break", whole)
        elif token.type == "image":
            builder.leaf("image", whole, token.content)
        elif token.type == "code_inline":
            builder.literal("code", whole, whole[len(token.markup) : -len(token.markup)])
        elif token.type == "formula":
            builder.hide(whole)
            add_found(builder, source, token.meta["found"])
        elif token.type == "tag":
            self._tag(token.meta["found"], whole)
        elif token.type == "expression":
            builder.unread(whole, "this is computed when the page is built")
        else:
            self._own(token.meta["found"], whole, source)

    def _tag(self, tag: re.Match[str], whole: Traced) -> None:
        name = tag[2] if self.flavour == "mdx" else tag[2].lower()
        if tag[1]:
            self.elements.end(name, whole)
        else:
            pairs = _ATTRIBUTE.findall(tag[3])
            self.elements.start(name, {key.lower(): "".join(ways) for key, *ways in pairs}, whole)

    def _own(self, found: re.Match[str], whole: Traced, source: Traced) -> None:
        builder, kind = self.builder, found.lastgroup
        builder.hide(whole)
        if kind == "role":
            self._role(found["name"], whole, source.at(found, "content"))
        elif kind == "computed" and (include := _INCLUDE.match(whole.text)):
            builder.add(builder.include(whole, [include[1].lstrip("/")]))
        elif kind == "computed" and not _UNSEEN_CALL.match(whole.text):
            builder.unread(whole, "this is computed when the page is built")
        elif kind == "span":
            role = span_role(found["classes"])
            with builder.within(role, whole.region, DOUBT * (role == "doubtful")):
                self.read(source.at(found, "inside"))
        elif kind == "marked":
            self.read(source.at(found, "mark"))
        elif kind == "comment":
            builder.comment(whole, source.at(found, "body"))
        elif kind == "reference":
            with builder.within("link", whole.region):
                self.read(source.at(found, "title"))
        elif kind == "script":
            script = "raised" if found["raised"] else "lowered"
            builder.literal(
                cast(Literal["raised", "lowered"], script), whole, source.at(found, script)
            )
        elif kind == "tex":
            from verify.lessons.readers.latex import tree  # pylatexenc is slow to import

            tree.read(builder, whole)
        elif kind == "unseen" and whole.text[0] == "{" and span_role(whole.text) != "span":
            if source.text[found.start() - 1 : found.start()] in ("*", "_", "`"):
                builder.unread(whole, DOUBT)
        elif kind == "kept":
            builder.text(whole)

    def _role(self, name: str, whole: Traced, content: Traced) -> None:
        if name in ("math", "m"):
            return add_formula(self.builder, whole, content, display=False)
        role = "link" if _REFERENCES.fullmatch(name) else _ROLES.get(name, "unread")
        why = f"the role {{{name}}} is not known" * (role == "unread")
        with self.builder.within(role, whole.region, why):
            return self.builder.text(content.sub(re.compile(r"\s*<[^<>]*>\Z"), lambda _: ""))


def span_role(classes: str) -> Role:
    """Text that is hidden only in some formats has readers in the others."""
    if re.search(r"(?<![\w-])(?:content-)?hidden\b", classes) and not re.search(
        "(when|unless)-", classes
    ):
        return "hidden"
    if "line-through" in classes:
        return "struck"
    return "doubtful" if ALTERS.search(classes) or re.search("(when|unless)-", classes) else "span"


@cache
def _parser(plain: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.disable(["html_inline", "fragments_join"])
    if plain:
        parser.disable(["link", "image", "autolink", "backticks", "escape"])
    ruler = parser.inline.ruler
    ruler.before("newline", "own", _own_rule)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        ruler.at(name, _placing(rule))
    tokenize = parser.inline.tokenize

    def tokenize_and_place(state: StateInline) -> None:
        tokenize(state)
        if state.tokens and "at" not in (last := state.tokens[-1]).meta and last.type == "text":
            last.meta["at"] = state.pos - len(last.content), state.pos

    parser.inline.tokenize = tokenize_and_place  # type: ignore[method-assign]
    return parser


def _placing(rule: Rule) -> Rule:
    """markdown-it keeps no places inside a paragraph, so each rule's tokens are given theirs."""

    def placed(state: StateInline, silent: bool) -> bool:
        start, count, pending = state.pos, len(state.tokens), len(state.pending)
        if not rule(state, silent):
            return False
        new = state.tokens[count:]
        if pending and new and new[0].type == "text":
            text = new.pop(0)
            text.meta["at"] = start - pending, start - pending + len(text.content)
        _place(new, start, state.pos)
        return True

    return placed


def _place(tokens: list[Token], start: int, end: int) -> None:
    if tokens and tokens[0].type == "link_open":
        inside = tokens[1:-1]
        for token in inside:  # those of an autolink
            token.meta.setdefault("at", (start + 1, end - 1))
        tokens[0].meta["at"] = start, start + 1
        tokens[-1].meta["at"] = inside[-1].meta["at"][1] if inside else start + 1, end
    elif len(tokens) == 1:
        tokens[0].meta["at"] = start, end
    else:  # a run of delimiters
        for token in tokens:
            token.meta["at"] = start, (start := start + len(token.content))


def _own_rule(state: StateInline, silent: bool) -> bool:
    text, at, stop, flavour = state.src, state.pos, state.posMax, state.env["flavour"]
    if text[at] not in _STARTS_OWN:
        return False
    if text[at] == "*":
        emphasised = bool(state.delimiters and state.delimiters[-1].open)
        size = 2 if re.match(r"\d\*\*\d", text[at - 1 : at + 3]) else 1
        if not is_product(text[max(at - 2, 0) : at], text[at + size : at + size + 2], emphasised):
            return False
        state.pending += "" if silent else "*" * size
        state.pos += size
        return True
    if text.startswith("\\$", at) and flavour == "plain":
        return _push(state, silent, "text_special", at + 2, content="$")
    is_list = flavour != "plain" and text.startswith("\\[", at) and is_escaped_list(text, at + 2)
    if not is_list and (found := formula_at(text, at, stop)):
        label = found["display"] and _EQUATION_LABEL.match(text, found.end(), stop)
        return _push(state, silent, "formula", (label or found).end(), found)
    if (found := _TAG.match(text, at, stop)) and _is_tag(found, flavour):
        return _push(state, silent, "tag", found.end(), found)
    found = _OWN.match(text, at, stop)
    if found and (flavour != "plain" or found.lastgroup == "tex"):
        takes_group = found.lastgroup == "tex" and found[0][1:].isalpha()
        group = argument(text[:stop], found.end()) if takes_group else None
        return _push(state, silent, "own", group.after if group else found.end(), found)
    if flavour == "mdx" and text[at] == "{" and (group := argument(text[:stop], at)):
        return _push(state, silent, "expression", group.after)
    return False


def _is_tag(tag: re.Match[str], flavour: Flavour) -> bool:
    """In "a<b and c>d" there is none."""
    name = tag[2].lower()
    bare = {key for key, *ways in _ATTRIBUTE.findall(tag[3]) if not any(ways)}
    is_known = name in ROLES or re.fullmatch(r"m[a-z]+|semantics|annotation|\w+-[\w-]+", name)
    return flavour == "mdx" or bool(is_known and (len(name) > 1 or bare <= _BARE_ATTRIBUTES))


def _push(
    state: StateInline,
    silent: bool,
    kind: str,
    end: int,
    found: re.Match[str] | None = None,
    content: str = "",
) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.meta["found"], token.content = found, content
    state.pos = end
    return True
