"""Strings as lists of code points. A letter is a string of length 1, as in Python."""

from verify.language import build
from verify.language.checking.operators import listed
from verify.language.checking.scope import Scope, suggest
from verify.language.lowering import callees
from verify.language.lowering.sites import Signature, Site
from verify.language.source import NOWHERE, Span
from verify.language.tree import Display, Expr
from verify.language.types import BOOL, INT, STR, ListType, Type, kind_of

SIGNATURES: dict[str, Signature] = dict.fromkeys(("str", "ord", "chr", "bin"), (1, 1, ()))
# name: (the types of the arguments, that of the result)
_METHODS: dict[str, tuple[tuple[Type, ...], Type]] = {
    **dict.fromkeys(("find", "rfind", "index", "count"), ((STR,), INT)),
    **dict.fromkeys(("startswith", "endswith"), ((STR,), BOOL)),
    **dict.fromkeys(("strip", "lstrip", "rstrip"), ((STR,), STR)),
    **dict.fromkeys(("upper", "lower"), ((), STR)),
    "isdigit": ((), BOOL),
    "zfill": ((INT,), STR),
    "split": ((STR,), ListType(STR)),
    "join": ((ListType(STR),), STR),
    "replace": ((STR, STR), STR),
}


def literal(text: str, span: Span = NOWHERE) -> Expr:
    return Display(STR, tuple(build.integer(ord(letter)) for letter in text), span=span)


def contains(text: Expr, part: Expr, span: Span, scope: Scope) -> Expr:
    if isinstance(part, Display) and len(part.items) == 1:
        return build.test("in", part.items[0], text, span=span)
    return callees.helper("strings.contains", [text, part], BOOL, span, scope)


def apply(site: Site) -> Expr:
    given = site.not_none(site.values()[0])
    match site.name:
        case "str" if kind_of(given.type) == "str":
            return given
        case "str":
            return _helper("written", site, STR, site.typed(given), build.integer(10), literal(""))
        case "bin":
            return _helper("written", site, STR, site.typed(given), build.integer(2), literal("0b"))
        case "chr":
            return _helper("letter", site, STR, site.typed(given))
    return _helper("code_of", site, INT, site.typed(given, STR))


def number(site: Site) -> Expr:
    base = site.option("base", 1) or build.integer(10)
    return _helper("number", site, INT, site.values()[0], site.typed(base))


def method(text: Expr, site: Site) -> Expr:
    name, args = site.name, [*map(site.not_none, site.values())]
    if name not in _METHODS:
        raise site.error(f"a str has no `{name}` here{suggest(name, _METHODS)}")
    takes, gives = _METHODS[name]
    optional = name in ("split", "strip", "lstrip", "rstrip")
    site.check((len(takes) - optional, len(takes), ()))
    if name == "split" and not args:
        return _helper("words", site, gives, text)
    if optional and not args:
        args = [_helper("spaces", site, STR, text)]
    if name == "join":
        args = [listed(site.items(args[0]))]
    return _helper(name, site, gives, text, *map(site.typed, args, takes))


def _helper(name: str, site: Site, type_: Type, *args: Expr) -> Expr:
    return callees.helper(f"strings.{name}", args, type_, site.span, site.scope)
