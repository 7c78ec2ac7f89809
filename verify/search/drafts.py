"""A proposed proof as source text. Patterns bracket freely, and `tidy` makes the text read well."""

import ast
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from verify.language.claims import Claim
from verify.language.types import ListType, TupleType, Type

Lines: TypeAlias = list[str]

_OPPOSITES: dict[type, type] = {
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In},
    **{ast.Lt: ast.GtE, ast.GtE: ast.Lt, ast.Gt: ast.LtE, ast.LtE: ast.Gt},
}


@dataclass(frozen=True)
class Draft:
    steps: Sequence[str]
    strategy: str
    helpers: tuple[str, ...] = ()  # the definitions and claims that go above the claim


@dataclass(frozen=True)
class Proof:
    """`steps` follow the claim's `show`; `preamble` has the imports and lemmas that they need."""

    preamble: str
    steps: str
    strategy: str

    def source(self, claim: Claim) -> str:
        """All of it, to paste below `show`: the order of a file's names does not matter."""
        lines = claim.span.source.lines[claim.span.line : claim.show.span.line]
        found = (re.match(r"(\s+)(\w+\.)?show\b", line) for line in reversed(lines))
        indent = next((match[1] for match in found if match), "    ")
        steps = "\n".join(indent + line for line in self.steps.split("\n"))
        return "\n\n\n".join(filter(None, [steps, self.preamble]))


class NoProof(Exception):
    """A pattern does not fit the claim."""


def indented(lines: Iterable[str]) -> Lines:
    return [f"    {part}" for line in lines for part in line.split("\n")]


def block(head: str, body: Sequence[str]) -> Lines:
    return [f"{head}:", *indented(body or ["pass"])]


def when(condition: str, body: Sequence[str]) -> Lines:
    test = tidy(condition)
    if test == "False" or not body:
        return []
    return list(body) if test == "True" else block(f"if {test}", body)


def all_of(conditions: Iterable[str]) -> str:
    return " and ".join(f"({condition})" for condition in dict.fromkeys(conditions)) or "True"


def grouped(items: Sequence[str], type_: Type) -> str:
    if isinstance(type_, ListType):
        return f"[{', '.join(items)}]"
    return f"({', '.join(items)},)" if isinstance(type_, TupleType) else items[0]


def identifiers(text: str) -> set[str]:
    return set(re.findall(r"(?<![.\w])[^\W\d]\w*", text))


def tidy(source: str) -> str:
    return ast.unparse(_Simplifier().visit(ast.parse(source))).replace("'", '"')


def _truth(node: ast.expr) -> bool | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, bool) else None


def _negated(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value=bool(value)):
            return ast.Constant(not value)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return operand
        case ast.Compare(ops=[op]):
            return ast.Compare(node.left, [_OPPOSITES[type(op)]()], node.comparators)
    return ast.UnaryOp(ast.Not(), node)


class _Simplifier(ast.NodeTransformer):
    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Subscript(
                value=ast.Tuple(elts=items) | ast.List(elts=items), slice=ast.Constant(value=int(i))
            ) if i < len(items):
                return items[i]
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _negated(operand)
            case ast.BinOp(op=ast.Add() | ast.Sub(), left=left, right=ast.Constant(value=0)):
                return left
            case ast.BinOp(op=ast.Mult(), left=ast.Constant(value=1), right=right):
                return right
            case ast.BinOp(
                op=ast.Sub(), left=left, right=ast.UnaryOp(op=ast.USub(), operand=right)
            ):
                return ast.BinOp(left, ast.Add(), right)
            case ast.IfExp(test=test, body=then, orelse=otherwise) if _truth(test) is not None:
                return then if _truth(test) else otherwise
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq() as op], comparators=[right]):
                for known, other in ((left, right), (right, left)):
                    if _truth(known) is not None:
                        return other if _truth(known) == isinstance(op, ast.Eq) else _negated(other)
            case ast.Call(args=[ast.GeneratorExp() as only], keywords=[]) as call:
                # `ast.unparse` would put a second pair of brackets around it.
                call.args = [ast.Name(ast.unparse(only)[1:-1])]
            case ast.BoolOp(op=op, values=values):
                return _connective(op, values)
        return node


def _connective(op: ast.boolop, values: list[ast.expr]) -> ast.expr:
    neutral = isinstance(op, ast.And)
    kept: dict[str, ast.expr] = {}
    for value in values:
        nested = value.values if isinstance(value, ast.BoolOp) and value.op is op else [value]
        kept.update({ast.dump(part): part for part in nested if _truth(part) is not neutral})
    parts = list(kept.values())
    if any(_truth(part) is not None for part in parts):
        return ast.Constant(not neutral)
    return ast.BoolOp(op, parts) if parts[1:] else (parts or [ast.Constant(neutral)])[0]
