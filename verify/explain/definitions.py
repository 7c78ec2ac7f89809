"""The definitions that a claim's statement rests on, as their authors wrote them."""

import ast
from functools import lru_cache

from verify.language import walk
from verify.language.checking.syntax import parse, span_of
from verify.language.claims import Claim
from verify.language.source import Source, Span
from verify.language.standard import is_pythons
from verify.report.record import Definition

_MOST = 40
_LONGEST = 4_000  # characters of one


def definitions(claim: Claim) -> tuple[Definition, ...]:
    """Those that the statement names come first; a game stands for all its notions."""
    spans = [f.span for f in walk.functions(claim.given, claim.show) if not is_pythons(f)]
    found = dict.fromkeys(filter(None, map(_around, spans)))
    own = _around(claim.span)
    return tuple(definition for definition in found if definition != own)[:_MOST]


def _around(span: Span) -> Definition | None:
    """The statement of a file that holds a place: a loop or a lambda is part of its `def`."""
    if span.source.generated or not span.source.lines:
        return None
    holding = (d for d, last in _declared(span.source) if d.line <= span.line <= last)
    return next(holding, None)


@lru_cache(maxsize=128)
def _declared(source: Source) -> list[tuple[Definition, int]]:
    """Each with its last line."""
    found = []
    for node in parse(source).body:
        match node:
            case ast.FunctionDef(name=name):
                pass
            case ast.Assign(targets=[target, *_]) | ast.AnnAssign(target=target):
                name = ast.unparse(target)
            case _:
                continue
        span = span_of(node, source)
        text = span.text if len(span.text) <= _LONGEST else f"{span.text[:_LONGEST]} ..."
        found.append((Definition(name, source.name, span.line, text), span.end_line))
    return found
