"""Text to Python's syntax tree, guarded against what `ast.parse` gets wrong or cannot bear."""

import ast
import io
import re
import tokenize
import unicodedata
import warnings

from verify.language.limits import NESTING, recursion_limit
from verify.language.source import Source, SourceError, Span

_SPELLINGS = {
    **{"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!="},
    **{"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", "×": "*", "·": "*", "⋅": "*", "∗": "*"},
    **{"÷": "/", "⊕": "^", "√": "sqrt(...)", "∈": "in", "∉": "not in"},
    **{"∧": "and", "∨": "or", "¬": "not", "“": '"', "”": '"', "‘": "'", "’": "'"},
}


def parse(source: Source) -> ast.Module:
    text = "\n".join(source.lines)
    try:
        # The parser's own guard against deep input scales with the recursion limit.
        with warnings.catch_warnings(), recursion_limit(1000):
            warnings.simplefilter("ignore")
            module = ast.parse(text)
    except SyntaxError as error:
        found = re.search(r"character .*U\+([0-9A-F]+)", error.msg)
        cause = _advice(chr(int(found[1], 16))) if found else error.msg
        raise SourceError(source.name, error.lineno or 1, cause, error.offset or 1) from None
    except (RecursionError, MemoryError):
        longest = max(range(len(source.lines)), key=lambda i: len(source.lines[i]))
        raise SourceError(source.name, longest + 1, _TOO_DEEP) from None
    _check_nesting(module, source)
    if not text.isascii():
        _check_names(text, source)
    return module


def span_of(node: ast.AST, source: Source) -> Span:
    line, offset = getattr(node, "lineno", 1), getattr(node, "col_offset", 0)
    end = getattr(node, "end_lineno", line), getattr(node, "end_col_offset", offset)
    return Span(source, line, offset, *end)


_TOO_DEEP = f"nested more than {NESTING} deep; split it into definitions"


def _check_nesting(module: ast.Module, source: Source) -> None:
    pending: list[tuple[ast.AST, int]] = [(module, 0)]
    while pending:
        node, depth = pending.pop()
        if depth > NESTING and isinstance(node, ast.expr | ast.stmt):
            raise SourceError.at(span_of(node, source), _TOO_DEEP)
        pending.extend((child, depth + 1) for child in ast.iter_child_nodes(node))


def _check_names(text: str, source: Source) -> None:
    """Python folds look-alike letters in names, and would read `aⁿ` as `an`."""
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type in (tokenize.STRING, tokenize.COMMENT):
            continue
        for i, char in enumerate(token.string):
            folded = unicodedata.normalize("NFKC", char) != unicodedata.normalize("NFC", char)
            if folded or char in _SPELLINGS:
                raise SourceError(
                    source.name, token.start[0], _advice(char), token.start[1] + i + 1
                )


def _advice(char: str) -> str:
    name = f"{unicodedata.name(char, 'character').lower()} (U+{ord(char):04X})"
    plain = unicodedata.normalize("NFKC", char).replace("⁄", "/").replace("−", "-")
    if char in _SPELLINGS:
        return f"write `{_SPELLINGS[char]}` for `{char}`, the {name}"
    if char.isspace():
        return f"write a plain space for the {name}"
    if unicodedata.decomposition(char).startswith("<super>"):
        return f"write `** {plain}` for `{char}`, the {name}"
    if plain != char:
        return f"write `{plain}` for `{char}`, the {name}"
    return f"the {name} has no meaning in a claim; delete it"
