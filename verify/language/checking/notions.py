"""What `losing` and the other notions of a game mean.

Each notion is a definition in the language itself, so the kernel needs no rule about games.
"""

import ast
from collections.abc import Iterable
from functools import cache

from verify.language import build
from verify.language.checking import annotations
from verify.language.checking.scope import (
    Alias,
    Builtin,
    Entity,
    Namespace,
    Scope,
)
from verify.language.checking.syntax import parse
from verify.language.lowering import bodies
from verify.language.source import NOWHERE, Source, Span
from verify.language.tree import Function, Game, Var
from verify.language.types import Type

# The author's functions are `is_position`, `moves_of`, `after` and `score`. Every notion
# but `valid` is given `is_position(p)`. A list inside `any([...])` is evaluated whole: proving
# that the definition returns then proves that every move keeps to `valid` and to the measure.
_NOTIONS = """
def valid(p: Position) -> bool:
    return is_position(p)

def moves(p: Position) -> list[Move]:
    return list(moves_of(p))

def play(p: Position, move: Move) -> Position:
    given(move in moves_of(p))
    return after(p, move)

def options(p: Position) -> list[Position]:
    return [after(p, m) for m in moves_of(p)]

def winning_moves(p: Position) -> list[Move]:
    return [m for m in moves_of(p) if losing(after(p, m))]

def longest(p: Position) -> int:
    return max([0] + [1 + longest(after(p, m)) for m in moves_of(p)])

def reachable(p: Position) -> list[Position]:
    return distinct([p] + [q for m in moves_of(p) for q in reachable(after(p, m))])
"""
# Without `result` the value of a position is -1 or 1, so a bool holds it.
_NO_DRAWS = """
def losing(p: Position) -> bool:
    return not winning(p)

def drawn(p: Position) -> bool:
    return winning(p) and False
"""
_NORMAL_PLAY = """
def winning(p: Position) -> bool:
    return any([not winning(after(p, m)) for m in moves_of(p)])

def grundy(p: Position) -> int:
    return mex([grundy(after(p, m)) for m in moves_of(p)])
"""
_MISERE_PLAY = """
def winning(p: Position) -> bool:
    return any([not winning(after(p, m)) for m in moves_of(p)]) or list(moves_of(p)) == []
"""
_SCORED_PLAY = """
def value(p: Position) -> int:
    return final(p) if list(moves_of(p)) == [] else max([-value(after(p, m)) for m in moves_of(p)])

def final(p: Position) -> int:
    given(-1 <= score(p) <= 1)
    return score(p)

def winning(p: Position) -> bool:
    return value(p) > 0

def losing(p: Position) -> bool:
    return value(p) < 0

def drawn(p: Position) -> bool:
    return value(p) == 0
"""
_RECURSIVE = ("value", "winning", "grundy", "longest", "reachable")
_PRIVATE = ("value", "final")


class _Prelude:
    def __init__(self, source: Source, entities: dict[str, Entity], home: Namespace) -> None:
        self.source, self.shared = source, home.shared
        self._entities, self._home = entities, home

    def lookup(self, name: str) -> Entity | None:
        return self._entities.get(name)

    def names(self) -> Iterable[str]:
        return self._entities

    def member(self, path: tuple[str, ...], name: str, span: Span) -> Entity:
        return self._home.member(path, name, span)


@cache
def _parsed(text_: str) -> tuple[Source, list[ast.FunctionDef]]:
    source = Source(NOWHERE.source.path, "<game>", tuple(text_.split("\n")), generated=True)
    return source, [node for node in parse(source).body if isinstance(node, ast.FunctionDef)]


def _header(node: ast.FunctionDef, scope: Scope) -> Function:
    def type_of(written: ast.expr | None) -> Type:
        assert written
        return annotations.pattern_of(written, scope)

    params = (Var(type_of(arg.annotation), arg.arg, span=scope.span(arg)) for arg in node.args.args)
    return Function(node.name, tuple(params), type_of(node.returns), scope.span(node))


def define_notions(made: Game, home: Namespace) -> None:
    ending = _NO_DRAWS + (_MISERE_PLAY if made.misere else _NORMAL_PLAY)
    source, nodes = _parsed(_NOTIONS + (_SCORED_PLAY if made.result else ending))
    entities: dict[str, Entity] = {
        **{name: Builtin(name) for name in ("given", "mex", "distinct")},
        **{"Position": Alias(made.position), "Move": Alias(made.move)},
        **{"is_position": made.valid, "moves_of": made.moves, "after": made.play},
        **({"score": made.result} if made.result else {}),
    }
    prelude = _Prelude(source, entities, home)
    notions = [_header(node, Scope(prelude)) for node in nodes]
    entities.update({notion.name: notion for notion in notions})
    for notion, node in zip(notions, nodes, strict=True):
        bodies.define(notion, node, Scope(prelude))
        notion.game, notion.span = made, made.span
        if notion.name != "valid":
            is_position = build.call(made.valid, notion.params[0])
            notion.given = build.conjunction([is_position, notion.given])
        if notion.name in _RECURSIVE and made.measure:
            notion.measure = build.call(made.measure, notion.params[0])
        if notion.name not in _PRIVATE:
            made.notions[notion.name] = notion
