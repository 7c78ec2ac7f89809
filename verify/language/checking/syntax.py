"""Text to Python's syntax tree, guarded against what `ast.parse` gets wrong or cannot bear."""

import ast
import inspect
import io
import re
import tokenize
import unicodedata
import warnings
from contextlib import suppress
from itertools import count, takewhile
from unicodedata import decomposition, normalize

from verify.language.limits import NESTING, STATEMENTS, recursion_limit
from verify.language.source import Source, SourceError, Span

_SPELLINGS = {
    **{"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!="},
    **{"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*"},
    **{"÷": "/", "⊕": "^", "√": "sqrt(...)", "∈": "in", "∉": "not in"},
    **{"∧": "and", "∨": "or", "¬": "not", "“": '"', "”": '"', "‘": "'", "’": "'"},
    **{"∀": "all(... for ...)", "∃": "any(... for ...)", "∑": "sum(...)", "⇒": "not ... or ..."},
}
_TOO_DEEP = f"nested more than {NESTING} deep; split it into definitions"
_TOO_LONG = f"over the limit of {STATEMENTS:,} statements; split it up"
# CPython's own limits, in our words.
_CAUSES = {
    "too many nested": _TOO_DEEP,
    "too many levels of indentation": "indented more than 100 levels deep; split it up",
    "Exceeds the limit": "a number is written with over 4,300 digits; compute it, as in `10**5000`",
}


def parse(source: Source) -> ast.Module:
    text = "\n".join(source.lines)
    try:
        # The parser's own guard against deep input scales with the room left for recursion.
        with warnings.catch_warnings(), recursion_limit(_stack_depth() + 1000):
            warnings.simplefilter("ignore")
            module = ast.parse(text)
    except SyntaxError as error:
        line, column = error.lineno or 1, max(error.offset or 1, 1)
        if "unterminated" not in error.msg:
            _check_symbols("\n".join(source.lines[:line]), source)
        if found := re.search(r"character .*U\+([0-9A-F]+)", error.msg):
            cause = _advice(chr(int(found[1], 16)))
        else:
            cause = next((new for old, new in _CAUSES.items() if old in error.msg), error.msg)
        raise SourceError(source.name, line, cause, column) from None
    except (RecursionError, MemoryError):
        longest = max(range(len(source.lines)), key=lambda i: len(source.lines[i]))
        raise SourceError(source.name, longest + 1, f"too large, or {_TOO_DEEP}") from None
    for declaration in module.body:
        _check_size(declaration, source)
    _check_symbols(text, source)
    return module


def span_of(node: ast.AST, source: Source) -> Span:
    line, offset = getattr(node, "lineno", 1), getattr(node, "col_offset", 0)
    end = getattr(node, "end_lineno", line), getattr(node, "end_col_offset", offset)
    return Span(source, line, offset, *end)


def _stack_depth() -> int:
    depth, frame = 0, inspect.currentframe()
    while frame:
        depth, frame = depth + 1, frame.f_back
    return depth


def _check_size(declaration: ast.stmt, source: Source) -> None:
    layer: list[ast.AST] = [declaration]
    statements = -1
    for depth in count(1):
        statements += sum(isinstance(node, ast.stmt) for node in layer)
        if statements > STATEMENTS:
            raise SourceError.at(span_of(declaration, source), _TOO_LONG)
        for node in layer if depth > NESTING else ():
            if isinstance(node, ast.expr | ast.stmt):
                raise SourceError.at(span_of(node, source), _TOO_DEEP)
        layer = [child for node in layer for child in ast.iter_child_nodes(node)]
        if not layer:
            return


def _check_symbols(text: str, source: Source) -> None:
    """Refuse pasted symbols. Python would read `aⁿ` as the name `an`, and `a·b` as one name."""
    if text.isascii():
        return
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type in (tokenize.STRING, tokenize.COMMENT) or token.string.isascii():
                continue
            for column, char in enumerate(token.string, token.start[1]):
                folded = normalize("NFKC", char) != normalize("NFC", char)
                if (
                    folded
                    or char in _SPELLINGS
                    or not (char.isascii() or f"_{char}".isidentifier())
                ):
                    cause = _advice(token.line[column:] or char)
                    raise SourceError(source.name, token.start[0], cause, column + 1)


def _advice(text: str) -> str:
    """What to write for the symbol that `text` starts with."""
    char = text[0]
    raised = "".join(takewhile(lambda c: decomposition(c).startswith("<super>"), text))
    name = f"{unicodedata.name(char, 'character').lower()} (U+{ord(char):04X})"
    plain = normalize("NFKC", raised or char).replace("⁄", "/").replace("−", "-")
    if char in _SPELLINGS:
        return f"write `{_SPELLINGS[char]}` for `{char}`, the {name}"
    if char.isspace():
        return f"write a plain space for the {name}"
    if raised:
        exponent = re.sub(r"(?<=\w)(?=[^\W\d])", " * ", plain)
        exponent = exponent if re.fullmatch(r"-?\w+", exponent) else f"({exponent})"
        return f"write `** {exponent}` for `{raised}`"
    if plain != char:
        return f"write `{f'({plain})' if '/' in plain[1:] else plain}` for `{char}`, the {name}"
    if not char.isprintable():
        return f"delete the invisible {name}"
    return f"`{char}`, the {name}, has no meaning in a claim"
